"""The functions that judge a model's predictions, and a dataset's own solutions."""

import warnings
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _grids, _native, _replies
from ._arguments import Box, Rules, marks_errors, report_problem, spelling, thread_count, within
from ._datasets import Puzzles
from ._functions import ErrorsName

_FINDINGS = np.array(_native.FINDINGS)


class Scores(NamedTuple):
    """What `score` found, for each puzzle."""

    correct: NDArray[np.bool_]
    """Any valid completion is."""
    blanks: NDArray[np.int64]
    blanks_right: NDArray[np.int64]
    """All of them if it is correct, and else those that it fills as the smallest solution does."""


def score(
    puzzles: Puzzles,
    predictions: Iterable[Any],
    *,
    answer_in: str | None = None,
    offset: int = 0,
    blanks_only: bool = False,
    errors: ErrorsName = "raise",
    rules: Rules = None,
    box: Box = None,
    symbols: str | None = None,
    threads: int | None = None,
) -> Scores:
    """Score a prediction for each puzzle: an array, any text, a chat's messages, or None.

    Replies are read as on the command line. Thinking is passed over, and then the last `<answer>` element
    counts, or else the last grid. With `answer_in`, only the last element of that name counts, or the last
    "fence" or "boxed", or what comes "after-thinking". `offset` is how much too high the predicted digits
    are, and `blanks_only` copies the givens into each prediction.

    It is an error if a row is no puzzle, or if most predictions seem to need another offset. With
    `errors="mark"`, such a row scores 0.
    """
    marks = marks_errors(errors)
    count, parts = _replies.by_size(puzzles, predictions, marks, spelling(box, symbols), rules)
    scores = Scores(np.zeros(count, np.bool_), np.zeros(count, np.int64), np.zeros(count, np.int64))
    for rows, grids, replies in parts:
        invalid = grids.set_aside_bad_rows() if marks else []
        reading = _reading(answer_in, offset, blanks_only)
        arrays, problem, warning = _native.score(grids.native, replies, reading, thread_count(threads))
        report_problem(problem, marks)
        if warning:
            warnings.warn(warning, stacklevel=2)
        found = Scores(*arrays)
        found.blanks[invalid] = 0
        scores.correct[rows], scores.blanks[rows], scores.blanks_right[rows] = found
    return scores


def predicted(
    puzzles: Puzzles,
    predictions: Iterable[Any],
    *,
    answer_in: str | None = None,
    offset: int = 0,
    blanks_only: bool = False,
    rules: Rules = None,
    box: Box = None,
    symbols: str | None = None,
    threads: int | None = None,
) -> NDArray[np.uint8]:
    """Give the grid that `score` judges for each prediction, a row for each. Zeros where it finds none.

    Among larger grids, a small one takes the first cells of its row.
    """
    count, parts = _replies.by_size(puzzles, predictions, False, spelling(box, symbols), rules)
    found = np.zeros((count, max(part.grids.width for part in parts)), np.uint8)
    for rows, grids, replies in parts:
        reading = _reading(answer_in, offset, blanks_only)
        cells = _native.predicted(grids.native, replies, reading, thread_count(threads))
        found[rows, : grids.width] = cells.reshape(-1, grids.width)
    return found


def _reading(answer_in: str | None, offset: int, blanks_only: bool) -> tuple[str | None, int, bool]:
    return answer_in, within("offset", offset, -1, 8), bool(blanks_only)


def check(
    puzzles: Puzzles,
    solutions: Iterable[Any] | None = None,
    *,
    minimal: bool = False,
    rules: Rules = None,
    box: Box = None,
    symbols: str | None = None,
    threads: int | None = None,
) -> NDArray[np.str_]:
    """Name the first problem with each puzzle or its solution, as the command `check` does, or give "".

    A row that is no puzzle is "invalid". If `minimal`, a redundant clue is a problem.
    """
    grids = _grids.read(puzzles, spelling(box, symbols), rules, marks=True)
    invalid = grids.set_aside_bad_rows()
    stored = None if solutions is None else _replies.for_native(_grids.array_or_rows(solutions), grids)
    problems = _FINDINGS[_native.check(grids.native, stored, bool(minimal), thread_count(threads))]
    problems[invalid] = "invalid"
    return problems
