"""From an archive of puzzles and solutions to two arrays of tokens, where 0 is padding and 1 a blank:

python examples/token_arrays.py augmented.npz inputs.npy labels.npy
"""

import sys

import numpy as np


def main() -> None:
    source, inputs, labels = sys.argv[1:]
    arrays = np.load(source)
    np.save(inputs, arrays["puzzle"] + 1)
    np.save(labels, arrays["solution"] + 1)


if __name__ == "__main__":
    main()
