import random
from collections import Counter
from itertools import pairwise

import pytest
from class_tables import WEATHER, XOR, odd_rows, table
from equations import false_equations
from scipy.stats import entropy
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from mlreport.document.problems.secrecy import exposed_places


def tree(course, dataset, **options):
    return course.experiment({"kind": "decision_tree", **options}, dataset)


def reference(rows, criterion):
    """The label and size of each leaf of a tree grown recursively in floats."""

    def impurity(part):
        counts = list(Counter(row[-1] for row in part).values())
        return 1 - sum((c / len(part)) ** 2 for c in counts) if criterion == "gini" else entropy(counts, base=2)

    def merit(split):
        gain = impurity(rows) - sum(len(part) * impurity(part) for part in split) / len(rows)
        return round(gain / (entropy(list(map(len, split)), base=2) if criterion == "gain_ratio" else 1), 10)

    splits = []
    for j in range(len(rows[0]) - 1):
        values = list(dict.fromkeys(row[j] for row in rows))
        if isinstance(values[0], str):
            splits += [[[row for row in rows if row[j] == value] for value in values]] * (len(values) > 1)
        else:
            for low, _ in pairwise(sorted(values)):
                splits.append([[row for row in rows if (row[j] <= low) == side] for side in (True, False)])
    labels = sorted(row[-1] for row in rows)
    if len(set(labels)) == 1 or not splits:
        return [(max(labels, key=labels.count), len(rows))]
    return [leaf for part in max(splits, key=merit) for leaf in reference(part, criterion)]


def test_the_weather_tree_is_mitchells(course):
    result = tree(course, WEATHER, query=["sunny", "cool", "high", "strong"]).result()
    assert result["entropy"] == pytest.approx(0.940, abs=1e-3)
    gains = {"outlook": 0.246, "temperature": 0.029, "humidity": 0.151, "wind": 0.048}
    assert result["gains"] == pytest.approx(gains, abs=1e-3)
    assert [result[key] for key in ("root", "leaves", "depth", "prediction")] == ["outlook", 5, 2, "no"]
    assert "outlook = rain and wind = strong no 2 of 2" in course.text()


def test_gain_ratios_are_wittens_and_gains_stay_gains(course):
    result = tree(course, WEATHER, criterion="gain_ratio").result()
    assert list(result["scores"].values()) == pytest.approx([0.157, 0.019, 0.152, 0.049], abs=1e-3)
    assert result["gains"]["outlook"] == pytest.approx(0.247, abs=1e-3)


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini"])
def test_whole_trees_agree_with_a_plain_recursion(course, criterion):
    rng = random.Random(criterion)
    for _ in range(8):
        rows = [[rng.randint(0, 4), rng.choice("pqr"), rng.randint(-2, 2), rng.choice("abc")] for _ in range(14)]
        rules = tree(course, table(rows), criterion=criterion).result()["rules"]
        assert sorted((rule["label"], sum(rule["counts"])) for rule in rules) == sorted(reference(rows, criterion))


@pytest.mark.parametrize(("criterion", "theirs"), [("gain", "entropy"), ("gini", "gini")])
def test_the_root_gains_what_scikit_learns_does(course, criterion, theirs):
    rng = random.Random(1)
    for _ in range(5):
        rows = [[rng.randint(0, 99), rng.randint(0, 99), rng.choice("abc")] for _ in range(40)]
        fit = DecisionTreeClassifier(criterion=theirs, max_depth=1).fit([r[:2] for r in rows], [r[2] for r in rows])
        impurity, sizes = fit.tree_.impurity, fit.tree_.n_node_samples
        result = tree(course, table(rows), criterion=criterion, max_depth=1).result()
        assert result["scores"][result["root"]] == pytest.approx(impurity[0] - impurity[1:] @ sizes[1:] / 40)
        assert (result["depth"], result["leaves"]) == (1, 2)


AMOUNTS = table([[1, 1], [2, 1], [7, 0.5], [10, 10], [20, 11]])


def test_a_target_of_amounts_makes_a_regression_tree(course):
    result = tree(course, AMOUNTS, max_depth=1, query=[9]).result()
    assert (result["thresholds"], result["prediction"], result["accuracy"]) == ({"x1": 8.5}, 10.5, None)
    assert tree(course, AMOUNTS, task="classification").result()["thresholds"] == {"x1": 4.5}
    assert all(version.given["task"] == "regression" for version in tree(course, AMOUNTS).versions(range(3)))


