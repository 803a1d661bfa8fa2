"""The words round a course's content: mlreport's English, then its language's, and then the course's own."""

from typing import Any

from mlreport.base.faults import Fault, suggest
from mlreport.base.files import Files
from mlreport.base.language import PLURAL_FORMS, customs
from mlreport.base.templates import BUILT_IN, own_template
from mlreport.course.yaml_text import read_yaml


def load_words(files: Files, language: str) -> dict[str, str]:
    """`words.yaml`; each entry of `terms.yaml` as `term NAME`; and the `language` itself."""
    words = load_phrases(files, "words.yaml", language, customs(language))
    terms = {f"term {name}": term for name, term in load_phrases(files, "terms.yaml", language, {}).items()}
    return words | terms | {"language": language}


def load_phrases(files: Files, name: str, language: str, from_locale: dict[str, str]) -> dict[str, str]:
    english = _built_in(name)
    own, lines = read_yaml(own_template(files, name) or "", f"templates/{name}")
    for key, phrase in own.items() if isinstance(own, dict) else [("", None)]:
        place: dict[str, Any] = {"file": f"templates/{name}", "line": lines.get((key,), 1)}
        stem, _, form = key.rpartition("_")
        is_plural_form = form in PLURAL_FORMS and "{count}" in english.get(stem, "")
        if not (key in english or is_plural_form) or not isinstance(phrase, str):
            cause = "each line should be `name: phrase`, with one of mlreport's names"
            raise Fault(cause, suggest(key, english), **place)
        if key == "decimal_mark" and phrase not in (".", ","):
            raise Fault(f"the decimal mark cannot be `{phrase}`", 'write `"."` or `","`', **place)
    translated = _built_in(f"languages/{language.partition('-')[0].lower()}/{name}")
    return _overridden(_overridden(english | from_locale, translated), own)


def _built_in(name: str) -> dict[str, str]:
    path = BUILT_IN / name
    return read_yaml(path.read_text(encoding="utf-8"), name)[0] if path.is_file() else {}


def _overridden(phrases: dict[str, str], newer: dict[str, str]) -> dict[str, str]:
    """A phrase that is reworded loses its other plural forms, which would otherwise keep the old wording."""
    outdated = {f"{name}_{form}" for name, phrase in newer.items() if "{count}" in phrase for form in PLURAL_FORMS}
    return {name: phrase for name, phrase in phrases.items() if name not in outdated} | newer
