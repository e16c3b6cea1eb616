name: Book

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 1" # the weekly challenge, and the whole store
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: book-${{ github.event_name }}-${{ github.ref }}

jobs:
  build:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian 12 has the Freeciv that we drive, and Ubuntu another
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - name: Test, regenerate everything, check for drift and build
        run: |
          git config --global --add safe.directory "$PWD"
          bash .ci/run
      - name: Keep the report of what drifted
        if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: drift
          path: _build/drift
          if-no-files-found: ignore
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  # A job of its own, so that a reviewer gets it whatever happens to the tests and the check.
  diff:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2 # the merge of the pull request, and the base that it is merged into
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - name: Show what changes for a reader
        run: |
          make diff ARGS=HEAD^1
          cat _build/diff/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: diff
          path: _build/diff

  # Pages are published only from a store in which every call has been recomputed.
  store:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
      - name: Install Freeciv's server
        run: |
          git config --global --add safe.directory "$PWD"
          apt-get update -qq && apt-get install -y -qq freeciv-server
      - name: Recompute every stored call
        run: make check ARGS=--all

  challenge:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 300
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - name: Try every sampled conclusion on fresh seeds
        run: make challenge ARGS="--seeds 5"

  publish:
    needs: [build, store]
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
