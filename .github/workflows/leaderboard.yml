name: Leaderboard

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# One at a time, for each run goes on from the last one's history.
concurrency:
  group: leaderboard

jobs:
  # Entries run only in this job, which can write nothing.
  play:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # for the branch `history`
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: pip install .
      # Entries choose their own names and messages, which the runner must not take for commands.
      - name: Play on a fresh secret seed
        run: |
          echo "::stop-commands::$(openssl rand -hex 16)"
          bash .ci/rank
          cat runs/site/leaderboard.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: runs/site
      - uses: actions/upload-artifact@v7
        with:
          name: season
          path: runs/season
          overwrite: true
      # Whoever can read a repository can download its artifacts, so a public one gets no marks.
      - name: Write the marks and each entrant's feedback
        if: github.event.repository.private
        run: bj-bench feedback runs/leaderboard --out runs/feedback --overwrite
      - uses: actions/upload-artifact@v7
        if: github.event.repository.private
        with:
          name: feedback
          path: runs/feedback
          overwrite: true

  record:
    needs: play
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/download-artifact@v8
        with:
          name: season
          path: runs/season
      - run: bash .ci/save-history

  publish:
    needs: record
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
