"""A site that is kept up to date in the cache, and never written out."""

import math
import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from mlreport.base.faults import Fault
from mlreport.base.files import Files
from mlreport.pipeline import tasks
from mlreport.pipeline.commands import moment_of
from mlreport.pipeline.runner import Runner, open_runner
from mlreport.pipeline.site import Edition, Site

T = TypeVar("T")


class Preview:
    """Pages are made on every change. A PDF takes longer, and is made only when it is asked for."""

    def __init__(self, config: Path, **choices: Any) -> None:
        self.config, self.choices = config, choices
        self.pages: dict[str, bytes] = {}
        self.pdfs: set[str] = set()
        self.read = Files(config.parent)  # what the last build depended on
        self.next_release = math.inf
        self.fault: Fault | None = None
        self.version = 0
        self.changed = threading.Condition()
        self._blobs: dict[str, bytes] = {}
        self._stamps: list[Any] = []

    def is_stale(self) -> bool:
        """Times and sizes say when to look, and content decides. So an edit made during a build is not missed."""
        before, self._stamps = self._stamps, [_stamp(os.path.join(self.read.root, name)) for name in self.read.seen]
        return (before != self._stamps and not self.read.unchanged()) or time.time() >= self.next_release

    def rebuild(self) -> None:
        self.next_release, self._stamps = math.inf, []
        try:
            self.pages = self._with_site(self._pages, watching=True)
            self.fault = None
        except Fault as fault:
            self.fault = fault
        with self.changed:
            self.version += 1
            self.changed.notify_all()

    def file(self, name: str) -> bytes | None:
        if name not in self.pdfs:
            return self.pages.get(name)
        return self._with_site(lambda runner, site: runner.store.get(runner.run(tasks.pdf, *site.pdf_calls()[name])))

    def _pages(self, runner: Runner, site: Site) -> dict[str, bytes]:
        files = site.downloads | site.pages()
        self._blobs = {blob: self._blobs.get(blob) or runner.store.get(blob) for blob in files.values()}
        releases = [guide["release"] for guide in site.guides if guide["held"] and guide["release"]]
        self.next_release = math.inf if self.choices["as_of"] else min(releases, default=math.inf)
        self.pdfs = {name for guide in site.guides for name in guide["pdfs"]}
        return {name: self._blobs[blob] for name, blob in files.items()}

    def _with_site(self, job: Callable[[Runner, Site], T], watching: bool = False) -> T:
        with open_runner(self.config, "preview") as runner:
            try:
                edition = Edition(moment_of(runner, self.choices["as_of"]), **self.choices)
                return runner.retry_uncached(lambda: job(runner, Site(runner, edition)))
            finally:
                self.read = runner.files if watching else self.read


def _stamp(path: str) -> tuple[int, int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
