"""Pairs puzzles with their predictions, in the form that the native code takes."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _grids
from ._arguments import USUAL, Rules, Spelling, rules_for_each

# Among a prediction's numbers: a blank that is not 0, and a number that no byte holds.
_MARKED_BLANK = 255
_ODD_NUMBER = 254

Predictions = NDArray[Any] | list[Any]
NativePredictions = tuple[NDArray[np.uint8], int, Spelling, None] | list[tuple[str, bool, bool]]


class Part(NamedTuple):
    """The puzzles of one size, with their predictions."""

    rows: list[int] | slice
    grids: _grids.Grids
    predictions: NativePredictions


def by_size(
    puzzles: Iterable[Any], predictions: Iterable[Any], marks: bool, spelling: Spelling, rules: Rules
) -> tuple[int, list[Part]]:
    """Also give how many puzzles there are. Each has its own size, unless an array fixes one for all."""
    given = _grids.array_or_rows(puzzles)
    replies = _grids.array_or_rows(predictions)
    if len(replies) != len(given):
        raise ValueError(f"there are {len(replies)} predictions, for {len(given)} puzzles")
    if not isinstance(given, list) or not isinstance(replies, list) or not given:
        grids = _grids.read(given, spelling, rules, marks=marks)
        return len(given), [Part(slice(None), grids, for_native(replies, grids))]
    kinds, thinking = _grids.read_by_kind(given, marks, spelling)
    if (texts := rules_for_each(rules, len(given))) is not None:
        kinds = [(rows, grids.with_rules([texts[row] for row in rows], marks)) for rows, grids in kinds]
    parts = [
        Part(rows, grids, [(*_as_text(replies[row]), row in thinking) for row in rows])
        for rows, grids in kinds
        # Among others, pencilmarks are no puzzles to score.
        if not (marks and grids.has_marks and len(kinds) > 1)
    ]
    return len(given), parts


def for_native(predictions: Predictions, puzzles: _grids.Grids) -> NativePredictions:
    if isinstance(predictions, list):
        return [(*_as_text(prediction), False) for prediction in predictions]
    width = _grids.width_of(predictions)
    if width != puzzles.solution_width:
        raise ValueError(f"the predictions have {width} cells each, and the puzzles {puzzles.solution_width}")
    return _as_bytes(predictions.ravel()), width, USUAL, None


def _as_bytes(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    if numbers.dtype.kind not in "iuf":
        raise TypeError(f"expected an array of integers, not {numbers.dtype}")
    with np.errstate(invalid="ignore"):
        cells = numbers.astype(np.uint8)
    cells[(cells != numbers) | (cells > _ODD_NUMBER)] = _ODD_NUMBER
    cells[numbers == -1] = _MARKED_BLANK
    return cells


def _as_text(prediction: Any) -> tuple[str, bool]:
    """With whether it is JSON."""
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
