"""`layout: report`, a failed `expect`, and `run --against`."""

import json
import re
import subprocess

import pytest
from harness import TOY, contents, pdf_text, tool, words

from mlreport.course.saved_results import compare

SINE, BLOBS = {"generate": "sine", "n": 60, "noise": 0.2}, {"generate": "blobs", "n": 80, "noise": 2}


def article(page):
    return re.search(r"(?s)<article>.*</article>", page)[0]


def headings(page):
    return [(int(level), words(text)) for level, text in re.findall(r"(?s)<h(\d)[^>]*>(.*?)</h\d>", article(page))]


@pytest.fixture
def unplotted(monkeypatch):
    monkeypatch.setattr("mlreport.figures.plot.plot", lambda *_: b"<svg/>")


@pytest.mark.parametrize(
    ("options", "dataset"),
    [
        ({"kind": "diagnose", "model": "linear"}, SINE),
        ({"kind": "diagnose", "model": "logistic"}, BLOBS | {"n": 12}),
        ({"kind": "diagnose", "train_error": "1%", "validation_error": "11%", "target_error": 0}, None),
        ({"kind": "diagnose", "train_error": 9, "validation_error": 1, "target_error": 0}, None),
        ({"kind": "holdout", "model": "tree", "repeats": 3}, SINE),
        ({"kind": "holdout", "model": "logistic"}, BLOBS),
        ({"kind": "cross_validation", "model": "knn", "repeats": 2}, BLOBS),
        ({"kind": "learning_curve", "model": "linear"}, SINE),
        ({"kind": "learning_curve", "model": "logistic", "metric": "f1"}, BLOBS),
        ({"kind": "validation_curve", "model": "linear", "vary": {"degree": [1, 3, 12]}}, SINE),
        ({"kind": "validation_curve", "model": "knn", "vary": {"k": [1, 9]}, "metric": "auc"}, BLOBS),
        ({"kind": "bias_variance", "model": "linear", "resamples": 10}, SINE),
        ({"kind": "bias_variance", "model": "knn", "resamples": 10, "vary": {"k": [1, 9]}}, BLOBS),
        ({"kind": "ensemble", "model": {"name": "bagging", "members": 3}, "resamples": 10}, SINE),
        ({"kind": "ensemble", "model": {"name": "stacking", "models": ["linear", "knn"]}, "resamples": 10}, SINE),
        ({"kind": "metrics", "model": "logistic"}, BLOBS),
        ({"kind": "metrics", "matrix": [[5, 1, 0], [2, 4, 0], [1, 1, 0]]}, None),
        ({"kind": "metrics", "actual": [0, 0, 1], "predicted": [0, 0, 0]}, None),
    ],
)
def test_the_verdict_and_the_advice_come_before_the_evidence(course, unplotted, options, dataset):
    page = course.experiment(options, dataset, layout="report").page("e")
    sections = [title for level, title in headings(page) if level == 2 and title != "Findings"]
    assert sections[:3] == ["Verdict", "What to do", "Evidence"]
    assert not re.search(r"Question|Solution|Sketch|sheet|not shown here", words(article(page)))
    assert "<input" not in article(page)


def test_a_diagnosis_leads_with_a_leak_and_gives_each_remedy_its_line(course, unplotted):
    rows = [[n / 10, n * 7 % 11, (n - 30) ** 2 + n % 3] for n in range(60)]
    course.experiment(
        {"kind": "diagnose", "model": "linear"}, {"columns": ["a", "b", "y"], "rows": rows}, layout="report"
    )
    lines = [
        words(code).removesuffix(" # in the dataset") for code in re.findall(r"(?s)<pre.*?</pre>", course.page("e"))
    ]
    advised = [one["config"] for one in course.result()["remedies"] if one["helps"] and one["config"]]
    assert advised and [line for line in lines if line in advised] == advised

    rows = [[n * 7 % 11, n * 13 % 17, 2 * (n * 13 % 17)] for n in range(60)]
    dataset = {"columns": ["a", "half $y$", "y"], "rows": rows}
    for kind in ({"kind": "diagnose", "model": "linear"}, {"kind": "describe"}):
        page = course.experiment(kind, dataset, layout="report").page("e")
        assert headings(page)[0] == (2, "Findings") and "from half $y$" in words(page)
    reworded = {"kind": "diagnose", "model": "linear", "vocabulary": {"feature": "attribute"}}
    assert "features: [a] # in the dataset" in words(course.experiment(reworded, dataset, layout="report").page("e"))


def test_any_other_problem_becomes_sections_inside_its_guide(course, unplotted):
    own = "::: question Why? {#why}\nASKED\n:::\n\n::: hint\nHINTED\n:::\n\n::: solution\nBecause.\n:::\n"
    page = course.guide(
        f"# T\n\n## Model\n\n{{{{ one_epoch }}}}\n\n## More\n\nSee [](#why).\n\n{own}", "layout: report"
    ).page()
    found = headings(page)
    assert found[0] == (2, "Model") and {level for level, _ in found[1:-2]} == {3}
    assert found[-2:] == [(2, "More"), (3, "Why?")]
    assert "Because." in page and not re.search("ASKED|HINTED|Question|Solution", words(article(page)))


@pytest.mark.parametrize("solutions", ["hidden", "2999-01-01"])
def test_a_report_is_held_back_whole(course, solutions):
    course.guide("# SECRET\n\n{{ one_epoch.weights }}", f"layout: report\nsolutions: {solutions}")
    for form in ("html", "markdown"):
        assert not any(
            name.startswith("g.") or b"SECRET" in content for name, content in course.build("--format", form).items()
        )
    course.ok("check")
    course.ok("build", "--staff", "--format", "html")
    assert "SECRET" in (course.root / "site-staff/g.html").read_text()


