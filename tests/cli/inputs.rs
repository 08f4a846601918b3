use std::io::{Cursor, Write};

use crate::support::*;

fn expected() -> String {
    std::fs::read_to_string(repository("tests/inputs/expected.txt")).unwrap()
}

#[test]
fn every_good_sample_reads_with_no_flags_mapped_or_piped() {
    let mut samples: Vec<_> = std::fs::read_dir(repository("tests/inputs/good"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    samples.retain(|path| cfg!(feature = "parquet") || path.extension().unwrap() != "parquet");
    assert!(samples.len() > 55);
    for sample in samples {
        let here = Scratch::new();
        let bytes = std::fs::read(sample).unwrap();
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
        "16x16.txt:2: 256 cells: a 16x16 puzzle, in a run of 9x9 puzzles",
        "empty-cell.csv:3: the puzzle is empty",
        "grid-missing-row.txt:11: 8 rows, expected 9",
        "groups-by-size.json:1: 16 cells: a 4x4 puzzle",
        "hash-id.csv:3: ",
        "keyed-16x16.json:5: a 16x16 puzzle, in a run of 9x9 puzzles",
        "keyed-4x4.json:1: 16 cells: a 4x4 puzzle",
        "keyed-letters.json:3: ",
        "letter.txt:2: cell 41 is 'q'",
        "long-line.txt:2: 82 cells, expected 81",
        "lost-zeros.csv:3: 78 cells, expected 81: leading zeros seem lost; save the column as text",
        "na-row.csv:3: ",
        "not-utf8.txt:2: not valid UTF-8",
        "pencilmarks.txt:2: 729 cells: a pencilmark puzzle, in a run of 9x9 puzzles",
        "scientific.csv:3: a spreadsheet turned this into a number",
        "short-line.txt:2: 80 cells, expected 81",
        "two-that-disagree.txt:2: the record holds several puzzles",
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
        ("bad-checksum.parquet", if cfg!(feature = "parquet") { "checksum" } else { "no Parquet support" }),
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
fn what_is_unclear_never_exits_with_0() {
    for (name, status, cause) in [
        ("cell-objects.jsonl", 2, "\"cells\" may hold their puzzles"),
        ("digits-from-zero.jsonl", 1, "from 0 to 8"),
        ("digits-plus-one.npy", 1, "1 was added to every cell"),
        ("python-strings.txt", 2, "several columns"),
        ("saved-twice.npy", 2, "saved twice"),
        ("several-on-a-line.txt", 1, "several puzzles"),
        ("space-blanks.csv", 1, "spaces stand for its blanks"),
    ] {
        let ran = Scratch::new().copy(&format!("tests/inputs/unclear/{name}")).run(&format!("solve {name}"));
        assert!(ran.exits(status).says(cause).out.lines().all(|line| line == "invalid"));
    }
}

#[test]
fn every_label_is_checked_whatever_the_first_record_holds() {
    let samples: Vec<_> = std::fs::read_dir(repository("tests/inputs/labelled")).unwrap().collect();
    assert_eq!(samples.len(), 8);
    for path in samples.into_iter().map(|sample| sample.unwrap().path()) {
        let here = Scratch::new();
        let is_malformed = path.to_str().unwrap().contains("first-is-");
        let expected =
            format!("{}1 solution-ignores-given\n", if is_malformed { "0 solution-malformed\n" } else { "" });
        here.write("in", std::fs::read(&path).unwrap())
            .run("check in --fields index,problem")
            .exits(1)
            .prints(&expected);
        // A wrong label stays wrong, and a right one right, when both grids move.
        let moved = here.run("shuffle in --seed 1 --format csv").exits(0).out;
        here.pipe("check --fields index,problem", moved).prints("1 solution-ignores-given\n");
    }
}

#[test]
fn a_prediction_is_its_last_answer_or_else_its_last_grid() {
    let wrong = SOLUTION.replacen("5469", "5468", 1);
    let replies = [
        (format!("<answer>{wrong}</answer> no, <ANSWER>\n**{SOLUTION}**\n</ANSWER> not {wrong}"), ""),
        (format!("{wrong} or rather {SOLUTION}."), ""),
        (format!("{SOLUTION} <answer>no idea</answer>"), "solution-malformed\n"),
        (format!("{SOLUTION}, I mean {}", &SOLUTION[1..]), "solution-malformed\n"),
        ("I cannot.".to_owned(), "solution-malformed\n"),
    ];
    for (reply, finding) in replies {
        let record = serde_json::json!({"task": {"grid": PUZZLE}, "result": {"text": reply}});
        Scratch::new()
            .pipe(
                "check --fields problem --column task.grid --solution-column result.text",
                record.to_string(),
            )
            .prints(finding);
        let table = format!("puzzle,prediction\n{PUZZLE},\"{reply}\"\n");
        Scratch::new().pipe("check --fields problem", table).prints(finding);
    }
}

#[test]
fn a_label_that_is_no_grid_is_no_solution_and_solutions_apart_are_named() {
    let here = Scratch::new();
    let table = format!("puzzle,label\n{PUZZLE},easy\n");
    here.pipe("check", &table).exits(0).says("no stored solutions");
    here.pipe("solve --keep --fields solution --format csv", &table)
        .prints(&format!("puzzle,label,solution\n{PUZZLE},easy,{SOLUTION}\n"));
    here.copy("tests/inputs/good/pandas-columns.json")
        .run("check pandas-columns.json")
        .exits(1)
        .says("stand apart");
}

#[test]
fn held_out_files_are_read_whole_and_by_the_same_column() {
    let here = Scratch::new();
    here.copy("tests/inputs/good/dots.txt").copy("tests/inputs/good/json-grouped-minified.json");
    here.run("dedup dots.txt --against json-grouped-minified.json").exits(0).prints("");
    here.write("in", format!("a,b\n{CLASH},{PUZZLE}\n{CLASH},{MULTIPLE}\n"))
        .write("test", format!("a,b\n{PUZZLE},{MULTIPLE}\n"));
    here.run("dedup in --column b --against test").exits(0).prints(&format!("{PUZZLE}\n"));
    here.run("dedup in --column b --against test --against dots.txt").exits(0).prints("");
}

#[test]
fn what_we_lack_is_named_and_not_called_corrupt() {
    let with_field = |offset: usize, value: u8| {
        let mut archive = zip(&["a.txt"]);
        let directory = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        archive[offset] = value;
        archive[directory + offset + 2] = value;
        archive
    };
    let here = Scratch::new();
    here.pipe("solve", with_field(6, 1)).refuses("zip archive is encrypted");
    here.pipe("solve", with_field(8, 12)).refuses("compressed with bzip2, which is not supported");
    here.pipe("solve", b"\x04\x22\x4d\x18\x64\x40").refuses("lz4 is not supported");
    let mut garbage = std::fs::read(repository("tests/inputs/good/zero-padded.txt.gz")).unwrap();
    garbage.extend(PUZZLE.bytes());
    here.pipe("solve", garbage).exits(2).says("gzip data is cut off or corrupt");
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
        .exits(1)
        .prints("0 a 3\n1 <stdin> 1\n2 b 3\n");
    ran.says("b: CSV, puzzles in \"Quizzes\"")
        .says("4 lines passed over")
        .says("says 5, but the records number 1");
}

#[test]
fn an_ambiguous_column_is_settled_by_an_option() {
    let here = Scratch::new();
    let table = format!("left,right\n{CLASH},{PUZZLE}\n");
    here.pipe("solve", &table).refuses("(\"left\", \"right\"); pick one with --column");
    for option in ["--column RIGHT", "--column 2", "--column 2 --input-format csv"] {
        here.pipe(&format!("solve {option}"), &table).exits(0).prints(&format!("{SOLUTION}\n"));
    }
    here.pipe("solve --column 2", format!("{CLASH} {PUZZLE}\n")).exits(0);
    here.pipe("solve --input-format line", &table).prints("invalid\n").says("several puzzles");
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

#[test]
fn xz_is_read() {
    let here = Scratch::new();
    let packed = std::fs::read(repository("tests/inputs/good/dots.txt.xz")).unwrap();
    here.pipe("solve", packed.repeat(2)).exits(0).prints(&expected().repeat(2)).says("xz, one puzzle a line");
    here.pipe("solve", &packed[..packed.len() - 20]).exits(2).says("xz data is cut off or corrupt");
}

#[test]
fn a_folder_stands_for_its_files_and_gives_their_columns() {
    let here = Scratch::new();
    for folder in ["set/level=a%2Fb", "set/level=__HIVE_DEFAULT_PARTITION__", "set/_temporary", "none"] {
        std::fs::create_dir_all(here.path(folder)).unwrap();
    }
    here.write("set/_SUCCESS", "done").write("set/.crc", "sum").write("set/_temporary/a", CLASH);
    here.write("set/level=__HIVE_DEFAULT_PARTITION__/0.csv", "y,x\n");
    here.write("set/level=__HIVE_DEFAULT_PARTITION__/1.csv", format!("y,x\n1,{MULTIPLE}\n"));
    here.write("set/level=a%2Fb/0.csv", format!("y,x\n2,{PUZZLE}\n"));
    here.run("solve set --keep --fields status --format csv")
        .exits(0)
        .prints(&format!("y,x,level,status\n1,{MULTIPLE},,multiple\n2,{PUZZLE},a/b,unique\n"));
    here.run("solve set --where level=a/b").exits(0).prints(&format!("{SOLUTION}\n"));
    here.run("solve set/level=a%2Fb -o set/level=a%2Fb/1.npz").exits(0);
    here.run("solve set --where level=a/b --fields index").exits(0).prints("1\n2\n");
    here.run("solve set -o set/level=a%2Fb/1.npz").refuses("same file");
    here.run("solve none").refuses("holds no files");
}

#[test]
fn deep_nesting_is_refused_by_name() {
    for opening in ["[", "{\"a\":", "[\n"] {
        Scratch::new().pipe("solve", opening.repeat(1 << 20)).refuses("nested more than 64 deep");
    }
    let deep = format!("{{\"puzzle\": \"{PUZZLE}\", \"a\": {}{}}}\n", "[".repeat(999), "]".repeat(999));
    let ran = Scratch::new().pipe("solve --fields status", format!("{{\"puzzle\": \"{PUZZLE}\"}}\n{deep}"));
    ran.exits(1).prints("unique\ninvalid\n").says("nested more than");
}

#[cfg(feature = "parquet")]
#[test]
fn a_parquet_footer_with_a_wrong_count_is_a_problem() {
    let here = Scratch::new();
    let mut bytes = here.pipe("solve --format parquet", format!("{PUZZLE}\n").repeat(37)).exits(0).bytes;
    let footer =
        bytes.len() - 8 - u32::from_le_bytes(*bytes[bytes.len() - 8..].first_chunk().unwrap()) as usize;
    // The first 64-bit field that holds 37 is the file's count of rows.
    let count = footer + bytes[footer..].windows(2).position(|field| field == [0x16, 2 * 37]).unwrap();
    bytes[count + 1] = 2 * 40;
    here.pipe("solve", bytes).exits(1).says("the footer says 40, but the records number 37");
}

#[test]
fn columns_that_could_each_be_the_solutions_must_agree() {
    let wrong = SOLUTION.replacen("54", "45", 1);
    let table =
        |last: &str| format!("puzzle,a,b\n{PUZZLE},{SOLUTION},{SOLUTION}\n{PUZZLE},{SOLUTION},{last}\n");
    let here = Scratch::new();
    here.pipe("check", table(SOLUTION)).exits(0);
    here.pipe("check", table(&wrong)).refuses("(\"a\", \"b\"); pick one with --solution-column");
    here.pipe("check --solution-column b", table(&wrong)).exits(1);
}
