#!/usr/bin/env python3
"""Tune one template with knightlab, and with Optuna and random search on twice the runs.

Each rival gives a trial one fresh sample of walks, and returns its best trial. It is tried with
several sizes of sample, and every size is reported. All winners are then judged by a census of
boards that none has seen. Prints a Markdown table. Needs `pip install optuna`.
"""

import argparse
import csv
import statistics
import subprocess
import tempfile
from pathlib import Path

import optuna

RULE = "degree, -((row - {a} * rows)^2 + {b} * (col - {c} * cols)^2)"
RANGES = {"a": (0.0, 0.5), "b": (0.2, 5.0), "c": (0.0, 0.5)}
SIDES = range(20, 45)
BOARDS = f'"{SIDES[0]}..{SIDES[-1]}"'
TEST_BOARDS = '"45..60"'


def run(program: str, text: str) -> list[dict[str, str]]:
    """The summary of the experiment `text`."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "experiment.toml")
        file.write_text(f'search = "greedy"\n{text}')
        command = [program, "run", str(file), "--out", folder, "--no-report"]
        subprocess.run(command, check=True, capture_output=True)
        with Path(folder, "summary.csv").open() as rows:
            return list(csv.DictReader(rows))


def failure_rate(program: str, rule: str, settings: str) -> float:
    """The share of the walks of `rule` that fail, each board counting alike."""
    rows = run(program, f'heuristics = "it"\ndefine.it = "{rule}"\n{settings}')
    return 1 - statistics.mean(float(row["success_rate"]) for row in rows)


def tune_by_racing(program: str, budget: int, seed: int) -> str:
    """knightlab's winner."""
    ranges = "".join(f"parameters.{name} = {list(ends)}\n" for name, ends in RANGES.items())
    rule = RULE.format(**{name: name for name in RANGES})
    text = (
        f'kind = "tune"\nboards = {BOARDS}\ntest_boards = 10\nbaselines = "roth"\ntest_runs = 1\n'
        f'budget = {budget}\nseed = {seed}\nrule = "{rule}"\n{ranges}'
    )
    return run(program, text)[0]["keys"]


def tune_by_trials(
    program: str, sampler: optuna.samplers.BaseSampler, budget: int, trials: int, seed: int
) -> str:
    """The best of so many `trials`, which share the `budget`."""

    def objective(trial: optuna.Trial) -> float:
        values = {name: trial.suggest_float(name, *ends) for name, ends in RANGES.items()}
        settings = (
            f'boards = {BOARDS}\nstarts = "random"\ntrials = {budget // trials // len(SIDES)}\n'
            f"seed = {1000 * seed + trial.number}"
        )
        return failure_rate(program, RULE.format(**values), settings)

    study = optuna.create_study(sampler=sampler)
    study.optimize(objective, n_trials=trials)
    return RULE.format(**study.best_params)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the knightlab binary")
    parser.add_argument("--budget", type=int, default=200_000, help="knightlab's runs")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--trials", type=int, nargs="+", default=[40, 160])
    options = parser.parse_args()
    program, budget = options.program, options.budget
    seeds = range(1, options.seeds + 1)
    optuna.logging.set_verbosity(optuna.logging.WARNING)

    def show(method: str, rules: list[str]) -> None:
        rates = [100 * failure_rate(program, rule, f"boards = {TEST_BOARDS}") for rule in rules]
        each = ", ".join(f"{rate:.2f}" for rate in rates)
        print(f"| {method} | {statistics.mean(rates):.2f}% | {each} |", flush=True)

    print("| method | mean failures | by seed, % |\n|---|--:|---|")
    show("`roth`", ["degree, -centre"])
    show("knightlab", [tune_by_racing(program, budget, seed) for seed in seeds])
    for trials in options.trials:
        for name, sampler in [
            ("Optuna's TPE", optuna.samplers.TPESampler),
            ("Random search", optuna.samplers.RandomSampler),
        ]:
            rules = [
                tune_by_trials(program, sampler(seed=seed), 2 * budget, trials, seed)
                for seed in seeds
            ]
            show(f"{name}, {trials} trials", rules)


if __name__ == "__main__":
    main()
