"""Guides as banks, read back and marked by the importers' rules, with none of the code that wrote them."""

import random
import re
import shutil
import zipfile
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import TOY

ROOT = Path(__file__).parents[2]
CANVAS_TYPES = {
    "essay_question": "essay",
    "multiple_choice_question": "one",
    "multiple_answers_question": "all",
    "true_false_question": "truefalse",
    "numerical_question": "numerical",
    "multiple_dropdowns_question": "cloze",
    "fill_in_multiple_blanks_question": "cloze",
}


@dataclass
class Read:
    group: str
    type: str
    marks: float
    text: str
    feedback: str
    hints: str
    scheme: str = ""
    right: list = field(default_factory=list)  # the right options' words
    gaps: list = field(default_factory=list)  # for each, whether it accepts a response


def words(html):
    html = (html or "").replace(r'<span style="display:none">\( \)</span>', "")
    return " ".join(unescape(re.sub(r"<[^>]*>", "", re.sub(r"</(p|t[dh]|div|li)>", " ", html))).split())


def cloze_gap(kind, body):
    if kind == "NUMERICAL":
        key, tolerance = map(Decimal, body.removeprefix("=").split(":"))
        return lambda typed: abs(Decimal(typed) - key) <= tolerance
    assert not re.search(r"(?<!&)#", body)  # which would start an option's feedback
    return [words(unescape(one[1:])) for one in body.split("~") if one.startswith("=")].__contains__


def from_moodle(path):
    for node in ElementTree.parse(path).iterfind("question"):
        if node.get("type") == "category":
            group = node.findtext("category/text").rpartition("/")[2]
            continue
        kind = {"true": "one", "false": "all", None: node.get("type")}[node.findtext("single")]
        parts = ("questiontext", "generalfeedback", "hint", "graderinfo")
        read = Read(
            group, kind, float(node.findtext("defaultgrade")), *(words(node.findtext(f"{p}/text")) for p in parts)
        )
        read.right = [words(one.findtext("text")) for one in node.iterfind("answer") if float(one.get("fraction")) > 0]
        if gaps := re.findall(r"\{(\d+):([A-Z]+):(.*?)\}", node.findtext("questiontext/text")):
            read.marks = sum(int(weight) for weight, _, _ in gaps)
            read.gaps = [cloze_gap(kind, body) for _, kind, body in gaps]
        yield read


def from_qti(path):
    with zipfile.ZipFile(path) as package:
        quizzes = [package.read(name) for name in package.namelist() if re.fullmatch(r"\w+/\w+\.xml", name)]
    for group in (one for quiz in quizzes for one in ElementTree.fromstring(quiz).iterfind(".//{*}section/{*}section")):
        for item in group.iterfind("{*}item"):
            kind, marks = item.findtext(".//{*}fieldentry"), float(group.findtext(".//{*}points_per_item"))
            text = words(item.findtext("{*}presentation//{*}mattext"))
            feedback, hints = (
                words(item.findtext(f"{{*}}itemfeedback[@ident='{name}']//{{*}}mattext"))
                for name in ("general_fb", "general_incorrect_fb")
            )
            read = Read(group.get("title"), CANVAS_TYPES[kind], marks, text, feedback, hints, feedback)
            labels = {one.get("ident"): one.findtext(".//{*}mattext") for one in item.iterfind(".//{*}response_label")}
            scored = [
                one.text
                for path in ("", "{*}and/")
                for one in item.iterfind(f".//{{*}}conditionvar/{path}{{*}}varequal")
            ]
            read.right = [re.sub(r"^[A-Z] ", "", words(labels[one])) for one in scored]
            read.right = [one.lower() for one in read.right] if read.type == "truefalse" else read.right
            for gap in item.iterfind(".//{*}response_lid") if read.type == "cloze" else []:
                assert f"[{gap.get('ident').removeprefix('response_')}]" in text
                own = [one.get("ident") for one in gap.iterfind(".//{*}response_label")]
                read.gaps.append([labels[one] for one in own if kind.startswith("fill") or one in scored].__contains__)
            yield read


def exported(bank, *arguments):
    bank.said = bank.course.ok("export", bank.target, *arguments)
    return list({"moodle": from_moodle, "qti": from_qti}[bank.target](bank.path))


def blocks(*pairs):
    return "".join(f"::: {name}\n{text}\n:::\n\n" for name, text in zip(pairs[::2], pairs[1::2], strict=True))


def of_guide(bank, guide, *arguments, config=TOY):
    bank.course.write("config.yaml", config + "guides: [g.md]\n").write("g.md", guide)
    return exported(bank, "g", *arguments)


