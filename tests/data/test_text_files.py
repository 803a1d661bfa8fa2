import csv
import io
import random

import numpy as np
import pytest

from mlreport.base.faults import Fault
from mlreport.data.reading import read_table


def contents(dataset):
    return {c.name: c.values.tolist() if c.type == "number" else c.text for c in dataset.table.columns}


XY = {"x": [1.5, -2.25, 30], "y": [4, 5, 6]}


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1.5,4\n-2.25,5\n30,6\n",
        "x,y\r\n1.5,4\r\n-2.25,5\r\n30,6",
        "x,y\r1.5,4\r-2.25,5\r30,6\r",
        "\ufeffx, y\n1.5, 4\n−2.25, 5\n3e1, 6\n",
        '"x","y"\n"1,5","4"\n"-2,25","5"\n"30","6"\n',
        "x;y\n1,5;4\n-2,25;5\n30;6\n",
        "sep=;\nx;y\n1,5;4\n-2,25;5\n30;6\n",
        "x\ty\n1,5\t4\n-2,25\t5\n30\t6\n",
        "x|y\n1.5|4\n-2.25|5\n30|6\n",
        "    x  y\n  1.5  4\n-2.25  5\n   30  6\n",
        "x y\n1,5 4\n-2,25 5\n30 6\n",
        "x,y,\n1.5,4,\n-2.25,5,\n30,6,\n,,\n",
        "x,y\n1.5,4,\n-2.25,5,\n30,6,\n",
        "\n\nx,y\n\n1.5,4\n\n-2.25,5\n\n30,6\n\n",
        "Marks for the term\nx,y\n1.5,4\n-2.25,5\n30,6\n",
        "Marks,\n,\nx,y\n1.5,4\n-2.25,5\n30,6\n",
        "Marks, autumn 2020\n\nx,y\n1.5,4\n-2.25,5\n30,6\n",
        "# made by hand, in May, quickly\nx,y\n1.5,4\n-2.25,5\n30,6\n",
        "# x,y\n1.5,4\n-2.25,5\n30,6\n",
        "# x y\n1.5 4\n-2.25 5\n30 6\n",
        "Marks for the term\n\nx y\n1.5 4\n-2.25 5\n30 6\n",
        "x,y\n1.5,4\n-2.25,5\n30,6\n\nSource: the register\n",
    ],
)
def test_one_table_saved_in_many_ways(saved, text):
    assert contents(saved(text)) == XY


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["Zürich", "é", "£5 – Ærø", "naïve café"])
def test_encodings(saved, encoding, word):
    assert contents(saved(f"größe,ort\n1,{word}\n2,b\n".encode(encoding))) == {"größe": [1, 2], "ort": [word, "b"]}


def test_a_named_encoding(saved, fault):
    content = "x,y\n1,猫\n2,犬\n".encode("shift_jis")
    assert contents(saved(content, encoding="shift_jis"))["y"] == ["猫", "犬"]
    assert fault(saved, content, encoding="utf-8").line == 2
    assert fault(saved, content, encoding="klingon").key == ("encoding",)


