"""Naive Bayes by hand: the priors, the likelihoods, the posterior of a query, and what smoothing does to it.

Priors are the classes' shares of the examples, and are not smoothed. A category has the values that occur in its
column; a query may bring one more, whose count is zero in every class. A tie goes to the first class in sorted order.
`multinomial` leaves out the coefficient that is the same for every class. A table may have 10,000 rows, 500 features,
200,000 cells and 10 classes, and the counts of a query may total 2,000.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator

from mlreport.by_hand.coded import coded_labels
from mlreport.by_hand.inputs import hand_rows
from mlreport.by_hand.query import Query, read_query
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.data.rows import Rows
from mlreport.kinds import Context, DataOptions, Exact, Schema, Symbol
from mlreport.kinds.naive_bayes import checks, figures
from mlreport.kinds.naive_bayes.estimating import Gaussian, Groups, Outcome, categorical, gaussian, multinomial
from mlreport.kinds.naive_bayes.scoring import Classification
from mlreport.versions import POINTS, ROWS, AtMost, Table
from mlreport.working import Term, label, named, ratio

MAX_ROWS, MAX_FEATURES, MAX_CELLS, MAX_CLASSES = 10_000, 500, 200_000, 10
FIGURES = (figures.densities, figures.evidence)


def _not_negative(value: Fraction) -> Fraction:
    if value < 0:
        raise ValueError("should be 0 or more")
    return value


class Symbols(Schema):
    input: Symbol = "x"
    """The query."""
    score: Symbol = "s"
    """A class's prior times its likelihoods."""
    smoothing: Symbol = "alpha"
    """The smoothing constant."""
    mean: Symbol = "mu"
    """A Gaussian's mean."""
    variance: Symbol = "sigma^2"
    """Its variance."""


class Options(DataOptions):
    query: Query
    """The example to classify: a value for each feature, as a list or by name."""
    likelihood: Literal["categorical", "gaussian", "multinomial", "bernoulli"] | None = None
    """`gaussian` fits a normal curve to each column of numbers, and leaves any others categorical. For `multinomial`
    the cells are counts; for `bernoulli` a count above 0 is presence. Default: `categorical`, unless a column looks
    like measurements."""
    smoothing: Annotated[Exact, AfterValidator(_not_negative)] = Fraction(0)
    """α, which is added to every count. 1 is Laplace smoothing."""
    variance: Literal["sample", "population"] = "sample"
    """Whether a Gaussian's variance divides by n − 1 or, as scikit-learn's does, by n."""
    added_variance: Annotated[Exact, AfterValidator(_not_negative)] = Fraction(0)
    """Added to every Gaussian's variance. Without it, a variance of zero is refused."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet, as in `{smoothing: lambda}`."""


@dataclass
class Verdict:
    posterior: dict[str, Term | None]
    """By class."""
    prediction: str | None
    """The most probable class."""


@dataclass
class Working:
    outcomes: list[Outcome]  # including those that the query does not have
    gaussians: list[Gaussian]
    found: Classification
    other: Classification | None  # with smoothing if `found` has none, and otherwise without
    uncounted: list[str]  # the classes whose likelihoods are 0/0 without smoothing
    majority: str


