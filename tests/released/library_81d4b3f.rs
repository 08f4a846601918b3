//! Programs that follow the docs of release 81d4b3f.

use std::fmt::Display;
use std::io::Cursor;

use sudoku_batch::kinds::{self, Puzzle, PuzzleError, Size};
use sudoku_batch::{
    Answer, Dataset, Error, Field, Finding, Format, Grid, Job, Options, Report, RunOptions, Sameness, Score,
    Solver, Target, Trace, canonical, canonical_all, difficulty_all, fill, minimize, read, run, score,
    shuffle_all, solve_all, split, trace_all,
};

use crate::release::SECOND;

fn input(name: &str) -> Cursor<String> {
    Cursor::new(SECOND.stored(name))
}

fn grids(name: &str) -> Vec<Grid> {
    read(input(name), &RunOptions::default()).unwrap().puzzles.into_iter().flatten().collect()
}

fn puzzles(name: &str) -> Vec<Puzzle> {
    kinds::read(input(name), &RunOptions::default()).unwrap().puzzles.into_iter().flatten().collect()
}

fn as_lines(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| format!("{item}\n")).collect()
}

/// The indices of the puzzles in one part, as `split --fields index` writes them.
fn members(parts: &[usize], part: usize) -> String {
    as_lines((0..parts.len()).filter(|&index| parts[index] == part))
}

#[test]
fn reading() -> Result<(), Error> {
    let mut options = RunOptions::default();
    let Dataset { puzzles, solutions, remarks, .. } = read(input("in.txt"), &options)?;
    let valid: Vec<bool> = puzzles.iter().map(Option::<Grid>::is_some).collect();
    assert_eq!(valid, [true, true, true, false, true]);
    assert_eq!((solutions, remarks), (None, Vec::<String>::new()));

    options.solution_column = Some("model".to_owned());
    let stored: Vec<Option<Grid>> = read(input("in.csv"), &options)?.solutions.unwrap();
    assert!(stored[0].unwrap().to_string().starts_with("456918237"));
    assert!(matches!(read(input("four.csv"), &RunOptions::default()), Err(Error::Input { .. })));
    Ok(())
}

#[test]
fn traces_and_difficulty() -> Result<(), Error> {
    let (puzzles, options) = (grids("levels.csv"), Options::default());
    let traces: Vec<Option<Trace>> = trace_all(&puzzles, &options)?;
    let difficulties: Vec<Option<u64>> = difficulty_all(&puzzles, &options)?;
    let joined = |numbers: [u8; 81]| numbers.map(|number| number.to_string()).join(" ");
    let recorded = SECOND.stored("graded.csv");
    assert_eq!(recorded.lines().count(), puzzles.len() + 1);
    for (index, row) in recorded.lines().skip(1).enumerate() {
        let Trace { steps, techniques, .. } = traces[index].unwrap();
        let found = format!(",{},{},{}", difficulties[index].unwrap(), joined(steps), joined(techniques));
        assert!(row.ends_with(&found), "{row}");
    }
    let unsolvable = &grids("in.txt")[2..3];
    assert_eq!(
        (trace_all(unsolvable, &options)?, difficulty_all(unsolvable, &options)?),
        (vec![None], vec![None])
    );
    Ok(())
}

#[test]
fn random_streams() -> Result<(), Error> {
    let (puzzles, options) = (grids("levels.csv"), Options::default());
    let filled: Vec<Option<Grid>> = fill(&puzzles, 40..=81, 1, &options)?;
    assert_eq!(as_lines(filled.into_iter().flatten()), SECOND.stored("filled.txt"));
    let minimized: Vec<Option<Grid>> = minimize(&grids("filled.txt"), 2, &options)?;
    assert_eq!(as_lines(minimized.into_iter().flatten()), SECOND.stored("minimized.txt"));

    let parts: Vec<usize> = split(&puzzles, &[1.0f64; 3], 2, Sameness::Grid, &options)?;
    for part in 0..3 {
        assert_eq!(members(&parts, part), SECOND.stored(&format!("grid-{part}.txt")));
    }

    let original = &grids("fine.txt")[1..];
    let copies: Vec<Grid> = shuffle_all(original, 2, 2, 1, &options)?;
    let recorded =
        SECOND.printed("shuffle fine.txt --seed 2 --copies 2 --with-original --where index=1 --size 9");
    assert_eq!(as_lines(original.iter().chain(&copies)), recorded);
    assert_eq!(canonical_all(&copies, &options)?, [canonical(&original[0]); 2]);
    Ok(())
}

