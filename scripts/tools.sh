# shellcheck shell=bash
# Source this, then call `need` with the tools that a script uses. What is installed is used as it is. The rest is
# unpacked from Debian's packages into a temporary folder, which changes nothing on the system and needs no root.

# Not below the checkout: PostgreSQL runs as another user when we are root, and root's home is closed to others.
tools="${TMPDIR:-/tmp}/sysplex-tools-$(id -u)"
mkdir -p "$tools"
if [[ ! -O $tools || -L $tools ]]; then
  echo "$tools belongs to someone else; set TMPDIR" >&2
  exit 1
fi
chmod 755 "$tools"

libraries="lib/$(uname -m)-linux-gnu"
export PATH="$PATH:$tools/root/usr/bin:$tools/root/usr/lib/chromium"
export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$tools/root/usr/$libraries:$tools/root/$libraries:$tools/root/usr/$libraries/pulseaudio"
export PYTHONPATH="$tools/root/usr/lib/python3/dist-packages" PYTHONDONTWRITEBYTECODE=1

unpack() {
  local apt=(apt-get -qq -o "Dir::State::Lists=$tools/lists" -o "Dir::Cache=$tools/cache" -o Debug::NoLocking=1)
  echo "Unpacking $* into $tools" >&2
  mkdir -p "$tools/lists/partial" "$tools/cache/archives/partial" "$tools/root"
  # Old lists name versions that the mirror has dropped.
  if [[ -z $(find "$tools" -maxdepth 1 -name updated -mmin -60) ]]; then
    "${apt[@]}" update && touch "$tools/updated"
  fi
  "${apt[@]}" install --download-only --reinstall --yes --no-install-recommends "$@"
  for archive in "$tools"/cache/archives/*.deb; do
    (umask 022 && dpkg -x "$archive" "$tools/root") && rm "$archive"
  done
}

# The last of these paths that exists, installed or unpacked.
locate() {
  local found
  found=$(compgen -G "$1" || compgen -G "$tools/root$1") && tail -n 1 <<<"$found"
}

# Sets the variables that the tests read: PYTHON, POSTGRES_BIN, POSTGRES_ODBC_DRIVER and CHROMIUM.
need() {
  local tool
  for tool; do
    case $tool in
      prometheus) type -P prometheus promtool >/dev/null || unpack prometheus ;;
      amtool) command -v amtool >/dev/null || unpack prometheus-alertmanager ;;
      node-exporter) command -v prometheus-node-exporter >/dev/null || unpack prometheus-node-exporter ;;
      gnu-time) type -P time >/dev/null || unpack time ;;
      patch) command -v patch >/dev/null || unpack patch ;;
      shellcheck) command -v shellcheck >/dev/null || unpack shellcheck ;;
      python)
        locate /usr/bin/python3 >/dev/null || unpack python3
        PYTHON=$(locate /usr/bin/python3)
        "$PYTHON" -c 'import yaml, jsonschema' 2>/dev/null || unpack python3-yaml python3-jsonschema
        export PYTHON
        ;;
      mypy) "$PYTHON" -c 'import mypy' 2>/dev/null || unpack python3-mypy python3-typeshed ;;
      postgres)
        locate '/usr/lib/postgresql/*/bin/initdb' >/dev/null || unpack postgresql
        POSTGRES_BIN=$(dirname "$(locate '/usr/lib/postgresql/*/bin/initdb')")
        export POSTGRES_BIN
        ;;
      odbc)
        locate "/usr/$libraries/libodbc.so.2" >/dev/null || unpack libodbc2
        locate "/usr/$libraries/odbc/psqlodbcw.so" >/dev/null || unpack odbc-postgresql
        POSTGRES_ODBC_DRIVER=$(locate "/usr/$libraries/odbc/psqlodbcw.so")
        export POSTGRES_ODBC_DRIVER
        ;;
      chromium)
        command -v chromium chromium-headless-shell >/dev/null || unpack chromium-headless-shell fonts-dejavu-core
        CHROMIUM=$(locate /usr/lib/chromium/chromium-headless-shell || command -v chromium)
        export CHROMIUM
        ;;
      neovim)
        # Debian 12's is too old, so this one comes from conda-forge.
        PATH="$PATH:$tools/neovim/bin"
        command -v nvim >/dev/null || micromamba create --quiet --yes --prefix "$tools/neovim" --channel conda-forge nvim
        ;;
      *) echo "no such tool: $tool" >&2 && return 1 ;;
    esac
  done
}

# Runs a Python module in exporter/monitoring, with the debug build of the exporter.
monitoring() {
  local exporter
  exporter=$(realpath "${CARGO_TARGET_DIR:-target}/debug/sysplex-exporter")
  (cd exporter/monitoring && SYSPLEX_EXPORTER=$exporter "$PYTHON" -m "$@")
}

# Runs the status page's tests in Chromium, with the debug build of the exporter.
status_page_tests() {
  local exporter
  exporter=$(realpath "${CARGO_TARGET_DIR:-target}/debug/sysplex-exporter")
  (cd exporter/browser-tests && npm ci --ignore-scripts --no-audit --no-fund && SYSPLEX_EXPORTER=$exporter npm test)
}

# Packages the VS Code extension, which fails if its manifest or its lock file is wrong.
package_extension() {
  (cd examples/editors/vscode && npm ci --ignore-scripts --no-audit --no-fund && npm run package -- --out "$tools/extension.vsix")
}

# Ends with a program from scripts/measure, which finds the fastest builds on its PATH.
measure() {
  cargo build --profile dist --locked
  PATH="$(realpath "${CARGO_TARGET_DIR:-target}/dist"):$PATH" exec "$PYTHON" "scripts/measure/$1" "${@:2}"
}
