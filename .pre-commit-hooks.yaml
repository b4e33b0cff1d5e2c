- id: sysplex-lint
  name: sysplex-lint
  description: Check CFRM policies and the IMS, MQ, Logger and broker definitions beside them
  entry: sysplex-lint check
  language: system
  # Cross-file rules need the whole site, not just the staged files.
  pass_filenames: false
  # Deleting a member can break another, and a deletion matches no file filter.
  always_run: true
