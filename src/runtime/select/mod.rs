//! Picks the records that a command works on, and tells which group each is in.
//!
//! Each test runs as early as it can, and the cheap before the dear, so that nothing is worked out
//! for a record that another test drops.

mod condition;
mod location;
mod subject;
mod value;

use std::io;

use super::spec::Spec;
use crate::input::{Profile, Records};
use crate::output::{Basis, Field, Fields, Row};
use crate::puzzle::status::Status;
use crate::puzzle::step_name::StepName;
use crate::support::error::{Error, Result, printable};
use crate::table::columns::Value;
use crate::tools::explainer::{BEYOND_THE_LADDER, Extent, highest_rating};
pub(crate) use condition::Condition;
pub(super) use location::Location;
pub(super) use subject::Subject;
pub(crate) use value::{number_in, with_text};

/// When a test can run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Read,
    Solved,
    /// On the command's own rows.
    Written,
}

#[derive(PartialEq)]
pub(super) enum Judgement {
    Passes,
    Fails,
    Missing,
    /// The value cannot be compared, for this reason.
    Misfit(String),
}

pub(super) struct Test {
    condition: Condition,
    subject: Subject,
}

impl Test {
    pub fn field(&self) -> Option<Field> {
        self.subject.field()
    }

    fn basis(&self) -> Option<Basis> {
        self.field().map(|field| field.spec().basis)
    }

    fn stage(&self) -> Stage {
        match self.basis() {
            Some(basis) if basis.is_from_command() => Stage::Written,
            Some(basis) if !basis.is_from_reader() => Stage::Solved,
            _ => Stage::Read,
        }
    }

    #[inline]
    pub fn judge<'a>(
        &self,
        place: &Option<Location>,
        record: (&Records, usize),
        row: impl FnOnce() -> Row<'a>,
    ) -> Judgement {
        self.subject.with_value(place, record, row, |value| match value {
            Value::Missing => Judgement::Missing,
            _ if self.condition.holds(value) => Judgement::Passes,
            Value::User(..) => self.condition.misfit(value).map_or(Judgement::Fails, Judgement::Misfit),
            _ => Judgement::Fails,
        })
    }
}

/// Where the subjects of a selection lie in one input. `None` stands for a field.
#[derive(Default)]
pub(super) struct Locations {
    of_tests: Vec<Option<Location>>,
    of_groupings: Vec<Option<Location>>,
}

impl Locations {
    pub fn iter(&self) -> impl Iterator<Item = &Location> {
        self.of_tests.iter().chain(&self.of_groupings).flatten()
    }
}

/// A command's groupings, in one input.
#[derive(Clone, Copy, Default)]
pub(super) struct Groupings<'a>(&'a [Subject], &'a [Option<Location>]);

impl Groupings<'_> {
    pub fn with_value<T>(
        self,
        grouping: usize,
        record: (&Records, usize),
        row: &Row<'_>,
        visit: impl FnOnce(Value<'_>) -> T,
    ) -> T {
        self.0[grouping].with_value(&self.1[grouping], record, || *row, visit)
    }
}

#[derive(Default)]
pub(super) struct Selection {
    /// In the order in which they run.
    tests: Vec<Test>,
    groupings: Vec<Subject>,
    /// In tenths: the highest rating of the Explainer that can pass them.
    ceiling: u8,
}

impl Selection {
    pub fn new(conditions: &[Condition], groupings: Vec<&str>, command: &Spec) -> Result<Selection> {
        let mut tests = Vec::new();
        for mut condition in conditions.iter().cloned() {
            let subject = Subject::new(&condition.name, command)?;
            if let Some(field) = subject.field() {
                condition.fit_to(field)?;
            }
            tests.push(Test { condition, subject });
        }
        tests.sort_by_key(Test::basis);
        let groupings = groupings.into_iter().map(|name| Subject::new(name, command));
        let mut selection =
            Selection { tests, groupings: groupings.collect::<Result<_, Error>>()?, ceiling: 0 };
        selection.ceiling = selection.find_ceiling();
        Ok(selection)
    }

    fn find_ceiling(&self) -> u8 {
        let by_rating =
            (0..=BEYOND_THE_LADDER).rfind(|&tenths| self.allows(Field::Explainer, Value::Tenths(tenths)));
        let names = StepName::ALL.iter().filter(|name| self.allows(Field::Hardest, Value::Word(name.name())));
        let by_name = names.map(|&name| highest_rating(name).unwrap_or(BEYOND_THE_LADDER)).max();
        by_rating.min(by_name).unwrap_or(0)
    }

    /// How far the Explainer must go, for every record that passes to have its right values.
    pub fn extent(&self) -> Extent {
        Extent::UpTo(self.ceiling)
    }

    /// Whether this value passes every test on the field.
    pub fn allows(&self, field: Field, value: Value<'_>) -> bool {
        self.tests.iter().all(|test| test.field() != Some(field) || test.condition.holds(value))
    }

    pub fn has_tests(&self) -> bool {
        !self.tests.is_empty()
    }

    fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.tests.iter().map(|test| &test.subject).chain(&self.groupings)
    }

    pub fn fields(&self) -> Fields {
        self.subjects().filter_map(Subject::field).collect()
    }

    pub fn grouping_fields(&self) -> Fields {
        self.groupings.iter().filter_map(Subject::field).collect()
    }

    pub fn find_in(&self, input: &Profile) -> io::Result<Locations> {
        let mut of_tests =
            self.subjects().map(|subject| subject.find_in(input)).collect::<io::Result<Vec<_>>>()?;
        let of_groupings = of_tests.split_off(self.tests.len());
        Ok(Locations { of_tests, of_groupings })
    }

    /// For puzzles that come from no input, and so have no columns.
    pub fn find_in_nothing(&self, command: &Spec) -> Result<Locations> {
        for subject in self.subjects() {
            if let Subject::Column { name, .. } = subject {
                let cause =
                    format!("{} can test only its own fields, and has no column {name:?}", command.name);
                return Err(Error::Options(printable(&cause)));
            }
        }
        Ok(Locations {
            of_tests: vec![None; self.tests.len()],
            of_groupings: vec![None; self.groupings.len()],
        })
    }

    pub fn tests_at<'a>(
        &'a self,
        stage: Stage,
        places: &'a Locations,
    ) -> impl Iterator<Item = (&'a Test, &'a Option<Location>)> {
        self.tests.iter().zip(&places.of_tests).filter(move |(test, _)| test.stage() == stage)
    }

    pub fn groupings<'a>(&'a self, places: &'a Locations) -> Groupings<'a> {
        Groupings(&self.groupings, &places.of_groupings)
    }

    /// Whether a test on the status drops such records, which are then no problem.
    pub fn excuses(&self, status: Status) -> bool {
        !self.allows(Field::Status, Value::Word(status.name()))
    }

    /// The tests on the fields that only the command can work out, if there are any.
    pub fn of_rows(&self) -> Option<impl Fn(&Row<'_>) -> bool> {
        let tests = &self.tests[self.tests.partition_point(|test| test.stage() < Stage::Written)..];
        (!tests.is_empty()).then_some(move |row: &Row<'_>| {
            tests.iter().all(|test| test.field().is_some_and(|field| test.condition.holds(row.value(field))))
        })
    }

    /// Once the run is over.
    pub fn complaints(&self) -> impl Iterator<Item = String> {
        self.subjects().filter_map(Subject::complaint)
    }
}
