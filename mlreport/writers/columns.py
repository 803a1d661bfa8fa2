"""Fits a table to a PDF page, by wrapping its cells and, if need be, continuing it with its later columns."""

import re
from xml.etree.ElementTree import fromstring

from mlreport.document.tree import Node
from mlreport.maths.breaking import clauses, opened, total
from mlreport.maths.tree import is_full_width, letters_width

# All lengths are in ems of the table's type.
PAGE = 52.0  # the width of the text, once the type has shrunk as far as it may: to about 8.5 pt
PADDING = 1.1
LONGEST_WORD = 20.0  # a longer word breaks
UNWRAPPED = 9.0  # a value this narrow stays on one line
PICTURE = 7.0


def least_widths(rows: list[list[Node]]) -> list[float]:
    """How narrow each column can be made by wrapping its cells."""
    widths = []
    for header, *cells in zip(*rows, strict=True):
        values = (max(_unbreakable(cell), _unwrapped(cell)) for cell in cells)
        widths.append(round(PADDING + max([1.1 * _unbreakable(header), *values]), 2))  # a header is bold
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
            widths.append(PICTURE if node.kind == "image" else 3)
    return max(widths)
