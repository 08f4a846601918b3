//! A difficulty that equivalent puzzles share. `docs/tools.md` defines it.

use super::toolbox::Toolbox;
use super::transform::transforms;
use crate::puzzle::grid::Grid;
use crate::puzzle::shape::Shape;
use crate::solver::Batch;
use crate::solver::lanes::{Fate, Node};
use crate::support::error::Result;

const COPIES: usize = 8;

/// Of a solved batch. `None` for a puzzle that is not unique.
pub(crate) fn difficulties(batch: &Batch, tools: &mut Toolbox) -> Result<Vec<Option<u64>>> {
    let unique: Vec<usize> = (0..batch.len()).filter(|&index| batch.only_solution(index).is_some()).collect();
    // What needs no guess needs none in any copy, and is spared the canonical form.
    let mut nodes: Vec<Node> = unique.iter().map(|&index| Node::from(batch.puzzle(index))).collect();
    let fates = tools.propagator().tighten(&mut nodes);
    let unsolved = unique.iter().zip(fates).filter(|(_, fate)| *fate != Fate::Solved);
    let mut forms = Vec::new();
    for (&index, _) in unsolved {
        forms.push((index, tools.canonical(Shape::NINE, batch.givens(index))?));
    }

    let shuffles: Vec<_> = transforms(Shape::NINE, 0, 0).take(COPIES).collect();
    let cancel = tools.cancel.clone();
    let copies = forms
        .iter()
        .flat_map(|(index, form)| shuffles.iter().map(|shuffle| (*index, Grid::of(&shuffle.apply(form)))));
    let mut totals = vec![0; batch.len()];
    tools.surveyor().count_branch_points(copies, &mut totals, &cancel)?;
    Ok(totals
        .into_iter()
        .enumerate()
        .map(|(index, total)| batch.only_solution(index).map(|_| total))
        .collect())
}
