import multiprocessing
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import sudoku_batch

EMPTY = "." * 81
CLASH = "11" + "." * 79


def test_solutions_keep_their_clues_and_the_rules(puzzles, solutions):
    assert ((puzzles == 0) | (puzzles == solutions)).all()
    rows = solutions.reshape(-1, 9, 9)
    boxes = rows.reshape(-1, 3, 3, 3, 3).swapaxes(2, 3).reshape(-1, 9, 9)
    for units in (rows, rows.swapaxes(1, 2), boxes):
        assert (np.sort(units) == np.arange(1, 10)).all()


@pytest.mark.parametrize("dtype", ["u1", "i1", ">i2", "u4", "i8"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_arrays_come_back_in_their_own_form(puzzles, solutions, dtype, shape):
    given = np.asfortranarray(puzzles.astype(dtype).reshape(shape))[::-2]
    solved = sudoku_batch.solve(given)
    assert (solved.solutions.dtype, solved.solutions.shape) == (given.dtype, given.shape)
    assert (solved.solutions.reshape(-1, 81) == solutions[::-2]).all()
    assert solved.report["status"]["unique"] == solved.report["latency_ns"]["count"] == 150


@pytest.mark.parametrize("container", [list, tuple, iter, np.array])
def test_strings_come_back_as_strings(puzzles, solutions, text, container):
    solved = sudoku_batch.solve(container([text(puzzles)[0], CLASH, EMPTY]))
    assert solved.status.tolist() == ["unique", "unsolvable", "multiple"]
    assert solved.solutions[:2] == [text(solutions)[0], None]
    assert solved.solutions[2].startswith("123456789456789123")


def test_nested_lists_and_no_puzzles(puzzles, solutions):
    assert (sudoku_batch.solve(puzzles.reshape(-1, 9, 9).tolist()).solutions.reshape(-1, 81) == solutions).all()
    assert sudoku_batch.solve([]).solutions == []
    assert sudoku_batch.solve(puzzles[:0]).solutions.shape == sudoku_batch.generate(0, seed=1).shape == (0, 81)


def test_numpy_integers_are_arguments_like_any_other(puzzles):
    small = np.int16(100)
    assert (
        sudoku_batch.shuffle(puzzles, copies=small, seed=small)
        == sudoku_batch.shuffle(puzzles, copies=100, seed=100)
    ).all()
    assert sudoku_batch.generate(np.int8(5), seed=np.uint8(1), threads=np.int8(1)).shape == (5, 81)


def test_a_few_puzzles_take_the_single_solver_and_get_the_same_answers(puzzles, solutions):
    for count, asked, used in [(1, "lanes", "single"), (32, "lanes", "single"), (33, "lanes", "lanes")]:
        solved = sudoku_batch.solve(puzzles[:count], solver=asked)
        assert (solved.solutions == solutions[:count]).all()
        assert (solved.report["solver"], solved.report["latency_ns"]["count"]) == (used, count)
    assert (sudoku_batch.solve(puzzles, solver="single").solutions == solutions).all()


def test_options(puzzles, solutions):
    assert (sudoku_batch.solve(puzzles[:9], solver="backtrack", threads=1).solutions == solutions[:9]).all()
    assert set(sudoku_batch.solve(puzzles, any=True).status) == {"solved"}
    assert sudoku_batch.count([EMPTY, CLASH], limit=500).tolist() == [500, 0]
    assert sudoku_batch.count([EMPTY], limit=2**60, timeout=0.001).tolist() == [-1]


@pytest.mark.parametrize("dtype, value", [("u1", 10), ("i1", -1), ("i8", 257)])
def test_a_wrong_value_names_the_first_row(puzzles, dtype, value):
    wrong = np.tile(puzzles, (40, 1)).astype(dtype)
    wrong[[7001, 11000], 4] = value
    with pytest.raises(ValueError, match=f"row 7001: cell 5 is {value}"):
        sudoku_batch.solve(wrong)


@pytest.mark.parametrize(
    "given, message",
    [
        ([EMPTY, EMPTY[1:]], "row 1: 80 cells"),
        ([EMPTY, None], "row 1: expected a string"),
        ([[0] * 81, [0] * 80], r"row 1: shape \(80,\)"),
        (np.zeros((3, 80), int), r"row 0: shape \(80,\)"),
        (np.zeros((3, 81), bool), "integers"),
        (np.full((3, 81), 0.5), "row 0: cell 1 is 0.5"),
        (EMPTY, "in a list"),
    ],
)
def test_a_wrong_shape_is_named(given, message):
    with pytest.raises((ValueError, TypeError), match=message):
        sudoku_batch.rate(given)


@pytest.mark.parametrize("options", [{"clues": 16}, {"rating": "trial3"}, {"symmetry": "x"}, {"seed": -1}])
def test_bad_targets_are_refused(options):
    with pytest.raises(ValueError):
        sudoku_batch.generate(1, **options)


def test_the_tools_agree_with_the_command_line(cli, puzzles, text):
    stdin = "\n".join(text(puzzles)).encode()
    assert text(puzzles) == cli("generate", 300, "--seed", 5).split()
    made = sudoku_batch.generate(4, seed=2, clues=(28, 30), rating="singles", symmetry="mirror")
    arguments = ["--clues", "28-30", "--rating", "singles", "--symmetry", "mirror"]
    assert text(made) == cli("generate", 4, "--seed", 2, *arguments).split()
    copies = cli("shuffle", "--copies", 3, "--seed", 9, stdin=stdin).split()
    assert sudoku_batch.shuffle(text(puzzles), copies=3, seed=9) == copies
    assert text(sudoku_batch.shuffle(puzzles[100:], copies=3, seed=9, start=100)) == copies[300:]
    assert sudoku_batch.rate(puzzles).tolist() == cli("solve", "--fields", "rating", stdin=stdin).split()
    assert text(sudoku_batch.canonical(puzzles)) == cli("solve", "--fields", "canonical", stdin=stdin).split()
    assert sudoku_batch.rate([EMPTY]).tolist() == [""]


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_forked_child_can_solve(puzzles, solutions):
    with multiprocessing.get_context("fork").Pool(2) as pool:
        results = pool.map_async(sudoku_batch.solve, [puzzles] * 4).get(timeout=60)
    assert all((solved.solutions == solutions).all() for solved in results)


def test_other_threads_run_meanwhile_and_ctrl_c_is_answered():
    # The count would take for ever, and only a thread that gets the GIL can stop it.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        sudoku_batch.count([EMPTY], limit=2**60, timeout=60)


def run_example(root, name, *arguments):
    command = [sys.executable, root / "examples" / name, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_batched_map_example(root):
    rows = [line.split() for line in run_example(root, "batched_map.py").splitlines()]
    assert [row[1] for row in rows] == ["unique", "unique", "unique", "unsolvable"]


def test_the_training_arrays_example(root, tmp_path):
    run_example(root, "training_arrays.py", root / "datasets/sample.csv", tmp_path / "t.npz", "--copies", "2")
    arrays = np.load(tmp_path / "t.npz")
    assert arrays["x"].shape == (2000, 9, 9)
    assert (sudoku_batch.solve(arrays["x"]).solutions == arrays["y"]).all()


def test_ctrl_c_is_answered_within_a_call_on_a_few_puzzles():
    """The calling thread does such work itself. Left alone, this count would take minutes."""
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        sudoku_batch.count(["." * 36] * 32, limit=10**12)
