"""Text as Markdown that MkDocs, MyST and GitHub all read as that very text.

They disagree about what a backslash escapes, and `\\[` opens a formula in one of them, so most signs become entities.
"""

import re
from urllib.parse import quote

_ANYWHERE = re.compile(
    r"[\\`*\[<&|~{$^]"
    r"|(?<![^\W_])_|_(?![^\W_])"  # but not inside a word
    r"|:(?=[\w+-]+:|//)|(?<=www)\.|@(?=\w)"  # an emoji, an address or a mention
    r"|=(?==)|\+(?=\+)|!$|\]"
)
_AT_START = re.compile(r"^[#>+\-=:!%?(]|(?<=^\d)[.)](?= |$)|^\d(?=\d+[.)]( |$))")
# GitHub looks for formulas after it has read entities.
_SPELLINGS = {"*": r"\*", "_": r"\_", "<": "&lt;", "&": "&amp;", "$": "<span>&#36;</span>"}


def escaped(text: str) -> str:
    """On one line."""
    return _ANYWHERE.sub(_spelled, re.sub(r"[\x00-\x20\x7f\x85\u2028\u2029]+", " ", text))


def as_line(markdown: str) -> str:
    """Inline Markdown that is to start a line, where more signs have a meaning."""
    line = markdown.strip(" ")
    starts_image_or_text = line.startswith("![") or (line.startswith("(") and not line.endswith("="))
    return line if starts_image_or_text else _AT_START.sub(_entity, line)


def in_brackets(text: str) -> str:
    """An image's description, in which a reader shows no tag and may drop an entity."""
    plain = text.translate(str.maketrans('[]<>`"{}|\\*$&', "［］＜＞‘”｛｝∣＼∗＄＆"))
    return re.sub(r"(?<![^\W_])_|_(?![^\W_])", "＿", " ".join(plain.split()))


def code_span(code: str) -> str:
    code = code.replace("\n", " ")
    if code and code == code.strip() and not re.search(r"[`|]|\\$", code):
        return f"`{code}`"
    return f"<code>{escaped(code)}</code>"


def address(url: str) -> str:
    return quote(url, safe="%/:=&?#+!,;@~")


def _spelled(sign: re.Match[str]) -> str:
    return _SPELLINGS.get(sign[0]) or _entity(sign)


def _entity(sign: re.Match[str]) -> str:
    return f"&#{ord(sign[0])};"
