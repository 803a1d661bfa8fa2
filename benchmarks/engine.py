"""Time the engine beside scikit-learn, in one process, on the same folds and one thread.

    python benchmarks/engine.py              # every row, in about two minutes
    python benchmarks/engine.py forest knn   # rows whose names hold any of these words

Times are CPU time, the best of three turns each. Memory is the engine's peak allocation. scikit-learn runs with its
default solvers and tolerances, and grows an ensemble once for all its sizes. Its networks train by L-BFGS from their
own starting weights, and stop by their own rule; the engine's also stop once 20 steps gain under 0.1%.

"gap" compares the two curves of training and validation error, as a share of the validation error:

- Linear, logistic and k-NN models have one right answer, so the largest gap anywhere must be below 1e-6. At its
  default tolerance, scikit-learn's logistic regression stops short of that answer, so the check runs it again, untimed,
  with a tight one.
- Trees, ensembles and networks draw their own random numbers, so only the mean gap is checked, and must be below 0.1.
  That catches the wrong model, but not a small slip: tests/models compares these closely.

The exit status is 1 if any results disagree.
"""

import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from sklearn import ensemble, linear_model, neighbors, neural_network, tree
from sklearn.compose import TransformedTargetRegressor
from sklearn.model_selection import cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from threadpoolctl import threadpool_limits

from mlreport.data.generators import GRID_POINTS, RANDOM_POINTS
from mlreport.data.sample import Sample
from mlreport.models import evaluate, splits
from mlreport.models.specs import Spec, parse

DOUBLINGS = [0.01 * 2**power for power in range(12)]
DETERMINISTIC, LARGEST_GAP, MEAN_GAP = {"linear", "logistic", "knn"}, 1e-6, 0.1


@dataclass
class Row:
    name: str
    goal: float
    models: list[Spec]
    ours: Callable[[], np.ndarray]
    theirs: Callable[[bool], np.ndarray]
    """Takes whether to use a tight tolerance. Both give errors (models, curves), with held-out errors first."""


class SampleScaler(StandardScaler):
    """Divides by the sample standard deviation, as the engine does."""

    def fit(self, X: np.ndarray, y: Any = None) -> Any:
        super().fit(X)
        self.scale_ *= (len(X) / (len(X) - 1)) ** 0.5
        return self


def counterpart(model: Any, classes: bool, tight: bool) -> Any:
    """The same model in scikit-learn, with its default solver unless the answer must be `tight`."""
    grower = tree.DecisionTreeClassifier if classes else tree.DecisionTreeRegressor
    match model.name:
        case "tree":
            return grower(max_depth=model.max_depth, random_state=0)
        case "bagging" | "forest":  # a forest that tries every feature is its quickest way to bag trees
            forest = ensemble.RandomForestClassifier if classes else ensemble.RandomForestRegressor
            return forest(model.members, max_features=getattr(model, "features", None), random_state=0)
        case "knn":
            last = (neighbors.KNeighborsClassifier if classes else neighbors.KNeighborsRegressor)(model.k)
        case "mlp":
            last = (neural_network.MLPClassifier if classes else neural_network.MLPRegressor)(solver="lbfgs")
            last.set_params(hidden_layer_sizes=model.widths, activation="tanh", alpha=model.penalty)
            last.set_params(max_iter=model.iterations, random_state=0)
            last = last if classes else TransformedTargetRegressor(last, transformer=SampleScaler())
        case "logistic":
            last = linear_model.LogisticRegression(C=1 / model.penalty, max_iter=1000)
            last = last.set_params(solver="newton-cholesky", tol=1e-12) if tight else last
        case _:
            last = linear_model.Ridge(model.penalty) if model.penalty else linear_model.LinearRegression(tol=1e-15)
    expansion = [PolynomialFeatures(model.degree, include_bias=False)] if getattr(model, "degree", 1) > 1 else []
    return make_pipeline(*expansion, SampleScaler(), last)


