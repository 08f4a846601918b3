//! Whatever goes wrong, `-o` keeps its old content, and the exit status tells.
#![allow(unsafe_code, reason = "the standard library can neither send signals nor set limits")]

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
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

/// A shell's background job would otherwise pass on that it is ignored.
pub fn hearing_ctrl_c(command: Command) -> Child {
    limited(command, libc::RLIMIT_CORE as _, 0)
}

pub fn signal(child: &Child, signal: i32) {
    // SAFETY: it takes no pointers, and the process is our own child, not yet waited for.
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
}

/// Starts the command under one limit, and with SIGINT as a foreground job has it.
fn limited(mut command: Command, resource: i32, most: libc::rlim_t) -> Child {
    let limit = libc::rlimit { rlim_cur: most, rlim_max: most };
    let prepare = move || {
        // SAFETY: two system calls, and the one pointer is to the closure's own data.
        unsafe {
            (libc::setrlimit(resource as _, &raw const limit), libc::signal(libc::SIGINT, libc::SIG_DFL))
        };
        Ok(())
    };
    // SAFETY: the closure only makes system calls.
    unsafe { command.pre_exec(prepare) }.spawn().unwrap()
}

#[test]
fn an_ignored_interrupt_stays_ignored() {
    let here = Scratch::new();
    let mut command = here.command("solve");
    // SAFETY: the closure only makes one system call.
    unsafe { command.pre_exec(|| Ok(_ = libc::signal(libc::SIGINT, libc::SIG_IGN))) };
    let mut child = command.spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{PUZZLE}").unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 82]).unwrap();
    signal(&child, libc::SIGINT);
    writeln!(child.stdin.as_mut().unwrap(), "{PUZZLE}").unwrap();
    finish(child).exits(0).prints(&format!("{SOLUTION}\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_a_clean_failure() {
    // An emulator needs more than the limit for itself.
    if std::env::var_os("SUDOKU_BATCH_RUNNER").is_none() {
        let here = with_old_output();
        let command = here
            .write("in", format!("{PUZZLE}\n").repeat(400_000))
            .command("bench in -j 1 --report report.json");
        finish(limited(command, libc::RLIMIT_DATA as _, 48 << 20)).refuses("out of memory");
        assert_eq!(here.names(), ["in", "out"]);
    }
}

#[test]
fn a_missing_temporary_folder_is_named() {
    let here = Scratch::new();
    here.write("in", PUZZLE).run("solve in -o in.npz").exits(0);
    for arguments in ["solve in -o out.npz", "solve in.npz"] {
        finish(here.command(arguments).env("TMPDIR", "nowhere").spawn().unwrap())
            .refuses("a temporary file in nowhere (see TMPDIR)");
    }
}

#[test]
fn streams_that_do_not_block_are_waited_for() {
    let (mut feed, input) = UnixStream::pair().unwrap();
    let (mut drain, output) = UnixStream::pair().unwrap();
    [&input, &output].iter().for_each(|stream| stream.set_nonblocking(true).unwrap());
    let here = Scratch::new();
    let child =
        here.command("solve").stdin(OwnedFd::from(input)).stdout(OwnedFd::from(output)).spawn().unwrap();
    writeln!(feed, "{PUZZLE}").unwrap();
    drain.read_exact(&mut [0; 82]).unwrap();
    // Far more than the output can hold before it is read.
    std::thread::spawn(move || feed.write_all(format!("{PUZZLE}\n").repeat(10_000).as_bytes()));
    std::thread::sleep(Duration::from_millis(200));
    assert_eq!(std::io::read_to_string(drain).unwrap(), format!("{SOLUTION}\n").repeat(10_000));
    finish(child).exits(0);
}

#[test]
fn a_signal_leaves_the_old_output() {
    let by_itself = [libc::SIGINT, libc::SIGKILL, libc::SIGUSR1, libc::SIGUSR2, libc::SIGXCPU];
    for (number, status) in
        by_itself.map(|number| (number, None)).into_iter().chain([(libc::SIGTERM, Some(143))])
    {
        let here = with_old_output();
        let mut child = limited(here.command("solve -o out --report report.json"), libc::RLIMIT_CORE as _, 0);
        let mut stdin = child.stdin.take().unwrap();
        writeln!(stdin, "{PUZZLE}").unwrap();
        wait_until(|| here.names().iter().any(|name| here.read(name).starts_with(SOLUTION)));
        signal(&child, number);
        assert_eq!(child.wait().unwrap().signal(), Some(number).filter(|_| status.is_none()));
        let ran = finish(child);
        assert_eq!((ran.status, here.read("out").as_str()), (status, "old"));
        if number != libc::SIGKILL {
            ran.says("1 (1 unique)");
            assert_eq!(here.names(), ["out"]);
        }
    }
}

const ROWS: usize = 100_000;

/// A run that has begun to write, and cannot end before its output is read.
fn blocked_on_its_output(here: &Scratch, options: &str) -> Child {
    let command =
        here.write("in", format!("{PUZZLE}\n").repeat(ROWS)).command(&format!("solve in -j 1{options}"));
    let mut child = limited(command, libc::RLIMIT_CORE as _, 0);
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 82]).unwrap();
    child
}

