"""A support vector machine by hand: the Gram matrix, the dual problem, its multipliers, the weights and the margin.

The positive class is +1 and the other −1, and a score of 0 predicts the positive class. With a linear or polynomial
kernel the solution is exact. The sheet says which multipliers are 0 or `C` if several sets of them may be optimal, or
if there are over four examples and no sketch would show the support vectors.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

from pydantic import AfterValidator

from mlreport.by_hand.inputs import numeric_rows, positive
from mlreport.by_hand.kernels import KERNEL_OPTIONS, KernelOptions, read_kernel
from mlreport.by_hand.limits import check_size
from mlreport.by_hand.query import Query, read_query
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.kinds import Context, Exact, Fault, Letter, Schema, Symbol
from mlreport.kinds.svm import figures
from mlreport.kinds.svm.dual import multipliers
from mlreport.kinds.svm.machine import Machine
from mlreport.versions import POINTS, ROWS, AtMost, Table
from mlreport.working import Term, given, named
from mlreport.working.symbols import indexed
from mlreport.working.term import KNOWN

FIGURES = (figures.boundary, figures.functional_margins)
OWN_MEANING = KERNEL_OPTIONS
MOST_TRIED_BY_HAND = 4


class Symbols(Schema):
    input: Symbol = "x"
    """An example's features."""
    target: Symbol = "y"
    """An example's label, +1 or −1."""
    weight: Symbol = "w"
    """The weights."""
    bias: Symbol = "b"
    """The bias."""
    multiplier: Letter = "α"
    """A Lagrange multiplier."""


class Options(KernelOptions):
    C: Annotated[Exact, AfterValidator(positive)] | None = None
    """The price of slack, in ½‖w‖² + CΣξ. Default: a hard margin."""
    query: Query | None = None
    """A new example to classify: a list of its features, or a mapping by column name."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


@dataclass
class Working:
    machine: Machine
    similarities: list[Term]  # the kernel of each support vector with the query
    is_unique: bool
    misclassified: list[int]


@dataclass
class Result:
    gram: list[list[Term]]
    """The kernel of each two examples, without their labels."""
    alphas: list[Term]
    """Each example's Lagrange multiplier, without its label's sign."""
    support: list[int]
    """The examples whose multipliers are above 0."""
    weights: list[Term] | None
    """The bias and then the weights; null unless the kernel is linear."""
    bias: Term
    """The middle of its range, if no support vector is free."""
    margin: Term | None
    """1/‖w‖, the distance from the boundary to either edge; null if w is 0."""
    slacks: list[Term]
    """Each example's slack, which is its hinge loss."""
    objective: Term
    """½‖w‖² + CΣξ."""
    score: Term | None
    """The query's score. This and the prediction are null without a query."""
    prediction: str | None
    """The query's class."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    rows, symbols = numeric_rows(context, rows=0, features=0), options.symbols
    count, width = len(rows.x), len(rows.features)
    check_size(count**2 * (2 * count + 2 * width), "dataset", "use fewer rows or `features`")
    if len(rows.classes) != 2:
        cause = f"a support vector machine separates two classes, and the dataset has {len(rows.classes)}"
        raise Fault(cause, "check the dataset's `target`, or use rows of two classes", key=("dataset",))
    sides = [*(name for name in rows.classes if name != rows.positive), str(rows.positive)]
    signs = [1 if name == rows.positive else -1 for name in rows.labels]
    x, y = given(symbols.input, rows.x), given(symbols.target, signs)
    kernel = read_kernel(options, context)
    gram = kernel.gram(x)

    if (optimum := multipliers(gram, signs, options.C)) is None:
        how = "linearly separable" if options.kernel == "linear" else "separable with this kernel"
        hint = "add `C`, such as `C: 1`, for a soft margin; or try another `kernel`"
        raise Fault(f"the classes are not {how}, so there is no hard margin", hint, key=("dataset",))
    numbers, is_unique = optimum
    alphas = list(named(symbols.multiplier, [Term(KNOWN, (*gram.flat, *y), number) for number in numbers]))
    machine = Machine(x, y, kernel, gram, alphas, given("C", options.C) if options.C else None, symbols)

    query = read_query(options.query, rows) if options.query else None
    similarities, score = {}, None
    if query:
        point = given("q", query)
        similarities = {i: named(indexed("k", [i + 1]), kernel(x[i], point)) for i in machine.support}
        score = named("f", machine.projection(point, similarities) + machine.bias)
    can_sketch = options.kernel == "linear" and width <= 2 and not options.C
    is_told = not is_unique or (count > MOST_TRIED_BY_HAND and not can_sketch)
    shown = {
        "query": query,
        "sides": sides,
        "y": signs,
        "recoded": sides != ["-1", "1"],
        "can_sketch": can_sketch,
        "at_zero": [row for row, alpha in enumerate(alphas, 1) if is_told and not alpha],
        "at_cap": [row for row, alpha in enumerate(alphas, 1) if is_told and alpha == options.C],
    }
    misclassified = [i + 1 for i, own in enumerate(machine.scores) if (own >= 0) != (signs[i] > 0)]
    return Result(
        gram=gram.tolist(),
        alphas=alphas,
        support=[i + 1 for i in machine.support],
        weights=[machine.bias, *machine.weights] if machine.weights else None,
        bias=machine.bias,
        margin=machine.margin,
        slacks=machine.slacks,
        objective=machine.objective,
        score=score,
        prediction=None if score is None else sides[score >= 0],
        given=shown_rows(rows) | shown,
        working=Working(machine, list(similarities.values()), is_unique, misclassified),
    )


def VARIES(options: Options) -> dict[str, Any]:
    return {ROWS: Table()} | ({"query": POINTS} if options.query else {})


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """As many support vectors of each sort, and multipliers that are about as simple."""
    working = result["working"]
    bottoms = [alpha.denominator for alpha in result["alphas"] if isinstance(alpha, Fraction)]
    return {
        "support vectors": (len(result["support"]), len(working.machine.free), working.is_unique),
        "outcome": (bool(working.misclassified), result["margin"] is None, result["score"] == 0),
        "multipliers": AtMost(max([10, *bottoms]), times=10),
    }
