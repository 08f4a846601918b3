//! Killer, jigsaw and other rules.

use std::collections::HashSet;

use crate::support::*;

/// Without its rules it has 288 solutions.
const KILLER: &str = ".Shape~4x4.Cage~3~R1C1~R1C2.Cage~4~R2C2~R3C2.Cage~6~R1C4~R2C4.Thermo~R4C3~R4C4~R3C4";
const REGIONS: &str = "1112122233343444";
const EMPTY: &str = "................";

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    Scratch::new().pipe(arguments, input)
}

/// The first puzzle as it was read, in the notation.
fn read(input: &str) -> String {
    run("dedup --by exact --fields puzzle --format line", input).exits(0).out.trim().to_owned()
}

fn with_killers() -> (Scratch, String, String) {
    let here = Scratch::new();
    let puzzles = here.run("generate 6 --rules killer --size 6 --seed 1").exits(0).out;
    let solutions = here.write("in.txt", &puzzles).run("solve in.txt --solver backtrack").exits(0).out;
    (here, puzzles, solutions)
}

#[test]
fn the_notation_stands_wherever_a_grid_may() {
    let whole = format!("{KILLER}.~R4C1_4");
    for input in [
        whole.clone(),
        format!("title\n# note\n17 {whole} hard\n"),
        format!("id,quiz\n1,{whole}\n"),
        format!("id,rules\n1,{whole}\n"),
        format!("{{\"meta\": {{\"anything\": \"{whole}\"}}}}\n"),
        format!("[\"{whole}\"]"),
        format!("{{\"prompt\": \"Solve {whole}. Think well.\"}}\n"),
        format!("............4... {KILLER}\n"),
        format!("{KILLER} {whole}\n"),
        format!("{whole} {KILLER}\n"),
        format!("............4...,{KILLER}\n"),
        format!("rules,puzzle\n{KILLER},............4...\n"),
        format!("puzzle,iss\n............4...,{KILLER}\n"),
        format!(
            "{{\"board\": \"{EMPTY}\", \"rules\": \"{}\", \"variant\": \"thermo\"}}\n",
            whole.replace(".T", "\\n.T")
        ),
    ] {
        assert_eq!(read(&input), whole, "{input}");
    }
}

#[test]
fn a_map_makes_a_jigsaw_in_any_spelling() {
    let expected = ".Shape~4x4.NoBoxes.Jigsaw~0001011122232333.~R1C1_1";
    let grid = "1...............";
    for input in [
        format!("{grid} {REGIONS}\n"),
        format!("{grid} AAABABBBCCCDCDDD\n"),
        format!("{grid},0001011122232333\n"),
        format!("puzzle,Regions\n{grid},{REGIONS}\n"),
        "puzzle\n\"1...\n....\n....\n....\n\n1112\n1222\n3334\n3444\"\n".to_owned(),
        format!(
            "{{\"puzzle\": \"{grid}\", \"regions\": [[0,0,0,1],[0,1,1,1],[2,2,2,3],[2,3,3,3]], \"type\": \"jigsaw\"}}\n"
        ),
    ] {
        assert_eq!(read(&input), expected, "{input}");
    }
    let table =
        format!("puzzle,regions\n{grid},{REGIONS}\n{grid},{}\n{grid},1111122233343444\n", &REGIONS[1..]);
    run("solve --fields status", table)
        .exits(1)
        .prints("multiple\ninvalid\ninvalid\n")
        .says("does not have 16 cells")
        .says("a region has 5 cells");
}

