//! Holds the commands to the reference solver, on files that change from one sort of puzzle to
//! another, at every width. The lanes adapt to their recent puzzles, so a change is the dangerous moment.
//!
//! `scripts/soak` goes on with further seeds for as long as one likes.

use std::io::Write;
use std::time::{Duration, Instant};

use super::check::Check;
use super::count::Count;
use super::fill::Fill;
use super::minimize::Minimize;
use super::solve::Solve;
use crate::output::{Field, Sink};
use crate::puzzle::grid::Grid;
use crate::runtime::{Command, Engine, InputSpec, Inputs, Output, Request, Run};
use crate::solver::{Backend, Solver};
use crate::support::random::Random;
use crate::support::simd::Simd;
use crate::table::format::Format;
use crate::testing::grid;
use crate::testing::reference::{Candidates, has_redundant_clue};
use crate::testing::sorts::{Case, MOST_COUNTED, Sort};
use crate::tools::symmetry::Symmetry;

/// The longest runs fill the widest lanes several times over.
const LONGEST_RUN: usize = 2500;
/// Of the new puzzles that `minimize` and `fill` make, the reference solver gets one in so many.
const SAMPLING: usize = 100;

/// A file of puzzles with stored solutions, and one way to run commands on it.
struct Trial<'a> {
    records: &'a [&'a Case],
    file: &'a tempfile::NamedTempFile,
    engine: Engine,
    /// Names the trial if it fails.
    name: String,
}

fn status(solutions: u64) -> &'static str {
    ["unsolvable", "unique", "multiple"][solutions.min(2) as usize]
}

fn keeps_clues(of: &Grid, grid: &Grid) -> bool {
    (0..81).all(|cell| of.0[cell] == 0 || of.0[cell] == grid.0[cell])
}

/// Every seventh stored solution has a blank.
fn is_stored_whole(index: usize) -> bool {
    index % 7 != 6
}

impl Trial<'_> {
    /// The command's rows, each split into its fields.
    fn rows(&self, command: &dyn Command, fields: &[Field]) -> Vec<Vec<String>> {
        let fields = fields.iter().map(|&field| field.into()).collect();
        let request = Request { format: Some(Format::Csv), fields, header: false, ..Request::default() };
        let mut bytes = Vec::new();
        let outputs = vec![Output { request: &request, sink: Sink::stream(&mut bytes) }];
        let run = Run { engine: &self.engine, shard: None, outputs, observer: &mut () };
        let records = vec![InputSpec::Path {
            path: self.file.path().to_owned(),
            may_map: true,
            folder_columns: Vec::new(),
        }];
        if let Err(error) = run.read(command, Inputs { records, ..Inputs::default() }).result {
            panic!("{}, {command:?}: {error}", self.name);
        }
        // A row of empty cells has quotes around its first.
        let text = String::from_utf8(bytes).unwrap().replace('"', "");
        text.lines().map(|row| row.split(',').map(str::to_owned).collect()).collect()
    }

    /// For a command that writes a row for each record. `is_right` gets the record's index too.
    fn assert_rows(
        &self,
        command: &dyn Command,
        fields: [Field; 2],
        is_right: impl Fn(usize, &Case, &[String]) -> bool,
    ) -> Vec<Vec<String>> {
        let rows = self.rows(command, &fields);
        assert_eq!(rows.len(), self.records.len(), "{}, {command:?}", self.name);
        for (index, (case, row)) in self.records.iter().zip(&rows).enumerate() {
            assert!(is_right(index, case, row), "{}, {command:?}: record {index} gave {row:?}", self.name);
        }
        rows
    }

    fn solve(&self) {
        let fields = [Field::Solution, Field::Status];
        self.assert_rows(&Solve::default(), fields, |_, case, row| {
            row[0].parse().ok() == case.smallest && row[1] == status(case.solutions)
        });
        self.assert_rows(&Solve { any: true, timeout: None }, fields, |_, case, row| match case.solutions {
            0 => row == ["", "unsolvable"],
            _ => case.candidates.is_solved_by(&grid(&row[0])) && row[1] == "solved",
        });
    }

    fn count(&self, limit: u64) {
        self.assert_rows(&Count { limit, timeout: None }, [Field::Count, Field::Status], |_, case, row| {
            row[0] == case.solutions.min(limit).to_string() && row[1] == status(case.solutions)
        });
    }

    fn check(&self, minimal: bool) {
        let mut expected = Vec::new();
        for (index, case) in self.records.iter().enumerate() {
            let findings = [
                (case.solutions != 1, status(case.solutions)),
                (minimal && case.has_redundant_clue, "not-minimal"),
                (case.solutions > 0 && !is_stored_whole(index), "solution-malformed"),
            ];
            for (_, finding) in findings.into_iter().filter(|(is_found, _)| *is_found) {
                expected.push(vec![index.to_string(), finding.to_owned()]);
            }
        }
        let found = self.rows(&Check { minimal, timeout: None }, &[Field::Index, Field::Problem]);
        assert!(found == expected, "{}, check", self.name);
    }

    fn minimize(&self, seed: u64) -> Vec<Vec<String>> {
        self.assert_rows(
            &Minimize { symmetry: Symmetry::None, seed },
            [Field::Puzzle, Field::Solution],
            |index, case, row| {
                if case.solutions != 1 {
                    return row == ["", ""];
                }
                let made = grid(&row[0]);
                let is_minimal = || {
                    let is_unique = Candidates::of(&made).count(2).map_or(true, |count| count == 1);
                    is_unique && !has_redundant_clue(&made).unwrap_or(false)
                };
                keeps_clues(&made, &case.grid.unwrap())
                    && (Some(made) != case.grid) == case.has_redundant_clue
                    && row[1].parse().ok() == case.smallest
                    && (index % SAMPLING != 0 || is_minimal())
            },
        )
    }

    fn fill(&self, seed: u64) -> Vec<Vec<String>> {
        self.assert_rows(
            &Fill { clues: 24..=40, symmetry: Symmetry::None, seed },
            [Field::Puzzle, Field::Status],
            |index, case, row| {
                let Some(smallest) = case.smallest else { return row == ["", "unsolvable"] };
                let given = case.grid.unwrap();
                let made = grid(&row[0]);
                let has_its_status =
                    || Candidates::of(&made).count(2).map_or(true, |count| row[1] == status(count));
                keeps_clues(&given, &made)
                    && keeps_clues(&made, &smallest)
                    && (24..=given.clues().max(40)).contains(&made.clues())
                    && (index % SAMPLING != 0 || has_its_status())
            },
        )
    }
}

