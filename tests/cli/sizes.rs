//! Larger grids, other boxes and other symbols.

use crate::support::*;

const USUAL: &str = "123456789ABCDEFG";

fn respelled(text: &str, symbols: &str) -> String {
    text.chars().map(|cell| USUAL.find(cell).map_or(cell, |place| symbols.as_bytes()[place].into())).collect()
}

/// With `in.txt`, which it returns with its solutions.
fn with_sixteens() -> (Scratch, String, String) {
    let here = Scratch::new();
    let puzzles = here.run("generate 3 --size 16 --clues 130 --seed 1").exits(0).out;
    let solutions = here.write("in.txt", &puzzles).run("solve in.txt --solver single").exits(0).out;
    (here, puzzles, solutions)
}

#[test]
fn every_size_goes_through_every_format_and_command() {
    for side in [8, 10, 12, 15, 16, 20, 25] {
        let here = Scratch::new();
        let clues = side * side * 2 / 3;
        here.run(&format!("generate 3 --size {side} --clues {clues} --seed 1 -o in.csv")).exits(0);
        let puzzles = here.run("solve in.csv --fields puzzle").exits(0).out;
        for output in ["a.txt", "a.jsonl", "a.npy", "a.npz", "a.parquet", "b.txt --format grid"] {
            here.run(&format!("solve in.csv --fields puzzle -o {output}")).exits(0);
            here.run(&format!("solve {} --fields puzzle --format line", output.split(' ').next().unwrap()))
                .prints(&puzzles);
        }
        let answers = here.run("solve in.csv --solver backtrack").exits(0).out;
        here.run("solve in.csv -j 3").prints(&answers);
        here.run("count in.csv").prints("1\n1\n1\n");
        here.run("shuffle in.csv --copies 2 --seed 1 -o copies.csv").exits(0);
        here.run(&format!("fill copies.csv --clues {} --seed 1 -o filled.csv", side * side - 1)).exits(0);
        here.run("check filled.csv").exits(0).says("6 unique");
        here.run("dedup in.csv in.csv --by exact --fields puzzle --format line").prints(&puzzles);
        here.run("split in.csv --by exact --seed 1 --to a.csv=1 --to b.csv=1").exits(0);
        here.run("sample 3 in.csv --seed 1 --fields puzzle --format line").prints(&puzzles);
        here.run("solve in.csv --format grid -o answers.txt").exits(0);
        here.run("score in.csv --predictions answers.txt --fields correct").prints("true\ntrue\ntrue\n");
        here.run("dedup in.csv").refuses("--by exact");
        here.run("split in.csv --seed 1 --to a.csv=1 --to b.csv=1").refuses("--by exact");
        here.run("solve in.csv --fields canonical").refuses("does not apply");
        here.run("neighbours in.csv").refuses("does not work");
    }
}

#[test]
fn minimal_puzzles_are_made_where_that_is_in_reach() {
    let here = Scratch::new();
    here.run("generate 3 --box 4x3 --clues 100 --seed 1 -o in.txt").exits(0);
    here.run("minimize in.txt --box 4x3 --seed 1 -o less.txt").exits(0);
    here.run("check less.txt --box 4x3 --minimal").exits(0);
    here.run("generate 1 --size 25").refuses("--clues");
    here.run("generate 1 --size 16 --clues 60").refuses("out of practical reach");
}

