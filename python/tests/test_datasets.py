import pickle

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sudoku_batch as sb

EMPTY, CLASH = "." * 81, "11" + "." * 79


def test_read_takes_what_the_command_line_takes(root, tmp_path, text):
    expected = [line.split()[0] for line in (root / "tests/inputs/good/dots.txt").read_text().splitlines()]
    for name in ("kaggle.csv.gz", "drawn-grids.txt", "cell-columns.parquet", "chat-messages.jsonl"):
        assert text(sb.read(root / "tests/inputs/good" / name).puzzles) == expected
    assert sb.read(str(root / "datasets/easy.txt")).solutions is None
    puzzles, solutions, valid = sb.read(root / "datasets/sample.csv", column=1, solution_column="solutions")
    assert np.flatnonzero(~valid).tolist() == [1021] and not puzzles[1021].any()
    assert np.flatnonzero(~sb.score(puzzles[valid], solutions[valid]).correct).tolist() == [1020]

    with pytest.raises(FileNotFoundError, match="nowhere"):
        sb.read(tmp_path / "nowhere")
    with pytest.raises(ValueError, match="no column"):
        sb.read(root / "datasets/sample.csv", column="nothing")
    (tmp_path / "short").write_text(f"2\n{EMPTY}\n")
    with pytest.raises(ValueError, match="says 2"):
        sb.read(tmp_path / "short")
    with pytest.warns(UserWarning, match="says 2"):
        assert len(sb.read(tmp_path / "short", errors="mark").puzzles) == 1


def test_the_dataset_tools_agree_with_the_command_line(cli, puzzles, text, tmp_path):
    stdin = "\n".join(text(puzzles)).encode()
    filled = sb.fill(puzzles, (26, 60), seed=3)
    assert text(filled) == cli("fill", "--clues", "26-60", "--seed", 3, stdin=stdin).split()
    minimal = cli("minimize", "--seed", 4, stdin="\n".join(text(filled)).encode()).split()
    assert sb.minimize(text(filled), seed=4) == minimal
    copies = sb.shuffle(puzzles, copies=2, with_original=True, seed=5)
    assert text(copies) == cli("shuffle", "--copies", 2, "--with-original", "--seed", 5, stdin=stdin).split()
    assert sb.dedup(copies, against=puzzles[2:]).tolist() == [0, 3]
    assert len(sb.dedup(copies, by="exact")) == 900
    parts = ["--to", f"{tmp_path / 'a'}=2", "--to=-=1", "--by", "grid", "--seed", 6]
    assert (
        text(puzzles[sb.split(puzzles, [2, 1], seed=6, by="grid") == 1])
        == cli("split", *parts, stdin=stdin).split()
    )
    assert (sb.generate(5, seed=5, start=295) == puzzles[295:]).all()


def test_traces_are_lists_in_parquet_and_bytes_in_numpy(cli, puzzles, text, tmp_path):
    given = [*text(puzzles), CLASH]
    steps, techniques = sb.trace(given)
    pq.write_table(pa.table({"puzzle": given, "id": pa.array(range(301), pa.duration("s"))}), tmp_path / "in")
    for name in ("t.npz", "t.parquet"):
        fields = ["--keep", "--fields", "steps,techniques,difficulty"]
        cli("solve", tmp_path / "in", *fields, "-o", tmp_path / name, status=1)
    arrays, table = np.load(tmp_path / "t.npz"), pq.read_table(tmp_path / "t.parquet")
    assert arrays["steps"].dtype == np.uint8 and not steps[300].any()
    assert (arrays["steps"] == steps).all() and (arrays["techniques"] == techniques).all()
    assert (arrays["difficulty"] == sb.difficulty(given)).all() and arrays["difficulty"][300] == -1
    assert table["steps"].to_pylist() == [*steps[:300].tolist(), None]
    assert (table["steps"].type.value_type, table["id"].type) == (pa.uint8(), pa.duration("s"))


