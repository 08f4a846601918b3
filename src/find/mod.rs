//! Finds grids in any text: a line, a table's cell or a prompt.
//!
//! `tokens` splits a text into lines and words, and `cell` says which words are cells. All that reads
//! a grid from text goes through those two, the reader of replies too.
//!
//! `census` counts the cells of a text's grids, and so tells its kind of puzzle. The rest look for
//! that one kind. `scan` lists every grid, whole or damaged. `read` picks the puzzle from that list,
//! `look` sums a value up for the choice of columns, and `diagnose` gives the [`Flaw`] of a text that
//! holds no puzzle. `variant` reads the rules that stand in a grid's place, or beside it.

mod cell;
mod cell_list;
mod census;
mod diagnose;
mod finding;
mod flaw;
mod json_list;
mod line;
mod look;
mod number;
mod prose;
mod read;
mod scan;
mod stored;
mod tokens;
mod variant;

pub(crate) use cell::{
    BLANK, Cell, candidates_in_place, cell_of_character, cell_of_number, cell_token, count_cells,
    count_clues, is_missing_value, single_cell,
};
pub(crate) use cell_list::CellList;
pub(crate) use census::{Census, Sighting};
pub(crate) use flaw::Flaw;
pub(crate) use json_list::cells_of;
pub(crate) use line::{is_rule, is_status, is_title, strip_row_label};
pub(crate) use look::{Content, Look, is_like_puzzle, is_like_record};
pub(crate) use number::{has_lost_zeros, is_scientific};
pub(crate) use prose::is_prose;
pub(crate) use read::{Found, find_puzzle, read_cell, restates};
pub(crate) use scan::{finds, hides_puzzle, read_plain, shortest_remains, shortest_word};
pub(crate) use stored::{Damage, MARKED_BLANK, ODD_NUMBER, Stored};
pub(crate) use tokens::{Token, Tokens, is_separator, trim, words};
pub(crate) use variant::may_hold_notation;
