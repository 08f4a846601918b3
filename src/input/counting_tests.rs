//! Count in equals count out: every line that a person would call a record gives one row, whatever
//! damage, odd ids and comments a file has.

use super::tests::read;
use crate::puzzle::grid::Grid;
use crate::support::random::Random;
use crate::testing::{minimal_puzzles, rounds};

const FILLERS: [&str; 5] = ["", "# checked", "# 2 more follow", "# it's \"open, a;b", "#"];
const IDS: [&str; 7] = ["<N>", "#<N>", "#a<N>", "p-<N>", "<N>.5", "<<N>>", "100000000000000<N>"];
/// What stands where a puzzle has been lost.
const REMAINS: [&str; 6] = ["lost", "NA", "<NA>", "#N/A", "1.2E+80", "0200000401003000"];

/// What one record holds in its puzzle's place.
struct Content {
    text: String,
    /// `None` if it is damaged.
    puzzle: Option<Grid>,
}

struct Writer {
    random: Random,
    text: String,
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.below(choices.len())]
    }

    /// A first record keeps most of its cells, or else it could not be told from a title.
    fn content(&mut self, puzzle: Grid, is_first: bool) -> Content {
        let whole = puzzle.to_string();
        let text = match self.random.below(8) {
            0 => whole[1..].to_owned(),
            1 => format!("{}q{}", &whole[..40], &whole[41..]),
            2 | 3 if !is_first => self.pick(&REMAINS).to_owned(),
            _ => return Content { text: whole, puzzle: Some(puzzle) },
        };
        Content { text, puzzle: None }
    }

    fn line(&mut self, line: &str) {
        self.text += line;
        self.text.push('\n');
    }

    fn line_and_filler(&mut self, line: &str) {
        self.line(line);
        if self.random.below(4) == 0 {
            let filler = self.pick(&FILLERS);
            self.line(filler);
        }
    }

    fn lines(&mut self, contents: &[Content]) {
        let template = self.pick(&["<P>", "p<N> <P>", "<P> 7.<N>"]);
        for (number, content) in contents.iter().enumerate() {
            self.line_and_filler(&template.replace("<N>", &number.to_string()).replace("<P>", &content.text));
        }
    }

    fn table(&mut self, contents: &[Content], has_header: bool) {
        let separator = self.pick(&[",", ";", "\t"]);
        // With no header, such an id needs its puzzle beside it to be told from a comment.
        let ids: Vec<&str> = IDS.into_iter().filter(|id| has_header || !id.starts_with("#a")).collect();
        let id = self.pick(&ids);
        if has_header {
            self.line_and_filler(&["id", "note", "puzzle"].join(separator));
        }
        for (number, content) in contents.iter().enumerate() {
            let id = match self.random.below(6) {
                0 if number > 0 => self.pick(&["", "<NA>"]).to_owned(),
                _ => id.replace("<N>", &number.to_string()),
            };
            let note = self.pick(&["x", "", "#2", "<NA>", "\"a\n# b\""]);
            self.line_and_filler(&[&id, note, &content.text].join(separator));
        }
    }

    fn json_lines(&mut self, contents: &[Content]) {
        for (number, content) in contents.iter().enumerate() {
            self.line_and_filler(&format!(r##"{{"id": "#{number}", "puzzle": "{}"}}"##, content.text));
        }
    }

    fn document(&mut self, contents: &[Content]) {
        let template = self.pick(&[r#""<P>""#, r#"{"puzzle": "<P>", "seconds": 12.4000000000003}"#]);
        let values: Vec<String> =
            contents.iter().map(|content| template.replace("<P>", &content.text)).collect();
        self.line(&format!("[{}]", values.join(",\n")));
    }

    fn grids(&mut self, contents: &[Content]) {
        let title = self.pick(&["Grid <N>", "No. <N>", "Puzzle #<N>", "<N>", "Sudoku <N>, 2026-01-31", ""]);
        let first = self.pick(&[1, 8, 9998]);
        for (number, content) in contents.iter().enumerate() {
            self.line(&title.replace("<N>", &(first + number).to_string()));
            let cells = if content.text.len() < 80 { &".".repeat(72) } else { &content.text };
            for row in cells.as_bytes().chunks(9) {
                self.line(&String::from_utf8_lossy(row).replace('.', "0"));
            }
        }
    }
}

#[test]
fn every_record_gives_one_row() {
    let puzzles = minimal_puzzles(8, 1);
    let mut failures = Vec::new();
    for seed in 0..rounds(3000) {
        let mut writer = Writer { random: Random::new(seed as u64, 0), text: String::new() };
        let mut contents: Vec<Content> =
            (0..writer.random.below(7)).map(|index| writer.content(puzzles[index], index == 0)).collect();
        contents.push(Content { text: puzzles[7].to_string(), puzzle: Some(puzzles[7]) });
        match seed % 6 {
            0 => writer.lines(&contents),
            1 => writer.table(&contents, true),
            2 => writer.table(&contents, false),
            3 => writer.json_lines(&contents),
            4 => writer.document(&contents),
            _ => writer.grids(&contents),
        }
        let rows = read(writer.text.as_bytes(), [1 + writer.random.below(300)]);
        let found: Vec<Option<Grid>> = rows.iter().map(|row| row.split_once(": ")?.1.parse().ok()).collect();
        let expected: Vec<Option<Grid>> = contents.iter().map(|content| content.puzzle).collect();
        if found != expected || rows.iter().any(|row| row.starts_with("error")) {
            failures.push(format!("seed {seed}:\n{}{rows:#?}", writer.text));
        }
    }
    assert!(
        failures.is_empty(),
        "{} files, such as\n{}",
        failures.len(),
        failures[..failures.len().min(8)].join("\n")
    );
}
