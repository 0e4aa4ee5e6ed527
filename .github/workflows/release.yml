name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, program: U stolu.exe }
          - { os: macos-latest, program: U stolu.app/Contents/MacOS/U stolu }
          - { os: macos-15-intel, program: U stolu.app/Contents/MacOS/U stolu }
          # A Linux app needs a glibc at least as new as the one that it was built with.
          - { os: ubuntu-24.04, program: U stolu }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python scripts/build-app --pack
      - name: Start it, and open a room of each game
        env:
          PROGRAM: dist/U stolu/${{ matrix.program }}
        run: |
          "$PROGRAM" serve --host 127.0.0.1 --port 8000 &
          trap 'kill $!' EXIT
          get() { curl --fail --silent --show-error --location --max-time 30 --output page.html "$@"; }
          get --retry 30 --retry-delay 2 --retry-connrefused http://127.0.0.1:8000/
          for game in raz-dva ponozkozrouti; do
            get --cookie-jar cookies --data "game=$game&name=Pepa" http://127.0.0.1:8000/rooms
            grep -q Pepa page.html
          done
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/ustolu-*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Attach the apps to a draft, for a person to try and publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
