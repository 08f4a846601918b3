//! Datasets to order: `generate --where` and `--against`, `--symmetry`, `split --group`, and the Explainer's other fields.

use std::collections::HashSet;

use crate::support::*;

fn first_lines(text: &str, count: usize) -> String {
    text.lines().take(count).map(|line| format!("{line}\n")).collect()
}

#[test]
fn generate_gives_the_first_puzzles_that_pass_on_any_number_of_threads() {
    let here = Scratch::new();
    here.run("generate 1500 --seed 3 --symmetry mirror -o all.txt").exits(0);
    let tests =
        "--where explainer>=4.2 --where explainer<=4.4 --where clues<29 --fields index,puzzle,hardest";
    let expected = first_lines(&here.run(&format!("solve all.txt {tests}")).out, 12);
    let last: u64 = expected.lines().nth(11).unwrap().split(' ').next().unwrap().parse().unwrap();
    for threads in [1, 2, 5] {
        let command =
            format!("generate 12 --seed 3 --symmetry mirror {tests} -j {threads} --report run.json");
        here.run(&command).exits(0).prints(&expected);
        let report = here.json("run.json");
        assert_eq!(report["puzzles"], 12);
        assert_eq!(report["counts"]["attempts"], last + 1);
        assert_eq!(report["counts"]["dropped_by_where"], last + 1 - 12);
    }
    here.run("generate 0 --seed 3 --where clues=22").exits(0).prints("");
}

#[test]
fn generate_skips_what_is_held_out_or_already_written() {
    let here = Scratch::new();
    here.run("generate 600 --size 4 --seed 1 -o all.txt").exits(0);
    here.run("generate 5 --size 4 --seed 9 -o held.csv").exits(0);
    for by in ["puzzle", "exact"] {
        let expected = first_lines(&here.run(&format!("dedup all.txt --against held.csv --by {by}")).out, 20);
        here.run(&format!("generate 20 --size 4 --seed 1 --against held.csv --by {by}"))
            .exits(0)
            .prints(&expected);
    }
    let generate = |options: &str| here.run(&format!("generate 2 --seed 1 --against held.csv {options}"));
    generate("-q").refuses("it holds 4x4 puzzles, and 9x9 ones are asked for");
    generate("--size 16").refuses("give --by exact");
    generate("--size 4 -o held.csv").refuses("the same file as the input");
    generate("--size 4 --shard 0/2").refuses("cannot be sharded");
}

#[test]
fn a_hopeless_test_is_refused_or_given_up_and_what_was_found_is_kept() {
    let here = Scratch::new();
    let generate = |options: &str| here.run(&format!("generate 5 --seed 1 {options}"));
    for tests in ["clues<17", "explainer>11", "explainer=3.1", "status=multiple", "pearl>5 --where pearl<4"] {
        generate(&format!("--where {tests}")).refuses("no puzzle within practical reach passes the tests on");
    }
    generate("--rating naked --where rating=subsets").refuses("rating, which is always naked");
    generate("--where level=3").refuses("can test only its own fields");
    generate("--size 6 --where hardest=x-wing").refuses("does not apply to 6x6");

    // Variants are given up after the fewest attempts.
    generate("--size 4 --rules diagonal --where clues=15 -o none.txt").refuses("gave up with 0 of 5 puzzles");
    generate("--size 4 --rules diagonal --where index<2 -o some.txt")
        .exits(1)
        .says("gave up with 2 of 5 puzzles");
    assert_eq!((here.names(), here.read("some.txt").lines().count()), (vec!["some.txt".to_owned()], 2));
}

/// The values are from solving paths that were checked against Sudoku Explainer 1.2.1.
#[test]
fn pearl_diamond_and_hardest_are_those_of_the_reference() {
    let expected = "\
        ..4..7.3.2..3..9...7....45168.1..34...............6...1.3698......5...9...84.....,2.5,1.2,1.2,direct-hidden-triple\n\
        .91.7....7.....6.9......3..93.5...2..27..4....5......4..5.8....4....675...6..7.3.,4.4,1.2,1.2,xyz-wing\n\
        21.....5......94.7.......26.5.6.2..9..1....6....34...5...7..6.8....64....7.5.1..4,5.7,1.2,1.2,bug-4\n\
        ...3..8......42...75...8.9.1.2....5...96513...3....7.1.6.9...23...48......4..3...,5.7,1.2,1.2,bug-2\n\
        ..49...5.2.9..57...8.....94.2..9...7...527...5...3..8.47.....3...37..9.1.5...14..,5.8,1.2,1.2,bug-3\n\
        ....3......7.4.9.....8.2.....5...7...8.1.6.2..31.7.65..7.583.1.84.....73.........,7.2,1.2,1.2,mixed-cycle\n\
        .3..1..96..6.....3....9.1..2.8.....4..14..9......512....5.8...76.........2..3..51,8.4,1.2,1.2,multiple-house\n";
    let here = Scratch::new();
    here.write("in.txt", expected.lines().map(|line| format!("{}\n", &line[..81])).collect::<String>());
    here.run("solve in.txt --fields puzzle,explainer,pearl,diamond,hardest --format csv --no-header")
        .prints(expected);
    here.pipe("solve --fields explainer,pearl,diamond,hardest", format!("{SOLUTION}\n{MULTIPLE}\n"))
        .prints("0.0 0.0 0.0 -\n- - - -\n");
}

