"""Runs tasks, unless the cache shows that nothing they read has changed; and on all cores where that pays."""

import json
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from mlreport.base.faults import Fault, raise_all
from mlreport.base.files import Files, digest, fingerprint
from mlreport.course.course import locating
from mlreport.pipeline.store import FOLDER, Damaged, Store, program_digest

Task = Callable[..., Any]  # takes Files, a Store and JSON values; returns a JSON value
T = TypeVar("T")


def perform(root: Path, folder: Path, task: Task, args: Sequence[Any]) -> Any:
    """A task's cache entry. If it fails, its value is its fault."""
    files, store = Files(root), Store(folder)
    try:
        value = task(files, store, *args)
    except Fault as fault:
        return {"value": fault, "seen": files.seen}
    return json.loads(json.dumps({"value": value, "seen": files.seen, "made": sorted(store.added)}))


class Runner:
    def __init__(self, config: Path, folder: Path) -> None:
        self.root, self.config = config.parent, config.name
        self.store, self.files = Store(folder), Files(self.root)
        self.trusting = True
        self.used: set[str] = set()
        self.workers: Any = None

    def key(self, *parts: Any) -> str:
        return digest(json.dumps([program_digest(), *parts]).encode())

    def recall(self, key: str) -> Any:
        """The entry under a key, if every file that it read is as it was."""
        entry = self.store.entry(key) if self.trusting else None
        if entry is None or any(self._now(name) != held for name, held in entry["seen"].items()):
            return None
        self.used.update(entry["made"], [key])
        return entry

    def run(self, task: Task, *args: Any) -> Any:
        return self.run_all("", task, [args])[0]

    def run_all(self, doing: str, task: Task, calls: Sequence[Sequence[Any]]) -> list[Any]:
        values = self.attempt_all(doing, task, calls)
        raise_all(value for value in values if isinstance(value, Fault))
        return values

    def attempt_all(self, doing: str, task: Task, calls: Sequence[Sequence[Any]]) -> list[Any]:
        """Each call's value, or its fault."""
        keys = [self.key(task.__module__, task.__name__, *args) for args in calls]
        entries = {key: self.recall(key) for key in keys}
        missing = {key: args for key, args in zip(keys, calls, strict=True) if entries[key] is None}
        if missing:
            from mlreport.pipeline.workers import Workers

            self.workers = self.workers or Workers()
            work = [(self.root, self.store.folder, task, args) for args in missing.values()]
            for key, entry in zip(missing, self.workers.map(doing, perform, work), strict=True):
                entries[key] = entry
                self.files.seen.update(
                    {name: held for name, held in entry["seen"].items() if name not in self.files.seen}
                )
                if not isinstance(entry["value"], Fault):
                    self.store.set_entry(key, entry)
                    self.used.update(entry["made"], [key])
        return [entries[key]["value"] for key in keys]

    def retry_uncached(self, job: Callable[[], T]) -> T:
        """Do a job; and if the cache proves to be damaged, do it again from nothing."""
        try:
            return job()
        except Damaged:
            self.trusting = False
            return job()

    def tidy(self, flavour: str) -> None:
        if self.workers:  # otherwise nothing was added
            self.store.tidy(flavour, self.used | self.store.added)

    def _now(self, name: str) -> str:
        if name not in self.files.seen:
            self.files.seen[name] = fingerprint(self.root / name)
        return self.files.seen[name]


@contextmanager
def open_runner(config: Path, flavour: str, cached: bool = True) -> Iterator[Runner]:
    """A runner that has the course's cache to itself, or else a passing one of its own."""
    with ExitStack() as stack:
        stack.enter_context(locating(config))
        root, folder = config.parent, config.parent / FOLDER
        if cached and os.access(folder if folder.exists() else root, os.W_OK) and not folder.is_file():
            stack.enter_context(locked(folder))
        else:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        runner = Runner(config.absolute(), folder.absolute())
        try:
            yield runner
        except Fault:
            runner.tidy("failed")
            raise
        else:
            runner.tidy(flavour)
        finally:
            if runner.workers:
                runner.workers.close()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait until no other mlreport is at work in a folder. SQLite's lock is portable, and ends with its process."""
    import sqlite3

    name = digest(os.fsencode(Path.home() / "-") + os.fsencode(folder.resolve()))
    lock = sqlite3.connect(Path(tempfile.gettempdir(), f"mlreport-{name}.lock"), timeout=0.2, isolation_level=None)
    try:
        while True:  # in short waits, so that Ctrl-C is heard
            try:
                lock.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
        yield
    finally:
        lock.close()
