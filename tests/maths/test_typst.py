import io
import random
from contextlib import suppress

import pytest
import typst
from PIL import Image, ImageOps
from pypdf import PdfReader

from mlreport.base.faults import Fault
from mlreport.maths.html import to_html
from mlreport.maths.latex import text, to_mathml
from mlreport.maths.speech import plain, spoken
from mlreport.maths.typst import literal, to_typst

PIECES = r"""x 1 + - = , ( ) | { } {} ^ _ ' & \\ \frac \sqrt \hat \sum \limits \left( \right. \text{a} \log \bm ² √
\mathop \underbrace \overline \boxed \color{red} \tag{1} \not \big( \! \dots \begin{cases} \end{cases}
\vphantom \xrightarrow \substack"""
PAGE = '\n#set document(title: "Formulas")\n#set page(width: 300pt, height: 400pt, margin: 20pt)\n'


@pytest.fixture(scope="module")
def compiled(template):
    def run(latexes, display, **options):
        call = 'formula("said", {})' if display else 'math.equation(alt: "said", {})'
        body = "\n\n".join("#" + call.format(to_typst(to_mathml(latex, display, {}))) for latex in latexes)
        return typst.compile((template("pdf/maths.typ") + PAGE + body).encode(), ignore_system_fonts=True, **options)

    return run


def alt_texts(node):
    node = node.get_object()
    if isinstance(node, list):
        return [alt for child in node for alt in alt_texts(child)]
    if not isinstance(node, dict):
        return []
    return ([node["/Alt"]] if node.get("/S") == "/Formula" else []) + (alt_texts(node["/K"]) if "/K" in node else [])


@pytest.mark.parametrize("display", [True, False])
def test_each_formula_is_tagged_once_in_an_accessible_pdf(formulas, compiled, display):
    pdf = PdfReader(io.BytesIO(compiled(formulas, display, pdf_standards=["ua-1"])))
    assert alt_texts(pdf.root_object["/StructTreeRoot"]) == ["said"] * len(formulas)


def test_labels_are_never_code(compiled):
    label = '#panic("x")$a$\\[*b*]//c'
    assert PdfReader(io.BytesIO(compiled([text(label)], True))).pages[0].extract_text().strip() == label


def test_literal():
    assert literal('a"\\\n日') == r'"a\"\\\u{a}日"'


@pytest.mark.parametrize("display", [True, False])
@pytest.mark.parametrize("shape", ["SUM", r"\frac{SUM}{2}", r"\left(SUM\right)^2", r"\sqrt{SUM} = 1"])
def test_nothing_reaches_the_edge_of_the_page(compiled, shape, display):
    png = compiled([shape.replace("SUM", " + ".join(["0.25"] * 30))], display, format="png", ppi=72)
    left, _, right, _ = ImageOps.invert(Image.open(io.BytesIO(png)).convert("L")).getbbox()
    assert 19 <= left < right <= 281


def test_random_latex_is_refused_or_set_everywhere(compiled):
    chance, accepted = random.Random(0), []
    for _ in range(1500):
        latex = " ".join(chance.choices(PIECES.split(), k=chance.randint(1, 6)))
        with suppress(Fault):
            mathml = to_mathml(latex, True, {})
            assert "<math" in to_html(mathml)
            assert spoken(mathml, {})
            assert "\n" not in plain(mathml)
            accepted.append(latex)
    assert len(accepted) > 200
    assert compiled(accepted, True, pdf_standards=["ua-1"]).startswith(b"%PDF")
