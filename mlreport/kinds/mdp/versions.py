"""Students' versions: the same states and actions, with other rewards, probabilities and discount."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

from mlreport.base.schema import exact
from mlreport.by_hand.episodes import other_episodes, other_factor, other_rewards
from mlreport.by_hand.probabilities import other_distribution
from mlreport.kinds.mdp.process import FREE, WALL
from mlreport.versions import AtMost, Sampler


def _transitions(typed: list[list[Any]], sampler: Sampler) -> list[list[Any]]:
    distributions = defaultdict(list)
    for state, action, _, probability, _ in typed:
        distributions[state, action].append(exact(probability))
    fresh = {choice: iter(other_distribution(own, sampler)) for choice, own in distributions.items()}
    other = other_rewards([row[4] for row in typed], sampler)
    return [[state, action, to, next(fresh[state, action]), other(reward)] for state, action, to, _, reward in typed]


def _grid(typed: list[list[Any]], sampler: Sampler) -> list[list[Any]]:
    other = other_rewards([cell for row in typed for cell in row if cell not in (FREE, WALL)], sampler)
    return [[cell if cell in (FREE, WALL) else other(cell) for cell in row] for row in typed]


def _step_reward(typed: Fraction, sampler: Sampler) -> Fraction:
    return other_rewards([typed], sampler)(typed)


def varying(options: Any) -> dict[str, Any]:
    if options.grid:
        return {"grid": _grid, "step_reward": _step_reward, "discount": other_factor}
    source = {"episodes": other_episodes} if options.episodes else {"transitions": _transitions}
    return source | {"discount": other_factor}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """As many rounds, a policy that improves if it did, and no more ties."""
    working = result["working"]
    return {
        "rounds": len(working.rounds),
        "improvement": result["greedy"] != result["policy"],
        "ties": AtMost(sum(len(best) > 1 for best in working.lookahead.best.values())),
        "divergence": working.diverges,
    }
