//! Traces and difficulty are frozen. Here is each in its plainest form, as the oracle for the lanes.

use kernel::grid::{UNITS, units_of};

use super::Toolbox;
use super::difficulty::difficulties;
use super::transform::transforms;
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::shape::Shape;
use crate::puzzle::trace::Trace;
use crate::solver::{Backend, Batch, Goal, Solver};
use crate::support::cancel::Cancel;
use crate::testing::{grid, minimal_puzzles, mixed_puzzles, rounds};

/// By cell: bit `d` is set if the digit `d` can go there.
type Candidates = [u16; CELLS];

const DIGITS: u16 = 0b11_1111_1110;

fn cells_of(unit: usize) -> [usize; 9] {
    UNITS[unit].map(usize::from)
}

fn union(candidates: &Candidates, cells: impl IntoIterator<Item = usize>) -> u16 {
    cells.into_iter().fold(0, |digits, cell| digits | candidates[cell])
}

fn place(candidates: &mut Candidates, cell: usize, digit: u16) {
    units_of(cell).into_iter().flat_map(cells_of).for_each(|peer| candidates[peer] &= !digit);
    candidates[cell] = digit;
}

fn start(puzzle: &Grid) -> Candidates {
    let mut candidates = [DIGITS; CELLS];
    (0..CELLS)
        .filter(|&cell| puzzle.0[cell] != 0)
        .for_each(|cell| place(&mut candidates, cell, 1 << puzzle.0[cell]));
    candidates
}

/// The digits of the cell that have no other place in one of its units.
fn hidden(candidates: &Candidates, cell: usize) -> u16 {
    let elsewhere = |unit| union(candidates, cells_of(unit).into_iter().filter(|&other| other != cell));
    units_of(cell).into_iter().fold(0, |alone, unit| alone | candidates[cell] & !elsewhere(unit))
}

fn without_locked(before: &Candidates) -> Candidates {
    let mut after = *before;
    for (line, block) in (0..18).flat_map(|line| (18..27).map(move |block| (line, block))) {
        let line = cells_of(line);
        let block = cells_of(block);
        let shared = union(before, line.into_iter().filter(|cell| block.contains(cell)));
        for (one, other) in [(line, block), (block, line)].into_iter().filter(|_| shared != 0) {
            let locked = shared & !union(before, one.into_iter().filter(|cell| !other.contains(cell)));
            other.into_iter().filter(|cell| !one.contains(cell)).for_each(|cell| after[cell] &= !locked);
        }
    }
    after
}

fn without_subsets(before: &Candidates) -> Candidates {
    let mut after = *before;
    let sets = (0..512u16).filter(|set| (2..=4).contains(&set.count_ones()));
    for (cells, set) in sets.flat_map(|set| (0..27).map(move |unit| (cells_of(unit), set))) {
        let pick = |is_in: u16| (0..9).filter(move |spot| set >> spot & 1 == is_in).map(|spot| cells[spot]);
        let inside = union(before, pick(1));
        let outside = union(before, pick(0));
        if inside.count_ones() == set.count_ones() {
            pick(0).for_each(|cell| after[cell] &= !inside);
        }
        if (inside & !outside).count_ones() == set.count_ones() {
            pick(1).for_each(|cell| after[cell] &= !outside);
        }
    }
    after
}

fn first_narrowest(candidates: &Candidates) -> Option<usize> {
    (0..CELLS)
        .filter(|&cell| candidates[cell].count_ones() > 1)
        .min_by_key(|&cell| candidates[cell].count_ones())
}

fn plain_trace(puzzle: &Grid, answer: &Grid) -> Trace {
    let mut candidates = start(puzzle);
    let mut trace = Trace { steps: [0; CELLS], techniques: [0; CELLS] };
    for step in 1.. {
        let open: Vec<usize> =
            (0..CELLS).filter(|&cell| puzzle.0[cell] == 0 && trace.steps[cell] == 0).collect();
        if open.is_empty() {
            break;
        }
        let mut hardest = 0;
        let (code, filled) = loop {
            let pick = |test: &dyn Fn(usize) -> bool| -> Vec<usize> {
                open.iter().copied().filter(|&cell| test(cell)).collect()
            };
            let naked = pick(&|cell| candidates[cell].is_power_of_two());
            let alone = pick(&|cell| hidden(&candidates, cell) != 0);
            if !naked.is_empty() {
                break (1, naked);
            } else if !alone.is_empty() {
                break (2, alone);
            } else if without_locked(&candidates) != candidates {
                candidates = without_locked(&candidates);
                hardest = hardest.max(3);
            } else if without_subsets(&candidates) != candidates {
                candidates = without_subsets(&candidates);
                hardest = 4;
            } else {
                break (5, first_narrowest(&candidates).into_iter().collect());
            }
        };
        for cell in filled {
            place(&mut candidates, cell, 1 << answer.0[cell]);
            trace.steps[cell] = step;
            trace.techniques[cell] = code.max(hardest);
        }
    }
    trace
}

