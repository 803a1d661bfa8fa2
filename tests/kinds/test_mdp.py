import random
from itertools import product

import numpy as np
import pytest
from legible import assert_legible

FOUR_BY_THREE = {
    "grid": [[".", ".", ".", 1], [".", "#", ".", -1], [".", ".", ".", "."]],
    "slip": 0.1,
    "step_reward": -0.04,
    "reward_on": "exit",
    "discount": 1,
}
LOOP = [["a", "stay", "a", 1, 1], ["a", "go", "end", 1, 5]]
EPISODES = [[["a", "go", 1, "b"], ["b", "go", 4, "end"]], [["a", "go", 3, "b"], ["b", "go", 0, "a"]]]


def mdp(course, **options):
    return course.experiment({"kind": "mdp", "discount": 1} | options)


def random_process(dice, size):
    """Rows, and the same as arrays by action, state and next state. The last state is terminal."""
    rows, chances, rewards = [], np.zeros((2, size, size + 1)), np.zeros((2, size))
    for state, action in product(range(size), range(2)):
        tenths = dice.randint(1, 10)
        for to, chance in zip(dice.sample(range(size + 1), 2), [tenths / 10, (10 - tenths) / 10], strict=True):
            reward = dice.randint(-5, 5)
            rows.append([f"s_{state}", "ab"[action], f"s_{to}", chance, reward])
            chances[action, state, to] = chance
            rewards[action, state] += chance * reward
    return rows, chances[:, :, :size], rewards


def test_it_matches_russell_and_norvigs_grid(course):
    result = mdp(course, **FOUR_BY_THREE).result()
    assert [result["values"][f"r3c{c}"] for c in "1234"] == pytest.approx([0.705, 0.655, 0.611, 0.388], abs=5e-4)
    assert [result["policy"][f"r3c{c}"] for c in "1234"] == ["up", "left", "left", "left"]
    assert_legible(course)
    assert mdp(course, **FOUR_BY_THREE, method="policy_iteration").result()["values"] == result["values"]


def test_it_matches_sutton_and_bartos_random_walk_on_a_grid(course):
    grid = [[-1, ".", ".", "."], ["."] * 4, ["."] * 4, [".", ".", ".", -1]]
    values = mdp(course, grid=grid, step_reward=-1, policy="uniform").result()["values"]
    assert [values[f"r1c{c}"] for c in "1234"] == [0, -14, -20, -22]
    assert mdp(course, grid=grid, step_reward=-1, policy="uniform", iterations=2).result()["values"]["r1c2"] == -1.75


@pytest.mark.parametrize("seed", range(6))
def test_it_matches_numpy_on_every_policy(course, seed):
    dice = random.Random(seed)
    size, gamma = dice.randint(1, 4), dice.choice([0, 0.5, 0.9, 0.95])
    rows, chances, rewards = random_process(dice, size)
    states = np.arange(size)
    exact = {
        policy: np.linalg.solve(np.eye(size) - gamma * chances[policy, states], rewards[policy, states])
        for policy in product(range(2), repeat=size)
    }
    best, swept, followed = np.max(list(exact.values()), axis=0), np.zeros(size), np.zeros(size)
    for _ in range(3):
        swept, followed = (rewards + gamma * chances @ swept).max(axis=0), rewards[1] + gamma * chances[1] @ followed
    for options, expected in [
        ({}, best),
        ({"method": "policy_iteration"}, best),
        ({"policy": "b"}, exact[(1,) * size]),
        ({"iterations": 3}, swept),
        ({"iterations": 3, "policy": "b"}, followed),
    ]:
        values = mdp(course, transitions=rows, discount=gamma, **options).result()["values"]
        assert [values[f"s_{state}"] for state in states] == pytest.approx(expected)
        assert_legible(course)


