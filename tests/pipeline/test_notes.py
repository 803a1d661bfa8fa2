"""Lecture notes as they are written for Quarto, GitHub and other tools: set properly, or refused at the line."""

import random
import re
from xml.etree import ElementTree

import pytest
import typst
from harness import pdf_text, png, words

HELD = "solutions: hidden\n"
BIB = """
@book{bishop2006, author = {Bishop, Christopher}, title = {Pattern Recognition}, publisher = {Springer}, year = 2006}
@article{mueller, author = {M{\\"u}ller, Ada and Ng, Bo}, title = {Quokkas}, journal = {Fauna}, year = 2001}
"""


def article(page):
    page = page.decode() if isinstance(page, bytes) else page
    return page[page.index("<article>") : page.index("</article>")]


def notes(course, markdown, more=""):
    course.write("config.yaml", f"title: Notes\nguides: [g.md]\n{more}").write("g.md", markdown)
    return course.write("i.png", png()).write("refs.bib", BIB)


def said(page):
    return words(re.sub(r"</(p|summary|li|td|th|dt|h\d|div|figcaption)>", " ", article(page)))


SET = [
    ("::: {.callout-note}\nA\n:::", "Note A", 'class="callout tone-note'),
    (":::: {.callout-warning}\n## Mind $x$\nA\n\n::: tip Inner\nB\n:::\n::::", "Mind x A Inner B", "tone-warning"),
    ("> [!IMPORTANT]\n> A\n> - b", "Important A b", "tone-important"),
    ('!!! example "T"\n\n    A\n\nB', "T A B", "callout"),
    ("- a\n\n  ::: note\n  B\n  :::\n- c", "a Note B c", "callout"),
    ("::: {.column-margin}\nA\n:::", "A", 'class="margin'),
    ("::: {#thm-a}\n## Bayes\nA\n:::\n::: theorem\nB\n:::\n::: proof\nBy @thm-a.\n:::", "Theorem 1 (Bayes). A Theorem 2. B Proof. By Theorem 1.□", 'href="#thm-a"'),
    ("::: hidden\n$$\\def\\R{z}$$\nquokka\n:::\n$\\R$", "z", "<math"),
    ("\\newcommand{\\yi}[1][i]{y_{#1}}\n\n$\\yi - c$, $\\yi[j]$", "yi−c, yj", "<msub>"),
    ("$$a$$ {#eq-a}\n\n$$\nb\n$${#eq-b} so\n@eq-a, \\eqref{eq-b}, \\ref{eq-b}", "a (1) b (2) so Equation 1, (2), 2", 'id="eq-b"'),
    ("\\begin{align}\na &= b \\label{p} \\\\\nc &= d \\label{q}\n\\end{align}\n\n\\eqref{q} $\\overset{\\eqref{p}}{=}$", "a=b(1)c=d(2) (2) =(1)", 'id="q"'),
    ("$$a \\tag{7} \\label{p}$$\n\n\\eqref{p}", "a (7) (7)", "equation"),
    ("$ \\eta $, $k = $ 3, \\\\(w\\\\), $`a_1`$\n\n```math\nz\n```\n\\[\nx\n\\]", "η, k= 3, w, a1 z x", "<math"),
    ("Pay 5 $ or 10 $, US$ 5 and US$ 6, $5, and $\\eta$; C:\\Users\\me, [[1, 2], [3]], @property, a@b", "Pay 5 $ or 10 $, US$ 5 and US$ 6, $5, and η; C:\\Users\\me, [[1, 2], [3]], @property, a@b", "<p>"),
    ("| a | b |\n|---|---|\n| $P(y\\|x)P(x\\|y)$ | $\\|w\\|$ |", "a b P(y|x)P(x|y) ‖w‖", "<table"),
    ("| a |\n|---|\n| $x,\n  y$ |\n| 2 |\n\n: Cap {#tbl-a}\n\n@tbl-a", "Table 1 Cap a x,y 2 Table 1", 'id="tbl-a"'),
    ("a) one\nb) two\n\n   (i) x\n   (ii) y\n\nA. Smith wrote.", "one two x y A. Smith wrote.", 'data-pattern="(i)"'),
    ("| a |\n|---|\n| <ul><li>b</li><li>c</li></ul> $ P(a|b) $ |", "a • b• c P(a|b)", "<br>"),
    ("$ loss = 3 $ but 5 $ = 4 $ or so", "loss=3 but 5 $ = 4 $ or so", "<math"),
    ('```{#lst-a .python filename="a.py"}\nreturn\n```\n@lst-a', "a.py return a.py", '<span class="k">'),
    ("![](https://github.com/me/notes/blob/main/i.png?raw=true)\n\n[![Open](https://example.org/badge.svg)](https://example.org)", "Open", "figures/"),
    ("- [x] a\n- [ ] b", "a b", "checked"),
    ("Bias\n: Error.", "Bias Error.", "<dt>"),
    ("H~2~O, 2^10^, x^2+y^2, ==a==, [b]{.underline}, \\emph{c} --- 1--2 --book", "H2O, 210, x^2+y^2, a, b, c — 1–2 --book", "<mark>"),
    ('<p align="center">\n  <img src="i.png" width="350" alt="A">\n</p>', "", 'alt="A" style="width:50%'),
    ('x<sub>1</sub><br><b onclick="f()">b</b> <kbd>K</kbd> <s> a<b and c>d <unk> </s> <a name="n"></a>[t](#n)', "x1b K <s> a<b and c>d <unk> </s> t", "<sub>1</sub><br><strong>b</strong>"),
    ("<table>\n<tr><th>a<th>b</tr>\n<tr><td>$x$</td></tr>\n</table>\n<ol><li>c<li>d</ol>", "a b x c d", "<thead>"),
    ('<figure>\n<img src="/i.png">\n<figcaption>Cap</figcaption>\n</figure>', "Figure 1 Cap", "<figcaption>"),
    ('<iframe src="https://example.org/d" title="Demo"></iframe>', "Demo", 'href="https://example.org/d"'),
    ("::: {#fig-a layout-ncol=2}\n![L](i.png){#fig-l}\n\n![R](i.png)\n\nBoth\n:::\n\n@fig-l", "(a) L (b) R Figure 1 Both Figure 1(a)", "--columns:2"),
    ('![](i.png){width="45%" fig-align="center"} ![[i.png|140]]', "", "width:20%"),
    ("```pseudocode\n\\begin{algorithm}\\caption{C}\\label{alg-a}\n\\begin{algorithmic}\n\\FOR{$i$ \\TO $n$}\n\\State \\Return \\Call{F}{$x$} \\Comment{c}\n\\ENDFOR\n\\end{algorithmic}\\end{algorithm}\n```\n@alg-a", "Algorithm 1 C 1 for i to n do 2 return F(x) // c 3 end for Algorithm 1", "--depth:1"),
]  # fmt: skip


