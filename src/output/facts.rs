//! The values of the fields that take a tool, for each puzzle of a batch.

use super::field::{Field, ValueType};
use crate::puzzle::cells::Cells;
use crate::puzzle::grid::CELLS;
use crate::puzzle::pencilmarks::Pencilmarks;
use crate::table::columns::Value;

/// One field's values, by puzzle.
pub(crate) enum Values {
    /// Integers, tenths, or the places of words in their list.
    Numbers(Vec<Option<u64>>),
    Grids(Vec<Cells>),
    Marks(Vec<Pencilmarks>),
    Lists(Vec<Option<[u8; CELLS]>>),
}

impl Values {
    fn at(&self, puzzles: &[usize]) -> Values {
        fn pick<T: Clone>(all: &[T], puzzles: &[usize]) -> Vec<T> {
            puzzles.iter().map(|&puzzle| all[puzzle].clone()).collect()
        }
        match self {
            Values::Numbers(numbers) => Values::Numbers(pick(numbers, puzzles)),
            Values::Grids(grids) => Values::Grids(pick(grids, puzzles)),
            Values::Marks(marks) => Values::Marks(pick(marks, puzzles)),
            Values::Lists(lists) => Values::Lists(pick(lists, puzzles)),
        }
    }
}

#[derive(Default)]
pub(crate) struct Facts(Vec<(Field, Values)>);

impl Facts {
    pub fn has(&self, field: Field) -> bool {
        self.0.iter().any(|(known, _)| *known == field)
    }

    pub fn add(&mut self, field: Field, values: Values) {
        if !self.has(field) {
            self.0.push((field, values));
        }
    }

    /// Those that are `wanted`, for a batch made of these puzzles.
    pub fn at(&self, puzzles: &[usize], wanted: impl Fn(Field) -> bool) -> Facts {
        let known = self.0.iter().filter(|(field, _)| wanted(*field));
        Facts(known.map(|(field, values)| (*field, values.at(puzzles))).collect())
    }

    pub(super) fn value(&self, field: Field, puzzle: usize) -> Option<Value<'_>> {
        let (_, values) = self.0.iter().find(|(known, _)| *known == field)?;
        match values {
            Values::Numbers(numbers) => numbers[puzzle].map(|number| match field.spec().value_type {
                ValueType::Word(words) => Value::Word(words[number as usize]),
                ValueType::Tenths => Value::Tenths(number as u8),
                _ => Value::Integer(number),
            }),
            Values::Grids(grids) => Some(Value::Grid(&grids[puzzle])),
            Values::Marks(marks) => Some(Value::Grid(&marks[puzzle].0)),
            Values::Lists(lists) => lists[puzzle].as_ref().map(Value::List),
        }
    }
}
