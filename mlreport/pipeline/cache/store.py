"""The cache on disk: files named by a digest, which is checked on every read. Nothing in it is ever run."""

import contextlib
import json
import os
import re
from pathlib import Path
from typing import Any

from mlreport.base.files import digest

FOLDER = ".mlreport"
BUILDS_KEPT = 2  # of each flavour, so that undoing an edit is free
FLAVOURS_KEPT = 6
_OURS = re.compile(r"[0-9a-f]{32}(\.\d+)?")


class Damaged(Exception):
    """Something that an entry refers to is missing or has changed."""


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.added: set[str] = set()

    def put(self, content: bytes) -> str:
        """Keep some bytes, and return the name by which to get them."""
        name = digest(content)
        if self._read(name) != content:
            self._write(name, content)
        self.added.add(name)
        return name

    def get(self, name: str) -> bytes:
        content = self._read(name) if _OURS.fullmatch(name) else None
        if content is None or digest(content) != name:
            raise Damaged(name)
        return content

    def entry(self, key: str) -> Any:
        content = self._read(key) or b""
        return json.loads(content[32:]) if content[:32] == digest(key.encode() + content[32:]).encode() else None

    def set_entry(self, key: str, entry: Any) -> None:
        content = json.dumps(entry).encode()
        self._write(key, digest(key.encode() + content).encode() + content)

    def tidy(self, flavour: str, used: set[str]) -> None:
        """Delete whatever the last few builds did not use."""
        key = digest(b"recent")
        recent = self.entry(key) or {}
        recent[flavour] = [" ".join(sorted(used)), *recent.pop(flavour, [])][:BUILDS_KEPT]
        recent = dict(list(recent.items())[-FLAVOURS_KEPT:])
        self.set_entry(key, recent)
        kept = {key, *(name for builds in recent.values() for names in builds for name in names.split())}
        for name in set(os.listdir(self.folder)) - kept:
            if _OURS.fullmatch(name):
                with contextlib.suppress(OSError):
                    (self.folder / name).unlink()

    def _read(self, name: str) -> bytes | None:
        try:
            with open(os.path.join(self.folder, name), "rb") as file:
                return file.read()
        except OSError:
            return None

    def _write(self, name: str, content: bytes) -> None:
        if not (self.folder / ".gitignore").exists():  # it holds solutions, and so must not be committed
            self.folder.mkdir(exist_ok=True)
            (self.folder / ".gitignore").write_text("*\n")
        draft = self.folder / f"{name}.{os.getpid()}"
        draft.write_bytes(content)
        with contextlib.suppress(FileNotFoundError):  # another process has tidied it away, which a later read finds
            draft.replace(self.folder / name)


class MemoryStore(Store):
    """For a document that is made once, in this process."""

    def __init__(self) -> None:
        super().__init__(Path())
        self._contents: dict[str, bytes] = {}

    def _read(self, name: str) -> bytes | None:
        return self._contents.get(name)

    def _write(self, name: str, content: bytes) -> None:
        self._contents[name] = content
