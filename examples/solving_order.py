"""From an archive of solutions, steps and techniques to sequences of shape (N, 325):

    python examples/solving_order.py traces.npz sequences.npy

Each is the number of givens, and then a row, column, digit and technique for every cell, in solving order.
"""

import sys

import numpy as np


def main() -> None:
    source, result = sys.argv[1:]
    arrays = np.load(source)
    steps = arrays["steps"]
    order = np.argsort(steps, axis=1, kind="stable").astype(np.uint8)
    digits, techniques = (np.take_along_axis(arrays[name], order, axis=1) for name in ("solution", "techniques"))
    cells = np.stack([order // 9, order % 9, digits, techniques], axis=2).reshape(-1, 324)
    np.save(result, np.column_stack([(steps == 0).sum(axis=1, dtype=np.uint8), cells]))


if __name__ == "__main__":
    main()
