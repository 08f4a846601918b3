//! What must be said about a chunk, beyond what its command says.

use super::emitter::Emitter;
use super::reader::OpenInput;
use super::select::is_something_else;
use super::solved::SolvedChunk;
use crate::input::{Records, Warning};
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

pub(super) fn warnings(chunk: &SolvedChunk<'_>, open_input: &OpenInput) -> Vec<Warning> {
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
    let named = |text: &str| printable(&format!("{}: {text}", open_input.profile.name));
    let plain = warnings.iter().map(|text| (text, text));
    let of_records = chunk.records.warnings.iter().map(|warning| (&warning.topic, &warning.text));
    plain.chain(of_records).map(|(topic, text)| Warning { topic: named(topic), text: named(text) }).collect()
}
