"""The rule that turns bias and variance into a verdict."""

from fractions import Fraction
from itertools import product
from typing import Any

HIGH = Fraction(1, 5)
CLOSE = Fraction(1, 20)
VERDICTS = {
    (True, False): "high_bias",
    (False, True): "high_variance",
    (True, True): "both",
    (False, False): "good_fit",
}


def judge(
    validation: Any,
    bias: Any,
    variance: Any,
    tolerance: Any,
    reason: str | None,
    margins: tuple[Any, Any] = (CLOSE, CLOSE),
) -> dict[str, Any]:
    """A part is high if it is above a fifth of the validation error, and above the tolerance.

    It is close if it is within its margin of that limit. Margins are shares of the validation error.
    """
    limit, parts = max(HIGH * validation, tolerance), {"bias": bias, "variance": variance}
    high = {name: part > limit for name, part in parts.items()}
    close = {
        name: abs(part - limit) < margin * validation
        for (name, part), margin in zip(parts.items(), margins, strict=True)
    }
    sides = [[high[name], not high[name]] if close[name] else [high[name]] for name in parts]
    could_be = ["inconclusive"] if reason else [VERDICTS[one, other] for one, other in product(*sides)]
    return {
        "verdict": could_be[0],
        "borderline": len(could_be) > 1,
        "could_be": could_be,
        "reason": reason,
        "bias": bias,
        "variance": variance,
        "bias_share": bias / validation if validation else None,
        "variance_share": variance / validation if validation else None,
        "working": {"limit": limit, "tolerated": tolerance > HIGH * validation, "high": high, "close": close},
    }
