"""How often `diagnose` is right on fresh problems, how often its top remedy works, and how long it takes.

    python benchmarks/diagnosis.py [--families held_out|development] [--count 500] [--seed 3] [--mild] [--cache FILE]

A problem is a random rule, features, noise, size and model. Its true bias² and variance come from fitting the model to
many fresh training sets. It is kept if each is at least 27% or at most 10% of the expected error. `diagnose` then sees
one more training set, as a file. The method was tuned on the `development` families alone.
"""

import argparse
import json
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from mlreport.base.files import Files
from mlreport.base.seeds import seed_for
from mlreport.data.sample import Sample
from mlreport.experiments.solving import solve_job
from mlreport.models import evaluate
from mlreport.models.polynomial import width
from mlreport.models.specs import parse

HIGH, LOW, MILD = 0.27, 0.10, 0.40
TRAINING_SETS, POINTS = 40, 800
SHARES = {"good_fit": 0.3, "high_bias": 0.3, "high_variance": 0.3, "both": 0.1}

# Each rule: the fewest features it needs, and its value from the features x, random weights w and a number u in [0, 1).
Rule = tuple[int, Callable[[np.ndarray, np.ndarray, float], np.ndarray]]
FAMILIES: dict[str, dict[str, Rule]] = {
    "development": {
        "plane": (1, lambda x, w, u: w @ x),
        "sparse": (3, lambda x, w, u: w[:3] @ x[:3]),
        "wave": (1, lambda x, w, u: np.sin((2 + 5 * u) * x[0] + w[0])),
        "cubic": (1, lambda x, w, u: x[0] ** 3 + w[0] * x[0] ** 2 * u),
        "bowl": (2, lambda x, w, u: (x[:3] ** 2).sum(axis=0) + u * w[:2] @ x[:2]),
        "kink": (1, lambda x, w, u: np.abs(x[0] - u + 0.5) + 0.3 * x[-1]),
        "step": (1, lambda x, w, u: (x[0] > u - 0.5) + 0.5 * (x[-1] > 0.2)),
        "product": (2, lambda x, w, u: x[0] * x[1] + u * x[0]),
        "bent_plane": (2, lambda x, w, u: w @ x / len(w) ** 0.5 + 2 * u * x[0] ** 2),
        "mixture": (4, lambda x, w, u: np.sin(2 * x[0] * x[1]) + x[2] ** 2 + u * x[3]),
        "hill": (2, lambda x, w, u: np.exp(-(1 + 3 * u) * ((x[0] - 0.2) ** 2 + x[1] ** 2))),
        "corner": (2, lambda x, w, u: 1.0 * ((x[0] > u - 0.7) & (x[1] < 0.3))),
    },
    "held_out": {
        "fading_plane": (2, lambda x, w, u: (w * (0.5 + u / 2) ** np.arange(len(w))) @ x),
        "slope": (1, lambda x, w, u: x[0] + u * x[-1]),
        "growth": (1, lambda x, w, u: np.exp((0.5 + 1.5 * u) * x[0]) + 0.5 * x[-1]),
        "plateau": (1, lambda x, w, u: np.tanh((1 + 3 * u) * w[:3] @ x[:3])),
        "peak": (1, lambda x, w, u: 1 / (1 + (4 + 20 * u) * x[0] ** 2)),
        "ripple": (2, lambda x, w, u: np.cos((1.5 + 2 * u) * (x[0] + x[1]))),
        "zigzag": (1, lambda x, w, u: np.abs((x[0] * (1 + u) + w[0]) % 2 - 1)),
        "stairs": (1, lambda x, w, u: np.floor((1 + u) * x[0] + w[0])),
        "larger": (2, lambda x, w, u: np.maximum(x[0], x[1]) + u * x[-1]),
        "cone": (2, lambda x, w, u: np.hypot(x[0] - u / 2, x[1])),
        "chequers": (2, lambda x, w, u: np.sign(x[0] * x[1]) + u * x[1]),
        "gated": (3, lambda x, w, u: x[0] * np.sin(2 * x[1]) + (0.3 + u) * x[2]),
        "quadric": (2, lambda x, w, u: w[:4] @ x[:4] + (0.5 + u) * (x[0] - x[1]) ** 2),
    },
}


