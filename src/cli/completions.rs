//! `completions`.

use super::{Exit, interface, print};
use crate::support::error::Result;

/// Print shell completions
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sudoku-batch completions bash > ~/.local/share/bash-completion/completions/sudoku-batch"
)]
pub(super) struct CompletionsArgs {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

impl CompletionsArgs {
    pub fn run(self) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut interface(), "sudoku-batch", &mut script);
        print(&script).map(|()| Exit::Fine)
    }
}
