# For a tag such as v0.1.0: builds static Linux archives and the VS Code extension, and drafts a release with them.
# It passes actionlint, and its commands were run by hand on x86-64, but it was never run on GitHub.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  archive:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: scripts/release --static
      - name: Try the archive
        run: scripts/check-archive dist/sysplex-tools-"${GITHUB_REF_NAME#v}"-*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/

  extension:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: npm ci --ignore-scripts && npm run package
        working-directory: examples/editors/vscode
      - uses: actions/upload-artifact@v4
        with:
          name: extension
          path: examples/editors/vscode/*.vsix

  draft:
    needs: [archive, extension]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." dist/*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
