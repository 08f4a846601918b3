import subprocess
import sys


def test_compare_names_the_line_whose_answers_differ(root, binary, tmp_path):
    puzzles = (root / "datasets/easy.txt").read_text().split()[:3]
    (tmp_path / "p.txt").write_text("# three puzzles\n" + "\n".join(puzzles) + "\n")

    def compare(edit):
        peer = f"sh -c '{binary} solve -q {{}} | sed {edit}'"
        options = ["--binary", binary, "--peer", peer, "--runs", "1", "--seconds", "0"]
        command = [sys.executable, root / "scripts/compare", *options, tmp_path / "p.txt"]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    assert compare("s/x/y/").returncode == 0
    for edit, line in [("2s/1/2/", 3), ("3d", 4)]:
        done = compare(edit)
        assert done.returncode == 1 and f"p.txt:{line}: the answers differ" in done.stderr
