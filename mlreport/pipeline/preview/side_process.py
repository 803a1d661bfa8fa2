"""A process that does one job at a time, keeps its libraries loaded, and can be stopped at any moment."""

import gc
import multiprocessing
import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from mlreport.pipeline.cache.workers import start_worker, worker_stopped

POLL_SECONDS = 0.01


class Abandoned(Exception):
    """The job was given up, and its process ended."""


class SideProcess:
    def __init__(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="mlreport-", ignore_cleanup_errors=True)
        self._start()

    def call(self, job: Callable[..., Any], *args: Any, give_up: Callable[[], bool] = lambda: False) -> Any:
        if not self._process.is_alive():
            self.restart()
        try:
            self._pipe.send((job, args))
            while not self._pipe.poll(POLL_SECONDS):
                if give_up():
                    self.restart()
                    raise Abandoned
            return self._pipe.recv()
        except (EOFError, OSError):
            raise worker_stopped() from None

    def restart(self) -> None:
        self._stop()
        self._start()

    def close(self) -> None:
        self._stop()
        self._scratch.cleanup()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(far_end, self._scratch.name, gc.get_threshold()))
        self._process.start()
        far_end.close()

    def _stop(self) -> None:
        self._process.kill()
        self._process.join()


def _work(pipe: Any, scratch: str, threshold: tuple[int, int, int]) -> None:
    start_worker(scratch)
    gc.set_threshold(*threshold)
    with suppress(EOFError, ConnectionError):  # the parent has ended
        while True:
            job, args = pipe.recv()
            pipe.send(job(*args))
