"""Takes puzzles in whatever form they come, and gives grids back in that form."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

_SHAPES = ((81,), (9, 9))
_BYTE, _INT64 = np.dtype(np.uint8), np.dtype(np.int64)
# Stands for a value that is no cell.
_BAD = 255


class Grids:
    __slots__ = ("cells", "like")

    def __init__(self, cells: NDArray[np.uint8], like: NDArray[Any] | None) -> None:
        self.cells = cells
        """The grids end to end, 81 bytes each."""
        self.like = like
        """The array that they came in, or None for strings."""

    def in_same_form(self, cells: NDArray[np.uint8]) -> Any:
        if self.like is None:
            return _native.render(cells)
        return cells.reshape((-1, *self.like.shape[1:])).astype(self.like.dtype, copy=False)

    def in_same_form_or_none(self, cells: NDArray[np.uint8], *, may_be_empty: bool = False) -> Any:
        """Among strings, None takes the place of a row of zeros, unless that is the grid that came in."""
        grids = self.in_same_form(cells)
        if self.like is not None:
            return grids
        olds = self.in_same_form(self.cells) if may_be_empty else [""] * len(grids)
        return [text if text.strip(".") or text == old else None for text, old in zip(grids, olds, strict=True)]

    def set_aside_bad_rows(self) -> list[int]:
        """Give their indices, and put in their place a grid that has no solution."""
        is_bad = (self.cells.reshape(-1, 81) > 9).any(axis=1)
        self.cells = np.where(np.repeat(is_bad, 81), np.uint8(1), self.cells)
        return [int(row) for row in np.flatnonzero(is_bad)]


def read(puzzles: Iterable[Any], *, marks: bool = False) -> Grids:
    """If it `marks`, a row that is no puzzle holds a value over 9, and else it raises an error."""
    given = _array_or_rows(puzzles)
    if isinstance(given, list):
        first = next((row for row in given if hasattr(row, "__len__")), "")
        if isinstance(first, str):
            return Grids(_native.parse(given, marks), None)
        given = _stack(given, marks)
    return _from_array(given, marks)


def read_predictions(predictions: Iterable[Any]) -> NDArray[np.uint8]:
    """A row that holds no grid is all blank, or has a value over 9."""
    given = _array_or_rows(predictions)
    if isinstance(given, list):
        return _native.parse_predictions([_as_text(row) for row in given])
    return _from_array(np.where(given == -1, 0, given), marks=True).cells


def _as_text(prediction: Any) -> str:
    if isinstance(prediction, str | bytes):
        return prediction if isinstance(prediction, str) else prediction.decode(errors="replace")
    if isinstance(prediction, Mapping):
        return _as_text(prediction.get("content"))
    if isinstance(prediction, list) and prediction and isinstance(prediction[-1], Mapping):
        return _as_text(prediction[-1])
    try:
        return " ".join(f"{cell:g}" for cell in _row_array(prediction).flat)
    except ValueError:
        return ""


def _array_or_rows(puzzles: Iterable[Any]) -> NDArray[Any] | list[Any]:
    if hasattr(puzzles, "__array__") and not isinstance(puzzles, str):
        array = np.asarray(puzzles)
        if array.dtype.kind not in "OSTU":
            return array
        puzzles = (array.astype(str) if array.dtype.kind == "S" else array).tolist()
    if isinstance(puzzles, (str, bytes)):
        raise TypeError("expected a sequence of puzzles; put a single one in a list")
    return list(puzzles)


def _row_array(row: Any) -> NDArray[Any]:
    try:
        array = np.asarray(row)
        # pandas and Arrow give a list of lists as an array of arrays.
        array = np.array(array.tolist()) if array.dtype == object else array
    except ValueError:
        raise ValueError("its lines differ in length") from None
    if array.shape not in _SHAPES:
        raise ValueError(f"shape {array.shape}, expected (81,) or (9, 9)")
    if array.dtype.kind not in "iuf":
        raise ValueError(f"expected integers, not {array.dtype}")
    return array


def _stack(rows: list[Any], marks: bool) -> NDArray[Any]:
    good: dict[int, NDArray[Any]] = {}
    for number, row in enumerate(rows):
        try:
            good[number] = _row_array(row)
        except ValueError as error:
            if not marks:
                raise ValueError(f"row {number}: {error}") from None
    # The other rows take the form of the first.
    first = next(iter(good.values()), np.zeros(81, np.uint8))
    return np.stack(
        [good.get(number, np.full_like(first, 99)).reshape(first.shape) for number in range(len(rows))]
    )


def _from_array(array: NDArray[Any], marks: bool) -> Grids:
    if array.shape[1:] not in _SHAPES:
        raise ValueError(f"row 0: shape {array.shape[1:]}; expected (N, 81) or (N, 9, 9), not {array.shape}")
    flat, dtype = array.ravel(), array.dtype
    # The native code checks bytes. Any other value must not be rounded or wrapped into a digit.
    cells = flat if dtype == _BYTE else _native.narrow(flat) if dtype == _INT64 and flat.flags.aligned else None
    if cells is None:
        if dtype.kind not in "iuf":
            raise TypeError(f"expected an array of integers, not {dtype}")
        is_good = (flat >= 0) & (flat <= 9)
        if dtype.kind == "f":
            is_good &= flat == np.floor(flat)
        if is_good.all():
            cells = flat.astype(np.uint8)
        elif marks:
            cells = np.where(is_good, flat, np.uint8(_BAD)).astype(np.uint8)
        else:
            first = int(np.argmin(is_good))
            raise ValueError(f"row {first // 81}: cell {first % 81 + 1} is {flat[first]}, not 0 to 9")
    return Grids(cells, array)
