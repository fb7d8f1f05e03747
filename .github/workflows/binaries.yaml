# Builds packages that students can install without Rust. The artifact named
# "repository" holds them all, in the folders that install.packages() looks in.
name: binaries

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.platform.name }}, R ${{ matrix.r }}
    runs-on: ${{ matrix.platform.os }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        r: [release, oldrel-1]
        platform:
          - { name: windows, os: windows-latest, rust: stable-x86_64-pc-windows-gnu }
          - { name: macos-arm64, os: macos-latest, rust: stable }
          - { name: macos-intel, os: macos-15-intel, rust: stable }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - name: Install Rust
        run: rustup default ${{ matrix.platform.rust }}
      - uses: r-lib/actions/setup-pandoc@v2
      - uses: r-lib/actions/setup-r@v2
        with:
          r-version: ${{ matrix.r }}
      - uses: r-lib/actions/setup-r-dependencies@v2
        with:
          extra-packages: any::pkgbuild
      - name: Build a binary package, and install it as a student would
        shell: Rscript {0}
        run: |
          folder <- contrib.url("out/repository", .Platform$pkgType)
          dir.create(folder, recursive = TRUE)
          source <- pkgbuild::build(dest_path = "out")
          binary <- pkgbuild::build(source, folder, binary = TRUE)
          tools::write_PACKAGES(folder, type = if (endsWith(binary, ".zip")) "win.binary" else "mac.binary")
          install.packages(binary, repos = NULL, type = .Platform$pkgType)
          stopifnot(chancegames::play_cl(rng = "r", seed = 5)$turns == 28)
          stopifnot(nzchar(system.file("COPYRIGHTS", package = "chancegames")))
      - uses: actions/upload-artifact@v7
        with:
          name: chancegames-${{ matrix.platform.name }}-${{ matrix.r }}
          path: out/repository
          if-no-files-found: error

  repository:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/upload-artifact/merge@v7
        with:
          name: repository
          pattern: chancegames-*
