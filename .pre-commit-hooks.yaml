- id: drift-scope
  name: drift scope
  description: Fail if a changed file is protected, or is not under Done in the agent's handoff.
  entry: drift verify --only scope --pre-commit
  language: python
  pass_filenames: false
  # A commit that only deletes files gives pre-commit no file to match.
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
