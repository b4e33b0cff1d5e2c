# Copy to .github/workflows/sysplex-lint.yml, and set the repository variable
# SYSPLEX_TOOLS_GIT to the Git URL of the sysplex-lint source.
# This example passes actionlint, but was not run on GitHub.
name: sysplex-lint

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4

      - name: Install sysplex-lint
        env:
          SYSPLEX_TOOLS_GIT: ${{ vars.SYSPLEX_TOOLS_GIT }}
        run: |
          rustup default stable
          cargo install --locked --git "$SYSPLEX_TOOLS_GIT" sysplex-lint

      # A bad config or an unreadable path still fails this step.
      - name: Write SARIF
        run: sysplex-lint check --format sarif --output sysplex-lint.sarif --fail-on never

      - name: Annotate, and fail on warnings and errors
        id: annotate
        run: sysplex-lint check --format github

      # Remove this step and "Write SARIF" if code scanning is not enabled.
      - name: Upload SARIF
        if: ${{ !cancelled() && steps.annotate.outcome != 'skipped' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: sysplex-lint.sarif
          category: sysplex-lint
