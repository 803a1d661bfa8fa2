import html
import json
import re
import zipfile
from fractions import Fraction
from random import Random
from xml.etree import ElementTree

import pytest
import yaml
from harness import TOY, Course, pdf_text
from slipped import BY_HAND, CONFIG

from mlreport.base.numbers import Style
from mlreport.base.templates import BUILT_IN
from mlreport.document.problems.distractors import as_multiple_choice
from mlreport.document.problems.problem import write_problem
from mlreport.document.problems.slips import Asked
from mlreport.document.problems.wrong_rules import check_slips, slips_of
from mlreport.document.tree import Node
from mlreport.document.values import Display
from mlreport.experiments.solving import solve_job
from mlreport.pipeline.sheets.handed_out import FOLDERS
from mlreport.working import given, log2, named, ratio
from mlreport.working.rewriting import Rewriting

LISTS = sorted((BUILT_IN / "slips").glob("*.yaml"))
ENTROPY = {"kind": "calculation", "given": {"p": [1, 3]}, "steps": {"H": "entropy(p)"}}


def keys_on(page):
    return [json.loads(html.unescape(key)) for key in re.findall(r'data-key="([^"]*)"', page)]


@pytest.fixture(scope="module")
def trees(tmp_path_factory):
    """The lists are copied into the course, where a fault in one is reported and not passed over."""
    course = Course(tmp_path_factory.mktemp("slips")).write("config.yaml", yaml.safe_dump(CONFIG, sort_keys=False))
    for path in LISTS:
        course.write(f"templates/slips/{path.name}", path.read_bytes())
    files, loaded = course._loaded()
    trees = {}
    for name, job in loaded["jobs"].items():
        solved = solve_job(files, job)
        check_slips(solved)
        trees[name] = write_problem(name, solved, files, loaded["theme"]["words"], {}, list(slips_of(solved)))
    return trees


@pytest.mark.parametrize("path", LISTS, ids=lambda path: path.stem)
def test_every_listed_rule_shows_in_some_blank(trees, path):
    own = [tree for name, tree in trees.items() if CONFIG["experiments"][name]["kind"] == path.stem]
    said = {slip["text"] for tree in own for one in tree.find("blank") for slip in one.attrs["key"].get("slips", [])}
    assert [rule["say"] for rule in yaml.safe_load(path.read_text("utf-8")) if rule["say"] not in said] == []


@pytest.mark.parametrize(("experiment", "blank", "words", "value"), BY_HAND)
def test_wrong_values_are_those_found_by_hand(trees, experiment, blank, words, value):
    question, _, name = blank.rpartition(".")
    part = next(
        one for one in trees[experiment].walk() if not question or one.attrs.get("id", "").endswith(f".{question}")
    )
    slips = next(one for one in part.find("blank") if one.attrs["name"] == name).attrs["key"]["slips"]
    assert pytest.approx(value) in [slip["value"] for slip in slips if words in slip["text"]], slips


def test_a_slip_is_never_the_right_answer_or_another_slip(trees):
    for key in (blank.attrs["key"] for tree in trees.values() for blank in tree.find("blank")):
        values = [one.get("value", one.get("choice")) for one in [key, *key.get("slips", [])]]
        assert len(set(values)) == len(values)


class TestRewriting:
    def test_a_kept_step_stays_right_where_it_is_used(self):
        first = named("a", log2(given("x", 8)))
        second = named("b", first + log2(given("y", 100)) * 0 + log2(given("z", 1000)))
        changes = {"log2(a)": "log10(a)"}
        assert float(Rewriting(changes, [], {}, [first]).values([second])[0]) == 3 + 3
        assert float(Rewriting(changes, [], {}).values([second])[0]) == pytest.approx(0.90309 + 3)

    def test_what_is_undefined_has_no_value(self):
        quotient = named("q", 1 / given("rate_2", 4))
        assert Rewriting({"eta": "0"}, [], {"eta": "rate"}).values([named("r", quotient + 1)]) == [None]

    def test_a_long_chain_is_followed_only_so_far(self):
        total = given("w", 0)
        chain = [total := named("w", total + given("rate", 2)) for _ in range(3000)]
        assert Rewriting({"rate": "1"}, ["w"], {}).values([chain[1199], chain[-1]]) == [1200, None]


