//! Every command and flag gives the bytes and the exit status that the transcripts record.

use std::fs;
use std::io::Read;

use crate::release::{FIRST, Release, SECOND, THIRD};
use crate::stored::with_files_of;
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
        "npz" => arrays_in(bytes),
        "parquet" => here.run(&format!("solve {name} --keep --fields index --format jsonl")).bytes,
        _ => bytes,
    }
}

/// Each name and array. A missing puzzle counts as the zeros that the releases wrote.
fn arrays_in(archive: Vec<u8>) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(archive)).unwrap();
    let mut all = Vec::new();
    for number in 0..archive.len() {
        let mut array = Vec::new();
        let mut entry = archive.by_index(number).unwrap();
        entry.read_to_end(&mut array).unwrap();
        let are_bytes = array.windows(3).any(|text| text == b"|u1");
        all.extend(entry.name_raw());
        all.extend(array.into_iter().map(|byte| if are_bytes && byte == 255 { 0 } else { byte }));
    }
    all
}

/// The files that a run writes its rows to.
fn outputs(arguments: &str) -> Vec<&str> {
    let words: Vec<&str> = arguments.split(' ').collect();
    let flagged = words.windows(2).filter(|pair| ["-o", "--output", "--to"].contains(&pair[0]));
    flagged.map(|pair| pair[1].split('=').next().unwrap()).collect()
}

fn repeat_every_run(release: &Release) {
    assert!(release.runs().count() > 15);
    for run in release.runs() {
        let here = with_files_of(release);
        let line = run.lines().next().unwrap();
        let (arguments, piped) = line.split_once(" < ").unwrap_or((line, ""));
        let outputs = outputs(arguments);
        let contents = || outputs.iter().map(|name| content(&here, name)).collect::<Vec<_>>();
        let stored = contents();
        outputs.iter().for_each(|name| fs::remove_file(here.path(name)).unwrap());
        let ran = here.pipe(arguments, fs::read(release.folder().join(piped)).unwrap_or_default());

        let marked = |mark: &'static str| run.lines().filter_map(move |line| line.strip_prefix(mark));
        assert_eq!(ran.status, marked("exit ").next().unwrap().parse().ok(), "{line}\n{}", ran.err);
        if marked("~ ").next().is_some() {
            marked("~ ").for_each(|text| assert!(ran.out.contains(text), "{line}\n{}", ran.out));
        } else {
            assert_eq!(ran.out, release.printed(line), "{line}");
        }
        assert!(contents() == stored, "{line}");
    }
}

#[test]
fn every_run_of_9b06e01_gives_the_same_bytes_and_status() {
    repeat_every_run(&FIRST);
}

#[test]
fn every_run_of_81d4b3f_gives_the_same_bytes_and_status() {
    repeat_every_run(&SECOND);
}

#[test]
fn every_run_of_d8a7c58_gives_the_same_bytes_and_status() {
    repeat_every_run(&THIRD);
}
