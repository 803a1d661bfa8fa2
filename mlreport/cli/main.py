"""The command line. Exit status: 0 done, 1 a fault in the course, 2 a wrong call, 130 interrupted."""

import argparse
import gc
import importlib
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mlreport import __version__
from mlreport.base.faults import Fault, out_of_memory

MOST_FAULTS = 1000


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="mlreport", description="Machine-learning handouts, with every number computed.")
    top.add_argument("--version", action="version", version=f"mlreport {__version__}")
    top.add_argument("-c", "--config", type=Path, default=Path("config.yaml"), help=argparse.SUPPRESS)
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, job: str) -> Any:
        one = commands.add_parser(name, help=job, description=job[0].upper() + job[1:] + ".")
        about = argparse.SUPPRESS if name == "init" else "the course (default: config.yaml)"
        one.add_argument("-c", "--config", type=Path, default=argparse.SUPPRESS, metavar="FILE", help=about)
        return one.add_argument

    def editions(option: Any) -> None:
        option("--staff", action="store_true", help="everything, with all solutions, marked as such")
        option("--as-of", type=_date, metavar="DATE", help="what students will see on another day, such as 2027-03-01")

    option = command("build", "write the site and its PDFs")
    option(
        "-o", "--output", type=Path, metavar="DIR", help="default: site, site-staff or site-preview, beside the config"
    )
    option("--format", choices=["html", "pdf", "markdown"], help="only this one (default: html and pdf)")
    option("--book", action="store_true", help="also the whole course as one PDF")
    option("--no-cache", action="store_true", help="neither read nor write the cache")
    editions(option)

    option = command("run", "show results in the terminal")
    option("names", nargs="*", metavar="NAME", help="experiments (default: all)")
    option("--json", action="store_true", help="one JSON object, keyed by experiment")
    option("--against", type=Path, metavar="FILE", help="fail on a regression from these results, saved with --json")

    option = command("list", "list all that a guide can insert or quote from an experiment")
    option("name", metavar="NAME")

    option = command("check", "report every fault that a build would, and write no site")
    option("--nothing-held", action="store_true", help="also fail if any solutions are held: for a public repository")

    option = command("init", "start a course")
    option("folder", type=Path, metavar="DIR")
    option("--kind", metavar="NAME", help="start from the gallery's example of this kind of problem")

    option = command("serve", "preview the site on this machine, rebuilding on every save")
    option("--port", type=_between(0, 65535), default=8000, help="default: 8000")
    editions(option)

    option = command("sheets", "write a different version of a guide for each student")
    option("guide", metavar="GUIDE")
    who = commands.choices["sheets"].add_mutually_exclusive_group(required=True)
    who.add_argument("--roster", type=Path, metavar="FILE", help="a table with an `id` column, or an LMS's export")
    who.add_argument("--count", type=_between(1, 5000), metavar="N", help="this many numbered versions")
    option("--id", metavar="COLUMN", help="the roster's column of ids")
    option("--name", action="append", metavar="COLUMN", help="its column of names; repeat it to join several")
    option("--encoding", metavar="NAME", help="its encoding, such as cp1250, unless that is UTF-8 or UTF-16")
    option("-o", "--output", type=Path, metavar="DIR", help="default: sheets/GUIDE, beside the config")

    option = command("export", "write a question bank for Moodle, or for Canvas as QTI")
    option("target", choices=["moodle", "qti"])
    option("names", nargs="*", metavar="NAME", help="experiments or guides (default: every experiment)")
    option("--count", type=_between(1, 500), default=1, metavar="N", help="versions of each question (default: 1)")
    option("-o", "--output", type=Path, metavar="FILE", help="default: in banks/, beside the config")
    return top


def _between(least: int, most: int) -> Any:
    def number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"should be a whole number from {least} to {most}")
        return int(text)

    return number


def _date(text: str) -> str:
    from mlreport.course.dates import moment

    try:
        moment(text, "UTC")
    except Fault as fault:
        raise argparse.ArgumentTypeError(f"{fault.cause}; {fault.hint}") from None
    return text


def program() -> int:
    """The command in a process of its own. Told to end, it clears up as it does after Ctrl-C."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    status = main()
    gc.freeze()  # or Python would search every library for garbage on its way out
    return status


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    # Threads would change the order of a sum, and so its last digits, with the number of cores.
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    gc.set_threshold(250_000, 2)  # importing the libraries makes about 200,000 objects, and few are garbage
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        if arguments.command != "init" and not arguments.config.is_file():
            hint = "name the course's config with -c FILE, or start a course with `mlreport init DIR`"
            raise Fault("there is no such file", hint, file=str(arguments.config))
        importlib.import_module(f"mlreport.cli.{arguments.command}").main(arguments)
    except Fault as fault:
        print(report(fault), file=sys.stderr)
        return 1
    except MemoryError:
        print(out_of_memory(), file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(
            Fault(
                error.strerror or str(error),
                "check the path, its permissions and the free space",
                file=str(error.filename or ""),
            ),
            file=sys.stderr,
        )
        return 1
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return 130
    return 0


def report(fault: Fault) -> str:
    """Each fault once, in the order of the files."""
    faults = list(dict.fromkeys(map(str, sorted(fault.each(), key=lambda one: (one.file, one.line)))))
    more = [f"… and {len(faults) - MOST_FAULTS} more"] if len(faults) > MOST_FAULTS else []
    return "\n".join(faults[:MOST_FAULTS] + more)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
