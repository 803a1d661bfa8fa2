"""One process at a time in a folder."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from mlreport.base.files import digest


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait until no other mlreport is at work in a folder.

    SQLite's lock is portable and ends with its process, and loading it takes an eighth of the time of `filelock`.
    """
    name = digest(os.fsencode(Path.home() / "-") + os.fsencode(folder.resolve()))
    path = Path(tempfile.gettempdir(), f"mlreport-{name}.lock")
    held = removed = False
    try:
        while not held:  # in short waits, so that Ctrl-C is heard
            with open(path, "ab") as file, closing(sqlite3.connect(path, timeout=0.2, isolation_level=None)) as lock:
                held = _acquire(lock, path, file.fileno())
                if held:
                    try:
                        yield
                    finally:
                        removed = _remove(path)
    finally:
        if held and not removed:  # Windows removes a file only once nobody has it open
            _remove(path)


def _acquire(lock: sqlite3.Connection, path: Path, opened: int) -> bool:
    """The last holder removes the file, and a lock on a file that has been removed keeps nobody out."""
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY and _is_at(path, opened):
            raise
        return False
    return _is_at(path, opened)


def _is_at(path: Path, opened: int) -> bool:
    with suppress(FileNotFoundError):
        return os.path.samestat(os.fstat(opened), path.stat())
    return False


def _remove(path: Path) -> bool:
    with suppress(OSError):
        path.unlink()
        return True
    return False
