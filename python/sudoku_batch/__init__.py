"""A batch Sudoku engine.

Puzzles are an array of whole numbers of shape (N, 81) or (N, 9, 9) with 0 for a blank, or a sequence of
strings. A string is 81 characters, or a prompt that holds the puzzle. Grids come back in the form that they
were given in.

4x4 and 6x6 puzzles come likewise, as (N, 16), (N, 6, 6) and so on, and have no rating, difficulty or
trace. Pencilmarks come as 729 characters or (N, 729), and can be read, solved and counted.
A variant, such as a killer, comes as a string in the notation, or as a grid with `rules=`.

Every function uses all cores unless `threads` is given, releases the GIL, answers Ctrl-C, and
works in a forked child. A wrong shape or value raises a ValueError that names the row, from 0.
"""

from ._datasets import (
    Dataset,
    Neighbours,
    Traces,
    candidates,
    dedup,
    difficulty,
    explainer,
    fill,
    minimize,
    neighbours,
    read,
    split,
    trace,
)
from ._functions import Solved, canonical, count, rate, shuffle, solve
from ._generate import generate
from ._judging import Scores, check, predicted, score
from ._native import VERSION as _VERSION

__all__ = [
    "Dataset",
    "Neighbours",
    "Scores",
    "Solved",
    "Traces",
    "candidates",
    "canonical",
    "check",
    "count",
    "dedup",
    "difficulty",
    "explainer",
    "fill",
    "generate",
    "minimize",
    "neighbours",
    "predicted",
    "rate",
    "read",
    "score",
    "shuffle",
    "solve",
    "split",
    "trace",
]
__version__: str = _VERSION
