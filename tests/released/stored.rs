//! Every file that the release wrote opens whole.

use serde_json::Value;

use crate::support::*;

pub const FOLDER: &str = "tests/stored/9b06e01";

pub fn with_stored_files() -> Scratch {
    let here = Scratch::new();
    for entry in std::fs::read_dir(repository(FOLDER)).unwrap() {
        here.copy(&format!("{FOLDER}/{}", entry.unwrap().file_name().to_str().unwrap()));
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
    let here = with_stored_files();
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
    let here = with_stored_files();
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
    let here = with_stored_files();
    let reports: Vec<String> = here.names().into_iter().filter(|name| name.ends_with(".json")).collect();
    assert_eq!(reports.len(), 10);
    for name in reports {
        let ran = here.run(&format!("report {name} --report again.json"));
        ran.exits(name.starts_with("shard").into());
        assert_holds(&here.json("again.json"), &here.json(&name));
    }
}

#[test]
fn a_report_still_converts_to_the_same_histogram_and_the_same_facts() {
    let here = with_stored_files();
    here.run("report solve.json --report again.hgrm --report again.html").exits(0);
    assert_eq!(here.read("again.hgrm"), here.read("solve.hgrm"));
    let (old, new) = (here.read("solve.html"), here.read("again.html"));
    let is_fact =
        |element: &&str| ["dd>", "td>", "p>", "figcaption>"].iter().any(|tag| element.starts_with(tag));
    let facts: Vec<&str> = old.split('<').filter(is_fact).collect();
    assert!(facts.len() > 30);
    facts.iter().for_each(|fact| assert!(new.contains(fact), "{fact}"));
}
