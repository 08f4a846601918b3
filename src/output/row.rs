//! Everything that a run knows about one output row.

use super::facts::Facts;
use super::field::{Field, Solving};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::cells::CellSlice;
use crate::puzzle::finding::Finding;
use crate::puzzle::score::Score;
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
    pub stored: Option<&'a [u8]>,

    // Of its puzzle.
    pub puzzle: Option<PuzzleView<'a>>,
    /// The whole puzzle, if it is to be written so.
    pub notation: Option<&'a str>,
    /// `None` for a sound record that was not solved.
    pub status: Option<Status>,
    pub solution: Option<&'a [u8]>,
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
    pub fn value(&self, field: Field) -> Value<'a> {
        let value = match field {
            Field::Index => Some(Value::Integer(self.index)),
            Field::File => Some(Value::User(Kind::Text, self.file.as_bytes())),
            Field::Line => Some(Value::Integer(self.line)),
            Field::Puzzle if self.notation.is_some() => {
                self.notation.map(|text| Value::User(Kind::Text, text.as_bytes()))
            }
            Field::Rules => self
                .puzzle
                .and_then(|puzzle| puzzle.rules)
                .map(|rules| Value::User(Kind::Text, rules.text().as_bytes())),
            Field::Puzzle => self.puzzle.map(|puzzle| Value::Grid(puzzle.cells())),
            Field::Solution => self.solution.map(Value::Grid),
            Field::Status => self.status.map(|status| Value::Word(status.name())),
            Field::Clues => self.puzzle.map(|puzzle| Value::Integer(puzzle.givens.clues() as u64)),
            Field::Count => self.count.map(|(count, _)| Value::Integer(count)),
            Field::Capped => self.count.map(|(_, capped)| Value::Flag(capped)),
            Field::Problem => self.finding.map(|finding| Value::Word(finding.name())),
            Field::Guesses => self.effort.map(|effort| Value::Integer(effort.guesses.into())),
            Field::LatencyNs => self.effort.map(|effort| Value::Integer(effort.latency_ns)),
            Field::CostNs => self.effort.map(|effort| Value::Integer(effort.cost_ns)),
            Field::Correct => self.score.map(|score| Value::Flag(score.correct)),
            Field::Blanks => self.score.map(|score| Value::Integer(score.blanks.into())),
            Field::BlanksRight => self.score.map(|score| Value::Integer(score.blanks_right.into())),
            Field::Predicted => self.stored.map(Value::Grid),
            Field::Attempt => Some(Value::Integer(self.attempt)),
            from_tool => self.fact(from_tool),
        };
        value.unwrap_or(Value::Missing)
    }

    #[inline(always)]
    fn fact(&self, field: Field) -> Option<Value<'a>> {
        // One tool may have finished before another ran out of time.
        let is_void = self.status == Some(Status::Timeout) && field.spec().solving != Solving::Nothing;
        let (facts, puzzle) = self.facts;
        facts.value(field, puzzle).filter(|_| self.puzzle.is_some() && !is_void)
    }
}
