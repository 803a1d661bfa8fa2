"""Breaks a formula that is wider than a line: before a relation if it can, then before a plus or minus sign."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from xml.etree.ElementTree import Element

from mlreport.maths.tree import (
    SCRIPTED,
    TOKENS,
    break_after,
    column_widths,
    core,
    em,
    ends_word,
    is_low,
    role,
    row_of,
    stretches,
    style,
    width,
    word_by_word,
)

Row = list[Element]
Rule = Callable[[Element, Element], bool]  # whether a line may end between two nodes
LINE = 38.0  # ems: the width of the text, in a PDF and on a wide screen
TERM = 16.0  # ems: a term this narrow fits a phone
DEEPEST = 4  # brackets
SHORT_SIDE = 6.0  # ems: a left-hand side this narrow stays on the line of its relation
LEFT = "text-align: left;padding-left: 0;"
RIGHT = "text-align: right;padding-right: 0;"


def opened(row: Element, limit: float = LINE) -> Row:
    """A row's nodes, with any that is wider than `limit` taken apart or set on several lines of its own."""
    return [part for node in word_by_word(row) for part in _opened(node, limit)]


def clauses(row: Row, limit: float = TERM) -> list[list[Row]]:
    """A row cut before its relations, and each of those parts cut into terms."""
    parts = _cut(row, lambda before, node: break_after(node) == "relation" or em(before.get("width")) >= 1)
    if len(parts) > 1 and total(parts[0]) <= SHORT_SIDE:
        parts[:2] = [parts[0] + parts[1]]
    return [_terms(part, limit) for part in parts]


def sides(root: Element) -> list[tuple[Element, Element]]:
    """The left and right cells of each line, if the formula is an alignment of two columns and nothing else."""
    if len(root) != 1 or root[0].tag != "mtable" or any("border" in part.get("style", "") for part in root.iter()):
        return []
    pairs = [(line[0], line[1]) for line in root[0] if len(line) == 2 and style(line[0]).get("padding-right") == "0"]
    return pairs if len(pairs) == len(root[0]) else []


def broken(root: Element) -> Element:
    """A displayed formula as an alignment whose lines all fit."""
    if pairs := sides(root):
        left_width = min(max(width(left) for left, _ in pairs), LINE / 2)
        for left, _ in pairs:
            _stack(left, LINE / 2)
        equations = [(list(left), opened(right, LINE - left_width - 2)) for left, right in pairs]
    else:
        row = opened(root, LINE - 3)
        first, *rest = _cut(row, lambda _, node: break_after(node) == "relation")
        hangs = bool(rest) and total(first) + max(map(width, row)) < LINE and total(first) <= TERM
        equations = [(first, row[len(first) :]) if hangs else ([], row)]
        left_width = total(equations[0][0])
    table = Element("mtable", displaystyle="true")
    for left_side, right_side in equations:
        for index, line in enumerate(_lines(right_side, LINE - left_width)):
            table.append(_table_row((RIGHT, [] if index else left_side), (LEFT, line)))
    return table


def total(row: Row) -> float:
    return sum(map(width, row))


def _cut(row: Row, between: Rule, deepest: int = 0) -> list[Row]:
    """A row cut where the rule allows, inside at most `deepest` brackets."""
    parts = [row[:1]]
    roles = [role(core(node).text or "") if core(node).tag == "mo" else "" for node in row]
    depths = accumulate(roles, lambda depth, kind: max(0, depth + (kind == "open") - (kind == "close")), initial=0)
    for (before, node), depth in zip(pairwise(row), list(depths)[1:], strict=False):
        if depth <= deepest and between(before, node):
            parts.append([])
        parts[-1].append(node)
    return parts


def _between_terms(before: Element, node: Element) -> bool:
    is_sign = bool(break_after(node)) and core(node).text not in ("×", "⋅", "÷")
    return is_sign or (before.tag == "mo" and role(before.text or "") == "punctuation")


def _between_factors(before: Element, node: Element) -> bool:
    brackets = core(before).text in (")", "]") and node.text in ("(", "[")
    blocks = min(width(before), width(node)) > SHORT_SIDE / 2
    return bool(break_after(node)) or ends_word(before) or brackets or blocks


