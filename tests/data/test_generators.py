from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import make_moons

CLASSES = ["blobs", "moons", "circles", "xor"]


def rng():
    return np.random.default_rng(0)


def test_sine(drawn):
    sample = drawn("sine", n="50", noise="0", frequency="2").sample()
    np.testing.assert_allclose(sample.y, np.sin(2 * np.pi * sample.X[:, 0]))
    assert sample.generator.formula == r"y = \sin(2\pi x)"
    grid = sample.generator.probe(rng())[:, 0]
    assert len(grid) >= 200 and np.ptp(np.diff(grid)) < 1e-12
    assert (grid**2).mean() == pytest.approx(1 / 3, abs=1e-4)


def test_polynomial_and_plane(drawn):
    curve = drawn("polynomial", coefficients=["1", "0", "-1", "0.5"]).generator
    assert curve.truth(np.array([[2.0]])) == 1 - 4 + 4
    assert curve.formula == r"y = 1 - x^{2} + 0.5x^{3} + \varepsilon"
    assert drawn("plane", coefficients=["1", "2", "-3"]).generator.truth(np.array([[10.0, 1]])) == 18


def test_a_draw_depends_on_the_seeds_and_the_name_alone(drawn):
    def first(**options):
        return drawn("moons", **options).sample().X[0, 0]

    assert first() == first() == first(irrelevant="3")
    assert len({first(), first(name="e"), first(course_seed=1), first(seed="1")}) == 4


@pytest.mark.parametrize(("features", "variance"), [("x1 x2", 0.25), ("z1 x2 x1", 0.25), ("x2", 0.25 + 4 / 3)])
def test_a_feature_left_out_counts_as_noise(drawn, features, variance):
    dataset = drawn("plane", coefficients=["1", "2", "-3"], noise="0.5", irrelevant="1", features=features.split())
    generator = dataset.sample().generator
    X, y = generator.draw(rng(), (40, 1000))
    assert X.shape == (40, 1000, len(features.split())) and generator.probe(rng()).shape[1] == X.shape[2]
    assert generator.noise_variance == pytest.approx(variance)
    assert ((y - generator.truth(X)) ** 2).mean() == pytest.approx(variance, rel=0.03)


@pytest.mark.parametrize("features", [["x1", "x2"], ["z1", "x2"]])
@pytest.mark.parametrize("name", CLASSES)
def test_true_probabilities_are_calibrated(drawn, name, features):
    generator = drawn(name, noise="0.6", shares=["0.7", "0.3"], irrelevant="1").sample(features=features).generator
    X, y = generator.draw(rng(), (2, 5000))
    p = generator.truth(X)[..., 1]
    for part in np.array_split(np.argsort(p, axis=None), 5):
        assert y.ravel()[part].mean() == pytest.approx(p.ravel()[part].mean(), abs=0.035)


def test_two_blobs_have_a_logistic_truth(drawn):
    generator = drawn("blobs", centres=["-1", "1"], noise="1").generator
    assert generator.truth(np.array([[0.5]]))[0, 1] == pytest.approx(1 / (1 + np.exp(-1)))


@pytest.mark.parametrize(("classes", "dimensions"), [("2", "1"), ("2", "2"), ("5", "2"), ("3", "7")])
def test_default_centres_are_four_apart(drawn, classes, dimensions):
    sample = drawn("blobs", classes=classes, dimensions=dimensions, noise="0").sample()
    assert np.linalg.norm(sample.X[sample.y == 0][0] - sample.X[sample.y == 1][0]) == pytest.approx(4)


def test_moons_are_those_of_scikit_learn(drawn):
    X, y = make_moons(50, random_state=0)
    np.testing.assert_allclose(drawn("moons", noise="0").generator.truth(X)[:, 1], y, atol=1e-9)


def test_every_draw_has_the_shares(drawn):
    sample = drawn("blobs", n="40", shares=["19", "1"]).sample()
    assert (sample.y.sum(), sample.classes, sample.positive) == (2, ("0", "1"), 1)
    assert set(sample.generator.draw(rng(), (50, 40))[1].sum(axis=1)) == {2}


def test_the_generator_decides_the_task(drawn, fault):
    assert drawn("sine", n="2").sample().task == "regression"
    assert drawn("blobs", classes="3").sample().classes == ("0", "1", "2")
    assert drawn("blobs").sample("regression").generator is None
    assert "continuous" in fault(drawn("sine").sample, "classification").cause


def test_by_hand_rounds_to_two_places(drawn):
    dataset = drawn("blobs", n="6")
    rows = dataset.by_hand(target=False)
    assert rows.x == [[Fraction(f"{value:.2f}") for value in row] for row in dataset.sample().X]
