"""Expected values are worked by hand, or come from numpy, SciPy and mpmath."""

import csv
import html
import io
import json
import re
import subprocess
import sys
from fractions import Fraction

import pytest
from equations import checked_equations, false_equations
from harness import pdf_text, words

from mlreport.document.edition import questions_only

ATTENTION = {
    "given": {"Q": [[1, 0], [1, 2]], "K": [[1, 1], [0, 1]], "V": [[1, 2], [3, 4]], "d_k": 2},
    "steps": {"S": "Q @ K.T / sqrt(d_k)", "A": "softmax(S)", "Z": {"is": "A @ V", "ask": "Find $Z$.", "marks": 2}},
}
DESCENT = {
    "given": {"w": [1, 2], "eta": 0.1},
    "steps": {"J": "w[1]^2 + 3*w[2]^2", "g": "diff(J, w)", "w": "w - eta*g"},
    "repeat": 3,
}
SCREENING = {
    "given": {"prior": 0.01, "hit": 0.8, "alarm": 0.1},
    "steps": {"positive": "hit*prior + alarm*(1 - prior)", "posterior": "hit*prior/positive"},
}


def calculation(course, steps=None, given=None, dataset=None, **options):
    return course.experiment({"kind": "calculation", "given": given or {}, "steps": steps} | options, dataset)


def squeezed(course, solutions=True):
    return course.text(solutions=solutions).replace(" ", "")


def test_attention_keeps_its_surds_and_works_one_entry(course):
    result = calculation(course, **ATTENTION).result()
    assert result["S"][1] == pytest.approx([3 / 2**0.5, 2**0.5])
    assert result["Z"][0] == pytest.approx([1.6604769, 2.6604769])
    tree = course.tree()
    assert "<msqrt><mn>2</mn></msqrt>" in "".join(node.text for node in tree.find("maths"))
    assert course.text().count("For example:") == 3
    assert checked_equations(tree) >= 5 and not false_equations(tree)
    assert [node.attrs.get("marks") for node in tree.find("question")] == [None, None, 2]
    assert len(list(tree.find("blank"))) == 12


def test_descent_is_exact_and_traced(course):
    result = calculation(course, **DESCENT, expect={"w": [0.512, 0.128], "rounds[0].g": [2, 12]}).result()
    assert [one["J"] for one in result["rounds"]] == [13, 2.56, 0.7168]
    assert "=6w₂=6×2=12" in squeezed(course)
    keys = [blank.attrs["key"]["value"] for blank in course.tree().find("blank")]
    assert keys[:6] == [13, 2, 12, 0.8, 0.8, 2.56] and keys[-2:] == [0.512, 0.128]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("0.1 + 0.2 - 0.3 == 0", 1),
        ("sqrt(2)*sqrt(8) == 4", 1),
        ("-2^2 + 2^3^2", 508),
        ("lambda*in", 6),
        ("A[2]", [3, 4]),
        ("A[:, 2]", [2, 4]),
        ("x[2:3]", [5, 5]),
        ("x[argmax(x) - 1]", 1),
        ("argmax(x)", 2),
        ("[x, 2*x][2, 1]", 2),
        ("ln(x - 1) if x > 1 else 0", [0, 1.3862944, 1.3862944]),
        ("1/(lambda - 2) if lambda != 2 else 7", 7),
        ("sum((x > 1) & (x < 9)) + (1 < lambda < 3)", 3),
        ("7 // 2 + 7 % 4", 6),
        ("round(2.5) + round(0.125, 2)", 3.13),
        ("norm(x, inf) + norm(x, p=1)", 16),
        ("eigenvalues([[2, 1, 0], [1, 2, 0], [0, 0, 5]]) == [5, 3, 1]", [1, 1, 1]),
        ("entropy([2, 1, 1, 0]) + entropy([0.5, 0.5])", 2.5),
        ("diff(diff(lambda^3, lambda), lambda)", 12),
        ("diff(diff(x[1]*x[2]^2, x), x)[2]", [10, 2, 0]),
        ("2 × pi − pi", 3.1415927),
    ],
)
def test_the_language(course, formula, value):
    calculation(course, {"y": formula}, {"lambda": 2, "in": 3, "x": [1, 5, 5], "A": [[1, 2], [3, 4]]})
    assert course.result()["y"] == pytest.approx(value)
    assert not false_equations(course.tree())


