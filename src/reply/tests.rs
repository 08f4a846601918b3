//! A known grid, written in random forms among decoys, is the grid that is read.

use super::ReplyReader;
use crate::find::{Damage, Stored};
use crate::puzzle::answer_in::AnswerIn;
use crate::puzzle::grid::Grid;
use crate::puzzle::shape::Shape;
use crate::support::random::Random;
use crate::testing::rounds;

fn pick<'a>(random: &mut Random, choices: &[&'a str]) -> &'a str {
    choices[random.below(choices.len())]
}

/// Any digits will do, since the reader must not care whether they are right.
fn random_grid(shape: Shape, random: &mut Random) -> Grid {
    let mut grid = Grid::EMPTY;
    for row in grid.0[..shape.cells()].chunks_mut(shape.side()) {
        while row.is_sorted() {
            row.iter_mut().zip(1..).for_each(|(cell, digit)| *cell = digit);
            random.shuffle(row);
        }
    }
    grid
}

fn with_blanks(shape: Shape, mut grid: Grid, random: &mut Random) -> Grid {
    for row in grid.0[..shape.cells()].chunks_mut(shape.side()) {
        for _ in 0..shape.side() / 2 {
            row[random.below(shape.side())] = 0;
        }
    }
    grid
}

/// The rows as lists of cells. Some digits are stressed, as the model's own.
fn cells(shape: Shape, grid: &Grid, stress: &str, random: &mut Random) -> Vec<Vec<String>> {
    let blank = pick(random, &[".", "0", "_"]);
    let mut cell = |&digit: &u8| match digit {
        0 => blank.to_owned(),
        _ if random.below(2) == 0 => stress.replace('D', &digit.to_string()),
        _ => digit.to_string(),
    };
    grid.0[..shape.cells()].chunks(shape.side()).map(|row| row.iter().map(&mut cell).collect()).collect()
}

/// A line for each row, where N stands for its number, L for its letter and @ for its cells.
fn lines(rows: &[Vec<String>], pattern: &str, between: &str) -> Vec<String> {
    let line = |(at, row): (usize, &Vec<String>)| {
        let letter = char::from(b'A' + at as u8).to_string();
        pattern.replace('N', &(at + 1).to_string()).replace('L', &letter).replace('@', &row.join(between))
    };
    rows.iter().enumerate().map(line).collect()
}

fn with_rules(shape: Shape, lines: &[String], rule: &str) -> String {
    let bands: Vec<String> = lines.chunks(shape.box_height()).map(|band| band.join("\n")).collect();
    bands.join(&format!("\n{rule}\n"))
}

fn headings(shape: Shape, prefix: &str, between: &str) -> String {
    (1..=shape.side()).map(|column| format!("{prefix}{column}")).collect::<Vec<_>>().join(between)
}

