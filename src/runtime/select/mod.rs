//! Picks the records that a command works on, and tells which group each is in.
//!
//! Each test runs as early as it can, and the cheap before the dear, so that nothing is worked out
//! for a record that another test drops.

mod condition;
mod subject;

use super::command::Command;
use crate::input::{Profile, Records, Warning};
use crate::output::{Basis, Field, Row, ValueType};
use crate::puzzle::status::Status;
use crate::support::error::Result;
use crate::table::columns::Value;
pub(crate) use condition::Condition;
pub(super) use condition::with_text;
pub(super) use subject::Location;
use subject::Subject;

/// When a test can run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Read,
    Solved,
    /// On the command's own rows.
    Written,
}

pub(super) struct Test {
    condition: Condition,
    subject: Subject,
}

impl Test {
    pub fn field(&self) -> Option<Field> {
        self.subject.field()
    }

    /// With its rank among the tests of that stage.
    fn stage(&self) -> (Stage, u8) {
        match self.field().map(|field| field.spec().basis) {
            None | Some(Basis::Puzzle | Basis::Index | Basis::Place) => (Stage::Read, 0),
            Some(Basis::Status) => (Stage::Solved, 0),
            Some(Basis::SmallestSolution | Basis::Effort) => (Stage::Solved, 1),
            Some(Basis::Rating | Basis::Trace | Basis::Candidates) => (Stage::Solved, 2),
            Some(Basis::Canonical | Basis::Difficulty) => (Stage::Solved, 3),
            Some(Basis::Explainer) => (Stage::Solved, 4),
            Some(Basis::Count | Basis::Finding | Basis::Score) => (Stage::Written, 0),
        }
    }

    /// `None` if the value is missing. The first value that cannot be compared leaves a warning.
    #[inline]
    pub fn judge<'a>(
        &self,
        place: &Location,
        record: (&Records, usize),
        row: impl FnOnce() -> Row<'a>,
        warning: &mut Option<Warning>,
    ) -> Option<bool> {
        let judge = |value: Value<'_>| {
            let holds = self.condition.holds(value);
            // Only `!=` can hold for such a value.
            if warning.is_none() && self.field().is_none() && holds == self.condition.is_negative() {
                let topic = || format!("the test on {}", self.condition.name);
                *warning = self.condition.misfit(value).map(|text| Warning { topic: topic(), text });
            }
            (value != Value::Missing).then_some(holds)
        };
        self.subject.with_value(place, record, row, judge)
    }
}

#[derive(Default)]
pub(super) struct Selection {
    /// In the order in which they run.
    tests: Vec<Test>,
    grouping: Option<Subject>,
}

impl Selection {
    /// `input` is the first, once it is open.
    pub fn new(
        conditions: &[Condition],
        command: &dyn Command,
        input: Option<&Profile>,
    ) -> Result<Selection> {
        let spec = command.spec();
        let test = |condition: &Condition| {
            let (mut condition, subject) = (condition.clone(), Subject::new(&condition.name, &spec, input)?);
            subject
                .field()
                .map_or(Ok(()), |field| condition.fit_to(field))
                .map(|()| Test { condition, subject })
        };
        let mut tests = conditions.iter().map(test).collect::<Result<Vec<_>>>()?;
        tests.sort_by_key(Test::stage);
        Ok(Selection {
            tests,
            grouping: command.grouping().map(|name| Subject::new(name, &spec, input)).transpose()?,
        })
    }

    pub fn has_tests(&self) -> bool {
        !self.tests.is_empty()
    }

    fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.tests.iter().map(|test| &test.subject).chain(&self.grouping)
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.subjects().filter_map(Subject::field)
    }

    pub fn reads_columns(&self) -> bool {
        self.subjects().any(|subject| subject.field().is_none())
    }

    /// One for each test, and then one for the grouping.
    pub fn find_in(&self, input: &Profile) -> std::io::Result<Vec<Location>> {
        self.subjects().map(|subject| subject.find_in(input)).collect()
    }

    pub fn tests_at<'a>(
        &'a self,
        stage: Stage,
        places: &'a [Location],
    ) -> impl Iterator<Item = (&'a Test, &'a Location)> {
        self.tests.iter().zip(places).filter(move |(test, _)| test.stage().0 == stage)
    }

    /// Whether a test on the status drops such records, which are then no problem.
    pub fn excuses(&self, status: Status) -> bool {
        let drops = |test: &Test| {
            test.field() == Some(Field::Status) && !test.condition.holds(Value::Word(status.name()))
        };
        self.tests.iter().any(drops)
    }

    /// The tests on the fields that only the command can work out, if there are any.
    pub fn of_rows(&self) -> Option<impl Fn(&Row<'_>) -> bool> {
        let tests = &self.tests[self.tests.partition_point(|test| test.stage().0 < Stage::Written)..];
        (!tests.is_empty()).then_some(move |row: &Row<'_>| {
            tests.iter().all(|test| test.field().is_some_and(|field| test.condition.holds(row.value(field))))
        })
    }

    pub fn grouping_field(&self) -> Option<Field> {
        self.grouping.as_ref()?.field()
    }

    /// Appends the record's value for the grouping. Nothing for a missing one.
    pub fn push_group(
        &self,
        places: &[Location],
        record: (&Records, usize),
        row: &Row<'_>,
        out: &mut Vec<u8>,
    ) {
        if let (Some(subject), Some(place)) = (&self.grouping, places.last()) {
            let push = |text: Option<&str>| out.extend_from_slice(text.unwrap_or_default().as_bytes());
            subject.with_value(place, record, || *row, |value| with_text(value, push));
        }
    }

    /// Once the run is over.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.subjects().filter_map(Subject::complaint)
    }
}

fn without_zero(number: &str) -> &str {
    number.strip_suffix(".0").unwrap_or(number)
}

/// Whether the input's value, which the field's takes the place of, is something else than the field.
pub(super) fn is_something_else(field: Field, old: Value<'_>, new: Value<'_>) -> bool {
    with_text(old, |old| {
        old.is_some_and(|old| match field.words() {
            Some(words) => !words.iter().any(|word| word.eq_ignore_ascii_case(old)),
            // These differ from run to run, or are not known yet.
            None if field.spec().value_type == ValueType::Integer
                && (field.spec().basis == Basis::Effort || new == Value::Missing) =>
            {
                old.parse::<u64>().is_err()
            }
            None if field.spec().value_type == ValueType::List => {
                old.bytes().filter(|byte| b" ,".contains(byte)).count() < 80
            }
            None => with_text(new, |new| new.is_some_and(|new| without_zero(new) != without_zero(old))),
        })
    })
}
