//! Every kind of puzzle reads in every layout, and every other size is refused by name.

use super::tests::read;
use crate::kinds::{self, Puzzle, Size};
use crate::support::random::Random;
use crate::testing::rounds;
use crate::{Options, Target};

/// A puzzle and its solution, as the text of each cell. A blank is a dot.
type Pair = [Vec<String>; 2];

/// The head, one record and the tail of each layout. `{p}` and `{s}` are a character for each cell, and
/// `{pf}`, `{pn}`, `{pr}` and `{pg}` a flat list, a nested list, rows, and a ruled grid.
const LAYOUTS: [(&str, &str, &str); 27] = [
    ("", "{p}\n", ""),
    ("My puzzles\n----------------\n", "00015097c6c3 {p} 7.2\n", "end\n"),
    ("", "1798765987659 {p}:1:{s}\n", ""),
    ("<games>\n", "<game data=\"{p}\" />\n", "</games>\n"),
    ("Puzzle,Solution\n", "{p},{s}\n", ""),
    ("", "{s};{p}\n", ""),
    ("id,x,y\n", "9876543298765987,{p},{s}\n", ""),
    ("question,answer\n", "\"{pr}\",\"{sr}\"\n", ""),
    ("puzzle,solution\n", "\"{pn}\",\"{sn}\"\n", ""),
    ("", "{pf}\n", ""),
    ("", "{\"id\": 1, \"puzzle\": \"{p}\", \"solution\": \"{s}\"}\n", ""),
    ("", "{\"x\": [{pq}], \"y\": [{sf}]}\n", ""),
    (
        "",
        "{\"question\": \"In Sudoku, use 1-4 once. Solve:\\n{pe}\\nBe brief.\", \"answer\": \"{se}\"}\n",
        "",
    ),
    ("", "{\"metadata\": {\"puzzle\": {pj}, \"empty\": [8, 12]}}\n", ""),
    ("", "[{pq}]\n", ""),
    ("", "{pj}\n", ""),
    ("", "{pn}\n", ""),
    ("[", "\"{p}\",\n", "]"),
    ("[", "{pj},", "]"),
    ("{\"version\": 1, \"data\": [", "{\"grid\": {pj}},", "]}"),
    ("", "{pr}\n\n", ""),
    ("", "{pr}\n", ""),
    ("", "Grid 01\n{pr}\n", ""),
    ("", "{pg}\n\n", ""),
    ("", "{pg}\n", ""),
    ("", ".----.----.\n{pg}\n'----'----'\n\n", ""),
    ("# Pencilmarks, or not\n", "+----+\n{pg}\n+----+\n", ""),
];

/// `blank` stands for each dot. Boxes are `height` rows high.
fn spell(template: &str, pair: &Pair, height: usize, blank: &str) -> String {
    let mut text = template.to_owned();
    for (name, cells) in ["p", "s"].into_iter().zip(pair) {
        let side = cells.len().isqrt();
        let is_pencilmarks = side == 9 && cells.iter().any(|cell| cell.len() > 1);
        let character = |cell: &String| match cell.parse() {
            _ if is_pencilmarks => {
                ('1'..='9').map(|digit| if cell.contains(digit) { digit } else { '.' }).collect()
            }
            Ok(number) => char::from_digit(number, 36).unwrap().to_ascii_uppercase().to_string(),
            Err(_) => blank.to_owned(),
        };
        let plain: Vec<String> = cells.iter().map(|cell| cell.replace('.', blank)).collect();
        let json: Vec<String> = plain
            .iter()
            .map(|cell| if cell.parse::<u32>().is_ok() { cell.clone() } else { format!("{cell:?}") })
            .collect();
        let rows =
            |cells: &[String], glue: &str| cells.chunks(side).map(|row| row.join(glue)).collect::<Vec<_>>();
        let stacks: Vec<String> = plain.chunks(side / height).map(|part| part.join(" ")).collect();
        let ruled: Vec<String> = stacks.chunks(height).map(|row| row.join(" | ")).collect();
        for (form, spelling) in [
            ("", cells.iter().map(character).collect()),
            ("f", plain.join(",")),
            ("q", json.join(", ")),
            ("n", format!("[[{}]]", rows(&plain, ", ").join("], ["))),
            ("j", format!("[[{}]]", rows(&json, ", ").join("], ["))),
            ("r", rows(&plain, " ").join("\n")),
            ("e", rows(&plain, " ").join("\\n")),
            ("g", ruled.chunks(height).map(|band| band.join("\n")).collect::<Vec<_>>().join("\n----+----\n")),
        ] {
            text = text.replace(&format!("{{{name}{form}}}"), &spelling);
        }
    }
    text
}