@pytest.mark.parametrize(
    ("equation", "between", "root", "shown"),
    [
        ("2*x + c = 9", [0, 10], 3, "(9−c)/2"),
        ("x^2 = x + 1", [0, 10], 1.618034, "(1+√5)/2"),
        ("(x - 1/3)^2 = 0", [0, 10], 1 / 3, "x=1/3"),
        ("diff(c*ln(x) + 7*ln(1 - x), x) = 0", [0, 1], 0.3, "3/x−7/(1−x)=0"),
        ("cos(x) = x", [0, "pi"], 0.7390851, "x≈0.7391"),
        ("1/(x - 2.5) = c", [0, 7], 17 / 6, "17/6"),
        ("exp(-x) = 1e-9", [0, 1e6], 20.7232658, "20.72"),
    ],
)
def test_an_equation_is_solved_exactly_where_it_can_be(course, equation, between, root, shown):
    calculation(course, {"x": {"solve": equation, "between": between}}, {"c": 3})
    assert course.result()["x"] == pytest.approx(root)
    assert shown in squeezed(course) and not false_equations(course.tree())


def test_an_earlier_step_can_be_minimised_and_a_root_differentiated(course):
    steps = {"r": "w - c", "J": "r^2 + w", "w": {"solve": "diff(J, w) = 0", "between": [-9, 9]}}
    steps |= {"u": {"solve": "u^3 = c", "between": [0, 9]}, "slope": "diff(u, c)"}
    result = calculation(course, steps, {"w": 0, "c": 8}).result()
    assert (result["w"], result["u"], result["slope"]) == (7.5, 2, pytest.approx(1 / 12))


def test_earlier_rounds_are_constants(course):
    result = calculation(course, {"h": "a*h + t", "g": "diff(h, a)"}, {"h": 1, "a": 2}, repeat=3).result()
    assert [(one["h"], one["g"]) for one in result["rounds"]] == [(3, 1), (8, 3), (19, 8)]


def test_the_chain_rule_is_shown_link_by_link(course):
    steps = {"z": "w*x", "a": "sigmoid(z)", "L": "(a - y)^2/2", "g": "diff(L, w)"}
    text = squeezed(calculation(course, steps, {"w": 0.5, "x": 2, "y": 1}))
    assert "chainrule" in text and "=a−y≈" in text and "a(1−a)" in text


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("etta*2", "did you mean `eta`?"),
        ("1 if eta else etta", "did you mean `eta`?"),
        ("later + 1", "has no value yet"),
        ("A @ x", "a 2 × 2 matrix times a list of 3"),
        ("A + x", "shapes do not match"),
        ("inv(A)", "singular"),
        ("1/(eta - 0.1)", "divides by zero"),
        ("1/(x - 2)", "at entry 2"),
        ("x[0]", "count from 1"),
        ("x[1.5]", "whole number"),
        ("log(2)", "which base"),
        ("sqr(2)", "did you mean `sqrt`?"),
        ("eta(1 - eta)", "not a function"),
        ("max(1, 2, 3)", "maximum(a, b)"),
        ("2 eta", "product"),
        ("diff(eta, 2)", "diff(J, w)"),
        ("eigenvalues([[0, -1], [1, 0]])", "not real"),
        ("__import__('os')", "cannot hold"),
        ("x.__class__", "not arithmetic"),
        ("[y for y in x]", "cannot be read"),
        ("9^9^9^9", "too large"),
        ("10^400", "1e300"),
        ("((((1 + sqrt(2))^64)^64)^64)^64", "1e300"),
        ("eye(10^9)", "2,500 entries"),
        ("factorial(10^9)", "whole number from 0"),
        ("factorial(9999*ones(2000))", "operations"),
        ("diff(" * 15 + "sigmoid(eta^2)/(1 + eta)" + ", eta)" * 15, "nested more than 5"),
        ("-" * 100 + "1", "deep"),
        ("1+" * 600 + "1", "longer than"),
        ("%".join(["eta"] * 30), "parts"),
        ({"solve": "y^2 = 4", "between": [-3, 3]}, "several solutions between −3 and 3: −2, 2"),
        ({"solve": "(y - 1)*(y - 1.001) = 0", "between": [-30, 31]}, "several solutions"),
        ({"solve": "1/y = 0", "between": [-3, 4]}, "no solution"),
        ({"solve": "floor(y) = 0.5", "between": [-3, 4]}, "no solution"),
        ({"solve": "y = 1"}, "`between`"),
    ],
)
def test_a_fault_is_named_at_its_step(course, step, message):
    given = {"eta": 0.1, "A": [[1, 2], [2, 4]], "x": [1, 2, 3]}
    fault = calculation(course, {"first": "1", "y": step, "later": "2"}, given).fault("run", "e")
    line = next(n for n, text in enumerate(course.config.read_text().splitlines(), 1) if text.strip().startswith("y:"))
    assert f"config.yaml:{line}:" in fault and message in fault


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"steps": {"rounds": "1"}}, "reserved"),
        ({"steps": {"y": "1"}, "given": {"A": [[1, 2], [3]]}}, "row 2"),
        ({"steps": {"y": "t"}, "given": {"t": 1}, "repeat": 2}, "counts the rounds"),
        ({"steps": {"w": "1/(w - 1)"}, "given": {"w": 2}, "repeat": 5}, "in round 2"),
        ({"steps": {"y": "eye(20) @ eye(20)"}, "repeat": 1000}, "operations"),
        ({"steps": {"J": "w^2", "w": "w + 1", "g": "diff(J, w)"}, "given": {"w": 2}}, "has been replaced"),
        ({"steps": {"y": "1"}, "symbols": {"z": "a"}}, "neither a given nor a step"),
        ({"steps": {"y": "1"}, "symbols": {"y": "\\nonsense"}}, "cannot be set"),
        ({"steps": {"y": "1"}, "plot": "y"}, "no rounds"),
    ],
)
def test_faults_in_the_other_options(course, options, message):
    assert message in calculation(course, **options).fault("run", "e")


