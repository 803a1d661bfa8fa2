"""A model's error taken apart into bias², variance and noise, by fitting it to many training sets.

Generated data is drawn afresh for each training set, and fits are scored on an even grid of 400 points, or on 4,000
random ones where there are several features or classes. Bias² is corrected for the number of training sets, so that the
true model gives about 0. The sum of the terms is checked against the error on freshly drawn targets.

For a file or a typed table the truth is unknown, so `bias2` and `noise` are undefined and only their sum is given. Each
of 5 folds is held out in turn, and the other examples are dealt into pairs of halves that share no example. The terms
are therefore those of a model trained on two fifths of the examples. Validation examples of a `split` column replace
the folds, and its test examples are never used.

For classes, what is taken apart is the Brier score of the predicted probabilities, ½Σ(p − y)².
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from mlreport.evaluation import spread
from mlreport.evaluation.decomposition import Decomposition, Tally, Terms, reported, side_by_side
from mlreport.evaluation.modelling import ModelOptions, set_up
from mlreport.evaluation.notation import DecompositionSymbols
from mlreport.evaluation.resampling import Count, plan
from mlreport.figures import marks
from mlreport.kinds import Context
from mlreport.models import evaluate
from mlreport.models.vary import Sweep, Vary, sweep
from mlreport.working import given, known, named

FITS_BY_HAND = 5


class Options(ModelOptions):
    resamples: Count | None = None
    """How many training sets; for a table, rounded up to fill the folds evenly. Default: from 30 to 5,000; the quicker
    the model is estimated to fit, the more."""
    vary: Vary | None = None
    """One option of the model and the values to try, as in `{degree: [1, 3, 9]}` or `{degree: {from: 0, to: 9}}`."""
    symbols: DecompositionSymbols = DecompositionSymbols.model_construct()
    """The symbols on the sheet, as in `{function: h, examples: n}`."""


@dataclass(kw_only=True)
class Result(Decomposition):
    largest: Any
    """The largest term: `bias2`, `variance`, `noise` or `bias2_plus_noise`."""
    values: list[Any] | None = None
    """With `vary`, the values. Whatever depends on the model is then a list beside them."""
    best: Any = None
    """With `vary`, the value with the least total."""
    flips: Any = None
    """For classes, how often two fits disagree about a point."""
    misclassified: Any = None
    """For classes, the misclassification rate."""
    majority_error: Any = None
    """For generated classes, that of a majority vote of the fits."""
    bayes_error: float | None = None
    """For generated classes, that of the best possible classifier."""
    shares: Any = None
    """The proportion of predictions that each class gets, by label."""
    true_shares: dict[str, float] | None = None
    """The true proportions, by label."""
    given: dict[str, Any]
    working: dict[str, Any]


def solve(options: Options, context: Context) -> Result:
    setting = set_up(options, context)
    tried = sweep(setting.model, options.vary) if options.vary else None
    models = tried.models if tried else [setting.model]
    study = plan(models, setting.sample, options.resamples, context.seed)
    tally, unconverged = Tally(study, setting.cost, options.digits), 0
    for part in study.parts(len(models)):
        found = evaluate.predictions(models, part.sets, part.stage.points, part.seed)
        tally.add(part, found.values)
        unconverged += int((~found.converged).sum())

    terms, classes = tally.terms(), setting.sample.classes
    votes = tally.votes() if classes else [{}] * len(terms)
    each = [reported(one) | {"largest": _largest(one)} | own for one, own in zip(terms, votes, strict=True)]
    best = min(range(len(terms)), key=lambda place: terms[place].total)
    facts = setting.given | study.given()
    working: dict[str, Any] = {"terms": [asdict(one) for one in terms], "best": best, "unconverged": unconverged}
    working |= {"fitted": study.count * len(models), "shown": [0]}
    result: dict[str, Any]
    if tried:
        result = {"values": tried.values} | side_by_side(each) | {"best": tried.values[best]}
        facts |= {"option": tried.option, "values": tried.values, "direction": _direction(tried)}
        working |= _along(tried, terms, best)
    else:
        result = each[0]
        facts["point"], working["point"] = _at_one_point(tally, options.symbols.function)
        if terms[0].uncorrected is not None:
            working["corrected"] = known("", terms[0].uncorrected) - known("", terms[0].variance) / study.count
    if classes:
        result |= tally.classes()
        working["classes"] = _classes(result, votes[best])
    working["picture"] = spread.picture(tally, working["shown"])
    working["wild_shown"] = [place for place in working["shown"] if terms[place].wild]
    return Result(**result, given=facts, working=working)


def tradeoff(values: list[Any], names: list[str], working: dict[str, Any], words: dict[str, str], x: str) -> marks.Mark:
    """The terms against the option. An axis is logarithmic where it spans orders of magnitude."""
    terms, noise = working["terms"], working["terms"][0]["noise"]
    numeric = all(type(value) in (int, float) for value in values)
    at = values if numeric else [working["order"].index(place) for place in range(len(values))]
    order, totals = sorted(range(len(at)), key=at.__getitem__), [one["total"] for one in terms]
    steep = max(totals) > 12 * min(totals) > 0

    def curve(key: str, series: marks.Series) -> marks.Mark:
        zero_hidden = steep or (key == "systematic" and noise is None and max(totals) > 0)
        hidden = [
            (zero_hidden and not one[key]) or (key == "systematic" and (one["swamped"] or (steep and one["faint"])))
            for one in terms
        ]
        heights = [None if hidden[place] else terms[place][key] for place in order]
        return marks.line([at[place] for place in order], heights, words[key], series, markers=True)

    whole = "whole" if all(isinstance(place, int) for place in at) else "linear"
    named = {at[place]: names[place] for place in order[:: -(-len(order) // 10)]}
    return marks.panel(
        [curve("systematic", 0), curve("variance", 1), curve("total", "ink")],
        noise and marks.rule(words["noise"], 2, y=noise),
        marks.points([at[working["best"]]], [totals[working["best"]]], words["best"], "ink", hollow=True, size=11),
        x=x,
        y=words["cost"] + (words["log"] if steep else ""),
        xscale="log" if max(at) > 30 * min(at) > 0 else whole,
        yscale="log" if steep else "linear",
        xticks=None if numeric else named,
        ylim=None if steep else [0, 1.08 * max(totals) or 1],
    )


def labels(values: list[Any], label: Callable[[Any], str]) -> list[str]:
    return list(map(label, values))


FIGURES = (spread.spreads, tradeoff, labels)


def _largest(terms: Terms) -> str | None:
    keys = ["variance", "bias2_plus_noise"] if terms.noise is None else ["variance", "bias2", "noise"]
    return max(keys, key=lambda key: getattr(terms, key)) if terms.total else None


def _sizes(tried: Sweep) -> list[float] | None:
    """The values as numbers, if they have an order. A depth of `none` is the greatest."""
    sizes = [np.inf if value is None and tried.option == "max_depth" else value for value in tried.values]
    return sizes if all(type(size) in (int, float) for size in sizes) else None


def _direction(tried: Sweep) -> int:
    """+1 if larger values make the model more flexible, −1 if less, and 0 if that is not known."""
    return tried.models[0].flexibility(tried.option) if _sizes(tried) and tried.option != "members" else 0


def _along(tried: Sweep, terms: list[Terms], best: int) -> dict[str, Any]:
    """The places of the values in rising order, of the two ends from simple to flexible, and of those to draw."""
    sizes = _sizes(tried) or list(range(len(terms)))
    order = sorted(range(len(terms)), key=sizes.__getitem__)
    first, last = (order[-1], order[0]) if _direction(tried) < 0 else (order[0], order[-1])
    middle = order[len(order) // 2] if best in (first, last) else best
    simple, flexible = (0 if terms[place].faint else terms[place].systematic for place in (first, last))
    far = terms[last]
    return {
        "order": order,
        "ends": [first, last],
        "shown": list(dict.fromkeys([first, *({middle} - {last}), last])),
        "tied": sum(one.total == terms[best].total for one in terms) > 1,
        "bias_falls": flexible < simple,
        "bias_unclear": (far.faint and far.resolution > simple > 0) or bool(far.wild and far.noise is None),
        "variance_rises": far.variance > terms[first].variance,
    }


def _at_one_point(tally: Tally, function: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """A few fits' predictions at a point where they differ, rounded for work by hand; and that work."""
    stage, output = tally.study.stages[0], spread.focus(tally)
    fits = tally.fits[0, :FITS_BY_HAND, : len(stage.target), output]
    ranges = np.ptp(fits, axis=0)
    telling = np.flatnonzero(ranges >= ranges.max() / 10)
    point = telling[ranges[telling].argsort(kind="stable")[len(telling) // 2]]
    typed = np.append(fits[:, point], stage.target[point, output])
    size = 1 if tally.sample.classes else max(np.ptp(typed), np.abs(typed).max() / 1e5, 1e-100)
    unit = Fraction(10) ** (-2 if tally.sample.classes else int(np.floor(np.log10(size))) - 1)
    *values, target = (round(Fraction(value) / unit) * unit for value in typed.tolist())
    first, *others = (given("", value) for value in values)
    worked_mean = named(f"{function}_bar", sum(others, first) / len(values))
    mean = sum(values, Fraction()) / len(values)
    from_mean, from_target = ([(value - centre) ** 2 for value in values] for centre in (mean, target))
    label = tally.sample.classes[output] if tally.sample.classes else None
    variance, bias2 = sum(from_mean) / len(values), (worked_mean - given("", target)) ** 2
    return {"values": values, "target": target, "label": label}, {
        "mean": worked_mean,
        "bias2": bias2,
        "from_mean": from_mean,
        "from_target": from_target,
        "variance": variance,
        "error": known("", bias2.value) + known("", variance),
    }


def _classes(result: dict[str, Any], votes: dict[str, Any]) -> dict[str, Any]:
    """For the best model: how its predicted shares stray, and the share misclassified as a sum."""
    true, bayes = result["true_shares"], result["bayes_error"]
    excess = {label: round(share - true[label], 12) for label, share in votes["shares"].items()}
    favoured = max(excess, key=excess.__getitem__)
    others = [share for label, share in true.items() if label != favoured]
    found = votes | {"excess": excess, "favoured": favoured if excess[favoured] >= 0.02 else None}
    found["commonest"] = true[favoured] > max(others) + 0.05
    if bayes is not None:
        found["bias_effect"] = round(votes["majority_error"] - bayes, 12)
        found["variance_effect"] = round(votes["misclassified"] - votes["majority_error"], 12)
    return found
