"""Runs docs/recipes.md as it is written."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sudoku_batch as sb


@pytest.fixture
def follow(root, binary, tmp_path):
    """Runs the commands under a heading, and returns what they print."""
    for name in ("datasets", "examples"):
        (tmp_path / name).symlink_to(root / name)
    path = os.pathsep.join([str(binary.parent), str(Path(sys.executable).parent), os.environ["PATH"]])

    def follow(heading):
        section = (root / "docs/recipes.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
        (script,) = re.findall(r"```sh\n(.*?)```", section, re.DOTALL)
        options = {"cwd": tmp_path, "env": {**os.environ, "PATH": path}, "capture_output": True, "text": True}
        done = subprocess.run(["bash", "-euo", "pipefail", "-c", script], check=False, **options)
        assert done.returncode == 0 and "warning" not in done.stderr, done.stderr
        return done.stdout

    return follow


def test_every_recipe_has_its_test(root):
    assert (root / "docs/recipes.md").read_text().count("\n## ") == Path(__file__).read_text().count(
        ' follow("'
    ) - 1


def test_a_training_set(follow, tmp_path):
    follow("A training set from a Kaggle-style CSV")
    train, test = sb.read(tmp_path / "train.npz"), sb.read(tmp_path / "test.csv")
    assert len(train.puzzles) + 8 * len(test.puzzles) == 8000 and 70 < len(test.puzzles) < 130
    assert len(sb.dedup(test.puzzles, against=train.puzzles)) == len(test.puzzles)


def test_a_small_hard_set(follow, tmp_path):
    follow("A small, hard, heavily augmented set")
    folder = tmp_path / "data/train"
    arrays = {path.stem.removeprefix("all__"): np.load(path) for path in folder.glob("*.npy")}
    puzzles, solutions = (arrays[name] - 1 for name in ("inputs", "labels"))
    assert puzzles.shape == (10100, 81) and (sb.solve(puzzles).solutions == solutions).all()
    assert (puzzles[::101] == sb.read(tmp_path / "few.csv").puzzles).all()
    assert sb.difficulty(puzzles[1::101]).min() >= 20
    for name, expected in [
        ("puzzle_indices", range(10101)),
        ("group_indices", range(0, 10101, 101)),
        ("puzzle_identifiers", [0] * 10100),
    ]:
        assert arrays[name].dtype == np.int32 and arrays[name].tolist() == list(expected)
    description = json.loads((folder / "dataset.json").read_text())
    assert [description[key] for key in ("seq_len", "vocab_size", "total_groups", "sets")] == [
        81,
        11,
        100,
        ["all"],
    ]


def test_killers(follow):
    lines = follow("Killers for reinforcement learning").splitlines()
    assert lines[1].startswith("The cells R1C1, ") and lines[-2:] == ["with cages: 1.00", "without: 0.00"]


def test_across_sizes(follow, tmp_path):
    follow("Training on one size, and testing on another")
    assert np.load(tmp_path / "predictions.npy").shape == (10, 256)
    assert json.loads((tmp_path / "scores.json").read_text())["counts"]["boards_right"] >= 5


def test_an_evaluation(follow, tmp_path):
    follow("An evaluation by difficulty")
    groups = json.loads((tmp_path / "scores.json").read_text())["groups"]
    assert [group["values"] for group in groups] == [["<2.5"], ["2.5 to <4.5"], [">=4.5"]]
    assert [group["boards_right"] / group["boards"] for group in groups] == [1, 1, 0]


def test_a_spread_of_clues(follow, tmp_path):
    follow("An even spread of clues")
    puzzles, solutions, _ = sb.read(tmp_path / "spread.npz")
    counts = np.bincount((puzzles != 0).sum(axis=1))
    assert len(counts) == 35 and (abs(counts[29:] / len(puzzles) - 1 / 18) < 0.02).all()
    assert sb.score(puzzles, solutions).correct.all()


def test_solving_order(follow, root, tmp_path):
    follow("Cells in solving order")
    sequences, puzzles = np.load(tmp_path / "sequences.npy"), sb.read(root / "datasets/typical.txt").puzzles
    assert sequences.shape == (2000, 325) and (sequences[:, 0] == (puzzles != 0).sum(axis=1)).all()
    rows, columns, digits, techniques = sequences[:, 1:].reshape(-1, 81, 4).transpose(2, 0, 1)
    assert ((techniques == 0) == (np.arange(81) < sequences[:, :1])).all()
    assert (np.take_along_axis(sb.solve(puzzles).solutions, 9 * rows + columns, axis=1) == digits).all()
    assert (
        np.diff(np.take_along_axis(sb.trace(puzzles).steps.astype(int), 9 * rows + columns, axis=1)) >= 0
    ).all()


def test_rewards(follow, tmp_path):
    assert follow("A reward for each reply") == "1.00 0.27 0.00 0.00\n"
    assert (tmp_path / "scores.csv").read_text().count(",true,") == 2000


def test_four_by_four(follow, tmp_path):
    by_rows, by_classes, rewards = follow("4x4 puzzles for reinforcement learning").splitlines()
    train, test = (sb.read(tmp_path / name).puzzles for name in ("train.csv", "test.csv"))
    assert len(train) + len(test) == 1000 and len(sb.dedup(test, against=train)) == len(sb.dedup(test)) > 0
    assert int(by_rows.split()[3]) > 50 and f" 0 of {len(test)} " in by_classes
    share = np.mean(((test == 0) & (sb.solve(test).solutions == 1)).sum(axis=1) / 8) / 2
    assert rewards == f"{len(test)} rewards, with a mean of {share:.2f}"


def test_an_even_sample(follow, tmp_path):
    follow("An even sample across bands of the rating")
    ratings = sb.explainer(sb.read(tmp_path / "even.csv").puzzles)
    assert np.histogram(ratings, [0, 2.5, 4.5, 7, 8, 9.5, 20])[0].tolist() == [20] * 6


def test_low_clue_puzzles(follow, tmp_path):
    follow("Growing a set of low-clue puzzles")
    known, new = (sb.read(tmp_path / name).puzzles for name in ("known.txt", "new.txt"))
    assert len(sb.dedup(known)) == len(known) > 500 and not sb.check(known, minimal=True).astype(bool).any()
    assert len(new) > 0 and (new != 0).sum(axis=1).max() == 19


def test_climbing(follow, tmp_path):
    follow("Climbing towards hard puzzles")
    found, train, test = (pd.read_csv(tmp_path / f"{name}.csv", dtype=str) for name in ("all", "train", "test"))
    assert len(sb.dedup(found.puzzle)) == len(found) == len(train) + len(test) > 100
    assert (sb.explainer(found.puzzle[::20]) == found.explainer[::20].astype(float)).all()
    assert len(test) > 0 and not set(train.seed) & set(test.seed) and found.seed.nunique() == 6


def test_a_symmetric_set(follow, root, tmp_path):
    follow("A symmetric set in a band of the rating")
    puzzles = sb.read(tmp_path / "book.csv").puzzles
    assert len(sb.dedup(puzzles, against=sb.read(root / "datasets/typical.txt").puzzles)) == 100
    assert ((puzzles == 0) == (puzzles[:, ::-1] == 0)).all() and set(sb.explainer(puzzles)) == {4.2, 4.4}
