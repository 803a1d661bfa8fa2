"""Results, and what an experiment offers to a guide, as tables for the terminal."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from mlreport.base.numbers import Style, show

MOST_ROWS = 40
MOST_ITEMS = 14
LONGEST_LINE = 110


def result_text(name: str, options: Any, result: dict[str, Any]) -> str:
    style = Style(options.numbers, options.digits)
    values, tables, listed = [], [], list[Any]()
    for key, value in _entries(result):
        if isinstance(value, dict) and list(value.values()) in listed:  # the same records again, by name
            continue
        if rows := _rows(value):
            listed.append(value)
            tables.append(f"\n  {key}\n" + _table(rows, style, "    "))
        else:
            values.append([key, value])
    return "\n".join([f"{name} ({options.kind})", _table(values, style, "  "), *tables])


def offers_text(name: str, options: Any, problem: Any, words: dict[str, str]) -> str:
    """Each expression that a guide can put in `{{ }}`, with what it gives."""
    style, dataset = Style(options.numbers, options.digits), getattr(options, "dataset", None)
    questions = {key: node.children[0].words() for key, (node, _) in problem.parts("questions").items()}
    sections: dict[str, list[list[Any]]] = {
        "The problem": [[name, problem.tree.text], [f"{name}.setup", "its data and conventions"]],
        "Questions, each with its solution": [[f"{name}.questions.{key}", title] for key, title in questions.items()],
    }
    sections["The problem"] += [[f"{dataset}.{view}", f"the dataset's {view}"] for view in ("table", "plot") if dataset]
    for heading, group, offered in [
        ("Solutions alone", "solutions", problem.solutions()),
        ("Solutions without prose", "equations", problem.equations(words)),
    ]:
        sections[heading] = [[f"{name}.{group}.{key}", questions.get(key, "")] for key in offered]
    for group in ("tables", "figures"):
        sections[group.capitalize()] = [
            [f"{name}.{group}.{key}", "(solution) " * secret + (node.child("caption") or node).words()]
            for key, (node, secret) in problem.parts(group).items()
        ]
    sections["Results"] = [[f"{name}.{key}", value] for key, value in _entries(problem.result)]
    givens = _entries({key: value for key, value in problem.given.items() if value not in (None, [], {}, "")})
    sections["Givens"] = [[f"{name}.given.{key}", value] for key, value in givens]
    tables = {heading: _table(rows, style, "  ").split("\n") for heading, rows in sections.items() if rows}
    return "\n\n".join("\n".join([heading, *map(_clipped, lines)]) for heading, lines in tables.items())


def _clipped(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else line[: LONGEST_LINE - 1] + "…"


def _entries(result: dict[str, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in result.items():
        if isinstance(value, dict) and not _rows(value):
            yield from _entries(value, f"{path}{key}.")
        else:
            yield path + key, value


def _rows(value: Any) -> list[list[Any]]:
    """A list or dict of records, as a header and rows."""
    named = dict(enumerate(value, 1)) if isinstance(value, list) else value if isinstance(value, dict) else {}
    if not named or not all(isinstance(record, dict) for record in named.values()):
        return []
    columns = list(dict.fromkeys(key for record in named.values() for key in record))
    rows = [[name, *(record.get(key, "") for key in columns)] for name, record in named.items()]
    if len(rows) > MOST_ROWS:
        rows[MOST_ROWS // 2 : -MOST_ROWS // 2] = [["…"] * (len(columns) + 1)]
    return [["", *columns], *rows]


def _table(rows: list[list[Any]], style: Style, indent: str) -> str:
    cells = [[_cell(value, style) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def _cell(value: Any, style: Style) -> str:
    if isinstance(value, list):
        more = f", … {len(value) - MOST_ITEMS} more" if len(value) > MOST_ITEMS else ""
        return "[" + ", ".join(_cell(item, style) for item in value[:MOST_ITEMS]) + more + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_cell(item, style)}" for key, item in value.items()) + "}"
    if value is None or isinstance(value, bool):
        return {None: "undefined", True: "true", False: "false"}[value]
    if isinstance(value, int | float | Fraction):
        return show(value, style).text.replace("−", "-")
    return "".join(letter if letter.isprintable() else " " for letter in str(value))
