# Tests on three systems, builds a standalone folder on each, and publishes the web page.
# It has been checked with actionlint, and has never been run.
name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      - name: Check, test and build on Linux
        if: runner.os == 'Linux'
        run: .ci/run

      - name: Test and build on Windows and macOS
        if: runner.os != 'Linux'
        run: |
          unset CI # Or the tests that need a Linux program would fail, and not skip.
          pip install uv
          uv sync --locked
          uv run pytest
          uv run --group freeze pyinstaller -y .ci/freeze/infame.spec
          uv run pytest -n0 tests/e2e/built_folder.py tests/e2e/compiled_build.py

      - name: Pack the folder # An artifact would lose its links and permissions.
        run: tar -czf "infame-$RUNNER_OS.tar.gz" -C dist infame
      - uses: actions/upload-artifact@v4
        with:
          name: infame-${{ runner.os }}
          path: infame-${{ runner.os }}.tar.gz

  page:
    needs: test
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14" # Pyodide's, so it makes the bytecode itself.
      - run: pip install uv && uv run --locked --no-dev infame web -o build/page
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/page
      - id: deploy
        uses: actions/deploy-pages@v4
