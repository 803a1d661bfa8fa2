"""What `plot` draws: formulas against the round, or against one name."""

from dataclasses import dataclass
from fractions import Fraction

from mlreport.base.faults import Fault, under
from mlreport.figures import marks
from mlreport.formulas.arrays import flat, shape_of
from mlreport.formulas.evaluation import Evaluation, check
from mlreport.formulas.notation import default_symbol
from mlreport.formulas.scope import Scope
from mlreport.formulas.syntax import Formula, parse
from mlreport.kinds.calculation.givens import check_name
from mlreport.kinds.calculation.options import Plot
from mlreport.kinds.calculation.running import Round, bounded, range_of
from mlreport.working.arithmetic import Undefined
from mlreport.working.symbols import NAME, indexed, symbol
from mlreport.working.term import KNOWN, Term

INTERVALS, MOST_CURVES, MOST_MARKED = 120, 6, 30


@dataclass
class Curve:
    label: str
    x: list[float]
    y: list[float | None]  # None where it has no value
    marked: list[tuple[float, float]]  # where the calculation itself was

    @property
    def heights(self) -> list[float]:
        return [y for y in self.y if y is not None]


def label_of(name: str, scope: Scope, index: int = 0) -> str:
    """Plain text for an axis or a legend, which cannot hold LaTeX."""
    own = next((one for one in (scope.symbol_of(name), default_symbol(name)) if NAME.fullmatch(one)), "")
    return symbol(indexed(own, [index] if index else [])).text if own else f"{name.replace('_', ' ')} {index or ''}"


def read_plot(plot: Plot, rounds: list[Round]) -> list[Formula]:
    known = list(rounds[0].scope.values)
    if plot.x is None and len(rounds) < 2:
        raise Fault("there are no rounds to plot", "add `repeat`, or plot a function: `{y: J, x: w, between: [0, 4]}`")
    if plot.x is not None:
        with under("x"):
            check_name(plot.x)
            if shape_of(rounds[0].scope.values.get(plot.x)):
                raise Fault(f"`{plot.x}` is not a single number", "plot against a number, or against the round")
    formulas = [parse(text) for text in plot.y]
    for formula in formulas:
        check(formula, [*known, plot.x or ""], known)
    for end in plot.between or []:
        check(parse(end), known, known)
    return formulas


def curves_of(plot: Plot, formulas: list[Formula], rounds: list[Round]) -> list[Curve]:
    curves: list[Curve] = []
    with bounded():
        for text, formula in zip(plot.y, formulas, strict=True):
            x, rows, marked = _function(plot, formula, rounds) if plot.x else _by_round(formula, rounds)
            count = max(map(len, rows))
            if not count:
                raise Fault(f"`{text}` has no value in this range", "check `between`")
            if len(curves) + count > MOST_CURVES:
                raise Fault(f"this would plot more than {MOST_CURVES} curves", "choose some entries, as in `w[1]`")
            for entry in range(count):
                index = entry + 1 if count > 1 else 0
                is_name = formula.operation == "name"
                label = label_of(formula.text, rounds[0].scope, index) if is_name else f"{text} {index or ''}"
                points = [(at, row[entry]) for at, row in marked if entry < len(row)]
                curves.append(
                    Curve(label.strip(), x, [row[entry] if entry < len(row) else None for row in rows], points)
                )
    return curves


Samples = tuple[list[float], list[list[float]], list[tuple[float, list[float]]]]


def _heights(formula: Formula, scope: Scope) -> list[float]:
    return [max(-1e299, min(float(term), 1e299)) for term in flat(Evaluation(scope, naming=False).value(formula))]


def _by_round(formula: Formula, rounds: list[Round]) -> Samples:
    """A given that the steps update starts at round 0."""
    updated = {step.rule.name for step in rounds[0].steps if step.is_update}
    has_start = set(formula.names()) & updated and set(formula.names()) <= set(rounds[0].start.values) - {"t"}
    scopes = [(0, rounds[0].start)] * bool(has_start) + [(one.number, one.scope) for one in rounds]
    return [number for number, _ in scopes], [_heights(formula, scope) for _, scope in scopes], []


def _function(plot: Plot, formula: Formula, rounds: list[Round]) -> Samples:
    first, name = rounds[0], plot.x or ""

    def heights(x: Fraction) -> list[float]:
        try:
            return _heights(formula, first.supposing(name, Term(KNOWN, (), x), set(formula.names())))
        except Undefined:
            return []

    low, high = range_of([parse(end) for end in plot.between or []], first.scope)
    places = [low + (high - low) * Fraction(n, INTERVALS) for n in range(INTERVALS + 1)]
    scopes = [first.start, *(one.scope for one in rounds[:MOST_MARKED])]
    visited = [Fraction(value.value) for scope in scopes if isinstance(value := scope.values.get(name), Term)]
    marked = [(float(x), heights(x)) for x in dict.fromkeys(visited) if low <= x <= high]
    return [float(x) for x in places], [heights(x) for x in places], marked


def chart(curves: list[Curve], x: str, y: str, is_function: bool) -> marks.Mark:
    drawn = []
    for series, curve in enumerate(curves):
        label, has_markers = curve.label if len(curves) > 1 else "", not is_function and len(curve.x) <= MOST_MARKED
        drawn.append(marks.line(curve.x, curve.y, label, series, markers=has_markers))
        if curve.marked:
            drawn.append(
                marks.points([at for at, _ in curve.marked], [height for _, height in curve.marked], "", "ink")
            )
    return marks.panel(drawn, x=x, y=y, xscale="linear" if is_function else "whole")
