"""Any problem that is a chain of formulas, worked step by step. See [Calculations](calculation.md).

The result holds each step's last value under its name. With `repeat`, `rounds` lists each round's values by name.
Each step is a question of the same name, and the rounds after the first are the question `rounds`. The tables are
`data` and `rounds_1`, `rounds_2`, …, and the figure is `plot`.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from mlreport.base.faults import Fault, gathering, raise_all, suggest, under
from mlreport.base.numbers import Style
from mlreport.formulas.arrays import flat, shape_of
from mlreport.formulas.scope import Scope
from mlreport.kinds import Context
from mlreport.kinds.calculation.arrays_shown import fits, statement
from mlreport.kinds.calculation.curves import chart, curves_of, label_of, read_plot
from mlreport.kinds.calculation.givens import as_terms, check_name, columns_of, varies
from mlreport.kinds.calculation.options import Options
from mlreport.kinds.calculation.running import read_rules, run
from mlreport.kinds.calculation.sheet import Working
from mlreport.kinds.calculation.tasks import conventions_of, tasks_of, trace_tables
from mlreport.versions import AtMost

__all__ = ["FIGURES", "HAS_TARGET", "LISTS_SLIPS", "OWN_MEANING", "VARIES", "Options", "lesson", "solve"]

OWN_MEANING = ("symbols", "given", "steps", "repeat", "plot", "slips")
LISTS_SLIPS = True
FIGURES = (chart,)
HAS_TARGET = False
VARIES = varies


def solve(options: Options, context: Context) -> dict[str, Any]:
    raise_all(_stray_slips(options))
    columns, dropped = columns_of(options, context)
    texts = [name for name, cells in columns.items() if isinstance(cells[0], str)]
    scope = _starting_scope(options, {name: cells for name, cells in columns.items() if name not in texts})
    givens, style = dict(scope.values), Style(options.numbers, options.digits)
    rounds = run(read_rules(options, list(givens), texts), scope, options.repeat.times if options.repeat else None)
    with under("plot"):
        curves = curves_of(options.plot, read_plot(options.plot, rounds), rounds) if options.plot else []
    by_round = [{step.rule.name: step.value for step in one.steps} for one in rounds]
    tables, untraced = trace_tables(rounds)
    stated = [name for name in options.given if fits(givens[name], style)]
    stated.sort(key=lambda name: len(shape_of(givens[name])) == 2)  # matrices read best at the end of the sentence
    setup = {
        "large": [
            {"symbol": scope.symbol_of(name), "axes": givens[name].ndim, "name": name}
            for name in options.given
            if name not in stated
        ],
        "statements": [statement(scope.symbol_of(name), givens[name], style) for name in stated],
        "columns": [{"symbol": scope.symbol_of(name), "cells": cells} for name, cells in columns.items()],
        "dropped": dropped,
        "conventions": conventions_of(rounds[0]),
        "tasks": tasks_of(options, rounds[0]),
        "counter": scope.symbol_of("t"),
        "trace": tables,
        "untraced": untraced,
        "axis": label_of(options.plot.x, scope) if options.plot and options.plot.x else "",
        "plot_name": "plot_" if "plot" in options.steps else "plot",
    }
    quotable = {name: value for name, value in (columns | options.given).items() if name not in Options.keys()}  # noqa: SIM118
    apart = {"given": quotable | {"setup": setup}, "working": Working(rounds, curves, style)}
    return by_round[-1] | ({"rounds": by_round} if options.repeat else {}) | apart


def _stray_slips(options: Options) -> Iterator[Fault]:
    for index, slip in enumerate(options.slips):
        if not slip.steps and not slip.given:
            yield Fault("this slip changes nothing", "add `steps: {name: formula}`", key=("slips", index))
        for part, noun in (("steps", "step"), ("given", "given")):
            names = getattr(options, part)
            for name in (name for name in getattr(slip, part) if name not in names):
                yield Fault(f"there is no {noun} `{name}`", suggest(name, names), key=("slips", index, part, name))


def _starting_scope(options: Options, columns: dict[str, Any]) -> Scope:
    scope = Scope({}, options.symbols)
    faults: list[Fault] = []
    for name, numbers in options.given.items():
        with gathering(faults), under("given", name):
            check_name(name)
            scope.values[name] = as_terms(scope.symbol_of(name), numbers)
    scope.values |= {name: as_terms(scope.symbol_of(name), cells) for name, cells in columns.items()}
    names = [*options.given, *columns, *options.steps]
    if options.repeat and "t" in names:
        key = ("given", "t") if "t" in options.given else ("steps", "t") if "t" in options.steps else ("dataset",)
        faults.append(Fault("with `repeat`, `t` counts the rounds", "give this another name", key=key))
    names += ["t"] * bool(options.repeat)
    faults += [
        Fault(f"`{name}` is neither a given nor a step", suggest(name, names), key=("symbols", name))
        for name in options.symbols
        if name not in names
    ]
    raise_all(faults)
    return scope


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """Unless the lecturer says what varies, a version has no more zeros, and its whole numbers stay whole."""
    if result["vary"] is not None:
        return {}
    values = [step.value for step in result["working"].rounds[-1].steps]
    is_whole = [isinstance(one.value, Fraction) and one.value.denominator == 1 for one in values if not shape_of(one)]
    zeros = sum(not term for value in values for term in flat(value))
    count = sum(len(flat(value)) for value in values)
    return {"whole numbers": AtMost(is_whole.count(False)), "zeros": AtMost(max(zeros, count // 4))}
