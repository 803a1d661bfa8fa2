"""Bayes' rule: from priors and likelihoods to scores, a posterior and a prediction."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from mlreport.kinds.naive_bayes.estimating import Outcome
from mlreport.working import Term, exp, label, ln, maximum, named
from mlreport.working.symbols import symbol

CALCULATOR_RANGE = Fraction(10**99)


@dataclass
class Classification:
    priors: dict[str, Term]
    evidence: list[Any]  # outcomes and Gaussians, each with a factor for each class
    symbols: Any

    def _factors(self, place: int) -> list[Term]:
        return [list(self.priors.values())[place], *(one.factors[place] for one in self.evidence)]

    @cached_property
    def scores(self) -> dict[str, Term]:
        score = symbol(self.symbols.score).tex
        return {c: named(f"{score}({label(c)})", math.prod(self._factors(n))) for n, c in enumerate(self.priors)}

    @cached_property
    def logs(self) -> dict[str, Term]:
        """Of the scores that are not zero."""
        scored = [(place, c) for place, c in enumerate(self.priors) if self.scores[c]]
        return {c: named(f"L({label(c)})", sum(ln(self._factors(place)))) for place, c in scored}

    @cached_property
    def needs_logs(self) -> bool:
        return any(score and not 1 / CALCULATOR_RANGE < score < CALCULATOR_RANGE for score in self.scores.values())

    @cached_property
    def posterior(self) -> dict[str, Any]:
        """Each score's share of their total, or None if that is zero."""
        if not any(self.scores.values()):
            return dict.fromkeys(self.priors)
        if self.needs_logs:
            largest = named("M", maximum(*self.logs.values()))
            weights = self.scores | {c: exp(log - largest) for c, log in self.logs.items()}
            shares = {c: weight / sum(weights.values()) for c, weight in weights.items()}
        else:
            shares = {c: score / self.total for c, score in self.scores.items()}
        query = rf"\boldsymbol{{{symbol(self.symbols.input).tex}}}"
        return {c: named(rf"P({label(c)} \mid {query})", share) for c, share in shares.items()}

    @cached_property
    def total(self) -> Term:
        return named(rf"\sum_d {symbol(self.symbols.score).tex}(d)", sum(self.scores.values()))

    @cached_property
    def leaders(self) -> list[str]:
        highest = max(self.scores.values())
        return [c for c, score in self.scores.items() if score and score == highest]

    @property
    def prediction(self) -> str | None:
        return self.leaders[0] if self.leaders else None

    @property
    def outcomes(self) -> list[Outcome]:
        return [one for one in self.evidence if isinstance(one, Outcome)]

    @property
    def zeros(self) -> list[tuple[str, Outcome]]:
        """The classes and outcomes whose count is zero."""
        return [
            (c, one) for one in self.outcomes for c, count in zip(self.priors, one.counts, strict=True) if not count
        ]

    @property
    def stages(self) -> list[dict[str, Any]]:
        """The posterior as the evidence is taken in."""
        return [replace(self, evidence=self.evidence[:count]).posterior for count in range(len(self.evidence) + 1)]
