//! `score`, `minimize`, `fill`, and the fields that grade a puzzle.

use crate::support::*;

/// With 54 of the 57 blanks right.
fn partial() -> String {
    SOLUTION.replacen("546", "450", 1)
}

const RIGHT: &str = "true 57 57 -\n";
const PARTIAL: &str = "false 57 54 solution-malformed\n";
const NONE: &str = "false 57 0 solution-malformed\n";
const SCORE: &str = "score --fields correct,blanks,blanks_right,problem";

#[test]
fn score_prefers_the_prediction_to_the_label_even_where_it_is_missing() {
    let here = Scratch::new();
    let replies = [
        String::new(),
        format!(",\"response\":\"{SOLUTION}? No: <answer>{}</answer>\"", partial()),
        ",\"response\":null".into(),
    ];
    let records = replies
        .map(|reply| format!("{{\"puzzle\":\"{PUZZLE}\",\"solution\":\"{SOLUTION}\"{reply}}}\n"))
        .concat();
    here.pipe(SCORE, &records)
        .exits(0)
        .prints(&[NONE, PARTIAL, NONE].concat())
        .says("boards right: 0.00% (0 of 3)");
    here.pipe(&format!("{SCORE} --solution-column solution"), &records).exits(0).prints(&RIGHT.repeat(3));

    let table = format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n{CLASH},\n1,{SOLUTION}\n");
    let rows =
        "index,correct,blanks,blanks_right,problem\n0,true,57,57,\n1,false,79,0,unsolvable\n2,,,,invalid\n";
    here.pipe("score --format csv", &table).refuses("--solution-column");
    here.pipe("score --format csv --solution-column solution", table).exits(1).prints(rows);
    here.pipe("score", PUZZLE).refuses("--predictions");
}

#[test]
fn predictions_of_their_own_file_pair_with_the_records_in_any_layout() {
    let here = Scratch::new();
    let partial = partial();
    here.write("in", format!("{PUZZLE}\n").repeat(4));
    let replies = [
        "Sorry, I cannot.".to_owned(),
        format!("# Well, <answer>{SOLUTION}</answer>"),
        String::new(),
        partial.clone(),
    ];
    let each = |form: &dyn Fn(&String) -> String| replies.iter().map(form).collect::<String>();
    let files = [
        each(&|reply| format!("{reply}\n")) + "\n",
        each(&|reply| format!("{reply}\r\n")),
        each(&|reply| format!("{reply:?}\n")),
        each(&|reply| format!("{{\"id\":1,\"solution\":\"{SOLUTION}\",\"completion\":{reply:?}}}\n")),
        format!("{replies:?}"),
        format!("{replies:#?}").replace(",\n]", "\n]"),
        "prediction\n".to_owned() + &each(&|reply| format!("{reply:?}\n")),
        "id,puzzle,answer,output\n".to_owned() + &each(&|reply| format!("1,{PUZZLE},{SOLUTION},{reply:?}\n")),
    ];
    let score = |options: &str| here.run(&format!("{SCORE} in --predictions {options}"));
    for file in files {
        here.write("p", &file);
        assert_eq!(score("p").out, [NONE, RIGHT, NONE, PARTIAL].concat(), "{file}");
    }
    score("p --solution-column answer").exits(0).prints(&RIGHT.repeat(4));
    score("p --where index=3").exits(0).prints(PARTIAL);
    assert_eq!(
        [0, 1, 2].map(|shard| score(&format!("p --shard {shard}/3")).exits(0).out).concat(),
        score("p").out
    );
    for format in ["npy", "npz", "grid", "csv"] {
        here.run(&format!("solve in --format {format} -o p")).exits(0);
        score("p").exits(0).prints(&RIGHT.repeat(4));
    }
    here.write("p", format!("{{\"output\":\"{SOLUTION}\"}}\n").repeat(3) + "{\"output\":\n");
    score("p").refuses("p: line 4: ");
    here.write("p", "Run 7\n\nid,output\n".to_owned() + &format!("1,{SOLUTION}\n").repeat(4) + ",\n");
    score("p").exits(0).prints(&RIGHT.repeat(4));
    for (count, cause) in
        [(3, "3 predictions, and there are more puzzles"), (5, "5 predictions, for 4 puzzles")]
    {
        here.write("p", format!("{SOLUTION}\n").repeat(count));
        score("p -o out").refuses(cause);
        assert!(!here.path("out").exists());
    }
}