fn draw(shape: Shape, grid: &Grid, random: &mut Random) -> String {
    let plain = cells(shape, grid, "D", random);
    let stress = pick(random, &["D", "**D**", "*D*", "__D__", "<b>D</b>", "(D)", "[D]", "`D`"]);
    let stressed = cells(shape, grid, stress, random);
    match random.below(9) {
        0 => pick(random, &["@", "**@**", "`@`", "\"@\""]).replace('@', &plain.concat().concat()),
        1 => {
            let stress =
                pick(random, &["D", "\\mathbf{D}", "\\textcolor{red}{D}", "{\\color{blue}D}", "\\boxed{D}"]);
            let rows = lines(
                &cells(shape, grid, stress, random),
                pick(random, &["@ \\\\", "@\\\\[2pt]", "@ \\\\ \\hline"]),
                " & ",
            );
            let (begin, end) = [
                ("{array}{|ccc|ccc|ccc|}", "{array}"),
                ("{array}{*{9}{c}}", "{array}"),
                ("{bmatrix}", "{bmatrix}"),
            ][random.below(3)];
            let body =
                if random.below(2) == 0 { rows.join(" ") } else { with_rules(shape, &rows, "\\hline") };
            format!("\\[\\begin{begin}\n{body}\n\\end{end}\\]")
        }
        2 => {
            let (corner, pattern) =
                [("", "| @ |"), ("| ", "| N | @ |"), ("| Row ", "| **RN** | @ |"), ("| ", "| L | @ |")]
                    [random.below(4)];
            let prefix = pick(random, &["", "C", "Col ", "c"]);
            let rule = pick(random, &["|---", "|:-:", "| - ", "|:--:"])
                .repeat(shape.side() + usize::from(!corner.is_empty()));
            let rows = lines(&stressed, pattern, " | ");
            if corner.is_empty() && random.below(2) == 0 {
                return format!("{}\n{rule}|\n{}", rows[0], rows[1..].join("\n"));
            }
            format!("{corner}| {} |\n{rule}|\n{}", headings(shape, prefix, " | "), rows.join("\n"))
        }
        3 => {
            let patterns = [
                "- @",
                "* @",
                "• @",
                "N. @",
                "N) @",
                "N: @",
                "Row N: @",
                "- **Row N:** @",
                "**Row N**: @",
                "RN  @",
                "Row N - @",
                "row_N = [@]",
                "N. Row N: @",
                "Row N: @ ✓",
                "Row N → @.",
                "L | @",
                "Row N:\n@",
                "### Row N: @",
                "> @",
                "Row #N: @",
            ];
            let between = pick(random, &[" ", ", ", " | ", ""]);
            let rows = if between.is_empty() { &plain } else { &stressed };
            lines(rows, pick(random, &patterns), between).join(pick(random, &["\n", "\n\n", "\r\n", "<br>"]))
        }
        4 => {
            let pattern = pick(
                random,
                &["  [@],", "  (@),  # row N", "  {@}, // Row N is done", "  [@], /* N */", "  [@]  # N"],
            );
            format!("```python\ngrid = [\n{}\n]\n```", lines(&plain, pattern, ", ").join("\n"))
        }
        5 => {
            let rows = lines(&plain, "[@]", pick(random, &[",", ", ", ",\n    "])).join(", ");
            pick(random, &["[@]", "{\"solution\": [@]}", "np.array([@])"]).replace('@', &rows)
        }
        6 => {
            let (bar, rule) =
                [(" | ", "------+-------+------"), (" │ ", "├───────┼───────┤"), ("  ", "")][random.below(3)];
            // In a box of two, "4." could as well be the number of a row.
            let between =
                if shape == Shape::FOUR && grid.clues() < 16 { " " } else { pick(random, &[" ", ""]) };
            let boxes =
                |row: &Vec<String>| row.chunks(shape.box_width()).map(|cells| cells.join(between)).collect();
            with_rules(shape, &lines(&plain.iter().map(boxes).collect::<Vec<_>>(), "@", bar), rule)
        }
        7 => format!(
            "<table>\n{}\n</table>",
            lines(&stressed, "<tr>\n<td>@</td>\n</tr>", "</td>\n<td>").join("\n")
        ),
        _ => {
            format!("{{{}}}", lines(&plain, pick(random, &["\"rowN\": [@]", "\"N\": [@]"]), ", ").join(", "))
        }
    }
}

/// Lines that check a grid, and that would make another if they were taken for rows.
fn checks(shape: Shape, random: &mut Random) -> String {
    let other = cells(shape, &random_grid(shape, random), "D", random);
    let sorted = vec![(1..=shape.side()).map(|digit| digit.to_string()).collect::<Vec<_>>(); shape.side()];
    let patterns = [
        "Column N: @",
        "- **Col N:** @ ✓",
        "Box N (rows 1-3): @",
        "CN: [@]",
        "N. Block N has @",
        "[@]  # column N",
    ];
    match random.below(4) {
        0 => {
            let (heading, pattern) = [
                ("Checking the columns:", "@"),
                ("Let me verify each box:", "N. @"),
                ("| Column | Digits |", "| N | @ |"),
            ][random.below(3)];
            format!("{heading}\n{}", lines(&other, pattern, " ").join("\n"))
        }
        1 => lines(&sorted, "Row N contains {@}", ", ").join("\n"),
        _ => lines(&other, pick(random, &patterns), pick(random, &[" ", ", "])).join("\n"),
    }
}

