//! The samples that the benchmarks run on.

use sudoku_batch::Grid;

/// A file of `datasets/`, repeated or cut to `count` puzzles.
pub fn sample(name: &str, count: usize) -> Vec<Grid> {
    let path = format!("{}/../datasets/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).expect("the sample exists");
    text.lines().map(|line| line.parse().expect("it holds plain lines")).cycle().take(count).collect()
}

pub fn lines(puzzles: &[Grid]) -> String {
    puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect()
}
