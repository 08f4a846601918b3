"""Puts killers into words for a model, and rewards its replies by the cages:

python examples/killers.py killers.txt
"""

import re
import sys

import sudoku_batch


def prompt(killer: str) -> str:
    """Few models know the notation, so this spells it out."""
    cages = [
        f"The cells {', '.join(cells.split('~'))} differ, and add up to {total}."
        for total, cells in re.findall(r"\.Cage~(\d+)~([^.]+)", killer)
    ]
    givens = [f"{cell} is {digit}." for cell, digit in re.findall(r"~(R\dC\d)_(\d)", killer)]
    task = "Solve this 6x6 killer Sudoku. Its boxes have two rows and three columns."
    return "\n".join([task, *cages, *givens, "Give the grid between <answer> and </answer>."])


def reward(completions: list[str], puzzle: list[str]) -> list[float]:
    return [float(correct) for correct in sudoku_batch.score(puzzle, completions, answer_in="answer").correct]


def main() -> None:
    killers = sudoku_batch.read(sys.argv[1]).puzzles
    print(prompt(killers[0]))
    # Two stand-in models. The second keeps the givens, rows, columns and boxes, and ignores the cages.
    without_cages = [re.sub(r"\.Cage[^.]+", "", killer) for killer in killers]
    for name, puzzles in (("with cages", killers), ("without", without_cages)):
        replies = [f"<answer>{solution}</answer>" for solution in sudoku_batch.solve(puzzles).solutions]
        print(f"{name}: {sum(reward(replies, killers)) / len(killers):.2f}")


if __name__ == "__main__":
    main()
