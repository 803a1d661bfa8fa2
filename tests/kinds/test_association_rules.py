import random
from fractions import Fraction
from itertools import combinations

import pytest
from legible import assert_legible

# Han and Kamber, Data Mining, examples 6.3 and 6.4.
HAN = [[f"I{n}" for n in basket] for basket in ("125", "24", "23", "124", "13", "23", "13", "1235", "123")]
# Tan, Steinbach and Kumar, Introduction to Data Mining, an exercise of the chapter on association analysis.
TRIPLES = [list(items) for items in ("123", "124", "125", "134", "135", "234", "235", "345")]
TABLE = {"columns": ["a", "b", "c"], "rows": [[1, 1, 0], [1, 1, 1], [0, 1, 1], [1, 0, 0], [1, 1, 0], [0, 0, 0]]}


def mine(course, dataset=None, **options):
    return course.experiment({"kind": "association_rules"} | options, dataset)


def test_it_matches_han_and_kamber(course):
    result = mine(course, transactions=HAN, min_count=2, min_confidence="70%").result()
    assert result["joined"]["3"] == ["I1,I2,I3", "I1,I2,I5", "I1,I3,I5", "I2,I3,I4", "I2,I3,I5", "I2,I4,I5"]
    assert result["candidates"]["3"] == ["I1,I2,I3", "I1,I2,I5"]
    assert (result["joined"]["4"], result["candidates"]["4"]) == (["I1,I2,I3,I5"], [])
    assert (result["frequent_count"], result["rule_count"], result["rules"]["I5 -> I1,I2"]["lift"]) == (13, 6, 2.25)
    assert "yes: {I3, I5} is infrequent" in course.text()


def test_given_itemsets_are_joined_and_pruned(course):
    result = mine(course, itemsets=TRIPLES).result()
    assert result["joined"] == {"4": ["1,2,3,4", "1,2,3,5", "1,2,4,5", "1,3,4,5", "2,3,4,5"]}
    assert result["candidates"] == {"4": ["1,2,3,4", "1,2,3,5"]}
    assert_legible(course, allowed="{}")


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_brute_force(course, seed):
    dice = random.Random(seed)
    names = ["a", "b_1", "50%", "<d>", "é & f"][: dice.randint(2, 5)]
    baskets = [names[:2], *(dice.sample(names, dice.randint(0, len(names))) for _ in range(dice.randint(0, 9)))]
    strict, support, confidence = seed % 2 == 1, Fraction(dice.randint(1, 5), 6), Fraction(dice.randint(0, 4), 4)
    options = {"min_support": str(support), "min_confidence": str(confidence), "strict": strict, "rule": "a -> b_1"}
    result = mine(course, transactions=baskets, **options).result()

    def passes(value, least):
        return value > least or (value == least and not strict)

    subsets = [items for size in range(1, 6) for items in combinations(sorted(names), size)]
    counts = {items: sum(set(items) <= set(basket) for basket in baskets) for items in subsets}
    frequent = {items: n for items, n in counts.items() if passes(Fraction(n, len(baskets)), support)}
    assert result["frequent"] == {",".join(items): n for items, n in frequent.items()}
    larger = {items: [n for other, n in frequent.items() if set(items) < set(other)] for items in frequent}
    assert result["closed"] == [",".join(items) for items, n in frequent.items() if n not in larger[items]]
    assert result["maximal"] == [",".join(items) for items in frequent if not larger[items]]
    lifts = {}
    for left, right in ((x, y) for x in subsets for y in subsets if not set(x) & set(y)):
        if (both := frequent.get(tuple(sorted(left + right)))) and passes(Fraction(both, counts[left]), confidence):
            lifts[f"{','.join(left)} -> {','.join(right)}"] = both * len(baskets) / counts[left] / counts[right]
    assert {key: rule["lift"] for key, rule in result["rules"].items()} == pytest.approx(lifts)
    assert_legible(course, allowed="{}")


def test_one_rule_needs_no_minimum(course):
    rule = mine(course, TABLE, rule="{b, a} → {c}").result()["rule"]
    assert [rule[key] for key in ("support", "confidence", "lift")] == pytest.approx([1 / 6, 1 / 3, 1])
    assert "independent in these" in course.text()
    assert mine(course, transactions=[["a"], ["b", "c"]], rule="a, b -> c").result()["rule"]["confidence"] is None
    assert "undefined" in course.text()


@pytest.mark.parametrize(
    ("dataset", "options", "words"),
    [
        (None, {}, "no transactions"),
        (None, {"transactions": HAN}, "no minimum support"),
        (None, {"transactions": HAN, "min_support": 2}, "share from 0 to 1"),
        (None, {"transactions": HAN, "min_support": 0}, "never occur"),
        (None, {"transactions": HAN, "min_support": 0.2, "min_count": 2}, "does not go with"),
        (None, {"transactions": HAN, "rule": "I1, I2"}, "one arrow"),
        (None, {"transactions": HAN, "rule": "I1 -> I9"}, "no item `I9`"),
        (None, {"transactions": HAN, "rule": "I1 -> I1"}, "both sides"),
        (None, {"transactions": [["a,b"]], "min_count": 1}, "comma"),
        (None, {"transactions": [["Tea"], ["tea"]], "min_count": 1}, "letter case"),
        (None, {"transactions": [list("abcdefghijklmnopqrstuvwxyz")], "min_count": 1}, "too large"),
        (None, {"itemsets": [["a", "b"], ["a"]]}, "one size"),
        (None, {"itemsets": TRIPLES, "min_count": 2}, "needs transactions"),
        ({"columns": ["a", "b"], "rows": [[1, 2], [0, 1]]}, {"min_count": 1}, "only 0 and 1"),
    ],
)
def test_bad_input_is_refused(course, dataset, options, words):
    assert words in mine(course, dataset, **options).fault()


def test_the_question_sheet_does_not_show_how_many_levels_there_are(course):
    options = {"kind": "association_rules", "transactions": HAN, "min_count": 2, "rule": "I1 -> I2"}
    course.experiment(options, solutions="hidden", conventions={"min_support": 0.9, "rule": "sign"}).ok("check")
    assert "Left after pruning" in course.text()
    assert "Left after pruning" not in course.text(solutions=False)
    course.experiment({"kind": "association_rules", "itemsets": TRIPLES}, solutions="hidden").ok("check")


@pytest.mark.parametrize(
    ("dataset", "options"),
    [(None, {"transactions": HAN, "min_count": 2}), (TABLE, {"min_count": 2}), (None, {"itemsets": TRIPLES})],
)
def test_versions_differ_and_have_as_many_levels(course, dataset, options):
    levels = mine(course, dataset, **options).result()["joined"].keys()
    versions = course.versions(range(10))
    assert len({str(one.given["baskets"]) for one in versions}) == 10
    assert all(one.result["joined"].keys() == levels for one in versions)
