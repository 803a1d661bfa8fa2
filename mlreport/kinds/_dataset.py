"""A dataset's table or scatter plot with no answer on it, which a guide inserts as `NAME.table` or `NAME.plot`."""

from typing import Any, Literal

from mlreport.base.faults import under
from mlreport.by_hand.scatter import grouped, plane
from mlreport.by_hand.shown_rows import shown_rows
from mlreport.data.roles import assign_roles
from mlreport.data.rows import Rows
from mlreport.figures import marks
from mlreport.kinds import Context, DataOptions, Fault

MAX_CELLS, MOST_CLASSES = 50_000, 10


class Options(DataOptions):
    show: Literal["table", "plot"]


def solve(options: Options, context: Context) -> dict[str, Any]:
    with under("/", "datasets", options.dataset):
        table = context.dataset.table
        if table.rows * len(table.columns) > MAX_CELLS:
            raise Fault(f"a guide can show a dataset of at most {MAX_CELLS:,} cells", "use the kind `describe`")
        target, features = assign_roles(table, context.dataset.spec)
        rows = context.dataset.by_hand(target=bool(context.dataset.spec.features) and target not in features)
        return {"given": shown_rows(rows) | (_scatter(rows) if options.show == "plot" else {})}


def _scatter(rows: Rows) -> dict[str, Any]:
    """The last column gives the classes if it looks like labels. The first two columns of numbers are the axes."""
    columns: dict[str, Any] = dict(zip(rows.features, zip(*rows.x, strict=True), strict=True))
    columns |= {rows.target: rows.y or rows.labels} if rows.target else {}
    *others, last = columns
    values = set(columns[last])
    are_few = len(values) <= min(MOST_CLASSES, len(rows.x) - 1) and (len(others) > 1 or values <= {-1, 0, 1})
    has_classes = bool(others) and (are_few or isinstance(columns[last][0], str))
    axes = [name for name in (others if has_classes else columns) if not isinstance(columns[name][0], str)][:2]
    if not axes:
        raise Fault("a scatter plot needs a feature that holds numbers", "insert the dataset's `table` instead")
    classes = sorted(values) if has_classes else []
    return {
        "axes": axes,
        "points": list(zip(*(columns[name] for name in axes), strict=True)),
        "classes": classes,
        "groups": [classes.index(value) for value in columns[last]] if classes else None,
    }


def scatter(given: Any, axes: list[str], labels: list[str]) -> marks.Mark:
    return plane(grouped(given["points"], given["groups"], labels), given["points"], axes)


FIGURES = (scatter,)
