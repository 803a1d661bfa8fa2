"""`vary`: one option of a model, and the values to try."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

from mlreport.base.faults import Fault, under
from mlreport.base.schema import Exact, Schema
from mlreport.models.specs import Spec, Wrapper
from mlreport.models.values import flow

MOST_VALUES = 200


class Steps(Schema):
    """A run of values, as in `{from: 1, to: 12}` or `{from: 0.01, times: 2, count: 12}`."""

    first: Exact = Field(alias="from")
    """The first value."""
    to: Exact | None = None
    """The value not to go past. Give this or `count`."""
    count: int | None = Field(None, ge=1, le=MOST_VALUES)
    """How many values."""
    step: Exact | None = None
    """What is added each time; 1 by default."""
    times: Exact | None = None
    """What each value is multiplied by, in place of `step`."""

    @model_validator(mode="after")
    def _makes_a_run(self) -> Self:
        if (self.to is None) == (self.count is None):
            raise ValueError("needs either `to` or `count`")
        if self.step is not None and self.times is not None:
            raise ValueError("takes `step` or `times`, but not both")
        if self._after(self.first) == self.first or (self.times is not None and self.times <= 0):
            raise ValueError("needs a `step` other than 0, or a positive `times` that changes the value")
        if not 1 <= len(self._run()) <= MOST_VALUES:
            raise ValueError(f"should lead from `from` to `to` in at most {MOST_VALUES} values")
        if max(map(abs, self._run())) > 1e100:
            raise ValueError("should stay below 1e100")
        return self

    def _after(self, value: Fraction) -> Fraction:
        return value * self.times if self.times is not None else value + (1 if self.step is None else self.step)

    def _run(self) -> list[Fraction]:
        run = [self.first]
        while len(run) < (self.count or MOST_VALUES + 1):
            run.append(self._after(run[-1]))
        if self.to is None:
            return run
        return [value for value in run if (self.to - value) * (run[1] - run[0]) >= 0]

    def values(self) -> list[int | float]:
        return [int(value) if value.denominator == 1 and abs(value) < 1e15 else float(value) for value in self._run()]


def _one_option(vary: dict[str, Any]) -> dict[str, Any]:
    if len(vary) != 1:
        raise ValueError("should name exactly one option, as in {degree: [1, 2, 3]}")
    return vary


Values = Annotated[
    Annotated[list[Any], Field(min_length=1, max_length=MOST_VALUES), Tag("a list")] | Annotated[Steps, Tag("a run")],
    Discriminator(lambda raw: "a run" if isinstance(raw, dict | Steps) else "a list"),
]
Vary = Annotated[dict[str, Values], AfterValidator(_one_option)]


@dataclass(frozen=True)
class Sweep:
    """A model for each value of one option, in the order typed."""

    option: str
    values: list[Any]
    """As the model typed them: numbers as a rule, but None for `max_depth: none`, and possibly text or lists."""
    models: list[Spec]


def sweep(model: Spec, vary: Vary) -> Sweep:
    """The models that `vary` makes of `model`. Faults are keyed from `vary`."""
    [(option, given)] = vary.items()
    with under("vary"):
        models = [model.with_option(option, one) for one in (given.values() if isinstance(given, Steps) else given)]
    values = [value_of(one, option) for one in models]
    for place, value in enumerate(values):
        if value in values[:place]:
            raise Fault(f"`{option}` lists {flow(value)} twice", "remove one of them", key=("vary", option))
    return Sweep(option, values, models)


def value_of(model: Spec, option: str) -> Any:
    """An option's value, which in `bagging` or `log` may belong to the model inside."""
    options = model.options()
    return value_of(model.model, option) if isinstance(model, Wrapper) and option not in options else options[option]
