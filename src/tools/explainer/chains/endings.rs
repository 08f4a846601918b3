//! Where the branch of each on fact ends up, at each nested level, with no thought of order or length.
//!
//! That is far cheaper than following a branch properly, and it shows which few are worth that.
//! Fewer candidates never let a branch remove less. So an ending is kept from step to step, and
//! only carried on from where it was.

use super::Forcing;
use super::bounds::BranchBounds;
use super::inner::{Inner, WorkingCopy};
use super::links::Links;
use super::reach::Pass;
use super::set::Set;
use crate::support::error::Result;
use crate::tools::explainer::bits::{count, lowest};
use crate::tools::explainer::board::Board;
use crate::tools::explainer::geometry::{CANDIDATES, Candidate};

/// The highest level that has endings. Each level removes at least what the one below does.
pub(super) const LEVELS: usize = 4;

#[derive(Clone)]
enum Ending {
    Unknown,
    Stuck(Box<WorkingCopy>),
    Fails,
}

#[derive(Default)]
pub(super) struct Endings {
    /// For each candidate, by level.
    all: Vec<[Ending; LEVELS]>,
}

impl Endings {
    pub fn forget(&mut self) {
        self.all.clear();
    }

    pub fn bounds<const WORDS: usize>(
        &mut self,
        board: &Board,
        links: &Links<WORDS>,
        level: usize,
        inner: &mut Inner<WORDS>,
    ) -> Result<BranchBounds<WORDS>> {
        self.all.resize(CANDIDATES, [const { Ending::Unknown }; LEVELS]);
        let mut off_if_on = Vec::with_capacity(links.len());
        for candidate in (0..links.len()).map(|number| links.candidate(number)) {
            let endings = &mut self.all[candidate.number()];
            // The levels below were brought up to date for this board when they found nothing.
            let (below, from_level) = endings.split_at_mut(level - 1);
            let ending = &mut from_level[0];
            match below.last() {
                Some(Ending::Fails) => *ending = Ending::Fails,
                Some(Ending::Stuck(lower)) => ending.update(&lower.board, candidate, level, inner)?,
                Some(Ending::Unknown) | None => ending.update(board, candidate, level, inner)?,
            }
            let mut off = Set::FULL;
            if let Ending::Stuck(working) = ending {
                off = Set::EMPTY;
                for lost in board.beyond(&working.board) {
                    off.insert(links.number_of(lost));
                }
            }
            off_if_on.push(off);
        }
        Ok(BranchBounds::of_endings(links, off_if_on))
    }
}

impl Ending {
    /// Carries the branch on. It has at most the candidates of `at_most`.
    fn update<const WORDS: usize>(
        &mut self,
        at_most: &Board,
        assumption: Candidate,
        level: usize,
        inner: &mut Inner<WORDS>,
    ) -> Result<()> {
        let (mut working, mut removals) = match std::mem::replace(self, Ending::Fails) {
            Ending::Fails => return Ok(()),
            Ending::Unknown if !at_most.has(assumption) => return Ok(()),
            Ending::Unknown => (Box::new(WorkingCopy::of(at_most)), rivals(at_most, assumption).collect()),
            Ending::Stuck(working) => {
                let removals: Vec<Candidate> = working.board.beyond(at_most).collect();
                if removals.is_empty() {
                    *self = Ending::Stuck(working);
                    return Ok(());
                }
                (working, removals)
            }
        };
        while follow_singles(&mut working.board, &mut removals) {
            removals = next_removals(&mut working, level, inner)?;
            if removals.is_empty() {
                *self = Ending::Stuck(working);
                break;
            }
        }
        Ok(())
    }
}

fn rivals(board: &Board, candidate: Candidate) -> impl Iterator<Item = Candidate> {
    candidate
        .groups()
        .iter()
        .flat_map(|&group| board.members(group))
        .filter(move |&member| member != candidate)
}

/// Makes the removals, and those of the singles that they leave. Returns false if a group runs out.
fn follow_singles(board: &mut Board, removals: &mut Vec<Candidate>) -> bool {
    while let Some(candidate) = removals.pop() {
        if !board.has(candidate) {
            continue;
        }
        board.remove(candidate);
        for &group in candidate.groups() {
            match count(board.group(group)) {
                0 => return false,
                1 => removals.extend(rivals(board, group.member(lowest(board.group(group))))),
                _ => {}
            }
        }
    }
    true
}

/// Some of what the level's techniques remove, unless they remove nothing.
fn next_removals<const WORDS: usize>(
    working: &mut WorkingCopy,
    level: usize,
    inner: &mut Inner<WORDS>,
) -> Result<Vec<Candidate>> {
    let patterns = working.patterns();
    if !patterns.is_empty() || level == 1 {
        return Ok(patterns.into_iter().flat_map(|pattern| pattern.removals).collect());
    }
    let chains = inner.chains_on(&working.board)?;
    let links = &chains.links;
    let reach = &mut chains.simple.mixed;
    reach.start(links, Pass::Mixed);
    reach.complete();
    if !reach.refuted.is_empty() || level == 2 {
        return Ok(links.candidates(reach.refuted));
    }
    // Multiple chains pass over some houses. Taking them all is what lets an ending be carried on.
    let shared = BranchBounds::of_reach(links, reach).shared_by_any_group(links);
    if !shared.is_empty() || level == 3 {
        return Ok(links.candidates(shared));
    }
    let proofs = chains.forcing_proofs(&working.board, &working.board, Forcing::Dynamic)?;
    Ok(proofs.into_iter().flat_map(|proof| proof.removals).collect())
}