def test_random_tables_come_back_as_written(saved):
    words = ["red", "St Ives", "O'Neil", "a, b", 'say "hi"', "x;y", "<=50K", "$", "None", "two\nlines", "C:\\", "'90s"]
    words += ["a|b", "Week 1", "猫"]
    for seed in range(300):
        rng = random.Random(seed)
        n, separator, mark = rng.choice([2, 5, 70]), rng.choice(",;\t"), rng.choice(".,")
        table = {"first one": [round(rng.uniform(-50, 50), 2) for _ in range(n)]}
        for name in rng.sample(["b", "c (m)", "d, e"], rng.randint(1, 3)):
            pool = rng.sample(words, 3) if rng.random() < 0.5 else range(-5, 2000)
            table[name] = rng.choices(pool, k=n)
        table = dict(rng.sample(list(table.items()), len(table)))
        text = io.StringIO()
        writer = csv.writer(text, delimiter=separator, quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
        writer.writerow(table)
        for row in zip(*table.values(), strict=True):
            writer.writerow(str(cell).replace(".", mark) for cell in row)
        assert contents(saved(text.getvalue())) == table, seed


def test_damaged_files_give_a_table_or_a_fault():
    rng = random.Random(0)
    pieces = [*",,;\t\n\n\n  \"'#%\\{}", "1", "2.5", "1,234", "x", "y", "NA", "inf", "é", "\r", "1e999", "²", "0/0"]
    for trial in range(1500):
        start = ["", "x,y\n1,2\n", "@attribute x real\n@attribute y {1,x}\n@data\n"][trial % 3]
        text = start + "".join(rng.choices(pieces, k=rng.randint(0, 14)))
        try:
            table = read_table(text.encode(), "d.arff" if "@" in start else "d.csv")
        except Fault as fault:
            assert fault.file and fault.hint, text
        else:
            assert all(len(column.text) == len(column.values) == len(table.lines) for column in table.columns), text


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("1,2,a\n3,4,b\n5,6,a\n", ["c1", "c2", "c3"], 3),
        ("0,1\n1,0\n", ["c1", "c2"], 2),
        ("?,2\n3,4\n5,6\n", ["c1", "c2"], 3),
        ("low,yes\nhigh,no\nlow,yes\n", ["c1", "c2"], 3),
        ("wind,play\nlow,yes\nhigh,no\n", ["wind", "play"], 2),
        ('1.0  8\t"ford torino"\n2.0  6\t"amc rebel sst"\n', ["c1", "c2", "c3"], 2),
        ("week\tmark\nWeek 1\t5\nWeek 2\t6\n", ["week", "mark"], 2),
        (",x\n0,1.5\n1,2.5\n", ["c1", "x"], 2),
        ('"x" "y"\n"1" 5 6\n"2" 7 8\n"3" 9 1\n', ["c1", "x", "y"], 3),
        ("#,name,hp\n1,a,5\n2,b,6\n", ["#", "name", "hp"], 2),
        ("full name\nAnn Lee\nBo Chen\n", ["full name"], 2),
        ("Iris\n5.1,3.5,a\n4.9,3.0,a\n", ["c1", "c2", "c3"], 2),
    ],
)
def test_whether_there_is_a_header(saved, text, names, rows):
    table = saved(text).table
    assert (table.names, table.rows) == (names, rows)


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("x,y\n1,2\n3\n4,5\n", 3, "1 cell"),
        ("x,y\n1,2\n\n3,4,5\n4,5\n", 4, "3 cells"),
        ('x,y\n1,"a\nb"\n3\n4,c\n', 4, "1 cell"),
        ("1,2\n3,4,5\n6,7,8\n9,1,2\n", 1, "2 cells"),
        ("x,y\n7,2,3\n4,5,6\n7,8,9\n", 2, "3 cells"),
        ("a,b\nu,v,w\np,q,r\ns,t,u\n", 2, "3 cells"),
        ('x,y\n1,a\n2,"b\n3,c\n', 3, "quoted"),
        ("x,x\n1,2\n", 1, "two columns"),
        ("x,y\n", 1, "no rows"),
        ("x,y\n1,2\n3,4\nx,y\n5,6\n", 4, "repeats the header"),
        ("k,y\na,2\nb,4\nTotal,6\n", 4, "summary"),
        ("x,y,\n1,2,\n3,4,check\n5,6,\n", 3, "no name"),
        ("x,y\n1,2\ninf,3\n", 3, "inf"),
        ("x,y\n1,2\n1e400,3\n", 3, "limit"),
        ("x,y\n" + "1,2\n" * 30 + "1,two\n", 32, "`two`"),
        ("x;y\n1,5;1\n2,5;1\n3.5;1\n", 4, "decimal mark"),
        ("x;y\n1,234;1\n2,345;2\n", 2, "`decimal"),
        ("area;price\n50;125.000\n70;180.500\n2;950\n", 2, "`decimal"),
        ("area\tprice\n50\t125.123\n70\t180.567\n", 2, "`decimal"),
        ("area,price\n2,950\n50,125.000\n", 3, "`decimal"),
        ("x\n1,5\n2,5\n", 0, "`decimal"),
        ("0,1,2\n0.5,0.25,1\n0.1,0.2,0\n", 1, "`header"),
        ("town,2019,2020\nLeeds,5,6\nYork,7,8\n", 1, "`header"),
        ("Year,2020\nRoom,B\n\nx,y\n1,4\n2,5\n3,6\n", 1, "`header"),
        ("x,1,y\n3,4,5\n6,7,8\n", 1, "`header"),
        ("region,y\nEU,1\nNA,2\n", 3, "`gaps"),
        ("x,y\n0,kg\n1,2\n3,4\n", 2, "`kg`"),
        ("", 0, "empty"),
        ("x\0\1\2\0\0\3", 0, "not text"),
        ("x," * 3000 + "\n" + "1," * 3000, 0, "2,000 columns"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_could_be_misread_is_named_by_line(saved, fault, text, line, said):
    found = fault(lambda: saved(text).sample("regression"))
    assert (found.file, found.line) == ("d.csv", line)
    assert said in str(found)


def test_options_settle_what_is_open(saved):
    assert contents(saved("x;y\n1,234;1\n", decimal=","))["x"] == [1.234]
    assert contents(saved("x;y\n1,234;1\n", decimal="."))["x"] == [1234]
    assert contents(saved("x\n1,5\n2,5\n", decimal=",")) == {"x": [1.5, 2.5]}
    assert contents(saved("0,1,2\n5.5,6,7\n", header="true")) == {"0": [5.5], "1": [6], "2": [7]}
    assert contents(saved("a,b\nc,d\n", header="false")) == {"c1": ["a", "c"], "c2": ["b", "d"]}
    assert contents(saved("1;2;3\nx,y\n4,5\n", header="2")) == {"x": [4], "y": [5]}
    assert contents(saved("x:y\n4:5\n", separator=":")) == {"x": [4], "y": [5]}
    assert saved("region,y\nEU,1\nNA,2\n", gaps=[]).column("region").levels == ("EU", "NA")
    assert saved("x,y\n-999,1\n3,2\n", gaps="-999").column("x").missing == 1


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.234,5", "2.000", "7"], [1234.5, 2000, 7]),
        (["1,234.5", "2,000", "1,000,000"], [1234.5, 2000, 1e6]),
        (["0,125", "1,250", "1\u00a0234,5"], [0.125, 1.25, 1234.5]),
        (["1.234", "3504.", ".5"], [1.234, 3504, 0.5]),
        (["12%", "$40", "-£1.50", "1/4"], [0.12, 40, -1.5, 0.25]),
        (["1", "NA", "?", "", "None"], [1, np.nan, np.nan, np.nan, np.nan]),
    ],
)
def test_numbers_as_people_write_them(saved, cells, values):
    column = saved("x;y\n" + "".join(f"{cell};1\n" for cell in cells)).column("x")
    np.testing.assert_array_equal(column.values, values)
    assert column.text == cells


