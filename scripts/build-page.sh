#!/bin/sh
# Builds the race page's front end into dist/. `npm run typecheck` checks its types.
set -eu
cd "$(dirname "$0")/../bot/web/page"
out=../../../dist/bot/web/page
esbuild main.tsx main.css --bundle --format=esm --minify --log-level=warning --outdir="$out"
cp icon.svg "$out"