def accepts(item, *responses):
    return [gap(response) for gap, response in zip(item.gaps, responses, strict=True)]


def test_the_mid_term(bank):
    shutil.copytree(ROOT / "reports", bank.course.root / "reports")
    shutil.copy(ROOT / "config.yaml", bank.course.config)
    items = {item.group.split()[1]: item for item in exported(bank, "midterm")}
    assert sum(item.marks for item in items.values()) == 40
    assert [items[f"1({part})"].type for part in "abcd"] == ["one", "one", "all", "cloze"]
    assert items["1(a)"].right == ["Collect more training examples"]
    assert "Only B lowers variance" in items["1(a)"].feedback
    assert [one[:5] for one in items["1(c)"].right] == ["k-nea", "Ridge"]
    assert all(accepts(items["1(d)"], "false", "true", "false", "true"))
    assert not any(accepts(items["1(d)"], "true", "false", "true", "false"))

    essay = items["2(c)(ii)"]
    assert (essay.type, essay.marks) == ("essay", 4)
    assert len(re.findall("repaid|defaulted", essay.text)) == 8
    assert "The bank also tries a decision tree" in essay.text
    assert "The gain of history, likewise [1.5 marks]" in essay.scheme
    assert not any(word in item.text for item in items.values() for word in ("Answer:", "likewise", "calculator"))

    hits, misses, alarms = map(int, re.findall(r"(?:flags|misses) (\d+)", items["4(a)"].text))
    rates = [hits / (hits + alarms), hits / (hits + misses), 2 * hits / (2 * hits + alarms + misses)]
    assert all(accepts(items["4(a)"], *(f"{rate:.3g}" for rate in rates)))
    assert not any(accepts(items["4(a)"], *(f"{rate * 1.02:.3g}" for rate in rates)))


def test_a_questions_blanks_stay_on_one_version(bank):
    guide = blocks(
        "question", "{{ one_epoch.tables.data }}\n\nStart from {{ one_epoch.given.weights }}; the rate is 0.2."
    )
    guide += blocks("part {marks=1}", "First.", "answer", "{{ one_epoch.weights[0] | ask }}", "hint", "Think.")
    guide += blocks("part {marks=3}", "Discuss.", "hint", "Reflect.")
    guide += blocks(
        "part {marks=4}", "Others.", "answer", "{{ one_epoch.weights[1] | ask }}, {{ one_epoch.weights[2] | ask }}"
    )
    items = of_guide(bank, guide, "--count", 3)
    assert [(item.group, item.marks) for item in items] == [("Question 1(a), 1(c) [5 marks]", 5)] * 3 + [
        ("Question 1(b) [3 marks]", 3)
    ] * 3
    for item in items[:3]:
        table, start = re.search(r"x2 y (.*) Start from \((.*?)\)", item.text.replace("−", "-")).groups()
        weights = list(map(Fraction, start.split(",")))
        for _, x1, x2, y in zip(*[map(Fraction, table.split())] * 4, strict=True):
            error = y - (weights[0] + weights[1] * x1 + weights[2] * x2 > 0)
            weights = [w + error * x / 5 for w, x in zip(weights, (1, x1, x2), strict=True)]
        assert all(accepts(item, *(f"{float(weight):g}" for weight in weights)))
        assert (item.hints, "Think" in item.text, "Total" in item.text) == ("Hint Think.", False, False)
    assert "Reflect." in items[3].text
    assert "The same in every version: `learning_rate` of `one_epoch`" in bank.said


def test_a_gap_takes_any_answer_that_is_rounded_as_asked(bank):
    dice = random.Random(3)
    values = [Decimal(f"{dice.uniform(-10, 10):.9f}").scaleb(dice.randint(-5, 3)) for _ in range(40)]
    [item] = of_guide(
        bank, blocks("question", "Go.", "answer", " ".join(f"{{{{ ({one:f}) | ask }}}}" for one in values))
    )
    for digits in (3, 4, 5):
        assert all(accepts(item, *(f"{Decimal(f'{one:.{digits}g}'):f}" for one in values)))
    assert not any(accepts(item, *(f"{Decimal(f'{one * 103 / 100:.3g}'):f}" for one in values)))


def test_options_and_prose_stay_text_in_a_cloze_question(bank):
    labels = ["=x", "%50%y", "a~b#c}", "&", "<=50K", "$$"]
    blanks = " ".join(f"{{{{ {label!r} | ask(choices={labels!r}) }}}}" for label in labels)
    [item] = of_guide(bank, blocks("question", "Not a gap: {1:SA:=x}, <!-\\-gap-->.", "answer", blanks))
    assert all(accepts(item, *labels))
    assert not any(accepts(item, *labels[::-1]))


