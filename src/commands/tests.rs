//! Every command writes the same bytes however it is split, and every format reads back.

use std::io::Cursor;

use super::check::Check;
use super::count::{Count, List};
use super::dedup::Dedup;
use super::fill::Fill;
use super::minimize::Minimize;
use super::sample::Sample;
use super::shuffle::Shuffle;
use super::solve::Solve;
use crate::output::{Field, Sink};
use crate::puzzle::grid::Grid;
use crate::report::ReportData;
use crate::runtime::{Command, Engine, InputSpec, Inputs, Output, Request, Run};
use crate::solver::Solver;
use crate::support::random::Random;
use crate::support::shard::Shard;
use crate::support::simd::Simd;
use crate::table::format::Format;
use crate::testing::mixed_puzzles;
use crate::tools::sameness::Sameness;
use crate::tools::symmetry::Symmetry;

const RECORDS: u64 = 120;

/// A table with comments, quoted line ends, damage and repeats.
fn messy_table(seed: u64) -> Vec<u8> {
    let mut random = Random::new(seed, 0);
    let puzzles = mixed_puzzles(60, seed);
    let rows = (0..RECORDS).map(|row| {
        let puzzle = puzzles[random.below(puzzles.len())].to_string();
        let note = ["", "=1+1", "\"a,\r\nb\"", "\"#\"", "é"][random.below(5)];
        let length = if row == 0 || random.below(9) == 0 { 80 } else { 81 };
        format!("{note},{}{}", &puzzle[..length], ["\n", "\r\n", "\n# note\n", "\r\r"][random.below(4)])
    });
    format!("Title\nnote,puzzle\n{}", rows.collect::<String>()).into_bytes()
}

/// How a run is split.
#[derive(Clone, Copy, Default)]
struct Split {
    threads: Option<usize>,
    chunk_bytes: Option<usize>,
    shard: Option<Shard>,
    conditions: &'static [&'static str],
}

fn output(
    command: &dyn Command,
    request: &Request,
    records: Vec<InputSpec>,
    split: Split,
) -> (Vec<u8>, ReportData) {
    let Split { threads, chunk_bytes, shard, conditions } = split;
    let mut engine = Engine::new(threads, Solver::Lanes, Simd::Auto).unwrap();
    engine.chunk_bytes = chunk_bytes;
    let mut bytes = Vec::new();
    let run = Run {
        engine: &engine,
        shard,
        outputs: vec![Output { request, sink: Sink::stream(&mut bytes) }],
        observer: &mut (),
    };
    let conditions = conditions.iter().map(|text| text.parse().unwrap()).collect();
    let report =
        run.read(command, Inputs { records, conditions, ..Inputs::default() }).into_result().unwrap();
    (bytes, report)
}

fn stream(bytes: &[u8]) -> Vec<InputSpec> {
    vec![InputSpec::Reader { name: "in".into(), reader: Box::new(Cursor::new(bytes.to_vec())) }]
}

const SOLVE: Solve = Solve { any: false, timeout: None };
const COMMANDS: [&dyn Command; 9] = [
    &SOLVE,
    &Count { limit: 20, timeout: None },
    &List { limit: 7 },
    &Check { minimal: true, timeout: None },
    &Shuffle { copies: 3, with_original: true, seed: 1 },
    &Minimize { symmetry: Symmetry::None, seed: 1 },
    &Fill { clues: 20..=50, symmetry: Symmetry::None, seed: 1 },
    &Sample { count: 30, per: None, seed: 1 },
    &Dedup { by: Sameness::Grid },
];

fn request(format: Format, fields: &[Field], keep: bool) -> Request {
    Request {
        format: Some(format),
        fields: fields.iter().map(|&field| field.into()).collect(),
        keep,
        ..Request::default()
    }
}

fn wide_csv() -> Request {
    let fields = [
        Field::Index,
        Field::Line,
        Field::Solution,
        Field::Status,
        Field::Rating,
        Field::Canonical,
        Field::Steps,
    ];
    request(Format::Csv, &fields, true)
}

#[test]
fn chunk_size_and_threads_never_change_the_output() {
    let input = messy_table(1);
    let tests: [&[&str]; 2] = [&[], &["note!=é", "index>3", "rating>naked"]];
    for (command, conditions) in COMMANDS.into_iter().flat_map(|command| tests.map(|tests| (command, tests)))
    {
        let (expected, report) =
            output(command, &wide_csv(), stream(&input), Split { conditions, ..Split::default() });
        assert!(expected.len() > 500, "{command:?}");
        assert_eq!(report.puzzles, RECORDS);
        for (threads, chunk_bytes) in [(1, 1), (2, 97), (7, 700)] {
            let split =
                Split { threads: Some(threads), chunk_bytes: Some(chunk_bytes), shard: None, conditions };
            let (bytes, other) = output(command, &wide_csv(), stream(&input), split);
            assert_eq!(String::from_utf8_lossy(&bytes), String::from_utf8_lossy(&expected), "{command:?}");
            assert_eq!(
                (&other.problems, other.problem_count, &other.status),
                (&report.problems, report.problem_count, &report.status)
            );
        }
    }
}

