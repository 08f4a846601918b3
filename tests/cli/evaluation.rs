//! `score` on a whole evaluation: groups, attempts, and predictions that come in another order.

use serde_json::{Value, json};

use crate::support::*;

fn wrong() -> String {
    SOLUTION.replacen("546", "456", 1)
}

fn near(value: &Value, expected: f64) -> bool {
    (value.as_f64().unwrap() - expected).abs() < 1e-4
}

/// Level 10 has 8 of 10 right, level 9 none of 5, and one record has no level.
fn levels() -> String {
    let row = |level: &str, prediction: &str, times| format!("{PUZZLE},{level},{prediction}\n").repeat(times);
    let rows = [row("10", SOLUTION, 8), row("9", &wrong(), 5), row("", SOLUTION, 1), row("10", "", 2)];
    format!("puzzle,level,prediction\n{}", rows.concat())
}

#[test]
fn each_group_has_its_share_and_its_wilson_interval() {
    let here = Scratch::new();
    let ran = here.pipe("score --per level --report run.json", levels()).exits(0);
    ran.says("10             10   80.00%   49.02% to 94.33%        80.00%");
    let groups = here.json("run.json")["groups"].as_array().unwrap().clone();
    let values: Vec<&Value> = groups.iter().map(|group| &group["values"]).collect();
    assert_eq!(json!(values), json!([["9"], ["10"], [null]]));
    let sums = ["boards", "boards_right", "blanks", "blanks_right"].map(|key| &groups[0][key]);
    assert_eq!(json!(sums), json!([5, 0, 285, 275]));
    assert!(near(&groups[0]["low"], 0.0) && near(&groups[0]["high"], 0.4345));
    assert!(near(&groups[1]["low"], 0.4902) && near(&groups[1]["high"], 0.9433));
}

#[test]
fn bands_hold_their_lower_edge_and_two_names_cross() {
    let here = Scratch::new();
    here.pipe("score --per level:9.5,10,20 --per correct --report run.json", levels()).exits(0);
    let report = here.json("run.json");
    let groups =
        report["groups"].as_array().unwrap().iter().map(|group| json!([group["values"], group["boards"]]));
    let expected = json!([
        [["<9.5", "false"], 5],
        [["10 to <20", "false"], 2],
        [["10 to <20", "true"], 8],
        [[null, "true"], 1]
    ]);
    assert_eq!(groups.collect::<Value>(), expected);
    here.pipe("score --per level:3,2", levels()).refuses("ascending");
    here.pipe("score --per nothing", levels()).refuses("no column");
    here.pipe("score --per level:5", levels().replace(",9,", ",hard,")).exits(1).says("\"hard\"");
}

