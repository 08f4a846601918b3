"""The functions that solve, count, make and transform puzzles."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _grids, _native
from ._arguments import Box, Rules, marks_errors, seed_or_new, spelling, thread_count, within

Number = TypeVar("Number", bound=np.number[Any])
Solutions = TypeVar("Solutions")
SolverName = Literal["lanes", "backtrack", "single"]
ErrorsName = Literal["raise", "mark"]
_STATUSES = np.array(_native.STATUSES)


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
        """For each puzzle: "unique", "multiple", "solved", "unsolvable", "timeout" or "invalid"."""
        return _STATUSES[self._codes]

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {status}" for status, count in self.report["status"].items() if count)
        return f"<Solved: {counts or 'no puzzles'}>"


@overload
def solve(
    puzzles: NDArray[Number],
    *,
    solver: SolverName = ...,
    any: bool = ...,
    timeout: float | None = ...,
    errors: ErrorsName = ...,
    rules: Rules = ...,
    box: Box = ...,
    symbols: str | None = ...,
    threads: int | None = ...,
) -> Solved[NDArray[Number]]: ...
@overload
def solve(
    puzzles: Sequence[str],
    *,
    solver: SolverName = ...,
    any: bool = ...,
    timeout: float | None = ...,
    errors: ErrorsName = ...,
    rules: Rules = ...,
    box: Box = ...,
    symbols: str | None = ...,
    threads: int | None = ...,
) -> Solved[list[str | None]]: ...
def solve(
    puzzles: Iterable[Any],
    *,
    solver: SolverName = "lanes",
    any: bool = False,
    timeout: float | None = None,
    errors: ErrorsName = "raise",
    rules: Rules = None,
    box: Box = None,
    symbols: str | None = None,
    threads: int | None = None,
) -> Solved[Any]:
    """Answer every puzzle with the grid that cell-ordered backtracking finds first.

    `any` stops at whichever solution comes first: faster, and not reproducible where there are
    several. `timeout` is the most seconds that one puzzle may cost. With `errors="mark"`, a row that is
    no puzzle gets the status "invalid", and raises no error.

    Here and elsewhere, `box` is a box's rows and columns, such as (3, 2), where that is not the usual shape.
    `symbols` are the digits of strings in ascending order, where those are not detected.
    `rules` adds rules to the puzzles, as `--rules` does: one text for all, or one for each.
    """
    marks = marks_errors(errors)
    grids = _grids.read(puzzles, spelling(box, symbols), rules, marks=marks)
    invalid = grids.set_aside_bad_rows() if marks else []
    cells = grids.room()
    codes = np.zeros(len(cells) // grids.solution_width, np.uint8)
    report = _native.solve((grids.native, invalid), cells, codes, solver, any, timeout, thread_count(threads))
    return Solved(grids.in_same_form_or_none(cells), codes, report)


def count(
    puzzles: NDArray[np.number[Any]] | Sequence[str],
    *,
    limit: int = 1_000_000,
    timeout: float | None = None,
    rules: Rules = None,
    box: Box = None,
    symbols: str | None = None,
    threads: int | None = None,
) -> NDArray[np.int64]:
    """Count each puzzle's solutions, up to `limit`. A puzzle that costs over `timeout` seconds gets -1."""
    return _native.count(
        _grids.read(puzzles, spelling(box, symbols), rules).native,
        within("limit", limit, 1, 63),
        timeout,
        thread_count(threads),
    )


def rate(puzzles: NDArray[np.number[Any]] | Sequence[str], *, threads: int | None = None) -> NDArray[np.str_]:
    """Name the first rung that solves each puzzle, or "" for one that is not unique.

    The rungs are "naked", "singles", "locked", "subsets", "trial1", "trial2" and "trial3".
    """
    return np.array(_native.RATINGS)[_native.rate(_grids.read(puzzles).native, thread_count(threads))]


@overload
def canonical(
    puzzles: NDArray[Number], *, box: Box = ..., symbols: str | None = ..., threads: int | None = ...
) -> NDArray[Number]: ...
@overload
def canonical(
    puzzles: Sequence[str], *, box: Box = ..., symbols: str | None = ..., threads: int | None = ...
) -> list[str]: ...
def canonical(
    puzzles: Iterable[Any], *, box: Box = None, symbols: str | None = None, threads: int | None = None
) -> Any:
    """Give each grid's minlex form. Two grids are equivalent exactly if they have the same one."""
    grids = _grids.read(puzzles, spelling(box, symbols))
    forms = grids.room()
    _native.canonical(grids.native, forms, thread_count(threads))
    return grids.in_same_form(forms)


@overload
def shuffle(
    puzzles: NDArray[Number],
    *,
    copies: int = ...,
    with_original: bool = ...,
    seed: int | None = ...,
    start: int = ...,
    box: Box = ...,
    symbols: str | None = ...,
    threads: int | None = ...,
) -> NDArray[Number]: ...
@overload
def shuffle(
    puzzles: Sequence[str],
    *,
    copies: int = ...,
    with_original: bool = ...,
    seed: int | None = ...,
    start: int = ...,
    box: Box = ...,
    symbols: str | None = ...,
    threads: int | None = ...,
) -> list[str]: ...
def shuffle(
    puzzles: Iterable[Any],
    *,
    copies: int = 1,
    with_original: bool = False,
    seed: int | None = None,
    start: int = 0,
    box: Box = None,
    symbols: str | None = None,
    threads: int | None = None,
) -> Any:
    """Make `copies` random equivalent copies of each grid, one grid's after another.

    `with_original` puts each grid itself ahead of its copies.

    The transforms depend only on `seed` and a grid's index, which counts from `start`. So to keep
    solutions with their puzzles, shuffle both with the same seed.
    """
    grids = _grids.read(puzzles, spelling(box, symbols))
    copies = within("copies", copies, 1, 32)
    shuffled = grids.room(copies + bool(with_original))
    _native.shuffle(
        grids.native,
        shuffled,
        (copies, bool(with_original)),
        seed_or_new(seed),
        within("start", start, 0, 64),
        thread_count(threads),
    )
    return grids.in_same_form(shuffled)
