//! `score` as a reward: which grid of a reply counts, and what the user is told.

use serde_json::{Value, json};
use sudoku_batch::{Field, Grid, Job, Options, RunOptions};

use crate::support::*;

/// The Python tests take the same cases.
fn cases() -> Vec<Value> {
    let text = std::fs::read_to_string(repository("tests/inputs/replies.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn wrong() -> String {
    SOLUTION.replacen("546", "456", 1)
}

fn jsonl(records: impl IntoIterator<Item = Value>) -> String {
    records.into_iter().map(|record| format!("{record}\n")).collect()
}

#[test]
fn the_command_line_and_rust_read_the_same_grid_from_every_case() {
    let here = Scratch::new();
    for case in cases() {
        let name = case["name"].as_str().unwrap();
        let answer_in = case["answer_in"].as_str();
        let expected = case["expected"].as_str();
        let row = format!("{}\n", expected.unwrap_or("-"));
        let flag = answer_in.map_or(String::new(), |tag| format!(" --answer-in {tag}"));
        let record = json!({"puzzle": case["puzzle"], "response": case["response"]});
        here.write("both.jsonl", jsonl([record.clone()]));
        here.write("puzzle.txt", case["puzzle"].as_str().unwrap());
        here.write("replies.jsonl", jsonl(vec![json!({"response": case["response"]})]).repeat(2));
        here.write("named.jsonl", jsonl([json!({"puzzle": case["puzzle"], "said": case["response"]})]));
        for input in ["both.jsonl", "named.jsonl --solution-column said"] {
            let ran = here.run(&format!("score {input} -q --fields predicted{flag}"));
            assert_eq!((&ran.out, ran.err.as_str()), (&row, ""), "{name}: {input}");
        }
        let ran = here.run(&format!(
            "score puzzle.txt puzzle.txt --predictions replies.jsonl -q --fields predicted{flag}"
        ));
        assert_eq!((ran.out, ran.err.as_str()), (row.repeat(2), ""), "{name}: a file of its own");

        let mut options = RunOptions::default();
        options.options.answer_in = answer_in.map(str::to_owned);
        options.fields = vec![Field::Predicted];
        let mut output = Vec::new();
        sudoku_batch::run(&Job::score(), std::io::Cursor::new(jsonl([record])), &mut output, &options)
            .unwrap();
        assert_eq!(output, row.as_bytes(), "{name}");
        if let Some(text) = case["response"].as_str() {
            let puzzle: Grid = case["puzzle"].as_str().unwrap().parse().unwrap();
            let predicted = sudoku_batch::predicted(&[puzzle], &[text], &options.options).unwrap();
            assert_eq!(predicted[0].map(|grid| grid.to_string()).as_deref(), expected, "{name}");
        }
    }
}

#[test]
fn each_reply_of_a_list_gets_a_row_or_else_there_is_a_warning() {
    let here = Scratch::new();
    let partial = SOLUTION.replacen("546", "1..", 1);
    let lists = [vec![partial, format!("So {SOLUTION}"), "No idea".into()], vec![wrong()], vec![]];
    let as_chats = |list: &Vec<String>| {
        list.iter().map(|text| json!([{"role": "assistant", "content": text}])).collect::<Vec<_>>()
    };
    here.write("texts.jsonl", jsonl(lists.iter().map(|list| json!({"puzzle": PUZZLE, "responses": list}))));
    here.write(
        "chats.jsonl",
        jsonl(lists.iter().map(|list| json!({"puzzle": PUZZLE, "tries": as_chats(list)}))),
    );
    here.write("lists.jsonl", jsonl(lists.iter().map(|list| json!(list))));
    here.write("puzzles.txt", format!("{PUZZLE}\n").repeat(3));
    here.run("solve texts.jsonl --keep --fields status -o texts.csv").exits(0);
    for input in [
        "texts.jsonl",
        "texts.csv",
        "chats.jsonl --solution-column tries",
        "puzzles.txt --predictions lists.jsonl",
    ] {
        let each = here.run(&format!("score {input} --each --fields index,attempt,correct")).exits(0);
        let each = each.prints("0 0 false\n0 1 true\n0 2 false\n1 0 false\n2 0 false\n");
        let each = each.says("any attempt right: 33.33% (1 of 3)").says("no grid found: 40.00% (2 of 5)");
        assert!(!each.err.contains("warning"), "{}", each.err);
        let first =
            here.run(&format!("score {input} -q --fields correct")).exits(0).prints("false\nfalse\nfalse\n");
        assert_eq!(first.says("there were 2 more").says("--each").err.lines().count(), 1);
    }
    let named = here.run("score texts.jsonl --each --format csv --where attempt=1").exits(0);
    named.prints("index,attempt,correct,blanks,blanks_right,problem\n0,1,true,57,57,\n");
}

#[test]
fn another_encoding_is_a_problem_until_its_offset_is_given() {
    let here = Scratch::new();
    let shifted = |by: i32| SOLUTION.bytes().map(|digit| i32::from(digit - b'0') + by).collect::<Vec<_>>();
    let joined =
        |by: i32, between: &str| shifted(by).iter().map(i32::to_string).collect::<Vec<_>>().join(between);
    let cases = [
        (json!(joined(-1, "")), "--offset -1"),
        (json!(shifted(-1)), "--offset -1"),
        (json!(shifted(1)), "--offset 1"),
        (json!(joined(1, " ")), "--offset 1"),
        (json!(joined(1, "")), "--offset 1"),
        (json!(shifted(14)), "--offset N"),
        (json!("5.46918E+80"), "spreadsheet"),
        (json!(format!("{:0<81}", &SOLUTION[..15])), "spreadsheet"),
    ];
    for (prediction, cause) in cases {
        let record = |prediction: Value| json!({"puzzle": PUZZLE, "prediction": prediction});
        let most = jsonl([prediction.clone(), json!(SOLUTION), prediction.clone()].map(record));
        here.pipe("score -q --fields correct", most)
            .exits(1)
            .prints("false\ntrue\nfalse\n")
            .says("2 of 3")
            .says(cause);
        if cause.starts_with("--") {
            let command = format!("score --fields correct {}", cause.replace('N', "14"));
            here.pipe(&command, jsonl([record(prediction.clone())])).exits(0).prints("true\n");
        }
        let few = jsonl([prediction, json!(SOLUTION), json!(SOLUTION)].map(record));
        assert_eq!(here.pipe("score -q", few).exits(0).err, "");
    }
}

#[test]
fn the_summary_counts_puzzles_that_have_several_solutions() {
    let input = format!("puzzle,prediction\n{MULTIPLE},\n{PUZZLE},{SOLUTION}\n");
    Scratch::new().pipe("score", input).exits(0).says("several solutions: 1").says("no grid found: 50.00%");
}

#[test]
fn a_stored_solution_in_prose_follows_the_same_rules() {
    let solutions =
        [format!("<think>{SOLUTION}</think> {}", wrong()), format!("It is {SOLUTION}, from {PUZZLE}")];
    let input = jsonl(solutions.map(|solution| json!({"puzzle": PUZZLE, "solution": solution})));
    Scratch::new().pipe("check -q --fields line,problem", input).exits(1).prints("1 solution-breaks-rule\n");
}

#[test]
fn a_place_that_can_hold_no_answer_is_refused() {
    let here = Scratch::new();
    here.pipe("score --answer-in think", "").refuses("never an answer");
    here.pipe("score --answer-in \\boxed{}", "").refuses("no place for an answer");
}

#[test]
fn candidates_are_what_the_givens_leave_and_their_file_reads_back_as_its_puzzles() {
    let here = Scratch::new();
    here.write("puzzles.txt", format!("{PUZZLE}\n{MULTIPLE}\n"));
    let marks = here.run("solve puzzles.txt --fields candidates").exits(0).out;
    assert!(marks.starts_with("..3456.8.1234.6.8.12...6.8.........9"), "{marks}");
    let from_rust = sudoku_batch::candidates(&[PUZZLE.parse().unwrap()], &Options::default()).unwrap();
    assert!(
        from_rust[0]
            .as_flattened()
            .iter()
            .zip(marks.bytes())
            .all(|(&is_left, mark)| is_left == (mark != b'.'))
    );
    here.pipe("solve --fields solution", &marks).prints(&here.run("solve puzzles.txt").out);

    let formats = ["txt", "csv", "jsonl", "npz", "parquet"];
    for format in formats.into_iter().filter(|&format| format != "parquet" || cfg!(feature = "parquet")) {
        for fields in ["puzzle,candidates", "candidates,puzzle,solution"] {
            here.run(&format!("solve puzzles.txt --fields {fields} -o both.{format}")).exits(0);
            let ran = here.run(&format!("solve both.{format} --fields puzzle"));
            assert_eq!(ran.out, here.read("puzzles.txt"), "{fields} in {format}: {}", ran.err);
        }
    }
    here.pipe("solve --fields candidates", "1234341221434321\n").refuses("does not apply to 4x4");
}

#[test]
fn blanks_only_forgives_whatever_stands_for_a_given() {
    let cells = |offset: u8, for_given: u8| -> Vec<u8> {
        let cell = |(given, digit): (u8, u8)| if given == b'.' { digit - b'0' + offset } else { for_given };
        PUZZLE.bytes().zip(SOLUTION.bytes()).map(cell).collect()
    };
    let here = Scratch::new();
    for (offset, for_given) in [(0, 0), (0, 3), (0, 77), (1, 0), (1, 1)] {
        let input = jsonl([json!({"puzzle": PUZZLE, "prediction": cells(offset, for_given)})]);
        let command = format!("score --offset {offset} --fields correct");
        here.pipe(&command, &input).exits(0).prints("false\n");
        here.pipe(&format!("{command},predicted --blanks-only"), &input)
            .prints(&format!("true {SOLUTION}\n"));
    }
    let nothing = format!("puzzle,prediction\n{PUZZLE},\n");
    here.pipe("score --blanks-only --fields predicted", nothing).exits(0).prints("-\n");

    let mut options = Options::default();
    let puzzles: [Grid; 1] = [PUZZLE.parse().unwrap()];
    let replies = [format!("{:?}", cells(1, 0))];
    assert!(sudoku_batch::score(&puzzles, &replies, &options).unwrap_err().to_string().contains("offset"));
    (options.offset, options.blanks_only) = (1, true);
    assert!(sudoku_batch::score(&puzzles, &replies, &options).unwrap()[0].correct);
}

#[test]
fn replies_as_models_write_them_are_right_wrong_or_missing() {
    let here = Scratch::new();
    let ran = here
        .copy("tests/inputs/model-replies.jsonl")
        .run("score model-replies.jsonl --keep --fields correct,predicted --format jsonl");
    let rows = ran.exits(0).out;
    assert_eq!(rows.lines().count(), here.read("model-replies.jsonl").lines().count());
    for line in rows.lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let found = match (row["correct"] == true, row["predicted"].is_null()) {
            (true, _) => "right",
            (false, false) => "wrong",
            (false, true) => "missing",
        };
        assert_eq!(found, row["expected"], "{}", row["name"]);
    }
}

#[test]
fn the_help_of_a_command_lists_only_its_own_fields() {
    let lists = |command: &str, field: &str| {
        let help = Scratch::new().run(&format!("{command} --help")).out;
        let fields = help.split("--fields <FIELDS>").nth(1).unwrap().split(']').next().unwrap().to_owned();
        fields.split([',', ' ', '\n']).any(|word| word == field)
    };
    assert!(lists("generate", "rating") && lists("score", "predicted") && lists("count", "capped"));
    assert!(!["line", "guesses", "count", "correct"].iter().any(|field| lists("generate", field)));
    assert!(!lists("solve", "problem"));
}

#[test]
fn rust_works_in_batches_and_names_the_cause_of_each_invalid_record() {
    let mut options = Options::default();
    let target = sudoku_batch::Target::default();
    let puzzles = sudoku_batch::generate(5, 1, &target, &options).unwrap();
    let filled = sudoku_batch::fill(&puzzles, 40..=60, 2, &options).unwrap();
    let fuller: Vec<Grid> = filled.iter().flatten().copied().collect();
    let minimized = sudoku_batch::minimize(&fuller, 3, &options).unwrap();
    options.start = 3;
    assert_eq!(sudoku_batch::generate(2, 1, &target, &options).unwrap(), puzzles[3..]);
    assert_eq!(sudoku_batch::fill(&puzzles[3..], 40..=60, 2, &options).unwrap(), filled[3..]);
    assert_eq!(sudoku_batch::minimize(&fuller[3..], 3, &options).unwrap(), minimized[3..]);

    let input = std::io::Cursor::new(format!("{PUZZLE}\n{}\n", &PUZZLE[1..]));
    let dataset = sudoku_batch::read(input, &RunOptions::default()).unwrap();
    assert_eq!(dataset.causes, [(1, "80 cells, expected 81".to_owned())]);
}
