//! The search against brute force, at every width.

use std::collections::BTreeSet;

use super::base::Base;
use super::{Distance, neighbours, search, sets_of_givens};
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::shape::Shape;
use crate::puzzle::status::Status;
use crate::solver::Backend;
use crate::support::cancel::Cancel;
use crate::testing::{is_thorough, minimal_puzzles};
use crate::tools::Toolbox;

fn with(mut puzzle: Grid, cell: usize, digit: u8) -> Grid {
    puzzle.0[cell] = digit;
    puzzle
}

fn one_fewer(puzzle: &Grid) -> impl Iterator<Item = Grid> {
    (0..CELLS).filter(|&cell| puzzle.0[cell] != 0).map(|cell| with(*puzzle, cell, 0))
}

fn one_more(puzzle: &Grid) -> impl Iterator<Item = Grid> {
    let blanks = (0..CELLS).filter(|&cell| puzzle.0[cell] == 0);
    let all = blanks.flat_map(move |cell| (1..=9).map(move |digit| with(*puzzle, cell, digit)));
    all.filter(|fuller| Shape::NINE.clash(&fuller.0).is_none())
}

fn with_status(puzzles: &BTreeSet<Grid>, status: Status) -> Vec<Grid> {
    let puzzles: Vec<Grid> = puzzles.iter().copied().collect();
    let answers = crate::solve_all(&puzzles, &crate::Options::default()).unwrap().answers;
    puzzles
        .into_iter()
        .zip(answers)
        .filter(|(_, answer)| answer.status == status)
        .map(|(puzzle, _)| puzzle)
        .collect()
}

fn brute_force(seed: &Grid, distance: Distance) -> Vec<Grid> {
    let mut layer = BTreeSet::from([*seed]);
    for _ in 0..distance.remove {
        layer = layer.iter().flat_map(one_fewer).collect();
    }
    brute_force_from(layer, seed, distance.add)
}

fn brute_force_from(mut layer: BTreeSet<Grid>, seed: &Grid, add: u8) -> Vec<Grid> {
    let mut unique = with_status(&layer, Status::Unique);
    for _ in 0..add {
        // A puzzle that holds a unique or an unsolvable one is not both unique and minimal.
        layer = with_status(&layer, Status::Multiple).iter().flat_map(one_more).collect();
        unique.extend(with_status(&layer, Status::Unique));
    }
    let is_minimal = |puzzle: &&Grid| one_fewer(puzzle).all(|fewer| crate::count(&fewer, 2) == 2);
    let forms: BTreeSet<Grid> = unique.iter().filter(is_minimal).map(crate::canonical).collect();
    forms.into_iter().filter(|form| *form != crate::canonical(seed)).collect()
}

/// A minimal seed, and then one that is not minimal, one that is not unique, and two with no solution.
fn seeds(seed: u64) -> [Grid; 5] {
    let minimal = minimal_puzzles(1, seed)[0];
    let solution = crate::solve(&minimal).solution.unwrap();
    let (true_ones, false_ones): (Vec<Grid>, Vec<Grid>) =
        one_more(&minimal).partition(|fuller| fuller.view().allows(&solution.0));
    let blank = minimal.0.iter().position(|&digit| digit == 0).unwrap();
    let clashing = (1..=9)
        .map(|digit| with(minimal, blank, digit))
        .find(|fuller| Shape::NINE.clash(&fuller.0).is_some());
    [minimal, true_ones[7], one_fewer(&minimal).nth(3).unwrap(), false_ones[11], clashing.unwrap()]
}

fn compare(seeds: &[Grid], remove: u8, add: u8) {
    let distance = Distance { remove, add };
    let expected: Vec<Vec<Grid>> = seeds.iter().map(|seed| brute_force(seed, distance)).collect();
    assert!(expected.iter().any(|forms| !forms.is_empty()), "{distance:?}");
    for backend in Backend::all_for_tests() {
        let found = neighbours(seeds, distance, 1.0, &mut Toolbox::new(backend, &Cancel::default())).unwrap();
        assert_eq!(found, expected, "{distance:?} on {backend:?}");
    }
}

#[test]
fn up_to_one_added() {
    for seed in 0..if is_thorough() { 6 } else { 1 } {
        compare(&seeds(seed), 1, 0);
        compare(&seeds(seed), 1, 1);
        compare(&seeds(seed)[1..2], 2, 1);
        let fuller =
            crate::fill(&seeds(seed)[..1], 29..=29, seed, &crate::Options::default()).unwrap()[0].unwrap();
        let minimized = crate::minimize(&[fuller], seed, &crate::Options::default()).unwrap()[0].unwrap();
        let spare: Vec<usize> =
            (0..CELLS).filter(|&cell| fuller.0[cell] != minimized.0[cell]).take(3).collect();
        compare(
            &[spare.iter().fold(minimized, |puzzle, &cell| with(puzzle, cell, fuller.0[cell]))],
            spare.len() as u8,
            0,
        );
    }
}

#[test]
fn two_added() {
    let seeds = seeds(6);
    compare(if is_thorough() { &seeds } else { &seeds[3..] }, 1, 2);
}

/// A whole seed would take brute force hours, so this takes one base that has few solutions.
#[test]
fn three_added() {
    let seed = minimal_puzzles(1, 7)[0];
    let bases = sets_of_givens(&seed, 1).into_iter().map(|cells| Base::new(0, &seed, cells));
    let base = bases
        .filter(|base| crate::count(&base.puzzle, 1000) >= 12)
        .min_by_key(|base| crate::count(&base.puzzle, 1000))
        .unwrap();
    let expected = brute_force_from(BTreeSet::from([base.puzzle]), &seed, 3);
    assert!(expected.iter().any(|form| form.clues() == base.puzzle.clues() + 3));
    let found =
        search(vec![base], &[seed], 3, &mut Toolbox::new(Backend::best(), &Cancel::default())).unwrap();
    let forms: BTreeSet<Grid> = found.into_iter().map(|(_, form)| form).collect();
    assert_eq!(forms.into_iter().collect::<Vec<_>>(), expected);
}

#[test]
fn a_seed_with_too_few_givens_has_none() {
    let found = neighbours(
        &[Grid::EMPTY, with(Grid::EMPTY, 0, 1)],
        Distance { remove: 1, add: 3 },
        1.0,
        &mut Toolbox::new(Backend::best(), &Cancel::default()),
    );
    assert_eq!(found.unwrap(), [[], []]);
}