/// A run of each sort, in random order. Half of the runs are short, and half may be long.
fn draw_runs<'a>(sorts: &'a [Vec<Case>], random: &mut Random) -> Vec<&'a Case> {
    let mut order: Vec<&Vec<Case>> = sorts.iter().collect();
    random.shuffle(&mut order);
    let mut records = Vec::new();
    for cases in order {
        let longest = [LONGEST_RUN / 10, LONGEST_RUN][random.below(2)];
        // Puzzles that are alike end in the same round.
        let variety = [2, cases.len()][random.below(2)];
        for _ in 0..=random.below(longest) {
            records.push(&cases[random.below(variety)]);
        }
    }
    records
}

fn write_table(records: &[&Case], as_pencilmarks: bool) -> tempfile::NamedTempFile {
    let mut text = b"puzzle,solution\n".to_vec();
    for (index, case) in records.iter().enumerate() {
        if as_pencilmarks {
            let place = |digits: u16, digit: u8| if digits >> digit & 1 == 1 { b'1' + digit } else { b'.' };
            text.extend(case.candidates.0.iter().flat_map(|&digits| (0..9).map(move |at| place(digits, at))));
        } else {
            write!(text, "{}", case.grid.unwrap()).unwrap();
        }
        match case.smallest {
            Some(solution) if is_stored_whole(index) => writeln!(text, ",{solution}"),
            Some(solution) => writeln!(text, ",.{}", &solution.to_string()[1..]),
            None => writeln!(text, ","),
        }
        .unwrap();
    }
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&text).unwrap();
    file
}

/// Draws a file, and tries every command on it. Pencilmarks take only some of the commands.
fn try_seed(seed: u64, as_pencilmarks: bool, back_ends: &[Backend]) -> usize {
    let mut random = Random::new(seed, as_pencilmarks.into());
    let sorts = Sort::PLAIN.into_iter().chain(as_pencilmarks.then_some(Sort::Pencilmarks));
    let sorts: Vec<Vec<Case>> = sorts.map(|sort| sort.cases(&mut random)).collect();
    let records = draw_runs(&sorts, &mut random);
    let file = write_table(&records, as_pencilmarks);
    // One chunk for the whole file makes a run repeatable. Several add the hand-overs between them.
    let (threads, chunk_bytes) = [(1, Some(1 << 30)), (1, None), (2, None)][seed as usize % 3];
    let limit = 3 + random.below(MOST_COUNTED as usize - 2) as u64;

    let mut first_made = None;
    for &backend in back_ends {
        let mut engine = Engine::new(Some(threads), Solver::Lanes, Simd::Portable).unwrap();
        engine.backend = backend;
        engine.chunk_bytes = chunk_bytes;
        let name = format!("seed {seed}, pencilmarks {as_pencilmarks}, {backend:?}");
        let trial = Trial { records: &records, file: &file, engine, name };
        trial.solve();
        trial.count(limit);
        trial.check(!as_pencilmarks && seed % 2 == 1);
        if !as_pencilmarks {
            let made = [trial.minimize(seed), trial.fill(seed)];
            assert!(made == *first_made.get_or_insert_with(|| made.clone()), "{}", trial.name);
        }
    }
    records.len()
}

#[test]
fn mixed_runs_of_grids_are_answered_rightly_at_every_width() {
    // At 512 lanes, this file needs every slot while many searches are to start again in cell order.
    try_seed(57, false, &Backend::all_for_tests());
}

#[test]
fn mixed_runs_of_pencilmarks_are_answered_rightly_at_every_width() {
    try_seed(1, true, &Backend::all_for_tests());
}

#[test]
#[ignore = "scripts/soak runs it"]
fn soak() {
    let setting = |name: &str| std::env::var(name).unwrap().parse::<u64>().unwrap();
    let end = Instant::now() + Duration::from_secs(setting("SOAK_SECONDS"));
    let first_seed = setting("SOAK_SEED");
    let back_ends = Backend::all_for_tests();
    let mut seed = first_seed;
    let mut records = 0;
    while Instant::now() < end {
        records += try_seed(seed, false, &back_ends) + try_seed(seed, true, &back_ends);
        seed += 1;
    }
    println!("{} seeds from {first_seed}, {records} records, on {back_ends:?}", seed - first_seed);
}
