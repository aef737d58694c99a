#!/usr/bin/env python3
"""Race knightlab's default solver against OR-Tools CP-SAT on random knight games.

Both get one core and the same games: one knight among alternating pawns. Prints a Markdown table
of CPU seconds, and fails if the two ever contradict each other. Needs `pip install ortools`.

knightlab's time is that of its whole process. CP-SAT's is that of the solve alone, without Python's
start, the knight distances or the building of the model.
"""

import argparse
import itertools
import json
import math
import resource
import subprocess
import sys
import time
import tomllib
from dataclasses import dataclass

from ortools.sat.python import cp_model

Square = tuple[int, int]

LEAPS = [(a, b) for a, b in itertools.product((-2, -1, 1, 2), repeat=2) if abs(a) != abs(b)]


@dataclass(frozen=True)
class Answer:
    """The range in which a solver has shown the optimum to lie, and the CPU seconds it took."""

    least: float
    most: float
    seconds: float

    @property
    def is_proved(self) -> bool:
        return self.least == self.most


def moves_from(start: Square, side: int) -> dict[Square, int]:
    """The fewest knight's moves from `start` to each square, found ring by ring."""
    unreached = set(itertools.product(range(1, side + 1), repeat=2))
    moves: dict[Square, int] = {}
    ring, count = {start}, 0
    while ring:
        moves |= dict.fromkeys(ring, count)
        unreached -= ring
        ring = {(row + a, col + b) for row, col in ring for a, b in LEAPS} & unreached
        count += 1
    return moves


def ask_cpsat(scenario: str, patience: float) -> Answer:
    """Solve the game as a circuit through the knight's start and one square of each pawn."""
    game = tomllib.loads(scenario)
    knight: Square = tuple(game["knights"][0])
    # A stop is a square with the number of the pawn that it captures. Stop 0 is the start.
    stops: list[tuple[Square, int | None]] = [(knight, None)]
    for number, pawn in enumerate(game["pawns"]):
        stops += [(tuple(pawn["at"]), number), (tuple(pawn["other"]), number)]

    model = cp_model.CpModel()
    arcs: list[tuple[int, int, cp_model.LiteralT]] = []
    cost = []
    for tail, (square, pawn) in enumerate(stops):
        moves = moves_from(square, game["board"])
        if tail == 0:
            moves[knight] = 2  # To capture on its own square, the knight steps out and back.
        for head, (goal, other_pawn) in enumerate(stops):
            if pawn != other_pawn:
                is_taken = model.new_bool_var(f"{tail} to {head}")
                arcs.append((tail, head, is_taken))
                cost.append(is_taken * (moves[goal] if head else 0))
    for first in range(1, len(stops), 2):
        skips_first = model.new_bool_var(f"skip {first}")
        arcs += [(first, first, skips_first), (first + 1, first + 1, ~skips_first)]
    model.add_circuit(arcs)
    model.minimize(sum(cost))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2  # Without its cuts, one worker is far slower.
    solver.parameters.max_time_in_seconds = patience
    began = time.process_time()
    has_route = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    seconds = time.process_time() - began
    most = round(solver.objective_value) if has_route else math.inf
    return Answer(round(solver.best_objective_bound), most, seconds)


def ask_knightlab(program: str, scenario: str) -> Answer:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [program, "game", "solve", "-", "--format", "json"]
    printed = subprocess.run(
        command, input=scenario, stdout=subprocess.PIPE, text=True, check=False
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    result = json.loads(printed.stdout)
    return Answer(result["lower_bound"], result["turns"], seconds)


def deal(program: str, side: int, pawns: int, seed: int) -> str:
    options = [f"--board={side}", f"--pawns={pawns}", f"--seed={seed}"]
    return subprocess.check_output([program, "game", "new", *options], text=True)


def table_row(board: str, pawns: str, races: list[tuple[Answer, Answer]]) -> str:
    ours, theirs = (sum(answer.seconds for answer in side) for side in zip(*races, strict=True))
    equal = sum(a.is_proved and b.is_proved for a, b in races)
    narrowest = min(b.seconds / a.seconds for a, b in races)
    cells = [board, pawns, len(races), equal, f"{ours:.2f}", f"{theirs:.1f}"]
    return "| " + " | ".join(map(str, cells)) + f" | {theirs / ours:.0f} | {narrowest:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--knightlab", default="target/release/knightlab", help="the program")
    parser.add_argument("--boards", type=int, nargs="+", default=[30, 50], help="their sides")
    parser.add_argument("--pawns", type=int, nargs="+", default=[30, 40])
    parser.add_argument("--games", type=int, default=6, help="for each board and number of pawns")
    parser.add_argument("--seed", type=int, default=9000, help="of the first game")
    parser.add_argument("--patience", type=float, default=300, help="CP-SAT's seconds for a game")
    options = parser.parse_args()

    print(
        "| board | pawns | games | proved equal | knightlab, s | CP-SAT, s | ratio | least ratio |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    seeds = itertools.count(options.seed)
    all_races = []
    for side, pawns in itertools.product(options.boards, options.pawns):
        races = []
        for seed in itertools.islice(seeds, options.games):
            scenario = deal(options.knightlab, side, pawns, seed)
            ours = ask_knightlab(options.knightlab, scenario)
            theirs = ask_cpsat(scenario, options.patience)
            if max(ours.least, theirs.least) > min(ours.most, theirs.most):
                sys.exit(f"knightlab gives {ours} and CP-SAT {theirs} for this game:\n{scenario}")
            races.append((ours, theirs))
        print(table_row(f"{side}x{side}", str(pawns), races), flush=True)
        all_races += races
    print(table_row("all", "", all_races))


if __name__ == "__main__":
    main()
