//! Generates unique puzzles: a random solution, from which clues go in random order for as long
//! as it stays the only one.
//!
//! Thousands of attempts take each step together, so the uniqueness questions fill the lanes.
//! An attempt depends only on the seed, the puzzle's index and its own number, and the first that
//! meets the target wins, so the grouping never shows in the result.

mod solution;
mod target;
mod variant;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::symmetry::Orbit;
use super::toolbox::Toolbox;
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::Cells;
use crate::puzzle::rules::WantedRules;
use crate::puzzle::shape::Shape;
use crate::solver::{Doubt, Draft};
use crate::support::error::{Error, Result};
use crate::support::random::Random;
pub use target::Target;
pub(crate) use target::check_clues;

/// How many attempts go together.
pub(crate) const WAVE: usize = 2048;
/// A target that one puzzle misses this often is given up.
const MOST_ATTEMPTS: u64 = 10_000_000;
/// An attempt at a variant takes a hundred times as long.
const MOST_ATTEMPTS_AT_VARIANT: u64 = 10_000;

pub(crate) struct Generated {
    pub puzzle: Draft,
    pub solution: Cells,
    /// How many attempts it took.
    pub attempts: u64,
}

impl Generated {
    fn give_back(&mut self, cells: &[usize]) {
        cells.iter().for_each(|&cell| self.puzzle.set(cell, self.solution[cell]));
    }
}

struct Attempt {
    made: Generated,
    /// Which of the wanted puzzles it is for.
    slot: usize,
    /// The orbits, in the order in which they are tried.
    order: Vec<u16>,
    clues: u16,
    /// How many clues to go back up to, if it falls below the range.
    fallback: u16,
}

pub(crate) struct Generator<'a> {
    shape: Shape,
    target: &'a Target,
    rules: WantedRules,
    seed: u64,
    orbits: Vec<Orbit>,
    tools: &'a mut Toolbox,
    attempts: Vec<Attempt>,
}

impl<'a> Generator<'a> {
    pub fn new(shape: Shape, target: &'a Target, seed: u64, tools: &'a mut Toolbox) -> Result<Generator<'a>> {
        Ok(Generator {
            shape,
            target,
            rules: target.wanted_rules()?,
            seed,
            orbits: target.symmetry.orbits(shape),
            tools,
            attempts: Vec::new(),
        })
    }

    /// The puzzles with these indices. `effort` counts attempts as they are made.
    pub fn generate(&mut self, indices: Range<u64>, effort: &AtomicU64) -> Result<Vec<Generated>> {
        if !self.rules.has_any() {
            return self.in_waves(indices, (WAVE, MOST_ATTEMPTS), effort);
        }
        // Variants do not share the lanes, and the solver keeps the constraints of only one.
        let mut made = Vec::new();
        for index in indices {
            made.extend(self.in_waves(index..index + 1, (1, MOST_ATTEMPTS_AT_VARIANT), effort)?);
        }
        Ok(made)
    }

    fn in_waves(
        &mut self,
        indices: Range<u64>,
        (wave, most_attempts): (usize, u64),
        effort: &AtomicU64,
    ) -> Result<Vec<Generated>> {
        let mut results: Vec<Option<Generated>> = indices.clone().map(|_| None).collect();
        let mut wanted: Vec<usize> = (0..results.len()).collect();
        let mut tried = 0;
        while !wanted.is_empty() {
            if tried > most_attempts {
                let message =
                    format!("the target is out of practical reach: {most_attempts} attempts all missed it");
                return Err(Error::Options(message));
            }
            let each = ((wave / wanted.len()) as u64).min(8 * tried).max(1);
            for &slot in &wanted {
                for number in tried..tried + each {
                    self.begin(slot, indices.start + slot as u64, number)?;
                }
            }
            tried += each;
            effort.fetch_add(self.attempts.len() as u64, Ordering::Relaxed);
            self.remove_clues()?;
            self.keep_those_on_target()?;
            for attempt in self.attempts.drain(..) {
                results[attempt.slot].get_or_insert(attempt.made);
            }
            wanted.retain(|&slot| results[slot].is_none());
        }
        Ok(results.into_iter().flatten().collect())
    }

    fn begin(&mut self, slot: usize, index: u64, number: u64) -> Result<()> {
        let mut random = Random::new(Random::new(self.seed, index).next(), number);
        let full = if self.rules.has_any() {
            variant::random_solution(self.shape, &self.rules, &mut random, self.tools.oracle())?
        } else {
            Puzzle::new(self.shape, solution::random_solution(self.shape, &mut random))
        };
        let mut order: Vec<u16> = (0..self.orbits.len() as u16).collect();
        random.shuffle(&mut order);
        let (fewest, most) = self.target.clue_range(self.shape);
        self.attempts.push(Attempt {
            made: Generated { puzzle: Draft::new(full.view()), solution: full.givens, attempts: number + 1 },
            slot,
            order,
            clues: self.shape.cells() as u16,
            fallback: fewest + random.below(usize::from(most - fewest) + 1) as u16,
        });
        Ok(())
    }

    fn remove_clues(&mut self) -> Result<()> {
        let fewest = self.target.clue_range(self.shape).0;
        for step in 0..self.orbits.len() {
            let orbit = |attempt: &Attempt| &self.orbits[usize::from(attempt.order[step])];
            let is_active = |attempt: &Attempt| attempt.clues >= fewest;
            for attempt in self.attempts.iter_mut().filter(|attempt| is_active(attempt)) {
                orbit(attempt).iter().for_each(|&cell| attempt.made.puzzle.set(cell, 0));
            }
            let doubts = self.attempts.iter().filter(|attempt| is_active(attempt)).flat_map(|attempt| {
                let Generated { puzzle, solution, .. } = &attempt.made;
                orbit(attempt).iter().map(|&cell| Doubt { draft: puzzle, cell, digit: solution[cell] })
            });
            let mut answers = self.tools.oracle().settle(doubts)?;
            for attempt in self.attempts.iter_mut().filter(|attempt| is_active(attempt)) {
                let cells = orbit(attempt);
                if answers.split_off(..cells.len()).is_some_and(|ours| ours.contains(&true)) {
                    attempt.made.give_back(cells);
                } else {
                    attempt.clues -= cells.len() as u16;
                }
            }
        }
        for attempt in self.attempts.iter_mut().filter(|attempt| attempt.clues < fewest) {
            for &orbit in attempt.order.iter().rev() {
                let cells = &self.orbits[usize::from(orbit)];
                if attempt.clues < attempt.fallback && attempt.made.puzzle.puzzle().givens[cells[0]] == 0 {
                    attempt.made.give_back(cells);
                    attempt.clues += cells.len() as u16;
                }
            }
        }
        Ok(())
    }

    fn keep_those_on_target(&mut self) -> Result<()> {
        let most = self.target.clue_range(self.shape).1;
        self.attempts.retain(|attempt| attempt.clues <= most);
        if self.target.rating.is_some() {
            let pairs = self
                .attempts
                .iter()
                .map(|attempt| (attempt.made.puzzle.puzzle().givens, &attempt.made.solution[..]));
            let mut ratings = self.tools.rater().rate(pairs)?.into_iter();
            self.attempts.retain(|_| ratings.next() == self.target.rating);
        }
        Ok(())
    }
}
