//! Wherever puzzles are put, each is answered in order with its own label, or the run is refused.

use std::io::Cursor;

use serde_json::{Value, json};

use super::{Hints, Meter, Mode, Origin, Wants, open};
use crate::find::Stored;
use crate::puzzle::grid::Grid;
use crate::support::cancel::Cancel;
use crate::support::random::Random;
use crate::testing::minimal_puzzles;

type Pair = (Grid, Grid);

struct Writer(Random);

/// How one file writes its records.
#[derive(Clone, Copy)]
struct Style {
    puzzle_key: &'static str,
    solution_key: Option<&'static str>,
    spelling: usize,
    prose: Option<usize>,
    nesting: usize,
}

const GROUP_KEYS: [&str; 8] = ["easy", "hard", "data", "items", "train", "a.b", "puzzles", "Level 3"];

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.below(choices.len())]
    }

    fn style(&mut self) -> Style {
        Style {
            puzzle_key: self.pick(&["puzzle", "Question", "prompt", "x", "initial", "text", "board"]),
            solution_key: self.pick(&[
                None,
                Some("solution"),
                Some("answer"),
                Some("y"),
                Some("ideal"),
                Some("label"),
            ]),
            spelling: self.0.below(6),
            prose: self.pick(&[None, None, None, Some(0), Some(1), Some(2)]),
            nesting: self.0.below(5),
        }
    }

    fn spelled(grid: &Grid, spelling: usize) -> Value {
        let zeros = grid.to_string().replace('.', "0");
        let rows = |glue: &str, blank: &str| -> Vec<String> {
            let cell = |&cell: &u8| if cell == 0 { blank.to_owned() } else { cell.to_string() };
            grid.0.chunks(9).map(|row| row.iter().map(cell).collect::<Vec<_>>().join(glue)).collect()
        };
        match spelling {
            0 => json!(grid.to_string()),
            1 => json!(zeros),
            2 => json!(rows(" ", "_").join("\n")),
            3 => json!(grid.0.to_vec()),
            4 => json!(grid.0.chunks(9).collect::<Vec<_>>()),
            _ => json!(rows("", ".")),
        }
    }

    fn text(value: &Value) -> String {
        value.as_str().map_or_else(|| value.to_string(), str::to_owned)
    }

    fn puzzle(grid: &Grid, style: Style) -> Value {
        let value = Writer::spelled(grid, style.spelling);
        let around = [
            ("Solve this: ", ""),
            ("Fill the 9x9 grid, \"please\", with 1 to 9\n", "\nUse each digit once."),
            ("<grid>", "</grid>; thanks"),
        ];
        style.prose.map_or(value.clone(), |prose| {
            json!(format!("{}{}{}", around[prose].0, Writer::text(&value), around[prose].1))
        })
    }

    fn note(&mut self) -> Value {
        [
            json!(7),
            json!("a, \"b\"\n# c"),
            json!(null),
            json!([1, 2, 3]),
            json!({"source": "web", "tags": ["x"]}),
            json!("]}"),
        ][self.0.below(6)]
        .clone()
    }

    /// Members in a random order, which a map would lose.
    fn object(&mut self, mut members: Vec<(String, String)>, is_shuffled: bool) -> String {
        if is_shuffled {
            self.0.shuffle(&mut members);
        }
        let members: Vec<String> = members
            .iter()
            .map(|(key, value)| format!("{}:{}{value}", json!(key), self.pick(&["", " "])))
            .collect();
        format!("{{{}}}", members.join(", "))
    }

    fn record(&mut self, (puzzle, solution): &Pair, style: Style) -> String {
        let puzzle = Writer::puzzle(puzzle, style);
        let (key, puzzle) = match (style.nesting, style.solution_key) {
            (0, None) => return puzzle.to_string(),
            (1, _) => ("metadata", json!({style.puzzle_key: puzzle, "seed": 1})),
            (2, _) if puzzle.is_string() => (
                "messages",
                json!([{"role": "system", "content": "Be brief."}, {"role": "user", "content": puzzle}]),
            ),
            _ => (style.puzzle_key, puzzle),
        };
        let mut members =
            vec![(key.to_owned(), puzzle.to_string()), ("note".to_owned(), self.note().to_string())];
        members.extend(
            style
                .solution_key
                .map(|key| (key.to_owned(), Writer::spelled(solution, style.spelling).to_string())),
        );
        self.object(members, true)
    }

    fn document(&mut self, records: &[String], depth: usize) -> String {
        let line_end = self.pick(&["", "\n", "\r\n  "]);
        let list =
            |values: Vec<String>| format!("[{line_end}{}{line_end}]", values.join(&format!(",{line_end}")));
        match self.0.below(if depth == 0 { 2 } else { 5 }) {
            0 => list(records.to_vec()),
            1 => self.object(
                records.iter().enumerate().map(|(id, record)| (format!("id{id}"), record.clone())).collect(),
                false,
            ),
            kind => {
                let (first, second) = records.split_at(self.0.below(records.len() + 1));
                let mut groups = vec![self.document(first, depth - 1), self.document(second, depth - 1)];
                if kind == 2 {
                    return list(groups);
                }
                groups.insert(self.0.below(3), self.note().to_string());
                let offset = self.0.below(GROUP_KEYS.len() - 2);
                self.object(
                    GROUP_KEYS[offset..].iter().map(|&key| key.to_owned()).zip(groups).collect(),
                    false,
                )
            }
        }
    }

    fn table(&mut self, pairs: &[Pair], style: Style) -> String {
        let separator = self.pick(&[",", ";", "\t"]);
        let quotes_all = self.0.below(2) == 0;
        let mut order = [0, 1, 2];
        self.0.shuffle(&mut order);
        let row = |cells: [Option<String>; 3]| {
            let quoted =
                |cell: &String| match quotes_all || cell.contains(['"', '\n']) || cell.contains(separator) {
                    true => format!("\"{}\"", cell.replace('"', "\"\"")),
                    false => cell.clone(),
                };
            order
                .iter()
                .filter_map(|&column| cells[column].as_ref().map(quoted))
                .collect::<Vec<_>>()
                .join(separator)
                + "\n"
        };
        let mut text = row([
            Some(style.puzzle_key.to_owned()),
            style.solution_key.map(str::to_owned),
            Some("note".to_owned()),
        ]);
        for (puzzle, solution) in pairs {
            let solution =
                style.solution_key.map(|_| Writer::text(&Writer::spelled(solution, style.spelling)));
            text += &row([
                Some(Writer::text(&Writer::puzzle(puzzle, style))),
                solution,
                Some(Writer::text(&self.note())),
            ]);
        }
        text
    }

    fn file(&mut self, pairs: &[Pair], style: Style) -> String {
        let records: Vec<String> = pairs.iter().map(|pair| self.record(pair, style)).collect();
        match self.0.below(4) {
            0 => records.join("\n") + "\n",
            1 => self.table(pairs, style),
            _ => self.document(&records, 3),
        }
    }
}

