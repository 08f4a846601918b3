use std::io::Read;

use crate::support::*;

#[test]
fn each_format_writes_missing_values_its_own_way() {
    let here = Scratch::new();
    let input = format!("{PUZZLE}\nnonsense\n");
    let solve = |options: &str| {
        here.pipe(&format!("solve --fields solution,status,clues {options}"), &input).exits(1)
    };
    solve("--format line").prints(&format!("{SOLUTION} unique 24\ninvalid invalid -\n"));
    solve("--format csv").prints(&format!("solution,status,clues\n{SOLUTION},unique,24\n,invalid,\n"));
    solve("--format csv --no-header").prints(&format!("{SOLUTION},unique,24\n,invalid,\n"));
    solve("-o out.jsonl").prints("");
    let first = format!("{{\"solution\":\"{SOLUTION}\",\"status\":\"unique\",\"clues\":24}}\n");
    assert_eq!(here.read("out.jsonl"), first + "{\"solution\":null,\"status\":\"invalid\",\"clues\":null}\n");
    here.pipe("solve --fields puzzle --blank 0", PUZZLE).prints(&format!("{}\n", PUZZLE.replace('.', "0")));
}

#[test]
fn keep_replaces_columns_in_place_and_passes_csv_cells_unchanged() {
    let input = format!("Answer,id,Status,quiz\nold,\"a,\"\"b\"\"\n=c\",timeout,{PUZZLE}\nold,=1+1,,123\n");
    let expected =
        format!("Answer,id,Status,quiz\n{SOLUTION},\"a,\"\"b\"\"\n=c\",unique,{PUZZLE}\n,=1+1,invalid,123\n");
    Scratch::new().pipe("solve --keep --format csv", input).exits(1).prints(&expected);
}

#[test]
fn text_from_other_formats_is_never_a_formula() {
    for separator in [';', '\t'] {
        let table = format!("note{separator}puzzle\n=1+1{separator}{PUZZLE}\n");
        Scratch::new().pipe("dedup --format csv", table).prints(&format!("note,puzzle\n'=1+1,{PUZZLE}\n"));
    }
    let input = format!(
        "{{\"=k\":\"=1+1\",\"b\":\"-1.5\",\"c\":-2,\"d\":\"@x,y\",\"e\":[1,\"a\"],\"puzzle\":\"{PUZZLE}\"}}\n"
    );
    let here = Scratch::new();
    let expected =
        format!("'=k,b,c,d,e,puzzle,clues\n'=1+1,-1.5,-2,\"'@x,y\",\"[1,\"\"a\"\"]\",{PUZZLE},24\n");
    here.pipe("solve --keep --fields clues --format csv", &input).exits(0).prints(&expected);
    here.pipe("solve --keep --fields puzzle --format jsonl", &input).exits(0).prints(&input);
    let escaped =
        here.pipe("solve --keep --fields clues --format jsonl", format!("a,puzzle\n\"\\\"\"\n\",{PUZZLE}"));
    escaped.prints(&format!("{{\"a\":\"\\\\\\\"\\n\",\"puzzle\":\"{PUZZLE}\",\"clues\":24}}\n"));
}

#[test]
fn keep_carries_ids_and_comments_and_never_drops_a_value_silently() {
    let here = Scratch::new();
    let input = format!("id1 {PUZZLE}\nid2 {PUZZLE} late note\n");
    let kept = format!("id1 {PUZZLE} unique\nid2 {PUZZLE} unique late note\n");
    here.pipe("solve --keep --fields status", &input).exits(0).prints(&kept);
    here.pipe("solve --keep --format csv", &input).exits(1).says("<stdin>:2: \"after\" was not kept");
}

#[test]
fn keep_matches_the_columns_of_later_inputs_by_name() {
    let here = Scratch::new();
    here.write("a", format!("id,puzzle\n1,{PUZZLE}\n"))
        .write("b", format!("quiz,ID\n{PUZZLE},2\n"))
        .write("c", format!("x,puzzle\n3,{PUZZLE}\n"));
    let expected = format!("id,puzzle,clues\n1,{PUZZLE},24\n2,{PUZZLE},24\n");
    here.run("solve a b --keep --fields clues --format csv").exits(0).prints(&expected);
    here.run("solve a c --keep -o out.csv").refuses("no column \"x\"");
}

#[test]
fn compressed_and_binary_files_hold_the_same_bytes_at_any_thread_count() {
    let here = Scratch::new();
    // Several blocks, and two row groups.
    let input = (here.copy("datasets/easy.txt").read("easy.txt") + "nonsense\n").repeat(34);
    let expected = here.write("in", input).run("solve in --format csv").bytes;
    let written = |name: &str| {
        here.run(&format!("solve in -j 7 -o {name}")).exits(1);
        let seven = std::fs::read(here.path(name)).unwrap();
        here.run(&format!("solve in -j 1 --no-mmap -o {name}")).exits(1);
        assert!(std::fs::read(here.path(name)).unwrap() == seven, "{name}");
        seven
    };
    let zstd = written("out.csv.zst");
    assert_eq!(zstd::zstd_safe::find_frame_compressed_size(&zstd), Ok(zstd.len()));
    assert!(zstd::decode_all(&zstd[..]).unwrap() == expected);
    let mut unzipped = Vec::new();
    flate2::read::GzDecoder::new(&written("out.csv.gz")[..]).read_to_end(&mut unzipped).unwrap();
    assert!(unzipped == expected);
    for format in ["npy", "npz"].into_iter().chain(cfg!(feature = "parquet").then_some("parquet")) {
        let name = format!("out.{format}");
        let piped = here.run(&format!("solve in -j 2 --format {format}")).bytes;
        assert!(written(&name) == piped, "{format}");
        assert!(format == "npy" || here.run(&format!("solve {name} -j 3 --format csv")).bytes == expected);
    }
}

