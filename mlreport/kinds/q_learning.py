"""Values learnt from given episodes, one update at a time: Q-learning, SARSA, TD(0) or Monte Carlo."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from mlreport.by_hand.episodes import Discount, Episodes, Step, other_episodes, other_factor, read_episodes, value_name
from mlreport.by_hand.limits import check_size
from mlreport.figures import marks
from mlreport.kinds import Context, Exact, Fault, KindOptions, Label, Names, Schema, Symbol
from mlreport.versions import AtMost
from mlreport.working import Term, given, label, maximum, named, written

OWN_MEANING = ("method", "start", "actions")
MOST_LINES = 6
Entry = tuple[str, ...]  # a state and an action, or a state alone


def _rate(value: Fraction) -> Fraction:
    if not 0 < value <= 1:
        raise ValueError("should be above 0 and at most 1")
    return value


class Symbols(Schema):
    rate: Symbol = "alpha"
    """The learning rate."""
    discount: Symbol = "gamma"
    """The discount factor."""


class Options(KindOptions):
    episodes: Episodes
    """Each is a list of steps, `[state, action, reward, next]`. For `sarsa`, a fifth entry gives the next action."""
    method: Literal["q_learning", "sarsa", "td", "monte_carlo"] = "q_learning"
    """`td` learns the values of states. `monte_carlo` moves Q towards the return of every visit."""
    learning_rate: Annotated[Exact, AfterValidator(_rate)] | Literal["1/n"]
    """With `1/n`, n counts the updates of that entry. That makes `monte_carlo` direct evaluation."""
    discount: Discount
    """The discount factor."""
    start: Exact | dict[Label, Exact | dict[Label, Exact]] = Fraction(0)
    """The initial values: one for all, or a table by state, or by state and action, whose other entries are 0."""
    actions: Names = Field(default=[])
    """Actions that every state has, unless it is terminal, besides those in the episodes and in `start`."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


@dataclass
class Update:
    episode: int
    entry: Entry
    target: Term
    value: Term


class Learner:
    def __init__(self, options: Options, episodes: list[list[Step]]) -> None:
        self.options, self.by_state = options, options.method == "td"
        self.gamma = given(options.symbols.discount, options.discount)
        self.table = {entry: given(self.name(entry), value) for entry, value in _start(options, episodes).items()}
        self.visits: Counter[Entry] = Counter()

    def name(self, entry: Entry) -> str:
        return value_name("V" if len(entry) == 1 else "Q", *entry)

    def entry(self, state: str, action: str | None) -> Entry:
        return (state, action) if action and not self.by_state else (state,)

    def worth(self, state: str, action: str | None = None) -> Term:
        """What the table promises from a state: for this action, or else for the best."""
        if self.entry(state, action) in self.table:
            return self.table[self.entry(state, action)]
        own = [value for entry, value in self.table.items() if entry[0] == state]
        if len(own) > 1:
            return written(rf"\max_{{a}} Q({label(state)}, a)", maximum(*own))
        return own[0] if own else given(self.name((state,)), 0)

    def target(self, rest: list[Step]) -> Term:
        """For the first of the steps that remain of an episode."""
        step, reward = rest[0], given("r", rest[0].reward)
        if self.options.method == "monte_carlo":
            rewards = [given(f"r_{k + 1}", later.reward) for k, later in enumerate(rest)]
            return sum((self.gamma**k * r if k > 1 else self.gamma * r for k, r in enumerate(rewards) if k), rewards[0])
        if self.options.method == "sarsa":
            return reward + self.gamma * self.worth(
                step.next, step.next_action or (rest[1].action if rest[1:] else None)
            )
        return reward + self.gamma * self.worth(step.next)

    def update(self, episode: int, rest: list[Step]) -> Update:
        entry, rate = self.entry(rest[0].state, rest[0].action), self.options.learning_rate
        self.visits[entry] += 1
        alpha = given(self.options.symbols.rate, Fraction(1, self.visits[entry]) if rate == "1/n" else rate)
        old, target = self.table[entry], named("y", self.target(rest))
        self.table[entry] = named(self.name(entry), old + alpha * (target - old))
        return Update(episode, entry, target, self.table[entry])


