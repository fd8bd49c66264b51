# The other scripts source this file. Each need_ function installs one thing, and returns quickly if it is already there.
set -euo pipefail
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
VENV=$ROOT/.venv

die() {
  echo "deste: $*" >&2
  exit 1
}

find_python() {
  local python
  for python in ${PYTHON:-} python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  die "Python 3.11 or newer is needed."
}

# Usage: system_install DEBIAN_PACKAGES FEDORA_PACKAGES HOMEBREW_FORMULAS
# shellcheck disable=SC2086
system_install() {
  local sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  echo "Installing $1..." >&2
  if command -v apt-get >/dev/null; then
    $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $1
  elif command -v dnf >/dev/null; then
    $sudo dnf install -y -q $2
  elif command -v brew >/dev/null; then
    brew install $3
  else
    die "Install $1, then run this again."
  fi >&2
}

# Usage: need_python run|EXTRA
need_python() {
  local stamp=$VENV/.installed-$1 extra= python wanted
  [ "$1" = run ] || extra="[$1]"
  wanted=$(cat "$ROOT/pyproject.toml" "$ROOT/constraints.txt" | cksum)$ROOT
  [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
  echo "Installing Deste's Python packages in .venv. This takes a minute, once." >&2
  if ! "$VENV/bin/python" -m pip --version >/dev/null 2>&1; then
    python=$(find_python)
    # Debian and Ubuntu ship Python without the part that makes virtual environments.
    "$python" -c 'import ensurepip' 2>/dev/null || system_install python3-venv python3-pip python
    "$python" -m venv --clear "$VENV"
  fi
  "$VENV/bin/python" -m pip install --quiet --constraint "$ROOT/constraints.txt" --editable "$ROOT$extra" >&2
  echo "$wanted" >"$stamp"
}

# Biome, TypeScript and axe.
need_node_tools() {
  local stamp=$ROOT/node_modules/.installed
  command -v npm >/dev/null || system_install "nodejs npm" "nodejs npm" node
  cmp -s "$ROOT/package.json" "$stamp" && return
  (cd "$ROOT" && npm install --no-audit --no-fund --loglevel=error >&2)
  cp "$ROOT/package.json" "$stamp"
}

need_chromium() {
  [ -z "${DESTE_CHROMIUM:-}" ] || return 0
  if ! command -v chromium >/dev/null && grep -qs '^ID=debian' /etc/os-release; then
    system_install "chromium fonts-noto-core" chromium chromium
  fi
  if ! DESTE_CHROMIUM=$(command -v chromium); then
    "$VENV/bin/playwright" install --with-deps chromium >&2
    DESTE_CHROMIUM=$("$VENV/bin/python" -c 'from playwright.sync_api import sync_playwright
with sync_playwright() as playwright: print(playwright.chromium.executable_path)')
  fi
  export DESTE_CHROMIUM
}

need_firefox_and_webkit() {
  [ -n "${DESTE_FIREFOX:-}" ] || command -v firefox-esr >/dev/null || command -v firefox >/dev/null ||
    system_install firefox-esr firefox firefox
  # WebKitGTK's driver exists for Linux only.
  [ "$(uname)" = Linux ] || return 0
  { command -v WebKitWebDriver && command -v xvfb-run && command -v xauth && command -v dbus-run-session; } >/dev/null ||
    system_install "webkit2gtk-driver xvfb xauth dbus" "webkitgtk6.0 xorg-x11-server-Xvfb xauth dbus-daemon" ""
}

need_postgres() {
  [ -n "${DESTE_POSTGRES_BIN:-}" ] || command -v initdb >/dev/null || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null ||
    system_install postgresql postgresql-server postgresql
}

need_nginx() {
  export PATH=$PATH:/usr/sbin
  command -v nginx >/dev/null || system_install nginx-light nginx nginx
  command -v openssl >/dev/null || system_install openssl openssl openssl
}
