//! Cycles and simple chains: paths on which the candidates stay fixed.
//!
//! A `Reach` gives the length of every chain. Only cycles need a `Walk`, and only from the starts
//! that could give a winner.

use super::links::{Fact, Links};
use super::picks::{Picks, Want};
use super::proof::{InnerChain, Proof};
use super::reach::{Pass, Reach};
use super::set::Set;
use super::walk::Walk;
use super::{effect_of, length_bonus};
use crate::puzzle::step_name::StepName;
use crate::tools::explainer::step::{Effect, Found};

/// The fields are in the order by which chains are ranked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// Tenths above the rating of the shortest X cycle.
    bonus: u8,
    length: u32,
    pass: Pass,
    start: u16,
    shape: Shape,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    /// Its position in `Simple::cycles`.
    Cycle(u32),
    FromOn,
    FromOff,
}

impl Key {
    fn new(pass: Pass, length: u32, start: usize, shape: Shape) -> Key {
        let base = match (pass, shape) {
            (Pass::Mixed, _) => 5,
            (_, Shape::Cycle(_)) => 0,
            _ => 1,
        };
        Key { bonus: base + length_bonus(length), length, pass, start: start as u16, shape }
    }

    /// No cycle of this pass and length has a lower key.
    fn best_cycle(pass: Pass, length: u32) -> Key {
        Key::new(pass, length, 0, Shape::Cycle(0))
    }

    fn name(self) -> StepName {
        match (self.pass, self.shape) {
            (Pass::X, Shape::Cycle(_)) => StepName::XCycle,
            (Pass::X, _) => StepName::XChain,
            (Pass::Y, _) => StepName::YCycle,
            (Pass::Mixed, Shape::Cycle(_)) => StepName::MixedCycle,
            (Pass::Mixed, _) => StepName::MixedChain,
        }
    }

    /// The assumption of a chain, or the first fact of a cycle.
    fn first_fact(self) -> Fact {
        if self.shape == Shape::FromOff { Fact::off(self.start.into()) } else { Fact::on(self.start.into()) }
    }
}

#[derive(Default)]
pub(super) struct Simple<const WORDS: usize> {
    /// Complete after a search that found nothing.
    pub mixed: Reach<WORDS>,
    one_sort: Reach<WORDS>,
    walk: Walk,
    cycles: Vec<Vec<Fact>>,
}

impl<const WORDS: usize> Simple<WORDS> {
    pub fn best(&mut self, links: &Links<WORDS>) -> Option<Found> {
        let key = self.search(links, Want::Best).best()?;
        let effect = match key.shape {
            Shape::Cycle(at) => {
                Effect::Remove(links.candidates(cycle_removals(links, &self.cycles[at as usize])))
            }
            _ => effect_of(links, key.first_fact().opposite()),
        };
        Some(Found { bonus: key.bonus, sort: Some(key.name()), effect })
    }

    /// All that can be removed, by the best chain for each.
    pub fn proofs(&mut self, links: &Links<WORDS>) -> Vec<Proof> {
        let winners = self.search(links, Want::Each).winners();
        winners.into_iter().map(|(key, removals)| self.proof(links, key, removals)).collect()
    }

    fn proof(&mut self, links: &Links<WORDS>, key: Key, removals: Set<WORDS>) -> Proof {
        let start = key.first_fact();
        let mut chain = InnerChain::new(key.length);
        let groups;
        if let Shape::Cycle(at) = key.shape {
            let facts = &self.cycles[at as usize];
            let following = facts.iter().cycle().skip(1);
            groups = facts.iter().zip(following).filter_map(|(&from, &to)| links.link(from, to)).collect();
            chain.add_branch(links, start, facts.clone());
        } else {
            self.walk.run(links, key.pass, start, key.length);
            let facts = self.walk.path_to(start.opposite());
            let steps_to_on = facts.windows(2).filter(|step| step[1].is_on());
            groups = steps_to_on.filter_map(|step| links.link(step[0], step[1])).collect();
            chain.add_branch(links, start.opposite(), facts);
        }
        Proof { removals: links.candidates(removals), groups, except: Vec::new(), chain: Some(chain) }
    }

