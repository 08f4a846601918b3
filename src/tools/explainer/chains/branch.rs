//! Follows one assumption, and remembers how each fact was first derived.

use super::Forcing;
use super::links::{Fact, Links};
use super::proof::{InnerChain, Proof};
use super::set::Set;
use crate::tools::explainer::geometry::{GROUPS, Group};

/// What some facts rest on. An on fact shares its `Basis` with the off facts that it causes.
#[derive(Clone, Copy)]
struct Basis<const WORDS: usize> {
    /// The ancestors of those off facts. A branch has one fact for each candidate, so a set will do.
    facts: Set<WORDS>,
    count: u32,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    Assumption,
    /// The on fact is the last candidate of this group.
    Group(Group),
    Pattern,
    /// Its position in `Branch::chains`.
    Chain(u16),
}

/// A fact, with the position of its basis.
#[derive(Clone, Copy)]
pub(super) struct Derived {
    pub fact: Fact,
    basis: u16,
}

/// In `basis_of`, for a candidate with no fact yet.
const UNKNOWN: u16 = u16::MAX;

/// For each group, how many candidates it has, and above that the sum of their numbers. So when one
/// is left, the tally says which.
#[derive(Clone)]
pub(super) struct Tallies([u16; GROUPS]);

impl Tallies {
    const COUNT_BITS: u32 = 5;
    /// Added to the count of a group that has an on fact, so that it never comes down to one.
    const SETTLED: u16 = 16;

    pub fn new<const WORDS: usize>(links: &Links<WORDS>) -> Tallies {
        let mut tallies = Tallies([0; GROUPS]);
        for number in 0..links.len() {
            for group in links.groups(number) {
                let tally = &mut tallies.0[group.number()];
                *tally = tally.wrapping_add(Tallies::share(number));
            }
        }
        tallies
    }

    fn share(number: usize) -> u16 {
        (number as u16) << Tallies::COUNT_BITS | 1
    }

    /// Takes a candidate from a group. Returns the last one, if that leaves just one.
    #[inline]
    fn take(&mut self, group: Group, number: usize) -> Option<usize> {
        let tally = &mut self.0[group.number()];
        *tally = tally.wrapping_sub(Tallies::share(number));
        (*tally % (1 << Tallies::COUNT_BITS) == 1).then_some(usize::from(*tally >> Tallies::COUNT_BITS))
    }
}

#[derive(Default)]
pub(super) struct Branch<const WORDS: usize> {
    pub on: Set<WORDS>,
    pub off: Set<WORDS>,
    /// The two facts of the contradiction that stopped it, on first.
    pub clash: Option<[Derived; 2]>,
    ons: Vec<u16>,
    ons_served: usize,
    /// Longer than `off_count`, since each consequence is written before it is known to be new.
    offs: Vec<u16>,
    off_count: usize,
    offs_served: usize,
    basis_of: Vec<u16>,
    bases: Vec<Basis<WORDS>>,
    chains: Vec<InnerChain>,
}

impl<const WORDS: usize> Branch<WORDS> {
    pub fn assume(&mut self, links: &Links<WORDS>, assumption: Fact) {
        self.on = Set::EMPTY;
        self.off = Set::EMPTY;
        self.clash = None;
        self.ons.clear();
        self.ons_served = 0;
        self.offs.resize(links.len() + 1, 0);
        self.off_count = 0;
        self.offs_served = 0;
        self.basis_of.clear();
        self.basis_of.resize(links.len(), UNKNOWN);
        self.bases.clear();
        self.chains.clear();
        if assumption.is_on() {
            self.add_on(assumption.number(), Set::EMPTY, Origin::Assumption);
        } else {
            let basis = self.add_basis(Set::EMPTY, Origin::Assumption);
            self.add_off(assumption.number(), basis);
        }
    }

    /// Serves the queues until they are empty, there is a contradiction, or no fact that is still
    /// to come could weigh `heaviest` or less.
    pub fn follow(&mut self, links: &Links<WORDS>, rules: Forcing, tallies: &mut Tallies, heaviest: u32) {
        // Every queued off fact from here on is too heavy to lead anywhere.
        let mut light_end = self.off_count;
        while self.clash.is_none() {
            if let Some(&number) = self.ons.get(self.ons_served) {
                self.ons_served += 1;
                self.serve_on(links, rules, tallies, number.into());
                if self.basis(number.into()).count + 1 < heaviest {
                    light_end = self.off_count;
                }
            } else if self.offs_served < light_end {
                let number = usize::from(self.offs[self.offs_served]);
                self.offs_served += 1;
                if rules == Forcing::Multiple {
                    self.serve_off_with_fixed_links(links, number);
                } else {
                    self.serve_off(links, rules, tallies, number);
                }
            } else {
                return;
            }
        }
    }

    #[inline]
    fn serve_on(&mut self, links: &Links<WORDS>, rules: Forcing, tallies: &mut Tallies, number: usize) {
        let in_cell_too = rules != Forcing::Nishio;
        let basis = self.basis_of[number];
        let rivals = links.rival_set(number, in_cell_too);
        if rivals.meets(self.on) {
            return self.add_offs_until_clash(links.rivals_in_order(number, in_cell_too), basis);
        }
        let mut count = self.off_count;
        for &rival in links.rivals_in_order(number, in_cell_too) {
            // No branch here: it could not be predicted. An earlier basis has a lower position.
            let known = &mut self.basis_of[usize::from(rival)];
            self.offs[count] = rival;
            count += usize::from(*known == UNKNOWN);
            *known = basis.min(*known);
        }
        self.off_count = count;
        self.off |= rivals;
        for group in links.groups(number) {
            tallies.0[group.number()] |= Tallies::SETTLED;
        }
    }

