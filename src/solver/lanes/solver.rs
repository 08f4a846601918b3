//! Turns searches into the one answer.
//!
//! With one solution, search order cannot matter, so the first search takes the quickest order
//! and looks for two. A puzzle that has two is searched again in cell order. If that stalls, any
//! solution serves as a witness and is lowered cell by cell.

use std::collections::VecDeque;

use super::Backend;
use super::bank::SLOTS;
use super::clock::share_to_ns;
use super::node::{Node, digit_set};
use super::search::{Fresh, Search, TaskId};
use super::task::{Order, Phase};
use crate::puzzle::grid::{CELLS, Grid, UNITS, units_of};
use crate::puzzle::status::Status;
use crate::solver::{Batch, BatchSolver, Goal, Verdict, nanoseconds};

/// With more batches open, the oldest would hold up the writer for too long.
const MOST_OPEN_BATCHES: usize = 8;

#[derive(Clone, Copy)]
enum Stage {
    /// How many solutions are there?
    Survey,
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
    search: Search,
    open: VecDeque<OpenBatch>,
    finished_batches: usize,
    /// By task.
    tickets: Vec<Ticket>,
}

impl LaneSolver {
    pub fn new(backend: Backend, goal: Goal) -> LaneSolver {
        LaneSolver {
            goal,
            search: Search::new(backend, goal.timeout.map(nanoseconds)),
            open: VecDeque::new(),
            finished_batches: 0,
            tickets: vec![Ticket { batch: 0, index: 0, entered_ns: 0, stage: Stage::Survey }; SLOTS],
        }
    }

    /// The open batch that the next fresh puzzles come from.
    fn next_fresh(&self) -> Option<usize> {
        self.open.iter().position(|open| open.started < open.batch.puzzles.len())
    }

    fn fresh_round(&mut self, position: usize) {
        let OpenBatch { batch, started, unanswered } = &mut self.open[position];
        let range = *started..batch.puzzles.len().min(*started + self.search.lanes());
        *started = range.end;
        let goal = self.goal;
        let entered_ns = self.search.clock.now;
        let ticket =
            Ticket { batch: self.finished_batches + position, index: 0, entered_ns, stage: Stage::Survey };
        let verdicts = &mut batch.verdicts[range.clone()];
        let (puzzles, solutions) = (&batch.puzzles[range.clone()], &mut batch.solutions[range.clone()]);
        let mut searching = 0;
        self.search.fresh_round(puzzles, solutions, goal.limit, |lane, outcome, share, clock| {
            let count = match outcome {
                Fresh::Solved => 1,
                Fresh::Dead => 0,
                Fresh::Searching(id) => {
                    searching += 1;
                    self.tickets[id] = Ticket { index: range.start + lane, ..ticket };
                    return;
                }
            };
            verdicts[lane] = Verdict {
                status: goal.status(count),
                guesses: 0,
                count,
                latency_ns: clock.now - entered_ns,
                cost_ns: share_to_ns(share),
            };
        });
        *unanswered -= range.len() - searching;
    }

    /// Starts the puzzle's next search, or gives its verdict.
    fn follow_up(&mut self, id: TaskId) {
        let ticket = &mut self.tickets[id];
        let open = &mut self.open[ticket.batch - self.finished_batches];
        let verdict = &mut open.batch.verdicts[ticket.index];
        let solution = &mut open.batch.solutions[ticket.index];
        let (task, memory) = (*self.search.task(id), self.search.memory(id));
        let cost_ns = task.cost_ns(self.search.clock.meter);
        if task.found > 0 {
            memory.first.unpack(solution);
        }
        if let Stage::Survey = ticket.stage {
            verdict.count = task.found;
            verdict.status = self.goal.status(task.found);
        }

        let may_be_lower = verdict.status == Status::Multiple || verdict.status == Status::Solved;
        let is_settled = !self.goal.smallest || !may_be_lower || task.order == Order::Cell;
        let lower_from = |cell: u8| {
            let (cell, node) = next_lowering(&open.batch.puzzles[ticket.index], solution, cell.into())?;
            Some((Stage::Lowering(cell as u8), node, Order::Best))
        };
        let next = match ticket.stage {
            _ if is_settled || task.phase == Phase::TimedOut => None,
            Stage::Survey => Some((Stage::CellOrder, memory.root, Order::Cell)),
            Stage::CellOrder => lower_from(0),
            Stage::Lowering(cell) => lower_from(cell + u8::from(task.found == 0)),
        };
        if let Some((stage, root, order)) = next {
            ticket.stage = stage;
            return self.search.start(id, &root, 1, order);
        }

        if task.phase == Phase::TimedOut {
            verdict.status = Status::Timeout;
        }
        verdict.guesses = u32::try_from(task.guesses).unwrap_or(u32::MAX);
        verdict.latency_ns = self.search.clock.now - ticket.entered_ns;
        verdict.cost_ns = cost_ns;
        open.unanswered -= 1;
        self.search.release(id);
    }
}

/// The first cell from `from` on where a digit below the witness's does not clash outright, and
/// the node that has the witness before that cell and only those digits in it.
fn next_lowering(puzzle: &Grid, witness: &Grid, from: usize) -> Option<(usize, Node)> {
    let mut fixed = *puzzle;
    for cell in 0..CELLS {
        if cell >= from && fixed.0[cell] == 0 {
            let peers = units_of(cell).into_iter().flat_map(|unit| UNITS[unit]);
            let taken = peers.fold(0, |taken, peer| taken | 1u16 << fixed.0[usize::from(peer)]) >> 1;
            let lower = (digit_set(witness.0[cell]) - 1) & !taken;
            if lower != 0 {
                return Some((cell, Node::new(&fixed).with(cell, lower)));
            }
        }
        fixed.0[cell] = witness.0[cell];
    }
    None
}

impl BatchSolver for LaneSolver {
    fn submit(&mut self, mut batch: Batch) {
        batch.make_room_for_results();
        self.open.push_back(OpenBatch { started: 0, unanswered: batch.puzzles.len(), batch });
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
        while let Some(id) = self.search.ended.pop() {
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
