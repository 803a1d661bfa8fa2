"""Writing into a folder that may also hold other people's files.

A manifest in the folder lists what mlreport wrote, by content. Nothing else is ever replaced or removed.
"""

import json
import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from mlreport.base.faults import Fault, raise_all
from mlreport.base.files import digest, fingerprint

MANIFEST = ".mlreport-files.json"
FORMAT = 1
DRAFT = ".mlreport-draft"
STUDENT, SHEETS = "student", "sheets"


@dataclass
class Published:
    written: list[str]
    removed: list[str]


def read_manifest(folder: Path) -> tuple[str, dict[str, list[str]]]:
    """What the folder holds ("student", "staff", …), and the contents that each of mlreport's files may have."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        files = {name: list(held) for name, held in manifest["files"].items() if _stays_inside(name)}
        return str(manifest["holds"]), files
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return "", {}


def check_apart(folder: Path, holds: str, course: Path) -> None:
    """Whatever is not for students stays out of their site, and their site stays clear of it."""
    folder, site = folder.resolve(), (course / "site").resolve()
    below = list(_outputs_below(folder))
    if holds == STUDENT:
        if private := next((inner for inner in below if read_manifest(inner)[0] not in ("", STUDENT)), None):
            cause = f"this folder holds `{private.relative_to(folder)}`, which is not for students"
            raise Fault(cause, "move that elsewhere, or choose another folder with -o", file=str(folder))
    elif folder.is_relative_to(site) or any(read_manifest(f)[0] == STUDENT for f in [folder, *folder.parents, *below]):
        cause = "this is where the student site is, and solutions must stay out of it"
        raise Fault(cause, "choose another folder with -o", file=str(folder))
    elif any(f.name == "students" and read_manifest(f.parent)[0] == SHEETS for f in [folder, *folder.parents]):
        cause = "this is where students' sheets are, and solutions must stay out of it"
        raise Fault(cause, "choose another folder with -o", file=str(folder))
    if (read_manifest(folder)[0] or holds) != holds and SHEETS in (holds, read_manifest(folder)[0]):
        raise Fault("a site and a set of sheets cannot share a folder", "choose another with -o", file=str(folder))


def _outputs_below(top: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(top):
        inner[:] = [] if "pyvenv.cfg" in names else [name for name in inner if not name.startswith(".")]
        if MANIFEST in names and Path(folder) != top:
            yield Path(folder)


def publish(
    folder: Path, holds: str, files: Mapping[str, str], content: Callable[[str], bytes], extended: str = ""
) -> Published:
    """Make `files` (name to digest) all that the folder has of mlreport's. On any failure, it stays as it was.

    A file that has only been `extended` may be replaced even if someone has changed it.
    """
    held, owned = read_manifest(folder)
    present = {name: fingerprint(folder / name) for name in {*files, *owned}}
    owned |= {extended: [present[extended]]} if extended else {}
    new = sorted(name for name in files if present[name] != files[name])
    stale = sorted(name for name in owned if name not in files and present[name])
    raise_all(fault for name in new + stale if (fault := _obstacle(folder, name, present[name], owned)))
    listed = {name: [files[name]] for name in sorted(files)}
    if not new and not stale and (held, owned) == (holds, listed):
        return Published([], [])
    drafts = folder / DRAFT
    try:
        drafts.mkdir(parents=True, exist_ok=True)
        for index, name in enumerate(new):
            (drafts / str(index)).write_bytes(content(files[name]))
        with _uninterrupted():
            # Should the machine stop half-way, the next build knows both the old files and the new as its own.
            _write_manifest(folder, holds, {n: sorted({*owned.get(n, []), *listed.get(n, [])}) for n in present})
            for index, name in sorted(enumerate(new), key=lambda pair: pair[1].endswith(".html")):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (drafts / str(index)).replace(folder / name)
            for name in stale:
                (folder / name).unlink()
                for parent in PurePosixPath(name).parents[:-1]:
                    with suppress(OSError):
                        (folder / parent).rmdir()
            _write_manifest(folder, holds, listed)
    finally:
        with suppress(OSError):
            for draft in drafts.iterdir():
                draft.unlink()
            drafts.rmdir()
    return Published(new, stale)


def _obstacle(folder: Path, name: str, present: str, owned: Mapping[str, list[str]]) -> Fault | None:
    path = folder / name
    ways = [folder / parent for parent in PurePosixPath(name).parents[:-1]]
    if blocked := next((way for way in ways if way.is_symlink() or way.is_file()), None):
        return Fault(
            "mlreport needs a folder here",
            "move this away, or choose another folder with -o",
            file=str(blocked.absolute()),
        )
    if (present or path.is_symlink()) and present not in owned.get(name, []):
        cause = "this was changed after mlreport wrote it" if name in owned else "mlreport did not write this"
        return Fault(
            f"{cause}, and will not replace it",
            "move or delete it, or choose another folder with -o",
            file=str(path.absolute()),
        )
    return None


def _stays_inside(name: str) -> bool:
    return not ({"..", ""} & set(name.replace("\\", "/").split("/"))) and not os.path.splitdrive(name)[0]


def _write_manifest(folder: Path, holds: str, files: Mapping[str, list[str]]) -> None:
    content = json.dumps({"format": FORMAT, "holds": holds, "files": files}, indent=0).encode()
    draft = folder / DRAFT / digest(content)
    draft.write_bytes(content)
    draft.replace(folder / MANIFEST)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C and termination for the moment that the renames take."""
    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    heard: list[int] = []
    handlers = {number: signal.signal(number, lambda got, _: heard.append(got)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if heard:
            signal.raise_signal(heard[0])
