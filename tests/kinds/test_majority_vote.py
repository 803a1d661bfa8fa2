from fractions import Fraction
from itertools import product

import pytest
from legible import assert_legible


def vote(course, voters, error, **options):
    return course.experiment({"kind": "majority_vote", "voters": voters, "error": error} | options)


def test_it_matches_tan_steinbach_and_kumar(course):
    assert vote(course, 25, 0.35).result()["error"] == pytest.approx(0.060444913567)


@pytest.mark.parametrize(("ties", "share"), [("coin", 0.5), ("wrong", 1), ("right", 0)])
def test_it_matches_a_count_of_every_ballot(course, ties, share):
    for voters, error in product([1, 2, 5, 6], [0, 0.3, 0.5, 0.8, 1]):
        counts = map(sum, product([0, 1], repeat=voters))
        lost = [
            error**wrong * (1 - error) ** (voters - wrong) * (share if 2 * wrong == voters else 2 * wrong > voters)
            for wrong in counts
        ]
        assert vote(course, voters, error, ties=ties).result()["error"] == pytest.approx(sum(lost))


@pytest.mark.parametrize(
    ("voters", "error", "words"),
    [
        (3, "1/3", "voting helps"),
        (3, 0.7, "does harm"),
        (1, 0.2, "gains nothing"),
        (4, 0.2, "exactly as well as 3"),
        (9, 0.5, "out of guesses"),
        (2, 0, "always right"),
        (1000, 0.001, "tends to 0"),
    ],
)
def test_the_reading_follows_the_result(course, voters, error, words):
    assert words in vote(course, voters, error).text()
    assert words not in course.text(solutions=False)
    assert_legible(course)


def test_unequal_voters(course):
    result = course.experiment({"kind": "majority_vote", "error": [0.1, 0.2, 0.3]}).result()
    assert result["error"] == pytest.approx(0.1 * 0.2 * 0.7 + 0.1 * 0.8 * 0.3 + 0.9 * 0.2 * 0.3 + 0.1 * 0.2 * 0.3)
    assert "less than the 0.1 of the best voter" in course.text()
    assert_legible(course)
    assert "`error` lists 2" in vote(course, 3, [0.1, 0.2]).fault()


def test_bad_input_is_refused(course):
    assert "from 0 to 1" in vote(course, 3, 35).fault()
    assert "`voters`" in vote(course, 0, 0.3).fault()
    assert "`voters`" in vote(course, 10**6, 0.3).fault()


def test_versions_keep_the_lesson(course):
    drawn = [(one.given["voters"], one.given["error"]) for one in vote(course, 5, 0.3).versions(range(50))]
    assert len(set(drawn)) >= 48
    assert all(voters in (3, 5, 7, 9) and 0 < error < Fraction(1, 2) for voters, error in drawn)
    vote(course, 5, 0.3, versions={"vary": {"error": [0.1, 0.2]}})
    assert {(one.given["voters"], one.given["error"] * 10) for one in course.versions(range(20))} == {(5, 1), (5, 2)}


def test_it_builds(course):
    assert "e.pdf" in vote(course, 100, 0.45).build()
