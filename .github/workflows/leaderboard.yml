name: Leaderboard

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: leaderboard

jobs:
  # Entries run only in this job, which can write nothing.
  play:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install tox
      - name: Play on a fresh secret seed
        run: |
          echo "::stop-commands::$(openssl rand -hex 16)"
          tox -e leaderboard
      - name: Gather the site
        working-directory: runs/leaderboard
        run: |
          cat leaderboard.md >> "$GITHUB_STEP_SUMMARY"
          mkdir ../site
          cp report.html ../site/index.html
          cp badge.svg leaderboard.md results.json ../site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: runs/site

  publish:
    needs: play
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
        uses: actions/deploy-pages@v4
