//! What is done to a prediction before it is judged, and what seems wrong with one that is no grid.

use std::borrow::Cow;

use crate::find::{Damage, MARKED_BLANK, ODD_NUMBER, Stored};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::cells::{CellSlice, Cells};
use crate::support::error::{Error, Result};

/// Below this, a digit would be -1, which is a blank. Above, it would not fit in a byte.
const OFFSETS: std::ops::RangeInclusive<i32> = -1..=200;
/// A float holds this many of a number's digits.
const FLOAT_DIGITS: usize = 15;
const FEWEST_ALIKE: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Adjustments {
    /// Predicted digits are this much too high.
    pub offset: i32,
    /// The givens are copied in.
    pub blanks_only: bool,
}

/// Why a prediction may be no grid, through no fault of the model's.
#[derive(Clone, Copy)]
pub(super) enum Suspicion {
    OneTooLow,
    OneTooHigh,
    FarTooHigh,
    Spreadsheet,
}

impl Adjustments {
    pub(super) fn check(self) -> Result<()> {
        if OFFSETS.contains(&self.offset) {
            return Ok(());
        }
        Err(Error::Options(format!("the offset must be from {} to {}", OFFSETS.start(), OFFSETS.end())))
    }

    #[inline]
    pub(super) fn apply<'a>(self, puzzle: PuzzleView<'_>, prediction: &'a Stored) -> Cow<'a, Stored> {
        if self == Adjustments::default() {
            return Cow::Borrowed(prediction);
        }
        self.adjust(puzzle, prediction).map_or(Cow::Borrowed(prediction), Cow::Owned)
    }

    fn adjust(self, puzzle: PuzzleView<'_>, prediction: &Stored) -> Option<Stored> {
        let mut digits = self.digits(prediction)?;
        if self.blanks_only {
            let givens =
                digits.iter_mut().zip(puzzle.givens.iter().copied()).filter(|(_, given)| *given != 0);
            givens.for_each(|(digit, given)| *digit = given);
        }
        let are_digits = digits.highest() <= puzzle.shape.side();
        Some(if are_digits { Stored::Grid(digits) } else { Stored::Unreadable(Damage::Unknown) })
    }

    /// Its numbers less the offset, with 0 for a blank. They may still be too high.
    fn digits(self, prediction: &Stored) -> Option<Cells> {
        let mut digits = match prediction {
            Stored::Grid(cells) if cells.is_blank() => return None,
            Stored::Grid(numbers) | Stored::Numbers(numbers) => numbers.clone(),
            Stored::NoColumn | Stored::Empty | Stored::Unreadable(_) => return None,
        };
        for number in digits.iter_mut() {
            *number = match *number {
                MARKED_BLANK => 0,
                ODD_NUMBER => ODD_NUMBER,
                number => (i32::from(number) - self.offset).max(0) as u8,
            };
        }
        Some(digits)
    }

    /// Of a prediction as it was read, which has proved to be no full grid.
    pub(super) fn suspect(
        self,
        puzzle: PuzzleView<'_>,
        answer: &[u8],
        prediction: &Stored,
    ) -> Option<Suspicion> {
        match prediction {
            Stored::Unreadable(Damage::FromZero) if self.offset == 0 => Some(Suspicion::OneTooLow),
            Stored::Unreadable(Damage::OneAdded) if self.offset == 0 => Some(Suspicion::OneTooHigh),
            Stored::Unreadable(Damage::Spreadsheet) => Some(Suspicion::Spreadsheet),
            _ => suspect_digits(puzzle, answer, &self.digits(prediction)?),
        }
    }
}

fn suspect_digits(puzzle: PuzzleView<'_>, answer: &[u8], cells: &[u8]) -> Option<Suspicion> {
    let keeps_givens = !puzzle.givens.is_blank() && cells.extends(puzzle.givens);
    if keeps_givens {
        return None;
    } else if is_rounded(cells) {
        return Some(Suspicion::Spreadsheet);
    }
    // A weak model gets only the givens right, and some models are not asked for those.
    let offset_among = |are_givens: bool| {
        let among = (0..cells.len()).filter(|&cell| (puzzle.givens[cell] != 0) == are_givens);
        majority(among.map(|cell| i32::from(cells[cell]) - i32::from(answer[cell])))
    };
    match offset_among(false).or_else(|| offset_among(true))? {
        -1 => Some(Suspicion::OneTooLow),
        1 => Some(Suspicion::OneTooHigh),
        2.. => Some(Suspicion::FarTooHigh),
        _ => None,
    }
}

/// The value that more than half of them have, if they are too many for that to be chance.
fn majority(values: impl Iterator<Item = i32>) -> Option<i32> {
    let mut values: Vec<i32> = values.collect();
    values.sort_unstable();
    let middle = *values.get(values.len() / 2)?;
    let count = values.iter().filter(|&&value| value == middle).count();
    (2 * count > values.len() && count >= FEWEST_ALIKE).then_some(middle)
}

/// Whether it is a float's digits, and then zeros.
fn is_rounded(cells: &[u8]) -> bool {
    // Some programs keep two digits more, and rounding may carry into the last.
    let rounded_off = cells.get(FLOAT_DIGITS + 2..).unwrap_or_default();
    let has_digits = !cells[..FLOAT_DIGITS - 1].contains(&0);
    has_digits && !rounded_off.is_empty() && rounded_off.iter().all(|&digit| digit == 0)
}
