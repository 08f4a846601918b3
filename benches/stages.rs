//! The kernel's steps, parsing, and the serial reader and writer, each alone. These are not in the
//! public API, so run: `RUSTFLAGS="--cfg sudoku_batch_internals" cargo bench -p sudoku-batch-benches --bench stages`
#![allow(missing_docs, reason = "criterion's macros make public functions")]

#[cfg(sudoku_batch_internals)]
mod common;

#[cfg(sudoku_batch_internals)]
mod stages {
    use std::io::Write;

    use criterion::{BatchSize, Criterion, Throughput, criterion_group};
    use sudoku_batch::internals::{cut, parse, probes};
    use sudoku_batch::{Options, solve_all};

    use super::common::{lines, sample};

    const COUNT: usize = 250_000;

    fn kernel(criterion: &mut Criterion) {
        for (name, mut probe) in probes(&sample("hard", 512)) {
            let mut group = criterion.benchmark_group(name);
            group.throughput(Throughput::Elements(probe.lanes() as u64));
            group.bench_function("transpose", |b| b.iter(|| probe.transpose()));
            group.bench_function("sweep", |b| b.iter(|| probe.sweep()));
            group.bench_function("choose", |b| b.iter(|| probe.choose()));
        }
    }

    fn reading(criterion: &mut Criterion) {
        let puzzles = sample("easy", COUNT);
        let answers = solve_all(&puzzles, &Options::default()).unwrap().answers;
        let rows = |row: fn(String, String) -> String| -> String {
            puzzles
                .iter()
                .zip(&answers)
                .map(|(puzzle, answer)| row(puzzle.to_string(), answer.solution.unwrap().to_string()))
                .collect()
        };
        let layouts = [
            ("lines", lines(&puzzles)),
            ("csv", rows(|puzzle, solution| format!("{puzzle},{solution}\n"))),
            ("quoted csv", rows(|puzzle, solution| format!("\"{puzzle}\",\"{solution}\"\n"))),
            (
                "jsonl",
                rows(|puzzle, solution| format!("{{\"puzzle\":\"{puzzle}\",\"solution\":\"{solution}\"}}\n")),
            ),
            ("grids", rows(|puzzle, _| (0..9).map(|row| format!("{}\n", &puzzle[9 * row..][..9])).collect())),
        ];
        for (name, text) in layouts {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, text).unwrap();
            let mut group = criterion.benchmark_group(name);
            group.throughput(Throughput::Elements(COUNT as u64));
            group.bench_function("reader", |b| b.iter(|| cut(file.path()).unwrap()));
            group.bench_function("parse", |b| b.iter(|| assert_eq!(parse(file.path()).unwrap(), COUNT)));
        }
    }

    /// For text, the writer thread does nothing but hand each chunk's bytes to the file.
    fn writing(criterion: &mut Criterion) {
        let chunk = lines(&sample("easy", 2000));
        let write = |file: &mut std::fs::File| {
            (0..COUNT / 2000).for_each(|_| file.write_all(chunk.as_bytes()).unwrap())
        };
        let mut group = criterion.benchmark_group("lines");
        group.throughput(Throughput::Elements(COUNT as u64)).bench_function("writer", |b| {
            b.iter_batched_ref(|| tempfile::tempfile().unwrap(), write, BatchSize::PerIteration);
        });
    }

    criterion_group!(name = benches; config = Criterion::default().sample_size(20); targets = kernel, reading, writing);
}

#[cfg(sudoku_batch_internals)]
criterion::criterion_main!(stages::benches);

#[cfg(not(sudoku_batch_internals))]
fn main() {
    eprintln!(
        "skipped; run: RUSTFLAGS=\"--cfg sudoku_batch_internals\" cargo bench -p sudoku-batch-benches --bench stages"
    );
}
