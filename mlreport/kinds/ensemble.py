"""What combining models does to bias and variance: bagging, random forests and stacking.

The terms are measured as for `bias_variance`, whose fine print holds here too. For bagging and forests, an ensemble of
N is the first N members of the largest, and it averages their values or class probabilities. σ² is the variance of one
member, and ρ the correlation between two that come from the same training set. A stack combines its learners with a
linear or logistic model (λ = 1), fitted to their predictions from 5-fold cross-validation of the training set.
"""

from dataclasses import asdict, dataclass
from itertools import pairwise
from string import ascii_uppercase
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from mlreport.base.schema import listed
from mlreport.evaluation import spread
from mlreport.evaluation.decomposition import Decomposition, Tally, Terms, reported, side_by_side
from mlreport.evaluation.modelling import ModelOptions, Setting, setting_for
from mlreport.evaluation.notation import DecompositionSymbols
from mlreport.evaluation.resampling import Count, Study, plan
from mlreport.figures import marks
from mlreport.kinds import Context, Fault
from mlreport.models import evaluate
from mlreport.models.estimator import bind
from mlreport.models.specs import Bagging, Forest, Members, Model, Spec, Tree, parse
from mlreport.models.tree import candidates
from mlreport.working import known

USUAL_MEMBERS, DRAWS_BY_HAND, MOST_DRAWS = [1, 2, 5, 10, 25, 50], 20, 100


class Options(ModelOptions):
    method: Literal["bagging", "forest", "stacking"] = "bagging"
    """`forest` is bagging of trees in which each split chooses among a few of the features."""
    model: Model | None = None  # type: ignore[assignment]
    """The model that is bagged. Default: `tree`. A forest takes a tree, as in `{name: tree, features: 2}`."""
    members: Annotated[list[Members], BeforeValidator(listed), Field(min_length=1, max_length=100)] | None = None
    """The sizes of ensemble to compare, for bagging and forests. Default: 1, 2, 5, 10, 25 and 50."""
    models: Annotated[list[Model], Field(min_length=2, max_length=12)] | None = None
    """The learners to combine, for stacking."""
    resamples: Count | None = None
    """How many training sets; for a table, rounded up to fill the folds evenly. Default: at least 30; the quicker
    the model is estimated to fit, the more."""
    symbols: DecompositionSymbols = DecompositionSymbols.model_construct()
    """The symbols on the sheet, as in `{function: h, examples: n}`."""


@dataclass(kw_only=True)
class Bootstrap:
    rows: np.ndarray
    """The examples that the first member drew."""
    distinct: int
    """How many of them differ."""
    left_out: int
    """How many are out of bag."""
    expected_share: float
    """The proportion of the training set that a bootstrap sample holds on average."""


@dataclass(kw_only=True)
class Result(Decomposition):
    members: list[Any]
    """The sizes of ensemble, with each term a list beside them. For stacking, the learners, and the stack's terms."""
    correlation: float | None
    """ρ, between two members; for stacking, between the learners."""
    member_variance: float | None = None
    """σ², the variance of one member."""
    floor: float | None = None
    """ρσ², where the variance levels off."""
    independent: list[float] | None = None
    """σ²/N for each size."""
    predicted: list[float] | None = None
    """ρσ² + (1 − ρ)σ²/N for each size."""
    single: dict[str, Any] | None = None
    """The terms of one model fitted to the whole training set."""
    bootstrap: Bootstrap | None = None
    """One bootstrap sample."""
    learners: list[dict[str, Any]] | None = None
    """For stacking, each learner's terms."""
    average: dict[str, Any] | None = None
    """For stacking, the terms of their plain mean."""
    best: int | None = None
    """For stacking, the learner with the least total, counting from 1."""
    weights: np.ndarray | None = None
    """For stacking, those learnt from one training set, intercept first."""
    given: dict[str, Any]
    working: dict[str, Any]


def solve(options: Options, context: Context) -> Result:
    stacking = options.method == "stacking"
    for key in ("model", "members") if stacking else ("models",):
        if key in context.written:
            hint = "list the learners under `models`" if stacking else "set `method: stacking`, or give one `model`"
            raise Fault(f"`{key}` does not apply to `method: {options.method}`", hint, key=(key,))
    return _stacking(options, context) if stacking else _bagging(options, context)