def _start(options: Options, episodes: list[list[Step]]) -> dict[Entry, Fraction]:
    """Every entry of the table, with its initial value. A terminal state has one only if `start` names it."""
    typed, usual = (options.start, Fraction(0)) if isinstance(options.start, dict) else ({}, options.start)
    actions: dict[str, list[str]] = {}
    for step in (step for episode in episodes for step in episode):
        actions.setdefault(step.state, list(options.actions)).append(step.action)
        if step.next_action:
            actions.setdefault(step.next, list(options.actions)).append(step.next_action)
    table: dict[Entry, Fraction] = {}
    for state in dict.fromkeys([*typed, *actions]):
        own = typed.get(state, usual)
        if isinstance(own, dict) and options.method == "td":
            raise Fault("`td` has one value for each state", "give a number", key=("start", state))
        if isinstance(own, dict):
            table |= {
                (state, action): own.get(action, usual) for action in [*own, *actions.get(state, options.actions)]
            }
        elif state in actions and options.method != "td":
            table |= {(state, action): own for action in actions[state]}
        else:
            table[state,] = own
    return table


def _check(options: Options, episodes: list[list[Step]]) -> None:
    steps = sum(map(len, episodes))
    check_size(steps * (10 + steps + len(options.actions)), "episodes", "use fewer steps")
    for number, episode in enumerate(episodes):
        for place, (step, following) in enumerate(zip(episode, [*episode[1:], None], strict=True)):
            key = ("episodes", number, place)
            if step.next_action and options.method != "sarsa":
                raise Fault("only `sarsa` uses a next action", "write [state, action, reward, next]", key=key)
            must_follow = options.method in ("sarsa", "monte_carlo") and not step.next_action
            if must_follow and following and following.state != step.next:
                cause = f"this step ends in `{step.next}`, but the next starts in `{following.state}`"
                raise Fault(cause, "correct one of them, or start a new episode", key=key)


@dataclass
class Working:
    start: dict[Entry, Term]
    updates: list[Update]
    learnt: list[Update]  # the last update of each entry
    best: dict[str, list[str]]  # the greedy actions of each state


@dataclass
class Result:
    q: dict[str, dict[str, Term]] | None
    """The final values by state and action, except for `td`."""
    values: dict[str, Term]
    """The final value of each state: that of its best action, except for `td`."""
    policy: dict[str, str] | None
    """The greedy action in each state. The first wins a tie."""
    updates: list[Term]
    """The new value that each step gives."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    episodes = read_episodes(options.episodes)
    _check(options, episodes)
    learner = Learner(options, episodes)
    start = dict(learner.table)
    updates = [
        learner.update(number, episode[place:])
        for number, episode in enumerate(episodes, 1)
        for place in range(len(episode))
    ]
    q: dict[str, dict[str, Term]] = {}
    for (state, *action), value in learner.table.items():
        if action:
            q.setdefault(state, {})[action[0]] = value
    values = {entry[0]: learner.worth(entry[0]) for entry in learner.table}
    best = {state: [action for action in own if own[action] == values[state]] for state, own in q.items()}
    last = {update.entry: update for update in updates}
    steps = [step._asdict() | {"episode": number} for number, episode in enumerate(episodes, 1) for step in episode]
    ends = [episode[-1] for episode in episodes]
    return Result(
        q=q or None,
        values=values,
        policy={state: actions[0] for state, actions in best.items()} or None,
        updates=[update.value for update in updates],
        given={
            "steps": steps,
            "initial": list(start.values()),
            "entries": list(start),
            "choices": {state: list(own) for state, own in q.items() if len(own) > 1},
            "terminal": list(dict.fromkeys(step["next"] for step in steps if step["next"] not in values)),
            "cut_short": any(step.next in q and not step.next_action for step in ends),
            "next_actions": any(step["next_action"] for step in steps),
        },
        working=Working(start, updates, [last[entry] for entry in start if entry in last], best),
    )


def progress(working: Working, x: str, y: str) -> marks.Mark:
    """The entries that moved furthest, after each step."""
    moved = sorted(working.learnt, key=lambda last: -abs(last.value - working.start[last.entry]))
    drawn = []
    for series, last in enumerate(moved[:MOST_LINES]):
        values = [working.start[last.entry]]
        for update in working.updates:
            values.append(update.value if update.entry == last.entry else values[-1])
        drawn.append(marks.line(range(len(values)), values, ", ".join(last.entry), series, markers=True))
    return marks.panel(drawn, x=x, y=y, xscale="whole")


FIGURES = (progress,)


def VARIES(options: Options) -> dict[str, Any]:
    rate = {} if options.learning_rate == "1/n" else {"learning_rate": other_factor}
    return {"episodes": other_episodes, "discount": other_factor} | rate


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """As many updates leave a value at zero, and no more actions tie."""
    ties = sum(len(actions) > 1 for actions in result["working"].best.values())
    return {"zeros": result["updates"].count(0), "ties": AtMost(ties)}