    fn search(&mut self, links: &Links<WORDS>, want: Want) -> Picks<Key> {
        let mut picks = Picks::new(want, links.len());
        self.cycles.clear();
        // Whatever another pass or a cycle removes, a mixed chain removes too.
        find_chains(links, Pass::Mixed, &mut self.mixed, &mut picks);
        if self.mixed.refuted.is_empty() {
            return picks;
        }
        for pass in [Pass::X, Pass::Y] {
            find_chains(links, pass, &mut self.one_sort, &mut picks);
            find_cycles(links, pass, &self.one_sort, &mut self.walk, &mut self.cycles, &mut picks);
        }
        find_cycles(links, Pass::Mixed, &self.mixed, &mut self.walk, &mut self.cycles, &mut picks);
        picks
    }
}

/// Extends the reach for as long as a chain or a cycle could still win, and offers the chains.
fn find_chains<const WORDS: usize>(
    links: &Links<WORDS>,
    pass: Pass,
    reach: &mut Reach<WORDS>,
    picks: &mut Picks<Key>,
) {
    let mut refuted = Set::EMPTY;
    let mut proved = Set::EMPTY;
    reach.start(links, pass);
    loop {
        // The Y pass has cycles only.
        if pass != Pass::Y && !reach.refuted.is_empty() {
            for start in (reach.refuted & !refuted).iter() {
                picks.offer(Key::new(pass, reach.length, start, Shape::FromOn), Set::<WORDS>::of(start));
            }
            refuted = reach.refuted;
            let all_proved = reach.proved();
            for start in (all_proved & !proved).iter() {
                picks.offer(
                    Key::new(pass, reach.length, start, Shape::FromOff),
                    links.removals(Fact::on(start)),
                );
            }
            proved = all_proved;
        }
        // A cycle shows in the reach only once that is two facts longer than the cycle.
        let is_beaten = picks.best().is_some_and(|best| best < Key::best_cycle(pass, reach.length));
        if reach.is_complete || is_beaten {
            return;
        }
        reach.extend();
    }
}

fn find_cycles<const WORDS: usize>(
    links: &Links<WORDS>,
    pass: Pass,
    reach: &Reach<WORDS>,
    walk: &mut Walk,
    cycles: &mut Vec<Vec<Fact>>,
    picks: &mut Picks<Key>,
) {
    if reach.refuted.is_empty() {
        return;
    }
    for relay in &reach.relays {
        let start = usize::from(relay.number);
        // What a cycle removes is off whether its start is on or off.
        let victims = reach.refuted & reach.if_on[start] & reach.if_off[start];
        let Some(worst_owner) = victims.iter().filter_map(|victim| picks.owner(victim)).max() else {
            continue;
        };
        let can_win = |length: &u32| Key::new(pass, *length, start, Shape::Cycle(0)) <= worst_owner;
        let Some(longest) = (4..=2 * links.len() as u32).step_by(2).take_while(can_win).last() else {
            continue;
        };
        walk.run(links, pass, Fact::on(start), longest - 1);
        for cycle in walk.cycles(links, pass) {
            let key = Key::new(pass, cycle.len() as u32, start, Shape::Cycle(cycles.len() as u32));
            picks.offer(key, cycle_removals(links, &cycle));
            cycles.push(cycle);
        }
    }
}

/// The candidates outside the cycle's cells that see both an on fact and an off fact of their digit.
fn cycle_removals<const WORDS: usize>(links: &Links<WORDS>, cycle: &[Fact]) -> Set<WORDS> {
    let mut seeing_on = Set::EMPTY;
    let mut seeing_off = Set::EMPTY;
    let mut inside = Set::EMPTY;
    for fact in cycle {
        let seeing = if fact.is_on() { &mut seeing_on } else { &mut seeing_off };
        *seeing |= links.rivals[fact.number()];
        inside |= links.cell_set(fact.number());
    }
    seeing_on & seeing_off & !inside
}
