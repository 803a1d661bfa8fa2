"""The few words that bare equations and their tables need, put into the course's language from `terms.yaml`."""

import re
from collections.abc import Mapping
from html import escape

WORD = re.compile(r"[^\W\d_⁰-₟¹²³]+")
_NAME_IN_MATHML = re.compile(r"(<m(?:i|text)\b[^>]*>)([^<]{2,})(?=</m)")


class Glossary:
    def __init__(self, words: Mapping[str, str], own_words: set[str]) -> None:
        """`own_words` are the author's, such as the names of features. They are never translated."""
        self.terms = {name.removeprefix("term "): term for name, term in words.items() if name.startswith("term ")}
        self.own_words = own_words
        supplied = " ".join(words[name] for name in ("and", "yes", "no", "undefined", "more"))
        self.in_language = own_words | set(WORD.findall(supplied))
        phrases = "|".join(re.escape(name).replace(r"\ ", r"\s") for name in sorted(self.terms, key=len, reverse=True))
        self.pieces = re.compile(rf"(?P<term>(?i:{phrases})(?!{WORD.pattern}))|{WORD.pattern}")

    def is_own(self, text: str) -> bool:
        return set(WORD.findall(text)) <= self.own_words

    def covers(self, text: str) -> bool:
        """Whether every word of a text is the author's, or has a translation."""
        return all(piece["term"] or self._needs_none(piece[0]) for piece in self.pieces.finditer(text))

    def translated(self, text: str) -> str:
        """A text that is not wholly covered keeps only the author's words."""
        if not self.covers(text):
            return " ".join(word for word in WORD.findall(text) if word in self.own_words)
        return self.pieces.sub(self._term, text)

    def in_mathml(self, mathml: str) -> str:
        """Names such as Gain are translated. Others, such as log, are the same in any language."""
        return _NAME_IN_MATHML.sub(lambda name: name[1] + self._name(name[2]), mathml)

    def _name(self, name: str) -> str:
        """The function `round` has an entry of its own, `round()`, since it is not a round of boosting."""
        if f"{name}()" in self.terms and not self.is_own(name):
            return escape(self.terms[f"{name}()"].removesuffix("()"), quote=False)
        return self.pieces.sub(self._escaped, name) if self.covers(name) else name

    def _needs_none(self, word: str) -> bool:
        """A lone letter is a symbol, and capitals such as TP are used in every language."""
        return word in self.in_language or word.isupper() or (len(word) == 1 and word != "a")

    def _term(self, piece: re.Match[str]) -> str:
        english = " ".join(piece[0].lower().split())
        if not piece["term"] or self.is_own(piece[0]) or self.terms.get(english, english) == english:
            return piece[0]
        term = self.terms[english]
        return term[:1].upper() + term[1:] if piece[0][0].isupper() else term

    def _escaped(self, piece: re.Match[str]) -> str:
        return escape(self._term(piece), quote=False).replace(" ", "\xa0")