#[test]
fn keep_leaves_prose_and_objects_whole_and_says_when_they_go_stale() {
    let here = Scratch::new();
    let prompt = format!("\"Solve:\n{PUZZLE}\nThanks\"");
    let table = format!("question,answer\n{prompt},{SOLUTION}\n{prompt},{SOLUTION}\n");
    let row = format!("{prompt},{SOLUTION},{PUZZLE},unique\n");
    let kept = format!("question,answer,puzzle,status\n{row}{row}");
    here.pipe("solve --keep --format csv", &table).exits(0).prints(&kept);
    here.pipe("solve --keep --format csv", &kept).exits(0).prints(&kept);
    let ran = here.pipe("shuffle --seed 1 --keep --format csv -q", &table).exits(1);
    assert_eq!(ran.err, "<stdin>:2: the kept column \"question\" still shows the old grid\n");

    let nested = format!("{{\"puzzle\":{{\"grid\":\"{PUZZLE}\",\"n\":1}}");
    here.pipe("solve --keep --fields puzzle --format jsonl", format!("{nested}}}\n"))
        .prints(&format!("{nested},\"puzzle_2\":\"{PUZZLE}\"}}\n"));
    let later = format!("puzzle\n{PUZZLE}\n{prompt}\n");
    here.pipe("solve --keep --fields puzzle --format csv", &later).exits(0).prints(&later);
    here.pipe("shuffle --seed 1 --keep --format csv", &later).exits(1).says("holds prose here");
}

#[test]
fn labels_move_with_their_puzzles() {
    let here = Scratch::new();
    let late =
        format!("{{\"puzzle\":\"{PUZZLE}\"}}\n{{\"puzzle\":\"{PUZZLE}\",\"answer\":\"{SOLUTION}\"}}\n");
    for (input, column) in
        [(format!("puzzle,label\n{PUZZLE},\n{PUZZLE},{SOLUTION}\n"), "label"), (late, "answer")]
    {
        let moved = here.pipe("shuffle --seed 1 --keep --format jsonl", input).exits(0).out;
        here.pipe(&format!("check --solution-column {column}"), moved.lines().last().unwrap())
            .exits(0)
            .says("(1 of 1)");
    }
}

#[test]
fn no_object_has_a_key_twice_and_a_records_key_is_kept() {
    let input = format!(
        "{{\"puzzle\":\"{PUZZLE}\",\"a\":1}}\n{{\"puzzle\":\"{PUZZLE}\",\"a\":1,\"A\":2,\"a\":3,\"clues\":0}}\n"
    );
    let written = Scratch::new().pipe("solve --keep --fields clues --format jsonl", input).exits(0).out;
    assert!(written.ends_with("\",\"a\":1,\"clues\":24,\"A\":2,\"a_5\":3}\n"), "{written}");
    let keyed = format!("{{\"x7\": \"{PUZZLE}\", \"x8\": \"{MULTIPLE}\"}}");
    Scratch::new()
        .pipe("dedup --format csv", keyed)
        .exits(0)
        .prints(&format!("key,puzzle\nx7,{PUZZLE}\nx8,{MULTIPLE}\n"));
}

#[test]
fn text_that_is_not_utf8_passes_through_or_is_reported() {
    let here = Scratch::new();
    let table = [b"puzzle,ann\xe9e\n", PUZZLE.as_bytes(), b",caf\xe9\n"].concat();
    assert_eq!(here.pipe("dedup --format csv", &table).exits(0).bytes, table);
    for format in ["jsonl", "npz"].into_iter().chain(cfg!(feature = "parquet").then_some("parquet")) {
        let ran = here.pipe(&format!("dedup --format {format}"), &table).exits(1);
        ran.says("<stdin>:1: the name \"ann\u{fffd}e\" is not UTF-8")
            .says("<stdin>:2: \"ann\u{fffd}e\" is not UTF-8");
    }
    let json = [b"{\"note\":\"caf\xe9\",\"puzzle\":\"", PUZZLE.as_bytes(), b"\"}\n"].concat();
    here.pipe("solve", &json).exits(0);
    here.pipe("solve --keep", &json).exits(1).says("not UTF-8");
}

#[test]
fn a_hundred_thousand_columns_are_kept() {
    let names: Vec<String> = (0..100_000).map(|column| format!("n{column:x}")).collect();
    let table = format!("puzzle,{}\n{PUZZLE}{}\n", names.join(","), ",ab".repeat(names.len()));
    Scratch::new().pipe("dedup --format csv", &table).exits(0).prints(&table);
}

#[test]
fn a_name_of_a_picture_or_a_document_is_refused() {
    for name in ["a.pdf", "a.SVG", "a.png.gz", "a.docx"] {
        Scratch::new().pipe(&format!("solve -o {name}"), PUZZLE).refuses("cannot write .");
    }
}
