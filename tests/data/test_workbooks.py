import io
import zipfile

import openpyxl
import pytest

from mlreport.data.reading import read_table

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ODS_NAMES = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def xlsx(**sheets):
    """A workbook from sheets given as {address: value}."""

    def cell(address, value):
        if isinstance(value, str) and not value.startswith("#"):
            return f'<c r="{address}" t="inlineStr"><is><t>{value}</t></is></c>'
        kind = "e" if isinstance(value, str) else "b" if isinstance(value, bool) else "n"
        return f'<c r="{address}" t="{kind}"><v>{int(value) if kind == "b" else value}</v></c>'

    def related(*links):
        each = (f'<Relationship Id="{key}" Type="{OFFICE}/{kind}" Target="{path}"/>' for key, kind, path in links)
        return f"<Relationships>{''.join(each)}</Relationships>"

    listed = "".join(f'<sheet name="{name}" sheetId="{i}" r:id="{name}"/>' for i, name in enumerate(sheets, 1))
    members = {
        "_rels/.rels": related(("book", "officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": related(*((name, "worksheet", f"worksheets/{name}.xml") for name in sheets)),
    }
    for name, cells in sheets.items():
        rows = "".join(f"<row>{cell(*item)}</row>" for item in cells.items())
        members[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return zipped(members)


def ods(*rows):
    """A workbook from rows given as (times repeated, XML of the cells)."""
    table = "".join(f'<table:table-row table:number-rows-repeated="{n}">{cells}</table:table-row>' for n, cells in rows)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table {ODS_NAMES} table:name="a">{table}</table:table>',
        }
    )


def ods_cell(value=None, repeated=1):
    holds = "" if value is None else f'office:value-type="float" office:value="{value}"'
    return f'<table:table-cell {holds} table:number-columns-repeated="{repeated}"/>'


MARKS = {"B2": "Marks", "B4": "x", "C4": "ok", "B5": 0.1 + 0.2, "C5": True, "B7": 2, "C7": False}


def test_a_table_under_a_title(saved):
    table = saved(xlsx(marks=MARKS), "d.xlsx").table
    assert {column.name: column.text for column in table.columns} == {"x": ["0.3", "2"], "ok": ["TRUE", "FALSE"]}
    assert list(table.lines) == [5, 7]


def test_choosing_a_sheet(saved, fault):
    assert saved(xlsx(notes={"A1": "Read me"}, blank={}, marks=MARKS), "d.xlsx").target == "ok"
    book = xlsx(marks=MARKS, other={"A1": "a", "B1": "b", "A2": 1, "B2": 2})
    assert "`sheet`" in fault(saved, book, "d.xlsx").hint
    assert saved(book, "d.xlsx", sheet="other").target == saved(book, "d.xlsx", sheet="2").target == "b"
    assert "`other`" in fault(saved, book, "d.xlsx", sheet="othr").hint


@pytest.mark.parametrize("options", [{}, {"decimal": ","}])
def test_true_numbers_beside_text_with_decimal_commas(saved, options):
    book = xlsx(a={"A1": "x", "B1": "y", "A2": 1.234, "B2": "1,5", "A3": 2.345, "B3": "2,5"})
    assert [c.values.tolist() for c in saved(book, "d.xlsx", **options).table.columns] == [[1.234, 2.345], [1.5, 2.5]]


def test_an_error_cell_is_no_gap(saved, fault):
    cells = {"A1": "x"} | {f"A{row}": row for row in range(2, 40)} | {"A40": "#DIV/0!"}
    assert fault(saved, xlsx(a=cells), "d.xlsx").line == 40


def test_ids_are_read_as_typed():
    book = xlsx(a={"A1": "id", "A2": "007", "A3": "12e4", "A4": 2024000123456789})
    assert read_table(book, "roster.xlsx", as_text=True).columns[0].text == ["007", "12e4", "2024000123456789"]


def test_ods_with_the_empty_padding_that_libreoffice_writes(saved):
    book = ods((2, ods_cell(5.5) + ods_cell(3) + ods_cell(repeated=16000)), (1048000, ods_cell(repeated=16002)))
    assert [column.values.tolist() for column in saved(book, "d.ods").table.columns] == [[5.5, 5.5], [3, 3]]


@pytest.mark.parametrize(
    ("name", "book"),
    [("d.xlsx", xlsx(a={"A1": 1, "ZZ50000": 2})), ("d.ods", ods((50000, ods_cell(1, repeated=1500))))],
    ids=["xlsx", "ods"],
)
def test_a_small_file_with_a_vast_sheet_is_refused(saved, fault, name, book):
    assert "10,000,000 cells" in fault(saved, book, name).cause


def test_a_workbook_that_unpacks_past_the_limit_is_refused(saved, fault, monkeypatch):
    monkeypatch.setattr("mlreport.data.workbook.MAX_UNPACKED", 100)
    assert "unpacks" in fault(saved, xlsx(a=MARKS), "d.xlsx").cause


def test_a_damaged_workbook(saved, fault):
    book = xlsx(a=MARKS)
    for content in (b"", b"x,y\n1,2\n", book[:-40], book[:60] + b"0000" + book[64:], zipped({"a.txt": "hello"})):
        assert fault(saved, content, "d.xlsx").file == "d.xlsx"


def written(rows, merge=(), **formats):
    """A workbook as openpyxl saves it, which is without the values of formulas."""
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merge:
        book.active.merge_cells(cells)
    for address, code in formats.items():
        book.active[address].number_format = code
    book.save(content)
    return content.getvalue()


def edited(book, old, new):
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        members = {
            name: archive.read(name).replace(b"<v />", b"<v></v>").replace(b"<v/>", b"<v></v>")
            for name in archive.namelist()
        }
    assert any(old in text for text in members.values())
    return zipped({name: text.replace(old, new) for name, text in members.items()})


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (7, "000", "007"),
        (12345, "000", "12345"),
        (1234567, "000\\-00\\-0000", "001-23-4567"),
        (42, '"S"0000', "S0042"),
        (7, "0.00", "7"),
        (1234, "#,##0", "1234"),
    ],
)
def test_formatted_ids_are_read_as_shown(number, code, shown):
    book = written([["id", "name"], [number, "Ann"], [8, "Bo"]], A2=code)
    assert read_table(book, "r.xlsx", as_text=True).columns[0].text == [shown, "8"]
    assert read_table(book, "r.xlsx").columns[0].values.tolist() == [number, 8]


