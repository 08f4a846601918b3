//! Whatever goes wrong, `-o` keeps its old content, and the exit status tells.
#![allow(unsafe_code, reason = "the standard library can neither send signals nor set limits")]

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use crate::support::*;

fn with_old_output() -> Scratch {
    let here = Scratch::new();
    here.write("out", "old");
    here
}

fn wait_until(mut condition: impl FnMut() -> bool) {
    assert!((0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    }));
}

fn signal(child: &Child, signal: i32) {
    // SAFETY: it takes no pointers, and the process is our own child, not yet waited for.
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
}

#[test]
fn a_signal_leaves_the_old_output() {
    for (number, status) in [(libc::SIGINT, Some(130)), (libc::SIGTERM, Some(143)), (libc::SIGKILL, None)] {
        let here = with_old_output();
        let mut child = here.spawn("solve -o out --report report.json");
        let mut stdin = child.stdin.take().unwrap();
        writeln!(stdin, "{PUZZLE}").unwrap();
        wait_until(|| here.names().iter().any(|name| here.read(name).starts_with(SOLUTION)));
        signal(&child, number);
        let ran = finish(child);
        assert_eq!((ran.status, here.read("out").as_str()), (status, "old"));
        if status.is_some() {
            ran.says("1 (1 unique)");
            assert_eq!(here.names(), ["out"]);
        }
    }
}

/// A run that has begun to write, and cannot end before its output is read.
fn blocked_on_its_output(here: &Scratch, options: &str) -> Child {
    let mut child =
        here.write("in", format!("{PUZZLE}\n").repeat(60_000)).spawn(&format!("solve in -j 1{options}"));
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 82]).unwrap();
    child
}

#[test]
fn ctrl_c_is_answered_even_while_the_output_is_blocked() {
    let mut child = blocked_on_its_output(&Scratch::new(), "");
    std::thread::sleep(Duration::from_millis(200));
    signal(&child, libc::SIGINT);
    wait_until(|| child.try_wait().unwrap().is_some());
    finish(child).exits(130).says("puzzles/s");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = blocked_on_its_output(&Scratch::new(), "");
    drop(child.stdout.take());
    assert_eq!(finish(child).exits(0).err, "");
}

#[test]
fn an_input_cut_short_while_mapped_is_reported() {
    for length in [0, 60_000 * 82 - 82] {
        let here = Scratch::new();
        let child = blocked_on_its_output(&here, " --report report.json");
        File::options().write(true).open(here.path("in")).unwrap().set_len(length).unwrap();
        finish(child).exits(2).says("truncated");
        assert_eq!(here.names(), ["in"]);
    }
}

#[test]
fn a_write_error_leaves_the_old_output() {
    let here = with_old_output();
    let mut command = here.copy("datasets/easy.txt").command("solve easy.txt -o out");
    let limit = libc::rlimit { rlim_cur: 4096, rlim_max: 4096 };
    // SAFETY: the closure only makes one system call, with a pointer to its own data.
    unsafe { command.pre_exec(move || Ok(_ = libc::setrlimit(libc::RLIMIT_FSIZE, &raw const limit))) };
    finish(command.spawn().unwrap()).refuses("cannot write out: File too large");
    assert_eq!((here.read("out").as_str(), here.names().len()), ("old", 2));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    for format in ["line", "npy", "npz"].into_iter().chain(cfg!(feature = "parquet").then_some("parquet")) {
        let ran = Scratch::new().pipe(&format!("solve -o /dev/full --format {format}"), PUZZLE);
        assert_eq!(ran.exits(2).says("cannot write /dev/full: No space left").err.lines().count(), 1);
    }
}

#[test]
fn devices_and_named_pipes_are_written_directly() {
    let here = Scratch::new();
    here.pipe("solve -o /dev/stdout", PUZZLE).exits(0).prints(&format!("{SOLUTION}\n"));
    assert!(Command::new("mkfifo").arg(here.path("fifo")).status().unwrap().success());
    let child = here.write("in", PUZZLE).spawn("solve in -o fifo");
    assert_eq!(here.read("fifo"), format!("{SOLUTION}\n"));
    finish(child).exits(0);
    assert!(fs::metadata(here.path("fifo")).unwrap().file_type().is_fifo());

    let child = here.spawn("solve fifo");
    here.write("fifo", PUZZLE);
    finish(child).exits(0).prints(&format!("{SOLUTION}\n"));
}

#[test]
fn a_link_is_followed_and_its_target_keeps_its_permissions() {
    let here = with_old_output();
    fs::set_permissions(here.path("out"), fs::Permissions::from_mode(0o640)).unwrap();
    for (link, target) in [("link", "out"), ("dangling", "new")] {
        symlink(target, here.path(link)).unwrap();
        here.pipe(&format!("solve -o {link}"), PUZZLE).exits(0);
        assert!(here.path(link).is_symlink() && here.read(target).starts_with(SOLUTION));
    }
    assert_eq!(fs::metadata(here.path("out")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn an_output_that_is_an_input_is_refused_by_any_path() {
    let here = Scratch::new();
    symlink("in", here.write("in", PUZZLE).path("soft.json")).unwrap();
    fs::hard_link(here.path("in"), here.path("hard")).unwrap();
    for arguments in [
        "solve in -o ./in",
        "solve in -o hard",
        "solve hard --report soft.json",
        "dedup --against in -o hard",
    ] {
        here.run(arguments).refuses("same file as the input");
    }
    here.run("solve in --report r.json --report ./r.json").refuses("same file as the output");
    let open = || File::options().read(true).append(true).open(here.path("in")).unwrap();
    finish(here.command("solve -o in").stdin(open()).spawn().unwrap()).refuses("same file");
    finish(here.command("solve in").stdout(open()).spawn().unwrap()).refuses("same file");
    assert_eq!((here.read("in").as_str(), here.names().len()), (PUZZLE, 3));
}

#[test]
fn bad_paths_are_refused_before_solving() {
    let here = Scratch::new();
    here.write("in", PUZZLE).run("solve in missing").refuses("missing: No such file");
    here.run("solve in .").refuses("directory");
    here.run("solve in -o nowhere/out").refuses("cannot write nowhere/out");
    here.run("solve in -o .").refuses("directory");
    here.run("solve in --report a.json --report nowhere/r.json").refuses("cannot write nowhere/r.json");
    assert_eq!(here.names(), ["in"]);
}

#[test]
fn an_endless_line_on_standard_input_costs_one_row() {
    let input = format!("{PUZZLE}\n{}\n{PUZZLE}\n", "7".repeat(20 << 20));
    let ran = Scratch::new().pipe("solve", input).exits(1).says("<stdin>:2: the record is over 1 MiB");
    ran.prints(&format!("{SOLUTION}\ninvalid\n{SOLUTION}\n"));
}
