//! Holds the solver of variants to plain backtracking, on random rules of every name.

use std::collections::HashSet;
use std::time::Duration;

use crate::kinds::Puzzle;
use crate::puzzle::cells::Cells;
use crate::puzzle::rules::Name;
use crate::puzzle::rules::regions::neighbours;
use crate::puzzle::shape::Shape;
use crate::puzzle::status::Status;
use crate::solver::backtrack::Backtrack;
use crate::solver::search::Search;
use crate::solver::{Backend, Batch, Goal, Oracle, Solver};
use crate::support::cancel::Cancel;
use crate::support::random::Random;
use crate::testing::rounds;

const COUNTED: usize = 12;

/// Any rule of this name. Its cells are a random walk, which may cross itself.
fn draw_rule(name: Name, full: &[u8], random: &mut Random) -> String {
    let side = full.len().isqrt();
    let mut walk = vec![random.below(full.len())];
    for _ in 0..=random.below(5) {
        let last = walk[walk.len() - 1];
        let jump = random.below(full.len());
        walk.push(neighbours(last, side).nth(random.below(4)).unwrap_or(jump));
    }
    let cell_name = |cell: &usize| format!("~R{}C{}", cell / side + 1, cell % side + 1);
    let cells: String = walk.iter().map(cell_name).collect();
    let sum: u8 = walk.iter().map(|&cell| full[cell]).sum();
    let arguments = match name {
        Name::NoBoxes | Name::Windoku | Name::DisjointSets | Name::AntiKnight | Name::AntiKing => {
            String::new()
        }
        Name::AntiConsecutive | Name::StrictKropki | Name::StrictXV => String::new(),
        Name::Jigsaw => {
            // The cells of each digit go to the regions in any order.
            let mut orders = vec![(0..side as u8).collect::<Vec<u8>>(); side];
            orders.iter_mut().for_each(|order| random.shuffle(order));
            let symbol = |&digit: &u8| char::from(b'a' + orders[usize::from(digit) - 1].pop().unwrap());
            format!("~{}", full.iter().map(symbol).collect::<String>())
        }
        Name::Diagonal => ["~1", "~-1"][random.below(2)].to_owned(),
        Name::Cage => format!("~{}{cells}", [sum, sum, sum, 0][random.below(4)]),
        Name::Sum => format!("~{sum}{cells}"),
        Name::LittleKiller => format!("~{}{}", random.below(side * side / 2), cell_name(&walk[0])),
        Name::Whisper | Name::Modular => format!("~{}{cells}", 1 + random.below(side / 2 + 1)),
        Name::Candidates => {
            format!("{}_{}_{}", cell_name(&walk[0]), 1 + random.below(side), 1 + random.below(side))
        }
        _ => cells,
    };
    format!(".{name}{arguments}")
}

/// One that keeps a rule which concerns all cells, if there is any.
fn full_grid(shape: Shape, name: Name) -> Cells {
    let solution = |rules: &str| {
        let empty = Puzzle::new(shape, Cells::blank(shape)).with_rules(rules).ok()?;
        Oracle::new(Backend::best(), &Cancel::default()).any_solution(empty.view()).unwrap()
    };
    let rule = if name == Name::Diagonal { "diagonal".to_owned() } else { format!(".{name}") };
    solution(&rule).or_else(|| solution(&format!(".Shape~{0}x{0}", shape.side()))).unwrap()
}

/// Most of its rules hold in the full grid, of which it has some digits.
fn draw_puzzle(shape: Shape, name: Name, full: &Cells, random: &mut Random) -> Puzzle {
    let mut puzzle = Puzzle::new(shape, full.clone());
    puzzle.add_notation(&format!(".Shape~{0}x{0}", shape.side())).unwrap();
    let others: Vec<Name> = (0..random.below(4)).map(|_| Name::ALL[random.below(Name::ALL.len())]).collect();
    let cages = vec![Name::Cage; [0, 0, 2 * shape.side()][random.below(3)]];
    for (place, name) in [name, name].into_iter().chain(others).chain(cages).enumerate() {
        let may_break = place < 3 && random.below(12) == 0;
        let try_one = || puzzle.clone().with_rules(&draw_rule(name, full, random)).ok();
        let mut tries = std::iter::repeat_with(try_one).take(60).flatten();
        if let Some(next) = tries.find(|next| may_break || next.view().clash(full).is_none()) {
            puzzle = next;
        }
    }
    let holes = 40 + random.below(if shape.side() > 6 { 22 } else { 50 });
    puzzle.givens.iter_mut().filter(|_| random.below(100) < holes).for_each(|digit| *digit = 0);
    puzzle
}

