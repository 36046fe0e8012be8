#!/bin/sh
# Installs and builds whatever is missing or stale in a checkout, and is quick when nothing is.
set -eu
cd "$(dirname "$0")/.."
# A packed copy has no source, and comes built.
[ -f tsconfig.json ] || exit 0
# Standard output belongs to the command that follows, such as `npm pack --json`.
exec >&2

# npm would report success, and leave a link to a temporary clone that it has deleted.
if [ "${_PACOTE_NO_PREPARE_:+git}-${npm_config_global:-}-${npm_config_install_links:-}" = git-true- ]; then
  echo "To install globally from a git URL, npm needs --install-links. Add it, and run this again."
  exit 1
fi

# Checksums, because git and file copies make nonsense of times.
packages="$(cksum package.json package-lock.json)"
if [ "$packages" != "$(cat node_modules/.installed 2>/dev/null)" ] || [ ! -e node_modules/.bin/tsc ]; then
  echo "Installing packages."
  # The last three flags undo what an outer `npm install -g` or `npm pack --dry-run` passes down.
  npm install --include=dev --no-save --ignore-scripts --loglevel=error \
    --global=false --location=project --dry-run=false
  echo "$packages" >node_modules/.installed
fi

source="$(find bot commands core jobs package*.json tsconfig.json -type f ! -name '*.test.ts' \
  -exec cksum {} + | sort | cksum)"
if [ "$source" != "$(cat dist/.built 2>/dev/null)" ] || [ ! -f dist/bot/main.js ]; then
  echo "Building."
  npm run --silent build
  echo "$source" >dist/.built
fi
