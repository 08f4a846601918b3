//! Holds the single solver, and the lane solver on every back end, to plain backtracking.

use std::time::Duration;

use kernel::Lanes;

use super::lanes::{LaneSolver, Lister, Node, Prover};
use super::*;
use crate::puzzle::grid::Grid;
use crate::puzzle::shape::Shape;
use crate::puzzle::status::Status;
use crate::support::cancel::Cancel;
use crate::support::random::Random;
use crate::support::simd::Simd;
use crate::testing::{grid, minimal_puzzles, mixed_puzzles, oracle, traps};
use crate::tools::transform::transforms;

fn back_ends() -> impl Iterator<Item = Backend> {
    Backend::all_for_tests().into_iter()
}

/// The puzzles that the oracle can manage, each with its first solutions.
fn cases(count: usize, seed: u64, limit: usize) -> (Vec<Grid>, Vec<Vec<Grid>>) {
    mixed_puzzles(count, seed)
        .into_iter()
        .filter_map(|puzzle| Some((puzzle, oracle(&puzzle, limit)?)))
        .unzip()
}

fn lanes(goal: Goal, puzzles: &[Grid]) -> Batch {
    Batch::of(puzzles).solved(Solver::Lanes, Backend::best(), goal)
}

#[test]
fn every_back_end_that_should_run_here_does() {
    let found: Vec<Simd> = Backend::available().map(Backend::simd).collect();
    assert_eq!(found.contains(&Simd::Sse2), cfg!(target_arch = "x86_64"));
    assert_eq!(found.contains(&Simd::Neon), cfg!(all(target_arch = "aarch64", target_endian = "little")));
    #[cfg(target_arch = "x86_64")]
    assert_eq!(
        [found.contains(&Simd::Avx2), found.contains(&Simd::Avx512)],
        [is_x86_feature_detected!("avx2"), is_x86_feature_detected!("avx512bw")]
    );
    assert_eq!(found.last(), Some(&Simd::Portable));
}

#[test]
fn lanes_answer_as_backtracking_does_at_sizes_around_the_lane_count() {
    let (puzzles, expected) = cases(1500, 1, 2);
    for solutions in 0..=2 {
        assert!(expected.iter().filter(|found| found.len() == solutions).count() > 100);
    }
    for backend in back_ends() {
        let mut solver = new_solver(Solver::Lanes, Shape::NINE.into(), backend, Goal::ANSWER);
        for size in [0, 1, 2, 127, 128, 129, 255, 256, 257, 511, 512, 513, 1025] {
            let first = size * 7 % (puzzles.len() - size);
            let batch = Batch::of(&puzzles[first..first + size]).solved_by(&mut *solver);
            for (index, expected) in expected[first..first + size].iter().enumerate() {
                let found = (batch.verdicts[index].status, batch.answer(index));
                let status = Goal::ANSWER.status(expected.len() as u64);
                assert_eq!(found, (status, expected.first().copied()), "{backend:?} {}", batch.puzzle(index));
            }
        }
    }
}

fn assert_answers(batch: &Batch, expected: &[Vec<Grid>]) {
    for (index, expected) in expected.iter().enumerate() {
        let found = (batch.verdicts[index].status, batch.answer(index));
        let status = Goal::ANSWER.status(expected.len() as u64);
        assert_eq!(found, (status, expected.first().copied()), "{}", batch.puzzle(index));
    }
}

#[test]
fn the_single_solver_answers_as_backtracking_does() {
    let (puzzles, expected) = cases(1500, 7, 2);
    assert_answers(&Batch::of(&puzzles).solved(Solver::Single, Backend::best(), Goal::ANSWER), &expected);
    for (puzzle, expected) in puzzles.iter().zip(&expected) {
        assert_eq!(crate::solve(puzzle).solution, expected.first().copied());
        assert_eq!(crate::count(puzzle, 2), expected.len() as u64);
    }
}

fn dataset(text: &str) -> Vec<Grid> {
    text.lines().map(grid).collect()
}

