"""The grid, and values with their policy: on the grid if there is one, and otherwise as bars."""

from collections.abc import Callable
from typing import Any

from mlreport.base.numbers import Style, Typed, show
from mlreport.figures import marks
from mlreport.kinds.mdp.planning import Stage
from mlreport.kinds.mdp.process import FREE, WALL, cell_name

ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "exit": ""}
HEIGHT, LINE, MARGIN = 30, 12, 5  # in points
MOST_PANELS = 12
Grid = list[list[Any]]
Texts = dict[str, list[Any]]  # the lines in each cell: words, or numbers that are ready to show


def _board(grid: Grid, texts: Texts, width: float, title: str = "") -> marks.Mark:
    drawn, top = [], MARGIN + len(grid) * HEIGHT
    for i, row in enumerate(grid):
        for j, cell in enumerate(row):
            x, y = MARGIN + (j + 0.5) * width, top - (i + 0.5) * HEIGHT
            tint: Any = "" if cell == FREE else "ink" if cell == WALL else 0 if cell >= 0 else 1
            drawn.append(marks.node(x, y, "", width, HEIGHT, tint, bold=cell not in (FREE, WALL)))
            lines = [line for line in texts.get(cell_name(i, j), [WALL]) if line]
            drawn += [marks.note(x, y + LINE * ((len(lines) - 1) / 2 - n), line) for n, line in enumerate(lines)]
    drawn.sort(key=lambda mark: mark.get("bold", False))  # a heavy border goes over its neighbours
    across = 2 * MARGIN + len(grid[0]) * width
    drawn.append(marks.note(across / 2, top + 9, title))
    return marks.diagram(drawn, width=across, height=top + (18 if title else MARGIN)) | {"title": title}


def _texts(grid: Grid, text: Callable[[str, Any], list[Any]]) -> Texts:
    cells = {cell_name(i, j): cell for i, row in enumerate(grid) for j, cell in enumerate(row)}
    return {state: text(state, cell) for state, cell in cells.items() if cell != WALL}


def _width(*boards: Texts) -> float:
    lines = [line for texts in boards for own in texts.values() for line in own]
    return max(HEIGHT + 3, *(marks.text_width(line if isinstance(line, str) else line.text) + 5 for line in lines))


def world(grid: Grid, policy: dict[str, list[str]] | None) -> marks.Mark:
    """Each cell's name, with its reward or the given policy's arrow."""

    def text(state: str, cell: Any) -> list[Any]:
        return [state, show(Typed(cell), Style()) if cell != FREE else ARROWS[policy[state][0]] if policy else ""]

    texts = _texts(grid, text)
    return _board(grid, texts, _width(texts) + 8)


def numbers(stages: list[Stage]) -> list[int]:
    """Of the stages that are drawn. Of too many, those are the first ones and the last."""
    drawn = list(range(1, len(stages) + 1))
    del drawn[MOST_PANELS - 1 : -1]
    return drawn


def sequence(stages: list[Stage], grid: Grid | None, title: str, x: str, y: str) -> list[marks.Mark]:
    """A panel for each stage, numbered after any `title`."""
    numbered = [(f"{title} {number}" if title else "", stages[number - 1]) for number in numbers(stages)]
    if grid:
        boards = [_values_and_arrows(grid, stage) for _, stage in numbered]
        return [_board(grid, texts, _width(*boards), name) for (name, _), texts in zip(numbered, boards, strict=True)]
    sizes = [0, *(float(value) for _, stage in numbered for value in stage.values.values())]
    room = (max(sizes) - min(sizes)) / 20 or 1
    return [_bars(stage, name, x, y, [min(sizes) - room, max(sizes) + room]) for name, stage in numbered]


def _values_and_arrows(grid: Grid, stage: Stage) -> Texts:
    def text(state: str, cell: Any) -> list[Any]:
        taken = stage.policy.get(state, [])
        arrow = ARROWS[taken[0]] if len(taken) == 1 else ""
        return [show(stage.values[state].value, Style(), places=2), arrow]

    return _texts(grid, text)


def _bars(stage: Stage, title: str, x: str, y: str, limits: list[float]) -> marks.Mark:
    places = range(len(stage.policy), 0, -1)
    names = [f"{state}: {taken[0]}" if len(taken) == 1 else state for state, taken in stage.policy.items()]
    bars = marks.bars(places, [stage.values[state] for state in stage.policy], across=True)
    ticks = dict(zip(places, names, strict=True))
    return marks.panel(bars, x=x, y=y, title=title, xlim=limits, yticks=ticks, height=max(60, 13 * len(names)))