fn files(pairs: &[Pair], height: usize, blank: &str) -> impl Iterator<Item = String> {
    let layouts =
        LAYOUTS.into_iter().filter(|(_, record, _)| !record.starts_with(".-") || pairs[0][0].len() == 81);
    layouts.map(move |(head, record, tail)| {
        let records: String = pairs.iter().map(|pair| spell(record, pair, height, blank)).collect();
        format!(
            "{head}{}{tail}",
            if tail.starts_with(']') { records.trim_end().trim_end_matches(',') } else { &records }
        )
    })
}

fn pair(puzzle: &Puzzle) -> Pair {
    let solution = kinds::solve_all(std::slice::from_ref(puzzle), &Options::default())
        .unwrap()
        .answers
        .remove(0)
        .solution;
    [puzzle, &solution.unwrap()].map(|puzzle| {
        let text = puzzle.to_string();
        let places = puzzle.cells().len() / puzzle.size().shape().cells();
        let cells = (0..text.len()).step_by(places).map(|at| text[at..at + places].replace('.', ""));
        cells.map(|cell| if cell.is_empty() { ".".to_owned() } else { cell }).collect()
    })
}

fn generated(size: Size, count: usize) -> Vec<Puzzle> {
    kinds::generate(count, size, 4, &Target::default(), &Options::default()).unwrap()
}

fn pencilmarks(count: usize) -> Vec<Puzzle> {
    include_str!("../../datasets/pencilmarks.csv")
        .lines()
        .skip(1)
        .take(count)
        .map(|line| line[..729].parse().unwrap())
        .collect()
}

fn causes(transcript: Vec<String>) -> Vec<String> {
    transcript.iter().map(|line| line.split_once(": ").unwrap().1.to_owned()).collect()
}

/// Each record's puzzle or cause.
fn records(text: &str) -> Vec<String> {
    causes(read(text.as_bytes(), [1, 90]))
}

/// As `records`, for a text that is too long to deliver in every way.
fn records_at_once(text: &str) -> Vec<String> {
    causes(super::transcript(super::Origin::Reader(Box::new(std::io::Cursor::new(text.to_owned()))), 1 << 18))
}

fn texts(puzzles: &[Puzzle]) -> Vec<String> {
    puzzles.iter().map(Puzzle::to_string).collect()
}

#[test]
fn small_grids_read_in_every_layout() {
    for (size, count, blank) in [
        (Size::Four, 1, "."),
        (Size::Four, 4, "0"),
        (Size::Four, 5, "*"),
        (Size::Six, 2, "0"),
        (Size::Six, 3, "."),
        (Size::Six, 1, "*"),
    ] {
        let puzzles = generated(size, count);
        for text in files(&puzzles.iter().map(pair).collect::<Vec<_>>(), 2, blank) {
            assert_eq!(records(&text), texts(&puzzles), "\n{text}");
        }
    }
}

#[test]
fn pencilmarks_read_in_every_layout() {
    let puzzles = pencilmarks(2);
    let rows = |puzzle: &Puzzle, width: usize, glue: &str| -> String {
        let text: Vec<char> = puzzle.to_string().chars().collect();
        let row =
            |row: &[char]| row.chunks(width).map(String::from_iter).collect::<Vec<_>>().join(glue) + "\n";
        text.chunks(81).map(row).chain(["\n".to_owned()]).collect()
    };
    let in_places = [(9, " "), (81, "")]
        .map(|(width, glue)| puzzles.iter().map(|puzzle| rows(puzzle, width, glue)).collect());
    for text in files(&puzzles.iter().map(pair).collect::<Vec<_>>(), 3, ".").chain(in_places) {
        assert_eq!(records_at_once(&text), texts(&puzzles), "\n{text}");
    }
}

