//! A JSON record's text.

use crate::find::{Flaw, Stored, trim};
use crate::input::json::scanner::split_member;
use crate::input::json::{JsonRecord, KeyIndex, MatchedRecord};
use crate::input::records::Records;
use crate::input::text::record::{RecordText, push_damaged};
use crate::puzzle::kind::PuzzleKind;
use crate::table::columns::Columns;
use crate::table::json::{has_half_a_pair, standard};

/// `is_member` is whether the text begins with the record's key.
pub fn parse(
    text: RecordText<'_>,
    is_member: bool,
    index: &KeyIndex,
    columns: &Columns,
    records: &mut Records,
) {
    if records.wants.writes_kept && str::from_utf8(text.bytes).is_err() {
        records.remark(text.line, "its text is not UTF-8, and could not be kept as it is");
    }
    let json = standard(trim(text.bytes));
    let record = match record(&json, is_member, columns.kind) {
        Ok(record) => record,
        Err(flaw) => return push_damaged(text, flaw, columns, records),
    };
    if records.wants.writes_kept && record.members.iter().any(|(_, value)| has_half_a_pair(value)) {
        records.remark(text.line, "its text has half of a character, which was kept as U+FFFD");
    }
    let record = MatchedRecord::new(&record, columns, index);
    let (stored, its_member) =
        if records.wants.stored { record.solution() } else { (Stored::NoColumn.into(), None) };
    if records.wants.kept {
        record.keep(its_member, &mut records.kept);
    }
    record.note_rules(records);
    records.push(text.line, record.puzzle(), || stored);
}

pub fn record(json: &str, is_member: bool, kind: PuzzleKind) -> Result<JsonRecord<'_>, Flaw> {
    match split_member(json.as_bytes()).filter(|_| is_member) {
        Some((key, value)) => JsonRecord::new(Some(&json[..key]), &json[value..], kind),
        None => JsonRecord::new(None, json.strip_suffix(',').unwrap_or(json), kind),
    }
}
