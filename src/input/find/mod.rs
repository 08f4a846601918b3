//! Finds grids in any text: a line, a table's cell, a prompt or a model's reply.
//!
//! `scan` lists every grid in a text, whole or damaged. `read` picks the puzzle or the stored
//! solution from that list, `look` sums a value up for the choice of columns, and `diagnose` says
//! why a text holds no puzzle.

mod cell;
mod diagnose;
mod look;
mod read;
mod scan;
mod words;

pub(super) use cell::{CellList, cell_of_number, cell_token, single_cell};
pub(super) use look::{Content, Look, is_like_puzzle, is_like_record};
pub(super) use read::{Found, SEVERAL, find_puzzle, read_cell, restates};
pub(crate) use read::{Stored, read_stored};
pub(super) use scan::{SHORTEST_REMAINS, finds};
pub(super) use words::{count_cells, is_separator, is_status, strip_row_label, trim, words};
