//! `bench`, on our own solvers.

use serde_json::Value;

use crate::support::*;

/// Writes `hard.txt`, and returns what it holds.
fn copy_a_few_hard_puzzles(here: &Scratch) -> String {
    let all = here.copy("datasets/hard.txt").read("hard.txt");
    let few: String = all.split_inclusive('\n').take(8).collect();
    here.write("hard.txt", &few);
    few
}

#[test]
fn bench_makes_a_row_for_each_case_and_compares_with_a_baseline() {
    let here = Scratch::new();
    let arguments = "bench hard.txt --runs 1 --solver lanes,backtrack --simd portable --timeout 100us";
    copy_a_few_hard_puzzles(&here);
    let table = here.run(&format!("{arguments} -j 2,1 --report old.json --report old.html")).exits(0).out;
    assert!(table.contains("scaling\n") && table.contains("timed out"));
    assert_eq!(here.read("old.html").matches("Histogram of cost").count(), 4);
    let rows = here.json("old.json")["bench"]["rows"].clone();
    let cases: Vec<String> =
        rows.as_array().unwrap().iter().map(|row| format!("{} {}", row["solver"], row["threads"])).collect();
    assert_eq!(cases, ["\"lanes\" 1", "\"lanes\" 2", "\"backtrack\" 1", "\"backtrack\" 2"]);
    here.run(&format!("{arguments} -j 1 --baseline old.json --report new.json")).exits(0);
    let new = &here.json("new.json")["bench"]["rows"][0];
    let speed =
        |row: &Value| row["puzzles_per_second"].as_f64().unwrap() / row["cores_busy"].as_f64().unwrap_or(1.0);
    assert!((new["change"].as_f64().unwrap() + 1.0 - speed(new) / speed(&rows[0])).abs() < 1e-9);
}

#[test]
fn the_gate_fails_a_slow_case_and_one_whose_puzzles_the_baseline_lacks() {
    let here = Scratch::new();
    let bench =
        |rest: &str| here.run(&format!("bench -j 1 --runs 1 --solver backtrack --timeout 1ms {rest}"));
    let puzzles = copy_a_few_hard_puzzles(&here);
    bench("hard.txt --report old.json").exits(0);
    let mut baseline = here.json("old.json");
    let mut save = |name: &str, key: &str, value: Value| {
        baseline["bench"]["rows"][0][key] = value;
        here.write(name, baseline.to_string());
    };
    save("quick.json", "puzzles_per_second", 1e15.into());
    save("slow.json", "puzzles_per_second", 1e-6.into());
    save("unsummed.json", "fingerprint", Value::Null);

    bench("hard.txt --baseline quick.json --fail-below 90")
        .exits(1)
        .says("0% of the baseline's speed, below 90%");
    here.write("renamed.txt", &puzzles);
    assert_eq!(bench("renamed.txt --baseline slow.json --fail-below 90% -q").exits(0).err, "");
    bench("hard.txt --baseline unsummed.json --fail-below 90").exits(0).says("has no checksum");
    here.write("hard.txt", format!("{PUZZLE}\n{}", &puzzles[82..]));
    bench("hard.txt --baseline slow.json --fail-below 90")
        .exits(1)
        .says("has other puzzles")
        .says("no baseline");
    bench("hard.txt --fail-below 90").refuses("--baseline");
    bench("hard.txt --baseline slow.json --fail-below 0.9").refuses("such as 90");
}
