"""Writes docs/gallery.md and its pictures from the configs in templates/gallery: `make gallery`. It needs poppler."""

import inspect
import io
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from mlreport.base.files import Files, digest
from mlreport.base.templates import BUILT_IN as TEMPLATES
from mlreport.course.load import load_course
from mlreport.document.problems.problem import write_problem
from mlreport.experiments.solving import BUILT_IN, find_kind, solve_job
from mlreport.pipeline.commands import build

HERE = Path(__file__).parent
CONFIGS = TEMPLATES / "gallery"
PAGES, DOTS_PER_INCH = 2, 64
INTRODUCTION = """\
Each config below is a whole course, and the picture is the start of the handout that it gives. To try one:

```sh
mlreport init course --kind naive_bayes
```"""


def gallery() -> str:
    parts = ["# Gallery", "<!-- Generated from templates/gallery by `make gallery`. -->", INTRODUCTION]
    parts.append(" · ".join(f"[{kind}](#{kind})" for kind in BUILT_IN))
    for kind in BUILT_IN:
        summary = " ".join(inspect.getdoc(find_kind(Files(HERE), kind)).partition("\n\n")[0].split())
        config = (CONFIGS / f"{kind}.yaml").read_text(encoding="utf-8")
        parts += [f"## {kind}", f"{summary} [All its options](reference.md#{kind}).", f"```yaml\n{config}```"]
        parts.append(f"![The first pages of the handout for {kind}](gallery/{kind}.png)")
    return "\n\n".join(parts) + "\n"


def wording(kind: str) -> str:
    """Stands for what a handout says. Numbers are left out, since a fitted model's last digits depend on the CPU."""
    files = Files(CONFIGS)
    course = load_course(files, f"{kind}.yaml", [])
    tree = write_problem("example", solve_job(files, course["jobs"]["example"]), files, course["theme"]["words"], {})
    return digest(" ".join(re.findall("[A-Za-z]{3,}", tree.words())).encode())


def pictured_wording(kind: str) -> str | None:
    path = HERE / "gallery" / f"{kind}.png"
    if not path.is_file():
        return None
    with Image.open(path) as picture:
        return picture.info.get("wording")


def take_picture(kind: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        config = Path(shutil.copy(CONFIGS / f"{kind}.yaml", folder))
        site = build(config, None, False, formats=("pdf",))[0]
        command = ["pdftoppm", "-png", "-r", str(DOTS_PER_INCH), "-l", str(PAGES), site / "example.pdf", site / "page"]
        subprocess.run(command, check=True)
        pages = [Image.open(io.BytesIO(path.read_bytes())) for path in sorted(site.glob("page*.png"))]
    picture = Image.new("RGB", (sum(page.width for page in pages), pages[0].height))
    for place, page in enumerate(pages):
        picture.paste(page, (place * page.width, 0))
    about = PngInfo()
    about.add_text("wording", wording(kind))
    palette = picture.quantize(64, Image.Quantize.FASTOCTREE)
    palette.save(HERE / "gallery" / f"{kind}.png", optimize=True, pnginfo=about)


if __name__ == "__main__":
    (HERE / "gallery.md").write_text(gallery(), encoding="utf-8")
    for name in BUILT_IN:
        if pictured_wording(name) != wording(name):
            take_picture(name)
