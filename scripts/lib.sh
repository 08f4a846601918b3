# shellcheck shell=bash
# Shared by the shell scripts. Sets `root`, and defines `find_binary`.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Prints $SUDOKU_BATCH if that is set, and else the path of a fresh release build.
find_binary() {
  if [ -z "${SUDOKU_BATCH:-}" ]; then
    cargo build --release --locked --quiet --manifest-path "$root/Cargo.toml" --target-dir "$root/target" || return
  fi
  echo "${SUDOKU_BATCH:-$root/target/release/sudoku-batch}"
}
