//! Random solutions with rules, and the cages and regions that are drawn for them. Stored datasets depend on the streams.

use super::solution;
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::{CellSlice, Cells};
use crate::puzzle::rules::WantedRules;
use crate::puzzle::rules::regions::{self, is_connected, neighbours};
use crate::puzzle::shape::Shape;
use crate::solver::Oracle;
use crate::support::error::{Error, Result, printable};
use crate::support::random::Random;

/// A cage's size is drawn from these. It stays smaller if it has no room.
const CAGE_SIZES: [usize; 8] = [2, 2, 2, 3, 3, 3, 4, 5];
const LARGEST_CAGE: usize = 5;
/// How often two regions try to exchange cells, for each cell of the grid.
const EXCHANGES_FOR_A_CELL: usize = 40;

/// With the rules that all the puzzles share.
pub(super) fn empty_grid(shape: Shape, wanted: &WantedRules) -> Result<Puzzle> {
    let mut puzzle = Puzzle::new(shape, Cells::blank(shape));
    add(&mut puzzle, &format!(".Shape~{0}x{0}{1}", shape.side(), wanted.notation))?;
    if puzzle.givens.is_blank() {
        Ok(puzzle)
    } else {
        Err(Error::options("the rules for generate cannot have givens"))
    }
}

fn add(puzzle: &mut Puzzle, notation: &str) -> Result<()> {
    puzzle
        .add_notation(notation)
        .map_err(|cause| Error::Options(printable(&format!("the rules cannot be applied: {cause}"))))
}

/// A full grid, with its rules.
pub(super) fn random_solution(
    shape: Shape,
    wanted: &WantedRules,
    random: &mut Random,
    oracle: &mut Oracle,
) -> Result<Puzzle> {
    let mut puzzle = empty_grid(shape, wanted)?;
    if wanted.notation.is_empty() {
        puzzle.givens = solution::random_solution(shape, random);
    } else {
        fill_anew(&mut puzzle, None, random, oracle)?;
    }
    if wanted.has_regions {
        let map = draw_regions(shape, &puzzle.givens, random);
        add(&mut puzzle, &regions::notation(&map))?;
        // Or else the solution would fit the boxes too.
        let witness = Some(puzzle.givens.clone()).filter(|full| puzzle.view().clash(full).is_none());
        fill_anew(&mut puzzle, witness, random, oracle)?;
    }
    if wanted.has_cages {
        let cages = std::iter::repeat_with(|| draw_cages(&puzzle.givens, random))
            .flatten()
            .next()
            .unwrap_or_default();
        let notation: String = cages.iter().map(|cage| cage_notation(cage, &puzzle.givens)).collect();
        add(&mut puzzle, &notation)?;
    }
    Ok(puzzle)
}

/// Takes the cells in row order, and gives each the first of the digits, in random order, that leaves a solution. So the
/// result does not depend on how the solver searches. `witness` is any solution, if one is known.
fn fill_anew(
    puzzle: &mut Puzzle,
    witness: Option<Cells>,
    random: &mut Random,
    oracle: &mut Oracle,
) -> Result<()> {
    puzzle.givens.fill(0);
    let witness = if witness.is_some() { witness } else { oracle.any_solution(puzzle.view())? };
    let mut witness = witness.ok_or_else(|| Error::options("no grid keeps all these rules"))?;
    let mut digits: Vec<u8> = (1..=puzzle.shape.side() as u8).collect();
    for cell in 0..puzzle.shape.cells() {
        random.shuffle(&mut digits);
        for &digit in &digits {
            puzzle.givens[cell] = digit;
            if digit == witness[cell] {
                break;
            } else if puzzle.shape.clash_in(&puzzle.givens, false).is_none()
                && let Some(solution) = oracle.any_solution(puzzle.view())?
            {
                witness = solution;
                break;
            }
        }
    }
    Ok(())
}

/// Starts from the boxes. Two regions that touch exchange cells with the same digit, if both stay in one piece.
fn draw_regions(shape: Shape, solution: &[u8], random: &mut Random) -> Vec<u8> {
    let mut map: Vec<u8> = shape.units_by_cell().iter().map(|units| units[2]).collect();
    for _ in 0..EXCHANGES_FOR_A_CELL * map.len() {
        let cell = random.below(map.len());
        let Some(beside) = neighbours(cell, shape.side()).nth(random.below(4)) else { continue };
        let is_partner = |&other: &usize| map[other] == map[beside] && solution[other] == solution[cell];
        let Some(partner) = (0..map.len()).find(is_partner).filter(|&partner| partner != cell) else {
            continue;
        };
        map.swap(cell, partner);
        if !is_connected(&map, partner) || !is_connected(&map, cell) {
            map.swap(cell, partner);
        }
    }
    map
}

/// Grows each cage from a random cell. One that stays a single cell joins a neighbour. `None` if that cannot be done.
fn draw_cages(solution: &[u8], random: &mut Random) -> Option<Vec<Vec<usize>>> {
    let side = solution.len().isqrt();
    let fits = |cage: &[usize], cell: usize| cage.iter().all(|&other| solution[other] != solution[cell]);
    let mut order: Vec<usize> = (0..solution.len()).collect();
    random.shuffle(&mut order);
    let mut cages: Vec<Vec<usize>> = Vec::new();
    let mut cage_of: Vec<Option<usize>> = vec![None; solution.len()];
    for first in order {
        if cage_of[first].is_some() {
            continue;
        }
        let mut cage = vec![first];
        for _ in 1..CAGE_SIZES[random.below(CAGE_SIZES.len())] {
            let around = cage.iter().flat_map(|&cell| neighbours(cell, side));
            let free: Vec<usize> =
                around.filter(|&cell| cage_of[cell].is_none() && fits(&cage, cell)).collect();
            cage.extend(free.get(random.below(free.len())));
        }
        if cage.len() == 1 {
            let mut around = neighbours(first, side).filter_map(|cell| cage_of[cell]);
            let host = around.find(|&host| cages[host].len() < LARGEST_CAGE && fits(&cages[host], first))?;
            cages[host].push(first);
            cage_of[first] = Some(host);
        } else {
            cage.iter().for_each(|&cell| cage_of[cell] = Some(cages.len()));
            cages.push(cage);
        }
    }
    cages.iter_mut().for_each(|cage| cage.sort_unstable());
    cages.sort_unstable();
    Some(cages)
}

fn cage_notation(cage: &[usize], solution: &[u8]) -> String {
    let side = solution.len().isqrt();
    let sum: u8 = cage.iter().map(|&cell| solution[cell]).sum();
    let cells: String =
        cage.iter().map(|cell| format!("~R{}C{}", cell / side + 1, cell % side + 1)).collect();
    format!(".Cage~{sum}{cells}")
}