#[test]
fn scores_and_the_single_solver() -> Result<(), Error> {
    let (puzzles, mut options) = (grids("fine.txt"), Options::default());
    let predictions: Vec<String> = SECOND.stored("guesses.txt").lines().map(str::to_owned).collect();
    let scores: Vec<Score> = score(&puzzles, &predictions, &options)?;
    let Score { correct, blanks, blanks_right, problem, .. } = scores[0];
    assert_eq!((correct, blanks, blanks_right, problem), (true, 57, 57, None));
    assert_eq!((scores[1].correct, scores[1].problem), (false, Some(Finding::SolutionMalformed)));
    assert!(matches!(score(&puzzles, &["one"], &options), Err(Error::Options(_))));

    options.solver = Solver::Single;
    let answer: Answer<Grid> = solve_all(&puzzles, &options)?.answers[0];
    assert_eq!(answer.solution.unwrap().to_string(), predictions[0]);
    Ok(())
}

fn output(job: &Job, name: &str, adjust: impl FnOnce(&mut RunOptions)) -> (String, Report) {
    let (mut options, mut bytes) = (RunOptions::default(), Vec::new());
    adjust(&mut options);
    let report = run(job, input(name), &mut bytes, &options).unwrap();
    (String::from_utf8(bytes).unwrap(), report)
}

#[test]
fn every_new_job_and_run_option_does_what_its_command_does() {
    for (job, name, arguments) in [
        (Job::minimize(1), "in.txt", "minimize in.txt --seed 1 --report minimize.json"),
        (Job::fill(50..=50, 1), "in.txt", "fill in.txt --clues 50 --seed 1 --report fill.json"),
        (Job::sample(5, None, 1), "levels.csv", "sample 5 levels.csv --seed 1 --report sample.json"),
    ] {
        assert_eq!(output(&job, name, |_| {}).0, SECOND.printed(arguments), "{job:?}");
    }
    let (scores, _) =
        output(&Job::score(), "four.csv", |options| options.solution_column = Some("solution".into()));
    assert_eq!(scores, SECOND.printed("score four.csv --solution-column solution"));
    let by_rating = Job::sample(1, Some("input.rating"), 4);
    let (sample, _) = output(&by_rating, "levels.csv", |options| options.format = Some(Format::Csv));
    assert_eq!(sample, SECOND.stored("sample.csv"));

    let (copies, _) = output(&Job::shuffle_with_original(2, 2), "fine.txt", |options| {
        options.conditions = vec!["index=1".to_owned()];
        options.size = Some(Size::Nine);
    });
    let arguments = "shuffle fine.txt --seed 2 --copies 2 --with-original --where index=1 --size 9";
    assert_eq!(copies, SECOND.printed(arguments));

    let (renamed, _) = output(&Job::solve(), "in.txt", |options| {
        options.format = Some(Format::Csv);
        options.fields = vec![Field::Index, Field::Rating, Field::Solution];
        options.renamed = vec![(Field::Rating, "level".to_owned()), (Field::Solution, "grid".to_owned())];
    });
    let arguments = "solve in.txt --size 9 --fields index,level=rating,grid=solution --format csv";
    assert_eq!(renamed, SECOND.printed(arguments));

    let (_, report) = output(&Job::sample(9, None, 1), "fine.txt", |_| {});
    let warnings: &[String] = report.warnings();
    assert_eq!(warnings.len(), 1);
}

