//! The bivalue universal grave: without a few *extras*, every cell would have two candidates and
//! every digit two places in each house. Such a board cannot have just one solution, so an extra is
//! true. A cell that has one is a *roof*.

use super::bits::{Cells, Nine, TightSearch, count, each_cell};
use super::board::Board;
use super::geometry::{
    Candidate, Group, HOUSES, cell_at, cells_at, cells_of, common_peers, houses_of, peers,
};
use super::step::Found;
use crate::puzzle::grid::CELLS;
use crate::puzzle::step_name::StepName;

pub(super) fn bug(board: &Board) -> Option<Found> {
    let grave = Grave::find(board)?;
    if grave.roofs.count_ones() == 1 {
        return Found::removing_as(StepName::Bug1, 0, board.candidates(grave.roofs, !grave.all_extras));
    }
    grave.one_extra_digit().or_else(|| grave.common_digit()).or_else(|| grave.naked_subset())
}

struct Grave<'a> {
    board: &'a Board,
    roofs: Cells,
    extras: [Nine; CELLS],
    all_extras: Nine,
}

impl Grave<'_> {
    fn find(board: &Board) -> Option<Grave<'_>> {
        let is_even = |set: Nine| matches!(count(set), 0 | 2);
        let mut grave = Grave { board, roofs: 0, extras: [0; CELLS], all_extras: 0 };
        let mut bare = board.clone();
        for house in 0..HOUSES {
            for digit in (0..9).filter(|&digit| !is_even(board.places(house)[digit])) {
                let members = board.members(Group::of_digit(house, digit));
                let mut crowded = members.map(Candidate::cell).filter(|&cell| count(board.digits(cell)) > 2);
                let cell = crowded.next()?;
                if crowded.next().is_none() {
                    grave.roofs |= 1 << cell;
                    grave.extras[cell] |= 1 << digit;
                    grave.all_extras |= 1 << digit;
                    bare.remove(Candidate::new(cell, digit));
                }
            }
            if !grave.can_give_a_step() {
                return None;
            }
        }
        let cells_fit = (0..CELLS).all(|cell| board.digits(cell) == 0 || count(bare.digits(cell)) == 2);
        let houses_fit = (0..HOUSES).all(|house| bare.places(house).iter().all(|&places| is_even(places)));
        (grave.roofs != 0 && cells_fit && houses_fit).then_some(grave)
    }

    /// Every type needs roofs that some cell sees. Most boards fail that within a few houses.
    fn can_give_a_step(&self) -> bool {
        common_peers(each_cell(self.roofs)) != 0 || self.shared_houses().next().is_some()
    }

    /// The houses that hold every roof.
    fn shared_houses(&self) -> impl Iterator<Item = usize> {
        let houses = each_cell(self.roofs).take(1).flat_map(houses_of);
        houses.filter(|&house| self.roofs & !cells_of(house) == 0)
    }

    /// Type 2.
    fn one_extra_digit(&self) -> Option<Found> {
        if count(self.all_extras) != 1 {
            return None;
        }
        Found::removing_as(
            StepName::Bug2,
            1,
            self.board.candidates(common_peers(each_cell(self.roofs)), self.all_extras),
        )
    }

    /// Type 4.
    fn common_digit(&self) -> Option<Found> {
        let [first, second] = each_cell(self.roofs).collect::<Vec<usize>>()[..] else {
            return None;
        };
        let common = self.board.digits(first) & self.board.digits(second) & !self.all_extras;
        if peers(first) >> second & 1 == 0 || count(common) != 1 {
            return None;
        }
        let removals =
            [first, second].map(|roof| self.board.candidates(1 << roof, !common & !self.extras[roof]));
        Found::removing_as(StepName::Bug4, 1, removals.concat())
    }

    /// Type 3: the extras act as one cell of a naked subset.
    fn naked_subset(&self) -> Option<Found> {
        if count(self.all_extras) == 1 {
            return None;
        }
        for house in self.shared_houses() {
            let is_roof = |place: &usize| self.roofs >> cell_at(house, *place) & 1 != 0;
            let others = (0..9)
                .filter(is_roof)
                .fold(self.board.empty_places(house), |left, place| left & !(1 << place));
            let sets = &self.board.digits_in(house);
            for size in 2..=6 {
                let search = TightSearch { sets, allowed: others, choose: size - 1, given: 0, width: size };
                for subset in search.all().into_iter().filter(|subset| self.all_extras & !subset.held == 0) {
                    let removals =
                        self.board.candidates(cells_at(house, others & !subset.chosen), subset.held);
                    if !removals.is_empty() {
                        return Found::removing_as(StepName::Bug3, size as u8, removals);
                    }
                }
            }
        }
        None
    }
}