#[test]
fn ctrl_c_is_answered_even_while_the_output_is_blocked() {
    let mut child = blocked_on_its_output(&Scratch::new(), "");
    std::thread::sleep(Duration::from_millis(200));
    signal(&child, libc::SIGINT);
    wait_until(|| child.try_wait().unwrap().is_some());
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGINT));
    finish(child).says("puzzles/s");
}

/// Left alone, each of these would spend minutes or years on its input.
#[test]
fn ctrl_c_is_answered_within_a_long_job() {
    let here = Scratch::new();
    here.write("nine", ".".repeat(81)).write("marks", "123456789".repeat(81));
    here.write("six", format!("{}\n", ".".repeat(36)).repeat(200));
    for arguments in [
        "count nine --limit 9999999999999",
        "count marks --limit 9999999999999",
        "count six --limit 9999999999999",
        "count nine --limit 9999999999999 --list -o /dev/null",
        "count six --limit 9999999999999 --list -o /dev/null",
        "generate 1000 --seed 1 --clues 20",
    ] {
        let command = here.command(&format!("{arguments} --report report.json"));
        let mut child = limited(command, libc::RLIMIT_CORE as _, 0);
        // The report's temporary file shows that the signals are being handled.
        wait_until(|| here.names().len() > 3);
        std::thread::sleep(Duration::from_millis(100));
        signal(&child, libc::SIGINT);
        wait_until(|| child.try_wait().unwrap().is_some());
        assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGINT), "{arguments}");
        assert_eq!(here.names().len(), 3, "{arguments}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = blocked_on_its_output(&Scratch::new(), "");
    drop(child.stdout.take());
    assert_eq!(finish(child).exits(0).err, "");
}

#[test]
fn an_input_cut_short_is_reported_mapped_or_not() {
    for (length, options) in
        [0, ROWS as u64 * 82 - 82].into_iter().flat_map(|length| [(length, ""), (length, " --no-mmap")])
    {
        let here = Scratch::new();
        let child = blocked_on_its_output(&here, &format!("{options} --report report.json"));
        File::options().write(true).open(here.path("in")).unwrap().set_len(length).unwrap();
        finish(child).exits(2).says("truncated");
        assert_eq!(here.names(), ["in"]);
    }
}

#[test]
fn a_write_error_leaves_the_old_output() {
    let here = with_old_output();
    let command = here.copy("datasets/easy.txt").command("solve easy.txt -o out");
    finish(limited(command, libc::RLIMIT_FSIZE as _, 4096)).refuses("cannot write out: File too large");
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
    here.run("solve in -o nowhere/out").refuses("cannot write nowhere/out");
    here.run("solve in -o .").refuses("directory");
    here.run("solve in --report a.json --report nowhere/r.json").refuses("cannot write nowhere/r.json");
    assert_eq!(here.names(), ["in"]);
}

#[test]
fn an_endless_line_on_standard_input_costs_one_row() {
    let input = format!("{PUZZLE}\n{}\n{PUZZLE}\n", "7".repeat(20 << 20));
    let ran = Scratch::new().pipe("solve", input).exits(1).says("<stdin>:2: the record is over 16 MiB");
    ran.prints(&format!("{SOLUTION}\ninvalid\n{SOLUTION}\n"));
}