@dataclass
class Result:
    prediction: str | None
    """The most probable class. It and the posterior are null if every class scores zero."""
    posterior: dict[str, Term | None]
    """By class."""
    priors: dict[str, Term]
    """By class."""
    scores: dict[str, Term]
    """By class, the prior times the likelihoods."""
    log_scores: dict[str, Term | float]
    """Their natural logarithms, which are safe from underflow."""
    likelihoods: dict[str, dict[str, Term]]
    """By feature and class, the likelihood of the query's value."""
    means: dict[str, dict[str, Term]]
    """By Gaussian feature and class."""
    variances: dict[str, dict[str, Term]]
    """By Gaussian feature and class."""
    zero_counts: int
    """How many of the counts that the query uses are zero."""
    unsmoothed: Verdict | None
    """With no smoothing."""
    smoothed: Verdict | None
    """With smoothing: at α = 1, if the experiment has none."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    rows = hand_rows(context, rows=MAX_ROWS, features=MAX_FEATURES, cells=MAX_CELLS)
    y, cells = coded_labels(rows, MAX_CLASSES), read_query(options.query, rows, unseen=True)
    likelihood = checks.likelihood(options, context.written, rows, cells)
    uncounted = checks.classes_without_counts(rows, options.smoothing) if likelihood == "multinomial" else []
    query: dict[str, Any] = dict(zip(rows.features, cells, strict=True))
    members = {c: [row for row, own in enumerate(y) if own == place] for place, c in enumerate(rows.classes)}
    columns = {
        name: {c: [rows.x[row][place] for row in own] for c, own in members.items()}
        for place, name in enumerate(rows.features)
    }
    measured = [
        name for name, numeric in zip(columns, rows.numeric, strict=True) if numeric and likelihood == "gaussian"
    ]

    priors = {c: named(f"P({label(c)})", ratio(len(own), len(y))) for c, own in members.items()}
    gaussians = [gaussian(name, columns.pop(name), query[name], options) for name in measured]
    counted = _outcomes(likelihood, rows, columns, query)

    def classify(outcomes: list[Outcome]) -> Classification:
        evidence: list[Any] = [*gaussians, *(one for one in outcomes if one.times)]
        return Classification(
            priors, sorted(evidence, key=lambda one: rows.features.index(one.feature)), options.symbols
        )

    def by_feature(evidence: list[Any], field: str) -> dict[str, dict[str, Term]]:
        return {one.feature: dict(zip(priors, getattr(one, field), strict=True)) for one in evidence}

    outcomes = [replace(one, alpha=options.smoothing) for one in counted]
    found, other = classify(outcomes), None
    if counted and not uncounted:
        other = classify([replace(one, alpha=Fraction(not options.smoothing)) for one in counted if one.times])
    unsmoothed, smoothed = (other, found) if options.smoothing else (found, other)
    unseen = [
        one.feature for one in found.outcomes if likelihood in ("categorical", "gaussian") and not any(one.counts)
    ]
    return Result(
        prediction=found.prediction,
        posterior=found.posterior,
        priors=priors,
        scores=found.scores,
        log_scores={c: found.logs.get(c, -math.inf) for c in priors},
        likelihoods=by_feature(found.evidence, "factors"),
        means=by_feature(gaussians, "means"),
        variances=by_feature(gaussians, "variances"),
        zero_counts=len(found.zeros),
        unsmoothed=Verdict(unsmoothed.posterior, unsmoothed.prediction) if unsmoothed else None,
        smoothed=Verdict(smoothed.posterior, smoothed.prediction) if smoothed else None,
        given=shown_rows(rows)
        | {"query": cells, "likelihood": likelihood, "unseen": unseen, "measured": measured, "outcomes": len(counted)},
        working=Working(outcomes, gaussians, found, other, uncounted, max(priors, key=priors.__getitem__)),
    )


def VARIES(options: Options) -> dict[str, Any]:
    """Measurements move class by class, so that their means and variances stay as easy as they were."""
    table = Table("by_class") if options.likelihood == "gaussian" else Table("reused", labels="mixed")
    return {ROWS: table, "query": POINTS}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """Zero counts, smoothing and the prior play the same parts, and classes tie only if they did."""
    working, even = result["working"], len(set(result["priors"].values())) == 1
    found, other = working.found, working.other
    return {
        "zero counts": len({c for c, _ in found.zeros}),
        "effect of smoothing": other and other.prediction != found.prediction,
        "priors": (even, not even and found.prediction != working.majority),
        "ties": [one and len(one.leaders) for one in (found, other)],
        "unseen values": len(result["given"]["unseen"]),
        "tiny scores": AtMost(found.needs_logs),
    }


def _outcomes(likelihood: str, rows: Rows, columns: dict[str, Groups], query: dict[str, Any]) -> list[Outcome]:
    if likelihood == "multinomial":
        return multinomial(columns, query)
    outcomes = []
    for name, groups in columns.items():
        place, seen = rows.features.index(name), query[name]
        if likelihood == "bernoulli":
            present = {c: [cell > 0 for cell in cells] for c, cells in groups.items()}
            outcomes += categorical(name, present, [True, False], seen > 0)
        else:
            values = list(dict.fromkeys([*(row[place] for row in rows.x), seen]))
            outcomes += categorical(name, groups, sorted(values) if rows.numeric[place] else values, seen)
    return outcomes
