"""Time the engine beside scikit-learn, in one process, on the same folds and one thread.

    python benchmarks/engine.py              # every row, in a minute or two
    python benchmarks/engine.py forest knn   # rows whose names hold any of these words

Times are CPU time, the best of a few runs. "gap" is the relative difference between the two error curves, averaged
along them. scikit-learn's logistic regression stops early, and trees and networks draw their own random numbers, so
those agree only roughly here; tests/models compares them closely.
Memory is the engine's peak allocation. The exit status is 1 if any results disagree.
"""

import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn import ensemble, linear_model, neighbors, neural_network, tree
from sklearn.compose import TransformedTargetRegressor
from sklearn.model_selection import cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from threadpoolctl import threadpool_limits

from mlreport.data.sample import Sample
from mlreport.models import evaluate, splits
from mlreport.models.specs import Spec, parse

DOUBLINGS = [0.01 * 2**power for power in range(12)]
ALLOWED_GAP = {"linear": 1e-6, "knn": 1e-9, "logistic": 0.02}


@dataclass
class Row:
    name: str
    goal: float
    models: list[Spec]
    ours: Callable[[], np.ndarray]
    theirs: Callable[[], np.ndarray]


class SampleScaler(StandardScaler):
    """Divides by the sample standard deviation, as the engine does."""

    def fit(self, X: np.ndarray, y: Any = None) -> Any:
        super().fit(X)
        self.scale_ *= (len(X) / (len(X) - 1)) ** 0.5
        return self


def counterpart(model: Any, classes: bool) -> Any:
    """The same model in scikit-learn, with its default solver."""
    grower = tree.DecisionTreeClassifier if classes else tree.DecisionTreeRegressor
    match model.name:
        case "tree":
            return grower(max_depth=model.max_depth, random_state=0)
        case "bagging":
            bag = ensemble.BaggingClassifier if classes else ensemble.BaggingRegressor
            return bag(grower(), model.members, random_state=0)
        case "forest":
            forest = ensemble.RandomForestClassifier if classes else ensemble.RandomForestRegressor
            return forest(model.members, max_features=model.features, random_state=0)
        case "knn":
            last = (neighbors.KNeighborsClassifier if classes else neighbors.KNeighborsRegressor)(model.k)
        case "mlp":
            last = (neural_network.MLPClassifier if classes else neural_network.MLPRegressor)(solver="lbfgs")
            last.set_params(hidden_layer_sizes=model.widths, activation="tanh", alpha=model.penalty)
            last.set_params(max_iter=model.iterations, random_state=0)
            last = last if classes else TransformedTargetRegressor(last, transformer=SampleScaler())
        case "logistic":
            last = linear_model.LogisticRegression(C=1 / model.penalty, max_iter=1000)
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

    def theirs() -> np.ndarray:
        scoring, found = "accuracy" if classes else "neg_mean_squared_error", []
        for model in models:
            same = counterpart(model, classes)
            scores = cross_validate(same, sample.X, sample.y, cv=parts, scoring=scoring, return_train_score=True)
            found.append(classes - scores["test_score"].mean())
        return np.array(found)

    label = f"{name}, {n:,} × {d}"
    return Row(label, goal, models, lambda: evaluate.errors(models, sample, parts, 0).validation.mean(axis=1), theirs)


def spread(name: str, goal: float, models: list[Spec], n: int, d: int, classes: bool, count: int) -> Row:
    """Bias and variance: predictions at 200 points from `count` training sets, reduced to their mean squared error."""
    pool, probe = made(n * count, d, classes), made(200, d, classes)
    sets = evaluate.Resamples(pool, np.arange(n * count).reshape(count, n))

    def ours() -> np.ndarray:
        values = evaluate.predictions(models, sets, probe.X, 0).values
        return (((values[..., 1] if classes else values) - probe.y) ** 2).mean(axis=(1, 2))

    def error(model: Spec, rows: np.ndarray) -> float:
        fitted = counterpart(model, classes).fit(pool.X[rows], pool.y[rows])
        return np.mean(((fitted.predict_proba(probe.X)[:, 1] if classes else fitted.predict(probe.X)) - probe.y) ** 2)

    def theirs() -> np.ndarray:
        return np.array([np.mean([error(model, rows) for rows in sets.trains]) for model in models])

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
        yield spread("bagging by members", 10, varied("bagging", "members", [1, 5, 10, 25, 50]), n, d, False, 5)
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


def timed(work: Callable[[], np.ndarray]) -> tuple[float, np.ndarray]:
    """The best time of as many runs as fit in a third of a second, and the result."""
    times: list[float] = []
    while sum(times) < 0.33:
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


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
        (ours, found), (theirs, expected) = timed(row.ours), timed(row.theirs)
        gap = np.abs(found / expected - 1).mean()
        agrees = gap <= ALLOWED_GAP.get(row.models[0].name, 0.15)
        disagreements += not agrees
        notes = "  below the goal" * (theirs < row.goal * ours) + "  DISAGREES" * (not agrees)
        times = f"{1000 * ours:10.1f}{1000 * theirs:11.0f}{theirs / ours:8.1f}{row.goal:6g}"
        print(f"{row.name:46}{times}{peak_megabytes(row.ours):6.0f}{gap:8.0e}{notes}", flush=True)
    return int(disagreements > 0)


if __name__ == "__main__":
    warnings.filterwarnings("ignore", module="sklearn")
    with threadpool_limits(1):
        sys.exit(main(sys.argv[1:]))
