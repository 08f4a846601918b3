"""Pins what release 81d4b3f added. A change that fails one of these breaks a user's program."""

import json
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest

import sudoku_batch as sb

TESTS = Path(__file__).resolve().parents[2] / "tests"
STORED = TESTS / "stored/81d4b3f"


def lines(name):
    return (STORED / name).read_text().splitlines()


def printed(arguments):
    """What the released command line printed."""
    runs = (TESTS / "released/81d4b3f.txt").read_text(encoding="utf-8").split("\n$ ")
    run = next(run for run in runs if run.splitlines()[0] == arguments)
    return [line[2:] for line in run.splitlines() if line.startswith("> ")]


def members(parts, part):
    return [str(index) for index in np.flatnonzero(parts == part)]


LEVELS = [row.split(",")[1] for row in lines("levels.csv")[1:]]


def test_read(text):
    puzzles, solutions, valid = sb.read(STORED / "in.txt")
    assert (puzzles.dtype, puzzles.shape, solutions) == (np.uint8, (5, 81), None)
    assert valid.tolist() == [True, True, True, False, True] and not puzzles[3].any()
    table = sb.read(str(STORED / "in.csv"), column=2, solution_column="model", size=9)
    assert text(table.solutions)[0].startswith("456918237")
    assert sb.read(STORED / "four.npz").puzzles.shape == (12, 16)
    marks = sb.read(STORED / "marks.parquet")
    assert (marks.puzzles.shape, marks.solutions.shape) == ((2, 729), (2, 81))
    with pytest.raises(FileNotFoundError):
        sb.read(STORED / "missing.txt")


def test_traces_and_difficulty():
    stored = np.load(STORED / "graded.npz")
    steps, techniques = sb.trace(LEVELS, threads=1)
    difficulty = sb.difficulty(LEVELS, threads=1)
    for name, found in (("steps", steps), ("techniques", techniques), ("difficulty", difficulty)):
        assert (found.dtype, found.tolist()) == (stored[name].dtype, stored[name].tolist())
    assert sb.difficulty(lines("in.txt")[1:3]).tolist() == [-1, -1]


def test_score():
    records = [json.loads(line) for line in lines("replies.jsonl")]
    scores = sb.score([each["puzzle"] for each in records], [each["response"] for each in records], threads=1)
    assert [each.dtype for each in scores] == [np.bool_, np.int64, np.int64]
    found = [[str(value).lower() for value in row] for row in zip(*scores, strict=True)]
    assert found == [row.split(",")[1:4] for row in lines("scores.csv")[1:]]
    chat = [{"role": "user", "content": "Solve it."}, {"role": "assistant", "content": records[0]["response"]}]
    assert sb.score([records[0]["puzzle"]], [chat]).correct.tolist() == [True]


def test_random_streams(text):
    assert sb.fill(LEVELS, (40, 81), seed=1, threads=1) == lines("filled.txt")
    assert sb.minimize(lines("filled.txt"), seed=2, threads=1) == lines("minimized.txt")
    assert sb.minimize(lines("in.txt")[1:3], seed=1) == [None, None]
    parts = sb.split(LEVELS, [1, 1], seed=3, by="exact", threads=1)
    assert (parts.dtype, members(parts, 1)) == (np.int64, lines("exact-1.txt"))
    copies = sb.shuffle(lines("fine.txt")[1:], copies=2, with_original=True, seed=2, start=1)
    assert copies == printed("shuffle fine.txt --seed 2 --copies 2 --with-original --where index=1 --size 9")
    assert sb.dedup([*copies, *LEVELS[:2]], against=LEVELS[:1], threads=1).tolist() == [0, 4]
    recorded = printed("generate 2 --seed 1 --size 9 --fields puzzle,difficulty,steps")
    assert text(sb.generate(1, seed=1, start=1)) == [recorded[1].split()[0]]


def test_solve_marks_bad_rows():
    solved = sb.solve(lines("in.txt"), solver="single", errors="mark")
    assert solved.status.tolist() == ["unique", "multiple", "unsolvable", "invalid", "unique"]
    assert solved.solutions[0] == printed("solve in.txt --solver single")[0]


def test_other_kinds():
    six = lines("six.txt")
    assert sb.generate(12, seed=1, size=6).tolist() == sb.read(STORED / "six.txt").puzzles.tolist()
    assert sb.solve(sb.generate(12, seed=1, size=6)).solutions.tolist() == np.load(STORED / "six.npy").tolist()
    assert sb.shuffle(six, seed=1) == printed("shuffle six.txt --seed 1")
    assert sb.fill(six, (14, 36), seed=1) == lines("six-filled.txt")
    assert sb.minimize(lines("six-filled.txt"), seed=1) == printed("minimize six-filled.txt --seed 1")
    assert members(sb.split(six, [1, 1], seed=1), 1) == lines("six-1.txt")
    forms = [row.split()[1] for row in printed("solve six.txt --size 6 --fields solution,canonical")]
    assert sb.canonical(six) == forms
    for name in ("four.csv", "marks.csv"):
        puzzles, solutions = zip(*(row.split(",") for row in lines(name)[1:]), strict=True)
        assert sb.solve(puzzles).solutions == list(solutions)
        assert sb.count(puzzles).tolist() == [1] * len(puzzles)


@pytest.mark.parametrize(
    "name, arguments",
    [
        ("graded.parquet", ["levels.csv", "--fields", "puzzle,rating,difficulty,steps,techniques"]),
        ("four.parquet", ["four.csv"]),
        ("marks.parquet", ["marks.csv"]),
    ],
)
def test_other_programs_read_new_files_as_they_read_the_stored_ones(cli, tmp_path, name, arguments):
    cli("solve", STORED / arguments[0], *arguments[1:], "-o", tmp_path / name)
    assert pq.read_table(tmp_path / name).equals(pq.read_table(STORED / name))