def test_options_with_formulas_are_chosen_by_letter(bank):
    blanks = r'{{ "$\eta x$" | ask(choices=["$-\eta x$", "$\eta x$"]) }} and {{ 2 | ask }}'
    [item] = of_guide(bank, blocks("question", "Go.", "answer", blanks))
    assert "A −ηx B ηx" in item.text
    assert accepts(item, "B", "2") == [True, True]
    assert accepts(item, "A", "3") == [False, False]


def test_an_item_brings_what_it_needs_from_elsewhere(bank):
    config = (
        TOY + "  tree: {kind: decision_tree, dataset: toy}\n  counts: {kind: metrics, matrix: [[12, 8], [18, 62]]}\n"
    )
    guide = "Use base 2.\n\n" + blocks("question", "Look.\n\n{{ toy.table }}", "solution", "Quokka.")
    guide += blocks("question {#typed}", "Take 17 and 19.", "question", "{{ counts.setup }}")
    guide += blocks("question", "Grow a tree on that table.", "solution", "{{ tree.depth }}")
    guide += blocks("question", "Add those in [](#typed).", "question", "Unrelated.")
    *_, tree, total, unrelated = of_guide(bank, guide, config=config)
    assert re.search(r"Use base 2\. .*Look\. .*x1 x2 y( -?\d+){12} Grow a tree", tree.text.replace("−", "-"))
    assert not re.search("Quokka|Take 17|confusion", tree.text)
    assert re.search(r"Take 17 and 19\. Add those in Question 2\.", total.text)
    assert unrelated.text == "Use base 2. Unrelated."


def test_the_kinds_of_item_and_their_marks(bank):
    many = "\n".join(f"- [{'x' if n else ' '}] option {n}" for n in range(12))
    guide = blocks("question {marks=0.5}", "So?", "choices {type=true-false}", "- [ ] The sky is green.")
    guide += blocks("question {marks=1.5}", "A third?", "answer", "{{ (1/3) | ask }}")
    guide += blocks("question {marks=5}", "Both.", "part", "One.", "part", "Two.")
    guide += blocks("question {marks=5}", "Each.", "part", "One.", "solution", "1.", "part", "Two.")
    guide += blocks("question {marks=12}", "Many.", "choices", many)
    guide += blocks("question {marks=1}", "Shared.", "answer", "{{ 1 | ask }} {{ 2 | ask }} {{ none | ask }}")
    items = of_guide(bank, guide)
    kinds = [("truefalse", 0.5), ("numerical", 1.5), ("essay", 5), ("essay", 2), ("essay", 3), ("cloze", 12)]
    assert [(item.type, item.marks) for item in items[:-1]] == kinds
    assert (items[0].right, "The sky is green." in items[0].text) == (["false"], True)
    assert "(a) One. (b) Two." in items[2].text
    assert all(accepts(items[5], "no", *["yes"] * 11))
    assert all(accepts(items[6], "1", "2"))
    assert ("Set the marks in the quiz for g: Question 6 [1 mark]" in bank.said) == (bank.target == "moodle")


def test_a_wrong_tick_cancels_a_right_one_with_grades_that_moodle_has(moodle):
    of_guide(moodle, blocks("question", "Which?", "choices", "- [x] a\n- [x] b\n- [ ] c\n- [x] d"))
    grades = [one.get("fraction") for one in ElementTree.parse(moodle.path).iterfind(".//answer")]
    assert grades == ["33.33333", "33.33333", "-33.33333", "33.33333"]


@pytest.mark.parametrize("guides", ["", "guides: [one_epoch.md]\n"])
def test_a_shared_name_is_the_experiment_and_with_md_the_guide(moodle, guides):
    moodle.course.write("config.yaml", TOY + "    questions: [trace]\n" + guides).write(
        "one_epoch.md", "{{ one_epoch }}"
    )
    assert {item.type for item in exported(moodle, "one_epoch")} == {"numerical"}
    [item] = exported(moodle, "one_epoch.md")
    assert (item.type, len(item.gaps), "The initial weights" in item.text) == ("cloze", 4, True)
    assert len(exported(moodle, "one_epoch", "one_epoch.md")) == 5


def test_a_guide_that_cannot_be_a_quiz(moodle):
    course = moodle.course.guide("Only prose.")
    assert "nothing here that a quiz could ask" in course.fault("export", "moodle", "g")
    assert "is a result" in course.guide(blocks("question", "{{ one_epoch.updates }}?")).fault("export", "moodle", "g")
