"""Separability with many features, where floats suggest the proof. A linear program in scipy is the reference."""

from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import linprog

from mlreport.kinds.perceptron import separability
from mlreport.kinds.perceptron.training import Perceptron, predictions


def proved_separable(x, y):
    inputs = np.array([[Fraction(1), *(Fraction(str(cell)) for cell in row)] for row in x], dtype=object)
    symbols = SimpleNamespace(sum="s", prediction="y")
    options = SimpleNamespace(at_zero="mistake", symbols=symbols)
    unit = Perceptron(inputs, list(y), -1, Fraction(0), Fraction(1), list(range(len(y))), options)
    weights, multipliers = separability.decide(unit)
    if weights is None:
        assert min(multipliers.values()) > 0
        assert not sum(share * y[row] * inputs[row] for row, share in multipliers.items()).any()
    else:
        assert not any(step.is_mistake for step in predictions(unit, weights))
    return weights is not None


@pytest.mark.parametrize("seed", range(16))
def test_the_verdict_on_a_wide_table_is_right_and_proved(seed):
    random = np.random.default_rng(seed)
    shape = (int(random.integers(15, 45)), 14)
    x = random.normal(size=shape) if seed % 2 else random.integers(0, 2, shape)
    x[:, 1] = x[:, 0]
    y = random.choice([-1, 1], len(x))
    demands = y[:, None] * np.column_stack([np.ones(len(x)), x])
    reference = linprog(np.zeros(15), -demands, -np.ones(len(x)), bounds=(None, None))
    assert proved_separable(x.tolist(), y.tolist()) == reference.success


def test_a_gap_too_narrow_for_floats_is_still_found():
    x = np.random.default_rng(0).integers(-9, 9, (6, 12)).tolist()
    y = [1, -1, 1, -1, 1, -1]
    assert proved_separable([*x, [x[0][0] + Fraction(1, 10**25), *x[0][1:]]], [*y, -1])
    assert not proved_separable([*x, x[0]], [*y, -1])
