//! The fields that can be written. One table, [`Field::spec`], has all that the program knows of each.

use crate::find::{is_missing_value, trim};
use crate::puzzle::finding::Finding;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::pencilmarks::PLACES;
use crate::puzzle::rating::Rating;
use crate::puzzle::shape::Shape;
use crate::puzzle::status::Status;
use crate::puzzle::step_name::StepName;
use crate::support::error::{Error, Result};
use crate::support::named_enum::named_enum;

named_enum! {
    /// Something that can be written about a record.
    pub enum Field {
        /// The record's number in the whole run, from 0.
        Index = "index",
        /// The name of its input.
        File = "file",
        /// Its line there, from 1.
        Line = "line",
        /// The puzzle; missing for an invalid record.
        Puzzle = "puzzle",
        /// The answer; missing where there is none.
        Solution = "solution",
        /// Its [`Status`].
        Status = "status",
        /// How many clues the puzzle has.
        Clues = "clues",
        /// How many solutions it has, up to the limit.
        Count = "count",
        /// Whether the count reached the limit.
        Capped = "capped",
        /// What an audit found wrong.
        Problem = "problem",
        /// Its [`Rating`]; missing unless it is unique.
        Rating = "rating",
        /// Its minlex form.
        Canonical = "canonical",
        /// How many guesses it took. May differ from run to run.
        Guesses = "guesses",
        /// Wall time from entering the solver to the verdict.
        LatencyNs = "latency_ns",
        /// Its share of the solver's time.
        CostNs = "cost_ns",
        /// For each cell, the step of its [`Trace`](crate::Trace) that fills it; missing where there is no solution.
        Steps = "steps",
        /// For each cell, the technique of that step.
        Techniques = "techniques",
        /// How much searching it takes; missing unless it is unique.
        Difficulty = "difficulty",
        /// Whether the prediction solves it.
        Correct = "correct",
        /// How many blanks it has.
        Blanks = "blanks",
        /// How many of those the prediction has right.
        BlanksRight = "blanks_right",
        /// The prediction as it was read; missing if no grid was found.
        Predicted = "predicted",
        /// Which reply of a list it is, from 0.
        Attempt = "attempt",
        /// The digits that the givens leave to each cell, as pencilmarks.
        Candidates = "candidates",
        /// Its rating on the scale of Sudoku Explainer 1.2.1; missing unless it is unique.
        Explainer = "explainer",
        /// A variant's rules in the notation, without the givens.
        Rules = "rules",
        /// The Explainer's EP: the rating of the hardest step up to the first placement.
        Pearl = "pearl",
        /// The Explainer's ED: the rating of the first step.
        Diamond = "diamond",
        /// The technique of the step that sets the Explainer's rating.
        Hardest = "hardest",
    }
}

/// One row of the table of fields.
#[derive(Clone, Copy)]
pub(crate) struct FieldSpec {
    pub value_type: ValueType,
    pub basis: Basis,
    pub solving: Solving,
    kinds: Kinds,
    pub shuffled: Shuffled,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueType {
    /// A grid whose blanks are to be filled.
    Puzzle,
    /// A grid that answers one.
    Answer,
    /// A small number for each cell.
    List,
    Integer,
    /// A number with one decimal.
    Tenths,
    Flag,
    /// One of our own words.
    Word(&'static [&'static str]),
    Text,
}

/// Where a field's value comes from, in the order in which that is known. Tests run in this order too, so
/// that a cheap one spares a dear one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Basis {
    // From the reader.
    /// How many records come before it.
    Index,
    /// Where in an input the record stands.
    Place,
    Puzzle,

    // From the solver.
    Status,
    Solution,
    /// What solving it took.
    Effort,

    // From a tool.
    Candidates,
    Rating,
    Trace,
    Canonical,
    Difficulty,
    /// The Explainer's path, up to its first placement.
    Opening,
    Explainer,

    // From the few commands that have them.
    Count,
    Finding,
    Score,
}

/// What the solver must find out first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Solving {
    Nothing,
    Uniqueness,
    /// The smallest solution.
    Smallest,
}

/// The kinds of puzzle that have a field.
#[derive(Clone, Copy)]
enum Kinds {
    All,
    /// Those that have a canonical form.
    Canonical,
    /// Pencilmarks too, but no variants.
    Nine,
    NineGivens,
}

