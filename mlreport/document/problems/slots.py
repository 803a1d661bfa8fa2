"""The values that a kind's template prints. Each leaves a placeholder, which is filled once the Markdown is parsed."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from jinja2 import Undefined
from markupsafe import Markup

from mlreport.base.faults import Fault
from mlreport.base.language import has_comma, list_separator
from mlreport.base.numbers import Shown, Typed
from mlreport.document.frames import add_frames, without_frames
from mlreport.document.markdown.parse import SLOT
from mlreport.document.problems.secrecy import FLAG
from mlreport.document.tree import Node
from mlreport.document.values import Display
from mlreport.figures import marks

PLACEHOLDER = re.compile(rf"\{{\{{{SLOT}(\d+)\}}\}}")


class Slots:
    def __init__(self, display: Display, source: str = "", with_frames: bool = False) -> None:
        self.display, self.source, self.with_frames = display, source, with_frames
        self.held: list[Any] = []
        self._givens: dict[tuple[int, int], Markup] = {}  # a long table holds the same numbers many times over
        self.loose_flags = ""  # of secrets that were made into plain text; they go with the next thing printed

    def hold(self, value: Any) -> Markup:
        flags, self.loose_flags = self.loose_flags, ""
        markup = self._markup(value)
        return Markup(flags) + markup if flags else markup

    def _markup(self, value: Any) -> Markup:
        if isinstance(value, Markup):  # the template's own words, from a macro or a block
            return value
        if type(value) is not Typed:
            return self._placeholder(value)
        if (ratio := value.as_integer_ratio()) not in self._givens:
            self._givens[ratio] = self._placeholder(value)
        return self._givens[ratio]

    def _placeholder(self, value: Any) -> Markup:
        return Markup(self._next_slot(value if isinstance(value, Node) else self.display.show(value)))

    def _next_slot(self, value: Node | Shown) -> str:
        self.held.append(value)
        return f"{{{{{SLOT}{len(self.held) - 1}}}}}"

    def renumbered(self, source: str) -> str:
        """With its placeholders counted in order, so that problems of one shape have the same Markdown."""
        earlier, self.held = self.held, []
        return PLACEHOLDER.sub(lambda match: self._next_slot(earlier[int(match[1])]), source)

    def look_up(self, expression: str) -> tuple[Any, bool]:
        if not expression.startswith(SLOT):
            raise Fault(f"`{expression}` was not filled in", "in a template, write `{{ r.key }}` in formulas too")
        return self.held[int(expression[1:])], False

    def text(self, *parts: Any) -> str:
        """Values and the template's words as plain text, for labels and alt text."""
        self.loose_flags += "".join(
            flag[0] for part in parts if isinstance(part, Markup) for flag in FLAG.finditer(part)
        )
        return "".join(
            self._words(part) if isinstance(part, Markup) else self.display.show(part).text for part in parts
        )

    def _words(self, markup: Markup) -> str:
        words = " ".join(FLAG.sub("", str(markup)).split())
        return PLACEHOLDER.sub(lambda match: self.held[int(match[1])].text, words)

    def join(self, items: Iterable[Any], between: str = ", ", last: str | None = None) -> Markup:
        """The items with the template's own text between them, and `last` before the last."""
        held = [str(self.hold(item)) for item in items]
        if (
            between == ", "
            and has_comma(self.display.words)
            and re.search(r"\d,\d", self._words(Markup("".join(held))))
        ):
            between = list_separator(self.display.words)
        if last is not None and len(held) > 1:
            held[-2:] = [held[-2] + last + held[-1]]
        return Markup(between.join(held))

    def figure(
        self,
        *panels: Any,
        caller: Callable[[], Markup],
        frames: Iterable[Any] | bool = False,
        label: Callable[[Any], Any] = lambda frame: frame,
        table: str = "",
        lines: Iterable[Any] = (),
        line: Callable[[Any], Any] = lambda line: line,
        film: Any = None,
    ) -> Markup:
        """`{% call figure(panel, …) %}alt text{% endcall %}`. The other arguments are for a sequence."""
        alt = self.text(caller())
        figure = Node("figure", self._images(panels, alt))
        if frames and self.with_frames:
            labels = [] if frames is True else [self.text(label(frame)) for frame in frames]
            film = self._images([film], alt)[0] if film else None
            add_frames(figure, labels, table, [self.text(line(one)) for one in lines], film)
        return Markup("\n") + self.hold(figure) + Markup("\n\n")

    def _images(self, panels: Any, alt: str) -> list[Node]:
        numbers = {"decimal_mark": self.display.words["decimal_mark"]}
        kept = [panel if self.with_frames else without_frames(panel) for panel in marks.panels_of(panels)]
        labelled = [self._with_plain_labels(panel) | numbers for panel in kept]
        return [
            Node("image", attrs={"panel": panel, "alt": alt if index == 0 else panel.get("title") or alt})
            for index, panel in enumerate(labelled)
        ]

    def _with_plain_labels(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {key: self._with_plain_labels(item, key) for key, item in value.items()}
        if isinstance(value, list):
            return [self._with_plain_labels(item, key) for item in value] if key in ("marks", "names") else value
        is_label = key in ("label", "text", "title", "names") and value is not None
        return self.text(value) if is_label or isinstance(value, Shown | Undefined) else value
