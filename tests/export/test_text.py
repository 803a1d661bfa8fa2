"""What an item shows."""

import io
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

from PIL import Image

from mlreport.maths.latex import to_mathml
from mlreport.writers.quiz.html import portable

PROBLEM = """
Setup: see [](#data).[^aside]

[^aside]: An aside.

| Size | Kind |
|--:|:--|
| 1.25 | big |
| 10 | small |

Table: The data. {#data}

::: question First {#first}
Train for one epoch.
:::

::: solution
Secret one.

{% call figure(panel(points([1], [2]), x="unasked", y="y")) %}Never asked.{% endcall %}
Figure: Hidden. {#hidden}
:::

::: question Second {#second}
Go on from [](#first), but not from [](#hidden).
:::

::: answer
Weight $w_1$: {{ 111 | ask("w") }}

The point is ({{ 222 | ask("x") }}, {{ 333 | ask("y") }}).

| Row | $s^2$ | $t$ |
|---|---|---|
| one | {{ 444 | ask }} | {{ 555 | ask }} |
| two | {{ 666 | ask("cell") }} | {{ 777 | ask }} |
:::

::: solution
Secret two, in [](#plot), from [](#data).

{% call figure(panel(points([1, 2], [2, 3]), x="x", y="y")) %}Two points.{% endcall %}
Figure: A plot. {#plot}
:::
"""
# What Canvas's sanitiser keeps, of all that a bank might use. Any element may also have a style.
KEPT = dict.fromkeys(
    "p div span strong em small sup br hr ul li code pre thead tbody tr td mn mroot msqrt msub msup msubsup mtr".split()  # noqa: SIM905
) | {
    "table": "cellpadding",
    "th": "scope",
    "img": "src alt width",
    "math": "display displaystyle scriptlevel mathcolor",
    "mi": "mathvariant",
    "mtext": "mathvariant",
    "mo": "lspace rspace stretchy movablelimits minsize maxsize symmetric largeop",
    "mrow": "mathcolor",
    "mstyle": "displaystyle scriptlevel",
    "mfrac": "linethickness",
    "mover": "accent",
    "munder": "accentunder",
    "munderover": "",
    "mpadded": "width",
    "mtable": "displaystyle scriptlevel",
    "mtd": "columnalign",
}
FORMULA = (
    r"\hat y = \begin{cases} \tfrac12 & \textbf{if } s > 0 \\ \binom{n}{k} & \text{else} \end{cases} \quad"
    r"\color{red}{\sqrt{x_i^2}} + {\displaystyle \sum_{i=1}^n \left( \frac{a}{b} \right)} \{0, 1\}"
)


def test_an_item_stands_alone_and_gives_nothing_away(bank):
    w, x, y, cell = questions = bank.own_kind(PROBLEM).export()
    for question in questions:
        assert question.words.startswith(
            "Setup: see Table 1. [An aside.] Table 1 The data. Size Kind 1.25 big 10 small"
        )
        assert "First Train for one epoch. Second Go on from First, but not from (not shown here)." in question.words
        assert not re.search(r"Secret|(\d)\1\1", question.words)
        assert "Secret two, in Figure 2, from Table 1." in question.feedback
        assert "Secret one" not in question.feedback
    assert "Weight w1: ?" in w.words
    assert "<msub><mi>w</mi><mn>1</mn></msub>" in w.text
    assert "The point is (?, …)." in x.words
    assert "The point is (…, ?)." in y.words
    assert "following. Row s2 t two ? …" in cell.words


def test_figures_travel_as_small_pictures_on_white(bank):
    question = bank.own_kind(PROBLEM).export()[0]
    [content] = question.images.values()
    picture = Image.open(io.BytesIO(content))
    width = int(re.search(r'alt="Two points\." width="(\d+)"', question.feedback)[1])
    assert (picture.format, picture.convert("RGBA").getpixel((0, 0))) == ("PNG", (255, 255, 255, 255))
    assert abs(picture.width - 2 * width) <= 2
    assert picture.convert("L").getextrema()[0] < 100
    assert len(content) < 30_000


