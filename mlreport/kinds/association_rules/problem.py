"""The options, and the transactions or itemsets that they give."""

import re
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator, Field

from mlreport.base.faults import suggest
from mlreport.base.schema import exact
from mlreport.data.labels import case_clash
from mlreport.kinds import Context, Exact, Fault, KindOptions, Label, Schema, Symbol
from mlreport.kinds.association_rules.apriori import Itemset

ARROW = re.compile("->|=>|→|⇒")
PRESENT = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


def _share(typed: object) -> Fraction:
    text = str(typed).strip()
    value = exact(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not 0 <= value <= 1:
        raise ValueError("should be a share from 0 to 1, such as 0.3 or 30%")
    return value


Share = Annotated[Exact, BeforeValidator(_share)]
Baskets = Annotated[list[list[Annotated[Label, Field(min_length=1)]]], Field(min_length=1)]


class Symbols(Schema):
    transactions: Symbol = "N"
    """The number of transactions."""
    support_count: Symbol = "sigma"
    """The number of transactions that hold an itemset."""
    candidates: Symbol = "C"
    """The candidates of one size."""
    frequent: Symbol = "L"
    """The frequent itemsets of one size."""


class Options(KindOptions):
    transactions: Baskets | None = None
    """The transactions, each a list of items."""
    dataset: str | None = None
    """Instead, a table with a row for each transaction and a column of 0 and 1 for each item."""
    itemsets: Baskets | None = None
    """Instead, all the frequent itemsets of one size, for a single step of joining and pruning."""
    min_support: Share | None = None
    """The share of the transactions that a frequent itemset must be in, as 0.3 or 30%."""
    min_count: Annotated[int, Field(ge=1)] | None = None
    """Instead, their number."""
    min_confidence: Share = Fraction(0)
    """The confidence that a strong rule must have."""
    strict: bool = False
    """Whether a minimum must be exceeded, and not only reached."""
    rule: Label | None = None
    """One rule to measure, as in `bread, milk -> tea`. With it, the minimum support may be left out."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


def one_of(names: tuple[str, ...], options: Options, context: Context) -> str | None:
    """Which of these options is in force. One that the experiment gives outranks a convention."""
    present = [name for name in names if getattr(options, name) is not None]
    present = [name for name in present if name in context.written] or present
    if len(present) > 1:
        raise Fault(f"`{present[1]}` does not go with `{present[0]}`", "remove one of them", key=(present[1],))
    return present[0] if present else None


def read_baskets(source: str, options: Options, context: Context) -> tuple[list[list[str]], list[str]]:
    """The lists of items as they were typed, and all the items in sorted order."""
    baskets, items = _from_table(context) if source == "dataset" else (getattr(options, source), [])
    typed = items or list(dict.fromkeys(item for basket in baskets for item in basket))
    for item in typed:
        if "," in item or ARROW.search(item):
            cause = f"the item `{item}` has a comma or an arrow in it, which would make itemsets ambiguous"
            raise Fault(cause, "rename it, or write separate items as [a, b]", key=(source,))
    if not typed:
        raise Fault("there are no items", "list some, as in [[a, b], [a, c]]", key=(source,))
    if clash := case_clash(typed):
        raise Fault(clash[1], "spell each item in one way", key=(source,))
    return baskets, sorted(typed)


def _from_table(context: Context) -> tuple[list[list[str]], list[str]]:
    rows = context.dataset.by_hand(target=False)
    if rows.dropped:
        raise Fault("the table has missing values", "write 0 where an item is absent", key=("dataset",))
    baskets = []
    for row in rows.x:
        cells = dict(zip(rows.features, (str(cell).lower() for cell in row), strict=True))
        for item, cell in cells.items():
            if cell not in PRESENT:
                cause = f"column `{item}` holds `{cell}`, and an item's column holds only 0 and 1"
                raise Fault(cause, "list the items under the dataset's `features`", key=("dataset",))
        baskets.append([item for item, cell in cells.items() if PRESENT[cell]])
    return baskets, rows.features


def read_itemsets(baskets: list[list[str]]) -> list[Itemset]:
    itemsets: dict[Itemset, None] = {}
    for place, basket in enumerate(baskets):
        items = tuple(sorted(set(basket)))
        if len(items) != len(baskets[0]) or items in itemsets:
            cause = "this itemset is listed twice" if items in itemsets else "the itemsets are not all of one size"
            raise Fault(cause, "list each once, with no item repeated", key=("itemsets", place))
        itemsets[items] = None
    return list(itemsets)


def read_rule(text: str, items: list[str]) -> list[Itemset]:
    """The antecedent and the consequent."""
    sides = [{item.strip() for item in side.strip(" {}").split(",")} for side in ARROW.split(text)]
    if len(sides) != 2 or "" in sides[0] | sides[1]:
        raise Fault("a rule needs items on both sides of one arrow", "write it as `a, b -> c`", key=("rule",))
    for item in sorted((sides[0] | sides[1]) - set(items)):
        raise Fault(f"there is no item `{item}`", suggest(item, items), key=("rule",))
    for item in sorted(sides[0] & sides[1]):
        raise Fault(f"`{item}` is on both sides of the rule", "remove it from one", key=("rule",))
    return [tuple(sorted(side)) for side in sides]
