"""YAML as text. Scalars stay as they were typed, for a schema to interpret, and every key keeps its line."""

import re
from typing import Any

import yaml

from mlreport.base.faults import Fault, Key, at, raise_all

MAX_DEPTH = 30
MAX_VALUES = 500_000  # counted with aliases written out
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_yaml(text: str, file: str) -> tuple[Any, dict[Key, int]]:
    """The data, and the line of each path in it."""
    with at(file):
        try:
            _check_depth(text)
            root = yaml.compose(text, _LOADER)
        except yaml.YAMLError as error:
            raise _syntax_fault(error, text) from None
        reader = _Reader()
        data = reader.value(root, ()) if root else {}
        raise_all(reader.faults)
        return data, reader.lines


def _check_depth(text: str) -> None:
    depth = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise Fault(f"this is nested more than {MAX_DEPTH} deep", "flatten it", line=_line(event))


def _line(node: Any) -> int:
    return node.start_mark.line + 1


def _syntax_fault(error: Any, text: str) -> Fault:
    if not hasattr(error, "problem_mark"):
        line = text.encode().count(b"\n", 0, error.position) + 1
        return Fault("there is a control character here", "delete it, and save the file as UTF-8", line=line)
    line, problem = error.problem_mark.line + 1, error.problem or ""
    hint = "check the indentation and brackets, and put text that holds `:`, `#` or `{` in single quotes"
    if "escape" in problem or "hexdecimal" in problem:
        hint = "put LaTeX and Windows paths in single quotes, where a backslash is just a backslash"
    elif "\t" in "".join(text.split("\n")[line - 1 : line]):
        hint = "indent with spaces, not tabs"
    elif error.context_mark and re.search("flow|quoted|simple key", error.context or ""):
        line = error.context_mark.line + 1
    return Fault(f"this is not valid YAML: {problem}", hint, line=line)


class _Reader:
    def __init__(self) -> None:
        self.lines: dict[Key, int] = {}
        self.faults: list[Fault] = []
        self.count = 0

    def value(self, node: Any, path: Key) -> Any:
        self.lines.setdefault(path, _line(node))
        self._count(node, len(path), 1 + len(node.value) // 100 if isinstance(node, yaml.ScalarNode) else 1)
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item, (*path, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            pairs = self._pairs(node, len(path))
            self.lines.update({(*path, name): _line(key) for name, (key, _) in pairs.items()})
            return {name: self.value(item, (*path, name)) for name, (_, item) in pairs.items()}
        if node.style == '"' and re.search(
            r"[\x00-\x09\x0b-\x1f\x85]\S|\n(abla|u|e|eq|eg|ot|otin|orm|ewline)\b", node.value
        ):
            cause = "in double quotes a backslash makes a control character: `\\theta` begins with a tab"
            self.faults.append(Fault(cause, "use single quotes, or none", line=_line(node)))
        return node.value

    def _count(self, node: Any, depth: int, size: int) -> None:
        self.count += size
        if self.count > MAX_VALUES or depth > MAX_DEPTH:
            cause = f"with its aliases written out, the file passes {MAX_VALUES:,} values or {MAX_DEPTH} levels"
            raise Fault(cause, "use fewer aliases, and keep large tables in data files", line=_line(node))

    def _pairs(self, node: Any, depth: int) -> dict[str, tuple[Any, Any]]:
        """A mapping's entries. Its own override those that it merges with `<<`, but not each other."""
        self._count(node, depth, len(node.value))
        own: dict[str, tuple[Any, Any]] = {}
        merged: dict[str, tuple[Any, Any]] = {}
        for key, item in node.value:
            sources = item.value if isinstance(item, yaml.SequenceNode) else [item]
            if not isinstance(key, yaml.ScalarNode):
                self.faults.append(Fault("a key should be a name", "put braces in single quotes", line=_line(key)))
            elif key.value == "<<" and all(isinstance(source, yaml.MappingNode) for source in sources):
                for source in sources:
                    merged = self._pairs(source, depth + 1) | merged
            elif key.value in own:
                cause = f"`{key.value}` is given twice, on lines {_line(own[key.value][0])} and {_line(key)}"
                self.faults.append(Fault(cause, "rename or remove one of them", line=_line(key)))
            else:
                own[key.value] = (key, item)
        return merged | own
