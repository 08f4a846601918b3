"""From a CSV of 4x4 puzzles to a split without leaks, and a reward for each reply.

Usage: python examples/four_by_four.py PUZZLES.csv
"""

import sys

import numpy as np
from numpy.typing import NDArray
from reward import reward

import sudoku_batch


def leaks(test: NDArray[np.uint8], train: NDArray[np.uint8]) -> int:
    """How many test puzzles are a training puzzle in disguise."""
    seen = {form.tobytes() for form in sudoku_batch.canonical(train)}
    return sum(form.tobytes() in seen for form in sudoku_batch.canonical(test))


def model(puzzle: str) -> str:
    """Stands in for a language model. It fills every blank with a 1."""
    return f"Let me fill the blanks.\n<answer>\n{puzzle.replace('0', '1')}\n</answer>"


def main(path: str) -> None:
    dataset = sudoku_batch.read(path)
    puzzles = dataset.puzzles[dataset.valid]

    tenth = len(puzzles) // 10
    print(f"split by rows: {leaks(puzzles[:tenth], puzzles[tenth:])} of {tenth} test puzzles leak")
    parts = sudoku_batch.split(puzzles, [90, 10], seed=1)
    train, test = puzzles[parts == 0], puzzles[parts == 1]
    print(f"split by classes: {leaks(test, train)} of {len(test)} test puzzles leak")

    texts = ["".join(map(str, puzzle)) for puzzle in test]
    rewards = reward([model(text) for text in texts], texts)
    print(f"{len(rewards)} rewards, with a mean of {np.mean(rewards):.2f}")


if __name__ == "__main__":
    main(sys.argv[1])
