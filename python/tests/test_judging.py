"""`score`, `predicted`, `check` and `candidates`, with predictions in the forms that trainers pass."""

import json
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sudoku_batch as sb

INPUTS = Path(__file__).parents[2] / "tests/inputs"


def lines_of(name):
    return [json.loads(line) for line in (INPUTS / name).read_text(encoding="utf-8").splitlines()]


# The Rust tests take the same cases.
CASES = lines_of("replies.jsonl")
CHATS = [case for case in CASES if "chat" in case["name"]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_python_reads_the_same_grid_as_the_other_fronts(case, text):
    arguments = [case["puzzle"]], [case["response"]]
    assert text(sb.predicted(*arguments, answer_in=case["answer_in"])) == [case["expected"] or "." * 81]
    is_right = case["expected"] == sb.solve([case["puzzle"]]).solutions[0]
    assert sb.score(*arguments, answer_in=case["answer_in"]).correct.tolist() == [is_right]


def test_chats_from_pandas_arrow_and_parquet(cli, text, tmp_path):
    parts = [case for case in CASES if "parts" in case["name"]]
    for cases in (CHATS, parts):
        table = pa.table({key: [case[key] for case in cases] for key in ("puzzle", "response")})
        expected = [case["expected"] or "." * 81 for case in cases]
        frame = table.to_pandas()
        assert text(sb.predicted(frame.puzzle, frame.response)) == expected
        assert text(sb.predicted(table["puzzle"], table["response"])) == expected
        pq.write_table(table, tmp_path / "chats.parquet")
        assert cli("score", tmp_path / "chats.parquet", "--fields", "predicted").split() == [
            case["expected"] or "-" for case in cases
        ]


def test_a_column_of_arrays(puzzles, solutions):
    column = pd.Series([*solutions[:-2].reshape(-1, 9, 9).astype(float), None, float("nan")])
    assert sb.score(puzzles, column).correct.tolist() == [True] * (len(puzzles) - 2) + [False] * 2


def test_another_offset_is_an_error_until_it_is_given(puzzles, solutions):
    for offset, cause in [(-1, "offset=-1"), (1, "offset=1"), (48, "offset=N")]:
        for predictions in (solutions.astype(int) + offset, (solutions.astype(float) + offset).tolist()):
            with pytest.raises(ValueError, match=cause):
                sb.score(puzzles, predictions)
            with pytest.warns(UserWarning, match=cause):
                assert not sb.score(puzzles, predictions, errors="mark").correct.any()
            assert sb.score(puzzles, predictions, offset=offset).correct.all()
            assert (sb.predicted(puzzles, predictions, offset=offset) == solutions).all()


def test_nonsense_from_a_model_in_training_is_no_error():
    small = sb.generate(300, size=4, seed=1)
    for puzzle, reply in zip(small, np.random.default_rng(1).integers(0, 6, (300, 16)), strict=True):
        assert not sb.score([puzzle], ["".join(map(str, reply))]).correct[0]


def test_blanks_only(puzzles, solutions):
    for for_given in (0, -1, -100, 3):
        predictions = np.where(puzzles == 0, solutions.astype(int), for_given)
        assert not sb.score(puzzles, predictions).correct.any()
        assert sb.score(puzzles, predictions, blanks_only=True).correct.all()


def test_only_the_first_reply_of_a_list_is_scored(puzzles, solutions, text):
    with pytest.warns(UserWarning, match="first reply"):
        assert not sb.score(puzzles, [["No idea", solution] for solution in text(solutions)]).correct.any()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert not sb.score(puzzles, puzzles).correct.any()


def test_each_puzzle_has_its_own_size():
    arrays = [sb.generate(1, size=size, seed=1) for size in (6, 9, 4, 6)]
    answers = [sb.solve(array).solutions[0] for array in arrays]
    texts = ["".join(map(str, answer)) for answer in answers]
    for given in ([array[0] for array in arrays], ["".join(map(str, array[0])) for array in arrays]):
        assert sb.score(given, texts).correct.all()
        assert sb.score([*given, None], [*texts, ""], errors="mark").correct.tolist() == [True] * 4 + [False]
        for row, answer in zip(sb.predicted(given, texts), answers, strict=True):
            assert row.tolist() == [*answer, *[0] * (81 - len(answer))]


def test_replies_as_models_write_them():
    cases = lines_of("model-replies.jsonl")
    arguments = [case["puzzle"] for case in cases], [case["response"] for case in cases]
    found = np.where(sb.predicted(*arguments).any(axis=1), "wrong", "missing")
    assert np.where(sb.score(*arguments).correct, "right", found).tolist() == [case["expected"] for case in cases]


@pytest.mark.parametrize("name", ["anthropic", "gemini", "bedrock", "ollama", "reasoning-key"])
def test_thinking_in_an_interface_is_no_answer(name):
    puzzles = sb.read(INPUTS / "decisions/puzzles.txt").puzzles
    assert sb.score(puzzles, lines_of(f"decisions/{name}.jsonl")).correct.tolist() == [True, False, False]


def test_a_chat_as_text_and_a_prompt_that_opens_the_thinking():
    for name, expected in [("chat-as-text", [True, False, False]), ("prompt-opens", [True, False, True])]:
        prompts, replies = zip(*(record.values() for record in lines_of(f"decisions/{name}.jsonl")), strict=True)
        assert sb.score(prompts, replies).correct.tolist() == expected
    puzzles = sb.read(INPUTS / "decisions/puzzles.txt").puzzles
    assert sb.score(puzzles, replies, answer_in="after-thinking").correct.tolist() == expected


def test_a_bad_puzzle_can_be_marked(puzzles, solutions, text):
    given, replies = [text(puzzles)[0], "no puzzle", None], text(solutions)[:1] * 3
    with pytest.raises(ValueError, match="row 1"):
        sb.score(given, replies)
    scores = sb.score(given, replies, errors="mark")
    assert scores.correct.tolist() == [True, False, False]
    assert scores.blanks[1:].tolist() == scores.blanks_right[1:].tolist() == [0, 0]
    with pytest.raises(ValueError, match="no place for an answer"):
        sb.score(puzzles, solutions, answer_in="")


def test_a_puzzle_may_be_a_prompt(puzzles, solutions, text):
    rows = "\n".join(" ".join(map(str, row)) for row in puzzles[0].reshape(9, 9))
    prompts = [f"Solve this 9x9 Sudoku, where 0 is blank:\n{rows}\nUse 1 to 9.", f"Solve {text(puzzles)[1]} now"]
    assert sb.solve(prompts).solutions == text(solutions[:2])
    assert sb.solve(["Solve this 4x4 puzzle: 0234301221034320"]).solutions == ["1234341221434321"]
    with pytest.raises(ValueError, match=r"row 0: .*several puzzles"):
        sb.solve([f"Solve {text(puzzles)[0]} and {text(puzzles)[1]}"])


def test_check_names_the_first_problem(puzzles, solutions, text):
    puzzle, solution = text(puzzles)[0], text(solutions)[0]
    given = [puzzle, puzzle, puzzle, "12", "." * 81, "11" + "." * 79, solution]
    stored = [solution, None, text(solutions)[1], solution, solution, None, solution]
    of_puzzles = ["invalid", "multiple", "unsolvable"]
    assert sb.check(given, stored).tolist() == [
        "",
        "solution-malformed",
        "solution-ignores-given",
        *of_puzzles,
        "",
    ]
    assert sb.check(given, minimal=True).tolist() == ["", "", "", *of_puzzles, "not-minimal"]
    assert not sb.check(puzzles, solutions).astype(bool).any()


def test_candidates_are_what_the_givens_leave(puzzles, cli, text, tmp_path):
    row, column = np.divmod(np.arange(81), 9)
    box = row // 3 * 3 + column // 3
    sees = (row[:, None] == row) | (column[:, None] == column) | (box[:, None] == box)
    given = puzzles[:, :, None] == np.arange(1, 10)
    expected = np.where(puzzles[:, :, None] == 0, ~(sees @ given), given)
    found = sb.candidates(puzzles)
    assert found.dtype == bool and (found == expected).all()
    cli("solve", "--fields", "candidates", "-o", tmp_path / "marks.npy", stdin="\n".join(text(puzzles)).encode())
    assert (np.load(tmp_path / "marks.npy") == (expected * np.arange(1, 10)).reshape(-1, 729)).all()


def test_minimize_and_fill_work_in_batches(puzzles):
    filled = sb.fill(puzzles, (40, 60), seed=1)
    assert (sb.fill(puzzles[100:], (40, 60), seed=1, start=100) == filled[100:]).all()
    assert (sb.minimize(filled[100:], seed=1, start=100) == sb.minimize(filled, seed=1)[100:]).all()
