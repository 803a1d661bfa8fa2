"""Bellman backups, exact policy evaluation and policy iteration."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from mlreport.base.faults import Fault
from mlreport.by_hand.episodes import value_name
from mlreport.kinds.mdp.process import Outcome, Process
from mlreport.working import Term, given, known, maximum, mean, named

Values = dict[str, Term]
Policy = dict[str, list[str]]  # the actions of each state that are taken, all equally often


class Diverges(Fault):
    def __init__(self, state: str, why: str) -> None:
        cause = f"the value of `{state}` diverges: {why}, and nothing is discounted"
        super().__init__(cause, "use a `discount` below 1, or change the rewards or any `policy`", key=("discount",))


@dataclass
class Equation:
    """One state's Bellman equation: its value is the reward, plus a weighted sum of values."""

    reward: Fraction
    weights: dict[str, Fraction]

    @property
    def coefficients(self) -> list[Fraction]:
        return [self.reward, *self.weights.values()]


@dataclass
class Stage:
    """Values, the policy that they belong to, and the action values that were worked out along with them."""

    values: Values
    q: dict[str, Values]
    policy: Policy

    @property
    def best(self) -> Policy:
        return {state: [a for a in own if own[a] == max(own.values())] for state, own in self.q.items()}

    @property
    def improved(self) -> Policy:
        """A state keeps its action unless another is strictly better."""
        kept = {state: taken for state, taken in self.policy.items() if len(taken) == 1}
        return {s: kept[s] if s in kept and kept[s][0] in best else best[:1] for s, best in self.best.items()}


@dataclass
class Evaluation(Stage):
    """The exact values of a policy."""

    equations: dict[str, Equation]
    reduced: dict[str, Equation]  # those that elimination changed
    substitutions: list[Term]  # the values that come from others, in the order in which they are found

    def values_in(self, equation: Equation) -> list[Term]:
        return [self.values[state] for state in equation.weights]


@dataclass
class Planner:
    process: Process
    gamma: Term

    def action_values(self, values: Values, iteration: int | None = None) -> dict[str, Values]:
        """Q(s, a) = Σ P(s′ | s, a) (r + γ V(s′))."""

        def share(outcome: Outcome) -> Any:
            gain = outcome.reward + self.gamma * values[outcome.next] if outcome.next else outcome.reward
            return gain if outcome.probability == 1 else outcome.probability * gain

        return {
            state: {a: named(value_name("Q", state, a, iteration=iteration), sum(map(share, own[a]))) for a in own}
            for state, own in self.process.items()
            if own
        }

    def iterate(self, iterations: int, policy: Policy | None) -> list[Stage]:
        """Synchronous backups from zeros: value iteration, or else iterative evaluation of the policy."""
        values = {state: given(value_name("V", state, iteration=0), 0) for state in self.process}
        stages = []
        for k in range(1, iterations + 1):
            q, values = self.action_values(values, k), dict(values)
            for state, own in q.items():
                taken = [own[action] for action in (policy[state] if policy else own)]
                backup = taken[0] if len(taken) == 1 else mean(taken) if policy else maximum(*taken)
                values[state] = named(value_name("V", state, iteration=k), backup)
            stages.append(Stage(values, q, policy or Stage(values, q, {}).improved))
        return stages

    def equation(self, state: str, actions: list[str]) -> Equation:
        """Terminal states are worth 0, and so are left out."""
        equation = Equation(Fraction(0), {})
        for outcome in (one for action in actions for one in self.process[state][action]):
            chance = Fraction(outcome.probability.value) / len(actions)
            equation.reward += chance * Fraction(outcome.reward.value)
            if outcome.next and self.process[outcome.next] and (weight := chance * Fraction(self.gamma.value)):
                equation.weights[outcome.next] = equation.weights.get(outcome.next, 0) + weight
        return equation

    def evaluate(self, policy: Policy) -> Evaluation:
        equations = {state: self.equation(state, actions) for state, actions in policy.items()}
        rows = _eliminate(equations)
        values = {state: given(value_name("V", state), 0) for state in self.process}
        for state, row in reversed(rows.items()):
            parts = [
                known("", weight) * values[to] if weight != 1 else values[to] for to, weight in row.weights.items()
            ]
            constant = [known("", row.reward)] if row.reward or not parts else []
            values[state] = named(value_name("V", state), sum([*constant, *parts]))
        reduced = {state: row for state, row in rows.items() if row != equations[state]}
        substitutions = [values[state] for state in reversed(rows) if rows[state].weights]
        return Evaluation(values, self.action_values(values), policy, equations, reduced, substitutions)

    def policy_iteration(self, policy: Policy, most: int | None = None) -> list[Evaluation]:
        stages = [self.evaluate(policy)]
        while len(stages) != most and stages[-1].improved != stages[-1].policy:
            stages.append(self.evaluate(stages[-1].improved))
        return stages

    def optimum(self) -> Evaluation:
        """Of the best actions it takes the first, unless that would put off a reward for ever."""
        found = self.policy_iteration(self.finite_policy())[-1]
        try:
            first = self.evaluate({state: best[:1] for state, best in found.best.items()})
        except Diverges:
            return found
        return first if first.values == found.values else found

    def finite_policy(self) -> Policy:
        """A start for policy iteration. Without discounting it must end, or reach states where no reward need come."""
        if self.gamma < 1:
            return {state: list(own)[:1] for state, own in self.process.items() if own}
        choices = [(state, action) for state, own in self.process.items() for action in own]
        onward = {(s, a): self.equation(s, [a]) for s, a in choices}
        idle = [choice for choice in choices if not onward[choice].reward]
        while True:
            resting = {state for state, _ in idle}
            staying = [choice for choice in idle if resting.issuperset(onward[choice].weights)]
            if staying == idle:
                break
            idle = staying
        policy = {state: [action] for state, action in reversed(idle)}
        while waiting := [(state, action) for state, action in choices if state not in policy]:
            for state, action in waiting:
                if sum(weight for to, weight in onward[state, action].weights.items() if to not in policy) < 1:
                    policy[state] = [action]
                    break
            else:
                raise Diverges(waiting[0][0], "whatever the agent does, its rewards never stop")
        return {state: policy[state] for state, _ in choices}


def _eliminate(equations: dict[str, Equation]) -> dict[str, Equation]:
    """Gaussian elimination, after which each value depends only on later ones.

    A state that returns to itself for certain is worth 0 if no reward comes on the way, and otherwise has no value.
    """
    rows = {state: Equation(one.reward, dict(one.weights)) for state, one in equations.items()}
    for place, (state, row) in enumerate(rows.items()):
        leaving = 1 - row.weights.pop(state, Fraction(0))
        if leaving:
            row.reward /= leaving
            row.weights = {to: weight / leaving for to, weight in row.weights.items()}
        elif any(equations[other].reward for other in _reachable(state, equations)):
            raise Diverges(state, "a policy gains or loses reward there for ever")
        for other in list(rows.values())[place + 1 :]:
            if share := other.weights.pop(state, 0):
                other.reward += share * row.reward
                for to, weight in row.weights.items():
                    other.weights[to] = other.weights.get(to, 0) + share * weight
    return rows


def _reachable(state: str, equations: dict[str, Equation]) -> list[str]:
    found = [state]
    for one in found:
        found += [to for to in equations[one].weights if to not in found]
    return found
