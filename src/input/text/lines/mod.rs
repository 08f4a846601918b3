//! One puzzle a line, with anything around it.

pub mod detect;
pub mod parse;
pub mod quick;

/// What the first good line had besides its puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct LineLayout {
    pub has_before: bool,
    pub has_solution: bool,
    pub has_after: bool,
    /// How it began, if with a tag. Another such tag is a record, though it hold nothing.
    pub tag: Option<[u8; 5]>,
}
