//! Counts the branch points of the one search that `difficulty` is defined by.
//!
//! Each node goes to the exact fixed point of singles and locked candidates, and then tries the lowest
//! digit of its first cell with the fewest candidates against the rest. The whole tree counts, so the
//! nodes of all trees share one stack, in any order.

use kernel::{Bank, Choice, Fate, Kernel, Load, Node, Pace, note};

use super::Backend;
use crate::puzzle::grid::Grid;
use crate::support::cancel::Cancel;
use crate::support::error::Result;

pub(crate) struct Surveyor {
    kernel: Box<dyn Kernel>,
    bank: Box<Bank>,
}

impl Surveyor {
    pub fn new(backend: Backend) -> Surveyor {
        Surveyor { kernel: backend.kernel(), bank: Bank::new() }
    }

    /// Adds each puzzle's branch points to the total that it names.
    pub fn count_branch_points(
        &mut self,
        puzzles: impl Iterator<Item = (usize, Grid)>,
        totals: &mut [u64],
        cancel: &Cancel,
    ) -> Result<()> {
        let mut roots =
            puzzles.map(|(total, puzzle)| (total, Node::new(&puzzle.0).noting(note::IN_CELL_ORDER)));
        // By lane: which total its node adds to.
        let lanes = self.kernel.lanes();
        let mut owners = Vec::new();
        let mut waiting = Vec::new();
        loop {
            cancel.check()?;
            while owners.len() < lanes
                && let Some((owner, node)) = waiting.pop().or_else(|| roots.next())
            {
                self.bank.set(owners.len(), &node);
                owners.push(owner);
            }
            if owners.is_empty() {
                return Ok(());
            }
            self.bank.vacate(owners.len()..lanes);
            self.kernel.load_nodes(&self.bank);
            self.kernel.propagate(Pace::plain(Load::NewNodes, owners.len() / 8));
            self.kernel.confirm_stuck();
            self.kernel.choose_branches(Some(Choice::FirstNarrowest));
            self.kernel.store_nodes(&mut self.bank, 0);

            let mut kept = 0;
            for lane in 0..owners.len() {
                let owner = owners[lane];
                let fate = self.bank.notes(lane).fate();
                if fate == Fate::Stuck {
                    totals[owner] += 1;
                    waiting.push((owner, self.bank.sibling(lane)));
                }
                self.bank.copy(lane, kept);
                owners[kept] = owner;
                kept += usize::from(matches!(fate, Fate::Stuck | Fate::Moving));
            }
            owners.truncate(kept);
        }
    }
}
