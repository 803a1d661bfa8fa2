"""Fits a table to a PDF page, by wrapping its cells and, if need be, continuing it with its later columns."""

import re
from functools import lru_cache
from xml.etree.ElementTree import fromstring

from mlreport.document.tree import Node
from mlreport.maths.breaking import clauses, opened, total
from mlreport.maths.tree import is_full_width, letters_width, width

# All lengths are in ems of the table's type.
PAGE = 52.0  # the width of the text, once the type has shrunk as far as it may: to about 8.5 pt
ROOMY = 39.0  # the width of the text at full size is 44, which leaves room for an indent and a wrong estimate
PADDING = 1.1
LONGEST_WORD = 20.0  # a longer word breaks
UNWRAPPED = 9.0  # a value this narrow stays on one line
PICTURE, BLANK = 7.0, 3.0
BOLD = 1.1  # how much wider it is
_MAYBE_BROAD = re.compile(r"[MW%@]|[^\x00-\xff]")


def is_sure_to_fit(rows: list[list[Node]]) -> bool:
    """Typst need not measure such a table, which takes as long as setting it."""
    return natural_width(rows) <= ROOMY


def natural_width(rows: list[list[Node]]) -> float:
    """About how wide a table is if no cell wraps."""
    columns = zip(*rows, strict=True)
    return sum(PADDING + max([BOLD * _natural(header), *map(_natural, cells)]) for header, *cells in columns)


def _natural(node: Node) -> float:
    if node.kind == "maths":
        return _formula_width(node.text)
    if node.kind in ("image", "formula"):
        return PAGE
    own = {"blank": BLANK, "option": 3.0, "note": 0.5}.get(node.kind, 0.5 * node.attrs.get("pad", 0))
    inner = sum(map(_natural, node.children)) if node.kind != "note" else 0
    letters = letters_width(node.text) + 0.2 * len(_MAYBE_BROAD.findall(node.text))
    return own + (BOLD if node.kind in ("strong", "code") else 1) * (letters + inner)


@lru_cache(maxsize=4096)
def _formula_width(mathml: str) -> float:
    return width(fromstring(mathml))


def least_widths(rows: list[list[Node]]) -> list[float]:
    """How narrow each column can be made by wrapping its cells."""
    widths = []
    for header, *cells in zip(*rows, strict=True):
        values = (max(_unbreakable(cell), _unwrapped(cell)) for cell in cells)
        widths.append(round(PADDING + max([BOLD * _unbreakable(header), *values]), 2))
    return widths


def bands(widths: list[float]) -> list[list[int]]:
    """The columns of each part of a table. The first column names the rows, so every part has it."""
    parts = [[0]]
    for column in range(1, len(widths)):
        if len(parts[-1]) > 1 and sum(widths[index] for index in parts[-1]) + widths[column] > PAGE:
            parts.append([0])
        parts[-1].append(column)
    return parts


def _unwrapped(cell: Node) -> float:
    whole = letters_width(cell.words().strip()) + 0.5 * cell.attrs.get("pad", 0)
    return whole if whole <= UNWRAPPED else 0


def _words(text: str) -> list[str]:
    """A line may break on either side of a full-width character."""
    return re.findall(r"[^ \t\n]+", "".join(f" {letter} " if is_full_width(letter) else letter for letter in text))


def _unbreakable(cell: Node) -> float:
    widths = [0.0]
    for node in cell.walk(skip=("note",)):
        if node.kind == "text":
            widths += [min(letters_width(word), LONGEST_WORD) for word in _words(node.text)]
        elif node.kind == "code":
            widths += [min(0.5 * len(word), LONGEST_WORD) for word in node.text.split()]
        elif node.kind == "maths" and (row := opened(fromstring(node.text))):
            widths += [total(term) for clause in clauses(row, UNWRAPPED) for term in clause]
        elif node.kind in ("image", "blank"):
            widths.append(PICTURE if node.kind == "image" else BLANK)
    return max(widths)