def made(n: int, d: int, classes: bool) -> Sample:
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, (n, d))
    y = np.sin(np.pi * X[:, 0]) + X[:, 1:4].sum(axis=1) / 2 + rng.normal(0, 0.5, n)
    names = tuple(f"x{column}" for column in range(d))
    return Sample(X, (y > 0).astype(int) if classes else y, names, names, "y", ("no", "yes") if classes else (), 1)


def varied(name: str, option: str, values: Any, **options: Any) -> list[Spec]:
    return [parse({"name": name, **options, option: value}) for value in values]


def curve(name: str, goal: float, models: list[Spec], n: int, d: int, classes: bool, sizes: int = 0) -> Row:
    """Five-fold errors of the models: a validation curve, or with `sizes` a learning curve."""
    sample = made(n, d, classes)
    parts = splits.folds(sample, 5, 0)
    if sizes:
        parts = splits.subsets(sample, parts, splits.curve_sizes(parts, sizes, smallest=12), 0)

    def ours() -> np.ndarray:
        found = evaluate.errors(models, sample, parts, 0)
        return _over_folds(np.stack([found.validation, found.train], axis=1))

    def theirs(tight: bool) -> np.ndarray:
        scoring, found = "accuracy" if classes else "neg_mean_squared_error", []
        for model in models:
            same = counterpart(model, classes, tight)
            scores = cross_validate(same, sample.X, sample.y, cv=parts, scoring=scoring, return_train_score=True)
            found.append([scores["test_score"], scores["train_score"]])
        return classes - _over_folds(np.array(found))

    return Row(f"{name}, {n:,} × {d}", goal, models, ours, theirs)


def _over_folds(errors: np.ndarray) -> np.ndarray:
    """From (models, curves, sizes × folds) to the means (models × sizes, curves)."""
    return errors.reshape(len(errors), 2, -1, 5).mean(axis=3).mT.reshape(-1, 2)


def spread(
    name: str, goal: float, models: list[Spec], n: int, d: int, classes: bool, count: int, points: int = 200
) -> Row:
    """Bias and variance: predictions from `count` training sets, reduced to their mean squared error."""
    pool, probe = made(n * count, d, classes), made(points, d, classes)
    sets = evaluate.Resamples(pool, np.arange(n * count).reshape(count, n))

    def ours() -> np.ndarray:
        values = evaluate.predictions(models, sets, probe.X, 0).values
        return (((values[..., 1] if classes else values) - probe.y) ** 2).mean(axis=(1, 2))[:, None]

    def predicted(rows: np.ndarray, tight: bool) -> Iterator[np.ndarray]:
        if models[0].name == "bagging":
            bag = counterpart(models[-1], classes, tight).fit(pool.X[rows], pool.y[rows])
            members = np.array([member.predict(probe.X) for member in bag.estimators_])
            yield from (members[: model.options()["members"]].mean(axis=0) for model in models)
            return
        for model in models:
            fitted = counterpart(model, classes, tight).fit(pool.X[rows], pool.y[rows])
            yield fitted.predict_proba(probe.X)[:, 1] if classes else fitted.predict(probe.X)

    def theirs(tight: bool) -> np.ndarray:
        values = np.array([list(predicted(rows, tight)) for rows in sets.trains])
        return ((values - probe.y) ** 2).mean(axis=(0, 2))[:, None]

    return Row(f"{name}, {n:,} × {d}", goal, models, ours, theirs)


