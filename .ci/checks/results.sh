#!/usr/bin/env bash
# Every shipped experiment has a dry run, and the committed results of the quick ones are current.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
for file in "$root"/experiments/*.toml; do
    "$KNIGHTLAB" run "$file" --dry-run > /dev/null
done
if [[ -e results ]]; then
    echo "a dry run wrote results"
    exit 1
fi
for name in wildenberg wildenberg-no-cutoff heuristics classroom pieces warnsdorff tie-breaks move-orders deitel closed; do
    "$KNIGHTLAB" run "$name" > /dev/null
    for file in results/"$name"/{summary.csv,ranking.csv,table.*,report.md,charts/*.svg}; do
        cmp "$file" "$root/$file" || {
            echo "$file is stale: run scripts/regenerate-results.sh"
            exit 1
        }
    done
done
