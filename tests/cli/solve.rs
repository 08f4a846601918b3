use std::io::{BufRead, BufReader, Write};

use crate::support::*;

#[test]
fn all_solvers_write_the_same_bytes_at_any_thread_count() {
    let here = Scratch::new();
    let expected = here.copy("datasets/easy.txt").run("solve easy.txt --solver backtrack").exits(0).out;
    assert_eq!(expected.lines().count(), 2000);
    for options in ["-j 1", "-j 7", "--simd portable", "--no-mmap", "--any", "--solver single"] {
        here.run(&format!("solve easy.txt {options}")).exits(0).prints(&expected);
    }
    here.pipe("solve -", here.read("easy.txt"))
        .prints(&expected)
        .says("latency histogram")
        .says("2,000 unique");
}

#[test]
fn the_traps_get_their_listed_answers() {
    let here = Scratch::new();
    let traps = here.copy("tests/inputs/traps.csv").read("traps.csv");
    let expected: String =
        traps.lines().map(|line| line.split(',').take(3).collect::<Vec<_>>().join(",") + "\n").collect();
    here.run("solve traps.csv --format csv")
        .exits(1)
        .prints(&expected)
        .says("traps.csv:7: no solution: two 1s in row 1");
}

#[test]
fn only_the_first_problems_are_shown_and_quiet_hides_only_the_summary() {
    let ran = Scratch::new()
        .pipe("solve -q", format!("{CLASH}\n").repeat(25))
        .exits(1)
        .prints(&"unsolvable\n".repeat(25));
    assert_eq!(ran.says("<stdin>:20: ").says("and 5 more problems").err.lines().count(), 21);
}

#[test]
fn a_timeout_is_a_status_of_its_own() {
    let slow = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
    let ran = Scratch::new().pipe("solve --solver backtrack --timeout 1us", format!("{slow}\n{SOLUTION}\n"));
    ran.exits(1).prints(&format!("timeout\n{SOLUTION}\n")).says("<stdin>:1: timed out");
}

fn block(text: &str) -> String {
    let rows = text
        .as_bytes()
        .chunks(9)
        .map(|row| row.iter().map(|&cell| char::from(cell.max(b'0')).to_string()).collect::<Vec<_>>());
    rows.map(|row| row.join(" ") + "\n").collect()
}

#[test]
fn grids_are_answered_in_grids() {
    let input = [PUZZLE, CLASH, PUZZLE].map(block).join("\n");
    Scratch::new().pipe("solve", input).exits(1).prints(&format!("{0}\nunsolvable\n\n{0}", block(SOLUTION)));
}

#[test]
fn a_slow_pipe_is_answered_without_waiting_for_more() {
    let cases = [
        ("", format!("{PUZZLE}\n")),
        ("", format!("{PUZZLE}\r")),
        ("id,puzzle\n", format!("1,\"{PUZZLE}\"\n")),
        ("", format!("{{\"puzzle\": \"{PUZZLE}\"}}\n")),
        ("", block(PUZZLE)),
        ("", format!("\n{}", block(PUZZLE))),
    ];
    for (header, record) in cases {
        let here = Scratch::new();
        let mut child = here.spawn("solve --format line");
        let mut stdin = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        stdin.write_all(header.as_bytes()).unwrap();
        for _ in 0..3 {
            stdin.write_all(record.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), SOLUTION);
        }
        drop(stdin);
        finish(child).exits(0);
    }
}

#[test]
fn options_that_cannot_work_are_refused() {
    let missing = if cfg!(target_arch = "x86_64") { "neon" } else { "avx2" };
    for (arguments, cause) in [
        (format!("solve --simd {missing}").as_str(), "this processor has no"),
        ("solve -j 0", "threads must be from 1"),
        ("solve --fields count", "solve has no field count"),
        ("solve --any --fields rating", "solve --any has no field rating"),
        ("solve --format grid --fields puzzle,solution", "exactly one of"),
        ("solve -o out.xlsx", "cannot write .xlsx"),
        ("solve -o out.json.gz", "cannot write .json"),
        ("solve --report out.txt", ".json, .hgrm or .html"),
        ("solve --timeout 5", "50ms"),
        ("solve --shard 2/2", "I from 0 to N-1"),
    ] {
        let here = Scratch::new();
        here.pipe(arguments, PUZZLE).refuses(cause);
        assert!(here.names().is_empty());
    }
}

#[test]
fn completions_know_the_commands() {
    let script = Scratch::new().run("completions bash").exits(0).out;
    assert!(script.contains("--solution-column") && script.contains("rotate180"));
}