#[test]
fn the_groups_of_shards_merge_and_their_names_stay_text() {
    let here = Scratch::new();
    here.write("in.csv", levels().replace(",9,", ",<b>\u{1b},"));
    here.run("score in.csv --per level --each --report all.json --report all.html").exits(0);
    for shard in 0..2 {
        here.run(&format!("score in.csv --per level --each --shard {shard}/2 --report {shard}.json"))
            .exits(0);
    }
    let merged = here.run("report 0.json 1.json --report merged.json").exits(0);
    for key in ["groups", "pass_at"] {
        assert_eq!(here.json("merged.json")[key], here.json("all.json")[key]);
    }
    let page = here.read("all.html");
    assert!(page.contains("&lt;b&gt;") && !merged.out.contains('\u{1b}'));
    assert!(page.contains(r#"class="interval" x1="49.02%" x2="94.33%""#));
    here.run("score in.csv --each --shard 1/2 --report 1.json").exits(0);
    here.run("report 0.json 1.json").refuses("different jobs");
}

#[test]
fn too_many_groups_are_a_problem() {
    let input = format!("puzzle,prediction\n{}", format!("{SOLUTION},\n").repeat(10_500));
    Scratch::new().pipe("score -q --per index", input).exits(1).says("over 10,000 groups");
}

#[test]
fn pass_at_k_goes_up_to_the_fewest_attempts() {
    let record = |right: usize, all: usize| {
        let replies = (0..all).map(|attempt| if attempt < right { SOLUTION.to_owned() } else { wrong() });
        format!("{}\n", json!({"puzzle": PUZZLE, "responses": replies.collect::<Vec<_>>()}))
    };
    let here = Scratch::new();
    here.pipe("score --each --report run.json", [record(1, 4), record(2, 8), record(0, 5)].concat())
        .says("pass@2");
    let pass_at = &here.json("run.json")["pass_at"];
    assert_eq!(pass_at.as_object().unwrap().len(), 3);
    assert!(near(&pass_at["1"], 0.5 / 3.0));
    assert!(near(&pass_at["2"], (0.5 + 13.0 / 28.0) / 3.0));
    assert!(near(&pass_at["4"], (1.0 + 55.0 / 70.0) / 3.0));
}

#[test]
fn a_join_pairs_by_id_in_any_order_and_in_any_shard() {
    const COUNT: usize = 6000;
    let here = Scratch::new();
    let records: String = (0..COUNT).map(|id| format!("{id},{PUZZLE}\n")).collect();
    here.write("in.csv", format!("id,puzzle\n{records}"));
    let reply = |id: usize| if id.is_multiple_of(3) { SOLUTION.to_owned() } else { wrong() };
    let ids = (0..COUNT).map(|at| at * 7 % COUNT).filter(|&id| id != 3);
    here.write(
        "out.jsonl",
        ids.map(|id| format!("{}\n", json!({"key": id, "reply": reply(id)}))).collect::<String>(),
    );
    let expected: String = (0..COUNT).map(|id| format!("{}\n", id % 3 == 0 && id != 3)).collect();
    let score =
        |rest: &str| here.run(&format!("score in.csv --predictions out.jsonl --fields correct {rest}"));
    score("--join key=id").exits(0).prints(&expected);
    score("--join key=index -j 1").exits(0).prints(&expected);
    let shards = (0..3).map(|shard| score(&format!("--join key=id --shard {shard}/3")).exits(0).out);
    assert_eq!(shards.collect::<String>(), expected);
    score("--join key=id --where index=6").exits(0).prints("true\n");
    score("--join nothing").exits(2);
}

#[test]
fn a_prediction_with_no_record_and_an_id_that_comes_twice_are_problems() {
    let here = Scratch::new();
    let score = |records: &[&str], predictions: &[&str]| {
        let table = |header: &str, ids: &[&str], grid: &str| {
            format!("{header}\n{}", ids.iter().map(|id| format!("{id},{grid}\n")).collect::<String>())
        };
        here.write("in.csv", table("id,puzzle", records, PUZZLE));
        here.write("out.csv", table("id,prediction", predictions, SOLUTION));
        here.run("score in.csv --predictions out.csv --join id --fields correct")
    };
    score(&["a", "b"], &["b", "c"])
        .exits(1)
        .prints("false\ntrue\n")
        .says("out.csv:3: no record has the id \"c\"");
    score(&["a", "b"], &["a", "b", "a"]).exits(1).says("\"a\" comes twice");
    score(&["a", "a"], &["a"]).exits(1).says("more than one record");
}

#[test]
fn in_a_table_of_predictions_the_one_column_needs_no_name() {
    let here = Scratch::new();
    here.write("in.txt", format!("{PUZZLE}\n").repeat(2));
    let score = |table: String| {
        here.write("out.csv", table).run("score in.txt --predictions out.csv --fields correct")
    };
    let wrong = wrong();
    for table in [
        format!("run7\n{wrong}\n{SOLUTION}\n"),
        format!(",said\n0,\n1,{SOLUTION}\n"),
        format!("Number;Said\n1;{wrong}\n2;{SOLUTION}\n"),
        format!("Sorry\n{SOLUTION}\n"),
        format!("No, sorry\n{SOLUTION}\n"),
        format!("invalid\n{SOLUTION}\n"),
    ] {
        score(table).exits(0).prints("false\ntrue\n");
    }
    score(format!("left,right\n{wrong},{SOLUTION}\n{SOLUTION},{wrong}\n")).refuses("\"left\", \"right\"");
}