def test_what_cannot_be_made_is_none_or_zeros():
    assert sb.minimize([EMPTY, CLASH], seed=1) == [None, None]
    assert sb.fill([EMPTY, CLASH], 0, seed=1) == [EMPTY, None]
    assert not sb.minimize(np.zeros((1, 9, 9), int), seed=1).any()


def test_predictions_come_in_any_form(puzzles, solutions, text):
    right, wrong = solutions[0], np.where(puzzles[0] == 0, 10, solutions[0])
    (answer,) = text(right)
    chat = [{"role": "user", "content": "?"}, {"role": "assistant", "content": f"<answer>{answer}</answer>"}]
    good = [answer, answer.encode(), chat, right, right.reshape(9, 9).astype(float).tolist()]
    bad = [None, float("nan"), "", f"{answer} <answer>no</answer>", wrong, right[1:]]
    scores = sb.score(puzzles[[0] * 11], good + bad)
    assert scores.correct.tolist() == [True] * 5 + [False] * 6
    assert scores.blanks_right.tolist() == [(puzzles[0] == 0).sum()] * 5 + [0] * 6

    partial = solutions.astype(np.int8)
    partial[:, 0] = -1
    correct, blanks, blanks_right = sb.score(puzzles, partial)
    assert not correct.any() and (blanks - blanks_right == (puzzles[:, 0] == 0)).all()
    with pytest.raises(ValueError, match="1 predictions, for 300 puzzles"):
        sb.score(puzzles, [answer])


def test_bad_rows_can_be_marked(puzzles, solutions, text):
    array = np.tile(puzzles, (20, 1)).astype(float)
    array[[0, 5000, 5001], 7] = [10, np.nan, 1.5]
    solved = sb.solve(array, errors="mark")
    assert np.flatnonzero(solved.status == "invalid").tolist() == [0, 5000, 5001]
    assert not solved.solutions[0].any() and (solved.solutions[1:300] == solutions[1:]).all()
    assert (solved.report["status"]["invalid"], solved.report["status"]["unsolvable"]) == (3, 0)
    for rows in ([None, "12", text(puzzles)[0]], [None, [1, 2], puzzles[0].tolist()]):
        solved = pickle.loads(pickle.dumps(sb.solve(rows, errors="mark")))
        assert solved.status.tolist() == ["invalid", "invalid", "unique"]
    with pytest.raises(ValueError, match=r"row 0: cell 8 is 10\.0"):
        sb.solve(array)


def test_whole_floats_and_columns_of_lists_are_puzzles(puzzles, solutions):
    flat, nested = puzzles.tolist(), puzzles.reshape(-1, 9, 9).tolist()
    for given in (puzzles.astype(np.float32), pa.array(flat), pa.chunked_array([nested[:7], nested[7:]])):
        assert (sb.solve(given).solutions.reshape(-1, 81) == solutions).all()
    assert (sb.generate(3e2, seed=np.float64(5)) == puzzles).all()
    with pytest.raises(TypeError):
        sb.generate(2.5, seed=1)


def test_a_range_that_will_not_be_covered_warns():
    with pytest.warns(UserWarning, match="fill"):
        sb.generate(1, seed=1, clues=(17, 34))


def test_read_takes_a_folder_and_refuses_other_rules(tmp_path):
    puzzles = sb.generate(2, seed=1)
    texts = ["".join(map(str, puzzle)) for puzzle in puzzles]
    (tmp_path / "0.csv").write_text("x,cages\n")
    (tmp_path / "1.csv").write_text(f"x,cages\n{texts[0]},[]\n")
    (tmp_path / "2.csv").write_text(f"x,cages\n{texts[1]},[[1]]\n")
    with pytest.raises(ValueError, match="cages"):
        sb.read(tmp_path)
    assert (sb.read(tmp_path, rules="standard").puzzles == puzzles).all()