/// What a shuffle of the puzzle does to a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shuffled {
    Stays,
    Changes,
}

/// What an input's column of the same name is taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// The same thing, since it holds our own words or is the same whoever works it out.
    One,
    /// Perhaps something else, but each value shows which.
    Evident,
    /// Perhaps something else.
    Anyones,
}

impl Field {
    #[inline]
    pub(crate) fn spec(self) -> FieldSpec {
        use Kinds::{All, Canonical, Nine, NineGivens};
        use Meaning::{Anyones, Evident, One};
        use Shuffled::{Changes, Stays};
        use Solving::{Nothing, Smallest, Uniqueness};
        use ValueType::{Answer, Flag, Integer, List, Puzzle, Tenths, Text, Word};
        let [statuses, ratings, findings, steps] =
            [Status::NAMES, Rating::NAMES, Finding::NAMES, StepName::NAMES].map(Word);
        #[rustfmt::skip]
        let (value_type, basis, solving, kinds, shuffled, meaning) = match self {
            Field::Index       => (Integer,  Basis::Index,      Nothing,    All,        Stays,   Anyones),
            Field::File        => (Text,     Basis::Place,      Nothing,    All,        Stays,   Anyones),
            Field::Line        => (Integer,  Basis::Place,      Nothing,    All,        Stays,   Anyones),
            Field::Puzzle      => (Puzzle,   Basis::Puzzle,     Nothing,    All,        Changes, Anyones),
            Field::Rules       => (Text,     Basis::Puzzle,     Nothing,    All,        Changes, Evident),
            Field::Clues       => (Integer,  Basis::Puzzle,     Nothing,    All,        Stays,   One),
            Field::Status      => (statuses, Basis::Status,     Uniqueness, All,        Stays,   One),
            Field::Solution    => (Answer,   Basis::Solution,   Smallest,   All,        Changes, Anyones),
            Field::Guesses     => (Integer,  Basis::Effort,     Uniqueness, All,        Changes, Anyones),
            Field::LatencyNs   => (Integer,  Basis::Effort,     Uniqueness, All,        Changes, Anyones),
            Field::CostNs      => (Integer,  Basis::Effort,     Uniqueness, All,        Changes, Anyones),
            Field::Candidates  => (Puzzle,   Basis::Candidates, Nothing,    Nine,       Changes, Anyones),
            Field::Rating      => (ratings,  Basis::Rating,     Uniqueness, NineGivens, Stays,   One),
            Field::Steps       => (List,     Basis::Trace,      Smallest,   NineGivens, Changes, Anyones),
            Field::Techniques  => (List,     Basis::Trace,      Smallest,   NineGivens, Changes, Anyones),
            Field::Canonical   => (Puzzle,   Basis::Canonical,  Nothing,    Canonical,  Stays,   Anyones),
            Field::Difficulty  => (Integer,  Basis::Difficulty, Uniqueness, NineGivens, Stays,   Anyones),
            Field::Pearl       => (Tenths,   Basis::Opening,    Uniqueness, NineGivens, Changes, Anyones),
            Field::Diamond     => (Tenths,   Basis::Opening,    Uniqueness, NineGivens, Changes, Anyones),
            Field::Hardest     => (steps,    Basis::Explainer,  Uniqueness, NineGivens, Changes, Anyones),
            Field::Explainer   => (Tenths,   Basis::Explainer,  Uniqueness, NineGivens, Changes, One),
            Field::Count       => (Integer,  Basis::Count,      Nothing,    All,        Stays,   Anyones),
            Field::Capped      => (Flag,     Basis::Count,      Nothing,    All,        Stays,   Anyones),
            Field::Problem     => (findings, Basis::Finding,    Nothing,    All,        Stays,   One),
            Field::Correct     => (Flag,     Basis::Score,      Nothing,    All,        Stays,   Anyones),
            Field::Blanks      => (Integer,  Basis::Score,      Nothing,    All,        Stays,   Anyones),
            Field::BlanksRight => (Integer,  Basis::Score,      Nothing,    All,        Stays,   Anyones),
            Field::Predicted   => (Answer,   Basis::Score,      Nothing,    All,        Changes, Anyones),
            Field::Attempt     => (Integer,  Basis::Score,      Nothing,    All,        Stays,   Anyones),
        };
        FieldSpec { value_type, basis, solving, kinds, shuffled, meaning }
    }

