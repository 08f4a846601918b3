"""4x4, 6x6 and pencilmark puzzles."""

import hashlib
import os

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sudoku_batch as sb

FOUR, SOLVED = "31.22....21..32.", "3142243142131324"


def lines(grids):
    return ["".join(map(str, grid.flat)).replace("0", ".") for grid in grids]


@pytest.mark.parametrize("side", [4, 6])
def test_small_grids_give_what_the_command_line_does(cli, side):
    puzzles = sb.generate(50, size=side, seed=1)
    texts, square = lines(puzzles), puzzles.reshape(-1, side, side).astype(np.int64)

    def same(grids, *arguments):
        assert lines(grids) == cli(*arguments, stdin="\n".join(texts).encode()).split()

    assert puzzles.shape == (50, side * side)
    same(puzzles, "generate", 50, "--size", side, "--seed", 1)
    same(sb.solve(square).solutions, "solve")
    same(sb.canonical(puzzles), "solve", "--fields", "canonical")
    same(sb.shuffle(square, copies=2, seed=3), "shuffle", "--copies", 2, "--seed", 3)
    same(sb.fill(puzzles, 14, seed=3), "fill", "--clues", 14, "--seed", 3)
    same(sb.minimize(puzzles, seed=3), "minimize", "--seed", 3)
    same(puzzles[sb.dedup(texts)], "dedup")
    solutions = sb.solve(square).solutions
    assert (solutions.shape, solutions.dtype) == (square.shape, square.dtype)
    assert sb.solve(texts).solutions == lines(solutions) and sb.score(texts, solutions).correct.all()
    assert (sb.split(puzzles, [1, 1], seed=1) == sb.split(sb.shuffle(puzzles, seed=2), [1, 1], seed=1)).all()
    for function in (sb.rate, sb.difficulty, sb.trace):
        with pytest.raises(ValueError, match=f"does not apply to {side}x{side}"):
            function(puzzles)


def test_small_grids_come_in_any_form():
    rows = [FOUR[at : at + 4] for at in range(0, 16, 4)]
    assert sb.solve([FOUR, FOUR.replace(".", "0"), "\n".join(rows).replace(".", "*")]).solutions == [SOLVED] * 3
    nested = [[int(cell) if cell != "." else "*" for cell in row] for row in rows]
    assert lines(sb.solve([nested, list(FOUR), rows]).solutions) == [SOLVED] * 3
    assert sb.count(np.zeros((1, 4, 4), int)).tolist() == [288]
    replies = [f"<answer>{SOLVED}</answer>", [int(cell) for cell in SOLVED], nested, None]
    assert sb.score([FOUR] * 4, replies).blanks_right.tolist() == [8, 8, 0, 0]