    fn add_offs_until_clash(&mut self, rivals: &[u16], basis: u16) {
        for rival in rivals.iter().map(|&rival| usize::from(rival)) {
            if self.on.contains(rival) {
                self.clash = Some([self.derived(Fact::on(rival)), Derived { fact: Fact::off(rival), basis }]);
                return;
            }
            self.add_off(rival, basis);
        }
    }

    #[inline]
    fn serve_off(&mut self, links: &Links<WORDS>, rules: Forcing, tallies: &mut Tallies, number: usize) {
        let [in_cell, in_box, in_row, in_column] = *links.groups(number);
        let mut take_from = |group: Group| {
            if let Some(last) = tallies.take(group, number) {
                self.add_last_of(links, group, last);
            }
        };
        if rules != Forcing::Nishio {
            take_from(in_cell);
        }
        take_from(in_box);
        take_from(in_row);
        take_from(in_column);
    }

    fn serve_off_with_fixed_links(&mut self, links: &Links<WORDS>, number: usize) {
        for (&group, partner) in links.groups(number).iter().zip(links.partners[number]) {
            if usize::from(partner) < links.len() {
                self.add_last_of(links, group, partner.into());
            }
        }
    }

    /// Every other candidate of the group is off.
    #[inline(never)]
    fn add_last_of(&mut self, links: &Links<WORDS>, group: Group, last: usize) {
        if self.on.contains(last) || self.clash.is_some() {
            return;
        }
        let mut ancestors = links.member_set(group) & !Set::of(last);
        for &parent in links.members(group).iter().filter(|&&member| usize::from(member) != last) {
            ancestors |= self.basis(parent.into()).facts;
        }
        self.add_on(last, ancestors, Origin::Group(group));
    }

    #[inline]
    fn add_on(&mut self, number: usize, ancestors: Set<WORDS>, origin: Origin) {
        let basis = self.bases.len() as u16;
        self.bases.push(Basis { facts: ancestors | Set::of(number), count: ancestors.len() + 1, origin });
        if self.off.contains(number) {
            self.clash = Some([Derived { fact: Fact::on(number), basis }, self.derived(Fact::off(number))]);
            return;
        }
        self.on.insert(number);
        self.basis_of[number] = basis;
        self.ons.push(number as u16);
    }

    fn add_basis(&mut self, facts: Set<WORDS>, origin: Origin) -> u16 {
        self.bases.push(Basis { facts, count: facts.len(), origin });
        self.bases.len() as u16 - 1
    }

    fn add_off(&mut self, number: usize, basis: u16) {
        if !self.off.contains(number) {
            self.off.insert(number);
            self.basis_of[number] = basis;
            self.offs[self.off_count] = number as u16;
            self.off_count += 1;
        }
    }

    /// Queues what inner techniques have removed from the working copy.
    pub fn add_proofs(&mut self, links: &Links<WORDS>, proofs: Vec<Proof>) {
        let members =
            |groups: &[Group]| groups.iter().fold(Set::EMPTY, |set, &group| set | links.member_set(group));
        let lost = self.off;
        for proof in proofs {
            let parents = lost & members(&proof.groups) & !members(&proof.except);
            let ancestors = parents.iter().fold(parents, |facts, parent| facts | self.basis(parent).facts);
            let mut origin = Origin::Pattern;
            if let Some(chain) = proof.chain {
                origin = Origin::Chain(self.chains.len() as u16);
                self.chains.push(chain);
            }
            let basis = self.add_basis(ancestors, origin);
            for candidate in proof.removals {
                self.add_off(links.number_of(candidate), basis);
            }
        }
    }

    #[inline]
    fn basis(&self, number: usize) -> &Basis<WORDS> {
        &self.bases[usize::from(self.basis_of[number])]
    }

    /// The off facts, in the order in which they were found.
    pub fn offs(&self) -> &[u16] {
        &self.offs[..self.off_count]
    }

    /// The on facts, likewise.
    pub fn ons(&self) -> &[u16] {
        &self.ons
    }

    /// Of a fact that this branch has.
    #[inline]
    pub fn derived(&self, fact: Fact) -> Derived {
        Derived { fact, basis: self.basis_of[fact.number()] }
    }

    /// How many facts it and its ancestors are.
    #[inline]
    pub fn weight(&self, end: Derived) -> u32 {
        self.bases[usize::from(end.basis)].count + u32::from(!end.fact.is_on())
    }

    /// It and its ancestors.
    pub fn lineage(&self, end: Derived) -> impl Iterator<Item = Derived> {
        let mut ancestors = self.bases[usize::from(end.basis)].facts;
        if end.fact.is_on() {
            ancestors &= !Set::of(end.fact.number());
        }
        let fact_of = |number| if self.on.contains(number) { Fact::on(number) } else { Fact::off(number) };
        ancestors.iter().map(move |number| self.derived(fact_of(number))).chain([end])
    }

    /// The group that had only this on fact left.
    pub fn group_behind(&self, derived: Derived) -> Option<Group> {
        match self.bases[usize::from(derived.basis)].origin {
            Origin::Group(group) if derived.fact.is_on() => Some(group),
            _ => None,
        }
    }

    pub fn has_chains(&self) -> bool {
        !self.chains.is_empty()
    }

    /// The inner chain that removed this off fact's candidate.
    pub fn chain_behind(&self, derived: Derived) -> Option<&InnerChain> {
        match self.bases[usize::from(derived.basis)].origin {
            Origin::Chain(at) => Some(&self.chains[usize::from(at)]),
            _ => None,
        }
    }
}