def test_a_formula_needs_a_stored_value(saved, fault):
    book = written([["x", "twice", "y"], [1, 2, 5], [2, "=2*A3", 6], [3, 6, 7]])
    for unstored in (book, edited(book, b"<v></v>", b"<v>0</v>")):
        found = fault(saved, unstored, "d.xlsx")
        assert (found.line, found.cause) == (3, "a formula here has no stored value, in column `twice`")
    assert saved(book, "d.xlsx", features=["x"]).sample("regression").y.tolist() == [5, 6, 7]
    assert saved(edited(book, b"<v></v>", b"<v>4</v>"), "d.xlsx").column("twice").values.tolist() == [2, 4, 6]


def test_merged_cells_are_refused_in_the_table_alone(saved, fault):
    rows = [["Marks"], [], ["set", "x", "y"], ["a", 1, 2], [None, 3, 4], ["b", 5, 6]]
    assert saved(written(rows, ["A1:C1"]), "d.xlsx").table.rows == 3
    for cells, line in (("A4:A5", 5), ("B6:C6", 6), ("B3:C3", 3)):
        found = fault(saved, written(rows, [cells]), "d.xlsx")
        assert (found.line, "merged" in found.cause) == (line, True)


def test_ods_formats_formulas_and_merged_cells(saved, fault):
    padded = '<table:table-cell office:value-type="float" office:value="7"><text:p>007</text:p></table:table-cell>'
    assert read_table(ods((2, padded + ods_cell(1))), "r.ods", as_text=True).columns[0].text == ["007", "007"]
    formula = '<table:table-cell table:formula="of:=1+1"/>'
    assert "formula" in fault(saved, ods((3, ods_cell(1.5, 2)), (1, ods_cell(2) + formula)), "d.ods").cause
    merged = ods_cell(2).replace("/>", ' table:number-columns-spanned="2"/><table:covered-table-cell/>')
    assert "merged" in fault(saved, ods((3, ods_cell(1.5, 2)), (1, merged)), "d.ods").cause
