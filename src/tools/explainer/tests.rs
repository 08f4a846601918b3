//! Known ratings, the soundness of every step, and that no shortcut changes a path.

use super::board::{Board, Scope};
use super::chains::{Chaining, Forcing};
use super::geometry::Candidate;
use super::ladder::LADDER;
use super::step::{Effect, Step};
use super::{BEYOND_THE_LADDER, End, Explainer, Extent, highest_rating, is_on_the_scale};
use crate::puzzle::grid::Grid;
use crate::support::cancel::Cancel;
use crate::testing::{grid, minimal_puzzles, rounds};

/// The ratings are those of Sudoku Explainer 1.2.1. The puzzles are our own, and public-domain ones
/// from the Sudoku Exchange puzzle bank.
fn rated() -> impl Iterator<Item = (Grid, u8)> {
    include_str!("../../../tests/inputs/explainer.csv").lines().skip(1).map(|line| {
        let (puzzle, rating) = line.split_once(',').unwrap();
        (grid(puzzle), rating.replace('.', "").parse().unwrap())
    })
}

/// They need dynamic chains, with patterns inside.
fn hard(count: usize) -> impl Iterator<Item = Grid> {
    include_str!("../../../datasets/hard.txt").lines().take(count).map(grid)
}

fn explainer() -> Explainer {
    Explainer::new(&Cancel::default())
}

fn is_sound(effect: &Effect, solution: &Grid) -> bool {
    let is_true = |candidate: &Candidate| usize::from(solution.0[candidate.cell()]) == candidate.digit() + 1;
    match effect {
        Effect::Place(candidate) => is_true(candidate),
        Effect::Remove(candidates) => !candidates.is_empty() && !candidates.iter().any(is_true),
    }
}

#[test]
fn known_ratings() {
    let mut explainer = explainer();
    for (puzzle, rating) in rated() {
        assert_eq!(explainer.rate(&puzzle, Extent::WHOLE).unwrap().rating, rating, "{puzzle}");
    }
    let full = crate::solve(&Grid::EMPTY).solution.unwrap();
    assert_eq!(explainer.rate(&full, Extent::WHOLE).unwrap(), Default::default());
}

#[test]
fn a_part_of_the_path_agrees_with_the_whole() {
    let mut explainer = explainer();
    for (puzzle, rating) in rated().filter(|&(_, rating)| rating < 85) {
        let whole = explainer.rate(&puzzle, Extent::WHOLE).unwrap();
        let opening = explainer.rate(&puzzle, Extent::Opening).unwrap();
        assert_eq!((opening.pearl, opening.diamond), (whole.pearl, whole.diamond), "{puzzle}");
        assert_eq!(explainer.rate(&puzzle, Extent::UpTo(rating)).unwrap(), whole, "{puzzle}");
        assert!(explainer.rate(&puzzle, Extent::UpTo(rating - 1)).unwrap().rating >= rating, "{puzzle}");
        assert!(highest_rating(whole.hardest.unwrap()).is_none_or(|highest| rating <= highest), "{puzzle}");
        assert!([rating, whole.pearl, whole.diamond].into_iter().all(is_on_the_scale), "{puzzle}");
    }
}

#[test]
fn no_step_removes_a_digit_of_the_solution() {
    let mut explainer = explainer();
    let mut hardest = 0;
    for puzzle in minimal_puzzles(rounds(6000), 24)
        .into_iter()
        .chain(rated().map(|(puzzle, _)| puzzle))
        .chain(hard(rounds(30)))
    {
        let solution = crate::solve(&puzzle).solution.unwrap();
        let see = |step: &Step| {
            assert!(is_sound(&step.effect, &solution), "{step:?} in {puzzle}");
            hardest = hardest.max(step.rating);
            true
        };
        assert_eq!(explainer.follow(&puzzle, BEYOND_THE_LADDER, see).unwrap(), End::Full, "{puzzle}");
    }
    assert!(hardest > 95, "{hardest}");
}

/// The plain search looks at the whole board for every step, and follows every branch.
#[test]
fn no_shortcut_changes_a_step() {
    let mut quick = explainer();
    let mut plain = explainer();
    plain.chains.is_plain = true;
    for puzzle in minimal_puzzles(rounds(1200), 25).into_iter().chain(hard(rounds(6))) {
        let mut board = Board::new(&puzzle);
        let see = |step: &Step| {
            let plain_step = plain.next_step(&board, &mut [Scope::ALL; LADDER.len()]).unwrap();
            assert_eq!(plain_step.as_ref(), Some(step), "{puzzle}");
            board.apply(&step.effect);
            true
        };
        quick.follow(&puzzle, BEYOND_THE_LADDER, see).unwrap();
    }
}

/// The board on which a puzzle first needs a dynamic chain.
fn stuck_board(puzzle: &Grid) -> Board {
    let mut explainer = explainer();
    let mut board = Board::new(puzzle);
    let scopes = || [Scope::ALL; LADDER.len()];
    while let Some(step) = explainer.next_step(&board, &mut scopes()).unwrap().filter(|step| step.rating < 88)
    {
        board.apply(&step.effect);
    }
    board
}

/// No puzzle of ours needs the higher levels, so they get boards that need less.
#[test]
fn every_nested_level_is_sound_and_needs_no_shortcut() {
    for (puzzle, _) in rated().filter(|&(_, rating)| rating >= 90).take(rounds(6)) {
        let solution = crate::solve(&puzzle).solution.unwrap();
        let board = stuck_board(&puzzle);
        let mut quick = explainer().chains;
        let mut plain = explainer().chains;
        plain.is_plain = true;
        assert!(quick.best(&board, Scope::ALL, Chaining::Simple).unwrap().is_none());
        for level in 1..=5 {
            let chaining = Chaining::Forcing(Forcing::Nested(level));
            let found = quick.best(&board, Scope::ALL, chaining).unwrap().unwrap();
            assert!(is_sound(&found.effect, &solution), "level {level} in {puzzle}");
            if level < 5 {
                let expected = plain.best(&board, Scope::ALL, chaining).unwrap().unwrap();
                assert_eq!(
                    (found.bonus, found.effect),
                    (expected.bonus, expected.effect),
                    "level {level} in {puzzle}"
                );
            }
        }
    }
}

#[test]
fn it_stops_within_a_puzzle() {
    let cancel = Cancel::default();
    let mut steps = 0;
    let stop = |_: &Step| {
        steps += 1;
        cancel.set();
        true
    };
    assert!(Explainer::new(&cancel).follow(&hard(1).next().unwrap(), BEYOND_THE_LADDER, stop).is_err());
    assert!(steps < 20, "{steps}");
}
