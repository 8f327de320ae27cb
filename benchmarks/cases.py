"""The work that is timed. Each function sets one contender up, and returns its work and its answer."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np
from lightgbm import LGBMRegressor
from mlxtend.classifier import EnsembleVoteClassifier
from mlxtend.regressor import StackingCVRegressor
from sklearn import ensemble
from sklearn.base import clone
from sklearn.datasets import make_classification, make_moons
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from vecstack import StackingTransformer

import stacknb

Timed = tuple[Callable[[], Any], Callable[[Any], Any]]
JOBS = {"one core": (1, 1), "ensemble": (-1, 1), "members": (1, -1), "default": (-1, 1)}  # (ensemble's, members')
FOLDS = KFold(5, shuffle=True, random_state=0)


def houses(rows: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Districts of California; beyond those that there are, jittered copies."""
    X, y = stacknb.load_california()
    X, rng = X.fillna(X.median()).to_numpy(), np.random.default_rng(seed)
    if rows <= len(X):
        chosen = rng.permutation(len(X))[:rows]
        return X[chosen], y.to_numpy()[chosen]
    chosen = rng.integers(len(X), size=rows)
    return X[chosen] * rng.normal(1, 0.002, (rows, X.shape[1])), y.to_numpy()[chosen]


def regressors(jobs: int, trees_only: bool = False) -> dict[str, Any]:
    members = {
        "forest": ensemble.RandomForestRegressor(100, max_features=0.33, n_jobs=jobs, random_state=0),
        "lightgbm": LGBMRegressor(n_estimators=300, n_jobs=jobs, verbose=-1, random_state=0),
    }
    neighbours = make_pipeline(StandardScaler(), KNeighborsRegressor(10, n_jobs=jobs))
    return members if trees_only else members | {"neighbours": neighbours, "ridge": Ridge()}


def stacker(who: str, members: dict[str, Any], jobs: int) -> Any:
    """The same stack in each library, with ridge on top."""
    if who == "scikit-learn":
        return ensemble.StackingRegressor(list(members.items()), Ridge(), cv=FOLDS, n_jobs=jobs)
    if who == "mlxtend":
        return StackingCVRegressor(list(members.values()), Ridge(), cv=FOLDS, n_jobs=jobs)
    if who.startswith("vecstack"):
        layer = StackingTransformer(list(members.items()), variant=who[-1], n_folds=5, shuffle=True, random_state=0)
        return Pipeline([("layer", layer), ("final", Ridge())])
    return stacknb.StackingRegressor(members, Ridge(), 5, refit="refit" in who, use_oob="oob" in who)


def fit_stack(who: str, setting: str, rows: int) -> Timed:
    (X, y), (outer, inner) = houses(rows), JOBS[setting]
    model = stacker(who, regressors(inner), outer)
    return lambda: clone(model).fit(X, y), lambda fitted: fitted.predict(houses(500, seed=1)[0] * 1.001)


def fit_unseeded(who: str, setting: str, rows: int, seed: int | None = None) -> Timed:
    """A forest, LightGBM and ridge. Without a seed on the forest, stacknb may grow it."""
    (X, y), (outer, inner) = houses(rows), JOBS[setting]
    members = {
        "forest": ensemble.RandomForestRegressor(100, max_features=0.33, n_jobs=inner, random_state=seed),
        "lightgbm": LGBMRegressor(n_jobs=inner, verbose=-1),
        "ridge": Ridge(),
    }
    model = stacker(who, members, outer)
    return lambda: clone(model).fit(X, y), lambda fitted: fitted.predict(houses(500, seed=1)[0] * 1.001)


