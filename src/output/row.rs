//! Everything that a run knows about one output row.

use super::facts::Facts;
use super::field::{Field, Solving};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::finding::Finding;
use crate::puzzle::grid::Grid;
use crate::puzzle::pencilmarks::Pencilmarks;
use crate::puzzle::score::Score;
use crate::puzzle::size::Size;
use crate::puzzle::status::Status;
use crate::table::columns::{KeptRow, Kind, Value};

#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub guesses: u32,
    pub latency_ns: u64,
    pub cost_ns: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    // Of its record.
    pub index: u64,
    pub file: &'a str,
    pub line: u64,
    pub kept: Option<KeptRow<'a>>,
    /// The input's own solution or the prediction, if that was read and is a grid.
    pub stored: Option<&'a Grid>,

    // Of its puzzle.
    /// Of all its grids.
    pub size: Size,
    pub puzzle: Option<&'a Grid>,
    /// If the puzzle has any.
    pub marks: Option<&'a Pencilmarks>,
    /// `None` for a sound record that was not solved.
    pub status: Option<Status>,
    pub solution: Option<&'a Grid>,
    pub effort: Option<Effort>,
    /// With the puzzle's place among them.
    pub facts: (&'a Facts, usize),

    // From its command.
    /// With whether it reached the limit.
    pub count: Option<(u64, bool)>,
    pub finding: Option<Finding>,
    pub score: Option<Score>,
    pub attempt: u64,
}

impl<'a> Row<'a> {
    #[inline(always)]
    pub fn view(&self) -> Option<PuzzleView<'a>> {
        self.puzzle.map(|grid| PuzzleView { size: self.size, grid, marks: self.marks })
    }

    #[inline(always)]
    pub fn grid_value(&self, grid: &'a Grid) -> Value<'a> {
        Value::of_grid(self.size, grid)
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
            Field::Status => self.status.map(|status| Value::Word(status.name())),
            Field::Clues => self.puzzle.map(|puzzle| Value::Integer(puzzle.clues() as u64)),
            Field::Count => self.count.map(|(count, _)| Value::Integer(count)),
            Field::Capped => self.count.map(|(_, capped)| Value::Flag(capped)),
            Field::Problem => self.finding.map(|finding| Value::Word(finding.name())),
            Field::Guesses => self.effort.map(|effort| Value::Integer(effort.guesses.into())),
            Field::LatencyNs => self.effort.map(|effort| Value::Integer(effort.latency_ns)),
            Field::CostNs => self.effort.map(|effort| Value::Integer(effort.cost_ns)),
            Field::Correct => self.score.map(|score| Value::Flag(score.correct)),
            Field::Blanks => self.score.map(|score| Value::Integer(score.blanks.into())),
            Field::BlanksRight => self.score.map(|score| Value::Integer(score.blanks_right.into())),
            Field::Predicted => self.stored.map(|grid| self.grid_value(grid)),
            Field::Attempt => Some(Value::Integer(self.attempt)),
            from_tool => self.fact(from_tool),
        };
        value.unwrap_or(Value::Missing)
    }

    fn fact(&self, field: Field) -> Option<Value<'a>> {
        // One tool may have finished before another ran out of time.
        let is_void = self.status == Some(Status::Timeout) && field.spec().solving != Solving::Nothing;
        let (facts, puzzle) = self.facts;
        facts.value(field, puzzle).filter(|_| self.puzzle.is_some() && !is_void)
    }
}
