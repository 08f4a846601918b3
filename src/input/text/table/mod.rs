//! CSV and its relatives.

pub mod detect;
pub mod frame;
pub mod parse;
mod quick;
pub mod split;

#[derive(Clone, Copy, Debug)]
pub struct TableLayout {
    pub separator: u8,
    pub has_header: bool,
}
