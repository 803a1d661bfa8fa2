"""Writing into a folder that may also hold other people's files.

A manifest in the folder lists what mlreport wrote, by content. Nothing else is ever replaced or removed.
"""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from mlreport.base.faults import Fault, raise_all
from mlreport.base.files import fingerprint
from mlreport.pipeline.folders.gitignore import keep_out_of_git
from mlreport.pipeline.folders.replacing import DRAFT, replace_all

MANIFEST = ".mlreport-files.json"
FORMAT = 1
STUDENT, SHEETS = "student", "sheets"


class Published(NamedTuple):  # an unchanged build would spend a tenth of its time importing `dataclasses`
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
    stale = sorted(name for name in owned if name not in files and present[name])
    renamed = _renamed(folder, [name for name in files if present[name] and name not in owned], stale)
    owned |= {name: owned[old] for name, old in renamed.items()}
    new = sorted(name for name in files if present[name] != files[name] or name in renamed)
    faults = [fault for name in new + stale if (fault := _obstacle(folder, name, present[name], owned))]
    raise_all(faults + (_left_over(folder, files) if not held and holds != SHEETS else []))
    listed = {name: [files[name]] for name in sorted(files)}
    private = [] if holds == STUDENT else [MANIFEST, DRAFT, *files]
    if new or stale or (held, owned) != (holds, listed):
        if private:
            keep_out_of_git(folder, MANIFEST, private, adding=True)
        # Should the machine stop half-way, the next build knows both the old files and the new as its own.
        both = {name: sorted({*owned.get(name, []), *listed.get(name, [])}) for name in present}
        changes = chain(
            [(MANIFEST, _manifest(holds, both))],
            ((name, None) for name in stale),  # first, since one may differ from a new name only in letter case
            ((name, content(files[name])) for name in sorted(new, key=lambda name: name.endswith(".html"))),
            [(MANIFEST, _manifest(holds, listed))],
        )
        replace_all(folder, changes)
        for parent in (parent for name in stale for parent in PurePosixPath(name).parents[:-1]):
            with suppress(OSError):
                (folder / parent).rmdir()
    if private or held not in ("", STUDENT):
        # No sheet is ever removed, even one that a lost manifest no longer lists.
        keep_out_of_git(folder, MANIFEST, private, adding=holds == SHEETS)
    return Published(new, stale)


def _renamed(folder: Path, unlisted: list[str], stale: list[str]) -> dict[str, str]:
    """New names that are one file with an old name, as `Week1.pdf` and `week1.pdf` are on Windows and macOS."""
    return {name: old for name in unlisted for old in stale if (folder / name).samefile(folder / old)}


def _left_over(folder: Path, files: Mapping[str, str]) -> list[Fault]:
    """With no manifest, an earlier site's files are known by their look. They may hold what is now held back."""
    found = [*folder.glob("*"), *folder.glob("figures/*"), *folder.glob("files/*/*"), *folder.glob("assets/*")]
    others = {path.relative_to(folder).as_posix(): path for path in sorted(found) if path.is_file()}
    cause = f"this seems to be left from an earlier site, whose `{MANIFEST}` is lost, and it may hold solutions"
    return [
        Fault(cause, "delete it, or the whole site", file=str(path.absolute()))
        for name, path in others.items()
        if name not in files and _looks_like_ours(name, path)
    ]


def _looks_like_ours(name: str, path: Path) -> bool:
    if "/" in name:
        return bool(re.fullmatch(r"figures/[0-9a-f]{16}\.\w+|files/[0-9a-f]{8}/.*|assets/search-index\.js", name))
    if path.suffix == ".html":
        return bool(re.search(rb'id="main:text"|assets/guide\.js|<details class="solution', path.read_bytes()))
    content = path.read_bytes() if path.suffix == ".pdf" else b""
    return b"CreatorTool>Typst" in content and b"pdfuaid:part" in content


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


def _manifest(holds: str, files: Mapping[str, list[str]]) -> bytes:
    return json.dumps({"format": FORMAT, "holds": holds, "files": files}, indent=0).encode()
