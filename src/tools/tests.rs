//! Holds the dataset tools to brute force, to published values, and to their own promises.

use std::collections::{HashMap, HashSet};

use kernel::grid::UNITS;

use super::audit::redundant_clues;
use super::generator::Target;
use super::rater::Rater;
use super::symmetry::Symmetry;
use super::toolbox::Toolbox;
use super::transform::transforms;
use crate::puzzle::grid::{CELLS, Grid};
use crate::puzzle::minlex::Minlex;
use crate::puzzle::rating::Rating;
use crate::puzzle::shape::Shape;
use crate::solver::{Backend, Batch, Doubt, Draft, Goal, Solver};
use crate::support::cancel::Cancel;
use crate::support::random::Random;
use crate::testing::{grid, minimal_puzzles, mixed_puzzles, rounds};
use crate::{Options, count_all, generate, rate_all, solve};

const TRIAL3: &str = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";
const SYMMETRIC: &str = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

/// Tries all 3,359,232 arrangements, giving each up as soon as it has lost.
fn brute_force_minlex(source: &Grid) -> Grid {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |code: usize| -> [usize; 9] {
        std::array::from_fn(|line| {
            3 * threes[code % 6][line / 3] + threes[code / 6usize.pow(1 + line as u32 / 3) % 6][line % 3]
        })
    };
    let orders = (0..1296).map(order).collect::<Vec<_>>();
    let mut best = [9; CELLS];
    for (down, across) in [(9, 1), (1, 9)] {
        for (rows, columns) in
            orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns)))
        {
            let mut labels = [0; 10];
            let mut used = 0;
            let mut has_won = false;
            for cell in 0..CELLS {
                let digit = usize::from(source.0[rows[cell / 9] * down + columns[cell % 9] * across]);
                if digit != 0 && labels[digit] == 0 {
                    used += 1;
                    labels[digit] = used;
                }
                has_won |= labels[digit] < best[cell];
                if !has_won && labels[digit] > best[cell] {
                    break;
                }
                best[cell] = labels[digit];
            }
        }
    }
    Grid(best)
}

#[test]
fn minlex_is_the_smallest_of_all_arrangements() {
    let mut random = Random::new(1, 0);
    let mut grids = minimal_puzzles(rounds(3).max(2), 1);
    grids[1] = solve(&grids[1]).solution.unwrap();
    grids.push(grid(&"123456789".repeat(9)));
    for (clues, digits) in [(5, 9), (40, 2), (70, 9), (1000, 3)] {
        let mut lawless = Grid::EMPTY;
        (0..clues).for_each(|_| lawless.0[random.below(CELLS)] = 1 + random.below(digits) as u8);
        grids.push(lawless);
    }
    grids.iter().for_each(|grid| assert_eq!(Minlex::default().of(grid), brute_force_minlex(grid), "{grid}"));
}

#[test]
fn minlex_matches_published_pairs_and_fixed_points() {
    let pairs = [
        (
            "45.....6......17..8...............92....7.1..5...36..........58..1..7............",
            "................12..1..3..4.....1.3..5....6...7..4.8......7.......59...7..3......",
        ),
        (
            "1..456...4......2...912...6.1...5.....5..729.8..6....43.....9.2....6......82...75",
            "........1..2..3.4..5.16.2.....7...84..96.17..7..4.9.....8.9..3..3.....9..94..76..",
        ),
        (SYMMETRIC, SYMMETRIC),
    ];
    let pairs = pairs.map(|(from, to)| (grid(from), grid(to)));
    for (from, to) in
        pairs.into_iter().chain([(Grid::EMPTY, Grid::EMPTY), (Grid([7; CELLS]), Grid([1; CELLS]))])
    {
        assert_eq!(Minlex::default().of(&from), to);
    }
}

