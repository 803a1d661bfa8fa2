"""What a student reads on a drawn question sheet, solved without mlreport, gives the answers in the key."""

import math
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from originals import ORIGINALS
from scipy.special import expit
from scipy.stats import binom
from sklearn.cluster import KMeans
from sklearn.metrics import mutual_info_score

from mlreport.document.edition import questions_only
from mlreport.document.problems.problem import write_problem


class Sheet:
    def __init__(self, tree):
        self.text = " ".join(tree.words().replace("−", "-").split())
        rows = tree.find("table")[0].find("row")[1:] if tree.find("table") else []
        self.rows = [[cell.words().strip().replace("−", "-") for cell in row.find("cell")][1:] for row in rows]

    def numbers(self, lead):
        """The number, or those in brackets, after these words."""
        found = re.search(re.escape(lead) + r" ?(\([^)]*\)|-?\d+(\.\d+)?)", self.text)[1]
        return np.array([Fraction(one) for one in found.strip("()").split(",")])

    def table(self):
        return np.array([[Fraction(cell) for cell in row] for row in self.rows])

    def design(self):
        return np.insert(self.table()[:, :-1], 0, 1, axis=1), self.table()[:, -1]


def weights(values):
    return {f"weight{j}": value for j, value in enumerate(values)}


def perceptron(sheet):
    w, updates = sheet.numbers("initial weights are θ ="), 0
    for x, y in [*zip(*sheet.design(), strict=True)] * 2:
        error = y - (w @ x > 0)
        w, updates = w + sheet.numbers("η =") * error * x, updates + bool(error)
    return weights(w) | {"updates": updates}


def gradient_descent(sheet):
    (X, y), w = sheet.design(), sheet.numbers("initial weights are θ =")
    return weights(w - sheet.numbers("η =") * 2 * X.T @ (X @ w - y) / len(y))


def least_squares(sheet):
    w, [sse], *_ = np.linalg.lstsq(*(part.astype(float) for part in sheet.design()))
    return weights(w) | {"sse": sse}


def knn(sheet):
    query = [*sheet.numbers("with a ="), *sheet.numbers("and b =")]
    distances = [math.dist(map(float, row[:2]), query) for row in sheet.rows]
    near = np.argsort(distances, kind="stable")[: int(sheet.numbers("k =")[0])]
    [(label, _)] = Counter(sheet.rows[row][-1] for row in near).most_common(1)
    return {"distance": distances[0], "nearest": near[0] + 1, "last": near[-1] + 1, "prediction": label}


def kmeans(sheet):
    start = np.array([sheet.numbers("μ₁ ="), sheet.numbers("μ₂ =")], dtype=float)
    return {"sse": KMeans(2, init=start, n_init=1, tol=0).fit(sheet.table().astype(float)).inertia_}


def naive_bayes(sheet):
    query, scores = re.search(r"has sky = (\w+) and wind = (\w+)", sheet.text).groups(), {}
    for label in "ny":
        own = [row for row in sheet.rows if row[-1] == label]
        scores[label] = len(own) * math.prod(
            (sum(row[j] == value for row in own) + 1) / (len(own) + len({row[j] for row in sheet.rows}))
            for j, value in enumerate(query)
        )
    return {"posterior1": scores["y"] / sum(scores.values()), "prediction": max(scores, key=scores.get)}


def decision_tree(sheet):
    *columns, labels = zip(*sheet.rows, strict=True)
    return {f"score{j}": mutual_info_score(column, labels) / math.log(2) for j, column in enumerate(columns, 1)}


def adaboost(sheet):
    *columns, labels = np.array(sheet.rows).T
    sides = [column.astype(float) <= float(cut) for column in columns for cut in column]
    error = min(np.mean(side != (labels == label)) for side in sides if not side.all() for label in "uv")
    return {"error": error, "alpha": math.log((1 - error) / error) / 2}


def backprop(sheet):
    def loss(units):
        hidden = expit(units[:2] @ [*map(float, sheet.numbers("input x =")), 1])
        return (expit(units[2] @ [*hidden, 1]) - float(sheet.numbers("target t =")[0])) ** 2 / 2

    units, nudge = sheet.table()[:, 1:].astype(float), np.diag([1e-5, 0, 0])
    return {"loss": loss(units), "gradient": (loss(units + nudge) - loss(units - nudge)) / 2e-5}


def majority_vote(sheet):
    [voters], [error] = sheet.numbers("N ="), sheet.numbers("ε =")
    return {"error": binom.sf(int(voters) // 2, int(voters), float(error))}


SOLVERS = [perceptron, gradient_descent, least_squares, knn, kmeans, naive_bayes, decision_tree, adaboost, backprop]


@pytest.mark.parametrize("solver", [*SOLVERS, majority_vote], ids=lambda solver: solver.__name__)
def test_the_printed_problem_has_the_keys_answers(course, solver):
    files, loaded = course.experiment(*ORIGINALS[solver.__name__])._loaded()
    for version in course.versions(range(8)):
        tree = write_problem("e", version, files, loaded["theme"]["words"], {})
        keys = {blank.attrs["name"]: blank.attrs["key"] for blank in reversed(tree.find("blank"))}
        for name, answer in solver(Sheet(questions_only(tree))).items():
            if isinstance(answer, str):
                assert keys[name]["shown"] == answer
            else:
                assert keys[name]["value"] == pytest.approx(float(answer), abs=1e-8), name
