- id: poolvet
  name: poolvet
  description: Find faults in the use of goroutine pools, in the packages of the staged files.
  entry: poolvet -skip-unbuilt
  language: golang
  types: [go]
  exclude: (^|/)(vendor|testdata|[._][^/]*)/
  require_serial: true

- id: poolvet-all
  name: poolvet
  description: Find faults in the use of goroutine pools, in every module. It also sees those that only an importer completes.
  entry: poolvet
  language: golang
  types: [go]
  pass_filenames: false
