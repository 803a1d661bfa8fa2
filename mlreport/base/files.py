"""A course's files. Every read is recorded, so the cache's dependencies are observed rather than listed."""

import hashlib
import os
import posixpath
import re
from pathlib import Path

from mlreport.base.faults import Fault

MB = 1_000_000
Stamp = tuple[int, int, int] | None  # a file's time, size and identity


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def fingerprint(path: Path) -> str:
    """What a file holds, or which names a folder holds; empty if there is neither."""
    try:
        if path.is_dir():
            return digest(repr(sorted(set(os.listdir(path)) - {"__pycache__"})).encode())
        if path.is_file() and path.stat().st_size > 200 * MB:  # past every limit, and so never read
            return "too large"
        return digest(path.read_bytes()) if path.is_file() else ""
    except OSError:
        return "unreadable"


def stamp(path: Path | str) -> Stamp:
    """A quick way to notice that a file has been saved or replaced."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def relative(name: str, beside: str = "") -> str:
    """A path as an author typed it in the file `beside`, as a path from the course's folder."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(beside), name.replace("\\", "/")))


def check_not_reserved(name: str) -> None:
    """Windows keeps some names for devices, whatever follows the dot. A site with one cannot be copied there."""
    if reserved := re.match(r"(?i)(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\.|$)", name):
        raise Fault(f"Windows allows no file to be called `{reserved[1]}`", "choose another name")


class Files:
    """Reads files by their path from the course's folder, and notes in `seen` what each held."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.seen: dict[str, str] = {}
        self.theme_parts: set[str] = set()  # the settings that were looked up, such as `title` or one macro
        self.ran_own_code = False  # if so, more may have been read than `seen` shows

    def watch(self, name: str) -> Path:
        """The path of a file or folder that something else will read, or look for and not find."""
        self.note(name, fingerprint(self.root / name))
        return self.root / name

    def note(self, name: str, held: str) -> None:
        """A file that changes between two reads matches nothing afterwards, so what was made from it is made again."""
        if self.seen.setdefault(name, held) != held:
            self.seen[name] = "changed while in use"

    def unchanged(self) -> bool:
        return all(fingerprint(self.root / name) == held for name, held in self.seen.items())

    def read(self, name: str, limit: int = 20 * MB, *, anywhere: bool = False) -> bytes:
        """A file's bytes. It must lie inside the course's folder, unless `anywhere`."""
        name = relative(name)
        path = self.root / name
        try:
            if not anywhere and not path.resolve().is_relative_to(self.root.resolve()):
                raise Fault(f"`{name}` is outside the course's folder", "copy it into the folder of the config file")
            if not path.is_file():
                self.watch(name)
                raise Fault(f"there is no file `{name}`", _near(path))
            if (size := path.stat().st_size) > limit:
                self.watch(name)
                raise Fault(f"`{name}` is {size / MB:.1f} MB, and the limit is {limit / MB:g} MB", "use a smaller file")
            content = path.read_bytes()
        except (OSError, ValueError, RuntimeError) as error:
            raise Fault(f"`{name}` cannot be read: {getattr(error, 'strerror', error)}", "check the path") from None
        self.note(name, digest(content))
        return content

    def text(self, name: str, limit: int = 2 * MB) -> str:
        """A file that the author wrote, with plain line ends."""
        return decode(self.read(name, limit), name).replace("\r\n", "\n").replace("\r", "\n")


def decode(content: bytes, name: str) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Fault("this is not UTF-8 text", "save the file as UTF-8", file=name, line=line) from None


def _near(path: Path) -> str:
    from difflib import get_close_matches

    close = get_close_matches(path.name, os.listdir(path.parent), n=1) if path.parent.is_dir() else []
    return f"did you mean `{close[0]}`?" if close and close[0] != path.name else "check the path and its spelling"
