"""A plot's legend: columns of samples and labels, centred at its foot."""

import numpy as np

from mlreport.figures.canvas import Canvas
from mlreport.figures.marks import Mark
from mlreport.figures.painter import Painter, has_markers
from mlreport.figures.scales import Scale, Viewport

# In ems.
SAMPLE_WIDTH, SAMPLE_HEIGHT, SAMPLE_GAP = 2.0, 0.7, 0.5
COLUMN_GAP, ROW_GAP, FOOT = 1.2, 0.35, 0.2
# What makes each sort of mark fill the unit square.
SAMPLES: dict[str, Mark] = {
    "line": {"x": [0, 1], "y": [0.5, 0.5], "markers": False},
    "lines": {"x": [0, 1], "ys": [[0.5, 0.5]]},
    "band": {"x": [0, 1], "low": [0, 0], "high": [1, 1]},
    "points": {"x": [0.5], "y": [0.5]},
    "bars": {"at": [0.5], "values": [1], "width": 1, "base": [], "low": [], "high": []},
    "rule": {"at": [None, 0.5]},
    "span": {"ends": [0, 1]},
    "area": {"x": [0, 1, 1, 0], "y": [0, 0, 1, 1]},
}


class Legend:
    def __init__(self, canvas: Canvas, entries: list[tuple[str, Mark]], width: float) -> None:
        self.canvas, self.width = canvas, width
        shares = np.array_split(range(len(entries)), self._count_columns([label for label, _ in entries]))
        self.columns = [[entries[place] for place in share] for share in shares if len(share)]
        gap = ROW_GAP * canvas.size
        depths = [sum(canvas.height_of(label) + gap for label, _ in column) - gap for column in self.columns]
        self.top = max(depths) + FOOT * canvas.size if entries else 0

    def _count_columns(self, labels: list[str]) -> int:
        """The most that there is room for, evenly filled."""
        widths = sorted(map(self._entry_width, labels))
        for rows in range(1, len(labels)):
            columns = -(-len(labels) // rows)
            if sum(widths[-columns:]) - self.canvas.size <= self.width - 6:
                return columns
        return 1

    def _entry_width(self, label: str) -> float:
        return self.canvas.width_of(label) + (SAMPLE_WIDTH + SAMPLE_GAP + COLUMN_GAP) * self.canvas.size

    def draw(self) -> None:
        canvas, em = self.canvas, self.canvas.size
        widths = [max(self._entry_width(label) for label, _ in column) for column in self.columns]
        left = (self.width - sum(widths) + COLUMN_GAP * em) / 2
        for column, width in zip(self.columns, widths, strict=True):
            top = self.top
            for label, mark in column:
                height = canvas.height_of(label)
                self._draw_sample(mark, left, top - height / 2)
                canvas.centred_text(left + (SAMPLE_WIDTH + SAMPLE_GAP) * em, top - height / 2, label, 0)
                top -= height + ROW_GAP * em
            left += width

    def _draw_sample(self, mark: Mark, left: float, middle: float) -> None:
        width, height = SAMPLE_WIDTH * self.canvas.size, SAMPLE_HEIGHT * self.canvas.size
        box = (left, middle - height / 2, left + width, middle + height / 2)
        painter = Painter(self.canvas, Viewport(Scale(0, 1), Scale(0, 1), box), clips=False)
        painter.paint(mark | SAMPLES[mark["mark"]])
        if mark["mark"] == "line" and has_markers(mark):
            painter.paint(mark | SAMPLES["points"])