#[test]
fn rating_and_minlex_do_not_change_under_shuffling() {
    let mut puzzles = mixed_puzzles(300, 2);
    puzzles.extend(minimal_puzzles(300, 3));
    puzzles.extend(include_str!("../../datasets/hard.txt").lines().take(2).map(grid));
    puzzles.push(grid(TRIAL3));
    let shuffled: Vec<Grid> = puzzles
        .iter()
        .zip(transforms(Shape::NINE, 4, 0))
        .map(|(puzzle, transform)| transform.of(puzzle))
        .collect();
    let ratings = rate_all(&puzzles, &Options::default()).unwrap();
    assert_eq!(ratings.last(), Some(&Some(Rating::Trial3)));
    assert_eq!(ratings.iter().collect::<HashSet<_>>().len(), Rating::ALL.len() + 1);
    assert_eq!(rate_all(&shuffled, &Options::default()).unwrap(), ratings);
    let mut minlex = Minlex::default();
    puzzles.iter().zip(&shuffled).for_each(|(puzzle, copy)| assert_eq!(minlex.of(puzzle), minlex.of(copy)));
}

/// The ladder's first four rungs, as their definitions read.
fn textbook_rating(puzzle: &Grid) -> Option<Rating> {
    let mut cells = puzzle.0.map(|digit| if digit == 0 { 0x1ffu16 } else { 1 << (digit - 1) });
    let units = UNITS.map(|unit| unit.map(usize::from));
    [Rating::Naked, Rating::Singles, Rating::Locked, Rating::Subsets].into_iter().find(|&rung| {
        loop {
            let before = cells;
            let largest = if rung == Rating::Subsets { 4 } else { 1 };
            for (unit, set) in units.iter().flat_map(|unit| (1..512u16).map(move |set| (unit, set))) {
                if set.count_ones() > largest {
                    continue;
                }
                let within = unit.iter().filter(|&&cell| cells[cell] & !set == 0).count() as u32;
                let touching = unit.iter().filter(|&&cell| cells[cell] & set != 0).count() as u32;
                for &cell in unit {
                    if within == set.count_ones() && cells[cell] & !set != 0 {
                        cells[cell] &= !set;
                    } else if rung > Rating::Naked && touching == set.count_ones() && cells[cell] & set != 0 {
                        cells[cell] &= set;
                    }
                }
            }
            let crossings = units[..18]
                .iter()
                .flat_map(|line| units[18..].iter().flat_map(move |block| [(line, block), (block, line)]));
            for (ours, theirs) in
                crossings.filter(|(a, b)| rung >= Rating::Locked && a.iter().any(|cell| b.contains(cell)))
            {
                let elsewhere = ours
                    .iter()
                    .filter(|cell| !theirs.contains(cell))
                    .fold(0, |digits, &cell| digits | cells[cell]);
                theirs.iter().filter(|cell| !ours.contains(cell)).for_each(|&cell| cells[cell] &= elsewhere);
            }
            if cells == before {
                return cells.iter().all(|digits| digits.count_ones() == 1);
            }
        }
    })
}

/// Applies naked and hidden singles until nothing changes. `false` on a contradiction.
fn survives_singles(cells: &mut [u16; CELLS]) -> bool {
    loop {
        let before = *cells;
        for unit in UNITS.map(|unit| unit.map(usize::from)) {
            let mut placed = 0;
            let mut once = 0;
            let mut twice = 0;
            for digits in unit.map(|cell| cells[cell]) {
                if digits == 0 || digits.is_power_of_two() && placed & digits != 0 {
                    return false;
                }
                placed |= if digits.is_power_of_two() { digits } else { 0 };
                (once, twice) = (once | digits, twice | once & digits);
            }
            if once != 0x1ff {
                return false;
            }
            for cell in unit {
                match (cells[cell] & !twice).count_ones() {
                    _ if cells[cell].is_power_of_two() => {}
                    0 => cells[cell] &= !placed,
                    1 => cells[cell] &= !twice,
                    _ => return false,
                }
            }
        }
        if *cells == before {
            return true;
        }
    }
}

/// Trial and error as its definition reads: a candidate goes if assuming it leads to a
/// contradiction at one depth less. `false` on a contradiction.
fn survives_trials(cells: &mut [u16; CELLS], depth: u32) -> bool {
    if !survives_singles(cells) {
        return false;
    }
    let mut is_fruitful = depth > 0;
    while std::mem::take(&mut is_fruitful) {
        for (cell, digit) in (0..9 * CELLS).map(|candidate| (candidate / 9, 1 << (candidate % 9))) {
            let mut assumed = *cells;
            assumed[cell] = digit;
            if cells[cell] & digit != 0 && cells[cell] != digit && !survives_trials(&mut assumed, depth - 1) {
                cells[cell] &= !digit;
                is_fruitful = true;
                if !survives_singles(cells) {
                    return false;
                }
            }
        }
    }
    true
}

