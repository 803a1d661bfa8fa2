"""A site that is kept up to date in memory, and never written out.

Pages are made in one side process, so that a newer save can cut a slow build short and no crash ends the server.
PDFs take longer. They are made afterwards in another, so that their faults show too.
"""

import json
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from mlreport.base.faults import Fault
from mlreport.base.files import Files, Stamp
from mlreport.pipeline.cache.runner import cache_folder
from mlreport.pipeline.folders.lock import locked
from mlreport.pipeline.preview.jobs import Pages, Pdf, make_pages, make_pdf
from mlreport.pipeline.preview.side_process import POLL_SECONDS, Abandoned, SideProcess
from mlreport.pipeline.preview.watching import code_saved_since, course_files, is_half_saved, stamps

# In seconds. A build starts at once, but is shown only if its files then stay as they are for a while.
SETTLE = 0.05
SETTLE_FAULT = 0.25
SETTLE_EMPTY = 1.0
SLOW = 0.4  # from then on, pages show that work is going on
PATIENCE = 2.0  # a newer save ends an older build, though not before this: a new process takes time to start
SCAN = 0.5  # between looks at the whole folder
BEFORE_PDFS = 0.3  # the browser has the processor to itself while it reloads


class Preview:
    """What the server shows. `announce` is told of each build and how long it took, or of its fault."""

    def __init__(self, config: Path, cache: Path, announce: Callable[[Fault | float], None], **choices: Any) -> None:
        self.config, self.root, self.cache = config, config.parent.absolute(), cache
        self.announce, self.choices = announce, choices
        self.fault: Fault | None = None
        self.version, self.working = 0, False
        self.changed = threading.Condition()
        self._page_maker, self._pdf_maker, self._pdf_turn = SideProcess(), SideProcess(), threading.Lock()
        self._shown = self._last = Pages(Files(self.root))  # the last good build, and the last of any sort
        self._pdfs: dict[str, tuple[str, Pdf]] = {}  # by name: what each was made from, and the outcome
        self._trusting, self._closed = True, False
        self._stamps: dict[str, Stamp] = {}  # of the files that are known to be read
        self._other_stamps: dict[str, Stamp] = {}  # of those that the course's own code might read
        self._next_scan = 0.0

    def file(self, name: str) -> bytes | None:
        shown = self._shown
        if name in shown.pdf_calls:
            return self._pdf(shown, name)
        return shown.blobs[shown.files[name]] if name in shown.files else None

    def follow(self) -> None:
        """Rebuild after every save, for ever."""
        while True:
            time.sleep(POLL_SECONDS)
            if self._is_stale():
                self.rebuild()
            elif self._others_changed():
                self._page_maker.restart()  # a module may have read the file as it was imported
                self.rebuild(quietly=True)

    def rebuild(self, quietly: bool = False) -> None:
        """`quietly` says nothing if the site comes out the same, or else writing to a log could set off a rebuild."""
        while True:
            started = time.monotonic()
            with suppress(Abandoned):
                made = self._settled_pages()
                break
        same = (made.files, str(made.fault)) == (self._last.files, str(self._last.fault))
        self._last = made
        self._other_stamps, self._stamps = self._others(), {}
        if quietly and same:
            self._show_work(False)
            return
        if not made.fault:
            blobs = self._shown.blobs | made.blobs
            self._shown = replace(made, blobs={blob: blobs[blob] for blob in made.files.values()})
        self._show_outcome(made.fault)
        self._show_work(False)
        self.announce(made.fault or time.monotonic() - started)
        if not made.fault:
            threading.Thread(target=self._check_pdfs, args=(self._shown, self.version), daemon=True).start()

    def close(self) -> None:
        self._closed = True
        self._page_maker.close()
        with self._pdf_turn:
            self._pdf_maker.close()

    def _settled_pages(self) -> Pages:
        """A build of files that did not change while it was made, or just after."""
        started, started_at, before = time.monotonic(), time.time_ns(), self._read_stamps()

        def overtaken() -> bool:
            taken = time.monotonic() - started
            if taken > SLOW and not self.working:
                self._show_work(True)
            if taken < PATIENCE or not self._is_time_to_scan():
                return False
            return stamps(self.root, before) != before or code_saved_since(self.root, started_at)

        arguments = (self.config, self.cache, self.choices, set(self._shown.blobs), self._trusting)
        try:
            with locked(self.cache):
                made = self._page_maker.call(make_pages, *arguments, give_up=overtaken)
        except Fault as fault:
            made = Pages(Files(self.root), fault, unobserved=True)
        self._trusting = True
        self._pdfs = {name: one for name, one in list(self._pdfs.items()) if one[1].is_current()}
        half_saved = is_half_saved(self._last.read, made.read)
        settled = started + (SETTLE_EMPTY if half_saved else SETTLE_FAULT if made.fault else SETTLE)
        while True:
            remaining, now = settled - time.monotonic(), stamps(self.root, before)
            if now != before and not made.read.unchanged():
                raise Abandoned
            if remaining <= 0:
                return made
            before = now
            time.sleep(min(POLL_SECONDS, remaining))

    def _reads(self) -> list[Files]:
        return [self._last.read, *(pdf.read for _, pdf in list(self._pdfs.values()))]

    def _read_stamps(self) -> dict[str, Stamp]:
        return stamps(self.root, {self.config.name, *(name for read in self._reads() for name in read.seen)})

    def _is_stale(self) -> bool:
        """Times and sizes say when to look, and content decides. So an edit made during a build is not missed."""
        now = self._read_stamps()
        if now != self._stamps and not all(read.unchanged() for read in self._reads()):
            return True
        self._stamps = now
        return not self._trusting or time.time() >= self._last.next_release

    def _others(self) -> dict[str, Stamp]:
        if not self._last.unobserved:
            return {}
        paths = {str(self.root / name) for name in [*course_files(self.root), *self._last.opened]}
        packages = {folder for folder in sys.path if folder.endswith("-packages")}  # which change on `pip install`
        return stamps(self.root, (paths | packages) - {str(self.root / name) for name in self._last.read.seen})

    def _others_changed(self) -> bool:
        return self._is_time_to_scan() and self._others() != self._other_stamps

    def _is_time_to_scan(self) -> bool:
        due = time.monotonic() >= self._next_scan
        if due:
            self._next_scan = time.monotonic() + SCAN
        return due

    def _show_work(self, working: bool) -> None:
        with self.changed:
            self.working = working
            self.changed.notify_all()

    def _show_outcome(self, fault: Fault | None) -> None:
        with self.changed:
            self.fault = fault
            self.version += 1
            self.changed.notify_all()

    def _pdf(self, shown: Pages, name: str) -> bytes:
        call = shown.pdf_calls[name]
        with self._pdf_turn:
            made_from, pdf = self._pdfs.get(name, ("", None))
            if self._closed:
                raise Abandoned
            if pdf is None or made_from != json.dumps(call) or not pdf.is_current():
                pdf = self._pdf_maker.call(make_pdf, self.config, self.cache, call, give_up=lambda: self._closed)
                self._pdfs[name] = json.dumps(call), pdf
        if pdf.damaged and shown is self._shown:
            self._trusting = False
        if pdf.fault:
            raise pdf.fault
        return pdf.content

    def _check_pdfs(self, shown: Pages, version: int) -> None:
        time.sleep(BEFORE_PDFS)
        for name in shown.pdf_calls:
            if self.version != version or self._closed:
                return
            try:
                self._pdf(shown, name)
            except Abandoned:
                return
            except Fault as fault:
                with self.changed:
                    if self.version == version and self._trusting:
                        self._show_outcome(fault)
                        self.announce(fault)
                return
            time.sleep(POLL_SECONDS)  # so that a PDF that is asked for gets its turn


@contextmanager
def open_preview(config: Path, announce: Callable[[Fault | float], None], **choices: Any) -> Iterator[Preview]:
    with cache_folder(config) as cache, closing(Preview(config, cache, announce, **choices)) as preview:
        yield preview
