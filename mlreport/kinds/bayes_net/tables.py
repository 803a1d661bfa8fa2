"""A network from what the lecturer typed: its graph, and conditional probability tables that are given or counted."""

from collections import Counter
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any

from pydantic import Field

from mlreport.base.faults import Key, suggest, under
from mlreport.base.schema import NUMBER, exact
from mlreport.by_hand.limits import check_size
from mlreport.by_hand.probabilities import check_sum
from mlreport.kinds import Fault, Label, Names, Schema
from mlreport.kinds.bayes_net.network import Assignment, Network
from mlreport.working import Term, given, named, ratio

Table = dict[tuple[str, ...], dict[str, Term]]


class Node(Schema):
    parents: Names = Field(default=[])
    """The nodes with an arrow to this one."""
    values: Annotated[list[Label], Field(min_length=2)] | None = None
    """Its values. Default: `[T, F]`, or those in its column of the dataset."""
    p: Names | list[list[Label]] | None = None
    """Rows of the parents' values and then the probabilities, of which the last may be left out. A root has one flat
    list. With no `p` on any node, and no dataset, only the graph is asked about."""

    @property
    def rows(self) -> list[Any]:
        return list(self.p) if self.p and isinstance(self.p[0], list) else [self.p or []]


def check_among(name: str, choices: Any, what: str, key: Key) -> None:
    if name not in choices:
        raise Fault(f"`{name}` is not {what}", suggest(name, choices), key=key)


def graph(nodes: dict[str, Node], columns: dict[str, list[str]]) -> Network:
    """The network without its tables. `columns` are the dataset's, if there is one."""
    check_size(len(nodes) ** 3, "nodes", "use fewer nodes")
    values = {}
    for name, node in nodes.items():
        if columns:
            check_among(name, columns, "a column of the dataset", ("nodes", name))
        values[name] = node.values or (sorted(set(columns[name])) if columns else ["T", "F"])
        for parent in node.parents:
            check_among(parent, nodes, "a node", ("nodes", name, "parents"))
        for option, names in [("parents", node.parents), ("values", values[name])]:
            if len(set(names)) < len(names):
                raise Fault(f"`{name}` has one of its {option} twice", "list each once", key=("nodes", name, option))
    parents = {name: node.parents for name, node in nodes.items()}
    try:
        TopologicalSorter(parents).prepare()
    except CycleError as error:
        cycle = error.args[1]
        hint = "remove one of these arrows: a Bayesian network is acyclic"
        raise Fault(f"the network has a cycle: {' → '.join(cycle)}", hint, key=("nodes", cycle[1], "parents")) from None
    return Network(parents, values, {})


def typed_table(network: Network, name: str, node: Node) -> Table:
    if node.p is None:
        raise Fault(f"`{name}` has no probabilities", "give every node its `p`", key=("nodes", name))
    check_size(network.combinations([name, *node.parents]), "nodes", f"give `{name}` fewer parents")
    table: Table = {}
    for place, row in enumerate(node.rows):
        with under("nodes", name, "p", *([] if row is node.p else [place])):
            condition, probabilities = read_row(network, name, row)
            if tuple(condition.values()) in table:
                raise Fault(f"`{name}` has a second row for the same values of its parents", "remove one of them")
        table[tuple(condition.values())] = {
            value: given(network.symbol_for([name], condition, condition | {name: value}), probability)
            for value, probability in zip(network.values[name], probabilities, strict=True)
        }
    for condition in network.assignments(node.parents):
        if tuple(condition.values()) not in table:
            raise Fault(f"`{name}` has no row for {in_words(condition)}", "add it", key=("nodes", name, "p"))
    return table


def read_row(network: Network, name: str, row: list[str]) -> tuple[Assignment, list[Fraction]]:
    """The parents' values, and the whole distribution."""
    parents, count = network.parents[name], len(network.values[name])
    if len(row) - len(parents) not in (count - 1, count):
        layout = ", ".join([*parents, *(f"P({value})" for value in network.values[name])])
        raise Fault(f"this row of `{name}` has the wrong length", f"write each row as [{layout}]")
    condition, cells = dict(zip(parents, row, strict=False)), row[len(parents) :]
    for parent, value in condition.items():
        check_among(value, network.values[parent], f"a value of `{parent}`", ())
    for cell in cells:
        if not NUMBER.fullmatch(cell) or not 0 <= exact(cell) <= 1:
            raise Fault(f"`{cell}` is not a probability", "write a number from 0 to 1, such as 0.35 or 1/3")
    probabilities = [exact(cell) for cell in cells]
    if len(cells) < count:
        probabilities.append(max(Fraction(0), 1 - sum(probabilities, Fraction(0))))
    check_sum(probabilities, f"the probabilities of `{name}`", ())
    return condition, probabilities


def counted_table(network: Network, name: str, columns: dict[str, list[str]], smoothing: Fraction) -> Table:
    """Relative frequencies, with `smoothing` added to every count."""
    parents, values = network.parents[name], network.values[name]
    check_size(network.combinations([name, *parents]) * len(network.parents), "nodes", "use fewer parents or values")
    for cell in columns[name]:
        check_among(cell, values, f"a value of `{name}`, but is in its column", ("nodes", name, "values"))
    counts = Counter(zip(*(columns[node] for node in [*parents, name]), strict=True))
    table: Table = {}
    for condition in network.assignments(parents):
        row = tuple(condition.values())
        total = sum(counts[*row, value] for value in values)
        if not total and not smoothing:
            cause = f"no example has {in_words(condition)}, so that row of `{name}` cannot be estimated"
            raise Fault(cause, "add such an example, or `smoothing: 1`", key=("nodes", name))
        table[row], k = {}, given("k", smoothing)
        for value in values:
            count = counts[*row, value]
            share = (
                (given("c", count) + k) / (given("n", total) + len(values) * k) if smoothing else ratio(count, total)
            )
            table[row][value] = named(network.symbol_for([name], condition, condition | {name: value}), share)
    return table


def in_words(values: Assignment) -> str:
    return ", ".join(f"{node} = {value}" for node, value in values.items())