fn textbook_trial_rating(puzzle: &Grid) -> Rating {
    let mut cells = puzzle.0.map(|digit| if digit == 0 { 0x1ffu16 } else { 1 << (digit - 1) });
    let mut is_solved =
        |depth| survives_trials(&mut cells, depth) && cells.iter().all(|digits| digits.is_power_of_two());
    [(1, Rating::Trial1), (2, Rating::Trial2)]
        .into_iter()
        .find(|&(depth, _)| is_solved(depth))
        .map_or(Rating::Trial3, |(_, rating)| rating)
}

#[test]
fn the_rungs_match_their_definitions_on_every_back_end() {
    let mut puzzles = minimal_puzzles(rounds(250).max(120), 5);
    puzzles.extend(
        include_str!("../../datasets/hard.txt").lines().step_by(25).take(rounds(80).max(20)).map(grid),
    );
    puzzles.extend(include_str!("../../datasets/easy.txt").lines().take(4).map(grid));
    puzzles.push(grid(TRIAL3));
    let expected: Vec<_> = puzzles
        .iter()
        .map(|puzzle| textbook_rating(puzzle).or_else(|| Some(textbook_trial_rating(puzzle))))
        .collect();
    assert_eq!(expected.iter().collect::<HashSet<_>>().len(), Rating::ALL.len());
    let batch = Batch::of(&puzzles).solved(Solver::Lanes, Backend::best(), Goal::ANSWER);
    for backend in Backend::all_for_tests() {
        assert_eq!(Rater::new(backend, &Cancel::default()).rate_batch(&batch).unwrap(), expected);
    }
}

#[test]
fn a_clue_lands_in_every_cell_with_every_label_equally_often() {
    let mut one_clue = Grid::EMPTY;
    one_clue.0[5] = 3;
    let mut seen: HashMap<Grid, u32> = HashMap::new();
    (0..729 * 100).for_each(|index| {
        *seen.entry(transforms(Shape::NINE, 6, index).next().unwrap().of(&one_clue)).or_default() += 1
    });
    let chi_squared: f64 = seen.values().map(|&count| (f64::from(count) - 100.0).powi(2) / 100.0).sum();
    assert!(seen.len() == 729 && (600.0..860.0).contains(&chi_squared), "{chi_squared}");

    one_clue.0[6] = 4;
    let in_one_row =
        |grid: &Grid| grid.0.chunks(9).any(|row| row.iter().filter(|&&digit| digit != 0).count() == 2);
    let untransposed = transforms(Shape::NINE, 7, 0)
        .take(2000)
        .filter(|transform| in_one_row(&transform.of(&one_clue)))
        .count();
    assert!((920..1080).contains(&untransposed));
}

fn counts_without_each_clue(puzzle: &Grid) -> Vec<(usize, u64)> {
    let clues: Vec<usize> = (0..CELLS).filter(|&cell| puzzle.0[cell] != 0).collect();
    let without =
        |&cell: &usize| Grid(std::array::from_fn(|other| if other == cell { 0 } else { puzzle.0[other] }));
    let counts = count_all(&clues.iter().map(without).collect::<Vec<_>>(), 2, &Options::default()).unwrap();
    clues.into_iter().zip(counts.into_iter().flatten()).collect()
}

#[test]
fn generated_puzzles_are_minimal_and_added_clues_are_found_redundant() {
    let mut puzzles = minimal_puzzles(20, 8);
    puzzles.extend(
        generate(20, 8, &Target { clues: Some(32..=32), ..Target::default() }, &Options::default()).unwrap(),
    );
    let batch = Batch::of(&puzzles).solved(Solver::Lanes, Backend::best(), Goal::ANSWER);
    for (index, redundant) in redundant_clues(&batch, &mut Toolbox::new(Backend::best(), &Cancel::default()))
        .unwrap()
        .into_iter()
        .enumerate()
    {
        let spare = counts_without_each_clue(&puzzles[index]).into_iter().filter(|&(_, count)| count == 1);
        let spare: Vec<usize> = spare.map(|(cell, _)| cell).collect();
        assert_eq!(
            (redundant.count, redundant.first_cell),
            (spare.len(), spare.first().copied().unwrap_or(0))
        );
        assert_eq!(spare.is_empty(), index < 20);
    }
}

