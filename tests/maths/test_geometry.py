"""Where the ink of a formula falls, in each engine. A base is red, its neighbour blue, and the rest is black."""

import numpy as np
import pytest
from engines import ENGINES, open_tab
from harness import Course

BASE = r"\textcolor{#ff0000}{a + b + c}"
SHORT = r"\textcolor{#ff0000}{xyz}"
TALL = r"\textcolor{#ff0000}{\begin{matrix} 1 \\ 2 \\ 3 \\ 4 \end{matrix}}"
ABOVE = [rf"\overbrace{{{BASE}}}", rf"\overline{{{BASE}}}", rf"\overrightarrow{{{BASE}}}"]
ABOVE += [rf"\widehat{{{SHORT}}}", rf"\widetilde{{{SHORT}}}"]
BELOW = [rf"\underbrace{{{BASE}}}", rf"\underline{{{BASE}}}", rf"\xrightarrow{{{BASE}}}"]
ACCENTS = [rf"\{name}{{\textcolor{{#ff0000}}{{x}}}}" for name in ("hat", "bar", "tilde", "dot", "vec")]
BRACKETS = [rf"\left{one} {TALL} \right{other}" for one, other in ("()", "[]", "||", (r"\{", r"\}"), (r"\|", r"\|"))]
BRACKETS += [r"\left[ \textcolor{#ff0000}{\sum_{i=1}^n x_i} \right]"]
BOXED = rf"\boxed{{{BASE}}}"
STRUCK = rf"\cancel{{{BASE}}}"
NEIGHBOURS = [
    rf"\begin{{aligned}} \textcolor{{#ff0000}}{{{left}}} &\textcolor{{#0000ff}}{{{{}}= u + v}} \end{{aligned}}"
    for left in (r"g_t", r"\frac{\partial J}{\partial w}", r"P(A_1 = 1)", r"\frac{d}{dz}\left[\log(1 + z^{10})\right]")
]
FORMULAS = [*ABOVE, *BELOW, *ACCENTS, *BRACKETS, BOXED, STRUCK, *NEIGHBOURS]
PLACES = """[...document.querySelectorAll(".formula")].map((formula) => formula.getBoundingClientRect())
    .map((box) => [box.left, box.top, box.right, box.bottom])"""
STYLE = "body { font-size: 24px } .formula { background: none } math { --maths-tint: 100% }"
SLACK = 6  # pixels, a quarter of an em


class Ink:
    def __init__(self, pixels):
        rows, columns = np.nonzero(pixels)
        self.left, self.right, self.top, self.bottom = columns.min(), columns.max(), rows.min(), rows.max()
        self.width, self.height = self.right - self.left, self.bottom - self.top


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("geometry")).write("templates/custom.css", STYLE)
    course.guide("".join(f"$${latex}$$\n\n" for latex in FORMULAS)).page()
    return course.site / "g.html"


@pytest.fixture(scope="module", params=ENGINES)
def ink(request, page):
    """A function from a formula and a colour to the bounds of its ink of that colour."""
    with open_tab(request.param) as tab:
        tab.open(page, height=4000)
        screenshot, places = tab.screenshot(), dict(zip(FORMULAS, tab.evaluate(PLACES), strict=True))

    def bounds(latex, colour):
        red, green, blue = np.asarray(screenshot.crop(places[latex]), dtype=int).transpose(2, 0, 1)
        grey = (abs(red - blue) < 30) & (abs(red - green) < 30) & (green < 190)
        return Ink({"red": (red > 230) & (blue < 130), "blue": (blue > 230) & (red < 130), "black": grey}[colour])

    return bounds


@pytest.mark.parametrize("latex", ABOVE + BELOW)
def test_a_mark_spans_its_base_and_keeps_clear_of_it(ink, latex):
    base, mark = ink(latex, "red"), ink(latex, "black")
    assert mark.left <= base.left + SLACK and mark.right >= base.right - SLACK
    assert abs((mark.left + mark.right) - (base.left + base.right)) <= 2 * SLACK
    gap = base.top - mark.bottom if latex in ABOVE else mark.top - base.bottom
    assert 0 < gap <= 2 * SLACK


@pytest.mark.parametrize("latex", ACCENTS)
def test_an_accent_sits_on_its_letter(ink, latex):
    base, mark = ink(latex, "red"), ink(latex, "black")
    assert base.left <= (mark.left + mark.right) / 2 <= base.right
    assert 0 < base.top - mark.bottom <= 1.5 * SLACK


@pytest.mark.parametrize("latex", BRACKETS)
def test_brackets_grow(ink, latex):
    base, brackets = ink(latex, "red"), ink(latex, "black")
    assert brackets.height >= 0.85 * base.height
    assert brackets.left < base.left and brackets.right > base.right


def test_a_box_surrounds_its_contents_evenly(ink):
    base, box = ink(BOXED, "red"), ink(BOXED, "black")
    margins = [base.left - box.left, box.right - base.right, base.top - box.top, box.bottom - base.bottom]
    assert all(3 <= margin <= 2 * SLACK for margin in margins), margins


def test_a_strike_crosses_its_base(ink):
    base, strike = ink(STRUCK, "red"), ink(STRUCK, "black")
    assert abs(strike.left - base.left) <= SLACK and abs(strike.right - base.right) <= SLACK


@pytest.mark.parametrize("latex", NEIGHBOURS)
def test_the_sides_of_an_alignment_do_not_overprint(ink, latex):
    assert 2 < ink(latex, "blue").left - ink(latex, "red").right <= 3 * SLACK
