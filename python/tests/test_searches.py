"""`neighbours` and `explainer`."""

import signal
import threading

import numpy as np
import pandas as pd
import pytest

import sudoku_batch as sb


def test_neighbours_are_those_of_the_command_line(cli, puzzles, text):
    seeds = puzzles[:40]
    found = sb.neighbours(seeds)
    rows = [f"{index} {puzzle}" for index, puzzle in zip(found.index, text(found.puzzles), strict=True)]
    assert rows == cli("neighbours", stdin="\n".join(text(seeds)).encode()).splitlines()
    index, strings = sb.neighbours(text(seeds[:2]), threads=1)
    assert strings == text(found.puzzles[found.index < 2]) and set(index) == {0, 1}
    assert sb.neighbours(seeds.reshape(-1, 9, 9), add=0).puzzles.shape == (0, 9, 9)
    with pytest.raises(ValueError, match="from 1 to 3"):
        sb.neighbours(seeds, remove=4)
    with pytest.raises(ValueError, match="4x4"):
        sb.neighbours(sb.generate(1, seed=1, size=4))


def test_the_explainer_rating_is_a_float_everywhere(cli, root, tmp_path):
    rated = pd.read_csv(root / "tests/inputs/explainer.csv", dtype={"puzzle": str})[::5]
    puzzles, expected = [*rated.puzzle, "." * 81], np.array([*rated.er, np.nan])
    np.testing.assert_array_equal(sb.explainer(puzzles), expected, strict=True)
    np.testing.assert_array_equal(sb.explainer(puzzles[-3:]), expected[-3:], strict=True)
    pd.DataFrame({"puzzle": puzzles}).to_parquet(tmp_path / "in.parquet")
    readers = {
        "npz": np.load,
        "parquet": pd.read_parquet,
        "csv": pd.read_csv,
        "jsonl": lambda path: pd.read_json(path, lines=True, precise_float=True),
    }
    for extension, read in readers.items():
        path = tmp_path / f"out.{extension}"
        cli("solve", tmp_path / "in.parquet", "--keep", "--fields", "explainer", "-o", path)
        np.testing.assert_array_equal(np.asarray(read(path)["explainer"]), expected, strict=True)


def test_ctrl_c_stops_a_long_search_and_its_helpers(puzzles, root):
    hard = sb.read(root / "datasets/hard.txt").puzzles
    for search in (
        lambda: sb.neighbours(puzzles[:1], remove=3, add=3),
        lambda: sb.explainer(np.tile(hard, (999, 1))),
    ):
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            search()
