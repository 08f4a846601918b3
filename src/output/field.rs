//! The fields that can be written, and their values for one row.

use crate::puzzle::any::PuzzleView;
use crate::puzzle::finding::Finding;
use crate::puzzle::grid::Grid;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::pencilmarks::{PLACES, Pencilmarks};
use crate::puzzle::rating::Rating;
use crate::puzzle::score::Score;
use crate::puzzle::size::Size;
use crate::puzzle::status::Status;
use crate::puzzle::trace::Trace;
use crate::support::error::{Error, Result};
use crate::support::named_enum::named_enum;
use crate::table::columns::{KeptRow, Kind, Value};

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
        /// For each cell, the step of its [`Trace`] that fills it; missing where there is no solution.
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
    }
}

/// All that the rest of the program knows about a field.
#[derive(Clone, Copy)]
pub(crate) struct FieldSpec {
    pub value_type: ValueType,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueType {
    Grid,
    /// A small number for each cell.
    List,
    Integer,
    /// A number with one decimal.
    Tenths,
    Flag,
    Text,
}

/// What must be known or worked out before a field can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    Puzzle,
    /// How many records come before it.
    Index,
    /// Where in an input the record stands.
    Place,
    Status,
    SmallestSolution,
    /// What solving it took.
    Effort,
    Rating,
    Canonical,
    Candidates,
    Difficulty,
    Explainer,
    Trace,
    /// How many solutions there are.
    Count,
    Finding,
    Score,
}

impl Field {
    pub(crate) fn spec(self) -> FieldSpec {
        let (value_type, basis) = match self {
            Field::Index => (ValueType::Integer, Basis::Index),
            Field::Clues => (ValueType::Integer, Basis::Puzzle),
            Field::File => (ValueType::Text, Basis::Place),
            Field::Line => (ValueType::Integer, Basis::Place),
            Field::Puzzle => (ValueType::Grid, Basis::Puzzle),
            Field::Solution => (ValueType::Grid, Basis::SmallestSolution),
            Field::Status => (ValueType::Text, Basis::Status),
            Field::Count => (ValueType::Integer, Basis::Count),
            Field::Capped => (ValueType::Flag, Basis::Count),
            Field::Problem => (ValueType::Text, Basis::Finding),
            Field::Rating => (ValueType::Text, Basis::Rating),
            Field::Canonical => (ValueType::Grid, Basis::Canonical),
            Field::Guesses | Field::LatencyNs | Field::CostNs => (ValueType::Integer, Basis::Effort),
            Field::Steps | Field::Techniques => (ValueType::List, Basis::Trace),
            Field::Difficulty => (ValueType::Integer, Basis::Difficulty),
            Field::Explainer => (ValueType::Tenths, Basis::Explainer),
            Field::Correct => (ValueType::Flag, Basis::Score),
            Field::Blanks | Field::BlanksRight | Field::Attempt => (ValueType::Integer, Basis::Score),
            Field::Predicted => (ValueType::Grid, Basis::Score),
            Field::Candidates => (ValueType::Grid, Basis::Candidates),
        };
        FieldSpec { value_type, basis }
    }

    pub(crate) fn is_grid(self) -> bool {
        self.spec().value_type == ValueType::Grid
    }

    /// How many numbers it has, if it is a grid or a list.
    pub(crate) fn width(self, kind: PuzzleKind) -> usize {
        match self {
            Field::Puzzle => kind.width(),
            Field::Candidates => PLACES,
            _ => kind.cells(),
        }
    }

    /// Whether a test on its name means an input's own column, where there is one. That was so in the
    /// releases that lacked the field, and those end with `blanks_right`.
    pub(crate) fn yields_to_column(self) -> bool {
        self as usize > Field::BlanksRight as usize
    }

    /// Refuses a kind of puzzle that does not have it.
    pub(crate) fn check_kind(self, kind: PuzzleKind) -> Result<()> {
        let applies = match self.spec().basis {
            Basis::Rating | Basis::Difficulty | Basis::Explainer | Basis::Trace => {
                kind == PuzzleKind::Standard
            }
            Basis::Candidates => !kind.size().is_small(),
            Basis::Canonical => !kind.is_pencilmarks(),
            Basis::Puzzle
            | Basis::Index
            | Basis::Place
            | Basis::Status
            | Basis::SmallestSolution
            | Basis::Effort
            | Basis::Count
            | Basis::Finding
            | Basis::Score => true,
        };
        if applies {
            Ok(())
        } else {
            Err(Error::Options(format!("the field {self} does not apply to {kind} puzzles")))
        }
    }

