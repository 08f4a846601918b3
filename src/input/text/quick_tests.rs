//! Holds each quick path to the framers and parsers, which stand on the CSV and JSON crates.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io::Cursor;

use crate::find::Stored;
use crate::input::{Hints, Meter, Mode, Origin, Records, Wants, open};
use crate::kinds::{self, Puzzle, Size};
use crate::puzzle::cells::Cells;
use crate::support::cancel::Cancel;
use crate::support::random::Random;
use crate::table::format::Format;
use crate::testing::rounds;
use crate::{Options, Target};

thread_local! {
    pub static IS_OFF: Cell<bool> = const { Cell::new(false) };
    pub static BYTES_READ: Cell<usize> = const { Cell::new(0) };
}

/// All that is read, as text to compare.
fn read(origin: Origin, size: usize, hints: &Hints, wants: Wants) -> Vec<String> {
    let mut all = Vec::new();
    let mut passed_over = 0;
    let mut remarks = BTreeSet::new();
    let visit = |records: &Records, first_line: u64| {
        passed_over += records.passed_over;
        for (record, line) in records.lines.iter().enumerate() {
            let kept: Vec<_> = [records.kept.row(record), records.texts_of(record)]
                .into_iter()
                .flatten()
                .flat_map(|row| row.all())
                .map(|(_, text)| String::from_utf8_lossy(text))
                .collect();
            let damage = records.cause_of_damage(record);
            let mut puzzle = Cells::from(records.puzzles.givens.get(record));
            let mut stored = records.stored.get(record).cloned();
            if hints.mode == Mode::Predictions {
                // A prediction is the stored grid, or else the puzzle.
                stored = stored.map(|stored| {
                    if stored == Stored::NoColumn { Stored::Grid(puzzle.clone()) } else { stored }
                });
                puzzle.fill(0);
            }
            all.push(format!("{} {puzzle:?} {damage:?} {stored:?} {kept:?}", first_line + u64::from(*line)));
        }
        for remark in &records.remarks {
            remarks.insert(remark.text.clone());
        }
        Ok(())
    };
    let input = open("input", origin, hints, &Meter::default(), &Cancel::default());
    let outcome = input.and_then(|input| input.for_each_chunk(size, wants, visit));
    all.push(format!("{passed_over} {remarks:?} {:?}", outcome.map_err(|error| error.to_string())));
    all
}

fn spread(grid: &Puzzle, glue: &str, between_rows: impl Fn(usize) -> &'static str) -> String {
    let row = |(number, row): (usize, &[u8])| {
        format!("{}{}", between_rows(number), row.iter().map(u8::to_string).collect::<Vec<_>>().join(glue))
    };
    grid.cells().chunks(grid.size().shape().side()).enumerate().map(row).collect()
}

/// The head, one record and the tail of each usual shape of file.
const SHAPES: [(&str, &str, &str); 20] = [
    ("", "<P>\n", ""),
    ("", "a<N> <P> 7.2\n", ""),
    ("", "<P>:1:<S>\r\n", ""),
    ("id,puzzle,solution\n", "<N>,<P>,<S>\n", ""),
    ("\"puzzle\";\"solution\";\"note\"\r\n", "\"<P>\";\"<S>\";\"a;b\"\r\n", ""),
    ("", "<N>\t<P>\tnote\n", ""),
    ("id\tnote\tpuzzle\n", "<N>\t#<N>\t<P>\n", ""),
    ("puzzle,prediction\n", "<P>,<S>\n", ""),
    (
        "",
        "{\"id\": <N>, \"puzzle\": \"<P>\", \"solution\": \"<S>\", \"note\": \"a\\\"\", \"r\": -1.5e3}\n",
        "",
    ),
    ("", "{\"x\":[<F>],\"y\":\"<S>\",\"tags\":[1,null]}\n", ""),
    ("", "[<F>]\n", ""),
    ("", "[<N>,\"<P>\",\"<S>\"]\n", ""),
    ("[", "{\"puzzle\":\"<P>\",\"solution\":\"<S>\",\"ok\":true},", "null]"),
    ("{\"set\": [\r\n", "  {\r\n    \"x\": [[<L>]],\r\n    \"y\": \"<S>\"\r\n  },\r\n", "{}]}"),
    ("[", "\"<P>\", ", "\"\"]"),
    ("", "<G>\n\n", ""),
    ("", "<G>\n", ""),
    ("", "Grid <N>\n<G>\n", ""),
    ("", "<R>\n", ""),
    ("", "<R>\n=====\n", ""),
];

#[test]
fn quick_paths_and_guessed_borders_change_nothing() {
    hold_to_the_parsers(Size::Nine, rounds(120));
}

#[test]
fn nor_do_they_for_small_grids() {
    hold_to_the_parsers(Size::Four, rounds(40));
    hold_to_the_parsers(Size::Six, rounds(20));
}

