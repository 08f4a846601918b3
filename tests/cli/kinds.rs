//! Each command on each kind of puzzle.

use std::io::{BufRead, BufReader, Write};

use crate::support::*;

const FOUR: &str = "31.22....21..32.";
const FOUR_SOLVED: &str = "3142243142131324";

/// Has `4.txt`, `6.txt`, `9.txt` and `p.txt`, of twenty puzzles each.
fn with_each_kind() -> Scratch {
    let here = Scratch::new();
    for size in [4, 6, 9] {
        here.run(&format!("generate 20 --size {size} --seed 1 -o {size}.txt")).exits(0);
    }
    here.copy("datasets/pencilmarks.csv")
        .run("solve pencilmarks.csv --where index<20 --fields puzzle -o p.txt")
        .exits(0);
    here
}

#[test]
fn every_command_works_on_small_grids_and_only_four_on_pencilmarks() {
    let here = with_each_kind();
    for kind in ["4", "6", "p"] {
        here.run(&format!("solve {kind}.txt --fields puzzle,prediction=solution -o in.csv")).exits(0);
        for (command, rows, takes_pencilmarks) in [
            ("solve", 20, true),
            ("count", 20, true),
            ("count --list", 20, true),
            ("check", 0, true),
            ("bench --runs 1 -j 1 --solver single", 5, true),
            ("check --minimal", 0, false),
            ("score", 20, false),
            ("minimize --seed 1", 20, false),
            ("fill --clues 14 --seed 1", 20, false),
            ("shuffle --copies 3 --seed 1", 60, false),
            ("dedup --by exact", 20, false),
            ("sample 7 --seed 1", 7, false),
            ("split --to a.txt=1 --to b.txt=1 --seed 1", 0, false),
        ] {
            let ran = here.run(&format!("{command} in.csv"));
            if kind == "p" && !takes_pencilmarks {
                ran.refuses("does not work on pencilmark puzzles");
            } else {
                assert_eq!(ran.exits(0).out.lines().count(), rows, "{command} {kind}");
            }
        }
        for field in ["rating", "difficulty", "steps", "techniques"] {
            here.run(&format!("solve in.csv --fields {field} --format csv"))
                .refuses(&format!("the field {field} does not apply"));
        }
        here.run("solve in.csv --where difficulty>1").refuses("write input.difficulty");
    }
    here.run("solve p.txt --fields canonical").refuses("does not apply to pencilmark puzzles");
    here.run("solve p.txt --fields puzzle --format grid").refuses("729 characters");
    here.run("fill 4.txt --clues 17 --seed 1").refuses("within 16 cells");
    here.run("generate 1 --size 6 --rating naked").refuses("6x6 puzzles have no rating");
    here.run("generate 1 --size 6 --clues 7").refuses("fewer than 8");
    here.run("generate 1 --size 4 --clues 7 --symmetry mirror").refuses("an even number");
}

#[test]
fn every_format_reads_back_at_any_thread_count() {
    let here = with_each_kind();
    for kind in ["4", "6", "p"] {
        let puzzles = here.read(&format!("{kind}.txt"));
        let solutions = here.run(&format!("solve {kind}.txt")).out;
        here.run(&format!("solve {kind}.txt -j 3 --simd portable")).prints(&solutions);
        for format in
            ["csv", "jsonl", "npz"].into_iter().chain(cfg!(feature = "parquet").then_some("parquet"))
        {
            here.run(&format!("solve {kind}.txt -o out.{format}")).exits(0);
            here.run(&format!("solve out.{format} --fields puzzle")).exits(0).prints(&puzzles);
            here.run(&format!("check out.{format}")).exits(0).says("(20 of 20)");
        }
        here.run(&format!("solve {kind}.txt --fields puzzle -o out.npy")).exits(0);
        here.run("solve out.npy").exits(0).prints(&solutions);
        let shards: String =
            (0..3).map(|shard| here.run(&format!("solve {kind}.txt --shard {shard}/3")).out).collect();
        assert_eq!(shards, solutions);
        here.run(&format!("solve {kind}.txt --report r.html --report r.json")).exits(0);
        assert!(puzzles.contains(here.json("r.json")["slowest"][0]["puzzle"].as_str().unwrap()));
        assert_eq!(here.read("r.html").matches("class=\"box\"").count(), 10);
    }
    here.pipe("solve", "31.2\n2...\n.21.\n.32.\n").prints("3 1 4 2\n2 4 3 1\n4 2 1 3\n1 3 2 4\n");
    let cells = |text: &str| text.replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(",");
    here.pipe("fill --clues 16 --seed 1 --keep --format csv --no-header", cells(FOUR))
        .prints(&format!("{},{FOUR_SOLVED}\n", cells(FOUR_SOLVED)));
}

