//! Runs the binary in a scratch folder.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

pub const PUZZLE: &str = "...9....7...76..58.7....4...9...13....4.3..2.1.5........347.6.......9...25.....1.";
pub const SOLUTION: &str =
    "546918237321764958978352461692841375784536129135297846813475692467129583259683714";
/// It has six solutions.
pub const MULTIPLE: &str =
    "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";
pub const CLASH: &str = "11...............................................................................";

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Scratch(tempfile::TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub bytes: Vec<u8>,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Scratch {
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    /// Copies a file of the repository here, under its own name.
    pub fn copy(&self, path: &str) -> &Scratch {
        self.write(path.rsplit('/').next().unwrap(), std::fs::read(repository(path)).unwrap())
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.0).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let runner = std::env::var("SUDOKU_BATCH_RUNNER").ok();
        let mut words = runner
            .as_deref()
            .into_iter()
            .chain([env!("CARGO_BIN_EXE_sudoku-batch")])
            .chain(arguments.split(' '));
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn spawn(&self, arguments: &str) -> Child {
        self.command(arguments).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str) -> Ran {
        finish(self.spawn(arguments))
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.spawn(arguments);
        let input = input.as_ref().to_vec();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::spawn(move || stdin.write_all(&input));
        finish(child)
    }
}

pub fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let [out, err] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    Ran { status: output.status.code(), bytes: output.stdout, out, err }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Ran {
        assert_eq!(self.status, Some(status), "{}", self.err);
        self
    }

    #[track_caller]
    pub fn prints(self, expected: &str) -> Ran {
        assert_eq!(self.out, expected, "{}", self.err);
        self
    }

    #[track_caller]
    pub fn says(self, expected: &str) -> Ran {
        assert!(self.err.contains(expected), "{expected:?} is not in:\n{}", self.err);
        self
    }

    #[track_caller]
    pub fn refuses(self, cause: &str) {
        self.exits(2).prints("").says(cause);
    }
}