#[test]
fn large_grids_read_in_every_layout_and_other_sizes_are_refused_by_name() {
    let mut random = Random::new(1, 0);
    for (side, height, count, percent) in [
        (8, 2, 3, 50),
        (10, 2, 2, 50),
        (12, 3, 2, 40),
        (14, 2, 2, 40),
        (15, 3, 1, 60),
        (16, 4, 1, 40),
        (16, 4, 3, 20),
        (16, 4, rounds(40), 20),
        (20, 4, 1, 70),
        (25, 5, 2, 40),
    ] {
        let mut pair = |_| {
            let mut labels: Vec<usize> = (1..=side).collect();
            random.shuffle(&mut labels);
            let digit = |cell: usize| {
                labels[(side / height * (cell / side % height) + cell / side / height + cell) % side]
            };
            let solution: Vec<String> = (0..side * side).map(|cell| digit(cell).to_string()).collect();
            [
                solution
                    .iter()
                    .map(|cell| if random.below(100) < percent { cell } else { "." }.to_owned())
                    .collect(),
                solution,
            ]
        };
        let pairs: Vec<Pair> = (0..count).map(&mut pair).collect();
        let expected: Vec<String> = pairs.iter().map(|pair| spell("{p}", pair, height, ".")).collect();
        for text in files(&pairs, height, ["0", "."][count % 2]) {
            let found = records_at_once(&text);
            let is_refused =
                matches!(&found[..], [only] if only.starts_with("14x14 puzzles are not supported"));
            assert!(
                if side == 14 { is_refused } else { found == expected },
                "{text:.900}\n{:?}",
                found.first()
            );
        }
    }
}

#[test]
fn a_9x9_line_that_has_lost_or_gained_cells_is_no_other_size() {
    let mut random = Random::new(2, 0);
    for puzzle in generated(Size::Nine, rounds(3000)) {
        // With few clues, what is left often keeps the rules of 8x8.
        let thinned = |cell: char| if cell == '9' || random.below(3) == 0 { '.' } else { cell };
        let line: String = puzzle.to_string().chars().map(thinned).collect();
        let cut = [0, 64, random.below(64)][random.below(3)];
        let (before, after) = line.split_at(cut);
        for damaged in [format!("{before}{}", &after[17..]), format!("{before}.......A...........{after}")] {
            let found = records_at_once(&damaged);
            assert!(
                found.len() == 1 && found[0].contains(' ') && damaged.parse::<Puzzle>().is_err(),
                "{damaged} {found:?}"
            );
        }
    }
    for puzzle in generated(Size::Eight, rounds(600)).iter().map(Puzzle::to_string) {
        assert_eq!(puzzle.parse::<Puzzle>().unwrap().to_string(), puzzle);
        assert_eq!(records_at_once(&puzzle), [puzzle]);
    }
}

#[test]
fn an_input_holds_one_kind_and_9x9_comes_first() {
    let [four, six, nine, marks] =
        [generated(Size::Four, 1), generated(Size::Six, 1), generated(Size::Nine, 1), pencilmarks(1)]
            .map(|one| one[0].to_string());
    let sketch = |template: &str| -> String {
        let fillings =
            [("<4>", &four[..]), ("<6>", &six), ("<9>", &nine), ("<P>", &marks), ("<D>", &nine[1..])];
        let text =
            fillings.iter().fold(template.to_owned(), |text, (mark, filling)| text.replace(mark, filling));
        let mark = |record: &String| {
            fillings.iter().find(|(_, filling)| filling == record).map_or("x", |(mark, _)| &mark[1..2])
        };
        records(&text).iter().map(mark).collect()
    };
    for (template, expected) in [
        ("<4>\n<4>\n<9>\n", "xx9"),
        ("<4>\n<6>\n<4>\n", "4x4"),
        ("<4>\n<6>\n<6>\n", "x66"),
        ("<P>\n<9>\n<P>\n", "PxP"),
        ("<P>\n<9>\n<9>\n", "x99"),
        ("<9>\n<P>\n<P>\n", "9xx"),
        ("<4> <9>\n<4> <9>\n", "99"),
        ("question,x\n0000000000000001,<9>\n", "9"),
        ("{\"id\": \"0000000000000012\", \"x\": \"<9>\"}\n", "9"),
        ("0000000000000001,<D>\n0000000000000002,<D>\n", "xx"),
        (&format!("0000000000000001,\"{:?}\"\n", &generated(Size::Nine, 1)[0].cells()[1..]), "x"),
        ("<4> 4...3...2...1...\n<4>\n", "x4"),
        ("30211200\n<4>\n", "x4"),
        ("<4>\n----------------\n<4>\n", "4x4"),
    ] {
        assert_eq!(sketch(template), expected, "{template}");
    }
    let far = format!("{}{nine}\n", format!("{four}\n").repeat(20_000));
    assert!(records_at_once(&far)[20_000].ends_with(&nine));
}

