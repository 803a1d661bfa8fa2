"""A bank as a QTI 1.2 package, laid out as Canvas exports its own: a quiz for each experiment or guide."""

import io
import json
from decimal import ROUND_HALF_UP, Decimal
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from markupsafe import Markup

from mlreport.base.files import Files, digest
from mlreport.writers.quiz.html import image_name
from mlreport.writers.quiz.items import (
    GAP,
    SIGNATURE,
    Answer,
    Bank,
    Choice,
    Format,
    Gaps,
    Number,
    numeral,
    points,
    render,
    with_gaps,
)

FINEST = Decimal("0.0001")  # Canvas rounds what a student types to four places
LONGEST = 16 * 1024  # Canvas replaces any longer question with a notice
PER_IMAGE = 200  # room for the address and attributes that Canvas gives an image
FURTHER_DIGITS = 4  # that a typed gap accepts, beyond those asked for
TYPES = {
    "number": "numerical_question",
    "one": "multiple_choice_question",
    "all": "multiple_answers_question",
    "true-false": "true_false_question",
    "essay": "essay_question",
}


def write(bank: Bank, files: Files) -> bytes:
    def ident(*names: object) -> str:
        """The same in every export, so that Canvas can tell a question that it has already."""
        return "i" + digest(json.dumps([bank.title, *names]).encode())

    helpers = {"html": _html, "numeral": numeral, "points": points, "type_of": _type_of, "offered": _offered}
    quizzes = {name: f"{ident(name)}/{ident(name)}.xml" for name in bank.groups}
    images = {f"figures/{image_name(file)}": content for file, content in bank.images.items()}
    members = {"imsmanifest.xml": render(files, "manifest.xml", quizzes=quizzes, images=images, ident=ident)}
    for name, path in quizzes.items():
        members[path] = render(files, "qti.xml", bank=bank, source=name, ident=ident, **helpers)
    return _zipped(members | images)


def _html(html: str) -> Markup:
    gaps = [f"[blank{number}]" for number in range(1, html.count(GAP) + 1)]
    return Markup(f"<![CDATA[{with_gaps(html, gaps)}]]>")


def _type_of(answer: Answer) -> str:
    if not isinstance(answer, Gaps):
        return TYPES[answer.kind]
    is_typed = any(isinstance(gap, Number) for gap in answer.answers)
    return "fill_in_multiple_blanks_question" if is_typed else "multiple_dropdowns_question"


def _offered(gap: Number | Choice, is_typed: bool) -> Choice:
    """A menu's options; or for a typed gap, all the texts that are right."""
    if isinstance(gap, Choice):
        return Choice([gap.options[gap.right[0]]], [0]) if is_typed else gap
    return Choice(_spellings(gap), [0])


def _spellings(number: Number) -> list[str]:
    """Canvas compares a typed gap as text. These are the answer rounded either way, or to more digits."""
    values, places = [number.key.normalize()], 2
    if unit := number.tolerance:
        nearest = number.key.quantize(unit, ROUND_HALF_UP)
        values = [one for one in (nearest, nearest - unit, nearest + unit) if abs(one - number.key) <= unit]
        values += [number.unrounded.quantize(unit.scaleb(-n - 1), ROUND_HALF_UP) for n in range(FURTHER_DIGITS)]
        places = 1 - unit.adjusted()
    texts = []
    for value in values:
        fewest, own = (max(0, -int(one.as_tuple().exponent)) for one in (value.normalize(), value))
        texts += [f"{value:.{count}f}" for count in range(fewest, max(own, places) + 1)]
        texts += [f"{value.normalize():e}", f"{value:e}"] if value and value.adjusted() < -3 else []
    bare = [text.replace("0.", ".", 1) for text in texts if text.startswith(("0.", "-0."))]
    return list(dict.fromkeys(texts + bare))


def _fits(text: str) -> bool:
    return len(text.replace("\xa0", "&nbsp;")) + PER_IMAGE * text.count("<img ") <= LONGEST


def _zipped(members: dict[str, bytes]) -> bytes:
    package = io.BytesIO()
    with ZipFile(package, "w") as archive:
        archive.comment = SIGNATURE
        for name, content in members.items():
            entry = ZipInfo(name)  # dated 1980, so that two exports are the same
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return package.getvalue()


FORMAT = Format("qti.zip", write, "%24IMS-CC-FILEBASE%24/figures/", FINEST, _fits, gaps_are_text=True)
