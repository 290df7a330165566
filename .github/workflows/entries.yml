# A request can rewrite this very file, so its result is advice only. The ranking comes from main.
name: Entries

on:
  pull_request:
    paths: ["submissions/**"]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      # The commit under test merges the request into the base branch, which is its first parent.
      - name: Take everything from the base branch
        run: git checkout --quiet --detach "$GITHUB_SHA^1"
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install .
      # Entries choose their own names and messages, which the runner must not take for commands.
      - name: Take the entries from the request, and check them
        run: |
          echo "::stop-commands::$(openssl rand -hex 16)"
          bash .ci/check-entries "$GITHUB_SHA"
      - name: Play on a secret seed
        if: ${{ !cancelled() }}
        run: |
          echo "::stop-commands::$(openssl rand -hex 16)"
          bash .ci/rank
          cat runs/site/leaderboard.md >> "$GITHUB_STEP_SUMMARY"