def test_without_discounting_it_matches_a_long_value_iteration(course):
    dice = random.Random(0)
    for _ in range(20):
        rows, chances, rewards = random_process(dice, 3)
        values = [np.zeros(3)]
        for _ in range(3000):
            values.append((rewards + chances @ values[-1]).max(axis=0))
        mdp(course, transitions=rows)
        if np.abs(values[-1] - values[-61]).max() > 1e-2:
            assert "diverges" in course.fault()
        else:
            assert list(course.result()["values"].values())[:3] == pytest.approx(values[-1], abs=0.05)


def test_a_loop_without_reward_is_neither_divergent_nor_a_way_to_win(course):
    result = mdp(course, grid=[[".", ".", 1]]).result()
    assert (result["values"]["r1c1"], result["policy"]) == (1, {"r1c1": "right", "r1c2": "right"})
    assert "put off a reward" in course.text()
    assert mdp(course, grid=[[".", ".", -1]]).result()["values"]["r1c2"] == 0


def test_a_value_that_diverges_is_explained(course):
    assert "`a` diverges" in mdp(course, transitions=LOOP).fault()
    assert "`a` diverges" in mdp(course, transitions=LOOP, policy="stay").fault()
    assert "`r1c1` diverges" in mdp(course, grid=[[".", "#", 1]], step_reward=-1).fault()
    assert "diverges" in mdp(course, transitions=LOOP, iterations=3).text()
    assert "diverges" not in mdp(course, transitions=LOOP, iterations=3, policy="go").text()


def test_a_model_is_estimated_from_episodes(course):
    values = mdp(course, episodes=EPISODES).result()["values"]
    assert values == {"a": 8, "b": 6, "end": 0}  # a = 2 + b, and b = 4/2 + a/2
    assert_legible(course)


def test_value_iteration_has_a_panel_for_each_iteration(course):
    for source in (FOUR_BY_THREE, {"transitions": LOOP}):
        images = mdp(course, **source, iterations=4).tree().find("figure")[-1].find("image")
        assert [image.attrs["panel"]["title"] for image in images] == [f"iteration {k}" for k in (1, 2, 3, 4)]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "the process is missing"),
        ({"transitions": LOOP, "grid": [["."]]}, "both describe"),
        ({"transitions": [["a", "go", "b", 0.5, 1], ["a", "go", "c", 0.4, 1]]}, "sum to 0.9"),
        ({"transitions": [["a", "go", 1, "b", 1]]}, "`b` is not a number"),
        ({"transitions": [["a", "go", "b", 1]]}, "five entries"),
        ({"transitions": LOOP, "slip": 0.1}, "only for a `grid`"),
        ({"transitions": LOOP, "discount": 1.1}, "from 0 to 1"),
        ({"transitions": LOOP, "policy": {"a": "og"}}, "no action `og`"),
        ({"transitions": LOOP, "iterations": 10**6}, "too large"),
        ({"grid": [[".", 1], ["."]]}, "the first has 2"),
        ({"grid": [["S", 1]]}, "for a wall"),
        ({"grid": [[".", 1]], "slip": 0.8}, "from 0 to 0.5"),
        ({"grid": [[".", ".", 1]], "policy": {"r1c1": "up"}}, "no action for `r1c2`"),
        ({"grid": [["."] * 12] * 12}, "too large"),
    ],
)
def test_bad_input_is_refused(course, options, words):
    assert words in mdp(course, **options).fault()


@pytest.mark.parametrize(
    "options",
    [
        {"grid": [[".", ".", 10], [".", "#", -5]], "slip": 0.1, "iterations": 2},
        {"transitions": [*LOOP, ["b", "go", "a", 0.3, 2], ["b", "go", "b", 0.7, 0]], "method": "policy_iteration"},
        {"episodes": EPISODES},
    ],
)
def test_versions_differ_and_the_question_sheet_builds(course, options):
    versions = mdp(course, discount=0.5, **options).versions(range(10))
    assert len({str(version.result["q"]) for version in versions}) >= 9
    assert "Solution" not in course.experiment({"kind": "mdp", "discount": 0.5} | options, solutions="hidden").page("e")