def levelling(result: dict[str, Any], words: dict[str, str]) -> marks.Mark:
    """Variance against the number of members, beside the two formulas."""
    members, whole, floor = result["members"], result["member_variance"], result["floor"]
    sizes = np.geomspace(1, members[-1], 60).tolist()
    return marks.panel(
        marks.points(members, result["variance"], words["measured"], 0, size=6),
        marks.line(sizes, [floor + (whole - floor) / size for size in sizes], words["predicted"], 0),
        marks.line(sizes, [whole / size for size in sizes], words["independent"], 1),
        marks.rule(words["floor"], y=floor),
        x=words["members"],
        y=words["variance"],
        xscale="log" if members[-1] > 6 else "whole",
        ylim=[0, 1.1 * max(whole, *result["variance"]) or 1],
    )


FIGURES = (spread.spread, spread.stacked, levelling)


def _bagging(options: Options, context: Context) -> Result:
    members = _sizes(options.members or USUAL_MEMBERS)
    named = options.model or parse("tree")
    base = _forest_tree(named) if options.method == "forest" else named
    setting = setting_for(base, context, options.task, options.cost)
    bag = Bagging(model=setting.model, members=members[-1])
    single = base.with_option("features", "all") if options.method == "forest" else setting.model
    study = plan([bag, single], setting.sample, options.resamples, context.seed)
    tally, within, unconverged = Tally(study, setting.cost, options.digits), 0.0, 0
    for part in study.parts(members[-1] // 2 + len(members)):
        found = evaluate.member_predictions(bag, part.sets, part.stage.points, part.seed)
        alone = evaluate.predictions([single], part.sets, part.stage.points, part.seed)
        with np.errstate(all="ignore"):
            sums = np.cumsum([found.values[:, start:end].sum(axis=1) for start, end in pairwise([0, *members])], axis=0)
            means = (sums.T / members).T
            apart = (found.values - means[-1][:, None])[:, :, : len(part.stage.target)]
            within += tally.mean_square(apart.reshape(*apart.shape[:3], -1)).sum() / (members[-1] - 1) / study.count
        tally.add(part, np.concatenate([means, alone.values]))
        unconverged += int((~found.converged).sum() + (~alone.converged).sum())

    *terms, lone = tally.terms()
    # Members differ `within` a training set by (1 − ρ)σ². The rest of the largest ensemble's variance is ρσ².
    within = tally.cleaned(within)
    floor = max(terms[-1].variance - within / members[-1], 0)
    whole, drawn = floor + within, _bootstrap(study)
    systematic = [one.systematic for one in terms]
    return Result(
        **side_by_side([reported(one) for one in terms]),
        members=members,
        correlation=floor / whole if whole else None,
        member_variance=whole,
        floor=floor,
        independent=[whole / size for size in members],
        predicted=[floor + within / size for size in members],
        single=reported(lone),
        bootstrap=drawn,
        given=setting.given
        | study.given()
        | {"members": members, "stated_apart": "features", "draws": drawn.rows if study.rows <= DRAWS_BY_HAND else None}
        | _choice_of_features(base, setting),
        working={
            "terms": [asdict(one) for one in [*terms, lone]],
            "picture": spread.picture(tally, [-1, -2]),
            "unconverged": unconverged,
            "fitted": study.count * (members[-1] + 1),
            "share": 1 / members[-1],
            "bias_range": max(systematic) - min(systematic),
            "gain": _gain(terms[-1], lone),
            "draws": _draws(drawn),
            "floor": known("ρ", floor / whole if whole else 0) * known("σ^2", whole),
        },
    )


def _stacking(options: Options, context: Context) -> Result:
    if options.models is None:
        raise Fault("stacking needs `models`", "list two or more, as in `models: [linear, tree, knn]`", key=("method",))
    if len({model.task for model in options.models} - {None}) > 1:
        cause = "some of these models predict values, and others classes"
        raise Fault(cause, "use `linear` for values, and `logistic` for classes", key=("models",))
    learners = [bind(model, context.files, ("models", place)) for place, model in enumerate(options.models)]
    setting = setting_for(parse({"name": "stacking", "models": learners}), context, options.task, options.cost)
    study = plan([*learners, setting.model], setting.sample, options.resamples, context.seed)
    tally, unconverged = Tally(study, setting.cost, options.digits), np.zeros(len(learners), dtype=int)
    for part in study.parts(len(learners) + 2):
        found = evaluate.predictions([*learners, setting.model], part.sets, part.stage.points, part.seed)
        tally.add(part, np.insert(found.values, -1, found.values[:-1].mean(axis=0), axis=0))
        unconverged += (~found.converged[:-1]).sum(axis=1)

    *terms, average, stack = tally.terms()
    best, sets = min(range(len(terms)), key=lambda place: terms[place].total), next(study.parts(1)).sets
    weights = evaluate.fit(setting.model, sets.pool, sets.trains[0], sets.pool.X[:1], context.seed).weights
    return Result(
        **reported(stack),
        members=[model.line() for model in learners],
        learners=[reported(one) for one in terms],
        average=reported(average),
        best=best + 1,
        correlation=_correlation([one.variance for one in terms], average.variance),
        weights=_on_predictions(weights, setting),
        given=setting.given | study.given() | {"letters": list(ascii_uppercase[: len(learners)])},
        working={
            "terms": [asdict(one) for one in [*terms, average, stack]],
            "unconverged": unconverged,
            "gain": _gain(stack, terms[best]),
            "over_average": _gain(stack, average),
            "best": best,
        },
    )


def _sizes(members: list[int]) -> list[int]:
    if max(members) < 2:
        raise Fault("an ensemble needs more than one member", "list sizes such as [1, 5, 25]", key=("members",))
    return sorted(set(members))


def _forest_tree(model: Spec) -> Spec:
    """The tree of a forest, which unless it is told otherwise chooses each split among a few features."""
    if isinstance(model, Forest) and "members" not in model.model_fields_set:
        return model.model
    if not isinstance(model, Tree):
        hint = "use `model: tree`, with the sizes under `members`; for other models, use `method: bagging`"
        raise Fault(f"the members of a forest are trees, not `{model}`", hint, key=("model",))
    return model if "features" in model.model_fields_set else model.with_option("features", "auto")


def _choice_of_features(model: Spec, setting: Setting) -> dict[str, int]:
    columns, classes = setting.sample.X.shape[1], len(setting.sample.classes)
    return {"columns": columns, "tried": candidates(model, columns, classes) if isinstance(model, Tree) else columns}


def _bootstrap(study: Study) -> Bootstrap:
    """The rows that the first member of the first ensemble was fitted to."""
    count = study.rows
    rows = evaluate.first_bootstrap(count, next(study.parts(1)).seed)
    distinct = len(np.unique(rows))
    share = 1 - (1 - 1 / count) ** count
    return Bootstrap(rows=rows + 1, distinct=distinct, left_out=count - distinct, expected_share=share)


def _draws(drawn: Bootstrap) -> dict[str, Any]:
    times = np.bincount(drawn.rows - 1, minlength=len(drawn.rows))
    return {
        "first": drawn.rows[:MOST_DRAWS],
        "missing": np.flatnonzero(times == 0)[:MOST_DRAWS] + 1,
        "times": np.bincount(np.minimum(times, 4), minlength=5),
        "share": drawn.distinct / len(times),
    }


def _gain(new: Terms, old: Terms) -> dict[str, Any]:
    """How the totals compare. Within 2% they are called alike."""
    change = abs(new.total - old.total) / old.total if old.total else None
    alike = abs(new.total - old.total) <= 0.02 * old.total
    return {"verdict": "alike" if alike else "lower" if new.total < old.total else "higher", "change": change}


def _correlation(variances: list[float], of_average: float) -> float | None:
    """The variance of a sum is that of its parts plus their covariances, which are at most the products σᵢσⱼ."""
    most = sum(np.sqrt(variances)) ** 2 - sum(variances)
    covariances = len(variances) ** 2 * of_average - sum(variances)
    return float(np.clip(covariances / most, -1, 1)) if most > 1e-9 * sum(variances) else None


def _on_predictions(weights: np.ndarray | None, setting: Setting) -> np.ndarray | None:
    """With two classes, as weights on the positive class's probability. With more, there is no one weight to give."""
    if weights is None or len(setting.sample.classes) > 2:
        return None
    return np.append(weights.sum(), -weights[1:]) if setting.sample.positive == 0 else weights
