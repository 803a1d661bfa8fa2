"""From typed rows, or a file's bytes, to a table."""

from mlreport.base.faults import Fault, raise_all
from mlreport.data.columns import Cells, make_table
from mlreport.data.spec import DatasetSpec
from mlreport.data.table import Source, Table


def typed_table(spec: DatasetSpec) -> Table:
    """The table of `columns` and `rows`."""
    names, rows = [name.strip() for name in spec.columns or []], spec.rows or []
    for place, name in enumerate(names):
        if not name or name in names[:place]:
            cause = f"two columns are called `{name}`" if name else "this column has no name"
            raise Fault(cause, "give each column a name of its own", key=("columns", place))
    hint = f"give one value for each of {', '.join(names[:20])}; write ? for a gap"
    ragged = [(place, len(row)) for place, row in enumerate(rows) if len(row) != len(names)]
    raise_all(
        Fault(f"row {place + 1} has {count} value{'s' * (count != 1)}, not {len(names)}", hint, key=("rows", place))
        for place, count in ragged[:10]
    )
    return make_table(
        Cells(names, [[cell.strip() for cell in cells] for cells in zip(*rows, strict=True)], Source()), spec
    )


def read_table(content: bytes, name: str, spec: DatasetSpec | None = None, *, as_text: bool = False) -> Table:
    raise NotImplementedError
