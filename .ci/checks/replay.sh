#!/usr/bin/env bash
# Lints and type-checks the script of the pages that replay a search, and then drives them in
# Chromium. With `--write` it formats the script instead.
set -euo pipefail
cd "$(dirname "$0")/../.."

sudo=$([[ $EUID == 0 ]] || echo sudo)
install() {
    $sudo apt-get update -qq
    $sudo apt-get install -qq -y "$@"
}
command -v npm > /dev/null || install nodejs npm

tools=${CARGO_TARGET_DIR:-$PWD/target}/node
packages=(@biomejs/biome@2.6.12 playwright-core@1.66.1 typescript@7.1.2)
(($(npm ls --prefix "$tools" "${packages[@]}" --parseable 2> /dev/null | wc -l) == 3)) ||
    npm install --prefix "$tools" --no-package-lock --no-audit --no-fund "${packages[@]}"
export NODE_PATH=$tools/node_modules

biome=("$NODE_PATH/.bin/biome" check --indent-style=space --line-width=100 --error-on-warnings)
"${biome[@]}" "$@" src/render/replay/script .ci/checks/replay.*js
[[ $# == 0 ]] || exit 0
"$NODE_PATH/.bin/tsc" --noEmit --checkJs --strict --noUnusedLocals --target es2023 \
    --module es2022 --moduleResolution bundler src/render/replay/script/main.js

# Chrome comes first, as in browser.sh.
CHROMIUM=${CHROMIUM:-$(command -v google-chrome || command -v chromium || true)}
[[ -n $CHROMIUM ]] || { install chromium fonts-dejavu-core && CHROMIUM=$(command -v chromium); }
export CHROMIUM
node --test-reporter=spec .ci/checks/replay.test.cjs
