import json

import pytest
from harness import TOY


def test_a_misspelt_option_gets_its_line_and_a_hint(course):
    fault = course.write("config.yaml", TOY.replace("epochs", "epoch")).fault("build")
    assert fault == "config.yaml:12: `epoch` is not an option here\n  hint: did you mean `epochs`?\n"
    assert not course.site.exists()


def test_all_faults_come_in_one_run(course):
    more = "  other: {kind: perceptrn}\n  third: {kind: perceptron, dataset: toi}\nsede: 1\nguides: [g.md, gone.md]\n"
    course.write("config.yaml", TOY.replace("0.2\n", "fast\n") + more).write(
        "g.md", "{{ one_epoch }}\n\n$\\frak$ {{ nobody }}"
    )
    places = [line.split(": ")[0] for line in course.fault().splitlines() if not line.startswith(" ")]
    assert places == [f"config.yaml:{line}" for line in (11, 13, 14, 15, 16)] + ["g.md:3"] * 2


def test_the_schema_decides_what_text_means(course):
    config = """
        title: 12e4
        datasets:
          d: {columns: [on, y], rows: [[1, yes], [0, no]]}
        experiments:
          e: {kind: perceptron, dataset: d, learning_rate: 1e-3, epochs: 1}
    """
    assert course.write("config.yaml", config).result()["weights"] == [0, 0.001]
    assert "“yes” is written y = 1, and “no”" in course.text()
    assert "<h1>12e4</h1>" in course.page("index")


def test_a_repeated_name_gives_both_lines_but_a_merge_may_be_overridden(course):
    assert "on lines 7 and 13" in course.write("config.yaml", TOY + "  one_epoch: {kind: perceptron}\n").fault()
    course.write("config.yaml", TOY.replace("one_epoch:", "one_epoch: &first") + "  e: {<<: *first, epochs: 2}\n")
    assert course.result()["epochs_run"] == 2


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("", "config.yaml:1: this is not a course"),
        ("title: A\n", "the course is empty"),
        ("title: [a\nb: c", "config.yaml:1: this is not valid YAML"),
        ("title: A\nguides:\n\t- a.md", "indent with spaces"),
        (TOY.replace("epochs: 1", "epochs:"), "config.yaml:12: `epochs` has no value"),
        (TOY + 'macros: {w: "\\theta"}', "config.yaml:13: in double quotes"),
        (TOY + "timezone: Europe/Londn", "did you mean `Europe/London`?"),
        (TOY + "conventions: {at_zer: positive}", "config.yaml:13: `at_zer` is neither"),
        (TOY + "conventions:\n  perceptron:\n    at_zero: postive", "config.yaml:15: `at_zero` should be"),
        (TOY.replace("one_epoch", "index"), "already has a page"),
        (TOY.replace("one_epoch", "../up"), "cannot name an experiment"),
        ("title: " + "[" * 50, "nested more than 30 deep"),
        ("a: &a [*a]", "aliases"),
        ("a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(25)), "aliases"),
        ("title: A\n#" + "x" * 2_000_000, "the limit is 2 MB"),
        (b"title: caf\xe9", "config.yaml:1: this is not UTF-8"),
    ],
    ids=lambda value: repr(value[-25:]),
)
def test_bad_configs(course, config, message):
    assert message in course.write("config.yaml", config).fault()


def test_a_windows_file_reads_alike(course):
    plain = course.write("config.yaml", TOY).result("one_epoch")
    assert course.write("config.yaml", TOY.replace("\n", "\r\n").encode("utf-8-sig")).result("one_epoch") == plain


def test_the_nearest_convention_wins(course):
    data = {"columns": ["x", "y"], "rows": [[1, 1]]}

    def weights(own, conventions):
        return course.experiment({"kind": "perceptron"} | own, data, conventions=conventions).result()["weights"]

    assert weights({}, {"learning_rate": 2}) == [2, 2]
    assert weights({}, {"learning_rate": 2, "perceptron": {"learning_rate": 3}}) == [3, 3]
    assert weights({"learning_rate": 4}, {"perceptron": {"learning_rate": 3}}) == [4, 4]


@pytest.mark.parametrize(
    ("expect", "met"),
    [
        ("accuracy_after: 2/3", True),
        ("accuracy_after: 0.67", True),
        ("accuracy_after: 0.66", False),
        ("accuracy_after: 0.670", False),
        ("accuracy_after: 1", False),
        ("accuracy_after: 67/100", False),
        ("accuracy_after: {min: 0.6, max: 0.7}", True),
        ("accuracy_after: '>= 0.7'", False),
        ("weights: [0.2, -0.2, 0.3]", True),
        ("weights: [0.2, -0.2]", False),
        ("'steps[2].sum': -0.3", True),
        ("status: converged", False),
        ("separable: true, cycle: null", True),
        ("separable: 1", False),
        ("acuracy: 1", False),
    ],
)
def test_expect(course, expect, met):
    outcome = course.write("config.yaml", TOY + f"    questions: [before]\n    expect: {{{expect}}}\n").call("check")
    assert (outcome.status, outcome.err[:15]) == ((0, "") if met else (1, "config.yaml:14:"))


def test_run_reads_only_what_it_needs_and_writes_nothing(course):
    course.write(
        "config.yaml", TOY.replace("datasets:", "datasets:\n  gone: {file: gone.csv}") + "  later: {kind: unknown}\n"
    )
    assert list(json.loads(course.ok("run", "one_epoch", "--json"))) == ["one_epoch"]
    assert "accuracy_after   2/3" in course.ok("run", "one_epoch")
    assert [path.name for path in course.root.iterdir()] == ["config.yaml"]
    assert "gone.csv" in course.fault()


@pytest.mark.parametrize(
    "call", [["bild"], ["build", "--format", "doc"], ["run", "nothing"], ["build", "--as-of", "1/3/2027"]]
)
def test_a_wrong_call_has_status_2(course, call):
    assert course.write("config.yaml", TOY).call(*call).status == 2
