import os
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATINGS: list[str]
STATUSES: list[str]
VERSION: str

def parse(puzzles: Sequence[object], marks: bool) -> NDArray[np.uint8]: ...
def parse_predictions(texts: Sequence[str]) -> NDArray[np.uint8]: ...
def narrow(cells: NDArray[np.int64]) -> NDArray[np.uint8] | None: ...
def render(cells: NDArray[np.uint8]) -> list[str]: ...
def solve(
    puzzles: tuple[NDArray[np.uint8], list[int]],
    solutions: NDArray[np.uint8],
    statuses: NDArray[np.uint8],
    solver: str,
    any: bool,
    timeout: float | None,
    threads: int | None,
) -> str: ...
def count(
    puzzles: NDArray[np.uint8], limit: int, timeout: float | None, threads: int | None
) -> NDArray[np.int64]: ...
def rate(puzzles: NDArray[np.uint8], threads: int | None) -> NDArray[np.uint8]: ...
def canonical(puzzles: NDArray[np.uint8], forms: NDArray[np.uint8], threads: int | None) -> None: ...
def shuffle(
    puzzles: NDArray[np.uint8],
    shuffled: NDArray[np.uint8],
    copies: tuple[int, bool],
    seed: int,
    start: int,
    threads: int | None,
) -> None: ...
def generate(
    puzzles: NDArray[np.uint8],
    stream: tuple[int, int],
    clues: tuple[int, int] | None,
    rating: str | None,
    symmetry: str,
    threads: int | None,
) -> str | None: ...
def difficulty(puzzles: NDArray[np.uint8], threads: int | None) -> NDArray[np.int64]: ...
def trace(puzzles: NDArray[np.uint8], threads: int | None) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]: ...
def minimize(puzzles: NDArray[np.uint8], seed: int, threads: int | None) -> NDArray[np.uint8]: ...
def fill(
    puzzles: NDArray[np.uint8], clues: tuple[int, int], seed: int, threads: int | None
) -> NDArray[np.uint8]: ...
def dedup(
    puzzles: NDArray[np.uint8], against: NDArray[np.uint8], by: str, threads: int | None
) -> NDArray[np.int64]: ...
def split(
    puzzles: NDArray[np.uint8], weights: list[float], seed: int, by: str, threads: int | None
) -> NDArray[np.int64]: ...
def score(
    puzzles: NDArray[np.uint8], predictions: NDArray[np.uint8], threads: int | None
) -> tuple[NDArray[np.bool_], NDArray[np.int64], NDArray[np.int64]]: ...
def read(
    path: str | os.PathLike[str], column: str | None, solution_column: str | None
) -> tuple[NDArray[np.uint8], NDArray[np.uint8] | None, NDArray[np.bool_], list[str]]: ...
