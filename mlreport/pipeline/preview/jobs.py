"""The preview's work, which is done in other processes. Whatever goes wrong in a job comes back as a fault."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from mlreport.base.faults import Fault, out_of_memory
from mlreport.base.files import Files
from mlreport.base.plugins import is_installed
from mlreport.course.course import locating
from mlreport.pipeline import tasks
from mlreport.pipeline.cache.runner import Runner
from mlreport.pipeline.cache.store import Damaged
from mlreport.pipeline.commands import moment_of
from mlreport.pipeline.guides import make_files
from mlreport.pipeline.site import Edition, Site


@dataclass
class Made:
    read: Files
    fault: Fault | None = None
    unobserved: bool = False  # whether it may depend on more than `read` shows
    damaged: bool = False  # whether the cache lacked something


@dataclass
class Pages(Made):
    files: dict[str, str] = field(default_factory=dict)  # the blob under each name
    blobs: dict[str, bytes] = field(default_factory=dict)  # less those that the preview has already
    pdf_calls: dict[str, Any] = field(default_factory=dict)
    next_release: float = math.inf
    opened: list[str] = field(default_factory=list)  # files that the course's own code may have read


@dataclass
class Pdf(Made):
    content: bytes = b""

    def is_current(self) -> bool:
        return not self.damaged and self.read.unchanged()


def make_pages(config: Path, folder: Path, choices: dict[str, Any], known: set[str], trusting: bool) -> Pages:
    runner, opened = Runner(config.absolute(), folder), _opened_files()
    runner.trusting = trusting
    made = Pages(runner.files)

    def make() -> None:
        site = Site(runner, Edition(moment_of(runner, choices["as_of"]), **choices))
        made.files = site.downloads | site.pages()
        made.blobs = {blob: runner.store.get(blob) for blob in set(made.files.values()) - known}
        sources = {file: guide["file"] or runner.config for guide in site.guides for file in guide["pdfs"]}
        made.pdf_calls = {file: (args, sources[file]) for file, args in site.pdf_calls.items()}
        releases = [date for date in site.dates() if date > site.edition.now]
        made.next_release = math.inf if choices["as_of"] else min(releases, default=math.inf)

    with _noting_faults(made, config), runner.session("preview"):
        runner.retry_uncached(make)
    if runner.files.ran_own_code:
        made.unobserved = True
        skipped = (str(folder), "/proc/", "/sys/", "/dev/")
        made.opened = [path for path in list(opened) if not path.startswith(skipped) and _is_editable(path)]
    return made


def make_pdf(config: Path, folder: Path, call: Any) -> Pdf:
    runner = Runner(config.absolute(), folder)
    made = Pdf(runner.files)

    def make() -> bytes:
        return runner.store.get(make_files(runner, "Setting a PDF", tasks.pdf, {"pdf": call})["pdf"])

    with _noting_faults(made, config):
        made.content = runner.retry_uncached(make)
    return made


@contextmanager
def _noting_faults(made: Made, config: Path) -> Iterator[None]:
    try:
        with locating(config):
            yield
    except Fault as fault:
        made.fault = fault
    except MemoryError:
        made.fault = out_of_memory()
    except BaseException as error:  # a course's own code may even call `exit`
        hint = "undo the last change; if that was sound, this is a bug in mlreport"
        made.fault = Fault(f"the course could not be built ({type(error).__name__}: {error})", hint)
        made.unobserved, made.damaged = True, isinstance(error, Damaged)


@cache
def _opened_files() -> set[str]:
    """Every file that Python opens in this process from now on."""
    opened: set[str] = set()

    def note(event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(details[0], int):
            opened.add(os.path.abspath(os.fsdecode(details[0])))

    sys.addaudithook(note)
    return opened


@cache
def _is_editable(path: str) -> bool:
    return not is_installed(path)
