//! Holds every path that pencilmarks and small grids take to plain backtracking.

use super::*;
use crate::puzzle::any::{Puzzle, PuzzleView};
use crate::puzzle::cells::Cells;
use crate::puzzle::grid::Grid;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::pencilmarks::Pencilmarks;
use crate::puzzle::size::Size;
use crate::puzzle::status::Status;
use crate::support::cancel::Cancel;
use crate::support::random::Random;
use crate::testing::{minimal_puzzles, oracle_of, rounds, traps};
use crate::tools::Toolbox;

const LISTED: usize = 12;

/// The puzzles that the oracle can manage, each with its first solutions.
fn cases(puzzles: impl Iterator<Item = Puzzle>) -> (Batch, Vec<Vec<Cells>>) {
    let mut batch = Batch::default();
    let mut expected = Vec::new();
    for puzzle in puzzles {
        if let Some(solutions) = oracle_of(puzzle.view(), LISTED) {
            if expected.is_empty() {
                batch.clear_for(puzzle.kind());
            }
            batch.puzzles.push(puzzle.view());
            expected.push(solutions);
        }
    }
    for solutions in 0..=2 {
        assert!(expected.iter().filter(|found| found.len().min(2) == solutions).count() > 30, "{solutions}");
    }
    (batch, expected)
}

fn assert_every_path(solver: Solver, backend: Backend, (batch, expected): &(Batch, Vec<Vec<Cells>>)) {
    let solve = |goal| batch.clone().solved(solver, backend, goal);
    let [answers, any, counts] =
        [Goal::ANSWER, Goal::solve(true, None), Goal::count(LISTED as u64)].map(solve);
    let mut listed = vec![Vec::new(); expected.len()];
    let emit = |index: usize, grid: &[u8]| {
        listed[index].push(Cells::from(grid));
        Ok(())
    };
    Toolbox::new(backend, &Cancel::default()).oracle().list(&answers, LISTED as u64, emit).unwrap();
    for (index, expected) in expected.iter().enumerate() {
        let puzzle = batch.puzzle(index);
        let status = Goal::ANSWER.status(expected.len() as u64);
        assert_eq!(
            (answers.verdicts[index].status, answers.solution(index)),
            (status, expected.first().map(|cells| &cells[..])),
            "{puzzle}"
        );
        assert_eq!(
            any.solution(index).map(|found| puzzle.is_solved_by(found)),
            expected.first().map(|_| true)
        );
        assert_eq!(
            (counts.verdicts[index].count, &listed[index]),
            (expected.len() as u64, expected),
            "{puzzle}"
        );
    }
}

/// Around a solution, with any share of the other candidates. In some, two digits may swap, and some
/// lose a digit of the solution.
fn random_pencilmarks(count: usize, seed: u64) -> impl Iterator<Item = Puzzle> {
    let mut random = Random::new(seed, 0);
    minimal_puzzles(count, seed).into_iter().map(move |puzzle| {
        let solution = crate::solve(&puzzle).solution.unwrap();
        let share = 10 + random.below(40);
        let mut sets = solution.0.map(|digit| {
            (0..9)
                .fold(1 << (digit - 1), |set: u16, other| set | u16::from(random.below(100) < share) << other)
        });
        let swaps = random.below(3) == 0;
        sets.iter_mut().filter(|set| swaps && **set & 3 != 0).for_each(|set| *set |= 3);
        for cell in (0..random.below(2)).map(|_| random.below(81)) {
            sets[cell] &= !(1 << (solution.0[cell] - 1));
        }
        Pencilmarks::of_sets(|cell| sets[cell]).into()
    })
}

#[test]
fn pencilmarks_are_answered_counted_and_listed_as_backtracking_does() {
    let cases = cases(random_pencilmarks(rounds(900).max(300), 1));
    for backend in Backend::all_for_tests() {
        assert_every_path(Solver::Lanes, backend, &cases);
    }
    assert_every_path(Solver::Single, Backend::best(), &cases);
    assert_every_path(Solver::Backtrack, Backend::best(), &cases);
}

#[test]
fn a_search_that_is_paused_again_and_again_loses_and_doubles_nothing() {
    const MOST: usize = 200;
    let mut random = Random::new(3, 0);
    let thinned = minimal_puzzles(rounds(600), 3).into_iter().map(|mut puzzle| {
        (0..random.below(8)).for_each(|_| puzzle.0[random.below(81)] = 0);
        Puzzle::from(puzzle)
    });
    for puzzles in [thinned.collect::<Vec<Puzzle>>(), random_pencilmarks(rounds(600), 3).collect()] {
        let mut batch = Batch::new(puzzles[0].kind());
        let mut expected = Vec::new();
        for puzzle in &puzzles {
            if let Some(solutions) = oracle_of(puzzle.view(), MOST) {
                batch.puzzles.push(puzzle.view());
                expected.push((solutions.len() as u64, solutions.first().cloned()));
            }
        }
        assert!(expected.iter().filter(|(count, _)| (3..MOST as u64).contains(count)).count() > 5);
        for backend in Backend::all_for_tests() {
            let [counts, answers] = [Goal::count(MOST as u64), Goal::ANSWER].map(|goal| {
                let solver = lanes::LaneSolver::new(backend, goal);
                batch.clone().solved_by(&mut solver.with_short_turns(batch.kind().has_candidates()))
            });
            for (index, &(count, ref smallest)) in expected.iter().enumerate() {
                assert_eq!(counts.verdicts[index].count, count, "{}", batch.puzzle(index));
                assert_eq!(answers.verdicts[index].status, Goal::ANSWER.status(count));
                assert_eq!(answers.solution(index), smallest.as_deref());
            }
        }
    }
}

