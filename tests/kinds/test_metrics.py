import random
from fractions import Fraction

import numpy as np
import pytest
from legible import assert_legible
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

ISLR = {"classes": ["repaid", "defaulted"], "matrix": [[9644, 252], [23, 81]], "matrix_rows": "predicted"}
RANKED = {"actual": [0, 0, 1, 1], "scores": [0.1, 0.4, 0.35, 0.8]}
FILE = "truth,guess,p\nspam,spam,0.9\nham,spam,0.6\nham,ham,0.2\nham,ham,0.1\nspam,ham,0.4\nham,,0.3\n"
BLOBS = {"generate": "blobs", "n": 60}


def measure(course, dataset=None, **options):
    return course.experiment({"kind": "metrics"} | options, dataset)


def test_a_matrix_matches_islr(course):
    result = measure(course, **ISLR).result()
    assert result["positive"] == "defaulted"
    assert [result[key] for key in ("accuracy", "precision", "recall")] == [0.9725, 81 / 104, 81 / 333]
    assert "Recall is the weaker" in course.text()


@pytest.mark.parametrize("count", [12, 200])
def test_scores_match_scikit_learn(course, count):
    rng = np.random.default_rng(count)
    y = rng.permutation(np.arange(count) % 3 == 0) * 1
    scores = (y * 0.2 + rng.random(count) * 0.8).round(1 if count < 30 else 2)
    result = measure(course, actual=y.tolist(), scores=scores.tolist(), threshold=0.4, beta=2).result()
    assert result["auc"] == pytest.approx(metrics.roc_auc_score(y, scores))
    assert result["average_precision"] == pytest.approx(metrics.average_precision_score(y, scores))
    assert result["confusion"] == metrics.confusion_matrix(y, scores >= 0.4).tolist()
    assert result["f_beta"] == pytest.approx(metrics.fbeta_score(y, scores >= 0.4, beta=2))
    assert result["best"]["f1"] == pytest.approx(max(metrics.f1_score(y, scores >= cut) for cut in set(scores)))


@pytest.mark.parametrize("average", ["macro", "micro", "weighted"])
def test_averages_match_scikit_learn(course, average):
    actual, predicted = np.random.default_rng(0).choice(["spam", "ham", "$$", "<=50K"], (2, 50), p=[0.4, 0.3, 0.2, 0.1])
    result = measure(course, actual=actual.tolist(), predicted=predicted.tolist()).result()
    wanted = metrics.precision_recall_fscore_support(actual, predicted, average=average)[:3]
    assert [result[average][key] for key in ("precision", "recall", "f1")] == pytest.approx(wanted)
    assert result["classes"]["spam"]["support"] == (actual == "spam").sum()
    assert result["precision"] is None


@pytest.mark.parametrize("positive", [0, 1])
def test_a_model_is_scored_on_held_out_rows(course, positive):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(80, 2)).round(2)
    y = (X[:, 0] + rng.normal(size=80) > 0.5) * 1
    rows = [[*X[i].tolist(), int(y[i]), "train" if i < 50 else "test"] for i in range(80)]
    dataset = {"columns": ["a", "b", "y", "part"], "rows": rows, "split": "part"}
    result = measure(course, dataset, model="logistic", threshold=0.3, positive=positive).result()
    scores = LogisticRegression(C=1e12, tol=1e-10).fit(X[:50], y[:50]).predict_proba(X[50:])[:, positive]
    assert result["auc"] == pytest.approx(metrics.roc_auc_score(y[50:] == positive, scores))
    assert result["f1"] == pytest.approx(metrics.f1_score(y[50:] == positive, scores >= 0.3))


def test_a_models_counts_are_given_unless_they_are_withheld(course):
    sheet = measure(course, BLOBS, model="knn").text(solutions=False)
    assert all(words in sheet for words in ("Predicted 1", "True positives", "Find the accuracy"))
    assert "Predicted 1" in measure(course, BLOBS, model="knn", give_matrix=False).text()
    sheet = course.text(solutions=False)
    assert not any(words in sheet for words in ("Predicted 1", "True positives", "Find"))


def test_typed_scores_are_shown_whole(course):
    scores = [f"0.{100003 + 7 * n}" for n in range(10, 70) if n % 10 != 1]
    sheet = measure(course, actual=[n % 2 for n in range(len(scores))], scores=scores).text(solutions=False)
    assert all(score in sheet for score in scores)


@pytest.mark.parametrize(("dataset", "options"), [(None, ISLR), (None, RANKED), (BLOBS, {"model": "knn"})])
def test_it_builds_with_solutions_held(course, dataset, options):
    course.experiment({"kind": "metrics"} | options, dataset, solutions="hidden").ok("check")


def test_a_file_of_predictions(course):
    course.write("p.csv", FILE)
    result = measure(course, {"file": "p.csv"}, actual="truth", predicted="guess", scores="p").result()
    assert (result["positive"], result["confusion"], result["auc"]) == ("spam", [[2, 1], [1, 1]], 5 / 6)
    assert "1 example with missing values was left out" in course.text()
    assert len({str(one.given["table"]) for one in course.versions(range(5))}) == 5


@pytest.mark.parametrize(
    ("options", "undefined", "words"),
    [
        ({"actual": [0, 0, 0, 1], "predicted": [0, 0, 0, 0]}, "precision", "never predicts “1”"),
        ({"actual": [0, 0], "predicted": [0, 1]}, "recall", "nothing to find"),
        ({"actual": ["no"], "scores": [0.2]}, "f1", "undefined too"),
        ({"actual": [1, 1], "scores": [0.2, 0.7]}, "auc", "no example is actually negative"),
    ],
)
def test_what_is_undefined_says_why(course, options, undefined, words):
    assert measure(course, **options).result()[undefined] is None
    assert words in course.text()
    assert words not in course.text(solutions=False)


