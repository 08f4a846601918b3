//! Reads a prediction from a model's reply, or a stored solution from prose. Every front uses this.
//!
//! People use the score as a reward, so the answer is picked by its place, and never by whether it
//! is right. `chat` finds the replies in a JSON value. `place` finds the part of a reply that counts.
//! `markup`, `cells`, `lines` and `grids` then turn that part into grids, a step each. The text is gone
//! through once.

mod cells;
mod chat;
mod grids;
mod lines;
mod markup;
mod names;
mod place;
#[cfg(test)]
mod tests;

use crate::find::{Damage, Stored, finds, is_prose, is_scientific, is_separator, read_plain, trim};
use crate::puzzle::answer_in::AnswerIn;
use crate::puzzle::grid::Grid;
use crate::puzzle::size::Size;
use crate::table::columns::Columns;

/// A grid alone is never longer, however it is drawn.
const LONGEST_DRAWING: usize = 4096;

/// What one reply holds. Which of its grids counts can depend on the puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reply {
    pub last: Stored,
    /// What came before the last grid and differs from it, or else that grid again.
    pub earlier: Stored,
}

impl From<Stored> for Reply {
    fn from(only: Stored) -> Reply {
        Reply { last: only, earlier: only }
    }
}

impl Reply {
    /// The puzzle shown again counts only if there is no other grid.
    #[inline]
    pub fn answer_to(&self, puzzle: &Grid) -> Stored {
        if self.last.grid() == Some(puzzle) { self.earlier } else { self.last }
    }
}

/// The replies to one puzzle.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Replies {
    pub first: Reply,
    pub further: Vec<Reply>,
}

impl Replies {
    /// Whether one `Stored` says all of it.
    #[inline]
    pub fn is_simple(&self) -> bool {
        self.further.is_empty() && self.first.last == self.first.earlier
    }
}

impl<T: Into<Reply>> From<T> for Replies {
    fn from(only: T) -> Replies {
        Replies { first: only.into(), further: Vec::new() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ReplyReader<'a> {
    pub size: Size,
    pub answer_in: Option<&'a AnswerIn>,
}

impl ReplyReader<'_> {
    /// For an input's solution column.
    #[inline]
    pub fn of(columns: &Columns) -> ReplyReader<'_> {
        ReplyReader { size: columns.kind.size(), answer_in: columns.solution_holding.answer_in.as_ref() }
    }

    #[inline]
    pub fn text(self, text: &[u8]) -> Reply {
        match read_plain(text, self.size.into()) {
            Some(read) => self.bare(Stored::Grid(read.grid)).into(),
            None => self.untidy_text(text),
        }
    }

    /// For a grid that came as cells or as nothing but a grid, and so stands in no element.
    #[inline]
    pub fn bare(self, stored: Stored) -> Stored {
        if self.answer_in.is_some() && stored != Stored::NoColumn { Stored::Empty } else { stored }
    }

    fn untidy_text(self, text: &[u8]) -> Reply {
        let said = place::without_thoughts(text);
        let answer = match self.answer_in {
            Some(answer_in) => place::only_in(&said, answer_in).unwrap_or_default(),
            None => place::last_element(&said, b"answer").unwrap_or(&said),
        };
        let answer = trim(answer);
        if answer.is_empty() {
            return Stored::Empty.into();
        }
        self.grid_alone(answer).map_or_else(|| grids::last_grids(answer, self.size), Reply::from)
    }

    /// A grid without words is read as strictly as a puzzle is.
    fn grid_alone(self, text: &[u8]) -> Option<Stored> {
        if is_scientific(text) {
            return Some(Stored::Unreadable(Damage::Spreadsheet));
        }
        if text.len() > LONGEST_DRAWING || is_prose(text, self.size) {
            return None;
        }
        let is_one_word = !text.iter().any(|&byte| is_separator(byte) || b"*$&\\".contains(&byte));
        let mut found = finds(text, self.size.into());
        let only = found.pop().filter(|_| found.is_empty())?;
        if only.grid.is_err() && has_ten_for_nine(text, self.size) {
            return Some(Stored::Unreadable(Damage::OneAdded));
        }
        (only.grid.is_ok() || is_one_word).then(|| Stored::of(only.grid))
    }
}

/// Whether the digits from 2 to 10 were written with nothing between them.
fn has_ten_for_nine(text: &[u8], size: Size) -> bool {
    text.len() == size.cells() + size.side() && memchr::memmem::find_iter(text, b"10").count() == size.side()
}
