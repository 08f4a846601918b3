//! `--where`, renamed fields, `sample` and `split`.

use std::collections::HashSet;

use crate::support::*;

fn table() -> String {
    let damaged = &PUZZLE[1..];
    format!(
        "source,question,rating\na,{PUZZLE},9\nb,{MULTIPLE},10\na,{damaged},11\nb,{CLASH},\nc,{SOLUTION},100\n"
    )
}

#[test]
fn a_test_picks_records_by_a_field_or_a_column_and_keeps_their_numbers() {
    let here = Scratch::new();
    here.write("in.csv", table());
    let pick = |tests: &str| here.run(&format!("solve in.csv --fields index,line --where {tests}"));
    pick("status=unique").exits(0).prints("0 2\n4 6\n").says("where     3 dropped").says("puzzles   5 (");
    pick("status!=invalid,unsolvable --where input.rating>=10").exits(0).prints("1 3\n4 6\n");
    // A damaged record is a problem unless a test on its status drops it.
    pick("source=c").exits(1).prints("4 6\n").says("in.csv:4: ").says("1 invalid");
    pick("rating<locked").exits(1).prints("4 6\n").says("in.csv:5: no solution");
    pick("rating<locked --where status=unique").exits(0).prints("4 6\n");
    pick(&format!("puzzle={} --where status=unique", PUZZLE.replace('.', "0"))).exits(0).prints("0 2\n");
    here.run("count in.csv --fields index,count --where count>1 --where status!=invalid")
        .exits(0)
        .prints("1 6\n");

    pick("rating>=10").refuses("test input.rating");
    pick("status=uniq").refuses("one of");
    pick("steps=1").refuses("is a list");
    pick("level=3").refuses("there is no column \"level\"");
    pick("clues").refuses("quote it");
}

#[test]
fn a_shard_tests_the_same_lines_as_the_whole_run() {
    let here = Scratch::new();
    here.copy("datasets/easy.txt")
        .run("solve easy.txt --shard 1/2 --where line>1999 --fields line")
        .prints("2000\n");
}

#[test]
fn a_dropped_record_is_not_worked_on() {
    let input = format!("{}\n{PUZZLE}\n", ".".repeat(81));
    Scratch::new().pipe("count --limit 9999999999999 --where clues>0", input).exits(0).prints("1\n");
}

