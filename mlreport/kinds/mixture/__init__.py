"""A mixture of Gaussians, fitted by expectation–maximisation (EM): responsibilities, new parameters and likelihood.

Every column is a feature unless the dataset names a `target`. An iteration is an E step and then an M step, whose
variances are taken about the new means. The run stops early if a component collapses, which is when its variance, or
the determinant of its covariance matrix, falls below 10⁻²⁰ of what it started at.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, Field

from mlreport.by_hand.inputs import numeric_rows, positive
from mlreport.by_hand.limits import check_size
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.formulas.matrices import det
from mlreport.kinds import Context, DataOptions, Exact, Fault, Schema, Symbol
from mlreport.kinds.mixture import figures
from mlreport.kinds.mixture.em import Component, Expectation, expectation, maximisation, parameter_names
from mlreport.versions import POINTS, ROWS, AtMost, Table, like
from mlreport.working import Term, argmax, argmin, given, named
from mlreport.working.symbols import indexed

FIGURES = (figures.fits,)
HAS_TARGET = False
OWN_MEANING = ("priors", "iterations")
COLLAPSE = Fraction(1, 10**20)


class Symbols(Schema):
    input: Symbol = "x"
    """An example's features."""
    prior: Symbol = "pi"
    """A component's mixing weight."""
    mean: Symbol = "mu"
    """A component's mean."""
    variance: Symbol = "sigma^2"
    """A component's variance, with one feature."""
    responsibility: Symbol = "gamma"
    """A component's responsibility for an example."""


