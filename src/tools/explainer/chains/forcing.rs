//! Nishio, multiple, dynamic and nested chains: what follows from the branches of a board.

use super::bounds::BranchBounds;
use super::branch::{Branch, Derived, Tallies};
use super::inner::{Inner, WorkingCopy};
use super::kind::Kind;
use super::links::{Fact, Links};
use super::picks::{Picks, Want};
use super::proof::{InnerChain, Proof};
use super::set::Set;
use super::{Forcing, effect_of, length_bonus};
use crate::support::error::Result;
use crate::tools::explainer::board::Board;
use crate::tools::explainer::geometry::Group;
use crate::tools::explainer::step::Found;

/// The fields are in the order by which chains are ranked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    length: u32,
    kind: Kind,
    start: u16,
    /// Which of the start's groups has the branches.
    group: u8,
    /// Its position among the conclusions of these branches.
    position: u16,
    conclusion: Fact,
}

/// The branch of each fact, each followed when it is first needed.
#[derive(Default)]
pub(super) struct Branches<const WORDS: usize> {
    all: Vec<Branch<WORDS>>,
    is_followed: Vec<bool>,
}

pub(super) struct Search<'a, const WORDS: usize> {
    board: &'a Board,
    links: &'a Links<WORDS>,
    rules: Forcing,
    bounds: &'a BranchBounds<WORDS>,
    branches: &'a mut Branches<WORDS>,
    inner: &'a mut Inner<WORDS>,
    tallies: Tallies,
    picks: Picks<Key>,
    /// For a search within a branch, the board from which that branch set out.
    outer: Option<&'a Board>,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    pub fn new(
        board: &'a Board,
        links: &'a Links<WORDS>,
        rules: Forcing,
        bounds: &'a BranchBounds<WORDS>,
        branches: &'a mut Branches<WORDS>,
        inner: &'a mut Inner<WORDS>,
    ) -> Self {
        if branches.all.len() < 2 * links.len() {
            branches.all.resize_with(2 * links.len(), Branch::default);
        }
        branches.is_followed.clear();
        branches.is_followed.resize(2 * links.len(), false);
        let tallies = Tallies::new(links);
        Search {
            board,
            links,
            rules,
            bounds,
            branches,
            inner,
            tallies,
            picks: Picks::new(Want::Best, 0),
            outer: None,
        }
    }

    pub fn best(mut self) -> Result<Option<Found>> {
        self.run()?;
        let found = |key: Key| Found {
            bonus: length_bonus(key.length),
            sort: Some(key.kind.name(self.rules)),
            effect: effect_of(self.links, key.conclusion),
        };
        Ok(self.picks.best().map(found))
    }

    /// All that can be removed from a working copy of `outer`, by the best chain for each.
    pub fn proofs(mut self, outer: &'a Board) -> Result<Vec<Proof>> {
        self.picks = Picks::new(Want::Each, self.links.len());
        self.outer = Some(outer);
        self.run()?;
        Ok(self.picks.winners().into_iter().map(|(key, removals)| self.proof(key, removals)).collect())
    }

    /// Keys hold the order in which the original finds its chains, so any order will do here.
    /// Contradictions go first, as they are often the shortest.
    fn run(&mut self) -> Result<()> {
        for start in 0..self.links.len() {
            if self.bounds.may_fail_if_on.contains(start) {
                self.try_contradiction(Fact::on(start))?;
            }
            if self.bounds.may_fail_if_off.contains(start) {
                self.try_contradiction(Fact::off(start))?;
            }
        }
        if self.rules == Forcing::Nishio {
            return Ok(());
        }
        let mut assumptions = Vec::new();
        for start in 0..self.links.len() {
            let groups = self.links.groups(start);
            let is_crowded = self.links.members(groups[0]).len() >= 3;
            if self.rules == Forcing::Multiple && !is_crowded {
                continue;
            }
            for (which, &group) in groups.iter().enumerate() {
                if usize::from(self.links.members(group)[0]) == start {
                    let kind = if which == 0 { Kind::Cell } else { Kind::House };
                    self.try_sharing(
                        kind,
                        start,
                        which,
                        self.bounds.shared_by(self.links, group),
                        &mut assumptions,
                    )?;
                }
            }
            if self.rules != Forcing::Multiple && is_crowded {
                self.try_sharing(
                    Kind::BothWays,
                    start,
                    0,
                    self.bounds.both_ways(self.links, start),
                    &mut assumptions,
                )?;
            }
        }
        Ok(())
    }

    fn try_contradiction(&mut self, assumption: Fact) -> Result<()> {
        self.follow(assumption)?;
        let branch = self.branch(assumption);
        if let Some([on, off]) = branch.clash {
            self.offer(Key {
                length: branch.weight(on) + branch.weight(off),
                kind: Kind::Contradiction,
                start: assumption.number() as u16,
                group: 0,
                position: u16::from(!assumption.is_on()),
                conclusion: assumption.opposite(),
            });
        }
        Ok(())
    }

    /// Offers the facts that some branches have in common. No candidate outside `may_be_off` is off in all.
    fn try_sharing(
        &mut self,
        kind: Kind,
        start: usize,
        group: usize,
        may_be_off: Set<WORDS>,
        assumptions: &mut Vec<Fact>,
    ) -> Result<()> {
        if may_be_off.is_empty() {
            return Ok(());
        }
        let mut key = Key {
            length: 0,
            kind,
            start: start as u16,
            group: group as u8,
            position: 0,
            conclusion: Fact::on(start),
        };
        self.list_assumptions(key, assumptions);
        let mut on = Set::FULL;
        let mut off = may_be_off;
        // The branches that are at hand may spare us the others.
        for is_at_hand in [true, false] {
            for &assumption in assumptions.iter() {
                if self.branches.is_followed[assumption.index()] != is_at_hand {
                    continue;
                }
                self.follow(assumption)?;
                on &= self.branch(assumption).on;
                off &= self.branch(assumption).off;
                if on.is_empty() && off.is_empty() {
                    return Ok(());
                }
            }
        }

        let first = assumptions[0];
        for conclusion in on.iter().map(Fact::on).chain(off.iter().map(Fact::off)) {
            let weight_in = |&assumption: &Fact| {
                let branch = self.branch(assumption);
                branch.weight(branch.derived(conclusion))
            };
            key.length = assumptions.iter().map(weight_in).sum();
            key.conclusion = conclusion;
            key.position = 0;
            if self.could_win(key) {
                key.position = position_in(self.branch(first), conclusion);
                self.offer(key);
            }
        }
        Ok(())
    }

    fn list_assumptions(&self, key: Key, assumptions: &mut Vec<Fact>) {
        let start = usize::from(key.start);
        assumptions.clear();
        match key.kind {
            Kind::Contradiction => assumptions.push(key.conclusion.opposite()),
            Kind::BothWays => assumptions.extend([Fact::on(start), Fact::off(start)]),
            Kind::Cell | Kind::House => {
                assumptions.extend(
                    self.links.members(self.group_of(key)).iter().map(|&member| Fact::on(member.into())),
                );
            }
        }
    }

    fn group_of(&self, key: Key) -> Group {
        self.links.groups(key.start.into())[usize::from(key.group)]
    }

    #[inline]
    fn could_win(&self, key: Key) -> bool {
        let beats = |number: usize| self.picks.owner(number).is_none_or(|owner| key < owner);
        if self.picks.want == Want::Best || !key.conclusion.is_on() {
            return beats(key.conclusion.number());
        }
        self.links.removals(key.conclusion).iter().any(beats)
    }

    /// The key's length does not yet count inner chains.
    fn offer(&mut self, mut key: Key) {
        if !self.could_win(key) {
            return;
        }
        if matches!(self.rules, Forcing::Nested(2..)) {
            key.length += self.inner_length(key);
            // Any other chain that rests on nothing lost would have been found on the outer board.
            let has_lost = |outer: &Board, group: &Group| outer.group(*group) != self.board.group(*group);
            if self
                .outer
                .is_some_and(|outer| !self.groups_behind(key).iter().any(|group| has_lost(outer, group)))
            {
                return;
            }
        }
        self.picks.offer(key, self.links.removals(key.conclusion));
    }

    /// The last fact of each branch of a chain.
    fn ends(&self, key: Key) -> Vec<(&Branch<WORDS>, Derived)> {
        let mut assumptions = Vec::new();
        self.list_assumptions(key, &mut assumptions);
        let branches = assumptions.into_iter().map(|assumption| self.branch(assumption));
        if key.kind == Kind::Contradiction {
            branches
                .flat_map(|branch| branch.clash.into_iter().flatten().map(move |end| (branch, end)))
                .collect()
        } else {
            branches.map(|branch| (branch, branch.derived(key.conclusion))).collect()
        }
    }

    fn inner_length(&self, key: Key) -> u32 {
        let mut distinct: Vec<&InnerChain> = Vec::new();
        for (branch, end) in self.ends(key).into_iter().filter(|(branch, _)| branch.has_chains()) {
            for chain in branch.lineage(end).filter_map(|fact| branch.chain_behind(fact)) {
                if !distinct.contains(&chain) {
                    distinct.push(chain);
                }
            }
        }
        distinct.iter().map(|chain| chain.length).sum()
    }

    /// The groups behind a chain's on facts.
    fn groups_behind(&self, key: Key) -> Vec<Group> {
        let mut groups = Vec::new();
        if matches!(key.kind, Kind::Cell | Kind::House) {
            groups.push(self.group_of(key));
        }
        for (branch, end) in self.ends(key) {
            groups.extend(branch.lineage(end).filter_map(|fact| branch.group_behind(fact)));
        }
        groups
    }

    fn proof(&self, key: Key, removals: Set<WORDS>) -> Proof {
        let mut chain = InnerChain::new(key.length);
        for (branch, end) in self.ends(key) {
            chain.add_branch(self.links, end.fact, branch.lineage(end).map(|derived| derived.fact).collect());
        }
        let removals = self.links.candidates(removals);
        Proof { removals, groups: self.groups_behind(key), except: Vec::new(), chain: Some(chain) }
    }

    #[inline]
    fn branch(&self, assumption: Fact) -> &Branch<WORDS> {
        &self.branches.all[assumption.index()]
    }

    fn follow(&mut self, assumption: Fact) -> Result<()> {
        if std::mem::replace(&mut self.branches.is_followed[assumption.index()], true) {
            return Ok(());
        }
        let branch = &mut self.branches.all[assumption.index()];
        let mut tallies = self.tallies.clone();
        branch.assume(self.links, assumption);
        let Forcing::Nested(level) = self.rules else {
            // A chain has at least two branches or ends, and the other weighs something too.
            let heaviest = self.picks.best().map_or(u32::MAX, |best| best.length - 1);
            branch.follow(self.links, self.rules, &mut tallies, heaviest);
            return Ok(());
        };
        let mut working = WorkingCopy::of(self.board);
        let mut deleted = 0;
        loop {
            branch.follow(self.links, self.rules, &mut tallies, u32::MAX);
            if branch.clash.is_some() {
                return Ok(());
            }
            for &number in &branch.offs()[deleted..] {
                working.board.remove(self.links.candidate(number.into()));
            }
            deleted = branch.offs().len();
            let proofs = self.inner.proofs(self.board, &mut working, level)?;
            if proofs.is_empty() {
                return Ok(());
            }
            branch.add_proofs(self.links, proofs);
        }
    }
}

/// A branch's on facts are listed before its off facts.
fn position_in<const WORDS: usize>(branch: &Branch<WORDS>, fact: Fact) -> u16 {
    let (before, list) = if fact.is_on() { (0, branch.ons()) } else { (branch.ons().len(), branch.offs()) };
    let within = list.iter().take_while(|&&number| usize::from(number) != fact.number()).count();
    (before + within) as u16
}
