"""What each value of `generate` draws."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.polynomial import Polynomial

from mlreport.base.faults import Fault
from mlreport.data.generators import Clouds, Generator, Surface
from mlreport.data.spec import MAX_CELLS, DatasetSpec
from mlreport.data.table import Column, Source, Table


def make_generator(spec: DatasetSpec) -> Generator:
    recipes = {"sine": sine, "polynomial": polynomial, "plane": plane, "blobs": blobs}
    return (recipes | {"moons": moons, "circles": circles, "xor": xor})[str(spec.generate)](spec)


def draw_table(generator: Generator, n: int, seed: int) -> Table:
    if n * len(generator.names) > MAX_CELLS:
        cause = f"{n:,} rows of {len(generator.names)} features pass the limit of {MAX_CELLS:,} cells"
        raise Fault(cause, "draw fewer rows", key=("n",))
    X, y = generator.draw(np.random.default_rng(seed), n)
    columns = [Column(name, "number", x, partial(_rounded, x)) for name, x in zip(generator.names, X.T, strict=True)]
    return Table([*columns, Column("y", "number", y.astype(float), partial(_rounded, y))], Source())


def sine(spec: DatasetSpec) -> Generator:
    factor = "" if spec.frequency == 1 else _latex_number(spec.frequency)
    return _surface(spec, [lambda x: np.sin(spec.frequency * np.pi * x)], rf"\sin({factor}\pi x)")


def polynomial(spec: DatasetSpec) -> Generator:
    coefficients = spec.coefficients or [0, -2, 0, 4]
    powers = ["", "x", *(f"x^{{{power}}}" for power in range(2, len(coefficients)))]
    return _surface(spec, [Polynomial(coefficients)], _latex_sum(coefficients, powers))


def plane(spec: DatasetSpec) -> Generator:
    if spec.coefficients and len(spec.coefficients) < 2:
        raise Fault("a plane needs a constant and a slope", "write them as in [1, 2, -1]", key=("coefficients",))
    d = _agreed_count(
        "features", dimensions=spec.dimensions, coefficients=spec.coefficients and len(spec.coefficients) - 1
    )
    constant, *slopes = spec.coefficients or [1, *((2, -1)[j % 2] for j in range(d))]
    terms = [Polynomial([0 if j else constant, slope]) for j, slope in enumerate(slopes)]
    symbols = ["x"] if d == 1 else [f"x_{{{j + 1}}}" for j in range(d)]
    return _surface(spec, terms, _latex_sum([constant, *slopes], ["", *symbols]))


def blobs(spec: DatasetSpec) -> Generator:
    given = spec.centres or []
    count = _agreed_count("classes", classes=spec.classes, centres=len(given), shares=len(spec.shares or []))
    d = _agreed_count("features", dimensions=spec.dimensions, centres=len(given[0]) if given else None)
    for place, centre in enumerate(given):
        if len(centre) != d:
            raise Fault("the centres differ in length", "give each a value for every feature", key=("centres", place))
    centres = np.array(given) if given else _spaced_centres(count, d)
    return _clouds(spec, lambda k, t: centres[k], 1, 1.0, count)


def moons(spec: DatasetSpec) -> Generator:
    def path(k: np.ndarray, t: np.ndarray) -> np.ndarray:
        flip = 1 - 2 * k
        return np.stack([k + flip * np.cos(np.pi * t), k / 2 + flip * np.sin(np.pi * t)], axis=-1)

    return _clouds(spec, path, 100, 0.2)


def circles(spec: DatasetSpec) -> Generator:
    def path(k: np.ndarray, t: np.ndarray) -> np.ndarray:
        return (1 - k / 2)[..., None] * np.stack([np.cos(2 * np.pi * t), np.sin(2 * np.pi * t)], axis=-1)

    return _clouds(spec, path, 150, 0.1)


def xor(spec: DatasetSpec) -> Generator:
    def path(k: np.ndarray, t: np.ndarray) -> np.ndarray:
        first = np.where(t < 0.5, -1.0, 1.0)
        return np.stack([first, first * (1 - 2 * k)], axis=-1)

    return _clouds(spec, path, 2, 0.4)


def _surface(spec: DatasetSpec, terms: Sequence[Callable], rule: str) -> Generator:
    common = _shared_fields(spec, len(terms), 0.2)
    return Surface(terms=terms, formula=f"y = {rule}" + (r" + \varepsilon" if common["noise"] else ""), **common)


def _clouds(spec: DatasetSpec, path: Callable, stops: int, noise: float, count: int = 2) -> Generator:
    shares = np.array(spec.shares or [1.0] * count)
    if len(shares) != count:
        raise Fault(f"`{spec.generate}` has {count} classes", "give a share for each", key=("shares",))
    d = path(np.zeros(1, int), np.zeros(1)).shape[1]
    classes = tuple(map(str, range(count)))
    common = _shared_fields(spec, d, noise)
    return Clouds(shares=shares / shares.sum(), path=path, stops=stops, classes=classes, **common)


def _shared_fields(spec: DatasetSpec, d: int, usual_noise: float) -> dict[str, Any]:
    noise = usual_noise if spec.noise is None else spec.noise
    names = ["x"] if d == 1 else [f"x{j + 1}" for j in range(d)]
    names += [f"z{j + 1}" for j in range(spec.irrelevant)]
    keep = tuple(range(len(names)))
    return {"name": spec.generate, "names": tuple(names), "keep": keep, "noise": noise}


def _agreed_count(what: str, **counts: Any) -> int:
    """The count on which the given options agree; 2 if none is given."""
    given = [(key, count) for key, count in counts.items() if count]
    for key, count in given[1:]:
        if count != given[0][1]:
            cause = f"`{key}` makes the number of {what} {count}, but `{given[0][0]}` makes it {given[0][1]}"
            raise Fault(cause, "make them agree", key=(key,))
    return given[0][1] if given else 2


def _spaced_centres(count: int, d: int) -> np.ndarray:
    """Centres 4 from their neighbours: along a line in one dimension, else round a circle that slants across all."""
    if d == 1:
        return 4 * (np.arange(count)[:, None] - (count - 1) / 2)
    angles = np.pi * (2 * np.arange(count) / count + 1.25)
    axes = np.array([np.arange(d) % 2 == 0, np.arange(d) % 2 == 1], float)
    axes /= np.linalg.norm(axes, axis=1, keepdims=True)
    return 2 / np.sin(np.pi / count) * np.column_stack([np.cos(angles), np.sin(angles)]) @ axes


def _latex_sum(coefficients: Sequence[float], symbols: Sequence[str]) -> str:
    """A sum in LaTeX, without zero terms or factors of 1."""
    terms = [
        ("- " if value < 0 else "+ ") + ("" if abs(value) == 1 and symbol else _latex_number(abs(value))) + symbol
        for value, symbol in zip(coefficients, symbols, strict=False)
        if value
    ]
    return " ".join(terms).removeprefix("+ ") or "0"


def _latex_number(value: float) -> str:
    return np.format_float_positional(value, precision=6, fractional=False, trim="-")


def _rounded(values: np.ndarray) -> list[str]:
    """Drawn values as a by-hand problem gives them: to two places, or more if all are small."""
    places = min(12, max(2, 1 - math.floor(math.log10(np.abs(values).max() or 1))))
    return [f"{value:z.{places}f}".rstrip("0").rstrip(".") for value in values.tolist()]
