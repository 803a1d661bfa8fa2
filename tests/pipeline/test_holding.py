"""A held guide fails closed: on markup that other tools hide, and on experiments that another guide gives away."""

import pytest
from harness import TOY, words

HELD = "solutions: hidden"
FOLDS = [
    '??? success "Working"\n    quokka',
    '???+ note\n\n    quokka',
    '!!! question\n\n    Why?\n\n    ??? tip "Peek"\n\n        quokka',
    '- item\n  ??? note\n      quokka',
    '=== "Lösung"\n    quokka',
    "> [!success]- Peek\n> quokka",
    "> > [!faq]+\n> > quokka",
    "<details><summary>Peek</summary>\nquokka\n</details>",
    '::: {.callout-note collapse="true"}\nquokka\n:::',
    '::: {.callout-tip collapse=false title="quokka"}\na\n:::',
    '::: {#fig-a collapse="true"}\nquokka\n:::',
    '::: panel-tabset\n## A\nquokka\n:::',
    ':::spoiler\nquokka\n:::',
    ':::{dropdown} Peek\nquokka\n:::',
    '::: {.solution}\nquokka\n:::',
    '!!! solution\n    quokka',
    '> [!solution]\n> quokka',
    '> [!tip]- Peek\nquokka, lazily',
    '??? note\n    a\n\n\n\n    quokka',
    '1. Why? <details><summary>quokka</summary>a</details> So.',
    '<DETAILS\n  open>\n\n- quokka\n</DETAILS>',
    '<details>\n<details>a</details>\n\nquokka\n</details>',
    '- a\n\n  ::: {.callout-note collapse="true"}\n  quokka\n  :::',
    '::: peek\nquokka\n:::',
]  # fmt: skip
HIDDEN_ELSEWHERE = [
    "/// details | Peek\nquokka\n///",
    "> [!TIP] Answer\n> quokka",
    "a %% quokka %% b",
    "%%\nquokka\n\n%%",
    "% quokka",
    "It costs $5 <span hidden>quokka</span>",
    '<div style="display: none">quokka</div>',
    "<p class=sr-only>quokka</p>",
    '<font color="white">quokka</font>',
    "<template>quokka</template>",
    '<div id="key">quokka</div>',
    "<input type=hidden value=quokka>",
    "<Reveal>\n\nquokka\n\n</Reveal>",
    '<TabItem value="b">quokka',
    "| a |\n|---|\n| <span hidden>quokka</span> |",
    "a[^n]\n\n[^n]: %% quokka %%",
    "::: question Why? %% quokka %%\nq\n:::",
    "```{toggle}\nquokka\n```",
    "~~~{dropdown} Peek\nquokka\n~~~",
    "```{admonition} Peek\n:class: dropdown\nquokka\n```",
    "```{code-cell} python\nquokka\n```",
    "```{r, echo=FALSE}\nquokka\n```",
    "```{python}\n#| code-fold: true\nquokka\n```",
    "```{=html}\nquokka\n```",
    "```ad-note\ncollapse: true\nquokka\n```",
    "```spoiler\nquokka\n```",
    "```python\nx = quokka # SOLUTION\n```",
    '`r hide("Peek")`\n\nquokka',
    "{% comment %}\nquokka\n{% endcomment %}",
    "a {%- capture x -%} quokka",
    "quokka\n{: .spoiler}",
    "[quokka]{.content-hidden}",
    "## Peek {.tabset}\n\nquokka",
    '## Peek {visibility="hidden"}\n\nquokka',
    "{/* quokka */}",
    "{>> quokka <<}",
    ".. only:: staff\n\n   quokka",
    "+++ Peek\nquokka\n+++",
    "\\ifprintanswers quokka \\fi",
    "\\fillin[quokka]",
    "\\sol{quokka}",
    "\\CorrectChoice quokka",
    "$\\color{white}{quokka}$",
    "It is ||quokka||.",
    "It is >!quokka!<.",
    ">! quokka",
    '[details="Peek"]\nquokka\n[/details]',
    "<!-- begin key -->\n\nquokka\n\n<!-- end key -->",
    "text\n[//]: # (quokka)",
    "a\n\n---\nkey: quokka\n---",
    '::: {.callout-tip title="Solution"}\nquokka\n:::',
    '::: {.callout-note style="color: white"}\nquokka\n:::',
    '[quokka]{style="opacity: 0"}',
    '??? "Peek"\n    quokka',
    '[!tip]- Peek\nquokka',
    '    <details>quokka</details>',
    'It is ||42||, quokka.',
    '<details>a</details> <b class=key>quokka</b>',
]  # fmt: skip


@pytest.mark.parametrize("markup", FOLDS)
def test_a_fold_is_held_with_the_solutions(course, markup):
    guide, blocks = f"# Week\n\n{markup}\n\nThe end.", "blocks: {peek: {label: Peek, folded: true}}\n"
    held = course.guide(guide, blocks + HELD).build("--format", "html")
    assert not any(b"quokka" in content for content in held.values())
    assert "The end." in words(held["g.html"])
    assert "quokka" in words(course.guide(guide, blocks).page())


