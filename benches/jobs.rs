//! The solvers, the whole pipeline and the dataset tools, on one thread, through the public API.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

mod common;

use std::hint::black_box;
use std::io::{Cursor, sink};
use std::sync::Arc;

use common::{lines, sample};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudoku_batch::{
    Field, Job, Options, RunOptions, Sameness, Solver, Target, generate, run, score, solve, solve_all, split,
};

fn one_thread() -> Options {
    let mut options = Options::default();
    options.threads = Some(1);
    options
}

fn solvers(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    let cases = [
        (Solver::Lanes, "easy", 200_000),
        (Solver::Lanes, "typical", 100_000),
        (Solver::Lanes, "hard", 5000),
        (Solver::Lanes, "multiple", 20_000),
        (Solver::Single, "typical", 10_000),
        (Solver::Single, "hard", 1000),
        (Solver::Backtrack, "easy", 2000),
        (Solver::Backtrack, "typical", 20),
    ];
    for (solver, name, count) in cases {
        let puzzles = sample(name, count);
        let mut options = one_thread();
        options.solver = solver;
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(format!("{solver}/{name}"), |b| {
            b.iter(|| solve_all(&puzzles, &options).unwrap())
        });
    }
    let puzzle = sample("typical", 1)[0];
    group
        .throughput(Throughput::Elements(1))
        .bench_function("one puzzle", |b| b.iter(|| solve(black_box(&puzzle))));
}

fn pipeline(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pipeline");
    let cases: [(&str, Job, &[Field], &str, usize); 16] = [
        ("solve", Job::solve(), &[], "easy", 200_000),
        ("count", Job::count(1_000_000), &[], "multiple", 2000),
        ("list", Job::list(1000), &[], "multiple", 500),
        ("check", Job::check(false), &[], "typical", 50_000),
        ("shuffle", Job::shuffle(1, 1), &[], "typical", 50_000),
        ("rating", Job::solve(), &[Field::Rating], "typical", 20_000),
        ("rating", Job::solve(), &[Field::Rating], "hard", 100),
        ("canonical", Job::solve(), &[Field::Canonical], "typical", 5000),
        ("sample", Job::sample(1000, None, 1), &[], "typical", 50_000),
        ("fill", Job::fill(17..=34, 1), &[], "typical", 50_000),
        ("minimize", Job::minimize(1), &[], "easy", 2048),
        ("steps", Job::solve(), &[Field::Steps], "typical", 20_000),
        ("difficulty", Job::solve(), &[Field::Difficulty], "typical", 5000),
        ("difficulty", Job::solve(), &[Field::Difficulty], "hard", 100),
        ("solve", Job::solve(), &[], "typical", 50_000),
        ("dedup", Job::dedup(Sameness::Puzzle), &[], "typical", 5000),
    ];
    for (label, job, fields, name, count) in cases {
        let text: Arc<[u8]> = lines(&sample(name, count)).into_bytes().into();
        let mut options = RunOptions::default();
        options.options = one_thread();
        options.fields = fields.to_vec();
        group.throughput(Throughput::Elements(count as u64)).bench_function(format!("{label}/{name}"), |b| {
            b.iter(|| run(&job, Cursor::new(text.clone()), sink(), &options).unwrap());
        });
    }
    let puzzles = sample("typical", 5000);
    let solved = solve_all(&puzzles, &one_thread()).unwrap().answers;
    let replies: Vec<String> = solved.iter().map(|answer| answer.solution.unwrap().to_string()).collect();
    group.throughput(Throughput::Elements(5000));
    group.bench_function("score/typical", |b| b.iter(|| score(&puzzles, &replies, &one_thread()).unwrap()));
    group.bench_function("split/typical", |b| {
        b.iter(|| split(&puzzles, &[9.0, 1.0], 1, Sameness::Puzzle, &one_thread()).unwrap())
    });
    group.throughput(Throughput::Elements(2048)).bench_function("generate", |b| {
        b.iter(|| generate(2048, 1, &Target::default(), &one_thread()).unwrap());
    });
}

criterion_group!(name = benches; config = Criterion::default().sample_size(20); targets = solvers, pipeline);
criterion_main!(benches);
