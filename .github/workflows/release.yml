# A tag such as v0.2.0 publishes the studio and the ready-built programs.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  studio:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable && rustup default stable
      - run: node src/studio/build.mjs
      - uses: actions/upload-artifact@v4
        with:
          name: studio
          path: target/moonrule-studio.html

  program:
    strategy:
      matrix:
        include:
          # The oldest runner, so that the program starts on older systems too.
          - { name: linux-x86_64, os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { name: macos-arm64, os: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-x86_64, os: macos-latest, target: x86_64-apple-darwin, is-cross: true }
          - { name: windows-x86_64, os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      NAME: moonrule-${{ matrix.name }}
      PROGRAM: target/${{ matrix.target }}/release/moonrule${{ matrix.suffix }}
      # Windows then needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      # The packs are built in, and must be the same bytes on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable && rustup target add ${{ matrix.target }}
      - run: cargo build --locked --release --target ${{ matrix.target }}
      - name: Play the scenarios
        if: ${{ !matrix.is-cross }}
        run: '"$PROGRAM" test tests/scenarios'
      - name: Pack it
        run: |
          mkdir "$NAME" out
          cp "$PROGRAM" README.md README.es.md LICENSE-MIT LICENSE-APACHE "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "out/$NAME.zip" "$NAME"; else tar czf "out/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: out/*

  publish:
    needs: [studio, program]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: out
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" out/* --repo "$GITHUB_REPOSITORY" --verify-tag --notes "CHANGELOG.md says what is new, and how to upgrade."
        env:
          GH_TOKEN: ${{ github.token }}
