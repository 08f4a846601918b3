//! Turns searches into the one answer.
//!
//! With one solution, search order cannot matter, so the first search takes the quickest order
//! and looks for two. A puzzle that has two is searched again in cell order. Where most have, the
//! first search takes cell order, and does both jobs. If cell order stalls, any solution serves as a
//! witness and is lowered cell by cell.

use std::collections::VecDeque;

use kernel::{Node, SLOTS};

use super::Backend;
use super::search::{Search, TaskId};
use super::shares::share_to_ns;
use super::task::{Order, Phase};
use crate::puzzle::status::Status;
use crate::solver::batch::{Batch, BatchSolver};
use crate::solver::goal::{Goal, Verdict, nanoseconds};
use crate::solver::lowering::Lowering;

/// With more batches open, the oldest would hold up the writer for too long.
const MOST_OPEN_BATCHES: usize = 8;

#[derive(Clone, Copy)]
enum Stage {
    /// How many solutions are there?
    Survey,
    /// The same, after cell order has stalled. It may have found the smallest first.
    Resurvey { has_smallest: bool },
    /// Which is the first in cell order?
    CellOrder,
    /// Is there one that agrees with the witness before this cell, and is lower here?
    Lowering(u8),
}

/// The puzzle that a search belongs to.
#[derive(Clone, Copy)]
struct Ticket {
    /// Counted from the first batch ever.
    batch: usize,
    index: usize,
    entered_ns: u64,
    stage: Stage,
}

struct OpenBatch {
    batch: Batch,
    started: usize,
    unanswered: usize,
}

pub(crate) struct LaneSolver {
    goal: Goal,
    search: Box<Search>,
    open: VecDeque<OpenBatch>,
    finished_batches: usize,
    /// By task.
    tickets: Box<[Ticket; SLOTS]>,
}

impl LaneSolver {
    pub fn new(backend: Backend, goal: Goal) -> LaneSolver {
        LaneSolver {
            goal,
            search: Search::new(backend, goal.timeout.map(nanoseconds)),
            open: VecDeque::new(),
            finished_batches: 0,
            tickets: Box::new([Ticket { batch: 0, index: 0, entered_ns: 0, stage: Stage::Survey }; SLOTS]),
        }
    }

