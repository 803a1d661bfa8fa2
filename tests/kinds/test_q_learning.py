import random
from collections import Counter, defaultdict
from itertools import pairwise

import pytest
from legible import assert_legible

START = [["s31", "south", 0, "s21"], ["s21", "east", 0, "s22"]]
NORTH = [*START, ["s22", "east", 0, "s23"], ["s23", "north", 50, "s33"]]
SOUTH = [*START, ["s22", "east", 0, "s23"], ["s23", "south", 30, "s13"]]
UTAH = [NORTH, [*START, ["s22", "south", -100, "s12"]], SOUTH, NORTH, SOUTH]
STEP = ["a", "go", 1, "b"]


def learn(course, episodes, **options):
    usual = {"kind": "q_learning", "episodes": episodes, "learning_rate": 0.5, "discount": 1}
    return course.experiment(usual | options)


@pytest.mark.parametrize(("method", "east"), [("q_learning", 28.125), ("sarsa", 13.75)])
def test_it_matches_utahs_cs6300(course, method, east):
    assert learn(course, UTAH, method=method).result()["q"]["s22"] == {"east": east, "south": -50}


def test_it_matches_berkeleys_cs188_on_temporal_differences(course):
    learn(course, [[["B", "east", -2, "C"], ["C", "east", -2, "D"]]], method="td", start={"D": 8})
    assert course.result()["values"] == {"B": -1, "C": 3, "D": 8}
    assert_legible(course)


@pytest.mark.parametrize("seed", range(16))
def test_it_matches_a_plain_loop(course, seed):
    dice, method = random.Random(seed), ["q_learning", "sarsa", "td", "monte_carlo"][seed % 4]
    rate, gamma, start = dice.choice([0.1, 0.5, 1, "1/n"]), dice.choice([0, 0.9, 1]), dice.choice([0, 2])
    episodes = []
    for _ in range(dice.randint(1, 3)):
        path = [*dice.choices(["1", "s_2", "#%"], k=dice.randint(1, 4)), "end"]
        episodes.append([[s, dice.choice("lr"), dice.randint(-9, 9), to] for s, to in pairwise(path)])
    table, visits = defaultdict(lambda: start, {("end", a): 0 for a in ("l", "r", None)}), Counter()
    expected = []
    for episode in episodes:
        for place, (state, action, reward, to) in enumerate(episode):
            following = episode[place + 1][1] if to != "end" else None
            target = {
                "q_learning": reward + gamma * max(table[to, "l"], table[to, "r"]),
                "sarsa": reward + gamma * table[to, following],
                "td": reward + gamma * table[to, None],
                "monte_carlo": sum(gamma**k * step[2] for k, step in enumerate(episode[place:])),
            }[method]
            entry = (state, None if method == "td" else action)
            visits[entry] += 1
            table[entry] += (1 / visits[entry] if rate == "1/n" else rate) * (target - table[entry])
            expected.append(table[entry])
    learn(course, episodes, method=method, learning_rate=rate, discount=gamma, start=start, actions=["l", "r"])
    assert course.result()["updates"] == pytest.approx(expected)
    assert_legible(course)


@pytest.mark.parametrize(
    ("method", "step", "value"), [("q_learning", [], 4.5), ("sarsa", ["x"], 1.5), ("sarsa", [], 4.5)]
)
def test_the_last_step_uses_the_next_states_value(course, method, step, value):
    learn(course, [[STEP + step]], method=method, start={"b": {"x": 2, "y": 8}})
    assert course.result()["q"] == {"a": {"go": value}, "b": {"x": 2, "y": 8}}
    assert_legible(course)


@pytest.mark.parametrize(
    ("episode", "options", "words"),
    [
        ([["a", "go", "b", 1]], {}, "reward `b` is not a number"),
        ([["a", "go", 1]], {}, "four entries"),
        ([STEP, STEP], {"method": "sarsa"}, "the next starts in `a`"),
        ([[*STEP, "go"]], {}, "only `sarsa`"),
        ([STEP], {"learning_rate": 2}, "at most 1"),
        ([STEP], {"method": "td", "start": {"a": {"go": 1}}}, "one value for each state"),
        ([list(STEP) for _ in range(400)], {}, "too large"),
    ],
)
def test_bad_input_is_refused(course, episode, options, words):
    assert words in learn(course, [episode], **options).fault()


def test_versions_keep_the_signs_of_rewards(course):
    versions = learn(course, UTAH).versions(range(20))
    assert len({str(version.result["q"]) for version in versions}) >= 19
    assert all(version.result["q"]["s22"]["south"] < 0 < version.result["q"]["s23"]["north"] for version in versions)


def test_it_builds_with_solutions_hidden(course):
    options = {"kind": "q_learning", "episodes": UTAH, "learning_rate": 0.5, "discount": 1}
    assert "28.125" not in course.experiment(options, solutions="hidden").page("e")
