"""The symbols of the kinds that evaluate a model."""

from typing import Any

from pydantic import model_validator

from mlreport.base.schema import Schema
from mlreport.experiments.options import Letter, Symbol

SUFFIXES = {"train_error": "train", "validation_error": "cv", "test_error": "test", "irreducible_error": "star"}


class Symbols(Schema):
    input: Symbol = "x"
    """A feature."""
    target: Symbol = "y"
    """The target."""
    prediction: Symbol = "y_hat"
    """The prediction."""
    examples: Symbol = "m"
    """The number of examples."""
    penalty: Symbol = "λ"
    """The regularisation parameter."""
    cost: Symbol = "J"
    """The error. The next four follow it, unless they are set too."""
    train_error: Symbol = "J_train"
    """The training error."""
    validation_error: Symbol = "J_cv"
    """The validation error."""
    test_error: Symbol = "J_test"
    """The test error."""
    irreducible_error: Symbol = "J_star"
    """The irreducible error."""

    @model_validator(mode="before")
    @classmethod
    def _follow_cost(cls, raw: Any) -> Any:
        if not isinstance(raw, dict) or not (letters := str(raw.get("cost", "")).strip("\\$")).isalpha():
            return raw
        return {role: f"{letters}_{suffix}" for role, suffix in SUFFIXES.items()} | raw


class DecompositionSymbols(Symbols):
    function: Letter = "f"
    """The true function."""
    members: Letter = "N"
    """The number of an ensemble's members."""