class TestOnThePage:
    def test_a_guides_own_blank_has_slips(self, course):
        course.guide("::: answer\nTwice: {{ (2 * one_epoch.weights[2]) | ask }}\n:::")
        assert {"value": 2.2, "text": "That is the value without the learning rate."} in keys_on(course.page())[0][
            "slips"
        ]

    def test_the_courses_vocabulary_is_used(self, course):
        assert (
            "without the step size"
            in course.guide("{{ one_epoch }}", "conventions: {vocabulary: {learning rate: step size}}").page()
        )

    def test_a_held_guide_has_no_slips_practice_or_frames_though_an_open_one_shares_its_problem(self, course):
        guides = "guides: [{file: g.md, solutions: hidden, practice: 2}, {file: open.md, reveals: one_epoch}]"
        course.write("config.yaml", TOY + guides).write("open.md", "{{ one_epoch }}")
        site = course.write(
            "g.md",
            "{{ one_epoch }}\n\n{{ one_epoch.figures.epochs | given }}".replace(
                "{{ one_epoch }}", "{{ one_epoch.questions.trace }}\n\n{{ one_epoch.setup }}"
            ),
        ).build("--format", "html")
        for secret in ("That is the", "slips", "data-frames", "frames.js"):
            assert secret in site["open.html"].decode()
            assert secret not in site["g.html"].decode()
        assert "practice" not in site["g.html"].decode() + "".join(site)

    def test_held_guides_and_sheets_do_not_work_out_slips(self, course, monkeypatch):
        monkeypatch.setattr("mlreport.document.problems.wrong_rules.Slip", None)
        site = course.guide("{{ one_epoch }}", "solutions: hidden").build("--format", "html")
        assert not any(b"frame-0" in content for name, content in site.items() if name.endswith(".svg"))
        course.ok("sheets", "g", "--count", 1)


class TestExpect:
    def hint(self, course, expect, **options):
        unit = CONFIG["experiments"]["unit_tie"] | {"expect": expect} | options
        return course.experiment(unit, CONFIG["datasets"]["signed"]).fault()

    def test_another_convention(self, course):
        assert "hint: -4 is what `at_zero: positive` gives" in self.hint(course, {"weights[1]": -4})

    def test_two_conventions_together(self, course):
        assert "`at_zero: positive` with `rule: sign` gives" in self.hint(course, {"weights": [-1, -2, 1]})

    def test_a_changed_formula(self, course):
        fault = course.experiment(ENTROPY | {"expect": {"H": "0.56"}}).fault()
        assert "0.56 is what a slip gives" in fault
        assert "natural logarithms" in fault

    def test_a_value_that_no_rule_gives(self, course):
        assert "hint: correct the experiment" in self.hint(course, {"weights[1]": 77})


class TestFaults:
    @pytest.mark.parametrize(
        ("slip", "cause"),
        [
            ({"say": "No.", "steps": {"G": "1"}}, "there is no step `G`"),
            ({"say": "No.", "steps": {"H": "entropy(q)"}}, "`q`"),
            ({"say": "No."}, "changes nothing"),
            ({"steps": {"H": "1"}}, "`say` is missing"),
        ],
    )
    def test_a_calculations_slip_is_checked_while_it_is_held(self, course, slip, cause):
        fault = course.experiment(ENTROPY | {"slips": [slip]}, solutions="hidden").fault()
        line = int(re.match(r"config.yaml:(\d+)", fault)[1])
        assert cause in fault
        assert line > course.config.read_text().split("\n").index("    slips:")

    @pytest.mark.parametrize(
        ("entry", "cause"),
        [
            ("{say: x, options: {rate: 1}}", "no option `rate`"),
            ("{say: x, change: {a +: b}}", "not a change of formula"),
            ("{say: x, change: {a + b: c}}", "`c` is in the new formula"),
            ("{say: x, answers: {updates: r.nothing}}", "there is no `nothing`"),
            ("{say: x}", "needs one of"),
        ],
    )
    def test_a_courses_own_list(self, course, entry, cause):
        course.guide("{{ one_epoch.updates }}").write("templates/slips/perceptron.yaml", f"# Ours\n- {entry}")
        assert re.match(rf"templates/slips/perceptron.yaml:2: .*{re.escape(cause)}", course.fault())

    def test_an_unknown_question(self, course):
        assert "no question `G`" in course.experiment(ENTROPY | {"multiple_choice": ["G"]}).fault()


