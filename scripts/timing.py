"""What the measuring scripts share: making long files, and timing whole processes."""

import os
import subprocess
import time
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = ROOT / "target/release/sudoku-batch"
MILLION = 1_000_000
Command = list[str]


def repeat(source: Path, name: str, count: int) -> None:
    """Writes so many lines of the source, starting over as often as needed."""
    lines = source.read_bytes().splitlines(keepends=True)
    with open(name, "wb") as file:
        for first in range(0, count, len(lines)):
            file.writelines(lines[: count - first])


def remove_outputs() -> None:
    """Outputs are named `out`, in the working folder. Replacing a file takes longer than making one."""
    for path in [Path("out"), *Path().glob("out.*")]:
        path.unlink(missing_ok=True)


def seconds(command: Command, printed: str = os.devnull) -> float:
    """The wall time of one run."""
    remove_outputs()
    with open(printed, "wb") as output:
        began = time.perf_counter()
        done = subprocess.run(command, stdout=output, check=False)
        elapsed = time.perf_counter() - began
    # 1 means that some puzzle has no solution.
    if done.returncode != 1:
        done.check_returncode()
    return elapsed


def in_turn(commands: Iterable[Command], runs: int, printed: str = os.devnull) -> list[tuple[float, ...]]:
    """Each command's times. The commands take turns, so that noise hits all alike."""
    commands = list(commands)
    return list(zip(*([seconds(command, printed) for command in commands] for _ in range(runs)), strict=True))


def best(commands: Iterable[Command], runs: int, printed: str = os.devnull) -> list[float]:
    """Each command's least time."""
    return [min(times) for times in in_turn(commands, runs, printed)]
