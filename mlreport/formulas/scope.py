"""What the names in a formula stand for, at one point in a calculation."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mlreport.base.faults import Fault
from mlreport.formulas.arrays import Value, build, flat, shape_of
from mlreport.formulas.entrywise import LEAVES
from mlreport.formulas.notation import default_symbol, entry_symbol
from mlreport.working.term import NAMED, Term

MOST_OPERATIONS = 200_000


@dataclass
class Budget:
    spent: int = 0

    def spend(self, operations: int) -> None:
        self.spent += operations
        if self.spent > MOST_OPERATIONS:
            raise Fault(f"this needs more than {MOST_OPERATIONS:,} operations", "use fewer numbers or fewer rounds")


@dataclass
class Scope:
    """One round's view of the names. Terms are told apart by their ids, since equal values compare as equal."""

    values: dict[str, Value]
    symbols: Mapping[str, str]
    budget: Budget = field(default_factory=Budget)
    constants: set[int] = field(default_factory=set)  # what the round started with, which `diff` does not look behind
    steps: dict[int, tuple[int, int]] = field(
        default_factory=dict
    )  # each entry of a step: the step's place and its own
    names: dict[int, Term] = field(default_factory=dict)  # each named term, by the id of the term that it names
    replaced: dict[str, Value] = field(default_factory=dict)  # the former values of givens that steps have replaced

    def symbol_of(self, name: str) -> str:
        return self.symbols.get(name) or default_symbol(name)

    def next_round(self) -> "Scope":
        constants = {id(term) for value in self.values.values() for term in flat(value)}
        return Scope(dict(self.values), self.symbols, self.budget, constants)

    def name(self, symbol: str, value: Value, symbols: list[str] | None = None) -> Value:
        """The value as a step of the working. `symbols` has one for each entry, in place of subscripts."""
        own = iter(symbols or [])

        def entry(*place: int) -> Term:
            term = value[place] if place else value
            named = Term(NAMED, (term,), term.precise, next(own, "") or entry_symbol(symbol, place))
            if term.operation not in LEAVES:
                self.names.setdefault(id(term), named)
            return named

        return build(shape_of(value), entry)

    def set_step(self, name: str, value: Value) -> None:
        first = len(self.steps)
        self.steps |= {id(term): (first, place) for place, term in enumerate(flat(value))}
        if name in self.values:
            self.replaced[name] = self.values[name]
        self.values[name] = value
