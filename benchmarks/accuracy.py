"""Compare the default stack with AutoGluon, table by table. Run it on an idle machine:

python benchmarks/accuracy.py TABLES                                  everything
python benchmarks/accuracy.py TABLES --only adult ames --preset best  some tables, with time_limit=120
python benchmarks/accuracy.py                                         print the kept results

Each result replaces its row in the results file as soon as it is known.
"""

import argparse
import runpy
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from stacknb import StackingClassifier, StackingRegressor
from stacknb.core.files import atomic

RESULTS = Path(__file__).parent / "results"
LIMITS = {"medium": None, "best": 120}  # the time_limit that stands against each of AutoGluon's presets
KEY = ["preset", "table"]


def load_suite(folder: Path) -> dict[str, Any]:
    return runpy.run_path(str(folder / "suite.py"))


def measure(folder: Path, table: str, preset: str) -> dict[str, Any]:
    """Fit the default stack on a table's training part, and score it on the test part."""
    suite = load_suite(folder)
    X, X_test, y, y_test = suite["split"](table)
    regression = suite["TABLES"][table]["task"] == "regression"
    model = (StackingRegressor if regression else StackingClassifier)(time_limit=LIMITS[preset], verbose=False)
    start = time.perf_counter()
    model.fit(X, y)
    fitted = time.perf_counter()
    prediction = model.predict(X_test) if regression else model.predict_proba(X_test)
    done = time.perf_counter()
    return {
        "table": table,
        "preset": preset,
        "error": round(suite["error"](y_test, prediction, None if regression else list(model.classes_)), 5),
        "fit_s": round(fitted - start, 1),
        "predict_s": round(done - fitted, 2),
        "members": len(model.estimators_),
        "left_out": len(model.left_out_),
    }


def keep(result: dict[str, Any], path: Path) -> None:
    rows = [*(pd.read_csv(path).to_dict("records") if path.exists() else []), result]
    with atomic(path) as temporary:
        pd.DataFrame(rows).drop_duplicates(KEY, keep="last").sort_values(KEY).to_csv(temporary, index=False)


def compare(results: Path, reference: Path, preset: str) -> pd.DataFrame:
    """Our figures, AutoGluon's and their ratios, then the geometric mean of each ratio."""
    ours, theirs = (pd.read_csv(path).set_index(KEY) for path in (results, reference))
    both = theirs.add_suffix("_autogluon").join(ours, how="inner").query("preset == @preset").droplevel("preset")
    table = pd.DataFrame(index=both.index)
    for figure in ("error", "fit_s", "predict_s"):
        table[figure], table[f"{figure}_autogluon"] = both[figure], both[f"{figure}_autogluon"]
        table[f"{figure}_ratio"] = both[figure] / both[f"{figure}_autogluon"]
    table.loc["geometric mean"] = np.exp(np.log(table.filter(like="ratio")).mean())
    return table.dropna(axis=1, how="all")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", type=Path, nargs="?", help="folder with suite.py and its tables")
    parser.add_argument("--only", nargs="+", metavar="TABLE", help="run these tables alone")
    parser.add_argument("--preset", choices=LIMITS, help="medium: no time limit; best: time_limit=120 (default: both)")
    parser.add_argument("--results", type=Path, default=RESULTS / "accuracy.csv", help="where results are kept")
    parser.add_argument("--reference", type=Path, default=RESULTS / "autogluon.csv", help="AutoGluon's results")
    args = parser.parse_args()
    for path in (args.reference, args.tables / "suite.py" if args.tables else args.results, args.results.parent):
        if not path.exists():
            parser.error(f"{path} does not exist")
    known = list(load_suite(args.tables)["TABLES"]) if args.tables else []
    if unknown := [table for table in args.only or [] if table not in known]:
        parser.error(f"no table is named {unknown[0]}; choose from: {', '.join(known) or 'a TABLES folder'}")
    presets = [args.preset] if args.preset else list(LIMITS)
    runs = [(preset, table) for preset in presets for table in args.only or known]
    for preset, table in runs:
        if len(runs) == 1:
            keep(result := measure(args.tables, table, preset), args.results)
            print(*result.values(), file=sys.stderr)
        else:  # a fresh process for each fit, so that every time includes the start of the workers
            command = [sys.executable, __file__, *sys.argv[1:], "--only", table, "--preset", preset]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    for preset in presets:
        table = compare(args.results, args.reference, preset)
        if len(table) > 1:
            print(f"\ntime_limit={LIMITS[preset]} against AutoGluon's {preset} preset")
            print(table.to_string(na_rep="", float_format="{:.5g}".format))


if __name__ == "__main__":
    main()