/// Any mix of the options that change reading. Each is mostly left out, so that most files can be read.
fn random_hints(size: Size, random: &mut Random) -> Hints {
    let mut column = || {
        let names = ["1", "2", "3", "puzzle", "solution", "x", "y"];
        names.get(random.below(3 * names.len())).map(|&name| name.to_owned())
    };
    let formats = [Format::Line, Format::Csv, Format::Jsonl, Format::Json, Format::Grid];
    let modes = [Mode::Puzzles, Mode::PuzzlesAndSolutions, Mode::PuzzlesAndPredictions, Mode::Predictions];
    Hints {
        column: column(),
        solution_column: column(),
        format: formats.get(random.below(4 * formats.len())).copied(),
        asked: crate::puzzle::asked::Asked::new(
            [size, size, Size::Six, Size::Nine].get(random.below(12)).copied(),
            None,
            None,
        )
        .unwrap(),
        column_is_optional: random.below(2) == 0,
        mode: modes[random.below(modes.len())],
        ..Hints::default()
    }
}

fn random_wants(random: &mut Random) -> Wants {
    let kept = random.below(3) == 0;
    Wants {
        stored: random.below(2) == 0,
        kept,
        writes_kept: kept,
        kept_grids: kept && random.below(2) == 0,
        texts: if random.below(3) == 0 { 1 << random.below(4) } else { 0 },
        ..Wants::default()
    }
}

fn hold_to_the_parsers(size: Size, rounds: usize) {
    let puzzles = kinds::generate(12, size, 1, &Target::default(), &Options::default()).unwrap();
    let solutions = kinds::solve_all(&puzzles, &Options::default())
        .unwrap()
        .answers
        .into_iter()
        .flat_map(|answer| answer.solution);
    let pairs: Vec<(Puzzle, Puzzle)> = puzzles.into_iter().zip(solutions).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut random = Random::new(1, 0);
    let scraps = [
        "\n", "\r", "\r\n", "\"", "\"\"", ",", ";", "#", "\\", "[", "]", "{", "}", "0", "9", ".", " ", "\t",
        "é", "-", "end\n", "<answer>", "<NA>", "\n#1", "\n\t#",
    ];
    for (head, record, tail) in SHAPES {
        let record = |(number, (puzzle, solution)): (usize, &(Puzzle, Puzzle))| {
            let fillings = [
                ("<P>", puzzle.to_string()),
                ("<S>", solution.to_string()),
                ("<N>", (number * 3).to_string()),
                ("<F>", spread(puzzle, ", ", |row| if row == 0 { "" } else { ", " })),
                ("<L>", spread(puzzle, ",", |row| if row == 0 { "" } else { "],\r\n[" })),
                ("<G>", spread(puzzle, " ", |row| if row == 0 { "" } else { "\n" })),
                (
                    "<R>",
                    spread(puzzle, "", |row| {
                        ["", "\n", "\n---+---\n"][usize::from(row > 0)
                            + usize::from(row > 0 && row % size.shape().box_height() == 0)]
                    }),
                ),
            ];
            fillings.iter().fold(record.to_owned(), |text, (mark, filling)| text.replace(mark, filling))
        };
        let clean =
            format!("{head}{}{tail}", pairs.iter().enumerate().map(record).collect::<String>()).into_bytes();
        for round in 0..rounds {
            let mut bytes = clean.clone();
            for _ in 0..round.min(random.below(5)) {
                let start = bytes.len() / 4 + random.below(bytes.len() * 3 / 4);
                let end = bytes.len().min(
                    start + [0, 1, 1, 2 * size.shape().side(), size.shape().cells() + 1][random.below(5)],
                );
                let copied = random.below(clean.len() - 170);
                let scrap = scraps
                    .get(random.below(scraps.len() + 3))
                    .map_or(&clean[copied..copied + random.below(170)], |scrap| scrap.as_bytes());
                bytes.splice(start..end, scrap.iter().copied());
            }
            let (hints, wants) = match round {
                0 => (Hints::default(), Wants::default()),
                _ => (random_hints(size, &mut random), random_wants(&mut random)),
            };
            let stream = || Origin::Reader(Box::new(Cursor::new(bytes.clone())));
            IS_OFF.set(true);
            let expected = read(stream(), 1 << 18, &hints, wants);
            IS_OFF.set(false);
            std::fs::write(&file, &bytes).unwrap();
            for size in [1 << 18, 1 + random.below(400)] {
                BYTES_READ.set(0);
                let mapped =
                    read(Origin::Path { path: file.path().to_owned(), may_map: true }, size, &hints, wants);
                assert!(
                    round > 0 || size < 1 << 18 || 2 * BYTES_READ.get() > bytes.len(),
                    "{}",
                    String::from_utf8_lossy(&bytes)
                );
                for found in [mapped, read(stream(), size, &hints, wants)] {
                    assert_eq!(
                        found,
                        expected,
                        "{size} {hints:?} {wants:?}\n{}",
                        String::from_utf8_lossy(&bytes)
                    );
                }
            }
        }
    }
}
