//! Works out the fields that take a tool.

use crate::output::{Basis, Facts, Field, Fields, Values};
use crate::puzzle::cells::CellSlice;
use crate::puzzle::cells::Cells;
use crate::puzzle::trace::Trace;
use crate::solver::Batch;
use crate::support::error::Result;
use crate::tools::Toolbox;
use crate::tools::candidates::candidates;
use crate::tools::difficulty::difficulties;
use crate::tools::explainer_ratings::explainer_ratings;

/// Adds what is wanted and still missing. A puzzle on which a tool runs out of time gets that status.
pub(super) fn complete(
    facts: &mut Facts,
    batch: &mut Batch,
    wanted: Fields,
    tools: &mut Toolbox,
) -> Result<()> {
    for field in wanted.iter() {
        if facts.has(field) {
            continue;
        }
        let values = match field.spec().basis {
            Basis::Candidates => {
                Values::Marks((0..batch.len()).map(|index| candidates(batch.puzzle(index))).collect())
            }
            Basis::Rating => {
                let ratings = tools.in_time(batch, |batch, tools| tools.rater().rate_batch(batch))?;
                numbers(ratings, |rating| rating as u64)
            }
            Basis::Trace => {
                add_traces(facts, &tools.tracer().trace(batch));
                continue;
            }
            Basis::Canonical => Values::Grids(canonical_forms(batch, tools)?),
            Basis::Difficulty => Values::Numbers(tools.in_time(batch, difficulties)?),
            Basis::Explainer => numbers(explainer_ratings(batch, tools)?, u64::from),
            _ => continue,
        };
        facts.add(field, values);
    }
    Ok(())
}

fn numbers<T>(values: Vec<Option<T>>, number: fn(T) -> u64) -> Values {
    Values::Numbers(values.into_iter().map(|value| value.map(number)).collect())
}

fn add_traces(facts: &mut Facts, traces: &[Option<Trace>]) {
    let steps = traces.iter().map(|trace| trace.map(|trace| trace.steps));
    let techniques = traces.iter().map(|trace| trace.map(|trace| trace.techniques));
    facts.add(Field::Steps, Values::Lists(steps.collect()));
    facts.add(Field::Techniques, Values::Lists(techniques.collect()));
}

fn canonical_forms(batch: &Batch, tools: &mut Toolbox) -> Result<Vec<Cells>> {
    // The filler of a damaged record is the slowest of all grids, and its own form.
    let is_filler = |cells: &[u8]| cells.is_full() && cells.highest() == 1;
    let form = |cells: &[u8]| {
        if is_filler(cells) { Ok(cells.into()) } else { tools.canonical(batch.shape(), cells) }
    };
    batch.puzzles.givens.iter().map(form).collect()
}