@pytest.mark.parametrize(
    "markup",
    [
        "<details>\nquokka",
        "<details foo>\nquokka\n</details>",
        "- <details>\n\nquokka\n\n</details>",
        "| a |\n|---|\n| <details>quokka</details> |",
        "**<details>quokka</details>**",
        "<summary>Peek</summary>\nquokka",
        "??? note\n  quokka",
        "> [!tip]- Peek\n\nquokka",
        "::: {.callout-note colapse=true}\nquokka\n:::",
        ":::{note}\n:class: dropdown\nquokka\n:::",
        "::: {.content-hidden when-profile=student}\nquokka\n:::",
        "a[^n]\n\n<details>\n\nb\n\n[^n]: quokka\n\n</details>",
    ],
)
def test_a_fold_that_is_not_quite_one_stops_the_build(course, markup):
    assert "g.md:" in course.guide(markup, HELD).fault("build")
    assert not course.site.exists()


@pytest.mark.parametrize("markup", HIDDEN_ELSEWHERE)
def test_what_else_another_tool_hides_stops_a_held_guide(course, markup):
    assert "mlreport would show students" in course.guide(f"# Week\n\n{markup}", HELD).fault("build")
    assert not course.site.exists()


@pytest.mark.parametrize(
    "markup",
    ["{::comment}\nquokka\n{:/}", "{{< details >}}\nquokka", "{{% expand %}}\nquokka", ":::secret\nquokka\n:::"],
)
def test_shortcodes_and_unknown_blocks_stop_any_guide(course, markup):
    assert "g.md:1:" in course.guide(markup).fault("build")


def test_the_fault_is_at_its_line_and_stops_sheets_too(course):
    course.guide("{{ one_epoch }}\n\nSome `code\nspan` and\n%% quokka %%")
    assert course.fault("sheets", "g", "--count", "1").startswith("g.md:5: this is a comment of Obsidian")


def test_a_courses_own_template_is_checked_too(course):
    course.write("templates/kinds/perceptron.md", "::: question\nWhy?\n<p class=key>quokka</p>\n:::\n")
    assert "quokka" in course.guide("{{ one_epoch }}").page()
    assert course.guide("{{ one_epoch }}", HELD).fault().startswith("templates/kinds/perceptron.md:3: another tool")


def test_the_same_markup_is_held_inside_a_solution(course):
    page = course.guide("::: solution\n<details>quokka</details>\n\n??? note\n    quokka\n:::", HELD).page()
    assert "quokka" not in page


def test_ordinary_text_passes_in_a_held_guide(course):
    guide = """
        Why??? Half, or 50%, of `<details>` and `%% a %%` has $||w||$, \\%\\% and a<b and c>d, <unk>, x<sub>1</sub><br>.
        The set {1, 2}, \\emph{this}, [a link](https://example.org/a%20b) and n>!m... <!-- %% a note %% -->

        > [!NOTE]
        > Visible anywhere.

        Title
        ===

        | a | b | c | d | e |
        |---|---|---|---|---|
        | 1 || 2 || 3 |

        ```python title="a.py"
        %%time
        x = a || b || c  # <details>
        ```

        ::: {.callout-tip #tip-a title="Norms"}
        ## Both ||w|| and ||Ax - b|| {.unnumbered}
        [Marked]{.mark}, and $ \\eta $.
        :::

        ---

        Note: the end.
    """
    assert "the end" in course.guide(guide, HELD).page()


def test_a_phantom_keeps_its_room_and_loses_its_text(course):
    page = course.guide("$x = \\underline{\\phantom{4217}} + 35$", HELD).page()
    assert "4217" not in page
    assert "<mn>0000</mn>" in page
    assert "<mn>35</mn>" in page


def two_guides(course, shown, held="{{ one_epoch }}", entry="", until="hidden"):
    guides = f"guides: [{{file: open.md, {entry}}}, {{file: held.md, solutions: {until}}}]"
    return course.write("config.yaml", TOY + guides).write("open.md", f"# Open\n\n{shown}").write("held.md", held)


@pytest.mark.parametrize(
    "shown",
    [
        "{{ one_epoch }}",
        "{{ one_epoch.questions.trace }}",
        "{{ one_epoch.tables.steps }}",
        "{{ one_epoch.figures.epochs }}",
        "{{ one_epoch.updates }}",
        "$\\val{1 + one_epoch['updates']}$",
    ],
)
def test_a_released_guide_cannot_give_away_a_held_experiment(course, shown):
    fault = two_guides(course, shown).fault("build")
    assert fault.startswith("open.md:3: this publishes answers to `one_epoch` while `held` holds them back")
    assert "`reveals: [one_epoch]`" in fault
    assert not course.site.exists()


def test_a_question_in_the_authors_own_words_sets_its_experiment(course):
    held = "::: question\nHow many?\n:::\n::: solution\n{{ one_epoch.updates }}\n:::"
    assert "holds them back" in two_guides(course, "{{ one_epoch.questions.trace }}", held).fault("build")


def test_the_author_may_mean_it(course):
    assert "It made 2" in two_guides(course, "It made {{ one_epoch.updates }}", entry="reveals: one_epoch").page("open")
    assert "did you mean `one_epoch`?" in two_guides(course, "a", entry="reveals: [one_epok]").fault()


def test_givens_give_nothing_away(course):
    two_guides(course, "{{ one_epoch.setup }}\n\n{{ one_epoch.learning_rate }}").page("open")
    two_guides(course, "{{ one_epoch.updates }}", held="Last week it made {{ one_epoch.updates | given }}.").page(
        "open"
    )


def test_a_clash_of_dates_is_found_before_the_day(course):
    shown = "{{ one_epoch.questions.trace }}"
    assert "would publish" in two_guides(course, shown, entry="solutions: 2998-01-01", until="2999-01-01").fault()
    two_guides(course, shown, entry="solutions: 2999-01-01", until="2999-01-01").page("open")
