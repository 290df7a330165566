name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tox:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - {python: "3.11", environments: py311}
          - {python: "3.12", environments: py312}
          - {python: "3.13", environments: py313}
          - {python: "3.14", environments: py314}
          - {python: "3.15", environments: py315}
          - {python: "3.11", environments: "lowest,long"}
          - {python: "3.11", environments: "lint,types,install"}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip install tox
      - run: tox -e "$ENVIRONMENTS"
        env:
          ENVIRONMENTS: ${{ matrix.environments }}
