"""Naive Bayes by hand: the priors, the likelihoods, the posterior of a query, and what smoothing does to it.

Probabilities are exact. Priors are the classes' shares of the rows, and are not smoothed. A category has the values
that occur in its column; a query may bring one more, whose count is zero in every class. If every class scores zero,
the posterior and the prediction are undefined. A tie goes to the first class in sorted order. `multinomial` leaves out
the coefficient that is the same for every class. A variance of zero is refused unless there is an `added_variance`.
A table may have 10,000 rows, 500 features, 200,000 cells and 10 classes, and the counts of a query may total 2,000.

Questions: `priors`, `likelihoods`, `posterior`, and `smoothing` unless every feature is Gaussian.

Result: `prediction`; by class, `priors`, `scores` (prior times likelihoods), `log_scores` (natural, and safe from
underflow), `posterior`, and by feature the `likelihoods` of the query, with any `means` and `variances`;
`zero_counts` (how many of the counts that the query uses are zero); and `unsmoothed` and `smoothed`, each with a
`posterior` and `prediction`, the latter at α = 1 if `smoothing` is 0.
"""

import math
from fractions import Fraction
from itertools import accumulate
from operator import mul
from typing import Annotated, Any, Literal

from pydantic import AfterValidator

from mlreport.by_hand.coded import coded_labels
from mlreport.by_hand.inputs import hand_rows
from mlreport.by_hand.query import Query, read_query
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.data.rows import Rows
from mlreport.kinds import Context, DataOptions, Exact
from mlreport.kinds.naive_bayes import checks, figures
from mlreport.kinds.naive_bayes.estimating import Groups, Measurement, Outcome, categorical, multinomial, normal
from mlreport.kinds.naive_bayes.scoring import WIDEST_LOG, Score, posterior
from mlreport.versions import POINTS, ROWS, AtMost, Table

MAX_ROWS, MAX_FEATURES, MAX_CELLS, MAX_CLASSES = 10_000, 500, 200_000, 10
MOST_TRACED = 8
FIGURES = (figures.densities, figures.evidence)


def _not_negative(value: Fraction) -> Fraction:
    if value < 0:
        raise ValueError("should be 0 or more")
    return value


class Options(DataOptions):
    query: Query
    """The row to classify: a value for each feature, as a list or by name."""
    likelihood: Literal["categorical", "gaussian", "multinomial", "bernoulli"] | None = None
    """`gaussian` fits a normal curve to each column of numbers, and leaves any others categorical. For `multinomial`
    the cells are counts; for `bernoulli` a count above 0 is presence. Default: `categorical`, unless a column looks
    like measurements."""
    smoothing: Annotated[Exact, AfterValidator(_not_negative)] = Fraction(0)
    """α, which is added to every count. 1 is Laplace's rule."""
    variance: Literal["sample", "population"] = "sample"
    """Whether a Gaussian's variance divides by n − 1 or, as scikit-learn's does, by n."""
    added_variance: Annotated[Exact, AfterValidator(_not_negative)] = Fraction(0)
    """Added to every Gaussian's variance, so that none is zero."""


def solve(options: Options, context: Context) -> dict[str, Any]:
    rows = hand_rows(context, rows=MAX_ROWS, features=MAX_FEATURES, cells=MAX_CELLS)
    y, query = coded_labels(rows, MAX_CLASSES), read_query(options.query, rows, unseen=True)
    likelihood = checks.likelihood(options, context.written, rows, query)
    members = [[row for row, label in enumerate(y) if label == place] for place in range(len(rows.classes))]
    columns = [[[column[row] for row in own] for own in members] for column in zip(*rows.x, strict=True)]
    priors = [Fraction(len(own), len(y)) for own in members]
    measured = _measurements(options, rows, columns, query) if likelihood == "gaussian" else []
    blank = checks.classes_without_counts(rows, options.smoothing) if likelihood == "multinomial" else []

    def worked(alpha: Fraction) -> dict[str, Any]:
        return _worked(rows, priors, _outcomes(likelihood, rows, columns, query, alpha), measured) | {"alpha": alpha}

    def by_class(values: Any) -> dict[str, Any]:
        return dict(zip(rows.classes, values or [None] * len(priors), strict=True))

    def verdict(found: Any) -> dict[str, Any] | None:
        return found and {"posterior": by_class(found["posterior"]), "prediction": found["prediction"]}

    def by_feature(terms: list[Any], values: Any) -> dict[str, Any]:
        return {term["feature"]: by_class(values(term)) for term in terms}

    found = worked(options.smoothing)
    other = worked(Fraction(not options.smoothing)) if found["outcomes"] and not blank else None
    plain, smoothed = (other, found) if options.smoothing else (found, other)
    curves = [term for term in found["terms"] if term["normal"]]
    return {
        "prediction": found["prediction"],
        "posterior": by_class(found["posterior"]),
        "priors": by_class(priors),
        "scores": by_class(found["scores"]),
        "log_scores": by_class(found["logs"]),
        "likelihoods": by_feature(found["terms"], lambda term: term["factors"]),
        "means": by_feature(curves, lambda term: [one.mean for one in term["by_class"]]),
        "variances": by_feature(curves, lambda term: [one.variance for one in term["by_class"]]),
        "zero_counts": len(found["zeros"]),
        "unsmoothed": verdict(plain),
        "smoothed": verdict(smoothed),
        "given": shown_rows(rows)
        | {"query": query, "likelihood": likelihood, "unseen": _unseen(likelihood, rows, query)},
        "working": {
            "sizes": list(map(len, members)),
            "priors": priors,
            "found": found,
            "other": other,
            "blank": blank,
            "commonest": rows.classes[priors.index(max(priors))],
        },
    }


