"""A Markov decision process, from a list of transitions, a grid or episodes."""

from collections import defaultdict
from fractions import Fraction
from typing import Any, NamedTuple

from mlreport.base.faults import Fault, under
from mlreport.by_hand.episodes import Step, number_in
from mlreport.by_hand.probabilities import check_sum
from mlreport.working import Term, given, mean, named, ratio

MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
FREE, WALL = ".", "#"


class Outcome(NamedTuple):
    next: str | None  # None after leaving a grid
    probability: Term
    reward: Term


Process = dict[str, dict[str, list[Outcome]]]  # by state and action; a terminal state has no actions


def _with_terminals(process: Process) -> Process:
    reached = [one.next for actions in process.values() for outcomes in actions.values() for one in outcomes]
    return process | {state: {} for state in reached if state and state not in process}


def from_transitions(rows: list[list[str]]) -> Process:
    process: Process = {}
    first_rows: dict[tuple[str, str], int] = {}
    for place, row in enumerate(rows):
        with under("transitions", place):
            if len(row) != 5 or not all(row):
                raise Fault("this row needs five entries", "write it as [state, action, next, probability, reward]")
            probability, reward = number_in(row[3], "probability"), number_in(row[4], "reward")
            if not 0 <= probability <= 1:
                raise Fault(f"`{row[3]}` is not a probability", "write [state, action, next, probability, reward]")
        state, action, following = row[:3]
        first_rows.setdefault((state, action), place)
        outcome = Outcome(following, given("P", probability), given("r", reward))
        process.setdefault(state, {}).setdefault(action, []).append(outcome)
    for (state, action), place in first_rows.items():
        probabilities = [Fraction(one.probability.value) for one in process[state][action]]
        check_sum(probabilities, f"the probabilities of `{action}` in state `{state}`", ("transitions", place))
    return _with_terminals(process)


def from_episodes(episodes: list[list[Step]]) -> Process:
    """Each probability is a relative frequency, and each reward a mean."""
    seen: dict[tuple[str, str], dict[str, list[Term]]] = defaultdict(lambda: defaultdict(list))
    for step in (step for episode in episodes for step in episode):
        seen[step.state, step.action][step.next].append(given("r", step.reward))
    process: Process = {}
    for (state, action), rewards in seen.items():
        tries = sum(map(len, rewards.values()))
        process.setdefault(state, {})[action] = [
            Outcome(to, named("P", ratio(len(own), tries)), named("r_bar", mean(own) if len(set(own)) > 1 else own[0]))
            for to, own in rewards.items()
        ]
    return _with_terminals(process)


def cell_name(row: int, column: int) -> str:
    return f"r{row + 1}c{column + 1}"


def read_grid(rows: list[list[str]]) -> list[list[Any]]:
    """The cells, with each end's reward as a number."""
    grid = []
    for place, row in enumerate(rows):
        if len(row) != len(rows[0]):
            cause = f"this row has {len(row)} cells, and the first has {len(rows[0])}"
            raise Fault(cause, "fill it out with `.` or `'#'`", key=("grid", place))
        try:
            grid.append([cell if cell in (FREE, WALL) else number_in(cell, "cell") for cell in row])
        except Fault as fault:
            raise Fault(fault.cause, "write `.`, `'#'` for a wall, or an end's reward", key=("grid", place)) from None
    if not any(FREE in row for row in grid):
        raise Fault("the grid has no cell to move from", "write `.` for such a cell", key=("grid",))
    return grid


def from_grid(grid: list[list[Any]], slip: Fraction, step_reward: Fraction, reward_on: str) -> Process:
    cells = {(i, j): cell for i, row in enumerate(grid) for j, cell in enumerate(row) if cell != WALL}

    def outcomes(i: int, j: int, down: int, across: int) -> list[Outcome]:
        chances: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
        for (di, dj), chance in [((down, across), 1 - 2 * slip), ((across, down), slip), ((-across, -down), slip)]:
            if chance:
                chances[(i + di, j + dj) if (i + di, j + dj) in cells else (i, j)] += chance
        return [Outcome(cell_name(*to), given("P", chance), reward(cells[to])) for to, chance in chances.items()]

    def reward(entered: Any) -> Term:
        return given("r", entered if entered != FREE and reward_on == "entry" else step_reward)

    process: Process = {}
    for place, cell in cells.items():
        if cell == FREE:
            process[cell_name(*place)] = {move: outcomes(*place, *way) for move, way in MOVES.items()}
        else:
            leaving = Outcome(None, given("P", 1), given("r", cell))
            process[cell_name(*place)] = {"exit": [leaving]} if reward_on == "exit" else {}
    return process
