"""The functions that judge a model's predictions, and a dataset's own solutions."""

import json
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _grids, _native
from ._arguments import marks_errors, thread_count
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
    errors: ErrorsName = "raise",
    threads: int | None = None,
) -> Scores:
    """Score a prediction for each puzzle: an array, any text, a chat's messages, or None.

    Replies are read as on the command line. Thinking is passed over, and then the last `<answer>` element
    counts, or else the last grid. With `answer_in`, only the last element of that name counts, or the last
    "fence" or "boxed". With `errors="mark"`, a row that is no puzzle scores 0, and raises no error.
    """
    marks = marks_errors(errors)
    grids = _grids.read(puzzles, marks=marks)
    invalid = grids.set_aside_bad_rows() if marks else []
    arrays, remarks = _native.score(
        grids.native, _for_native(predictions, grids), answer_in, thread_count(threads)
    )
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)
    scores = Scores(*arrays)
    scores.blanks[invalid] = 0
    return scores


def predicted(
    puzzles: Puzzles, predictions: Iterable[Any], *, answer_in: str | None = None, threads: int | None = None
) -> NDArray[np.uint8]:
    """Give the grid that `score` reads from each prediction, a row for each. Zeros where it finds none."""
    grids = _grids.read(puzzles)
    cells = _native.predicted(grids.native, _for_native(predictions, grids), answer_in, thread_count(threads))
    return _grids.trimmed(cells, grids.width)


def check(
    puzzles: Puzzles, solutions: Iterable[Any] | None = None, *, minimal: bool = False, threads: int | None = None
) -> NDArray[np.str_]:
    """Name the first problem with each puzzle or its solution, as the command `check` does, or give "".

    A row that is no puzzle is "invalid". If `minimal`, a redundant clue is a problem.
    """
    grids = _grids.read(puzzles, marks=True)
    invalid = grids.set_aside_bad_rows()
    stored = None if solutions is None else _for_native(solutions, grids)
    problems = _FINDINGS[_native.check(grids.native, stored, bool(minimal), thread_count(threads))]
    problems[invalid] = "invalid"
    return problems


def _for_native(
    predictions: Iterable[Any], puzzles: _grids.Grids
) -> tuple[NDArray[np.uint8], int] | list[tuple[str, bool]]:
    """An array of cells, or else a text for each prediction, with whether that is JSON."""
    given = _grids.array_or_rows(predictions)
    if isinstance(given, list):
        return [_as_text(prediction) for prediction in given]
    grids = _grids.from_array(np.where(given == -1, 0, given), marks=True)
    width = min(puzzles.width, 81)
    if grids.width != width:
        raise ValueError(f"the predictions have {grids.width} cells each, and the puzzles {width}")
    return grids.native


def _as_text(prediction: Any) -> tuple[str, bool]:
    if isinstance(prediction, bytes):
        prediction = prediction.decode(errors="replace")
    if isinstance(prediction, str):
        return prediction, False
    return json.dumps(prediction, default=_as_json, skipkeys=True, ensure_ascii=False), True


def _as_json(value: Any) -> Any:
    """For what JSON lacks: the objects of NumPy, PyTorch, Arrow and pydantic, and any other collection."""
    for method in ("tolist", "as_py", "model_dump"):
        if hasattr(value, method):
            return getattr(value, method)()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Mapping):
        return dict(value)
    return list(value) if isinstance(value, Iterable) else None
