"""Apriori's candidates, level by level, and the measures of a rule."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import combinations, groupby

from mlreport.by_hand.limits import check_size
from mlreport.working import Term, known, label, named

Itemset = tuple[str, ...]  # in sorted order
HINT = "raise the minimum support, or use fewer transactions or items"


@dataclass
class Candidate:
    items: Itemset
    parents: tuple[Itemset, ...] = ()  # the two that were joined
    missing: Itemset = ()  # an infrequent subset, for which it is pruned
    count: Term | None = None
    is_frequent: bool = False


@dataclass
class Level:
    size: int
    joined: list[Candidate]

    @property
    def kept(self) -> list[Candidate]:
        return [candidate for candidate in self.joined if not candidate.missing]

    @property
    def frequent(self) -> list[Itemset]:
        return [candidate.items for candidate in self.joined if candidate.is_frequent]


@dataclass
class Rule:
    antecedent: Itemset
    """The items on the left."""
    consequent: Itemset
    """The items on the right."""
    support: Term
    """The share of the transactions that hold both."""
    confidence: Term | None
    """The share of those with the antecedent that hold the consequent. Undefined if there are none."""
    lift: Term | None
    """The confidence over the consequent's support."""


@dataclass
class Database:
    transactions: list[set[str]]
    total: Term
    count_symbol: str  # as LaTeX
    option: str  # the one to name if the problem is too large
    counts: dict[Itemset, Term] = field(default_factory=dict)
    operations: int = 0

    def spend(self, operations: int) -> None:
        self.operations += operations
        check_size(self.operations, self.option, HINT)

    def holding(self, items: Itemset) -> list[int]:
        """The numbers of the transactions that hold all these items."""
        return [number for number, basket in enumerate(self.transactions, 1) if basket.issuperset(items)]

    def count(self, items: Itemset) -> Term:
        if items not in self.counts:
            name = rf"{self.count_symbol}(\{{{label(', '.join(items))}\}})"
            self.counts[items] = known(name, len(self.holding(items)))
        return self.counts[items]

    def rule(self, antecedent: Itemset, consequent: Itemset) -> Rule:
        both, left, right = map(self.count, (tuple(sorted(antecedent + consequent)), antecedent, consequent))
        confidence = named("confidence", both / left) if left else None
        lift = named("lift", confidence / (right / self.total)) if confidence is not None and right else None
        return Rule(antecedent, consequent, named("support", both / self.total), confidence, lift)

    def rules(self, itemsets: list[Itemset]) -> Iterator[Rule]:
        """Every way to split each itemset in two."""
        self.spend(sum(4 * (2 ** len(items) - 2) for items in itemsets))
        for items in itemsets:
            for size in range(1, len(items)):
                for antecedent in combinations(items, size):
                    yield self.rule(antecedent, tuple(item for item in items if item not in antecedent))


def join_and_prune(frequent: list[Itemset], database: Database) -> list[Candidate]:
    """Join the itemsets that differ only in their last item, and mark those that have an infrequent subset."""
    candidates, is_frequent = [], set(frequent).__contains__
    for _, group in groupby(sorted(frequent), key=lambda items: items[:-1]):
        for first, second in combinations(group, 2):
            items = (*first, second[-1])
            database.spend(len(items))
            missing = next((subset for subset in combinations(items, len(first)) if not is_frequent(subset)), ())
            candidates.append(Candidate(items, (first, second), missing))
    return candidates


def apriori(items: list[str], database: Database, is_enough: Callable[[Term], bool]) -> list[Level]:
    levels: list[Level] = []
    candidates = [Candidate((item,)) for item in items]
    while candidates:
        level = Level(len(levels) + 1, candidates)
        database.spend(len(level.kept) * len(database.transactions))
        for candidate in level.kept:
            candidate.count = database.count(candidate.items)
            candidate.is_frequent = is_enough(candidate.count)
        levels.append(level)
        candidates = join_and_prune(level.frequent, database)
    return levels