/// In five rows, two digits have the same five columns, and in one of those they need the same cell.
#[test]
fn a_pigeonhole_is_refuted_however_it_is_turned() {
    let puzzle: Puzzle = include_str!("../../tests/inputs/pigeonhole.txt").trim().parse().unwrap();
    let marks = puzzle.view().candidates.unwrap();
    let mut random = Random::new(4, 0);
    let mut batch = Batch::new(PuzzleKind::PENCILMARKS);
    for _ in 0..rounds(60) {
        let [rows, columns, digits] = [(); 3].map(|()| {
            let mut order: Vec<usize> = (0..9).collect();
            random.shuffle(&mut order);
            order
        });
        let is_transposed = random.below(2) == 0;
        let turned = Pencilmarks::of_sets(|cell| {
            let [row, column] = if is_transposed { [cell % 9, cell / 9] } else { [cell / 9, cell % 9] };
            let own = marks.digits(9 * rows[row] + columns[column]);
            (0..9).fold(0, |set, digit| set | (own >> digits[digit] & 1) << digit)
        });
        batch.puzzles.push(Puzzle::from(turned).view());
    }
    for verdict in batch.solved(Solver::Lanes, Backend::best(), Goal::ANSWER).verdicts {
        assert_eq!(verdict.status, Status::Unsolvable);
        assert!(verdict.guesses < 70_000);
    }
}

/// The smallest solution, by asking for each cell which candidates leave any.
fn smallest_by_asking(puzzle: &Puzzle) -> Grid {
    let mut tools = Toolbox::new(Backend::best(), &Cancel::default());
    let mut node = lanes::Node::from(puzzle.view());
    for cell in 0..81 {
        let choices: Vec<_> = (0..9).map(|digit| node.with(cell, node.digits(cell) & 1 << digit)).collect();
        node = choices[tools
            .oracle()
            .prover()
            .solvable(&choices)
            .unwrap()
            .iter()
            .position(|&solvable| solvable)
            .unwrap()];
    }
    Grid(node.solution())
}

/// These trap cell order, and so go through the witness, which must not bring back what was ruled out.
#[test]
fn the_witness_keeps_to_the_candidates() {
    let mut batch = Batch::new(PuzzleKind::PENCILMARKS);
    let mut expected = Vec::new();
    for (grid, answer, _) in traps().filter(|(_, _, status)| *status == "multiple") {
        for ruled_out in (0..81).filter(|&cell| grid.0[cell] == 0).step_by(13) {
            let without =
                |cell: usize| if cell == ruled_out { lanes::digit_set(answer.unwrap().0[cell]) } else { 0 };
            let puzzle =
                Puzzle::from(Pencilmarks::of_sets(|cell| lanes::digit_set(grid.0[cell]) & !without(cell)));
            if solve_alone(puzzle.view(), Goal::UNIQUENESS).0.status.has_solution() {
                batch.puzzles.push(puzzle.view());
                expected.push(smallest_by_asking(&puzzle));
            }
        }
    }
    assert!(expected.len() > 10);
    for solver in [Solver::Lanes, Solver::Single] {
        let answers = batch.clone().solved(solver, Backend::best(), Goal::ANSWER);
        assert!((0..batch.len()).map(|index| answers.answer(index).unwrap()).eq(expected.iter().copied()));
    }
}

#[test]
fn small_grids_are_answered_counted_and_listed_as_backtracking_does() {
    for size in [Size::Four, Size::Six] {
        let mut random = Random::new(2, 0);
        let options = (&crate::Target::default(), &crate::Options::default());
        let vary = |mut puzzle: Puzzle| {
            for _ in 0..random.below(4) {
                puzzle.givens[random.below(size.shape().cells())] =
                    (random.below(2) * random.below(size.shape().side() + 1)) as u8;
            }
            puzzle
        };
        let cases =
            cases(crate::kinds::generate(600, size, 2, options.0, options.1).unwrap().into_iter().map(vary));
        assert_every_path(Solver::Single, Backend::best(), &cases);
        assert_every_path(Solver::Backtrack, Backend::best(), &cases);
    }
}

/// The pipeline looks for Ctrl-C between two steps.
#[test]
fn every_solver_ends_a_step_within_a_long_count() {
    for (solver, size) in Solver::ALL.iter().flat_map(|&solver| [(solver, Size::Six), (solver, Size::Nine)]) {
        let mut solver = new_solver(solver, size.shape().into(), Backend::best(), Goal::count(u64::MAX));
        solver.submit(Batch::of_one(PuzzleView::of(size.shape(), &Cells::blank(size.shape()))));
        for _ in 0..10 {
            solver.step();
            assert!(solver.take_finished().is_none());
        }
    }
}
