import io
import random
import re

import pytest
from harness import pdf_text, png, words
from pypdf import PdfReader


def test_values_in_prose_formulas_and_tables(course):
    course.guide("""
        # Week 8
        Accuracy {{ one_epoch.accuracy_after }} or {{ one_epoch.accuracy_after | percent }}, from {{ one_epoch.given.weights }}
        at {{ one_epoch.learning_rate }} on {{ one_epoch.data.count }} rows: $\\theta_1 = \\val{one_epoch.weights[1]}$.

        | a | b |
        |---|---|
        | $P(x|y)$ | {{ (one_epoch.accuracy_after - one_epoch.accuracy_before) | places(2) }} |
    """)
    site = course.build()
    page = words(site["g.html"])
    assert "Accuracy 2/3 or 66.7%, from (0.2, −0.4, 0.1) at 0.2 on 3 rows" in page
    assert "=−0.2" in page
    assert "0.33" in page
    assert "Accuracy 2/3 or 66.7%" in pdf_text(site["g.pdf"])


def test_maths_code_and_prices_are_untouched(course):
    page = course.guide(
        "$\\frac{{a+b}}{2}$ {{ one_epoch.updates }} `{% x %} {{ y }}` costs $5 or $10, $x^{{10}}$ \\{{ z }}"
    ).page()
    assert "<mfrac>" in page
    assert "<mn>10</mn>" in page
    assert " 2 {% x %} {{ y }} costs $5 or $10," in words(page)
    assert "{{ z }}" in words(page)


@pytest.mark.parametrize(
    ("guide", "formulas", "shown"),
    [
        ("| Price ($) | Cost ($) |\n|---|---|\n| $5 | $6 |\nTable: Prices.", 0, "Table 1 Prices.Price ($)Cost ($)$5$6"),
        ("5$, 10$ or $5-$10 and the class $$ too", 0, "5$, 10$ or $5-$10 and the class $$ too"),
        ("2$\\times$3 and \\(y\\) and \\val{one_epoch.updates}", 2, "2×3 and y and 2"),
        ("$$\nx\n\n- y\n$$", 1, "x−y"),
        ("Thus $$\nx\n$$\nand $$y$$ or\n$$z$$ and $$w$$", 4, "Thus x and y or z and w"),
        ("- So\n  $$\n  x\n  + y\n  $$", 1, "So x+y"),
        (
            "| Price ($1000s) | Tax ($) |\n|---|---|\n|$2|$y$|\n| $$ | \\(a|b\\) | <!-- c -->",
            2,
            "Price ($1000s)Tax ($)$2y $$a|b",
        ),
        ("It costs $5. Use `df$x`, $| x | < 1$ or $3\\times$3.", 2, "It costs $5. Use df$x, |x|<1 or 3×3."),
        ("\\[ x^2 \\] is in \\[1\\]", 1, "x2 is in [1]"),
        ("$$a\n- b <!-- quokka -->\n$$, so *c*", 1, "a−b, so c"),
        (
            "in --> out\n\n<!-- todo -->\n\n- `k`: `int`: a\n\ntext\n\n    caret:::f(x)",
            0,
            "in --> out k: int: a text caret:::f(x)",
        ),
        ('![a](i.png){width="50%" #f}\n\n[](#f)', 0, "Figure 1 a Figure 1"),
        ("$a = 50% + b$", 1, "a=50%+b"),
        ("a {#\nquokka\n#} {#quokka#}\n\n    <!-- quokka -->\n\nb", 0, "a b"),
        ('![a](i.png "Of $x$"){#f width=50%}\n\n![b](i.png)\nFigure: Two.', 1, "Figure 1 Of x Figure 2 Two."),
        ("# T {#t}\n\n[](#t) [![](i.png)](https://example.org)", 0, "T"),
    ],
)
def test_markdown_as_people_type_it(course, guide, formulas, shown):
    page = course.guide(guide).write("i.png", png()).build()["g.html"].decode()
    article = page[page.index("<article>") : page.index("</article>")]
    assert (article.count("<math"), words(article)) == (formulas, shown)


