//! The two sorts of boards that the search can work on.

use std::ops::{Deref, DerefMut};

use kernel::{Boards, PlainBoards};

use crate::puzzle::shape::{Digits, lowest, only};
use crate::solver::ruled::RuledBoards;

pub(super) enum Stack {
    Plain(Box<dyn PlainBoards>),
    Ruled(Box<RuledBoards>),
}

impl Stack {
    /// A cell of a board that is open, and the digit to try in it.
    #[inline(always)]
    pub fn best_guess(&mut self) -> (usize, Digits) {
        match self {
            Stack::Plain(boards) => {
                let cell = boards.best_cell();
                (cell, only(lowest(boards.digits(cell))))
            }
            Stack::Ruled(boards) => boards.best_guess(),
        }
    }
}

impl Deref for Stack {
    type Target = dyn Boards;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        match self {
            Stack::Plain(boards) => &**boards,
            Stack::Ruled(boards) => &**boards,
        }
    }
}

impl DerefMut for Stack {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Stack::Plain(boards) => &mut **boards,
            Stack::Ruled(boards) => &mut **boards,
        }
    }
}
