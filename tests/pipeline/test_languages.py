"""A course's language: its phrases, dates, plurals and decimal mark, and a paper with no English on it."""

import csv
import io
import json
import re
import subprocess
import sys

import pytest
import yaml
from harness import pdf_text, words
from pypdf import PdfReader

from mlreport.base.language import PLURAL_FORMS, customs
from mlreport.base.templates import BUILT_IN
from mlreport.figures import fonts
from mlreport.maths.commas import with_commas, with_semicolons

LANGUAGES = ("de", "es", "fr", "zh")


def phrases(name):
    return yaml.load((BUILT_IN / name).read_text(encoding="utf-8"), yaml.BaseLoader)


def article(page):
    return words(re.search("(?s)<article>.*</article>", page)[0])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("file", ["words.yaml", "speech.yaml", "terms.yaml"])
def test_each_language_has_every_phrase_with_the_same_slots(language, file):
    def slots(some):
        return {name: sorted(re.findall(r"\{\w+\}", phrase)) for name, phrase in some.items()}

    from_babel = customs(language) if file == "words.yaml" else {}
    assert slots(from_babel | phrases(f"languages/{language}/{file}")) == slots(phrases(file))


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["1 March 2027", "[1 mark]", "[1.5 marks]", "“so”", "0.25"]),
        ("en-US", ["March 1, 2027", "[1.5 marks]", "0.25"]),
        ("de", ["1. März 2027", "[1 Punkt]", "[1,5 Punkte]", "„so“", "0,25", "Aufgabe 1"]),
        ("de-CH", ["[1.5 Punkte]", "0.25"]),
        ("fr", ["1 mars 2027", "[1,5 point]", "2,5 points", "« so »", "0,25"]),
        ("es", ["1 de marzo de 2027", "[1,5 puntos]", "«so»", "0,25"]),
        ("zh-CN", ["2027年3月1日", "[1.5 分]", "第 1 题", "0.25"]),
        ("nl", ["1 maart 2027", "Question 1", "0,25"]),
        ("tlh", ["March 1, 2027", "Question 1", "0.25"]),
    ],
)
def test_dates_plurals_and_marks(course, language, expected):
    guide = (
        '---\ndate: 2027-03-01\n---\n::: question {marks=1}\n"so" {{ 1 / 4 }}\n:::\n::: question {marks=1.5}\nB\n:::\n'
    )
    text = words(course.guide(guide, f"language: {language}\n").page())
    assert [one for one in expected if one not in text] == []


def test_a_course_overrides_its_language(course):
    guide = "---\ndate: 2027-01-05\n---\n::: question {marks=1}\n{{ 1 / 4 }}\n:::\n"
    own = 'decimal_mark: "."\nmonth_1: Jänner\nmarks: "{count} BE"\n'
    text = words(course.guide(guide, "language: de\n").write("templates/words.yaml", own).page())
    assert all(one in text for one in ("5. Jänner 2027", "[1 BE]", "0.25", "Aufgabe 1"))
    course.write("templates/words.yaml", "question: Q\ndecimal_mark: comma\n")
    assert "words.yaml:2" in course.fault()


def test_a_course_supplies_its_own_plural_forms(course):
    assert "few" in PLURAL_FORMS
    own = 'marks_one: "{count} punkt"\nmarks_few: "{count} punkty"\nmarks: "{count} punktów"\n'
    guide = "".join(f"::: question {{marks={marks}}}\nA\n:::\n" for marks in (1, 3, 5))
    text = words(course.guide(guide, "language: pl\n").write("templates/words.yaml", own).page())
    assert re.findall(r"\[(.*?)\]", text) == ["1 punkt", "3 punkty", "5 punktów"]


