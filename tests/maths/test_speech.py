import re

import pytest
import yaml

from mlreport.maths.latex import to_mathml
from mlreport.maths.speech import plain, spoken


@pytest.fixture(scope="module")
def words(template):
    return yaml.load(template("speech.yaml"), yaml.BaseLoader)


@pytest.mark.parametrize(
    ("latex", "said"),
    [
        (r"\theta_1 = -0.2", "theta sub 1 equals minus 0.2"),
        (r"\hat y^2 \le \frac12", "y hat squared is at most 1 over 2"),
        (r"\frac{a + b}{2} c", "the fraction a plus b over 2, end of fraction, c"),
        (r"\sum_{i=1}^n x^{(i)}", "the sum from i equals 1 to n of x superscript i"),
        (r"\mathbf{w}^\top x", "bold w transpose x"),
        (r"\max_k p \phantom{q}", "max over k of p"),
        (r"\text{{base}}_1", "base sub 1"),
        ("", "empty formula"),
        (r"\quad", "empty formula"),
    ],
)
def test_spoken(latex, said, words):
    assert spoken(to_mathml(latex, True, {}), words) == said


def test_every_word_comes_from_the_template(words):
    translated = {key: " ".join(["語", *re.findall(r"\{\w+\}", value)]) for key, value in words.items()}
    latex = r"""\sum_1^2 \frac{\sqrt[3]{\hat\theta}}{\sqrt{1 + 2}} \binom12 \bm\alpha^{2 + \beta} \cancel{1}
        \underbrace{1}_2 \overset{1}{=} \begin{pmatrix} 1 & 2 \end{pmatrix} \\ \overline\mu_{1 + 2}"""
    assert not re.search("[A-Za-z]", spoken(to_mathml(latex, True, {}), translated))


@pytest.mark.parametrize(
    ("latex", "line"),
    [
        (r"\theta_1 = -0.2", "θ₁ = −0.2"),
        (r"x^2 + \frac ab", "x² + a/b"),
        (r"\frac{a + b}{2n}", "(a + b)/(2n)"),
        (r"\frac12 (x)", "(1/2)(x)"),
        (r"\hat y = \mathbf w^\top x", "ŷ = wᵀx"),
        (r"e^{-z} \sqrt{x + 1}", "e^(−z)√(x + 1)"),
        (r"\log_2 n, \text{ say}", "log₂ n, say"),
    ],
)
def test_plain(latex, line):
    assert plain(to_mathml(latex, True, {})) == line
