import random
from itertools import product
from math import prod

import pytest
from legible import assert_legible

from mlreport.kinds.bayes_net import figures

ALARM = {
    "Burglary": {"p": [0.001]},
    "Earthquake": {"p": [0.002]},
    "Alarm": {
        "parents": ["Burglary", "Earthquake"],
        "p": [["T", "T", 0.95], ["T", "F", 0.94], ["F", "T", 0.29], ["F", "F", 0.001]],
    },
    "John": {"parents": ["Alarm"], "p": [["T", 0.9], ["F", 0.05]]},
    "Mary": {"parents": ["Alarm"], "p": [["T", 0.7], ["F", 0.01]]},
}
CALLS = {"query": "Burglary", "evidence": {"John": "T", "Mary": "T"}}
EXAMPLES = {"columns": ["A", "B"], "rows": [["x", 1], ["x", 1], ["x", 0], ["y", 0]]}


def net(course, nodes, dataset=None, **options):
    return course.experiment({"kind": "bayes_net", "nodes": nodes} | options, dataset)


def random_nodes(dice):
    nodes = {}
    for name in ["A", "x2", "wet_grass", "5% & #1", "E"][: dice.randint(3, 5)]:
        parents = dice.sample(list(nodes), min(len(nodes), dice.randint(0, 2)))
        values = ["lo", "2", "a*b"][: dice.randint(2, 3)]
        rows = []
        for condition in product(*(nodes[parent]["values"] for parent in parents)):
            cuts = [0, *sorted(dice.sample(range(1, 100), len(values) - 1)), 100]
            rows.append([*condition, *((cuts[i + 1] - cuts[i]) / 100 for i in range(len(values)))])
        nodes[name] = {"parents": parents, "values": values, "p": rows if parents else rows[0]}
    return dict(dice.sample(list(nodes.items()), len(nodes)))


def probability(nodes, event):
    """From the whole joint distribution."""

    def factor(name, world):
        node, count = nodes[name], len(nodes[name]["parents"])
        rows = node["p"] if count else [node["p"]]
        [row] = [row for row in rows if row[:count] == [world[parent] for parent in node["parents"]]]
        return row[count + node["values"].index(world[name])]

    worlds = [dict(zip(nodes, values, strict=True)) for values in product(*(one["values"] for one in nodes.values()))]
    return sum(prod(factor(name, world) for name in nodes) for world in worlds if event.items() <= world.items())


def test_it_matches_russell_and_norvigs_alarm(course):
    result = net(course, ALARM, **CALLS).result()
    assert result["posterior"]["T"] == pytest.approx(0.284171835364)
    assert result["evidence_probability"] == pytest.approx(0.002084100239)
    assert (result["parameters"], result["joint_parameters"]) == (10, 31)
    assert "more probable" in course.text()


@pytest.mark.parametrize("seed", range(12))
def test_it_matches_the_full_joint_distribution(course, seed):
    dice = random.Random(seed)
    nodes = random_nodes(dice)
    query, other, *rest = dice.sample(list(nodes), len(nodes))
    evidence = {name: dice.choice(nodes[name]["values"]) for name in rest[: seed % 3]}
    test = {"of": [query, other], "given": list(evidence)}
    result = net(course, nodes, query=query, evidence=evidence, independence=test).result()
    assert result["evidence_probability"] == pytest.approx(probability(nodes, evidence))
    for value, posterior in result["posterior"].items():
        assert posterior == pytest.approx(probability(nodes, evidence | {query: value}) / probability(nodes, evidence))
    assert result["d_separated"] == result["independent"]  # random tables have no independence by chance
    assert_legible(course)


def test_evidence_alone_gives_a_joint_probability(course):
    evidence = {"Burglary": "F", "Earthquake": "F", "Alarm": "T", "John": "T", "Mary": "T"}
    result = net(course, ALARM, evidence=evidence).result()
    assert result["evidence_probability"] == pytest.approx(0.999 * 0.998 * 0.001 * 0.9 * 0.7)
    assert_legible(course)
    assert "impossible together" in net(course, {"A": {"p": [1]}}, evidence={"A": "F"}).text()


@pytest.mark.parametrize(("given", "separated"), [([], True), (["Alarm"], False), (["John"], False)])
def test_a_graph_needs_no_tables(course, given, separated):
    graph = {name: {"parents": node.get("parents", [])} for name, node in ALARM.items()}
    result = net(course, graph, independence={"of": ["Burglary", "Earthquake"], "given": given}).result()
    assert (result["parameters"], result["d_separated"], result["independent"]) == (10, separated, None)
    assert_legible(course)


