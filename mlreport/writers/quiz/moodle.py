"""A bank as Moodle XML."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from math import gcd, lcm

from markupsafe import Markup

from mlreport.base.files import Files
from mlreport.writers.quiz.html import image_name
from mlreport.writers.quiz.items import Bank, Choice, Format, Gaps, Item, Number, numeral, points, render, with_gaps

# Moodle's MathJax filter reads the HTML as text: it looks for $$ and \(, and escapes any tag between braces.
SHELTERED = {ord(sign): f"&#{ord(sign)};" for sign in "$\\{}"}
# The filter also leaves MathML to the browser, which may have no font for it, unless it finds some TeX nearby.
CALL_MATHJAX = r'<span style="display:none">\( \)</span>'
# Within a Cloze gap these are syntax. Moodle decodes an option's entities once.
IN_A_GAP = {ord(sign): f"&#{ord(sign)};" for sign in '&#~/"=%'}
TYPES = {
    "number": "numerical",
    "one": "multichoice",
    "all": "multichoice",
    "true-false": "truefalse",
    "gaps": "cloze",
    "essay": "essay",
}


def write(bank: Bank, files: Files) -> bytes:
    images = {file: (image_name(file), b64encode(content).decode()) for file, content in bank.images.items()}
    helpers = {"html": _html, "cloze": _cloze, "category": _category, "numeral": numeral, "points": points}
    return render(files, "moodle.xml", bank=bank, images=images, types=TYPES, grade=_grade, **helpers)


def _html(html: str, gaps: Sequence[str] = ()) -> Markup:
    """`nolink` keeps other filters from turning (y) into an emoticon, or a word into a link to a glossary."""
    maths = CALL_MATHJAX if "<math" in html else ""
    return Markup(f'<![CDATA[<span class="nolink">{with_gaps(html.translate(SHELTERED), gaps)}</span>{maths}]]>')


def _grade(choice: Choice, place: int) -> str:
    """A percentage. Where several may be ticked, a wrong tick cancels a right one, as it does in Canvas."""
    share = 100 / len(choice.right)
    return f"{share if place in choice.right else -share if choice.kind == 'all' else 0:.7g}"


def _cloze(gaps: Gaps) -> list[str]:
    written = []
    for answer, weight in zip(gaps.answers, _weights(gaps), strict=True):
        if isinstance(answer, Number):
            written.append(f"{{{weight}:NUMERICAL:={numeral(answer.key)}:{numeral(answer.tolerance)}}}")
        else:
            texts = (escape(option, quote=False).translate(SHELTERED).translate(IN_A_GAP) for option in answer.options)
            options = ("=" * (place in answer.right) + text for place, text in enumerate(texts))
            written.append(f"{{{weight}:MULTICHOICE:{'~'.join(options)}}}")
    return written


def _weights(gaps: Gaps) -> list[int]:
    """A Cloze question is worth the sum of its gaps' weights, and those must be whole."""
    scale = lcm(*(marks.denominator for marks in gaps.marks))
    whole = [int(marks * scale) for marks in gaps.marks]
    return whole if scale == 1 else [weight // gcd(*whole) for weight in whole]


def _keeps_marks(item: Item) -> bool:
    return not isinstance(item.answer, Gaps) or sum(_weights(item.answer)) == item.marks


def _category(*names: str) -> str:
    """A path of categories, in which a slash within a name is doubled."""
    return "/".join(["$course$", "top", *((name.strip("/ ")[:200] or "-").replace("/", "//") for name in names)])


FORMAT = Format("moodle.xml", write, "@@PLUGINFILE@@/", keeps_marks=_keeps_marks)
