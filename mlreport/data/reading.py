"""From typed rows, or a file's bytes, to a table."""

from mlreport.base.faults import Fault, raise_all
from mlreport.data.arff import arff_cells
from mlreport.data.columns import Cells, make_table
from mlreport.data.delimited import decode, delimited_rows, find_separator
from mlreport.data.layout import lay_out
from mlreport.data.spec import DatasetSpec, file_format
from mlreport.data.table import Source, Table


def typed_table(spec: DatasetSpec) -> Table:
    """The table of `columns` and `rows`."""
    names, rows = [name.strip() for name in spec.columns or []], spec.rows or []
    for place, name in enumerate(names):
        if not name or name in names[:place]:
            cause = f"two columns are called `{name}`" if name else "this column has no name"
            raise Fault(cause, "give each column a name of its own", key=("columns", place))
    hint = f"give one value for each of {', '.join(names[:20])}; write ? for a missing value"
    ragged = [(place, len(row)) for place, row in enumerate(rows) if len(row) != len(names)]
    raise_all(
        Fault(f"row {place + 1} has {count} value{'s' * (count != 1)}, not {len(names)}", hint, key=("rows", place))
        for place, count in ragged[:10]
    )
    return make_table(
        Cells(names, [[cell.strip() for cell in cells] for cells in zip(*rows, strict=True)], Source()), spec
    )


def read_table(content: bytes, name: str, spec: DatasetSpec | None = None, *, as_text: bool = False) -> Table:
    """The table in a file, of which `name` gives the format. With `as_text`, no column is read as numbers."""
    spec = spec or DatasetSpec()
    if file_format(name) == "spreadsheet":
        from mlreport.data.workbook import sheet_rows

        cells = lay_out(sheet_rows(content, name, spec, as_text=as_text), name, spec.header)
    elif file_format(name) == "arff":
        cells = arff_cells(decode(content, name, spec.encoding), name)
    else:
        text = decode(content, name, spec.encoding)
        separator = find_separator(text, name, spec)
        cells = lay_out(delimited_rows(text, name, separator), name, spec.header)
        cells.separator = separator
    return make_table(cells, spec, as_text=as_text)
