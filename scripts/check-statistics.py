#!/usr/bin/env python3
"""Recomputes a tour experiment's statistics from its runs.csv, and compares them with knightlab's.

Usage: check-statistics.py RESULTS_FOLDER...

It does not cover random starts under several move orders, whose sample size runs.csv does not show.
"""

import csv
import math
import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from scipy import optimize, stats

Row = dict[str, str]
Series = dict[tuple[str, str], list[Row]]


def read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def expect(row: Row, column: str, value: float | None, tolerance: float = 1e-8) -> None:
    """Exits unless the row holds `value`, or is empty where that is None."""
    shown = row[column]
    if value is None or shown == "":
        agrees = value is None and shown == ""
    else:
        agrees = math.isclose(float(shown), value, rel_tol=1e-8, abs_tol=tolerance)
    if not agrees:
        sys.exit(f"{column} should be {value} in {row}")


def score_interval(rate: float, size: float) -> tuple[float, float]:
    """The rates that a score test does not reject, found by search and not by Wilson's formula."""

    def excess(true: float) -> float:
        return float(
            (rate - true) ** 2 * size - stats.chi2.ppf(0.95, 1) * true * (1 - true)
        )

    low = optimize.brentq(excess, 0, min(rate, 1 - 1e-13)) if rate > 0 else 0
    high = optimize.brentq(excess, max(rate, 1e-13), 1) if rate < 1 else 1
    return low, high


def check_summary(row: Row, runs: list[Row]) -> None:
    weights = np.array([int(run["weight"]) for run in runs], dtype=int)
    calls = np.array([float(run["calls"]) for run in runs])
    solved = np.array([run["outcome"] == "solved" for run in runs], dtype=bool)
    expect(row, "runs", weights.sum())
    expect(row, "failures", weights[~solved].sum())
    if not runs:
        return expect(row, "success_rate", None)
    rate = float(np.average(solved, weights=weights))
    expect(row, "success_rate", rate)
    mean = np.average(calls[solved], weights=weights[solved]) if solved.any() else None
    expect(row, "mean_calls", mean, 0.00501)
    if row["ci_low"]:
        low, high = score_interval(rate, weights.sum() ** 2 / (weights**2).sum())
        expect(row, "ci_low", low)
        expect(row, "ci_high", high)
    if row["capped_mean_calls"]:
        expect(row, "capped_mean_calls", np.average(calls, weights=weights), 0.00501)
        unfolded = np.repeat(np.where(solved, calls, np.inf), weights)
        median = float(np.quantile(unfolded, 0.5, method="inverted_cdf"))
        expect(row, "median_calls", median if math.isfinite(median) else None)
    return None


def check_ranking(
    ranking: list[Row], summary: list[Row], starts: dict[str, int]
) -> None:
    for row in ranking:
        own = [
            line
            for line in summary
            if line["heuristic"] == row["heuristic"] and line["success_rate"]
        ]
        if own:
            rates = [float(line["success_rate"]) for line in own]
            expect(
                row,
                "success_rate",
                np.average(rates, weights=[starts[line["board"]] for line in own]),
            )
    ranked = [float(row["success_rate"]) for row in ranking if row["rank"]]
    if ranked != sorted(ranked, reverse=True):
        sys.exit("the ranking is out of order")


def verdicts(first: list[Row], second: list[Row]) -> Counter[str]:
    """Pairs unreduced runs. A heuristic with one trial meets every trial of the other."""

    def cost(run: Row) -> float:
        return int(run["calls"]) if run["outcome"] == "solved" else math.inf

    count = max(len(first), len(second))
    sides = (
        np.repeat([cost(run) for run in runs], count // len(runs))
        for runs in (first, second)
    )
    return Counter(
        "wins"
        if a < b
        else "losses"
        if a > b
        else "ties"
        if a < math.inf
        else "undecided"
        for a, b in zip(*sides)
    )


def check_comparisons(
    comparisons: list[Row], series: Series, boards: list[str]
) -> None:
    for row in comparisons:
        pairs = [
            (series[board, row["heuristic"]], series[board, row["against"]])
            for board in boards
        ]
        if all(run["weight"] == "1" for pair in pairs for runs in pair for run in runs):
            counted = sum(
                (verdicts(*pair) for pair in pairs if pair[0]), Counter[str]()
            )
            for column in ("wins", "ties", "losses", "undecided"):
                expect(row, column, counted[column])
    tests = []
    for row in (row for row in comparisons if row["p"]):
        wins, losses = int(row["tested_wins"]), int(row["tested_losses"])
        tests.append(
            (stats.binomtest(wins, wins + losses).pvalue if wins + losses else 1.0, row)
        )
    tests.sort(key=lambda test: test[0])
    corrected = np.maximum.accumulate(
        [min(1, p * (len(tests) - i)) for i, (p, _) in enumerate(tests)]
    )
    for (p, row), p_holm in zip(tests, corrected):
        expect(row, "p", p, 1e-4 * p + 1e-300)
        expect(row, "p_holm", p_holm, 1e-4 * p_holm + 1e-300)


def check(folder: Path) -> None:
    series: Series = defaultdict(list)
    for run in read(folder / "runs.csv"):
        series[run["board"], run["heuristic"]].append(run)
    summary, comparisons = (
        read(folder / "summary.csv"),
        read(folder / "comparisons.csv"),
    )
    starts = {row["board"]: int(row["starts"]) for row in read(folder / "table.csv")}
    for row in summary:
        check_summary(row, series[row["board"], row["heuristic"]])
    check_ranking(read(folder / "ranking.csv"), summary, starts)
    check_comparisons(comparisons, series, list(starts))
    print(
        f"{folder}: {len(summary)} rows of the summary and {len(comparisons)} comparisons agree"
    )


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        check(Path(argument))
