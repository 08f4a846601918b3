//! A rule that is too dear for the lanes, for the root of a search that takes long.
//!
//! A solution pairs the cells of each unit with the digits, and for each digit the rows with the columns.
//! A candidate that lies in no such full pairing can go. This is Régin's all-different filtering.
//! It sees at once what a search sees only after trying every order, such as five rows that have four
//! columns left for a digit.

use kernel::Node;
use kernel::grid::UNITS;

use crate::puzzle::grid::CELLS;

/// For each of nine things, the set of nine partners that it may take.
type Choices = [u16; 9];

fn members(set: u16) -> impl Iterator<Item = usize> {
    (0..9).filter(move |member| set >> member & 1 == 1)
}

/// Finds `thing` a partner, moving others on if need be. `takers` says who has each partner.
fn find_partner(thing: usize, choices: &Choices, takers: &mut [Option<usize>; 9], tried: &mut u16) -> bool {
    for partner in members(choices[thing]) {
        if *tried >> partner & 1 == 1 {
            continue;
        }
        *tried |= 1 << partner;
        if takers[partner].is_none_or(|other| find_partner(other, choices, takers, tried)) {
            takers[partner] = Some(thing);
            return true;
        }
    }
    false
}

/// The choices that lie in some full pairing. None does if there is no such pairing.
fn pairable(choices: &Choices) -> Choices {
    let mut takers = [None; 9];
    if !(0..9).all(|thing| find_partner(thing, choices, &mut takers, &mut 0)) {
        return [0; 9];
    }
    let takers = takers.map(|taker| taker.unwrap_or_default());
    // By partner: where its taker could move, where the takers of those could, and so on.
    let mut reach: Choices = takers.map(|taker| choices[taker]);
    for through in 0..9 {
        for from in 0..9 {
            if reach[from] >> through & 1 == 1 {
                reach[from] |= reach[through];
            }
        }
    }
    // A thing can take another partner if the moves that follow lead back to its own.
    let mut kept = [0; 9];
    for (own, &thing) in takers.iter().enumerate() {
        for partner in members(choices[thing]) {
            kept[thing] |= (reach[partner] >> own & 1) << partner;
        }
    }
    kept
}

fn filter_units(cells: &mut [u16; CELLS]) {
    for unit in &UNITS {
        let kept = pairable(&unit.map(|cell| cells[usize::from(cell)]));
        for (&cell, digits) in unit.iter().zip(kept) {
            cells[usize::from(cell)] = digits;
        }
    }
}

fn filter_digit(cells: &mut [u16; CELLS], digit: usize) {
    let mut columns_by_row = [0; 9];
    for (cell, digits) in cells.iter().enumerate() {
        columns_by_row[cell / 9] |= (digits >> digit & 1) << (cell % 9);
    }
    let kept = pairable(&columns_by_row);
    for (cell, digits) in cells.iter_mut().enumerate() {
        if kept[cell / 9] >> (cell % 9) & 1 == 0 {
            *digits &= !(1 << digit);
        }
    }
}

/// It has the same solutions as `root`.
pub(super) fn filtered(root: &Node) -> Node {
    let mut cells: [u16; CELLS] = std::array::from_fn(|cell| root.digits(cell));
    loop {
        let before = cells;
        filter_units(&mut cells);
        (0..9).for_each(|digit| filter_digit(&mut cells, digit));
        if cells == before {
            return Node::of_sets(|cell| cells[cell]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    fn can_pair(choices: &[u16], taken: u16) -> bool {
        let Some((first, rest)) = choices.split_first() else { return true };
        members(first & !taken).any(|partner| can_pair(rest, taken | 1 << partner))
    }

    #[test]
    fn exactly_the_choices_of_full_pairings_are_kept() {
        let mut random = Random::new(1, 0);
        let mut partly_kept = 0;
        for _ in 0..200 {
            let choices: Choices =
                std::array::from_fn(|_| (0..4).fold(0, |set, _| set | 1 << random.below(9)));
            let mut expected = [0; 9];
            for thing in 0..9 {
                for partner in members(choices[thing]) {
                    let mut forced = choices;
                    forced[thing] = 1 << partner;
                    expected[thing] |= u16::from(can_pair(&forced, 0)) << partner;
                }
            }
            assert_eq!(pairable(&choices), expected, "{choices:?}");
            partly_kept += usize::from(expected != choices && expected != [0; 9]);
        }
        assert!(partly_kept > 20);
    }
}
