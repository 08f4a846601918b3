//! A JSON record's text.

use super::{Text, push_damaged};
use crate::input::find::trim;
use crate::input::json::{JsonRecord, KeyIndex, standard};
use crate::input::records::Records;
use crate::input::text::frame::json_scanner::split_member;
use crate::puzzle::kind::PuzzleKind;
use crate::table::columns::Columns;

/// `is_member` is whether the text begins with the record's key.
pub(super) fn parse(
    text: Text<'_>,
    is_member: bool,
    index: &KeyIndex,
    columns: &Columns,
    records: &mut Records,
) {
    if records.wants.kept && str::from_utf8(text.bytes).is_err() {
        records.remark(text.line, "its text is not UTF-8, and could not be kept as it is");
    }
    let json = standard(trim(text.bytes));
    match record(&json, is_member, columns.kind) {
        Ok(record) => record.push(text.line, columns, index, records),
        Err(cause) => push_damaged(text, cause, columns, records),
    }
}

pub(in crate::input::text) fn record(
    json: &str,
    is_member: bool,
    kind: PuzzleKind,
) -> Result<JsonRecord<'_>, String> {
    match split_member(json.as_bytes()).filter(|_| is_member) {
        Some((key, value)) => JsonRecord::new(Some(&json[..key]), &json[value..], kind),
        None => JsonRecord::new(None, json.strip_suffix(',').unwrap_or(json), kind),
    }
}