@pytest.mark.parametrize(("markdown", "shown", "markup"), SET)
def test_each_form_is_set(course, markdown, shown, markup):
    page = notes(course, markdown).page()
    assert said(page) == shown
    assert markup in article(page)


def test_every_form_is_in_the_pdf_too(course):
    names = ["".join(chr(97 + int(digit)) for digit in str(n)) for n in range(len(SET))]
    course.write("config.yaml", f"title: Notes\nguides: [{', '.join(f'g{name}.md' for name in names)}]")
    for name, (markdown, _, _) in zip(names, SET, strict=True):
        course.write(f"g{name}.md", markdown)
    book = pdf_text(course.write("i.png", png()).build("--book", "--format", "pdf")["book.pdf"])
    for shown in (
        "Theorem 1 (Bayes).",
        "By Theorem 1.",
        "Equation 1, (2), 2",
        "a) one b) two",
        "end for",
        "Figure 1(a)",
    ):
        assert shown in book


@pytest.mark.parametrize(
    ("markdown", "hint"),
    [
        ("::: puzzle\nA\n:::", "blocks: {puzzle:"),
        ("\\begin{tikzpicture}\n\n\\draw (0,0);\n\\end{tikzpicture}", "export the picture"),
        ("\\begin{tabular}{c}\na\n\\end{tabular}", "write a table with `|`"),
        ("```mermaid\na --> b\n```", "export the picture"),
        ("```{python}\n1\n```", "just its language"),
        ("It is `r mean(x)`.", "runs no code"),
        ("```{prf:theorem}\nA\n```", "write `::: theorem`"),
        ("See {numref}`a`.", "`@fig-name`"),
        ("(a)=\n## A", "{#name}"),
        ("{{< include a.qmd >}}", "paste the file's text"),
        ("{% include a.html %}", "in Markdown"),
        ("a %% b %%", "<!-- … -->"),
        ("Good :thumbsup:", "emoji itself"),
        ("::: {#refs}\n:::", "leave this guide out"),
        ("#. one", "number its items"),
        ("+---+---+\n", "write a table with `|`"),
        ("<script>\nalert(1)\n\n</script>", "remove it"),
        ("<style>p { color: red }</style>", "custom.css"),
        ('<a href="javascript:f()">a</a>', "link to a page"),
        ("<Tabs>a</Tabs>", "backticks"),
        ("<b>a", "`</b>`"),
        ("So \\alpha is small.", "between `$` and `$`"),
        ("## A {.tabset}", "a heading takes"),
        ("![](i.png){widht=5%}", "it takes"),
        ("See @fig-none.", "{#fig-none}"),
        ("See [@key].", "bibliography: refs.bib"),
        ("See [[Nowhere]].", "g.md"),
        ("$\\eqref{none}$", "check the name"),
        ("\\begin{algorithmic}\\If{a}\\end{algorithmic}", "\\End"),
    ],
)
def test_what_cannot_be_set_is_refused_at_its_line(course, markdown, hint):
    fault = notes(course, f"# T\n\n{markdown}").fault()
    assert re.findall(r"(?m)^g.md:(\d+):", fault) == ["3"]
    assert hint in fault


