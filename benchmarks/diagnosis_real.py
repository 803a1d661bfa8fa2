"""Whether the verdicts and top remedies of `diagnose` hold on rows of real data that it never saw.

    python benchmarks/diagnosis_real.py FOLDER [--seeds 0 1]

FOLDER holds CSV files of numeric or text features, each with its target last. Each file is cut at random into thirds,
and five models are diagnosed on the first third alone.

- The top remedy helps if, fitted to that third, it has a lower error than the model on the other two thirds.
  `more_rows` is fitted to two thirds, and scored on the last.
- The true variance is half the squared difference between fits to two thirds, measured on the last. The irreducible
  error is the least that any of four scikit-learn models has in cross-validation of the whole file. Bias is the rest.
  A verdict is checked if each share is at least 27% or at most 10%, as in `diagnosis.py`.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml
from diagnosis import true_verdict
from sklearn import ensemble, linear_model, svm
from sklearn.compose import TransformedTargetRegressor
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from mlreport.base.files import Files
from mlreport.data.dataset import load
from mlreport.data.sample import Sample
from mlreport.experiments.solving import solve_job
from mlreport.models import evaluate
from mlreport.models.costs import losses
from mlreport.models.estimator import bind
from mlreport.models.specs import parse

MOST_ROWS = 3000


def models(classes: bool) -> list[dict[str, Any]]:
    boosting = "sklearn.ensemble.GradientBoosting" + ("Classifier" if classes else "Regressor")
    return [
        {"name": "logistic" if classes else "linear"},
        {"name": "tree"},
        {"name": "tree", "max_depth": 2},
        {"name": "knn", "k": 3},
        {"estimator": boosting, "options": {"n_estimators": 5, "max_depth": 1}},
    ]


def error(sample: Sample, values: np.ndarray, rows: np.ndarray) -> float:
    return float(losses(values[rows], sample.y[rows], sample, "brier" if sample.classes else "mse").mean())


def irreducible(sample: Sample) -> float:
    scale, squares = StandardScaler(), PolynomialFeatures(2)
    if sample.classes:
        linear = [linear_model.LogisticRegression(C=C, max_iter=1000) for C in (1, 0.03)]
        rivals = [ensemble.RandomForestClassifier(min_samples_leaf=2), ensemble.GradientBoostingClassifier()]
        rivals += [make_pipeline(scale, linear[0]), make_pipeline(scale, squares, linear[1])]
    else:
        rivals = [ensemble.GradientBoostingRegressor(), make_pipeline(scale, linear_model.RidgeCV())]
        rivals += [make_pipeline(scale, squares, linear_model.RidgeCV(np.logspace(-1, 4, 11)))]
        rivals += [TransformedTargetRegressor(make_pipeline(scale, svm.SVR(C=3)), transformer=scale)]
    np.random.seed(0)
    folds, method = KFold(5, shuffle=True, random_state=0), "predict_proba" if sample.classes else "predict"
    predictions = (cross_val_predict(one, sample.X, sample.y, cv=folds, method=method) for one in rivals)
    return min(error(sample, values, np.arange(len(sample.y))) for values in predictions)


def checks(path: Path, seeds: list[int], folder: Path) -> Iterator[dict[str, Any]]:
    table, files = pd.read_csv(path).dropna(), Files(folder)
    table = table.sample(min(len(table), MOST_ROWS), random_state=0)
    table.to_csv(folder / "all.csv", index=False)
    dataset, classes = load("all", {"file": "all.csv"}, files, 0), table.iloc[:, -1].nunique() == 2
    task: Any = "classification" if classes else "regression"
    sample = dataset.sample(task)
    floor = irreducible(sample)

    def predict(model: Any, rows: np.ndarray, features: list[str] | None = None) -> np.ndarray:
        own = dataset.sample(task, features)
        return evaluate.fit(bind(parse(model), files), own, rows, own.X, 0).values

    for seed in seeds:
        seen, second, third = np.array_split(np.random.default_rng(seed).permutation(len(table)), 3)
        held = np.concatenate([second, third])
        table.iloc[seen].to_csv(folder / "seen.csv", index=False)
        for model in models(classes):
            options = {"kind": "diagnose", "dataset": "d", "model": model, "task": task}
            job = {"name": "e", "options": options, "conventions": {}, "seed": 0}
            result = solve_job(Files(folder), job | {"datasets": {"d": {"file": "seen.csv"}}}).result
            first = predict(model, seen)
            before, turns = error(sample, first, held), ((second, third), (third, second))
            apart = [((first - predict(model, fitted))[scored] ** 2).mean() / 2 for fitted, scored in turns]
            variance = float(np.mean(apart)) / before
            found = {"file": path.stem, "model": parse(model).line(), "result": result}
            found["truth"] = true_verdict(1 - variance - floor / before, variance)
            if result["best"] == "more_rows":
                after = [error(sample, predict(model, np.append(seen, more)), scored) for more, scored in turns]
                found["change"] = np.mean(after) / before - 1
            elif result["best"]:
                line = yaml.safe_load(result["remedy"][result["best"]]["config"])
                values = predict(line.get("model", model), seen, line.get("features"))
                found["change"] = error(sample, values, held) / before - 1
            yield found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1])
    asked, tally = parser.parse_args(), defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for one in (
            one for path in sorted(asked.folder.glob("*.csv")) for one in checks(path, asked.seeds, Path(folder))
        ):
            result, outcome = one["result"], ""
            if one["truth"] != "unclear":
                tally["clear verdicts that are right"].append(result["verdict"] == one["truth"])
                tally["... or among those it could be"].append(one["truth"] in result["could_be"])
            tally["verdicts that are borderline"].append(result["borderline"])
            if result["verdict"] in ("high_bias", "both"):
                tally["high bias with advice other than more rows"].append(result["best"] not in (None, "more_rows"))
            if result["best"]:
                tally["top remedies that help"].append(one["change"] < 0)
                promised = result["remedy"][result["best"]]["change"] / result["validation"]
                outcome = f"{result['best']}: {promised:+.0%} promised, {one['change']:+.0%} found"
            print(one["file"], one["model"], result["could_be"], one["truth"], outcome, *result["findings"], flush=True)
    for name, hits in tally.items():
        print(f"{name:<45}{sum(hits):>4} of {len(hits):<4}{np.mean(hits):>7.1%}")


if __name__ == "__main__":
    main()
