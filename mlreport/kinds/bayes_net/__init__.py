"""A Bayesian network of discrete variables: its factorisation, its parameters, and exact inference by enumeration.

With `evidence` alone it finds a joint or marginal probability. With a `dataset` its tables are estimated by counting.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from mlreport.by_hand.probabilities import other_distribution
from mlreport.kinds import Context, Exact, Fault, KindOptions, Label, Names, Schema, Symbol
from mlreport.kinds.bayes_net import figures
from mlreport.kinds.bayes_net.network import Comparison, Marginal, Network
from mlreport.kinds.bayes_net.tables import Node, check_among, counted_table, graph, in_words, read_row, typed_table
from mlreport.versions import ROWS, Sampler, Table
from mlreport.working import Term, known, named

FIGURES = (figures.network,)
OWN_MEANING = ("query", "smoothing", "nodes")
HAS_TARGET = False


class Independence(Schema):
    of: Annotated[list[Label], Field(min_length=2, max_length=2)]
    """Two nodes."""
    given: Names = Field(default=[])
    """The nodes to condition on."""


class Symbols(Schema):
    probability: Symbol = "P"
    """A probability, as in P(A | B)."""


class Options(KindOptions):
    nodes: Annotated[dict[Label, Node], Field(min_length=1)]
    """The variables, by name."""
    query: Label | None = None
    """The node whose distribution is asked for."""
    evidence: dict[Label, Label] = Field(default={})
    """The observed value of each of some nodes."""
    independence: Independence | None = None
    """Asks whether two nodes are independent, by d-separation and from the tables."""
    dataset: str | None = None
    """Examples with a column for each node, from which to estimate the tables in place of `p`."""
    smoothing: Annotated[Exact, Field(ge=0)] = Fraction(0)
    """What is added to each count from the dataset: 1 for Laplace smoothing."""
    symbols: Symbols = Symbols.model_construct()
    """The symbols on the sheet."""


@dataclass
class Working:
    network: Network
    parameters: dict[str, Term]
    sums: list[Marginal]  # one for each value of the query, or else one for the evidence
    formula: str  # of those sums
    connection: list[str]
    comparisons: list[Comparison]

    @property
    def cases(self) -> list[tuple[dict[str, str], Term]]:
        return [case for one in self.sums for case in one.cases]

    @property
    def telling(self) -> Comparison:
        """A case in which independence fails, if there is one."""
        return next((one for one in self.comparisons if one.together != one.product), self.comparisons[0])


@dataclass
class Result:
    parameters: Term
    """The number of free parameters."""
    joint_parameters: Term
    """The number that a full joint table would need."""
    tables: dict[str, list[dict[str, Term]]]
    """By node, a distribution for each combination of its parents' values."""
    evidence_probability: Term | None
    """The probability of the evidence, which is 1 if there is none."""
    posterior: dict[str, Term] | None
    """The query's distribution given the evidence, by value."""
    prior: dict[str, Term] | None
    """Its distribution without the evidence."""
    d_separated: bool | None
    """Whether the graph alone makes the two nodes of `independence` independent."""
    independent: bool | None
    """Whether the tables do."""
    given: dict[str, Any]
    working: Working


