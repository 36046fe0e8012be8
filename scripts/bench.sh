#!/bin/sh
# Runs bench/NAME.ts with the arguments that follow NAME.
set -eu
cd "$(dirname "$0")/.."

file="bench/${1:-}.ts"
if [ ! -f "$file" ]; then
  echo "Usage: npm run bench -- NAME, where NAME is one of:" >&2
  for known in bench/*.ts; do echo "  $(basename "$known" .ts)" >&2; done
  exit 2
fi
shift
sh scripts/prepare.sh
exec node --import tsx "$file" "$@"
