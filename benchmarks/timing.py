"""Timing whole processes, for the benchmarks that go through the command line."""

import compileall
import os
import shutil
import stat
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import mlreport

MLREPORT = str(Path(sys.executable).with_name("mlreport"))
COURSE = Path(__file__).with_name("course")


@dataclass(order=True)
class Cost:
    seconds: float
    megabytes: float  # of the largest process
    cpu_seconds: float  # of all its processes
    refused: bool = False

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def timed(command: list[str], folder: Path, may_refuse: bool = False) -> Cost:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        said = output.read().decode()
    if status and not (may_refuse and "hint:" in said):
        sys.exit(f"{' '.join(command)} failed in {folder}:\n{said[-2000:]}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(seconds, megabytes, usage.ru_utime + usage.ru_stime, bool(status))


@contextmanager
def writable_copy(source: Path) -> Iterator[Path]:
    """A course in a temporary folder, with nothing built."""
    with tempfile.TemporaryDirectory() as temporary:
        course = Path(temporary, "course")
        shutil.copytree(source, course, ignore=shutil.ignore_patterns(".*", "site", "_site", "_build", "_freeze"))
        for path in [course, *course.rglob("*")]:
            path.chmod(path.stat().st_mode | stat.S_IWUSR)
        yield course


def in_copy(command: list[str], source: Path) -> Cost:
    with writable_copy(source) as folder:
        return timed(command, folder)


def median(costs: list[Cost]) -> Cost:
    return sorted(costs)[len(costs) // 2]


def add_sentence(path: Path) -> str:
    sentence = f"This sentence was added at {time.time_ns()}."
    with path.open("a", encoding="utf-8") as file:
        file.write(f"\n{sentence}\n")
    return sentence


def compile_bytecode() -> None:
    """Python's, and that of the templates which the reference course uses. An installation compiles each once."""
    compileall.compile_dir(Path(mlreport.__file__).parent, quiet=1)
    in_copy([MLREPORT, "build"], COURSE)
