#!/usr/bin/env bash
# Compiles table.tex files with pdfLaTeX, and fails if one runs off the page. With no arguments it
# takes those in results/ and those of experiments on awkward data.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)

if ! kpsewhich booktabs.sty > /dev/null 2>&1; then
    sudo=$([[ $EUID == 0 ]] || echo sudo)
    $sudo apt-get update -qq
    $sudo apt-get install -qq -y --no-install-recommends texlive-latex-recommended
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tables=("$@")
if [[ $# == 0 ]]; then
    for experiment in "$root"/tests/data/reports/*.toml; do
        out=$work/$(basename "$experiment" .toml)
        "$KNIGHTLAB" run "$experiment" --out "$out" > /dev/null
    done
    shopt -s nullglob
    tables=("$work"/*/table.tex "$root"/results/*/table.tex)
fi

cat > "$work/paper.tex" << 'TEX'
\documentclass[a4paper]{article}
\usepackage[margin=25mm]{geometry}
\usepackage{booktabs}
\begin{document}
\input{table}
\end{document}
TEX

for table in "${tables[@]}"; do
    cp "$table" "$work/table.tex"
    if ! (cd "$work" && pdflatex -halt-on-error -interaction=nonstopmode paper.tex > output.txt) ||
        grep -q -E '^(Overfull|Missing character)' "$work/paper.log"; then
        echo "$table: does not compile cleanly"
        grep -A 3 -E '^(!|Overfull|Missing character)' "$work/paper.log"
        exit 1
    fi
    echo "$table: compiles"
done
