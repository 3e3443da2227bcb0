name: poolvet
description: Annotate a pull request with faults in the use of goroutine pools. Needs Go on the PATH.
branding:
  icon: layers
  color: blue

inputs:
  directory:
    description: The directory to check, with every module below it.
    default: .
  packages:
    description: Package patterns, relative to the directory and separated by spaces. Without any, every module is checked.
    default: ""
  baseline:
    description: A file made by poolvet -write-baseline, relative to the directory. Its findings are hidden.
    default: ""
  changed-only:
    description: Report only the findings that the base does not have. Needs a checkout with fetch-depth 0.
    default: "false"
  sarif-file:
    description: Also write SARIF to this file, relative to the workspace.
    default: ""
  advisory:
    description: Also run the rules that give advice.
    default: "false"
  fail-on:
    description: The findings that fail the step. One of any, faults (not advice) and none.
    default: any
  exclude:
    description: Files and folders to leave out, relative to the directory, one pattern to a line.
    default: ""
  tags:
    description: Build tags, separated by commas.
    default: ""

runs:
  using: composite
  steps:
    - name: Fetch the release
      shell: bash
      env:
        POOLVET_DIRECTORY: ${{ inputs.directory }}
        POOLVET_REF: ${{ github.action_ref }}
        POOLVET_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/.github/fetch-release.sh" "$RUNNER_TEMP/poolvet-action"

    - name: Build poolvet, unless the release serves
      shell: bash
      # The job's Go settings are meant for the code that is checked.
      env:
        CGO_ENABLED: "0"
        GO111MODULE: "on"
        GOARCH: ""
        GOEXPERIMENT: "," # an empty list; "" would let a value from go env -w through
        GOFIPS140: "off"
        GOFLAGS: -buildvcs=false
        GOOS: ""
        GOTOOLCHAIN: auto
        GOWORK: "off"
      run: test -d "$RUNNER_TEMP/poolvet-action" || go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/poolvet-action/" ./cmd/poolvet

    - name: Run poolvet
      shell: bash
      env:
        POOLVET_ADVISORY: ${{ inputs.advisory }}
        POOLVET_BASELINE: ${{ inputs.baseline }}
        POOLVET_CHANGED_ONLY: ${{ inputs.changed-only }}
        POOLVET_DIRECTORY: ${{ inputs.directory }}
        POOLVET_EXCLUDE: ${{ inputs.exclude }}
        POOLVET_FAIL_ON: ${{ inputs.fail-on }}
        POOLVET_PACKAGES: ${{ inputs.packages }}
        POOLVET_SARIF_FILE: ${{ inputs.sarif-file }}
        POOLVET_TAGS: ${{ inputs.tags }}
      run: '"$RUNNER_TEMP/poolvet-action/poolvet" action'
