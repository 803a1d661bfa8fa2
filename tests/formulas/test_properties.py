"""Random formulas, against numpy and mpmath; and every equation that is printed for them."""

import random

import mpmath as mp
import numpy as np
import pytest
from equations import checked_equations, false_equations
from scipy import special, stats

from mlreport.base.faults import Fault

SMOOTH = {
    "exp({}/4)": lambda x: mp.exp(x / 4),
    "ln(1 + {}^2)": lambda x: mp.ln(1 + x**2),
    "log2(2 + sin({}))": lambda x: mp.log(2 + mp.sin(x), 2),
    "sqrt(2 + {}^2)": lambda x: mp.sqrt(2 + x**2),
    "sigmoid({})": mp.sigmoid,
    "tanh({})": mp.tanh,
    "cos({})": mp.cos,
    "-{}": lambda x: -x,
    "{}^3": lambda x: x**3,
    "0.3*{}": lambda x: 3 * x / 10,
    "abs({} + 0.013)": lambda x: abs(x + mp.mpf("0.013")),
    "relu({} + 0.013)": lambda x: max(0, x + mp.mpf("0.013")),
    "normal_pdf({}, 1, 2)": lambda x: mp.npdf(x, 1, 2),
    "normal_cdf({}, 1, 2)": lambda x: mp.ncdf(x, 1, 2),
    "{} + {}": lambda x, y: x + y,
    "{} - {}": lambda x, y: x - y,
    "{} * {}": lambda x, y: x * y,
    "{} / (1 + {}^2)": lambda x, y: x / (1 + y**2),
    "(1 + {}^2)^sin({})": lambda x, y: (1 + x**2) ** mp.sin(y),
    "softmax([{}, {}, 1])[2]": lambda x, y: mp.exp(y) / (mp.exp(x) + mp.exp(y) + mp.e),
    "var([{}, {}, 2])": lambda x, y: ((x - y) ** 2 + (x - 2) ** 2 + (y - 2) ** 2) / 6,
}
OF_ARRAYS = {
    "A @ x + y": lambda A, x, y: A @ x + y,
    "0.5 * x @ A.T * y": lambda A, x, y: 0.5 * x @ A.T * y,
    "(A - x) * (A + 1)^2 / 3": lambda A, x, y: (A - x) * (A + 1) ** 2 / 3,
    "inv(A @ A.T + eye(len(A))) @ y": lambda A, x, y: np.linalg.solve(A @ A.T + np.eye(len(A)), y),
    "det(A.T @ A + diag(x)) + trace(outer(x, x))": lambda A, x, y: np.linalg.det(A.T @ A + np.diag(x)) + x @ x,
    "eigenvalues(A @ A.T)": lambda A, x, y: np.linalg.eigvalsh(A @ A.T)[::-1],
    "cov(A)": lambda A, x, y: np.cov(A.T),
    "corr(x, x^3 + cumsum(x))": lambda A, x, y: np.corrcoef(x, x**3 + np.cumsum(x))[0, 1],
    "std(A, axis=1, ddof=0) + var(A)": lambda A, x, y: A.std(axis=1) + A.var(ddof=1),
    "median(A, axis=0) - mean(A, axis=0)": lambda A, x, y: np.median(A, axis=0) - A.mean(axis=0),
    "softmax(A) + softmax(A, axis=0)": lambda A, x, y: special.softmax(A, axis=1) + special.softmax(A, axis=0),
    "cumsum(sort(A), axis=0)": lambda A, x, y: np.cumsum(np.sort(A), axis=0),
    "argmin(A, axis=1) + max(A) * prod(y)": lambda A, x, y: A.argmin(axis=1) + 1 + A.max() * y.prod(),
    "norm(A) + norm(x, 3)": lambda A, x, y: np.linalg.norm(A) + np.linalg.norm(x, 3),
    "entropy(abs(A) + 1, axis=1)": lambda A, x, y: stats.entropy(abs(A) + 1, base=2, axis=1),
    "maximum(A, x) if A > 0 else floor(A)": lambda A, x, y: np.where(A > 0, np.maximum(A, x), np.floor(A)),
    "diff(sum((A @ x - y)^2), x)": lambda A, x, y: 2 * A.T @ (A @ x - y),
    "diff(y @ tanh(A @ x), A)": lambda A, x, y: np.outer(y / np.cosh(A @ x) ** 2, x),
}


