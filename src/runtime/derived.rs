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
use crate::tools::explainer::{Extent, Rated};
use crate::tools::explainer_ratings::explainer_ratings;

/// Adds what is wanted and still missing. A puzzle on which a tool runs out of time gets that status.
pub(super) fn complete(
    facts: &mut Facts,
    batch: &mut Batch,
    wanted: Fields,
    tools: &mut Toolbox,
) -> Result<()> {
    complete_within(facts, batch, (wanted, Extent::WHOLE), tools)
}

/// The same, where each puzzle that the Explainer rates beyond this extent will be dropped.
pub(super) fn complete_within(
    facts: &mut Facts,
    batch: &mut Batch,
    (wanted, extent): (Fields, Extent),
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
                Values::Numbers(
                    ratings.into_iter().map(|rating| rating.map(|rating| rating as u64)).collect(),
                )
            }
            Basis::Trace => {
                add_traces(facts, &tools.tracer().trace(batch));
                continue;
            }
            Basis::Canonical => Values::Grids(canonical_forms(batch, tools)?),
            Basis::Difficulty => Values::Numbers(tools.in_time(batch, difficulties)?),
            Basis::Opening | Basis::Explainer => {
                let extent = if wanted.has(Basis::Explainer) { extent } else { Extent::Opening };
                add_explained(facts, batch, extent, tools)?;
                continue;
            }
            _ => continue,
        };
        facts.add(field, values);
    }
    Ok(())
}

fn add_traces(facts: &mut Facts, traces: &[Option<Trace>]) {
    let steps = traces.iter().map(|trace| trace.map(|trace| trace.steps));
    let techniques = traces.iter().map(|trace| trace.map(|trace| trace.techniques));
    facts.add(Field::Steps, Values::Lists(steps.collect()));
    facts.add(Field::Techniques, Values::Lists(techniques.collect()));
}

fn add_explained(facts: &mut Facts, batch: &mut Batch, extent: Extent, tools: &mut Toolbox) -> Result<()> {
    let paths = explainer_ratings(batch, extent, tools)?;
    let mut add = |field: Field, number: fn(Rated) -> Option<u64>| {
        facts.add(field, Values::Numbers(paths.iter().map(|rated| rated.and_then(number)).collect()));
    };
    add(Field::Pearl, |rated| Some(rated.pearl.into()));
    add(Field::Diamond, |rated| Some(rated.diamond.into()));
    if extent != Extent::Opening {
        add(Field::Explainer, |rated| Some(rated.rating.into()));
        add(Field::Hardest, |rated| rated.hardest.map(|name| name as u64));
    }
    Ok(())
}

fn canonical_forms(batch: &Batch, tools: &mut Toolbox) -> Result<Vec<Cells>> {
    // The filler of a damaged record is the slowest of all grids, and its own form.
    let is_filler = |cells: &[u8]| cells.is_full() && cells.highest() == 1;
    let form = |cells: &[u8]| {
        if is_filler(cells) { Ok(cells.into()) } else { tools.canonical(batch.shape(), cells) }
    };
    batch.puzzles.givens.iter().map(form).collect()
}
