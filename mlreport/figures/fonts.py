"""Fonts for characters that the built-in ones lack: from the course's `fonts/` folder, or else from the machine."""

import sys
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from mlreport.base.faults import Fault
from mlreport.base.files import Files, Stamp, stamp

SUFFIXES = (".otf", ".ttf", ".ttc", ".otc")
MANY_GLYPHS = 15_000
# Chinese, Japanese and Korean share characters but shape them differently, and fonts name their region.
REGIONS = {"ja": "JP", "ko": "KR", "zh": "SC", "zh-tw": "TC", "zh-hant": "TC", "zh-hk": "HK"}


@dataclass(frozen=True)
class Face:
    path: Path
    index: int  # within a collection
    family: str


def course_fonts(files: Files) -> list[str]:
    folder = files.watch("fonts")
    return sorted(f"fonts/{path.name}" for path in folder.glob("*") if path.suffix.lower() in SUFFIXES)


def covering(characters: set[str], files: Files, language: str) -> list[Face]:
    """Faces that between them have every character."""
    missing, chosen = set(characters), []
    kana = any("\u3040" <= letter <= "\u30ff" for letter in characters)
    region = REGIONS.get(language.lower()) or REGIONS.get(language.lower()[:2]) or ("JP" if kana else "SC")
    for paths in _candidates(files):
        faces = [(face, has) for path in paths for face, has in _faces(path, missing)]
        while missing and faces:
            face, has = max(faces, key=lambda pair: (len(pair[1] & missing), region in pair[0].family.split()))
            if not has & missing:
                break
            chosen.append(face)
            missing -= has
        if not missing:
            for face in chosen:
                if not face.path.is_relative_to(files.root.resolve()):
                    files.watch(str(face.path))
            return chosen
    names = ", ".join(f"{c} (U+{ord(c):04X} {unicodedata.name(c, 'unnamed')})" for c in sorted(missing)[:6])
    more = f" and {len(missing) - 6} more" if len(missing) > 6 else ""
    hint = "put a font that has them (.ttf or .otf) in a `fonts/` folder beside the config, or install one such as Noto"
    raise MissingGlyphs(f"no font has the characters {names}{more}", hint, missing)


class MissingGlyphs(Fault):
    def __init__(self, cause: str, hint: str = "", characters: set[str] | None = None) -> None:
        super().__init__(cause, hint)
        self.characters = characters or set()


def _candidates(files: Files) -> Iterator[list[Path]]:
    from matplotlib import font_manager

    yield [files.watch(name).resolve() for name in course_fonts(files)]
    yield [Path(font_manager.findfont("DejaVu Sans"))]
    installed = sorted(Path(path) for path in font_manager.findSystemFonts())
    yield sorted(
        installed, key=lambda path: any(word in path.stem.lower() for word in ("bold", "light", "thin", "black"))
    )


def _faces(path: Path, wanted: set[str]) -> list[tuple[Face, set[str]]]:
    """The upright outline faces in a file, and which of the characters each has."""
    try:
        return [(face, set(filter(has, wanted))) for face, has in _opened(path, stamp(path))]
    except (RuntimeError, OSError):
        return []


@cache
def _opened(path: Path, _stamp: Stamp) -> list[tuple[Face, Callable[[str], bool]]]:
    from matplotlib.ft2font import FT2Font

    fonts = [FT2Font(str(path), face_index=index) for index in range(FT2Font(str(path)).num_faces)]
    return [
        (Face(path, index, font.family_name), _character_test(font))
        for index, font in enumerate(fonts)
        if font.scalable and not any(word in font.style_name for word in ("Italic", "Oblique"))
    ]


def _character_test(font: Any) -> Callable[[str], bool]:
    """A machine may have too many fonts to keep open, but few so large that listing their characters is slow."""
    if font.num_glyphs > MANY_GLYPHS:
        return lambda letter: bool(font.get_char_index(ord(letter)))
    letters = "".join(chr(code) for code in font.get_charmap() if code <= sys.maxunicode)
    return lambda letter: letter in letters


def _unusual(text: str) -> set[str]:
    """The visible characters that matplotlib's own font lacks."""
    rare = {c for c in set(text) if not c.isascii() and unicodedata.category(c)[0] != "Z" and c.isprintable()}
    return {c for c in rare if ord(c) not in _usual()} if rare else rare


@cache
def _usual() -> set[int]:
    from matplotlib import font_manager

    return set(font_manager.get_font(font_manager.findfont("DejaVu Sans")).get_charmap())


def figure_families(text: str, files: Files, language: str) -> list[str]:
    """The font families that set `text` in a figure, made known to matplotlib."""
    from matplotlib import font_manager

    faces = covering(rare, files, language) if (rare := _unusual(text)) else []
    known = {(entry.fname, entry.name) for entry in font_manager.fontManager.ttflist} if faces else set()
    names = [f"{face.family} {face.path}" for face in faces]  # its own name could also be another file's
    for face, name in zip(faces, names, strict=True):
        if (str(face.path), name) not in known:
            font_manager.fontManager.ttflist.append(font_manager.FontEntry(str(face.path), face.index, name))
    return ["DejaVu Sans", *names]
