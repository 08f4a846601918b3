import os
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

FINDINGS: list[str]
RATINGS: list[str]
STATUSES: list[str]
VERSION: str

_Notation = tuple[str | None, str | None]
_Given = tuple[NDArray[np.uint8], int, _Notation]
_Parsed = tuple[NDArray[np.uint8], int, str | None]
_Tight = tuple[NDArray[np.uint8], int]
_Predictions = _Given | list[tuple[str, bool, bool]]
_Reading = tuple[str | None, int, bool]

def parse(puzzles: Sequence[object], marks: bool, notation: _Notation) -> _Parsed: ...
def parse_by_kind(
    puzzles: Sequence[object], marks: bool, notation: _Notation
) -> tuple[list[tuple[list[int], _Parsed]], list[int]]: ...
def narrow(cells: NDArray[np.int64], highest: int) -> NDArray[np.uint8] | None: ...
def side_of_box(notation: _Notation) -> int: ...
def render(grids: _Given) -> list[str]: ...
def solve(
    puzzles: tuple[_Given, list[int]],
    solutions: NDArray[np.uint8],
    statuses: NDArray[np.uint8],
    solver: str,
    any: bool,
    timeout: float | None,
    threads: int | None,
) -> str: ...
def count(puzzles: _Given, limit: int, timeout: float | None, threads: int | None) -> NDArray[np.int64]: ...
def rate(puzzles: _Given, threads: int | None) -> NDArray[np.uint8]: ...
def canonical(puzzles: _Given, forms: NDArray[np.uint8], threads: int | None) -> None: ...
def shuffle(
    puzzles: _Given,
    shuffled: NDArray[np.uint8],
    copies: tuple[int, bool],
    seed: int,
    start: int,
    threads: int | None,
) -> None: ...
def generate(
    puzzles: NDArray[np.uint8],
    grids: tuple[str, _Notation],
    stream: tuple[int, int],
    clues: tuple[int, int] | None,
    rating: str | None,
    symmetry: str,
    threads: int | None,
) -> str | None: ...
def difficulty(puzzles: _Given, threads: int | None) -> NDArray[np.int64]: ...
def explainer(puzzles: _Given, threads: int | None) -> NDArray[np.float64]: ...
def neighbours(
    puzzles: _Given, remove: int, add: int, threads: int | None
) -> tuple[NDArray[np.int64], NDArray[np.uint8]]: ...
def trace(puzzles: _Given, threads: int | None) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]: ...
def minimize(puzzles: _Given, seed: int, start: int, threads: int | None) -> NDArray[np.uint8]: ...
def fill(
    puzzles: _Given, clues: tuple[int, int], seed: int, start: int, threads: int | None
) -> NDArray[np.uint8]: ...
def dedup(puzzles: _Given, against: _Given, by: str, threads: int | None) -> NDArray[np.int64]: ...
def split(puzzles: _Given, weights: list[float], seed: int, by: str, threads: int | None) -> NDArray[np.int64]: ...
def candidates(puzzles: _Given, threads: int | None) -> NDArray[np.bool_]: ...
def score(
    puzzles: _Given, predictions: _Predictions, reading: _Reading, threads: int | None
) -> tuple[tuple[NDArray[np.bool_], NDArray[np.int64], NDArray[np.int64]], str | None, str | None]: ...
def predicted(
    puzzles: _Given, predictions: _Predictions, reading: _Reading, threads: int | None
) -> NDArray[np.uint8]: ...
def check(
    puzzles: _Given, solutions: _Predictions | None, minimal: bool, threads: int | None
) -> NDArray[np.uint8]: ...
def read(
    path: str | os.PathLike[str],
    column: str | None,
    solution_column: str | None,
    size: str | None,
    rules: str | None,
    notation: _Notation,
) -> tuple[_Tight, _Tight | None, NDArray[np.bool_], list[str]]: ...
