"""scripts/slurm-submit, against an sbatch that runs each job at once. scripts/test-slurm uses a real one."""

import json
import os
import subprocess

import pytest

SBATCH = """#!/usr/bin/env bash
echo "$*" >>calls
tasks=0
while [[ $1 == -* ]]; do
  [[ $1 != --array=0-99 ]] || { echo "Invalid job array specification" >&2 && exit 1; }
  [[ $1 != --array=* ]] || tasks=$(seq "${1:8:1}" "${1: -1}")
  shift
done
script=$(cat)
for task in $tasks; do SLURM_ARRAY_TASK_ID=$task bash -c "$script" "$@" >&2; done
echo 1
"""


@pytest.fixture
def submit(root, binary, tmp_path):
    (tmp_path / "sbatch").write_text(SBATCH)
    (tmp_path / "sbatch").chmod(0o755)
    settings = {"SUDOKU_BATCH": str(binary), "SLURM_OPTIONS": "--account=lab --time=30"}
    environment = {**os.environ, **settings, "PATH": f"{tmp_path}:{os.environ['PATH']}"}

    def run(output, *options, shards="3", job="solve"):
        command = [root / "scripts/slurm-submit", shards, output, job, root / "datasets/easy.txt", *options]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["OUT.NPY"], "only text shards"),
        (["out.Parquet.gz"], "only text shards"),
        (["out", "--format=npz"], "only text shards"),
        (["out.json"], "cannot write .json"),
        (["out", "-o", "other"], "set by this script"),
        (["out", "--report", "run.txt"], "must end in"),
    ],
)
def test_what_cannot_work_is_refused_before_any_job(submit, tmp_path, arguments, cause):
    done = submit(*arguments)
    assert (done.returncode, cause in done.stderr, (tmp_path / "calls").exists()) == (2, True, False)


def test_the_output_and_the_users_report_are_whole_and_both_jobs_get_the_options(submit, cli, root, tmp_path):
    assert submit("out.json", "--format", "jsonl", "--report", "mine.json").returncode == 0
    assert (tmp_path / "out.json").read_text() == cli("solve", root / "datasets/easy.txt", "--format", "jsonl")
    for name in ("mine.json", "out.json.report.json"):
        assert json.loads((tmp_path / name).read_text())["puzzles"] == 2000
    calls = (tmp_path / "calls").read_text().splitlines()
    assert ["--account=lab --time=30" in call for call in calls] == [True, True]


def test_a_percent_sign_is_no_pattern(submit, tmp_path):
    assert submit("top5%a.txt").returncode == 0
    assert len((tmp_path / "top5%a.txt").read_text().splitlines()) == 2000
    assert "--output=top5%%a.txt.shards/%a.log" in (tmp_path / "calls").read_text()


def test_neighbours_can_be_sharded(submit, cli, root, tmp_path):
    options = ["--remove", "1", "--add", "0", "--where", "index<2"]
    assert submit("out.txt", *options, job="neighbours").returncode == 0
    assert (tmp_path / "out.txt").read_text() == cli("neighbours", root / "datasets/easy.txt", *options)


def test_fewer_shards_can_follow_a_rejected_array(submit):
    assert "Invalid job array" in submit("out.txt", shards="100").stderr
    assert submit("out.txt").returncode == 0
    assert "another command" in submit("out.txt", shards="2").stderr


def test_finished_shards_are_not_used_for_other_predictions(submit, cli, root, tmp_path):
    (tmp_path / "guesses.txt").write_text(cli("solve", root / "datasets/easy.txt"))
    assert submit("out.txt", "--predictions=guesses.txt", job="score").returncode == 0
    (tmp_path / "guesses.txt").write_text("none\n" * 2000)
    assert "another command or input" in submit("out.txt", "--predictions=guesses.txt", job="score").stderr