def random_formula(dice, names, depth):
    """Its text, and the same as a function of the names' values."""
    if not depth or dice.random() < 0.1:
        name = dice.choice(names)
        return name, lambda values: values[name]
    text = dice.choice([*SMOOTH, *[one for one in SMOOTH if one.count("{}") == 2]])
    parts = [random_formula(dice, names, depth - 1) for _ in range(text.count("{}"))]
    written = text.format(*(f"({part})" for part, _ in parts))
    return written, lambda values: SMOOTH[text](*(function(values) for _, function in parts))


@pytest.mark.parametrize("seed", range(25))
def test_random_steps_and_their_derivatives(course, seed):
    dice = random.Random(seed)
    given = {name: str(dice.randint(-15, 15) / 10) for name in "ab"}
    u, v = random_formula(dice, "ab", 2), random_formula(dice, "auu", 2)

    def chained(a, b):
        return v[1]({"a": a, "u": u[1]({"a": a, "b": b})})

    steps = {"u": u[0], "v": v[0], "g": "diff(v, a)", "h": "diff(g, b)", "k": "diff(diff(v, a), a)"}
    numbers = dice.choice(["auto", "auto", "decimals", "fractions"])
    course.experiment({"kind": "calculation", "given": given, "steps": steps, "numbers": numbers})
    result, point = course.result(), [mp.mpf(one) for one in given.values()]
    for name, orders in {"v": (0, 0), "g": (1, 0), "h": (1, 1), "k": (2, 0)}.items():
        assert result[name] == pytest.approx(float(mp.diff(chained, point, orders)), rel=1e-9, abs=1e-11), steps
    assert not false_equations(course.tree())


@pytest.mark.parametrize("seed", range(4))
def test_functions_of_arrays(course, seed):
    dice = np.random.default_rng(seed)
    rows, columns = dice.integers(2, 6, 2)
    A, x, y = (dice.integers(-20, 21, shape) / 10 for shape in ((rows, columns), columns, rows))
    steps = {f"s{number}": formula for number, formula in enumerate(OF_ARRAYS)}
    given = {"A": A.tolist(), "x": x.tolist(), "y": y.tolist()}
    result = course.experiment({"kind": "calculation", "given": given, "steps": steps}).result()
    for name, formula in steps.items():
        np.testing.assert_allclose(result[name], OF_ARRAYS[formula](A, x, y), rtol=1e-8, atol=1e-9, err_msg=formula)
    tree = course.tree()
    assert checked_equations(tree) > 20 and not false_equations(tree)


def test_any_jumble_of_tokens_is_a_problem_or_a_fault(course):
    shapes = ["{} + {}", "{} * {}", "{} / {}", "{} @ {}", "{}^{}", "{}[{}]", "{}[:, {}]", "{}[{}:]", "[{}, {}]", "{}.T"]
    shapes += [
        "{} > {}",
        "{} if {} else {}",
        "-{}",
        "diff({}, x)",
        "diff({}, c)",
        "sum({}, axis={})",
        "var({}, ddof={})",
    ]
    functions = "sum mean median max argmax std cov corr norm inv det trace diag eye ones eigenvalues softmax entropy"
    shapes += [f"{name}({{}})" for name in f"{functions} cumsum sort len sqrt ln factorial prod round".split()]
    shapes += [f"{name}({{}}, {{}})" for name in ("dot", "outer", "cov", "corr", "norm", "choose", "round", "sort")]
    dice, solved = random.Random(0), 0

    def jumble(depth):
        if not depth or dice.random() < 0.2:
            return dice.choice(["A", "A", "x", "x", "c", "0", "1", "2", "e", "[3]"])
        shape = dice.choice(shapes)
        return "(" + shape.format(*(jumble(depth - 1) for _ in range(shape.count("{}")))) + ")"

    for _ in range(150):
        formula, given = jumble(dice.choice([1, 2, 2, 3])), {"A": [[2, 1], [0, 3]], "x": [1, 2], "c": 0.5}
        course.experiment({"kind": "calculation", "given": given, "steps": {"y": formula}})
        try:
            assert not false_equations(course.tree()), formula
            solved += 1
        except Fault as fault:
            assert fault.key[-2:] == ("steps", "y"), formula
    assert solved > 50
