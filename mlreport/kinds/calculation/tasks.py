"""What the question sheet shows. It depends on the formulas and on the shapes of their values, but on no answer."""

from typing import Any

from mlreport.base.faults import Fault, raise_all, suggest
from mlreport.formulas.arrays import flat, shape_of
from mlreport.kinds.calculation.options import MATHS, Asked, Options
from mlreport.kinds.calculation.running import Round, Worked
from mlreport.kinds.calculation.sheet import as_rows
from mlreport.working.symbols import symbol

MOST_IN_KEY = 12  # entries of one step that keys and quizzes ask for
MOST_TRACED, TRACE_COLUMNS = 12, 7  # entries of one step in the trace, and entries in one of its tables


def tasks_of(options: Options, first: Round) -> list[dict[str, Any]]:
    """A question for each step. One that `questions` leaves out is worked within the first question that needs it."""
    names = [*options.steps, *["rounds"] * bool(options.repeat and options.repeat.times > 1)]
    asked = names if options.questions is None else options.questions
    raise_all(
        Fault(f"this problem has no question `{name}`", suggest(name, names), key=("questions", index))
        for index, name in enumerate(asked)
        if name not in names
    )
    tasks, unshown = [], {step.rule.name: step for step in first.steps if step.rule.name not in asked}
    for place, step in enumerate(first.steps):
        if step.rule.name in asked:
            wanted = step.rule.names()
            before: list[Worked] = []
            for earlier in reversed(first.steps[:place]):
                if earlier.rule.name in wanted & unshown.keys():
                    before.insert(0, unshown.pop(earlier.rule.name))
                    wanted |= earlier.rule.names()
            tasks.append(_task(options, step, before))
    if options.repeat and "rounds" in asked:
        task = _question("rounds", options.repeat, options, list(unshown.values()))
        tasks.append(task | {"steps": list(unshown), "sort": "rounds"})
    return tasks


def _question(name: str, asked: Asked, options: Options, before: list[Worked]) -> dict[str, Any]:
    pieces = MATHS.split(asked.ask or "")
    shown = [one for one in before if (own := options.steps[one.rule.name]).show_formula or not own.ask]
    return {
        "name": name,
        "attributes": f"#{name}" + (f" marks={asked.marks:g}" if asked.marks else ""),
        "words": [
            {"is_maths": bool(place % 2), "text": f"{{{piece}}}" if place % 2 else piece.replace(r"\$", "$")}
            for place, piece in enumerate(pieces)
            if piece
        ],
        "definitions": [_rule(one) for one in shown],
    }


def _task(options: Options, step: Worked, before: list[Worked]) -> dict[str, Any]:
    name, own, shape = step.rule.name, options.steps[step.rule.name], shape_of(step.value)
    entries = iter(range(len(flat(step.value))))
    places = [(row + 1, column + 1) for row in range(shape[0]) for column in range(shape[1])] if shape[1:] else []

    def blank_name(entry: int) -> str:
        index = "_".join(map(str, places[entry])) if places else str(entry + 1)
        return "" if entry >= MOST_IN_KEY else f"entry_{index}" if shape else "value"

    return _question(name, own, options, before) | {
        "sort": "equation" if step.solution else "update" if step.is_update else "formula",
        "steps": [*(one.rule.name for one in before), name],
        "symbol": step.evaluation.scope.symbol_of(name),
        "rule": _rule(step),
        "shows_rule": own.show_formula or not own.ask,
        "ends": [f"{{{step.evaluation.notation.tex(end)}}}" for end in step.rule.ends],
        "shape": shape,
        "has_cases": step.rule.formula.operation == "if",
        "blanks": [[blank_name(next(entries)) for _ in row] for row in as_rows(step.value)],
    }


def _rule(step: Worked) -> str:
    notation, formula = step.evaluation.notation, step.rule.formula
    if step.solution:
        return notation.relation(formula)
    name = symbol(step.evaluation.scope.symbol_of(step.rule.name)).tex
    return name + (r" \leftarrow " if step.is_update else " = ") + notation.tex(formula)


def conventions_of(first: Round) -> list[str]:
    """The notation and the conventions that the sheet should state."""
    for step in first.steps:
        _rule(step)
    return sorted({name for step in first.steps for name in step.evaluation.notation.conventions})


def trace_tables(rounds: list[Round]) -> tuple[list[list[dict[str, Any]]], list[str]]:
    """The columns of each table of the trace; and the steps that are too large for one, or that change their shape."""
    tables: list[list[dict[str, Any]]] = [[]]
    left_out, steps = [], rounds[0].steps
    outcomes = [step.rule.name for step in steps if step.is_update] or [steps[-1].rule.name]
    for step in steps:
        name, terms = step.rule.name, flat(step.value)
        if len(terms) > MOST_TRACED or len({shape_of(one.scope.values[name]) for one in rounds}) > 1:
            left_out.append(name)
            continue
        if tables[-1] and len(tables[-1]) + len(terms) > TRACE_COLUMNS:
            tables.append([])
        for entry, term in enumerate(terms):
            tables += [[]] if len(tables[-1]) == TRACE_COLUMNS else []
            blank = "" if name not in outcomes else f"{name}_{entry + 1}" if shape_of(step.value) else name
            tables[-1].append({"step": name, "entry": entry, "symbol": term.symbol, "blank": blank})
    return [table for table in tables if table], left_out
