"""Train a small model on puzzles of one size, and let it answer those of another.

Usage: across_sizes.py TRAIN TEST PREDICTIONS.npy

The model scores a digit in a cell by how few rivals it has there, and in its row, column and box. None of
that depends on the size. It then fills a puzzle a cell at a time, the surest first.
"""

import math
import sys

import numpy as np
from numpy.typing import NDArray

import sudoku_batch as sb

Floats = NDArray[np.float64]


def units_of_cells(side: int) -> list[NDArray[np.int64]]:
    """Each cell's row, column and box, for the usual shape of box."""
    height = max(edge for edge in range(1, math.isqrt(side) + 1) if side % edge == 0)
    rows, columns = np.divmod(np.arange(side * side), side)
    return [rows, columns, rows // height * height + columns // (side // height)]


def look_at(puzzles: NDArray[np.uint8]) -> tuple[NDArray[np.bool_], Floats]:
    """By puzzle, cell and digit: whether it is a candidate, and its four features."""
    side = math.isqrt(puzzles.shape[1])
    shares_unit = [(unit[:, None] == unit).astype(float) for unit in units_of_cells(side)]
    placed = puzzles[..., None] == np.arange(1, side + 1)
    is_open = (puzzles[..., None] == 0) & (sum(shares_unit) @ placed == 0)
    in_cell = np.broadcast_to(is_open.sum(axis=2, keepdims=True), is_open.shape)
    rivals = np.stack([in_cell, *(unit @ is_open for unit in shares_unit)], axis=-1)
    return is_open, 1 / np.maximum(rivals, 1) ** 2


def train(puzzles: NDArray[np.uint8], solutions: NDArray[np.uint8]) -> Floats:
    """Logistic regression, by gradient descent."""
    is_open, features = look_at(puzzles)
    is_right = (solutions[..., None] == np.arange(1, is_open.shape[2] + 1))[is_open]
    inputs = np.column_stack([features[is_open], np.ones(len(is_right))])
    weights = np.zeros(inputs.shape[1])
    for _ in range(200):
        errors = 1 / (1 + np.exp(-inputs @ weights)) - is_right
        weights -= 2 * errors @ inputs / len(inputs)
    return weights[:-1]


def answer(puzzles: NDArray[np.uint8], weights: Floats) -> NDArray[np.uint8]:
    grids = puzzles.copy()
    while (view := look_at(grids))[0].any():
        is_open, features = view
        scores = np.where(is_open, features @ weights, -np.inf).reshape(len(grids), -1)
        cells, digits = np.divmod(scores.argmax(axis=1), is_open.shape[2])
        going = np.flatnonzero(is_open.any(axis=(1, 2)))
        grids[going, cells[going]] = digits[going] + 1
    return grids


def main() -> None:
    train_path, test_path, predictions_path = sys.argv[1:]
    puzzles = sb.read(train_path).puzzles
    weights = train(puzzles, sb.solve(puzzles).solutions)
    np.save(predictions_path, answer(sb.read(test_path).puzzles, weights))


if __name__ == "__main__":
    main()
