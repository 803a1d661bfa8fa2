"""Squared error as bias² + variance + noise. For classes it is the Brier score, on the predicted probabilities."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlreport.base.faults import Fault
from mlreport.base.seeds import seed_for
from mlreport.evaluation.resampling import Part, Study
from mlreport.models.costs import Cost, decide, losses
from mlreport.models.limits import check_kept

KEPT_FITS = 20


@dataclass(frozen=True)
class Terms:
    """One predictor's error, taken apart. What needs the truth is None for a table."""

    bias2: float | None
    variance: float
    noise: float | None
    bias2_plus_noise: float
    total: float
    """The sum of the terms."""
    error: float
    """Measured against fresh noisy targets, or against a table's own."""
    systematic: float
    """Bias², or bias² + noise where they cannot be told apart."""
    uncorrected: float | None
    """The squared distance of the mean fit from the truth, which exceeds bias² by variance / resamples."""
    gap: float
    """Between `error` and `total`."""
    gap_margin: float
    """Two standard errors of the gap."""
    margin: float
    """Two standard errors of `total`, over the training sets."""
    resolution: float
    """The least systematic error that can be measured beside this variance. On a table, more fits do not help."""
    faint: bool
    """Whether the systematic error is no more than that."""
    swamped: bool
    """Whether the variance hides it, so that no figure should be given for it."""
    places: int | None
    """The decimal places that show the total to the sheet's digits. None if it is too large or small to line up."""
    wild: float | None
    """The share of the error that comes from the worst fit, if that makes the terms unreliable."""


@dataclass(kw_only=True)
class Decomposition:
    """The terms that a result holds. Where it compares several predictors, each but `noise` is a list."""

    bias2: Any
    """Bias²; undefined unless the data are generated."""
    variance: Any
    """The variance."""
    noise: float | None
    """The irreducible error; undefined unless the data are generated."""
    bias2_plus_noise: Any
    """Bias² and the irreducible error together."""
    total: Any
    """The sum of the terms."""
    error: Any
    """The error, measured separately."""


