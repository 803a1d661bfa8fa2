"""Keeping output that holds solutions out of git, file by file, so that the user's own files beside it still show."""

import re
from collections.abc import Iterable
from pathlib import Path

NAME = ".gitignore"
OURS = f"# Written by mlreport, since these files hold solutions.\n/{NAME}\n"


def keep_out_of_git(folder: Path, output: str, names: Iterable[str], adding: bool = False) -> None:
    """Have git ignore these files of a folder, in place of those last given for this `output` unless `adding`."""
    names = sorted(names)
    rules, prefix = folder / NAME, ""
    if not names and not rules.is_file():
        return
    text = _read(rules) if rules.exists() else OURS
    if not text.startswith(OURS) and (excludes := _excludes_of_repository(folder)):
        # The user's own .gitignore is changed only if there is no repository yet.
        _write(rules, _with_block(text, output, [], adding))
        rules, prefix = excludes
        text = _read(rules) if rules.exists() else ""
    patterns = [_pattern(prefix + name) for name in names]
    _write(rules, _with_block(text, prefix + output, patterns, adding))


def _with_block(text: str, label: str, patterns: list[str], adding: bool) -> str:
    start, end = f"# mlreport: {label}\n", f"# mlreport: end of {label}\n"
    old = re.search(f"(?s){re.escape(start)}(.*?){re.escape(end)}", text)
    if old and adding:
        patterns = sorted({*patterns, *old[1].splitlines(keepends=True)})
    block = start + "".join(patterns) + end if patterns else ""
    if old:
        return text[: old.start()] + block + text[old.end() :]
    return text + ("\n" if block and text and not text.endswith("\n") else "") + block


def _pattern(name: str) -> str:
    return "/" + re.sub(r"[\\*?\[ ]", r"\\\g<0>", name) + "\n"


def _excludes_of_repository(folder: Path) -> tuple[Path, str] | None:
    """The list of ignored files that git never commits, and the folder's path within the repository."""
    import subprocess

    call = ["git", "rev-parse", "--git-path", "info/exclude", "--show-prefix"]
    try:
        found = subprocess.run(call, cwd=folder, capture_output=True, check=True, encoding="utf-8")
    except (OSError, subprocess.CalledProcessError):
        return None
    path, prefix, *_ = found.stdout.split("\n")
    return folder / path, prefix


def _read(path: Path) -> str:
    return path.read_bytes().decode(errors="surrogateescape")


def _write(path: Path, text: str) -> None:
    if text == OURS:
        path.unlink(missing_ok=True)
    elif text != (_read(path) if path.exists() else ""):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(errors="surrogateescape"))
