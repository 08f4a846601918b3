"""From an archive of puzzles and solutions to a folder for the Hierarchical Reasoning Model's loader:

python examples/token_arrays.py augmented.npz data/train
"""

import json
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import sudoku_batch


def group_borders(puzzles: NDArray[np.uint8]) -> NDArray[np.int32]:
    """The first row of each puzzle and its shuffled copies, and then the number of rows."""
    forms = sudoku_batch.canonical(puzzles)
    starts_group = np.ones(len(forms) + 1, bool)
    starts_group[1:-1] = (forms[1:] != forms[:-1]).any(axis=1)
    return np.flatnonzero(starts_group).astype(np.int32)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    archive = np.load(sys.argv[1])
    folder = Path(sys.argv[2])
    puzzles = archive["puzzle"]
    rows, cells = puzzles.shape
    borders = group_borders(puzzles)

    # The token 0 is padding, so a blank is 1.
    arrays = {
        "inputs": puzzles + 1,
        "labels": archive["solution"] + 1,
        "puzzle_indices": np.arange(rows + 1, dtype=np.int32),
        "group_indices": borders,
        "puzzle_identifiers": np.zeros(rows, np.int32),
    }
    description = {
        "seq_len": cells,
        "vocab_size": int(np.sqrt(cells)) + 2,
        "pad_id": 0,
        "ignore_label_id": 0,
        "blank_identifier_id": 0,
        "num_puzzle_identifiers": 1,
        "total_groups": len(borders) - 1,
        "mean_puzzle_examples": 1,
        "sets": ["all"],
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        np.save(folder / f"all__{name}.npy", array)
    (folder / "dataset.json").write_text(json.dumps(description))


if __name__ == "__main__":
    main()
