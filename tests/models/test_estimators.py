"""A user's estimator gives the same results here as it does in scikit-learn."""

import random

import numpy as np
import pandas
import pytest
from numpy.testing import assert_allclose
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV, KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from mlreport.base.files import Files
from mlreport.data.dataset import load
from mlreport.models import evaluate, splits
from mlreport.models.estimator_parts import parts_of, seed_parts
from mlreport.models.specs import Bagging, parse

rng = np.random.default_rng(0)
TABLE = pandas.DataFrame({"age": rng.normal(40, 10, 120).round(3), "town": rng.choice(["Ayr", "bath", "Cork"], 120)})
TABLE["buys"] = np.where(TABLE.age + 8 * (TABLE.town == "Ayr") + rng.normal(0, 8, 120) > 46, "Yes", "no")
TABLE["part"] = ["train"] * 80 + ["test"] * 40
DATASET = {"file": "d.csv", "target": "buys", "split": "part"}
TRAIN, TEST = TABLE[:80], TABLE[80:]


@pytest.fixture
def sample(course):
    course.write("d.csv", TABLE.to_csv(index=False))
    return load("d", DATASET, Files(course.root), 0).sample()


def spec(make, **options):
    model = parse({"estimator": "made.here", **options})
    model._make = make
    return model


def classified(model, sample):
    return evaluate.classify(model, sample, splits.holdout(sample, 0.2, 0), 0)


@pytest.mark.parametrize(
    "make",
    [
        lambda: FixedThresholdClassifier(LogisticRegression(), threshold=0.5),
        lambda: FixedThresholdClassifier(LogisticRegression(), threshold=0.9),
        lambda: KNeighborsClassifier(2),
    ],
)
def test_the_error_is_that_of_the_estimator_s_own_predictions(sample, make):
    expected = 1 - make().fit(sample.X[:80], sample.y[:80]).score(sample.X[80:], sample.y[80:])
    found = evaluate.errors([spec(make)], sample, [splits.holdout(sample, 0.2, 0)], 0)
    assert found.validation.item() == pytest.approx(expected)


def test_scores_are_not_changed_by_a_threshold(sample):
    found = classified(spec(lambda: FixedThresholdClassifier(LogisticRegression(), threshold=0.9)), sample)
    assert_allclose(
        found.scores.values, LogisticRegression().fit(sample.X[:80], sample.y[:80]).predict_proba(sample.X[80:])
    )


@pytest.mark.parametrize("positive", ["Yes", "no"])
def test_metrics_ranks_by_the_decision_function(course, sample, positive):
    course.experiment({"kind": "metrics", "model": {"estimator": "sklearn.svm.SVC"}, "positive": positive}, DATASET)
    svm, result = SVC().fit(sample.X[:80], sample.y[:80]), course.result()
    assert result["auc"] == pytest.approx(roc_auc_score(sample.y[80:], svm.decision_function(sample.X[80:])))
    assert result["accuracy"] == pytest.approx(svm.score(sample.X[80:], sample.y[80:]))
    assert "decision function" in course.text()
    assert "probability that the model" not in course.text()


def test_splitters_and_the_candidates_of_a_search_are_seeded():
    forest, fixed = RandomForestClassifier(), RandomForestClassifier(random_state=1)
    search = GridSearchCV(make_pipeline(SVC()), {"svc": [forest, fixed]}, cv=KFold(3, shuffle=True))
    seed_parts(parts_of(search), 7)
    assert (search.cv.random_state, forest.random_state, fixed.random_state) == (7, 7, 1)


def test_global_generators_are_seeded_and_put_back(sample):
    class Guess:
        def fit(self, X, y):
            pass

        def predict(self, X):
            return (np.random.rand(len(X)) > random.random()).astype(int)

    before = random.getstate()
    assert classified(spec(Guess), sample).predicted.tolist() == classified(spec(Guess), sample).predicted.tolist()
    assert random.getstate() == before


@pytest.mark.parametrize("towns", [["town"], make_column_selector(dtype_exclude="number")])
def test_a_column_transformer_gets_named_columns_and_typed_labels(sample, towns):
    def make():
        columns = make_column_transformer((StandardScaler(), ["age"]), (OneHotEncoder(), towns))
        return make_pipeline(columns, LogisticRegression(class_weight={"Yes": 5, "no": 1}))

    pipeline = make().fit(TRAIN[["age", "town"]], TRAIN.buys)
    found = classified(spec(make), sample)
    assert [sample.classes[one] for one in found.predicted] == pipeline.predict(TEST).tolist()
    assert_allclose(found.scores.values[:, sample.classes.index("Yes")], pipeline.predict_proba(TEST)[:, 0])
    assert len(classified(Bagging(model=spec(make), members=2), sample).predicted) == 40


@pytest.mark.parametrize("weights", [{"Yes": 5}, {1: 5}])
def test_class_weights_go_by_label_or_by_number(sample, weights):
    expected = LogisticRegression(class_weight={1: 5}).fit(sample.X[:80], sample.y[:80]).predict(sample.X[80:])
    assert classified(spec(lambda: LogisticRegression(class_weight=weights)), sample).predicted.tolist() == list(
        expected
    )


def test_any_estimator_can_ask_for_a_frame(sample):
    class ByTown:
        def fit(self, X, y):
            pass

        def predict(self, X):
            return np.where(X["town"] == "Ayr", "Yes", "no")

    assert classified(spec(ByTown, input="frame"), sample).predicted.tolist() == list(TEST.town == "Ayr")


OWN = """
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier

def cut(threshold):
    return FixedThresholdClassifier(LogisticRegression(), threshold=threshold)
"""


@pytest.mark.parametrize(("kind", "key"), [("diagnose", "validation"), ("holdout", "test"), ("metrics", "accuracy")])
def test_kinds_follow_a_threshold(course, sample, kind, key):
    course.write("d.csv", TABLE.replace("test", "validation").to_csv(index=False)).write("own.py", OWN)
    course.experiment({"kind": kind, "model": {"estimator": "own.cut", "options": {"threshold": 0.9}}}, DATASET)
    theirs = FixedThresholdClassifier(LogisticRegression(), threshold=0.9).fit(sample.X[:80], sample.y[:80])
    accuracy = theirs.score(sample.X[80:], sample.y[80:])
    assert course.result()[key] == pytest.approx(accuracy if key == "accuracy" else 1 - accuracy)
