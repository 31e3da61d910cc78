name: drift verify
description: Check a pull request against its agent's handoff, and write the reviewer's checklist.

inputs:
  handoff:
    description: The handoff's path. By default the `handoff` setting, else .agent/handoff.md.
    default: ""
  reply:
    description: The path of a committed reply, for the recall check. It is read if the pull request changes it.
    default: ""
  strict:
    description: Warnings fail too.
    default: "false"
  run-tests:
    description: Run the handoff's test command, which the pull request's author wrote.
    default: "false"
  require-handoff:
    description: Fail an agent's pull request that has no handoff.
    default: "false"
  label:
    description: The label that marks a pull request as an agent's.
    default: agent-authored
  always:
    description: Treat every pull request as an agent's.
    default: "false"
  python:
    description: The Python to install drift with, 3.11 or newer.
    default: python3

outputs:
  verdict:
    description: One of pass, fail, unsure, skipped, or error where drift could not check.
    value: ${{ steps.verify.outputs.verdict || steps.install.outputs.verdict }}
  checklist:
    description: The path of the reviewer's checklist in Markdown. Empty where nothing was checked.
    value: ${{ steps.verify.outputs.checklist }}

# The steps run in the pull request's files. -I keeps a venv.py or pip.py among those from being imported.
runs:
  using: composite
  steps:
    - name: Install drift
      id: install
      shell: bash
      env:
        DRIFT_PYTHON: ${{ inputs.python }}
      run: |
        if ! "$DRIFT_PYTHON" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
          echo "::error title=drift::drift needs Python 3.11 or newer. Add an actions/setup-python step before this one, or name a newer Python in the input 'python'."
          echo "verdict=error" >> "$GITHUB_OUTPUT"
          exit 2
        fi
        venv="$RUNNER_TEMP/drift-venv"
        "$DRIFT_PYTHON" -I -m venv "$venv"
        if [ -d "$venv/Scripts" ]; then bin=Scripts; else bin=bin; fi
        "$venv/$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH/../../.."

    - name: Check the pull request
      id: verify
      shell: bash
      env:
        DRIFT_HANDOFF: ${{ inputs.handoff }}
        DRIFT_REPLY: ${{ inputs.reply }}
        DRIFT_STRICT: ${{ inputs.strict }}
        DRIFT_RUN_TESTS: ${{ inputs.run-tests }}
        DRIFT_REQUIRE_HANDOFF: ${{ inputs.require-handoff }}
        DRIFT_LABEL: ${{ inputs.label }}
        DRIFT_ALWAYS: ${{ inputs.always }}
      run: |
        venv="$RUNNER_TEMP/drift-venv"
        if [ -d "$venv/Scripts" ]; then bin=Scripts; else bin=bin; fi
        exec "$venv/$bin/python" -I -X utf8 -m handoff_drift action
