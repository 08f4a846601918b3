//! Reads a prediction from a model's reply, or a stored solution from prose. Every front uses this.
//!
//! People use the score as a reward, so the answer is picked by its place, and never by whether it
//! is right. `chat` finds the replies in a JSON value. `thoughts` and `place` find the part that counts.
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
mod thoughts;

use crate::find::{
    CellList, Damage, Stored, cell_token, finds, is_prose, is_scientific, is_separator, read_plain, trim,
    words,
};
use crate::puzzle::answer_in::AnswerIn;
use crate::puzzle::kind::PuzzleKind;
use crate::table::columns::Columns;
use thoughts::Said;
pub(crate) use thoughts::{json_opens_thinking, opens_thinking};

/// A grid alone is never longer, however it is drawn.
const LONGEST_DRAWING: usize = 4096;

/// What one reply holds. Which of its grids counts can depend on the puzzle.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reply {
    pub last: Stored,
    /// What came before the last grid and differs from it.
    pub earlier: Option<Box<Stored>>,
    /// Whether its answer follows the end of some thinking.
    pub is_after_thinking: bool,
}

impl From<Stored> for Reply {
    fn from(only: Stored) -> Reply {
        Reply { last: only, earlier: None, is_after_thinking: false }
    }
}

impl Reply {
    fn followed_by(self, grid: Stored) -> Reply {
        if self.last == grid {
            self
        } else {
            Reply { last: grid, earlier: Some(Box::new(self.last)), ..self }
        }
    }

    /// For one that starts inside thinking.
    pub fn after_thinking(self) -> Reply {
        if self.is_after_thinking { self } else { Stored::Empty.into() }
    }

    /// The puzzle shown again counts only if there is no other grid.
    #[inline]
    pub fn answer_to(&self, puzzle: &[u8]) -> &Stored {
        self.earlier.as_deref().filter(|_| self.last.grid() == Some(puzzle)).unwrap_or(&self.last)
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
        self.further.is_empty() && self.first.earlier.is_none() && !self.first.is_after_thinking
    }

    pub fn map(self, change: impl Fn(Reply) -> Reply) -> Replies {
        Replies { first: change(self.first), further: self.further.into_iter().map(change).collect() }
    }
}

impl<T: Into<Reply>> From<T> for Replies {
    fn from(only: T) -> Replies {
        Replies { first: only.into(), further: Vec::new() }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ReplyReader<'a> {
    pub kind: PuzzleKind,
    pub answer_in: Option<&'a AnswerIn>,
}

impl ReplyReader<'_> {
    /// For an input's solution column.
    #[inline]
    pub fn of(columns: &Columns) -> ReplyReader<'_> {
        ReplyReader {
            kind: columns.kind.without_candidates(),
            answer_in: columns.solution_source.answer_in.as_ref(),
        }
    }

    #[inline]
    pub fn text(self, text: &[u8]) -> Reply {
        match read_plain(text, self.kind) {
            Some(read) => self.bare(Stored::Grid(read.givens)).into(),
            None => self.untidy_text(text),
        }
    }

    /// For a grid that came as cells or as nothing but a grid, and so stands in no element.
    #[inline]
    pub fn bare(self, stored: Stored) -> Stored {
        if self.answer_in.is_some() && stored != Stored::NoColumn { Stored::Empty } else { stored }
    }

    fn untidy_text(self, text: &[u8]) -> Reply {
        let said = Said::in_reply(text);
        let of_last = || Reply { is_after_thinking: said.has_closing_mark, ..self.speech(said.last) };
        if self.answer_in == Some(&AnswerIn::AfterThinking) {
            return of_last().after_thinking();
        } else if said.is_all_last() {
            return of_last();
        }
        let reply = self.speech(&said.whole());
        Reply { is_after_thinking: said.has_closing_mark && of_last().last == reply.last, ..reply }
    }

    /// Text that has no thinking in it.
    fn speech(self, text: &[u8]) -> Reply {
        let answer = trim(place::answer(text, self.answer_in));
        if answer.is_empty() {
            return Stored::Empty.into();
        }
        self.grid_alone(answer).map_or_else(|| grids::last_grids(answer, self.kind), Reply::from)
    }

    /// A grid without words is read as strictly as a puzzle is.
    fn grid_alone(self, text: &[u8]) -> Option<Stored> {
        if is_scientific(text) {
            return Some(Stored::Unreadable(Damage::Spreadsheet));
        }
        if text.len() > LONGEST_DRAWING || is_prose(text, self.kind) {
            return None;
        }
        let is_one_word = !text.iter().any(|&byte| is_separator(byte) || b"*$&\\".contains(&byte));
        let mut found = finds(text, self.kind);
        match found.pop().filter(|_| found.is_empty()).map(|only| only.grid) {
            Some(Ok(read)) => Some(Stored::Grid(read.givens)),
            Some(Err(flaw)) if is_one_word => self.numbers(text).or(Some(Stored::of(Err(flaw)))),
            _ => self.numbers(text),
        }
    }

    /// A number for each cell, whatever its size. In one word, only 10 can have two digits.
    fn numbers(self, text: &[u8]) -> Option<Stored> {
        let mut numbers: Vec<&[u8]> = words(text).collect();
        if let [word] = numbers[..] {
            let has_tens = word.len() > self.kind.cells();
            numbers = word.chunk_by(|&digit, &next| has_tens && [digit, next] == *b"10").collect();
        }
        let mut cells = CellList::new(self.kind);
        for number in numbers {
            cells.push_or_stray(cell_token(number, self.kind), || String::from_utf8_lossy(number).into());
        }
        Some(cells.into_stored()).filter(|stored| matches!(stored, Stored::Numbers(_)))
    }
}