/// Hard puzzles bring on the dear rule and spreading, and those with several solutions cell order.
#[test]
fn no_habit_that_earlier_puzzles_teach_the_lanes_changes_an_answer() {
    let (mut puzzles, mut expected) = cases(400, 8, 2);
    let hard = dataset(include_str!("../../datasets/hard.txt"));
    let answers = Batch::of(&hard[..4]).solved(Solver::Backtrack, Backend::best(), Goal::ANSWER);
    puzzles.extend(&hard[..4]);
    expected.extend((0..4).map(|index| vec![answers.answer(index).unwrap()]));
    for (puzzle, solution, status) in traps() {
        puzzles.push(puzzle);
        expected.push(solution.into_iter().cycle().take(1 + usize::from(status == "multiple")).collect());
    }
    let lessons = [
        (hard.repeat(4), ["dear rule", "spreading"].as_slice()),
        (dataset(include_str!("../../datasets/multiple.txt")), &["cell order"]),
    ];
    for (backend, (lesson, habits)) in
        back_ends().flat_map(|backend| lessons.iter().map(move |each| (backend, each)))
    {
        for (puzzles, expected) in puzzles.chunks(128).zip(expected.chunks(128)) {
            let mut solver = LaneSolver::new(backend, Goal::ANSWER);
            let taught = Batch::of(lesson).solved_by(&mut solver);
            assert!(lesson.iter().enumerate().all(|(at, puzzle)| taught.answer(at).unwrap().solves(puzzle)));
            assert_eq!(solver.habits(), *habits, "{backend:?}");
            assert_answers(&Batch::of(puzzles).solved_by(&mut solver), expected);
        }
    }
}

#[test]
fn batches_that_share_the_lanes_come_back_in_order() {
    let puzzles = mixed_puzzles(1200, 2);
    let expected = lanes(Goal::ANSWER, &puzzles);
    let mut solver = new_solver(Solver::Lanes, Shape::NINE.into(), Backend::best(), Goal::ANSWER);
    let mut waiting = puzzles.chunks(97);
    let mut answers = Vec::new();
    while answers.len() < puzzles.len() {
        if solver.has_room() {
            waiting.next().into_iter().for_each(|chunk| solver.submit(Batch::of(chunk)));
        }
        solver.step();
        while let Some(batch) = solver.take_finished() {
            answers.extend((0..batch.len()).map(|index| batch.answer(index)));
        }
    }
    assert!(answers.iter().enumerate().all(|(index, answer)| *answer == expected.answer(index)));
}

#[test]
fn all_solvers_count_and_find_any_solution() {
    let (puzzles, expected) = cases(300, 3, 40);
    for solver in Solver::ALL.iter().copied() {
        let solve = |goal| Batch::of(&puzzles).solved(solver, Backend::best(), goal);
        let counted = solve(Goal { smallest: true, ..Goal::count(40) });
        let any = solve(Goal::solve(true, None));
        for (index, expected) in expected.iter().enumerate() {
            assert_eq!(
                (counted.verdicts[index].count, counted.answer(index)),
                (expected.len() as u64, expected.first().copied())
            );
            assert_eq!(
                any.answer(index).is_some_and(|found| found.solves(&puzzles[index])),
                !expected.is_empty()
            );
            assert!(matches!(any.verdicts[index].status, Status::Solved | Status::Unsolvable));
        }
    }
}

fn list(backend: Backend, puzzles: &[Grid], limit: u64) -> Vec<Vec<Grid>> {
    let mut listed = vec![Vec::new(); puzzles.len()];
    let emit = |puzzle: usize, solution: &Grid| {
        listed[puzzle].push(*solution);
        Ok(())
    };
    Lister::new(backend, &Cancel::default())
        .list(puzzles.iter().map(|puzzle| Node::new(&puzzle.0)).enumerate(), limit, emit)
        .unwrap();
    listed
}

#[test]
fn solutions_are_listed_in_the_order_of_backtracking() {
    let (puzzles, expected) = cases(200, 4, 30);
    back_ends().for_each(|backend| assert_eq!(list(backend, &puzzles, 30), expected));
    assert_eq!(list(Backend::best(), &[Grid::EMPTY], 20_000)[0], oracle(&Grid::EMPTY, 20_000).unwrap());
}

#[test]
fn a_large_count_is_exact() {
    let puzzle = grid("...9....7...76..58.7....4...9...13....4.3..2.1.5........347.6.......9............");
    let listed = list(Backend::best(), &[puzzle], u64::MAX).remove(0);
    assert!(
        listed.len() > 2000
            && listed.is_sorted_by(|a, b| a < b)
            && listed.iter().all(|found| found.solves(&puzzle))
    );
    let by_backtracking =
        Batch::of(&[puzzle]).solved(Solver::Backtrack, Backend::best(), Goal::count(u64::MAX));
    assert_eq!(by_backtracking.verdicts[0].count, listed.len() as u64);
    assert_eq!(lanes(Goal::count(u64::MAX), &[puzzle]).verdicts[0].count, listed.len() as u64);
    assert_eq!(crate::count(&puzzle, u64::MAX), listed.len() as u64);
}