def test_whole_numbers_that_repeat_are_classes_unless_told(course):
    dataset = table([[1, 1], [2, 1], [3, 2], [4, 9]])
    assert tree(course, dataset, max_depth=1).result()["thresholds"] == {"x1": 2.5}
    assert tree(course, dataset, max_depth=1, task="regression").result()["thresholds"] == {"x1": 3.5}


@pytest.mark.parametrize("offset", [0, 10**9])
def test_regression_trees_agree_with_scikit_learn(course, offset):
    rng = random.Random(4)
    x, y = [[rng.randint(0, 99), rng.randint(0, 99)] for _ in range(50)], [rng.randint(0, 999) / 8 for _ in range(50)]
    fit = DecisionTreeRegressor(max_depth=3).fit(x, y)
    rows = [[*cells, amount + offset] for cells, amount in zip(x, y, strict=True)]
    result = tree(course, table(rows), max_depth=3, query=x[0]).result()
    assert result["mse"] == pytest.approx(((fit.predict(x) - y) ** 2).mean())
    assert result["prediction"] - offset == pytest.approx(fit.predict(x)[0])


def test_close_thresholds_print_apart(course):
    text = tree(course, table([[1_700_000_000_000 + i, "aab"[i]] for i in range(3)])).text()
    assert "1700000000000.5" in text
    assert "1700000000001.5" in text


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini"])
def test_long_tables_whose_thresholds_are_shortlisted_agree_too(course, criterion):
    dice = random.Random(3)
    rows = [
        [x := dice.randint(0, 300), dice.randint(0, 300), "abc"[(x + dice.randint(0, 40)) // 120]] for _ in range(90)
    ]
    rules = tree(course, table(rows), criterion=criterion).result()["rules"]
    assert [(rule["label"], sum(rule["counts"])) for rule in rules] == reference(rows, criterion)


def test_xor_is_split_without_gain_unless_told_to_stop(course):
    assert tree(course, XOR).result()["accuracy"] == 1
    assert "The tie goes to the earlier column" in course.text()
    assert "It gains nothing by itself" in course.text()
    result = tree(course, XOR, zero_gain="stop").result()
    assert (result["root"], result["leaves"], result["accuracy"]) == (None, 1, 0.5)
    assert "no split gains anything, so this is a leaf; the vote is tied" in course.text()


@pytest.mark.parametrize(
    ("rows", "options", "sentence"),
    [
        ([[1, "a"], [1, "b"], [2, "b"]], {}, "examples with the same features have different classes"),
        ([[1, "a"], [2, "b"], [3, "a"]], {"max_depth": 1}, "stops growth at 1 impure leaf"),
        ([[1, "a"], [2, "b"], [3, "a"]], {}, "The tie goes to the lower threshold"),
        ([[1, "a"]], {}, "The tree is a single leaf"),
        ([[1, 5, "a"], [2, 5, "b"]], {}, "has the same value in every example"),
        ([["p", "a"], ["q", "b"], ["q", "b"]], {"query": ["r"]}, "there is no branch to take"),
        ([[1, "a"], [3, "b"]], {"query": [2]}, "the prediction is a"),
    ],
)
def test_the_sheet_explains_what_happened(course, rows, options, sentence):
    assert sentence in tree(course, table(rows), **options).text()
    assert sentence not in course.text(solutions=False)


@pytest.mark.parametrize(
    ("dataset", "options", "message"),
    [
        (XOR, {"max_depth": 0}, "config.yaml:5: `max_depth`"),
        (XOR, {"query": [1]}, "config.yaml:5: `query` needs one value for each feature"),
        (table([[i, i / 2] for i in range(30)]), {"task": "classification"}, "at most 20 classes"),
        (WEATHER, {"task": "regression"}, "needs a target of numbers"),
        (AMOUNTS, {"criterion": "gini"}, "set `task: classification`"),
        (table([[i, i % 2] for i in range(100)]), {}, "set `max_depth`"),
    ],
)
def test_bad_input_is_refused(course, dataset, options, message):
    assert message in tree(course, dataset, **options).fault("run")


def test_every_printed_equation_is_true(course):
    rng = random.Random(2)
    for _ in range(25):
        rows, query = odd_rows(rng, ["$$", "<=50K", "c", "d", "e"][: rng.choice([1, 2, 2, 5])], rng.choice([6, 40]))
        options = {
            "criterion": rng.choice(["gain", "gain_ratio", "gini", "misclassification"]),
            "zero_gain": rng.choice(["split", "stop"]),
        }
        if rng.random() < 0.3:
            rows, options = [[*row[:-1], rng.choice([-2.5, 0, 0.001, 7, 1e4])] for row in rows], {"task": "regression"}
        options |= {"numbers": rng.choice(["auto", "decimals", "fractions"]), "digits": rng.choice([2, 4, 6])}
        assert false_equations(tree(course, table(rows), query=query, **options).tree()) == []


def test_a_large_tree_is_drawn_on_a_page(course):
    rng = random.Random(3)
    rows = [[rng.choice(["a long name " * 9, "b"]), rng.randint(0, 300), rng.choice("ab")] for _ in range(200)]
    [image] = tree(course, table(rows)).tree().find("image")
    width, height = image.attrs["panel"]["size"]
    assert width <= 440
    assert height <= 560
    assert "The top of the tree" in course.text()


def test_versions_differ_and_keep_the_shape(course):
    versions = tree(course, WEATHER, query=["sunny", "cool", "high", "strong"]).versions(range(20))
    assert len({str(sorted(version.given["x"])) for version in versions}) == 20
    assert len({version.result["root"] for version in versions}) > 1
    for version in versions:
        assert (version.result["depth"], version.result["accuracy"]) == (2, 1)
        assert all(len(node.best) == 1 for node in version.working.inner)
    for version in tree(course, XOR).versions(range(5)):
        assert (set(version.result["gains"].values()), version.result["leaves"]) == ({0}, 4)


# Tan, Steinbach and Kumar, Introduction to Data Mining, chapter 4, exercise 7.
COUNTED = [
    [*cells, plus, minus]
    for cells, plus, minus in zip(
        ["TTT", "FTT", "TFT", "FFT", "TTF", "FTF", "TFF", "FFF"],
        [5, 0, 20, 0, 0, 25, 0, 0],
        [0, 20, 0, 5, 0, 0, 0, 25],
        strict=True,
    )
]


def test_misclassification_on_a_table_of_counts(course):
    dataset = {"columns": ["A", "B", "C", "plus", "minus"], "rows": COUNTED}
    result = tree(course, dataset, counts=["plus", "minus"], criterion="misclassification", max_depth=1).result()
    assert (result["scores"], result["accuracy"]) == ({"A": 0.25, "B": 0.1, "C": 0}, 0.75)
    assert "from the 100 examples" in course.text(solutions=False)
    assert (false_equations(course.tree()), exposed_places(course.tree())) == ([], [])


def test_counts_are_scikit_learns_sample_weights(course):
    rng = random.Random(6)
    x, y = [[rng.randint(0, 30), rng.randint(0, 30)] for _ in range(25)], rng.choices("abc", k=25)
    counts = [rng.randint(0, 40) for _ in y]
    rows = [[*cells, label, count] for cells, label, count in zip(x, y, counts, strict=True)]
    result = tree(course, {"columns": [*"uvyn"], "rows": rows}, counts="n", criterion="gini", max_depth=2).result()
    assert result["accuracy"] == pytest.approx(
        DecisionTreeClassifier(max_depth=2).fit(x, y, counts).score(x, y, counts)
    )


@pytest.mark.parametrize(
    ("count", "counts", "message"),
    [(-1, "n", "not a count"), (0.5, "n", "not a count"), (0, "n", "every count is 0"), (1, "m", "no column `m`")],
)
def test_bad_counts_are_refused(course, count, counts, message):
    dataset = {"columns": [*"uyn"], "rows": [[1, "a", 0], [2, "b", count]]}
    assert message in tree(course, dataset, counts=counts).fault("run")


def test_it_builds(course):
    assert {"e.html", "e.pdf"} <= tree(course, XOR, query=[1, 0]).build().keys()


@pytest.mark.parametrize(("dataset", "query"), [(WEATHER, ["rain", "hot", "high", "weak"]), (AMOUNTS, [3])])
def test_the_question_sheet_gives_nothing_away(course, dataset, query):
    assert exposed_places(tree(course, dataset, query=query).tree()) == []
