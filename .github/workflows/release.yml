name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # The program runs only where the C library is at least as new as the builder's.
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update -qq && apt-get install -qq --yes python3 ca-certificates
      - run: .ci/run
      - name: The tag names the version that was built
        if: github.ref_type == 'tag'
        run: test "$(tephra-desk --version)" = "Tephra Desk ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v5
        with:
          name: Linux
          path: dist/
          if-no-files-found: error

  desktop:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python packaging/dev.py test
      - run: python packaging/dev.py package
      - name: Install, and run the installed program
        if: runner.os == 'Windows'
        run: |
          Start-Process (Get-Item dist\*-setup.exe).FullName -ArgumentList /S -Wait
          & "$env:LOCALAPPDATA\Programs\Tephra Desk\tephra-desk.exe" self-test
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ runner.os }}
          path: dist/
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, desktop]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
