"""A course's own model, or one from a library, behind scikit-learn's `fit` and `predict`."""

import inspect
import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial
from typing import Any

import numpy as np

from mlreport.base.faults import Fault, suggest, under
from mlreport.base.files import Files
from mlreport.base.plugins import load_module, user_errors
from mlreport.models.batch import Batch, Outcome
from mlreport.models.specs import Bagging, Estimator, Spec, Stacking


def bind(model: Spec, files: Files, key: tuple[str | int, ...] = ("model",)) -> Spec:
    """The model with any estimator in it loaded, ready to fit. `key` is where the config gives it."""
    if isinstance(model, Bagging):
        return model.model_copy(update={"model": bind(model.model, files, (*key, "model"))})
    if isinstance(model, Stacking):
        parts = [bind(part, files, (*key, "models", place)) for place, part in enumerate(model.models)]
        return model.model_copy(update={"models": parts})
    if not isinstance(model, Estimator):
        return model
    bound = model.model_copy()
    with under(*key, "estimator"):
        bound._make, bound._blaming = _load(model.estimator, files), partial(user_errors, files)
    return bound


def _load(path: str, files: Files) -> Any:
    source, _, name = path.rpartition(".")
    try:
        module = load_module(files, source)
    except ImportError as error:
        own = f"put `{source.replace('.', '/')}.py` beside the config, or install the package"
        hint = "run `pip install scikit-learn`" if error.name == "sklearn" else own
        raise Fault(f"`{source}` cannot be imported: {error}", hint) from None
    if not callable(getattr(module, name, None)):
        public = [other for other in dir(module) if not other.startswith("_")]
        raise Fault(f"`{source}` has no class or function `{name}`", suggest(name, public))
    return getattr(module, name)


def fit(models: Sequence[Estimator], batch: Batch) -> list[Outcome]:
    """A fresh estimator for each fit. It gets the features unscaled, and classes numbered from 0."""
    outcomes = []
    for model in models:
        predictions, converged = np.empty((len(batch.X), batch.outputs, batch.points)), np.ones(len(batch.X), bool)
        for one, (X, y, size, seed) in enumerate(zip(batch.X, batch.y, batch.sizes, batch.seeds, strict=True)):
            with _guarded(model) as raised:
                estimator = _create(model, int(seed) % 2**31)
                estimator.fit(X[:, :size].T.copy(), y[:size].copy())
                if batch.points:
                    predictions[one] = _predict(model, estimator, X[:, batch.start :].T.copy(), batch.classes)
            converged[one] = not any("Convergence" in warning.category.__name__ for warning in raised)
        outcomes.append(Outcome(predictions, converged))
    return outcomes


@contextmanager
def _guarded(model: Estimator) -> Iterator[list[warnings.WarningMessage]]:
    """Collect the estimator's warnings, keep what it prints out of the results, and make its exceptions faults."""
    try:
        with model._blaming(), warnings.catch_warnings(record=True) as raised, redirect_stdout(io.StringIO()):
            warnings.simplefilter("always")
            yield raised
    except Fault:
        raise
    except (Exception, SystemExit) as error:
        cause = f"`{model.estimator}` failed: {type(error).__name__}: {' '.join(str(error).split())[:400]}"
        raise Fault(cause, "check its options, and that it suits the target") from None


def _create(model: Estimator, seed: int) -> Any:
    """The estimator, with every `random_state` that the course left open set to `seed`."""
    if model._make is None:
        raise Fault(f"`{model.estimator}` has not been loaded", "call `bind(model, files)` before fitting")
    parameters, arguments = inspect.signature(model._make).parameters, dict(model.arguments)
    if not any(parameter.kind == parameter.VAR_KEYWORD for parameter in parameters.values()):
        for option in [option for option in arguments if option not in parameters]:
            raise Fault(f"`{option}` is not an option of `{model.estimator}`", suggest(option, parameters))
    if "random_state" in parameters and arguments.get("random_state") is None:
        arguments["random_state"] = seed
    estimator = model._make(**arguments)
    if not (hasattr(estimator, "fit") and hasattr(estimator, "predict")):
        raise Fault(f"`{model.estimator}` does not make a model", "a model needs the methods `fit` and `predict`")
    if hasattr(estimator, "get_params") and hasattr(estimator, "set_params"):
        unset = [key for key, value in estimator.get_params().items() if key.endswith("random_state") and value is None]
        estimator.set_params(**dict.fromkeys(unset, seed))
    return estimator


def _predict(model: Estimator, estimator: Any, points: np.ndarray, classes: int) -> np.ndarray:
    """(outputs, points). An estimator without `predict_proba` gives all the probability to the class it predicts."""
    if classes and hasattr(estimator, "predict_proba"):
        found = np.asarray(estimator.predict_proba(points), dtype=float).T
        if found.shape != (classes, len(points)) or not np.allclose(found.sum(axis=0), 1, atol=1e-4):
            cause = f"`predict_proba` of `{model.estimator}` did not give probabilities"
            raise Fault(cause, "return a row for each point and a column for each class, each row adding up to 1")
        return found
    found = np.asarray(estimator.predict(points), dtype=float).reshape(1, -1)
    if found.size != len(points) or not np.isfinite(found).all():
        raise Fault(f"`predict` of `{model.estimator}` did not give one finite number for each point", "mend it")
    if classes and not np.isin(found, np.arange(classes)).all():
        raise Fault(f"`{model.estimator}` predicts values, but the target holds classes", "name a classifier")
    return found == np.arange(classes)[:, None] if classes else found
