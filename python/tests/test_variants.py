"""Killer, jigsaw and other rules."""

import numpy as np
import pytest

import sudoku_batch as sb

CAGE = ".Shape~4x4.Cage~3~R1C1~R1C2"
EMPTY = np.zeros((2, 16), np.uint8)


def test_rules_come_within_a_puzzle_or_beside_it():
    assert sb.count([CAGE, "." * 16]).tolist() == [48, 288]
    assert sb.count(EMPTY, rules="diagonal").tolist() == [48, 48]
    assert sb.count(EMPTY, rules=[CAGE + ".~R1C1_1", None]).tolist() == [24, 288]
    assert sb.count([CAGE], rules="diagonal").tolist() == [8]
    assert sb.solve([CAGE + ".~R1C1_2"]).solutions == ["2134341212434321"]
    with pytest.raises(ValueError, match="1 texts of rules, for 2"):
        sb.count(EMPTY, rules=[CAGE])


def test_a_bad_rule_names_its_row_or_is_marked():
    with pytest.raises(ValueError, match="row 1: Sandwich is not supported"):
        sb.solve([CAGE, ".Shape~4x4.Sandwich~5~R1C1"])
    with pytest.raises(ValueError, match="row 1: in the rule"):
        sb.solve(EMPTY, rules=[CAGE, ".Cage~R1C1"])
    assert sb.solve(EMPTY, rules=[CAGE, ".Cage~R1C1"], errors="mark").status.tolist() == ["multiple", "invalid"]


def test_no_function_drops_the_rules(tmp_path):
    killers = sb.generate(5, rules="killer", size=6, seed=1)
    solutions = sb.solve(killers).solutions
    assert set(sb.check(killers, solutions, minimal=True)) == {""}
    assert sb.solve(sb.minimize(sb.fill(killers, 20, seed=1), seed=1)).solutions == solutions
    assert sb.dedup(killers * 2, by="exact").tolist() == [0, 1, 2, 3, 4]
    (tmp_path / "in.txt").write_text("\n".join([*killers, "no"]))
    assert sb.read(tmp_path / "in.txt").puzzles == [*killers, None]
    for function in (sb.canonical, sb.shuffle, sb.dedup, sb.rate, sb.trace, sb.candidates, sb.neighbours):
        with pytest.raises(ValueError, match="variant"):
            function([".AntiKing"])


def test_a_reply_is_judged_by_the_cages():
    replies = ["<answer>1234341221434321</answer>", "<answer>1324241331424231</answer>"]
    assert sb.score([f"Solve {CAGE} now."] * 2, replies).correct.tolist() == [True, False]
    assert sb.score(["." * 16] * 2, replies, rules=[None, CAGE]).correct.tolist() == [True, False]
    assert sb.score(EMPTY, replies, rules=CAGE).correct.tolist() == [True, False]
    assert sb.check([CAGE + ".~R1C3_2"], replies[1:]).tolist() == ["unsolvable"]
