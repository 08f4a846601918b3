"""Holds what --keep writes to the programs that will read it: pandas, pyarrow, polars and NumPy."""

import io
import json

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest


@pytest.fixture
def three(puzzles, text):
    return text(puzzles[:3])


@pytest.fixture
def keep(cli, tmp_path):
    """Saves each table as Parquet, solves them all with --keep, and returns the output's path."""

    def run(tables, *options, status=0):
        paths = [tmp_path / f"{number}.parquet" for number in range(len(tables))]
        for table, path in zip(tables, paths, strict=True):
            if isinstance(table, pa.Table):
                pq.write_table(table, path)
            elif isinstance(table, pl.DataFrame):
                table.write_parquet(path)
            else:
                table.to_parquet(path)
        said = cli("solve", *paths, "--keep", "-o", tmp_path / "out.parquet", *options, status=status)
        return said if status == 2 else tmp_path / "out.parquet"

    return run


def categories(names, indices, ordered=False):
    return pa.DictionaryArray.from_arrays(pa.array(indices, pa.int8()), names, ordered=ordered)


@pytest.mark.parametrize(
    "first, second",
    [
        (pa.array([1, 2, 3], pa.duration("s")), pa.array([1, 2, 3], pa.duration("ms"))),
        (pa.array([1, 2, 3], pa.duration("s")), pa.array([1, 2, 3])),
        (pa.array([[1]] * 3, pa.list_(pa.duration("s"))), pa.array([[1]] * 3, pa.list_(pa.duration("us")))),
        (categories(["low", "high"], [0, 1, 0], True), categories(["high", "low"], [0, 1, 0], True)),
    ],
)
def test_inputs_that_mean_different_things_by_a_column_are_refused(keep, three, first, second):
    tables = [pa.table({"puzzle": three, "note": values}) for values in (first, second)]
    assert 'its column "note"' in keep(tables, status=2)
    assert pq.read_table(keep([tables[0]] * 2))["note"].to_pylist() == first.to_pylist() * 2


def test_the_categories_of_several_inputs_outgrow_a_byte(keep, three):
    names = [[f"{letter}{number}" for number in range(100)] for letter in "ab"]
    tables = [pa.table({"puzzle": three[:1] * 100, "tag": categories(own, range(100))}) for own in names]
    assert pd.read_parquet(keep(tables))["tag"].tolist() == names[0] + names[1]
    assert pq.read_table(keep(tables[:1]))["tag"].type == tables[0]["tag"].type


def test_ordered_categories_keep_their_order(keep, tmp_path, three):
    levels, values = ["low", "middle", "high"], ["high", "low", "middle"]
    from_arrow = pa.table({"puzzle": three, "level": categories(levels, [2, 0, 1], True)})
    from_polars = pl.DataFrame({"puzzle": three, "level": pl.Series(values, dtype=pl.Enum(levels))})
    for table in (from_arrow, from_polars):
        written = pq.read_table(keep([table]))["level"]
        assert written.equals(pq.read_table(tmp_path / "0.parquet")["level"])
        assert (written.chunk(0).dictionary.to_pylist(), written.to_pylist()) == (levels, values)
    assert pl.read_parquet(tmp_path / "out.parquet")["level"].dtype == pl.Enum(levels)


@pytest.mark.parametrize(
    "labels, expected",
    [
        ([0, 1], ["0", "1", "solution"]),
        ([("a", "p"), ("b", "n")], [("a", "p"), ("b", "n"), ("solution", "")]),
        ([("a", 0), ("a", 1)], [("a", "0"), ("a", "1"), ("solution", "")]),
        (["puzzle", ""], ["puzzle", "", "solution"]),
    ],
)
def test_pandas_opens_the_output_whatever_its_labels(keep, three, labels, expected):
    table = pd.DataFrame(dict(zip(labels, [three, [1, 2, 3]], strict=True)))
    written = pd.read_parquet(keep([table], "--fields", "solution"))
    assert (list(written.columns), written.iloc[:, 1].tolist()) == (expected, [1, 2, 3])


def test_doubled_names_are_told_apart(keep, three):
    table = pa.table([three, [1, 2, 3], [["a"], [], None]], names=["puzzle", "n", "n"])
    path = keep([table], "--fields", "index")
    assert list(pd.read_parquet(path).columns) == ["puzzle", "n", "n_3", "index"]
    assert pl.read_parquet(path)["n_3"].to_list() == [["a"], [], None]


def test_a_replaced_integer_column_may_have_nulls(keep, three):
    table = pd.DataFrame({"puzzle": [*three[:2], "lost"], "clues": pd.array([1, None, 3], dtype="Int8")})
    clues = pd.read_parquet(keep([table], "--fields", "clues", status=1))["clues"]
    assert (clues.dtype, clues.isna().tolist()) == ("Int64", [False, False, True])


def test_the_schemas_of_spark_and_avro_are_left_out(keep, three):
    pairs = {"org.apache.spark.sql.parquet.row.metadata": "{}", "parquet.avro.schema": "{}", "source": "web"}
    path = keep([pa.table({"puzzle": three, "n": [1, 2, 3]}, metadata=pairs)])
    assert set(pq.read_metadata(path).metadata) == {b"source", b"ARROW:schema"}
    assert pq.read_schema(path).metadata == {b"source": b"web"}


def test_json_lines_are_strict(cli, tmp_path, three):
    pq.write_table(pa.table({"puzzle": three, "loss": [np.inf, np.nan, 1e300]}), tmp_path / "in.parquet")
    rows = cli("solve", tmp_path / "in.parquet", "--keep", "--format", "jsonl", status=1)
    assert [json.loads(row)["loss"] for row in rows.splitlines()] == [None, None, 1e300]
    assert pl.read_ndjson(rows.encode())["loss"].to_list() == [None, None, 1e300]


def test_byte_strings_keep_a_nul(cli, tmp_path, puzzles):
    np.savez(tmp_path / "in.npz", puzzle=puzzles[:2], tag=np.array([b"a\0b", b"c"]))
    rows = cli("solve", tmp_path / "in.npz", "--keep", "--format", "jsonl")
    assert [json.loads(row)["tag"] for row in rows.splitlines()] == ["a\0b", "c"]


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_an_archive_that_was_written_to_a_stream_is_read(cli, puzzles, solutions, text, save):
    class Pipe(io.BytesIO):
        def seek(self, *_):
            raise OSError

    pipe = Pipe()
    save(pipe, puzzle=puzzles, solution=solutions)
    assert b"PK\x07\x08" in pipe.getvalue(), "it has data descriptors"
    assert cli("solve", stdin=pipe.getvalue()).split() == text(solutions)