def _terms(clause: Row, limit: float) -> list[Row]:
    """A clause cut at its signs; and any term wider than `limit` at its factors, and then ever deeper in brackets."""
    terms = _cut(clause, _between_terms)
    for depth in range(DEEPEST):
        for between in (_between_terms, _between_factors):
            terms = _recut(clause, terms, between, depth, limit)
    return _recut(clause, terms, lambda _before, _node: True, len(clause), max(limit, LINE - 3))


def _recut(clause: Row, terms: list[Row], between: Rule, depth: int, limit: float) -> list[Row]:
    """Cut the terms that are too wide, wherever the rule would cut the whole clause."""
    too_wide = {node for term in terms if total(term) > limit for node in term}
    if not too_wide:
        return terms
    starts = {term[0] for term in terms} | (too_wide & {part[0] for part in _cut(clause, between, depth)})
    return _cut(clause, lambda _before, node: node in starts, len(clause))


def _lines(row: Row, limit: float) -> list[Row]:
    """A relation starts a new line unless all that follows it fits. The rest of a long sum is indented."""
    lines: list[Row] = [[]]
    was_broken = False
    for clause in clauses(row, limit - 1):
        if lines[-1] and (was_broken or total(lines[-1]) + sum(map(total, clause)) > limit):
            lines.append([])
        was_broken = False
        for term in clause:
            if lines[-1] and total(lines[-1]) + total(term) > limit:
                lines.append([Element("mspace", width="1em")])
                was_broken = True
            lines[-1] += term
    return lines


def _opened(node: Element, limit: float) -> Row:
    if width(node) <= limit or node.tag in TOKENS:
        return [node]
    if node.tag in ("msub", "msup", "msubsup"):
        *before, node[0] = _opened(node[0], limit)
        return [*before, node]
    if node.tag == "mtable":
        return _bands(node, limit)
    if node.tag == "mrow":
        return _opened_row(node, limit)
    if node.tag in SCRIPTED or node.tag in ("mfrac", "mroot"):
        node[:] = [_stack(row_of([child]), limit - 1) if width(child) > limit - 1 else child for child in node]
        return [node]
    return [_stack(node, limit - 1)]


def _opened_row(row: Element, limit: float) -> Row:
    """Brackets that grow hold their contents on one line, so they take a fixed size; a matrix keeps its own."""
    if len(row) == 3 and row[1].tag == "mtable" and stretches(row[0]):
        bands = [row_of([band]) for band in _bands(row[1], limit - 2)]
        for band in bands[:-1]:
            band.append(Element("mspace", width="0.8em"))
        bands[0].insert(0, row[0])
        bands[-1].append(row[2])
        return bands
    size = "1.2em" if all(is_low(node, raised=True) for node in row) else "2.4em"
    for fence in filter(stretches, row):
        fence.attrib.update(minsize=size, maxsize=size)
    parts = opened(row, limit)
    for part in parts:
        part.attrib = row.attrib | part.attrib  # a colour or a size that covers the row
    return parts


def _bands(table: Element, limit: float) -> Row:
    """A table with its long cells on several lines; and if that is not enough, as several runs of its columns."""
    widths = column_widths(table)
    room = max(TERM, limit / len(widths), limit - (sum(widths) - max(widths)))
    for cell in [cell for line in table for cell in line]:
        _stack(cell, room - 1)
    widths, starts = column_widths(table), [0]
    for column in range(1, len(widths)):
        if sum(widths[starts[-1] : column + 1]) > limit:
            starts.append(column)
    bands = []
    for start, end in pairwise([*starts, len(widths)]):
        bands.append(Element("mtable", table.attrib))
        for line in table:
            bands[-1].append(Element("mtr"))
            bands[-1][-1].extend(line[start:end])
    return bands


def _stack(row: Element, limit: float) -> Element:
    """Set what a node holds on as many lines as it needs."""
    if total(list(row)) > limit:
        lines = _lines(opened(row, limit), limit)
        table = Element("mtable")
        table.extend(_table_row((LEFT, line)) for line in lines)
        row[:] = [table] if len(lines) > 1 else lines[0]
    return row


def _table_row(*cells: tuple[str, Row]) -> Element:
    line = Element("mtr")
    for rules, nodes in cells:
        line.append(Element("mtd", style=rules))
        line[-1].extend(nodes)
    return line
