"""Tables and lists in a kind's template. They alone decide what is too long, and what is then left out."""

from collections.abc import Callable, Iterable
from typing import Any

from markupsafe import Markup

from mlreport.base.faults import Fault
from mlreport.base.templates import fill
from mlreport.document.secrecy import FLAG
from mlreport.document.slots import Slots
from mlreport.document.tree import Node, text
from mlreport.working.term import entries

MOST_ROWS, MOST_COLUMNS, MOST_PASSAGES, MOST_LISTED = 30, 10, 8, 12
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
        rows = abridged(items, len(items) if whole else most)
        written = [item and _columns(caller(*item)) for item in rows["rows"]]
        count = len(written[0])
        if any(row and len(row) != count for row in written):
            raise Fault("the rows of a table have different columns", "give a row an empty cell: `heading |`")
        columns = abridged(range(count), count if whole else MOST_COLUMNS, MOST_COLUMNS - 3, 2)
        places = columns["rows"]
        headings = [self._dots("⋯", columns) if place is None else written[0][place][0] for place in places]
        lines = [headings, ["---"] * len(places)]
        for row in written:
            if row is None:
                lines.append([self._dots("⋮", rows), *["⋮"] * (len(places) - 1)])
            else:
                lines.append(["⋯" if place is None else row[place][1] for place in places])
        return Markup("\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines) + "\n")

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
            listed[MOST_LISTED - 2 :] = [fill(self.words["more"], count=len(listed) - MOST_LISTED + 2)]
        return self.slots.hold(noun) + self.slots.join(listed, ", ", f" {self.words['and']} ")

    def _dots(self, dots: str, part: dict[str, Any]) -> str:
        note = fill(self.words["omitted_rows" if dots == "⋮" else "omitted_columns"], count=part["omitted"])
        return str(self.slots.hold(Node("emphasis", [text(dots)], attrs={"omitted": note})))

    def _likewise(self, part: dict[str, Any]) -> str:
        return str(self.slots.hold(fill(self.words["likewise"], count=part["omitted"])))


def explain_dots(tree: Node) -> None:
    """Add to each abridged table's caption what its dots stand for."""
    for table in tree.find("table"):
        for dots in [node for node in table.find("emphasis") if "omitted" in node.attrs]:
            note = dots.attrs.pop("omitted")
            dots.kind, dots.text, dots.children = "text", dots.children[0].text, []
            if caption := table.child("caption"):
                caption.children.append(text(f" {note}"))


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
