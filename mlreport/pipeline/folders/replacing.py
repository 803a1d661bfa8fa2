"""Replacing several files of a folder: all of them, or none."""

import shutil
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mlreport.base.faults import Fault

DRAFT = ".mlreport-draft"


class _Change:
    """One file's replacement or, with no content, its removal: got ready beforehand, and possible to undo."""

    def __init__(self, path: Path, draft: Path, content: bytes | None) -> None:
        self.path, self.draft, self.backup = path, draft, draft.with_suffix(".old")
        if content is not None:
            draft.write_bytes(content)
        if path.is_file():
            self.backup.write_bytes(path.read_bytes())

    def apply(self) -> None:
        if self.draft.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.draft.replace(self.path)
        else:
            self.path.unlink()

    def undo(self) -> None:
        if self.backup.exists():
            self.backup.replace(self.path)
        else:
            self.path.unlink()


def replace_all(folder: Path, contents: Iterable[tuple[str, bytes | None]]) -> None:
    """Make every change, in order, or none."""
    with _drafts(folder) as drafts:
        changes = [_Change(folder / name, drafts / str(n), content) for n, (name, content) in enumerate(contents)]
        with _uninterrupted():
            for count, change in enumerate(changes):
                try:
                    change.apply()
                except OSError as error:
                    for done in reversed(changes[:count]):
                        done.undo()
                    raise cannot_replace(change.path, error) from None


def cannot_replace(path: Path, error: OSError) -> Fault:
    hint = "close any program that has it open, such as a PDF viewer, and check its permissions"
    return Fault(f"this cannot be replaced: {error.strerror}", hint, file=str(path.absolute()))


@contextmanager
def _drafts(folder: Path) -> Iterator[Path]:
    drafts = folder / DRAFT
    try:
        shutil.rmtree(drafts, ignore_errors=True)  # a build that was killed may have left some
        drafts.mkdir(parents=True)
        yield drafts
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C and termination for the moment that the renames take."""
    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    heard: list[int] = []
    handlers = {number: signal.signal(number, lambda got, _: heard.append(got)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if heard:
            signal.raise_signal(heard[0])
