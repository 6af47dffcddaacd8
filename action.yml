name: awaitcheck
description: Checks task types, async method builders and awaitables, in .NET, C and C++.
inputs:
  targets:
    description: What to check, one target a line. With none, awaitcheck is only put on PATH.
    default: ""
  arguments:
    description: Further arguments of `awaitcheck run`, split at white space.
    default: ""
  package:
    description: >-
      The path of the tarball or of the .NET tool that tools/package wrote, from the working
      directory. Without one, awaitcheck is built from source.
    default: ""
  working-directory:
    description: Where to run, and so where awaitcheck.yaml is looked for.
    default: .
runs:
  using: composite
  steps:
    - name: Run awaitcheck
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        AWAITCHECK_TARGETS: ${{ inputs.targets }}
        AWAITCHECK_PACKAGE: ${{ inputs.package }}
        AWAITCHECK_ARGUMENTS: ${{ inputs.arguments }}
      run: '"$GITHUB_ACTION_PATH/tools/packaging/action.sh"'
