"""`build --format markdown`, read back by MkDocs, by Sphinx with MyST, and by GitHub's own parser."""

import html
import random
import re
import subprocess
import sys

import cmarkgfm
import markdown as python_markdown
import pytest
from harness import TOY, contents, png, words
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from mlreport.document.tree import Node, text
from mlreport.maths.latex import text as latex_text
from mlreport.maths.portable import portable
from mlreport.writers.markdown.writer import markdown

MKDOCS = """\
site_name: Project
markdown_extensions: [footnotes, pymdownx.superfences, {pymdownx.arithmatex: {generic: true}}]
validation: {anchors: warn, unrecognized_links: warn}
"""
SPHINX = 'extensions = ["myst_parser"]\nmyst_enable_extensions = ["dollarmath"]\n'
NOTES = r"""
    # Notes

    $\newcommand{\risk}{R_{\text{emp}}}$

    The *risk* $\risk$ costs $5 or $10,[^cost] by [](#eq-risk) and [](#thm-fit); see [the paper](paper.md#first),
    [the data](data.csv), <https://example.org/a_b> and [@tukey]. H<sub>2</sub>O is ~~not~~ `a | b`.<br>More.

    [^cost]: In **dollars**.

    ## Blocks

    $$\risk = \frac{1}{m} \sum_i \|x_i\|^2$$ {#eq-risk}

    ::: theorem Fit {#thm-fit}
    ### Inside

    It fits.
    :::

    ::: proof
    - Plainly.
    :::

    ::: details More
    ```nonsense
    x = $y
    ```
    :::

    > Quoted.

    - [x] done
    - [ ] open
      1. inner

    (a) first
    (b) second

    Term
    : Its meaning.

    ---

    ```pseudocode
    \begin{algorithm}\caption{Loop}\begin{algorithmic}\For{$i$ in rows}\State add $i$\EndFor\end{algorithmic}\end{algorithm}
    ```

    ![A picture](picture.png)

    <a id="spot"></a>

    | $\lvert x \rvert$ | cost |
    |---|--:|
    | a \| b | 1.5 |

    Table: Costs.

    {{ one_epoch }}
"""
PAPER = r"""
    ---
    layout: exam
    published: true
    ---
    # Paper

    ::: question Pick {#first}
    Fill in $1 + \phantom{4711} = x$.
    :::

    ::: part {marks=2}
    Which?
    :::

    ::: choices
    - [x] this
    - [ ] that
    :::

    ::: hint
    Think.
    :::

    ::: solution
    QUOKKA ![WOMBAT](secret.png)
    :::

    \newpage
"""


@pytest.fixture
def written(course):
    guides = "guides: [notes.md, paper.md, {file: later.md, published: false}]\nbibliography: refs.bib\n"
    course.write("config.yaml", TOY + guides).write("notes.md", NOTES).write("paper.md", PAPER.lstrip("\n"))
    course.write("later.md", "# NUMBAT").write("picture.png", png()).write("secret.png", png(9)).write(
        "data.csv", "a\n1"
    )
    course.write("refs.bib", "@book{tukey, author={John Tukey}, title={Exploratory Data Analysis}, year={1977}}")
    course.ok("build", "--format", "markdown", "-o", course.root / "project/docs/reports")
    return course.root / "project"


def test_what_is_held_or_unpublished_stays_out(written):
    files = contents(written / "docs/reports")
    assert {name for name in files if name.endswith(".md")} == {"notes.md", "paper.md"}
    assert png() in files.values() and png(9) not in files.values()
    assert not any(re.search(b"QUOKKA|WOMBAT|NUMBAT|4711", files[name]) for name in ("notes.md", "paper.md"))
    assert "- (A) this - (B) that" in " ".join(files["paper.md"].decode().split())


def test_mkdocs_and_sphinx_build_it_without_a_warning(written):
    (written / "mkdocs.yml").write_text(MKDOCS)
    (written / "docs/conf.py").write_text(SPHINX)
    (written / "docs/index.md").write_text("# Project\n\n```{toctree}\n:glob:\nreports/*\n```\n")
    for command, page in (
        (["mkdocs", "build", "--strict"], "site/reports/notes/index.html"),
        (["sphinx", "-W", "docs", "out"], "out/reports/notes.html"),
    ):
        done = subprocess.run([sys.executable, "-m", *command], cwd=written, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        built = (written / page).read_text(encoding="utf-8")
        assert r"The risk \(R_{\text{emp}}\) costs $5 or $10" in words(built)
        assert r"\Vert x_i\Vert^2 \qquad \text{(1)}" in built
        assert 'href="#eq-risk"' in built and 'id="eq-risk"' in built
        assert all(phrase in words(built) for phrase in ("In dollars.", "Tukey", "a | b 1.5", "(b) second", "x = $y"))


READERS = {
    "MkDocs": lambda source: python_markdown.markdown(
        source, extensions=["tables", "footnotes", "attr_list", "admonition", "pymdownx.arithmatex"]
    ),
    "MyST": MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(dollarmath_plugin).render,
    "GitHub": lambda source: cmarkgfm.github_flavored_markdown_to_html(source, cmarkgfm.Options.CMARK_OPT_UNSAFE),
}
PIECES = [*"\\`*_[]()<>&|~{}$#+-=:!%^.'\" a1", "<b>", "&amp;", "1. ", "12) ", "[^1]", "](x)", "$$", "---", "www.a.org"]


@pytest.mark.parametrize("reader", READERS)
def test_any_text_stays_text(reader):
    dice = random.Random(0)
    for _ in range(300):
        label = " ".join("".join(dice.choices(PIECES, k=dice.randint(1, 6))).split()) or "a"
        inline = [text(label)]
        table = Node("table", [Node("row", [Node("cell", inline), Node("cell", [Node("code", text=label)])])] * 2)
        blocks = [Node("paragraph", inline), Node("paragraph", [Node("strong", inline)]), table]
        blocks.append(Node("items", [Node("item", [Node("paragraph", inline)])]))
        source = markdown({}, Node("document", blocks), {"title": label, "notes": []}, "g.md", set())["g.md"]
        page = READERS[reader](source)
        assert words(page) == " ".join([label] * 8), source
        tags = set(re.findall(r"<(\w+)", page)) - {"span", "a" if reader == "GitHub" else ""}
        assert tags == {"h1", "p", "strong", "table", "thead", "tbody", "tr", "th", "td", "code", "ul", "li"}, source


@pytest.mark.parametrize(
    "latex",
    [
        r"\{a\}_{i} * \{b\}_{j} * 5\%",
        r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}\,[x](y) <b> |z|",
        latex_text("a_b $5 <i> *x* `y` \\"),
    ],
)
def test_github_passes_a_formula_on_unchanged(latex):
    formula = portable(latex, False)
    read = html.unescape(READERS["GitHub"](f"${formula}$")).removeprefix("<p>").removesuffix("</p>\n")
    assert read == f"${formula}$"
