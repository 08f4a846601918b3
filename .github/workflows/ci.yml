name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # A fixed version, so that a new clippy cannot fail an old commit.
      - run: rustup toolchain install 1.95.0 --profile minimal --component rustfmt,clippy && rustup default 1.95.0
      - run: bash .ci/run

  platforms:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The version is the rust-version of Cargo.toml.
          - { name: Oldest Rust, os: ubuntu-latest, rust: 1.94.0, cargo: test }
          - { name: Arm, os: ubuntu-24.04-arm, rust: 1.95.0, cargo: test }
          - { name: macOS, os: macos-latest, rust: 1.95.0, cargo: test }
          - { name: Windows, os: windows-latest, rust: 1.95.0, cargo: check --all-targets }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install ${{ matrix.rust }} --profile minimal
      - run: cargo +${{ matrix.rust }} ${{ matrix.cargo }} --locked

  workflow:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: docker://rhysd/actionlint:1.7.7
