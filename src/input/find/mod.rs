//! Finds grids in any text: a line, a table's cell or a prompt.
//!
//! `scan` lists every grid in a text, whole or damaged. `read` picks the puzzle
//! from that list, `look` sums a value up for the choice of columns, and `diagnose` says
//! why a text holds no puzzle. Each looks for one kind of puzzle, and `other_size` for those that we lack.

mod cell;
mod diagnose;
mod json_list;
mod look;
mod other_size;
mod read;
mod scan;
mod stored;
mod words;

pub(super) use cell::{
    Cell, CellList, candidates_in_place, cell_of_character, cell_of_number, cell_token, single_cell,
};
pub(super) use diagnose::has_spaces_for_blanks;
pub(super) use json_list::cells_of;
pub(super) use look::{Content, Look, is_like_puzzle, is_like_record};
pub(super) use other_size::other_size;
pub(crate) use read::read_cell;
pub(super) use read::{Found, SEVERAL, find_puzzle, has_lost_zeros, restates};
pub(super) use scan::{finds, read_plain, shortest_remains, shortest_word};
pub(crate) use stored::{Damage, Stored};
pub(crate) use words::is_missing_value;
pub(super) use words::{
    count_cells, count_long_words, is_scientific, is_separator, is_status, is_title, strip_row_label, trim,
    words,
};
