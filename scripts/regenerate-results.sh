#!/usr/bin/env bash
# Makes results/ afresh: for every shipped experiment, or for those named.
set -euo pipefail
cd "$(dirname "$0")/.."

[[ $# != 0 ]] || set -- experiments/*.toml
for name in "$@"; do
    cargo run --quiet --release -- run "experiments/$(basename "$name" .toml).toml" --recompute
done