def VARIES(options: Options) -> dict[str, Any]:
    """Measurements move class by class, so that their means and variances stay as easy as they were."""
    table = Table("by_class") if options.likelihood == "gaussian" else Table("reused", labels="mixed")
    return {ROWS: table, "query": POINTS}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """Zero counts, smoothing and the prior play the same parts, and classes tie only if they did."""
    working = result["working"]
    found, other, even = working["found"], working["other"], len(set(working["priors"])) == 1
    return {
        "zero counts": len({zero["class"] for zero in found["zeros"]}),
        "effect of smoothing": other and other["prediction"] != found["prediction"],
        "priors": (even, not even and found["prediction"] != working["commonest"]),
        "ties": [one and len(one["leaders"]) for one in (found, other)],
        "unseen values": len(result["given"]["unseen"]),
        "tiny scores": AtMost(found["tiny"]),
    }


def _unseen(likelihood: str, rows: Rows, query: list[Any]) -> list[str]:
    """The categories of which the query has a value that no row has."""
    columns = zip(rows.features, rows.numeric, query, zip(*rows.x, strict=True), strict=True)
    return [
        name for name, number, cell, all_ in columns if (likelihood == "categorical" or not number) and cell not in all_
    ]


def _measurements(options: Options, rows: Rows, columns: list[Groups], query: list[Any]) -> list[Measurement]:
    measured = []
    for name, numeric, groups, value in zip(rows.features, rows.numeric, columns, query, strict=True):
        if numeric:
            checks.spread(options, name, dict(zip(rows.classes, groups, strict=True)))
            curves = [normal(cells, options.variance == "sample", options.added_variance) for cells in groups]
            measured.append(Measurement(name, value, curves))
    return measured


def _outcomes(likelihood: str, rows: Rows, columns: list[Groups], query: list[Any], alpha: Fraction) -> list[Outcome]:
    if likelihood == "multinomial":
        return multinomial(rows.features, columns, query, alpha)
    outcomes = []
    for place, (name, groups, value) in enumerate(zip(rows.features, columns, query, strict=True)):
        if likelihood == "bernoulli":
            present = [[cell.numerator > 0 for cell in cells] for cells in groups]
            outcomes += categorical(name, present, [True, False], value > 0, alpha)
        elif likelihood == "categorical" or not rows.numeric[place]:
            values = list(dict.fromkeys([*(row[place] for row in rows.x), value]))
            outcomes += categorical(name, groups, sorted(values) if rows.numeric[place] else values, value, alpha)
    return outcomes


def _worked(rows: Rows, priors: list[Fraction], outcomes: list[Outcome], measured: list[Measurement]) -> dict[str, Any]:
    """The query's score and posterior, from a term for each feature that bears on it."""
    used = [outcome for outcome in outcomes if outcome.times]
    terms: list[Outcome | Measurement] = sorted([*used, *measured], key=lambda term: rows.features.index(term.feature))
    factors = [term.factors() for term in terms]
    stages = list(accumulate(factors, lambda a, b: list(map(mul, a, b)), initial=list(map(Score, priors))))
    scores, shares = stages[-1], posterior(stages[-1])
    logs, values = [score.log() for score in scores], [score.value() for score in scores]
    leaders = [label for label, share in zip(rows.classes, shares or [], strict=False) if share == max(shares or [])]
    tiny = any(WIDEST_LOG <= abs(log) < math.inf for log in [*logs, *(f.log() for own in factors for f in own)])
    return {
        "outcomes": outcomes,
        "terms": [
            vars(term)
            | {"normal": isinstance(term, Measurement), "factors": [factor.value() for factor in own]}
            | {"logs": [factor.log() for factor in own]}
            for term, own in zip(terms, factors, strict=True)
        ],
        "zeros": [
            {"class": label, "feature": outcome.feature, "value": outcome.value}
            for outcome in used
            for label, share in zip(rows.classes, outcome.by_class, strict=True)
            if not share.count
        ],
        "scores": values,
        "total": None if tiny else sum(value or 0 for value in values),
        "logs": logs,
        "prior_logs": [math.log(prior) for prior in priors],
        "tiny": tiny,
        "posterior": shares,
        "leaders": leaders,
        "prediction": leaders[0] if leaders else None,
        "stages": list(map(posterior, stages)) if len(terms) <= MOST_TRACED else [],
    }
