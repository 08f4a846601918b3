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


def test_nested_categories_are_right_or_have_no_order(keep, three):
    level = pl.Enum(["low", "middle", "high"])
    lists = pl.Series([["high"], ["low", "middle"], []], dtype=pl.List(level))
    structs = pl.Series([{"level": "high"}, {"level": "low"}, None], dtype=pl.Struct({"level": level}))
    table = pl.DataFrame({"puzzle": three, "lists": lists, "structs": structs})
    assert pl.read_parquet(keep([table])).select(table.columns).equals(table)
    assert pl.read_parquet(keep([table])).select(table.columns).schema == table.schema

    nested = pa.ListArray.from_arrays([0, 1, 2, 3], categories(["low", "middle", "high"], [2, 0, 1], True))
    written = pq.read_table(keep([pa.table({"puzzle": three, "levels": nested})]))["levels"]
    assert (written.to_pylist(), written.type.value_type.ordered) == (nested.to_pylist(), False)


def test_a_range_index_stays_only_with_all_its_rows(keep, three):
    table = pd.DataFrame({"puzzle": three}, index=pd.RangeIndex(10, 16, 2, name="id"))
    assert pd.read_parquet(keep([table])).index.identical(table.index)
    # Each of these has another row in some place, and the last as many rows as there were.
    for tables, options in [([table], ["--where", "index>0"]), ([table] * 2, ["--where", "index>2"])]:
        index = pd.read_parquet(keep(tables, *options)).index
        assert (index.name, index[0]) == (None, 0)


def with_class_labels(three, names):
    features = {"puzzle": {"dtype": "string", "_type": "Value"}, "status": {"names": names, "_type": "ClassLabel"}}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    return pa.table({"puzzle": three, "status": [0, 1, 0]}, metadata=metadata)


def test_class_labels_must_agree_and_follow_their_column(keep, three):
    tables = [with_class_labels(three, names) for names in (["easy", "hard"], ["hard", "easy"])]
    assert "class labels" in keep(tables, status=2)
    metadata = pq.read_schema(keep([tables[0]] * 2)).metadata
    features = json.loads(metadata[b"huggingface"])["info"]["features"]
    assert features == {"input_status": {"names": ["easy", "hard"], "_type": "ClassLabel"}}


def test_a_displaced_column_keeps_its_type_and_may_be_the_index(keep, three):
    table = pd.DataFrame({"puzzle": three, "status": pd.array([1, None, 3], dtype="Int8")})
    table.index = pd.Index([7, 5, 6], name="index")
    written = pd.read_parquet(keep([table], "--fields", "status,index"))
    assert (written.index.name, written.index.tolist()) == ("input_index", [7, 5, 6])
    assert (written["input_status"].dtype, written["status"].tolist()) == ("Int8", ["unique"] * 3)


def test_a_duration_in_text_shows_its_unit(cli, tmp_path, three):
    waits = pa.array([[1500]] * 3, pa.list_(pa.duration("ms")))
    pq.write_table(
        pa.table({"waits": waits, "puzzle": three, "took": pa.array([90] * 3, pa.duration("s"))}),
        tmp_path / "in.parquet",
    )
    row = json.loads(cli("dedup", tmp_path / "in.parquet", "--format", "jsonl").splitlines()[0])
    assert (row["waits"], pd.Timedelta(row["took"]).total_seconds()) == (["1500 ms"], 90)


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