def test_the_decimal_comma_reaches_what_is_computed_and_not_what_is_typed(course):
    guide = r"""
    Version 2.5, 3.5: {{ one_epoch.given.weights }}, {{ 0.125 | percent }}.

    $(\val{one_epoch.given.weights[0]}, \val{one_epoch.given.weights[1]}) + f(x, 1.5) + 0{,}75^2$

    | a |
    |---|
    | {{ 0.125 }} |
    | {{ 12.5 }} |
    """
    page = course.guide(guide, "language: de\n").page()
    assert "Version 2.5, 3.5: (0,2; −0,4; 0,1), 12,5%." in article(page)
    assert "(0,2;−0,4)+f(x,1.5)+0,752" in article(page)
    assert "<mn>0,2</mn>" in page and "<msup><mn>0,75</mn>" in page
    assert '--pad:2ch">12,5<' in page


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (r"\max(0, 1.5)", r"\max(0; 1{,}5)"),
        (r"( {0.5} , x)", r"( {0{,}5} ; x)"),
        (r"(\frac{1}{3}, -\frac{1}{2})", r"(\frac{1}{3}; -\frac{1}{2})"),
        (r"P(A, B) + f(x_1, x_{2}, y) + w_{1,2}", None),
        (r"\text{v1.2, 3} \\[0.3em] 1\, 2", None),
    ],
)
def test_commas_in_formulas(written, expected):
    assert with_commas(written) == with_commas(with_commas(written)) == (expected or written)


def test_indices_keep_their_commas():
    assert with_semicolons(r"w_{\val{a.i},\val{a.j}} (x,\val{a.b})") == r"w_{\val{a.i},\val{a.j}} (x;\val{a.b})"


def test_ticks_have_the_comma(course, monkeypatch):
    drawn = []
    monkeypatch.setattr("mlreport.figures.plot.draw_axes", lambda _c, _v, across, up: drawn.extend(across[1] + up[1]))
    course.guide("{{ toy.plot }}", "language: fr\n").page()
    assert "0,5" in drawn and not any("." in name for name in drawn)


def test_what_programs_read_keeps_the_point(course):
    course.guide("{{ one_epoch }}", "language: de\n")
    assert course.result("one_epoch")["weights"] == [0.2, -0.2, 0.3]
    course.ok("sheets", "g", "--count", "1", "-o", course.root / "out")
    (row,) = csv.DictReader(io.StringIO((course.root / "out/key.csv").read_text("utf-8-sig")))
    assert any("." in cell for cell in row.values()) and not any("," in cell for cell in row.values())
    course.ok("export", "moodle", "one_epoch", "--count", "1", "-o", course.root / "bank/bank.xml")
    bank = next((course.root / "bank").rglob("*.xml")).read_text("utf-8")
    assert "nur das Folgende" in bank and "For this quiz" not in bank
    keys = re.findall(r'<answer fraction="100"[^>]*>\s*<text>([-\d.,]+)</text>', bank)
    assert any("." in key for key in keys) and not any("," in key for key in keys)


@pytest.mark.parametrize(
    ("language", "last"),
    [
        ("de", "Keine der genannten"),
        ("fr", "Aucune de ces réponses"),
        ("es", "Ninguna de las anteriores"),
        ("zh", "以上都不对"),
    ],
)
def test_none_of_the_above_keeps_its_place(course, language, last):
    from mlreport.document.blocks.choices import shuffle
    from mlreport.document.tree import Node, text

    theme = course.guide("A", f"language: {language}\n")._loaded()[1]["theme"]
    orders = set()
    for student in range(12):
        choices = Node("choices", [Node("option", [text(one)]) for one in ("p", "q", "r", last)])
        shuffle(choices, theme["words"], str(student))
        orders.add(tuple(option.words() for option in choices.children))
    assert len(orders) > 1 and {order[-1] for order in orders} == {last}


def test_english_and_unchanged_builds_do_not_load_babel(course):
    def loads_babel():
        build = f"main(['build', '--format', 'html', '-c', {json.dumps(str(course.config))}])"
        code = f"import sys; from mlreport.cli.main import main; {build}; print('babel' in sys.modules)"
        return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()[-1]

    course.guide("::: question {marks=2}\nA\n:::\n")
    assert loads_babel() == "False"
    course.guide("::: question {marks=2}\nA\n:::\n", "language: de\n")
    assert [loads_babel(), loads_babel()] == ["True", "False"]


