//! Finds grids in any text: a line, a table's cell, a prompt or a model's reply.
//!
//! `scan` lists every grid in a text, whole or damaged. `read` picks the puzzle or the stored
//! solution from that list, `look` sums a value up for the choice of columns, and `diagnose` says
//! why a text holds no puzzle. Each looks for one kind of puzzle, and `other_size` for those that we lack.

mod cell;
mod diagnose;
mod look;
mod other_size;
mod read;
mod scan;
mod words;

pub(super) use cell::{
    Cell, CellList, candidate_list, candidates_in_place, cell_of_character, cell_of_number, cell_token,
    single_cell,
};
pub(super) use diagnose::has_spaces_for_blanks;
pub(super) use look::{Content, Look, is_like_puzzle, is_like_record};
pub(super) use other_size::other_size;
pub(super) use read::{Found, SEVERAL, find_puzzle, has_lost_zeros, restates};
pub(crate) use read::{Stored, read_cell, read_stored};
pub(super) use scan::{finds, shortest_remains, shortest_word};
pub(crate) use words::is_missing_value;
pub(super) use words::{
    count_cells, count_long_words, is_separator, is_status, is_title, strip_row_label, trim, words,
};
