//! Answers, in bulk, whether nodes have any solution, or more than one.

use kernel::{Node, SLOTS};

use super::Backend;
use super::search::{Search, TaskId};
use super::task::Order;
use crate::puzzle::grid::Grid;
use crate::support::cancel::Cancel;
use crate::support::error::Result;

pub(crate) struct Prover {
    search: Box<Search>,
    cancel: Cancel,
    /// By task: which node it is about.
    subjects: Vec<usize>,
    answers: Vec<bool>,
    counts: Vec<(u8, Grid)>,
}

impl Prover {
    pub fn new(backend: Backend, cancel: &Cancel) -> Prover {
        Prover {
            search: Search::new(backend, None),
            cancel: cancel.clone(),
            subjects: vec![0; SLOTS],
            answers: Vec::new(),
            counts: Vec::new(),
        }
    }

    pub fn expect_pencilmarks(&mut self) {
        self.search.expect_pencilmarks();
    }

    /// For each node, whether it has a solution. Once cancelled, the prover is of no more use.
    pub fn solvable(&mut self, nodes: &[Node]) -> Result<&[bool]> {
        let mut answers = std::mem::take(&mut self.answers);
        answers.resize(nodes.len(), false);
        self.search_all(nodes, 1, |node, search, id| answers[node] = search.task(id).found > 0)?;
        self.answers = answers;
        Ok(&self.answers)
    }

    /// For each node, whether it has 0 solutions, 1 or more (given as 2), and any one of them.
    pub fn count_up_to_two(&mut self, nodes: &[Node]) -> Result<&[(u8, Grid)]> {
        let mut counts = std::mem::take(&mut self.counts);
        counts.resize(nodes.len(), (0, Grid::EMPTY));
        self.search_all(nodes, 2, |node, search, id| {
            let (count, solution) = &mut counts[node];
            *count = search.task(id).found as u8;
            search.first_solution(id).unpack(&mut solution.0);
        })?;
        self.counts = counts;
        Ok(&self.counts)
    }

    /// Looks for up to `limit` solutions of each node, and shows `report` each search as it ends.
    fn search_all(
        &mut self,
        nodes: &[Node],
        limit: u64,
        mut report: impl FnMut(usize, &Search, TaskId),
    ) -> Result<()> {
        let mut waiting = nodes.iter().enumerate();
        loop {
            self.cancel.check()?;
            while self.search.has_idle_lanes()
                && let Some((index, node)) = waiting.next()
            {
                let id = self.search.new_task();
                self.subjects[id] = index;
                self.search.start(id, node, limit, Order::Best);
            }
            if self.search.is_idle() {
                return Ok(());
            }
            self.search.round();
            while let Some(id) = self.search.next_ended() {
                if self.search.task(id).awaits_turn() {
                    self.search.next_turn(id, &nodes[self.subjects[id]]);
                    continue;
                }
                report(self.subjects[id], &self.search, id);
                self.search.release(id);
            }
        }
    }
}
