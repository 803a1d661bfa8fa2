"""Seeded samples, and scikit-learn's counterparts of the models."""

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from mlreport.data.sample import Sample
from mlreport.models import evaluate
from mlreport.models.specs import parse


def sample_of(X, y, classes=0, positive=1, **more):
    X = np.asarray(X, dtype=float).reshape(len(y), -1)
    names = tuple(f"x{i}" for i in range(X.shape[1]))
    labels = tuple("abcdefghij"[:classes])
    y = np.asarray(y, dtype=int if classes else float)
    return Sample(X, y, names, names, "y", labels, positive if classes else None, **more)


def made(n, d, classes=0, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, (n, d))
    y = np.sin(np.pi * X[:, 0]) + X[:, -1] * X[:, d // 2] + rng.normal(0, 0.4, n)
    return sample_of(X, y.argsort().argsort() * classes // n if classes else y, classes)


def fitted(model, sample, points=None):
    return evaluate.fit(parse(model), sample, np.arange(len(sample.y)), sample.X if points is None else points, 0)


class SampleScaler(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.mean_, self.spread_ = X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0, ddof=1), np.inf)
        return self

    def transform(self, X):
        return (X - self.mean_) / self.spread_


def oracle(name, degree=1, penalty=0):
    if name == "logistic":
        last = LogisticRegression(C=1 / penalty if penalty else np.inf, solver="newton-cg", tol=1e-12, max_iter=1000)
    else:
        last = Ridge(penalty, solver="svd") if penalty else LinearRegression(tol=1e-14)
    return make_pipeline(PolynomialFeatures(degree, include_bias=False), SampleScaler(), last)