class Tally:
    """Running sums over the fits of several predictors, so that memory does not grow with their predictions."""

    def __init__(self, study: Study, cost: Cost, digits: int) -> None:
        self.study, self.sample, self.digits = study, study.sample, digits
        self.cost: Cost = "brier" if study.sample.classes else cost
        self.scale = 1.0 if self.cost == "mse" else 0.5
        self.fits: np.ndarray = np.empty((0, 0))
        """(predictors, fits, points, outputs): the first few fits of the first stage."""
        self._rng = np.random.default_rng(seed_for(study.seed, "fresh targets"))
        self._sums: dict[str, Any] = defaultdict(float)
        self._each: dict[str, list[np.ndarray]] = defaultdict(list)  # pieces of (predictors, fits or pairs)

    @np.errstate(all="ignore")
    def add(self, part: Part, values: np.ndarray) -> None:
        """Count in the predictions (predictors, sets, points[, classes]) from a part's training sets."""
        shaped = values.reshape(*values.shape[:3], -1)
        if part.stage is self.study.stages[0]:
            self._sums["fit"] += shaped.sum(axis=1)
            self._keep(shaped)
        values, shaped = values[:, :, : len(part.stage.target)], shaped[:, :, : len(part.stage.target)]
        self._each["own"].append(self.mean_square(shaped - part.stage.target))
        if self.study.known:
            fresh = self._fresh_targets(part.stage.target, values.shape[1])
            self._each["measured"].append(losses(values, fresh, self.sample, self.cost).mean(axis=-1))
        else:
            self._each["apart"].append(self.mean_square(shaped[:, 0::2] - shaped[:, 1::2]) / 2)
        if self.sample.classes:
            self._count_votes(part, decide(values, self.sample.positive))

    def mean_square(self, differences: np.ndarray) -> np.ndarray:
        """The cost of differences (…, points, outputs): summed over the outputs and averaged over the points."""
        flat = differences.reshape(*differences.shape[:-2], -1)
        return self.scale * np.vecdot(flat, flat) / differences.shape[-2]

    @property
    def mean(self) -> np.ndarray:
        """(predictors, points, outputs): the mean fit of the first stage."""
        return self._sums["fit"] / self.study.stages[0].count

    @np.errstate(all="ignore")
    def terms(self) -> list[Terms]:
        each = {name: np.concatenate(pieces, axis=1) for name, pieces in self._each.items()}
        if not all(np.isfinite(one.sum()) for one in each.values()):
            raise Fault("the errors are too large to hold", "use smaller units, or a simpler model")
        own, target, count = each["own"], self.study.stages[0].target, self.study.count
        if self.study.known:
            uncorrected = self.mean_square(self.mean[:, : len(target)] - target)
            variance = (own.mean(axis=1) - uncorrected) * count / (count - 1)
            return list(map(self._terms, own, each["measured"], variance, uncorrected))
        return [self._terms(one, one, apart.mean(), None) for one, apart in zip(own, each["apart"], strict=True)]

    def votes(self) -> list[dict[str, Any]]:
        """For each predictor, what becomes of its probabilities once they are turned into classes."""
        classes, count, truth = self.sample.classes, self.study.count, self.study.stages[0].target
        flips, found = np.concatenate(self._each["flips"], axis=1).mean(axis=1), []
        for place, flip in enumerate(flips):
            majority = self._sums["votes"][place].argmax(axis=-1) if self.study.known else None
            found.append(
                {
                    "flips": flip,
                    "misclassified": _share(1 - self._sums["right"][place] / count),
                    "majority_error": None if majority is None else _share(1 - _at(truth, majority).mean()),
                    "shares": dict(zip(classes, self._sums["shares"][place] / count, strict=True)),
                }
            )
        return found

    def classes(self) -> dict[str, Any]:
        """What the votes are compared with."""
        targets = [stage.target for stage in self.study.stages]
        shares = np.mean([target.mean(axis=0) for target in targets], axis=0)
        return {
            "true_shares": dict(zip(self.sample.classes, shares, strict=True)),
            "bayes_error": _share(1 - targets[0].max(axis=1).mean()) if self.study.known else None,
        }

    def cleaned(self, value: float, beside: float = 0) -> float:
        """A cost, or 0 if it is no more than the rounding in the targets or in a cost `beside` it."""
        target = self.study.stages[0].target
        with np.errstate(all="ignore"):
            rounding = max((1e-13 * np.abs(target).max()) ** 2, (1e-10 * np.ptp(target)) ** 2, 1e-12 * beside)
        return float(value) if value > rounding else 0.0

    def _terms(self, own: np.ndarray, measured: np.ndarray, variance: float, uncorrected: float | None) -> Terms:
        """`own` is each fit's cost against the part's target. What the variance leaves of its mean is systematic."""
        known, whole = self.study.known, self.cleaned(own.mean())
        variance = min(self.cleaned(variance, whole), whole)
        systematic, noise = self.cleaned(whole - variance, whole), self._noise()
        error, total = self.cleaned(measured.mean()), systematic + variance + noise
        worst = own.max() / own.sum() if whole else 0
        resolution = 4 * variance / len(own) if known else variance / 4
        wild = worst > np.clip(10 / len(own), 0.1, 0.5) and variance > systematic / 4
        return Terms(
            bias2=systematic if known else None,
            variance=variance,
            noise=noise if known else None,
            bias2_plus_noise=systematic + noise,
            total=total,
            error=error,
            systematic=systematic,
            uncorrected=None if uncorrected is None else self.cleaned(uncorrected),
            gap=self.cleaned(abs(error - total), total),
            gap_margin=self.cleaned(_margin(measured - own), total),
            margin=self.cleaned(_margin(own), total),
            resolution=resolution,
            faint=systematic <= resolution,
            swamped=bool(variance) and (bool(wild and systematic <= resolution) or not (known or systematic)),
            places=self.digits - int(np.floor(np.log10(total))) - 1 if 1e-4 < total < 1e7 else None,
            wild=worst if wild else None,
        )

    def _noise(self) -> float:
        if not (generator := self.sample.generator):
            return 0.0
        if generator.noise_variance is not None:
            return self.scale * generator.noise_variance
        truth = self.study.stages[0].target
        return self.cleaned(self.scale * (truth * (1 - truth)).sum(axis=1).mean())

    def _fresh_targets(self, truth: np.ndarray, fits: int) -> np.ndarray:
        """(fits, points): what might be observed at each point, drawn anew for each fit."""
        if self.sample.classes:
            return (self._rng.random((fits, len(truth), 1)) > truth.cumsum(axis=1)[:, :-1]).sum(axis=-1)
        return truth[:, 0] + np.sqrt(self._noise() / self.scale) * self._rng.standard_normal((fits, len(truth)))

    def _keep(self, values: np.ndarray) -> None:
        if self.fits.shape[1] < KEPT_FITS:
            check_kept(values[:, 0].size * KEPT_FITS)
            earlier = [self.fits] if self.fits.size else []
            self.fits = np.concatenate([*earlier, values[:, :KEPT_FITS]], axis=1)[:, :KEPT_FITS]

    def _count_votes(self, part: Part, chosen: np.ndarray) -> None:
        votes = np.stack([(chosen == label).sum(axis=1) for label in range(len(self.sample.classes))], axis=-1)
        self._each["flips"].append((chosen[:, :-1:2] != chosen[:, 1::2]).mean(axis=-1))
        self._sums["right"] += (votes * part.stage.target).sum(axis=-1).mean(axis=-1)
        self._sums["shares"] += votes.mean(axis=1)
        if self.study.known:
            self._sums["votes"] += votes


def reported(terms: Terms) -> dict[str, Any]:
    """The terms that a result holds."""
    return {key: getattr(terms, key) for key in ("bias2", "variance", "noise", "bias2_plus_noise", "total", "error")}


def side_by_side(results: list[dict[str, Any]]) -> dict[str, Any]:
    """Several predictors' results as one: a list for each key, but for the noise and for what none of them has."""
    lists = {key: [one[key] for one in results] for key in results[0]}
    return {key: own[0] if key == "noise" or all(one is None for one in own) else own for key, own in lists.items()}


def _margin(values: np.ndarray) -> float:
    unit = np.abs(values).max() or 1
    return float(2 * unit * (values / unit).std(ddof=1) / np.sqrt(len(values)))


def _at(table: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return table[np.arange(len(table)), columns]


def _share(value: float) -> float:
    return round(float(value), 12) + 0.0
