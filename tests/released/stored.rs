//! Every file that a release wrote opens whole.

use serde_json::Value;

use crate::release::{FIRST, Release, SECOND, THIRD};
use crate::support::*;

pub fn with_files_of(release: &Release) -> Scratch {
    let here = Scratch::new();
    for entry in std::fs::read_dir(release.folder()).unwrap().map(Result::unwrap) {
        here.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    here
}

/// The cells of one column of the stored CSV, read without the program.
fn column(here: &Scratch, index: usize, missing: &str) -> Vec<String> {
    let cell =
        |row: &str| row.split(',').nth(index).filter(|cell| !cell.is_empty()).unwrap_or(missing).into();
    here.read("solve.csv").lines().skip(1).map(cell).collect()
}

fn lines(here: &Scratch, arguments: &str) -> Vec<String> {
    let ran = here.run(arguments);
    assert!(matches!(ran.status, Some(0 | 1)), "{}", ran.err);
    ran.out.lines().map(str::to_owned).collect()
}

#[test]
fn files_of_solutions_give_back_each_grid_in_its_row() {
    let here = with_files_of(&FIRST);
    for (name, missing) in [("txt", "invalid"), ("grid.txt", "invalid"), ("npy", &".".repeat(81))] {
        let name = if name == "grid.txt" { "solve-grid.txt".to_owned() } else { format!("solve.{name}") };
        assert_eq!(
            lines(&here, &format!("solve {name} --fields puzzle --format line")),
            column(&here, 1, missing)
        );
    }
}

#[test]
fn tables_give_back_every_column() {
    let here = with_files_of(&FIRST);
    for format in ["csv", "csv.gz", "jsonl", "jsonl.zst", "npz", "parquet", "zstd.parquet"] {
        let rows = lines(&here, &format!("solve solve.{format} --keep --fields index --format jsonl"));
        let rows: Vec<Value> = rows.iter().map(|row| serde_json::from_str(row).unwrap()).collect();
        let missing = if format == "npz" { ".".repeat(81) } else { String::new() };
        for (index, name) in ["puzzle", "solution", "status"].into_iter().enumerate() {
            let found: Vec<&str> = rows.iter().map(|row| row[name].as_str().unwrap_or_default()).collect();
            assert_eq!(found, column(&here, index, &missing), "{name} in {format}");
        }
        let findings = lines(&here, &format!("check solve.{format} --fields index,problem"));
        assert_eq!(findings, ["1 multiple", "2 unsolvable", "3 invalid"], "{format}");
    }
    assert_eq!(lines(&here, "solve solve-three.txt --fields puzzle"), column(&here, 0, "invalid"));
}

#[test]
fn graded_tables_give_back_their_traces_and_difficulty() {
    let here = with_files_of(&SECOND);
    let expected: Vec<Value> = here.read("graded.jsonl").lines().map(|row| row.parse().unwrap()).collect();
    for format in ["csv", "jsonl", "npz", "parquet"] {
        let rows = lines(&here, &format!("solve graded.{format} --keep --fields index --format jsonl"));
        assert_eq!(rows.len(), expected.len());
        for (row, expected) in rows.iter().zip(&expected) {
            let row: Value = row.parse().unwrap();
            for name in ["puzzle", "rating", "difficulty", "steps", "techniques"] {
                assert_eq!(words(&row[name]), words(&expected[name]), "{name} in {format}");
            }
        }
    }
}

#[test]
fn tables_give_back_their_explainer_ratings_candidates_predictions_and_neighbours() {
    let here = with_files_of(&THIRD);
    for (stem, names) in [
        ("rated", ["puzzle", "explainer", "candidates"].as_slice()),
        ("predicted", &["puzzle", "correct", "predicted"]),
        ("near", &["index", "puzzle"]),
    ] {
        let stored = here.read(&format!("{stem}.jsonl"));
        for format in ["csv", "jsonl", "npz", "parquet"] {
            let rows = lines(&here, &format!("solve {stem}.{format} --keep --fields status --format jsonl"));
            assert_eq!(rows.len(), stored.lines().count());
            for (row, expected) in rows.iter().zip(stored.lines()) {
                let (row, expected): (Value, Value) = (row.parse().unwrap(), expected.parse().unwrap());
                for &name in names.iter().filter(|&&name| !expected[name].is_null()) {
                    let cells = |value: &Value| words(value).replace(' ', "").replace('.', "0");
                    assert_eq!(cells(&row[name]), cells(&expected[name]), "{name} in {stem}.{format}");
                }
            }
        }
    }
}

/// A value as a CSV would hold it, where numbers and lists are text.
fn words(value: &Value) -> String {
    value.to_string().replace(['"', '[', ']'], "").replace(',', " ")
}

#[test]
fn files_of_the_other_kinds_give_back_their_puzzles_and_solutions() {
    let here = with_files_of(&SECOND);
    let plain_text = |name: &str| here.read(name).replace('0', ".");
    for (source, copies) in [
        ("four.csv", ["four.npz", "four.parquet"].as_slice()),
        ("marks.csv", &["marks.jsonl", "marks.npz", "marks.parquet"]),
    ] {
        let expected: Vec<String> = plain_text(source).lines().skip(1).map(str::to_owned).collect();
        for name in copies {
            let rows =
                lines(&here, &format!("solve {name} --format csv --no-header --fields puzzle,solution"));
            assert_eq!(rows, expected, "{name}");
            here.run(&format!("check {name}")).exits(0).says("100.00%");
        }
    }
    here.run("solve six.jsonl --fields puzzle").prints(&here.read("six.txt"));
    assert_eq!(lines(&here, "solve six.npy --fields puzzle"), lines(&here, "solve six.txt"));
}

/// A later release may add keys, but must keep every old one and its value.
#[track_caller]
fn assert_holds(new: &Value, old: &Value) {
    match old {
        Value::Object(members) => {
            members.iter().for_each(|(key, old)| assert_holds(new.get(key).unwrap(), old))
        }
        Value::Array(elements) => {
            assert_eq!(new.as_array().unwrap().len(), elements.len());
            elements.iter().enumerate().for_each(|(index, old)| assert_holds(&new[index], old));
        }
        Value::Number(number) if number.is_f64() => {
            let (new, old) = (new.as_f64().unwrap(), number.as_f64().unwrap());
            assert!((new - old).abs() <= 1e-12 * old.abs(), "{new} {old}");
        }
        _ => assert_eq!(new, old),
    }
}

#[test]
fn reports_lose_nothing_when_opened_and_saved_again() {
    for (release, count) in [(FIRST, 10), (SECOND, 8), (THIRD, 4)] {
        let here = with_files_of(&release);
        let reports: Vec<String> = here.names().into_iter().filter(|name| name.ends_with(".json")).collect();
        assert_eq!(reports.len(), count);
        for name in reports {
            let ran = here.run(&format!("report {name} --report again.json"));
            ran.exits(name.starts_with("shard").into());
            assert_holds(&here.json("again.json"), &here.json(&name));
        }
    }
}

#[test]
fn a_report_still_converts_to_the_same_histogram_and_the_same_facts() {
    let here = with_files_of(&FIRST);
    here.run("report solve.json --report again.hgrm --report again.html").exits(0);
    assert_eq!(here.read("again.hgrm"), here.read("solve.hgrm"));
    let (old, new) = (here.read("solve.html"), here.read("again.html"));
    let is_fact =
        |element: &&str| ["dd>", "td>", "p>", "figcaption>"].iter().any(|tag| element.starts_with(tag));
    let facts: Vec<&str> = old.split('<').filter(is_fact).collect();
    assert!(facts.len() > 30);
    facts.iter().for_each(|fact| assert!(new.contains(fact), "{fact}"));
}
