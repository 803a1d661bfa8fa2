import math
import random
from fractions import Fraction

import mpmath as mp
import pytest
from equations import links

from mlreport import working
from mlreport.base.faults import Fault
from mlreport.base.numbers import Style
from mlreport.maths.latex import to_mathml
from mlreport.maths.speech import plain
from mlreport.working import given, known, ln, log2, named, sigmoid, sqrt, subtotal, written
from mlreport.working.lines import line
from mlreport.working.symbols import symbol


def mathml(term, **style):
    return to_mathml(line(term, Style(**style)).tex, False, {})


def printed(term, **style):
    return plain(mathml(term, **style))


def test_an_update_reads_as_the_lecture_has_it():
    w, x = given("theta", [0.2, -0.4], start=0), given("x", [1, 3], start=0)
    assert printed(named("s", w @ x)) == "s = θ₀x₀ + θ₁x₁ = 0.2 × 1 + (−0.4) × 3 = −1"
    w = named("theta", w + given("eta", 0.2) * (given("y", 1) - known("y_hat", 0)) * x, start=0)
    assert printed(w[1]) == "θ₁ ← θ₁ + η(y − ŷ)x₁ = −0.4 + 0.2 × (1 − 0) × 3 = 0.2"


def test_the_same_rule_runs_on_plain_numbers():
    assert named("h", -Fraction(1, 4) * log2(Fraction(1, 4))) == Fraction(1, 2)
    assert named("a", sigmoid(2)) == pytest.approx(1 / (1 + math.exp(-2)))


def test_surds_stay_exact():
    d = named("d", sqrt(subtotal(given("a", 1) ** 2 + given("b", -1) ** 2)))
    assert printed(d) == "d = √(a² + b²) = √(1² + (−1)²) = √2 ≈ 1.414"
    golden = (1 + sqrt(given("c", 5))) / 2
    assert (golden**2 - golden).value == (golden - 1 / golden).value == Fraction(1)
    assert isinstance((d * sqrt(given("c", 18))).value, Fraction)


def test_givens_are_printed_in_full():
    assert "51.507351 − 51.509865" in printed(given("a", Fraction("51.507351")) - given("b", Fraction("51.509865")))


def test_a_rounded_operand_makes_the_line_approximate():
    assert printed(3 * given("x", Fraction(1, 3)), numbers="decimals") == "3x ≈ 3 × 0.3333 ≈ 1"


def test_operands_carry_the_digits_that_the_result_needs():
    u, v = named("u", sqrt(given("a", 220.1))), named("v", sqrt(given("b", 384.3)))
    assert printed(u - v, digits=3) == "u − v ≈ 14.836 − 19.604 ≈ −4.77"


def test_numbers_beyond_floating_point():
    a = named("a", sigmoid(given("z", -13000)))
    assert printed(a).endswith("≈ 1.485 × 10⁻⁵⁶⁴⁶")  # 13000 log₁₀ e = 5645.828
    assert printed(-ln(a)).endswith("≈ 13000")
    assert printed(-ln(1 - named("a", sigmoid(given("z", 30))))).endswith("ln(1 − σ(30)) ≈ 30.00")


def test_values_that_differ_by_rounding_error_alone_are_equal():
    assert ln(given("a", 6)) == ln(given("b", 2)) + ln(given("c", 3))


def test_a_long_sum_has_dots_and_a_rule_of_its_own():
    total = named("S", written(r"\sum x_i", sum(given("x", list(range(1, 3001))))))
    assert printed(total).endswith("= 1 + 2 + 3 + ⋯ + 3000 = 4501500")


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (lambda x: 1 / (x - 2), "divides by zero"),
        (lambda x: ln(-x), "logarithm of a negative"),
        (lambda x: (-x) ** 0.3, "not whole"),
        (lambda x: x ** (x**400), "too large"),
    ],
)
def test_an_undefined_step_is_a_fault(work, cause):
    with pytest.raises(Fault, match=cause):
        work(given("x", 2))


@pytest.mark.parametrize(
    ("name", "text"), [("theta_0", "θ₀"), ("y_hat", "ŷ"), ("w_1_2^(3)", "w₁₂⁽³⁾"), ("beta1", "β₁"), ("Sigma", "Σ")]
)
def test_names_set_themselves(name, text):
    assert symbol(name).text == text == plain(to_mathml(symbol(name).tex, False, {}))


UNARY = [
    (lambda a: -a, lambda a: -a),
    (abs, abs),
    (lambda a: a**2, lambda a: a**2),
    (lambda a: sqrt(abs(a)), lambda a: mp.sqrt(abs(a))),
    (lambda a: log2(a**2 + 1), lambda a: mp.log(a**2 + 1, 2)),
    (lambda a: working.exp(-abs(a)), lambda a: mp.exp(-abs(a))),
    (sigmoid, mp.sigmoid),
    (working.tanh, mp.tanh),
    (working.relu, lambda a: max(a, mp.mpf(0))),
    (subtotal, mp.mpf),
    *[(lambda a: named("n", a), mp.mpf)] * 4,
]
BINARY = [lambda a, b: a + b, lambda a, b: a - b, lambda a, b: a * b, lambda a, b: a / b]


def random_term(rng, depth):
    """A term, and its value by mpmath."""
    if not depth:
        value = Fraction(rng.choice([-1, 1]) * rng.randint(1, 60), rng.choice([1, 3, 7, 10, 1000]))
        return rng.choice([given, known])("x", value), mp.mpf(value.numerator) / value.denominator
    term, value = random_term(rng, rng.randrange(depth))
    if rng.random() < 0.5:
        ours, theirs = rng.choice(UNARY)
        return ours(term), theirs(value)
    other, its = random_term(rng, depth - 1)
    operation = rng.choice(BINARY[: 3 + bool(other)])
    return operation(term, other), operation(value, its)


def test_random_working_is_true_as_printed():
    rng, checked = random.Random(0), 0
    for _ in range(400):
        term, value = random_term(rng, rng.randint(1, 5))
        assert float(term) == pytest.approx(float(value), rel=1e-9, abs=1e-30)
        style = {"numbers": rng.choice(["auto", "decimals", "fractions"]), "digits": rng.randint(3, 6)}
        found = list(links(mathml(named("r", term), **style)))
        assert all(found), printed(named("r", term), **style)
        checked += len(found)
    assert checked > 350


def test_the_calculator_of_these_tests_finds_false_equations():
    false = [r"14.8 - 19.6 \approx -4.76", r"3 \times 0.3333 = 1", r"-\ln 0 = 1000", r"\frac15 \approx 0.6931"]
    assert [list(links(to_mathml(latex, False, {}))) for latex in false] == [[False]] * 4
