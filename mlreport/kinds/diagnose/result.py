"""What a diagnosis holds, whether it was measured or made from typed figures."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from mlreport.evaluation.residuals import Amounts

Error = float | Fraction


@dataclass(kw_only=True)
class Remedy:
    name: str
    """`more_terms`, `fewer_terms`, `more_features`, `fewer_features`, `smaller_lambda`, `larger_lambda`,
    `bigger_network`, `smaller_network`, `deeper_tree`, `shallower_tree`, `smaller_k`, `larger_k`, `more_training`,
    `bagging`, `another_model`, `log_target`, `more_rows`, or `vary_` and the name of an option."""
    helps: bool | None
    """Whether it is advised."""
    treats: str | None = None
    """From typed figures, `bias` or `variance`. Nothing can then be run, so the values below are undefined."""
    error: float | None = None
    """The validation error with it."""
    change: float | None = None
    """The change in validation error."""
    low: float | None = None
    """The lower end of the change's 95% interval."""
    high: float | None = None
    """The upper end."""
    effect: str | None = None
    """`helps`, `hurts`, `little`, `unclear`, `outdone` by its opposite, or `withdrawn` for a finding."""
    extrapolated: bool | None = None
    """Whether the error was extrapolated from the learning curve."""
    option: str | None = None
    """For a `vary_` remedy, the option."""
    value: Any = None
    """The setting that was tried."""
    config: str | None = None
    """The line of a config that applies it."""


@dataclass
class Rates:
    train: float
    """On the training set."""
    validation: float
    """On the validation set."""


@dataclass(kw_only=True)
class Diagnosis(Amounts):
    findings: dict[str, Any] = field(default_factory=dict)
    """What was found of `grouped`, `ordered`, `leak`, `no_signal`, `left_out_leak`, `duplicates` and `rare_class`."""
    verdict: Literal["high_bias", "high_variance", "both", "good_fit", "inconclusive"]
    """The diagnosis."""
    borderline: bool
    """Whether bias or variance is so near its threshold that another sample could change the verdict."""
    could_be: list[str]
    """The verdict, and after it any others that are as near as that."""
    reason: (
        Literal["few_rows", "few_groups", "rare_class", "no_signal", "stopped_early", "validation_below_training"]
        | None
    )
    """Why it is inconclusive, if it is."""
    measure: str | None = None
    """The error that was used: `mse`, `half_mse`, `brier` or `misclassified`."""
    train: Error
    """The training error."""
    validation: Error
    """The validation error."""
    standard_error: float | None = None
    """Its standard error, if it was measured."""
    achievable: Error
    """The irreducible error."""
    achievable_from: str
    """Its source: `target`, `generator` or `reference`."""
    bias: Error
    """The estimated bias²; from typed figures, the avoidable bias."""
    variance: Error
    """The estimated variance."""
    bias_share: Error | None
    """`bias` as a share of the validation error."""
    variance_share: Error | None
    """`variance` as a share of the validation error."""
    misclassified: Rates | None = None
    """For classes, the misclassification rates."""
    best: str | None = field(init=False)
    """The name of the first remedy that helps."""
    remedies: list[Remedy]
    """The remedies, best first."""
    remedy: dict[str, Any] = field(init=False)
    """The same by name, as in `remedy.more_rows.change`."""
    given: dict[str, Any]
    working: dict[str, Any]

    def __post_init__(self) -> None:
        self.best = next((one.name for one in self.remedies if one.helps), None)
        self.remedy = {one.name: one for one in self.remedies}
