#!/usr/bin/env python3
"""Check rate experiments against plain sampling, over many seeds and with the stopping rule in force.

For each board it prints the rate from plain walks, the mean of the estimates, and how many of their
intervals cover the best figure that the two give together. It fails if the two disagree, or if so
few intervals cover it that 95 in 100 is not believable.
"""

import argparse
import csv
import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

COMMON = 'heuristics = "warnsdorff-random"\nstarts = "corner"\n'


def summary(program: str, text: str) -> dict[str, str]:
    """The only row of the summary of the experiment `text`."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "experiment.toml")
        file.write_text(COMMON + text)
        command = [program, "run", str(file), "--out", folder, "--no-report"]
        subprocess.run(command, check=True, capture_output=True)
        with Path(folder, "summary.csv").open() as rows:
            return next(csv.DictReader(rows))


def check(program: str, side: int, seeds: int, walks: int, precision: float) -> bool:
    """Prints a row for one board, and says whether all is well."""
    sampled = summary(program, f'boards = {side}\nsearch = "greedy"\ntrials = {walks}')
    tours = int(sampled["solved"])
    plain = tours / walks
    plain_variance = max(tours, 1) * (1 - plain) / walks**2

    settings = f'kind = "rate"\nboards = {side}\nprecision = {precision}\n'
    rows = [summary(program, f"{settings}seed = {seed}") for seed in range(seeds)]
    rates = [float(row["success_rate"]) for row in rows]
    mean = statistics.mean(rates)
    variance = statistics.variance(rates) / seeds

    best = (mean / variance + plain / plain_variance) / (1 / variance + 1 / plain_variance)
    covered = sum(float(row["ci_low"]) <= best <= float(row["ci_high"]) for row in rows)
    print(
        f"| {side}x{side} | {plain:.3g} ± {math.sqrt(plain_variance):.1g} "
        f"| {mean:.3g} ± {math.sqrt(variance):.1g} | {covered} of {seeds} |",
        flush=True,
    )
    is_centred = abs(mean - plain) < 3 * math.sqrt(variance + plain_variance)
    return is_centred and covered >= 0.95 * seeds - 3 * math.sqrt(0.95 * 0.05 * seeds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the knightlab binary")
    parser.add_argument("--sides", type=int, nargs="+", default=[200, 300])
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--walks", type=int, default=200_000, help="plain walks on each board")
    parser.add_argument("--precision", type=float, default=0.2)
    options = parser.parse_args()

    print("| board | plain sampling | mean of the estimates | intervals that cover |")
    print("|---|--:|--:|--:|")
    verdicts = [
        check(options.program, side, options.seeds, options.walks, options.precision)
        for side in options.sides
    ]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
