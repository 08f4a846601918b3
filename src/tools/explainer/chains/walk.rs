//! The breadth-first search from one fact, which says exactly which way a simple chain goes.

use super::links::{Fact, Links};
use super::reach::Pass;
use super::set::Set;

#[derive(Clone, Copy)]
struct Visit {
    fact: Fact,
    /// The position of the visit that led here.
    parent: u16,
    /// The facts on its path, both ends included.
    length: u16,
}

#[derive(Default)]
pub(super) struct Walk {
    visits: Vec<Visit>,
    is_visited: Vec<bool>,
}

impl Walk {
    /// Visits each fact that a path of up to `longest` facts reaches, by the first such path.
    pub fn run<const WORDS: usize>(&mut self, links: &Links<WORDS>, pass: Pass, start: Fact, longest: u32) {
        let nobody = links.len();
        self.is_visited.clear();
        self.is_visited.resize(2 * nobody + 2, false);
        self.is_visited[Fact::on(nobody).index()] = true;
        self.is_visited[start.index()] = true;
        // One spare place, since each consequence is written before it is known to be new.
        let first = Visit { fact: start, parent: 0, length: 1 };
        self.visits.clear();
        self.visits.resize(2 * nobody + 1, first);

        let mut end = 1;
        let mut next = 0;
        while next < end && u32::from(self.visits[next].length) < longest {
            let from = self.visits[next];
            let mut visit = |fact: Fact| {
                self.visits[end] = Visit { fact, parent: next as u16, length: from.length + 1 };
                end += usize::from(!self.is_visited[fact.index()]);
                self.is_visited[fact.index()] = true;
            };
            if from.fact.is_on() {
                for &rival in links.rivals_in_order(from.fact.number(), pass.has_cell_rivals()) {
                    visit(Fact::off(rival.into()));
                }
            } else {
                for partner in pass.partners(links.partners[from.fact.number()], nobody as u16) {
                    visit(Fact::on(partner.into()));
                }
            }
            next += 1;
        }
        self.visits.truncate(end);
    }

    /// The facts from the start to this one. Empty if it was not reached.
    pub fn path_to(&self, fact: Fact) -> Vec<Fact> {
        self.visits.iter().position(|visit| visit.fact == fact).map_or(Vec::new(), |end| self.path_at(end))
    }

    fn path_at(&self, end: usize) -> Vec<Fact> {
        let mut path = Vec::with_capacity(usize::from(self.visits[end].length) + 1);
        let mut at = end;
        for _ in 0..self.visits[end].length {
            path.push(self.visits[at].fact);
            at = usize::from(self.visits[at].parent);
        }
        path.reverse();
        path
    }

    /// After a walk from an on fact: every way to close a loop, in the order found. Each is the
    /// facts around it, from the start to the off fact that leads back there.
    pub fn cycles<const WORDS: usize>(&self, links: &Links<WORDS>, pass: Pass) -> Vec<Vec<Fact>> {
        let start = self.visits[0].fact.number();
        let partners = pass.partners(links.partners[start], links.len() as u16);
        let mut closers = Set::EMPTY;
        for partner in partners.map(usize::from).into_iter().filter(|&partner| partner < links.len()) {
            closers.insert(partner);
        }

        let mut cycles = Vec::new();
        for (at, visit) in self.visits.iter().enumerate().skip(1).filter(|(_, visit)| visit.fact.is_on()) {
            let mut open = links.rival_set(visit.fact.number(), pass.has_cell_rivals()) & closers;
            if open.is_empty() {
                continue;
            }
            // A closer is a rival of the start, so it can only be the second fact of a path.
            open &= !Set::of(self.second_fact(at).number());
            if open.is_empty() {
                continue;
            }
            for &rival in links.rivals_in_order(visit.fact.number(), pass.has_cell_rivals()) {
                if open.contains(rival.into()) {
                    let mut cycle = self.path_at(at);
                    cycle.push(Fact::off(rival.into()));
                    cycles.push(cycle);
                }
            }
        }
        cycles
    }

    fn second_fact(&self, mut at: usize) -> Fact {
        while self.visits[at].length > 2 {
            at = usize::from(self.visits[at].parent);
        }
        self.visits[at].fact
    }
}
