use crate::support::*;

#[test]
fn count_counts_caps_and_lists() {
    let here = Scratch::new();
    let input = format!("{MULTIPLE}\n{CLASH}\n{PUZZLE}\n");
    here.pipe("count", &input).exits(0).prints("6\n0\n1\n");
    here.pipe("count --limit 1", &input).exits(0).prints("1+\n0\n1+\n");
    here.pipe("count --limit 4 --format csv", MULTIPLE)
        .prints(&format!("puzzle,count,capped\n{MULTIPLE},4,true\n"));
    here.pipe("count", format!("{input}x\n")).exits(1).prints("6\n0\n1\n-\n");
    let listed = here.pipe("count --list --limit 5 --format csv", &input).exits(0).out;
    let rows: Vec<&str> = listed.lines().collect();
    assert_eq!((rows[0], rows.len(), rows[6]), ("index,solution", 7, format!("2,{SOLUTION}").as_str()));
    assert!(rows[1].starts_with("0,924387651657214389") && rows[1..].is_sorted_by(|a, b| a < b));
}

#[test]
fn check_lists_every_kind_of_finding_and_scores_predictions() {
    let here = Scratch::new();
    let last_solution =
        here.pipe("count --list --fields solution", MULTIPLE).out.lines().last().unwrap().to_owned();
    let rows = [
        (PUZZLE.to_owned(), SOLUTION.to_owned()),
        (MULTIPLE.into(), last_solution),
        (CLASH.into(), String::new()),
        (PUZZLE[1..].into(), SOLUTION.into()),
        (PUZZLE.into(), SOLUTION[1..].into()),
        (PUZZLE.into(), SOLUTION.replacen("5469", "5468", 1)),
        (PUZZLE.into(), SOLUTION.replacen("546", "456", 1)),
        (PUZZLE.replacen('.', "5", 1), SOLUTION.into()),
    ];
    let table = rows.map(|(puzzle, solution)| format!("{puzzle},{solution}\n")).concat();
    let findings = "in 3 multiple\nin 4 unsolvable\nin 5 invalid\nin 6 solution-malformed\n\
        in 7 solution-ignores-given\nin 8 solution-breaks-rule\n";
    let ran = here.write("in", format!("quizzes,guess\n{table}")).run("check in").exits(1).prints(findings);
    ran.says("boards right: 50.00% (3 of 6)")
        .says("in:7: the stored solution ignores the given at row 1, column 4");
    here.run("check in --minimal").exits(1).prints(&format!("{findings}in 9 not-minimal\n"));

    let two = format!("puzzle,solution,model\n{PUZZLE},{SOLUTION},{}\n", SOLUTION.replacen("546", "450", 1));
    here.pipe("check --format csv", &two).exits(0).prints("file,line,problem\n");
    here.pipe("check --solution-column model", &two).exits(1).says("blank cells right: 94.74% (54 of 57)");
}

#[test]
fn generate_repeats_from_the_seed_that_it_prints() {
    let here = Scratch::new();
    let first = here.run("generate 5 -q --format csv").exits(0);
    let seed = first.err.trim().strip_prefix("using --seed ").unwrap();
    here.run(&format!("generate 5 --format csv --seed {seed}")).prints(&first.out).says("yield");
    here.pipe("check --minimal", &first.out).exits(0).says("100.00% (5 of 5)");
}

#[test]
fn targets_out_of_reach_are_refused_at_once() {
    for (options, cause) in [
        ("--clues 16", "impossible"),
        ("--clues 17", "out of practical reach"),
        ("--rating trial3", "out of practical reach"),
        ("--clues 26-27 --symmetry rotate90", "impossible"),
        ("--clues 75 --rating trial1", "out of practical reach"),
        ("--clues 30-20", "not a range"),
        ("--shard 0/2", "needs --seed"),
    ] {
        Scratch::new().run(&format!("generate 1 {options}")).refuses(cause);
    }
}

