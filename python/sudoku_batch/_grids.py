"""Takes puzzles in whatever form they come, and gives grids back in that form."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import USUAL, Rules, Spelling, rules_for_each

_SIZES = (4, 6, 8, 9, 10, 12, 15, 16, 20, 25)
_SIDES = {**{side * side: side for side in _SIZES}, 729: 9}
_USUAL_SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
_PENCILMARKS = 729
# The shapes of one puzzle, each with that of its solution.
_SHAPES: dict[tuple[int, ...], tuple[int, ...]] = {
    **{shape: shape for side in _SIZES for shape in ((side * side,), (side, side))},
    (729,): (81,),
    (81, 9): (81,),
    (9, 9, 9): (9, 9),
}
_BYTE, _INT64 = np.dtype(np.uint8), np.dtype(np.int64)
# Stands for a value that is no cell.
_BAD = 255


class Grids:
    __slots__ = ("cells", "is_notated", "like", "rules", "spelling", "width")

    def __init__(
        self, cells: NDArray[np.uint8], width: int, like: NDArray[Any] | None, spelling: Spelling
    ) -> None:
        self.cells = cells
        """The puzzles end to end."""
        self.width = width
        """How many bytes each has."""
        self.like = like
        """The array that they came in, or None for strings."""
        self.spelling = spelling
        self.rules: _native.RuleList | None = None
        self.is_notated = False
        """Whether the rules came within the puzzles, and so must go back within them."""

    @property
    def native(self) -> tuple[NDArray[np.uint8], int, Spelling, _native.RuleList | None]:
        return self.cells, self.width, self.spelling, self.rules

    def with_rules(self, rules: Rules, marks: bool) -> "Grids":
        if (texts := rules_for_each(rules, len(self.cells) // self.width)) is not None:
            self.cells, self.rules = _native.add_rules(self.native, texts, marks)
        return self

    @property
    def has_marks(self) -> bool:
        return self.width == _PENCILMARKS

    @property
    def solution_width(self) -> int:
        return 81 if self.has_marks else self.width

    def room(self, each: int = 1) -> NDArray[np.uint8]:
        """Zeros for the native code to fill with so many grids for each puzzle."""
        return np.zeros(len(self.cells) // self.width * each * self.solution_width, np.uint8)

    def in_same_form(self, filled: NDArray[np.uint8]) -> Any:
        if self.like is None:
            return _native.render((filled, self.solution_width, self.spelling, None))
        return filled.reshape((-1, *_SHAPES[self.like.shape[1:]])).astype(self.like.dtype, copy=False)

    def in_same_form_or_none(self, filled: NDArray[np.uint8]) -> Any:
        """Among strings, None takes the place of a row of zeros."""
        grids = self.in_same_form(filled)
        return grids if self.like is not None else [text if text.strip(".") else None for text in grids]

    def remade(self, filled: NDArray[np.uint8], are_made: NDArray[np.bool_]) -> Any:
        """New puzzles in the same form. Among strings, None stands for one that was not made."""
        if self.like is not None:
            return self.in_same_form(filled)
        texts = _native.render((filled, self.width, self.spelling, self.rules if self.is_notated else None))
        return [text if is_made else None for text, is_made in zip(texts, are_made, strict=True)]

    def set_aside_bad_rows(self) -> list[int]:
        """Give their indices, and put in their place a puzzle that has no solution."""
        rows, has_marks = self.cells.reshape(-1, self.width), self.has_marks
        is_astray = (rows != 0) & (rows != np.arange(729) % 9 + 1) if has_marks else rows > _SIDES[self.width]
        is_bad = is_astray.any(axis=1)
        self.cells = np.where(np.repeat(is_bad, self.width), np.uint8(not has_marks), self.cells)
        return [int(row) for row in np.flatnonzero(is_bad)]


def read(puzzles: Iterable[Any], spelling: Spelling = USUAL, rules: Rules = None, *, marks: bool = False) -> Grids:
    """If it `marks`, a row that is no puzzle holds a value that is too high, and else it raises an error."""
    given = array_or_rows(puzzles)
    if isinstance(given, list):
        if _are_strings(given):
            return _from_parsed(_native.parse(given, marks, spelling), spelling).with_rules(rules, marks)
        given = _stack(_row_arrays(given, marks, spelling), len(given), marks)
    return from_array(given, marks, spelling).with_rules(rules, marks)


def _from_parsed(
    parsed: tuple[NDArray[np.uint8], int, str | None, _native.RuleList | None], spelling: Spelling
) -> Grids:
    cells, width, symbols, rules = parsed
    grids = Grids(cells, width, None, Spelling(spelling.box, symbols))
    grids.rules, grids.is_notated = rules, rules is not None
    return grids


def read_by_kind(
    puzzles: list[Any], marks: bool, spelling: Spelling
) -> tuple[list[tuple[list[int], Grids]], set[int]]:
    """Give the rows and the grids of each kind, and the rows whose prompts open a model's thinking."""
    if _are_strings(puzzles):
        kinds, thinking = _native.parse_by_kind(puzzles, marks, spelling)
        return [(rows, _from_parsed(parsed, spelling)) for rows, parsed in kinds], set(thinking)
    arrays = _row_arrays(puzzles, marks, spelling)
    by_width: dict[int, list[int]] = {}
    for row, array in arrays.items():
        by_width.setdefault(array.size, []).append(row)
    if len(by_width) < 2:
        stacks = [(list(range(len(puzzles))), _stack(arrays, len(puzzles), marks))]
    else:
        stacks = [(rows, np.stack([arrays[row].ravel() for row in rows])) for rows in by_width.values()]
    return [(rows, from_array(stack, marks, spelling)) for rows, stack in stacks], set()


