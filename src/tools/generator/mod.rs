//! Generates unique puzzles: a random solution, from which clues go in random order for as long
//! as it stays the only one.
//!
//! Thousands of attempts take each step together, so the uniqueness questions fill the lanes.
//! An attempt depends only on the seed, the puzzle's index and its own number, and the first that
//! meets the target wins, so the grouping never shows in the result.

mod solution;
mod target;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::audit::other_than;
use super::toolbox::Toolbox;
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::size::Size;
use crate::solver::lanes::{ALL_DIGITS, Node, digit_set};
use crate::support::error::{Error, Result};
use crate::support::random::Random;
pub(crate) use target::check_clues;
pub use target::{Symmetry, Target};

/// How many attempts go together.
pub(crate) const WAVE: usize = 2048;
/// A target that one puzzle misses this often is given up.
const MOST_ATTEMPTS: u64 = 10_000_000;

#[derive(Clone, Copy)]
pub(crate) struct Generated {
    pub puzzle: Grid,
    pub solution: Grid,
    /// How many attempts it took.
    pub attempts: u64,
}

struct Attempt {
    node: Node,
    made: Generated,
    /// Which of the wanted puzzles it is for.
    slot: usize,
    /// The orbits, in the order in which they are tried.
    order: [u8; CELLS],
    clues: u8,
    /// How many clues to go back up to, if it falls below the range.
    fallback: u8,
}

pub(crate) struct Generator<'a> {
    size: Size,
    target: &'a Target,
    seed: u64,
    /// The sets of cells that the symmetry ties together.
    orbits: Vec<Vec<usize>>,
    tools: &'a mut Toolbox,
    attempts: Vec<Attempt>,
    questions: Vec<Node>,
}

impl<'a> Generator<'a> {
    pub fn new(size: Size, target: &'a Target, seed: u64, tools: &'a mut Toolbox) -> Generator<'a> {
        let orbit = |cell: usize| -> Vec<usize> {
            let next = |&from: &usize| Some(target.symmetry.image(size, from)).filter(|&image| image != cell);
            std::iter::successors(Some(cell), next).collect()
        };
        Generator {
            size,
            target,
            seed,
            orbits: (0..size.cells())
                .map(orbit)
                .filter(|orbit| orbit.iter().min() == orbit.first())
                .collect(),
            tools,
            attempts: Vec::new(),
            questions: Vec::new(),
        }
    }

    /// The puzzles with these indices. `effort` counts attempts as they are made.
    pub fn generate(&mut self, indices: Range<u64>, effort: &AtomicU64) -> Result<Vec<Generated>> {
        let mut results: Vec<Option<Generated>> = indices.clone().map(|_| None).collect();
        let mut wanted: Vec<usize> = (0..results.len()).collect();
        let mut tried = 0;
        while !wanted.is_empty() {
            if tried > MOST_ATTEMPTS {
                let message =
                    format!("the target is out of practical reach: {MOST_ATTEMPTS} attempts all missed it");
                return Err(Error::Options(message));
            }
            let each = ((WAVE / wanted.len()) as u64).min(8 * tried).max(1);
            self.attempts.clear();
            for &slot in &wanted {
                for number in tried..tried + each {
                    self.begin(slot, indices.start + slot as u64, number);
                }
            }
            tried += each;
            effort.fetch_add(self.attempts.len() as u64, Ordering::Relaxed);
            self.remove_clues()?;
            self.keep_those_on_target()?;
            for attempt in &self.attempts {
                results[attempt.slot].get_or_insert(attempt.made);
            }
            wanted.retain(|&slot| results[slot].is_none());
        }
        Ok(results.into_iter().flatten().collect())
    }

    fn begin(&mut self, slot: usize, index: u64, number: u64) {
        let mut random = Random::new(Random::new(self.seed, index).next(), number);
        let solution = solution::random_solution(self.size, &mut random);
        let mut order = std::array::from_fn(|orbit| orbit as u8);
        random.shuffle(&mut order[..self.orbits.len()]);
        let (fewest, most) = self.target.clue_range(self.size);
        self.attempts.push(Attempt {
            node: Node::new(&solution.0),
            made: Generated { puzzle: solution, solution, attempts: number + 1 },
            slot,
            order,
            clues: self.size.cells() as u8,
            fallback: fewest + random.below(usize::from(most - fewest) + 1) as u8,
        });
    }

    fn remove_clues(&mut self) -> Result<()> {
        let fewest = self.target.clue_range(self.size).0;
        for step in 0..self.orbits.len() {
            let orbit = |attempt: &Attempt| &self.orbits[usize::from(attempt.order[step])];
            self.questions.clear();
            for attempt in self.attempts.iter_mut().filter(|attempt| attempt.clues >= fewest) {
                let cells = orbit(attempt);
                cells.iter().for_each(|&cell| attempt.node.set(cell, ALL_DIGITS));
                let solution = &attempt.made.solution;
                self.questions
                    .extend(cells.iter().map(|&cell| other_than(&attempt.node, cell, solution.0[cell])));
            }
            let mut answers = self.tools.solvable(self.size, &self.questions)?;
            for attempt in self.attempts.iter_mut().filter(|attempt| attempt.clues >= fewest) {
                let cells = orbit(attempt);
                let (ours, rest) = answers.split_at(cells.len());
                answers = rest;
                if ours.contains(&true) {
                    cells
                        .iter()
                        .for_each(|&cell| attempt.node.set(cell, digit_set(attempt.made.solution.0[cell])));
                } else {
                    cells.iter().for_each(|&cell| attempt.made.puzzle.0[cell] = 0);
                    attempt.clues -= cells.len() as u8;
                }
            }
        }
        for attempt in self.attempts.iter_mut().filter(|attempt| attempt.clues < fewest) {
            for &orbit in attempt.order[..self.orbits.len()].iter().rev() {
                let cells = &self.orbits[usize::from(orbit)];
                if attempt.clues < attempt.fallback && attempt.made.puzzle.0[cells[0]] == 0 {
                    cells
                        .iter()
                        .for_each(|&cell| attempt.made.puzzle.0[cell] = attempt.made.solution.0[cell]);
                    attempt.clues += cells.len() as u8;
                }
            }
        }
        Ok(())
    }

    fn keep_those_on_target(&mut self) -> Result<()> {
        let most = self.target.clue_range(self.size).1;
        self.attempts.retain(|attempt| attempt.clues <= most);
        if self.target.rating.is_some() {
            let pairs = self.attempts.iter().map(|attempt| (&attempt.made.puzzle, &attempt.made.solution));
            let mut ratings = self.tools.rater().rate(pairs)?.into_iter();
            self.attempts.retain(|_| ratings.next() == self.target.rating);
        }
        Ok(())
    }
}