fn read(shape: Shape, answer_in: Option<&str>, reply: &str, puzzle: &Grid) -> Stored {
    let answer_in: Option<AnswerIn> = answer_in.map(|name| name.parse().unwrap());
    ReplyReader { kind: shape.into(), answer_in: answer_in.as_ref() }
        .text(reply.as_bytes())
        .answer_to(&puzzle.0[..shape.cells()])
        .clone()
}

const SHAPES: [Shape; 3] = [Shape::FOUR, Shape::SIX, Shape::NINE];

/// In these tests, a small grid lies in the first cells of a large one.
fn stored(shape: Shape, grid: Grid) -> Stored {
    Stored::Grid(grid.0[..shape.cells()].into())
}

#[test]
fn the_grid_that_was_written_is_read_among_any_decoys() {
    for seed in 0..rounds(60_000) {
        let random = &mut Random::new(22, seed as u64);
        let shape = SHAPES[seed % 3];
        let full = random_grid(shape, random);
        let puzzle = with_blanks(shape, full, random);
        let grid = if random.below(8) == 0 { with_blanks(shape, full, random) } else { full };
        let draft = |random: &mut Random| draw(shape, &random_grid(shape, random), random);
        let mut parts = Vec::new();
        match random.below(4) {
            0 => parts.push(format!(
                "<think>Try\n{}\n<answer>{}</answer></think>",
                draft(random),
                draft(random)
            )),
            1 => parts.push(format!("Try\n{}\n</THINKING>", draft(random))),
            2 => parts.push(format!("A first try, 1 of 2:\n{}\nThat fails in row 3.", draft(random))),
            _ => {}
        }
        if random.below(2) == 0 {
            parts.push(format!("The puzzle is\n{}", draw(shape, &puzzle, random)));
        }
        let is_in_element = random.below(3) == 0;
        let frames: &[&str] = if is_in_element {
            &["<answer>@</answer>", "<Answer>\n@\n</Answer>"]
        } else {
            &[
                "The solution is:\n@",
                "### Final answer\n\n@",
                "Each row has 1, 2, 3, 4 and so on. So:\n@\nThat's 100% right.",
            ]
        };
        parts.push(pick(random, frames).replace('@', &draw(shape, &grid, random)));
        for _ in 0..random.below(3) {
            parts.push(match random.below(4) {
                0 => format!("It keeps the givens of\n{}", draw(shape, &puzzle, random)),
                1 => format!("<think>Or else\n{}</think>", draft(random)),
                2 if is_in_element => format!("It goes in <answer> tags, unlike\n{}", draft(random)),
                _ => format!("To be sure:\n{}", checks(shape, random)),
            });
        }
        if random.below(4) == 0 {
            parts.push(format!("<think>But wait\n{}", draft(random)));
        }
        let reply = parts.join(pick(random, &["\n", "\n\n"]));
        assert_eq!(read(shape, None, &reply, &puzzle), stored(shape, grid), "seed {seed}:\n{reply}");
        let strict = if is_in_element { stored(shape, grid) } else { Stored::Empty };
        assert_eq!(read(shape, Some("answer"), &reply, &puzzle), strict, "seed {seed}:\n{reply}");
    }
}

#[test]
fn of_many_guesses_only_the_last_counts() {
    for seed in 0..rounds(3000) {
        let random = &mut Random::new(23, seed as u64);
        let shape = SHAPES[seed % 3];
        let guesses: Vec<Grid> = (0..2 + random.below(5)).map(|_| random_grid(shape, random)).collect();
        let drawn: Vec<String> = guesses.iter().map(|guess| draw(shape, guess, random)).collect();
        let frame = pick(random, &["@", "<answer>@</answer>"]);
        let reply = frame.replace('@', &drawn.join(pick(random, &["\nor\n", "\n\nAnother:\n\n"])));
        assert_eq!(
            read(shape, None, &reply, &Grid::EMPTY),
            stored(shape, guesses[guesses.len() - 1]),
            "{reply}"
        );
    }
}

