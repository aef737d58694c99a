#!/usr/bin/env bash
# The examples run, and the library is clean without its default features.
set -euo pipefail
cd "$(dirname "$0")/../.."

for example in examples/*.rs; do
  cargo run --locked --quiet --profile test --example "$(basename "$example" .rs)"
done
cargo clippy --locked --no-default-features --lib --examples -- -D warnings
cargo clippy --locked --no-default-features --features report --lib -- -D warnings
if cargo tree --locked --no-default-features --edges normal | grep -E 'krilla|resvg|plotters|dejavu|clap'; then
  echo "error: a user of the engines would build these" >&2
  exit 1
fi
