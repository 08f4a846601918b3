"""Holds the binary formats to real NumPy and pyarrow, both ways."""

import datetime
import decimal
import json
import uuid

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyarrow import csv


@pytest.fixture
def mixed(puzzles, text):
    """A good puzzle, a bad record and an unsolvable puzzle."""
    return f"{text(puzzles)[0]}\n12345\n{'11' + '.' * 79}\n".encode()


@pytest.mark.parametrize("dtype", ["u1", "i1", "<u2", ">i2", "<i4", ">u4", "<i8", ">u8", "f4", "<f2", ">f2"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
@pytest.mark.parametrize("order", "CF")
def test_npy_is_read_and_written(cli, tmp_path, puzzles, solutions, dtype, shape, order):
    np.save(tmp_path / "in.npy", np.array(puzzles.reshape(shape), dtype=dtype, order=order))
    cli("solve", tmp_path / "in.npy", "-o", tmp_path / "out.npy")
    written = np.load(tmp_path / "out.npy")
    assert written.dtype == np.uint8
    assert np.array_equal(written, solutions)


def test_a_bad_value_costs_one_row_and_a_bad_array_is_refused(cli, tmp_path, puzzles):
    path, wrong = tmp_path / "in.npy", puzzles[:3].astype("i2")
    wrong[1, 0] = 257
    np.save(path, wrong)
    assert cli("solve", path, "--fields", "line,status", status=1) == "1 unique\n2 invalid\n3 unique\n"
    assert "cut off" in cli("solve", stdin=path.read_bytes()[:-1], status=2)
    for array in (np.zeros((3, 80), int), np.arange(5), np.array([None])):
        np.save(path, array)
        assert "(N, 81)" in cli("solve", path, status=2)


def test_npz_is_written_and_read_back(cli, tmp_path, mixed, solutions):
    path = tmp_path / "out.npz"
    cli("solve", "-o", path, "--fields", "puzzle,solution,status,clues,file", stdin=mixed, status=1)
    arrays = np.load(path)
    assert arrays["status"].tolist() == ["unique", "invalid", "unsolvable"]
    assert arrays["clues"].tolist()[1:] == [-1, 2]
    assert arrays["file"].tolist() == ["<stdin>"] * 3
    assert np.array_equal(arrays["solution"], [solutions[0], [0] * 81, [0] * 81])
    assert cli("solve", path, "--fields", "status", status=1).split() == arrays["status"].tolist()


def test_numpys_own_npz_is_read(cli, tmp_path, puzzles, solutions, text):
    np.savez_compressed(tmp_path / "in.npz", y=solutions, x=puzzles.reshape(-1, 9, 9), weight=np.arange(300) / 2)
    assert cli("check", tmp_path / "in.npz") == ""
    row = cli("solve", tmp_path / "in.npz", "--keep", "--format", "jsonl").splitlines()[1]
    assert json.loads(row) == {"y": text(solutions)[1], "x": text(puzzles)[1], "weight": 0.5, "status": "unique"}


def test_no_rows(cli, tmp_path):
    for name in ("out.npy", "out.npz", "out.parquet"):
        cli("solve", "-o", tmp_path / name)
        assert cli("solve", tmp_path / name) == ""
    assert np.load(tmp_path / "out.npy").shape == np.load(tmp_path / "out.npz")["puzzle"].shape == (0, 81)
    assert pq.read_table(tmp_path / "out.parquet").num_rows == 0


@pytest.mark.parametrize("name, codec", [("out.parquet", "SNAPPY"), ("out.zstd.parquet", "ZSTD")])
def test_parquet_is_written(cli, tmp_path, mixed, puzzles, text, name, codec):
    cli("count", "-o", tmp_path / name, stdin=mixed, status=1)
    assert pq.read_metadata(tmp_path / name).row_group(0).column(0).compression == codec
    assert pq.read_table(tmp_path / name).to_pydict() == {
        "puzzle": [text(puzzles)[0], None, "11" + "." * 79],
        "count": [1, None, 0],
        "capped": [False, None, False],
    }


@pytest.mark.parametrize("codec", ["none", "snappy", "zstd", "gzip"])
@pytest.mark.parametrize("form", ["string", "flat", "nested"])
def test_parquet_is_read(cli, tmp_path, puzzles, solutions, text, codec, form):
    column = {"string": text(puzzles), "flat": puzzles.tolist(), "nested": puzzles.reshape(-1, 9, 9).tolist()}[
        form
    ]
    table = pa.table({"source": ["a"] * 300, "answer": text(solutions), "Question": [*column[:299], None]})
    pq.write_table(table, tmp_path / "in.parquet", compression=codec, row_group_size=64)
    assert cli("solve", tmp_path / "in.parquet", status=1).split() == [*text(solutions)[:299], "invalid"]


@pytest.fixture
def rich(tmp_path, puzzles, text):
    table = pa.table(
        {
            "id": pa.array(range(300), pa.int16()),
            "puzzle": text(puzzles),
            "score": [None if row % 7 == 1 else row / 4 for row in range(300)],
            "tags": [["a", "=b"][: row % 3] for row in range(300)],
            "meta": [{"ok": row % 2 == 0, "day": datetime.date(2020, 1, 1 + row % 28)} for row in range(300)],
            "price": [decimal.Decimal(row) / 100 for row in range(300)],
            "seen": pa.array([datetime.datetime(2021, 2, 3)] * 300, pa.timestamp("ns")),
        }
    )
    pq.write_table(table, tmp_path / "in.parquet", row_group_size=50)
    return table


def test_keep_carries_parquet_columns_with_their_types(cli, tmp_path, rich, solutions, text):
    cli("solve", tmp_path / "in.parquet", "--keep", "-o", tmp_path / "out.parquet")
    written = pq.read_table(tmp_path / "out.parquet")
    assert written.select(rich.column_names).equals(rich)
    assert written["solution"].to_pylist() == text(solutions)
    row = json.loads(cli("solve", tmp_path / "in.parquet", "--keep", "--format", "jsonl").splitlines()[2])
    assert (row["id"], row["score"], row["tags"]) == (2, 0.5, ["a", "=b"])
    assert row["meta"] == {"ok": True, "day": "2020-01-03"}


def test_parquet_shards_are_whole_row_groups(cli, tmp_path, rich):
    arguments = ["solve", tmp_path / "in.parquet", "--format", "csv", "--keep", "--fields", "index,line,solution"]
    parts = [cli(*arguments, "--shard", f"{index}/4") for index in range(4)]
    assert "".join(parts) == cli(*arguments)
    assert all(part.count("\n") in (50, 100) for part in parts[1:])


def test_a_damaged_parquet_file_is_refused(cli, tmp_path, rich):
    assert "cut off" in cli("solve", stdin=(tmp_path / "in.parquet").read_bytes()[:-20], status=2)


def test_pandas_gets_its_types_and_index_back(cli, tmp_path, puzzles, text):
    frame = pd.DataFrame(
        {
            "puzzle": text(puzzles[:3]),
            "took": pd.to_timedelta([1, 2, 3], unit="s"),
            "when": pd.date_range("2021-02-03", periods=3, tz="Asia/Tokyo"),
            "level": pd.Categorical(["high", None, "low"], categories=["low", "middle", "high"], ordered=True),
            "rating": pd.array([1, None, 3], dtype="Int64"),
        },
        index=pd.Index([7, 8, 9], name="id"),
    )
    frame.to_parquet(tmp_path / "in.parquet")
    cli("solve", tmp_path / "in.parquet", "--keep", "--fields", "rating,clues", "-o", tmp_path / "out.parquet")
    read, written = (pd.read_parquet(tmp_path / name) for name in ("in.parquet", "out.parquet"))
    pd.testing.assert_frame_equal(
        written.drop(columns=["rating", "clues"]), read.rename(columns={"rating": "input_rating"})
    )
    assert written["rating"].tolist() == cli("solve", tmp_path / "in.parquet", "--fields", "rating").split()


def test_values_print_as_people_write_them(cli, tmp_path, puzzles, text):
    moment, puzzle = datetime.datetime(2021, 2, 3, 4, 5, 6, 789000), text(puzzles)[0]
    name = uuid.UUID("12345678-9abc-def0-1234-56789abcdef0")
    columns = {
        "puzzle": (pa.array([puzzle.encode()]), puzzle),
        "f32": (pa.array([7.2], pa.float32()), 7.2),
        "f16": (pa.array(np.array([7.2], np.float16)), 7.2),
        "ns": (pa.array([moment], pa.timestamp("ns")), "2021-02-03 04:05:06.789"),
        "utc": (pa.array([moment], pa.timestamp("ms", "UTC")), "2021-02-03 04:05:06.789+00:00"),
        "time": (pa.array([moment.time()]), "04:05:06.789"),
        "price": (pa.array([decimal.Decimal("-0.05")], pa.decimal128(30, 3)), "-0.050"),
        "uuid": (pa.array([name.bytes], pa.uuid()), str(name)),
        "big": (pa.array([2**64 - 1], pa.uint64()), 2**64 - 1),
        "bytes": (pa.array([b"\xff\x00"]), "/wA="),
        "deep": (pa.array([[[{"a": 1}, None], [], None]]), [[{"a": 1}, None], [], None]),
        "map": (pa.array([[("k", 1)]], pa.map_(pa.string(), pa.int8())), [{"key": "k", "value": 1}]),
    }
    pq.write_table(pa.table({key: array for key, (array, _) in columns.items()}), tmp_path / "in.parquet")
    written = json.loads(cli("dedup", tmp_path / "in.parquet", "--format", "jsonl"))
    assert written == {key: value for key, (_, value) in columns.items()}
    np.savez(tmp_path / "in.npz", puzzle=puzzles[:1], weight=np.array([7.2], "f4"))
    assert cli("dedup", tmp_path / "in.npz", "--format", "csv") == f"puzzle,weight\n{puzzle},7.2\n"


def test_grids_nested_in_parquet_are_found(cli, tmp_path, puzzles, solutions, text):
    wrong = text(np.roll(solutions[:3], 1, axis=0))
    chats = [
        [{"role": "user", "content": f"Solve {puzzle}!"}, {"role": "assistant", "content": f"<answer>{reply}"}]
        for puzzle, reply in zip(text(puzzles[:3]), wrong, strict=True)
    ]
    nested = [{"puzzle": p.tolist(), "solution": s} for p, s in zip(puzzles[:3], wrong, strict=True)]
    for column in ({"messages": chats}, {"metadata": nested}):
        pq.write_table(pa.table(column), tmp_path / "in.parquet")
        assert cli("solve", tmp_path / "in.parquet").split() == text(solutions[:3])
        assert cli("check", tmp_path / "in.parquet", status=1).count("solution-ignores-given") == 3


def test_dedup_keeps_the_arrays_of_an_archive(cli, tmp_path, puzzles, solutions):
    arrays = {"puzzle": puzzles, "solution": solutions, "weight": np.arange(600, dtype="f4").reshape(300, 2)}
    np.savez(tmp_path / "in.npz", **{name: np.concatenate([array] * 2) for name, array in arrays.items()})
    cli("dedup", tmp_path / "in.npz", "-o", tmp_path / "out.npz")
    for name, array in arrays.items():
        np.testing.assert_array_equal(np.load(tmp_path / "out.npz")[name], array, strict=True)
    np.savez(tmp_path / "two.npz", train=puzzles[:200], test=puzzles[200:])
    assert "different numbers of grids" in cli("solve", tmp_path / "two.npz", status=2)
    assert len(cli("solve", tmp_path / "two.npz", "--column", "test").split()) == 100


def test_parquet_past_a_limit_is_refused_by_name(cli, tmp_path, puzzles, text):
    path = tmp_path / "in.parquet"
    for rows in (1, 300):
        pq.write_table(pa.table({"puzzle": [*text(puzzles)[: rows - 1], "1" * 2**25]}), path, compression="zstd")
        assert "16 MiB for a value" in cli("solve", path, status=2)
    pq.write_table(pa.table({"puzzle": text(puzzles)}), path, compression="brotli")
    assert "compressed with Brotli" in cli("solve", path, status=2)


@pytest.mark.parametrize("name", ["out.parquet", "out.zstd.parquet", "out.csv.gz", "out.csv.zst"])
def test_other_programs_read_many_blocks_whole(cli, tmp_path, mixed, name):
    path, stdin = tmp_path / name, mixed * 23_000
    cli("solve", "-o", path, stdin=stdin, status=1)
    rows = [row.split(",") for row in cli("solve", "--format", "csv", stdin=stdin, status=1).split()[1:]]
    if name.endswith("parquet"):
        tables = [
            pq.read_table(path),
            pl.read_parquet(path),
            pd.read_parquet(path),
            duckdb.read_parquet(str(path)),
        ]
    else:
        as_text = csv.ConvertOptions(column_types=dict.fromkeys(["puzzle", "solution"], pa.string()))
        tables = [
            csv.read_csv(path, convert_options=as_text),
            pl.read_csv(path, infer_schema=False),
            pd.read_csv(path, dtype=str),
            duckdb.read_csv(str(path), all_varchar=True),
        ]
    for table in tables:
        assert [[cell or "" for cell in row.values()] for row in pa.table(table).to_pylist()] == rows


@pytest.mark.parametrize("version", ["1.0", "2.0"])
def test_the_pages_of_one_large_row_group_are_read_in_order(cli, tmp_path, puzzles, solutions, text, version):
    order = np.random.default_rng(1).integers(300, size=40_000)
    table = pa.table({"id": order, "puzzle": text(puzzles[order]), "solution": text(solutions[order])})
    path = tmp_path / "in.parquet"
    pq.write_table(table, path, data_page_version=version, data_page_size=5000, use_dictionary=["puzzle"])
    expected = [
        f"{row},{puzzle},{solution}" for row, puzzle, solution in zip(*table.to_pydict().values(), strict=True)
    ]
    assert cli("solve", path, "-j", 3, "--keep", "--fields", "puzzle", "--format", "csv").split()[1:] == expected