fn by_backtracking(puzzle: &Puzzle) -> Vec<Cells> {
    let mut search = Backtrack::default();
    search.begin(puzzle.view());
    let mut solutions = Vec::new();
    while solutions.len() < COUNTED && search.has_more(&Cancel::default()).unwrap() {
        let mut solution = Cells::blank(puzzle.shape);
        search.write_solution(&mut solution);
        solutions.push(solution);
    }
    solutions
}

#[test]
fn random_rules_give_the_status_the_smallest_solutions_and_the_count_of_backtracking() {
    let shapes = [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3)]
        .map(|(height, width)| Shape::new(height, width).unwrap());
    let mut random = Random::new(5, 0);
    let mut with_solutions = HashSet::new();
    let mut statuses = HashSet::new();
    for (&name, shape) in Name::ALL.iter().flat_map(|name| shapes.map(|shape| (name, shape))) {
        let full = full_grid(shape, name);
        let puzzles: Vec<Puzzle> =
            (0..rounds(36)).map(|_| draw_puzzle(shape, name, &full, &mut random)).collect();
        let expected: Vec<_> = puzzles.iter().map(by_backtracking).collect();
        let mut batch = Batch::new(puzzles[0].kind());
        puzzles.iter().for_each(|puzzle| batch.puzzles.push(puzzle.view()));
        for backend in Backend::all_for_tests() {
            let solved =
                batch.clone().solved(Solver::Lanes, backend, Goal { limit: COUNTED as u64, ..Goal::ANSWER });
            let mut listed = vec![Vec::new(); puzzles.len()];
            let list = |at: usize, solution: &[u8]| {
                listed[at].push(solution.into());
                Ok(())
            };
            Oracle::new(backend, &Cancel::default()).list(&solved, COUNTED as u64, list).unwrap();
            for (at, puzzle) in puzzles.iter().enumerate() {
                assert_eq!(solved.verdicts[at].count, expected[at].len() as u64, "{puzzle}");
                assert_eq!(solved.solution(at), expected[at].first().map(|cells| &cells[..]), "{puzzle}");
                assert_eq!(expected[at], listed[at], "{puzzle}");
                statuses.insert(solved.verdicts[at].status.name());
                with_solutions.extend(
                    solved
                        .solution(at)
                        .and(puzzle.rules.as_ref())
                        .into_iter()
                        .flat_map(|rules| rules.iter())
                        .map(|rule| rule.name.name()),
                );
            }
        }
    }
    assert_eq!(statuses, HashSet::from(["unique", "multiple", "unsolvable"]));
    assert_eq!(with_solutions, Name::NAMES.iter().copied().collect());
}

#[test]
fn a_damaged_notation_is_refused_or_solved_and_never_panics() {
    const STRAYS: [&str; 12] = [".", "~", "_", "0", "9", "R", "-", "é", "99999999999", "~R9C9", "x", ""];
    let mut random = Random::new(6, 0);
    let goal = Goal { timeout: Some(Duration::from_millis(200)), ..Goal::ANSWER };
    let mut outcomes = [0, 0];
    for &name in Name::ALL {
        let text = draw_puzzle(Shape::SIX, name, &full_grid(Shape::SIX, name), &mut random).to_string();
        assert_eq!(text.parse::<Puzzle>().unwrap().to_string(), text);
        for _ in 0..rounds(600) {
            let mut damaged = text.clone();
            let start = random.below(text.len());
            damaged.replace_range(
                start..text.len().min(start + random.below(3)),
                STRAYS[random.below(STRAYS.len())],
            );
            let read = damaged.parse::<Puzzle>();
            outcomes[usize::from(read.is_ok())] += 1;
            for puzzle in read.iter() {
                let solved = Batch::of_one(puzzle.view()).solved(Solver::Lanes, Backend::best(), goal);
                assert!(
                    solved.solution(0).is_none_or(|solution| puzzle.view().is_solved_by(solution)),
                    "{puzzle}"
                );
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn both_solvers_pause_so_that_a_timeout_can_stop_them() {
    let empty: Puzzle = ".AntiKing".parse().unwrap();
    let goal = Goal { timeout: Some(Duration::from_nanos(1)), ..Goal::count(u64::MAX) };
    for solver in [Solver::Lanes, Solver::Backtrack] {
        assert_eq!(
            Batch::of_one(empty.view()).solved(solver, Backend::best(), goal).verdicts[0].status,
            Status::Timeout
        );
    }
}
