"""LaTeX to MathML."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from itertools import accumulate
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from math_core import LatexError, LatexToMathML

from mlreport.base.faults import Fault, raise_all
from mlreport.maths.characters import SHELTER
from mlreport.maths.commands import ALIASES, COMMON
from mlreport.maths.dialect import rewrite
from mlreport.maths.tidy import tidy
from mlreport.maths.tokens import Macro, Token, expand, macro, tokenise, written

MAX_LENGTH = 50_000
MAX_COMMANDS = 2_000  # math-core recurses, and crashes on a long enough chain of commands
MAX_LEVELS = 50
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\U000f0000-\U0010ffff]")

Macros = tuple[tuple[str, str], ...]
_COMMAND = re.compile(r"\\([A-Za-z]+|.)")
_ALIASED = {name: body for body, names in ALIASES.items() for name in names.split()}
_converter = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


class NeverValid(Fault):
    """A fault in LaTeX that nothing before or after it could mend."""


def to_mathml(latex: str, display: bool, macros: Mapping[str, str]) -> str:
    """A `<math>` element, as XML. A fault's `line` counts from 0 at the formula's first line."""
    try:
        return _convert(latex, display, _used(latex, macros))
    except Fault:  # again with them all, so that the hint can suggest any
        return _convert(latex, display, tuple(macros.items()))


def without_macros(latex: str, macros: Mapping[str, str]) -> str:
    """The formula with any of the course's macros written out."""
    used = _used(latex, macros)
    return written(expanded(latex, used)) if used else latex


def expanded(latex: str, macros: Macros = ()) -> list[Token]:
    return expand(tokenise(latex), _known(macros))


def _used(latex: str, macros: Mapping[str, str]) -> Macros:
    """The macros that a formula uses, directly or through others. No other is looked up, so it depends on no other."""
    used, met, waiting = {}, set[str](), [latex]
    while waiting:
        for name in set(_COMMAND.findall(waiting.pop())) - met:
            met.add(name)
            if (body := macros.get(name, macros.get("\\" + name))) is not None:
                used[name] = body
            waiting.append(used.get(name, _ALIASED.get(name, "")))
    return tuple(sorted(used.items()))


def check_macros(macros: Mapping[str, str]) -> None:
    """Raise a fault for each of a course's macros that cannot be used."""
    faults = {name: fault for name in macros if (fault := _macro_fault(name, macros))}
    # A sound macro fails along with one that it uses, and so each is tried again with the other faulty ones emptied.
    alone = [name for name in faults if _macro_fault(name, {**macros, **dict.fromkeys(faults.keys() - {name}, "")})]
    raise_all(faults[name] for name in alone or faults)


def _macro_fault(name: str, macros: Mapping[str, str]) -> Fault | None:
    try:
        _try_macro(name, tuple(macros.items()))
    except Fault as fault:
        return Fault(f"macro `{name}`: {fault.cause}", fault.hint, key=(name,))
    return None


@lru_cache(maxsize=1024)
def text(user_text: str) -> str:
    """LaTeX that sets any string just as it is, upright. It holds no `$` or `|`, so it is safe in Markdown too."""
    line = UNPRINTABLE.sub("\ufffd", re.sub(r"\s", " ", user_text))
    return r"\text{" + re.sub(r"[!-'*\-<>\[-`{-~]|(?<= ) ", lambda sign: rf"\symbol{{{ord(sign[0])}}}", line) + "}"


def _try_macro(name: str, macros: Macros) -> None:
    command = _command(name)
    if not re.fullmatch(r"\\([A-Za-z]+|[0-9])", command):
        raise Fault("this is not a name that LaTeX allows", "use letters alone")
    if sum(_command(other) == command for other, _ in macros) > 1:
        raise Fault("it is defined twice, with and without a backslash", "remove one")
    body, defined = dict(macros)[name], _known(macros)[command]
    if re.search("[\t\x07\x08\x0b\x0c\r\x1b]", body):
        raise Fault("YAML has read a backslash in it as an escape", "put it in 'single quotes'")
    call = command + "{1}" * (defined.arguments - (defined.default is not None))
    expand(tokenise(call), _known(macros))
    # A macro may be a fragment, such as `\mathbf` or `\left(`, so only what is wrong in any setting is reported.
    if sum((token.text == "{") - (token.text == "}") for token in defined.body):
        raise Fault("its braces do not pair up", "give each `{` its `}`")
    try:
        _convert(call, True, macros)
    except Fault as fault:
        if isinstance(fault, NeverValid):
            raise


