//! `neighbours`, and the field `explainer`.

use sudoku_batch::{Grid, Job, Options, RunOptions};

use crate::support::*;

fn seeds(here: &Scratch, count: usize) -> Vec<Grid> {
    let made = here.run(&format!("generate {count} --seed 1")).exits(0).out;
    here.write("seeds.txt", &made);
    made.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn neighbours_are_the_same_by_every_front_thread_count_and_shard() {
    let here = Scratch::new();
    let seeds = seeds(&here, 25);
    let mut expected = String::new();
    for (index, forms) in
        sudoku_batch::neighbours(&seeds, 1, 1, &Options::default()).unwrap().iter().enumerate()
    {
        expected.extend(forms.iter().map(|form| format!("{index} {form}\n")));
    }
    for options in ["-j 1", "-j 5 --no-mmap"] {
        here.run(&format!("neighbours seeds.txt {options}")).exits(0).prints(&expected).says("neighbours");
    }
    let shard = |index| here.run(&format!("neighbours seeds.txt --shard {index}/3")).exits(0).out;
    assert_eq!((0..3).map(shard).collect::<String>(), expected);
    let mut output = Vec::new();
    let input = std::io::Cursor::new(here.read("seeds.txt"));
    sudoku_batch::run(&Job::neighbours(1, 1), input, &mut output, &RunOptions::default()).unwrap();
    assert_eq!(output, expected.as_bytes());
}

#[test]
fn one_seed_gives_the_same_rows_when_threads_share_it() {
    let here = Scratch::new();
    let alone = here.pipe("neighbours --add 2 -j 1", PUZZLE).exits(0).out;
    assert!(alone.lines().count() > 1000);
    here.pipe("neighbours --add 2 -j 4", PUZZLE).exits(0).prints(&alone);
}

#[test]
fn the_fields_describe_the_neighbour_and_an_invalid_seed_gives_no_row() {
    let here = Scratch::new();
    here.write("seeds.csv", format!("id,puzzle,solution\na,123,\nb,{PUZZLE},{SOLUTION}\n"));
    let fields = "--fields puzzle,solution,status,clues,difficulty,explainer";
    let near =
        here.run(&format!("neighbours seeds.csv {fields}")).exits(1).says("seeds.csv:2: not a puzzle").out;
    here.pipe(&format!("solve {fields}"), &near).exits(0).prints(&near);
    here.run("neighbours seeds.csv --keep -o kept.csv").exits(1);
    assert!(here.read("kept.csv").starts_with("id,puzzle,solution,index\nb,"));
    here.run("check kept.csv --minimal").exits(0);
}

#[test]
fn neighbours_refuses_what_it_cannot_do() {
    let here = Scratch::new();
    here.pipe("neighbours --remove 0", PUZZLE).refuses("from 1 to 3");
    here.pipe("neighbours --add 4", PUZZLE).refuses("from 0 to 3");
    here.pipe("neighbours --fields guesses", PUZZLE).refuses("has no field guesses");
    here.pipe("neighbours", "1234341221434320\n").refuses("does not work on 4x4");
    here.copy("datasets/pencilmarks.csv")
        .run("neighbours pencilmarks.csv")
        .refuses("does not work on pencilmark");
}

#[test]
fn the_explainer_rating_is_a_number_that_compares_exactly() {
    let here = Scratch::new();
    let rated = here.copy("tests/inputs/explainer.csv").read("explainer.csv");
    here.run("solve explainer.csv --fields puzzle,er=explainer --format csv -j 3").exits(0).prints(&rated);
    let rows = |test: &str| {
        here.run(&format!("solve explainer.csv --where er<7.4 --where {test} --fields index")).exits(0).out
    };
    for test in ["=7.2", ">=7.2", "<4.4", "=2,3.0"] {
        let by_field = rows(&format!("explainer{test}"));
        assert!(!by_field.is_empty() && by_field == rows(&format!("er{test}")), "{test}");
    }
    let input = format!("{SOLUTION}\n{MULTIPLE}\n");
    here.pipe("solve --fields explainer --format jsonl", input)
        .prints("{\"explainer\":0.0}\n{\"explainer\":null}\n");
    here.pipe("solve --fields explainer", "1234341221434320\n").refuses("does not apply to 4x4");
    here.pipe("solve --where explainer>hard", PUZZLE).refuses("is a number");
    let own_column = format!("puzzle,explainer\n{PUZZLE},99\n");
    here.pipe("solve --where input.explainer=99 --fields index", own_column).exits(0).prints("0\n");
}

#[test]
fn a_timeout_bounds_the_explainer_too() {
    // Solving it takes a few microseconds, and rating it some seconds.
    let hardest = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
    let input = format!("{hardest}\n{SOLUTION}\n");
    for command in ["solve", "count"] {
        let ran = Scratch::new().pipe(&format!("{command} --timeout 50ms --fields status,explainer"), &input);
        ran.exits(1).prints("timeout -\nunique 0.0\n").says("1 timeout");
    }
}
