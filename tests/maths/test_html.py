import re

from fontTools.ttLib import TTFont

from mlreport.base.templates import BUILT_IN
from mlreport.maths.html import to_html
from mlreport.maths.latex import text, to_mathml
from mlreport.maths.marks import SPACING

MARKS = str.maketrans(SPACING)


def html(latex, display=False):
    return to_html(to_mathml(latex, display, {}))


def letters(markup):
    return re.sub(r"<[^>]*>|[\xa0 \ufe00\ufe01]", "", markup)


def test_a_worked_line_breaks_outside_brackets_and_products():
    pieces = html(r"w \leftarrow w + \eta(y - 1) = -0.4 \times (1 - 0)").split("<wbr>")
    assert list(map(letters, pieces)) == ["w←", "w+", "η(y−1)=", "−0.4×(1−0)"]


def test_short_formulas_stay_whole():
    assert html("x = 1").count("<math") == 1
    assert html("a + b = c + d", display=True).count("<math") == 1


def test_a_long_displayed_formula_may_break_before_its_signs():
    terms = html(r"J = 0.125 \times (1.5 - 1) + 0.25 \times (2.5 - 1) - 0.5 \times (3.5 - 1) = 7", display=True)
    assert list(map(letters, terms.split("<wbr>"))) == ["J", "=0.125×(1.5−1)", "+0.25×(2.5−1)", "−0.5×(3.5−1)", "=7"]


def test_only_what_cannot_break_scrolls_and_the_keyboard_reaches_it():
    long = " + ".join("x" * 30)
    for shape in ("SUM", r"\left(SUM\right)^2", r"\left(\frac12 SUM\right)", r"\displaystyle SUM", r"\text{SUM}"):
        assert "tabindex" not in html(shape.replace("SUM", long))
    assert html(rf"\frac{{{long}}}{{2}}").count('tabindex="0"') == 1


def test_breaking_loses_nothing(formulas):
    for latex in formulas:
        mathml = to_mathml(latex, False, {})
        assert letters(to_html(mathml)).translate(MARKS) == letters(mathml).translate(MARKS)


def test_labels_are_escaped():
    assert "<script" not in html(text("<script>alert(1)</script>"))


def test_the_stylesheet_knows_every_class(formulas, template):
    used = {name for latex in formulas for name in re.findall(r"\bmaths-[a-z]+", html(latex))} - {"maths-tint"}
    assert used
    assert used <= set(re.findall(r"\.(maths-[a-z]+)", template("site/maths.css")))


def test_the_font_can_set_maths():
    font = TTFont(BUILT_IN / "site/vendor/maths.woff2")
    assert font["name"].getBestFamilyName() == "STIX Two Math"
    assert "MATH" in font
    assert set(map(ord, "𝑥𝜃𝐰ℝ𝒩∑∫√⏟‖⟨≈⊤∇")) <= set(font.getBestCmap())
