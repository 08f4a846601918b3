//! Programs that follow the docs of release 9b06e01.

use std::io::{self, Cursor, Write};
use std::time::Duration;

use sudoku_batch::{
    Answer, Answers, Error, Field, Finding, Format, Grid, GridError, Job, Options, Rating, Report,
    RunOptions, Sameness, Simd, Solver, Status, Symmetry, Target, canonical, check, count, count_all, dedup,
    generate, rate_all, run, shuffle, solve, solve_all,
};

use crate::release::FIRST;

const MIXED: &str = include_str!("../stored/9b06e01/in.txt");
const TABLE: &str = include_str!("../stored/9b06e01/in.csv");

/// Unique, with six solutions, unsolvable, and unique.
fn puzzles() -> Vec<Grid> {
    MIXED.lines().filter_map(|line| line.parse().ok()).collect()
}

fn printed(arguments: &str) -> String {
    FIRST.printed(arguments)
}

fn as_lines(grids: impl IntoIterator<Item = Grid>) -> String {
    grids.into_iter().map(|grid| format!("{grid}\n")).collect()
}

#[test]
fn grids() {
    let (grid, text) = (puzzles()[0], MIXED.lines().next().unwrap());
    let cells: &[u8; 81] = grid.cells();
    assert_eq!((Grid::from_cells(cells), grid.clues(), Grid::EMPTY.clues()), (Ok(grid), 24, 0));
    assert_eq!(format!("{grid} {grid:?}"), format!("{text} Grid({text})"));
    assert_eq!(text.replace('.', " _").parse(), Ok(grid));
    assert_eq!("123".parse::<Grid>(), Err(GridError::Length(3)));
    assert!(matches!("1q".parse::<Grid>(), Err(GridError::Character { cell: 1, found: 'q', .. })));
    assert!(matches!(Grid::from_cells(&[10; 81]), Err(GridError::Value { cell: 0, found: 10, .. })));
}

#[test]
fn one_puzzle() {
    let puzzles = puzzles();
    let Answer { status, solution, .. } = solve(&puzzles[0]);
    let solution: Grid = solution.unwrap();
    assert!(status == Status::Unique && printed("solve in.txt").starts_with(&solution.to_string()));
    assert_eq!([count(&puzzles[1], 100), count(&puzzles[1], 4), count(&puzzles[2], 1)], [6, 4, 0]);
    assert_eq!(check(&puzzles[0], &solution), None);
    assert_eq!(check(&puzzles[3], &solution), Some(Finding::SolutionIgnoresGiven));
    assert_eq!(
        canonical(&puzzles[0]).to_string(),
        include_str!("../stored/9b06e01/solve-three.txt")[82..163]
    );
    // The iterator borrows nothing.
    let mut copies = shuffle(&puzzles[1].clone(), 1, 1);
    let recorded = printed("shuffle in.txt --seed 1 --report shuffle.json");
    assert_eq!(copies.next().unwrap().to_string(), recorded.lines().nth(1).unwrap());
}

#[test]
fn slices() -> Result<(), Error> {
    let (puzzles, mut options) = (puzzles(), Options::default());
    let Options { threads: None, solver: Solver::Lanes, simd: Simd::Auto, any: false, timeout: None, .. } =
        options
    else {
        panic!("{options:?}")
    };
    (options.threads, options.simd, options.timeout) = (Some(2), Simd::Portable, Some(Duration::MAX));
    let Answers { answers, report, .. } = solve_all(&puzzles, &options)?;
    assert_eq!(answers, puzzles.iter().map(solve).collect::<Vec<Answer>>());
    assert_eq!((report.puzzles(), report.count(Status::Unique), report.problem_count()), (4, 2, 0));
    assert!(report.wall_time() > Duration::ZERO && report.problems().is_empty());
    assert!(report.to_string().contains("4 (2 unique, 1 multiple, 1 unsolvable)"));
    assert!(report.to_json().starts_with("{\"schema\":1,\"kind\":\"solve\""));

    assert_eq!(count_all(&puzzles, 5, &options)?, [Some(1), Some(5), Some(0), Some(1)]);
    let ratings: Vec<Option<Rating>> = rate_all(&puzzles, &options)?;
    assert_eq!(ratings, [Some(Rating::Locked), None, None, Some(Rating::Trial1)]);
    let twice = [&puzzles[..], &puzzles[..]].concat();
    assert_eq!(dedup(&twice, &puzzles[..1], Sameness::Puzzle, &options)?, [1, 2, 3]);
    assert_eq!(dedup(&twice, &[], Sameness::Grid, &options)?, [0, 1, 2, 3, 5, 6]);
    assert_eq!(dedup(&twice, &[], Sameness::Exact, &options)?, [0, 1, 2, 3]);

    let mut target = Target::default();
    let made: Vec<Grid> = generate(3, 1, &target, &options)?;
    assert_eq!(as_lines(made), printed("generate 3 --seed 1 --report generate.json"));
    (target.clues, target.rating, target.symmetry) =
        (Some(26..=32), Some(Rating::Singles), Symmetry::Rotate180);
    let made = generate(1, 3, &target, &options)?[0];
    assert!(FIRST.transcript.contains(&format!("> 0 {made} ")));

    (options.solver, options.any) = (Solver::Backtrack, true);
    assert_eq!(solve_all(&puzzles[..1], &options)?.answers[0].status, Status::Solved);
    Ok(())
}

