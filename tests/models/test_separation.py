import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression

from mlreport.data.sample import Sample
from mlreport.models import evaluate, splits
from mlreport.models.specs import Logistic


@pytest.mark.parametrize("seed", range(6))
def test_one_class_apart_and_two_overlapping_still_fit_well_in_every_fold(seed):
    rng = np.random.default_rng(seed)
    y = np.repeat([0, 1, 2], 50)
    X = (np.array([-12, 0, 1.8])[y, None] + rng.normal(size=(150, 4))).round(1)
    names = tuple("abcd")
    sample = Sample(
        X=X,
        y=y,
        names=names,
        sources=names,
        target="y",
        classes=("p", "q", "r"),
        positive=None,
        split=None,
        rows=np.arange(150) + 1,
        dropped=0,
        imputed=0,
        generator=None,
    )
    found = evaluate.errors([Logistic()], sample, splits.folds(sample, 10, seed, repeats=20), seed)
    assert found.train.max() <= 1 - LogisticRegression(C=1e4, max_iter=5000).fit(X, y).score(X, y) + 0.03


def test_many_weights_reach_the_same_minimum_and_separation_is_not_convergence():
    X, y = load_digits(return_X_y=True)
    X, y = X[:400, X[:400].std(axis=0) > 0], y[:400]
    names, rows = tuple(map(str, range(X.shape[1]))), np.arange(400)
    sample = Sample(X, y, names, names, "y", tuple("0123456789"))
    Z = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    expected = LogisticRegression(C=1, tol=1e-10, solver="newton-cholesky").fit(Z, y).predict_proba(Z)
    found = evaluate.fit(Logistic.model_validate({"lambda": 1}), sample, rows, X, 0)
    assert found.converged and found.values == pytest.approx(expected, abs=1e-5)
    found = evaluate.fit(Logistic(), sample, rows, X, 0)
    assert not found.converged and (found.values.argmax(axis=1) == y).all()
