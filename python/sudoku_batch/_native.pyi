from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATINGS: list[str]
STATUSES: list[str]
VERSION: str

def parse(puzzles: Sequence[object]) -> NDArray[np.uint8]: ...
def render(cells: NDArray[np.uint8]) -> list[str]: ...
def solve(
    puzzles: NDArray[np.uint8],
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
    copies: int,
    seed: int,
    start: int,
    threads: int | None,
) -> None: ...
def generate(
    puzzles: NDArray[np.uint8],
    seed: int,
    clues: tuple[int, int] | None,
    rating: str | None,
    symmetry: str,
    threads: int | None,
) -> None: ...
