import random
from itertools import pairwise, product
from math import log, prod

import pytest
from legible import assert_legible

UMBRELLA = {
    "kind": "hmm",
    "states": ["rain", "dry"],
    "start": [0.5, 0.5],
    "transitions": [[0.7, 0.3], [0.3, 0.7]],
    "emissions": {"yes": [0.9, 0.2], "no": [0.1, 0.8]},
    "observed": ["yes", "yes", "no", "yes", "yes"],
}


def distribution(dice, size):
    cuts = [0, *sorted(dice.choices(range(11), k=size - 1)), 10]
    return [(high - low) / 10 for low, high in pairwise(cuts)]


def test_it_matches_russell_and_norvigs_umbrella_world(course):
    result = course.experiment(UMBRELLA).result()
    assert result["filtered"][1]["rain"] == pytest.approx(0.883357041252)
    assert result["smoothed"][2]["rain"] == pytest.approx(0.307483576007)
    assert result["path"] == ["rain", "rain", "dry", "rain", "rain"]
    assert result["path_probability"] == pytest.approx(0.011573604)


@pytest.mark.parametrize("seed", range(16))
def test_it_matches_a_sum_over_every_path(course, seed):
    dice = random.Random(seed)
    states = ["1", "a_b", "<c>"][: dice.randint(2, 3)]
    size, length = len(states), dice.randint(1, 4)
    start, moves = distribution(dice, size), [distribution(dice, size) for _ in states]
    emissions = dict(zip("xy", map(list, zip(*(distribution(dice, 2) for _ in states), strict=True)), strict=True))
    observed = dice.choices("xy", k=length)
    paths = {
        path: start[path[0]]
        * prod(moves[i][j] for i, j in pairwise(path))
        * prod(emissions[seen][i] for seen, i in zip(observed, path, strict=True))
        for path in product(range(size), repeat=length)
    }
    options = {"states": states, "start": start, "transitions": moves, "emissions": emissions, "observed": observed}
    course.experiment(UMBRELLA | options | {"logarithm": ["none", "ln", "none", "log2"][seed % 4]})
    if not (total := sum(paths.values())):
        assert "impossible" in course.fault()
        return
    result = course.result()
    assert (result["likelihood"], result["log_likelihood"]) == pytest.approx((total, log(total)))
    assert result["path_probability"] == pytest.approx(max(paths.values()))
    assert paths[tuple(map(states.index, result["path"]))] == pytest.approx(max(paths.values()))
    for t, i in product(range(length), range(size)):
        through = sum(chance for path, chance in paths.items() if path[t] == i)
        assert result["smoothed"][t][states[i]] == pytest.approx(through / total)
    assert_legible(course)


@pytest.mark.parametrize("logarithm", ["none", "ln"])
def test_a_tie_goes_to_the_first_state(course, logarithm):
    even = {"transitions": [[0.5, 0.5]] * 2, "emissions": {"yes": [1, 1]}, "observed": ["yes"] * 2}
    assert course.experiment(UMBRELLA | even | {"logarithm": logarithm}).result()["path"] == ["rain", "rain"]
    assert "another path is just as probable" in course.text()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"start": [0.5, 0.6]}, "`start` sum to 1.1"),
        ({"transitions": [[0.7, 0.3], [0.3, 0.6]]}, "from `dry` sum to 0.9"),
        ({"transitions": [[0.7, 0.3]]}, "there are 2 states"),
        ({"emissions": {"yes": [0.9, 0.1], "no": [0.2, 0.8]}}, "emissions of `rain` sum to 1.1"),
        ({"emissions": {"yes": [1, 1], "no": [0, 0]}}, "no path can emit `no` at time 3"),
        ({"observed": ["yse"]}, "did you mean `yes`"),
        ({"states": ["a", "a"]}, "twice"),
        ({"observed": ["yes"] * 2000}, "too large"),
    ],
)
def test_bad_input_is_refused(course, options, words):
    assert words in course.experiment(UMBRELLA | options).fault()


def test_versions_differ_and_keep_impossible_moves(course):
    versions = course.experiment(UMBRELLA | {"transitions": [[0.7, 0.3], [0, 1]]}).versions(range(10))
    assert len({version.result["likelihood"] for version in versions}) >= 9
    assert all(version.given["transitions"][1] == [0, 1] for version in versions)


def test_a_long_sequence_is_abridged_and_builds_with_solutions_hidden(course):
    assert_legible(course.experiment(UMBRELLA | {"observed": ["yes", "no"] * 20}))
    assert "0.0343" not in course.experiment(UMBRELLA, solutions="hidden").page("e")
