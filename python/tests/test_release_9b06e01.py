"""Pins what release 9b06e01 offered. A change that fails one of these breaks a user's program."""

from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest

import sudoku_batch as sb

TESTS = Path(__file__).resolve().parents[2] / "tests"
STORED = TESTS / "stored/9b06e01"
PUZZLES = [line for line in (STORED / "in.txt").read_text().split() if len(line) == 81]
ROWS = [row.split(",") for row in (STORED / "solve.csv").read_text().split()[1:]]


def printed(arguments):
    """What the released command line printed."""
    runs = (TESTS / "released/9b06e01.txt").read_text(encoding="utf-8").split("\n$ ")
    run = next(run for run in runs if run.startswith(arguments))
    return [line[2:] for line in run.splitlines() if line.startswith("> ")]


def test_solve():
    solved = sb.solve(PUZZLES, solver="backtrack", timeout=3600, threads=2)
    assert isinstance(solved, sb.Solved) and isinstance(sb.__version__, str)
    assert solved.solutions == [solution or None for puzzle, solution, _ in ROWS if puzzle]
    assert solved.status.tolist() == ["unique", "multiple", "unsolvable", "unique"]
    assert (solved.report["schema"], solved.report["kind"], solved.report["puzzles"]) == (1, "solve", 4)
    assert repr(solved) == "<Solved: 1 multiple, 2 unique, 1 unsolvable>"
    assert sb.solve(PUZZLES[:1], any=True).status.tolist() == ["solved"]


def test_count_rate_and_canonical():
    counts = sb.count(PUZZLES, limit=5, timeout=3600, threads=1)
    assert (counts.dtype, counts.tolist()) == (np.int64, [1, 5, 0, 1])
    assert sb.rate(PUZZLES, threads=1).tolist() == ["locked", "", "", "trial1"]
    forms = [line.split()[1] for line in (STORED / "solve-three.txt").read_text().splitlines()]
    assert sb.canonical(PUZZLES, threads=1) == [form for form in forms if form != "invalid"]


def test_shuffle_and_generate(text):
    copies = printed("shuffle in.txt --seed 1")
    assert sb.shuffle(PUZZLES[:3], seed=1, threads=1) == copies[:3]
    assert sb.shuffle(PUZZLES[3:], copies=2, seed=1, start=4)[0] == copies[4]
    made = sb.generate(3, seed=1, threads=1)
    assert (made.dtype, made.shape, text(made)) == (np.uint8, (3, 81), printed("generate 3 --seed 1"))
    made = sb.generate(2, seed=3, clues=(26, 32), rating="singles", symmetry="rotate180")
    assert text(made) == [line.split()[1] for line in printed("generate 2 --seed 3")]
    assert (sb.generate(2, seed=2, clues=30) != 0).sum(axis=1).tolist() == [30, 30]


def test_errors_keep_their_types():
    for call in (lambda: sb.solve(["123"]), lambda: sb.solve(PUZZLES, solver="x"), lambda: sb.generate(-1)):
        with pytest.raises(ValueError):
            call()
    with pytest.raises(TypeError):
        sb.solve(PUZZLES[0])


def test_other_programs_read_new_files_as_they_read_the_stored_ones(cli, tmp_path, text):
    for name in ("solve.parquet", "solve.zstd.parquet"):
        cli("solve", STORED / "in.txt", "-o", tmp_path / name, status=1)
        assert pq.read_table(tmp_path / name).equals(pq.read_table(STORED / name))
    solutions = [solution or "." * 81 for _, solution, _ in ROWS]
    assert text(np.load(STORED / "solve.npy")) == text(np.load(STORED / "solve.npz")["solution"]) == solutions