#[test]
fn a_test_that_cuts_the_rating_short_picks_the_rows_that_the_whole_rating_would() {
    let here = Scratch::new();
    let fields = "--fields puzzle,explainer,pearl,diamond,hardest";
    here.run(&format!("generate 400 --seed 2 {fields} -o rated.csv")).exits(0);
    here.run("solve rated.csv --fields puzzle -o in.txt").exits(0);
    for tests in [
        "explainer=2.6",
        "explainer<3 --where hardest!=hidden-single",
        "explainer>4 --where explainer<=6.6",
        "explainer=1.5,7.1",
        "explainer!=2",
        "hardest=xy-wing,naked-pair",
        "hardest=unique-1,pointing",
        "pearl>1.2",
        "diamond>1.2 --where explainer<7",
    ] {
        let stored = format!("--where input.{}", tests.replace("--where ", "--where input."));
        let expected = here.run(&format!("solve rated.csv {stored} {fields}")).out;
        assert!(!expected.is_empty(), "{tests}");
        here.run(&format!("solve in.txt --where {tests} {fields}")).exits(0).prints(&expected);
    }
}

/// The cell that a symmetry takes each one to.
fn image(symmetry: &str, side: usize, cell: usize) -> usize {
    let (row, column) = (cell / side, cell % side);
    match symmetry {
        "rotate180" => side * side - 1 - cell,
        "rotate90" => column * side + side - 1 - row,
        "mirror" => row * side + side - 1 - column,
        _ => column * side + row,
    }
}

fn clue_cells(puzzle: &str) -> HashSet<usize> {
    puzzle.match_indices(|symbol| symbol != '.').map(|(cell, _)| cell).collect()
}

#[test]
fn fill_and_minimize_keep_a_symmetry() {
    for (symmetry, side, clues) in [
        ("rotate180", 9, 40..=43),
        ("rotate90", 9, 44..=49),
        ("mirror", 9, 40..=40),
        ("diagonal", 9, 39..=41),
        ("rotate90", 6, 24..=28),
    ] {
        let here = Scratch::new();
        let options = format!("--symmetry {symmetry} --seed 1");
        let sparse = here.run(&format!("generate 20 --size {side} {options}")).out;
        let filled = here
            .pipe(&format!("fill --clues {}-{} {options}", clues.start(), clues.end()), &sparse)
            .exits(0)
            .out;
        let thinned = here.pipe(&format!("minimize {options}"), &filled).exits(0).out;
        let mut counts = HashSet::new();
        for ((sparse, filled), thinned) in sparse.lines().zip(filled.lines()).zip(thinned.lines()) {
            let [sparse, filled, thinned] = [sparse, filled, thinned].map(clue_cells);
            assert!(
                filled.is_superset(&sparse) && filled.is_superset(&thinned) && thinned.len() < filled.len()
            );
            for cells in [&filled, &thinned] {
                assert!(cells.iter().all(|&cell| cells.contains(&image(symmetry, side, cell))), "{symmetry}");
            }
            counts.insert(filled.len());
        }
        assert!(counts.iter().all(|count| clues.contains(count)), "{symmetry} {counts:?}");
        assert_eq!(counts.len() > 1, clues.start() < clues.end());
        let solve = |puzzles: &str| here.pipe("solve --fields solution,status", puzzles).out;
        assert!(solve(&sparse) == solve(&filled) && solve(&sparse) == solve(&thinned));
        // No further set of clues can go.
        here.pipe(&format!("minimize --symmetry {symmetry} --seed 2"), &thinned).prints(&thinned);
    }
}

#[test]
fn a_puzzle_that_lacks_the_symmetry_is_a_problem_and_an_odd_count_goes_up() {
    let here = Scratch::new();
    let lopsided = format!(".{}", &SOLUTION[1..]);
    for command in ["minimize", "fill --clues 81"] {
        here.pipe(&format!("{command} --symmetry rotate180 --seed 1 --fields clues"), &lopsided)
            .exits(1)
            .prints("-\n")
            .says(":1: its clues do not have the symmetry rotate180");
    }
    let centre_only = format!("{0}5{0}", ".".repeat(40));
    here.pipe("fill --clues 30 --symmetry rotate180 --seed 1 --fields clues", &centre_only)
        .exits(0)
        .prints("31\n");
    here.pipe("fill --clues 30 --symmetry rotate90 --seed 1", &centre_only)
        .refuses("impossible with rotate90");
}

#[test]
fn a_group_stays_on_one_side() {
    let here = Scratch::new();
    let puzzles = here.run("generate 120 --size 4 --seed 1").out;
    let table = |name_of: fn(usize) -> String| -> String {
        let rows = puzzles.lines().enumerate().map(|(at, puzzle)| format!("{},{puzzle}\n", name_of(at)));
        std::iter::once("family,puzzle\n".to_owned()).chain(rows).collect()
    };
    let split = "split in.csv --group family --to a.csv=1 --to b.csv=1 --seed 1";
    let families = |name: &str| -> HashSet<String> {
        here.read(name).lines().skip(1).map(|row| row.split([',', '.']).next().unwrap().to_owned()).collect()
    };
    here.write("in.csv", table(|at| (at % 30).to_string())).run(split).exits(0);
    let (first, second) = (families("a.csv"), families("b.csv"));
    assert!(first.is_disjoint(&second) && first.len() + second.len() == 30 && first.len().abs_diff(15) < 8);
    // Stored splits depend on the hash.
    assert_eq!(
        (0..10).filter(|family| first.contains(&family.to_string())).collect::<Vec<_>>(),
        [2, 3, 4, 5, 6, 8]
    );

    here.write("in.csv", table(|at| format!("{}.0", at % 30))).run(split).exits(0);
    assert_eq!(families("a.csv"), first);
    here.write("in.csv", table(|at| if at == 3 { String::new() } else { at.to_string() }));
    here.run(split).exits(1).says("in.csv:5: has no value for \"family\"");
    assert!(families("a.csv").contains(""));
    here.run(&format!("{split} --by grid")).refuses("cannot be used with");
    here.run(&split.replace("family", "kin")).refuses("kin");
}
