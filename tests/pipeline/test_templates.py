"""What a kind's template can use, and what it may not show."""

import io
import re
from urllib.parse import unquote

import pytest
from harness import TOY, words
from pypdf import PdfReader

from mlreport.base.templates import BUILT_IN

KIND = """
from mlreport.kinds import Exact, KindOptions
from mlreport.working import given, named

class Options(KindOptions):
    values: list[Exact]

def solve(options, context):
    x = given("x", options.values)
    return {"answer": named("S", sum(x)), "doubled": named("z", 2 * x), "odd": True, "labels": {"b", "a", "c"}}
"""
QUESTION = "::: question Add {#add}\n%s\n\n:::\n\n::: solution\n{{ working(r.answer) }}\n:::\n"
MACRO = "{% macro m() %}{{ r.answer }}{% endmacro %}"


def own(course, template, values=(40, 37), options=None, **settings):
    course.write("kinds/mine.py", KIND).write("templates/kinds/mine.md", ('{% set title = "" %}' + template).encode())
    return course.experiment({"kind": "mine", "values": list(values)} | (options or {}), **settings)


def test_a_term_is_worked_in_the_template_and_a_number_in_the_result(course):
    own(course, QUESTION % "Add them.")
    assert course.result() == {"answer": 77, "doubled": [80, 74], "odd": True, "labels": ["a", "b", "c"]}
    assert "S = x₁ + x₂ = 40 + 37 = 77" in course.text()


@pytest.mark.parametrize(
    "leak",
    [
        "It is {{ r.answer }}.",
        "It is ${{ r['answer'] + 0 }}$.",
        "{% set x = r.answer %}It is {{ x }}.",
        "{% for z in r.doubled %}{{ z }} {% endfor %}",
        "{% if r.odd %}It is odd.{% endif %}",
        "{% if r.odd %}{% set word = 'odd' %}{% else %}{% set word = 'even' %}{% endif %}It is {{ word }}.",
        "{% macro m() %}{{ r.answer }}{% endmacro %}It is {{ m() }}.",
        "{% macro m() %}{{ r.answer }}{% endmacro %}It is {{ m() | text }}.",
        "{% macro m(x) %}{{ x }}{% endmacro %}It is {{ m(r.answer) }}.",
        "{% set x %}{{ r.answer }}{% endset %}It is {{ x }}.",
        "{% set n = namespace(x=0) %}{% for z in r.doubled %}{% set n.x = z %}{% endfor %}It is {{ n.x }}.",
        "{% call figure(panel(points([1], [r.answer]), x='a', y='b')) %}A point.{% endcall %}",
        "{% call figure(panel(points([1], [1]), x='a', y='b')) %}{{ r.answer }}{% endcall %}",
        "{% call(z) table(r.doubled) %}\nz | {{ z }}\n{% endcall %}",
        "{% macro m(x=r.answer) %}{{ x }}{% endmacro %}It is {{ m() }}.",
        "{% macro m() %}{{ varargs[0] }}{% endmacro %}It is {{ m(r.answer) }}.",
        "{% macro m(x) %}{% macro n() %}{{ x }}{% endmacro %}{{ n() }}{% endmacro %}It is {{ m(r.answer) }}.",
        "{% macro m() %}{{ x }}{% endmacro %}{% set x = r.answer %}It is {{ m() | text }}.",
        "{% macro m() %}{{ caller(r.answer) }}{% endmacro %}{% call(x) m() %}It is {{ x }}.{% endcall %}",
        "{% filter text %}It is {{ r.answer }}.{% endfilter %}",
        "{% set n = namespace(x=0) %}{% for _ in [1, 2] %}{{ n.x }}{% set n.x = r.answer %}{% endfor %}",
        "{% for x in [76, 77] if x == r.answer %}It is {{ x }}.{% endfor %}",
        "{% for x in [77, 78] %}{{ x }}{% if x == r.answer %}{% break %}{% endif %}{% endfor %}",
        "{% for z in r.doubled %}{{ loop.length }}{% endfor %}",
        "{% set a, b = r.answer, g.values[0] %}It is {{ a }}.",
        "It is ${{ r.doubled[0] | text | name }}$.",
    ],
)
def test_a_result_outside_a_solution_is_refused_while_solutions_are_held(course, leak):
    fault = own(course, QUESTION % leak, solutions="hidden").fault("build", "--format", "html")
    assert fault.startswith(("templates/kinds/mine.md:2: this shows a result", "templates/kinds/mine.md:3: this shows"))
    assert not course.site.exists()


@pytest.mark.parametrize(
    ("other", "leak"),
    [
        ("{{ r.answer }}", "{% include OTHER %}"),
        ("{{ x }}", "{% set x = r.answer %}{% include OTHER %}"),
        ("It is odd.", "{% if r.odd %}{% include OTHER %}{% endif %}"),
        ("{% set x = r.answer %}", "{% from OTHER import x %}It is {{ x }}."),
        (
            "{% macro m() %}{{ x }}{% endmacro %}",
            "{% set x = r.answer %}{% import OTHER as o with context %}{{ o.m() }}",
        ),
        (MACRO, "{% import OTHER as o %}It is {{ o.m() | text }}."),
        (MACRO, "{% import OTHER as o %}{% call figure(panel(x='a', y='b')) %}{{ o.m() }}{% endcall %}"),
        (MACRO, "{% import OTHER as o %}{% call figure(panel(x=o.m(), y='b')) %}A point.{% endcall %}"),
        (MACRO, "{% import OTHER as o %}{% set title = o.m() %}"),
        ("", "Choose.\n:::\n\n::: answer\n{{ r.answer | ask('sum', [r.doubled[0] - 3, 1]) }}"),
    ],
)
def test_a_result_is_refused_through_another_template_or_as_a_choice(course, other, leak):
    own(course, QUESTION % leak.replace("OTHER", "'kinds/other.md'"), solutions="hidden")
    assert "this shows a result" in course.write("templates/kinds/other.md", other).fault()


