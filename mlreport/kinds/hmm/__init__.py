"""A hidden Markov model with discrete observations: likelihood, filtering, smoothing and the Viterbi path."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from mlreport.base.faults import Key, suggest
from mlreport.by_hand.limits import check_size
from mlreport.by_hand.probabilities import Probability, check_sum, other_distribution
from mlreport.kinds import Context, Fault, KindOptions, Label, Letter, Names, Schema
from mlreport.kinds.hmm import figures
from mlreport.kinds.hmm.trellis import Column, Model, Viterbi, cell
from mlreport.versions import AtMost, Sampler
from mlreport.working import Term, given, label, ln, log2, log10, named, subtotal

FIGURES = (figures.trellis,)
OWN_MEANING = ("start", "transitions", "logarithm")
LOGARITHMS = {"none": None, "ln": ln, "log2": log2, "log10": log10}


class Symbols(Schema):
    forward: Letter = "α"
    """The forward probabilities."""
    backward: Letter = "β"
    """The backward probabilities."""
    viterbi: Letter = "δ"
    """The Viterbi scores."""
    smoothed: Letter = "γ"
    """The smoothed probabilities."""


class Options(KindOptions):
    states: Annotated[list[Label], Field(min_length=2)]
    """The hidden states."""
    start: list[Probability]
    """The probability of each state at the first observation."""
    transitions: list[list[Probability]]
    """A row for each state that is left, with the probability of each next state."""
    emissions: dict[Label, list[Probability]]
    """For each symbol, its probability in each state."""
    observed: Annotated[Names, Field(min_length=1)]
    """The symbols that were seen, in order."""
    logarithm: Literal["none", "ln", "log2", "log10"] = "none"
    """Runs the Viterbi algorithm in log space."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


@dataclass
class Result:
    likelihood: Term
    """The probability of the observations."""
    log_likelihood: Term
    """Its natural logarithm."""
    forward: list[Column]
    """By time and state, the probability of the observations so far and that state."""
    backward: list[Column]
    """The probability of the later observations, given that state."""
    filtered: list[Column]
    """The probability of that state, given the observations so far."""
    smoothed: list[Column]
    """The probability of that state, given all the observations."""
    likeliest: list[str]
    """At each time, the state with the greatest smoothed probability."""
    viterbi: list[Column]
    """The Viterbi scores: probabilities, or their logarithms."""
    path: list[str]
    """The most probable sequence of states."""
    path_probability: Term
    """The joint probability of that path and the observations."""
    path_posterior: Term
    """The probability of that path, given the observations."""
    working: Viterbi


def solve(options: Options, context: Context) -> Result:
    _check(options)
    model, states = _model(options), options.states
    for place, column in enumerate(model.forward):
        if not any(column.values()):
            cause = f"the observations are impossible: no path can emit `{options.observed[place]}` at time {place + 1}"
            raise Fault(cause, "change `observed`, or the zeros in the model", key=("observed", place))
    likelihood = named("P(O)", sum(model.forward[-1].values()))
    filtered, smoothed = [], []
    for t, (alpha, beta) in enumerate(zip(model.forward, model.backward, strict=True), 1):
        so_far = subtotal(sum(alpha.values()))
        filtered.append({j: named(cell("f", t, j), alpha[j] / so_far) for j in states})
        smoothed.append(
            {j: named(cell(options.symbols.smoothed, t, j), alpha[j] * beta[j] / likelihood) for j in states}
        )
    viterbi = model.viterbi(LOGARITHMS[options.logarithm])
    best = viterbi.best if options.logarithm == "none" else model.joint(viterbi.path)
    path_probability = named("P(S^{*}, O)", best)
    return Result(
        likelihood=likelihood,
        log_likelihood=named(r"\ln P(O)", ln(likelihood)),
        forward=model.forward,
        backward=model.backward,
        filtered=filtered,
        smoothed=smoothed,
        likeliest=[max(column, key=column.__getitem__) for column in smoothed],
        viterbi=viterbi.scores,
        path=viterbi.path,
        path_probability=path_probability,
        path_posterior=named(r"P(S^{*} \mid O)", path_probability / likelihood),
        working=viterbi,
    )


def _model(options: Options) -> Model:
    def by_state(name: str, row: list[Any], after: str = "") -> Column:
        pairs = zip(options.states, row, strict=True)
        return {state: given(f"{name}{label(state)}{after})", probability) for state, probability in pairs}

    rows = zip(options.states, options.transitions, strict=True)
    transitions = {state: by_state(f"a({label(state)}, ", row) for state, row in rows}
    emissions = {seen: by_state("b(", row, f", {label(seen)}") for seen, row in options.emissions.items()}
    emitted = [emissions[seen] for seen in options.observed]
    return Model(by_state(r"\pi(", options.start), transitions, emitted, options.symbols)


def _check(options: Options) -> None:
    states = options.states
    if len(set(states)) < len(states):
        raise Fault("a state is listed twice", "give each state its own name", key=("states",))
    check_size(10 * len(options.observed) * len(states) ** 2, "observed", "use fewer observations or states")
    lists: dict[Key, list[Any]] = {("start",): options.start, ("transitions",): options.transitions}
    lists |= {("transitions", place): row for place, row in enumerate(options.transitions)}
    lists |= {("emissions", seen): row for seen, row in options.emissions.items()}
    for key, entries in lists.items():
        if len(entries) != len(states):
            cause = f"there are {len(states)} states, but this list in `{key[0]}` has {len(entries)}"
            raise Fault(cause, "give one entry for each state, in the order of `states`", key=key)
    check_sum(options.start, "the probabilities in `start`", ("start",))
    for place, state in enumerate(states):
        check_sum(options.transitions[place], f"the transitions from `{state}`", ("transitions", place))
        hint = "correct them, or add a symbol such as `other` for the rest"
        emitted = [row[place] for row in options.emissions.values()]
        check_sum(emitted, f"the emissions of `{state}`", ("emissions",), hint)
    for place, seen in enumerate(options.observed):
        if seen not in options.emissions:
            raise Fault(f"`{seen}` is not in `emissions`", suggest(seen, options.emissions), key=("observed", place))


def _other_transitions(typed: list[Any], sampler: Sampler) -> list[Any]:
    return [other_distribution(row, sampler) for row in typed]


def _other_emissions(typed: dict[str, Any], sampler: Sampler) -> dict[str, Any]:
    by_state = [other_distribution(list(column), sampler) for column in zip(*typed.values(), strict=True)]
    return dict(zip(typed, zip(*by_state, strict=True), strict=True))


VARIES = {"start": other_distribution, "transitions": _other_transitions, "emissions": _other_emissions}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """The best path changes state if it did, and agrees with smoothing if it did."""
    return {
        "changes of state": len(set(result["path"])) > 1,
        "agreement with smoothing": result["path"] == result["likeliest"],
        "ties": AtMost(result["working"].has_tie),
    }
