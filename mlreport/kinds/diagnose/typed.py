"""A diagnosis from three typed errors, and fresh figures with the same lesson."""

from __future__ import annotations

from fractions import Fraction
from math import ceil, lcm
from typing import TYPE_CHECKING, Any

from mlreport.kinds.common.drawing import Drawer
from mlreport.kinds.common.solving import Solved
from mlreport.kinds.diagnose.verdict import HIGH, judge, ranked

if TYPE_CHECKING:
    from mlreport.kinds.diagnose import Options

ERRORS = ("train_error", "validation_error", "target_error")
TREATS = {
    "more_features": "bias",
    "more_terms": "bias",
    "smaller_lambda": "bias",
    "more_rows": "variance",
    "fewer_features": "variance",
    "larger_lambda": "variance",
}


def diagnose(options: Options) -> dict[str, Any]:
    train, validation, target = (getattr(options, name) for name in ERRORS)
    backwards = train - validation > max(HIGH * train, options.tolerance)
    bias, variance = train - target, validation - train
    found = judge(validation, bias, variance, options.tolerance, "validation_below_training" if backwards else None)
    high, gaps = found["working"]["high"], {"bias": bias, "variance": variance}
    remedies = [
        {"name": name, "treats": fault, "helps": None if backwards else high[fault]}
        for name, fault in sorted(TREATS.items(), key=lambda remedy: -gaps[remedy[1]])
    ]
    errors = {"train": train, "validation": validation, "achievable": target}
    found["working"]["points"] = {
        key: error * (100 if options.percent else 1) for key, error in (errors | gaps).items()
    }
    return found | errors | {"achievable_from": "target"} | ranked(remedies)


def redraw(original: Solved, rows: None, drawer: Drawer) -> dict[str, Any]:
    """A new validation error, and the other two at about the same shares of it, all in steps like those typed."""
    old = {name: original.given[name] for name in ERRORS}
    top = max(old.values()) or Fraction(1, 10)
    step = Fraction(1, lcm(*(value.denominator for value in old.values())))
    step = next((Fraction(10) ** power for power in range(30, -60, -1) if _fits(old, top, power)), step / 10)
    most = min(3 * top, max(top, Fraction(1, 2)) if top <= 1 else 100 if top <= 100 else 3 * top)
    scale = Fraction(drawer.dice.between(ceil(top / 2 / step), most // step)) * step / top
    spread = max(1, scale * top / 8 // step)
    new = {}
    for name, value in old.items():
        if not drawer.varies(name) or drawer.varying[name] is not None:
            new[name] = drawer.numbers(name, value)
        else:
            near = round(value * scale / step)
            drawn = near if value == top else drawer.dice.between(max(near - spread, 0), near + spread)
            new[name] = drawn * step if value else value
    return new | {"percent": original.given["percent"]}


def _fits(figures: dict[str, Fraction], top: Fraction, power: int) -> bool:
    """Whether steps of this power of ten can write the figures, and are fine enough to give many versions."""
    step = Fraction(10) ** power
    return top >= 25 * step and not any(value % step for value in figures.values())


def alike(original: Solved, version: Solved) -> bool:
    """The same verdict from figures in the same order, and no closer a call."""
    return _lesson(original) == _lesson(version) and all(
        close <= original.working["close"][part] for part, close in version.working["close"].items()
    )


def _lesson(solved: Solved) -> tuple[Any, ...]:
    found = solved.result
    gaps = [found["bias"], found["variance"], found["validation"] - found["achievable"]]
    gaps += [found["bias"] - found["variance"]] * (found["verdict"] == "both")
    return found["verdict"], [(gap > 0) - (gap < 0) for gap in gaps]
