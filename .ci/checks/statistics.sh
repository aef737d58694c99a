#!/usr/bin/env bash
# Recomputes the statistics of some experiments from their runs.csv with NumPy and SciPy.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if ! python3 -c 'import scipy.stats' 2> /dev/null; then
    python3 -m pip install -q --target "$work/packages" scipy
    export PYTHONPATH=$work/packages
fi

for experiment in "$root"/tests/data/reports/*.toml; do
    out=$work/$(basename "$experiment" .toml)
    "$KNIGHTLAB" run "$experiment" --out "$out" > /dev/null
    python3 "$root/scripts/check-statistics.py" "$out"
done
