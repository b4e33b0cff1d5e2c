# Copy to .github/workflows/sysplex-lint.yml, and set two repository variables:
# SYSPLEX_TOOLS_URL to the URL of a static release archive, and SYSPLEX_TOOLS_SHA256 to its checksum.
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
          SYSPLEX_TOOLS_URL: ${{ vars.SYSPLEX_TOOLS_URL }}
          SYSPLEX_TOOLS_SHA256: ${{ vars.SYSPLEX_TOOLS_SHA256 }}
        working-directory: ${{ runner.temp }}
        run: |
          curl --fail --silent --show-error --location --output tools.tar.gz "$SYSPLEX_TOOLS_URL"
          echo "$SYSPLEX_TOOLS_SHA256  tools.tar.gz" | sha256sum --check
          tar --extract --file tools.tar.gz --strip-components 1 --wildcards '*/bin/sysplex-lint'
          echo "$PWD/bin" >>"$GITHUB_PATH"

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
