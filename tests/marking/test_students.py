"""Simulated students against the page's own script. Set MLREPORT_STUDENTS for a larger run."""

import math
import os
import random
from pathlib import Path

import pytest
from harness import Course
from students import HABITS, Habit, Sheet, Student, mark, sheet_of, slips_in

from mlreport.experiments.solving import BUILT_IN, solve_job

PLANTED = int(os.environ.get("MLREPORT_STUDENTS", "10"))  # slips, for each problem
MEASURED = {
    *("bias_variance", "cross_validation", "describe", "diagnose", "ensemble", "holdout", "learning_curve"),
    *("perceptron_vs_logistic", "validation_curve"),
}


@pytest.fixture(scope="module")
def sheets():
    """The example course's first problem of each by-hand kind, and all its calculations."""
    files, course = Course(Path(__file__).parents[2])._loaded()
    chosen = {}
    for name, job in course["jobs"].items():
        kind = job["options"]["kind"]
        if kind not in MEASURED:
            chosen.setdefault(name if kind == "calculation" else kind, job)
    assert {job["options"]["kind"] for job in chosen.values()} == set(BUILT_IN) - MEASURED
    return {name: Sheet(solve_job(files, job), files, course["theme"]["words"]) for name, job in chosen.items()}


def test_a_careful_student_is_never_told_of_a_slip(sheets):
    jobs = [(sheet, [Student(sheet, habit).attempt() for habit in HABITS]) for sheet in sheets.values()]
    for (name, sheet), results in zip(sheets.items(), mark(*jobs), strict=True):
        for habit, marks in zip(HABITS, results, strict=True):
            assert [sheet.labels[place] for place in slips_in(marks)] == [], (name, habit)


def test_a_planted_slip_is_the_only_one(sheets):
    dice, jobs, planted = random.Random(1), [], []
    for name, sheet in sheets.items():
        places = [dice.randrange(len(sheet.keys)) for _ in range(PLANTED)]
        jobs.append((sheet, [Student(sheet, dice.choice(HABITS), dice, place).attempt() for place in places]))
        planted += [(name, place) for place in places]
    found = [slips_in(marks) for results in mark(*jobs) for marks in results]
    missed = [(name, place, slips) for (name, place), slips in zip(planted, found, strict=True) if slips != [place]]
    assert len(missed) <= len(planted) / 100, missed


def test_each_usual_mistake_is_named(sheets):
    for name, sheet in sheets.items():
        listed = [(place, slip) for place, key in enumerate(sheet.keys) for slip in key.get("slips", [])]
        attempts = [[None] * len(sheet.keys) for _ in listed]
        for attempt, (place, slip) in zip(attempts, listed, strict=True):
            attempt[place] = str(slip["choice"]) if "choice" in slip else f"{slip['value']:.6e}"
        for (place, slip), marks in zip(listed, mark((sheet, attempts))[0], strict=True):
            assert [one.get("mistake") for one in marks if one["place"] == place] == [slip["text"]], (name, place)


# These students use no terms at all, and after a slip they take whatever path it leads to.


class Pen:
    """Writes numbers into blanks by their labels, rounded. It gets one of them wrong, if told which."""

    def __init__(self, sheet, habit, wrong=None):
        self.sheet, self.habit, self.wrong, self.entries = sheet, habit, wrong, {}

    def __call__(self, label, number):
        if label == self.wrong:
            number = 3 - number if label.startswith("Cluster") else number * 1.5 + 0.37
        self.entries[self.sheet.labels.index(label)] = self.habit.typed(number)
        return float(self.habit.rounded(number))


SAMPLES = [[2, 1, 1], [-1, 3, 0], [0.5, -2, 1], [-2, -1.5, 0]]
POINTS = [[1, 1], [2, 1], [4, 3], [5, 4], [1, 3], [7, 2], [3, 6]]
LOAVES = [[1, 1], [2, 1], [3, -1], [4, -1], [5, -1], [6, 1], [7, 1], [8, 1], [9, -1], [10, 1], [11, -1]]


