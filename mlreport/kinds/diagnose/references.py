"""An estimate of the achievable error: the best of a few reference models, each less its own variance."""

from typing import Any

from mlreport.kinds.diagnose.trial import Trial
from mlreport.kinds.diagnose.variance import without_variance
from mlreport.models.specs import Forest, Linear, Logistic


def references(trial: Trial) -> list[dict[str, Any]]:
    spec = Logistic if trial.sample.classes else Linear
    degrees = (1, 2, 3, 6) if trial.sample.X.shape[1] == 1 else (1, 2) if trial.sample.X.shape[1] < 21 else (1,)
    models = [spec.model_validate({"degree": d, "lambda": p}) for d in degrees for p in (0.1, 10)]
    best = min(trial.cut(2000).scores(models), key=lambda score: score.validation)
    [forest] = trial.cut(2000).scores([Forest(members=10, min_leaf=3)])
    return [
        {"name": "linear", "validation": best.validation, "floor": without_variance(best)},
        {"name": "trees", "validation": forest.validation, "floor": forest.validation},
    ]
