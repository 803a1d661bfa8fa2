"""LaTeX for a Markdown file: what MathJax knows, spelled so that no Markdown reader takes any of it for markup.

GitHub reads a formula as Markdown before it sets it. So a backslash is put only before letters, and a `*`, `|` or `<`
has a command or spaces.
"""

import re
from itertools import groupby

from mlreport.maths.characters import SHELTER
from mlreport.maths.commands import TEXT_COMMANDS
from mlreport.maths.dialect import ROW_GAP, rewrite
from mlreport.maths.latex import expanded
from mlreport.maths.tokens import Reader, Token, like, spell, written

# fmt: off
# GitHub would turn `\%` into the start of a comment, and MathJax has no name in letters for any of these.
_LOOKALIKES = {
    "%": r"\text{％}", "$": r"\text{＄}", "#": r"\text{＃}", "&": r"\text{＆}", "_": r"\underline{\enspace}",
}
_SPELLINGS = {
    **{f"\\{sign}": lookalike for sign, lookalike in _LOOKALIKES.items()},
    r"\{": r"\lbrace", r"\}": r"\rbrace", r"\|": r"\Vert", "|": r"\vert", "*": r"\ast", "\\\\": r"\cr",
    r"\,": r"\thinspace", r"\!": r"\negthinspace", r"\:": r"\mkern4mu ", r"\>": r"\mkern4mu ", r"\;": r"\mkern5mu ",
    "\\ ": r"\space", "~": r"\space", "<": " < ", "&": " & ", "`": r"\text{‘}",
    # math-core knows these, and MathJax does not.
    r"\bm": r"\boldsymbol", r"\argmax": r"\mathop{\mathrm{arg\thinspace max}}\limits",
    r"\argmin": r"\mathop{\mathrm{arg\thinspace min}}\limits", r"\coloneqq": ":=", r"\coloneq": ":=",
    r"\eqqcolon": "=:", r"\llbracket": "⟦", r"\rrbracket": "⟧", r"\degree": r"{}^\circ",
    **{f"\\{letter}": rf"\mathbb{{{letter}}}" for letter in "RNZ"},
}
# Each of these leaves the text, since inside it MathJax's versions disagree about escapes.
_SIGNS = {
    "\\": r"\backslash", "{": r"\lbrace", "}": r"\rbrace", "^": r"\hat{}", "~": r"\sim", "*": r"\ast", "|": r"\vert",
    "<": " < ", "`": r"\text{‘}", "[": r"\lbrack", **_LOOKALIKES,
}
# fmt: on
_PLAIN_TEXT = {r"\textsc": r"\text", r"\emph": r"\textit"}


def portable(latex: str, display: bool) -> str:
    """On one line. The course's macros are already written out."""
    reader, pieces = Reader(rewrite(expanded(latex), display)), list[str]()
    while reader:
        token = reader.take()
        if token.text in TEXT_COMMANDS:
            pieces.append(_text(token.text, reader.argument(token)))
        elif token.text == r"\operatorname" and reader.skip("*"):
            reader.push(like(token, r"\mathop{\operatorname{", reader.argument(token), r"}}\limits"))
        elif token.text in (r"\begin", r"\end"):
            name = spell(reader.argument(token)).replace("darray", "array")
            has_columns = token.text == r"\begin" and name.endswith("array")
            pieces.append(f"{token.text}{{{name}}}" + (f"{{{spell(reader.argument(token))}}}" if has_columns else ""))
        elif token.text == r"\color" and (model := reader.option(token)):
            pieces.append(_colour(spell(model), spell(reader.argument(token))))
        else:
            pieces.append(_SPELLINGS.get(token.text, token.text))
    return _joined(pieces)


def _joined(pieces: list[str]) -> str:
    joined = ""
    for piece in pieces:
        ends_command = re.search(r"\\[A-Za-z]+$", joined[-40:])
        if piece == "_" and not joined[-1:].isalnum():  # or it could open emphasis
            piece = " _ "
        elif (ends_command and piece[:1].isalnum()) or joined[-1:] + piece[:1] in ("](", "[^", "{{"):
            piece = " " + piece
        joined += piece
    return " ".join(joined.split())


def _text(command: str, tokens: list[Token]) -> str:
    command, reader, parts = _PLAIN_TEXT.get(command, command), Reader(tokens), list[str]()
    if spell(tokens).startswith(ROW_GAP):
        return ""
    characters = ""
    while reader:
        token = reader.take()
        if token.text in TEXT_COMMANDS:
            parts += [*_runs(command, characters), _text(token.text, reader.argument(token))]
            characters = ""
        elif len(token.text) == 1 and ord(token.text) >= SHELTER:
            characters += chr(ord(token.text) - SHELTER)
        elif token.text in ("~", r"\,", r"\;", r"\:", r"\quad", r"\qquad"):
            characters += " "
        elif len(token.text) == 1 and token.text not in "{}":
            characters += token.text
    parts += _runs(command, characters)
    return parts[0] if len(parts) == 1 and parts[0].startswith(command) else "{" + "".join(parts) + "}"


def _runs(command: str, characters: str) -> list[str]:
    runs = groupby(characters, _SIGNS.__contains__)
    return [
        "".join(f"{{{_SIGNS[sign]}}}" for sign in run) if are_signs else f"{command}{{{''.join(run)}}}"
        for are_signs, run in runs
    ]


def _colour(model: str, value: str) -> str:
    if model == "HTML":
        model, value = "RGB", ",".join(str(int(value[start : start + 2], 16)) for start in (0, 2, 4))
    return rf"\color[{model}]{{{value}}}"


def without_phantom_text(latex: str) -> str:
    r"""Each `\phantom` with a nought for every letter and digit, so that it takes room but tells nothing."""
    reader, tokens = Reader(expanded(latex)), list[Token]()
    while reader:
        tokens.append(token := reader.take())
        if token.text.endswith("phantom"):
            length = sum(one.text.isalnum() or one.is_word for one in reader.argument(token))
            tokens += like(token, "{" + "0" * length + "}")
    return written(tokens)
