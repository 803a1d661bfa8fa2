import itertools
import random
from fractions import Fraction

import numpy as np
import pytest
from equations import false_equations
from harness import TOY
from legible import assert_legible
from scipy.optimize import linprog

AND = [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]]
XOR = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]
LI = [[3, 3, 1], [4, 3, 1], [1, 1, -1]]
THREE = [[1, 1, "a"], [2, 0, "a"], [0, 2, "b"], [-1, 1, "b"], [-1, -1, "c"]]
SIGN = {"at_zero": "mistake", "rule": "sign"}


def set_up(course, rows, **options):
    columns = [f"x{j + 1}" for j in range(len(rows[0]) - 1)] + ["y"]
    return course.experiment({"kind": "perceptron"} | options, {"columns": columns, "rows": rows})


def test_one_epoch_by_hand(course):
    result = course.write("config.yaml", TOY).result("one_epoch")
    assert [step["sum"] for step in result["steps"]] == [0.2, 0.1, -0.3]
    assert (result["weights"], result["updates"], result["status"]) == ([0.2, -0.2, 0.3], 2, "stopped")
    text = course.text("one_epoch")
    assert "= −0.4 + 0.2 × (1 − 0) × 1 = −0.2" in text
    assert "1/3 ≈ 33.3%" in text
    assert "an improvement on the 1 of 3" in text


@pytest.mark.parametrize(
    ("rows", "options", "weights", "updates"),
    [
        # Negnevitsky, Artificial Intelligence, chapter 6. Floats would end at (0.2, 0.1).
        (
            AND,
            {"weights": [0.3, -0.1], "learning_rate": 0.1, "bias": "none", "threshold": 0.2, "at_zero": "positive"},
            [0.1, 0.1],
            6,
        ),
        # Li Hang, Statistical Learning Methods, example 2.1 and the remark after it.
        (LI, SIGN | {"order": "restart"}, [-3, 1, 1], 7),
        (LI, SIGN | {"order": [1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3], "epochs": 1}, [-5, 2, 1], 11),
        # Kruse et al., Computational Intelligence: negation, in batches.
        ([[0, 1], [1, 0]], {"weights": [1.5, 2], "bias": -1, "at_zero": "positive", "update": "batch"}, [-0.5, -1], 6),
    ],
)
def test_textbook_examples(course, rows, options, weights, updates):
    result = set_up(course, rows, **options).result()
    assert (result["weights"], result["updates"]) == (weights, updates)


def test_xor_cycles_and_says_why(course):
    result = set_up(course, XOR).result()
    assert (result["status"], result["separable"]) == ("cycles", False)
    text = course.text()
    assert "2θ₀ + θ₁ + θ₂ > 0" in text
    assert "2θ₀ + θ₁ + θ₂ ≤ 0" in text
    assert "training cycles" in text


def random_problem(rng):
    width, low = rng.randint(1, 3), rng.choice([0, -1])
    rows = [[rng.randint(-2, 2) for _ in range(width)] + [rng.choice([low, 1])] for _ in range(rng.randint(1, 6))]
    options = {
        "bias": rng.choice([1, -1, "none"]),
        "threshold": rng.choice([0, 0, 0.5, -1]),
        "at_zero": rng.choice(["negative", "positive", "mistake"]),
        "rule": rng.choice(["error", "sign"]),
        "learning_rate": rng.choice([1, 0.1]),
        "epochs": rng.randint(1, 4),
    }
    options |= rng.choice([{}, {"update": "batch"}, {"order": "restart"}])
    return rows, options | {"weights": [rng.randint(-3, 3) / 10 for _ in range(width + (options["bias"] != "none"))]}


def trained_plainly(rows, options):
    weights, rate = [Fraction(str(w)) for w in options["weights"]], Fraction(str(options["learning_rate"]))
    jump = 2 if options["rule"] == "error" and any(row[-1] == -1 for row in rows) else 1
    for _ in range(options["epochs"]):
        seen, wrong = list(weights), False
        for *x, label in rows:
            x = x if options["bias"] == "none" else [options["bias"], *x]
            used = seen if options.get("update") else weights
            total = sum(w * v for w, v in zip(used, x, strict=True)) - Fraction(str(options["threshold"]))
            sign = 1 if label == 1 else -1
            if total * sign < 0 or (total == 0 and options["at_zero"] != {1: "positive", -1: "negative"}[sign]):
                weights, wrong = [w + rate * jump * sign * v for w, v in zip(weights, x, strict=True)], True
                if options.get("order"):
                    break
        if not wrong:
            break
    return [float(w) for w in weights]


def separable_by_scipy(rows, options):
    """The largest margin, up to 1, by which the strict demands can be met."""
    left, right = [], []
    for *x, label in rows:
        x, sign = x if options["bias"] == "none" else [options["bias"], *x], 1 if label == 1 else -1
        left.append([-sign * v for v in x] + [int(options["at_zero"] != {1: "positive", -1: "negative"}[sign])])
        right.append(-sign * options["threshold"])
    size = len(left[0]) - 1
    found = linprog([0] * size + [-1], left, right, bounds=[(None, None)] * size + [(0, 1)])
    return bool(found.status == 0 and found.x[-1] > 1e-7)