#[test]
fn a_run_holds_one_kind() {
    let here = with_each_kind();
    let statuses = |arguments: &str, first: &str, second: &str| {
        here.run(&format!("solve {arguments} --fields status"))
            .exits(1)
            .prints(&[first, second].map(|word| format!("{word}\n").repeat(20)).concat())
    };
    statuses("4.txt 9.txt", "unique", "invalid").says("9.txt:1: a 9x9 puzzle, in a run of 4x4 puzzles");
    statuses("9.txt p.txt", "unique", "invalid")
        .says("p.txt:1: a pencilmark puzzle, in a run of 9x9 puzzles");
    statuses("4.txt 6.txt --size 6", "invalid", "unique");
    here.write("both.txt", here.read("4.txt") + &here.read("9.txt"));
    statuses("both.txt", "invalid", "unique");
    statuses("both.txt --size 4", "unique", "invalid");
    here.pipe("solve --size 4", format!("big,small\n{PUZZLE},{FOUR}\n"))
        .exits(0)
        .prints(&format!("{FOUR_SOLVED}\n"));
    // An input with no record is of no kind.
    let solutions = here.write("none.csv", "puzzle,solution\n").run("solve 4.txt").out;
    here.run("solve none.csv 4.txt").exits(0).prints(&solutions);
    here.run("dedup 6.txt --against none.csv").exits(0).prints(&here.read("6.txt"));
    here.run("dedup 4.txt --against 6.txt").refuses("6.txt: it holds 6x6 puzzles, and 4.txt holds 4x4 ones");
}

#[test]
fn replies_to_small_puzzles_are_scored() {
    let here = Scratch::new();
    let replies = [
        format!("From 1, 2, 3, 4 I get {FOUR_SOLVED}."),
        format!("Not {FOUR_SOLVED} but <answer>3142 2431 4213 1320</answer>"),
        "[[3, 1, 4, 2], [2, 4, 3, 1], [4, 2, 1, 3], [1, 3, 2, 4]]".to_owned(),
        SOLUTION.to_owned(),
    ];
    here.write("p.txt", format!("{FOUR}\n").repeat(4)).write("r.txt", replies.join("\n"));
    let expected =
        "0 true 8 8 -\n1 false 8 7 solution-malformed\n2 true 8 8 -\n3 false 8 0 solution-malformed\n";
    here.run("score p.txt --predictions r.txt").exits(0).prints(expected);
}

#[test]
fn a_solution_must_keep_to_the_pencilmarks() {
    let here = Scratch::new();
    let any = "123456789".repeat(81);
    let without_five = any.replacen('5', ".", 1);
    here.pipe("check", format!("{any} {SOLUTION}\n{without_five} {SOLUTION}\n"))
        .exits(1)
        .prints("<stdin> 1 multiple\n<stdin> 2 multiple\n<stdin> 2 solution-ignores-given\n")
        .says("ignores the pencilmarks at row 1, column 1");
    here.pipe("solve", any.replacen("123456789", ".........", 1))
        .exits(1)
        .says("row 1, column 1 has no candidate");
}

#[test]
fn with_a_size_a_slow_pipe_is_answered_at_once() {
    let here = with_each_kind();
    for (size, kind) in [(4, "4"), (9, "p")] {
        let mut child = here.spawn(&format!("solve --size {size}"));
        let mut answer = String::new();
        writeln!(
            child.stdin.as_mut().unwrap(),
            "{}",
            here.read(&format!("{kind}.txt")).lines().next().unwrap()
        )
        .unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
        assert!(answer.len() > 16 && here.run(&format!("solve {kind}.txt")).out.starts_with(&answer));
        finish(child).exits(0);
    }
}
