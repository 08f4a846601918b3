//! What must be said about a chunk, beyond what its command says.

use super::emitter::Emitter;
use super::reader::OpenInput;
use super::solved::SolvedChunk;
use crate::input::Records;
use crate::output::Field;
use crate::table::columns::Value;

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
    for kept_grid in records
        .kept_grids
        .iter()
        .filter(|kept_grid| open_input.encoders.iter().any(|encoder| encoder.keeps(&kept_grid.column)))
    {
        let name = kept_grid
            .column
            .as_ref()
            .map_or_else(|name| name, |&column| &open_input.profile.columns.names[column]);
        // A canonical form is as true of the new grid as of the old.
        if name != Field::Canonical.name() {
            out.problem_once(
                first_line + u64::from(kept_grid.line),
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

/// The first records showed that a field may replace a column. A later one may hold something else.
pub(super) fn report_replaced(chunk: &SolvedChunk<'_>, open_input: &OpenInput, out: &mut Emitter<'_>) {
    for &(column, field) in &open_input.replaced {
        let name = &open_input.profile.columns.names[column];
        for record in 0..chunk.len() {
            let Some(Value::User(_, old)) = chunk.records.texts_of(record).map(|texts| texts.get(column))
            else {
                continue;
            };
            if !field.may_replace(old, chunk.batch.kind()) {
                out.problem(chunk.line(record), || {
                    let old = String::from_utf8_lossy(old);
                    format!(
                        "{name:?} holds \"{old:.40}\" here, and the field {field} replaced it; to keep both, write --fields NEW_NAME={field}"
                    )
                });
            }
        }
    }
}