def test_every_column_of_a_dataset_is_a_given(course):
    dataset = {"columns": ["shoe size", "kind", "y"], "rows": [[1, "a", 2], [2, "b", 4], [6, "a", 9]]}
    assert calculation(course, {"c": "cov(shoe_size, y)"}, dataset=dataset).result()["c"] == 9.5
    assert not false_equations(course.tree())
    assert "holds text" in calculation(course, {"c": "sum(kind)"}, dataset=dataset).fault()


def test_a_large_matrix_is_given_whole_and_its_result_abridged(course):
    rows = [[row * 100 + column for column in range(3)] for row in range(70)]
    calculation(course, {"B": "A + 0.5"}, {"A": rows})
    text, sheet = course.text(), course.text(solutions=False)
    assert all(str(row[2]) in sheet for row in rows) and "6902.5" in text and "3502.5" not in text


def test_a_guide_asks_for_an_exact_zero(course):
    course.guide("::: answer\nThe sum: {{ (0.1 + 0.2 - 0.3) | ask }}\n:::")
    [key] = re.findall(r'data-key="([^"]*)"', course.page())
    assert json.loads(html.unescape(key))["value"] == 0


def test_a_guide_loads_numpy_only_for_a_function_of_lists():
    script = """if True:
        import sys
        from mlreport.document.expressions import Quoter
        from mlreport.base.files import Files
        from pathlib import Path
        quoter = Quoter(Files(Path.cwd()), {"language": "en", "decimal_mark": "."}, {})
        for expression in ["sqrt(0.25) * normal_cdf(0) + 2 ** 3", "mean([1, 2])"]:
            print(quoter.look_up(expression)[0], "numpy" in sys.modules)
    """
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["33/4", "False", "3/2", "True"]


def test_names_set_themselves_unless_symbols_does(course):
    options = {"kind": "calculation", "given": {"theta_0": 2, "p": 3}, "steps": {"y_hat": "theta_0*p"}}
    course.experiment(options | {"symbols": {"p": "P(A)"}}, conventions={"symbols": {"weight": "w"}})
    assert "θ₀P(A)=2×3=6" in squeezed(course)