#[test]
fn minimize_leaves_minimal_puzzles_with_the_same_solutions() {
    let here = Scratch::new();
    here.copy("datasets/easy.txt").run("sample 200 easy.txt --seed 1 -o some.txt").exits(0);
    here.run("minimize some.txt --seed 1 -o less.csv").exits(0);
    here.run("check less.csv --minimal").exits(0).says("boards right: 100.00% (200 of 200)");
    here.run("solve less.csv").prints(&here.run("solve some.txt").out);
    let graded = "--fields clues,status,rating,difficulty,canonical,steps";
    here.run(&format!("minimize some.txt --seed 1 {graded}"))
        .prints(&here.run(&format!("solve less.csv {graded}")).out);

    let ran = here.pipe("minimize --seed 1 --keep --format csv", format!("id,puzzle\n7,{MULTIPLE}\n"));
    ran.exits(1).prints("id,puzzle,solution\n7,,\n").says("several solutions");
}

#[test]
fn fill_spreads_the_clues_evenly_and_takes_none_away() {
    let here = Scratch::new();
    let ran = here.pipe("fill --clues 22-81 --seed 1", format!("{PUZZLE}\n").repeat(6000)).exits(0);
    let mut by_clues = [0; 82];
    let mut by_cell = [0; 81];
    for line in ran.out.lines() {
        by_clues[81 - line.matches('.').count()] += 1;
        for (cell, ((new, old), right)) in line.bytes().zip(PUZZLE.bytes()).zip(SOLUTION.bytes()).enumerate()
        {
            assert!(new == old || new == right);
            by_cell[cell] += usize::from(new != old);
        }
    }
    assert!(
        (240..360).contains(&by_clues[24]) && by_clues[25..].iter().all(|count| (65..135).contains(count))
    );
    assert!(by_cell.iter().all(|&count| count == 0 || (2750..3050).contains(&count)), "{by_cell:?}");
    here.pipe("fill --clues 80 --seed 1 --fields status,clues", format!("{MULTIPLE}\n{CLASH}\n"))
        .exits(1)
        .prints("unique 80\nunsolvable -\n");
    here.pipe("fill --clues 30-82", PUZZLE).refuses("within 81 cells");
}

#[test]
fn a_trace_is_a_list_in_each_format_and_each_copy_gets_its_own() {
    let here = Scratch::new();
    let stored = here.copy("tests/inputs/traces.csv").read("traces.csv");
    here.run("solve traces.csv --format csv --fields puzzle,rating,difficulty,steps,techniques")
        .prints(&stored);
    let steps = stored.lines().nth(1).unwrap().split(',').nth(3).unwrap().replace(' ', ",");
    let first = |options: &str| {
        here.run(&format!("solve traces.csv --where index=0 --fields steps {options}")).exits(0)
    };
    first("--format line").prints(&format!("{steps}\n"));
    first("--format jsonl").prints(&format!("{{\"steps\":[{steps}]}}\n"));
    assert!(
        first("--format npy")
            .bytes
            .ends_with(&steps.split(',').map(|step| step.parse::<u8>().unwrap()).collect::<Vec<_>>())
    );

    here.run("shuffle traces.csv --with-original --copies 70 --seed 1 --fields puzzle,steps,difficulty -o copies.csv").exits(0);
    here.run("solve copies.csv --format csv --fields puzzle,steps,difficulty")
        .prints(&here.read("copies.csv"));
    here.run("solve traces.csv --any --fields steps").refuses("has no field steps");
}

#[test]
fn generate_warns_of_a_range_that_it_will_not_cover() {
    let generate =
        |clues: &str| Scratch::new().run(&format!("generate 1 --seed 1 -q --clues {clues}")).exits(0);
    generate("17-34").says("21 to 28 clues").says("fill");
    for clues in ["25-40", "24-34", "22-26"] {
        generate(clues).says("will not spread evenly").says("fill");
    }
    ["28-40", "30", "24"].into_iter().for_each(|clues| assert_eq!(generate(clues).err, ""));
}

/// These streams are kept for good.
#[test]
fn the_random_commands_give_what_they_always_have() {
    let here = Scratch::new();
    let input = format!("{PUZZLE}\n{SOLUTION}\n");
    here.pipe("minimize --seed 1 --where index=1", &input)
        .prints("5..9......2..6...8..8.......92..1.757...36......2....6.13.7.69...7..........837..\n");
    here.pipe("fill --seed 1 --clues 30-34 --where index=0", &input)
        .prints(".4.9....73..76..58.7....4...9.8413....4.3.12.1.5......8.347.6..4..1.9..325.....1.\n");
    here.pipe("fill --seed 1 --clues 70 --where index=0", &input)
        .prints("5.6918237.2176495897835246.692..1375784536.29135297846.13475692.67.2958.259.83714\n");
    here.copy("tests/inputs/traces.csv")
        .run("sample 4 traces.csv --seed 1 --fields index")
        .prints("3\n5\n6\n13\n");
    here.run("split traces.csv --seed 1 --to a=3 --to=-=1 --fields index")
        .prints("1\n5\n9\n10\n11\n15\n17\n19\n24\n29\n");
}