def solve(options: Options, context: Context) -> Result:
    columns = _columns(context, list(options.nodes)) if options.dataset else {}
    network = _network(options, columns)
    query, evidence, test = options.query, options.evidence, options.independence
    counts = {
        node: named("", (known("", len(network.values[node])) - 1) * network.combinations(parents))
        for node, parents in network.parents.items()
    }
    asked = [*filter(None, [query]), *evidence]
    network.check_size(asked, evidence, "nodes")
    cases = [{query: value} | evidence for value in network.values[query]] if query else [evidence] * bool(evidence)
    sums = [network.marginal(case) for case in cases]
    total: Any = sum(one.total for one in sums) if evidence else known("", 1)
    if query and evidence:
        total = named(network.symbol_for(evidence, [], evidence), total)
    posterior = prior = None
    if query:
        if not total:
            cause = f"the evidence {in_words(evidence)} has probability 0, so there is no posterior"
            raise Fault(cause, "change the evidence, or the zeros in the tables", key=("evidence",))
        network.check_size([query], [], "nodes")
        prior = {value: network.marginal({query: value}).total for value in network.values[query]}
        posterior = {
            value: named(network.symbol_for([query], evidence, case), one.total / total) if evidence else one.total
            for value, case, one in zip(network.values[query], cases, sums, strict=True)
        }
    if test and network.tables:
        network.check_size([*test.of, *test.given], [], "independence", sums=3 * network.combinations(test.of))
    comparisons = network.comparisons(test.of, test.given) if test and network.tables else []
    connection = network.connection(test.of, test.given) if test else []
    formula = network.factorisation(network.with_ancestors(asked), evidence)
    return Result(
        parameters=named("", sum(counts.values())),
        joint_parameters=named("", network.combinations(network.parents) - known("", 1)),
        tables={node: list(table.values()) for node, table in network.tables.items()},
        evidence_probability=total if network.tables else None,
        posterior=posterior,
        prior=prior,
        d_separated=not connection if test else None,
        independent=all(one.together == one.product for one in comparisons) if comparisons else None,
        given={
            "parents": network.parents,
            "domains": network.values,
            "examples": list(zip(*(columns[node] for node in network.parents if columns), strict=True)),
            "conditions": {node: list(table) for node, table in network.tables.items()},
            "joint": network.symbol_for(network.parents, [], {}),
            "asked": network.symbol_for(asked, [], evidence),
            "wanted": network.symbol_for([query], evidence, evidence) if query else "",
        },
        working=Working(network, counts, sums, formula, connection, comparisons),
    )


def _columns(context: Context, nodes: list[str]) -> dict[str, list[str]]:
    table = context.dataset.table
    for column in table.columns:
        if column.name in nodes and column.missing:
            hint = "fill it in, or remove that example: counting needs complete data"
            raise Fault(f"column `{column.name}` has a missing value", hint, key=("dataset",))
    return {name: list(column.text) for name, column in zip(table.names, table.columns, strict=True)}


def _network(options: Options, columns: dict[str, list[str]]) -> Network:
    """The network, once everything that is asked of it is known to make sense."""
    network = graph(options.nodes, columns)
    network.probability = options.symbols.probability
    typed = [name for name, node in options.nodes.items() if node.p is not None]
    if typed and columns:
        raise Fault("the tables come from the dataset", "remove `p`, or `dataset`", key=("nodes", typed[0], "p"))
    for name, node in options.nodes.items():
        if columns:
            network.tables[name] = counted_table(network, name, columns, options.smoothing)
        elif typed or options.query or options.evidence:
            network.tables[name] = typed_table(network, name, node)
    if options.query is not None:
        check_among(options.query, options.nodes, "a node", ("query",))
    for name, value in options.evidence.items():
        check_among(name, options.nodes, "a node", ("evidence", name))
        check_among(value, network.values[name], f"a value of `{name}`", ("evidence", name))
        if name == options.query:
            raise Fault(f"`{name}` is both the query and evidence", "remove it from one", key=("evidence", name))
    tested = [*options.independence.of, *options.independence.given] if options.independence else []
    for name in tested:
        check_among(name, options.nodes, "a node", ("independence",))
        if tested.count(name) > 1:
            raise Fault(f"`{name}` is named twice", "name each node once", key=("independence",))
    return network


def _other_tables(typed: dict[str, Any], sampler: Sampler) -> dict[str, Any]:
    """The same graph. Rows of a table that were equal stay so, since an independence may rest on them."""
    nodes = {name: Node.model_validate(node) for name, node in typed.items()}
    network, fresh = graph(nodes, {}), {}
    for name, node in nodes.items():
        rows = [read_row(network, name, row) for row in node.rows]
        others = {tuple(old): other_distribution(old, sampler) for _, old in rows}
        p = [[*condition.values(), *others[tuple(old)]] for condition, old in rows]
        p = [new[: len(old)] for new, old in zip(p, node.rows, strict=True)]
        fresh[name] = typed[name] | {"p": p if node.parents else p[0]}
    return fresh


def VARIES(options: Options) -> dict[str, Any]:
    if options.dataset:
        return {ROWS: Table("reused")}
    return {"nodes": _other_tables} if any(node.p for node in options.nodes.values()) else {}


def lesson(result: dict[str, Any]) -> dict[str, Any]:
    """The evidence moves the query's first value the same way, and the same nodes are independent."""
    before, after = (next(iter(result[name].values())) if result[name] else 0 for name in ("prior", "posterior"))
    return {"direction": (after > before, after < before), "independence": result["independent"]}
