"""A batched map function, in the style of Hugging Face `datasets`:

    dataset = dataset.map(annotate, batched=True, batch_size=50_000)

Run by itself, it annotates a small batch.
"""

from typing import Any

import sudoku_batch


def annotate(batch: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Take a batch of columns, and return the columns to add."""
    puzzles: list[str] = batch["puzzle"]
    solved = sudoku_batch.solve(puzzles)
    return {
        "solution": solved.solutions,
        "status": solved.status.tolist(),
        "rating": sudoku_batch.rate(puzzles).tolist(),
    }


def main() -> None:
    puzzles = ["".join(map(str, row)) for row in sudoku_batch.generate(3, seed=1)]
    for row in zip(*annotate({"puzzle": [*puzzles, "11" + "." * 79]}).values(), strict=True):
        print(*row)


if __name__ == "__main__":
    main()