    /// Every word that it can hold, if it holds our own words.
    pub(crate) fn words(self) -> Option<&'static [&'static str]> {
        match self.spec().basis {
            Basis::Status => Some(Status::NAMES),
            Basis::Rating => Some(Rating::NAMES),
            Basis::Finding => Some(Finding::NAMES),
            _ => (self.spec().value_type == ValueType::Flag).then_some(&["false", "true"]),
        }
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

#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub guesses: u32,
    pub latency_ns: u64,
    pub cost_ns: u64,
}

/// Everything that a run knows about one output row.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub index: u64,
    pub file: &'a str,
    pub line: u64,
    /// Of all its grids.
    pub size: Size,
    pub puzzle: Option<&'a Grid>,
    /// If the puzzle has any.
    pub marks: Option<&'a Pencilmarks>,
    pub solution: Option<&'a Grid>,
    pub canonical: Option<&'a Grid>,
    pub candidates: Option<&'a Pencilmarks>,
    /// The input's own solution or the prediction, if that was read and is a grid.
    pub stored: Option<&'a Grid>,
    /// `None` for a sound record that was not solved.
    pub status: Option<Status>,
    /// With whether it reached the limit.
    pub count: Option<(u64, bool)>,
    pub finding: Option<Finding>,
    pub rating: Option<Rating>,
    pub difficulty: Option<u64>,
    /// In tenths.
    pub explainer: Option<u8>,
    pub trace: Option<&'a Trace>,
    pub score: Option<Score>,
    pub attempt: u64,
    pub effort: Option<Effort>,
    pub kept: Option<KeptRow<'a>>,
}

impl<'a> Row<'a> {
    #[inline(always)]
    pub fn view(&self) -> Option<PuzzleView<'a>> {
        self.puzzle.map(|grid| PuzzleView { size: self.size, grid, marks: self.marks })
    }

    #[inline(always)]
    pub fn grid_value(&self, grid: &'a Grid) -> Value<'a> {
        if self.size.is_small() { Value::Cells(&grid.0[..self.size.cells()]) } else { Value::Grid(grid) }
    }

    #[inline(always)]
    pub fn value(&self, field: Field) -> Value<'a> {
        let value = match field {
            Field::Index => Some(Value::Integer(self.index)),
            Field::File => Some(Value::User(Kind::Text, self.file.as_bytes())),
            Field::Line => Some(Value::Integer(self.line)),
            Field::Puzzle => match (self.puzzle, self.marks) {
                (Some(_), Some(marks)) => Some(Value::Cells(&marks.0)),
                (Some(grid), None) => Some(self.grid_value(grid)),
                (None, _) => None,
            },
            Field::Solution => self.solution.map(|grid| self.grid_value(grid)),
            Field::Canonical => self.canonical.map(|grid| self.grid_value(grid)),
            Field::Status => self.status.map(|status| Value::Word(status.name())),
            Field::Clues => self.puzzle.map(|puzzle| Value::Integer(puzzle.clues() as u64)),
            Field::Count => self.count.map(|(count, _)| Value::Integer(count)),
            Field::Capped => self.count.map(|(_, capped)| Value::Flag(capped)),
            Field::Problem => self.finding.map(|finding| Value::Word(finding.name())),
            Field::Rating => self.rating.map(|rating| Value::Word(rating.name())),
            Field::Guesses => self.effort.map(|effort| Value::Integer(effort.guesses.into())),
            Field::LatencyNs => self.effort.map(|effort| Value::Integer(effort.latency_ns)),
            Field::CostNs => self.effort.map(|effort| Value::Integer(effort.cost_ns)),
            Field::Steps => self.trace.map(|trace| Value::List(&trace.steps)),
            Field::Techniques => self.trace.map(|trace| Value::List(&trace.techniques)),
            Field::Difficulty => self.difficulty.map(Value::Integer),
            Field::Correct => self.score.map(|score| Value::Flag(score.correct)),
            Field::Blanks => self.score.map(|score| Value::Integer(score.blanks.into())),
            Field::BlanksRight => self.score.map(|score| Value::Integer(score.blanks_right.into())),
            Field::Predicted => self.stored.map(|grid| self.grid_value(grid)),
            Field::Explainer => self.explainer.map(Value::Tenths),
            Field::Attempt => Some(Value::Integer(self.attempt)),
            Field::Candidates => self.puzzle.and(self.candidates).map(|marks| Value::Cells(&marks.0)),
        };
        value.unwrap_or(Value::Missing)
    }
}