def test_givens_pass_beside_a_result_and_through_another_template(course):
    question = "{% set a, b = r.answer, g.values[0] %}{% import 'kinds/other.md' as o %}{{ o.word }} {{ b }}."
    own(course, QUESTION % question, solutions="hidden")
    assert "First 40." in words(course.write("templates/kinds/other.md", "{% set word = 'First' %}" + MACRO).page("e"))


def test_what_is_asked_or_declared_is_not_a_leak(course):
    template = """\
{% macro blank(x) %}Value: {{ x | ask }}{% endmacro %}
{% set total = r.answer %}
::: question Add {#add}
There are {{ r.doubled | length | given }}.
:::

::: answer
{% for x, z in zip(g.values, r.doubled) %}
Twice {{ x }}: {{ z | ask }}

{% endfor %}
{{ blank(total) }}
:::

::: solution
{% if r.odd %}It is {{ total }}.{% endif %}

:::
"""
    page = words(own(course, template, solutions="hidden").page("e"))
    assert "There are 2." in page
    assert "77" not in page


def test_a_released_guide_may_show_results_anywhere(course):
    assert "It is 77." in words(own(course, QUESTION % "It is {{ r.answer }}.").page("e"))


def test_a_long_table_is_abridged_and_says_so(course):
    table = "{% call(x) table(g.values) %}\n{% for k in range(14) %}\nby {{ k }} | {{ x * k }}\n{% endfor %}\n{% endcall %}\nTable: Products."
    [found] = own(course, table, range(1, 101)).tree().find("table")
    rows = [row.words().split() for row in found.find("row")]
    assert (len(rows), rows[-1][-3:]) == (18, ["⋯", "1200", "1300"])
    assert "84 rows. The horizontal dots stand for 5 columns." in found.child("caption").words()


def test_long_lists_and_passages_are_abridged(course):
    text = own(course, "{{ g.values | listed('value') }}.\n\n{{ working(r.doubled) }}", range(1, 21)).text()
    assert text.startswith("values 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 and 10 more.")
    assert text.endswith("z₃ = 2x₃ = 2 × 3 = 6 And likewise for 16 more. z₂₀ = 2x₂₀ = 2 × 20 = 40")


def test_givens_are_shown_as_typed_and_close_values_apart(course):
    template = "{{ g.values }} {{ r.doubled | distinct | join }} {{ 0.07 | percent }} {{ 0.08 | percent }}"
    text = own(course, template, ["51.507351", "51.509865"]).text()
    assert text == "(51.507351, 51.509865) 103.01, 103.02 7% 8%"


def test_a_course_has_its_own_words(course):
    template = (
        "An example, for example. Examples have {{ 2 | plural('feature') }}; {{ g.title }}.\n\n# Features {#features}"
    )
    vocabulary = {"example": "sample", "feature": "quantity"}
    own(course, template, options={"title": "my example"}, conventions={"vocabulary": vocabulary})
    assert course.text() == "A sample, for example. Samples have 2 quantities; my example. Quantities"
    assert course.tree().find("heading")[0].attrs["id"] == "e.features"


def test_prose_stays_between_the_chosen_questions(course):
    template = "".join(f"::: question {{#{name}}}\nAsk {name}.\n:::\n\nAfter {name}.\n\n" for name in "abc")
    assert own(course, template, options={"questions": ["a", "c"]}).text() == "Ask a. After a. After b. Ask c. After c."


def test_a_stale_copy_of_a_template_gets_one_error(course):
    course.write("config.yaml", TOY).write("templates/kinds/perceptron.md", "::: solution\n{{ w.before.right }}\n:::")
    fault = course.fault()
    assert fault.startswith("templates/kinds/perceptron.md:1: this is a copy of an earlier version")
    assert fault.count("hint:") == 1
    current = (BUILT_IN / "kinds/perceptron.md").read_text(encoding="utf-8")
    assert "Das Perzeptron" in course.write("templates/kinds/perceptron.md", current + "Das Perzeptron").text(
        "one_epoch"
    )
    assert course.write("templates/kinds/perceptron.md", "Only {{ g.epochs }}.").text("one_epoch").endswith("Only 1.")


GIVENS = "{% call(x) table(g.values, whole=true) %}\nx | {{ x }}\nname | {{ '=A1' }}\n{% endcall %}\nTable: Data.\n\nAfter.\n"


@pytest.mark.parametrize(("count", "last"), [(40, "paragraph"), (41, "table")])
def test_a_long_table_of_givens_is_whole_and_goes_at_the_end(course, count, last):
    tree = own(course, GIVENS, range(count)).tree()
    assert (len(tree.find("row")), tree.children[-1].kind) == (count + 1, last)


def test_a_very_long_table_of_givens_is_attached(course):
    values = [f"-{number}.123456789" for number in range(1, 1200)]
    own(course, GIVENS, values, guides=["g.md"]).write("g.md", "# G\n\n{{ e }}\n\n{{ e }}")
    site, expected = course.build(), ["\ufeffx,name", *(f"{value},'=A1" for value in values)]
    [[in_pdf]] = PdfReader(io.BytesIO(site["g.pdf"])).attachments.values()
    on_page = re.search('href="data:text/csv;charset=utf-8,([^"]*)', site["g.html"].decode())[1]
    assert in_pdf.decode().splitlines() == unquote(on_page).splitlines() == expected