#[test]
fn a_key_of_json_counts_wherever_it_stands() {
    let here = Scratch::new();
    let records = [r#""meta":{"level":1}"#, r#""meta":{"level":2},"late":true"#, r#""meta":null"#];
    here.write("in", records.map(|rest| format!("{{\"puzzle\":\"{PUZZLE}\",{rest}}}\n")).concat());
    let pick = |test: &str| here.run(&format!("solve in --fields index --where {test}"));
    pick("meta.level<2").exits(0).prints("0\n");
    pick("late=true").exits(0).prints("1\n");
    pick("lat=true").exits(1).prints("").says("has a value for \"lat\"");
}

#[test]
fn a_column_of_a_binary_input_can_be_tested_while_it_is_kept() {
    let here = Scratch::new();
    for name in ["npz"].into_iter().chain(cfg!(feature = "parquet").then_some("parquet")) {
        here.pipe(
            &format!("solve --fields puzzle,level=clues -o in.{name}"),
            format!("{PUZZLE}\n{SOLUTION}\n"),
        )
        .exits(0);
        here.run(&format!("dedup in.{name} --where level>24 -o out.{name}")).exits(0);
        here.run(&format!("dedup out.{name} --format csv")).prints(&format!("puzzle,level\n{SOLUTION},81\n"));
    }
}

#[test]
fn a_field_replaces_only_a_column_that_holds_such_values() {
    let here = Scratch::new();
    let input = format!("question,rating\n{PUZZLE},7.2\n");
    let keep = |input: &str| here.pipe("solve --keep --format csv --fields rating", input);
    let expected = format!("question,input_rating,rating\n{PUZZLE},7.2,locked\n");
    keep(&input).exits(0).prints(&expected);
    keep(&expected).exits(0).prints(&expected);
    let late = format!("question,rating\n{}{PUZZLE},7.2\n", format!("{PUZZLE},singles\n").repeat(5000));
    keep(&late).exits(1).says(":5002:").says("--fields NEW_NAME=rating");
    let twice = format!("puzzle,Index,input_Index\n{PUZZLE},5,6\n");
    here.pipe("solve --keep --format csv --fields INDEX", twice)
        .prints(&format!("puzzle,input_input_Index,input_Index,index\n{PUZZLE},5,6,0\n"));
    let both = here.pipe("solve --keep --format csv --fields level=rating,answer=solution -q", &input);
    assert_eq!(
        both.prints(&format!("question,rating,level,answer\n{PUZZLE},7.2,locked,{SOLUTION}\n")).err,
        ""
    );
    here.pipe("solve --fields a=rating,a=clues", &input).refuses("listed twice");
    here.pipe("solve --fields a=b", &input).refuses("possible values");
}

#[test]
fn a_sample_is_uniform_in_order_and_the_same_in_any_format() {
    let here = Scratch::new();
    here.write("in", format!("{PUZZLE}\n").repeat(30_000));
    let sample =
        |options: &str| here.run(&format!("sample 2000 in --fields index,puzzle {options}")).exits(0).out;
    let first = sample("--seed 1 -j 1");
    let indices: Vec<usize> =
        first.lines().map(|line| line.split(' ').next().unwrap().parse().unwrap()).collect();
    assert!(indices.len() == 2000 && indices.is_sorted_by(|a, b| a < b));
    assert!(
        (0..10)
            .all(|tenth| (150..250).contains(&indices.iter().filter(|&index| index / 3000 == tenth).count()))
    );
    assert!(sample("--seed 1 -j 5") == first && sample("--seed 2") != first);
    sample("--seed 1 -o out.npz");
    here.run("solve out.npz --keep --fields puzzle").prints(&first);

    here.copy("datasets/rated.csv")
        .run("sample 2 rated.csv --per rating --seed 1 --fields rating")
        .says("12, from 6 groups");
    let few = here.write("in.csv", table()).run("sample 2 in.csv --per source --seed 1 --format csv");
    few.exits(1).prints(&table()).says("\"c\" has only 1").says("in.csv:4: ");
    here.pipe("sample 2 --seed 1", PUZZLE).exits(0).says("only 1 record");
    here.run("sample 2 in --seed 1 --shard 0/2").refuses("cannot be sharded");
}

#[test]
fn a_split_keeps_twins_together_and_a_records_side_as_the_dataset_grows() {
    let here = Scratch::new();
    here.copy("datasets/easy.txt").run("shuffle easy.txt --with-original --seed 1 -o twins.txt").exits(0);
    let split = |input: &str| {
        here.run(&format!("split {input} --to a.txt=8 --to b.txt=1.5 --to c.txt=.5 --seed 4")).exits(0);
        ["a.txt", "b.txt", "c.txt"].map(|name| here.read(name))
    };
    let alone = split("easy.txt");
    let with_twins = split("twins.txt");
    for ((alone, with_twins), share) in alone.iter().zip(&with_twins).zip([1600, 300, 100]) {
        assert!(
            alone.lines().eq(with_twins.lines().step_by(2)) && alone.lines().count().abs_diff(share) < 50
        );
    }
    assert_eq!(alone.iter().flat_map(|part| part.lines()).collect::<HashSet<_>>().len(), 2000);

    here.write("in.csv", table())
        .run("split in.csv --by grid --to a.csv=1e-9 --to b.jsonl.gz=1 --seed 1")
        .exits(1)
        .says("3 (60.00%), 2");
    assert!(
        here.read("a.csv").lines().eq(table()
            .lines()
            .enumerate()
            .filter(|(line, _)| ![1, 5].contains(line))
            .map(|(_, row)| row))
    );
    here.run("solve b.jsonl.gz --fields clues").prints("24\n81\n");
}

#[test]
fn a_split_that_cannot_finish_replaces_no_output() {
    let here = Scratch::new();
    here.write("good", PUZZLE).write("bad", "\0\0").write("a", "old");
    here.run("split good bad --to a=1 --to b=1 --seed 1").exits(2);
    assert_eq!(
        (here.read("a"), here.names()),
        ("old".to_owned(), ["a", "bad", "good"].map(String::from).to_vec())
    );
    let cases = [
        ("a=1", "two parts"),
        ("a=1 --to a=2", "same file"),
        ("a=1 --to b=-1", "above 0"),
        ("a --to b", "train.csv=90"),
    ];
    cases
        .into_iter()
        .for_each(|(parts, cause)| here.run(&format!("split good --seed 1 --to {parts}")).refuses(cause));
}

#[test]
fn a_name_of_a_field_and_of_a_column_must_say_which_unless_it_has_one_meaning() {
    let input = format!("puzzle,prediction,attempt,Difficulty,clues\n{PUZZLE},,a,3,1\n{PUZZLE},,b,4,2\n");
    let here = Scratch::new();
    for command in
        ["solve --where difficulty<4", "sample 1 --seed 1 --per DIFFICULTY", "score --per difficulty"]
    {
        here.pipe(command, &input).refuses("field.difficulty or input.difficulty");
    }
    here.pipe("solve --fields index --where Input.difficulty<4", &input).exits(0).prints("0\n");
    here.pipe("score --fields index --where input.attempt=b", &input).exits(0).prints("1\n");
    // Here it is no field.
    here.pipe("solve --fields index --where attempt=b", &input).exits(0).prints("1\n");
    here.pipe("solve --fields index --where Clues=24", &input).exits(0).prints("0\n1\n");
}
