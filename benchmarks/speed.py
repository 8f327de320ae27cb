"""stacknb beside scikit-learn, Intel's extension of it, mlxtend and vecstack on the same work."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import cases
import numpy as np
import pandas as pd
from race import Runner, race

RESULTS = Path(__file__).with_name("results") / "speed.csv"
SAME, CLOSE = 1e-9, 0.2  # the most that answers may differ, for identical models and for ones that only resemble


@dataclass
class Row:
    """One comparison: a stacknb contender against the fastest of its peers."""

    work: str
    ours: str
    peers: list[str]
    goal: float
    tolerance: float = SAME


REFITTING = ["scikit-learn", "mlxtend", "vecstack B"]
BOTH, SCIKIT = ["scikit-learn", "mlxtend"], ["scikit-learn"]
CASES: dict[str, tuple[Callable, list[Row]]] = {
    "recipe": (cases.recipe, [Row("California recipe", "stacknb", ["plain loop"], 2.5)]),
    "stack": (
        partial(cases.fit_stack, rows=20_000),
        [
            Row("Fit a stack, defaults", "stacknb", BOTH, 2, CLOSE),
            Row("Fit a stack, use_oob=True", "stacknb oob", [*BOTH, "vecstack A"], 4, CLOSE),
            Row("Fit a stack, refit=True", "stacknb refit", REFITTING, 1.3),
            Row("Fit a stack, fold models only", "stacknb", ["vecstack A"], 2),
        ],
    ),
    "unseeded": (
        partial(cases.fit_unseeded, rows=20_000),
        [Row("Fit a stack with an unseeded forest", "stacknb", [*BOTH, "vecstack A"], 3, CLOSE)],
    ),
    "seeded": (
        partial(cases.fit_unseeded, rows=20_000, seed=0),
        [Row("Fit that stack with the forest seeded", "stacknb", [*BOTH, "vecstack A"], 1, CLOSE)],
    ),
    "predict": (
        partial(cases.predict_stack, rows=100_000),
        [
            Row("Predict 100,000 rows, refitted", "stacknb refit", BOTH, 5),
            Row("Predict 100,000 rows, fold models", "stacknb", BOTH, 2, CLOSE),
            Row("Predict 100,000 rows, refitted, against oneDAL", "stacknb refit", ["oneDAL"], 2, CLOSE),
            Row("Predict 100,000 rows, fold models, against oneDAL", "stacknb", ["oneDAL"], 2, CLOSE),
        ],
    ),
    "row": (
        partial(cases.predict_stack, rows=1),
        [
            Row("Predict one row, refitted", "stacknb refit", BOTH, 3),
            Row("Predict one row, fold models", "stacknb", BOTH, 3, CLOSE),
        ],
    ),
    "xgboost": (
        partial(cases.predict_booster, library="xgboost"),
        [Row("Predict 100,000 rows with XGBoost", "stacknb", ["its own predict"], 3)],
    ),
    "histogram": (
        partial(cases.predict_booster, library="histogram"),
        [Row("Predict 100,000 rows with histogram boosting", "stacknb", ["its own predict"], 3)],
    ),
    "bag": (partial(cases.fit_bag, rows=375), [Row("Bag 500 small trees from 375 rows", "stacknb", SCIKIT, 3, CLOSE)]),
    "bag-large": (
        partial(cases.fit_bag, rows=100_000),
        [Row("Bag 500 small trees from 100,000 rows", "stacknb", SCIKIT, 10, CLOSE)],
    ),
    "bag-full": (
        partial(cases.fit_full_bag, rows=20_000),
        [Row("Bag 30 full trees of 20,000 rows", "stacknb", SCIKIT, 5, CLOSE)],
    ),
    "vote": (partial(cases.predict_vote, rows=200_000), [Row("Hard vote on 200,000 rows", "stacknb", BOTH, 5)]),
    "small-stack": (partial(cases.fit_stack, rows=100), [Row("100 rows: stack", "stacknb refit", REFITTING, 1)]),
    "small-bag": (
        partial(cases.fit_bag, rows=100, trees=50, drawn=None),
        [Row("100 rows: bag", "stacknb", SCIKIT, 1, CLOSE)],
    ),
    "small-vote": (partial(cases.fit_vote, rows=100), [Row("100 rows: vote", "stacknb", BOTH, 1)]),
}
for rows, members in (200_000, 10), (2_000_000, 10), (200_000, 100):
    CASES[f"scale-{rows}-{members}"] = (
        partial(cases.fit_ridges, rows=rows, members=members),
        [Row(f"Scale: {rows:,} rows, {members} ridges", "stacknb refit", SCIKIT, 1, 1e-6)],
    )
FORESTS = [
    (2000, 8, 0),
    (20_000, 8, 0),
    (20_000, 8, 2),
    (20_000, 8, 6),
    (20_000, 100, 2),
    (2000, 1000, 2),
    (500_000, 8, 2),
]
for kind, title in ("RandomForest", "Forest"), ("ExtraTrees", "Extra trees"):
    for rows, columns, classes in FORESTS:
        work = f"{title}: {rows:,} by {columns:,}, {f'{classes} classes' if classes else 'numbers'}"
        goal = 1.5 if columns == 1000 else 5 if kind == "RandomForest" else 3
        CASES[f"{title.split()[0].lower()}-{rows}-{columns}-{classes}"] = (
            partial(cases.fit_forest, rows=rows, columns=columns, kind=kind, classes=classes),
            [
                Row(work, "stacknb", SCIKIT, goal, CLOSE),
                Row(f"{work}, against intelex", "stacknb", ["intelex"], 2, 0.3),
            ],
        )


def settings(case: str, who: str) -> list[str]:
    """The ways to spend the cores that are worth trying. stacknb always runs on its defaults."""
    if who.startswith("stacknb"):
        return ["default"]
    if who.startswith(("vecstack", "plain", "its own")) or case.startswith(("predict", "forest", "extra")):
        return ["members", "one core"] if case.startswith("small") else ["members"]
    if case in ("row", "vote"):
        return ["one core"]
    return ["ensemble", "members"] if case in ("stack", "seeded", "unseeded") else ["one core", "ensemble"]


def compare(row: Row, runners: dict[str, Runner]) -> dict:
    ours, peers = runners[row.ours], [runners[name] for name in row.peers]
    peer = min(peers, key=lambda runner: np.median(runner.times))
    difference = max(np.sqrt(np.mean((ours.answer - p.answer) ** 2) / np.mean(p.answer**2)) for p in peers)
    return {
        "work": row.work,
        "identical": row.tolerance < CLOSE,
        "goal": row.goal,
        "speedup": np.median(peer.times) / np.median(ours.times),
        "seconds": np.median(ours.times),
        "peer": f"{peer.name} ({peer.setting})",
        "peer_seconds": np.median(peer.times),
        "first": ours.first,
        "peer_first": min(p.first for p in peers),
        "megabytes": ours.megabytes,
        "peer_megabytes": min(p.megabytes for p in peers),
        "difference": difference,
        "agrees": difference <= row.tolerance,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"any of {', '.join(CASES)} (default: all)")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--save", action="store_true", help="also measure memory, and update results/speed.csv")
    args, results = parser.parse_args(), []
    if unknown := set(args.cases) - set(CASES):
        parser.error(f"no case is called {unknown.pop()}")
    for case in args.cases or CASES:
        prepare, rows = CASES[case]
        if not find_spec("sklearnex"):  # it is built only for x86 processors
            rows = [row for row in rows if not {"intelex", "oneDAL"} & set(row.peers)]
        names = dict.fromkeys(name for row in rows for name in [row.ours, *row.peers])
        runners = [Runner(who, how, partial(prepare, who, how)) for who in names for how in settings(case, who)]
        best = race(runners, args.rounds, weigh=args.save)
        results += [compare(row, best) for row in rows]
        print(case, {name: float(f"{np.median(runner.times):.3g}") for name, runner in best.items()}, flush=True)
    table = pd.DataFrame(results).set_index("work")
    print(table.to_string(float_format="{:.3g}".format))
    if not table["agrees"].all():
        sys.exit("The answers differ.")
    if args.save:
        kept = pd.read_csv(RESULTS, index_col="work") if RESULTS.exists() else table
        order = [row.work for _, rows in CASES.values() for row in rows]
        table.combine_first(kept).filter(order, axis=0)[table.columns].to_csv(
            RESULTS, index_label="work", float_format="%.4g"
        )


if __name__ == "__main__":
    main()
