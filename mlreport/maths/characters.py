"""Text inside a formula, and mathematics typed as Unicode characters."""

import re
import unicodedata

from mlreport.base.faults import Fault
from mlreport.maths.commands import ACCENTS, LIGATURES, SIGNS, TEXT_SIGNS, TEXT_SWITCHES
from mlreport.maths.tokens import Reader, Token, like, spell

# A character that math-core would alter travels through it this far up, among the private-use code points.
SHELTER = 0xF0000


def text_and_maths(command: Token, tokens: list[Token]) -> list[list[Token]]:
    r"""The argument of `\text`, cut at each `$`: text, maths, text and so on."""
    reader, depth = Reader(tokens), 0
    parts: list[list[Token]] = [[]]
    while reader:
        token = reader.take()
        in_text = len(parts) % 2 == 1
        depth += (token.text == "{") - (token.text == "}")
        if token.text in ("$", r"\(", r"\)") and not depth:
            parts.append([])
        elif in_text and token.text in TEXT_SWITCHES:
            reader.push(like(token, TEXT_SWITCHES[token.text], "{", _rest_of_group(reader), "}"))
        elif in_text and token.text in (r"\color", r"\textcolor") and not depth:
            colour = reader.argument(token)
            words = _rest_of_group(reader) if token.text == r"\color" else reader.argument(token)
            parts += [like(token, r"\color{", colour, "}", [command], "{", words, "}"), []]
        else:
            parts[-1].append(token)
    if len(parts) % 2 == 0:
        raise Fault(f"a `$` inside `{command.text}` is never closed", r"`\$` is a dollar sign", line=command.line)
    return parts


def _rest_of_group(reader: Reader) -> list[Token]:
    rest: list[Token] = []
    depth = 0
    while reader and (depth or reader.ahead(1) != "}"):
        rest.append(reader.take())
        depth += (rest[-1].text == "{") - (rest[-1].text == "}")
    return rest


def sheltered(tokens: list[Token]) -> list[Token]:
    """The inside of a piece of text, with its signs sheltered."""
    reader, result = Reader(tokens), []
    while reader:
        token = reader.take()
        ahead = token.text + reader.ahead(2)
        sign = TEXT_SIGNS.get(token.text, "")
        if token.text == r"\symbol":
            code = spell(reader.argument(token))
            if not (re.fullmatch("[0-9]{2,4}", code) and int(code) >= 32):
                raise Fault(rf"`\symbol{{{code}}}` is not supported", "type the character itself", line=token.line)
            sign = chr(int(code))
        elif re.fullmatch(r'\\[$%&#_{} ]|["_&#^]', token.text):
            sign = token.text[-1]
        elif typed := next((typed for typed in LIGATURES if ahead.startswith(typed)), ""):
            sign = LIGATURES[typed]
            del reader.stack[1 - len(typed) :]
        result.append(Token(chr(SHELTER + ord(sign)), token.line) if sign else token)
    return result


def _root(sign: Token, reader: Reader) -> list[Token]:
    """√ covers the number or bracket that follows it, or else one symbol."""
    if reader.skip("("):
        body = reader.until("(", ")", Fault("the `(` after `√` is never closed", "add `)`", line=sign.line))
    elif number := re.match(r"[0-9]+(\.[0-9]+)?", reader.ahead(40)):
        body = [reader.take() for _ in number[0]]
    else:
        return like(sign, r"\sqrt")
    reader.push(like(sign, "{", body, "}"))
    return like(sign, r"\sqrt")


def from_unicode(token: Token, reader: Reader) -> list[Token]:
    """Scripts and accents that were typed as characters: x², θ₁, ŷ."""
    if token.text == "√":
        return _root(token, reader)
    for kind, mark in (("<super>", "^"), ("<sub>", "_")):
        run = token.text
        if len(run) == 1 and unicodedata.decomposition(run).startswith(kind):
            while reader and unicodedata.decomposition(reader.ahead(1)[0]).startswith(kind):
                run += reader.take().text
            return like(token, f"{mark}{{{unicodedata.normalize('NFKC', run)}}}")
    letter = token.text + (reader.take().text if reader.ahead(1) in ACCENTS else "")
    apart = unicodedata.normalize("NFD", letter)
    if apart[1:] in ACCENTS:
        return like(token, f"{{{ACCENTS[apart[1]]}{{{apart[0]}}}}}")
    return [Token(SIGNS.get(letter, letter), token.line)]
