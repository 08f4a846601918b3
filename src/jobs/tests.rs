//! Every job writes the same bytes however it is split, and every format reads back.

use std::io::Cursor;

use super::files::{Inputs, run};
use super::{Engine, InputSpec, Request, Task};
use crate::format::Format;
use crate::output::Field;
use crate::random::Random;
use crate::report::ReportData;
use crate::shard::Shard;
use crate::solver::{Simd, Solver};
use crate::testing::mixed_puzzles;
use crate::tools::dedup::Sameness;

const RECORDS: u64 = 120;

/// A table with comments, quoted line ends, damage and repeats.
fn messy_table(seed: u64) -> Vec<u8> {
    let (mut random, puzzles) = (Random::new(seed, 0), mixed_puzzles(60, seed));
    let rows = (0..RECORDS).map(|row| {
        let puzzle = puzzles[random.below(puzzles.len())].to_string();
        let note = ["", "=1+1", "\"a,\r\nb\"", "\"#\"", "é"][random.below(5)];
        let length = if row == 0 || random.below(9) == 0 { 80 } else { 81 };
        format!("{note},{}{}", &puzzle[..length], ["\n", "\r\n", "\n# note\n", "\r\r"][random.below(4)])
    });
    format!("Title\nnote,puzzle\n{}", rows.collect::<String>()).into_bytes()
}

fn output(
    request: &Request,
    records: Vec<InputSpec>,
    threads: usize,
    chunk_bytes: Option<usize>,
) -> (Vec<u8>, ReportData) {
    let engine = Engine { chunk_bytes, ..Engine::new(Some(threads), Solver::Lanes, Simd::Auto).unwrap() };
    let mut bytes = Vec::new();
    let report = run(&engine, request, Inputs { records, ..Inputs::default() }, &mut bytes, &mut ())
        .into_result()
        .unwrap();
    (bytes, report)
}

fn stream(bytes: &[u8]) -> Vec<InputSpec> {
    vec![InputSpec::Reader { name: "in".into(), reader: Box::new(Cursor::new(bytes.to_vec())) }]
}

fn requests() -> impl Iterator<Item = Request> {
    let tasks = [
        Task::Solve { any: false },
        Task::Count { limit: 20 },
        Task::List { limit: 7 },
        Task::Check { minimal: true },
        Task::Shuffle { copies: 3, seed: 1 },
        Task::Dedup { by: Sameness::Grid },
    ];
    let fields = [Field::Index, Field::Line, Field::Solution, Field::Status, Field::Rating, Field::Canonical];
    tasks.into_iter().map(move |task| Request {
        format: Some(Format::Csv),
        keep: true,
        fields: fields.into(),
        ..Request::new(task)
    })
}

#[test]
fn chunk_size_and_threads_never_change_the_output() {
    let input = messy_table(1);
    for request in requests() {
        let (expected, report) = output(&request, stream(&input), 1, None);
        assert_eq!(report.puzzles, RECORDS);
        for (threads, chunk_bytes) in [(1, 1), (2, 97), (7, 700)] {
            let (bytes, other) = output(&request, stream(&input), threads, Some(chunk_bytes));
            assert_eq!(
                String::from_utf8_lossy(&bytes),
                String::from_utf8_lossy(&expected),
                "{:?}",
                request.task
            );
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
    let grids = Request { format: Some(Format::Grid), ..Request::new(Task::Shuffle { copies: 1, seed: 2 }) };
    let contents = [messy_table(2), Vec::new(), output(&grids, stream(&messy_table(3)), 1, None).0];
    let files = || -> Vec<InputSpec> {
        let spec = |(number, bytes): (usize, &Vec<u8>)| {
            let path = folder.path().join(number.to_string());
            std::fs::write(&path, bytes).unwrap();
            InputSpec::Path { path, may_map: true }
        };
        contents.iter().enumerate().map(spec).collect()
    };
    for request in requests().filter(|request| request.task.name() != "dedup").chain([grids.clone()]) {
        let (expected, _) = output(&request, files(), 2, None);
        for count in [1, 2, 13] {
            let shard = |index| {
                output(&Request { shard: Some(Shard { index, count }), ..request.clone() }, files(), 2, None)
            };
            let (parts, reports): (Vec<Vec<u8>>, Vec<ReportData>) = (0..count).map(shard).unzip();
            assert_eq!(String::from_utf8_lossy(&parts.concat()), String::from_utf8_lossy(&expected));
            assert_eq!(reports.iter().map(|report| report.puzzles).sum::<u64>(), 2 * RECORDS);
            assert!(reports.iter().all(|report| report.puzzles <= 4 * RECORDS / u64::from(count)));
        }
    }
}

#[test]
fn every_output_format_reads_back_with_the_same_number_of_records() {
    use Field::{Index, Puzzle, Solution, Status};
    let field_lists: [&[Field]; 5] =
        [&[], &[Solution], &[Puzzle], &[Puzzle, Solution], &[Index, Solution, Status]];
    let formats = Format::ALL.iter().filter(|&&format| {
        format != Format::Json && (cfg!(feature = "parquet") || format != Format::Parquet)
    });
    let input = messy_table(4);
    for (&format, fields) in formats.flat_map(|format| field_lists.map(|fields| (format, fields))) {
        for (keep, header) in [(false, true), (true, true), (false, false)] {
            let request = Request {
                format: Some(format),
                fields: fields.into(),
                keep,
                header,
                ..Request::new(Task::Solve { any: false })
            };
            if request.check().is_ok() {
                let (written, _) = output(&request, stream(&input), 2, None);
                let (_, report) = output(&Request::new(Task::Solve { any: true }), stream(&written), 2, None);
                assert_eq!(
                    report.puzzles,
                    RECORDS,
                    "{request:?}\n{:.900}",
                    String::from_utf8_lossy(&written)
                );
            }
        }
    }
}
