"""Diagnosis from three typed errors."""

from fractions import Fraction

import pytest

NAMES = ("train_error", "validation_error", "target_error")
# The first four are from Ng, Machine Learning Yearning, chapters 21 and 22.
CASES = [
    ((0.01, 0.11, 0), "high_variance"),
    ((0.15, 0.16, 0), "high_bias"),
    (("15%", "30%", "0%"), "both"),
    (("15%", "16%", "14%"), "good_fit"),
    ((0.01, 0.16, 0.14), "high_variance"),
    ((1200, 5400, 1000), "high_variance"),
    ((0.00002, 0.000021, 0), "high_bias"),
    (("1/3", "1/2", "1/8"), "both"),
    ((0.8, 0.9, 0.1), "high_bias"),
    ((0.3, 0.1, 0), "inconclusive"),
]


def typed(course, errors, **options):
    return course.experiment({"kind": "diagnose"} | dict(zip(NAMES, errors, strict=False)) | options)


@pytest.mark.parametrize(("errors", "verdict"), [*CASES, ((0, 0, 0), "good_fit"), ((0.4, 0.5, 0.3), "good_fit")])
def test_verdicts(course, errors, verdict):
    found = typed(course, errors).result()
    assert found["verdict"] == verdict
    assert bool(found["remedy"]["more_rows"]["helps"]) == (verdict in ("high_variance", "both"))
    assert bool(found["remedy"]["more_terms"]["helps"]) == (verdict in ("high_bias", "both"))
    assert found["best"] in (None, found["remedies"][0]["name"])
    assert ("The figures are inconclusive" in course.text()) == (verdict == "inconclusive")


def test_a_tolerance_excuses_small_errors(course):
    assert typed(course, ("0.5%", "1%", 0), tolerance=0).result()["verdict"] == "both"
    assert typed(course, ("2%", "4%", 0), tolerance="2%").result()["verdict"] == "good_fit"


def test_sentences_follow_the_figures(course):
    assert "It is the distance from the irreducible error" in typed(course, ("15%", "16%", "14%")).text()
    assert "avoidable bias is negative" in typed(course, (0.01, 0.16, 0.14)).text()
    assert "may be too high" in typed(course, (0.1, 0.1, 0.14)).text()
    assert "of 0.125% and a validation" in typed(course, ("0.125%", "2%", 0)).text(solutions=False)
    assert "e.pdf" in course.build()


@pytest.mark.parametrize(("errors", "verdict"), CASES)
def test_versions_differ_and_teach_the_same(course, errors, verdict):
    versions = typed(course, errors).versions(range(200))
    drawn = [tuple(version.given[name] for name in NAMES) for version in versions]
    assert len(set(drawn)) >= 180
    assert {version.given["percent"] for version in versions} == {"%" in str(errors)}
    for train, validation, target in drawn:
        high = (train - target > validation / 5, validation - train > validation / 5)
        assert high == (verdict in ("high_bias", "both"), verdict in ("high_variance", "both")) or train > validation
        assert all(len(f"{float(error):.9e}".split("e")[0].rstrip("0")) <= 4 for error in (train, validation, target))
        assert validation <= 1 or errors[1] == 5400


def test_the_lecturer_chooses_what_varies(course):
    vary = {"validation_error": {"from": 0.2, "to": 0.3}}
    drawn = [version.given for version in typed(course, (0.01, 0.11, 0), versions={"vary": vary}).versions(range(20))]
    assert {given["train_error"] for given in drawn} == {Fraction(1, 100)}
    assert all(Fraction(2, 10) <= given["validation_error"] <= Fraction(3, 10) for given in drawn)


@pytest.mark.parametrize(
    ("errors", "options", "words"),
    [
        ((0.1, 0.2), {}, "`target_error` is missing"),
        ((), {}, "`dataset` is missing"),
        ((-0.1, 0.2, 0), {}, "should be 0 or more"),
        (("lots", 0.2, 0), {}, "should be a number"),
        ((0.1, 0.2, 0), {"folds": 5}, "does not go with `folds`"),
    ],
)
def test_bad_figures(course, errors, options, words):
    assert words in typed(course, errors, **options).fault()


def test_course_wide_conventions_do_not_break_it(course):
    options = {"kind": "diagnose"} | dict(zip(NAMES, (0.15, 0.16, 0), strict=True))
    assert course.experiment(options, conventions={"cost": "half_mse", "folds": "loo"}).result()["best"]
