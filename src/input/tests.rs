//! Every layout reads the same however it is cut and delivered, and damage costs one record.

use std::io::Cursor;

use super::Origin;
use crate::support::random::Random;
use crate::testing::{Trickle, is_thorough, rounds};

const P: [&str; 3] = [
    "...9....7...76..58.7....4...9...13....4.3..2.1.5........347.6.......9...25.....1.",
    "3.5...1.4.1.4...32.29......8..37.......19...7..7...35............62.18.3...8..6..",
    "9..2.8.....3..98....73....639....7.5....1.......6..3..5.........8...6.53.12..4...",
];
const SOLUTION: &str = "546918237321764958978352461692841375784536129135297846813475692467129583259683714";

fn transcript(reader: Box<dyn std::io::Read + Send>, size: usize) -> Vec<String> {
    super::transcript(Origin::Reader(reader), size)
}

fn mapped_transcript(bytes: &[u8], size: usize) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    super::transcript(Origin::Path { path: file.path().to_owned(), may_map: true }, size)
}

/// The transcript, which must not depend on chunk size or delivery.
pub(super) fn read(bytes: &[u8], sizes: impl IntoIterator<Item = usize>) -> Vec<String> {
    let whole = transcript(Box::new(Cursor::new(bytes.to_vec())), 1 << 18);
    let shown = String::from_utf8_lossy(bytes);
    for size in sizes {
        assert_eq!(transcript(Box::new(Cursor::new(bytes.to_vec())), size), whole, "size {size}: {shown}");
        assert_eq!(mapped_transcript(bytes, size), whole, "mapped, size {size}: {shown}");
    }
    assert_eq!(
        transcript(Box::new(Trickle(Cursor::new(bytes.to_vec()))), 1 << 18),
        whole,
        "trickled: {shown}"
    );
    whole
}

/// One character for each record: which of the three puzzles, `x` if damaged, or `!` for an error.
fn sketch(lines: &[String]) -> String {
    let mark = |line: &String| match P.iter().position(|puzzle| line.ends_with(puzzle)) {
        _ if line.starts_with("error") => '!',
        Some(puzzle) => char::from(b'A' + puzzle as u8),
        None if line.split_once(": ").unwrap().1.parse::<crate::Grid>().is_ok() => '?',
        None => 'x',
    };
    lines.iter().map(mark).collect()
}

/// In `template`, `<A>` to `<C>` stand for the puzzles, `<S>` for a solution, and `<D>` for a
/// puzzle that lacks a cell. It is tried with each kind of line end.
#[track_caller]
fn reads_as(template: &str, expected: &str) {
    let fillings = [("<A>", P[0]), ("<B>", P[1]), ("<C>", P[2]), ("<S>", SOLUTION), ("<D>", &P[1][1..])];
    let text = fillings.iter().fold(template.to_owned(), |text, (mark, filling)| text.replace(mark, filling));
    let with_newlines = read(text.as_bytes(), [1, 83, 200]);
    assert_eq!(sketch(&with_newlines), expected, "{text}\n{with_newlines:#?}");
    for line_end in ["\r\n", "\r"] {
        assert_eq!(read(text.replace('\n', line_end).as_bytes(), [1, 83]), with_newlines);
    }
}

