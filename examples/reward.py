"""A reward function for reinforcement learning. Run by itself, it rewards three replies."""

from typing import Any

import sudoku_batch


def reward(completions: list[Any], puzzle: list[str]) -> list[float]:
    """The share of its puzzle's blanks that each reply gets right. A reply is text, or a chat's messages."""
    scores = sudoku_batch.score(puzzle, completions)
    return [float(share) for share in scores.blanks_right / scores.blanks.clip(min=1)]


def main() -> None:
    puzzle = "...9....7...76..58.7....4...9...13....4.3..2.1.5........347.6.......9...25.....1."
    solution = sudoku_batch.solve([puzzle]).solutions[0] or ""
    replies = [f"<answer>{solution}</answer>", f"So far: {solution[:45]}{puzzle[45:]}", "I give up."]
    print(*(f"{share:.2f}" for share in reward(replies, [puzzle] * 3)))


if __name__ == "__main__":
    main()
