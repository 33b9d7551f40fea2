# Builds a release's files, and puts them in a draft release. See docs/releasing.md.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  # A run that is started by hand builds and checks everything, and makes no release.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: "0"
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  version:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Check that the tag is the workspace's version
        if: github.event_name == 'push'
        run: scripts/release-version "$GITHUB_REF_NAME"

  extension:
    needs: version
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: scripts/check-extension
      - name: Name the package after its version
        run: |
          version="$(scripts/release-version)"
          mv editors/vscode/gullin.vsix "gullin-$version.vsix"
      - uses: actions/upload-artifact@v7
        with:
          name: release-extension
          path: gullin-*.vsix
          if-no-files-found: error

  # WebAssembly is the same on every system, so it is built once and goes in every archive.
  web-players:
    needs: version
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      GULLIN_CACHE: ${{ github.workspace }}/target/players
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: scripts/setup
      - run: cargo build --locked --package gullin
      - run: target/debug/gullin build-player --tests
      - name: Start, check and export a game
        run: |
          target/debug/gullin new "$RUNNER_TEMP/game"
          target/debug/gullin check "$RUNNER_TEMP/game"
          target/debug/gullin export web "$RUNNER_TEMP/game" -o "$RUNNER_TEMP/site"
      - uses: actions/upload-artifact@v7
        with:
          name: web-players
          path: |
            target/players/player-*
            target/players/player3d-*
            target/players/tests-*
          if-no-files-found: error

  archive:
    needs: web-players
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs a C library as new as its builder's, and so does every game that it exports.
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-latest, container: "rust:1-bookworm" }
          - { target: x86_64-pc-windows-msvc, runner: windows-latest }
          - { target: aarch64-apple-darwin, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      TARGET: ${{ matrix.target }}
      # Without this, everyone who plays an exported game would need the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      # In a container, the checkout belongs to another user.
      - name: Configure Git
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          # The build records its commit only if it can see a remote branch that has it.
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: scripts/setup
      - run: cargo build --release --locked --package gullin --target "$TARGET"
      - name: Check that a new game's workflow installs this commit
        run: |
          "target/$TARGET/release/gullin" new "$RUNNER_TEMP/game"
          grep -F "$(git rev-parse HEAD)" "$RUNNER_TEMP/game/.github/workflows/gullin.yml"
      - uses: actions/download-artifact@v8
        with:
          name: web-players
          path: target/players
      - run: scripts/make-archive "$TARGET" "target/$TARGET/release" target/players target/archives
      - run: scripts/check-archive target/archives/*.tar.gz
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.target }}
          path: target/archives/*.tar.gz
          if-no-files-found: error

  # Only this job may write, and it runs none of the code that the others built or installed.
  draft:
    if: github.event_name == 'push'
    needs: [extension, archive]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
      - run: sha256sum gullin-* >SHA256SUMS
      - name: Make the draft
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release create "$GITHUB_REF_NAME" gullin-* SHA256SUMS --draft --verify-tag \
            --title "Gullin ${GITHUB_REF_NAME#v}" \
            --notes "Each archive has a README.txt that says how to install it, and a CHANGELOG.md."
