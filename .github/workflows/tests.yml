name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tox:
    runs-on: ${{ matrix.system }}-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: ubuntu, python: "3.11", environments: py311}
          - {system: ubuntu, python: "3.12", environments: py312}
          - {system: ubuntu, python: "3.13", environments: py313}
          - {system: ubuntu, python: "3.14", environments: py314}
          - {system: ubuntu, python: "3.15", environments: py315}
          - {system: ubuntu, python: "3.11", environments: "lowest,long"}
          - {system: ubuntu, python: "3.11", environments: "lint,types,install"}
          - {system: ubuntu, python: "3.11", environments: wasm}
          - {system: macos, python: "3.11", environments: "wasm,py"}
          - {system: macos, python: "3.14", environments: "wasm,py"}
          - {system: windows, python: "3.11", environments: "wasm,py"}
          - {system: windows, python: "3.14", environments: "wasm,py"}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: pip install tox
      - run: tox -e "$ENVIRONMENTS"
        shell: bash
        env:
          ENVIRONMENTS: ${{ matrix.environments }}
