//! The {-N+M} search: takes N givens from a *seed* and puts up to M in, in every way.
//!
//! What is left once the givens are out is a `Base`. `additions` finds the ways to make a base
//! unique, and `minimal` keeps those in which every given is needed. Both ask the lanes as little as
//! they can, by remembering the solutions that earlier answers brought: the *witnesses*.

mod additions;
mod base;
mod minimal;
#[cfg(test)]
mod tests;

use self::base::Base;
use super::toolbox::Toolbox;
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::shape::Shape;
use crate::support::error::{Error, Result};

const MOST_MOVES: u8 = 3;
/// With one given to add, so many bases together fill the lanes.
const BASES_PER_JOB: usize = 256;

/// How many givens go out, and how many at most come in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Distance {
    pub remove: u8,
    pub add: u8,
}

impl Distance {
    pub fn check(self) -> Result<()> {
        if !(1..=MOST_MOVES).contains(&self.remove) {
            Err(Error::Options(format!(
                "the givens to remove must be from 1 to {MOST_MOVES}, not {}",
                self.remove
            )))
        } else if self.add > MOST_MOVES {
            Err(Error::Options(format!("the givens to add must be from 0 to {MOST_MOVES}, not {}", self.add)))
        } else {
            Ok(())
        }
    }

    /// How many seeds to search together. Only the nearest search needs several to fill the lanes.
    pub fn seeds_at_once(self) -> usize {
        if self.remove == 1 && self.add <= 1 { 10 } else { 1 }
    }

    fn bases_per_job(self) -> usize {
        if self.add <= 1 { BASES_PER_JOB } else { 1 }
    }
}

/// The neighbours of each seed, in canonical form and ascending. The seeds are this `fraction` of
/// their chunk.
pub(crate) fn neighbours(
    seeds: &[Grid],
    distance: Distance,
    fraction: f64,
    tools: &mut Toolbox,
) -> Result<Vec<Vec<Grid>>> {
    let mut removals: Vec<(usize, u128)> = Vec::new();
    for (number, seed) in seeds.iter().enumerate() {
        let can_be_unique = seed.clues() + usize::from(distance.add)
            >= Shape::NINE.fewest_clues() + usize::from(distance.remove);
        if can_be_unique {
            removals.extend(sets_of_givens(seed, distance.remove).into_iter().map(|cells| (number, cells)));
        }
    }
    let jobs: Vec<&[(usize, u128)]> = removals.chunks(distance.bases_per_job()).collect();
    let found = tools.spread(jobs.len(), fraction, |job, tools| {
        let bases = jobs[job].iter().map(|&(number, cells)| Base::new(number, &seeds[number], cells));
        search(bases.collect(), seeds, distance.add.into(), tools)
    })?;

    let mut all = vec![Vec::new(); seeds.len()];
    for (number, form) in found.into_iter().flatten() {
        all[number].push(form);
    }
    for (forms, seed) in all.iter_mut().zip(seeds).filter(|(forms, _)| !forms.is_empty()) {
        let own_form = tools.canonical_grid(seed)?;
        forms.sort_unstable();
        forms.dedup();
        forms.retain(|form| *form != own_form);
    }
    Ok(all)
}

/// Every set of so many cells that have a given.
fn sets_of_givens(seed: &Grid, size: u8) -> Vec<u128> {
    let givens = (0..CELLS).filter(|&cell| seed.0[cell] != 0).map(|cell| 1 << cell);
    let with_one_more =
        |set: u128| givens.clone().filter(move |&cell| cell > set).map(move |cell| set | cell);
    (0..size).fold(vec![0], |sets, _| sets.into_iter().flat_map(with_one_more).collect())
}

/// The canonical forms of the minimal puzzles that the bases lead to, each with its seed's number.
fn search(
    mut bases: Vec<Base>,
    seeds: &[Grid],
    most_added: usize,
    tools: &mut Toolbox,
) -> Result<Vec<(usize, Grid)>> {
    let mut unique = additions::unique_puzzles(&mut bases, most_added, tools)?;
    // Many ways lead to one puzzle, and to the seed above all.
    unique.retain(|found| found.puzzle != seeds[bases[found.base].seed]);
    unique.sort_unstable_by_key(|found| (bases[found.base].seed, found.puzzle));
    unique.dedup_by_key(|found| (bases[found.base].seed, found.puzzle));
    minimal::keep_minimal(&mut unique, &bases, tools)?;
    unique.iter().map(|found| Ok((bases[found.base].seed, tools.canonical_grid(&found.puzzle)?))).collect()
}