def _are_strings(rows: list[Any]) -> bool:
    return isinstance(next((row for row in rows if hasattr(row, "__len__")), ""), str)


def array_or_rows(puzzles: Iterable[Any]) -> NDArray[Any] | list[Any]:
    if hasattr(puzzles, "__array__") and not isinstance(puzzles, str):
        array = np.asarray(puzzles)
        if array.dtype.kind not in "OSTU":
            return array
        puzzles = (array.astype(str) if array.dtype.kind == "S" else array).tolist()
    if isinstance(puzzles, (str, bytes)):
        raise TypeError("expected a sequence of puzzles; put a single one in a list")
    return list(puzzles)


def _other_sizes(shape: tuple[int, ...]) -> str:
    side = math.isqrt(math.prod(shape))
    is_grid = side > 3 and shape in ((side * side,), (side, side))
    return (
        f"; {side}x{side} puzzles are not supported"
        if is_grid
        else ", or the like for another size or pencilmarks"
    )


def _from_characters(array: NDArray[np.str_], symbols: str | None) -> NDArray[Any]:
    """For a list that has symbols, or such as "." or "*" for its blanks, or a string for each row."""
    has_rows = array.ndim == 1 and all(len(text.replace(" ", "")) == len(array) for text in array.tolist())
    cells = np.array([list(text.replace(" ", "")) for text in array.tolist()]) if has_rows else array
    digits = dict.fromkeys("._-*X?0", 0)
    digits |= {str(number): number for number in range(1, 26) if symbols is None}
    in_use = _USUAL_SYMBOLS[: math.isqrt(cells.size)] if symbols is None else symbols.upper()
    digits |= {symbol: digit for digit, symbol in enumerate(in_use, 1)}
    texts = np.char.upper(cells).ravel().tolist()
    if symbols is None and cells.size > 81 and {"0", "."} <= set(texts):
        raise TypeError("it has 0 beside another blank; if 0 is a digit, give symbols=")
    return np.reshape([digits[text] for text in texts], cells.shape) if digits.keys() >= set(texts) else array


def _row_array(row: Any, symbols: str | None) -> NDArray[Any]:
    try:
        array = np.asarray(row)
        # pandas and Arrow give a list of lists as an array of arrays.
        array = np.array(array.tolist()) if array.dtype == object else array
        array = _from_characters(array, symbols) if array.dtype.kind == "U" and array.ndim > 0 else array
    except ValueError:
        raise ValueError("its lines differ in length") from None
    except TypeError as error:
        raise ValueError(error) from None
    if array.shape not in _SHAPES:
        raise ValueError(f"shape {array.shape}, expected (81,) or (9, 9){_other_sizes(array.shape)}")
    if array.dtype.kind not in "iuf":
        raise ValueError(f"expected integers, not {array.dtype}")
    return array


def _row_arrays(rows: list[Any], marks: bool, spelling: Spelling) -> dict[int, NDArray[Any]]:
    """By number, those that have the shape of a puzzle."""
    good: dict[int, NDArray[Any]] = {}
    for number, row in enumerate(rows):
        try:
            good[number] = _row_array(row, spelling.symbols)
        except ValueError as error:
            if not marks:
                raise ValueError(f"row {number}: {error}") from None
    return good


def _stack(good: dict[int, NDArray[Any]], count: int, marks: bool) -> NDArray[Any]:
    # The other rows take the form of the first, which must be 9x9 if any is.
    first = min(good.values(), key=lambda array: array.size != 81, default=np.zeros(81, np.uint8))
    for number in [number for number, array in good.items() if array.size != first.size]:
        if not marks:
            raise ValueError(f"row {number}: shape {good[number].shape}, expected {first.shape}")
        del good[number]
    return np.stack([good.get(number, np.full_like(first, 99)).reshape(first.shape) for number in range(count)])


def width_of(array: NDArray[Any]) -> int:
    if array.shape[1:] not in _SHAPES:
        shape = array.shape[1:]
        raise ValueError(f"row 0: shape {shape}; expected (N, 81) or (N, 9, 9){_other_sizes(shape)}")
    return math.prod(array.shape[1:])


def from_array(array: NDArray[Any], marks: bool, spelling: Spelling) -> Grids:
    flat, dtype, width = array.ravel(), array.dtype, width_of(array)
    highest = _SIDES[width]
    # The native code checks bytes. Any other value must not be rounded or wrapped into a digit.
    cells = (
        flat
        if dtype == _BYTE
        else _native.narrow(flat, highest)
        if dtype == _INT64 and flat.flags.aligned
        else None
    )
    if cells is None:
        if dtype.kind not in "iuf":
            raise TypeError(f"expected an array of integers, not {dtype}")
        is_good = (flat >= 0) & (flat <= highest)
        if dtype.kind == "f":
            is_good &= flat == np.floor(flat)
        if is_good.all():
            cells = flat.astype(np.uint8)
        elif marks:
            cells = np.where(is_good, flat, np.uint8(_BAD)).astype(np.uint8)
        else:
            first = int(np.argmin(is_good))
            raise ValueError(
                f"row {first // width}: cell {first % width + 1} is {flat[first]}, not 0 to {highest}"
            )
    return Grids(cells, width, array, spelling)
