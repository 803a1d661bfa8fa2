import random
import string
from xml.etree.ElementTree import fromstring

import pytest

from mlreport.base.faults import Fault
from mlreport.maths.latex import check_macros, text, to_mathml
from mlreport.maths.tree import content, gaps


def tree(latex, display=True, **macros):
    return fromstring(to_mathml(latex, display, macros))


def refusal(latex, **macros):
    with pytest.raises(Fault) as caught:
        to_mathml(latex, True, macros)
    return caught.value


def test_formulas_are_xml_without_ids(formulas):
    for latex in formulas:
        assert not [node for node in tree(latex).iter() if "id" in node.attrib or node.tag == "annotation"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"\mbox{if}", r"\text{if}"),
        (r"a \newline b", r"\begin{gathered} a \\ b \end{gathered}"),
        (r"a &= b \\ &= c", r"\begin{aligned} a &= b \\ &= c \\ \end{aligned}"),
        (r"\begin{align} a &= b \label{x} \nonumber \end{align}", r"\begin{aligned} a &= b \end{aligned}"),
        (r"\begin{equation} a \end{equation}", "a"),
        (r"\min_{a \\ b} x", r"\min_{\substack{a \\ b}} x"),
        (r"\tag{2} a", r"a \qquad \text{(2)}"),
        ("θ₁ − ŷ ≈ x⁻² × √12", r"\theta_1 - \hat y \approx x^{-2} \times \sqrt{12}"),
        (r"\text{if $x$ is}", r"\text{if } x \text{ is}"),
        (r"\text{\bf a}", r"\textbf{a}"),
        ("x^{'}", "x'"),
        (r"\eta* r \hspace*{1em}", r"\eta \ast r \quad"),
        (r"\log{x}", r"\log x"),
        ("a % the answer is 42\n + b", "a + b"),
        (r"\def\n#1{\|#1\|} \n{x}", r"\|x\|"),
        (r"\newcommand{\p}[2][2]{#2^#1} \p x \p[3] y", "x^2 y^3"),
    ],
)
def test_two_ways_of_typing_agree(typed, meant):
    assert to_mathml(typed, True, {}) == to_mathml(meant, True, {})


def test_room_under_a_row_is_not_printed():
    assert content(tree(r"\begin{matrix} a \\[4pt] b \\ [c] \end{matrix}")) == "ab[c]"


def test_a_zero_vector_is_bold():
    assert content(tree(r"\bm{0}")) == "𝟎"


@pytest.mark.parametrize(
    ("latex", "spaced"),
    [
        ("a - b", True),
        ("a = -b", False),
        (r"\begin{matrix} a & -b \end{matrix}", False),
        (r"\begin{aligned} a & -b \end{aligned}", True),
    ],
)
def test_minus_is_a_sign_or_an_operator(latex, spaced):
    (minus,) = (node for node in tree(latex).iter("mo") if node.text == "−")
    assert (gaps(minus) != (0, 0)) == spaced


def test_mathop_takes_limits_in_a_display_only():
    latex = r"\mathop{\mathrm{argmin}}_w"
    assert tree(latex).find("munder") is not None
    assert tree(latex, display=False).find("msub") is not None


def test_any_string_survives_as_text():
    chance = random.Random(0)
    made = ["".join(chance.choices(string.punctuation + "ab  日é", k=8)) for _ in range(300)]
    for label in ["$", "$$", "<=50K", "a--b", "``x''", r"\alpha", "5% & more", "  ", "", "日本語", "x²", *made]:
        assert content(tree(text(label))) == label
        assert not set("$|%") & set(text(label))


def test_macros_take_arguments_and_override():
    macros = {"norm": r"\lVert #1 \rVert", r"\vec": r"\mathbf{#1}", "blue": r"\textcolor{#3366cc}{#1}"}
    check_macros(macros)
    meant = r"\textcolor[HTML]{3366cc}{\lVert \mathbf{w} \rVert}"
    assert to_mathml(r"\blue{\norm{\vec w}}", True, macros) == to_mathml(meant, True, {})


def test_each_bad_macro_is_named():
    bad = {"loop": r"x\loop", "typo": r"\thetta", "open": r"\frac{1", "a b": "x", "tab": "\theta"}
    with pytest.raises(Fault) as caught:
        check_macros({"fine": "x", "fragment": r"\mathbf", **bad})
    assert [fault.key for fault in caught.value.each()] == [(name,) for name in bad]


def test_an_unknown_command_has_its_line_and_a_guess():
    fault = refusal("θθθ + % note\n\\pair{a}{b} +\n\\lamda", pair="(#1,\n#2)")
    assert (fault.line, fault.cause) == (2, r"`\lamda` is not a known command")
    assert r"did you mean `\lambda`?" in fault.hint


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\frac{a", "never closed"),
        (r"\frac{a}", "lacks an argument"),
        ("x^2^3", "two superscripts"),
        (r"\left( a", r"no `\right`"),
        (r"\sqrt{a \\ b}", "cannot stand inside"),
        (r"\begin{cases} a \end{matrix}", "is ended by"),
        ("\x08eta", "U+0008"),
        ("{" * 5000 + "}" * 5000, "nested"),
        (r"\sqrt" * 500 + " x", "nested"),
        (r"\not" * 9000 + "=", "commands"),
        (r"\def\a#1{#1#1}" + r"\a{" * 40 + "x" + "}" * 40, "expands"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(latex, cause):
    fault = refusal(latex)
    assert cause in fault.cause
    assert fault.hint