/// `Err` for what would not exit with 0.
fn read(text: &str, size: usize) -> Result<Vec<(Grid, Stored)>, String> {
    let origin = Origin::Reader(Box::new(Cursor::new(text.to_owned())));
    let hints = Hints { mode: Mode::PuzzlesAndSolutions, ..Hints::default() };
    let mut found = Vec::new();
    let mut problems = Vec::new();
    let input = open("input", origin, &hints, &Meter::default(), &Cancel::default());
    let outcome = input.and_then(|input| {
        input.for_each_chunk(size, Wants { stored: true, ..Wants::default() }, |records, _| {
            found.extend(records.puzzles.givens.iter().map(Grid::of).zip(records.stored.iter().cloned()));
            problems.extend(records.damage.iter().map(|(_, flaw)| flaw.describe(records.kind)));
            problems.extend(records.remarks.iter().map(|remark| remark.text.clone()));
            Ok(())
        })
    });
    problems.extend(outcome.err().map(|error| error.to_string()));
    problems.into_iter().next().map_or(Ok(found), Err)
}

#[test]
fn puzzles_in_random_nestings_keys_prose_and_quoting_are_answered_in_order_or_refused() {
    const FILES: usize = 1500;
    let pool: Vec<Pair> = minimal_puzzles(40, 1)
        .iter()
        .map(|puzzle| (*puzzle, crate::solve(puzzle).solution.unwrap()))
        .collect();
    let mut refusals = Vec::new();
    for seed in 0..FILES {
        let mut writer = Writer(Random::new(seed as u64, 0));
        let pairs: Vec<Pair> = (0..=writer.0.below(6)).map(|_| writer.pick(&pool)).collect();
        let style = writer.style();
        let text = writer.file(&pairs, style);
        let stored = |solution: Grid| {
            style.solution_key.map_or(Stored::NoColumn, |_| Stored::Grid(solution.0[..].into()))
        };
        match read(&text, writer.pick(&[1, 300, 1 << 18])) {
            Ok(found) => assert_eq!(
                found,
                pairs.iter().map(|&(puzzle, solution)| (puzzle, stored(solution))).collect::<Vec<_>>(),
                "{seed}: {text}"
            ),
            Err(cause) => refusals.push(format!("{seed}: {cause}\n{text:.700}\n")),
        }
    }
    // Refusing everything would pass too.
    assert!(refusals.len() < FILES / 100, "{}\n{}", refusals.len(), refusals[..12].join("\n"));
}
