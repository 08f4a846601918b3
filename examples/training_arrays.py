"""From a file of puzzles to augmented training arrays:

    python examples/training_arrays.py datasets/sample.csv train.npz --copies 8

Keeps the unique puzzles, one of each set of equivalent ones, and saves `x` and `y` of shape (N, 9, 9).
"""

import argparse

import numpy as np

import sudoku_batch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("result")
    parser.add_argument("--column")
    parser.add_argument("--copies", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    puzzles, _, valid = sudoku_batch.read(options.source, column=options.column)
    puzzles = puzzles[valid].reshape(-1, 9, 9)
    puzzles = puzzles[sudoku_batch.dedup(puzzles)]
    solved = sudoku_batch.solve(puzzles)
    unique = solved.status == "unique"

    # One seed gives a puzzle and its solution the same transforms.
    x = sudoku_batch.shuffle(puzzles[unique], copies=options.copies, seed=options.seed)
    y = sudoku_batch.shuffle(solved.solutions[unique], copies=options.copies, seed=options.seed)
    np.savez_compressed(options.result, x=x, y=y)
    print(f"{unique.sum()} distinct unique puzzles, {len(x)} examples")


if __name__ == "__main__":
    main()