def test_a_macro_is_the_same_everywhere(course):
    site = course.guide("$\\half{z}$\n\n| a |\n|---|\n| $\\half{z}$ |", "macros: {half: '\\frac{#1}{7}'}").build()
    assert len(re.findall("<mfrac><mi>z</mi><mn>7</mn></mfrac>", site["g.html"].decode())) == 2
    assert pdf_text(site["g.pdf"]).count("7") == 2


def test_numbering_references_footnotes_and_links(course):
    course.guide("""
        # One
        See [](#flow), [](#counts), [](#why), [](#one_epoch.steps) and [](notes/h.md#far).[^n]

        ![A flow](<my images/a b.png> "The flow"){#flow}

        ![Loose](my images\\a b.png)

        | n |
        |---|
        | 1 |

        Table: Counts of $n$. {#counts}

        ::: question Why? {#why}
        Why?
        :::

        {{ one_epoch.tables.steps }}

        ```python
        return 1
        ```

        [^n]: A note.
    """)
    course.write("my images/a b.png", png()).write("notes/h.md", "# Two\n\n### Far away {#far}\n\n[back](../g.md)")
    course.config.write_text(course.config.read_text().replace("[g.md]", "[g.md, notes/h.md]"))
    site = course.build("--book")
    page = site["g.html"].decode()
    for shown in (words(page), pdf_text(site["g.pdf"]), pdf_text(site["book.pdf"])):
        assert "See Figure 1, Table 1, Question 1, Table 2 and Far away in “Two”." in shown
        assert "A note." in shown
    assert 'href="h.html#far"' in page
    assert '<span class="k">return</span>' in page
    assert len(PdfReader(io.BytesIO(site["g.pdf"])).pages[0].images) >= 1
    assert 'rel="prev" href="g.html"' in site["h.html"].decode()
    assert not re.search(r'(href|src)="(/|http)', page)


def test_comments_are_never_published(course):
    course.guide(
        "A <!-- quokka --> b {# quokka #} $x % quokka\n$.\n\n<!--\nquokka\n\n::: solution\nquokka\n:::\n-->\n".replace(
            "\n$.", "\n+1$."
        )
    )
    site = course.build()
    assert not any(b"quokka" in content for content in site.values())
    assert "quokka" not in pdf_text(site["g.pdf"])


AWKWARD = [
    "$",
    "$$",
    "<=50K",
    "<b>&amp;",
    "#let x",
    "*a* _b_",
    "a|b",
    "\\alpha",
    "{{ x }}",
    '"q"',
    "::: solution",
    "@x",
    "[^a]",
]


@pytest.mark.parametrize("seed", range(3))
def test_labels_and_names_stay_text(course, seed):
    one, other, column, title = random.Random(seed).sample(AWKWARD, 4) if seed else ["$", "$$", "<=50K", "#let x"]
    data = {"columns": [column, "y"], "rows": [[0, one], [1, other]]}
    site = course.experiment({"kind": "perceptron", "epochs": 1}, data, title=title).build()
    for shown in (words(site["e.html"]), pdf_text(site["e.pdf"])):
        assert all(text in shown for text in (f"“{one}”", f"“{other}”", column, title))


