"""Banks read back as the formats' documents describe them, with none of the code that wrote them."""

import base64
import json
import re
import zipfile
from dataclasses import dataclass, field
from decimal import Decimal
from html import unescape
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest


@dataclass
class Question:
    group: str
    name: str
    text: str
    feedback: str
    images: dict  # the content behind each address in the text and feedback
    bounds: tuple = ()
    choices: list = field(default_factory=list)
    right: str = ""

    def accepts(self, typed):
        return self.bounds[0] <= Decimal(typed) <= self.bounds[1]

    @property
    def words(self):
        return plain(self.text)


def plain(html):
    html = html.replace(r'<span style="display:none">\( \)</span>', "")
    return " ".join(unescape(re.sub(r"<[^>]*>", "", re.sub(r"</(p|t[dh]|div)>", " ", html))).split())


def sources(html):
    return re.findall(r'<img src="([^"]*)"', html)


def read_moodle(path):
    group = None
    for node in ElementTree.parse(path).iterfind("question"):
        if node.get("type") == "category":
            group = node.findtext("category/text")
            continue
        texts, images = [], {}
        for part in (node.find("questiontext"), node.find("generalfeedback")):
            texts.append(part.findtext("text"))
            files = {f"@@PLUGINFILE@@/{file.get('name')}": file.text for file in part.iterfind("file")}
            assert set(files) == set(sources(texts[-1]))
            images |= {name: base64.b64decode(content, validate=True) for name, content in files.items()}
        question = Question(group, node.findtext("name/text"), *texts, images)
        [right] = node.findall("answer[@fraction='100']")
        if node.get("type") == "numerical":
            key, tolerance = Decimal(right.findtext("text")), Decimal(right.findtext("tolerance"))
            question.bounds = (key - tolerance, key + tolerance)
        else:
            assert (node.get("type"), node.findtext("single")) == ("multichoice", "true")
            question.choices = [plain(answer.findtext("text")) for answer in node.iterfind("answer")]
            question.right = plain(right.findtext("text"))
        yield question


def read_qti(path):
    with zipfile.ZipFile(path) as package:
        members = {name: package.read(name) for name in package.namelist()}
    manifest = ElementTree.fromstring(members.pop("imsmanifest.xml"))
    assert {file.get("href") for file in manifest.iterfind(".//{*}file")} == set(members)
    for file in manifest.iterfind(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file"):
        for group in ElementTree.fromstring(members[file.get("href")]).iterfind("{*}assessment/{*}section/{*}section"):
            assert group.findtext(".//{*}selection_number") == "1"
            yield from (_qti_item(group.get("ident"), item, members) for item in group.iterfind("{*}item"))


def _qti_item(group, item, members):
    text, feedback = (item.findtext(f"{{*}}{part}//{{*}}mattext") for part in ("presentation", "itemfeedback"))
    images = {one: members[unquote(one).removeprefix("$IMS-CC-FILEBASE$/")] for one in sources(text + feedback)}
    question = Question(group, item.get("title"), text, feedback, images)
    [scoring] = (one for one in item.iterfind(".//{*}respcondition") if one.findtext("{*}setvar") == "100")
    if item.findtext(".//{*}fieldentry") == "numerical_question":
        question.bounds = tuple(Decimal(scoring.findtext(f".//{{*}}{bound}")) for bound in ("vargte", "varlte"))
        assert question.accepts(scoring.findtext(".//{*}varequal"))
    else:
        labels = {one.get("ident"): one.findtext(".//{*}mattext") for one in item.iterfind(".//{*}response_label")}
        question.choices = list(map(plain, labels.values()))
        question.right = plain(labels[scoring.findtext(".//{*}varequal")])
    return question


class Bank:
    def __init__(self, course, target):
        self.course, self.target = course, target
        self.path = course.root / "banks" / {"moodle": "moodle.xml", "qti": "qti.zip"}[target]

    def export(self, *arguments):
        self.said = self.course.ok("export", self.target, *arguments)
        return list({"moodle": read_moodle, "qti": read_qti}[self.target](self.path))

    def own_kind(self, template, options=None, **settings):
        """A course whose one experiment `e` is of its own kind, which shows and varies a list `g.values`."""
        self.course.write("kinds/own.py", OWN_KIND).write("templates/kinds/own.md", template)
        self.course.experiment({"kind": "own", "values": [1], "versions": {"vary": []}} | (options or {}), **settings)
        return self

    def asking(self, *blanks, setup="", solution="Because.", options=None, **settings):
        answers = "\n\n".join(blanks)
        template = f"{setup}\n\n::: question Ask {{#q}}\nWhat?\n:::\n\n::: answer\n{answers}\n:::\n\n"
        return self.own_kind(f"{template}::: solution\n{solution}\n:::\n", options, **settings)

    def numbers(self, values, **options):
        """The question exported for each of these answers."""
        blanks = (f"Value: {{{{ {json.dumps(value)} | ask('n{n}') }}}}" for n, value in enumerate(values))
        return self.asking(*blanks, options=options).export()


OWN_KIND = """
from mlreport.kinds import Exact, KindOptions

VARIES = ("values",)


class Options(KindOptions):
    values: list[Exact]


def solve(options, context):
    return {"total": sum(options.values)}
"""


@pytest.fixture(params=["moodle", "qti"])
def bank(request, course):
    return Bank(course, request.param)


@pytest.fixture
def moodle(course):
    return Bank(course, "moodle")


@pytest.fixture
def qti(course):
    return Bank(course, "qti")
