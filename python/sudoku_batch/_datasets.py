"""The functions that build, grade and score a dataset."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _grids, _native
from ._arguments import (
    Box,
    Rules,
    SamenessName,
    SymmetryName,
    clue_range,
    group_names,
    marks_errors,
    report_problem,
    seed_or_new,
    spelling,
    thread_count,
    within,
)
from ._functions import ErrorsName

Number = TypeVar("Number", bound=np.number[Any])
Puzzles = NDArray[np.number[Any]] | Sequence[str]


class Dataset(NamedTuple):
    """What `read` found: a row for each record, in order."""

    puzzles: Any
    """An array of shape (N, 81), or with the cells or places of another kind. Zeros where the record is not valid.

    Variants are a list of strings in the notation, with None there.
    """
    solutions: NDArray[np.uint8] | None
    """The file's own, unchecked, if it has any. Zeros where a record has no grid there."""
    valid: NDArray[np.bool_]
    """Whether the record is a puzzle."""


class Traces(NamedTuple):
    """Both are of shape (N, 81), with 0 for a given, and throughout where there is no solution."""

    steps: NDArray[np.uint8]
    """The step that fills each cell, from 1."""
    techniques: NDArray[np.uint8]
    """1 for naked singles, 2 for hidden singles, 3 for locked candidates, 4 for subsets, 5 for a guess."""


class Neighbours:
    """What `neighbours` found: a row for each, by seed and then ascending. It unpacks as `index, puzzles`."""

    __slots__ = ("index", "puzzles")

    def __init__(self, index: NDArray[np.int64], puzzles: Any) -> None:
        self.index = index
        """The index of its seed."""
        self.puzzles = puzzles
        """In canonical form, as arrays or as strings like the seeds."""

    def __iter__(self) -> Iterator[Any]:
        return iter((self.index, self.puzzles))

    def __repr__(self) -> str:
        return f"<Neighbours: {len(self.index)}>"


def read(
    path: str | os.PathLike[str],
    *,
    column: str | int | None = None,
    solution_column: str | int | None = None,
    size: int | None = None,
    box: Box = None,
    symbols: str | None = None,
    rules: str | None = None,
    errors: ErrorsName = "raise",
) -> Dataset:
    """Read any file or folder that the command line reads. A column is a name, a path, or a number from 1.

    `size`, `box` and `symbols` override what is detected. `rules` is as `--rules`: it adds rules, or with
    "standard", ignores the columns that state some. A file that seems to lack some of its records is an error, as
    when a count at its top proves wrong. With `errors="mark"`, it is read as far as it goes.
    """
    marks = marks_errors(errors)
    column, solution_column, side = (
        None if hint is None else str(hint) for hint in (column, solution_column, size)
    )
    puzzles, solutions, valid, remarks = _native.read(
        path, column, solution_column, side, rules, spelling(box, symbols)
    )
    for remark in remarks:
        report_problem(remark, marks)
    stored = None if solutions is None else solutions[0].reshape(-1, solutions[1])
    return Dataset(puzzles if isinstance(puzzles, list) else puzzles[0].reshape(-1, puzzles[1]), stored, valid)


def trace(puzzles: Puzzles, *, threads: int | None = None) -> Traces:
    """Give each puzzle's solving trace. Sorting its cells by step gives an order in which to fill them."""
    steps, techniques = _native.trace(_grids.read(puzzles).native, thread_count(threads))
    return Traces(steps.reshape(-1, 81), techniques.reshape(-1, 81))


def difficulty(puzzles: Puzzles, *, threads: int | None = None) -> NDArray[np.int64]:
    """Give a measure of searching that equivalent puzzles share, or -1 for a puzzle that is not unique."""
    return _native.difficulty(_grids.read(puzzles).native, thread_count(threads))


def explainer(puzzles: Puzzles, *, threads: int | None = None) -> NDArray[np.float64]:
    """Give the rating of Sudoku Explainer 1.2.1, such as 7.2, or NaN for a puzzle that is not unique."""
    return _native.explainer(_grids.read(puzzles).native, thread_count(threads))


def neighbours(puzzles: Puzzles, *, remove: int = 1, add: int = 1, threads: int | None = None) -> Neighbours:
    """Find the minimal puzzles that come of taking out exactly `remove` givens, and putting in up to `add`.

    `remove` is from 1 to 3, and `add` from 0 to 3. No neighbour is equivalent to its seed.
    """
    grids = _grids.read(puzzles)
    distance = within("remove", remove, 0, 8), within("add", add, 0, 8)
    index, cells = _native.neighbours(grids.native, *distance, thread_count(threads))
    return Neighbours(index, grids.in_same_form(cells))


def candidates(puzzles: Puzzles, *, threads: int | None = None) -> NDArray[np.bool_]:
    """Give the digits that the givens leave to each cell, and a given's own, in the shape (N, 81, 9)."""
    return _native.candidates(_grids.read(puzzles).native, thread_count(threads)).reshape(-1, 81, 9)


