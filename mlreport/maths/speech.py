"""A formula as words, and as a line of plain text."""

from collections.abc import Mapping
from xml.etree.ElementTree import fromstring


def spoken(mathml: str, words: Mapping[str, str]) -> str:
    return " ".join(words.get(part, part) for part in fromstring(mathml).itertext()).strip() or words["empty"]


def plain(mathml: str) -> str:
    return "".join(fromstring(mathml).itertext())
