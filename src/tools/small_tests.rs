//! Holds the tools for 4x4 and 6x6 grids to the published counts, and to their own promises.

use std::collections::HashSet;

use super::generator::Target;
use super::symmetry::Symmetry;
use super::transform::transforms;
use crate::kinds::{self, Puzzle, Size};
use crate::puzzle::cells::CellSlice;
use crate::testing::oracle_of;
use crate::{Options, Sameness};

fn solutions(puzzle: &str) -> Vec<Puzzle> {
    let puzzle: Puzzle = puzzle.parse().unwrap();
    let all = oracle_of(puzzle.view(), usize::MAX).unwrap();
    all.into_iter().map(|cells| Puzzle::new(puzzle.shape, cells)).collect()
}

fn classes(grids: &[Puzzle]) -> usize {
    kinds::dedup(grids, &[], Sameness::Puzzle, &Options::default()).unwrap().len()
}

fn counts(puzzles: &[Puzzle]) -> HashSet<u64> {
    kinds::count_all(puzzles, 2, &Options::default()).unwrap().into_iter().flatten().collect()
}

#[test]
fn there_are_288_grids_of_4x4_in_2_classes() {
    let grids = solutions(&".".repeat(16));
    assert_eq!((grids.len(), classes(&grids)), (288, 2));
}

/// As Ed Russell and Frazer Jarvis counted them.
#[test]
fn there_are_28_200_960_grids_of_6x6_in_49_classes() {
    // Each grid is one of the 720 relabellings of a grid with this first row.
    let mut grids = solutions(&format!("123456{}", ".".repeat(30)));
    assert_eq!(720 * grids.len(), 28_200_960);
    // Every class has a member whose lower rows are in order.
    grids.retain(|grid| matches!([2, 3, 4, 5].map(|row| grid.cells()[6 * row]), [a, b, c, d] if a < b && c < d && a < c));
    assert_eq!(classes(&grids), 49);
}

#[test]
fn the_canonical_form_is_the_smallest_shuffle() {
    let options = Options::default();
    let puzzles = kinds::generate(8, Size::Four, 1, &Target::default(), &options).unwrap();
    for (puzzle, form) in puzzles.iter().zip(kinds::canonical_all(&puzzles, &options).unwrap()) {
        // There are 3,072 transforms, and so many draws miss none.
        let copies =
            transforms(puzzle.shape, 1, 0).take(60_000).map(|transform| transform.apply(&puzzle.givens));
        assert_eq!(copies.min(), Some(form.givens));
    }
    let puzzles = kinds::generate(40, Size::Six, 1, &Target::default(), &options).unwrap();
    let copies = kinds::shuffle_all(&puzzles, 1, 2, 0, &options).unwrap();
    let forms = kinds::canonical_all(&puzzles, &options).unwrap();
    assert_eq!(kinds::canonical_all(&copies, &options).unwrap(), forms);
    assert!(copies.iter().zip(&forms).all(|(copy, form)| form.givens < copy.givens));
    assert_eq!((counts(&copies), counts(&forms), classes(&puzzles)), ([1].into(), [1].into(), 40));
}

#[test]
fn generated_puzzles_are_unique_and_meet_their_target() {
    let options = Options::default();
    for (size, clues) in [(Size::Four, 8), (Size::Six, 16)] {
        for &symmetry in Symmetry::ALL {
            let target = Target { clues: Some(clues..=clues), symmetry, ..Target::default() };
            let puzzles = kinds::generate(20, size, 3, &target, &options).unwrap();
            assert_eq!(counts(&puzzles), [1].into());
            for Puzzle { givens: grid, .. } in puzzles {
                assert_eq!(grid.clues(), usize::from(clues));
                assert!(
                    (0..size.shape().cells())
                        .all(|cell| (grid[cell] == 0) == (grid[symmetry.image(size.shape(), cell)] == 0))
                );
            }
        }
        let generated = kinds::generate(20, size, 3, &Target::default(), &options).unwrap();
        let filled: Vec<_> =
            kinds::fill(&generated, clues..=clues, 1, &options).unwrap().into_iter().flatten().collect();
        assert!(
            filled.len() == 20 && filled.iter().all(|puzzle| puzzle.givens.clues() == usize::from(clues))
        );
        for minimal in kinds::minimize(&filled, 1, &options).unwrap().into_iter().flatten().chain(generated) {
            let without = |cell: usize| {
                let mut fewer = minimal.clone();
                (std::mem::take(&mut fewer.givens[cell]) != 0).then_some(fewer)
            };
            assert_eq!(
                counts(&(0..size.shape().cells()).filter_map(without).collect::<Vec<_>>()),
                [2].into()
            );
            assert_eq!(counts(&[minimal]), [1].into());
        }
    }
}

/// Users rebuild datasets from seeds, so these must never change.
#[test]
fn the_random_streams_are_fixed() {
    let options = Options::default();
    let made = [Size::Four, Size::Six].map(|size| {
        let puzzles = kinds::generate(1, size, 1, &Target::default(), &options).unwrap();
        let copy = kinds::shuffle_all(&puzzles, 1, 1, 0, &options).unwrap().remove(0);
        format!(
            "{} {copy} {}",
            puzzles[0],
            kinds::fill(&puzzles, 12..=12, 1, &options).unwrap().remove(0).unwrap()
        )
    });
    assert_eq!(
        made,
        [
            "...44..2.1...... ...1....2...4.2. 12.44312.14.342.",
            "24...56..............6.2..35...2.4.. .5...4.3..2...523....6...62......... 24..656...........1..6.2..35...2.4.."
        ]
    );
}
