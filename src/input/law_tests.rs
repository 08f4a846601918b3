//! Laws that hold for any file, tried on files that are drawn by seed. An ordinary parser is the judge.

use std::io::Cursor;

use serde_json::{Value, json};

use crate::support::random::Random;
use crate::testing::{minimal_puzzles, rounds};
use crate::{Field, Format, Grid, Job, RunOptions, run, solve};

struct Drawer {
    random: Random,
    puzzles: Vec<Grid>,
}

/// A header and its rows. A cell may be any JSON.
#[derive(Clone)]
struct Table {
    names: Vec<&'static str>,
    rows: Vec<Vec<Value>>,
}

impl Drawer {
    fn each_seed(seeds: usize, mut test: impl FnMut(&mut Drawer)) {
        let puzzles = minimal_puzzles(64, 1);
        for seed in 0..rounds(seeds) {
            let mut drawer = Drawer { random: Random::new(seed as u64, 0), puzzles: puzzles.clone() };
            drawer.random.shuffle(&mut drawer.puzzles);
            test(&mut drawer);
        }
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.below(choices.len())].clone()
    }

    /// Each is new.
    fn puzzle(&mut self) -> Grid {
        self.puzzles.rotate_left(1);
        self.puzzles[0]
    }

    fn spelled(grid: Grid, spelling: usize) -> Value {
        let spaced = || grid.cells().map(|cell| cell.to_string());
        match spelling {
            0 => json!(grid.to_string()),
            1 => json!(spaced().concat()),
            2 => json!(spaced().join(" ")),
            3 => json!(format!("Solve {grid} please")),
            _ => json!(grid.cells().to_vec()),
        }
    }

    fn odd_text(&mut self) -> Value {
        let puzzle = self.puzzle().to_string();
        let letters: String =
            puzzle.bytes().map(|cell| if cell == b'.' { '.' } else { (cell + 26).into() }).collect();
        let two = format!("{puzzle} {}", self.puzzle());
        json!(self.pick(&[
            &letters,
            &two,
            &puzzle[..60],
            "lost",
            "NA",
            "0200000401003000",
            "a, \"b\"\nc",
            "{",
            "7"
        ]))
    }

    /// Whatever may stand where a puzzle should.
    fn odd_value(&mut self) -> Value {
        let [a, b] = [self.puzzle(), self.puzzle()].map(|puzzle| puzzle.to_string());
        let text = self.odd_text();
        self.pick(&[
            text,
            json!(null),
            json!(7),
            json!([]),
            json!({}),
            json!([a, b]),
            json!({"a": a, "b": {"c": b}}),
        ])
    }

    /// With a column of good puzzles, and some of the columns that datasets have beside it.
    fn table(&mut self) -> Table {
        let mut names =
            vec!["id", "rating", "note", self.pick(&["solution", "y", "expected_answer"]), "reply"];
        self.random.shuffle(&mut names);
        names.truncate(self.random.below(5));
        // Above one column, a name that we do not know is a title.
        names.push(if names.is_empty() { "puzzle" } else { self.pick(&["puzzle", "x", "prompt"]) });
        self.random.shuffle(&mut names);
        let spelling = self.random.below(5);
        let mut rows = Vec::new();
        for id in 0..2 + self.random.below(4) {
            let puzzle = self.puzzle();
            let solution = solve(&puzzle).solution.unwrap();
            let cell = |name: &&str| match *name {
                "id" => json!(id + 1),
                "rating" => json!(7.2),
                "note" => json!("from a book"),
                "reply" => json!(format!("I get {}", solution.to_string().replacen('1', "2", 1))),
                "puzzle" | "x" | "prompt" => Drawer::spelled(puzzle, spelling),
                _ => Drawer::spelled(solution, if spelling == 3 { 0 } else { spelling }),
            };
            rows.push(names.iter().map(cell).collect());
        }
        Table { names, rows }
    }

    fn as_csv(&mut self, table: &Table, has_header: bool) -> String {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(if table.names.len() == 1 { b',' } else { self.pick(b",;\t") })
            .quote_style(self.pick(&[csv::QuoteStyle::Necessary, csv::QuoteStyle::Always]))
            .from_writer(Vec::new());
        if has_header {
            writer.write_record(&table.names).unwrap();
        }
        for row in &table.rows {
            writer
                .write_record(row.iter().map(|cell| cell.as_str().map_or(cell.to_string(), str::to_owned)))
                .unwrap();
        }
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    }

    fn as_document(&mut self, table: &Table) -> String {
        let keyed = |values: Vec<String>| {
            let members: Vec<String> =
                values.iter().enumerate().map(|(id, value)| format!("\"task_{id}\": {value}")).collect();
            format!("{{{}}}", members.join(", "))
        };
        let values = match &table.names[..] {
            [_] => table.rows.iter().map(|row| row[0].to_string()).collect(),
            _ => table.objects(),
        };
        let line_end = self.pick(&["", "\n", "\n  "]);
        let list = format!("[{line_end}{}{line_end}]", values.join(&format!(",{line_end}")));
        self.pick(&[format!("{{\"version\": 1, \"data\": {list}}}"), list, keyed(values)])
    }
}

