"""The working behind a page's blanks, as one piece of data for its script."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from mlreport.document.tree import Node
from mlreport.maths.html import to_html
from mlreport.maths.speech import plain
from mlreport.working.table import Row, operands_of

ROW_NAMES = ("row", "before")
RULE_BYTES = 15_000


def take_working(tree: Node) -> str:
    """JSON for a `<script>`, with only what the page's own blanks need. The key of each gains its `step` in that."""
    problems: dict[str, list[Node]] = defaultdict(list)
    for blank in tree.find("blank"):
        if "key" in blank.attrs and "working" in blank.attrs:
            problems[blank.attrs["working"]["problem"]].append(blank)
    rows: list[Row] = []
    steps: list[dict[str, Any]] = []
    rules: dict[str, int] = {}
    for number, blanks in enumerate(problems.values()):
        blanks.sort(key=lambda blank: blank.attrs["working"]["order"])
        workings = [blank.attrs["working"] for blank in blanks]
        table = json.loads(next(working["table"] for working in workings if "table" in working))
        moved = _copy_rows(table, {one[name] for one in workings for name in ROW_NAMES if name in one}, rows)
        for blank, working in zip(blanks, workings, strict=True):
            step = {name: value for name, value in working.items() if name not in ("table", "order")}
            step |= {name: moved[step[name]] for name in ROW_NAMES if name in step} | {"problem": number}
            if "rule" in step:
                step["rule"] = rules.setdefault(step["rule"], len(rules))
            blank.attrs["key"] = blank.attrs["key"] | {"step": len(steps)}
            steps.append(step)
    working = {"rows": rows, "steps": steps, "rules": list(_set_rules(rules))}
    text = json.dumps(working, ensure_ascii=False, separators=(",", ":"))
    return text.replace("</", "<\\/").replace("<!", "\\u003c!")  # either would upset the script element


def _set_rules(rules: Iterable[str]) -> Iterator[str]:
    """As formulas until they have used their share of the page's weight, and then as text."""
    used = 0
    for rule in rules:
        formula = to_html(rule) if used < RULE_BYTES else escape(plain(rule))
        used += len(formula)
        yield formula


def _copy_rows(table: list[Row], wanted: set[int], rows: list[Row]) -> dict[int, int]:
    """Add the wanted rows, and those that they come from, to `rows`. Returns the new place of each."""
    for index in reversed(range(len(table))):
        if index in wanted:
            wanted.update(operands_of(table[index]))
    moved = {index: place for place, index in enumerate(sorted(wanted), len(rows))}
    for row in (table[index] for index in moved):
        rows.append([row[0], *(moved[index] for index in operands_of(row))] if isinstance(row, list) else row)
    return moved
