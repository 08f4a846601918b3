use std::io::{Cursor, Write};

use crate::support::*;

fn expected() -> String {
    std::fs::read_to_string(repository("tests/inputs/expected.txt")).unwrap()
}

#[test]
fn every_good_sample_reads_with_no_flags_mapped_or_piped() {
    let samples: Vec<_> = std::fs::read_dir(repository("tests/inputs/good")).unwrap().collect();
    assert!(samples.len() > 30);
    for sample in samples {
        let (here, bytes) = (Scratch::new(), std::fs::read(sample.unwrap().path()).unwrap());
        for ran in [
            here.write("in", &bytes).run("solve in --format line -q"),
            here.pipe("solve --format line -q", &bytes),
        ] {
            assert_eq!(ran.exits(0).prints(&expected()).err, "");
        }
    }
}

#[test]
fn damage_costs_one_row_and_is_named() {
    let mut lines: Vec<String> = expected().lines().map(|line| format!("{line}\n")).collect();
    lines[1] = "invalid\n".to_owned();
    for message in [
        "16x16.txt:2: 256 cells: 16x16 puzzles are not supported",
        "empty-cell.csv:3: the puzzle is empty",
        "grid-missing-row.txt:11: 8 rows, expected 9",
        "letter.txt:2: cell 41 is 'q'",
        "long-line.txt:2: 82 cells, expected 81",
        "lost-zeros.csv:3: 78 cells, expected 81: leading zeros seem lost; save the column as text",
        "not-utf8.txt:2: not valid UTF-8",
        "pencilmarks.txt:2: 729 cells: pencil-mark",
        "scientific.csv:3: a spreadsheet turned this into a number",
        "short-line.txt:2: 80 cells, expected 81",
    ] {
        let name = message.split(':').next().unwrap();
        let ran = Scratch::new()
            .copy(&format!("tests/inputs/damaged/{name}"))
            .run(&format!("solve {name} --format line"));
        ran.exits(1).prints(&lines.concat()).says(message);
    }
}

fn zip(names: &[&str]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        let stored =
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        archive.start_file(name, stored).unwrap();
        writeln!(archive, "{PUZZLE}").unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn what_is_not_puzzles_is_refused_with_the_cause() {
    let here = Scratch::new();
    for (name, cause) in [
        ("cut-off.csv.gz", "cut off"),
        ("git-lfs-pointer.csv", "Git LFS pointer"),
        ("no-puzzles.csv", "no puzzle found"),
    ] {
        here.copy(&format!("tests/inputs/refused/{name}")).run(&format!("solve {name}")).exits(2).says(cause);
    }
    let zstd = zstd::encode_all(format!("{PUZZLE}\n").as_bytes(), 1).unwrap();
    here.pipe("solve", &zstd).exits(0).prints(&format!("{SOLUTION}\n")).says("zstd, one puzzle a line");
    here.pipe("solve", &zstd[..zstd.len() - 3]).exits(2).says("zstd data is cut off or corrupt");
    here.pipe("solve", zip(&["a.txt", "__MACOSX/._a.txt"])).exits(0);
    here.pipe("solve", zip(&["a.txt", "b.txt"])).refuses("holds 2 files (a.txt, b.txt)");
    here.pipe("solve", &zip(&["a.txt"])[..90]).refuses("zip data is cut off");
    let mut corrupt = zip(&["a.txt"]);
    corrupt[60] = b'1';
    here.pipe("solve", corrupt).exits(2).says("zip data is cut off or corrupt");
    here.pipe("solve", b"\x7fELF\x02\x01\x01\0\0\0\n").refuses("binary data");
}

#[test]
fn empty_input_is_no_puzzles() {
    let here = Scratch::new();
    here.write("empty", "").run("solve empty").exits(0).prints("");
    here.pipe("solve --format csv", "").exits(0).prints("puzzle,solution,status\n");
}

#[test]
fn several_inputs_share_one_index_and_the_summary_says_what_was_detected() {
    let here = Scratch::new();
    here.write("a", format!("5\n# note\n{PUZZLE}\n")).write("b", format!("id;Quizzes\n\n1;{PUZZLE}\n"));
    let ran = here
        .pipe("solve a - b --fields index,file,line", PUZZLE)
        .exits(0)
        .prints("0 a 3\n1 <stdin> 1\n2 b 3\n");
    ran.says("b: CSV, puzzles in \"Quizzes\"")
        .says("4 lines passed over")
        .says("says 5, but the records number 1");
}

#[test]
fn an_ambiguous_column_is_settled_by_an_option() {
    let (here, table) = (Scratch::new(), format!("left,right\n{CLASH},{PUZZLE}\n"));
    here.pipe("solve", &table).refuses("(\"left\", \"right\"); pick one with --column");
    for option in ["--column RIGHT", "--column 2", "--column 2 --input-format csv"] {
        here.pipe(&format!("solve {option}"), &table).exits(0).prints(&format!("{SOLUTION}\n"));
    }
    here.pipe("solve --column 2", format!("{CLASH} {PUZZLE}\n")).exits(0);
    here.pipe("solve --input-format line", &table).prints("unsolvable\n");
    here.pipe("solve --column middle", &table).refuses("no column \"middle\"");
    here.pipe("solve --input-format grid", &table).refuses("no puzzle found in grid format");
    here.pipe("solve --input-format npy", &table).refuses("this is text");
}

#[test]
fn unmarked_grids_with_a_row_missing_fail_the_run() {
    let rows: Vec<&str> = (0..26).map(|row| &PUZZLE[row % 9 * 9..][..9]).collect();
    let here = Scratch::new();
    here.pipe("solve -o out", rows.join("\n")).exits(2).says("answers may be shifted");
    assert!(here.names().is_empty());
}

#[test]
fn messages_hold_no_control_characters() {
    let here = Scratch::new();
    let ran = here
        .write("a\x1b[2J", format!("na\x1b[31mme,puzzle\n1,{PUZZLE}\n2,\x1b]0;x\x07\n"))
        .run("solve a\x1b[2J")
        .exits(1);
    assert!(ran.says("a[2J:3: ").err.chars().all(|character| character == '\n' || !character.is_control()));
}
