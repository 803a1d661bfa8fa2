"""The forward, backward and Viterbi recursions. Each gives a trellis: a list by time of terms by state."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import prod
from typing import Any

from mlreport.working import Term, argmax, given, label, maximum, named
from mlreport.working.symbols import indexed, symbol

Column = dict[str, Any]


def cell(letter: str, time: int, state: str) -> str:
    return f"{symbol(indexed(letter, [time])).tex}({label(state)})"


@dataclass
class Viterbi:
    scores: list[Column]  # None is the logarithm of 0
    pointers: list[dict[str, str]]  # the best predecessor of each state that can be reached
    best: Term
    path: list[str]
    has_tie: bool  # whether another path is as probable
    ways: dict[tuple[int, str], Column]  # by time and state, the score of arriving from each state

    @cached_property
    def decisions(self) -> list[Any]:
        """The choice of the last state, and of each back-pointer on the path."""
        rivals = [self.scores[-1], *(self.ways[arrival] for arrival in enumerate(self.path[1:], 2))]
        return [argmax(score for score in column.values() if score is not None) for column in rivals]


@dataclass
class Model:
    start: Column
    transitions: dict[str, Column]  # by the state that is left
    emitted: list[Column]  # the probability of each observation, by state
    symbols: Any

    @cached_property
    def forward(self) -> list[Column]:
        trellis: list[Column] = []
        for t, b in enumerate(self.emitted, 1):
            arriving = {j: self._arriving(trellis[-1], j) for j in b} if trellis else self.start
            trellis.append({j: named(cell(self.symbols.forward, t, j), arriving[j] * b[j]) for j in b})
        return trellis

    def _arriving(self, before: Column, j: str) -> Any:
        return sum(before[i] * self.transitions[i][j] for i in before)

    @cached_property
    def backward(self) -> list[Column]:
        letter, last = self.symbols.backward, len(self.emitted)
        trellis = [{i: given(cell(letter, last, i), 1) for i in self.start}]
        for t in range(last - 1, 0, -1):
            after, b = trellis[-1], self.emitted[t]
            sums = {i: sum(a[j] * b[j] * after[j] for j in after) for i, a in self.transitions.items()}
            trellis.append({i: named(cell(letter, t, i), total) for i, total in sums.items()})
        return trellis[::-1]

    def joint(self, path: list[str]) -> Any:
        """The probability of a sequence of states together with the observations."""
        moves = [self.start[path[0]], *(self.transitions[i][j] for i, j in pairwise(path))]
        return prod(factor for move, b, j in zip(moves, self.emitted, path, strict=True) for factor in (move, b[j]))

    def viterbi(self, logarithm: Callable[[Term], Term] | None) -> Viterbi:
        def extended(score: Any, probability: Term) -> Any:
            if not logarithm:
                return score * probability
            return None if score is None or not probability else score + logarithm(probability)

        first = {j: (logarithm(p) if p else None) if logarithm else p for j, p in self.start.items()}
        scores: list[Column] = []
        pointers, tied, arrivals = [], set(), {}
        for t, b in enumerate(self.emitted, 1):
            column, back = {}, {}
            for j in b:
                ways = {i: extended(scores[-1][i], self.transitions[i][j]) for i in b} if scores else {}
                arrivals[t, j] = ways
                best, winners = _greatest(ways) if scores else (first[j], [])
                score = extended(best, b[j])
                column[j] = None if score is None else named(cell(self.symbols.viterbi, t, j), score)
                if winners and score is not None and (logarithm or score):
                    back[j] = winners[0]
                    tied |= {(t, j)} if len(winners) > 1 else set()
            scores.append(column)
            pointers.append(back)
        best, winners = _greatest(scores[-1])
        path = [winners[0]]
        for back in pointers[:0:-1]:
            path.append(back[path[-1]])
        path.reverse()
        has_tie = len(winners) > 1 or not tied.isdisjoint(enumerate(path, 1))
        return Viterbi(scores, pointers, best, path, has_tie, arrivals)


def _greatest(scores: Column) -> tuple[Any, list[str]]:
    """The greatest score, and the states that have it."""
    possible = [score for score in scores.values() if score is not None]
    best = maximum(*possible) if len(possible) > 1 else next(iter(possible), None)
    return best, [state for state, score in scores.items() if score is not None and score == best]
