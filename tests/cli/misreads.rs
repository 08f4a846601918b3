//! What looks like a puzzle and is none, and what is a record though it looks like none.

use crate::support::*;

const FOUR: &str = "0200000401003000";

fn statuses(options: &str, input: impl AsRef<[u8]>) -> Ran {
    Scratch::new().pipe(format!("solve --fields status {options}").trim_end(), input)
}

fn sample(path: &str) -> Vec<u8> {
    std::fs::read(repository(&format!("tests/inputs/{path}"))).unwrap()
}

#[test]
fn a_decimal_number_is_no_small_puzzle() {
    for name in ["four/accuracy.json", "four/seconds.json"] {
        assert_eq!(Scratch::new().pipe("solve", sample(name)).exits(0).bytes, sample("four/expected.txt"));
    }
    statuses("", format!("seconds,grid\n12.4000000000003,{FOUR}\n")).exits(0).prints("unique\n");
    statuses("", "seconds\n12.4000000000003\n").exits(2);
    // One blank, and no zeros.
    statuses("", "423113242.433412\n").exits(0).prints("unique\n");
}

#[test]
fn an_id_never_stands_in_for_a_lost_puzzle() {
    for name in ["id", "number"] {
        for puzzle in [String::new(), PUZZLE.replace('.', " ")] {
            let ran = statuses(
                "",
                format!("{name},puzzle\n1000000000000002,{puzzle}\n1000000000000003,{puzzle}\n"),
            );
            assert!(ran.status != Some(0) && ran.out.lines().all(|row| row == "invalid"), "{}", ran.out);
        }
    }
}

#[test]
fn the_size_that_is_asked_for_wins() {
    let six = Scratch::new().run("generate 1 --size 6 --seed 1").exits(0).out;
    for fours in [1, 600, 70_000] {
        let ran = statuses("--size 6", format!("{FOUR}\n").repeat(fours) + &six);
        assert!(ran.exits(1).out == "invalid\n".repeat(fours) + "unique\n", "{fours}");
    }
}

#[test]
fn a_missing_value_is_a_record_in_every_layout() {
    for text in [
        format!("{PUZZLE}\n<NA>\n{PUZZLE}\n"),
        format!("puzzle\n{PUZZLE}\n<NA>\n{PUZZLE}\n"),
        format!("\"{PUZZLE}\"\n<NA>\n\"{PUZZLE}\"\n"),
        format!("id\tpuzzle\n1\t{PUZZLE}\n\t# 2 more follow\n2\t{PUZZLE}\n"),
    ] {
        statuses("", text).exits(1).prints("unique\ninvalid\nunique\n");
    }
}

#[test]
fn whole_numbers_are_cells_however_they_are_spelt() {
    for (blank, ending) in [("-0", "E0"), ("-0.0e+00", ".E+00"), ("0E0", ".000e-00")] {
        let spelt = |cell: char| if cell == '.' { blank.to_owned() } else { format!("{cell}{ending}") };
        let cells: Vec<String> = PUZZLE.chars().map(spelt).collect();
        Scratch::new().pipe("solve", cells.join(",")).exits(0).prints(&format!("{SOLUTION}\n"));
        assert_ne!(statuses("", cells.join(",").replacen(&format!("9{ending}"), "9E1", 1)).status, Some(0));
    }
}

