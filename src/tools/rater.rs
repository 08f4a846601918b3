//! Rates unique puzzles by taking them all up the ladder together.
//!
//! Every rung only removes candidates, and removing one never blocks another removal. So each
//! rung has one fixed point, whatever the order of work, and the rating is the puzzle's own.

use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::rating::Rating;
use crate::solver::lanes::{Fate, Node, Propagator, Rules, digit_set};
use crate::solver::{Backend, Batch};
use crate::support::cancel::Cancel;
use crate::support::error::Result;

pub(crate) struct Rater {
    propagator: Propagator,
    cancel: Cancel,
}

/// The puzzles that no rung so far has solved.
#[derive(Default)]
struct Unrated {
    indices: Vec<usize>,
    nodes: Vec<Node>,
    solutions: Vec<Grid>,
}

impl Unrated {
    /// Gives the solved ones their rating, and drops them.
    fn settle(&mut self, fates: &[Fate], rating: Rating, ratings: &mut [Rating]) {
        let mut kept = 0;
        for (climber, &fate) in fates.iter().enumerate() {
            if fate == Fate::Solved {
                ratings[self.indices[climber]] = rating;
            } else {
                self.indices[kept] = self.indices[climber];
                self.nodes[kept] = self.nodes[climber];
                self.solutions[kept] = self.solutions[climber];
                kept += 1;
            }
        }
        self.indices.truncate(kept);
        self.nodes.truncate(kept);
        self.solutions.truncate(kept);
    }
}

/// One node's progress through its candidates: a lap of the two-candidate cells, where trials
/// bear most fruit, and then a lap of the others.
struct Walk {
    node: usize,
    position: usize,
    /// Whether a candidate has gone since the laps began.
    fruitful: bool,
}

const LAPS: usize = 2 * CELLS;

/// A candidate to assume.
struct Trial {
    walk: usize,
    cell: usize,
    digit: u16,
}

impl Rater {
    pub fn new(backend: Backend, cancel: &Cancel) -> Rater {
        Rater { propagator: Propagator::new(backend), cancel: cancel.clone() }
    }

    /// The ratings of a solved batch; `None` for a puzzle that is not unique.
    pub fn rate_batch(&mut self, batch: &Batch) -> Result<Vec<Option<Rating>>> {
        let indices = 0..batch.len();
        let pairs =
            indices.clone().filter_map(|index| Some((batch.givens(index), batch.only_solution(index)?)));
        let mut ratings = self.rate(pairs)?.into_iter();
        Ok(indices.map(|index| batch.only_solution(index).and_then(|_| ratings.next())).collect())
    }

    /// Rates unique puzzles, each given with its solution.
    pub fn rate<'a>(&mut self, puzzles: impl Iterator<Item = (&'a [u8], &'a [u8])>) -> Result<Vec<Rating>> {
        let mut unrated = Unrated::default();
        for (index, (puzzle, solution)) in puzzles.enumerate() {
            unrated.indices.push(index);
            unrated.nodes.push(Node::new(&Grid::of(puzzle).0));
            unrated.solutions.push(Grid::of(solution));
        }
        let mut ratings = vec![Rating::Trial3; unrated.nodes.len()];
        let plain = [
            (Rules::Naked, Rating::Naked),
            (Rules::Singles, Rating::Singles),
            (Rules::Locked, Rating::Locked),
        ];
        for (rules, rating) in plain {
            let fates = self.propagator.close(rules, &mut unrated.nodes, &[]);
            unrated.settle(&fates, rating, &mut ratings);
        }
        // On a copy: trials over singles can redo locked candidates, but not every subset.
        let fates = self.propagator.close(Rules::Subsets, &mut unrated.nodes.clone(), &unrated.solutions);
        unrated.settle(&fates, Rating::Subsets, &mut ratings);
        for (depth, rating) in [(1, Rating::Trial1), (2, Rating::Trial2)] {
            let mut fates = vec![Fate::Stuck; unrated.nodes.len()];
            self.try_candidates(depth, &mut unrated.nodes, &unrated.solutions, &mut fates)?;
            unrated.settle(&fates, rating, &mut ratings);
        }
        Ok(ratings)
    }

    /// Takes stuck nodes to the fixed point of trial and error, and updates their fates: a
    /// candidate goes if assuming it leads to a contradiction at one depth less. `solutions`, if
    /// given, spare the trials that cannot.
    fn try_candidates(
        &mut self,
        depth: u32,
        nodes: &mut [Node],
        solutions: &[Grid],
        fates: &mut [Fate],
    ) -> Result<()> {
        let stuck = (0..nodes.len()).filter(|&node| depth > 0 && fates[node] == Fate::Stuck);
        let mut walks: Vec<Walk> = stuck.map(|node| Walk { node, position: 0, fruitful: false }).collect();
        let mut trials = Vec::new();
        let mut assumed = Vec::new();
        while !walks.is_empty() {
            self.cancel.check()?;
            // Few trials at a time waste least, so go only as wide as fills the lanes.
            let wanted = if depth == 1 { 3 * self.propagator.lanes() } else { 16 };
            let width = (wanted / walks.len()).max(1);
            trials.clear();
            for (index, walk) in walks.iter_mut().enumerate() {
                walk.next_trials(index, &nodes[walk.node], solutions.get(walk.node), width, &mut trials);
            }
            assumed.clear();
            assumed.extend(
                trials.iter().map(|trial| nodes[walks[trial.walk].node].with(trial.cell, trial.digit)),
            );
            let mut outcomes = self.propagator.close(Rules::Singles, &mut assumed, &[]);
            self.try_candidates(depth - 1, &mut assumed, &[], &mut outcomes)?;

            let mut changed = Vec::new();
            for (trial, _) in trials.iter().zip(outcomes).filter(|(_, fate)| *fate == Fate::Dead) {
                let walk = &mut walks[trial.walk];
                let node = &mut nodes[walk.node];
                node.set(trial.cell, node.digits(trial.cell) & !trial.digit);
                walk.fruitful = true;
                changed.push(walk.node);
            }
            changed.dedup();
            assumed.clear();
            assumed.extend(changed.iter().map(|&node| nodes[node]));
            // Trials would remove whatever this does, and whatever it misses.
            let outcomes = self.propagator.tighten(&mut assumed);
            for ((&node, closed), fate) in changed.iter().zip(&assumed).zip(outcomes) {
                nodes[node] = *closed;
                fates[node] = fate;
            }

            walks.retain_mut(|walk| {
                if walk.position == LAPS && std::mem::take(&mut walk.fruitful) {
                    walk.position = 0;
                }
                walk.position < LAPS && fates[walk.node] == Fate::Stuck
            });
        }
        Ok(())
    }
}

impl Walk {
    fn next_trials(
        &mut self,
        walk: usize,
        node: &Node,
        solution: Option<&Grid>,
        width: usize,
        trials: &mut Vec<Trial>,
    ) {
        let enough = trials.len() + width;
        while self.position < LAPS && trials.len() < enough {
            let first_lap = self.position < CELLS;
            let cell = self.position % CELLS;
            self.position += 1;
            let digits = node.digits(cell);
            let but_one = digits & digits.wrapping_sub(1);
            if but_one == 0 || but_one.is_power_of_two() != first_lap {
                continue;
            }
            let mut untried = digits & !solution.map_or(0, |solution| digit_set(solution.0[cell]));
            while untried != 0 {
                trials.push(Trial { walk, cell, digit: untried & untried.wrapping_neg() });
                untried &= untried - 1;
            }
        }
    }
}
