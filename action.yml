name: Rules verifier
description: Checks a set of game cards, or shows what a pull request's new wordings change.
branding:
  icon: check-square
  color: blue

inputs:
  command:
    description: check or diff.
    default: check
  paths:
    description: Card files, ruling files and folders, one a line. Without them, those of verifier.toml.
    default: ""
  base:
    description: The git revision to compare with, which is fetched if need be. On a pull request, its target branch.
    default: ""
  args:
    description: Further options, quoted as on a command line.
    default: ""
  allow-unknown:
    description: Whether the step passes where nothing is wrong but something is unknown.
    default: "false"
  sarif:
    description: A file to write SARIF to and upload to code scanning. Needs the security-events write permission.
    default: ""
  html:
    description: A file to write the HTML report to and keep as an artifact.
    default: ""

outputs:
  exit-code:
    description: The verifier's own. 0 is passed, 1 failed, 2 bad input and 3 unknown.
    value: ${{ steps.verify.outputs.exit-code }}

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v5
      with:
        python-version: "3.12"
    - name: Install the verifier
      shell: bash
      run: python -P -m pip install --quiet "$GITHUB_ACTION_PATH"
    # Inputs travel in the environment: written into the script, a file's name could be run as code.
    - name: Verify
      id: verify
      shell: bash
      run: python -P -X utf8 -m verifier_reports.action
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_ALLOW_UNKNOWN: ${{ inputs.allow-unknown }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_HTML: ${{ inputs.html }}
    - name: Upload the SARIF
      if: ${{ !cancelled() && steps.verify.outputs.sarif == 'written' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ inputs.sarif }}
        category: ${{ steps.verify.outputs.category }}
    - name: Keep the report
      if: ${{ !cancelled() && steps.verify.outputs.html == 'written' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ steps.verify.outputs.artifact }}
        path: ${{ inputs.html }}
