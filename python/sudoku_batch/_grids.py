"""Takes puzzles in whatever form they come, and gives grids back in that form."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

_SHAPES = ((81,), (9, 9))


@dataclass(frozen=True)
class Grids:
    cells: NDArray[np.uint8]
    """The grids end to end, 81 bytes each."""
    like: NDArray[Any] | None
    """The array that they came in, or None for strings."""

    def __len__(self) -> int:
        return len(self.cells) // 81

    def in_same_form(self, cells: NDArray[np.uint8]) -> Any:
        if self.like is None:
            return _native.render(cells)
        return cells.reshape(-1, *self.like.shape[1:]).astype(self.like.dtype, copy=False)


def read(puzzles: Iterable[Any]) -> Grids:
    if isinstance(puzzles, str | bytes):
        raise TypeError("expected a sequence of puzzles; put a single one in a list")
    if hasattr(puzzles, "__array__"):
        array = np.asarray(puzzles)
        if array.dtype.kind not in "OSTU":
            return _from_array(array)
        puzzles = (array.astype(str) if array.dtype.kind == "S" else array).tolist()
    rows = list(puzzles)
    if not rows or isinstance(rows[0], str) or not hasattr(rows[0], "__len__"):
        return Grids(_native.parse(rows), None)
    return _from_array(_stack(rows))


def _stack(rows: list[Any]) -> NDArray[Any]:
    arrays: list[NDArray[Any]] = []
    for number, row in enumerate(rows):
        try:
            array = np.asarray(row)
        except ValueError:
            raise ValueError(f"row {number}: its lines differ in length") from None
        expected = (arrays[0].shape,) if arrays else _SHAPES
        if array.shape not in expected:
            raise ValueError(f"row {number}: shape {array.shape}, expected {' or '.join(map(str, expected))}")
        if array.dtype.kind not in "iu":
            raise ValueError(f"row {number}: expected integers, not {array.dtype}")
        arrays.append(array)
    return np.stack(arrays)


def _from_array(array: NDArray[Any]) -> Grids:
    if array.shape[1:] not in _SHAPES:
        raise ValueError(f"row 0: shape {array.shape[1:]}; expected (N, 81) or (N, 9, 9), not {array.shape}")
    if array.dtype.kind not in "iu":
        raise TypeError(f"expected an array of integers, not {array.dtype}")
    flat = array.reshape(-1)
    # The native code checks bytes. A wider value must not wrap round into a digit.
    if array.dtype != np.uint8 and flat.size and (flat.min() < 0 or flat.max() > 9):
        first = int(np.argmax((flat < 0) | (flat > 9)))
        raise ValueError(f"row {first // 81}: cell {first % 81 + 1} is {flat[first]}, not 0 to 9")
    return Grids(np.ascontiguousarray(flat, dtype=np.uint8), array)
