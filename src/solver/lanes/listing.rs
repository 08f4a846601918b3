//! Lists solutions, smallest first, in bounded memory.
//!
//! The frontier of a search in cell order is kept sorted, smallest on top. Each round expands the
//! topmost laneful of nodes in place, so even one puzzle fills the lanes, and a solution leaves
//! when it reaches the top.

use kernel::{Bank, Fate, Kernel, Load, Node, Pace, note};

use super::{Backend, Prover};
use crate::puzzle::grid::Grid;
use crate::support::cancel::Cancel;
use crate::support::error::Result;

/// A round looks this many lanefuls deep, which bounds the solutions that wait their turn.
const WINDOW: usize = 8;
/// After this many rounds with no solution, cell order may be trapped in a barren subtree.
const PATIENCE: usize = 64;

#[derive(Clone, Copy)]
enum Prospect {
    Open(Node),
    Solution(Grid),
}

#[derive(Clone, Copy)]
struct Pending {
    content: Prospect,
    puzzle: usize,
}

pub(crate) struct Lister {
    kernel: Box<dyn Kernel>,
    prover: Prover,
    cancel: Cancel,
    bank: Box<Bank>,
    frontier: Vec<Pending>,
    window: Vec<Pending>,
}

impl Lister {
    pub fn new(backend: Backend, cancel: &Cancel) -> Lister {
        let kernel = backend.kernel();
        let prover = Prover::new(backend, cancel);
        let bank = Bank::new();
        Lister { kernel, prover, cancel: cancel.clone(), bank, frontier: Vec::new(), window: Vec::new() }
    }

    pub fn expect_pencilmarks(&mut self) {
        self.prover.expect_pencilmarks();
    }

    /// Gives `emit` up to `limit` solutions of each puzzle, with the puzzle's number. Numbers
    /// must differ. Stops at the first error.
    pub fn list(
        &mut self,
        puzzles: impl DoubleEndedIterator<Item = (usize, Node)>,
        limit: u64,
        mut emit: impl FnMut(usize, &Grid) -> Result<()>,
    ) -> Result<()> {
        self.frontier.clear();
        let root = |node: Node| Prospect::Open(node.noting(note::IN_CELL_ORDER));
        self.frontier.extend(puzzles.rev().map(|(puzzle, node)| Pending { content: root(node), puzzle }));
        let mut current = 0;
        let mut listed = 0;
        let mut barren_rounds = 0;
        while let Some(&Pending { content, puzzle }) = self.frontier.last() {
            if puzzle != current {
                current = puzzle;
                listed = 0;
            }
            match content {
                _ if listed == limit => drop(self.frontier.pop()),
                Prospect::Solution(grid) => {
                    self.frontier.pop();
                    emit(puzzle, &grid)?;
                    listed += 1;
                    barren_rounds = 0;
                }
                Prospect::Open(_) if barren_rounds == PATIENCE => {
                    self.drop_barren_top()?;
                    barren_rounds = PATIENCE - 2;
                }
                Prospect::Open(_) => {
                    self.cancel.check()?;
                    self.round();
                    barren_rounds += 1;
                }
            }
        }
        Ok(())
    }

    fn round(&mut self) {
        let lanes = self.kernel.lanes();
        let mut count = 0;
        while count < lanes
            && self.window.len() < WINDOW * lanes
            && let Some(entry) = self.frontier.pop()
        {
            if let Prospect::Open(node) = &entry.content {
                self.bank.set(count, node);
                count += 1;
            }
            self.window.push(entry);
        }
        self.bank.vacate(count..lanes);
        self.kernel.load_nodes(&self.bank);
        self.kernel.propagate(Pace::plain(Load::NewNodes, count / 8));
        self.kernel.choose_branches(None);
        self.kernel.store_nodes_and_grids(&mut self.bank, 0);

        let mut lane = count;
        for entry in self.window.drain(..).rev() {
            if let Prospect::Solution(_) = entry.content {
                self.frontier.push(entry);
                continue;
            }
            lane -= 1;
            let notes = self.bank.notes(lane);
            let mut push = |content| self.frontier.push(Pending { content, ..entry });
            match notes.fate() {
                Fate::Dead => {}
                Fate::Solved => push(Prospect::Solution(Grid(self.bank.grid(lane).to_grid()))),
                Fate::Moving => push(Prospect::Open(self.bank.get(lane))),
                Fate::Stuck => {
                    push(Prospect::Open(self.bank.sibling(lane)));
                    push(Prospect::Open(self.bank.get(lane)));
                }
            }
        }
    }

    /// Pops nodes until the top one has a solution, asking the search that restarts.
    fn drop_barren_top(&mut self) -> Result<()> {
        let mut count = 1;
        loop {
            let unproven = self.frontier.iter().rev().map_while(|entry| match entry.content {
                Prospect::Open(node) => Some(node),
                Prospect::Solution(_) => None,
            });
            let nodes: Vec<Node> = unproven.take(count).collect();
            let solvable = self.prover.solvable(&nodes)?;
            let barren = solvable.iter().take_while(|&&solvable| !solvable).count();
            self.frontier.truncate(self.frontier.len() - barren);
            if barren < count {
                return Ok(());
            }
            count = (4 * count).min(self.kernel.lanes());
        }
    }
}
