"""The notation that the kinds for linear and logistic regression share."""

from mlreport.by_hand import inputs
from mlreport.experiments.options import Symbol
from mlreport.working.symbols import indexed, symbol


class Symbols(inputs.Symbols):
    input: Symbol = "x"
    """The features."""
    target: Symbol = "y"
    """The target."""
    prediction: Symbol = "y_hat"
    """The model's output."""


def feature_names(letter: str, features: list[str]) -> list[str]:
    """x₁, x₂, …; or x, for a lone feature that is not itself called x₁."""
    if len(features) == 1 and symbol(features[0]) != symbol(indexed(letter, [1])):
        return [letter]
    return [indexed(letter, [j + 1]) for j in range(len(features))]


def term_name(factors: tuple[int, ...], features: list[str]) -> str:
    """The name of a product of features, such as x₁²x₂."""
    powers = [(symbol(features[j]).tex, factors.count(j)) for j in dict.fromkeys(factors)]
    return " ".join(f"{{{tex}}}" if power == 1 else f"{{{tex}}}^{{{power}}}" for tex, power in powers) or "1"
