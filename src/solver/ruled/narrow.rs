//! Runs the constraints on a board until none has more to say.

use kernel::PlainBoards;

use super::cells::{Candidates, CellSet, members};
use super::constraints::{Constraints, List};
use super::sets::point_from_house;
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

/// Each waits until those before it have no more to do, since they are cheaper.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    SetsSumsAndPairs,
    HiddenSingles,
    Kernel,
    Pointing,
}

const STEPS: [Step; 4] = [Step::SetsSumsAndPairs, Step::HiddenSingles, Step::Kernel, Step::Pointing];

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
        let peers = &constraints.peers;
        // By step: the changes that it has yet to see.
        let mut waiting = [board.note_changes(peers)?; STEPS.len()];
        let is_due = |step: Step, waiting: &[CellSet]| {
            waiting[step as usize] & constraints.cells_by_step[step as usize] != 0
        };
        while let Some(step) = STEPS.into_iter().find(|&step| is_due(step, &waiting)) {
            // In a full grid no digit is among its peers, and that is all that the later steps ask.
            if step != Step::SetsSumsAndPairs && board.now.open_cells() == 0 {
                break;
            }
            self.take(step, std::mem::take(&mut waiting[step as usize]), constraints, &mut board.now)?;
            let settled = (step == Step::Kernel).then_some(board.now);
            let changed = board.note_changes(peers)?;
            waiting.iter_mut().for_each(|cells| *cells |= changed);
            // The kernel need not see its own changes again.
            if let Some(settled) = settled {
                waiting[step as usize] = board.now.differences(&settled);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn take(
        &mut self,
        step: Step,
        changed: CellSet,
        constraints: &Constraints,
        board: &mut Candidates,
    ) -> Result<(), Failure> {
        let Constraints { peers, groups, pairs, sets, sums, houses, shape, .. } = constraints;
        let holds = match step {
            Step::SetsSumsAndPairs => {
                pairs.run(
                    changed,
                    #[inline(always)]
                    |pair| pair.narrow(board),
                )?;
                sets.run(
                    changed,
                    #[inline(always)]
                    |set| set.narrow(board, peers),
                )?;
                return sums.run(
                    changed,
                    #[inline(always)]
                    |sum| sum.narrow(groups, board, &mut self.reaches),
                );
            }
            Step::HiddenSingles => houses
                .run(
                    changed,
                    #[inline(always)]
                    |houses| houses.narrow(board),
                )
                .is_ok(),
            Step::Kernel => self.kernel.narrow(&mut board.0[..shape.cells()]),
            Step::Pointing => {
                // From rows and columns too, it would cost more than the guesses that it spares.
                let due = constraints.further_houses().iter().filter(|&house| house & changed != 0);
                due.for_each(|&house| point_from_house(house, board, peers));
                true
            }
        };
        // These steps concern too many cells to blame any.
        if holds { Ok(()) } else { Err(Failure(0)) }
    }
}