#[test]
fn puzzles_of_any_kind() -> Result<(), PuzzleError> {
    let four: Puzzle = "0214000200430301".parse()?;
    let cells: &[u8] = four.cells();
    assert_eq!((four.size(), &cells[..3], four.to_grid()), (Size::Four, &[0, 2, 1][..], None));
    assert_eq!(Puzzle::from_cells(cells)?, four);
    assert_eq!(format!("{four} {four:?}"), ".214...2..43.3.1 Puzzle(.214...2..43.3.1)");
    assert!(Puzzle::from_cells(&[5; 16]).is_err() && "123".parse::<Puzzle>().is_err());

    let grid = grids("fine.txt")[0];
    assert_eq!(Puzzle::from(grid).to_grid(), Some(grid));
    let marks = &puzzles("marks.csv")[0];
    assert_eq!((marks.size(), marks.cells().len(), marks.to_grid()), (Size::Nine, 729, None));
    assert_eq!(marks.to_string().parse::<Puzzle>()?, *marks);
    Ok(())
}

#[test]
fn solving_checking_and_scoring_any_kind() -> Result<(), Error> {
    let options = Options::default();
    for name in ["four.csv", "marks.csv"] {
        let (puzzles, dataset) = (puzzles(name), kinds::read(input(name), &RunOptions::default())?);
        let stored: Vec<Option<Puzzle>> = dataset.solutions.unwrap();
        let answers: Vec<Answer<Puzzle>> = kinds::solve_all(&puzzles, &options)?.answers;
        assert_eq!(answers.into_iter().map(|answer| answer.solution).collect::<Vec<_>>(), stored);
        assert_eq!(kinds::count_all(&puzzles[..2], 5, &options)?, [Some(1); 2]);
        let findings = [0, 1].map(|index| kinds::check(&puzzles[0], stored[index].as_ref().unwrap()));
        assert_eq!(findings, [None, Some(Finding::SolutionIgnoresGiven)]);
    }
    let four = puzzles("four.csv");
    let scores: Vec<Score> = kinds::score(&four[..2], &["3214143221434321"; 2], &options)?;
    assert_eq!((scores[0].correct, scores[0].blanks, scores[1].correct), (true, 8, false));

    let mixed = [four[0].clone(), Grid::EMPTY.into()];
    assert!(matches!(kinds::solve_all(&mixed, &options), Err(Error::Options(_))));
    assert!(matches!(kinds::minimize(&puzzles("marks.csv"), 1, &options), Err(Error::Options(_))));
    Ok(())
}

#[test]
fn random_streams_of_small_grids() -> Result<(), Error> {
    let options = Options::default();
    let six: Vec<Puzzle> = kinds::generate(12, Size::Six, 1, &Target::default(), &options)?;
    assert_eq!(as_lines(&six), SECOND.stored("six.txt"));
    let copies = kinds::shuffle_all(&six, 1, 1, 0, &options)?;
    assert_eq!(as_lines(&copies), SECOND.printed("shuffle six.txt --seed 1"));

    let recorded = SECOND.printed("solve six.txt --size 6 --fields solution,canonical");
    let forms = as_lines(recorded.lines().map(|row| row.split(' ').nth(1).unwrap()));
    assert_eq!(as_lines(kinds::canonical_all(&copies, &options)?), forms);
    assert_eq!(kinds::dedup(&copies, &six[2..], Sameness::Puzzle, &options)?, [0, 1]);

    let filled: Vec<Puzzle> = kinds::fill(&six, 14..=36, 1, &options)?.into_iter().flatten().collect();
    assert_eq!(as_lines(&filled), SECOND.stored("six-filled.txt"));
    let minimized = kinds::minimize(&filled, 1, &options)?;
    assert_eq!(as_lines(minimized.iter().flatten()), SECOND.printed("minimize six-filled.txt --seed 1"));
    let parts = kinds::split(&six, &[1.0, 1.0], 1, Sameness::Puzzle, &options)?;
    assert_eq!(members(&parts, 1), SECOND.stored("six-1.txt"));
    Ok(())
}
