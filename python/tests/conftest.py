import os
import subprocess
from pathlib import Path

import pytest

import sudoku_batch

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def binary():
    # As the Rust tests build it, so that after `cargo test` nothing is compiled again.
    subprocess.run(["cargo", "test", "--quiet", "--locked", "--no-run", "--test", "cli"], cwd=ROOT, check=True)
    return Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug" / "sudoku-batch"


@pytest.fixture(scope="session")
def cli(binary):
    """Runs the command line, and returns what it wrote."""

    def run(*arguments, status=0, stdin=b""):
        done = subprocess.run([binary, *map(str, arguments), "-q"], input=stdin, capture_output=True, check=False)
        assert done.returncode == status, done.stderr
        return done.stderr.decode() if status == 2 else done.stdout.decode()

    return run


@pytest.fixture(scope="session")
def puzzles():
    return sudoku_batch.generate(300, seed=5)


@pytest.fixture(scope="session")
def solutions(puzzles):
    return sudoku_batch.solve(puzzles).solutions


@pytest.fixture(scope="session")
def text():
    return lambda grids: ["".join(map(str, row)).replace("0", ".") for row in grids.reshape(-1, 81)]