def test_random_problems_under_every_convention(course):
    rng, verdicts = random.Random(1), set()
    for trial in range(150):
        rows, options = random_problem(rng)
        result = set_up(course, rows, **options).result()
        assert result["weights"] == trained_plainly(rows, options), (rows, options)
        assert result["separable"] == separable_by_scipy(rows, options), (rows, options)
        verdicts.add(result["separable"])
        if trial % 3 == 0:
            assert ("Yes: some weights" in course.text()) == result["separable"]
            assert not false_equations(course.tree())
    assert verdicts == {True, False}


def test_104_of_the_256_functions_of_three_bits_are_separable(course):
    """The count of threshold functions: OEIS A000609."""
    corners = list(itertools.product([0, 1], repeat=3))
    tables = ([[*x, y] for x, y in zip(corners, ys, strict=True)] for ys in itertools.product([0, 1], repeat=8))
    assert sum(set_up(course, rows, epochs=1).result()["separable"] for rows in tables) == 104


def test_a_long_trace_stays_readable(course):
    x = np.random.default_rng(0).normal(size=(150, 4)).round(1)
    set_up(course, [[*row, int(index % 3 == 0)] for index, row in enumerate(x.tolist())], epochs=50)
    assert len(course.result()["steps"]) == 7500
    assert max(len(table.children) for table in course.tree().find("table") if table.attrs.get("id") != "e.data") < 65


def test_the_lecturer_picks_questions_symbols_and_fractions(course):
    set_up(
        course,
        AND,
        questions=["after", "trace"],
        symbols={"weight": "w", "rate": "alpha"},
        numbers="fractions",
        learning_rate=0.5,
    )
    assert [node.attrs["id"] for node in course.tree().find("question")] == ["e.after", "e.trace"]
    assert "w₁ ← w₁ + α(y − ŷ)" in course.text()
    assert "α = 1/2" in course.text()
    assert "θ" not in course.text()


def test_the_question_sheet_is_the_same_whatever_the_outcome(course):
    sizes = {len(set_up(course, rows).text(solutions=False)) for rows in (AND, XOR)}
    assert len(sizes) == 1


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (AND, {"weights": [1, 2]}, "or set `bias: none`"),
        (AND, {"order": [1, 5]}, "there is no row 5"),
        (AND, {"order": "restart", "update": "batch"}, "nothing restarts"),
        (AND, {"learning_rate": 0}, "should be above 0"),
        (AND, {"epochs": 10**9}, "10000"),
        (AND, {"questions": ["trce"]}, "did you mean `trace`?"),
        (THREE, {"weights": [0, 0, 0]}, "`weights` needs 3 lists"),
        (THREE, {"threshold": 1}, "is for two classes"),
        (AND, {"weights": [[0, 0, 0]]}, "one list of weights"),
        ([[0, label] for label in "abcdefghijk"], {}, "up to 10 classes"),
        ([["red", 0], ["blue", 1], ["red", 0]], {}, "holds text"),
    ],
)
def test_bad_input(course, rows, options, message):
    assert message in set_up(course, rows, **options).fault()


@pytest.mark.parametrize("seed", range(16))
def test_several_classes_match_a_plain_loop_and_a_linear_program(course, seed):
    rng = np.random.default_rng(seed)
    count, width, batch, last = rng.integers(3, 5), rng.integers(1, 4), seed % 4 == 0, seed % 3 == 0
    y = np.array([*range(count), *rng.integers(0, count, 2)])
    x, W = rng.integers(-3, 4, (len(y), width)), rng.integers(-2, 3, (count, width + 1)) / 2
    rows = [[*cells, "abcd"[label]] for cells, label in zip(x.tolist(), y, strict=True)]
    options = {"update": "batch" if batch else "online", "tied_classes": "last" if last else "first"}
    result = set_up(course, rows, weights=W.tolist(), epochs=3, learning_rate=0.5, **options).result()
    X, one_hot = np.insert(x, 0, 1, axis=1), np.eye(count)
    for _ in range(3):
        before = W
        for inputs, label in zip(X, y, strict=True):
            sums = (before if batch else W) @ inputs
            guess = np.flatnonzero(sums == sums.max())[-1 if last else 0]
            W = W + 0.5 * np.outer(one_hot[label] - one_hot[guess], inputs)
    assert result["weights"] == W.tolist()
    gaps = [np.kron(one_hot[k] - one_hot[y[i]], X[i]) for i in range(len(y)) for k in range(count) if k != y[i]]
    assert result["separable"] == linprog(np.zeros(W.size), gaps, -np.ones(len(gaps)), bounds=(None, None)).success
    assert_legible(course)


def test_several_classes_have_versions_and_a_question_sheet(course):
    course.experiment({"kind": "perceptron"}, {"columns": ["u", "v", "kind"], "rows": THREE}, solutions="hidden")
    assert "e.html" in course.build("--format", "html")
    versions = course.versions(range(4))
    assert len({str(one.given["x"]) for one in versions}) == 4
    assert all(one.result["status"] == "converged" for one in versions)
