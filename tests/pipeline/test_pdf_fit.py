"""Whatever is too wide for a page is wrapped or split, and stays legible."""

import io
import re
import subprocess

import pytest
from harness import Course, tool
from PIL import Image
from pypdf import PdfReader

NAME = "sklearn.model_selection.RepeatedStratifiedKFold.get_n_splits"
COLUMNS = [f"average_monthly_income_of_household_{letter}" for letter in "abc"] + [
    f"distance to shop {n} in km" for n in range(9)
]
SUM = " + ".join(rf"0.{n}25 \times ({n}.5 - 1.75)" for n in range(1, 20))
MATRIX = r" \\ ".join([" & ".join(f"7{n:02}.25" for n in range(30))] * 2)
LINES = r" \\ ".join(rf"x &= \frac{{{n}}}{{2}}" for n in range(80))
GUIDE = f"""
| row | {" | ".join(COLUMNS)} |
{"|--:" * 13}|
| first | {" | ".join(f"9{n:02}.125" for n in range(12))} |

| before | after |
|---|---|
| ![Red](red.png) | ![Blue](blue.png) |

$$J = {SUM} = 3$$

$$s = \\sqrt{{\\frac{{{SUM}}}{{19}}}}$$

$$W = \\begin{{bmatrix}} {MATRIX} \\end{{bmatrix}}$$

$$\\begin{{aligned}} {LINES} \\end{{aligned}}$$

Some words come first, and then the name `{NAME}`.

```python
total = {"np.dot(a[1],b.T)+" * 12}last
```
"""


@pytest.fixture(scope="module")
def pdf(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("wide")).guide(GUIDE)
    for colour in ("red", "blue"):
        Image.new("RGB", (900, 400), colour).save(course.root / f"{colour}.png")
    course.build()
    return course.site / "g.pdf"


def poppler(program, *arguments):
    return subprocess.run([tool(program), *arguments], capture_output=True, check=True).stdout


def test_no_type_is_small(pdf):
    sizes = []
    for page in PdfReader(pdf).pages:
        page.extract_text(visitor_text=lambda text, _page, _text, _font, size: text.strip() and sizes.append(size))
    assert min(sizes) >= 8


def test_everything_is_there_and_between_the_margins(pdf):
    words = re.findall(r'xMin="(.*?)".*xMax="(.*?)".*>(.*)</word>', poppler("pdftotext", "-bbox", pdf, "-").decode())
    assert [word for left, right, word in words if float(left) < 70 or float(right) > 525] == []
    text = "".join(word for _, _, word in words)
    assert all(f"9{n:02}.125" in text for n in range(12)) and all(text.count(f"7{n:02}.25") == 2 for n in range(30))
    assert "np.dot(a[1],b.T)+" * 12 + "last" in text


def test_a_long_name_is_copied_as_typed(pdf):
    text = " ".join(page.extract_text() for page in PdfReader(pdf).pages)
    assert NAME in text and "\u200b" not in text


def test_two_images_share_a_table(pdf):
    page = Image.open(io.BytesIO(poppler("pdftoppm", "-r", "40", "-l", "1", "-png", pdf))).convert("RGB")
    areas = {colour: count for count, colour in page.getcolors(10**6)}
    assert areas[255, 0, 0] == pytest.approx(areas[0, 0, 255], rel=0.05)