#[test]
fn other_rules_stop_the_run_or_later_cost_their_record() {
    statuses("--rules standard", sample("variants/cages.jsonl")).exits(0).prints(&"unique\n".repeat(3));
    let table = |before: usize| {
        format!("puzzle,variant\n{}{PUZZLE},killer\n", format!("{PUZZLE},classic\n").repeat(before))
    };
    statuses("", table(99)).refuses("the rules in \"variant\"");
    statuses("", table(100))
        .exits(1)
        .prints(&("unique\n".repeat(100) + "invalid\n"))
        .says(":102: the rules in \"variant\"");
    let record = |more: &str| format!("{{\"puzzle\": \"{PUZZLE}\", \"meta\": {more}}}\n");
    statuses("", record(r#"{"thermos": [[1, 2]]}"#)).refuses("\"meta.thermos\"");
    for late in [r#"{"killer": true}"#, r#"0, "cages": [1]"#] {
        statuses("", record("{}").repeat(2) + &record(late)).exits(1).prints("unique\nunique\ninvalid\n");
    }
    assert_eq!(
        statuses("-q", record(r#"{"cages": [], "box_rows": 3, "variant": "Classic"}"#)).exits(0).err,
        ""
    );
}

#[test]
fn a_decimal_comma_is_a_number_and_a_word_is_a_problem() {
    let table = format!("puzzle;level\n{PUZZLE};7,2\n{PUZZLE};1,5\n{PUZZLE};3\n");
    statuses("--where level>2", table).exits(0).prints("unique\nunique\n");
    let table = format!("puzzle,level\n{PUZZLE},\"7,2\"\n{PUZZLE},3\n{PUZZLE},hard\n{PUZZLE},\n");
    let ran =
        statuses("-q --where level>2", table).exits(1).prints("unique\n").says("\"7,2\"").says("\"hard\"");
    assert_eq!(ran.err.lines().count(), 2);
}

#[test]
fn a_path_leads_past_infinities_and_in_any_letter_case() {
    for other in ["Infinity", "1e999", "NaN"] {
        let record = format!(r#"{{"puzzle": "{PUZZLE}", "meta": {{"loss": {other}, "Level": 3}}}}"#);
        statuses("--where meta.level>2", &record).exits(0).prints("unique\n");
        statuses("--where meta.level>3", &record).exits(0).prints("");
    }
}

#[test]
fn a_path_leads_into_a_text_that_holds_json() {
    let meta = format!(r#"{{"example": "{MULTIPLE}", "question": "{PUZZLE}", "key": "{SOLUTION}"}}"#);
    let json_line = serde_json::json!({"meta": meta}).to_string();
    let table = format!("id,meta\n1,\"{}\"\n", meta.replace('"', "\"\""));
    for input in [json_line, table] {
        statuses("--column meta.question", &input).exits(0).prints("unique\n");
        Scratch::new().pipe("check --column meta.question --solution-column meta.key", &input).exits(0);
        let wrong = "check --column meta.question --solution-column meta.example --fields problem";
        Scratch::new().pipe(wrong, &input).prints("solution-malformed\n");
    }
}

#[test]
fn one_column_may_be_both_the_puzzles_and_their_solutions() {
    let grids = [SOLUTION, SOLUTION, PUZZLE, SOLUTION];
    let table = "x\n".to_owned() + &grids.join("\n");
    let json_lines = grids.map(|grid| format!("{{\"x\": \"{grid}\"}}\n")).concat();
    for input in [table, json_lines] {
        let ran = Scratch::new().pipe("check --column x --solution-column x --fields index,problem", input);
        ran.exits(1).prints("2 solution-malformed\n");
    }
}

#[test]
fn what_an_output_cannot_hold_is_reported() {
    let here = Scratch::new();
    let record = format!(r#"{{"puzzle":"{PUZZLE}","a":[1e999,"1e999",-Infinity,1e100]}}"#);
    let ran = here.pipe("solve --keep --fields index --format jsonl", record).exits(1).says("infinite");
    assert!(ran.out.contains(r#""a":[null,"1e999",null,1e100]"#), "{}", ran.out);
    here.pipe("solve --keep --format jsonl", sample("good/half-an-emoji.jsonl"))
        .exits(1)
        .says("half of a character");
}

#[test]
fn a_missing_puzzle_in_numpy_reads_back_as_invalid() {
    let here = Scratch::new();
    let marks = here.pipe("solve --fields candidates", PUZZLE).out;
    for good in [PUZZLE, marks.trim(), "0214000200430301"] {
        for name in ["out.npy", "out.npz"] {
            here.pipe(
                &format!("solve --fields puzzle -o {name}"),
                format!("{good}\n{}\n{good}\n", &good[1..]),
            )
            .exits(1);
            let ran = here.run(&format!("solve {name} --fields status")).exits(1).says("255");
            ran.prints("unique\ninvalid\nunique\n");
        }
    }
}
