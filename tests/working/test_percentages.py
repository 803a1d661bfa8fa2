from equations import links

from mlreport.base.numbers import Shown, Style
from mlreport.maths.latex import to_mathml
from mlreport.working import given, named, sqrt
from mlreport.working.lines import line


def test_operands_carry_the_digits_that_a_percentage_needs():
    share = named("a", sqrt(given("x", 0.123))) / named("b", sqrt(given("y", 0.789)))
    tex = line(share, Style(digits=2), percentage=Shown("39.5%", r"39.5\%", False)).tex
    assert list(links(to_mathml(tex, False, {}))) == [True]
