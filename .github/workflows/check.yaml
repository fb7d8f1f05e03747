name: check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.os }}, R ${{ matrix.r }}, Rust ${{ matrix.rust }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, r: release, rust: stable }
          - { os: ubuntu-latest, r: devel, rust: stable }
          - { os: ubuntu-24.04, r: "4.2", rust: "1.75" }
          - { os: macos-latest, r: release, rust: stable }
          - { os: windows-latest, r: release, rust: stable }
          # What docs/installing.md advises, since it needs no Visual Studio.
          - { os: windows-latest, r: release, rust: stable-x86_64-pc-windows-gnu }
          - { os: windows-latest, r: "4.2", rust: "1.75" }
    steps:
      - uses: actions/checkout@v6
      - name: Install Rust
        run: rustup default ${{ matrix.rust }}
      - name: Add the target that Rtools links with
        if: runner.os == 'Windows'
        run: rustup target add x86_64-pc-windows-gnu
      - name: Test the engine
        run: cargo test --locked --manifest-path src/rust/Cargo.toml --target-dir out/cargo --package chancegames-engine
      - uses: r-lib/actions/setup-pandoc@v2
      - uses: r-lib/actions/setup-r@v2
        with:
          r-version: ${{ matrix.r }}
          use-public-rspm: true
      - uses: r-lib/actions/setup-r-dependencies@v2
        with:
          extra-packages: any::rcmdcheck
      - uses: r-lib/actions/check-r-package@v2
