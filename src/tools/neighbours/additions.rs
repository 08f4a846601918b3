//! Finds the givens that make a base unique.
//!
//! A `Lead` is a base with some givens added, which still has several solutions. Each further given
//! that it could take is either tried in the lanes, or else seen in two witnesses, and then it cannot
//! make the lead unique. Every trial that finds a solution brings one more witness.
//!
//! A given that leaves no solution or just one ends its line: more givens could not give a minimal puzzle.

use super::base::{Added, Base, Given, Marks, NO_MARKS, Unique};
use crate::puzzle::grid::{CELLS, Grid};
use crate::solver::lanes::{Node, digit_set};
use crate::support::error::Result;
use crate::tools::toolbox::Toolbox;

/// So many leads take their trials together.
const LEADS_AT_ONCE: usize = 256;
/// A wave of trials fills the lanes several times. In a larger one, fewer would learn from each other.
const TRIALS_PER_WAVE: usize = 1536;
/// The cells are tried this far apart, since trials in one corner bring much the same witness.
const STRIDE: usize = 31;

struct Lead {
    base: usize,
    added: Added,
    node: Node,
    /// The further givens of which nothing is known yet.
    untried: Marks,
    /// Those that leave several solutions, or may still turn out to.
    open: Marks,
    /// The digits of one witness or more.
    seen: Marks,
    /// How many of its base's witnesses it has looked at.
    witnesses_read: usize,
    next_cell: usize,
}

/// Every way to make each base unique with up to `most_added` givens, but for some that are not minimal.
pub(super) fn unique_puzzles(
    bases: &mut [Base],
    most_added: usize,
    tools: &mut Toolbox,
) -> Result<Vec<Unique>> {
    let nodes: Vec<Node> = bases.iter().map(|base| Node::new(&base.puzzle.0)).collect();
    let mut search = Search { bases, most_added, found: Vec::new() };
    let mut leads = Vec::new();
    for (base, outcome) in tools.oracle().prover().count_up_to_two(&nodes)?.iter().enumerate() {
        if search.note(base, Added::default(), outcome) && most_added > 0 {
            leads.push(Lead::new(base, Added::default(), nodes[base], [u16::MAX; _]));
        }
    }
    search.follow(leads, tools)?;
    Ok(search.found)
}

struct Search<'a> {
    bases: &'a mut [Base],
    most_added: usize,
    found: Vec<Unique>,
}

impl Search<'_> {
    /// Takes in the outcome of a trial. Returns whether it has several solutions.
    fn note(&mut self, base: usize, added: Added, (count, solution): &(u8, Grid)) -> bool {
        if *count > 0 {
            self.bases[base].add_witness(solution);
        }
        if *count == 1 {
            self.found.push(Unique { base, added, puzzle: self.bases[base].with(added) });
        }
        *count > 1
    }

    /// Gives each lead one more given in every way, and goes on from there while more may be added.
    fn follow(&mut self, mut leads: Vec<Lead>, tools: &mut Toolbox) -> Result<()> {
        self.bases.iter_mut().for_each(Base::forget_old_witnesses);
        let mut nodes: Vec<Node> = leads.iter().map(|lead| lead.node).collect();
        tools.propagator().tighten(&mut nodes);
        for (lead, node) in leads.iter_mut().zip(nodes) {
            lead.start_from(node);
        }
        while self.wave(&mut leads, tools)? {}

        let mut next = Vec::new();
        leads.retain(|lead| lead.added.all().len() + 1 < self.most_added);
        for lead in leads {
            next.extend(lead.children());
            if next.len() >= LEADS_AT_ONCE {
                self.follow(std::mem::take(&mut next), tools)?;
            }
        }
        if next.is_empty() { Ok(()) } else { self.follow(next, tools) }
    }

    /// Runs a few trials for each lead that has any left. Returns false if none has.
    fn wave(&mut self, leads: &mut [Lead], tools: &mut Toolbox) -> Result<bool> {
        let mut active = Vec::new();
        for (position, lead) in leads.iter_mut().enumerate().filter(|(_, lead)| lead.untried != NO_MARKS) {
            lead.read_witnesses(&self.bases[lead.base]);
            active.push(position);
        }
        let each = TRIALS_PER_WAVE.div_ceil(active.len().max(1));
        let mut trials = Vec::new();
        let mut nodes = Vec::new();
        for position in active {
            let lead = &mut leads[position];
            for _ in 0..each {
                let Some(given) = lead.next_trial() else { break };
                trials.push((position, given));
                nodes.push(lead.node.with(given.cell(), digit_set(given.digit())));
            }
        }
        for (&(position, given), outcome) in
            trials.iter().zip(tools.oracle().prover().count_up_to_two(&nodes)?)
        {
            let lead = &mut leads[position];
            if !self.note(lead.base, lead.added.and(given), outcome) {
                lead.open[given.cell()] &= !digit_set(given.digit());
            }
            if outcome.0 == 0 {
                // Later trials need not find this out again.
                let left = lead.node.digits(given.cell()) & !digit_set(given.digit());
                lead.node.set(given.cell(), left);
            }
        }
        Ok(!trials.is_empty())
    }
}

impl Lead {
    fn new(base: usize, added: Added, node: Node, choices: Marks) -> Lead {
        Lead {
            base,
            added,
            node,
            untried: choices,
            open: choices,
            seen: NO_MARKS,
            witnesses_read: 0,
            next_cell: 0,
        }
    }

    /// `node` is its own, after propagation. A digit that it has forced would be a redundant given.
    fn start_from(&mut self, node: Node) {
        self.node = node;
        for cell in 0..CELLS {
            let digits = node.digits(cell);
            self.open[cell] &= if digits.is_power_of_two() { 0 } else { digits };
        }
        self.open[CELLS..].fill(0);
        self.untried = self.open;
    }

    fn read_witnesses(&mut self, base: &Base) {
        for some in base.witnesses[self.witnesses_read..].chunks(64) {
            // Which of them are its own cannot be predicted, so that is found out without a branch.
            let mut own =
                some.iter().rfold(0, |own: u64, witness| own << 1 | u64::from(self.added.are_in(witness)));
            while own != 0 {
                let witness = &some[own.trailing_zeros() as usize];
                own &= own - 1;
                for ((untried, seen), digit) in self.untried.iter_mut().zip(&mut self.seen).zip(witness) {
                    *untried &= !(*seen & digit);
                    *seen |= digit;
                }
            }
        }
        self.witnesses_read = base.witnesses.len();
    }

    /// A digit that no witness has goes first, since its solution is sure to be new.
    fn next_trial(&mut self) -> Option<Given> {
        for _ in 0..CELLS {
            let cell = self.next_cell;
            self.next_cell = (cell + STRIDE) % CELLS;
            let untried = self.untried[cell];
            if untried != 0 {
                let unseen = untried & !self.seen[cell];
                let digit = if unseen != 0 { unseen } else { untried }.ilog2() as u8 + 1;
                self.untried[cell] &= !digit_set(digit);
                return Some(Given::new(cell, digit));
            }
        }
        None
    }

    /// A lead for each given that leaves several solutions. Each takes only givens in later cells, so
    /// that every set comes once.
    fn children(&self) -> Vec<Lead> {
        let mut children = Vec::new();
        let mut later = self.open;
        for cell in 0..CELLS {
            later[cell] = 0;
            for given in (1..=9).map(|digit| Given::new(cell, digit)).filter(|given| given.is_in(&self.open))
            {
                let node = self.node.with(cell, digit_set(given.digit()));
                children.push(Lead::new(self.base, self.added.and(given), node, later));
            }
        }
        children
    }
}