fn output(job: &Job, input: &'static str, adjust: impl FnOnce(&mut RunOptions)) -> (String, Report) {
    let (mut options, mut bytes) = (RunOptions::default(), Vec::new());
    adjust(&mut options);
    let report = run(job, input.as_bytes(), &mut bytes, &options).unwrap();
    (String::from_utf8(bytes).unwrap(), report)
}

#[test]
fn every_job_writes_what_its_command_does() {
    for (job, arguments) in [
        (Job::solve(), "solve in.txt"),
        (Job::count(1_000_000u64), "count in.txt --report count.json"),
        (Job::list(3), "count in.txt --list --limit 3 --simd portable -j 2 --no-mmap"),
        (Job::shuffle(1, 1), "shuffle in.txt --seed 1 --report shuffle.json"),
    ] {
        assert_eq!(output(&job, MIXED, |_| {}).0, printed(arguments), "{job:?}");
    }
    let (findings, report) = output(&Job::check(true), TABLE, |_| {});
    assert_eq!(findings.replace("<input>", "in.csv"), printed("check in.csv --minimal --report check.json"));
    let problems: &[String] = report.problems();
    assert!(problems[0].starts_with("<input>:3: the stored solution ignores the given"));
    let kept = output(&Job::dedup(Sameness::Puzzle), TABLE, |options| options.format = Some(Format::Csv)).0;
    assert_eq!(kept, printed("dedup in.csv --format csv --report dedup.json"));
}

#[test]
fn every_run_option_does_what_its_flag_does() {
    let (written, _) = output(&Job::check(false), TABLE, |options| {
        (options.format, options.input_format) = (Some(Format::Csv), Some(Format::Csv));
        (options.column, options.solution_column) = (Some("quiz".to_owned()), Some("model".to_owned()));
        (options.keep, options.no_header, options.zero_blanks) = (true, true, true);
        (options.fields, options.options.threads) = (vec![Field::Problem, Field::Puzzle], Some(1));
    });
    assert_eq!(written, include_str!("../stored/9b06e01/check.csv"));
    let (statuses, _) = output(&Job::solve(), TABLE, |options| {
        (options.options.any, options.fields) = (true, vec![Field::Status]);
    });
    assert_eq!(statuses, "solved\n".repeat(4));
}

#[test]
fn errors() {
    struct Full;
    impl Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut options = RunOptions::default();
    let fail = |job: Job, input: &str, options: &RunOptions| {
        run(&job, Cursor::new(input.to_owned()), Full, options).unwrap_err()
    };
    assert!(matches!(fail(Job::count(0), MIXED, &options), Error::Options(cause) if cause.contains("limit")));
    assert!(matches!(fail(Job::solve(), "prose", &options),
        Error::Input { name, source, .. } if name == "<input>" && source.kind() == io::ErrorKind::InvalidData));
    assert!(matches!(fail(Job::solve(), MIXED, &options),
        Error::Output { name, source, .. } if name == "the output" && source.kind() == io::ErrorKind::StorageFull));
    options.options.simd = if cfg!(target_arch = "x86_64") { Simd::Neon } else { Simd::Avx2 };
    assert!(matches!(fail(Job::solve(), MIXED, &options), Error::Simd(simd) if simd == options.options.simd));
    assert_eq!(Error::Interrupted.to_string(), "interrupted");
    assert_eq!(Error::Internal("x".to_owned()).to_string(), "internal error: x");
}