impl Table {
    /// In the order of the columns, which a map would lose.
    fn objects(&self) -> Vec<String> {
        let member = |(name, cell): (&&str, &Value)| format!("\"{name}\": {cell}");
        let object = |row: &Vec<Value>| self.names.iter().zip(row).map(member).collect::<Vec<_>>().join(", ");
        self.rows.iter().map(|row| format!("{{{}}}", object(row))).collect()
    }

    fn puzzle_column(&self) -> usize {
        self.names.iter().position(|name| ["puzzle", "x", "prompt"].contains(name)).unwrap()
    }
}

/// Its rows, and whether it would exit with 0. `None` if it is refused.
fn outcome(job: &Job, text: &str, fields: &[Field]) -> Option<(Vec<String>, bool)> {
    let mut options =
        RunOptions { fields: fields.to_vec(), format: Some(Format::Line), ..RunOptions::default() };
    options.options.threads = Some(1);
    let mut output = Vec::new();
    let report = run(job, Cursor::new(text.to_owned()), &mut output, &options).ok()?;
    Some((
        String::from_utf8(output).unwrap().lines().map(str::to_owned).collect(),
        report.problem_count() == 0,
    ))
}

fn puzzles_of(text: &str) -> Option<(Vec<String>, bool)> {
    outcome(&Job::solve(), text, &[Field::Puzzle])
}

#[test]
fn count_in_equals_count_out() {
    let mut files = 0;
    let mut refusals = Vec::new();
    Drawer::each_seed(1200, |drawer| {
        let mut table = drawer.table();
        let column = table.puzzle_column();
        let mut texts = vec![table.rows[0][column].clone(), table.rows[1][column].clone()];
        for row in 0..table.rows.len() {
            let odd_row = table.rows[row]
                .iter()
                .enumerate()
                .map(|(at, cell)| if at == column { drawer.odd_value() } else { cell.clone() });
            let odd_row = odd_row.collect();
            table.rows.push(odd_row);
            texts.push(if texts[0].is_string() { drawer.odd_text() } else { json!([1, 2, 3]) });
        }
        drawer.random.shuffle(&mut table.rows);
        drawer.random.shuffle(&mut texts);

        let mut lines = table.objects();
        lines.insert(1 + drawer.random.below(lines.len()), drawer.odd_value().to_string());
        let lines = lines.join("\n");
        let csv = drawer.as_csv(&table, true);
        let separator = csv.bytes().find(|byte| b",;\t\n".contains(byte)).filter(|&byte| byte != b'\n');
        let mut csv_reader = csv::ReaderBuilder::new()
            .delimiter(separator.unwrap_or(b','))
            .flexible(true)
            .from_reader(csv.as_bytes());
        let objects =
            table.objects().into_iter().map(|object| serde_json::from_str(&object).unwrap()).collect();
        let keyed = [texts, objects].map(|values: Vec<Value>| {
            Value::Object(
                values.into_iter().enumerate().map(|(id, value)| (format!("task_{id}"), value)).collect(),
            )
        });
        let mut cases = vec![
            (lines.clone(), serde_json::Deserializer::from_str(&lines).into_iter::<Value>().count()),
            (csv.clone(), csv_reader.byte_records().count()),
        ];
        cases.extend(keyed.iter().map(|object| (object.to_string(), object.as_object().unwrap().len())));
        for (text, count) in cases {
            files += 1;
            match puzzles_of(&text) {
                Some((rows, _)) => assert_eq!(rows.len(), count, "\n{text}"),
                None => refusals.push(text),
            }
        }
    });
    // Refusing everything would pass too.
    assert!(refusals.len() < files / 10, "{} of {files}, such as\n{}", refusals.len(), refusals[0]);
}

