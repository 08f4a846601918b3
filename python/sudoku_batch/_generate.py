"""The function that makes puzzles."""

import warnings
from collections.abc import Iterable
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _grids, _native
from ._arguments import (
    Box,
    Order,
    SamenessName,
    SymmetryName,
    clue_range,
    seed_or_new,
    spelling,
    thread_count,
    within,
)
from ._datasets import Puzzles

RatingName = Literal["naked", "singles", "locked", "subsets", "trial1", "trial2", "trial3"]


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
    where: str | Iterable[str] | None = ...,
    against: Puzzles | None = ...,
    by: SamenessName = ...,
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
    where: str | Iterable[str] | None = ...,
    against: Puzzles | None = ...,
    by: SamenessName = ...,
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
    where: str | Iterable[str] | None = None,
    against: Puzzles | None = None,
    by: SamenessName = "puzzle",
    threads: int | None = None,
) -> Any:
    """Make `n` unique puzzles, a row for each: those that the command line makes from the same seed.

    `size` is from 4 to 25, and by default that of `box`, or 9.
    They are minimal unless `clues`, a number or an inclusive range, asks for more.
    With `rules`, such as "killer" or "jigsaw,diagonal", they come as a list of strings in the notation.
    A target that is impossible or out of practical reach raises a ValueError. `start` is the index of
    the first puzzle, for work in batches.

    `where` is one test of a field or several, such as "explainer>=7". With `against`, a puzzle must also be new:
    `by` that measure, it differs from all those and from every earlier one. The first `n` that pass are given.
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
        tests=[where] if isinstance(where, str) else list(where or ()),
        by=by,
    )
    puzzles: NDArray[np.uint8] | list[str]
    if order.tests or against is not None:
        held_out = None if against is None else _grids.read(against, order.spelling).native
        puzzles, warning = _native.generate_picked(count, order, held_out, thread_count(threads))
    elif rules is not None:
        puzzles, warning = _native.generate_variants(count, order, thread_count(threads)), None
    else:
        puzzles = np.zeros(_cells(order) * count, np.uint8)
        warning = _native.generate(puzzles, order, thread_count(threads))
    if warning:
        warnings.warn(warning, stacklevel=2)
    return puzzles if isinstance(puzzles, list) else puzzles.reshape(-1, _cells(order))


def _cells(order: Order) -> int:
    side = _native.side_of_box(order.spelling) if order.size is None else int(order.size)
    return side * side
