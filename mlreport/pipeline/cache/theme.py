"""The course's theme as a step sees it. The parts that it looks up are noted, and it is redone only if those change."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from mlreport.base.files import Files, digest
from mlreport.pipeline.cache.store import Store

WHOLE = ""


def load_theme(files: Files, store: Store, name: str) -> Mapping[str, Any]:
    theme = json.loads(store.get(name))
    return _Watched(theme | {"macros": _Watched(theme["macros"], files, "macros/")}, files, "")


class _Watched(Mapping[str, Any]):
    def __init__(self, values: dict[str, Any], files: Files, prefix: str) -> None:
        self._values, self._looked_up, self._prefix = values, files.theme_parts, prefix

    def __getitem__(self, key: str) -> Any:
        self._looked_up.add(self._prefix + key)
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        self._looked_up.add(WHOLE)
        return iter(self._values)

    def __len__(self) -> int:
        return len(list(iter(self)))


def part_digests(content: bytes) -> dict[str, str]:
    """What each part of a stored theme holds. Macros count one by one."""
    theme = json.loads(content)
    macros = {f"macros/{name}": body for name, body in theme.pop("macros").items()}
    return {name: digest(json.dumps(part).encode()) for name, part in (theme | macros).items()} | {
        WHOLE: digest(content)
    }
