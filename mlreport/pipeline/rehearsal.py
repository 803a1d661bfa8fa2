"""Using a second core after one guide is edited.

While Python loads its libraries and reads the guide, Typst sets the guide's last PDF again. That PDF is thrown away,
but Typst remembers the layout of its paragraphs, tables and plots, and reuses it for the new one.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from mlreport.base.faults import Fault
from mlreport.base.files import Files
from mlreport.pipeline import tasks
from mlreport.pipeline.cache.runner import Runner
from mlreport.pipeline.cache.store import Damaged
from mlreport.pipeline.cache.workers import cores


@contextmanager
def rehearsing(runner: Runner, last_site: Any) -> Iterator[None]:
    """`last_site` is the cache's entry for the whole site, if it has one, which is out of date."""
    thread = None
    changed = runner.changed(last_site) if last_site and cores() > 1 else []
    if len(changed) == 1 and (call := last_site["pdf_calls"].get(changed[0])):
        from mlreport.writers.pdf.compiling import rehearsal

        with suppress(Damaged, Fault):  # the build itself deals with these
            thread = threading.Thread(target=rehearsal(*tasks.pdf_parts(Files(runner.root), runner.store, *call)))
            thread.start()
    try:
        yield
    finally:
        if thread:
            thread.join()
