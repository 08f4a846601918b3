//! Follows every assumption at once, a bit for each candidate, with the candidates held fixed.
//!
//! It tells which chains exist and how long they are, but not which way they go.

use super::links::Links;
use super::set::Set;

/// Which links a search may use.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pass {
    /// Links in houses only, so one digit.
    X,
    /// Partners in cells only.
    Y,
    Mixed,
}

impl Pass {
    pub fn has_cell_rivals(self) -> bool {
        self != Pass::X
    }

    /// A candidate's partners in this pass, with `nobody` in place of the others.
    #[inline]
    pub fn partners(self, [in_cell, in_box, in_row, in_column]: [u16; 4], nobody: u16) -> [u16; 4] {
        match self {
            Pass::X => [nobody, in_box, in_row, in_column],
            Pass::Y => [in_cell, nobody, nobody, nobody],
            Pass::Mixed => [in_cell, in_box, in_row, in_column],
        }
    }
}

/// A candidate that has a partner. Only these carry a chain on.
pub(super) struct Relay<const WORDS: usize> {
    pub number: u16,
    pub partners: [u16; 4],
    rivals: Set<WORDS>,
}

#[derive(Default)]
pub(super) struct Reach<const WORDS: usize> {
    pub relays: Vec<Relay<WORDS>>,
    is_relay: Vec<bool>,
    /// Each relay, with each rival that is a relay too.
    rival_pairs: Vec<[u16; 2]>,
    /// For each relay, what is off if it is on, by paths of up to `length - 2` facts.
    pub if_on: Vec<Set<WORDS>>,
    /// For each relay, what is off if it is off, by paths of up to `length - 1` facts.
    pub if_off: Vec<Set<WORDS>>,
    /// The candidates whose on fact leads to their off fact, by paths of up to `length` facts.
    pub refuted: Set<WORDS>,
    pub length: u32,
    /// Longer paths reach nothing more.
    pub is_complete: bool,
}

impl<const WORDS: usize> Reach<WORDS> {
    /// Starts again, with the shortest chains, which have four facts.
    pub fn start(&mut self, links: &Links<WORDS>, pass: Pass) {
        let nobody = links.len() as u16;
        self.relays.clear();
        self.is_relay.clear();
        self.if_on.clear();
        for (number, &partners) in links.partners.iter().enumerate() {
            let partners = pass.partners(partners, nobody);
            let rivals = links.rival_set(number, pass.has_cell_rivals());
            let is_relay = partners != [nobody; 4];
            if is_relay {
                self.relays.push(Relay { number: number as u16, partners, rivals });
            }
            self.is_relay.push(is_relay);
            self.if_on.push(rivals);
        }
        // `nobody` leads nowhere.
        self.if_on.push(Set::EMPTY);
        self.if_off.clear();
        self.if_off.resize(links.len(), Set::EMPTY);
        self.pair_rivals(links, pass);
        self.refuted = Set::EMPTY;
        self.length = 4;
        self.follow_partners();
    }

    fn pair_rivals(&mut self, links: &Links<WORDS>, pass: Pass) {
        let rivals_of =
            |relay: &Relay<WORDS>| links.rivals_in_order(relay.number.into(), pass.has_cell_rivals());
        self.rival_pairs.resize(self.relays.iter().map(|relay| rivals_of(relay).len()).sum(), [0; 2]);
        let mut kept = 0;
        for relay in &self.relays {
            for &rival in rivals_of(relay) {
                // Writing each one and keeping some spares a branch that cannot be predicted.
                self.rival_pairs[kept] = [relay.number, rival];
                kept += usize::from(self.is_relay[usize::from(rival)]);
            }
        }
        self.rival_pairs.truncate(kept);
    }

    /// Makes the paths two facts longer.
    pub fn extend(&mut self) {
        for &[relay, rival] in &self.rival_pairs {
            self.if_on[usize::from(relay)] |= self.if_off[usize::from(rival)];
        }
        self.length += 2;
        self.follow_partners();
    }

    pub fn complete(&mut self) {
        while !self.is_complete {
            self.extend();
        }
    }

    fn follow_partners(&mut self) {
        let mut gained = Set::EMPTY;
        let mut refuted = self.refuted;
        for relay in &self.relays {
            let mut reached = Set::EMPTY;
            for partner in relay.partners {
                reached |= self.if_on[usize::from(partner)];
            }
            let known = &mut self.if_off[usize::from(relay.number)];
            gained |= reached & !*known;
            *known = reached;
            refuted |= reached & relay.rivals;
        }
        self.refuted = refuted;
        self.is_complete = gained.is_empty();
    }

    /// The candidates whose off fact leads to their on fact, by paths of up to `length` facts.
    pub fn proved(&self) -> Set<WORDS> {
        let mut proved = Set::EMPTY;
        for relay in &self.relays {
            let reached = self.if_off[usize::from(relay.number)];
            let is_reached =
                |&partner: &u16| usize::from(partner) < self.if_off.len() && reached.contains(partner.into());
            if reached.meets(relay.rivals) && relay.partners.iter().any(is_reached) {
                proved.insert(relay.number.into());
            }
        }
        proved
    }

    /// What is off if any candidate is on. For a complete mixed pass.
    pub fn all_if_on(&self, links: &Links<WORDS>, number: usize) -> Set<WORDS> {
        if self.is_relay[number] {
            return self.if_on[number];
        }
        let rivals = links.rivals_in_order(number, true).iter();
        rivals.fold(links.rivals[number], |off, &rival| off | self.if_off[usize::from(rival)])
    }
}