#[test]
fn damage_is_named() {
    let four = generated(Size::Four, 1).remove(0);
    let marks = pencilmarks(1).remove(0);
    let lists = |cell: usize, list: &str| {
        let mut pair = pair(&marks);
        pair[0][cell] = list.to_owned();
        format!("\"{}\"", spell("{pr}", &pair, 3, "."))
    };
    for (good, bad, cause) in [
        (&four, "103001030211200".to_owned(), "15 cells, expected 16: leading zeros seem lost"),
        (&four, "3.1022E+15".to_owned(), "a spreadsheet turned this into a number"),
        (&four, "3102200002100350".to_owned(), "cell 15 is 5, and the digits of 4x4 go up to 4"),
        (&four, "4213311113211431".replace('4', "5"), "if 1 was added to every cell"),
        (&four, "0.1.2.3.........".to_owned(), "if the digits run from 0 to 3"),
        (&marks, format!("2{}", &marks.to_string()[1..]), "row 1, column 1 have 2 where only 1 or a blank"),
        (&marks, marks.to_string()[1..].to_owned(), "728 cells, expected 729"),
        (&marks, lists(3, "."), "cell 4 is blank"),
    ] {
        let found = records(&format!("puzzle\n{good}\n{bad}\n"));
        assert!(found.len() == 2 && found[1].contains(cause), "{bad}: {found:?}");
    }
}

#[test]
fn what_is_left_of_a_row_of_pencilmarks_is_not_taken_for_nine_givens() {
    let grid = spell("{pr}", &pair(&pencilmarks(1)[0]), 3, ".");
    let damaged = format!("{}\n12 345 6789", grid.rsplit_once('\n').unwrap().0);
    assert_eq!(records_at_once(&format!("{grid}\n\n{damaged}\n"))[1], "row 9 has 3 cells, expected 9");
}

#[test]
fn a_damaged_grid_costs_one_record_at_every_size() {
    let harms: [fn(&mut String); 4] = [
        String::clear,
        |row| *row = row.repeat(2),
        |row| row.insert_str(0, "1 "),
        |row| *row = "smudged\n".into(),
    ];
    for puzzles in [generated(Size::Four, 3), generated(Size::Six, 3), pencilmarks(3)] {
        let size = puzzles[0].size();
        let expected = texts(&puzzles);
        let grids: Vec<Vec<String>> = puzzles
            .iter()
            .map(|puzzle| {
                spell("{pr}\n", &pair(puzzle), size.shape().box_height(), "0")
                    .split_inclusive('\n')
                    .map(str::to_owned)
                    .collect()
            })
            .collect();
        for (inner, border) in [
            ("", "\n"),
            ("", "Grid 7\n"),
            ("", "=====\n"),
            ("--+--\n", "\n"),
            ("\n", "\n\n"),
            ("+--+\n", "+--+\n+--+\n"),
        ] {
            for (victim, harm, row) in (0..3).flat_map(|victim| {
                harms
                    .into_iter()
                    .flat_map(move |harm| [0, 2, size.shape().side() - 1].map(|row| (victim, harm, row)))
            }) {
                let mut grids = grids.clone();
                harm(&mut grids[victim][row]);
                let draw = |rows: &Vec<String>| {
                    rows.chunks(size.shape().box_height())
                        .map(<[String]>::concat)
                        .collect::<Vec<_>>()
                        .join(inner)
                };
                let text = grids.iter().map(draw).collect::<Vec<_>>().join(border);
                let found = records_at_once(&text);
                let is_right = |at: usize| found[at].ends_with(&expected[at]) == (at != victim);
                assert!(found.len() == 3 && (0..3).all(is_right), "{text}\n{found:?}");
            }
        }
    }
}
