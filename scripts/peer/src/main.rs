//! Does our jobs with the `sudoku` crate, for `scripts/compare`.

use std::error::Error;
use std::io::{BufWriter, Write};

use sudoku::Sudoku;

const USAGE: &str = "usage: peer solve|any|count|canonical FILE, or peer generate N";
const COUNT_LIMIT: usize = 1_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, argument] = arguments.as_slice() else { return Err(USAGE.into()) };
    let mut out = BufWriter::with_capacity(1 << 18, std::io::stdout().lock());
    if job == "generate" {
        for _ in 0..argument.parse()? {
            writeln!(out, "{}", Sudoku::generate_with_symmetry(sudoku::Symmetry::None))?;
        }
        return Ok(out.flush()?);
    }
    for line in std::fs::read_to_string(argument)?.lines() {
        let puzzle = Sudoku::from_str_line(line)?;
        match job.as_str() {
            "solve" | "any" => {
                let mut found = [[0; 81]; 2];
                let limit = if job == "any" { 1 } else { 2 };
                if puzzle.solutions_up_to_buffer(&mut found, limit) == 0 {
                    out.write_all(b"unsolvable\n")?;
                } else {
                    out.write_all(&found[0].map(|digit| digit + b'0'))?;
                    out.write_all(b"\n")?;
                }
            }
            "count" => writeln!(out, "{}", puzzle.solutions_count_up_to(COUNT_LIMIT))?,
            "canonical" => match puzzle.canonicalized() {
                Some((canonical, _)) => writeln!(out, "{canonical}")?,
                None => out.write_all(b"-\n")?,
            },
            _ => return Err(USAGE.into()),
        }
    }
    Ok(out.flush()?)
}
