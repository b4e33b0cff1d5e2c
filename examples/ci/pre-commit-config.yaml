# Copy to .pre-commit-config.yaml and run `pre-commit install`.
# sysplex-lint must be on the PATH, from a release archive or from `cargo install`.
#
# Instead of this local hook, you can set `repo` to your Git URL of the sysplex-lint
# source and `rev` to a commit of it. The hook then needs only its `id`.
repos:
  - repo: local
    hooks:
      - id: sysplex-lint
        name: sysplex-lint
        entry: sysplex-lint check
        language: system
        # Cross-file rules need the whole site, not just the staged files.
        pass_filenames: false
        always_run: true
        # Let warnings through:
        # args: [--fail-on, error]
