"""Datasets to order: the same as from the command line."""

import numpy as np
import pandas as pd
import pytest

import sudoku_batch as sb


def test_generate_picks_as_the_command_line_does(cli, text, tmp_path):
    held = sb.generate(3, seed=4, where="rating=subsets")
    (tmp_path / "held.txt").write_text("\n".join(text(held)))
    made = sb.generate(4, seed=4, where=["rating=subsets", "explainer<4"], against=sb.shuffle(held, seed=1))
    tests = ["--where", "rating=subsets", "--where", "explainer<4", "--against", tmp_path / "held.txt"]
    assert made.dtype == np.uint8 and text(made) == cli("generate", 4, "--seed", 4, *tests).split()
    assert not set(text(made)) & set(text(held)) and (sb.explainer(made) < 4).all()


def test_other_kinds_and_a_start():
    plain = sb.generate(60, seed=1, box=(3, 4))
    passing = plain[10:][(plain[10:] != 0).sum(axis=1) < 48]
    assert (sb.generate(3, seed=1, box=(3, 4), start=10, where="clues<48") == passing[:3]).all()
    assert len(sb.dedup(sb.generate(20, seed=1, size=4, against=[]))) == 20
    first, second = sb.generate(2, seed=1, size=4, rules="killer")
    assert sb.generate(1, seed=1, size=4, rules="killer", against=[first], by="exact") == [second]
    assert sb.generate(0, seed=1, where="clues=24").shape == (0, 81)


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ({"where": "clues<17"}, "practical reach"),
        ({"where": "clues"}, "is not NAME OP VALUE"),
        ({"where": "index<1", "size": 4, "rules": "diagonal"}, "gave up with 1 of 2"),
        ({"against": ["1" + "." * 15]}, "those to hold out are 4x4"),
    ],
)
def test_what_cannot_be_made_is_an_error(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        sb.generate(2, seed=1, **arguments)


def test_symmetry_is_kept(cli, text, puzzles):
    sparse = sb.generate(5, seed=1, symmetry="mirror")
    options = ["--symmetry", "mirror", "--seed", 2]
    filled = sb.fill(sparse, 50, symmetry="mirror", seed=2)
    assert text(filled) == cli("fill", "--clues", 50, *options, stdin="\n".join(text(sparse)).encode()).split()
    thinned = sb.minimize(filled, symmetry="mirror", seed=2)
    assert text(thinned) == cli("minimize", *options, stdin="\n".join(text(filled)).encode()).split()
    assert sb.minimize(text(puzzles[:1]), symmetry="mirror", seed=2) == [None]


def test_groups_split_as_on_the_command_line(cli, text, puzzles, tmp_path):
    groups = np.arange(len(puzzles)) % 40
    pd.DataFrame({"family": groups, "puzzle": text(puzzles)}).to_parquet(tmp_path / "in.parquet")
    sides = ["--to", f"{tmp_path}/a.txt=3", "--to", f"{tmp_path}/b.txt=1"]
    cli("split", tmp_path / "in.parquet", "--group", "family", *sides, "--seed", 7)
    for form in (groups, groups.astype(float), pd.Series(groups), [str(group) for group in groups]):
        parts = sb.split(puzzles, [3, 1], groups=form, seed=7)
        assert text(puzzles[parts == 1]) == (tmp_path / "b.txt").read_text().split() != []
    for bad, cause in ([1], "a value for each"), ([1, None], "puzzle 1 has no group"):
        with pytest.raises(ValueError, match=cause):
            sb.split(puzzles[:2], [3, 1], groups=bad, seed=7)
