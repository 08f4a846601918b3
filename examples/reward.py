"""A reward function for TRL's GRPO trainer. Run by itself, it rewards four replies.

With a dataset that has the columns `prompt` and `puzzle`:

    GRPOTrainer(model, reward_funcs=reward, train_dataset=dataset)
"""

from typing import Any

import sudoku_batch


def reward(completions: list[Any], puzzle: list[str], **_other_columns: Any) -> list[float]:
    """1 for a right answer, and up to a half for the blanks that a wrong one gets right.

    A completion is text, or a chat's messages. Only its last `<answer>` element counts.
    """
    scores = sudoku_batch.score(puzzle, completions, answer_in="answer")
    shares = scores.blanks_right / scores.blanks.clip(min=1)
    return [1.0 if correct else float(share) / 2 for correct, share in zip(scores.correct, shares, strict=True)]


def main() -> None:
    puzzle = "...9....7...76..58.7....4...9...13....4.3..2.1.5........347.6.......9...25.....1."
    solution = sudoku_batch.solve([puzzle]).solutions[0] or ""
    replies = [
        f"<think>Easy.</think><answer>{solution}</answer>",
        f"<answer>{solution[:45]}{puzzle[45:]}</answer>",
        f"<think><answer>{solution}</answer></think>I give up.",
        f"It is {solution}",
    ]
    # The trainer passes everything by name: the dataset's columns, and some arguments of its own.
    rewards = reward(
        prompts=[[{"role": "user", "content": f"Solve {puzzle}"}]] * len(replies),
        completions=[[{"role": "assistant", "content": reply}] for reply in replies],
        completion_ids=[[]] * len(replies),
        puzzle=[puzzle] * len(replies),
    )
    print(*(f"{each:.2f}" for each in rewards))


if __name__ == "__main__":
    main()
