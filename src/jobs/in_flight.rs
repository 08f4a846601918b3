//! A worker's solver, and what it must remember about each batch inside it.

use std::collections::VecDeque;

use super::Engine;
use crate::solver::{Batch, BatchSolver, Goal, new_solver};

pub(super) struct InFlight<Context> {
    solver: Box<dyn BatchSolver>,
    contexts: VecDeque<Context>,
}

impl<Context> InFlight<Context> {
    pub fn new(engine: &Engine, goal: Goal) -> InFlight<Context> {
        InFlight { solver: new_solver(engine.solver, engine.backend, goal), contexts: VecDeque::new() }
    }

    pub fn submit(&mut self, batch: Batch, context: Context) {
        self.solver.submit(batch);
        self.contexts.push_back(context);
    }

    pub fn is_idle(&self) -> bool {
        self.contexts.is_empty()
    }

    pub fn has_room(&self) -> bool {
        self.solver.has_room()
    }

    /// The oldest batch if it is answered. Otherwise does a short stretch of work.
    pub fn advance(&mut self) -> Option<(Batch, Context)> {
        let Some(batch) = self.solver.take_finished() else {
            self.solver.step();
            return None;
        };
        Some((batch, self.contexts.pop_front()?))
    }
}
