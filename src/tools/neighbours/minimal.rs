//! Keeps the unique puzzles in which every given is needed.
//!
//! A given is needed if the puzzle without it has a solution with another digit there. A witness of
//! another base of the same seed is often such a solution. The lanes are asked about the rest.

use super::base::{Base, Given, Unique};
use crate::puzzle::grid::CELLS;
use crate::solver::lanes::{ALL_DIGITS, Node, digit_set};
use crate::support::error::Result;
use crate::support::marks::retain_marked;
use crate::tools::toolbox::Toolbox;

/// The questions that go to the lanes together. One redundant given spares a puzzle its other questions.
const QUESTIONS_PER_WAVE: usize = 1024;

pub(super) fn keep_minimal(puzzles: &mut Vec<Unique>, bases: &[Base], tools: &mut Toolbox) -> Result<()> {
    let mut doubts: Vec<u128> = puzzles.iter().map(|puzzle| doubtful_givens(puzzle, bases)).collect();
    let mut is_minimal = vec![true; puzzles.len()];
    let mut subjects = Vec::new();
    let mut questions = Vec::new();
    for first in (0..puzzles.len()).step_by(QUESTIONS_PER_WAVE) {
        let mut pending: Vec<usize> = (first..puzzles.len().min(first + QUESTIONS_PER_WAVE)).collect();
        while !pending.is_empty() {
            let each = QUESTIONS_PER_WAVE.div_ceil(pending.len());
            for &at in &pending {
                let puzzle = &puzzles[at].puzzle;
                let node = Node::new(&puzzle.0);
                for _ in 0..each.min(doubts[at].count_ones() as usize) {
                    let cell = doubts[at].trailing_zeros() as usize;
                    doubts[at] &= !(1 << cell);
                    subjects.push(at);
                    questions.push(node.with(cell, ALL_DIGITS & !digit_set(puzzle.0[cell])));
                }
            }
            for (at, &is_needed) in subjects.drain(..).zip(tools.oracle().prover().solvable(&questions)?) {
                is_minimal[at] &= is_needed;
            }
            questions.clear();
            pending.retain(|&at| is_minimal[at] && doubts[at] != 0);
        }
    }
    retain_marked(puzzles, &is_minimal);
    Ok(())
}

/// The cells of the givens that are not yet known to be needed.
fn doubtful_givens(unique: &Unique, bases: &[Base]) -> u128 {
    let Unique { puzzle, added, .. } = unique;
    let own = &bases[unique.base];
    let mut doubts: u128 =
        (0..CELLS).filter(|&cell| puzzle.0[cell] != 0).fold(0, |cells, cell| cells | 1 << cell);
    // It had several solutions until its last given came.
    if let Some(last) = added.all().last() {
        doubts &= !(1 << last.cell());
    }
    for other in bases.iter().filter(|other| other.seed == own.seed) {
        // Its witnesses keep all of our seed's givens but these.
        let freed = other.removed & !own.removed;
        if freed.is_power_of_two() {
            let cell = freed.trailing_zeros() as usize;
            let given = Given::new(cell, puzzle.0[cell]);
            if other.witnesses.iter().any(|witness| added.are_in(witness) && !given.is_in(witness)) {
                doubts &= !freed;
            }
        }
    }
    doubts
}
