//! Unique rectangles and loops: cells in which two digits could swap, were it not for their extras.
//!
//! A cell of the loop that has other candidates, its *extras*, is a *roof*. The puzzle has one
//! solution, so some roof holds an extra.

use super::bits::{ALL_NINE, Cells, Nine, TightSearch, count, each, each_cell, has_several};
use super::board::Board;
use super::geometry::{cells_at, cells_of, common_peers, houses_of, places_of};
use super::step::Found;
use crate::puzzle::step_name::StepName;

/// Of all steps from all loops: the lowest rating, then the lowest type, then the first found.
pub(super) fn best(board: &Board) -> Option<Found> {
    let cells_with = board.cells_by_digit();
    let mut best = None;
    for start in each_cell(board.cells_of_size(2)) {
        let pair = board.digits(start);
        let holders = each(pair).fold(Cells::MAX, |cells, digit| cells & cells_with[digit]);
        let usable = usable_cells(holders, start);
        if usable != 0 {
            let mut walk = Walk { board, pair, start, holders, usable, best: &mut best };
            walk.enter(start, None, Path::default());
        }
    }
    best.map(|step| step.found)
}

/// A loop's cell has another in each of its houses. Empty if `start` is in no such set.
fn usable_cells(holders: Cells, start: usize) -> Cells {
    let has_partners =
        |cell: usize, among: Cells| houses_of(cell).iter().all(|&house| has_several(cells_of(house) & among));
    let mut usable = holders;
    while has_partners(start, usable) {
        let before = usable;
        for cell in each_cell(before) {
            if !has_partners(cell, usable) {
                usable &= !(1 << cell);
            }
        }
        if usable == before {
            return usable;
        }
    }
    0
}

struct LoopStep {
    /// Its type, from 1 to 4.
    kind: u8,
    found: Found,
}

/// The cells walked so far.
#[derive(Clone, Copy, Default)]
struct Path {
    cells: Cells,
    length: usize,
    roofs: Cells,
    /// The houses of the cells at even positions, and of those at odd ones.
    houses: [u32; 2],
    /// The extras of the roofs, and also of neighbours that were only tried. That hides some
    /// loops, as it does in the original.
    tally: Nine,
}

struct Walk<'a> {
    board: &'a Board,
    pair: Nine,
    start: usize,
    /// The cells that have both digits.
    holders: Cells,
    usable: Cells,
    best: &'a mut Option<LoopStep>,
}

impl Walk<'_> {
    /// `entered_by` is the house that led here.
    fn enter(&mut self, cell: usize, entered_by: Option<usize>, mut path: Path) {
        let houses = houses_of(cell).iter().fold(0, |set, house| set | 1 << house);
        let same_parity = &mut path.houses[path.length % 2];
        if *same_parity & houses != 0 {
            return;
        }
        *same_parity |= houses;
        path.cells |= 1 << cell;
        path.length += 1;
        if self.board.digits(cell) != self.pair {
            path.roofs |= 1 << cell;
        }

        for house in houses_of(cell).into_iter().filter(|&house| Some(house) != entered_by) {
            for next in each_cell(cells_of(house) & self.holders) {
                if next == self.start && path.length >= 4 && path.houses[0] == path.houses[1] {
                    self.judge(&path);
                }
                if path.cells >> next & 1 != 0 {
                    continue;
                }
                let extras = self.board.digits(next) & !self.pair;
                path.tally |= extras;
                let may_enter = extras == 0 || !has_several(path.roofs) || count(path.tally) == 1;
                if may_enter && self.usable >> next & 1 != 0 {
                    self.enter(next, Some(house), path);
                }
            }
        }
    }

    fn judge(&mut self, path: &Path) {
        let board = self.board;
        let bonus = match path.length {
            4 => 0,
            6 => 1,
            8 => 2,
            _ => 5,
        };
        let extras = each_cell(path.roofs).fold(0, |digits, roof| digits | board.digits(roof)) & !self.pair;
        if !has_several(path.roofs) {
            self.offer(
                1,
                Found::removing_as(StepName::Unique1, bonus, board.candidates(path.roofs, self.pair)),
            );
            return;
        }
        if count(extras) == 1 {
            let victims = common_peers(each_cell(path.roofs));
            self.offer(2, Found::removing_as(StepName::Unique2, bonus, board.candidates(victims, extras)));
        }
        if let [first, second] = each_cell(path.roofs).collect::<Vec<usize>>()[..] {
            let shared = Roofs::in_shared_houses(board, self.pair, first, second);
            if count(extras) > 1 {
                for size in count(extras)..=4 {
                    for roofs in &shared {
                        self.offer(3, roofs.naked_subset(size, bonus));
                        self.offer(3, roofs.hidden_subset(size, bonus));
                    }
                }
            }
            let is_confined = |digit: &usize| shared.iter().any(|roofs| roofs.confine(*digit));
            if let Some(digit) = each(self.pair).find(is_confined) {
                let removals = board.candidates(path.roofs, self.pair & !(1 << digit));
                self.offer(4, Found::removing_as(StepName::Unique4, bonus, removals));
            }
        }
    }

    fn offer(&mut self, kind: u8, found: Option<Found>) {
        let Some(found) = found else { return };
        if self.best.as_ref().is_none_or(|best| (found.bonus, kind) < (best.found.bonus, best.kind)) {
            *self.best = Some(LoopStep { kind, found });
        }
    }
}

