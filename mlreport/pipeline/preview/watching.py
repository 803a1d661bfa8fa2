"""Noticing a save. A build says which few files it read, so polling them is cheap, and works on any kind of disk."""

import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from mlreport.base.files import Files, Stamp, digest, stamp
from mlreport.pipeline.folders.publish import MANIFEST


def stamps(root: Path, names: Iterable[str]) -> dict[str, Stamp]:
    return {name: stamp(os.path.join(root, name)) for name in names}


def is_half_saved(before: Files, now: Files) -> bool:
    """Whether a build found a file newly empty or missing, which is how many editors start to save."""
    nothing = ("", digest(b""))
    return any(held in nothing and before.seen.get(name, "") not in nothing for name, held in now.seen.items())


def course_files(root: Path) -> Iterator[str]:
    """All that the author keeps in the course's folder: not hidden files, environments or what mlreport wrote."""
    for folder, inner, names in os.walk(root):
        if Path(folder) != root and ("pyvenv.cfg" in names or MANIFEST in names):
            inner.clear()
            continue
        inner[:] = [name for name in inner if not name.startswith((".", "__pycache__", "node_modules"))]
        yield from (os.path.relpath(os.path.join(folder, name), root) for name in names if not name.startswith("."))


def code_saved_since(root: Path, moment: int) -> bool:
    """A build that is still running has not yet said which of the course's modules it uses."""
    sources = stamps(root, (name for name in course_files(root) if name.endswith(".py")))
    return any(one and moment < one[0] <= time.time_ns() for one in sources.values())