def test_slashes_in_every_cell_are_not_fractions(saved):
    assert saved("pressure,y\n120/80,1\n135/90,0\n").column("pressure").levels == ("120/80", "135/90")


def test_five_per_cent_of_text_makes_a_category(saved):
    assert saved("x,y\n" + "1,2\n" * 38 + "many,2\n" * 2).column("x").levels == ("1", "many")


def test_a_slip_in_a_column_that_is_not_used_does_no_harm(saved):
    assert saved("code,x,y\n" + "1,2,3\n" * 30 + "7b,2,3\n", features="x").sample().X.shape == (31, 1)


def test_categories(saved):
    table = saved("a,day,b\nNone,2024-01-02,e\u0301\nNA,2024-01-03,é\nSome,2024-01-04,é\n").table
    assert [(c.levels[0], len(c.levels), c.missing) for c in table.columns] == [
        ("None", 2, 1),
        ("2024-01-02", 3, 0),
        ("é", 1, 0),
    ]


@pytest.mark.parametrize("text", ["id\n007\n12e4\nNA\nab1\n", "name,id\nA,007\nB,12e4\nC,NA\nD,ab1\n"])
def test_a_roster_is_read_as_typed(text):
    ids = read_table(text.encode(), "roster.csv", as_text=True).columns[-1]
    assert (ids.name, ids.text, ids.missing) == ("id", ["007", "12e4", "NA", "ab1"], 0)


ARFF = """% weather
@RELATION w
@attribute 'the sky'{clear, 'cloudy, wet'}
@ATTRIBUTE heat REAL
@attribute play {0,1}

@data
clear, 1.5, 1 % a remark
'cloudy, wet',?,0
"""


