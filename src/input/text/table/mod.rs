//! CSV and its relatives.

pub mod detect;
pub mod frame;
pub mod parse;
mod quick;
pub mod split;

use super::line_kind::{LineKind, is_comment, is_fence};
use crate::find::{Look, trim};
use crate::puzzle::kind::PuzzleKind;
use crate::table::columns::Columns;
use split::SplitRow;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TableLayout {
    pub kind: PuzzleKind,
    pub separator: u8,
    pub has_header: bool,
    /// `None` until detection has found it.
    pub width: Option<usize>,
    /// Where the puzzle stands, if something that may start with `#` comes before it.
    pub puzzle_after_text: Option<usize>,
    /// Its one column holds predictions, which may be any text.
    pub holds_predictions_alone: bool,
}

impl TableLayout {
    /// Once the columns are chosen.
    fn with_columns(self, columns: &Columns) -> TableLayout {
        let is_after_text = columns.puzzle.start > 0 || columns.puzzle_source.stays;
        let puzzle_after_text = is_after_text.then_some(columns.puzzle.start);
        TableLayout { width: Some(columns.names.len()), puzzle_after_text, ..self }
    }

    /// `row` is `text`, split. A row with any content is a record.
    pub(super) fn line_kind(self, text: &[u8], row: SplitRow<'_>) -> LineKind {
        // We write a row with no values as `""` and empty cells; a spreadsheet quotes all or none.
        let is_our_empty_row = text.starts_with(b"\"\"") && !text[2..].contains(&b'"');
        let may_be_markup = !self.has_header && row.len() == 1;
        match LineKind::of(text, self.kind) {
            _ if self.holds_predictions_alone && !text.is_empty() => LineKind::Record,
            _ if row.is_empty() && !is_our_empty_row => LineKind::Blank,
            LineKind::Comment if !self.starts_like_comment(text) || self.is_row_with_hash(row) => {
                LineKind::Record
            }
            LineKind::Decoration
                if self.has_header && !is_fence(trim(text)) && !trim(text).starts_with(b"|") =>
            {
                LineKind::Record
            }
            LineKind::Decoration if trim(text).starts_with(b"<") && !may_be_markup => LineKind::Record,
            line_kind => line_kind,
        }
    }

    /// Whether `#` opens its first cell. A leading tab is padding only if it is not the separator.
    fn starts_like_comment(self, text: &[u8]) -> bool {
        let first_cell = text.split(|&byte| byte == b'\t' && byte == self.separator).next();
        first_cell.is_some_and(|cell| is_comment(trim(cell)))
    }

    /// A row that has lost its puzzle may begin with an id such as `#12` too. But `# 12` is struck out.
    fn is_row_with_hash(self, row: SplitRow<'_>) -> bool {
        let Some(puzzle) = self.puzzle_after_text else { return false };
        let label = trim(row.cell(0)).strip_prefix(b"#").unwrap_or_default();
        if !label.is_empty() && trim(label).iter().all(u8::is_ascii_digit) {
            return !label.starts_with(b" ") && (self.has_header || Some(row.len()) == self.width);
        } else if !self.has_header {
            return false;
        }
        let is_id = !label.is_empty() && !label.iter().any(|byte| b" #".contains(byte));
        let is_whole = Some(row.len()) == self.width && (is_id || row.len() >= self.kind.cells());
        is_whole || Look::of_text(row.cell(puzzle), self.kind).content.is_like_grid()
    }
}
