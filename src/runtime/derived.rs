//! Works out the fields that take a tool.

use crate::output::{Basis, Facts, Field, Fields, Values};
use crate::puzzle::grid::Grid;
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
                Values::Marks((0..batch.puzzles.len()).map(|index| candidates(batch.puzzle(index))).collect())
            }
            Basis::Rating => {
                let ratings = tools.in_time(batch, |batch, tools| tools.rater().rate_batch(batch))?;
                numbers(ratings, |rating| rating as u64)
            }
            Basis::Trace => {
                add_traces(facts, &tools.tracer().trace(batch));
                continue;
            }
            Basis::Canonical => Values::Grids(batch.size(), canonical_forms(batch, tools)?),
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

fn canonical_forms(batch: &Batch, tools: &mut Toolbox) -> Result<Vec<Grid>> {
    // The filler of a damaged record is the slowest of all grids, and its own form.
    let form = |puzzle: &Grid| {
        if *puzzle == Grid::FILLER { Ok(*puzzle) } else { tools.canonical(batch.size(), puzzle) }
    };
    batch.puzzles.iter().map(form).collect()
}