# Every word that the author writes is made of q, so any other word on the paper is mlreport's.
EXAM_CONFIG = """
title: Qq
guides: [g.md]
datasets:
  qq: {columns: [qqa, qqb, qqy], rows: [[0.5, 1, qqp], [1.5, 2, qqp], [3, 2.5, qqn], [4, 0.5, qqn], [2, 4, qqn]]}
  qqq: {columns: [qqa, qqy], rows: [[0, 0.5], [1, 1.5], [2, 4.5]]}
experiments:
  a: {kind: perceptron, dataset: qq, weights: [0.2, -0.4, 0.1], learning_rate: 0.2, epochs: 1}
  b: {kind: knn, dataset: qq, k: 3, query: [2, 2]}
  c: {kind: decision_tree, dataset: qq}
  d: {kind: naive_bayes, dataset: qq, likelihood: gaussian, query: [2, 2]}
  e: {kind: least_squares, dataset: qqq}
  f: {kind: metrics, matrix: [[30, 6], [10, 154]]}
  g: {kind: calculation, given: {x: [0.5, 2]}, steps: {m: mean(x), z: 1 if m > 1 else 0}}
"""
EXAM = """---
layout: exam
date: 2027-03-01 09:30
duration: 60 qq
instructions: Qq.
---
# Qq
::: question Qq {marks=1.5}
{{ qq.table }}

{{ qq.plot }}

{{ qqq.table }}
:::
::: choices {type=true-false}
- [x] Qq
:::
::: hint
Qq.
:::
::: question {marks=2}
Qq $\\hat y \\le \\frac{1}{x^2}$.
:::
::: solution
"""


def alt_texts(pdf):
    reader, found = PdfReader(io.BytesIO(pdf)), []
    waiting = [reader.trailer["/Root"]["/StructTreeRoot"]]
    while waiting:
        item = waiting.pop().get_object()
        if isinstance(item, list):
            waiting += item
        elif isinstance(item, dict):
            found += [str(item["/Alt"])] if "/Alt" in item else []
            waiting += [item["/K"]] if "/K" in item else []
    return " ".join(found)


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_exam_has_no_english_on_it(course, language):
    if language == "zh":
        try:
            fonts.covering(set("题样"), fonts.Files(course.root), language)
        except fonts.MissingGlyphs:
            pytest.skip("no Chinese font is installed")
    course.write("config.yaml", EXAM_CONFIG + f"language: {language}\n").write("g.md", "Qq")
    offered = [one for name in "abcdefg" for one in re.findall(r"\w\.equations\.\w+", course.ok("list", name))]
    assert {one[0] for one in offered} == set("abcdefg")
    course.write("g.md", EXAM + "".join(f"{{{{ {one} }}}}\n\n" for one in offered) + ":::\n")
    course.ok("build", "--staff", "-o", course.root / "staff")
    supplied = [phrases(f"languages/{language}/{file}") for file in ("words.yaml", "speech.yaml", "terms.yaml")]
    in_language = " ".join(phrase for some in [*supplied, customs(language)] for phrase in some.values())
    allowed = set(re.findall(r"[^\W\d_]+", re.sub(r"\{\w+\}", "", in_language).lower()))
    allowed |= {"log", "exp", "max", "det", "sse", "sst", "mse", "utc"}
    for name in ("g-questions.pdf", "g.pdf"):
        pdf = (course.root / "staff" / name).read_bytes()
        alt = alt_texts(pdf)
        assert "qqa" in alt
        said = re.findall(r"(?<![^\W\d_])[a-zà-ÿœ]{3,}(?![^\W\d_])", f"{pdf_text(pdf)} {alt}".lower())
        assert {word for word in said if "qq" not in word} - allowed == set()
        assert language == "zh" or not re.search(r"\d\.\d", alt + pdf_text(pdf))
