"""A course's own words, such as "instance" for "example", put into the wording of a kind's template."""

import re
from collections.abc import Callable, Mapping

from jinja2 import nodes

from mlreport.document.values import plural_of

_KEY_FILTERS = ("ask", "attr", "groupby", "map", "reject", "rejectattr", "select", "selectattr")


def rewording(vocabulary: Mapping[str, str]) -> Callable[[str], str]:
    """What puts the course's words into a text. Plurals, capitals and "a" or "an" follow."""
    if not vocabulary:
        return str
    words = {plural_of(old.lower()): plural_of(new) for old, new in vocabulary.items()}
    words |= {old.lower(): new for old, new in vocabulary.items()}
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    pattern = re.compile(rf"(?i)\bfor example\b|(?<![\w#\\])(?<!::: )(?:(an?)(\s+))?({choices})\b")

    def replace(match: re.Match[str]) -> str:
        article, space, old = match.groups("")
        if not old:
            return match[0]
        new = words[old.lower()]
        article = article[:1] + "n" * bool(article and re.match("(?i)[aeio]|u(?!ni|s)", new))
        return article + space + (new[0].upper() + new[1:] if old[0].isupper() else new)

    return lambda text: pattern.sub(replace, text)


def reword(template: nodes.Template, vocabulary: Mapping[str, str]) -> None:
    """Values, names and keys are left alone."""
    reworded = rewording(vocabulary)

    def visit(node: nodes.Node) -> None:
        if isinstance(node, nodes.TemplateData):
            node.data = reworded(node.data)
        elif isinstance(node, nodes.Const) and isinstance(node.value, str):
            node.value = reworded(node.value)
        for child in node.iter_child_nodes(exclude=_keys_of(node)):
            visit(child)

    visit(template)


def _keys_of(node: nodes.Node) -> tuple[str, ...]:
    """The fields of a node in which a string is a key to look up or compare, and not wording."""
    if isinstance(node, nodes.Filter) and node.name in _KEY_FILTERS:
        return ("args", "kwargs")
    if isinstance(node, nodes.Keyword):
        return ("value",) if node.key == "attribute" else ()
    if isinstance(node, nodes.Compare):
        return ("expr", "ops")
    return ("key", "template", "arg")