@pytest.mark.parametrize(
    ("dataset", "options", "words"),
    [
        (None, {}, "no predictions"),
        (None, {"actual": [0, 1]}, "nothing to compare"),
        (None, {"actual": [0, 1], "predicted": [0]}, "has 1 values"),
        (None, {"actual": [0, 1], "predicted": [0.2, 0.9]}, "as `scores`"),
        (None, {"actual": ["no", "yes"], "predicted": [0, 1]}, "no predicted label"),
        (None, {"actual": ["no", "yes"], "predicted": ["No", "yes"]}, "letter case"),
        (None, {"actual": [0, 1], "predicted": [0, 1], "threshold": 0.3}, "no effect"),
        (None, {"actual": [0, 1, 2], "scores": [1, 2, 3]}, "one score cannot"),
        (None, {"actual": "y", "predicted": "z"}, "no dataset"),
        (None, {"matrix": [[1, 2], [3]]}, "each needs 2"),
        (None, {"matrix": [[0, 0], [0, 0]]}, "every count"),
        (None, {"matrix": [[1, -2], [3, 4]]}, "`matrix`"),
        (None, ISLR | {"positive": "default"}, "did you mean `defaulted`"),
        (None, ISLR | {"classes": ["a", "a"]}, "each of them once"),
        (None, ISLR | RANKED, "does not go with"),
        (BLOBS, {"model": "linear"}, "for classes"),
        (BLOBS, {"model": "logistic", "threshold": 30}, "from 0 to 1"),
        (BLOBS, {"actual": "y", "scores": "p"}, "no column `p`"),
    ],
)
def test_bad_input_is_refused(course, dataset, options, words):
    assert words in measure(course, dataset, **options).fault()


def test_conventions_that_do_not_apply_do_no_harm(course):
    conventions = {"test_size": 0.3, "metrics": {"threshold": 0.2, "model": "knn"}}
    assert course.experiment({"kind": "metrics"} | ISLR, conventions=conventions).result()["accuracy"] == 0.9725


def test_odd_inputs_are_written_up(course):
    rng = random.Random(0)
    for _ in range(25):
        classes, count = (
            rng.choice([["0", "1"], ["$$", "<=50K"], ["a", "b", "c"], list("abcdefghijklmn")]),
            rng.choice([1, 3, 9, 60]),
        )
        options = {"classes": classes, "beta": rng.choice([1, 0.5, "1/3"]), "actual": rng.choices(classes, k=count)}
        if len(classes) > 2 or rng.random() < 0.4:
            options["predicted"] = rng.choices(classes, k=count)
        if "predicted" not in options or rng.random() < 0.5:
            options |= {
                "scores": rng.choices(rng.choice([[0.5], [-3, 0, 8], [0, 0.2, 1]]), k=count),
                "positive": classes[1],
            }
        assert_legible(measure(course, **options))
    for model in ("perceptron", "knn", "tree"):
        assert_legible(measure(course, BLOBS, model=model))


def test_versions_of_a_matrix_keep_the_total_and_the_lesson(course):
    versions = measure(course, **ISLR).versions(range(60))
    assert len({str(one.given["matrix"]) for one in versions}) == 60
    for one in versions:
        (tn, fn), (fp, tp) = one.given["matrix"]
        assert tn + fn + fp + tp == 10_000
        assert one.result["recall"] == Fraction(tp, tp + fn) < one.result["precision"]


@pytest.mark.parametrize(
    ("options", "problems", "answers"),
    [
        ({"matrix": [[5, 1], [1, 3]]}, 185, 185),
        ({"matrix": [[80, 10], [0, 10]]}, 185, 185),
        ({"matrix": (np.eye(8, dtype=int) * 19 + 1).tolist()}, 200, 200),
        ({"actual": [1, 1, 0, 0, 0], "predicted": [1, 0, 1, 0, 0]}, 140, 10),
        ({"actual": [1, 1, 0, 0, 0, 1, 0, 0], "predicted": [1, 0, 1, 0, 0, 1, 0, 1]}, 185, 5),
    ],
)
def test_small_problems_have_many_versions(course, options, problems, answers):
    versions = measure(course, **options).versions(range(200))
    assert len({str(one.given.get("table") or one.given["matrix"]) for one in versions}) >= problems
    assert len({str(one.result["confusion"]) for one in versions}) >= answers


def test_versions_of_scores_have_no_new_ties(course):
    versions = measure(course, **RANKED).versions(range(40))
    assert len({str(one.given["table"]) for one in versions}) == 40
    for one in versions:
        actual, scores = list(map(int, one.given["table"]["actual"])), list(map(float, one.given["table"]["scores"]))
        assert len({*scores, 0.5}) == 5
        assert one.result["auc"] == pytest.approx(metrics.roc_auc_score(actual, scores))


def test_a_course_chooses_its_words_and_symbols(course):
    measure(course, **RANKED, vocabulary={"recall": "hit rate", "score": "rating"}, symbols={"examples": "N"})
    assert "Hit rate of the class" in course.text()
    assert "N = 4" in course.text()


def test_it_builds(course):
    assert "e.pdf" in measure(course, **RANKED).build()


def test_task_may_be_stated(course):
    assert measure(course, BLOBS, model="knn", task="classification").result()["count"] == 12
    assert "standardises" in course.text(solutions=False)
    assert "for classes" in measure(course, BLOBS, model="knn", task="regression").fault()
