"""The function that makes puzzles."""

import warnings
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Box, Order, clue_range, seed_or_new, spelling, thread_count, within

RatingName = Literal["naked", "singles", "locked", "subsets", "trial1", "trial2", "trial3"]
SymmetryName = Literal["none", "rotate180", "rotate90", "mirror", "diagonal"]


@overload
def generate(
    n: int,
    *,
    seed: int | None = ...,
    start: int = ...,
    size: int | None = ...,
    box: Box = ...,
    clues: int | tuple[int, int] | None = ...,
    rating: RatingName | None = ...,
    symmetry: SymmetryName = ...,
    rules: None = ...,
    threads: int | None = ...,
) -> NDArray[np.uint8]: ...
@overload
def generate(
    n: int,
    *,
    seed: int | None = ...,
    start: int = ...,
    size: int | None = ...,
    box: Box = ...,
    clues: int | tuple[int, int] | None = ...,
    rating: RatingName | None = ...,
    symmetry: SymmetryName = ...,
    rules: str,
    threads: int | None = ...,
) -> list[str]: ...
def generate(
    n: int,
    *,
    seed: int | None = None,
    start: int = 0,
    size: int | None = None,
    box: Box = None,
    clues: int | tuple[int, int] | None = None,
    rating: RatingName | None = None,
    symmetry: SymmetryName = "none",
    rules: str | None = None,
    threads: int | None = None,
) -> Any:
    """Make `n` unique puzzles, a row for each: those that the command line makes from the same seed.

    `size` is from 4 to 25, and by default that of `box`, or 9.
    They are minimal unless `clues`, a number or an inclusive range, asks for more.
    With `rules`, such as "killer" or "jigsaw,diagonal", they come as a list of strings in the notation.
    A target that is impossible or out of practical reach raises a ValueError. `start` is the index of
    the first puzzle, for work in batches.
    """
    count = within("n", n, 0, 56)
    order = Order(
        seed=seed_or_new(seed),
        start=within("start", start, 0, 64),
        size=None if size is None else str(within("size", size, 0, 8)),
        spelling=spelling(box),
        clues=None if clues is None else clue_range(clues),
        rating=rating,
        symmetry=symmetry,
        rules=rules,
    )
    if rules is not None:
        return _native.generate_variants(count, order, thread_count(threads))
    side = _native.side_of_box(order.spelling) if order.size is None else int(order.size)
    puzzles = np.zeros(side * side * count, np.uint8)
    if warning := _native.generate(puzzles, order, thread_count(threads)):
        warnings.warn(warning, stacklevel=2)
    return puzzles.reshape(-1, side * side)