class TestMultipleChoice:
    def options(self, value, count=4, wrong=()):
        asked = Asked(value, "x", None, Node("blank"))
        for one in wrong:
            asked.add(one, "A slip.")
        words = yaml.safe_load((BUILT_IN / "words.yaml").read_text("utf-8"))
        assert as_multiple_choice(asked, count, Display(words, Style()))
        texts = [
            re.sub(" × 10(.*)", lambda m: "e" + m[1].translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")), one)
            for one in asked.blank.attrs["choices"]
        ]
        return [Fraction(text.replace("−", "-")) for text in texts], asked.blank.attrs["key"]["choice"]

    def test_no_two_print_alike_and_the_right_one_is_the_nearest(self):
        random, places = Random(0), []
        for _ in range(400):
            value = random.choice(
                [
                    random.randint(-3, 50),
                    Fraction(random.randint(-30, 30), random.randint(1, 400)),
                    random.gauss(0, 1) * 10 ** random.randint(-9, 9),
                    1 - 10 ** -random.uniform(0, 9),
                ]
            )
            count = random.choice([2, 4, 4, 8])
            numbers, right = self.options(value, count, [value * 1.002, value + 1e-9][: random.randint(0, 2)])
            assert len(set(numbers)) == count
            assert min(numbers, key=lambda one: abs(one - value)) == numbers[right]
            places += [right] * (count == 4)
        assert min(map(places.count, range(4))) > len(places) / 10

    @pytest.mark.parametrize("value", [ratio(7, 7), ratio(0, 3), Fraction(1), Fraction(1, 2), 0.97])
    def test_a_shares_options_are_shares(self, value):
        assert all(0 <= number <= 1 for number in self.options(value)[0])

    def test_on_the_page_and_on_a_held_paper(self, course):
        course.experiment(ENTROPY | {"multiple_choice": True})
        [key] = keys_on(course.page("e"))
        assert key["shown"] == "0.811"
        assert any("natural" in slip["text"] and slip["choice"] != key["choice"] for slip in key["slips"])
        paper = pdf_text(course.experiment(ENTROPY | {"multiple_choice": True}, solutions="hidden").build()["e.pdf"])
        assert all(option in paper for option in ("0.244", "0.562", "0.811"))
        assert "natural log" not in paper

    def test_a_guides_own_blank_on_students_sheets(self, course):
        calculation = {"kind": "calculation", "given": {"x": 50}, "steps": {"y": "log2(x)"}}
        course.experiment(calculation | {"versions": {"vary": {"x": [20]}}}, guides=["g.md"], solutions="hidden")
        course.write(
            "g.md", "::: question\nOf {{ e.given.x }}?\n:::\n::: answer\nIt is {{ e.y | ask('y', choices=3) }}\n:::"
        )
        for _ in range(2):  # the second time, from the record
            course.ok("sheets", "g", "--count", 1)
            [sheet] = (course.root / "sheets/g" / FOLDERS["questions"]).glob("*.pdf")
            assert all(option in pdf_text(sheet.read_bytes()) for option in ("4.32", "3.00", "1.30"))
            sheet.unlink()

    @pytest.mark.parametrize("source", ["e", "g"])
    def test_in_banks(self, course, source):
        calculation = {"kind": "calculation", "given": {"x": 50}, "steps": {"y": "log2(x)"}, "multiple_choice": True}
        course.experiment(calculation | {"versions": {"vary": {"x": [20]}}}, guides=["g.md"]).write("g.md", "{{ e }}")
        course.ok("export", "moodle", source, "--count", 1, "-o", course.root / "bank.xml")
        answers = {
            re.sub("<.*?>", "", one.findtext("text")): (one.get("fraction"), one.findtext("feedback/text"))
            for one in ElementTree.parse(course.root / "bank.xml").iter("answer")
        }
        assert len(answers) == 4
        assert answers["4.32"] == ("100", None)
        assert "natural logarithms" in answers["3.00"][1]
        course.ok("export", "qti", source, "--count", 1, "-o", course.root / "bank.zip")
        with zipfile.ZipFile(course.root / "bank.zip") as bank:
            quiz = "".join(bank.read(name).decode() for name in bank.namelist())
        [option] = re.findall(r'<response_label ident="(\w+)">.*3\.00', quiz)
        assert re.search(f'<itemfeedback ident="{option}_fb">.*natural logarithms', quiz)
