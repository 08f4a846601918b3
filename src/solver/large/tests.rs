//! Holds the boards and the SAT solver to plain backtracking, for every shape of box.

use std::time::Duration;

use super::*;
use crate::kinds::{Puzzle, generate_with_box};
use crate::puzzle::cells::Cells;
use crate::puzzle::shape::Shape;
use crate::puzzle::status::Status;
use crate::solver::{Batch, Goal, Solver};
use crate::support::cancel::Cancel;
use crate::support::random::Random;
use crate::testing::{oracle_of, rounds};
use crate::{Options, Target};

const LISTED: usize = 6;

fn shapes() -> impl Iterator<Item = Shape> {
    (2..=5).flat_map(|height| (2..=5).filter_map(move |width| Shape::new(height, width)))
}

fn full_grids(shape: Shape, count: usize) -> Vec<Puzzle> {
    let target = Target { clues: Some(shape.cells() as u16..=shape.cells() as u16), ..Target::default() };
    generate_with_box(count, (shape.box_height(), shape.box_width()), 1, &target, &Options::default())
        .unwrap()
}

/// Full grids with holes, every third with a wrong given. Some lack a few digits altogether, and so need guesses.
fn cases(shape: Shape) -> Vec<(Puzzle, Vec<Cells>)> {
    let mut random = Random::new(2, shape.cells() as u64);
    let mut cases = Vec::new();
    for (number, mut puzzle) in full_grids(shape, rounds(144)).into_iter().enumerate() {
        let holes = 10 + random.below(20 + 200 / shape.side());
        let lacking = [0, 0, 2, 3][number % 4];
        let holes = if lacking > 0 { holes / 4 } else { holes };
        puzzle
            .givens
            .iter_mut()
            .filter(|digit| **digit <= lacking || random.below(100) < holes)
            .for_each(|digit| *digit = 0);
        let cell = random.below(shape.cells());
        if number % 3 == 0 {
            puzzle.givens[cell] = 1 + random.below(shape.side()) as u8;
        }
        cases.extend(oracle_of(puzzle.view(), LISTED).map(|solutions| (puzzle, solutions)));
    }
    for solutions in 0..=2 {
        assert!(cases.iter().any(|(_, found)| found.len().min(2) == solutions), "{shape}: {solutions}");
    }
    cases
}

fn solutions(search: &mut LargeSearch, most: usize) -> Vec<Cells> {
    let mut found = Vec::new();
    while found.len() < most && search.has_more(&Cancel::default()).unwrap() {
        found.push(Cells::blank(search.space.shape));
        search.write_solution(found.last_mut().unwrap());
    }
    found
}

/// With no guesses to spend, every question goes to the SAT solver.
#[test]
fn counts_and_lists_are_exact_whatever_the_budget() {
    for shape in shapes() {
        let cases = cases(shape);
        let backends = Backend::all_for_tests().into_iter().map(|backend| (backend, 1000));
        for (backend, budget) in backends.chain([(Backend::best(), 0), (Backend::best(), 2)]) {
            let mut search = LargeSearch::new(shape.into(), backend);
            search.space.budget = budget;
            for (puzzle, expected) in &cases {
                search.begin(puzzle.view());
                let mut found = solutions(&mut search, LISTED);
                assert!(found.iter().all(|grid| puzzle.view().is_solved_by(grid)), "{shape} {puzzle}");
                if let Some(witness) = found.last() {
                    search.begin_ascending(puzzle.view(), witness);
                    assert_eq!(&solutions(&mut search, LISTED), expected, "{shape} {budget} {puzzle}");
                }
                found.sort();
                found.dedup();
                assert_eq!(found.len(), expected.len(), "{shape} {budget} {puzzle}");
            }
        }
    }
}

#[test]
fn every_shape_gets_the_one_answer() {
    for shape in shapes() {
        for (puzzle, expected) in cases(shape) {
            let batch = Batch::of_one(puzzle.view()).solved(Solver::Lanes, Backend::best(), Goal::ANSWER);
            assert_eq!(batch.verdicts[0].count, expected.len().min(2) as u64, "{shape} {puzzle}");
            assert_eq!(batch.solution(0), expected.first().map(|cells| &cells[..]), "{shape} {puzzle}");
        }
    }
}

#[test]
fn the_empty_grid_has_its_smallest_solution() {
    for shape in shapes() {
        let empty = Puzzle::new(shape, Cells::blank(shape));
        let batch = Batch::of_one(empty.view()).solved(Solver::Lanes, Backend::best(), Goal::ANSWER);
        let answer = batch.solution(0).unwrap();
        assert!(empty.view().is_solved_by(answer) && answer[..shape.side()].is_sorted(), "{shape}");
        // Backtracking cannot finish the larger ones, but can from far enough in.
        let smallest_from = |given: usize| {
            let mut rest = Puzzle::new(shape, answer.into());
            rest.givens[given..].fill(0);
            oracle_of(rest.view(), 1)
        };
        let smallest = (0..shape.side()).find_map(|rows| smallest_from(rows * shape.side())).unwrap();
        assert_eq!(&smallest[0][..], answer, "{shape}");
    }
}

#[test]
fn the_sat_solver_pauses_so_that_a_timeout_can_stop_it() {
    // Thirteen cells of a row lack the same thirteen digits, and no SAT solver is quick to count to that.
    let shape = Shape::new(5, 5).unwrap();
    let mut search = LargeSearch::new(shape.into(), Backend::best());
    search.space.budget = 0;
    let empty = Puzzle::new(shape, Cells::blank(shape));
    let is_narrow = |cell: usize| cell < 25 && cell.is_multiple_of(2);
    search.begin_among(empty.view(), &|cell| if is_narrow(cell) { 0xfff } else { shape.all_digits() });
    assert!((0..5).all(|_| search.search_on() == Advance::OutOfSteps));

    let goal = Goal { timeout: Some(Duration::from_nanos(1)), ..Goal::ANSWER };
    let batch = Batch::of_one(empty.view()).solved(Solver::Lanes, Backend::best(), goal);
    assert_eq!(batch.verdicts[0].status, Status::Timeout);
}