    #[cfg(test)]
    pub fn habits(&self) -> Vec<&'static str> {
        let trend = &self.search.trend;
        let is_dear = matches!(trend.choice(), kernel::Choice::Dear);
        let habits = [
            ("dear rule", is_dear),
            ("spreading", trend.is_exhaustive()),
            ("cell order", trend.has_many_solutions()),
        ];
        habits.into_iter().filter_map(|(habit, has_it)| has_it.then_some(habit)).collect()
    }

    /// So that a search of a few guesses is paused and resumed again and again.
    #[cfg(test)]
    pub fn with_short_turns(mut self, expects_pencilmarks: bool) -> LaneSolver {
        self.search.trend.has_wide_cells = expects_pencilmarks;
        self.search.budgets = super::task::Budgets { first_search: 2, first_restart: 2, sixteenths: 32 };
        self
    }

    /// The open batch that the next fresh puzzles come from.
    fn next_fresh(&self) -> Option<usize> {
        self.open.iter().position(|open| open.started < open.batch.len())
    }

    fn first_order(&self) -> Order {
        let Goal { smallest, limit, .. } = self.goal;
        if smallest && limit == 2 && self.search.trend.has_many_solutions() {
            Order::Cell
        } else {
            Order::Best
        }
    }

    /// Pencilmarks are no grids, so they enter the idle lanes as nodes.
    #[inline(never)]
    fn round_with_fresh_nodes(&mut self, position: usize) {
        if !self.search.trend.has_wide_cells {
            self.search.expect_pencilmarks();
        }
        let order = self.first_order();
        let entered_ns = self.search.clock.now;
        let OpenBatch { batch, started, .. } = &mut self.open[position];
        while *started < batch.len() && self.search.has_idle_lanes() {
            let id = self.search.new_task();
            self.tickets[id] = Ticket {
                batch: self.finished_batches + position,
                index: *started,
                entered_ns,
                stage: Stage::Survey,
            };
            self.search.start(id, &Node::from(batch.puzzle(*started)), self.goal.limit, order);
            *started += 1;
        }
        self.search.round();
    }

    fn fresh_round(&mut self, position: usize) {
        if self.open[position].batch.kind().has_candidates() {
            return self.round_with_fresh_nodes(position);
        }
        let order = self.first_order();
        let OpenBatch { batch, started, unanswered } = &mut self.open[position];
        let range = *started..batch.len().min(*started + self.search.lanes());
        *started = range.end;
        let goal = self.goal;
        let entered_ns = self.search.clock.now;
        let ticket =
            Ticket { batch: self.finished_batches + position, index: 0, entered_ns, stage: Stage::Survey };
        let verdicts = &mut batch.verdicts[range.clone()];
        let puzzles = &batch.puzzles.givens.nines()[range.clone()];
        let solutions = &mut batch.solutions.nines_mut()[range.clone()];
        let round = self.search.fresh_round(puzzles, solutions, (goal.limit, order), |lane, id| {
            self.tickets[id] = Ticket { index: range.start + lane, ..ticket };
        });
        let latency_ns = self.search.clock.now - entered_ns;
        let cost_ns = share_to_ns(round.share);
        let with_count =
            |count| Verdict { status: goal.status(count), guesses: 0, count, latency_ns, cost_ns };
        // A puzzle that has a search gets another verdict when that ends.
        verdicts.fill(with_count(1));
        round.dead.for_each(|lane| verdicts[lane] = with_count(0));
        *unanswered -= range.len() - round.searches;
    }

    /// Gives the verdict, unless the puzzle needs another search.
    #[inline(always)]
    fn follow_up(&mut self, id: TaskId) {
        let ticket = self.tickets[id];
        let task = self.search.task(id);
        let batch = &mut self.open[ticket.batch - self.finished_batches].batch;
        let verdict = &mut batch.verdicts[ticket.index];
        if task.found > 0 {
            self.search.first_solution(id).unpack(&mut batch.solutions.nines_mut()[ticket.index]);
        }
        let (count, status) = match ticket.stage {
            Stage::Survey | Stage::Resurvey { .. } => (task.found, self.goal.status(task.found)),
            Stage::CellOrder | Stage::Lowering(_) => (verdict.count, verdict.status),
        };
        let status = if task.phase == Phase::TimedOut { Status::Timeout } else { status };
        *verdict = Verdict {
            status,
            guesses: u32::try_from(task.guesses).unwrap_or(u32::MAX),
            count,
            latency_ns: self.search.clock.now - ticket.entered_ns,
            cost_ns: task.cost_ns(self.search.meter),
        };

        let may_be_lower = matches!(status, Status::Multiple | Status::Solved);
        let is_unsettled =
            task.awaits_turn() || self.goal.smallest && may_be_lower && task.order != Order::Cell;
        if !(is_unsettled && self.search_again(id)) {
            self.open[ticket.batch - self.finished_batches].unanswered -= 1;
            self.search.release(id);
        }
    }

    /// Returns false if the solution in hand turns out to be the smallest.
    #[inline(never)]
    fn search_again(&mut self, id: TaskId) -> bool {
        let Ticket { batch, index, stage, .. } = &mut self.tickets[id];
        let task = *self.search.task(id);
        let batch = &self.open[*batch - self.finished_batches].batch;
        let puzzle = batch.puzzle(*index);
        let witness = batch.solutions.get(*index);
        let is_cut_off = task.awaits_turn();
        let lower_from = match *stage {
            Stage::Lowering(cell) => cell + u8::from(!is_cut_off && task.found == 0),
            _ if is_cut_off => {
                if task.order == Order::Cell && matches!(stage, Stage::Survey) {
                    *stage = Stage::Resurvey { has_smallest: task.found > 0 };
                }
                self.search.next_turn(id, &Node::from(puzzle));
                return true;
            }
            Stage::Survey => {
                *stage = Stage::CellOrder;
                self.search.start(id, &Node::from(puzzle), 1, Order::Cell);
                return true;
            }
            Stage::Resurvey { has_smallest: true } => return false,
            Stage::Resurvey { has_smallest: false } | Stage::CellOrder => 0,
        };
        let Some(lowering) = Lowering::next(puzzle, witness, lower_from.into()) else { return false };
        let root = Node::of_sets(|cell| lowering.digits(puzzle, witness, cell) as u16);
        *stage = Stage::Lowering(lowering.cell as u8);
        if is_cut_off {
            self.search.next_turn(id, &root);
        } else {
            self.search.start(id, &root, 1, Order::Best);
        }
        true
    }
}

impl BatchSolver for LaneSolver {
    fn submit(&mut self, mut batch: Batch) {
        batch.make_room_for_results();
        self.open.push_back(OpenBatch { started: 0, unanswered: batch.len(), batch });
    }

    fn has_room(&self) -> bool {
        self.search.has_idle_lanes() && self.open.len() < MOST_OPEN_BATCHES && self.next_fresh().is_none()
    }

    fn step(&mut self) {
        self.search.clock.resume();
        match self.next_fresh() {
            Some(position) if self.search.has_idle_lanes() => self.fresh_round(position),
            _ if self.search.is_idle() => return,
            _ => self.search.round(),
        }
        while let Some(id) = self.search.next_ended() {
            self.follow_up(id);
        }
        self.search.clock.accrue();
    }

    fn take_finished(&mut self) -> Option<Batch> {
        let finished = self.open.pop_front_if(|open| open.unanswered == 0)?;
        self.finished_batches += 1;
        Some(finished.batch)
    }
}
