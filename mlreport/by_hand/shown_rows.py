"""A by-hand dataset as `templates/kinds/common/data.md` shows it."""

from typing import Any

from mlreport.data.rows import Rows


def shown_rows(rows: Rows, amounts: bool = False) -> dict[str, Any]:
    """Keys for a result's `given`. With `amounts`, the `labels` are numbers rather than text."""
    return {
        "features": rows.features,
        "numeric": rows.numeric,
        "x": rows.x,
        "target": rows.target,
        "labels": rows.y if amounts else rows.labels,
        "classes": [] if amounts else rows.classes,
        "dropped": rows.dropped,
    }
