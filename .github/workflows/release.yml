name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      # A binary can check code for the Go that built it, and for older ones.
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: sh .ci/test
      - uses: goreleaser/goreleaser-action@v6
        with:
          version: "~> v2"
          args: release --clean
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          # The commit may bear the tags of the nested modules too.
          GORELEASER_CURRENT_TAG: ${{ github.ref_name }}
