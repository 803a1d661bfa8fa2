"""Models as a config gives them, a course's own included."""

import subprocess
import sys

import numpy as np
import pytest
import yaml
from models.made import fitted, made
from numpy.testing import assert_allclose
from sklearn.svm import SVC

from mlreport.base.docstrings import field_docstrings
from mlreport.base.faults import Fault
from mlreport.base.files import Files
from mlreport.base.schema import Schema, validate
from mlreport.models.estimator import bind
from mlreport.models.specs import MODELS, Estimator, Model
from mlreport.models.vary import Vary, sweep


class Options(Schema):
    model: Model
    vary: Vary | None = None


def read(text):
    return validate(Options, yaml.load(f"{{model: {text}}}", yaml.BaseLoader))


def swept(text):
    options = read(text)
    return sweep(options.model, options.vary)


@pytest.mark.parametrize(
    "line",
    [
        "knn",
        "{name: linear, degree: 3, lambda: 1e-05}",
        "{name: bagging, model: {name: tree, max_depth: 2}, members: 5}",
        "{name: stacking, models: [linear, {name: mlp, hidden: [3, 4]}]}",
        '{estimator: a.B, options: {C: 10, gamma: 0.5, on: true, depth: none, text: "a, b", weights: {0: 2}}}',
    ],
)
def test_a_model_gives_back_its_line(line):
    assert read(line).model.line() == line


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("linear, vary: {degree: {from: 1, to: 4}}", [1, 2, 3, 4]),
        ("linear, vary: {lambda: {from: 0.01, times: 2, count: 4}}", [0.01, 0.02, 0.04, 0.08]),
        ("linear, vary: {lambda: {from: 0.3, to: 0, step: -0.1}}", [0.3, 0.2, 0.1, 0]),
        ("bagging, vary: {max_depth: [2, none]}", [2, None]),
        ("{estimator: a.B}, vary: {C: [1, 1e-3, auto]}", [1, 0.001, "auto"]),
    ],
)
def test_vary(text, values):
    assert swept(text).values == values


@pytest.mark.parametrize(
    ("text", "key", "words"),
    [
        ("liner", ("model",), "did you mean `linear`"),
        ("{name: tre}", ("model", "name"), "did you mean `tree`"),
        ("{name: linear, k: 3}", ("model", "k"), "choose from `degree`, `lambda`"),
        ("{name: bagging, model: {name: tree, max_dept: 2}}", ("model", "model", "max_dept"), "`max_depth`"),
        ("{name: stacking, models: [knn, {name: knn, k: 0}]}", ("model", "models", 1, "k"), "1"),
        ("{name: forest, members: 1000000}", ("model", "members"), "2000"),
        ("{estimator: SVC}", ("model", "estimator"), "a module and a name"),
        ("linear, vary: {degre: [1]}", ("vary", "degre"), "did you mean `degree`"),
        ("linear, vary: {degree: [1, x]}", ("vary", "degree"), "whole number"),
        ("linear, vary: {degree: [1, 1]}", ("vary", "degree"), "twice"),
        ("linear, vary: {degree: {from: 5, to: 1}}", ("vary", "degree"), "should lead"),
        ("linear, vary: {degree: [1], lambda: [1]}", ("vary",), "exactly one"),
    ],
)
def test_faults_name_their_key(text, key, words):
    with pytest.raises(Fault) as caught:
        swept(text)
    assert caught.value.key == key
    assert words in str(caught.value)


def test_every_option_is_described():
    for spec in [*MODELS.values(), Estimator]:
        assert field_docstrings(spec).keys() >= spec.model_fields.keys() - {"name"}


def test_specs_load_without_numpy():
    subprocess.run(
        [sys.executable, "-c", "import mlreport.models.vary, sys; sys.exit('numpy' in sys.modules)"], check=True
    )


def own(text, folder):
    return bind(read(text).model, Files(folder))


def test_a_library_estimator_without_probabilities(tmp_path):
    sample, model = made(60, 2, 3), own("{estimator: sklearn.svm.SVC}", tmp_path).with_option("C", "10")
    assert_allclose(fitted(model, sample).values, np.eye(3)[SVC(C=10).fit(sample.X, sample.y).predict(sample.X)])


def test_estimators_are_seeded_and_say_if_they_converged(tmp_path):
    model = own("{estimator: sklearn.neural_network.MLPRegressor, options: {max_iter: 3}}", tmp_path)
    one, other = fitted(model, made(30, 2)), fitted(model, made(30, 2))
    assert one.values.tolist() == other.values.tolist()
    assert not one.converged


MINE = """class Constant:
    def __init__(self, inverse=1):
        self.inverse = inverse
    def fit(self, X, y):
        print("training")
        self.value = 1 / self.inverse
    def predict(self, X):
        return [self.value] * len(X)
"""


def test_a_course_has_its_own_model(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(MINE)
    model = own("{name: bagging, model: {estimator: mine.Constant, options: {inverse: 4}}}", tmp_path)
    assert_allclose(fitted(model, made(9, 1)).values, 0.25)
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("mine.Constant, options: {inverse: 0}", "mine.py:6: ZeroDivisionError"),
        ("mine.Constant, options: {invers: 0}", "did you mean `inverse`"),
        ("mine.Constant, options: {inverse: 3}", "predicts values"),
        ("mine.Constnat", "did you mean `Constant`"),
        ("absent.Thing", "`absent.py` beside the config"),
        ("sklearn.svm.SVC, options: {C: -1}", "InvalidParameterError"),
        ("sklearn.preprocessing.StandardScaler", "does not make a model"),
    ],
)
def test_an_estimator_s_failures_are_faults(tmp_path, text, words):
    (tmp_path / "mine.py").write_text(MINE)
    with pytest.raises(Fault, match=words):
        fitted(own(f"{{estimator: {text}}}", tmp_path), made(9, 1, 2))