#[test]
fn shuffle_carries_the_stored_solution_and_repeats_other_columns() {
    let here = Scratch::new();
    let input = format!(
        "id,quiz,answer\n7,{PUZZLE},{SOLUTION}\n8,{PUZZLE},\n9,{PUZZLE},{}\n",
        SOLUTION.replacen("546", "456", 1)
    );
    let copies =
        here.pipe("shuffle --copies 2 --seed 1 --keep --fields index --format csv", input).exits(0).out;
    assert_eq!(copies.lines().map(|line| &line[..1]).collect::<String>(), "i778899");
    let findings = "6 solution-breaks-rule\n7 solution-breaks-rule\n";
    here.pipe("check --fields line,problem", &copies).prints(findings);
    assert_eq!(here.pipe("dedup --by exact", &copies).out.lines().count(), 6);
    assert_eq!(here.pipe("dedup", &copies).out.lines().count(), 1);
}

#[test]
fn dedup_keeps_order_and_what_it_cannot_judge() {
    let here = Scratch::new();
    let twin = here.pipe("shuffle --seed 1", PUZZLE).out.trim().to_owned();
    let puzzles =
        [PUZZLE, &twin, &PUZZLE.replace('.', "0"), &PUZZLE.replacen('.', "5", 1), "x", MULTIPLE, MULTIPLE];
    let rows: String = puzzles.iter().enumerate().map(|(id, puzzle)| format!("{id},{puzzle}\n")).collect();
    here.write("in", format!("id,puzzle\n{rows}")).write("test", &twin);
    for (options, kept, summary) in [
        ("--by puzzle", "0345", "3 as duplicates, 0 as leaks"),
        ("--by grid", "0456", "4, of which 3 could not be judged"),
        ("--by exact", "01345", "2 as duplicates"),
        ("--against test", "345", "1 as duplicates, 3 as leaks"),
    ] {
        let ran = here
            .run(&format!("dedup in --format csv {options}"))
            .exits(1)
            .says(summary)
            .says("in:6: cannot be compared");
        let expected =
            kept.chars().map(|id| rows.lines().find(|row| row.starts_with(id)).unwrap().to_owned() + "\n");
        ran.prints(&format!("id,puzzle\n{}", expected.collect::<String>()));
    }
}

#[test]
fn shards_join_up_and_what_cannot_be_sharded_says_why() {
    let here = Scratch::new();
    for command in
        ["generate 7 --seed 1 --format grid", "generate 2 --seed 1 --format csv --fields index,puzzle"]
    {
        let joined: String =
            (0..3).map(|index| here.run(&format!("{command} --shard {index}/3")).exits(0).out).collect();
        here.run(command).prints(&joined);
    }
    here.pipe("solve --shard 0/2", PUZZLE).refuses("standard input or a pipe cannot be sharded");
    here.copy("tests/inputs/good/kaggle.csv.gz")
        .run("solve kaggle.csv.gz --shard 0/2")
        .refuses("save it as a plain");
    here.run("dedup kaggle.csv.gz --shard 0/2").refuses("needs the whole set");
}

#[test]
fn the_datasets_are_what_their_seeds_give_and_their_labels_say() {
    let here = Scratch::new();
    let typical = here.copy("datasets/typical.txt").read("typical.txt");
    here.run("generate 300 --seed 2").prints(&typical[..300 * 82]);
    here.copy("datasets/rated.csv")
        .run("solve rated.csv --format csv --fields puzzle,rating")
        .prints(&here.read("rated.csv"));
}

#[test]
fn a_puzzle_that_times_out_is_a_finding() {
    let here = Scratch::new();
    let empty = ".".repeat(81);
    let wrong = SOLUTION.replacen('5', "4", 1);
    here.write(
        "in",
        format!("puzzle,solution\n{empty},{SOLUTION}\n{SOLUTION},{SOLUTION}\n{empty},{wrong}\n"),
    );
    let ran = here.run("check in --timeout 1ns --fields line,problem").exits(1);
    ran.prints("2 timeout\n4 timeout\n4 solution-breaks-rule\n")
        .says("in:2: timed out")
        .says("1 solution-breaks-rule, 2 timeout");
    here.run("check in --timeout 1h --fields problem").prints("multiple\nmultiple\nsolution-breaks-rule\n");
    here.run("check in --timeout 0s").refuses("more than 0");
}