#[test]
fn a_botched_last_grid_is_not_replaced_by_a_draft() {
    let random = &mut Random::new(24, 0);
    let rows = lines(&cells(Shape::NINE, &random_grid(Shape::NINE, random), "D", random), "@", " ");
    let whole = rows.join("\n");
    for botched in
        [rows[..8].join("\n"), format!("{whole}\n{}", rows[3]), format!("{whole} 5"), whole[2..].to_owned()]
    {
        let reply = format!("First\n{whole}\nNo, it is\n{botched}");
        assert_eq!(
            read(Shape::NINE, None, &reply, &Grid::EMPTY),
            Stored::Unreadable(Damage::Unknown),
            "{reply}"
        );
    }
}

#[test]
fn numbers_that_are_no_cells_are_one_reply() {
    let reader = ReplyReader { kind: Shape::NINE.into(), answer_in: None };
    for json in [format!("{:?}", [10; 81]), format!("{:?}", [[10; 9]; 9]), format!("{:?}", [1, 2, 3])] {
        let replies = reader.json(&json);
        assert!(replies.further.is_empty(), "{json}");
        assert!(matches!(replies.first.last, Stored::Numbers(_) | Stored::Unreadable(_)), "{json}");
    }
    assert_eq!(reader.json(&format!("{:?}", [[10; 81]; 3])).further.len(), 2);
}

/// If any of these took time in proportion to the square of its length, the test would never end.
#[test]
fn marks_that_never_close_do_no_harm() {
    let grid = random_grid(Shape::NINE, &mut Random::new(25, 0));
    let marks = [
        "<", "<a ", "<answer>", "</think>", "{", "\\boxed{", "\\begin{", "\\\\[", "[", "`", "~~~ ", "| ",
        " ", "1 ", "*", "Row 1: ",
    ];
    for mark in marks {
        let reply =
            format!("{} So <answer>\n```\n\\boxed{{{grid}}}\n```\n</answer>", mark.repeat(rounds(600_000)));
        for answer_in in [None, Some("answer"), Some("boxed"), Some("fence")] {
            assert_eq!(
                read(Shape::NINE, answer_in, &reply, &Grid::EMPTY),
                stored(Shape::NINE, grid),
                "{mark} {answer_in:?}"
            );
        }
        assert!(
            read(Shape::NINE, None, &mark.repeat(rounds(600_000) + 1), &Grid::EMPTY).grid().is_none(),
            "{mark}"
        );
    }
}

#[test]
fn no_soup_of_marks_causes_a_panic() {
    let pieces = [
        "1",
        "2 ",
        "3,",
        "10",
        "0",
        ".",
        "-",
        "*",
        "_",
        "|",
        "| |",
        "&",
        "\\\\",
        "\\",
        "\n",
        "[",
        "]",
        ":",
        "#",
        "->",
        ">",
        "<",
        "Row ",
        "box",
        "é",
        "\u{ff15}",
        "<td>",
        "</think>",
        "\\boxed{",
        "}",
        "```",
        "1234",
        "123456789",
        "x",
    ];
    let mut grids = 0;
    for seed in 0..rounds(60_000) {
        let random = &mut Random::new(26, seed as u64);
        let few: Vec<&str> = (0..2 + random.below(8)).map(|_| pick(random, &pieces)).collect();
        let reply: String = (0..random.below(200)).map(|_| pick(random, &few)).collect();
        let answer_in = [None, None, Some("boxed"), Some("fence")][random.below(4)];
        grids += usize::from(read(SHAPES[seed % 3], answer_in, &reply, &Grid::EMPTY).grid().is_some());
    }
    assert!(grids > 0);
}
