"""A bank as Moodle XML."""

from base64 import b64encode

from markupsafe import Markup

from mlreport.base.files import Files
from mlreport.writers.quiz import Bank, Format, numeral, render
from mlreport.writers.quiz_html import image_name

# Moodle's MathJax filter reads the HTML as text: it looks for $$ and \(, and escapes any tag between braces.
SHELTERED = {ord(sign): f"&#{ord(sign)};" for sign in "$\\{}"}
# The filter also leaves MathML to the browser, which may have no font for it, unless it finds some TeX nearby.
CALL_MATHJAX = r'<span style="display:none">\( \)</span>'


def write(bank: Bank, files: Files) -> bytes:
    images = {file: (image_name(file), b64encode(content).decode()) for file, content in bank.images.items()}
    return render(files, "moodle.xml", bank=bank, images=images, html=_html, category=_category, numeral=numeral)


def _html(html: str) -> Markup:
    """`nolink` keeps other filters from turning (y) into an emoticon, or a word into a link to a glossary."""
    maths = CALL_MATHJAX if "<math" in html else ""
    return Markup(f'<![CDATA[<span class="nolink">{html.translate(SHELTERED)}</span>{maths}]]>')


def _category(*names: str) -> str:
    """A path of categories, in which a slash within a name is doubled."""
    return "/".join(["$course$", "top", *((name.strip("/ ")[:200] or "-").replace("/", "//") for name in names)])


FORMAT = Format("moodle.xml", write, "@@PLUGINFILE@@/")