def test_a_call_holds_one_kind(puzzles, text):
    mixed = [FOUR, text(puzzles)[0]]
    assert sb.solve(mixed, errors="mark").status.tolist() == ["invalid", "unique"]
    assert sb.solve([[0] * 16, puzzles[0]], errors="mark").status.tolist() == ["invalid", "unique"]
    assert sb.solve(np.array([[5] + [0] * 15, [0] * 16]), errors="mark").status.tolist() == ["invalid", "multiple"]
    for call, cause in [
        (lambda: sb.solve(mixed), "row 0: a 4x4 puzzle, in a run of 9x9"),
        (lambda: sb.solve(np.full((1, 16), 5)), "row 0: cell 1 is 5, not 0 to 4"),
        (lambda: sb.solve(np.zeros((2, 14, 14), int)), "14x14 puzzles are not supported"),
        (lambda: sb.solve(["." * 1296]), "36x36 puzzles are not supported"),
        (lambda: sb.dedup([FOUR], against=puzzles), "those to hold out are 9x9"),
        (lambda: sb.score([FOUR], puzzles[:1]), "the predictions have 81 cells"),
        (lambda: sb.generate(1, size=7, seed=1), "size must be one of 4, 6, 8, 9"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def test_pencilmarks(root):
    puzzles, solutions, valid = sb.read(root / "datasets/pencilmarks.csv")
    assert puzzles.shape == (100, 729) and valid.all()
    assert (sb.solve(puzzles).solutions == solutions).all() and (sb.count(puzzles.reshape(-1, 81, 9)) == 1).all()
    assert (sb.solve(puzzles.reshape(-1, 9, 9, 9)).solutions == solutions.reshape(-1, 9, 9)).all()
    lists = " ".join(line.replace(".", "") for line in lines(puzzles[0].reshape(81, 9)))
    assert sb.solve([lines(puzzles)[0], lists]).solutions == lines(solutions[:1]) * 2
    assert sb.solve(np.stack([puzzles[0], puzzles[0] > 0]), errors="mark").status.tolist() == ["unique", "invalid"]
    for function in (sb.rate, sb.canonical, sb.dedup, lambda marks: sb.shuffle(marks, seed=1)):
        with pytest.raises(ValueError, match="pencilmark puzzles"):
            function(puzzles)


@pytest.mark.parametrize("side", [4, 6, 16, 25])
def test_arrays_and_parquet_of_every_size(tmp_path, side):
    flat = sb.generate(16, size=side, seed=2, clues=None if side < 9 else side * side * 2 // 3)
    square = flat.reshape(-1, side, side)
    np.save(tmp_path / "flat.npy", flat)
    np.save(tmp_path / "one.npy", square[0])
    np.savez(tmp_path / "square.npz", x=square.astype(np.float32), level=np.arange(len(flat)))
    pq.write_table(pa.table({"x": square.tolist()}), tmp_path / "nested.parquet", row_group_size=2)
    pq.write_table(pa.table({f"c{at}": cells for at, cells in enumerate(flat.T)}), tmp_path / "cells.parquet")
    for path in tmp_path.iterdir():
        assert np.array_equal(sb.read(path).puzzles, flat[: 1 if path.stem == "one" else None]), path


def test_a_shape_is_enough_to_tell_the_size(cli, tmp_path):
    np.save(tmp_path / "ones.npy", np.ones((3, 16, 16), int))
    assert sb.read(tmp_path / "ones.npy").puzzles.shape == (3, 256)
    np.save(tmp_path / "ones.npy", np.ones((3, 14, 14), int))
    assert "14x14 puzzles are not supported" in cli("solve", tmp_path / "ones.npy", status=2)


def spelled(grids, symbols):
    return ["".join(f".{symbols}"[digit] for digit in grid) for grid in grids]


@pytest.mark.parametrize("symbols", ["123456789ABCDEFG", "0123456789ABCDEF", "ABCDEFGHIJKLMNOP"])
def test_large_grids_come_back_in_their_form_and_symbols(symbols):
    puzzles = sb.generate(3, size=16, clues=130, seed=1)
    solutions = sb.solve(puzzles).solutions
    assert (sb.solve(puzzles.astype(int).reshape(-1, 16, 16)).solutions.reshape(-1, 256) == solutions).all()
    texts, answers = spelled(puzzles, symbols), spelled(solutions, symbols)
    assert sb.solve(texts).solutions == answers and sb.fill(texts, 256, seed=1) == answers
    rows = [[text[first : first + 16] for first in range(0, 256, 16)] for text in texts]
    assert (sb.solve(rows, symbols=symbols).solutions.reshape(-1, 256) == solutions).all()
    scores = sb.score([*texts, FOUR], [*(f"So it is {answer}" for answer in answers), ""])
    assert scores.correct.tolist() == [True, True, True, False] and scores.blanks[0] == 126
    assert sb.check(puzzles, solutions).tolist() == [""] * 3 and len(sb.dedup(texts * 2, by="exact")) == 3


def test_what_cannot_be_told_must_be_said(tmp_path):
    either = [
        text.replace("G", ".") for text in spelled(sb.generate(2, size=16, clues=130, seed=1), "123456789ABCDEFG")
    ]
    with pytest.raises(ValueError, match="say which with symbols="):
        sb.solve(either)
    assert "0" in sb.solve(either, symbols="0123456789ABCDEF").solutions[0]

    tall = sb.generate(20, box=(3, 2), seed=1)
    assert (sb.count(tall, box=(3, 2)) == 1).all() and (sb.count(lines(tall), box="3x2") == 1).all()
    assert sb.score(tall, sb.solve(tall, box=(3, 2)).solutions, box=(3, 2)).correct.all()
    (tmp_path / "tall.csv").write_text("box_rows,puzzle\n" + "".join(f"3,{line}\n" for line in lines(tall)))
    with pytest.raises(ValueError, match=r"give box=\(3, 2\)"):
        sb.read(tmp_path / "tall.csv")
    assert (sb.read(tmp_path / "tall.csv", box=(3, 2)).puzzles == tall).all()


def test_read_takes_a_size(tmp_path, puzzles, text):
    (tmp_path / "both.csv").write_text(f"a,b\n{FOUR},{text(puzzles)[0]}\n")
    assert [sb.read(tmp_path / "both.csv", size=size).puzzles.shape for size in (None, 4)] == [(1, 81), (1, 16)]


@pytest.mark.skipif("SUDOKU_BATCH_PENCILMARKS" not in os.environ, reason="the corpus is not in the repository")
@pytest.mark.parametrize("solver", ["lanes", "single"])
def test_the_pencilmark_corpus(cli, solver):
    solutions = cli("solve", os.environ["SUDOKU_BATCH_PENCILMARKS"], "--solver", solver).encode()
    assert (
        hashlib.sha256(solutions).hexdigest() == "d52ac678cb40b38661f2c52defca36099d7cf73783f9cb18e37c52aa50d13f44"
    )