@pytest.mark.parametrize(
    ("guide", "message"),
    [
        ("a\n\nb\n$\\frac{1}{\\nosuch}$", "g.md:4:"),
        ("a\n\n$$\nx\n\\nosuch\n$$", "g.md:5:"),
        (
            "a\n{{ one_epoch.acuracy_after }}",
            "g.md:2: there is no `acuracy_after` here\n  hint: did you mean `accuracy_after`?",
        ),
        ("{{ one_epok }}", "did you mean `one_epoch`?"),
        ("{{ one_epoch.weights[3] }}", "no item `3`"),
        ("{{ one_epoch.updates", "never closed"),
        ("{{ one_epoch.updates 3 }}", "g.md:1:"),
        ("{{ 1 / 0 }}", "g.md:1:"),
        ("See {{ one_epoch }} here", "cannot stand in a sentence"),
        ("{{ one_epoch.__class__ }}", "there is no `__class__`"),
        ("{{ ''.join('a') }}", "g.md:1:"),
        ("{{ range(9) }}", "g.md:1:"),
        ("{{ 'a' * 10000000000 }}", "needs a number"),
        ("{{ 9 ** 9 ** 9 ** 9 }}", "g.md:1:"),
        ("{{ 'a' | attr('upper') }}", "g.md:1:"),
        ("[a](#nowhere)", "nothing named `#nowhere`"),
        ("[a](other.md)", "not one of the course's guides"),
        ("[a](config.yaml)", "never published"),
        ("![a](../outside.png)", "outside the course's folder"),
        ("[a](../outside.png)", "outside the course's folder"),
        ("![a](shortcut.png)", "outside the course's folder"),
        ("![a](https://example.org/a.png)", "must be a file in the course"),
        ("a\n\n![a](broken.png)", "g.md:3:"),
        ("a\n\n$$\nx", "g.md:3: this `$$` has no partner"),
        ("Thus $$\nx\n=\ny\n$$", "g.md:1: this `$$` has no partner"),
        ("a\n\n\\[\nx", "g.md:3: this `\\[` has no partner"),
        ("a\n\n\U0010fffd", "g.md:3: no font has"),
        ("$n % 2 = 0$", "would hide the rest"),
        ("a[^gone]", "no footnote `gone`"),
        ("| a |\n|---|\n| 1 | 2 |", "g.md:3: this row has more cells"),
        ("## A {#x}\n\n## B {#x}", "on lines 1 and 3"),
        ("> " * 100 + "deep", "nested more than"),
        ("a <!-- secret\n\nmore -->", "comment is not closed"),
    ],
)
def test_faults_in_a_guide(course, guide, message):
    (course.root.parent / "outside.png").write_bytes(png())
    (course.root / "shortcut.png").symlink_to(course.root.parent / "outside.png")
    assert message in course.guide(guide).write("broken.png", png()[:40]).fault()


def test_paper_heads_bookmarks_and_repeated_headers(course):
    rows = "".join(f"| {n} |\n" for n in range(80))
    site = course.guide(f"# Title\n\n## Section\n\n| Heading |\n|---|\n{rows}", "paper: letter").build()
    pdf = PdfReader(io.BytesIO(site["g.pdf"]))
    assert (pdf.pages[0].mediabox.width, pdf.pages[0].mediabox.height) == (612, 792)
    assert [mark.title for mark in pdf.outline] == ["Section"]
    assert all(
        text in pdf.pages[1].extract_text()
        for text in ("Heading", "Title", "Machine Learning", f"2 / {len(pdf.pages)}")
    )


def test_a_course_changes_words_templates_and_looks(course):
    course.guide("::: question\nA\n:::\n\n{{ one_epoch }}")
    course.write("templates/words.yaml", "question: Aufgabe {number}").write("templates/custom.css", "p { color: red }")
    course.write("templates/footer.html", "Fußzeile").write("templates/logo.png", png())
    course.write("templates/kinds/perceptron.md", "Es gab {{ r.updates }} Schritte.")
    site = course.build()
    for shown in (words(site["g.html"]), pdf_text(site["g.pdf"])):
        assert "Aufgabe 1" in shown
        assert "Es gab 2 Schritte." in shown
    assert all(part in site["index.html"].decode() for part in ("Fußzeile", "assets/custom.css", "assets/logo.png"))
    assert (
        "templates/kinds/perceptron.md:2:"
        in course.write("templates/kinds/perceptron.md", "a\n{{ r.nothing }}").fault()
    )
