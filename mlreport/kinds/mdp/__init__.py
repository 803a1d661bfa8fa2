"""A Markov decision process: value iteration, policy evaluation, policy iteration, or the exact optimum."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from mlreport.base.faults import suggest
from mlreport.by_hand.episodes import Discount, Episodes, read_episodes
from mlreport.by_hand.limits import check_size
from mlreport.kinds import Context, Exact, Fault, KindOptions, Label, Schema, Symbol
from mlreport.kinds.mdp import figures, versions
from mlreport.kinds.mdp.planning import Diverges, Planner, Policy, Stage, Values
from mlreport.kinds.mdp.process import Process, from_episodes, from_grid, from_transitions, read_grid
from mlreport.working import Term, given

FIGURES = (figures.world, figures.numbers, figures.sequence)
OWN_MEANING = ("method", "iterations", "transitions", "grid")
VARIES, lesson = versions.varying, versions.lesson
FIRST_ITERATIONS = 3  # of value iteration, which lead up to the exact optimum on its sheet
Rows = Annotated[list[Annotated[list[Label], Field(min_length=1)]], Field(min_length=1)]


def _slip(value: Fraction) -> Fraction:
    if not 0 <= 2 * value <= 1:
        raise ValueError("should be from 0 to 0.5, since it is the probability of each of the two sides")
    return value


class Symbols(Schema):
    discount: Symbol = "gamma"
    """The discount factor."""


class Options(KindOptions):
    transitions: Rows | None = None
    """Rows of `[state, action, next, probability, reward]`. A state that is never left is terminal."""
    grid: Rows | None = None
    """Or rows of cells: `.`, `'#'` for a wall, or the reward of an end. They are named `r1c1`, … from the top left."""
    episodes: Episodes | None = None
    """Or lists of `[state, action, reward, next]`, from which the transitions are estimated."""
    slip: Annotated[Exact, AfterValidator(_slip)] = Fraction(0)
    """On a grid, the probability of going to each side in place of the chosen way."""
    step_reward: Exact = Fraction(0)
    """On a grid, the reward for a move."""
    reward_on: Literal["entry", "exit"] = "entry"
    """Whether an end's number replaces the reward for moving into it, or is paid by its only action, `exit`."""
    discount: Discount
    """The discount factor."""
    iterations: Annotated[int, Field(ge=1)] | None = None
    """The number of backups from zeros, or the most rounds of policy iteration. Default: the exact values."""
    policy: Label | dict[Label, Label] | None = None
    """A policy to evaluate: an action by state, one action for all, or `uniform` for a random choice."""
    method: Literal["value_iteration", "policy_iteration"] = "value_iteration"
    """Policy iteration starts from `policy`, or else from the first actions (undiscounted, from some that end)."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


@dataclass
class Working:
    planner: Planner
    sweeps: list[Stage]  # of value iteration, or of iterative policy evaluation
    rounds: Sequence[Stage]  # exact evaluations: of the given policy and its improvements, or of the optimal one
    lookahead: Stage  # the action values that follow from the final values
    follows_policy: bool
    diverges: bool  # whether the sweeps are for values that have no finite exact answer

    def example(self, iteration: int) -> list[Term]:
        """The working of the state whose value that iteration changes most, of those with a choice if there are any."""
        now = self.sweeps[iteration - 1]
        before: Any = self.sweeps[iteration - 2].values if iteration > 1 else dict.fromkeys(now.values, 0)
        state = max(now.q, key=lambda one: (len(now.q[one]) > 1, abs(now.values[one] - before[one])))
        used = now.policy[state] if self.follows_policy else now.q[state]
        return [*(now.q[state][action] for action in used), now.values[state]]

    @property
    def moves(self) -> list[tuple[Any, ...]]:
        """Rows of state, action, next state, probability and reward."""
        choices = [(state, *choice) for state, own in self.planner.process.items() for choice in own.items()]
        return [(state, action, *outcome) for state, action, outcomes in choices for outcome in outcomes]


@dataclass
class Result:
    values: Values
    """The final value of each state."""
    q: dict[str, Values]
    """By state and action. After k iterations it comes from V(k − 1), and otherwise from `values`."""
    policy: dict[str, str]
    """The action by state that gives `values`. The first wins a tie."""
    greedy: dict[str, str]
    """The best action by state, looking one step ahead to `values`."""
    history: list[Values]
    """The values after each iteration, or each round of policy iteration."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    grid = read_grid(options.grid) if options.grid else None
    process = _process(options, grid, context)
    planner = Planner(process, given(options.symbols.discount, options.discount))
    improving = options.method == "policy_iteration"
    policy = _policy(options.policy, process) if options.policy else planner.finite_policy() if improving else None
    if improving and policy:
        task, sweeps, rounds = "policy_iteration", [], planner.policy_iteration(policy, options.iterations)
    elif options.iterations:
        task, sweeps, rounds = "iterate", planner.iterate(options.iterations, policy), []
    elif policy:
        task, sweeps, rounds = "evaluate", [], [planner.evaluate(policy)]
    else:
        task, sweeps, rounds = "optimum", planner.iterate(FIRST_ITERATIONS, None), [planner.optimum()]
    final = (rounds or sweeps)[-1]
    lookahead = final if rounds else Stage(final.values, planner.action_values(final.values), {})
    return Result(
        values=final.values,
        q=final.q,
        policy={state: taken[0] if len(taken) == 1 else "uniform" for state, taken in final.policy.items()},
        greedy={state: taken[0] for state, taken in lookahead.improved.items()},
        history=[stage.values for stage in (sweeps if task == "iterate" else rounds)],
        given={
            "task": task,
            "sweeps": len(sweeps),
            "cells": grid,
            "actions": {state: list(own) for state, own in process.items() if own},
            "choosing": [state for state, own in process.items() if len(own) > 1],
            "terminal": [state for state, own in process.items() if not own],
            "steps": [(n, *step[:4]) for n, own in enumerate(read_episodes(options.episodes or []), 1) for step in own],
            "first_policy": policy if policy and all(len(taken) == 1 for taken in policy.values()) else None,
            "first_wins": task != "optimum" or all(final.policy[s] == best[:1] for s, best in final.best.items()),
        },
        working=Working(planner, sweeps, rounds, lookahead, bool(policy), not rounds and _diverges(planner, policy)),
    )


