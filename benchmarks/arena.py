"""The default stack on ten of TabArena's tables, beside AutoGluon's published errors. Run it on an idle machine:

python benchmarks/arena.py TABLES                    with no time limit, and with 120 seconds
python benchmarks/arena.py TABLES --limit none --only splice
python benchmarks/arena.py                           print the kept results

TABLES holds NAME.csv for each table in results/arena_tables.json, which gives its source and its columns' roles.
"""

import argparse
import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import log_loss, roc_auc_score, root_mean_squared_error
from sklearn.model_selection import RepeatedKFold, RepeatedStratifiedKFold

from stacknb import StackingClassifier, StackingRegressor
from stacknb.core.files import atomic

RESULTS = Path(__file__).parent / "results"
TABLES = json.loads((RESULTS / "arena_tables.json").read_text(encoding="utf-8"))


def fold_scores(path: Path, table: dict[str, Any], limit: float | None) -> Iterator[tuple[float, float]]:
    """The error and the fitting time on each of three folds, which a small table repeats three times."""
    X = pd.read_csv(path).drop(columns=table.get("drop", []))
    y = X.pop(table["target"])
    X = X.astype(dict.fromkeys(table.get("categories", []), "category"))
    numbers = table["metric"] == "RMSE"
    splitter = RepeatedKFold if numbers else RepeatedStratifiedKFold
    for train, test in splitter(n_splits=3, n_repeats=3 if len(X) < 2500 else 1, random_state=0).split(X, y):
        start = time.perf_counter()
        model = (StackingRegressor if numbers else StackingClassifier)(time_limit=limit, verbose=False)
        model.fit(X.iloc[train], y.iloc[train])
        seconds, new, truth = time.perf_counter() - start, X.iloc[test], y.iloc[test]
        if numbers:
            yield root_mean_squared_error(truth, model.predict(new)), seconds
        elif table["metric"] == "log loss":
            yield log_loss(truth, model.predict_proba(new), labels=model.classes_), seconds
        else:
            yield 1 - roc_auc_score(truth, model.predict_proba(new)[:, 1]), seconds


def keep(result: dict[str, Any], path: Path) -> None:
    rows = [*(pd.read_csv(path).to_dict("records") if path.exists() else []), result]
    with atomic(path) as temporary:
        pd.DataFrame(rows).drop_duplicates(["limit", "table"], keep="last").to_csv(temporary, index=False)


def compare(path: Path) -> pd.DataFrame:
    """For each limit, our error over AutoGluon's and our seconds; then the geometric means."""
    published = pd.DataFrame(TABLES).T
    table = published[["metric", "autogluon_best"]].rename(columns={"autogluon_best": "AutoGluon"})
    for limit, ours in pd.read_csv(path, index_col="table").groupby("limit", sort=False):
        table[f"ratio, {limit}"] = ours["error"] / published["autogluon_best"].astype(float)
        table[f"seconds, {limit}"] = ours["seconds"]
    table.loc["geometric mean"] = np.exp(np.log(table.filter(like=",")).mean())
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", type=Path, nargs="?", help="the folder of CSV files")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES), metavar="TABLE")
    parser.add_argument("--limit", nargs="+", choices=["none", "120"], default=["none", "120"])
    parser.add_argument("--results", type=Path, default=RESULTS / "arena.csv", help="where results are kept")
    args = parser.parse_args()
    paths = {name: args.tables / f"{name}.csv" for name in args.only} if args.tables else {}
    if missing := [path for path in paths.values() if not path.exists()]:
        parser.error(f"{missing[0]} does not exist")
    for limit in args.limit:
        for name, path in paths.items():
            errors, seconds = zip(
                *fold_scores(path, TABLES[name], None if limit == "none" else float(limit)), strict=True
            )
            result = {"table": name, "limit": "no limit" if limit == "none" else f"{limit} s"}
            figures = {"error": np.mean(errors), "seconds": np.mean(seconds), "longest": max(seconds)}
            keep(result | {key: float(f"{value:.5g}") for key, value in figures.items()}, args.results)
    print(compare(args.results).to_string(na_rep="", float_format="{:.4g}".format))


if __name__ == "__main__":
    main()