#[test]
fn shards_concatenate_to_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    let shuffle = &Shuffle { copies: 1, with_original: false, seed: 2 };
    let grids = request(Format::Grid, &[], false);
    let contents =
        [messy_table(2), Vec::new(), output(shuffle, &grids, stream(&messy_table(3)), Split::default()).0];
    let files = || -> Vec<InputSpec> {
        let spec = |(number, bytes): (usize, &Vec<u8>)| {
            let path = folder.path().join(number.to_string());
            std::fs::write(&path, bytes).unwrap();
            InputSpec::Path { path, may_map: true, folder_columns: Vec::new() }
        };
        contents.iter().enumerate().map(spec).collect()
    };
    let shardable = COMMANDS.into_iter().filter(|command| command.spec().unshardable.is_none());
    for (command, request) in shardable.map(|command| (command, wide_csv())).chain([(shuffle as _, grids)]) {
        let (expected, _) = output(command, &request, files(), Split::default());
        for count in [1, 2, 13] {
            let split = |index| Split { shard: Some(Shard { index, count }), ..Split::default() };
            let (parts, reports): (Vec<Vec<u8>>, Vec<ReportData>) =
                (0..count).map(|index| output(command, &request, files(), split(index))).unzip();
            assert_eq!(String::from_utf8_lossy(&parts.concat()), String::from_utf8_lossy(&expected));
            assert_eq!(reports.iter().map(|report| report.puzzles).sum::<u64>(), 2 * RECORDS);
            assert!(reports.iter().all(|report| report.puzzles <= 4 * RECORDS / u64::from(count)));
        }
    }
}

/// One grid field of each record, or `None` where it is missing.
fn grids(input: &[u8], field: Field) -> Vec<Option<Grid>> {
    let (lines, _) = output(&SOLVE, &request(Format::Line, &[field], false), stream(input), Split::default());
    String::from_utf8(lines).unwrap().lines().map(|line| line.parse().ok()).collect()
}

#[test]
fn every_output_format_reads_back_grid_for_grid_or_is_refused() {
    use Field::{Index, Puzzle, Solution, Status};
    let input = messy_table(4);
    let puzzles = grids(&input, Puzzle);
    let solutions = grids(&input, Solution);
    assert!(puzzles.contains(&None) && solutions.iter().flatten().count() > 50);
    let field_lists: [&[Field]; 6] = [
        &[],
        &[Solution],
        &[Puzzle],
        &[Puzzle, Solution],
        &[Index, Solution, Status],
        &[Puzzle, Field::Techniques, Field::Steps],
    ];
    for (&format, fields) in Format::ALL.iter().flat_map(|format| field_lists.map(|fields| (format, fields)))
    {
        for (keep, header) in [(false, true), (true, true), (false, false)] {
            let request = Request { header, ..request(format, fields, keep) };
            let is_refused = match format {
                Format::Json => true,
                Format::Grid | Format::Npy => keep || fields.len() > 1,
                Format::Parquet => !cfg!(feature = "parquet"),
                Format::Line | Format::Csv | Format::Jsonl | Format::Npz => false,
            };
            assert_eq!(request.check(&SOLVE, None).is_err(), is_refused, "{request:?}");
            // Without its name, nothing tells a list of 81 techniques from a puzzle.
            let has_names = format.has_named_columns() && header;
            if is_refused || fields.contains(&Field::Steps) && !has_names {
                continue;
            }
            let fields = if fields.is_empty() { SOLVE.default_fields(format) } else { fields };
            let mut expected =
                if keep || fields.contains(&Puzzle) { puzzles.clone() } else { solutions.clone() };
            // An array holds zeros for a missing solution, and only a status can tell them from the empty grid.
            if matches!(format, Format::Npy | Format::Npz) && !keep && !fields.contains(&Puzzle) {
                let is_told = |record: usize| fields.contains(&Status) && puzzles[record].is_none();
                for (_, grid) in expected.iter_mut().enumerate().filter(|(record, _)| !is_told(*record)) {
                    grid.get_or_insert(Grid::EMPTY);
                }
            }
            let (written, _) = output(&SOLVE, &request, stream(&input), Split::default());
            assert_eq!(
                grids(&written, Puzzle),
                expected,
                "{request:?}\n{:.900}",
                String::from_utf8_lossy(&written)
            );
        }
    }
}