def test_tables_can_hold_an_independence_that_the_graph_does_not(course):
    nodes = {"A": {"p": 0.3}, "B": {"parents": "A", "p": [["T", 0.4], ["F", 0.4]]}}
    assert "these particular numbers" in net(course, nodes, independence={"of": ["A", "B"]}).text()
    assert all(version.result["independent"] for version in course.versions(range(3)))


@pytest.mark.parametrize(("smoothing", "share"), [(0, 2 / 3), (1, 3 / 5)])
def test_tables_are_estimated_from_a_dataset(course, smoothing, share):
    net(course, {"A": {}, "B": {"parents": ["A"]}}, EXAMPLES, smoothing=smoothing, query="A", evidence={"B": 0})
    assert course.result()["tables"]["B"][0]["1"] == pytest.approx(share)
    assert_legible(course)
    assert len({str(version.given["examples"]) for version in course.versions(range(5))}) > 1
    course.write("config.yaml", course.config.read_text() + "solutions: hidden\n").page("e")


@pytest.mark.parametrize(
    ("nodes", "options", "words"),
    [
        ({"A": {"p": [0.5, 0.4]}}, {}, "sum to 0.9, not 1"),
        ({"A": {"values": [1, 2, 3], "p": [0.7, 0.6]}}, {}, "sum to 1.3"),
        ({"A": {"p": [1.5]}}, {}, "not a probability"),
        ({"A": {"parents": "B"}, "B": {"parents": "C"}, "C": {"parents": "A"}}, {}, "cycle: A → C → B → A"),
        ({"A": {"parents": "A"}}, {}, "cycle: A → A"),
        ({"A": {"parents": "Z"}}, {}, "`Z` is not a node"),
        ({"A": {"p": [1]}, "B": {"parents": "A", "p": [["T", 1]]}}, {}, "no row for A = F"),
        ({"A": {"p": [1]}, "B": {"parents": "A", "p": [["T", 1], ["T", 0]]}}, {}, "second row"),
        ({"A": {"p": [1]}, "B": {"parents": "A", "p": [0.5]}}, {}, "[A, P(T), P(F)]"),
        ({"A": {"p": [1]}, "B": {"p": [0.5]}}, {"query": "B", "evidence": {"A": "F"}}, "has probability 0"),
        ({"A": {}}, {"query": "A"}, "no probabilities"),
        (ALARM, {"evidence": {"John": "yes"}}, "not a value of `John`"),
        (ALARM, {"query": "John", "evidence": {"John": "T"}}, "both the query and evidence"),
        (
            {"n0": {"p": [0.5]}} | {f"n{i + 1}": {"parents": f"n{i}", "p": [["T", 1], ["F", 0]]} for i in range(25)},
            {"query": "n25"},
            "too large",
        ),
    ],
)
def test_bad_input_is_refused(course, nodes, options, words):
    assert words in net(course, nodes, **options).fault()


def test_a_dataset_must_be_complete_and_cover_every_row_of_a_table(course):
    nodes = {"A": {"values": ["x", "y", "z"]}, "B": {"parents": ["A"]}}
    assert "no example has A = z" in net(course, nodes, EXAMPLES).fault()
    assert "missing value" in net(course, nodes, EXAMPLES | {"rows": [["x", 1], ["y", "?"], ["z", 0]]}).fault()


def test_a_wrong_row_is_reported_at_its_line(course):
    config = "title: T\nexperiments:\n  e:\n    kind: bayes_net\n    nodes:\n      A: {p: [0.5]}\n      B:\n"
    config += "        parents: [A]\n        p:\n          - [T, 0.5, 0.5]\n          - [F, 0.5, 0.6]\n"
    assert "config.yaml:11:" in course.write("config.yaml", config).fault()


def test_an_arrow_does_not_pass_through_a_node():
    drawn = figures.network({"A": [], "B": ["A"], "C": ["A", "B"]}, {}, None)["marks"]
    a, b, c = (mark["at"][0] for mark in drawn if mark["mark"] == "node")
    assert abs((a + c) / 2 - b) > 17  # half of a node's width


def test_versions_keep_the_graph_and_the_lesson(course):
    versions = net(course, ALARM, **CALLS).versions(range(10))
    assert len({version.result["posterior"]["T"] for version in versions}) == 10
    assert all(
        one.result["parameters"] == 10 and one.result["posterior"]["T"] > one.result["prior"]["T"] for one in versions
    )


def test_it_builds_with_solutions_hidden(course):
    options = {"kind": "bayes_net", "nodes": ALARM, "independence": {"of": ["John", "Mary"]}} | CALLS
    assert "0.2842" not in course.experiment(options, solutions="hidden").page("e")


def test_a_course_has_its_own_symbol_for_probability(course):
    text = net(course, ALARM, symbols={"probability": "p"}, **CALLS).text()
    assert "p(" in text
    assert "P(" not in text
