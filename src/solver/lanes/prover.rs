//! Answers, in bulk, whether nodes have any solution.

use kernel::{Node, SLOTS};

use super::Backend;
use super::search::Search;
use super::task::Order;
use crate::support::cancel::Cancel;
use crate::support::error::Result;

pub(crate) struct Prover {
    search: Box<Search>,
    /// By task: which node it is about.
    subjects: Vec<usize>,
    answers: Vec<bool>,
}

impl Prover {
    pub fn new(backend: Backend) -> Prover {
        Prover { search: Search::new(backend, None), subjects: vec![0; SLOTS], answers: Vec::new() }
    }

    pub fn expect_pencilmarks(&mut self) {
        self.search.expect_pencilmarks();
    }

    /// For each node, whether it has a solution. Once cancelled, the prover is of no more use.
    pub fn solvable(&mut self, nodes: &[Node], cancel: &Cancel) -> Result<&[bool]> {
        self.answers.resize(nodes.len(), false);
        let mut waiting = nodes.iter().enumerate();
        loop {
            cancel.check()?;
            while self.search.has_idle_lanes()
                && let Some((index, node)) = waiting.next()
            {
                let id = self.search.new_task();
                self.subjects[id] = index;
                self.search.start(id, node, 1, Order::Best);
            }
            if self.search.is_idle() {
                return Ok(&self.answers);
            }
            self.search.round();
            while let Some(id) = self.search.next_ended() {
                if self.search.task(id).awaits_turn() {
                    self.search.next_turn(id, &nodes[self.subjects[id]]);
                    continue;
                }
                self.answers[self.subjects[id]] = self.search.task(id).found > 0;
                self.search.release(id);
            }
        }
    }
}
