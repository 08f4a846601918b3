"""Checks on the arguments other than grids."""

import math
import numbers
import operator
import secrets
import sys
import warnings
from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

Box = tuple[int, int] | str | None
Rules = str | Iterable[str | None] | None
SamenessName = Literal["puzzle", "grid", "exact"]
SymmetryName = Literal["none", "rotate180", "rotate90", "mirror", "diagonal"]


class Spelling(NamedTuple):
    """The arguments `box` and `symbols`, as the native code takes them."""

    box: str | None = None
    symbols: str | None = None


USUAL = Spelling()


class Order(NamedTuple):
    """The arguments of `generate`, as the native code takes them."""

    seed: int
    start: int
    size: str | None
    spelling: Spelling
    clues: tuple[int, int] | None
    rating: str | None
    symmetry: str
    rules: str | None
    tests: list[str]
    by: str


def rules_for_each(rules: Rules, count: int) -> list[str | None] | None:
    if rules is None or isinstance(rules, str):
        return None if rules is None else [rules] * count
    values = rules.to_pylist() if hasattr(rules, "to_pylist") else list(rules)
    if len(values) != count:
        raise ValueError(f"there are {len(values)} texts of rules, for {count} puzzles")
    # pandas has NaN for a missing text.
    return [None if isinstance(text, float) and math.isnan(text) else text for text in values]


def group_names(groups: Iterable[object], count: int) -> list[str]:
    """As a CSV would have them, so that the command line makes the same split."""
    values = groups.to_pylist() if hasattr(groups, "to_pylist") else groups
    listed = values.tolist() if hasattr(values, "tolist") else list(values)
    if isinstance(groups, str) or len(listed) != count:
        raise ValueError(f"groups must have a value for each of the {count} puzzles")
    return ["" if value is None else str(value) for value in listed]


def spelling(box: Box, symbols: str | None = None) -> Spelling:
    if box is None or isinstance(box, str):
        return Spelling(box, symbols)
    return Spelling("x".join(str(within("box", edge, 0, 32)) for edge in box), symbols)


def within(name: str, value: int, least: int, bits: int) -> int:
    if type(value) is not int:
        is_whole_float = (
            isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral) and value % 1 == 0
        )
        # A NumPy integer would wrap round in the arithmetic that follows.
        value = int(value) if is_whole_float else operator.index(value)
    if not least <= value < 1 << bits:
        raise ValueError(f"{name} is out of range: {value}")
    return value


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else within("threads", threads, 1, 32)


def marks_errors(errors: str) -> bool:
    if errors not in ("raise", "mark"):
        raise ValueError(f'errors must be "raise" or "mark", not {errors!r}')
    return errors == "mark"


def seed_or_new(seed: int | None) -> int:
    if seed is None:
        seed = secrets.randbits(53)
        print(f"sudoku_batch: using seed={seed}", file=sys.stderr)
    return within("seed", seed, 0, 64)


def clue_range(clues: int | tuple[int, int]) -> tuple[int, int]:
    fewest, most = np.broadcast_to(clues, 2).tolist()
    return within("clues", fewest, 0, 16), within("clues", most, 0, 16)


def report_problem(problem: str | None, marks: bool) -> None:
    """For what gives the command line the exit status 1. Only a caller who `marks` errors gets past it."""
    if problem and not marks:
        raise ValueError(problem)
    if problem:
        warnings.warn(problem, stacklevel=3)