fn branch_points(mut candidates: Candidates) -> u64 {
    loop {
        let before = candidates;
        for cell in 0..CELLS {
            let digits =
                Some(hidden(&candidates, cell)).filter(|&alone| alone != 0).unwrap_or(candidates[cell]);
            if digits.is_power_of_two() || hidden(&candidates, cell) != 0 {
                place(&mut candidates, cell, digits & digits.wrapping_neg());
            }
        }
        if candidates.contains(&0) || (0..27).any(|unit| union(&candidates, cells_of(unit)) != DIGITS) {
            return 0;
        } else if candidates == before {
            candidates = without_locked(&before);
        }
        if candidates == before {
            break;
        }
    }
    let Some(cell) = first_narrowest(&candidates) else { return 0 };
    let lowest = candidates[cell] & candidates[cell].wrapping_neg();
    let with = |digits| {
        branch_points(std::array::from_fn(|each| if each == cell { digits } else { candidates[each] }))
    };
    1 + with(lowest) + with(candidates[cell] ^ lowest)
}

fn plain_difficulty(puzzle: &Grid) -> u64 {
    crate::shuffle(&crate::canonical(puzzle), 0, 0).take(8).map(|copy| branch_points(start(&copy))).sum()
}

fn solved(puzzles: &[Grid]) -> Batch {
    Batch::of(puzzles).solved(Solver::Lanes, Backend::best(), Goal::ANSWER)
}

fn toolboxes() -> impl Iterator<Item = Toolbox> {
    Backend::all_for_tests().into_iter().map(|backend| Toolbox::new(backend, &Cancel::default()))
}

#[test]
fn the_oracles_and_the_lanes_give_the_stored_traces_and_difficulties() {
    let rows: Vec<Vec<&str>> = include_str!("../../tests/inputs/traces.csv")
        .lines()
        .skip(1)
        .map(|line| line.split(',').collect())
        .collect();
    let batch = solved(&rows.iter().map(|row| grid(row[0])).collect::<Vec<_>>());
    let list = |text: &str| {
        text.split(' ').map(|number| number.parse::<u8>().unwrap()).collect::<Vec<_>>().try_into().unwrap()
    };
    let traces: Vec<_> =
        rows.iter().map(|row| Some(Trace { steps: list(row[3]), techniques: list(row[4]) })).collect();
    let expected: Vec<Option<u64>> = rows.iter().map(|row| row[2].parse().ok()).collect();
    assert_eq!(rows.len(), 30);
    for (index, puzzle) in batch.puzzles.givens.iter().map(Grid::of).enumerate() {
        assert_eq!(Some(plain_trace(&puzzle, &batch.answer(index).unwrap())), traces[index], "{puzzle}");
        assert_eq!(Some(plain_difficulty(&puzzle)), expected[index], "{puzzle}");
    }
    for mut tools in toolboxes() {
        assert_eq!(tools.tracer().trace(&batch), traces);
        assert_eq!(difficulties(&batch, &mut tools).unwrap(), expected);
    }
}

#[test]
fn the_lanes_agree_with_the_oracles_on_every_kind_of_puzzle() {
    let batch = solved(
        &[mixed_puzzles(rounds(600), 11), minimal_puzzles(rounds(480), 12), vec![Grid::EMPTY]].concat(),
    );
    let each = || batch.puzzles.givens.iter().map(Grid::of).enumerate();
    let traces: Vec<_> =
        each().map(|(index, puzzle)| Some(plain_trace(&puzzle, &batch.answer(index)?))).collect();
    let expected: Vec<_> =
        each().map(|(index, puzzle)| batch.only_solution(index).map(|_| plain_difficulty(&puzzle))).collect();
    assert!(
        (1..=5).all(|code| traces.iter().flatten().filter(|trace| trace.techniques.contains(&code)).count()
            > rounds(20))
    );
    for mut tools in toolboxes() {
        assert_eq!(tools.tracer().trace(&batch), traces);
        assert_eq!(difficulties(&batch, &mut tools).unwrap(), expected);
    }
}

#[test]
fn difficulty_and_a_trace_without_a_guess_follow_a_puzzle_through_a_shuffle() {
    let puzzles = minimal_puzzles(300, 13);
    let shuffle = transforms(Shape::NINE, 3, 0).next().unwrap();
    let [before, after] =
        [puzzles.clone(), puzzles.iter().map(|puzzle| shuffle.of(puzzle)).collect()].map(|all| solved(&all));
    let tools = &mut toolboxes().next().unwrap();
    assert_eq!(difficulties(&before, tools).unwrap(), difficulties(&after, tools).unwrap());
    let is_clue = |cell| Grid(std::array::from_fn(|each| (each == cell).into()));
    let moved: Vec<usize> = (0..CELLS)
        .map(|cell| shuffle.of(&is_clue(cell)).0.iter().position(|&digit| digit != 0).unwrap())
        .collect();
    let traces = [&before, &after].map(|batch| tools.tracer().trace(batch));
    let pairs = traces[0]
        .iter()
        .flatten()
        .zip(traces[1].iter().flatten())
        .filter(|(trace, _)| !trace.techniques.contains(&5));
    assert!(pairs.clone().count() > 150);
    for ((old, new), cell) in pairs.flat_map(|pair| (0..CELLS).map(move |cell| (pair, cell))) {
        assert_eq!(
            (old.steps[cell], old.techniques[cell]),
            (new.steps[moved[cell]], new.techniques[moved[cell]])
        );
    }
}