def test_a_report_cannot_give_away_what_a_sheet_holds(course):
    guides = [{"file": "sheet.md", "solutions": "hidden"}, {"file": "report.md", "layout": "report"}]
    course.experiment({"kind": "metrics", "matrix": [[5, 1], [2, 4]]}, guides=guides)
    course.write("sheet.md", "{{ e }}").write("report.md", "{{ e }}")
    assert "publishes answers to `e`" in course.fault()


def test_a_report_makes_no_sheets(course):
    assert "no questions" in course.guide("{{ one_epoch }}", "layout: report").fault("sheets", "g", "--count", 1)


def test_a_failed_expect_leaves_a_report_and_the_last_good_site(course):
    subprocess.run([tool("git"), "init", "-q"], cwd=course.root, check=True)
    options = {"kind": "metrics", "matrix": [[5, 1], [2, 4]]}
    good = course.experiment(options).build("--format", "html")
    message = course.experiment(options | {"expect": {"accuracy": ">= 0.9"}}).fault("build")
    assert "site-failed/e.html" in message and contents(course.site) == good
    left = contents(course.root / "site-failed")
    for text in (words(left["e.html"]), pdf_text(left["e.pdf"])):
        assert ">= 0.9 is expected" in text and "accuracy of 75.0%" in text
    status = subprocess.run(["git", "status", "--porcelain", "-uall"], cwd=course.root, capture_output=True, text=True)
    assert "site-failed" not in status.stdout

    course.fault("build", "--format", "markdown")
    left = contents(course.root / "site-failed")
    assert "e.md" in left and "e.html" not in left
    course.experiment(options).build("--format", "html")
    assert not (course.root / "site-failed").exists()


def test_a_failed_report_is_never_put_in_a_student_site(course):
    course.write("config.yaml", TOY + "solutions: hidden\n").ok("build", "--format", "html", "-o", course.root)
    course.write("config.yaml", TOY + "    expect: {weights: [9, 9, 9]}\nsolutions: hidden\n")
    message = course.fault("build", "--format", "html", "-o", course.root)
    assert "is expected" in message and "where the student site is" in message
    assert not (course.root / "site-failed").exists()


def test_a_worse_model_is_a_regression_and_another_sample_is_not(course):
    def configure(degree, seed):
        model = {"name": "linear", "degree": degree}
        return course.experiment({"kind": "diagnose", "model": model}, SINE | {"n": 150, "seed": seed})

    saved = course.root / "saved.json"
    saved.write_text(configure(5, 0).ok("run", "--json"), encoding="utf-16")
    assert "within sampling variation" in configure(5, 1).ok("run", "--against", saved)
    outcome = configure(1, 0).call("run", "--against", saved, "--json")
    assert outcome.status == 1 and "worse by more than sampling variation" in outcome.err
    assert "`verdict` was good_fit and is high_bias" in outcome.err
    saved.write_text(outcome.out)
    assert "better by more than" in configure(5, 0).ok("run", "--against", saved)


def test_a_worked_problem_must_not_change(course):
    saved = course.root / "saved.json"
    saved.write_text(course.write("config.yaml", TOY).ok("run", "--json"))
    assert course.ok("run", "--against", saved) == "one_epoch: no regression\n"
    course.write("config.yaml", TOY.replace("learning_rate: 0.2", "learning_rate: 0.3"))
    assert "`weights[1]` was -0.2 and is -0.4" in course.fault("run", "--against", saved)


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "not JSON"), ("[1]", "results by name"), ('{"x": {}}', "none of these"), ('{"e": {"a": 1}}', "not one of")],
)
def test_a_bad_file_of_saved_results(course, content, message):
    course.experiment({"kind": "metrics", "matrix": [[5, 1], [2, 4]]}).write("saved.json", content)
    assert message in course.fault("run", "--against", course.root / "saved.json")


def test_what_counts_as_a_regression():
    def regressions(saved, now, kind="diagnose", given=None):
        base = {"measure": "mse", "validation": 1.0, "standard_error": 0.03, "verdict": "good_fit"}
        changes = compare(kind, json.loads(json.dumps(base | saved)), base | now, given or {})
        return [change.key for change in changes if change.regression]

    # 2 × √(0.03² + 0.04²) = 0.1
    assert regressions({}, {"validation": 1.099, "standard_error": 0.04}) == []
    assert regressions({}, {"validation": 1.101, "standard_error": 0.04}) == ["validation"]
    assert regressions({}, {"validation": 500, "standard_error": 499}) == ["validation"]
    assert regressions({}, {"validation": 0.1, "findings": {"leak": {"columns": ["a"]}}}) == ["findings.leak.columns"]
    assert regressions({}, {"verdict": "high_bias"}) == ["verdict"]
    assert regressions({}, {"verdict": "high_bias", "could_be": ["high_bias", "good_fit"]}) == []
    assert regressions({"verdict": "both"}, {"verdict": "high_bias"}) == []
    curve = {"validation": [0.9], "standard_error": [0.01]}
    lower = curve | {"validation": [0.7]}
    assert regressions(curve, lower, "learning_curve") == []
    assert regressions(curve, lower, "learning_curve", {"scoring": {"higher": True}}) == ["validation[-1]"]
