//! The fields that take a tool to work out.

use crate::output::{Basis, Field, Row};
use crate::puzzle::grid::Grid;
use crate::puzzle::pencilmarks::Pencilmarks;
use crate::puzzle::rating::Rating;
use crate::puzzle::trace::Trace;
use crate::solver::Batch;
use crate::support::error::Result;
use crate::support::marks::retain_marked;
use crate::tools::Toolbox;
use crate::tools::candidates::candidates;
use crate::tools::difficulty::difficulties;
use crate::tools::explainer_ratings::explainer_ratings;

/// Which of them are wanted.
#[derive(Clone, Copy, Default)]
pub(crate) struct Derivations {
    pub rating: bool,
    pub canonical: bool,
    pub candidates: bool,
    pub difficulty: bool,
    pub explainer: bool,
    pub trace: bool,
}

impl Derivations {
    pub fn of(fields: impl IntoIterator<Item = Field>) -> Derivations {
        let bases: Vec<Basis> = fields.into_iter().map(|field| field.spec().basis).collect();
        Derivations {
            rating: bases.contains(&Basis::Rating),
            canonical: bases.contains(&Basis::Canonical),
            candidates: bases.contains(&Basis::Candidates),
            difficulty: bases.contains(&Basis::Difficulty),
            explainer: bases.contains(&Basis::Explainer),
            trace: bases.contains(&Basis::Trace),
        }
    }
}

/// By puzzle. Each is empty until it is worked out.
#[derive(Default)]
pub(crate) struct Derived {
    ratings: Vec<Option<Rating>>,
    canonicals: Vec<Grid>,
    candidates: Vec<Pencilmarks>,
    difficulties: Vec<Option<u64>>,
    explainer_ratings: Vec<Option<u8>>,
    traces: Vec<Option<Trace>>,
}

impl Derived {
    pub fn of(batch: &Batch, wanted: Derivations, tools: &mut Toolbox) -> Result<Derived> {
        let mut derived = Derived::default();
        derived.complete(batch, wanted, tools).map(|()| derived)
    }

    /// Works out what is wanted and still missing.
    pub(super) fn complete(&mut self, batch: &Batch, wanted: Derivations, tools: &mut Toolbox) -> Result<()> {
        if wanted.rating && self.ratings.is_empty() {
            self.ratings = tools.rater().rate_batch(batch)?;
        }
        if wanted.canonical && self.canonicals.is_empty() {
            // The filler of a damaged record is the slowest of all grids, and its own form.
            let form = |puzzle: &Grid| {
                if *puzzle == Grid::FILLER { Ok(*puzzle) } else { tools.canonical(batch.size(), puzzle) }
            };
            self.canonicals = batch.puzzles.iter().map(form).collect::<Result<_>>()?;
        }
        if wanted.candidates && self.candidates.is_empty() {
            self.candidates = (0..batch.puzzles.len()).map(|index| candidates(batch.puzzle(index))).collect();
        }
        if wanted.difficulty && self.difficulties.is_empty() {
            self.difficulties = difficulties(batch, tools)?;
        }
        if wanted.explainer && self.explainer_ratings.is_empty() {
            self.explainer_ratings = explainer_ratings(batch, tools)?;
        }
        if wanted.trace && self.traces.is_empty() {
            self.traces = tools.tracer().trace(batch);
        }
        Ok(())
    }

    pub(super) fn retain(&mut self, marks: &[bool]) {
        retain_marked(&mut self.ratings, marks);
        retain_marked(&mut self.canonicals, marks);
        retain_marked(&mut self.candidates, marks);
        retain_marked(&mut self.difficulties, marks);
        retain_marked(&mut self.explainer_ratings, marks);
        retain_marked(&mut self.traces, marks);
    }

    /// The row with what has been worked out about one puzzle, and with the rest as it was.
    #[inline(always)]
    pub fn describe<'a>(&'a self, puzzle: usize, row: Row<'a>) -> Row<'a> {
        Row {
            rating: self.ratings.get(puzzle).copied().unwrap_or(row.rating),
            canonical: self.canonicals.get(puzzle).or(row.canonical).filter(|_| row.puzzle.is_some()),
            candidates: self.candidates.get(puzzle).or(row.candidates),
            difficulty: self.difficulties.get(puzzle).copied().unwrap_or(row.difficulty),
            explainer: self.explainer_ratings.get(puzzle).copied().unwrap_or(row.explainer),
            trace: self.traces.get(puzzle).map_or(row.trace, Option::as_ref),
            ..row
        }
    }
}
