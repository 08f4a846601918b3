//! `bench --peer`, with shell scripts for peers.

use std::process::Child;
use std::time::Duration;

use crate::faults::{hearing_ctrl_c, signal};
use crate::support::*;

const OURS: &str = env!("CARGO_BIN_EXE_sudoku-batch");

/// With a file whose third line has no solution. `None` under an emulator, where we cannot start ourselves.
fn with_puzzles() -> Option<Scratch> {
    let here = Scratch::new();
    let hard = here.copy("datasets/hard.txt").read("hard.txt");
    here.write("in.txt", format!("# A title\n{PUZZLE}\n{CLASH}\n{MULTIPLE}\n{}", &hard[..164]));
    std::env::var_os("SUDOKU_BATCH_RUNNER").is_none().then_some(here)
}

/// Each peer is a name and a script, which has the puzzles on its standard input.
fn start(here: &Scratch, options: &str, peers: &[(&str, &str)]) -> Child {
    let mut command = here.command(&format!("bench in.txt --runs 1 --report all.json {options}"));
    for (number, (name, script)) in peers.iter().enumerate() {
        here.write(&format!("{number}.sh"), script.replace("SOLVE", &format!("'{OURS}' solve -q")));
        command.args(["--peer", &format!("{name}=sh {number}.sh")]);
    }
    hearing_ctrl_c(command)
}

#[test]
fn every_peer_gets_a_row_and_each_fault_its_line() {
    let Some(here) = with_puzzles() else { return };
    let peers = [
        ("grids", "SOLVE --any --format grid", None),
        ("<i>pairs", "SOLVE --fields puzzle,solution", None),
        ("wrong", "SOLVE | sed 4s/1/2/", Some("in.txt:5: its answer number 3 is wrong")),
        ("short", "SOLVE | sed 5d", Some("in.txt:6: it gave no answer")),
        ("long", "SOLVE | sed 5p", Some("in.txt:6: it gave a grid too many")),
        ("bold", &format!("SOLVE | sed 2s/.*/11{}/", &SOLUTION[2..]), Some("in.txt:3: its answer number 2")),
        (
            "crash",
            "SOLVE | sed 4,9d; echo '<b>oops' >&2; exit 3",
            Some("in.txt:5: it crashed (exit status: 3): <b>oops"),
        ),
        ("flood", "yes", Some("in.txt:2: it printed far more")),
    ];
    let scripts = peers.map(|(name, script, _)| (name, script));
    let ran = finish(start(&here, "--report all.html", &scripts)).exits(1).says("wrong: in.txt:5: ");
    let bench = &here.json("all.json")["bench"];
    assert_eq!(bench["peers"].as_array().unwrap().len(), peers.len());
    for (row, (name, _, problem)) in bench["peers"].as_array().unwrap().iter().zip(peers) {
        assert!(row["name"] == name && row["file"] == "in.txt" && ran.out.contains(name));
        if let Some(problem) = problem {
            assert!(
                row["problem"].as_str().unwrap().starts_with(problem) && row["times_ours"].is_null(),
                "{row}"
            );
        } else {
            let [theirs, ours] = [row, &bench["rows"][0]].map(|row| row["ns_per_puzzle"].as_f64().unwrap());
            assert!(
                row["problem"].is_null()
                    && (row["times_ours"].as_f64().unwrap() * ours / theirs - 1.0).abs() < 1e-9
            );
        }
    }
    let page = here.read("all.html");
    assert!(page.contains("&lt;i&gt;pairs") && page.contains("&lt;b&gt;oops") && !page.contains("<i>"));
    assert_eq!(page.matches("of the fastest").count(), 3);
}

#[test]
fn the_gate_covers_peers() {
    let Some(here) = with_puzzles() else { return };
    finish(start(&here, "-q", &[("mine", "SOLVE")])).exits(0);
    let mut baseline = here.json("all.json");
    baseline["bench"]["rows"][0]["puzzles_per_second"] = 1e-6.into();
    baseline["bench"]["peers"][0]["ns_per_puzzle"] = 1e-6.into();
    here.write("old.json", baseline.to_string());
    let ran =
        finish(start(&here, "--baseline old.json --fail-below 50", &[("mine", "SOLVE"), ("new", "SOLVE")]));
    let ran = ran.exits(1).says("in.txt, mine: 0% of the baseline's speed").says("in.txt, new: no baseline");
    assert!(!ran.err.contains("lanes"));
}

/// It leaves one child in its own group and, on Linux, one outside. Each writes its number.
const FORKS: &str = "sleep 600 & echo $! >>ids
    if [ $(uname) = Linux ]; then setsid sleep 600 & echo $! >>ids; fi
    echo $$ >>ids; touch ready";

fn assert_all_have_ended(here: &Scratch) {
    for id in here.read("ids").lines() {
        let asked = std::process::Command::new("sh").args(["-c", &format!("kill -0 {id}")]).output();
        assert!(!asked.unwrap().status.success(), "{id} is still there");
    }
}

#[test]
fn nothing_outlives_a_peer_that_ends_or_hangs() {
    let Some(here) = with_puzzles() else { return };
    let peers = [("hangs", &*format!("{FORKS}; wait")), ("forks", FORKS)];
    finish(start(&here, "--timeout 1s", &peers))
        .exits(1)
        .says("hangs: in.txt:2: it passed the timeout of 1s");
    assert_all_have_ended(&here);
}

#[test]
fn nothing_outlives_ctrl_c() {
    let Some(here) = with_puzzles() else { return };
    let child = start(&here, "-q", &[("hangs", &format!("{FORKS}; wait"))]);
    while !here.path("ready").exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    signal(&child, libc::SIGINT);
    assert_eq!(finish(child).status, None);
    assert_all_have_ended(&here);
    assert!(!here.path("all.json").exists());
}

#[test]
fn a_peer_needs_a_name_of_its_own_and_a_command() {
    let Some(here) = with_puzzles() else { return };
    here.run("bench in.txt --peer ./solver").refuses("a name and a command");
    here.run("bench in.txt --peer a=").refuses("a name and a command");
    here.run("bench in.txt --peer a='x").refuses("not closed");
    here.run("bench in.txt --peer a=x --peer a=y").refuses("two peers are named");
    here.run("bench in.txt --peer a=x -j 2").refuses("one core");
    here.run("bench in.txt --peer a=./absent --runs 1").exits(1).says("could not be started");
}