def _process(options: Options, grid: Any, context: Context) -> Process:
    sources = [name for name in ("transitions", "grid", "episodes") if getattr(options, name)]
    if len(sources) != 1:
        cause = f"`{sources[0]}` and `{sources[1]}` both describe the process" if sources else "the process is missing"
        raise Fault(cause, "give one of `transitions`, `grid` and `episodes`", key=tuple(sources[1:2]))
    for name in ("slip", "step_reward", "reward_on"):
        if name in context.written and not grid:
            raise Fault(f"`{name}` is only for a `grid`", "remove it", key=(name,))
    if grid:
        check_size(len(grid) * len(grid[0]) * 100, "grid", "use a smaller grid")
        process = from_grid(grid, options.slip, options.step_reward, options.reward_on)
    elif options.episodes:
        process = from_episodes(read_episodes(options.episodes))
    else:
        process = from_transitions(options.transitions or [])
    sweep = 4 * sum(len(outcomes) for own in process.values() for outcomes in own.values())
    check_size(len(process) ** 3 // 3 + FIRST_ITERATIONS * sweep, sources[0], "use fewer states or actions")
    if options.method == "value_iteration":
        check_size((options.iterations or 0) * sweep, "iterations", "use fewer, or leave it out for the exact values")
    return process


def _policy(typed: str | dict[str, str], process: Process) -> Policy:
    """A state that has only one action need not be named."""
    actions = {state: list(own) for state, own in process.items() if own}
    if typed == "uniform" and not any(typed in own for own in actions.values()):
        return actions
    chosen = typed if isinstance(typed, dict) else {state: typed for state, own in actions.items() if len(own) > 1}
    for state, action in chosen.items():
        key = ("policy", state) if isinstance(typed, dict) else ("policy",)
        if state not in actions:
            raise Fault(f"`{state}` is not a state with actions", suggest(state, actions), key=key)
        if action not in actions[state]:
            raise Fault(f"state `{state}` has no action `{action}`", suggest(action, actions[state]), key=key)
    for state, own in actions.items():
        if len(own) > 1 and state not in chosen:
            raise Fault(f"the policy has no action for `{state}`", f"add `{state}: {own[0]}`, say", key=("policy",))
    return {state: [chosen.get(state, own[0])] for state, own in actions.items()}


def _diverges(planner: Planner, policy: Policy | None) -> bool:
    try:
        if planner.gamma == 1:
            planner.evaluate(policy) if policy else planner.optimum()
    except Diverges:
        return True
    return False
