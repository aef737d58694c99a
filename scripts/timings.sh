#!/usr/bin/env bash
# Prints the tables of docs/performance.md. It takes some minutes, and needs GNU time.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --quiet --release
knightlab=${CARGO_TARGET_DIR:-$PWD/target}/release/knightlab
cargo bench --quiet --bench tours
echo
cargo bench --quiet --bench solver

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The CPU seconds and peak megabytes of a command, as two cells.
measure() {
    command time --quiet --output usage --format '%U %S %M' "$knightlab" "$@" > /dev/null 2> said ||
        [[ $? == 1 ]] || cat said >&2
    awk '{ printf " %.2f | %.0f |", $1 + $2, $3 / 1024 }' usage
}

# row TITLE COMMAND USUAL LARGE: a command at two sizes, each of which replaces its @.
row() {
    printf '| %s |' "$1"
    for size in "$3" "$4"; do
        read -r -a arguments <<< "${2//@/$size}"
        printf ' %s |%s' "$size" "$(measure "${arguments[@]}")"
    done
    echo
}

# experiment TITLE LINES USUAL LARGE: likewise for an experiment, with ; between its lines.
experiment() {
    rm -rf results
    for size in "$3" "$4"; do
        tr ';' '\n' <<< "${2//@/$size}" > "job-$size.toml"
    done
    row "$1" "run job-@.toml --threads 1 --no-report" "$3" "$4"
}

# A square board with a square hole in its middle.
for side in 30 96 300 960; do
    awk -v n=$side 'BEGIN { for (r = 0; r < n; r++) { line = ""
        for (c = 0; c < n; c++) line = line (int(3 * r / n) == 1 && int(3 * c / n) == 1 ? "#" : ".")
        print line } }' > "frame-$side.txt"
done

weak="heuristics = ['fixed', 'random', 'corner-distance']"
drawn="starts = 'random'; trials = 200"

printf '\n| job | usual N | CPU s | MB | large N | CPU s | MB |\n|---|--:|--:|--:|--:|--:|--:|\n'
experiment "Weak rules on 3xN and 4xN, 200 starts" "boards = ['3x@', '4x@']; $weak; $drawn" 100 1000
experiment "Weak rules on NxN, every start" "boards = @; $weak; symmetry = false" 16 50
experiment "Backtracking \`warnsdorff\` on NxN, 200 starts" "boards = @; heuristics = 'warnsdorff'; $drawn" 400 1260
experiment "The same on a frame of NxN" "boards = 'frame-@.txt'; heuristics = 'warnsdorff'; $drawn" 30 96
experiment "The same for the zebra" "boards = @; piece = 'zebra'; heuristics = 'warnsdorff'; $drawn" 30 96
experiment "The same for the fiveleaper" "boards = @; piece = 'fiveleaper'; heuristics = 'warnsdorff'; $drawn" 30 96
experiment "N greedy runs on 5x5" "boards = 5; search = 'greedy'; starts = 'corner'; heuristics = 'warnsdorff-random'; trials = @" 1e6 1e7
row "Running those again, all stored" "run job-@.toml --no-report" 1e6 1e7
row "\`report\` on those" "report results/job-@" 1e6 1e7
experiment "9x9 \`corner-distance\`, cutoff N" "boards = 9; heuristics = 'corner-distance'; cutoff = @" 1e10 1e11
row "\`tour N\` as CSV" "tour @ --start 7,9 -o tour-@.csv" 801 2533
row "\`verify\` on that" "verify tour-@.csv" 801 2533
row "\`tour 3xN\`" "tour 3x@ --format csv" 100000 1000000
row "\`tour N\` as PNG" "tour @ -o tour.png" 400 1260
row "\`tour N --piece zebra\`" "tour @ --piece zebra --format csv" 300 950
row "\`tour\` on a frame of NxN" "tour frame-@.txt --format csv" 300 960
row "\`board N\` as SVG" "board @ -o board.svg" 40 126

# game TITLE DEAL USUAL LARGE [OPTIONS]: likewise for solving what `game new DEAL` deals.
game() {
    for size in "$3" "$4"; do
        read -r -a arguments <<< "${2//@/$size}"
        "$knightlab" game new "${arguments[@]}" --seed 8000 > "game-$size.toml"
    done
    row "$1" "game solve game-@.toml ${5-}" "$3" "$4"
}

game "\`game solve\`, 40 pawns on NxN" "--board @ --pawns 40" 50 500
game "The same with two knights and 12 pawns" "--board @ --pawns 12 --knights 2" 30 300
game "The same with 12 fleeing pawns" "--board @ --pawns 12 --motion flee" 30 300
game "A dense game: N pawns on 10x10" "--board 10 --pawns @" 40 90
game "N pawns on 200x200, cutoff 2e6" "--board 200 --pawns @" 100 1000 "--cutoff 2e6"
game "BFS, 8 pawns on NxN" "--board @ --pawns 8" 50 158 "--search bfs"
