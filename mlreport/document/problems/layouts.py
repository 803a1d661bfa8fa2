"""Tables and lists in a kind's template. They alone decide what is too long, and what is then left out."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from markupsafe import Markup

from mlreport.base.faults import Fault
from mlreport.base.files import digest
from mlreport.base.language import counted
from mlreport.base.serialise import spreadsheet_text
from mlreport.document.problems.secrecy import FLAG
from mlreport.document.problems.slots import Slots
from mlreport.document.tree import Node, text
from mlreport.working.term import entries

MOST_ROWS, MOST_COLUMNS, MOST_PASSAGES, MOST_LISTED = 30, 10, 8, 12
MOST_IN_PLACE, MOST_PRINTED_CELLS = 40, 2000  # a longer table of givens goes at the end, and a larger one is attached
_FROM_SUPERSCRIPT = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
Caller = Callable[..., Markup]


def abridged(items: Iterable[Any], most: int = MOST_ROWS, head: int = -1, tail: int = -1) -> dict[str, Any]:
    """`rows` is all the items if there are at most `most`; otherwise the first few, None, and the last few."""
    rows = list(items)
    head, tail = max(1, most * 2 // 5) if head < 0 else head, (most + 7) // 8 if tail < 0 else tail
    omitted = len(rows) - head - tail if len(rows) > most else 0
    return {"rows": [*rows[:head], None, *rows[len(rows) - tail :]] if omitted else rows, "omitted": omitted}


class Layouts:
    def __init__(self, slots: Slots) -> None:
        self.slots, self.words = slots, slots.display.words

    def table(self, *lists: Iterable[Any], caller: Caller, most: int = MOST_ROWS, whole: bool = False) -> Markup:
        """A row for each item. The caller writes a line `heading | cell` for each column."""
        items = list(zip(*lists, strict=True))
        if not items:
            raise Fault("a table has no rows", "put the table inside `{% if … %}`")
        all_rows = [_columns(caller(*item)) for item in (items if whole else items[:1])]
        count = len(all_rows[0])
        is_attached = whole and len(items) > MOST_IN_PLACE and len(items) * count > MOST_PRINTED_CELLS
        is_printed_whole = whole and not is_attached
        rows = abridged(range(len(items)), len(items) if is_printed_whole else most)
        columns = abridged(range(count), count if is_printed_whole else MOST_COLUMNS, MOST_COLUMNS - 3, 2)
        notes = {"omitted_rows": rows["omitted"], "omitted_columns": columns["omitted"]}
        about = {
            "note": " ".join(counted(self.words, name, omitted) for name, omitted in notes.items() if omitted),
            "at_end": is_printed_whole and len(items) > MOST_IN_PLACE,
        }
        about_table = Node("about", [self._attachment(all_rows)] if is_attached else [], attrs=about)
        places = columns["rows"]
        headings = ["⋯" if place is None else all_rows[0][place][0] for place in places]
        lines = [[f"{headings[0]}{self.slots.hold(about_table)}", *headings[1:]], ["---"] * len(places)]
        for index in rows["rows"]:
            if index is None:
                lines.append(["⋮"] * len(places))
                continue
            row = all_rows[index] if index < len(all_rows) else _columns(caller(*items[index]))
            if len(row) != count:
                raise Fault("the rows of a table have different columns", "give a row an empty cell: `heading |`")
            lines.append(["⋯" if place is None else row[place][1] for place in places])
        return Markup("\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines) + "\n")

    def _attachment(self, rows: list[list[tuple[str, str]]]) -> Node:
        @cache
        def plain_cell(markup: str) -> str:
            words = self.slots.text(Markup(markup.replace("$", "")))
            number = words.replace("−", "-").replace(" × 10", "e").translate(_FROM_SUPERSCRIPT)
            number = number.replace(self.words["decimal_mark"], ".")
            return number if re.fullmatch(r"-?[\d.]+(e-?\d+|/\d+)?", number) else spreadsheet_text(words)

        content = io.StringIO()
        writer = csv.writer(content)
        writer.writerow(plain_cell(heading) for heading, _ in rows[0])
        writer.writerows([plain_cell(cell) for _, cell in row] for row in rows)
        name = f"data-{digest(content.getvalue().encode())[:6]}.csv"
        words = counted(self.words, "attached", len(rows), file=name)
        return Node("attachment", text=words, attrs={"name": name, "content": content.getvalue()})

    def each(self, *lists: Iterable[Any], caller: Caller, most: int = MOST_PASSAGES) -> Markup:
        """The caller's passage for each item."""
        part = abridged(zip(*lists, strict=True), most)
        passages = [str(caller(*item)) if item else self._likewise(part) for item in part["rows"]]
        is_list = bool(passages) and FLAG.sub("", passages[0]).startswith("- ")
        if is_list:
            passages = [one if item else f"- {one}" for one, item in zip(passages, part["rows"], strict=True)]
        return Markup("\n" + ("\n" if is_list else "\n\n").join(one.strip("\n") for one in passages) + "\n\n")

    def working(self, *terms: Any, rule: bool = True, most: int = MOST_PASSAGES) -> Markup:
        """A line of working for each term, in one paragraph."""
        part = abridged(entries(terms), most)
        worked, hold = self.slots.display.worked, self.slots.hold
        lines = [self._likewise(part) if one is None else f"${hold(worked(one, rule))}$" for one in part["rows"]]
        return Markup("\\\n".join(lines))

    def listed(self, items: Iterable[Any], one: str = "", many: str = "") -> Markup:
        """`1, 2 and 4`; or with a noun, `examples 1, 2 and 4`."""
        listed = list(items)
        noun = self.slots.display.noun(len(listed), one, many) + " " if one else ""
        if len(listed) > MOST_LISTED:
            listed[MOST_LISTED - 2 :] = [counted(self.words, "more", len(listed) - MOST_LISTED + 2)]
        return self.slots.hold(noun) + self.slots.join(listed, ", ", f" {self.words['and']} ")

    def _likewise(self, part: dict[str, Any]) -> str:
        return str(self.slots.hold(counted(self.words, "likewise", part["omitted"])))


def finish_tables(tree: Node) -> None:
    """Say in each caption what was left out, and move long tables of givens to the end."""
    for table in tree.find("table"):
        heading = table.find("cell")[0]
        if not (about := heading.child("about")):
            continue
        heading.children = [node for node in heading.children if node is not about]
        if (caption := table.child("caption")) and about.attrs["note"]:
            caption.children.append(text(" " + about.attrs["note"]))
        if about.children and caption:
            caption.children += [text(" "), *about.children]
        elif about.children:
            raise Fault("a table that is too long to print needs a caption", "add a `Table:` line after it")
        if about.attrs["at_end"] and any(node is table for node in tree.children):
            tree.children = [*(node for node in tree.children if node is not table), table]


def _columns(written: Markup) -> list[tuple[str, str]]:
    """Headings and cells. A line that is indented carries on the one before."""
    lines: list[str] = []
    for line in str(written).split("\n"):
        if lines and (line.startswith("  ") or not FLAG.sub("", line).strip()):
            lines[-1] += " " + line.strip()
        elif line.strip():
            lines.append(line)
    if not all("|" in line for line in lines):
        raise Fault("a line of a table has no `|`", "write each column as `heading | cell`")
    return [(heading.strip(), cell.strip()) for heading, _, cell in (line.partition("|") for line in lines)]
