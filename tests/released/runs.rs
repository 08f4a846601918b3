//! Every command and flag gives the bytes and the exit status that `runs.txt` records.

use std::fs;
use std::io::Read;

use crate::stored::{FOLDER, with_stored_files};
use crate::support::*;

/// What a written file holds. A compressor may choose other bytes for the same content.
fn content(here: &Scratch, name: &str) -> Vec<u8> {
    let bytes = fs::read(here.path(name)).unwrap();
    match name.rsplit('.').next().unwrap() {
        "zst" => zstd::decode_all(&bytes[..]).unwrap(),
        "gz" => {
            let mut text = Vec::new();
            flate2::read::MultiGzDecoder::new(&bytes[..]).read_to_end(&mut text).unwrap();
            text
        }
        "parquet" => here.run(&format!("solve {name} --keep --fields index --format jsonl")).bytes,
        _ => bytes,
    }
}

#[test]
fn every_recorded_run_gives_the_same_bytes_and_status() {
    let runs: Vec<&str> = include_str!("runs.txt").split("\n$ ").skip(1).collect();
    assert!(runs.len() > 80);
    for run in runs {
        let (here, line) = (with_stored_files(), run.lines().next().unwrap());
        let (arguments, piped) = line.split_once(" < ").unwrap_or((line, ""));
        let output = arguments.split(' ').skip_while(|word| !["-o", "--output"].contains(word)).nth(1);
        let stored = output.map(|name| {
            let stored = content(&here, name);
            fs::remove_file(here.path(name)).unwrap();
            stored
        });
        let ran = here.pipe(arguments, fs::read(repository(FOLDER).join(piped)).unwrap_or_default());

        let marked = |mark: &'static str| run.lines().filter_map(move |line| line.strip_prefix(mark));
        assert_eq!(ran.status, marked("exit ").next().unwrap().parse().ok(), "{line}\n{}", ran.err);
        if marked("~ ").next().is_some() {
            marked("~ ").for_each(|text| assert!(ran.out.contains(text), "{line}\n{}", ran.out));
        } else {
            assert_eq!(ran.out, marked("> ").map(|line| format!("{line}\n")).collect::<String>(), "{line}");
        }
        assert!(output.map(|name| content(&here, name)) == stored, "{line}");
    }
}
