version: 2
project_name: poolvet

builds:
  - main: ./cmd/poolvet
    env: [CGO_ENABLED=0, GOWORK=off]
    # poolvet -version prints the tag that the go command stamps.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    mod_timestamp: "{{ .CommitTimestamp }}"

# action.yml downloads these by name.
archives:
  - formats: [tar.gz]
    name_template: "poolvet_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
checksum:
  name_template: checksums.txt
  algorithm: sha256

changelog:
  disable: true # the archives hold CHANGELOG.md

release:
  prerelease: auto
