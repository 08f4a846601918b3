//! A JSON record's text.

use super::scanner::split_member;
use crate::input::find::{Stored, trim};
use crate::input::json::{JsonRecord, KeyIndex, MatchedRecord};
use crate::input::records::Records;
use crate::input::text::line_kind::LineKind;
use crate::input::text::record::{RecordText, push_damaged};
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::variants::names_other_rules;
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
    if !is_member && super::line_kind(text.bytes, columns.kind) != LineKind::Record {
        return records.passed_over += 1;
    } else if records.wants.writes_kept && str::from_utf8(text.bytes).is_err() {
        records.remark(text.line, "its text is not UTF-8, and could not be kept as it is");
    }
    let json = standard(trim(text.bytes));
    let record = match record(&json, is_member, columns.kind) {
        Ok(record) => record,
        Err(cause) => return push_damaged(text, cause, columns, records),
    };
    if records.wants.writes_kept && record.members.iter().any(|(_, value)| has_half_a_pair(value)) {
        records.remark(text.line, "its text has half of a character, which was kept as U+FFFD");
    }
    let record = MatchedRecord::new(&record, columns, index);
    // The runtime looks for other rules in the columns, and sees no key that comes only later.
    for (key, value) in record.extras().filter(|(key, _)| names_other_rules(key)) {
        records.warn_of_other_rules(key, value);
    }
    let (stored, its_member) =
        if records.wants.stored { record.solution() } else { (Stored::NoColumn.into(), None) };
    if records.wants.kept {
        record.keep(its_member, &mut records.kept);
    }
    records.push(text.line, record.puzzle(), || stored);
}

pub fn record(json: &str, is_member: bool, kind: PuzzleKind) -> Result<JsonRecord<'_>, String> {
    match split_member(json.as_bytes()).filter(|_| is_member) {
        Some((key, value)) => JsonRecord::new(Some(&json[..key]), &json[value..], kind),
        None => JsonRecord::new(None, json.strip_suffix(',').unwrap_or(json), kind),
    }
}
