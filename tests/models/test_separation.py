import numpy as np
import pytest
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