    /// In any letter case.
    pub(crate) fn named(name: &str) -> Option<Field> {
        name.trim().to_ascii_lowercase().parse().ok()
    }

    pub(crate) fn is_grid(self) -> bool {
        self.spec().value_type.is_grid()
    }

    /// How many numbers it has, if it is a grid or a list.
    pub(crate) fn width(self, kind: PuzzleKind) -> usize {
        match self {
            Field::Puzzle => kind.width(),
            Field::Candidates => PLACES,
            _ => kind.cells(),
        }
    }

    /// Refuses a kind of puzzle that does not have it.
    pub(crate) fn check_kind(self, kind: PuzzleKind) -> Result<()> {
        let applies = match self.spec().kinds {
            Kinds::All => true,
            _ if kind.has_rules() => false,
            Kinds::Canonical => kind.shape().has_canonical_form() && !kind.has_candidates(),
            Kinds::Nine => kind.shape() == Shape::NINE,
            Kinds::NineGivens => kind.shape() == Shape::NINE && !kind.has_candidates(),
        };
        if applies {
            Ok(())
        } else {
            Err(Error::Options(format!("the field {self} does not apply to {kind} puzzles")))
        }
    }

    /// Whether it may replace this value of an input's column that has its name, and nothing be lost.
    pub(crate) fn may_replace(self, value: &[u8], kind: PuzzleKind) -> bool {
        const HIGHEST_RATING: f64 = 20.0;
        let value = trim(value);
        let number = || String::from_utf8_lossy(value).replace(',', ".").parse::<f64>().ok();
        let is_such = match self.spec().value_type {
            _ if value.is_empty() || value == b"-" || is_missing_value(value) => true,
            ValueType::Word(words) => words.iter().any(|word| value.eq_ignore_ascii_case(word.as_bytes())),
            // NumPy has -1 for a missing one.
            ValueType::Integer => number()
                .is_some_and(|count| count.fract() == 0.0 && (-1.0..=kind.cells() as f64).contains(&count)),
            ValueType::Tenths => number().is_some_and(|rating| (0.0..=HIGHEST_RATING).contains(&rating)),
            ValueType::Text => kind.has_rules() && matches!(value, [b'.', b'A'..=b'Z' | b'~', ..]),
            _ => false,
        };
        self.spec().meaning != Meaning::Anyones && is_such
    }
}

impl ValueType {
    pub fn is_grid(self) -> bool {
        matches!(self, ValueType::Puzzle | ValueType::Answer)
    }
}

impl Basis {
    pub fn is_from_reader(self) -> bool {
        self <= Basis::Puzzle
    }

    pub fn is_from_command(self) -> bool {
        self >= Basis::Count
    }
}

/// Some of the fields.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fields(u64);

impl FromIterator<Field> for Fields {
    fn from_iter<I: IntoIterator<Item = Field>>(fields: I) -> Fields {
        Fields(fields.into_iter().fold(0, |set, field| set | 1 << field as u32))
    }
}

impl Fields {
    pub fn iter(self) -> impl Iterator<Item = Field> {
        Field::ALL.iter().copied().filter(move |&field| self.0 >> field as u32 & 1 == 1)
    }

    pub fn that(self, holds: impl Fn(FieldSpec) -> bool) -> Fields {
        self.iter().filter(|field| holds(field.spec())).collect()
    }

    pub fn has(self, basis: Basis) -> bool {
        self.iter().any(|field| field.spec().basis == basis)
    }

    /// What must be solved for all of them.
    pub fn solving(self) -> Solving {
        self.iter().map(|field| field.spec().solving).max().unwrap_or(Solving::Nothing)
    }
}

/// A field to write, perhaps under another name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Written {
    pub field: Field,
    pub alias: Option<String>,
}

impl From<Field> for Written {
    fn from(field: Field) -> Written {
        Written { field, alias: None }
    }
}

impl Written {
    pub fn renamed(field: Field, name: &str) -> Written {
        Written { field, alias: (name != field.name()).then(|| name.to_owned()) }
    }

    pub fn name(&self) -> &str {
        self.alias.as_deref().unwrap_or(self.field.name())
    }
}