def test_all_faults_come_in_one_run(course):
    guide = "---\nsolution: x\n---\n::: odd\n$\\nosuch$\n:::\n\n![](gone.png)\n\n@sec-gone, @sec-h\n\n```{r}\n```\n::: note\n"
    course.write("config.yaml", "title: N\nguides: [g.md, h.qmd]").write("g.md", guide)
    fault = course.write("h.qmd", "# H {#sec-h}\n\n[a](g.md#none)").fault()
    places = ["g.md:2", "g.md:4", "g.md:5", "g.md:8", "g.md:10", "g.md:12", "g.md:14", "h.qmd:3"]
    assert set(re.findall(r"(?m)^\w\.q?md:\d+", fault)) == set(places)


def test_chapters_are_numbered_and_refer_to_each_other(course):
    guides = "[{file: index.qmd, name: intro}, b/README.md, {file: c.md, appendix: true}]"
    course.write("config.yaml", f"title: N\nnumbered: true\nguides: {guides}")
    course.write("index.qmd", "# One {#sec-one}\n\n@sec-two, @sec-deep, @eq-b, @sec-c, [[c]].")
    course.write("b/README.md", "# Two {#sec-two}\n## A\n## Aside {-}\n## B\n### C {#sec-deep}\n$$x$$ {#eq-b}")
    course.write("c.md", "---\nauthor: [{name: Ada}, Bo]\nformat: html\n---\n# Last {#sec-c}\n@sec-one")
    site = course.build("--book")
    for shown in (words(site["intro.html"]), pdf_text(site["book.pdf"])):
        assert "Chapter 2, Section 2.2.1, Equation 2.1, Appendix A, c." in shown
    assert said(site["README.html"]) == "2.1 A Aside 2.2 B 2.2.1 C x (2.1)"
    assert 'href="README.html#eq-b"' in site["intro.html"].decode()
    assert "A Last Ada and Bo" in words(site["c.html"])


def test_an_equation_in_a_solution_leaves_the_others_their_numbers(course):
    guide = "::: solution\n$$a$$ {#eq-a}\n:::\n$$b$$ {#eq-b}\n\n@eq-a @eq-b"
    assert said(notes(course, guide).page()) == "Solution a (S1) b (1) Equation S1 Equation 1"
    assert said(notes(course, guide, HELD).page()) == "b (1) (not shown here) Equation 1"


def test_other_tools_settings_are_passed_over_unless_they_may_hold_something_back(course):
    front = "---\nlayout: post\ntags: [a]\nunits: 3\ndate: March 3, 2024\n%s\n---\nquokka"
    assert "3 March 2024" in words(notes(course, front % "toc: true").page())
    assert "g.html" not in notes(course, front % "draft: true").build("--format", "html")
    for setting in ("hide_answers: true", "release: 2999-01-01", "layuot: exam"):
        assert notes(course, front % setting).fault().startswith("g.md:6:")