def test_a_kinds_own_image_is_carried_as_it_is(bank):
    photo = io.BytesIO()
    Image.new("RGB", (4, 4), "red").save(photo, "JPEG")
    bank.course.write("photo.jpg", photo.getvalue())
    [question] = bank.asking("{{ 1 | ask('a') }}", setup="![A red square](photo.jpg)").export()
    assert list(question.images.values()) == [photo.getvalue()]


def test_a_macro_comes_out_as_on_the_page(bank):
    bank.asking(r"$\loss$: {{ 1 | ask('a') }}", setup=r"$\loss$", macros={"loss": r"\mathbf{L}_{\theta}"})
    formulas = re.findall("<math>.*?</math>", bank.export()[0].text)
    assert formulas == ["<math><msub><mi>𝐋</mi><mi>θ</mi></msub></math>"] * 2
    assert formulas[0] in bank.course.page("e")


def test_labels_stay_text(bank):
    labels = ["$$", "<=50K", "<b>&amp;", "]]>", r"\(x\)", "{a}", "`a`", "猫"]
    blank = f"{{{{ '$$' | ask('a', choices={labels!r}) }}}}"
    [question] = bank.asking(blank, setup=f"{{{{ {labels!r} | join(' ') }}}}", title="A/B <&>").export()
    assert (sorted(question.choices), question.right) == (sorted(labels), "$$")
    assert question.words.startswith(" ".join(labels))
    assert not re.search(r"\$\$|\\\(|`a`", question.text)


def test_a_control_character_leaves_the_xml_well_formed(bank):
    [question] = bank.asking("{{ 1 | ask('a') }}", setup="{{ 'a\\x01b' }}").export()
    assert question.words.startswith("a\ufffdb")


def test_moodles_filters_find_only_the_call_for_mathjax(moodle):
    [question] = moodle.asking("{{ 1 | ask('a') }}", setup=rf"${FORMULA}$ (y) {{{{ '$$' }}}}", title="A/B").export()
    text, call = question.text.split('<span style="display:none">')
    assert text.startswith('<span class="nolink">')
    assert not set(text) & set("${}\\")
    assert call == r"\( \)</span>"
    assert question.group == "$course$/top/A//B/e/q.a"


def test_canvas_would_remove_nothing(qti):
    found = set()

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attrs):
            found.add(tag)
            assert {name for name, _ in attrs} <= {"style", *(KEPT[tag] or "").split()}, tag

    question = qti.own_kind(f"$${FORMULA}$$\n{PROBLEM}").export()[0]
    Reader().feed(question.text + question.feedback)
    assert found >= {"mtable", "mstyle", "mpadded", "img", "table"}


def test_a_formula_keeps_its_symbols_and_its_fractions():
    mathml = to_mathml(FORMULA, True, {})
    before, after = ElementTree.fromstring(mathml), ElementTree.fromstring(portable(mathml))
    assert "".join(after.itertext()) == "".join(before.itertext())
    assert [len(fraction) for fraction in after.iter("mfrac")] == [2, 2, 2]
    assert len(portable(to_mathml("a + b = c", False, {}))) < len(to_mathml("a + b = c", False, {}))


def test_a_question_too_long_for_canvas_is_left_out(qti):
    qti.asking("{{ 1 | ask('short') }}", "word " * 3300 + "{{ 2 | ask('long') }}")
    assert [question.name for question in qti.export()] == ["e.q.short, version 1"]
    assert "e.q.long: it is longer than Canvas allows" in qti.said


def test_a_course_can_reword_its_items(moodle):
    wording = """
        {% macro name(experiment, asked, version) %}{{ asked }} <{{ version }}>{% endmacro %}
        {% macro text(setup, earlier, task, prompt, rounding) %}Frage: {{ prompt }}{% endmacro %}
        {% macro feedback(solution, rounding) %}{{ solution }}{% endmacro %}
    """
    moodle.course.write("templates/quiz/item.html", wording)
    [question] = moodle.asking("x {{ 1 | ask('a') }}").export()
    assert (question.name, question.words) == ("q.a <1>", "Frage: x ?")