#[test]
fn generated_puzzles_meet_their_target() {
    let ranges = [28..=33, 26..=40, 36..=36];
    let cases = Symmetry::ALL.iter().flat_map(|&symmetry| ranges.clone().map(|clues| (symmetry, clues)));
    for (symmetry, clues) in cases.chain([(Symmetry::None, 22..=23)]) {
        let target =
            Target { clues: Some(clues.clone()), rating: Some(Rating::Singles), symmetry, rules: None };
        let puzzles = generate(6, 9, &target, &Options::default()).unwrap();
        assert_eq!(rate_all(&puzzles, &Options::default()).unwrap(), [Some(Rating::Singles); 6]);
        for puzzle in puzzles {
            assert!(clues.contains(&(puzzle.clues() as u16)));
            assert!(
                (0..CELLS)
                    .all(|cell| (puzzle.0[cell] == 0) == (puzzle.0[symmetry.image(Shape::NINE, cell)] == 0))
            );
        }
    }
}

#[test]
fn a_puzzle_depends_only_on_the_seed_and_its_index() {
    let target = Target { rating: Some(Rating::Singles), ..Target::default() };
    let expected = generate(40, 10, &target, &Options::default()).unwrap();
    let splits = [(1, 40), (3, 17), (7, 5), (2, 1)];
    for (backend, (threads, count)) in
        Backend::available().flat_map(|backend| splits.map(|split| (backend, split)))
    {
        let options = Options { threads: Some(threads), simd: backend.simd(), ..Options::default() };
        assert_eq!(generate(count, 10, &target, &options).unwrap(), expected[..count]);
    }
}

/// Users rebuild datasets from seeds, so these must never change.
#[test]
fn the_random_streams_are_fixed() {
    let puzzle = minimal_puzzles(1, 1)[0];
    assert_eq!(
        puzzle.to_string(),
        "....2...7..13...9.....7..2...2.3....6......75....1..844.65......7....4....5..9..."
    );
    assert_eq!(
        transforms(Shape::NINE, 1, 0).next().unwrap().of(&puzzle).to_string(),
        "..29....5....6..1.....1...6..3..5....1....8..8.73.......6.9........2..847......31"
    );
}

#[test]
fn every_tool_that_can_run_long_stops_once_it_is_cancelled() {
    let hard = grid(include_str!("../../datasets/hard.txt").lines().next().unwrap());
    let batch = Batch::of(&[hard]).solved(Solver::Lanes, Backend::best(), Goal::ANSWER);
    let small = Batch::of_one(crate::puzzle::any::PuzzleView::of(Shape::SIX, &[0; 36]));
    let small = small.solved(Solver::Single, Backend::best(), Goal::ANSWER);
    let cancel = Cancel::default();
    cancel.set();
    let tools = &mut Toolbox::new(Backend::best(), &cancel);
    let nodes = [kernel::Node::new(&Grid::EMPTY.0)];
    let outcomes = [
        tools.canonical(Shape::NINE, &hard.0).map(drop),
        tools.oracle().prover().solvable(&nodes).map(drop),
        tools.oracle().settle([Doubt::about_clue(&Draft::new(small.puzzle(0)), 0)].into_iter()).map(drop),
        tools.oracle().list(&batch, 1, |_, _| Ok(())),
        tools.oracle().list(&small, 1, |_, _| Ok(())),
        tools.rater().rate_batch(&batch).map(drop),
        super::difficulty::difficulties(&batch, tools).map(drop),
        super::audit::redundant_clues(&batch, tools).map(drop),
    ];
    for (tool, outcome) in outcomes.iter().enumerate() {
        assert!(matches!(outcome, Err(crate::Error::Interrupted)), "tool {tool}");
    }
}
