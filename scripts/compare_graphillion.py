#!/usr/bin/env python3
"""Race `knightlab count` against Graphillion, which counts with decision diagrams.

Both get one core. Prints a Markdown table of CPU seconds, and fails if the counts ever differ.
Needs `pip install graphillion`.

knightlab's time is that of its whole process. Graphillion's is that of building its diagram and
counting, in the faster of two orders of the edges: line by line across the shorter side, and its
own greedy one. To it, an open tour is a cycle through one more vertex that is joined to all.
"""

import argparse
import contextlib
import itertools
import json
import os
import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass

JOBS = ["closed:6x6", "closed:6x7", "closed:6x8", "open:5x12", "open:6x6"]


@dataclass(frozen=True)
class Answer:
    """A number of undirected tours, and the CPU seconds that it took."""

    tours: int
    seconds: float


def edges_of(board: str, closed: bool) -> list[tuple[int, int]]:
    """The knight's moves, by their earlier square, with squares numbered from 1 line by line."""
    width, length = sorted(int(side) for side in board.split("x"))
    squares = list(itertools.product(range(length), range(width)))
    edges = []
    for number, (row, col) in enumerate(squares, 1):
        for other, (other_row, other_col) in enumerate(squares[number:], number + 1):
            if abs((row - other_row) * (col - other_col)) == 2:
                edges.append((number, other))
        if not closed:
            edges.append((number, len(squares) + 1))
    return edges


def by_graphillion(board: str, closed: bool, traversal: str, limit: int) -> Answer:
    resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))
    os.environ["OMP_NUM_THREADS"] = "1"
    from graphillion import GraphSet  # type: ignore

    began = time.process_time()
    GraphSet.set_universe(edges_of(board, closed), traversal=traversal)
    tours = GraphSet.cycles(is_hamilton=True).len()
    return Answer(tours, time.process_time() - began)


def fastest_by_graphillion(board: str, closed: bool, limit: int) -> Answer | None:
    """Each order gets a process of its own, which ends once it cannot be the faster."""
    best = None
    for traversal in ["greedy", "as-is"]:
        with ProcessPoolExecutor(1) as pool, contextlib.suppress(BrokenProcessPool):
            answer = pool.submit(by_graphillion, board, closed, traversal, limit).result()
            if best is None or answer.seconds < best.seconds:
                best, limit = answer, int(answer.seconds) + 2
    return best


def by_knightlab(program: str, board: str, closed: bool) -> Answer:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    command = [program, "count", board, "--threads", "1", "--format", "json"]
    began = spent()
    output = subprocess.check_output(command + ["--closed"] * closed)
    return Answer(int(json.loads(output)["undirected"]), spent() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=JOBS, help="such as closed:6x8 or open:6x6")
    parser.add_argument("--knightlab", default="target/release/knightlab", help="the program")
    parser.add_argument("--limit", type=int, default=60, help="CPU seconds for each order")
    arguments = parser.parse_args()
    print("| tours | board | undirected | knightlab, s | Graphillion, s | ratio |")
    print("|---|---|--:|--:|--:|--:|")
    for job in arguments.jobs:
        kind, board = job.split(":")
        closed = kind == "closed"
        ours = by_knightlab(arguments.knightlab, board, closed)
        theirs = fastest_by_graphillion(board, closed, arguments.limit)
        if theirs and theirs.tours != ours.tours:
            sys.exit(f"{job}: knightlab counts {ours.tours}, and Graphillion {theirs.tours}")
        over, seconds = ("", theirs.seconds) if theirs else ("over ", arguments.limit)
        ratio = f"{over}{seconds / ours.seconds:,.0f}"
        figures = f"{ours.tours:,} | {ours.seconds:.3f} | {over}{seconds:.1f} | {ratio}"
        print(f"| {kind} | {board} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
