"""Runs tasks, unless the cache shows that nothing they read has changed; and on all cores where that pays."""

import json
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from mlreport.base.faults import Fault, out_of_memory, raise_all
from mlreport.base.files import Files, digest, fingerprint
from mlreport.base.program import program_digest
from mlreport.course.course import locating
from mlreport.pipeline.cache.store import FOLDER, Damaged, Store
from mlreport.pipeline.cache.theme import WHOLE, part_digests
from mlreport.pipeline.folders.lock import locked

Task = Callable[..., Any]  # takes Files, a Store and JSON values; returns a JSON value
T = TypeVar("T")


def perform(root: Path, folder: Path, task: Task, args: Sequence[Any]) -> Any:
    """A task's cache entry. If it fails, its value is its fault."""
    files, store = Files(root), Store(folder)
    try:
        value = json.loads(json.dumps(task(files, store, *args)))
    except Fault as fault:
        value = fault
    except MemoryError:
        value = out_of_memory()
    read = {"seen": files.seen, "theme_parts": sorted(files.theme_parts), "ran_own_code": files.ran_own_code}
    return {"value": value, "made": sorted(store.added), **read}


class Runner:
    def __init__(self, config: Path, folder: Path) -> None:
        self.root, self.config = config.parent, config.name
        self.store, self.files = Store(folder), Files(self.root)
        self.trusting = True
        self.used: set[str] = set()
        self.workers: Any = None
        self.text = cache(self.files.text)  # a guide is looked through several times in planning a build
        self._themes: dict[str, dict[str, str]] = {}
        self._unrepeatable: dict[str, Any] = {}  # entries of the course's own code, which serve this run alone

    def key(self, *parts: Any) -> str:
        return digest(json.dumps([program_digest(), *parts]).encode())

    def recall(self, key: str, theme: str = "") -> Any:
        """The entry under a key, if every file and every part of the theme that it read is as it was."""
        entry = self.store.entry(key) if self.trusting else None
        if entry is None or (theme and entry["theme"] != self._theme_digest(theme, entry["theme_parts"])):
            return None
        if self.changed(entry):
            return None
        self.used.update(entry["made"], [key])
        return entry

    def changed(self, entry: Any) -> list[str]:
        """The files that are not as they were when an entry was made."""
        return [name for name, held in entry["seen"].items() if self._now(name) != held]

    def run(self, task: Task, *args: Any) -> Any:
        return self.run_all("", task, [args])[0]

    def run_all(self, doing: str, task: Task, calls: Sequence[Sequence[Any]]) -> list[Any]:
        values = self.attempt_all(doing, task, calls)
        raise_all(value for value in values if isinstance(value, Fault))
        return values

    def attempt_all(self, doing: str, task: Task, calls: Sequence[Sequence[Any]]) -> list[Any]:
        """Each call's value, or its fault. All the calls of a runner have the same `theme`, if they take one."""
        from inspect import signature

        parameters = list(signature(task).parameters)[2:]
        named = [dict(zip(parameters, args, strict=False)) for args in calls]
        keys = [self.key(task.__module__, task.__name__, args | {"theme": None}) for args in named]
        themes = {key: args.get("theme", "") for key, args in zip(keys, named, strict=True)}
        entries = {key: self._unrepeatable.get(key) or self.recall(key, themes[key]) for key in keys}
        missing = {key: args for key, args in zip(keys, calls, strict=True) if entries[key] is None}
        if missing:
            from mlreport.pipeline.cache.workers import Workers

            self.workers = self.workers or Workers()
            work = [(self.root, self.store.folder, task, args) for args in missing.values()]
            for key, entry in zip(missing, self.workers.map(doing, perform, work), strict=True):
                entries[key] = entry
                self._note(key, entry, themes[key])
        return [entries[key]["value"] for key in keys]

    def retry_uncached(self, job: Callable[[], T]) -> T:
        """Do a job; and if the cache proves to be damaged, do it again from nothing."""
        try:
            return job()
        except Damaged:
            self.trusting = False
            self._unrepeatable.clear()
            return job()

    @contextmanager
    def session(self, flavour: str) -> Iterator[None]:
        """Afterwards, stop the workers and clear out the cache. It keeps the last builds of each `flavour`."""
        try:
            yield
        except BaseException:
            flavour = "failed"
            raise
        finally:
            if self.workers:  # otherwise nothing was added
                self.workers.close()
                self.store.tidy(flavour, self.used | self.store.added)

    def _note(self, key: str, entry: Any, theme: str) -> None:
        for name, held in entry["seen"].items():
            self.files.note(name, held)
        self.files.ran_own_code |= entry["ran_own_code"]
        if isinstance(entry["value"], Fault):
            return
        self.used.update(entry["made"], [key])
        if entry["ran_own_code"]:
            self._unrepeatable[key] = entry
        else:
            self.store.set_entry(key, entry | {"theme": theme and self._theme_digest(theme, entry["theme_parts"])})

    def _theme_digest(self, theme: str, parts: list[str]) -> str:
        """A step that noted no part may have read the theme in some other way, and so depends on all of it."""
        if theme not in self._themes:
            self._themes[theme] = part_digests(self.store.get(theme))
        return digest(json.dumps([self._themes[theme].get(part) for part in parts or [WHOLE]]).encode())

    def _now(self, name: str) -> str:
        if name not in self.files.seen:
            self.files.seen[name] = fingerprint(self.root / name)
        return self.files.seen[name]


@contextmanager
def cache_folder(config: Path, cached: bool = True) -> Iterator[Path]:
    """The course's cache, or a temporary folder where that is not wanted or cannot be written."""
    folder = config.parent.absolute() / FOLDER
    if cached and os.access(folder if folder.exists() else folder.parent, os.W_OK) and not folder.is_file():
        yield folder
    else:
        with tempfile.TemporaryDirectory(prefix="mlreport-") as temporary:
            yield Path(temporary)


@contextmanager
def open_runner(config: Path, flavour: str, cached: bool = True) -> Iterator[Runner]:
    """A runner that has a cache to itself."""
    with locating(config), cache_folder(config, cached) as folder, locked(folder):
        runner = Runner(config.absolute(), folder)
        with runner.session(flavour):
            yield runner