def _command(name: str) -> str:
    return "\\" + name.removeprefix("\\")


@lru_cache(maxsize=256)
def _known(macros: Macros) -> dict[str, Macro]:
    if not macros:
        return {_command(name): macro(body) for name, body in _ALIASED.items()}
    return _known(()) | {_command(name): macro(body) for name, body in macros}


@lru_cache(maxsize=4096)
def _convert(latex: str, display: bool, macros: Macros) -> str:
    if len(latex) > MAX_LENGTH:
        raise NeverValid(f"this formula is longer than {MAX_LENGTH:,} characters", "split it up")
    tokens = expanded(latex, macros)
    for token in tokens:
        if odd := UNPRINTABLE.search(token.text):
            hint = "remove it; in YAML, put LaTeX in 'single quotes'"
            raise NeverValid(f"this formula holds the unprintable character U+{ord(odd[0]):04X}", hint, line=token.line)
    tokens = rewrite(tokens, display)
    if sum(token.is_word for token in tokens) > MAX_COMMANDS:
        raise NeverValid(f"this formula has more than {MAX_COMMANDS:,} commands", "split it up")
    root = _parse(tokens, display, macros)
    if _levels(root) > MAX_LEVELS:
        raise NeverValid("this formula is nested too deeply", "split it up")
    for node in tidy(root, display).iter():
        node.text, node.tail = _unshelter(node.text), _unshelter(node.tail)
    return tostring(root, encoding="unicode", short_empty_elements=False)


def _parse(tokens: list[Token], display: bool, macros: Macros) -> Element:
    # A space ends each command, or math-core would take `\eta*` for one. Only `\operatorname*` is one.
    pieces = [token.text + " " * (token.is_word and token.text != r"\operatorname") for token in tokens]
    try:
        mathml = _converter.convert_with_local_state("".join(pieces), displaystyle=display)
        return fromstring(mathml.replace("&ApplyFunction;", "\u2061"))
    except ParseError:
        raise NeverValid("this formula cannot be set", "put the argument of each command in { }") from None
    except LatexError as error:
        offset, _, message = str(error).partition(": ")
        index = bisect_right(list(accumulate(map(len, pieces))), int(offset) if offset.isdigit() else 0)
        raise _explain(message, tokens[min(index, len(tokens) - 1)], macros) from None


def _explain(message: str, token: Token, macros: Macros) -> Fault:
    cause = message[:1].lower() + message[1:].removesuffix(".").replace('"', "`")
    hint = f"check the formula near `{token.text}`"
    if message.startswith("Unknown command"):
        cause = f"`{token.text}` is not a known command"
        names = [*COMMON.split(), *(name.removeprefix("\\") for name, _ in macros)]
        close = get_close_matches(token.text[1:], names, n=1, cutoff=0.72)
        hint = (rf"did you mean `\{close[0]}`? If not, " if close else "") + "define it under `macros` in the config"
        return NeverValid(cause, hint, line=token.line)
    if message.startswith("Unknown environment"):
        hint = "use `aligned`, `gathered`, `cases`, `array`, `matrix`, `pmatrix` or `bmatrix`"
    elif message.startswith("Duplicate sub"):
        cause, hint = "a symbol has two superscripts or two subscripts", "group them with { }, as in `{x^a}^b`"
    elif message.startswith("Not valid in text"):
        cause, hint = f"`{token.text}` cannot stand inside text", r"close the `\text{…}` before it"
    elif message.startswith("Expected argument"):
        cause, hint = "a command, `^` or `_` lacks an argument", "give each argument in { }"
    elif message.startswith("Unknown color"):
        cause, hint = cause.replace("color", "colour", 1), "use a name such as `red`, or a code such as `#1f77b4`"
    elif token.text[0] in "#$":
        cause, hint = f"`{token.text[0]}` cannot stand inside a formula", rf"type `\{token.text[0]}` for the sign"
    return Fault(cause, hint, line=token.line)


def _levels(root: Element) -> int:
    count, level = 0, [root]
    while level:
        count, level = count + 1, [child for node in level for child in node]
    return count


def _unshelter(found: str | None) -> str | None:
    if not found or found.isascii():
        return found
    return re.sub("[\U000f0000-\U000fffff]", lambda sign: chr(ord(sign[0]) - SHELTER).replace(" ", "\xa0"), found)