#[test]
fn cages_count_from_0_or_from_1_only_where_that_shows() {
    let record = |cells: &str| {
        format!("{{\"puzzle\": \"{EMPTY}\", \"cages\": [{{\"sum\": 5, \"cells\": {cells}}}]}}\n")
    };
    for cells in [r#"["r1c1", "R4C4"]"#, "[0, 15]", "[1, 16]", "[[0, 0], [3, 3]]", "[[1, 1], [4, 4]]"] {
        assert_eq!(read(&record(cells)), ".Shape~4x4.Cage~5~R1C1~R4C4", "{cells}");
    }
    let from_pandas = format!("puzzle,cages\n{EMPTY},\"[{{'sum': 5, 'cells': [(0, 0), (3, 3)]}}]\"\n");
    assert_eq!(read(&from_pandas), ".Shape~4x4.Cage~5~R1C1~R4C4");
    for (cells, cause) in [
        ("[1, 2]", "from 0 or from 1"),
        ("[0, 16]", "outside"),
        ("[0, -1]", "a cell is"),
        (r#"[0], "op": "*""#, "op"),
    ] {
        run("solve", record(cells)).exits(1).prints("invalid\n").says(cause);
    }
}

#[test]
fn the_samples_are_solved_by_their_own_rules() {
    for name in ["cages", "regions"] {
        let here = Scratch::new();
        here.copy(&format!("tests/inputs/variants/{name}.jsonl"));
        let rules = here.run(&format!("solve {name}.jsonl --fields rules")).out;
        assert!(
            rules.lines().all(|rules| rules.starts_with(".Cage~") || rules.starts_with(".NoBoxes.Jigsaw~")),
            "{rules}"
        );
        let expected = here.run(&format!("solve {name}.jsonl --solver backtrack")).out;
        assert_eq!(expected.lines().count(), 3);
        here.run(&format!("solve {name}.jsonl")).prints(&expected);
    }
}

#[test]
fn the_option_adds_rules_to_every_puzzle() {
    run("count --rules diagonal", EMPTY).exits(0).prints("48\n");
    run("count --rules .Diagonal~1,.~R1C1_1", EMPTY).exits(0).prints("12\n");
    run("count --rules diagonal", format!("puzzle,variant\n{EMPTY},X-Sudoku\n")).exits(0).prints("48\n");
    run("count --rules anti-king", format!("puzzle,variant\n{EMPTY},diagonal\n")).refuses("\"variant\"");
    run("count --rules standard,diagonal", format!("puzzle,regions\n{EMPTY},{REGIONS}\n")).prints("48\n");
    run("count --rules windoku", EMPTY).refuses("must be 9x9");
    run("count --rules killer", EMPTY).refuses("only generate");
    run("count --rules sandwich", EMPTY).refuses("non-consecutive");
    run("count --size 16 --rules diagonal", ".".repeat(256)).refuses("4, 6, 8 and 9");
}

#[test]
fn a_bad_rule_costs_its_record_and_no_rule_is_passed_over() {
    for (notation, cause) in [
        (".Sandwich~5~R1C1", "Sandwich is not supported"),
        (".Cage~R1C1", "a number"),
        (".Cage~3~R1C1~R1C1", "listed twice"),
        (".Thermo~R1C1~R0C2", "no cell"),
        (".Cage~3~R1C1 ~R1C2", "broken in two"),
        (".Shape~16x16.AntiKing", "4, 6, 8 or 9"),
        (&".Diagonal~1".repeat(10_001), "more than 10,000 rules"),
        (".AntiKing .AntiKnight", "several puzzles"),
    ] {
        for line in [notation.to_owned(), format!("{PUZZLE} {notation}")] {
            run("solve --fields status", format!("{line}\n.Diagonal~1\n"))
                .exits(1)
                .prints("invalid\nmultiple\n")
                .says(cause);
        }
    }
    // The first record has decided that the run has no rules.
    for later in [format!("2 {PUZZLE} .AntiKing"), format!(".AntiKing {PUZZLE}"), ".AntiKing".to_owned()] {
        let lines = format!("1 {PUZZLE}\n{later}\n");
        run("solve --fields status", &lines).exits(1).prints("unique\ninvalid\n").says("--rules .Shape~9x9");
        assert!(!run("solve --fields status --rules .Shape~9x9", lines).out.contains("invalid"));
    }
}

#[test]
fn what_is_written_reads_back_with_its_rules() {
    let (here, _, _) = with_killers();
    let puzzles = here.run("fill in.txt --clues 3 --seed 1").exits(0).out;
    here.write("in.txt", &puzzles).run("solve in.txt -o in.csv").exits(0);
    assert!(here.read("in.csv").starts_with("puzzle,rules,solution,status\n"));
    for output in ["a.txt", "a.csv", "a.jsonl", "a.npz", "a.parquet"] {
        for job in [
            "solve in.txt --fields puzzle",
            "solve in.txt --fields rules,puzzle",
            "solve in.csv --keep",
            "solve in.txt --keep",
            "dedup in.csv --by exact",
            "dedup in.txt --by exact",
            "fill in.csv --keep --clues 0 --seed 1",
        ] {
            here.run(&format!("{job} -o {output}")).exits(0);
            assert_eq!(
                here.run(&format!("solve {output} --fields puzzle --format line")).exits(0).out,
                puzzles,
                "{job} {output}"
            );
        }
        here.pipe(&format!("dedup --by exact --rules diagonal -o {output}"), format!("id,quiz\n1,{EMPTY}\n"))
            .exits(0);
        here.run(&format!("count {output}")).prints("48\n");
    }
    for output in ["-o a.npy", "--format grid"] {
        here.run(&format!("solve in.txt --fields puzzle {output}")).refuses("cannot hold a puzzle's rules");
        here.run(&format!("solve in.txt {output}")).exits(0);
    }
}

#[test]
fn each_command_applies_the_rules_or_refuses() {
    let (here, puzzles, solutions) = with_killers();
    here.run("solve in.txt -j 3").prints(&solutions);
    here.run("count in.txt").prints(&"1\n".repeat(6));
    here.run("count in.txt --list --fields solution").prints(&solutions);
    here.run("check in.txt --minimal").exits(0);
    here.run("sample 6 in.txt --seed 1").prints(&puzzles);
    here.run("dedup in.txt in.txt --by exact").prints(&puzzles);
    here.run("dedup in.txt --by exact --against in.txt").prints("");
    here.run("split in.txt --by exact --to a.txt=1 --to b.txt=1 --seed 1").exits(0);
    assert!(["a.txt", "b.txt"].iter().all(|part| !here.read(part).is_empty()));
    here.run("fill in.txt --clues 36 --seed 1 -o full.csv").exits(0);
    here.run("minimize full.csv --seed 1 -o less.txt").exits(0);
    here.run("check less.txt --minimal").exits(0);
    here.run("solve less.txt").prints(&solutions);
    for job in [
        "shuffle --seed 1",
        "neighbours",
        "dedup",
        "dedup --by grid",
        "solve --fields rating",
        "solve --fields candidates",
        "solve --where explainer>1",
        "solve --fields canonical",
    ] {
        run(job, ".AntiKing").refuses("9x9 variant puzzles");
    }
}

#[test]
fn a_solution_is_judged_by_the_rules() {
    let table =
        |answer: &str| format!("puzzle,{answer}\n{KILLER},2134431231241243\n{KILLER},1234341221434321\n");
    let cage = ".Shape~4x4.Cage~3~R1C1~R1C2";
    let judged = format!("puzzle,prediction\n{cage},1234341221434321\n{cage},1324241331424231\n");
    run("score --fields correct,problem", judged).prints("true -\nfalse solution-breaks-rule\n");
    run("check", table("solution")).exits(1).says("the rule .Cage~4~R2C2~R3C2");
    let jigsaw = format!("puzzle,regions,solution\n{EMPTY},1111222233334444,1234234134124123\n");
    run("check --fields problem", jigsaw).prints("multiple\n");
}

#[test]
fn generated_variants_are_unique_minimal_and_the_same_on_any_threads() {
    for rules in [
        "killer",
        "jigsaw",
        "diagonal,anti-king",
        "jigsaw,killer --size 6",
        "killer --size 4",
        "jigsaw --box 4x2",
    ] {
        let here = Scratch::new();
        let puzzles = here.run(&format!("generate 4 --seed 2 -j 1 --rules {rules}")).exits(0).out;
        here.run(&format!("generate 4 --seed 2 -j 3 --rules {rules}")).prints(&puzzles);
        here.pipe("check --minimal", &puzzles).exits(0);
    }
    for killer in Scratch::new().run("generate 4 --seed 3 --rules killer --fields rules").out.lines() {
        let cages: Vec<Vec<&str>> =
            killer.split('.').skip(1).map(|cage| cage.split('~').skip(2).collect()).collect();
        assert_eq!(
            (cages.concat().len(), cages.concat().into_iter().collect::<HashSet<_>>().len()),
            (81, 81)
        );
        for cage in cages {
            let distance =
                |a: &str, b: &str| a.bytes().zip(b.bytes()).map(|(a, b)| a.abs_diff(b)).sum::<u8>();
            let mut reached = vec![cage[0]];
            for _ in &cage {
                reached = cage
                    .iter()
                    .copied()
                    .filter(|cell| reached.iter().any(|other| distance(cell, other) <= 1))
                    .collect();
            }
            assert!((2..=5).contains(&cage.len()) && reached == cage, "{cage:?}");
        }
    }
    Scratch::new().run("generate 1 --seed 1 --rules anti-king --size 4").refuses("no grid keeps");
    Scratch::new().run("generate 1 --seed 1 --rules killer --rating naked").refuses("no rating");
}
