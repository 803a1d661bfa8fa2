import random
from xml.etree.ElementTree import fromstring

import pytest

from mlreport.maths.breaking import LINE, broken
from mlreport.maths.latex import to_mathml
from mlreport.maths.tree import content, width

SHAPES = [
    "J = SUM = 3",
    r"\frac{SUM}{SUM}",
    r"\sqrt{\frac{1}{8}\left[SUM\right]}",
    r"\left(SUM\right)^2",
    r"\underbrace{SUM}_{n}",
    r"\boxed{SUM}",
    r"\textcolor{red}{SUM}",
    r"\begin{aligned} P(a \mid b) &= SUM \\ &= 2 \end{aligned}",
    r"\begin{aligned} SUM &= SUM \end{aligned}",
    r"\begin{gathered} SUM \\ 2 \end{gathered}",
    r"f = \begin{cases} SUM & x > 0 \\ 0 & x \le 0 \end{cases}",
]


def letters(root):
    return content(root).replace(" ", "")


@pytest.mark.parametrize("shape", SHAPES)
def test_every_line_fits_and_nothing_is_lost_or_moved(shape):
    generator = random.Random(shape)
    for count in (8, 15, 40):
        terms = (
            rf"{generator.random():.4f} \times ({generator.randrange(999)} - \text{{net pay}})" for _ in range(count)
        )
        mathml = to_mathml(shape.replace("SUM", " + ".join(terms)), True, {})
        lines = broken(fromstring(mathml))
        assert width(lines) <= LINE + 4
        assert letters(lines) == letters(fromstring(mathml))


def test_a_wide_matrix_continues_with_its_later_columns():
    rows = r" \\ ".join(" & ".join(f"{row}{column:02}.5" for column in range(30)) for row in (1, 2))
    lines = broken(fromstring(to_mathml(rf"W = \begin{{bmatrix}} {rows} \end{{bmatrix}}", True, {})))
    bands = [table for line in lines for table in line.iter("mtable")]
    assert len(bands) > 1 and width(lines) <= LINE + 4
    assert [letters(cell) for band in bands for cell in band[1]] == [f"2{column:02}.5" for column in range(30)]
