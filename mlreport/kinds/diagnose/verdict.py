"""The rule that turns bias and variance into a verdict."""

from fractions import Fraction
from typing import Any

HIGH = Fraction(1, 5)
CLOSE = Fraction(1, 20)
VERDICTS = {
    (True, False): "high_bias",
    (False, True): "high_variance",
    (True, True): "both",
    (False, False): "good_fit",
}


def judge(validation: Any, bias: Any, variance: Any, tolerance: Any, reason: str | None) -> dict[str, Any]:
    """A part is high if it is above a fifth of the validation error, and above the tolerance."""
    limit = max(HIGH * validation, tolerance)
    return {
        "verdict": "inconclusive" if reason else VERDICTS[bias > limit, variance > limit],
        "reason": reason,
        "bias": bias,
        "variance": variance,
        "bias_share": bias / validation if validation else None,
        "variance_share": variance / validation if validation else None,
        "working": {
            "limit": limit,
            "tolerated": tolerance > HIGH * validation,
            "high": {"bias": bias > limit, "variance": variance > limit},
            "close": {
                name: abs(part - limit) < CLOSE * validation for name, part in (("bias", bias), ("variance", variance))
            },
        },
    }