#[test]
fn the_symbols_are_detected_and_written_back() {
    let (here, puzzles, solutions) = with_sixteens();
    for symbols in ["0123456789ABCDEF", "ABCDEFGHIJKLMNOP"] {
        let (puzzles, solutions) = (respelled(&puzzles, symbols), respelled(&solutions, symbols));
        here.pipe("solve", puzzles.to_lowercase()).exits(0).prints(&solutions);
        let row = |row: &[char]| {
            row.iter().map(|cell| cell.to_string().replace('.', "")).collect::<Vec<_>>().join(",") + "\n"
        };
        let sheet: String = puzzles[..256].chars().collect::<Vec<_>>().chunks(16).map(row).collect();
        here.pipe("solve --format line", sheet).exits(0).prints(&solutions[..257]);
        here.write("other.txt", &puzzles).run("solve other.txt -o pairs.csv").exits(0);
        here.run("check pairs.csv").exits(0);
        here.run("solve other.txt --format grid").prints(&here.run("solve in.txt --format grid").out);
        here.run("solve in.txt other.txt").exits(2).says("run them apart");
        here.run(&format!("generate 3 --symbols {symbols} --clues 130 --seed 1")).prints(&puzzles);
    }
    let odd = "ZYXWVUTSRQPONMLK";
    here.pipe(&format!("solve --symbols {odd}"), respelled(&puzzles, odd))
        .prints(&respelled(&solutions, odd));
    here.pipe("solve", "A.C..........B.D").prints("ADCBBCDADABCCBAD\n");
    here.pipe("solve --blank 0", respelled(&puzzles, "0123456789ABCDEF")).refuses("cannot stand for a blank");
}

#[test]
fn symbols_that_could_be_read_two_ways_are_refused() {
    let (here, puzzles, _) = with_sixteens();
    let either = puzzles.replace('G', ".");
    here.pipe("solve", &either)
        .refuses("could be 123456789ABCDEFG or 0123456789ABCDEF; say which with --symbols");
    here.pipe("solve --symbols 0123456789ABCDEF", &either).exits(0);
    here.run("solve in.txt --symbols 1234567").refuses("no size has 7 symbols");
    here.run("solve in.txt --symbols ABCa").refuses("all differ");
    here.run("solve in.txt --symbols ABCD --size 16").refuses("the size is 16x16, but the symbols make 4x4");
}

#[test]
fn replies_are_read_in_numbers_or_in_symbols() {
    let (here, puzzles, solutions) = with_sixteens();
    let (puzzle, solution) = (&puzzles[..256], &solutions[..256]);
    let rows = |spell: &dyn Fn(usize, Vec<String>) -> String, are_numbers: bool| {
        let cell =
            |symbol: char| if are_numbers { symbol.to_digit(17).unwrap().to_string() } else { symbol.into() };
        let cells: Vec<String> = solution.chars().map(cell).collect();
        cells
            .chunks(16)
            .enumerate()
            .map(|(row, cells)| spell(row + 1, cells.to_vec()))
            .collect::<Vec<_>>()
            .join("\n")
    };
    for are_numbers in [true, false] {
        for grid in [
            rows(&|_, cells| cells.join(" "), are_numbers),
            rows(&|number, cells| format!("Row {number}: {}", cells.join(", ")), are_numbers),
            rows(&|_, cells| format!("| {} |", cells.join(" | ")), are_numbers),
            rows(&|_, cells| format!("[{}],", cells.join(", ")), are_numbers),
            rows(&|_, cells| cells.concat(), false),
        ] {
            let response = format!("A bad face can be added. I get:\n{grid}\nDone.");
            let record = serde_json::json!({"puzzle": puzzle, "response": response}).to_string();
            here.pipe("score --fields correct,blanks", record).prints("true 126\n");
        }
    }
}

#[test]
fn boxes_may_be_tall_by_an_option_or_by_columns() {
    let here = Scratch::new();
    let puzzles = here.run("generate 5 --box 3x2 --seed 1").exits(0).out;
    let solutions = here.pipe("solve --box 3x2 --solver backtrack", &puzzles).exits(0).out;
    here.pipe("solve --box 3x2", &puzzles).prints(&solutions);
    let table = |rows: usize| -> String {
        puzzles.lines().map(|line| format!("{rows},{},{line}\n", 6 / rows)).collect()
    };
    here.write("in.csv", format!("box_rows,box_cols,puzzle\n{}", table(3)));
    here.run("solve in.csv --keep -o out.parquet").exits(0).says("5 unique");
    here.run("solve out.parquet --size 6").prints(&solutions);
    here.run("solve in.csv --box 2x3").refuses("box_rows");
    here.pipe("solve", here.read("in.csv") + &table(2)).refuses("box_rows");
    here.run("solve in.csv --box 1x6").refuses("2 to 5");
}
