"""A batch Sudoku engine.

Puzzles are an integer array of shape (N, 81) or (N, 9, 9) with 0 for a blank, or a sequence of
81-character strings. Grids come back in the form that they were given in.

Every function uses all cores unless `threads` is given, releases the GIL, answers Ctrl-C, and
works in a forked child. A wrong shape or value raises a ValueError that names the row, from 0.
"""

from ._functions import Solved, canonical, count, generate, rate, shuffle, solve
from ._native import VERSION as _VERSION

__all__ = ["Solved", "canonical", "count", "generate", "rate", "shuffle", "solve"]
__version__: str = _VERSION