def waves(rows: int, columns: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """A product, a wave and five straight lines, with noise. Any further columns are useless."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns))
    return X, 10 + X[:, 0] * X[:, 1] + np.sin(2 * X[:, 2]) + X[:, 3:8].sum(axis=1) / 2 + rng.normal(0, 0.5, rows)


def fit_forest(who: str, setting: str, rows: int, columns: int, kind: str, classes: int) -> Timed:
    """A hundred full trees on each library's defaults. `kind` is RandomForest or ExtraTrees."""
    (X, y), new, task = waves(rows, columns), waves(500, columns, 1)[0], "Classifier" if classes else "Regressor"
    if classes:
        y = np.digitize(y, np.quantile(y, np.linspace(0, 1, classes + 1)[1:-1]))
    if who == "stacknb":
        extra = {"splitter": "random", "bootstrap": False} if kind == "ExtraTrees" else {}
        model = getattr(stacknb, f"Forest{task}")(**extra)
    else:
        model = getattr(import_module("sklearnex.ensemble") if who == "intelex" else ensemble, kind + task)(n_jobs=-1)

    def answer(fitted: Any) -> np.ndarray:
        # With six classes, two seeds of one library differ by a fifth in each probability. The mean class is steadier.
        return fitted.predict_proba(new) @ np.arange(classes) if classes else fitted.predict(new)

    return lambda: clone(model).fit(X, y), answer


def predict_booster(who: str, setting: str, library: str) -> Timed:
    """One booster of 300 trees, by itself or as the only member of a vote."""
    booster = import_module("xgboost").XGBRegressor(n_estimators=300)
    if library == "histogram":
        booster = ensemble.HistGradientBoostingRegressor(max_iter=300, early_stopping=False)
    model = stacknb.VotingRegressor([booster]) if who == "stacknb" else booster
    model.fit(*houses(5000))
    X, _ = houses(100_000, seed=1)
    return lambda: model.predict(X), np.asarray


def fit_ridges(who: str, setting: str, rows: int, members: int) -> Timed:
    """Members so quick that the stacker's own time and memory show."""
    X, y = houses(rows)
    model = stacker(who, {f"ridge{i}": Ridge(10.0 ** (3 + 4 * i / members)) for i in range(members)}, JOBS[setting][0])
    return lambda: clone(model).fit(X, y), lambda fitted: fitted.predict(X[:500])


def predict_stack(who: str, setting: str, rows: int) -> Timed:
    (outer, inner), (X, _) = JOBS[setting], houses(rows, seed=1)
    members = regressors(inner, trees_only=True)
    if who == "oneDAL":  # Intel's own forest, and LightGBM's trees converted for its predictor
        members["forest"] = import_module("sklearnex.ensemble").RandomForestRegressor(**members["forest"].get_params())
        model = stacker("scikit-learn", members, outer).fit(*houses(5000))
        parts = model.estimators_[0], import_module("daal4py.mb").convert_model(model.estimators_[1].booster_)
        return lambda: model.final_estimator_.predict(np.column_stack([part.predict(X) for part in parts])), np.asarray
    model = stacker(who, members, outer).fit(*houses(5000))
    return lambda: model.predict(X), np.asarray


def fit_bag(who: str, setting: str, rows: int, trees: int = 500, drawn: int | None = 100) -> Timed:
    X, y = make_moons(rows, noise=0.3, random_state=42)
    library: Any = stacknb if who == "stacknb" else ensemble
    model = library.BaggingClassifier(n_estimators=trees, max_samples=drawn, n_jobs=JOBS[setting][0], random_state=42)
    return lambda: clone(model).fit(X, y), lambda fitted: fitted.predict_proba(
        make_moons(500, noise=0.3, random_state=0)[0]
    )


def fit_full_bag(who: str, setting: str, rows: int) -> Timed:
    X, y = houses(rows)
    library: Any = stacknb if who == "stacknb" else ensemble
    model = library.BaggingRegressor(n_estimators=30, n_jobs=JOBS[setting][0], random_state=0)
    return lambda: clone(model).fit(X, y), lambda fitted: fitted.predict(houses(500, seed=1)[0] * 1.001)


def voter(who: str, jobs: int) -> Any:
    members = {
        "line": LogisticRegression(),
        "bayes": GaussianNB(),
        "tree": DecisionTreeClassifier(max_depth=8, random_state=0),
    }
    if who == "mlxtend":
        return EnsembleVoteClassifier(list(members.values()))
    library: Any = stacknb if who == "stacknb" else ensemble
    return library.VotingClassifier(list(members.items()), n_jobs=jobs)


def fit_vote(who: str, setting: str, rows: int) -> Timed:
    (X, y), model = make_classification(rows, random_state=0), voter(who, JOBS[setting][0])
    return lambda: clone(model).fit(X, y).predict(X), np.asarray


def predict_vote(who: str, setting: str, rows: int) -> Timed:
    X, y = make_classification(rows + 5000, random_state=0)
    model = voter(who, JOBS[setting][0]).fit(X[:5000], y[:5000])
    return lambda: model.predict(X[5000:]), np.asarray


STOPPING = dict(n_estimators=10000, early_stopping_rounds=50, metric="rmse")
RECIPE = {
    "first": dict(learning_rate=0.01, num_leaves=256, bagging_freq=5, bagging_fraction=0.7, feature_fraction=0.7),
    "second": dict(
        learning_rate=0.006883242363721497, num_leaves=333, min_data_in_leaf=106, min_child_weight=0.03454472573214212,
        feature_fraction=0.3797454081646243, bagging_fraction=0.4181193142567742,
        reg_alpha=0.3899927210061127, reg_lambda=0.6485237330340494,
    ),
    "third": dict(num_leaves=98, feature_fraction=0.8, lambda_l1=0.4987678118854316, lambda_l2=0.046572639037250035),
}  # fmt: skip


def _plain_loop(members: dict[str, Any], folds: dict[str, KFold], X: Any, y: Any, X_test: Any) -> np.ndarray:
    oof, test = np.zeros((len(X), len(members))), np.zeros((len(X_test), len(members)))
    for column, (name, member) in enumerate(members.items()):
        for train, held in folds[name].split(X):
            model = clone(member).fit(X[train], y[train], eval_set=[(X[held], y[held])])
            oof[held, column] = model.predict(X[held])
            test[:, column] += model.predict(X_test) / folds[name].n_splits
    return Ridge().fit(oof, y).predict(test)


def recipe(who: str, setting: str) -> Timed:
    """The published California recipe, from the table to the test predictions."""
    X, X_test, y, _ = train_test_split(*map(np.asarray, stacknb.load_california()), test_size=0.2, random_state=0)
    members = {name: LGBMRegressor(**STOPPING, **own, verbose=-1, random_state=0) for name, own in RECIPE.items()}
    folds = {name: KFold(3, shuffle=True, random_state=seed) for seed, name in enumerate(members, 1)}
    if who == "plain loop":
        return lambda: _plain_loop(members, folds, X, y, X_test), np.asarray
    return (
        lambda: stacknb.out_of_fold(members, X, y, X_test, folds, early_stopping="fold").stack(Ridge()).test,
        np.asarray,
    )