def rows() -> Iterator[Row]:
    for n in (40, 300, 2000):
        yield curve("linear by degree", 50, varied("linear", "degree", range(1, 13)), n, 1, False)
        yield curve("linear by lambda", 50, varied("linear", "lambda", DOUBLINGS, degree=12), n, 1, False)
        yield curve("linear learning curve", 50, varied("linear", "degree", [4]), n, 1, False, 10)
        yield spread("linear bias-variance", 50, varied("linear", "degree", range(1, 10)), n, 1, False, 50)
    yield curve("linear by lambda", 50, varied("linear", "lambda", DOUBLINGS), 2000, 10, False)
    for n, d in ((100, 1), (500, 1), (100, 10), (500, 10)):
        yield curve("bagging of values", 10, varied("bagging", "members", [50]), n, d, False)
        yield curve("forest of classes", 10, varied("forest", "members", [50], features=int(d**0.5)), n, d, True)
        bags, points = varied("bagging", "members", [1, 5, 10, 25, 50]), GRID_POINTS if d == 1 else RANDOM_POINTS
        yield spread("bagging by members", 10, bags, n, d, False, 10, points)  # the `ensemble` kind's work
    for n in (100, 2000):
        for name, models, chosen in (
            ("logistic by degree", varied("logistic", "degree", range(1, 7), **{"lambda": 0.1}), 2),
            ("logistic by lambda", varied("logistic", "lambda", DOUBLINGS, degree=4), 5),
            ("knn by k", varied("knn", "k", range(1, 24, 2)), 2),
            ("mlp by hidden", varied("mlp", "hidden", [1, 2, 4, 8, 16], **{"lambda": 0.1}), 3),
            ("mlp by lambda", varied("mlp", "lambda", DOUBLINGS[::2]), 3),
        ):
            yield curve(name, 5, models, n, 2, True)
            if "degree" not in name and "hidden" not in name:
                yield curve(f"{models[0].name} learning curve", 5, [models[chosen]], n, 2, True, 6)
                yield spread(f"{models[0].name} bias-variance", 5, models[1::3], n, 2, True, 10)
    for name in ("linear", "logistic"):
        models = varied(name, "lambda", [0.1, 10, 1000, 100_000])
        yield curve(f"large {name} by lambda", 2, models, 100_000, 20, name == "logistic")
        yield curve(f"large {name} learning curve", 2, models[:1], 100_000, 20, name == "logistic", 5)
    yield curve("large tree of values", 0.5, varied("tree", "max_depth", [None]), 5000, 12, False)
    yield curve("large tree of classes", 0.5, varied("tree", "max_depth", [None]), 5000, 12, True)
    yield curve("large forest of values", 0.5, varied("forest", "members", [20], features=4), 5000, 12, False)
    yield curve("large forest of classes", 0.5, varied("forest", "members", [20], features=3), 5000, 12, True)
    yield curve("large knn", 0.5, varied("knn", "k", [5]), 5000, 12, True)


def timed(*works: Callable[[], np.ndarray]) -> list[float]:
    """The best time of each. They take turns, so that a busy spell on the machine is unlikely to favour one."""
    best = [np.inf] * len(works)
    for _ in range(3):
        for place, work in enumerate(works):
            turn = time.process_time()
            while (start := time.process_time()) < turn + 0.03:
                work()
                best[place] = min(best[place], time.process_time() - start)
    return best


def agreement(row: Row) -> tuple[float, bool]:
    """The gap between the two sets of errors (models, curves), and whether it is small enough."""
    found, expected = row.ours(), row.theirs(True)
    gaps = np.abs(found - expected) / expected[:, :1]
    if row.models[0].name in DETERMINISTIC:
        return gaps.max(), gaps.max() < LARGEST_GAP
    return gaps.mean(axis=0).max(), gaps.mean(axis=0).max() < MEAN_GAP


def peak_megabytes(work: Callable[[], np.ndarray]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main(words: list[str]) -> int:
    print(f"{'work':46}{'engine ms':>10}{'sklearn ms':>11}{'ratio':>8}{'goal':>6}{'MB':>6}{'gap':>8}")
    disagreements = 0
    for row in rows():
        if words and not any(word in row.name for word in words):
            continue
        gap, agrees = agreement(row)
        ours, theirs = timed(row.ours, partial(row.theirs, False))
        disagreements += not agrees
        notes = "  below the goal" * (theirs < row.goal * ours) + "  DISAGREES" * (not agrees)
        times = f"{1000 * ours:10.1f}{1000 * theirs:11.0f}{theirs / ours:8.1f}{row.goal:6g}"
        print(f"{row.name:46}{times}{peak_megabytes(row.ours):6.0f}{gap:8.0e}{notes}", flush=True)
    return int(disagreements > 0)


if __name__ == "__main__":
    warnings.filterwarnings("ignore", module="sklearn")
    with threadpool_limits(1):
        sys.exit(main(sys.argv[1:]))
