//! The `sudoku-batch` command.

fn main() -> std::process::ExitCode {
    sudoku_batch::__main()
}