def test_the_question_sheet_has_the_givens_and_no_answer(course):
    steps = {"positive": SCREENING["steps"]["positive"], "posterior": {"is": "hit*prior/positive", "ask": "Why <b>?"}}
    calculation(course, steps, SCREENING["given"], questions=["posterior"])
    sheet = squeezed(course, solutions=False)
    assert "Letpositive=hit×prior" in sheet and "Why<b>?" in sheet and "/positive" not in sheet
    assert "0.107" not in sheet and "0.8×0.01+0.1×(1−0.01)=0.107" in squeezed(course)
    assert len(list(questions_only(course.tree()).find("question"))) == 1


def test_a_held_site_with_a_plot_builds_and_gives_nothing_away(course):
    course.experiment({"kind": "calculation", **DESCENT, "plot": "J"}, solutions="hidden")
    site = course.build()
    assert "0.7168" not in words(site["e.html"]) + pdf_text(site["e.pdf"]) and "round 3" in words(site["e.html"])


def test_a_function_is_plotted_through_the_steps_with_the_rounds_on_it(course):
    steps = {"r": "w - 3", "J": "r^2", "w": "w - diff(J, w)/4"}
    calculation(course, steps, {"w": 1}, repeat=2, plot={"y": "J", "x": "w", "between": [0, 4]})
    curve, points = course.tree().find("image")[0].attrs["panel"]["marks"]
    assert curve["y"] == pytest.approx([(x - 3) ** 2 for x in curve["x"]], abs=1e-8)
    assert (points["x"], points["y"]) == ([1, 2, 2.5], [4, 1, 0.25])


def test_versions_vary_the_givens_but_not_the_constants_of_the_method(course):
    versions = calculation(course, **ATTENTION).versions(range(6))
    assert len({str(one.options.given["Q"]) + str(one.options.given["K"]) for one in versions}) > 3
    assert {one.options.given["d_k"] for one in versions} == {2}


def test_versions_keep_labels_as_labels_and_a_start_at_zero(course):
    given = {"w": [0, 0, 0], "x": [2, 3, 5], "y": [1, -1, 1]}
    versions = calculation(course, {"w": "w + x*y"}, given).versions(range(8))
    assert {number for one in versions for number in one.options.given["y"]} == {-1, 1}
    assert all(one.options.given["w"] == [0, 0, 0] for one in versions)


def test_sheets_follow_vary_and_where_and_a_bank_has_every_blank(course):
    versions = {"vary": {"prior": {"from": 0.01, "to": 0.2}}, "where": {"posterior": {"max": 0.5}, "prior": "> 0.02"}}
    calculation(course, **SCREENING, versions=versions).write("roster.csv", "id,name\n1,A\n2,B\n3,C\n")
    course.ok("sheets", "e", "--roster", course.root / "roster.csv", "-o", course.root / "out")
    for row in csv.DictReader(io.StringIO((course.root / "out/key.csv").read_text("utf-8-sig"))):
        prior = (Fraction(row["e.positive.value"]) - Fraction(1, 10)) / Fraction(7, 10)
        assert 0.02 < prior <= 0.2 and float(row["e.posterior.value"]) <= 0.5
    course.ok("export", "moodle", "e", "-o", course.root / "bank.xml")
    assert "posterior.value" in (course.root / "bank.xml").read_text()


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("0.1 + 0.2 - 0.3", "0"),
        ("(sqrt(2) * sqrt(2)) | eq", "= 2"),
        ("sqrt(2) | eq", "≈ 1.414"),
        ("(2 / 3) ** 2", "4/9"),
        ("'same' if e.positive == 0.107 else 'not'", "same"),
        ("entropy([1, 1, 2]) + var([1, 2, 3], ddof=0) * 3", "3.5"),
        ("softmax([0, 0])[0]", "0.5"),
        ("round(pi, digits=2)", "3.14"),
        ("e.given.prior * 3", "0.03"),
    ],
)
def test_arithmetic_in_guides_is_exact(course, expression, shown):
    course.experiment({"kind": "calculation", **SCREENING}, guides=["g.md"]).write(
        "g.md", f"Is {{{{ {expression} }}}}!"
    )
    assert f"Is {shown}!" in words(course.page())
