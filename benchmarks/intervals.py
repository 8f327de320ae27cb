"""The coverage and width of the default stack's intervals, beside MAPIE's split conformal ones.

python benchmarks/intervals.py TABLES    the folder that accuracy.py takes
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from accuracy import RESULTS, load_suite
from mapie.regression import SplitConformalRegressor
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.model_selection import train_test_split

from stacknb import StackingRegressor
from stacknb.core.files import atomic


class Fitted(RegressorMixin, BaseEstimator):
    """Hides a stack's width from MAPIE, which would otherwise try it on a row of zeros."""

    def __init__(self, stack: StackingRegressor) -> None:
        self.stack, self.fitted_ = stack, True

    def fit(self, X: Any, y: Any) -> "Fitted":
        return self

    def predict(self, X: Any) -> np.ndarray:
        return self.stack.predict(X)


def covered(bounds: np.ndarray, truth: Any) -> float:
    return float(np.mean((bounds[:, 0] <= truth) & (truth <= bounds[:, 1])))


def measure(X: Any, X_test: Any, y: Any, y_test: Any) -> dict[str, float]:
    stack = StackingRegressor(verbose=False).fit(X, y)
    ours = {share: stack.predict_interval(X_test, share) for share in (0.5, 0.8, 0.9, 0.95)}
    X_fit, X_rest, y_fit, y_rest = train_test_split(X, y, test_size=0.2, random_state=0)
    mapie = SplitConformalRegressor(Fitted(stack.fit(X_fit, y_fit)), confidence_level=0.9, prefit=True)
    theirs = mapie.conformalize(X_rest, y_rest).predict_interval(X_test)[1][:, :, 0]
    return {
        **{f"covered_{share}": covered(bounds, y_test) for share, bounds in ours.items()},
        "width": np.diff(ours[0.9]).mean(),
        "mapie_width": np.diff(theirs).mean(),
        "mapie_covered": covered(theirs, y_test),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", type=Path)
    suite = load_suite(parser.parse_args().tables)
    names = [name for name, table in suite["TABLES"].items() if table["task"] == "regression"]
    results = pd.DataFrame([measure(*suite["split"](name)) for name in names], pd.Index(names, name="table"))
    print(results.to_string())
    with atomic(RESULTS / "intervals.csv") as temporary:
        results.to_csv(temporary, float_format="%.4g")


if __name__ == "__main__":
    main()