def test_arff(saved):
    table = saved(ARFF, "d.arff").table
    assert [(c.name, c.type, c.missing) for c in table.columns] == [
        ("the sky", "category", 0),
        ("heat", "number", 1),
        ("play", "category", 0),
    ]
    assert (table.columns[0].text, list(table.lines)) == (["clear", "cloudy, wet"], [8, 9])


@pytest.mark.parametrize(
    "row",
    ["misty,1,1", "clear,hot,1", "clear,1", "clear,1,1,1", "{3 1}", "{1 1, 0 clear}", "clear,1,1,{0.5}", "'clear,1,1"],
)
def test_a_bad_arff_row(saved, fault, row):
    assert fault(saved, ARFF + row, "d.arff").line == 10


@pytest.mark.parametrize("units", ["cm,kg,", "(cm),[kg],-", "cm,,", "-,-,", "%,-,(none)"])
def test_a_row_of_units_is_skipped(saved, units):
    table = saved(f"height,weight,sex\n{units}\n170,65,f\n180,80,m\n175,72,f\n").table
    assert (list(table.lines), table.columns[0].values.tolist()) == ([3, 4, 5], [170, 180, 175])


@pytest.mark.parametrize("first", ["tall,65,f", "unknown,unknown,f", "?,?,?"])
def test_a_faulty_first_row_is_not_taken_for_units(saved, first):
    assert saved(f"height,weight,sex\n{first}\n170,65,f\n180,80,m\n175,72,f\n").table.rows == 4


def test_brackets_make_a_number_negative_unless_they_number_the_rows(saved):
    gain, item = saved('gain,item\n(1.5),(1)\n2,(2)\n"($1,200.50)",(3)\n$(4),(1)\n').table.columns
    assert gain.values.tolist() == [-1.5, 2, -1200.5, -4]
    assert item.levels == ("(1)", "(2)", "(3)")


@pytest.mark.parametrize("text", ["x,y\n1.250,1\n3.000,2\n", "x;y\n1.250;0.5\n3;2\n", "x y\n1.250 1\n3.000 2\n"])
def test_three_decimals_need_no_option_where_nothing_suggests_thousands(saved, text):
    assert contents(saved(text))["x"] == [1.25, 3]


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " "])
def test_single_quotes_are_removed(saved, separator):
    rows = [["'x'", "'the kind'"], ["1", "'Iris setosa'"], ["2", "'a, b'"], ["3", r"'it\'s'"], ["4", "'it''s'"]]
    table = saved("\n".join(map(separator.join, rows))).table
    assert table.names == ["x", "the kind"]
    assert table.columns[1].text == ["Iris setosa", "a, b", "it's", "it's"]


def test_apostrophes_are_kept(saved):
    table = saved("""x,name,era\n1,'t Hooft,'90s\n2,O'Brien,"a,'b',c"\n""").table
    assert [column.text for column in table.columns[1:]] == [["'t Hooft", "O'Brien"], ["'90s", "a,'b',c"]]


@pytest.mark.parametrize(
    ("line", "rows"),
    [
        ("1 2 yes", [("1", "2", "yes")]),
        ("1,\t2 , 'no',", [("1", "2", "no")]),
        ("1,2,yes,{3}", [("1", "2", "yes")] * 3),
        ("1 ? '?' {2} % twice", [("1", "", "?")] * 2),
        ("{1 7}", [("0", "7", "yes")]),
        ("{0 4, 2 no}, {2}", [("4", "0", "no")] * 2),
        ("1,,no", [("1", "", "no")]),
    ],
)
def test_arff_rows_are_read_as_weka_reads_them(saved, line, rows):
    header = "@relation r\n@attribute a real\n@attribute b integer [0,9]\n@attribute c {yes no '?'}\n@data\n"
    table = saved(header + line, "d.arff").table
    assert list(zip(*(column.text for column in table.columns), strict=True)) == rows
    assert table.columns[2].missing == 0


def test_arff_values_with_unquoted_spaces(saved):
    text = "@attribute a {very hot, cold}\n@attribute b real\n@data\nvery hot, 1\ncold, 2\n"
    assert saved(text, "d.arff").column("a").text == ["very hot", "cold"]


def test_full_width_digits(saved):
    assert contents(saved("x,y\n５０．５,1\n－２,2\n"))["x"] == [50.5, -2]
