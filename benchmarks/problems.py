"""An experiment of every kind at two sizes, on generated numbers."""

import random
from pathlib import Path
from typing import Any

# By the first word of a dataset's name, and by scale. Kinds that work every pair of rows take the fewest.
ROWS = {"many": {1: 300, 10: 3000}, "few": {1: 30, 10: 300}, "fewest": {1: 8, 10: 20}, "handful": {1: 4, 10: 12}}


def experiments(scale: int) -> dict[str, dict[str, Any]]:
    """One of each kind, at a scale of 1 or 10."""
    amounts, classes = {"dataset": "many_amounts"}, {"dataset": "many_classes"}
    few_amounts, few_classes = {"dataset": "few_amounts"}, {"dataset": "few_classes"}
    fewest_classes = {"dataset": "fewest_classes"}
    width = 2 if scale == 1 else 6
    layer = {"weights": [[(row - column) / 10 for column in range(width)] for row in range(width)]}
    rng = random.Random(scale)

    def grid(side: int, most: int) -> list[list[int]]:
        return [[rng.randint(-most, most) for _ in range(side)] for _ in range(side)]

    def walk() -> list[list[Any]]:
        return [[f"s{n}", rng.choice(["left", "right"]), rng.randint(-3, 5), f"s{n + 1}"] for n in range(2 + width)]

    baskets = [rng.sample("abcdefgh", rng.randint(2, 5)) for _ in range(12 * scale)]
    states, even = [f"s{n}" for n in range(width)], [f"1/{width}"] * width
    signs = {"hi": [(n + 1) / 10 for n in range(width)], "lo": [(9 - n) / 10 for n in range(width)]}
    seen = rng.choices(list(signs), k=3 * width)
    world = [["."] * (2 + width // 2) + [{0: 10, 1: -5}.get(row, ".")] for row in range(2 + width // 2)]
    return {
        "describe": classes,
        "holdout": classes | {"model": "forest"},
        "cross_validation": classes | {"model": "mlp"},
        "validation_curve": classes | {"model": "knn", "vary": {"k": {"from": 1, "to": 25}}},
        "learning_curve": classes | {"model": {"name": "logistic", "degree": 2, "lambda": 1}},
        "metrics": classes | {"model": "logistic"},
        "bias_variance": amounts | {"model": "linear", "vary": {"degree": [1, 2, 3, 4]}},
        "ensemble": amounts | {"method": "forest"},
        "diagnose": amounts | {"model": "linear"},
        "perceptron_vs_logistic": few_classes,
        "perceptron": few_classes | {"epochs": 20},
        "gradient_descent": few_amounts | {"model": "linear", "learning_rate": 0.1, "epochs": 1000},
        "least_squares": few_amounts,
        "decision_tree": few_classes,
        "naive_bayes": few_classes | {"likelihood": "gaussian", "query": [0.1] * 4},
        "knn": few_classes | {"query": [0.1] * 4},
        "kmeans": few_classes | {"centres": [[-1] * 4, [0] * 4, [1] * 4]},
        "adaboost": few_classes | {"rounds": 5},
        "backprop": {"input": [0.5] * width, "target": [1] * width, "layers": [layer] * 2, "learning_rate": 0.5},
        "majority_vote": {"voters": 25 * scale, "error": 0.35},
        "cluster_quality": fewest_classes | {"clusters": [rng.randint(1, 3) for _ in range(ROWS["fewest"][scale])]},
        "hierarchical": fewest_classes | {"linkage": "average"},
        "mixture": fewest_classes | {"means": [[-1] * 4, [1] * 4], "variances": [1, 1], "iterations": 2},
        "pca": few_classes | {"keep": 2},
        "kernel_pca": {"dataset": "handful_classes", "kernel": "polynomial", "keep": 2},
        "svm": fewest_classes | {"C": 1},
        "association_rules": {"transactions": baskets, "min_support": "20%", "min_confidence": 0.6},
        "bayes_net": {"nodes": chain(2 * width), "query": "N0", "evidence": {f"N{2 * width - 1}": "T"}},
        "convolution": {"input": grid(4 * width, 9), "kernel": grid(3, 2), "activation": "relu", "pool": {"size": 2}},
        "hmm": {"states": states, "start": even, "transitions": [even] * width, "emissions": signs, "observed": seen},
        "mdp": {"grid": world, "slip": 0.1, "step_reward": -1, "discount": 0.9, "iterations": 1 + width},
        "network_size": {"input": [224, 224, 3], "layers": [{"conv": 8, "size": 3}] * 3 * width + [{"dense": 10}]},
        "q_learning": {"episodes": [walk() for _ in range(2 + scale)], "learning_rate": 0.5, "discount": 0.9},
        "calculation": {"given": {"X": grid(3 * width, 9)}, "steps": {"G": "X @ X", "total": "sum(G)"}},
    }


def chain(length: int) -> dict[str, Any]:
    """A Bayesian network in which each node depends on the one before."""
    later = {f"N{n}": {"parents": [f"N{n - 1}"], "p": [["T", 0.8], ["F", (n % 5 + 1) / 10]]} for n in range(1, length)}
    return {"N0": {"p": [0.3]}} | later


def write_table(path: Path, rows: int, classes: bool) -> None:
    rng, lines = random.Random(rows), ["a,b,c,d,y"]
    for _ in range(rows):
        a, b, c, d = (round(rng.gauss(0, 1), 2) for _ in range(4))
        y = a * a - b + c * d + rng.gauss(0, 0.5)
        lines.append(f"{a},{b},{c},{d},{('low', 'high')[y > 1] if classes else round(y, 2)}")
    path.write_text("\n".join(lines))