class Problem:
    """Everything follows from the seed."""

    def __init__(self, families: str, seed: int) -> None:
        rng = self.rng = np.random.default_rng(seed)
        self.family = str(rng.choice(list(FAMILIES[families])))
        fewest, self.rule = FAMILIES[families][self.family]
        self.features = max(fewest, int(rng.choice([1, 1, 2, 2, 3, 3, 4, 6, 10, 20])))
        self.rows = int(rng.choice([45, 60, 100, 200, 300, 400, 500]))
        self.layout = str(rng.choice(["uniform", "uniform", "normal", "correlated"]))
        self.weights, self.shape = rng.normal(size=self.features), rng.random()
        self.noise = str(rng.choice(["even", "even", "even", "uneven", "heavy_tails", "classes", "classes", "rare"]))
        self.rows = max(self.rows, 200) if self.noise == "rare" else self.rows
        self.classes = ("0", "1") if self.noise in ("classes", "rare") else ()
        self.level = np.exp(rng.uniform(*np.log([0.12, 0.8] if self.classes else [0.15, 2.5])))
        values = self.rule(self.inputs(4000).T, self.weights, self.shape)
        self.centre, self.spread = values.mean(), values.std()
        offsets, scores = np.linspace(-25, 25, 201), (values - self.centre) / self.spread / self.level
        share = rng.uniform(0.05, 0.12) if self.noise == "rare" else rng.uniform(0.3, 0.5)
        self.offset = np.interp(share, _sigmoid(offsets[:, None] + scores[:1000]).mean(axis=1), offsets)
        self.model = self.choose_model()

    def choose_model(self) -> dict[str, Any]:
        sort = self.rng.choice(["polynomial", "polynomial", "tree", "knn"])
        if sort == "tree":
            return {"name": "tree", "max_depth": [1, 2, 3, 5, "none", "none"][self.rng.integers(6)]}
        if sort == "knn":
            return {"name": "knn", "k": min(int(self.rng.choice([1, 1, 2, 3, 5, 15, 40, 100])), self.rows // 2)}
        degrees = [d for d in (1, 1, 1, 2, 2, 3, 4, 5, 9) if width(self.features, d) <= 70]
        penalty = float(self.rng.choice([0.01, 0.01, 0.01, 1, 1, 30, 300, 3000]))
        name = "logistic" if self.classes else "linear"
        return {"name": name, "degree": int(self.rng.choice(degrees)), "lambda": penalty}

    def inputs(self, count: int) -> np.ndarray:
        if self.layout == "uniform":
            return self.rng.uniform(-1, 1, (count, self.features))
        X = self.rng.normal(size=(count, self.features))
        X = (X + self.rng.normal(size=(count, 1))) / 2**0.5 if self.layout == "correlated" else X
        return X.clip(-2.5, 2.5) * 0.58

    def draw(self, count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Features, targets, and each target's true mean and variance."""
        X = self.inputs(count)
        mean = (self.rule(X.T, self.weights, self.shape) - self.centre) / self.spread
        if self.classes:
            p = _sigmoid(mean / self.level + self.offset)
            return X, (self.rng.random(count) < p).astype(int), p, p * (1 - p)
        size = self.level * (1 + 0.6 * np.tanh(2 * X[:, 0]) if self.noise == "uneven" else np.ones(count))
        noise = self.rng.standard_t(5, count) * 0.6**0.5 if self.noise == "heavy_tails" else self.rng.normal(size=count)
        return X, mean + size * noise, mean, size**2

    def parts(self, model: Any, rows: int, columns: Any = slice(None), sets: int = TRAINING_SETS) -> np.ndarray:
        """The true bias², variance and noise, with the same points and training sets at every call."""
        self.rng = np.random.default_rng(0)
        points, _, mean, noise = self.draw(POINTS)
        X, y, _, _ = self.draw(sets * rows)
        pool = Sample(X[:, columns], y, (), (), "y", self.classes)
        resamples = evaluate.Resamples(pool, np.arange(len(y)).reshape(sets, rows))
        values = evaluate.predictions([parse(model)], resamples, points[:, columns], 0).values[0]
        values = values[..., 1] if self.classes else values
        variance = values.var(axis=0, ddof=1).mean()
        return np.array([((values.mean(axis=0) - mean) ** 2).mean() - variance / sets, variance, noise.mean()])


def _sigmoid(z: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(z / 2)) / 2


def true_verdict(bias: float, variance: float, margin: float = 0) -> str:
    if any(LOW + margin < share < HIGH - margin for share in (bias, variance)):
        return "unclear"
    return [["good_fit", "high_variance"], ["high_bias", "both"]][int(bias > 0.2)][int(variance > 0.2)]


def is_mild(bias: float, variance: float, margin: float = 0) -> bool:
    """A fault of under 40%, or a good fit with more than 5% to spare."""
    faults = [share for share in (bias, variance) if share > 0.2]
    return min(faults) < MILD + margin if faults else bias + variance > LOW / 2 - margin


def truths(families: str, count: int, seed: int, mild: bool = False) -> Iterator[dict[str, Any]]:
    """Problems with each verdict in its share. A rough look first spares most of the work on those not wanted."""
    wanted, attempt = Counter({verdict: round(share * count) for verdict, share in SHARES.items()}), 0
    while +wanted:
        own, attempt = seed_for(families, seed, attempt), attempt + 1
        problem = Problem(families, own)
        for sets, margin in ((5, 0.03), (TRAINING_SETS, 0)):
            parts = problem.parts(problem.model, problem.rows, sets=sets)
            bias, variance, _ = (parts / parts.sum()).tolist()
            verdict = true_verdict(bias, variance, margin)
            if wanted[verdict] <= 0 or (mild and not is_mild(bias, variance, margin)):
                break
        else:
            wanted[verdict] -= 1
            yield {"seed": own, "bias": bias, "variance": variance, "verdict": verdict}


def diagnose(problem: Problem, folder: Path) -> tuple[dict[str, Any], float]:
    """The result for one training set, and the seconds of computing that it took."""
    X, y, _, _ = problem.draw(problem.rows)
    header = ",".join([*(f"x{column}" for column in range(problem.features)), "y"])
    np.savetxt(folder / "rows.csv", np.column_stack([X, y]), "%.6g", ",", header=header, comments="")
    options = {"kind": "diagnose", "dataset": "rows", "model": problem.model}
    job = {"name": "e", "options": options, "conventions": {}, "seed": 0, "datasets": {"rows": {"file": "rows.csv"}}}
    start = time.process_time()
    return solve_job(Files(folder), job).result, time.process_time() - start


def works(problem: Problem, remedy: dict[str, Any]) -> bool:
    """Whether the remedy's config line lowers the expected error on fresh data."""
    line = yaml.safe_load(remedy["config"] or "{}")
    columns = [int(name[1:]) for name in line["features"]] if "features" in line else slice(None)
    rows = remedy["value"] if remedy["name"] == "more_rows" else problem.rows
    after = problem.parts(line.get("model", problem.model), rows, columns, sets=20)
    return bool(after.sum() < problem.parts(problem.model, problem.rows, sets=20).sum())


def groups(problem: Problem, truth: dict[str, Any]) -> list[str]:
    mild = is_mild(truth["bias"], truth["variance"])
    rows = "45 to 60" if problem.rows < 100 else "100 to 200" if problem.rows <= 200 else "300 to 500"
    features = "1 to 3" if problem.features <= 3 else "4 to 6" if problem.features <= 6 else "10 to 20"
    facts = {"truth": truth["verdict"], "case": "mild" if mild else "clear", "model": problem.model["name"]}
    facts |= {"rows": rows, "features": features, "noise": problem.noise, "rule": problem.family}
    return ["all", *(f"{key}: {value}" for key, value in facts.items())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--families", choices=list(FAMILIES), default="held_out")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--mild", action="store_true", help="only mild problems")
    parser.add_argument("--cache", type=Path, help="a file that keeps the true verdicts of these problems")
    asked = parser.parse_args()
    if asked.cache and asked.cache.exists():
        known = json.loads(asked.cache.read_text())
    else:
        known = list(truths(asked.families, asked.count, asked.seed, asked.mild))
        if asked.cache:
            asked.cache.write_text(json.dumps(known))
    tally, seconds = defaultdict(list), []
    with tempfile.TemporaryDirectory() as folder:
        for truth in known:
            problem = Problem(asked.families, truth["seed"])
            result, taken = diagnose(problem, Path(folder))
            for group in groups(problem, truth):
                tally[group].append(result["verdict"] == truth["verdict"])
            tally["~ inconclusive"].append(result["verdict"] == "inconclusive")
            if result["verdict"] in ("high_bias", "high_variance", "both"):
                top = result["remedies"][0]
                tally["~ the top remedy works"].append(worked := works(problem, top))
                tally[f"~ the top remedy works, where its effect is `{top['effect']}`"].append(worked)
            seconds += [taken] * (problem.rows == 500 and problem.model["name"] in ("linear", "logistic"))
    for group, hits in sorted(tally.items()):
        print(f"{group.removeprefix('~ '):<55}{sum(hits):>4} of {len(hits):<4}{np.mean(hits):>7.1%}")
    if seconds:
        print(f"500 rows, linear or logistic: median {np.median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
