# In the repository's settings, set the source of Pages to GitHub Actions.
name: Book

on:
  push:
  pull_request:
  schedule:
    - cron: "17 4 * * 1" # once a week
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: book-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  PUBLISHED: ${{ github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch }}

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
        with:
          lfs: true
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: pip install --requirement requirements.txt
      - name: Compare with what is published, recomputing a sample of the stored steps
        if: env.PUBLISHED != 'true'
        run: checkedplay check
      - name: Compare with what is published, recomputing every stored step
        if: env.PUBLISHED == 'true'
        run: checkedplay check --all
      - run: checkedplay build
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

  publish:
    needs: build
    if: github.event_name != 'schedule' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
