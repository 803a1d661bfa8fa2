"""Worker processes, and the progress that long work shows."""

import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from mlreport.base.faults import Fault, out_of_memory


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    asked = os.environ.get("MLREPORT_JOBS", "")
    return int(asked) if asked.isdigit() else min(usable, 8)


class Workers:
    def __init__(self) -> None:
        self.pool: Any = None
        self.started = time.monotonic()

    def map(self, doing: str, function: Callable[..., Any], calls: Sequence[Sequence[Any]]) -> Iterator[Any]:
        """The results in order, whoever computes them."""
        # A fork is nearly free, but unsafe once Typst or a server has started threads.
        forks = sys.platform == "linux" and threading.active_count() == 1 and "typst" not in sys.modules
        if self.pool is None and cores() > 1 and len(calls) >= (3 if forks else 12):
            self._start("fork" if forks else "spawn")
        if self.pool:
            futures = [self.pool.submit(function, *args) for args in calls]
            results = (_outcome(future) for future in futures)
        else:
            results = (function(*args) for args in calls)
        with _progress(doing, len(calls), self.started) as done:
            for result in results:
                done.append(None)
                yield result

    def _start(self, method: str) -> None:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        self.scratch = tempfile.TemporaryDirectory(prefix="mlreport-", ignore_cleanup_errors=True)
        self.pool = ProcessPoolExecutor(cores(), get_context(method), start_worker, (self.scratch.name,))

    def close(self) -> None:
        if self.pool:
            for worker in list(self.pool._processes.values()):  # `kill_workers` comes only with Python 3.14
                worker.kill()
            self.pool.shutdown(cancel_futures=True)
            self.scratch.cleanup()
            self.pool = None


def _outcome(future: Any) -> Any:
    from concurrent.futures import BrokenExecutor

    try:
        return future.result()
    except BrokenExecutor:
        raise worker_stopped() from None


def worker_stopped() -> Fault:
    cause = "a worker process was stopped: the machine ran out of memory, or code that it ran crashed"
    return Fault(cause, out_of_memory().hint)


def start_worker(scratch: str) -> None:
    """A worker may be killed at any moment, so its temporary files go in `scratch`, which its parent removes."""
    from multiprocessing import parent_process

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    tempfile.tempdir = scratch
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and stops its workers
    threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def _progress(doing: str, total: int, started: float) -> Iterator[list[None]]:
    """One line that counts up on a terminal, and a plain line every few seconds elsewhere. Quick work shows nothing."""
    done: list[None] = []
    finished, terminal = threading.Event(), sys.stderr.isatty()

    def report() -> None:
        wait = max(0.1, started + 1 - time.monotonic()) if terminal else 2
        while not finished.wait(wait):
            line = f"{doing or 'Working'}: {len(done)} of {total}"
            if terminal:
                print(f"\r{line} ({time.monotonic() - started:.0f} s)\x1b[K", end="", file=sys.stderr, flush=True)
            else:  # standard error is kept for faults
                print(line, flush=True)
            wait = 0.2 if terminal else 5

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield done
    finally:
        finished.set()
        reporter.join()
        if terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