class Options(DataOptions):
    means: Annotated[list[list[Exact] | Exact], Field(min_length=1)]
    """Each component's starting mean, as in `[[1, 1], [4, 2]]`; with one feature, `[1, 4]` will do."""
    variances: list[list[list[Exact]] | Exact]
    """Each one's starting variance or covariance matrix. A number stands for that multiple of the identity."""
    priors: list[Annotated[Exact, AfterValidator(positive)]] | None = None
    """The starting mixing weights, which sum to 1. Default: all equal."""
    iterations: Annotated[int, Field(ge=0)] = 1
    """How many iterations of EM; 0 is an E step alone."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


@dataclass
class Working:
    expectations: list[Expectation]  # under the starting parameters, and after each M step but a collapse
    mixtures: list[list[Component]]  # at the start, and after each M step
    shared: int  # the row that the first E step divides most evenly, which is the one worked in full


@dataclass
class Result:
    responsibilities: list[list[Term]]
    """For each example, each component's responsibility in the last E step."""
    densities: list[Term]
    """The mixture's density at each example, in that step."""
    means: list[Any]
    """After the last M step, as are the next three."""
    variances: list[Any]
    """Numbers for one feature, and otherwise covariance matrices."""
    priors: list[Term]
    """The mixing weights."""
    log_likelihood: Term | None
    """The natural logarithm of the likelihood; null after a collapse."""
    log_likelihoods: list[Term]
    """At the start, and after each iteration."""
    collapsed: list[int]
    """The components that collapsed, if any did."""
    iterations_run: int
    """Fewer than `iterations` only after a collapse."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    rows, symbols = numeric_rows(context, rows=0, features=0, target=False), options.symbols
    width = len(rows.features)
    each_iteration = len(options.means) * (len(rows.x) * (12 + 4 * width**2) + width**3)
    check_size(2 * each_iteration, "dataset", "use fewer rows, `features` or components")
    check_size((options.iterations + 1) * each_iteration, "iterations", "use fewer `iterations`")
    x, start = given(symbols.input, rows.x), _start(options, width)
    mixtures, expectations, collapsed = [start], [expectation(x, start, symbols)], list[int]()
    while len(mixtures) <= options.iterations and not collapsed:
        mixtures.append(maximisation(x, expectations[-1].responsibilities, symbols))
        pairs = zip(mixtures[-1], start, strict=True)
        collapsed = [new.number for new, old in pairs if new.determinant < COLLAPSE * old.determinant]
        if not collapsed:
            expectations.append(expectation(x, mixtures[-1], symbols))
    final, last = mixtures[-1], expectations[max(0, len(mixtures) - 2)]
    shown = {
        "start": [{"prior": one.prior, "mean": one.mean, "covariance": one.covariance} for one in start],
        "means": [one.mean for one in start],
        "variance_symbol": indexed(symbols.variance, ["k"]),
    }
    return Result(
        responsibilities=last.responsibilities,
        densities=last.totals,
        means=[one.mean if width > 1 else one.mean[0] for one in final],
        variances=[one.covariance if width > 1 else one.covariance[0][0] for one in final],
        priors=[one.prior for one in final],
        log_likelihood=None if collapsed else expectations[-1].log_likelihood,
        log_likelihoods=[one.log_likelihood for one in expectations],
        collapsed=collapsed,
        iterations_run=len(mixtures) - 1,
        given=shown_rows(rows) | shown,
        working=Working(expectations, mixtures, int(argmin(map(max, expectations[0].responsibilities)))),
    )


def _start(options: Options, width: int) -> list[Component]:
    count, symbols = len(options.means), options.symbols
    priors = options.priors or [Fraction(1, count)] * count
    for option, length in [("variances", len(options.variances)), ("priors", len(priors))]:
        if length != count:
            cause = f"`{option}` needs an entry for each of the {count} `means`, and has {length}"
            raise Fault(cause, "give one for each component", key=(option,))
    if sum(priors) != 1:
        cause = f"`priors` sum to {float(sum(priors)):.12g}, not 1"
        raise Fault(cause, "correct them; a third can be written 1/3", key=("priors",))
    components = []
    for place, (prior, typed_mean) in enumerate(zip(priors, options.means, strict=True)):
        mean = typed_mean if isinstance(typed_mean, list) else [typed_mean]
        if len(mean) != width:
            cause = f"mean {place + 1} needs one number for each feature: {width}, not {len(mean)}"
            raise Fault(
                cause, "correct it; if a column is a label, make it the dataset's `target`", key=("means", place)
            )
        mean_name, covariance_name = parameter_names(place + 1, width, symbols)
        covariance = [[given(covariance_name, entry) for entry in row] for row in _covariance(options, place, width)]
        centre = [given(mean_name, entry) for entry in mean]
        components.append(Component(place + 1, given(indexed(symbols.prior, [place + 1]), prior), centre, covariance))
    return components


def _covariance(options: Options, place: int, width: int) -> list[list[Fraction]]:
    typed, key = options.variances[place], ("variances", place)
    rows = typed if isinstance(typed, list) else [[typed * (i == j) for j in range(width)] for i in range(width)]
    if len(rows) != width or any(len(row) != width for row in rows):
        raise Fault(f"covariance matrix {place + 1} is not {width} × {width}", "give a row for each feature", key=key)
    if rows != np.array(rows).T.tolist():
        raise Fault(f"covariance matrix {place + 1} is not symmetric", "make row i the same as column i", key=key)
    if any(det(named, given("", rows)[:size, :size]) <= 0 for size in range(1, width + 1)):
        cause = f"component {place + 1} has no density, since its variance is not above 0 in every direction"
        raise Fault(cause, "make each variance positive, and any covariances smaller", key=key)
    return rows


def VARIES(options: Options) -> dict[str, Any]:
    return {ROWS: Table(), "means": POINTS} | ({"priors": like} if options.priors else {})


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """As many components that take an example, and a shared example or a collapse only if the original has one."""
    responsibilities = result["working"].expectations[0].responsibilities
    return {
        "collapse": bool(result["collapsed"]),
        "components in use": len(set(map(argmax, responsibilities))),
        "shared examples": min(map(max, responsibilities)) < 0.95,
        "identical components": AtMost(len(result["means"]) - len(set(map(tuple, result["given"]["means"])))),
    }
