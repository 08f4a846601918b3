"""The public functions."""

import json
import operator
import secrets
import sys
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _grids, _native

Integer = TypeVar("Integer", bound=np.integer[Any])
Solutions = TypeVar("Solutions")
SolverName = Literal["lanes", "backtrack", "single"]
RatingName = Literal["naked", "singles", "locked", "subsets", "trial1", "trial2", "trial3"]
SymmetryName = Literal["none", "rotate180", "rotate90", "mirror", "diagonal"]


class Solved(Generic[Solutions]):
    """What `solve` found."""

    solutions: Solutions
    """In the form of the puzzles. Where there is none: a row of zeros, or None among strings."""

    def __init__(self, solutions: Solutions, codes: NDArray[np.uint8], report: dict[str, Any] | str) -> None:
        self.solutions = solutions
        self._codes = codes
        self._report = report

    @cached_property
    def report(self) -> dict[str, Any]:
        """Counts by status, and the latency and cost histograms, as in the command line's JSON report."""
        # Parsing it takes longer than solving a few puzzles.
        return dict(json.loads(self._report)) if isinstance(self._report, str) else self._report

    @cached_property
    def status(self) -> NDArray[np.str_]:
        """For each puzzle: "unique", "multiple", "solved", "unsolvable" or "timeout"."""
        return np.array(_native.STATUSES)[self._codes]

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {status}" for status, count in self.report["status"].items() if count)
        return f"<Solved: {counts or 'no puzzles'}>"


@overload
def solve(
    puzzles: NDArray[Integer],
    *,
    solver: SolverName = ...,
    any: bool = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
) -> Solved[NDArray[Integer]]: ...
@overload
def solve(
    puzzles: Sequence[str],
    *,
    solver: SolverName = ...,
    any: bool = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
) -> Solved[list[str | None]]: ...
def solve(
    puzzles: Iterable[Any],
    *,
    solver: SolverName = "lanes",
    any: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
) -> Solved[Any]:
    """Answer every puzzle with the grid that cell-ordered backtracking finds first.

    `any` stops at whichever solution comes first: faster, and not reproducible where there are
    several. `timeout` is the most seconds that one puzzle may cost.
    """
    grids = _grids.read(puzzles)
    cells, codes = np.zeros(len(grids.cells), np.uint8), np.zeros(len(grids), np.uint8)
    report = _native.solve(grids.cells, cells, codes, solver, any, timeout, _threads(threads))
    solutions = grids.in_same_form(cells)
    if grids.like is None:
        solutions = [None if text[0] == "." else text for text in solutions]
    return Solved(solutions, codes, report)


def count(
    puzzles: NDArray[np.integer[Any]] | Sequence[str],
    *,
    limit: int = 1_000_000,
    timeout: float | None = None,
    threads: int | None = None,
) -> NDArray[np.int64]:
    """Count each puzzle's solutions, up to `limit`. A puzzle that costs over `timeout` seconds gets -1."""
    return _native.count(_grids.read(puzzles).cells, _within("limit", limit, 1, 63), timeout, _threads(threads))


def rate(puzzles: NDArray[np.integer[Any]] | Sequence[str], *, threads: int | None = None) -> NDArray[np.str_]:
    """Name the first rung that solves each puzzle, or "" for one that is not unique.

    The rungs are "naked", "singles", "locked", "subsets", "trial1", "trial2" and "trial3".
    """
    return np.array(_native.RATINGS)[_native.rate(_grids.read(puzzles).cells, _threads(threads))]


@overload
def canonical(puzzles: NDArray[Integer], *, threads: int | None = ...) -> NDArray[Integer]: ...
@overload
def canonical(puzzles: Sequence[str], *, threads: int | None = ...) -> list[str]: ...
def canonical(puzzles: Iterable[Any], *, threads: int | None = None) -> Any:
    """Give each grid's minlex form. Two grids are equivalent exactly if they have the same one."""
    grids = _grids.read(puzzles)
    forms = np.zeros_like(grids.cells)
    _native.canonical(grids.cells, forms, _threads(threads))
    return grids.in_same_form(forms)


@overload
def shuffle(
    puzzles: NDArray[Integer],
    *,
    copies: int = ...,
    seed: int | None = ...,
    start: int = ...,
    threads: int | None = ...,
) -> NDArray[Integer]: ...
@overload
def shuffle(
    puzzles: Sequence[str],
    *,
    copies: int = ...,
    seed: int | None = ...,
    start: int = ...,
    threads: int | None = ...,
) -> list[str]: ...
def shuffle(
    puzzles: Iterable[Any], *, copies: int = 1, seed: int | None = None, start: int = 0, threads: int | None = None
) -> Any:
    """Make `copies` random equivalent copies of each grid, one grid's after another.

    The transforms depend only on `seed` and a grid's index, which counts from `start`. So to keep
    solutions with their puzzles, shuffle both with the same seed.
    """
    grids = _grids.read(puzzles)
    copies = _within("copies", copies, 1, 32)
    shuffled = np.zeros(copies * len(grids.cells), np.uint8)
    _native.shuffle(grids.cells, shuffled, copies, _seed(seed), _within("start", start, 0, 64), _threads(threads))
    return grids.in_same_form(shuffled)


def generate(
    n: int,
    *,
    seed: int | None = None,
    clues: int | tuple[int, int] | None = None,
    rating: RatingName | None = None,
    symmetry: SymmetryName = "none",
    threads: int | None = None,
) -> NDArray[np.uint8]:
    """Make `n` unique puzzles, of shape (n, 81): those that the command line makes from the same seed.

    They are minimal unless `clues`, a number or an inclusive range, asks for more. A target that is
    impossible or out of practical reach raises a ValueError.
    """
    if clues is not None:
        fewest, most = np.broadcast_to(clues, 2).tolist()
        clues = _within("clues", fewest, 0, 8), _within("clues", most, 0, 8)
    puzzles = np.zeros(81 * _within("n", n, 0, 56), np.uint8)
    _native.generate(puzzles, _seed(seed), clues, rating, symmetry, _threads(threads))
    return puzzles.reshape(-1, 81)


def _within(name: str, value: int, least: int, bits: int) -> int:
    # A NumPy integer would wrap round in the arithmetic that follows.
    value = operator.index(value)
    if not least <= value < 2**bits:
        raise ValueError(f"{name} is out of range: {value}")
    return value


def _threads(threads: int | None) -> int | None:
    return None if threads is None else _within("threads", threads, 1, 32)


def _seed(seed: int | None) -> int:
    if seed is None:
        seed = secrets.randbits(53)
        print(f"sudoku_batch: using seed={seed}", file=sys.stderr)
    return _within("seed", seed, 0, 64)
