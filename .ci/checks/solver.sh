#!/usr/bin/env bash
# What the solver promises beyond its quick tests: every core and block has a tour, a huge board
# fits in little memory, and a terminal is not flooded.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo test --locked --lib -- --ignored every_core_that_any_rectangle_can_have

# 100 million squares, in 16 bytes each.
last=$(ulimit -v 1562500 && "$KNIGHTLAB" tour 10000 --start 4321,1234 --format csv | tail -n 1)
[[ $last == 100000000,* ]]

on_a_terminal() {
    script --quiet --return --command "stty cols 80 rows 24; \"\$KNIGHTLAB\" $1" /dev/null < /dev/null
}
[[ $(on_a_terminal "tour 20" | wc -l) == 21 ]]
[[ $(on_a_terminal "tour 40") == *"too large for this terminal"* ]]
[[ $(on_a_terminal "tour 40 --format grid" | wc -l) == 41 ]]
[[ $(on_a_terminal "tour 1000 --format csv" | wc -l) -lt 10 ]]
[[ $(on_a_terminal "board 400" | wc -l) -lt 10 ]]
