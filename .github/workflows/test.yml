name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  make:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
        route: [conda, pip]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - if: matrix.route == 'conda'
        uses: mamba-org/setup-micromamba@v3
      - if: matrix.route == 'pip'
        uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - if: matrix.route == 'pip'
        run: echo "CONDA=" >> "$GITHUB_ENV"
      - if: matrix.route == 'pip' && runner.os == 'macOS'
        run: brew install libomp
      - run: ${{ runner.os == 'Linux' && '.ci/run' || 'make test' }}

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - run: python -m venv .venv
      - run: .venv\Scripts\pip install -e ".[dev]"
      - run: .venv\Scripts\pytest
