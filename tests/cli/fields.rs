//! A field is its row's: whichever command wrote a puzzle, `solve` gives it the same value.

use serde_json::Value;

use crate::support::*;

/// They tell where a record stood, or how one run went.
const OF_THE_RUN: [&str; 6] = ["index", "file", "line", "guesses", "latency_ns", "cost_ns"];

const COMMANDS: [&str; 15] = [
    "solve in.csv --solver single",
    "count in.csv",
    "check in.csv --minimal",
    "score in.csv",
    "generate 6 --seed 1 --size SIZE",
    "generate 3 --seed 1 --where pearl<2 --where explainer>=2.6 --where explainer<=7 --size SIZE",
    "minimize in.csv --seed 1",
    "fill in.csv --clues CLUES --seed 1",
    "neighbours in.csv --remove 1 --add 1 --where index<2",
    "shuffle in.csv --seed 1 --copies 3 --with-original",
    "shuffle in.csv --seed 2 --where field.difficulty>=0 --where explainer>0",
    "dedup in.csv",
    "sample 7 in.csv --seed 1",
    "split in.csv --seed 1 --to=-=3 --to rest.jsonl=1",
    "count in.csv --list --limit 1",
];

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// `None` where the command does not work on these puzzles, or lacks a field.
fn written(here: &Scratch, command: &str, fields: &str) -> Option<String> {
    let ran = here.run(&format!("{command} -q --format jsonl --fields {fields}"));
    let is_refused =
        ["does not apply", "has no field", "does not work on"].iter().any(|text| ran.err.contains(text));
    assert_eq!(ran.status == Some(2), is_refused, "{command} {fields}: {}", ran.err);
    (!is_refused).then_some(ran.out)
}

/// Returns how many values it compared.
fn compare_with_solve(here: &Scratch, command: &str, fields: &[&str]) -> usize {
    let list = format!("puzzle,{}", fields.join(","));
    let Some(theirs) = written(here, command, &list) else { return 0 };
    let theirs: Vec<Value> = rows(&theirs).into_iter().filter(|row| !row["puzzle"].is_null()).collect();
    here.write(
        "written.txt",
        theirs.iter().map(|row| format!("{}\n", row["puzzle"].as_str().unwrap())).collect::<String>(),
    );
    let ours = rows(&written(here, "solve written.txt", &list).unwrap());
    assert!(!ours.is_empty(), "{command}");
    assert_eq!(theirs, ours, "{command} --fields {list}");
    ours.len() * fields.len()
}

fn fields_in_help(help: &str) -> Vec<&str> {
    let after_flag = help.split_once("--fields <FIELDS>").unwrap().1;
    let listed = after_flag.split_once("values:").unwrap().1.split_once(']').unwrap().0;
    listed
        .split(',')
        .map(str::trim)
        .filter(|field| *field != "puzzle" && !OF_THE_RUN.contains(field))
        .collect()
}

#[test]
fn solve_gives_the_same_value_for_every_command_and_field() {
    let help = Scratch::new().run("--help").out;
    let commands = help.lines().filter_map(|line| line.strip_prefix("  ")?.split("  ").next());
    let without_rows = ["bench", "report", "completions", "help"];
    for name in commands.filter(|name| name.chars().all(char::is_alphabetic) && !without_rows.contains(name))
    {
        assert!(COMMANDS.iter().any(|command| command.starts_with(name)), "{name} is not tried");
    }

    let solve_help = Scratch::new().run("solve --help").out;
    for (size, clues, odd_ones) in
        [("9", "27", [MULTIPLE, CLASH]), ("4", "6", ["1...............", "11.............."])]
    {
        let here = Scratch::new();
        let unique = here.run(&format!("generate 8 --seed 5 --size {size}")).out;
        let puzzles = unique.lines().chain(odd_ones).chain(["damaged"]);
        here.write(
            "in.csv",
            format!(
                "puzzle,prediction\n{}",
                puzzles.map(|puzzle| format!("{puzzle},\n")).collect::<String>()
            ),
        );
        let mut fields = fields_in_help(&solve_help);
        fields.retain(|field| written(&here, "solve in.csv", field).is_some());
        for command in COMMANDS {
            let command = command.replace("SIZE", size).replace("CLUES", clues);
            // A field alone may take another way than it does among others.
            let alone: usize = fields.iter().map(|field| compare_with_solve(&here, &command, &[field])).sum();
            assert_eq!(compare_with_solve(&here, &command, &fields), alone, "{command}");
            assert!(alone > 0 || size != "9", "{command}");
        }
    }
}