def perceptron(write):
    w = [0.2, -0.4, 0.1]
    for step, (*x, y) in enumerate(SAMPLES * 2, 1):
        x = [1, *x]
        total = write(f"s, Step {step}", round(sum(a * b for a, b in zip(w, x, strict=True)), 9))
        output = write(f"ŷ, Step {step}", int(total > 0))
        w = [write(f"θ{'₀₁₂'[j]}, Step {step}", round(w[j] + 0.05 * (y - output) * x[j], 9)) for j in range(3)]


def kmeans(write):
    centres = dict(zip("₁₂", POINTS, strict=False))
    for iteration in (1, 2, 3):
        note = write if iteration == 1 else lambda _label, number: number  # later distances have no blanks
        groups = {1: [], 2: []}
        for row, point in enumerate(POINTS, 1):
            squares = {j: round(math.dist(point, centre) ** 2, 9) for j, centre in centres.items()}
            costs = [note(f"d² to μ{j}, Example {row}", square) for j, square in squares.items()]
            groups[note(f"Cluster, Example {row}", 1 + (costs[1] < costs[0]))].append(point)
        for j, own in zip("₁₂", groups.values(), strict=True):
            means = [sum(column) / len(column) for column in zip(*own or [centres[j]], strict=True)]
            centres[j] = [write(f"μ{j}{k}, Iteration {iteration}", mean) for k, mean in zip("₁₂", means, strict=True)]


def adaboost(write):
    """By the textbook's rule, w·exp(−αyh)/Z, which is not the one that the solution prints."""
    weights = [1 / len(LOAVES)] * len(LOAVES)
    stumps = [[sign * y * (1 if x <= cut else -1) for x, y in LOAVES] for cut in range(1, 11) for sign in (1, -1)]
    for t in (1, 2, 3):
        errors = [round(sum(w for w, one in zip(weights, own, strict=True) if one < 0), 9) for own in stumps]
        margins = stumps[errors.index(min(errors))]
        error = write(f"Round {t}, εₜ", min(errors))
        alpha = write(f"Round {t}, αₜ", math.log((1 - error) / error) / 2)
        scaled = [w * math.exp(-alpha * margin) for w, margin in zip(weights, margins, strict=True)]
        names = [str(row).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")) for row in range(1, 12)]
        weights = [write(f"Round {t}, w{n}", w / sum(scaled)) for n, w in zip(names, scaled, strict=True)]


@pytest.mark.parametrize(
    ("solver", "options", "rows"),
    [
        (perceptron, {"weights": [0.2, -0.4, 0.1], "learning_rate": 0.05, "epochs": 2}, SAMPLES),
        (kmeans, {"centres": POINTS[:2]}, POINTS),
        (adaboost, {"rounds": 3}, LOAVES),
    ],
)
def test_a_student_with_a_plain_solver(course, solver, options, rows):
    dataset = {"columns": ["a", "b", "c"][: len(rows[0])], "rows": rows}
    sheet = sheet_of(course.experiment({"kind": solver.__name__} | options, dataset))

    def attempt(habit, wrong=None):
        pen = Pen(sheet, habit, wrong)
        solver(pen)
        return [pen.entries.get(place) for place in range(len(sheet.keys))]

    careful = [attempt(habit) for habit in HABITS[::3]]
    assert [slips_in(marks) for marks in mark((sheet, careful))[0]] == [[]] * len(careful)
    thorough = mark((sheet, [attempt(Habit(3, "places")), attempt(Habit(4, "digits"))]))[0]
    assert {one["state"] for marks in thorough for one in marks} == {"right", "empty"}
    filled = [place for place, entry in enumerate(careful[0]) if entry is not None]
    results = mark((sheet, [attempt(Habit(4, "places"), sheet.labels[place]) for place in filled]))[0]
    assert [slips_in(marks) for marks in results] == [[place] for place in filled]
    assert {"followed", "unchecked"} <= {one["state"] for marks in results for one in marks}
