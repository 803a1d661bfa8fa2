"""A Bayesian network, and inference in it by enumeration."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, product
from math import prod
from typing import Any

from mlreport.by_hand.limits import check_size
from mlreport.working import Term, label, named
from mlreport.working.symbols import symbol

Assignment = dict[str, str]


def variable(node: str) -> str:
    """A node's name in a formula: a letter with any digits is a variable, and a word is text."""
    is_letter = node.isascii() and node[:1].isalpha() and (len(node) == 1 or node[1:].isdigit())
    return symbol(node).tex if is_letter else label(node)


@dataclass
class Marginal:
    """The probability of some nodes' values, as a sum over those of the hidden nodes."""

    hidden: list[str]
    left_out: list[str]
    cases: list[tuple[Assignment, Term]]
    total: Term


@dataclass
class Comparison:
    """One case of the test P(x, y | z) = P(x | z) P(y | z)."""

    values: Assignment
    together: Term
    apart: list[Term]
    product: Term

    @property
    def steps(self) -> list[Term]:
        return [self.together, *self.apart, self.product]


@dataclass
class Network:
    parents: dict[str, list[str]]
    values: dict[str, list[str]]
    tables: dict[str, dict[tuple[str, ...], dict[str, Term]]]  # by node, its parents' values, and its own value
    probability: str = "P"

    def symbol_for(self, nodes: Iterable[str], conditions: Iterable[str], values: Assignment) -> str:
        """The symbol P(A = a | B, C = c). A node that is not in `values` stands alone."""

        def listed(names: Iterable[str]) -> str:
            return ", ".join(variable(one) + (f"{{=}}{label(values[one])}" if one in values else "") for one in names)

        event = r" \mid ".join(filter(None, [listed(nodes), listed(conditions)]))
        return f"{symbol(self.probability).tex}({event})"

    def assignments(self, nodes: list[str]) -> list[Assignment]:
        return [dict(zip(nodes, values, strict=True)) for values in product(*(self.values[node] for node in nodes))]

    def combinations(self, nodes: Iterable[str]) -> int:
        return prod(len(self.values[node]) for node in nodes)

    def with_ancestors(self, nodes: Iterable[str]) -> list[str]:
        found = list(nodes)
        for node in found:
            found += [parent for parent in self.parents[node] if parent not in found]
        return [node for node in self.parents if node in found]

    def factorisation(self, nodes: Iterable[str], values: Assignment) -> str:
        return r"\, ".join(self.symbol_for([node], self.parents[node], values) for node in nodes)

    def check_size(self, nodes: list[str], fixed: Iterable[str], option: str, sums: int = 1) -> None:
        relevant = self.with_ancestors(nodes)
        products = self.combinations(set(relevant) - set(fixed))
        check_size(sums * products * 2 * len(relevant), option, "use a smaller network")

    def joint(self, values: Assignment) -> Term:
        """The chain rule, for nodes that include all their own parents."""
        nodes = [node for node in self.parents if node in values]
        rows = [self.tables[node][tuple(values[parent] for parent in self.parents[node])] for node in nodes]
        factors = [row[values[node]] for node, row in zip(nodes, rows, strict=True)]
        return named(self.symbol_for(nodes, [], values), prod(factors)) if len(nodes) > 1 else factors[0]

    def marginal(self, fixed: Assignment) -> Marginal:
        """Only ancestors are summed over, since the factors of the other nodes sum to 1."""
        relevant = self.with_ancestors(fixed)
        hidden = [node for node in relevant if node not in fixed]
        cases = [(fixed | values, self.joint(fixed | values)) for values in self.assignments(hidden)]
        total: Any = sum(term for _, term in cases)
        left_out = [node for node in self.parents if node not in relevant]
        return Marginal(hidden, left_out, cases, named(self.symbol_for(fixed, [], fixed), total) if hidden else total)

    def conditional(self, event: Assignment, condition: Assignment) -> Term:
        both = self.marginal(event | condition).total
        name = self.symbol_for(event, condition, event | condition)
        return named(name, both / self.marginal(condition).total) if condition else both

    def comparisons(self, pair: list[str], observed: list[str]) -> list[Comparison]:
        """The test of independence, for every condition that is possible."""
        found = []
        for condition in self.assignments(observed):
            if condition and not self.marginal(condition).total:
                continue
            for values in self.assignments(pair):
                first, second = (self.conditional({node: values[node]}, condition) for node in pair)
                together = self.conditional(values, condition)
                both = named(rf"{first.symbol}\, {second.symbol}", first * second)
                found.append(Comparison(condition | values, together, [first, second], both))
        return found

    def connection(self, pair: list[str], observed: list[str]) -> list[str]:
        """A path between the pair in the moralised ancestral graph. There is none just when they are d-separated."""
        families = [[node, *self.parents[node]] for node in self.with_ancestors([*pair, *observed])]
        links = {frozenset(link) for family in families for link in combinations(family, 2)}
        paths, seen = [[pair[0]]], {pair[0], *observed}
        for path in paths:
            onward = [node for node in self.parents if node not in seen and frozenset([path[-1], node]) in links]
            seen.update(onward)
            paths += [[*path, node] for node in onward]
        return next((path for path in paths if path[-1] == pair[1]), [])