#[test]
fn counts_are_exact_on_every_back_end_at_odd_and_even_limits() {
    let (puzzles, expected) = cases(150, 6, 60);
    assert!(expected.iter().filter(|found| (5..60).contains(&found.len())).count() > 5);
    for (backend, limit) in back_ends().flat_map(|backend| [3, 4, 7, 59, 60].map(|limit| (backend, limit))) {
        let batch = Batch::of(&puzzles).solved(Solver::Lanes, backend, Goal::count(limit));
        for (verdict, expected) in batch.verdicts.iter().zip(&expected) {
            assert_eq!(verdict.count, limit.min(expected.len() as u64), "{backend:?}");
        }
    }
}

/// Small regions that are left open often have mirrors, of every size.
#[test]
fn counts_are_exact_where_solutions_have_mirrors() {
    let mut random = Random::new(9, 0);
    let full = lanes(Goal::ANSWER, &minimal_puzzles(600, 9));
    let open_some_digits = |index| {
        let mut puzzle = full.answer(index).unwrap();
        let digits = 2 + random.below(3) as u8;
        puzzle
            .0
            .iter_mut()
            .filter(|digit| **digit <= digits && random.below(9) > 0)
            .for_each(|digit| *digit = 0);
        puzzle
    };
    let puzzles: Vec<Grid> = (0..600).map(open_some_digits).collect();
    let expected: Vec<Vec<Grid>> = puzzles.iter().map(|puzzle| oracle(puzzle, usize::MAX).unwrap()).collect();
    for backend in back_ends() {
        let goal = Goal { smallest: true, ..Goal::count(u64::MAX) };
        let batch = Batch::of(&puzzles).solved(Solver::Lanes, backend, goal);
        assert!(batch.verdicts.iter().zip(&expected).all(|(verdict, all)| verdict.count == all.len() as u64));
        assert_answers(&batch, &expected);
        assert!(batch.verdicts.iter().any(|verdict| verdict.count > 2 * u64::from(verdict.guesses) + 2));
    }
}

#[test]
fn traps_are_answered_with_few_guesses_however_they_are_turned() {
    for (puzzle, solution, status) in traps() {
        let turned = transforms(Shape::NINE, 5, 0).take(12).map(|transform| transform.of(&puzzle));
        let puzzles: Vec<Grid> = std::iter::once(puzzle).chain(turned).collect();
        // The lister reaches the smallest solution by another road.
        let listed = list(Backend::best(), &puzzles, 1);
        for solver in [Solver::Lanes, Solver::Single] {
            let batch = Batch::of(&puzzles).solved(solver, Backend::best(), Goal::ANSWER);
            assert_eq!(batch.answer(0), solution);
            for (index, verdict) in batch.verdicts.iter().enumerate() {
                assert_eq!(
                    (verdict.status.name(), batch.answer(index)),
                    (status, listed[index].first().copied())
                );
                assert!(verdict.guesses < 100_000, "{}", puzzles[index]);
            }
        }
        let solvable =
            Prover::new(Backend::best(), &Cancel::default()).solvable(&[Node::new(&puzzle.0)]).unwrap()[0];
        let count = lanes(Goal::count(3000), &[puzzle]).verdicts[0].count;
        assert_eq!(
            (solvable, count),
            (solution.is_some(), list(Backend::best(), &[puzzle], 3000)[0].len() as u64)
        );
    }
}

#[test]
fn a_timeout_ends_one_puzzle_and_spares_the_rest() {
    let goal = Goal { timeout: Some(Duration::from_nanos(1)), ..Goal::count(u64::MAX) };
    let full = oracle(&Grid::EMPTY, 1).unwrap()[0];
    for solver in Solver::ALL.iter().copied() {
        let batch = Batch::of(&[Grid::EMPTY, full, Grid([1; 81])]).solved(solver, Backend::best(), goal);
        let statuses: Vec<Status> = batch.verdicts.iter().map(|verdict| verdict.status).collect();
        assert_eq!(statuses, [Status::Timeout, Status::Unique, Status::Unsolvable], "{solver}");
    }
}

#[test]
fn a_full_set_of_lanes_cut_anywhere_has_exactly_the_lanes_below_the_cut() {
    for lanes in [128, 256, 512] {
        for count in 0..=lanes {
            let set = Lanes::of_plane(&[0xff; 64][..lanes / 8]).below(count);
            let mut found = Vec::new();
            set.for_each(|lane| found.push(lane));
            found.sort_unstable();
            assert_eq!((set.count(), found), (count, (0..count).collect()));
        }
    }
}