def dedup(
    puzzles: Puzzles,
    *,
    against: Puzzles | None = None,
    by: SamenessName = "puzzle",
    rules: Rules = None,
    box: Box = None,
    symbols: str | None = None,
    threads: int | None = None,
) -> NDArray[np.int64]:
    """Give the indices of the first of each set of the same puzzles, less those that are in `against`.

    One text of `rules` is for `against` too.
    """
    for_all = rules if isinstance(rules, str) else None
    held_out = _grids.read([] if against is None else against, spelling(box, symbols), for_all).native
    return _native.dedup(
        _grids.read(puzzles, spelling(box, symbols), rules).native, held_out, by, thread_count(threads)
    )


def split(
    puzzles: Puzzles,
    weights: Iterable[float],
    *,
    seed: int | None = None,
    by: SamenessName = "puzzle",
    groups: Iterable[object] | None = None,
    rules: Rules = None,
    box: Box = None,
    symbols: str | None = None,
    threads: int | None = None,
) -> NDArray[np.int64]:
    """Give each puzzle's part, as an index into `weights`. Puzzles that are the same never part.

    One that cannot be judged is in the first. `groups` takes the place of `by`: it has a number or a name for
    each puzzle, and those with the same one never part.
    """
    grids = _grids.read(puzzles, spelling(box, symbols), rules)
    shares = [float(weight) for weight in weights]
    if groups is None:
        return _native.split(grids.native, shares, seed_or_new(seed), by, thread_count(threads))
    if by != "puzzle":
        raise ValueError("groups takes the place of by; give only one")
    return _native.split_groups(group_names(groups, len(grids.cells) // grids.width), shares, seed_or_new(seed))


@overload
def minimize(
    puzzles: NDArray[Number],
    *,
    symmetry: SymmetryName = ...,
    seed: int | None = ...,
    start: int = ...,
    rules: Rules = ...,
    box: Box = ...,
    symbols: str | None = ...,
    threads: int | None = ...,
) -> NDArray[Number]: ...
@overload
def minimize(
    puzzles: Sequence[str],
    *,
    symmetry: SymmetryName = ...,
    seed: int | None = ...,
    start: int = ...,
    rules: Rules = ...,
    box: Box = ...,
    symbols: str | None = ...,
    threads: int | None = ...,
) -> list[str | None]: ...
def minimize(
    puzzles: Iterable[Any],
    *,
    symmetry: SymmetryName = "none",
    seed: int | None = None,
    start: int = 0,
    rules: Rules = None,
    box: Box = None,
    symbols: str | None = None,
    threads: int | None = None,
) -> Any:
    """Remove clues at random, for as long as the solution stays unique.

    It keeps a `symmetry` of the clues. A puzzle that lacks that, or is not unique, gives a row of zeros, or None
    among strings. `start` is the index of the first puzzle, for work in batches.
    """
    grids = _grids.read(puzzles, spelling(box, symbols), rules)
    return grids.remade(
        *_native.minimize(
            grids.native, symmetry, seed_or_new(seed), within("start", start, 0, 64), thread_count(threads)
        )
    )


@overload
def fill(
    puzzles: NDArray[Number],
    clues: int | tuple[int, int],
    *,
    symmetry: SymmetryName = ...,
    seed: int | None = ...,
    start: int = ...,
    rules: Rules = ...,
    box: Box = ...,
    symbols: str | None = ...,
    threads: int | None = ...,
) -> NDArray[Number]: ...
@overload
def fill(
    puzzles: Sequence[str],
    clues: int | tuple[int, int],
    *,
    symmetry: SymmetryName = ...,
    seed: int | None = ...,
    start: int = ...,
    rules: Rules = ...,
    box: Box = ...,
    symbols: str | None = ...,
    threads: int | None = ...,
) -> list[str | None]: ...
def fill(
    puzzles: Iterable[Any],
    clues: int | tuple[int, int],
    *,
    symmetry: SymmetryName = "none",
    seed: int | None = None,
    start: int = 0,
    rules: Rules = None,
    box: Box = None,
    symbols: str | None = None,
    threads: int | None = None,
) -> Any:
    """Add digits of the answer at random, up to `clues`, or a count drawn evenly from that inclusive range.

    It keeps a `symmetry` of the clues. A puzzle that lacks that, or has no solution, gives a row of zeros, or None
    among strings. `start` is the index of the first puzzle, for work in batches.
    """
    grids = _grids.read(puzzles, spelling(box, symbols), rules)
    filled = _native.fill(
        grids.native,
        clue_range(clues),
        symmetry,
        seed_or_new(seed),
        within("start", start, 0, 64),
        thread_count(threads),
    )
    return grids.remade(*filled)