#[test]
fn a_document_that_is_cut_anywhere_fails_the_run() {
    Drawer::each_seed(60, |drawer| {
        let table = drawer.table();
        let document = drawer.as_document(&table);
        assert_eq!(puzzles_of(&document).unwrap().0.len(), table.rows.len(), "\n{document}");
        let step = 1 + document.len() / 400;
        for cut in (1..document.len()).step_by(step) {
            assert_eq!(puzzles_of(&document[..cut]), None, "\n{}", &document[..cut]);
        }
    });
}

#[test]
fn a_table_that_has_lost_a_line_end_is_noticed() {
    Drawer::each_seed(1200, |drawer| {
        let table = drawer.table();
        let has_header = drawer.pick(&[true, false]);
        let text = drawer.as_csv(&table, has_header);
        let (whole, is_fine) = puzzles_of(&text).unwrap_or_default();
        assert!(is_fine && whole.len() == table.rows.len(), "\n{text}");
        for (at, _) in text.trim_end().match_indices('\n') {
            let joined = [&text[..at], &text[at + 1..]].concat();
            assert!(
                puzzles_of(&joined).is_none_or(|(rows, is_fine)| !is_fine || rows == whole),
                "\n{joined}"
            );
        }
    });
}

#[test]
fn the_order_of_the_columns_is_no_evidence() {
    Drawer::each_seed(900, |drawer| {
        let mut table = drawer.table();
        let is_json = drawer.pick(&[true, false]);
        let answers = |drawer: &mut Drawer, table: &Table| {
            let text = if is_json { table.objects().join("\n") } else { drawer.as_csv(table, true) };
            let findings = outcome(&Job::check(false), &text, &[Field::Index, Field::Problem]);
            (puzzles_of(&text), findings, text)
        };
        let (puzzles, _, _) = answers(drawer, &table);
        assert!(puzzles.is_some());

        let name = drawer.pick(&["z", "parent", "label", "answer", "output"]);
        let sort = drawer.random.below(4);
        table.names.push(name);
        for row in 0..table.rows.len() {
            let other = drawer.puzzle();
            let cells = [
                json!(other.to_string()),
                json!(solve(&other).solution.unwrap().to_string()),
                json!(3),
                json!("hard"),
            ];
            table.rows[row].push(cells[sort].clone());
        }
        let (with_more, findings, text) = answers(drawer, &table);
        assert!(with_more.is_none() || with_more == puzzles, "\n{text}");

        for _ in 0..3 {
            let mut order: Vec<usize> = (0..table.names.len()).collect();
            drawer.random.shuffle(&mut order);
            let names = order.iter().map(|&column| table.names[column]).collect();
            let rows = table
                .rows
                .iter()
                .map(|row| order.iter().map(|&column| row[column].clone()).collect())
                .collect();
            let (permuted, their_findings, other_text) = answers(drawer, &Table { names, rows });
            assert_eq!((&permuted, &their_findings), (&with_more, &findings), "\n{text}\n\n{other_text}");
        }
    });
}
