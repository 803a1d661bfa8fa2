"""Frequent itemsets by Apriori, with the candidates after joining and after pruning, and the strong association rules.

Items are sorted as text. Two itemsets are joined if they differ only in their last item. In the result, an itemset is
written `A,B` and a rule `A,B -> C`.
"""

import operator
from dataclasses import dataclass, field
from typing import Any

from mlreport.figures import marks
from mlreport.kinds import Context, Fault
from mlreport.kinds.association_rules.apriori import Database, Itemset, Level, Rule, apriori, join_and_prune
from mlreport.kinds.association_rules.problem import Options, one_of, read_baskets, read_itemsets, read_rule
from mlreport.versions import ROWS, About, Table, baskets
from mlreport.working import Term, given, named
from mlreport.working.symbols import symbol

HAS_TARGET = False
OWN_MEANING = ("rule",)
PAGE_WIDTH, ROW_HEIGHT, MOST_DRAWN, GAP = 440, 20, 21, 30


@dataclass
class Working:
    database: Database
    levels: list[Level] = field(default_factory=list)
    least: Term | None = None  # the minimum support, as a count
    strong: list[Rule] = field(default_factory=list)
    weak: list[Rule] = field(default_factory=list)

    @property
    def frequent(self) -> list[Itemset]:
        return [items for level in self.levels for items in level.frequent]

    def supersets(self, items: Itemset) -> list[Itemset]:
        """The frequent itemsets that have one item more, with the commonest first."""
        larger = [other for level in self.levels[len(items) : len(items) + 1] for other in level.frequent]
        return sorted(filter(set(items).issubset, larger), key=self.database.count, reverse=True)

    def is_closed(self, items: Itemset) -> bool:
        return all(self.database.count(other) < self.database.count(items) for other in self.supersets(items)[:1])


@dataclass
class Result:
    frequent: dict[str, Term]
    """The support count of each frequent itemset."""
    frequent_count: int
    """How many there are."""
    joined: dict[int, list[str]]
    """By size, the candidates after joining."""
    candidates: dict[int, list[str]]
    """By size, those that are left after pruning."""
    closed: list[str]
    """The frequent itemsets that have no superset with the same support."""
    maximal: list[str]
    """Those that have no frequent superset."""
    rules: dict[str, Rule]
    """The strong rules."""
    rule_count: int
    """How many there are."""
    rule: Rule | None
    """The rule that the option `rule` names."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    source = one_of(("transactions", "dataset", "itemsets"), options, context)
    if not source:
        raise Fault("there are no transactions", "give `transactions`, a `dataset` of 0 and 1, or frequent `itemsets`")
    typed, items = read_baskets(source, options, context)
    total = given(options.symbols.transactions, len(typed))
    database = Database(list(map(set, typed)), total, symbol(options.symbols.support_count).tex, source)
    working, minimum, sides = Working(database), one_of(("min_support", "min_count"), options, context), None
    if source == "itemsets":
        for name in sorted(context.written & {"min_support", "min_count", "min_confidence", "strict", "rule"}):
            raise Fault(f"`{name}` needs transactions", "remove it, or give those instead of `itemsets`", key=(name,))
        minimum = None
        working.levels = [Level(len(typed[0]) + 1, join_and_prune(read_itemsets(typed), database))]
    elif options.rule is not None:
        sides = read_rule(options.rule, items)
    elif not minimum:
        raise Fault("there is no minimum support", "add `min_support` or `min_count`, or name one `rule` to measure")
    if minimum:
        _mine(working, items, minimum, options)
    frequent = working.frequent
    return Result(
        frequent={_key(items): database.count(items) for items in frequent},
        frequent_count=len(frequent),
        joined={level.size: [_key(one.items) for one in level.joined] for level in working.levels},
        candidates={level.size: [_key(one.items) for one in level.kept] for level in working.levels},
        closed=[_key(items) for items in frequent if working.is_closed(items)],
        maximal=[_key(items) for items in frequent if not working.supersets(items)],
        rules={f"{_key(rule.antecedent)} -> {_key(rule.consequent)}": rule for rule in working.strong},
        rule_count=len(working.strong),
        rule=database.rule(*sides) if sides else None,
        given={"baskets": typed, "items": items, "minimum": minimum, "sides": sides, "source": source},
        working=working,
    )


def _mine(working: Working, items: list[str], minimum: str, options: Options) -> None:
    database = working.database
    passes: Any = operator.gt if options.strict else operator.ge
    least = given("minsup", getattr(options, minimum))
    if not least and not options.strict:
        cause = "with a minimum support of 0, even itemsets that never occur are frequent"
        raise Fault(cause, "raise it, or write `min_count: 1`", key=(minimum,))
    working.least = named("count", least * database.total) if minimum == "min_support" else least
    working.levels = apriori(items, database, lambda count: passes(count, working.least))
    for rule in database.rules(working.frequent):
        (working.strong if passes(rule.confidence, options.min_confidence) else working.weak).append(rule)


def _key(items: Itemset) -> str:
    return ",".join(items)


def lattice(levels: list[Level]) -> marks.Mark | None:
    """A column of candidates for each size, with arrows from the itemsets that were joined. None if it cannot fit."""
    texts = {
        one.items: f"{', '.join(one.items)}: {'×' if one.count is None else int(one.count)}"
        for level in levels
        for one in level.joined
    }
    widths = [max(marks.text_width(texts[one.items]) for one in level.joined) + 8 for level in levels]
    tallest = max(len(level.joined) for level in levels)
    if sum(widths) + GAP * (len(levels) - 1) > PAGE_WIDTH or tallest > MOST_DRAWN:
        return None
    gap, left = min(2 * GAP, (PAGE_WIDTH - sum(widths)) / max(1, len(levels) - 1)), 2.0
    drawn, right_edges = [], dict[Itemset, tuple[float, float]]()
    for level, width in zip(levels, widths, strict=True):
        for place, one in enumerate(level.joined):
            y = ROW_HEIGHT * ((tallest + len(level.joined)) / 2 - place - 0.5)
            tint: marks.Series = 0 if one.is_frequent else "grey" if one.missing else ""
            drawn.append(marks.node(left + width / 2, y, texts[one.items], width, 15, tint, bold=one.is_frequent))
            drawn += [marks.arrow(right_edges[parent], (left, y), series="grey") for parent in one.parents]
            right_edges[one.items] = (left + width, y)
        left += width + gap
    return marks.diagram(drawn, width=left - gap + 2, height=ROW_HEIGHT * tallest)


FIGURES = (lattice,)


def VARIES(options: Options) -> dict[str, Any]:
    if options.transactions or options.itemsets:
        return {"transactions" if options.transactions else "itemsets": baskets}
    return {ROWS: Table("reused")}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """As many levels and about as much work, with pruning if there was any. A named rule stays of the same sort."""
    confidence = result["rule"] and result["rule"]["confidence"]
    return {
        "levels": len(result["joined"]),
        "candidates": About(sum(map(len, result["candidates"].values()))),
        "pruning": result["joined"] != result["candidates"],
        "frequent itemsets": About(result["frequent_count"]),
        "rules": About(result["rule_count"]),
        "named rule": confidence if confidence in (None, 0, 1) else "between",
    }