fn samples(folder: &str) -> Vec<Vec<u8>> {
    let entries = std::fs::read_dir(format!("{}/tests/inputs/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    // Its puzzles have one more given each.
    paths.retain(|path| !path.ends_with("placed-marks.txt"));
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}

#[test]
fn every_sample_survives_a_chunk_border_at_any_byte() {
    let mut random = Random::new(1, 0);
    for (folder, expected) in [("good", "ABC"), ("damaged", "AxC")] {
        for sample in samples(folder) {
            let mut sizes: Vec<usize> = (1..sample.len().min(260)).step_by(1 + sample.len() / 600).collect();
            random.shuffle(&mut sizes[1..]);
            sizes.truncate(rounds(sizes.len()));
            assert_eq!(sketch(&read(&sample, sizes)), expected);
        }
    }
}

#[test]
fn mangled_samples_read_the_same_however_they_are_cut() {
    let mut random = Random::new(1, 0);
    let scraps: [&[u8]; 14] = [
        b"\n", b"\r", b"\r\n", b"\"", b",", b"#", b"end\n", b"\n\n", b"[", b"}", b"0", b" ", b"\xff",
        b"---\n",
    ];
    let texts = samples("good").into_iter().filter(|sample| str::from_utf8(sample).is_ok());
    for mut sample in texts.flat_map(|sample| vec![sample; rounds(12)]) {
        for _ in 0..=random.below(3) {
            let start = random.below(sample.len());
            let end = sample.len().min(start + [0, 1, 20][random.below(3)]);
            sample.splice(start..end, scraps[random.below(scraps.len())].iter().copied());
        }
        assert!(!read(&sample, [1, 1 + random.below(300)]).is_empty());
    }
}

#[test]
fn lines() {
    reads_as("My puzzles\n=====\n3\n<A>\n<B>\n<C>\nEND\n\n# bye\n", "ABC");
    reads_as("<A>\nend\n<B>\nsome text\n<C>", "AxBxC");
    reads_as("<D>\n12345.678\n<A>\n", "xxA");
    reads_as("invalid\n0 unsolvable\n<A>\n", "xxA");
    reads_as("unsolvable\n", "x");
    reads_as("<D>\n<D>\n", "xx");
    reads_as("[7] <A> # easy\nid=8 '<B>'\n", "AB");
    reads_as("<S> <A>\n<S> <D>\n<S> \n", "Axx");
    reads_as("<D>:1:<S>\n:0:<S>\n<A>:1:<S>\n", "xxA");
    reads_as("<A>;note\n<B> ED=1.2\n7;x;<C>\n<A>;\"open\n<B>;z\n", "ABCAB");
    let join = |size: usize, glue: &str| {
        P[0].as_bytes().chunks(size).map(|part| str::from_utf8(part).unwrap()).collect::<Vec<_>>().join(glue)
    };
    reads_as(
        &format!("{}\n{} easy\n{}\n{} 1\n", join(1, " "), join(9, "/"), join(3, " "), join(1, " ")),
        "AAAx",
    );
    reads_as("", "");
    reads_as(" \n\n", "");
    reads_as("# only a comment\n", "!");
    reads_as("Dear reader,\nthere is nothing here.\n", "!");
}

#[test]
fn tables() {
    reads_as("Report,,\n,,\n ID , PUZZLE , Solution \n1, <A> ,<S>\n,,\n2,<B>,<S>\nend,,\n", "AB");
    reads_as("a|b\nx|<A>\ny|<B>\n", "AB");
    reads_as("0,1\n<A>,<S>\n", "A");
    reads_as("puzzle,solution\n,<S>\n<D>,<S>\n<A>,<S>\n", "xxA");
    reads_as(",<S>\n<D>,<S>\nabc,<S>\n<A>,<S>\n", "xxxA");
    reads_as("1,,easy\n2,<A>,hard\n", "xA");
    reads_as("id,puzzle,solution\n1,<A>,<S>\n<B>,<S>\n3,<C>\n", "AxC");
    reads_as("id,puzzle\n#1,<A>\n# 2,<B>\n#3,<C>\n", "AC");
    reads_as("# puzzle,rating\n<A>,1\n#<B>,2\n", "A");
    reads_as("note,puzzle\nok,<A>\n\"open,<B>\nok,<C>\n\"fine\",<A>\n", "AxCA");
    reads_as("puzzle,note\n<A>,\"open\n\"<B>\",fine\n<C>,\"last", "xBx");
    reads_as("puzzle,note\n<A>,\"a\n\n# b\nend\n\"\"c\"\"\"\n<B>,\n", "AB");
    reads_as("puzzle,solution\n#NUM!,<S>\n<A>,<S>\n#N/A,#N/A\n", "xAx");
    reads_as("puzzle,solution\n", "");
    reads_as("puzzle,solution\n8.6E+80,1.2E+80\n", "x");
    reads_as("puzzle,prediction,other\n<A>,<B>,<C>\n", "A");
    reads_as("left,right\n<A>,<B>\n", "!");
    reads_as("name,question\nAda,why?\n", "!");
}

#[test]
fn no_puzzle_goes_unaccounted() {
    let canonical = crate::canonical(&P[0].parse().unwrap());
    reads_as(&format!("<A> {canonical} <S>\n<B>\n<A> <B>\n<A> <A>\n"), "ABxA");
    reads_as("<A>,x\n<B>,<C>\n<A>,y,<C>\n", "Axx");
    reads_as("id,puzzle,solution\n1,<A>,<S>\n2,<B>,<S>3,<C>,<S>\n", "Ax");
    reads_as("note,puzzle\n# heading,<A>\n# only a comment\n#tag,<D>\n", "Ax");
    reads_as("{\"a\": \"<A>\"}\n{\"a\": \"<B>\", \"b\": \"<C>\"}\n{\"c\": {\"d\": \"<C>\"}}\n", "AxC");
    reads_as("{\"puzzle\": \"<A>\", \"more\": [\"<B>\", \"<C>\"]}\n", "A");
    reads_as("{\"puzzle\": \"<A>\", \"metadata\": {\"parent\": \"<B>\"}, \"other\": \"<C>\"}\n", "A");
    reads_as("{\"left\": \"<A>\", \"right\": \"<B>\"}\n{\"left\": \"<B>\", \"right\": \"<C>\"}\n", "!");
    reads_as("{\"prompt\": \"Like <A>, solve <B>\", \"answer\": \"<S>\"}\n", "x");
    reads_as("{\"<A>\": \"<S>\"}\n", "!");
    let clues = (1..10).map(|digit| format!("r{digit}c{digit}={digit}")).collect::<Vec<_>>().join(" ");
    reads_as(&format!("clues,answer\n{clues},<S>\n"), "!");
    reads_as(&format!("{}\n", P[0].replace('9', "0")), "x");
}

#[test]
fn decoration_is_passed_over() {
    reads_as("```\n<A>\n```\n~~~text\n<B>\n~~~\n", "AB");
    reads_as("puzzles = [\n  '<A>',\n  '<B>',\n];\n", "AB");
    reads_as(
        "<set>\n<game data=\"<A>\"/>\n</set><set n=\"2\">\n<game data=\"\"/>\n<game data=\"<B>\"/>\n</set>\n",
        "AxB",
    );
    reads_as(&format!("| id | puzzle |\n|---|{}|\n| 1 | <A> |\n", "-".repeat(81)), "A");
    reads_as("```json\n{\"puzzle\": \"<A>\"}\n```\n", "A");
}

#[test]
fn a_valid_table_is_read_as_one() {
    reads_as("puzzle,note\n<A>,\"see\n<B>\nabove\"\n<C>,\"x,<B>\n\"\n", "AC");
    reads_as("\"id\",\"puzzle\"\n\"1\",7,\"<A>\"\n\"2\",8,\"<B>\"\n", "AB");
    reads_as("prompt\tanswer\nFill, <A>, thanks\t<S>\nFill, <B>, thanks\t\n", "AB");
    let grid = rows(0).concat();
    reads_as(&format!("id,prompt\n1,\"Solve:\n{grid}\"\n2,\"Solve:\n{}\"\n", &grid[10..]), "Ax");
}

#[test]
fn records_lie_at_any_depth() {
    reads_as(
        "{\"n\": 2, \"a\": {\"b\": [{\"q\": \"<A>\"}, {\"note\": 1}], \"c\": []}, \"d\": [null, \"<B>\"]}",
        "AxxB",
    );
    reads_as("{\"solutions\": [\"<S>\", \"<S>\"], \"puzzles\": [\"<A>\", \"<A>\"]}", "AA");
    reads_as("{\"y\": [\"<S>\", \"<S>\"], \"x\": [\"<A>\", \"<B>\"]}", "AB");
    reads_as(
        "{\"puzzle\": {\"0\": null, \"1\": \"<A>\", \"2\": \"<B>\"}, \"rating\": {\"0\": 1, \"1\": 2}}",
        "xAB",
    );
    reads_as("{\"columns\": [\"id\", \"p\"], \"data\": [[1, \"<A>\"], [2, \"<B>\"]]}", "AB");
    reads_as(
        "{\"answers\": [{\"puzzle\": \"<A>\"}, {\"puzzle\": \"<B>\",, }, {\"puzzle\": \"<C>\"}]}",
        "AxC",
    );
    reads_as("[\"<S>\", \"<S>\"]", "??");
    reads_as("{\"puzzles\": []}", "");
    let deep = format!("{}{P:?}{}", "[".repeat(69), "]".repeat(69));
    assert_eq!(sketch(&mapped_transcript(deep.as_bytes(), 1)), "!");
    if is_thorough() {
        reads_as(&deep, "!");
    }
}

#[test]
fn a_document_far_larger_than_a_record_is_read_as_a_stream() {
    let [a, b, _] = P;
    let filler = format!("{{\"k\": [1, 2]{}}}", " ".repeat(400));
    let padding = vec![filler; 3000].join(",");
    let many = vec![format!("{{\"p\": \"{a}\"}}"); 12_000].join(",");
    let text = format!("{{\"meta\": [{padding}], \"sets\": {{\"one\": [{many}], \"two\": [\"{b}\"]}}}}");
    for lines in
        [mapped_transcript(text.as_bytes(), 1 << 16), transcript(Box::new(Cursor::new(text)), 1 << 18)]
    {
        assert_eq!(sketch(&lines), "A".repeat(12_000) + "B");
    }
}

#[test]
fn a_column_for_each_cell() {
    let cells = |text: &str| {
        text.chars()
            .map(|cell| if cell == '.' { String::new() } else { cell.into() })
            .collect::<Vec<_>>()
            .join(",")
    };
    let names = |stem: &str| (0..81).map(|cell| format!("{stem}{cell}")).collect::<Vec<_>>().join(",");
    let a = cells(P[0]);
    let b = cells(P[1]);
    let solution = cells(SOLUTION);
    reads_as(&format!("{a}\n{b}\n{}\n", &b[..60]), "ABx");
    reads_as(&format!("{}\n{a}\n", names("c").replacen("c2,c3", "c3,c2", 1)), "!");
    reads_as(&format!(",{}\n0,{a}\n1,{b}\n", names("")), "AB");
    reads_as(&format!("id,{},{},level\n1,{solution},{a},3\n", names("s"), names("p")), "A");
    reads_as(&format!("7,{}\n", a.replace(",,", ",0,").replace(",,", ",0,") + "0"), "!");
}

#[test]
fn json() {
    let numbers = |size: usize| {
        let rows = P[0]
            .as_bytes()
            .chunks(size)
            .map(|row| format!("{:?}", row.iter().map(|cell| cell.saturating_sub(b'0')).collect::<Vec<_>>()));
        rows.collect::<Vec<_>>().join(", ")
    };
    let flat = numbers(81);
    let nested = format!("[{}]", numbers(9));
    reads_as("\"<A>\"\n\"<D>\"\n\"<C>\"\n", "AxC");
    reads_as("[\"<A>\", \"<D>\", null, \"<C>\"]", "AxxC");
    reads_as("[\"<A>\", \"<S>\"]\n[\"<B>\", \"<S>\"]\n[\"<S>\"]\n", "ABx");
    reads_as(&format!("{flat}\n{}\n", flat.replace('9', "10")), "Ax");
    reads_as(&format!("[{flat},\n {flat}]"), "AA");
    reads_as(&format!("[\n  {nested},\n  {}\n]\n", nested.replacen("7], [", "], [7, ", 1)), "Ax");
    reads_as(&format!("{{\"id\": 1, \"board\": {nested}}}\n"), "A");
    reads_as(
        "Title\n{\"Puzzle\": \"<D>\"}\n{\"x\": 1, \"puzzle\": \"<A>\"}\n{\"puzzle\": \"<B>\n{\"solution\": \"<S>\"}\n",
        "xAxx",
    );
    reads_as("{\"a\": null, \"b\": \"<S>\"}\n{\"a\": \"<A>\", \"b\": \"<S>\"}\n", "xA");
    reads_as("{\n  \"note\": \"}\\\"\",\n  \"puzzle\": \"<A>\"\n}\n{\n  \"puzzle\": \"<B>\"\n}\n", "AB");
    reads_as("{\"puzzles\": [{\"grid\": \"<A>\"}, {\"grid\": \"<B>\"}]}", "AB");
    reads_as("[{\"puzzle\": \"<A>\"}, {\"puzzle\": \"<B>", "Ax!");
    reads_as("[]\n", "");
    reads_as("[Puzzles]\n<A>\n", "A");
    reads_as("{\"name\": \"Ada\"}\n", "!");
}

fn rows(puzzle: usize) -> Vec<String> {
    (0..9).map(|row| format!("{}\n", &P[puzzle][9 * row..][..9])).collect()
}

#[test]
fn a_damaged_grid_costs_one_record_wherever_borders_are_marked() {
    let harms: [fn(&mut Vec<String>, usize); 6] = [
        |rows, at| rows[at].clear(),
        |rows, at| rows[at] = rows[at].repeat(2),
        |rows, at| rows[at].insert(3, '5'),
        |rows, at| rows[at] = "12q45.78.\n".into(),
        |rows, at| rows[at] = "smudged\n".into(),
        |rows, at| rows[at / 3 * 3..][..3].fill(String::new()),
    ];
    let styles = [
        ("", "\n"),
        ("", "Grid 7\n"),
        ("", "=====\n"),
        ("", "# next\n"),
        ("---+---+---\n", "\n"),
        ("\n", "\n\n"),
        ("+--+\n", "+--+\n+--+\n"),
    ];
    for (inner, border) in styles {
        let draw = |rows: &[String]| {
            rows.chunks(3)
                .map(<[String]>::concat)
                .filter(|band| !band.is_empty())
                .collect::<Vec<_>>()
                .join(inner)
        };
        reads_as(&[0, 1, 2].map(|puzzle| draw(&rows(puzzle))).join(border), "ABC");
        for (victim, harm, at) in
            (0..3).flat_map(|victim| (0..6).flat_map(move |harm| [0, 4, 8].map(|at| (victim, harm, at))))
        {
            let mut grids = [0, 1, 2].map(rows);
            harms[harm](&mut grids[victim], at);
            let text = grids.map(|rows| draw(&rows)).join(border);
            let mut expected = "ABC".to_owned();
            expected.replace_range(victim..=victim, "x");
            assert_eq!(sketch(&read(text.as_bytes(), [1])), expected, "\n{text}");
        }
    }
}

#[test]
fn grids() {
    let [a, b, c] = [0, 1, 2].map(|puzzle| rows(puzzle).concat());
    reads_as(&format!("{a}{}{c}", &b[10..]), "A?x!");
    reads_as(&format!("1\n{a}2\n{b}3\n{c}"), "ABC");
    reads_as(&format!("invalid\n\n{a}\nunsolvable\n\n{c}<B>\n"), "xAxCB");
    reads_as(&format!("{a}\n{b}").replace('.', "-"), "AB");
    reads_as(&format!("{a}---------\n{b}"), "AB");
    reads_as(&format!("{a}-------- Puzzle 2 --------\n{b}----- 3 -----\n{c}"), "ABC");
    reads_as(&format!("{a}\n{b}").replace('\n', "\n\n"), "AB");
    let sheet = |puzzle: usize| -> String {
        let row = |row: &String| {
            row.trim().chars().map(|cell| cell.to_string().replace('.', "")).collect::<Vec<_>>().join(";")
                + "\n"
        };
        rows(puzzle).iter().map(row).collect()
    };
    reads_as(&[0, 1, 2].map(sheet).concat(), "ABC");
    reads_as(&([0, 1, 2].map(sheet).join(";;;;;;;;\n") + ";;;;;;;;\n"), "ABC");
}

#[test]
fn a_record_over_the_limit_is_reported_and_the_rest_is_read() {
    let long = "1".repeat(17 << 20);
    let long_reply = "Let me think, and think.\n".repeat(17 << 16);
    let [a, _, c] = P;
    for (text, expected) in [
        (format!("{a}\r\n{long}\r\n{c}\r\n"), "AxC"),
        (format!("{long}\n{a}\n# {long}\n{c}"), "xAC"),
        (format!("puzzle,note\n{a},\n\"{long}\",\n{c},\n"), "AxC"),
        (format!("puzzle,note\n{a},\n{a},\"{long_reply}\"\n{c},\n"), "AxC"),
        (format!("[\"{a}\", {{\"x\": [\"{long}\"]}}, \"{c}\"]"), "AxC"),
    ] {
        let lines = mapped_transcript(text.as_bytes(), 1 << 18);
        assert_eq!(transcript(Box::new(Cursor::new(text)), 1 << 18), lines);
        assert_eq!(sketch(&lines), expected);
        assert!(lines.iter().any(|line| line.ends_with("over 16 MiB long")));
    }
}

#[test]
fn a_long_record_is_one_record_wherever_it_stands() {
    let reply = format!("Let me think, and try\n{}", rows(1).concat()).repeat(11_000);
    let as_json = serde_json::Value::from(reply.as_str()).to_string();
    for long in 0..3 {
        let rows = |form: &dyn Fn(&str, bool) -> String| [0, 1, 2].map(|at| form(P[at], at == long));
        let cells = rows(&|puzzle, is_long| format!("\"{}\",{puzzle}", if is_long { &reply } else { "no" }));
        let objects = rows(&|puzzle, is_long| {
            format!("{{\"reply\": {},\n\"x\": \"{puzzle}\"}}", if is_long { &as_json } else { "null" })
        });
        for text in [
            format!("reply,puzzle\n{}\n", cells.join("\n")),
            objects.each_ref().map(|object| object.replace(",\n", ",")).join("\n"),
            format!("{{\"runs\": [{}]}}", objects.join(",")),
        ] {
            assert_eq!(sketch(&mapped_transcript(text.as_bytes(), 1 << 16)), "ABC", "{long}: {text:.40}");
            assert_eq!(sketch(&transcript(Box::new(Cursor::new(text)), 1 << 18)), "ABC", "{long}");
        }
    }
}

#[test]
fn the_container_says_what_the_records_are() {
    // JSON Lines.
    reads_as("[\"<A>\", \"<S>\"]\n[\"<B>\", \"<C>\"]\n[\n[\"<C>\", \"<S>\"]\n", "ABxC");
    reads_as("{\"p\": \"<A>\", \"q\": [\n{\"p\": \"<B>\"}\n{\"p\": \"<C>\"}\n", "xBC");
    reads_as("null\n\"lost\"\n{\"p\": \"<C>\"}\n{}\n7\n", "xxCxx");
    // Members of one type.
    reads_as("{\"a\": \"lost\", \"b\": \"<B>\", \"n\": 3, \"c\": \"lost\"}", "B");
    reads_as("{\"a\": \"lost\", \"b\": \"<B>\", \"n\": 3, \"c\": \"<C>\", \"d\": \"lost\"}", "xBCx");
    reads_as(
        "[{\"puzzle\": [\"<A>\", \"<B>\"]}, {\"puzzle\": \"<C>\"}, {\"puzzle\": [\"<A>\", \"<B>\"]}]",
        "xCx",
    );
    // Ids that begin with a hash.
    reads_as("#1,<A>\n# 2,<B>\n#<B>\n#3,<C>\n#4,lost\n", "ACx");
    reads_as("<A>\n#12 <B>\n#note: <C>\n#3, from the second book\n", "AB");
}

#[test]
fn a_worked_example_is_not_the_puzzle() {
    let examples = "\"shots\": [{\"input\": \"<C>\", \"output\": \"<S>\"}]";
    let [a, b] = ["<A>", "<B>"]
        .map(|puzzle| format!("{{{examples}, \"text\": \"Solve <P>\"}}").replace("<P>", puzzle));
    reads_as(&format!("{a}\n{b}\n{{{examples}}}\n"), "ABx");
    reads_as(&format!("[{a}, {b}]"), "AB");
    reads_as("{\"sample\": \"<A>\", \"all\": [\"<B>\", \"<C>\"]}", "ABC");
}
