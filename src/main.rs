//! The `sudoku-batch` command.

#[global_allocator]
static ALLOCATOR: sudoku_batch::__Allocator = sudoku_batch::__Allocator;

fn main() -> std::process::ExitCode {
    sudoku_batch::__main()
}
