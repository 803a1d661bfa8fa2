"""Predictions in one shape, from a matrix, from lists or columns, or from a model."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np

from mlreport.base.faults import Fault, under
from mlreport.data.labels import OPPOSITES, canonical, class_order, default_positive, find_label, meaning
from mlreport.data.suitability import MAX_CLASSES
from mlreport.data.table import Column
from mlreport.evaluation.modelling import setting_for, source_facts
from mlreport.kinds import Context
from mlreport.kinds.metrics.options import Options, form_of
from mlreport.models import evaluate, splits
from mlreport.models.specs import Estimator, Spec
from mlreport.versions import MOST_ROWS

LISTS = ("actual", "predicted", "scores")


@dataclass
class Predictions:
    classes: list[str]
    positive: int | None
    matrix: np.ndarray  # a row for each actual class
    hits: np.ndarray | None = None  # whether each row is actually positive
    scores: np.ndarray | None = None  # floats, or fractions if they are printed
    given: dict[str, Any] = field(default_factory=dict)
    converged: bool = True


def predictions(options: Options, context: Context) -> Predictions:
    form = form_of(options, context.written)
    if form == "matrix" and options.matrix:
        found = _from_matrix(options, options.matrix)
    elif form == "model" and options.model:
        found = _from_model(options, options.model, context)
    else:
        found = _from_lists(options, context)
    needs = {
        "threshold": (found.given.get("cut"), "nothing here is predicted from a score and a threshold"),
        "dataset": (not options.dataset or form == "model" or "source" in found.given, "no column of it is named"),
    }
    for name, (used, why) in needs.items():
        if name in context.written and not used:
            raise Fault(f"`{name}` has no effect: {why}", "remove it", key=(name,))
    return replace(found, given=found.given | {"form": form})


def _from_matrix(options: Options, rows: list[list[int]]) -> Predictions:
    for place, row in enumerate(rows):
        if len(row) != len(rows):
            cause = f"the matrix has {len(rows)} rows, so each needs {len(rows)} counts, and this has {len(row)}"
            raise Fault(cause, "give a row and a column for each class, without totals", key=("matrix", place))
    lettered = [chr(65 + place % 26) + str(place // 26 or "") for place in range(len(rows))]
    classes = _listed(options.classes or lettered)
    if len(classes) != len(rows):
        cause = f"`classes` names {len(classes)}, and the matrix has {len(rows)} rows"
        raise Fault(cause, "name one class for each row", key=("classes",))
    matrix = np.array(rows) if options.matrix_rows == "actual" else np.array(rows).T
    if not matrix.any():
        raise Fault("every count in the matrix is 0", "count at least one row", key=("matrix",))
    return Predictions(classes, _positive(options.positive, classes, matrix.sum(axis=1).tolist()), matrix)


def _from_lists(options: Options, context: Context) -> Predictions:
    lists, given = _gathered(options, context)
    count, named = len(lists["actual"]), options.positive or (context.dataset.spec.positive if given else None)
    with under("predicted" if "predicted" in lists else "actual"):
        labels = canonical([*lists["actual"], *lists.get("predicted", [])])
    classes = _classes(options, labels[:count], labels[count:], named)
    with under("classes"):
        index = {label: classes.index(find_label(label, classes)) for label in dict.fromkeys(labels)}
    actual, predicted = np.split(np.array([index[label] for label in labels]), [count])
    positive, scores = _positive(named, classes, np.bincount(actual, minlength=len(classes)).tolist()), None
    is_printed = count <= MOST_ROWS or isinstance(options.actual, list)
    if "scores" in lists:
        if positive is None or (len(classes) > 2 and not len(predicted)):
            cause = f"one score cannot choose among {len(classes)} classes"
            raise Fault(cause, "give `predicted` too, and name the class that is scored as `positive`", key=("scores",))
        scores = np.array([Fraction(str(one)) if is_printed else float(one) for one in lists["scores"]])
        if not len(predicted):
            cut = options.threshold if is_printed else float(options.threshold)
            predicted = np.where(scores >= cut, positive, 1 - positive)
    if is_printed:
        given["table"] = {"actual": [classes[one] for one in actual]}
        given["table"] |= {"predicted": [classes[one] for one in predicted]} if "predicted" in lists else {}
        given["table"] |= {} if scores is None else {"scores": scores}
    given["cut"] = "predicted" not in lists
    return Predictions(classes, positive, _counted(actual, predicted, len(classes)), actual == positive, scores, given)


def _from_model(options: Options, model: Spec, context: Context) -> Predictions:
    if model.task == "regression":
        cause = f"`{model.name}` predicts amounts, and these metrics are for classes"
        raise Fault(cause, "use a classifier such as `logistic`, or the kind `holdout`", key=("model",))
    setting = setting_for(model, context, "classification")
    sample, classes = setting.sample, list(setting.sample.classes)
    positive = _positive(options.positive, classes, []) if options.positive else sample.positive
    split = splits.holdout(sample, options.test_size, context.seed)
    with under("model"):
        found = evaluate.classify(setting.model, replace(sample, positive=positive), split, context.seed)
    predicted, actual = found.predicted, sample.y[split.validation]
    scores, scale, cut = None, None, False
    if found.scores is not None and positive is not None:
        scores, scale = found.scores.values[:, positive], found.scores.scale
        # A user's estimator has a rule of its own, which only a threshold set on this experiment replaces.
        cut = len(classes) == 2 and (not isinstance(model, Estimator) or "threshold" in context.written)
        if cut:
            if scale == "probability" and not 0 <= options.threshold <= 1:
                cause = "this model's scores are probabilities"
                raise Fault(cause, "use a threshold from 0 to 1", key=("threshold",))
            # A mean of votes that should equal the threshold can miss it in the last digit.
            threshold = float(options.threshold)
            scores = np.where(np.isclose(scores, threshold, 1e-12, 0), threshold, scores)
            predicted = np.where(scores >= threshold, positive, 1 - positive)
    given = setting.given | {"trained": len(split.train), "cut": cut, "scale": scale}
    given["division"] = splits.division(sample, [split])
    matrix = _counted(actual, predicted, len(classes))
    return Predictions(classes, positive, matrix, actual == positive, scores, given, found.converged)


def _gathered(options: Options, context: Context) -> tuple[dict[str, list[Any]], dict[str, Any]]:
    """`actual`, `predicted` and `scores` as lists of one length, and the facts about a table that they came from."""
    wanted = {name: getattr(options, name) for name in LISTS if getattr(options, name) is not None}
    if len(wanted) == 1:
        raise Fault("there is nothing to compare `actual` with", "add `predicted` or `scores`", key=("actual",))
    for name, value in wanted.items():
        if isinstance(value, str) and not options.dataset:
            cause = f"`{value}` would be a column, but there is no dataset"
            raise Fault(cause, "add `dataset: NAME`, or write a list such as [0, 1, 1]", key=(name,))
        if isinstance(value, str) != isinstance(options.actual, str):
            raise Fault(f"of `actual` and `{name}`, only one is a list", "give lists or columns, not both", key=(name,))
        if isinstance(value, list) and len(value) != len(wanted["actual"]):
            cause = f"`{name}` has {len(value)} values, and `actual` has {len(wanted['actual'])}"
            raise Fault(cause, "give one for each row", key=(name,))
    return _from_columns(wanted, context) if isinstance(options.actual, str) else (wanted, {})


def _from_columns(names: dict[str, str], context: Context) -> tuple[dict[str, list[Any]], dict[str, Any]]:
    dataset, columns = context.dataset, dict[str, Column]()
    for option, name in names.items():
        with under(option):
            columns[option] = dataset.column(name)
    if "scores" in columns and columns["scores"].type != "number":
        raise Fault(f"column `{names['scores']}` holds text", "name classes with `predicted`", key=("scores",))
    chosen, part = np.ones(dataset.table.rows, dtype=bool), None
    if dataset.parts is not None:
        part = next(part for part in ("test", "validation", "train") if part in dataset.parts)
        chosen = dataset.parts == part
    gaps = {option: column.gaps & chosen for option, column in columns.items()}
    lost = np.logical_or.reduce(list(gaps.values()))
    if 3 * lost.sum() >= chosen.sum():
        worst = max(gaps, key=lambda option: gaps[option].sum())
        cause = f"missing values, mostly in `{names[worst]}`, would drop {lost.sum():,} of the {chosen.sum():,} rows"
        raise Fault(cause, "fill them in; if a mark such as `NA` is a class, set the dataset's `gaps`", key=(worst,))
    rows = np.flatnonzero(chosen & ~lost).tolist()
    lists = {
        option: column.values[rows].tolist() if option == "scores" else [column.text[row] for row in rows]
        for option, column in columns.items()
    }
    return lists, {"source": source_facts(dataset) | {"dropped": int(lost.sum()), "part": part}}


def _classes(options: Options, actual: list[str], predicted: list[str], named: str | None) -> list[str]:
    """Those listed, or else those that occur. A lone class is joined by its opposite."""
    if options.classes:
        return _listed(options.classes)
    true, said = set(actual), set(predicted)
    if any(isinstance(value := meaning(label), Fraction) and value % 1 for label in list(said - true)[:1000]):
        raise Fault("`predicted` holds decimals that are not classes", "give them as `scores`", key=("predicted",))
    if len(true | said) > MAX_CLASSES:
        cause = f"there are {len(true | said):,} different labels, too many to be classes"
        raise Fault(cause, f"use at most {MAX_CLASSES}", key=("actual" if len(true) >= len(said) else "predicted",))
    if said and not true & said and len(true | said) > 2:
        cause = f"no predicted label, such as `{predicted[0]}`, is among the actual ones, such as `{actual[0]}`"
        raise Fault(cause, "name the classes in one way", key=("predicted",))
    if len(true | said) > 1:
        return class_order(true | said)
    opposites = {str(low): high for low, high in OPPOSITES.items()}
    opposites |= {high: low for low, high in reversed(opposites.items())}
    other = named if named and meaning(named) != meaning(actual[0]) else opposites.get(actual[0].lower())
    if other is None:
        raise Fault(f"`{actual[0]}` is the only class", "name the others too, under `classes`", key=("actual",))
    return class_order([actual[0], other])


def _listed(labels: list[str]) -> list[str]:
    with under("classes"):
        classes = canonical(labels)
    if not 2 <= len(set(classes)) == len(classes) <= MAX_CLASSES:
        cause = f"`classes` should name from 2 to {MAX_CLASSES} classes, each of them once"
        raise Fault(cause, "correct the list", key=("classes",))
    return classes


def _positive(named: str | None, classes: list[str], counts: list[int]) -> int | None:
    if named is not None:
        with under("positive"):
            return classes.index(find_label(named, classes))
    commoner = [label for label, count in zip(classes, counts, strict=True) if count > min(counts)]
    label = default_positive([*classes, *commoner])
    return None if label is None else classes.index(label)


def _counted(actual: np.ndarray, predicted: np.ndarray, size: int) -> np.ndarray:
    return np.bincount(actual * size + predicted, minlength=size * size).reshape(size, size)