def test_a_quiz_has_the_notes_in_a_question_but_not_its_folds(course):
    question = "::: question\n::: theorem\nSo.\n:::\n> [!tip]-\n> quokka\n:::\n::: choices\n- [x] a\n- [ ] b\n:::"
    notes(course, question).ok("export", "moodle", "g.md")
    asked = ElementTree.parse(course.root / "banks/moodle.xml").findtext(".//questiontext/text")
    assert "Theorem 1. So." in words(asked)
    assert "quokka" not in asked


def test_a_course_declares_blocks(course):
    blocks = "blocks: {study: {label: Study question, numbered: true}, wrap: }"
    site = notes(course, "::: {.study #s}\nA\n:::\n::: wrap\n[](#s)\n:::", blocks).build()
    for shown in (said(site["g.html"]), pdf_text(site["g.pdf"])):
        assert "Study question 1 A Study question 1" in shown
    assert "of mlreport's own" in notes(course, "a", "blocks: {solution: {label: S}}").fault()


def test_citations(course):
    guide = "@bishop2006 [see @bishop2006, p. 3].\n\n::: solution\n\\citep{mueller}\n:::"
    site = notes(course, guide, "bibliography: refs.bib").build()
    for shown in (said(site["g.html"]), pdf_text(site["g.pdf"])):
        assert "Bishop (2006) (see Bishop, 2006, p. 3). Solution (Müller & Ng, 2001) References" in shown
        assert "Bishop, C. (2006). Pattern Recognition. Springer." in shown
    assert 'href="#ref-mueller"' in site["g.html"].decode()
    held = notes(course, guide, HELD + "bibliography: refs.bib\ncitation_style: ieee").build()
    assert "[1, p. 3]" in said(held["g.html"])
    assert not any(b"Quokkas" in content for content in held.values())
    assert "did you mean `mueller`?" in notes(course, "[@muller]", "bibliography: refs.bib").fault()
    assert "refs.bib:" in course.write("g.md", "[@mueller]").write("refs.bib", BIB + "@book{a, title={").fault()


@pytest.mark.parametrize("macros", ["m.tex", "{yi: ['y^{(#1)}', 1, i], R: '\\mathbb R', note: '#1'}"])
def test_macros_with_optional_arguments(course, macros):
    tex = "\\usepackage{bm} % a\n\\newcommand{\\yi}[1][i]{y^{(#1)}}\n\\def\\R{\\mathbb R}\n\\newcommand\\note[1]{#1}"
    notes(course, "$\\yi - c$, $\\yi[2] \\in \\R$ \\note{*so*}", f"macros: {macros}").write("m.tex", tex)
    assert said(course.page()) == "y(i)−c, y(2)∈ℝ so"


def test_a_macro_that_uses_itself_in_prose_is_refused(course):
    assert (
        "g.md:2:"
        in notes(course, "a\n\\aa{b}", "macros: m.tex").write("m.tex", "\\def\\aa#1{\\aa{#1}\\aa{#1}}").fault()
    )


def test_a_pdf_figure_is_drawn_in_both_formats(course):
    site = notes(course, "![A](f.pdf)").write("f.pdf", typst.compile(b"#circle()")).build()
    assert re.search(r'src="figures/\w+\.svg"', site["g.html"].decode())
    assert "Figure 1" in pdf_text(site["g.pdf"])
    assert "g.md:1: `f.pdf` cannot be read" in course.write("f.pdf", b"%PDF-").fault()


def test_a_qmd_source_is_never_published(course):
    assert "not one of the course's guides" in notes(course, "[a](key.qmd)").write("key.qmd", "quokka").fault()


@pytest.mark.parametrize("seed", range(4))
def test_any_jumble_of_markup_builds_or_is_refused_and_no_tag_gets_through(course, seed):
    rng = random.Random(seed)
    pieces = [piece for markdown, _, _ in SET for piece in re.findall(r"<[^>]*>|[^<\n]+|\n", markdown)]
    pieces += ["<details>", "</details>", "<summary>", "</summary>", "<script>", "<td>", "\n\n", "\n> ", "\n- "] * 4
    for _ in range(25):
        outcome = notes(course, "".join(rng.choices(pieces, k=rng.randint(2, 9)))).call("build", "--format", "html")
        assert outcome.status == 0 or "g.md:" in outcome.err
        assert outcome.status or not re.search("<script|onclick", article((course.site / "g.html").read_text()))