/// A loop's only two roofs, in a house that they share.
struct Roofs<'a> {
    board: &'a Board,
    pair: Nine,
    house: usize,
    places: Nine,
    extras: Nine,
    /// The extras that both have.
    common_extras: Nine,
}

impl Roofs<'_> {
    fn in_shared_houses(board: &Board, pair: Nine, first: usize, second: usize) -> Vec<Roofs<'_>> {
        let is_shared = |kind: &usize| houses_of(first)[*kind] == houses_of(second)[*kind];
        let in_house = |kind: usize| Roofs {
            board,
            pair,
            house: houses_of(first)[kind],
            places: 1 << places_of(first)[kind] | 1 << places_of(second)[kind],
            extras: (board.digits(first) | board.digits(second)) & !pair,
            common_extras: board.digits(first) & board.digits(second) & !pair,
        };
        (0..3).filter(is_shared).map(in_house).collect()
    }

    /// Whether the digit has no other place in the house.
    fn confine(&self, digit: usize) -> bool {
        self.board.places(self.house)[digit] == self.places
    }

    /// The extras act as one cell of a naked subset.
    fn naked_subset(&self, size: usize, bonus: u8) -> Option<Found> {
        let empty = self.board.empty_places(self.house);
        if count(empty) < 2 * size {
            return None;
        }
        let others = empty & !self.places;
        let sets = &self.board.digits_in(self.house);
        let search = TightSearch { sets, allowed: others, choose: size - 1, given: self.extras, width: size };
        search.all().into_iter().find_map(|subset| {
            let sure_digits =
                each(subset.chosen).fold(self.common_extras, |digits, place| digits | sets[place]);
            if sure_digits != subset.held {
                return None;
            }
            let victims = cells_at(self.house, others & !subset.chosen);
            let removals = self.board.candidates(victims, subset.held);
            Found::removing_as(StepName::Unique3Naked, bonus + size as u8 - 1, removals)
        })
    }

    /// The roofs act as one place of a hidden subset, which has both digits of the loop.
    fn hidden_subset(&self, size: usize, bonus: u8) -> Option<Found> {
        if count(self.board.empty_places(self.house)) <= 2 * size {
            return None;
        }
        let sets = &self.board.places(self.house).map(|places| places & !self.places);
        let missing = (0..9).filter(|&digit| sets[digit] != 0).fold(0, |digits, digit| digits | 1 << digit);
        let allowed = missing & !self.pair & !self.extras;
        let given = each(self.pair).fold(0, |places, digit| places | sets[digit]);
        let search = TightSearch { sets, allowed, choose: size - 2, given, width: size - 1 };
        search.all().into_iter().find_map(|subset| {
            let other_digits = ALL_NINE & !subset.chosen & !self.pair;
            let removals = self.board.candidates(cells_at(self.house, subset.held), other_digits);
            Found::removing_as(StepName::Unique3Hidden, bonus + size as u8 - 2, removals)
        })
    }
}
