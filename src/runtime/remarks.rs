//! What must be said about a chunk, beyond what its command says.

use super::emitter::Emitter;
use super::reader::OpenInput;
use super::select::{is_something_else, with_text};
use super::solved::SolvedChunk;
use crate::input::{Records, Warning, wrong_count};
use crate::output::Field;
use crate::support::error::printable;

/// The problems of a chunk that make no record invalid.
pub(super) fn report_problems(
    records: &Records,
    open_input: &OpenInput,
    first_line: u64,
    out: &mut Emitter<'_>,
) {
    for remark in &records.remarks {
        let line = first_line + u64::from(remark.line);
        if remark.is_once {
            out.problem_once(line, remark.text.clone())
        } else {
            out.problem(line, || remark.text.clone())
        }
    }
    for echo in records
        .echoes
        .iter()
        .filter(|echo| open_input.encoders.iter().any(|encoder| encoder.keeps(&echo.column)))
    {
        let name = echo
            .column
            .as_ref()
            .map_or_else(|name| name, |&column| &open_input.profile.columns.names[column]);
        // A canonical form is as true of the new grid as of the old.
        if name != Field::Canonical.name() {
            out.problem_once(
                first_line + u64::from(echo.line),
                format!("the kept column {name:?} still shows the old grid"),
            );
        }
    }
    for flaw in open_input
        .encoders
        .iter()
        .filter_map(|encoder| encoder.flaw.as_ref())
        .filter(|_| first_line == 1 && open_input.unread.is_none())
    {
        out.problem_once(1, format!("the name {flaw}"));
    }
}

/// Before any record is dropped: warns of each column that states rules which we do not apply.
pub(super) fn look_for_other_rules(records: &mut Records, open_input: &OpenInput) {
    for (name, place) in &open_input.rules {
        let mut last = None;
        for record in 0..records.lines.len() {
            // Such a column mostly says the same in every row.
            let if_new = |text: Option<&str>| text.filter(|_| text != last.as_deref()).map(str::to_owned);
            let value = place.with_value(name, records.texts_of(record), |value| with_text(value, if_new));
            if value.as_ref().is_some_and(|value| records.warn_of_other_rules(name, value)) {
                break;
            }
            last = value.or(last);
        }
    }
}

/// `total` is the number of the input's records, once it has ended.
pub(super) fn warnings(chunk: &SolvedChunk<'_>, open_input: &OpenInput, total: Option<u64>) -> Vec<Warning> {
    let mut warnings = open_input.warnings.clone();
    for &(column, field) in &open_input.overwritten {
        let is_lost = |record: usize| {
            let old = chunk.records.texts_of(record).map(|texts| texts.get(column));
            old.is_some_and(|old| is_something_else(field, old, chunk.row(record).value(field)))
        };
        if (0..chunk.len()).any(is_lost) {
            let name = &open_input.profile.columns.names[column];
            warnings.push(format!(
                "the column {name:?} holds something else, and the field {field} replaces it; to keep both, write --fields NEW_NAME={field}"
            ));
        }
    }
    if let (Some(declared), Some(found), None) =
        (open_input.profile.declared_count, total, &open_input.unread)
        && declared != found
    {
        warnings.push(wrong_count(declared, found));
    }
    let named = |text: &str| printable(&format!("{}: {text}", open_input.profile.name));
    let plain = warnings.iter().map(|text| (text, text));
    let of_records = chunk.records.warnings.iter().map(|warning| (&warning.topic, &warning.text));
    plain.chain(of_records).map(|(topic, text)| Warning { topic: named(topic), text: named(text) }).collect()
}
