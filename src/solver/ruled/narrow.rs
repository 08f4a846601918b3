//! Runs the constraints on a board until none has more to say.

use kernel::PlainBoards;

use super::cells::{Candidates, CellSet, members};
use super::constraints::{Constraints, List};
use super::sums::Reach;

#[derive(Clone, Copy)]
pub(super) struct Board {
    pub now: Candidates,
    /// As it was when its changes were last noted.
    pub seen: Candidates,
}

/// The board has no solution. With the cells that are to blame, where those are known.
pub(super) struct Failure(pub CellSet);

/// What narrowing needs beside the constraints.
pub(super) struct Narrower {
    kernel: Box<dyn PlainBoards>,
    reaches: Vec<Reach>,
}

impl Board {
    /// Takes each digit that has been placed from its peers. Returns the cells that have changed.
    #[inline(always)]
    fn note_changes(&mut self, peers: &[CellSet; 81]) -> Result<CellSet, Failure> {
        let mut all = 0;
        loop {
            let changed = self.now.differences(&self.seen);
            all |= changed;
            self.seen = self.now;
            let placed = changed & !self.now.open_cells();
            if placed == 0 {
                return Ok(all);
            }
            let mut banned = Candidates::NONE;
            for cell in members(placed) {
                if self.now.0[cell] == 0 {
                    return Err(Failure(1 << cell));
                }
                banned.add(self.now.0[cell], peers[cell]);
            }
            self.now.remove_all(&banned);
        }
    }
}

impl<T> List<T> {
    /// Runs the constraints that have a changed cell. `narrow` says whether one can still hold.
    #[inline(always)]
    fn run(&self, changed: CellSet, mut narrow: impl FnMut(&T) -> bool) -> Result<(), Failure> {
        // To pick them first, without a branch, spares the processor many a wrong guess.
        for (constraints, cells) in self.constraints.chunks(64).zip(self.cells.chunks(64)) {
            let mut due = cells.iter().rfold(0u64, |due, cells| due << 1 | u64::from(cells & changed != 0));
            while due != 0 {
                let place = due.trailing_zeros() as usize;
                due &= due - 1;
                if !narrow(&constraints[place]) {
                    return Err(Failure(cells[place]));
                }
            }
        }
        Ok(())
    }
}

impl Narrower {
    pub fn new(kernel: Box<dyn PlainBoards>) -> Narrower {
        Narrower { kernel, reaches: Vec::new() }
    }

    pub fn narrow(&mut self, constraints: &Constraints, board: &mut Board) -> Result<(), Failure> {
        let Constraints { peers, groups, .. } = constraints;
        // Each step waits until the cheaper ones have no more to do. These are the changes that each has yet to see.
        let mut waiting: [CellSet; 4] = [0; _];
        let mut changed = board.note_changes(peers)?;
        loop {
            waiting.iter_mut().for_each(|cells| *cells |= changed);
            let is_due = |step: &usize| waiting[*step] & constraints.cells_by_step[*step] != 0;
            let Some(step) = (0..waiting.len()).find(is_due) else { return Ok(()) };
            let cells = std::mem::take(&mut waiting[step]);
            let now = &mut board.now;
            match step {
                0 => {
                    constraints.pairs.run(
                        cells,
                        #[inline(always)]
                        |pair| pair.narrow(now),
                    )?;
                    constraints.sets.run(
                        cells,
                        #[inline(always)]
                        |set| set.narrow(now, peers),
                    )?;
                    constraints.sums.run(
                        cells,
                        #[inline(always)]
                        |sum| sum.narrow(groups, now, &mut self.reaches),
                    )?;
                }
                1 => constraints
                    .houses
                    .run(
                        cells,
                        #[inline(always)]
                        |houses| houses.narrow(now),
                    )
                    .or(Err(Failure(0)))?,
                2 => {
                    if !self.kernel.narrow(&mut now.0[..constraints.shape.cells()]) {
                        return Err(Failure(0));
                    }
                    // The kernel need not see its own changes again.
                    let settled = *now;
                    let own = board.note_changes(peers)?;
                    changed = board.now.differences(&settled);
                    [0, 1, 3].into_iter().for_each(|other| waiting[other] |= own);
                    continue;
                }
                _ => constraints.pointing.run(cells, |set| set.narrow(now, peers))?,
            }
            changed = board.note_changes(peers)?;
        }
    }
}
