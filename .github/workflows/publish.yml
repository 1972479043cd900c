# Publishes a release: the tablet edition to GitHub Pages, and the desktop programs to the release's page.
# Run by hand, it builds and tests them all and publishes nothing. docs/publishing.md says more.
name: Publish

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions: {}

concurrency:
  group: publish

defaults:
  run:
    shell: bash

jobs:
  tablet:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: python scripts/tablet.py
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/tablet

  desktop:
    strategy:
      fail-fast: false
      matrix:
        # A Linux program needs a glibc as new as its builder's. docs/systems.md says which that is.
        runner: [windows-2025, macos-15, macos-15-intel, ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python scripts/desktop.py
      - run: python -m pip install --constraint constraints.txt --editable ".[desktop-test,photo]"
      - name: Unpack the archive, and use the program
        run: SCOREKEEPER_ARCHIVE="$(ls dist/desktop/Scorekeeper-*)" python -m pytest tests/scripts/test_program.py
      - uses: actions/upload-artifact@v7
        with:
          name: program-${{ matrix.runner }}
          path: dist/desktop/Scorekeeper-*
          if-no-files-found: error

  # Nothing is published until all is built. A tablet must not be given a format that no laptop's program can restore.
  release:
    if: github.event_name == 'push'
    needs: [tablet, desktop]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: program-*
          merge-multiple: true
      - name: Attach the programs, to a new release unless there is one
        run: |
          sha256sum Scorekeeper-* > SHA256SUMS
          if gh release view "$TAG" > /dev/null; then
            gh release upload "$TAG" Scorekeeper-* SHA256SUMS --clobber
          else
            gh release create "$TAG" Scorekeeper-* SHA256SUMS --verify-tag --generate-notes
          fi

  pages:
    needs: release
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
