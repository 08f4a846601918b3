//! Decide, or refuse: each case of `tests/inputs/decisions/cases.jsonl`.

use crate::support::*;

#[test]
fn every_case_is_decided_or_refused_as_it_says() {
    let folder = repository("tests/inputs/decisions");
    let cases = std::fs::read_to_string(folder.join("cases.jsonl")).unwrap();
    let mut failures = Vec::new();
    for line in cases.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let command = case["command"].as_str().unwrap();
        let texts =
            |key: &str| case[key].as_array().map(|texts| texts.iter().map(|text| text.as_str().unwrap()));
        let ran = finish(Scratch::new().command(command).current_dir(&folder).spawn().unwrap());
        let holds = ran.status.map(i64::from) == case["exit"].as_i64()
            && texts("stdout").is_none_or(|lines| ran.out.lines().eq(lines))
            && texts("stderr_names").is_none_or(|mut names| names.all(|name| ran.err.contains(name)));
        if !holds {
            failures.push(format!("{}: {:?}\n{}{}", case["name"], ran.status, ran.out, ran.err));
        }
    }
    assert_eq!(cases.lines().count(), 40);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
