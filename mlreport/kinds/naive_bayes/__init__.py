"""Naive Bayes by hand: the priors, the likelihoods, the posterior of a query, and what smoothing does to it.

Priors are the classes' shares of the examples, and are not smoothed. A category has the values that occur in its
column; a query may bring one more, whose count is zero in every class. A tie goes to the first class in sorted order.
`multinomial` leaves out the coefficient that is the same for every class. A dataset may have 10,000 examples, 500
features, 200,000 cells and 10 classes, and the counts of a query may total 2,000.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator

from mlreport.by_hand.coded import coded_labels
from mlreport.by_hand.inputs import hand_rows, positive
from mlreport.by_hand.query import MISSING_MARKS, Query, read_query
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.data.rows import Rows
from mlreport.kinds import Context, DataOptions, Exact, Schema, Symbol
from mlreport.kinds.naive_bayes import checks, figures
from mlreport.kinds.naive_bayes.estimating import Groups, Outcome, categorical, multinomial
from mlreport.kinds.naive_bayes.gaussians import Boundary, Gaussian, Joint, boundary, joint
from mlreport.kinds.naive_bayes.scoring import Classification
from mlreport.versions import POINTS, ROWS, AtMost, Table
from mlreport.working import Term, label, named, ratio

MAX_ROWS, MAX_FEATURES, MAX_CELLS, MAX_CLASSES = 10_000, 500, 200_000, 10
FIGURES = (figures.densities, figures.evidence)


def _not_negative(value: Fraction) -> Fraction:
    if value < 0:
        raise ValueError("should be 0 or more")
    return value


def _small_probability(value: Fraction) -> Fraction:
    if not 0 <= value < 1:
        raise ValueError("should be from 0 up to, but not including, 1")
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
    covariance: Symbol = "Sigma"
    """A covariance matrix."""
    epsilon: Symbol = "epsilon"
    """What replaces a likelihood of zero."""


class Options(DataOptions):
    query: Query
    """The example to classify: a value for each feature, as a list or by name. `null` or `'?'` is a missing value,
    whose feature is left out."""
    likelihood: Literal["categorical", "gaussian", "multinomial", "bernoulli"] | None = None
    """`gaussian` fits a normal curve to each column of numbers, and leaves any others categorical. For `multinomial`
    the cells are counts; for `bernoulli` a count above 0 is presence. Default: `categorical`, unless a column looks
    like measurements."""
    smoothing: Annotated[Exact, AfterValidator(_not_negative)] = Fraction(0)
    """α, which is added to every count. 1 is Laplace smoothing."""
    epsilon: Annotated[Exact, AfterValidator(_small_probability)] = Fraction(0)
    """Instead of `smoothing`: the small probability that replaces each likelihood of zero."""
    variance: Literal["sample", "population"] | Annotated[Exact, AfterValidator(positive)] = "sample"
    """Whether a Gaussian's variance divides by n − 1 or, as scikit-learn's does, by n; or a given, common variance."""
    covariance: Literal["diagonal", "full", "shared"] = "diagonal"
    """Of up to 4 Gaussian features. `full` is quadratic discriminant analysis (QDA), and `shared`, which pools the
    classes, is linear (LDA). With one feature and two classes, either also asks for the decision boundary."""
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
    joint: Joint | None
    boundary: Boundary | None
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
    covariances: dict[str, Any]
    """By class, any `full` or `shared` covariance matrix of several features. They have one likelihood together."""
    boundary: list[Term] | None
    """For QDA or LDA on one feature and two classes, the values at which the prediction changes."""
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
    y, cells = coded_labels(rows, MAX_CLASSES), read_query(options.query, rows, unseen=True, missing=True)
    likelihood = checks.likelihood(options, context.written, rows, cells)
    # Whichever way of smoothing the experiment itself names overrides a convention for the other.
    uses_epsilon = options.epsilon and not (options.smoothing and "epsilon" not in context.written)
    alpha, epsilon = (Fraction(0), options.epsilon) if uses_epsilon else (options.smoothing, Fraction(0))
    uncounted = checks.classes_without_counts(rows, alpha) if likelihood == "multinomial" else []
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
    groups = {name: columns.pop(name) for name in measured}
    gaussians = [Gaussian(name, own, query[name], options) for name, own in groups.items() if query[name] is not None]
    is_discriminant = bool(gaussians) and options.covariance != "diagonal"
    together = joint(gaussians) if is_discriminant and len(gaussians) > 1 else None
    has_boundary = is_discriminant and len(rows.features) == 1 and len(priors) == 2
    border = boundary(gaussians[0], list(priors.values())) if has_boundary else None
    counted = _outcomes(likelihood, rows, columns, query)

    def classify(outcomes: list[Outcome]) -> Classification:
        evidence: list[Any] = [*([] if together else gaussians), *(one for one in outcomes if one.times)]
        evidence.sort(key=lambda one: rows.features.index(one.feature))
        return Classification(priors, [together, *evidence] if together else evidence, options.symbols)

    def by_feature(evidence: list[Any], field: str) -> dict[str, dict[str, Term]]:
        return {one.feature: dict(zip(priors, getattr(one, field), strict=True)) for one in evidence}

    outcomes = [replace(one, alpha=alpha, epsilon=epsilon) for one in counted]
    found, other = classify(outcomes), None
    if counted and not uncounted:
        other = classify([replace(one, alpha=Fraction(not (alpha or epsilon))) for one in counted if one.times])
    unsmoothed, smoothed = (other, found) if alpha or epsilon else (found, other)
    unseen = [
        one.feature for one in found.outcomes if likelihood in ("categorical", "gaussian") and not any(one.counts)
    ]
    observed = {name: cell for name, cell in query.items() if cell is not None}
    return Result(
        prediction=found.prediction,
        posterior=found.posterior,
        priors=priors,
        scores=found.scores,
        log_scores={c: found.logs.get(c, -math.inf) for c in priors},
        likelihoods=by_feature(found.evidence, "factors"),
        means=by_feature(gaussians, "means"),
        variances=by_feature(gaussians, "variances"),
        covariances={one.name: one.covariance for one in together.classes} if together else {},
        boundary=border.roots if border else None,
        zero_counts=len(found.zeros),
        unsmoothed=Verdict(unsmoothed.posterior, unsmoothed.prediction) if unsmoothed else None,
        smoothed=Verdict(smoothed.posterior, smoothed.prediction) if smoothed else None,
        given=shown_rows(rows)
        | {"query": cells, "likelihood": likelihood, "unseen": unseen, "outcomes": len(counted)}
        | {"measured": [one.feature for one in gaussians], "smoothing": alpha, "epsilon": epsilon}
        | {"observed": {"features": list(observed), "query": list(observed.values())}, "has_boundary": has_boundary},
        working=Working(
            outcomes, gaussians, together, border, found, other, uncounted, max(priors, key=priors.__getitem__)
        ),
    )


def VARIES(options: Options) -> dict[str, Any]:
    """Measurements move class by class, so that their means and variances stay as easy as they were."""
    table = Table("by_class") if options.likelihood == "gaussian" else Table("reused", labels="mixed")
    typed = options.query.values() if isinstance(options.query, dict) else options.query
    return {ROWS: table} if MISSING_MARKS & set(typed) else {ROWS: table, "query": POINTS}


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
        "boundary": len(result["boundary"] or []),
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
            outcomes += categorical(name, present, [True, False], None if seen is None else seen > 0)
        else:
            values = list(dict.fromkeys([*(row[place] for row in rows.x), *[seen] * (seen is not None)]))
            outcomes += categorical(name, groups, sorted(values) if rows.numeric[place] else values, seen)
    return outcomes
