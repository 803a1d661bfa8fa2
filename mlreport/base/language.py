"""What a language decides besides its phrases: dates, plurals and the decimal mark. English needs no library."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cache
from typing import Any

from mlreport.base.templates import fill

ENGLISH = "en"
PLURAL_FORMS = ("zero", "one", "two", "few", "many")  # Unicode's names; a phrase's own name stands for "other"
_DATE_SLOTS = {"d": "{day}", "M": "{month}", "y": "{year}"}


@cache
def _locale(language: str) -> Any:
    """The nearest that Babel knows: `de` for `de-1996`, and English for a language that it lacks."""
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language, sep="-")
    except (UnknownLocaleError, ValueError):
        return _locale(language.rpartition("-")[0] or ENGLISH)


def customs(language: str) -> dict[str, str]:
    """The language's decimal mark, form of date and months, as entries of `words.yaml`."""
    if language == ENGLISH:
        return {}
    from babel.dates import format_date, tokenize_pattern
    from babel.numbers import get_decimal_symbol

    locale = _locale(language)
    phrases = {"decimal_mark": get_decimal_symbol(locale), "date": ""}
    for sort, part in tokenize_pattern(locale.date_formats["long"].pattern):
        if sort == "chars":
            phrases["date"] += str(part)
            continue
        letter, field = part[0], part[0] * int(part[1])
        phrases["date"] += _DATE_SLOTS.get(letter) or format_date(date(2001, 1, 1), field, locale)
        if letter == "M":
            phrases |= {f"month_{month}": format_date(date(2001, month, 1), field, locale) for month in range(1, 13)}
    return phrases


def plural_form(count: Any, language: str) -> str:
    """One of `PLURAL_FORMS`, or "other"."""
    if language == ENGLISH:
        return "one" if count == 1 else "other"
    return _locale(language).plural_form(float(count))


def counted(words: Mapping[str, str], name: str, count: float, **values: object) -> str:
    """A phrase with a `{count}`, in the form that suits it: `marks_one` if there is such a phrase, or else `marks`."""
    phrase = words.get(f"{name}_{plural_form(count, words['language'])}", words[name])
    return fill(phrase, count=with_mark(f"{count:.12g}", words), **values)


def has_comma(words: Mapping[str, str]) -> bool:
    return words["decimal_mark"] == ","


def with_mark(number: str, words: Mapping[str, str]) -> str:
    return number.replace(".", words["decimal_mark"])


def list_separator(words: Mapping[str, str]) -> str:
    """What stands between the numbers of a list."""
    return "; " if has_comma(words) else ", "


def quotation_marks(words: Mapping[str, str]) -> tuple[str, ...]:
    """Those that open and close a quotation, and then one within it."""
    return tuple(mark for name in ("quoted", "quoted_within") for mark in words[name].partition("{text}")[::2])


def says_any(text: str, phrases: str) -> bool:
    """Whether a text has one of some phrases, which are separated by `|`. Chinese has no spaces round its words."""
    choices = "|".join(re.escape(phrase.strip()) for phrase in phrases.split("|") if phrase.strip())
    return bool(choices and re.search(rf"(?<![a-zà-ÿ])({choices})(?![a-zà-ÿ])", text.replace("’", "'"), re.IGNORECASE))
