"""Rewrites LaTeX as people type it into the part of LaTeX that math-core sets faithfully."""

import re

from mlreport.base.faults import Fault
from mlreport.maths.characters import from_unicode, sheltered, text_and_maths
from mlreport.maths.commands import ENVIRONMENTS, NAMES, TEXT_COMMANDS
from mlreport.maths.tokens import Reader, Token, like, spell

MAX_DEPTH = 30
# Starts a piece of text that is an order to `tidy`: the extra room under a row.
ROW_GAP = "\U0010fffd"
BOLD_DIGITS = str.maketrans("0123456789", "𝟎𝟏𝟐𝟑𝟒𝟓𝟔𝟕𝟖𝟗")
LENGTH = re.compile(r" ?-?(\d+\.?\d*|\.\d+) ?(pt|em|ex|mm|cm|in) ?")


def rewrite(tokens: list[Token], display: bool) -> list[Token]:
    return _Rewriter(display).lines(tokens, "")


class _Rewriter:
    def __init__(self, display: bool) -> None:
        self.display = display
        self.depth = 0
        self.tags: list[list[Token]] = []

    def lines(self, tokens: list[Token], environment: str) -> list[Token]:
        """The rows of an environment. Rows that stand in none are given one."""
        reader, first = Reader(tokens), tokens[0] if tokens else Token("", 0)
        outer, self.tags = self.tags, []
        result: list[Token] = []
        marks: set[str] = set()
        while reader:
            token = reader.take()
            if token.text == "\\\\":
                result += self._tag(environment == "aligned" or "&" in marks) + _row_gap(token, reader)
            if token.text not in ("\\\\", "&"):
                result += self._next(token, reader)
            elif token.text == "&" or environment or reader.peek():
                result.append(token)
                marks.add(token.text)
        result += self._tag(environment == "aligned" or "&" in marks)
        self.tags = outer
        if environment or not marks:
            return result
        name = "aligned" if "&" in marks else "gathered"
        return like(first, rf"\begin{{{name}}}", result, rf"\end{{{name}}}")

    def _tag(self, own_column: bool) -> list[Token]:
        tags, self.tags = self.tags, []
        return [token for tag in tags for token in like(tag[0], r"&&\quad" if own_column else r"\qquad", tag)]

    def _group(self, tokens: list[Token], opener: Token, environment: str | None = None) -> list[Token]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Fault(f"this formula is nested more than {MAX_DEPTH} deep", "split it up", line=opener.line)
        if environment is not None:
            result = self.lines(tokens, environment)
        else:
            reader, result = Reader(tokens), []
            while reader:
                result += self._next(reader.take(), reader)
        self.depth -= 1
        return result

    def _next(self, token: Token, reader: Reader) -> list[Token]:
        """What stands for a token, and for whatever it takes from those that follow."""
        match token.text:
            case "{":
                reader.push([token])
                return like(token, "{", self._group(reader.argument(token), token), "}")
            case "_" | "^" if reader.peek() == "{":
                script = reader.argument(token)
                if "\\\\" in (texts := {part.text for part in script}) and r"\begin" not in texts:
                    script = like(token, r"\begin{subarray}{c}", script, r"\end{subarray}")
                return like(token, [token], "{", self._group(script, token), "}")
            case "\\\\" | "&":
                hint = r"close the group first, or use `\begin{aligned}`; `\&` is an ampersand"
                raise Fault(f"`{token.text}` cannot stand inside braces or brackets", hint, line=token.line)
            case r"\begin":
                return self._environment(token, reader)
            case r"\left":
                return self._fenced(token, reader)
            case r"\tag":
                opener, closer = ("", "") if reader.skip("*") else "()"
                self.tags.append(
                    self._text(like(token, r"\text")[0], like(token, opener, reader.argument(token), closer))
                )
                return []
            case r"\label" | r"\vspace":
                reader.argument(token)
                return []
            case r"\hspace":
                reader.skip("*")
            case r"\operatorname":
                star = "*" if reader.skip("*") else ""
                return like(token, [token], star, "{", self._group(reader.argument(token), token), "}")
            case r"\smash":
                reader.option(token)
                return []
            case r"\color":
                return _colour(token, reader)
            case r"\textcolor":
                return like(token, "{", _colour(token, reader), self._group(reader.argument(token), token), "}")
            case r"\boldsymbol" | r"\bm":
                return like(token, [token], "{", _bold_digits(self._group(reader.argument(token), token)), "}")
            case r"\mathop":
                return self._operator(token, reader)
            case r"\underset":
                below, base = reader.argument(token), reader.argument(token)
                whole = like(token, [token], "{", self._group(below, token), "}{", self._group(base, token), "}")
                return like(token, r"\mathop{", whole, "}") if base and base[0].text in NAMES else whole
            case command if command in TEXT_COMMANDS:
                return self._text(token, reader.argument(token))
        return from_unicode(token, reader) if not token.text.isascii() or token.text.isalpha() else [token]

    def _environment(self, begin: Token, reader: Reader) -> list[Token]:
        typed = spell(reader.argument(begin)).strip()
        body = Reader(_enclosed(begin, reader, r"\end"))
        if (ended := spell(reader.argument(begin)).strip()) != typed:
            cause = rf"`\begin{{{typed}}}` is ended by `\end{{{ended}}}`"
            raise Fault(cause, "give both the same name", line=begin.line)
        bare = typed.removesuffix("*")
        name = ENVIRONMENTS.get(bare, bare)
        columns: list[Token] = []
        if bare in ("array", "darray", "subarray"):
            body.option(begin)
            columns = like(begin, "{", _columns(spell(body.argument(begin))), "}")
        elif bare == "eqnarray":
            columns = like(begin, "{rcl}")
        elif bare in ("alignat", "alignedat"):
            body.argument(begin)
        elif typed.endswith("matrix*") or (name == "aligned" and body.ahead(3) in ("[t]", "[b]", "[c]")):
            body.option(begin)
        rows = self._group(body.stack[::-1], begin, name)
        if not name:
            return rows
        whole = like(begin, rf"\begin{{{name}}}", columns, rows, rf"\end{{{name}}}")
        return like(begin, r"{\scriptstyle", whole, "}") if bare == "smallmatrix" else whole

    def _fenced(self, left: Token, reader: Reader) -> list[Token]:
        inside = _enclosed(left, reader, r"\right")
        if any(token.text in ("\\\\", "&") for token in inside) and all(t.text != r"\begin" for t in inside):
            hint = r"end the line with `\right.` and start the next with `\left.`"
            raise Fault(r"`\left` and its `\right` are in different rows or columns", hint, line=left.line)
        return like(left, [left], self._group(inside, left), r"\right")

    def _operator(self, token: Token, reader: Reader) -> list[Token]:
        r"""`\mathop`, whose scripts are limits in a display unless it is a lone letter."""
        body = self._group(reader.argument(token), token)
        limits = reader.skip(r"\limits") or (not reader.skip(r"\nolimits") and self.display and len(body) > 1)
        for mark in "_^_" if limits else "":
            if reader.skip(mark):
                script = self._group(_script(token, reader), token)
                body = like(token, r"\underset{" if mark == "_" else r"\overset{", script, "}{", body, "}")
        return like(token, r"\mathop{", body, "}")

    def _text(self, command: Token, tokens: list[Token]) -> list[Token]:
        """Text, broken where it holds maths of its own."""
        parts = text_and_maths(command, tokens)
        result = []
        for index, part in enumerate(parts):
            if index % 2:
                result += like(command, "{", self._group(part, command), "}")
            elif part or len(parts) == 1:
                result += like(command, [command], "{", sheltered(part), "}")
        return result if len(parts) == 1 else like(command, "{", result, "}")


def _enclosed(opener: Token, reader: Reader, closer: str) -> list[Token]:
    hint = f"add `{closer}`" + (r", or `\right.` for no bracket" if closer == r"\right" else "")
    return reader.until(opener.text, closer, Fault(f"this `{opener.text}` has no `{closer}`", hint, line=opener.line))


def _script(token: Token, reader: Reader) -> list[Token]:
    r"""A script, which may be a font command with no braces round it: `_\mathrm{x}`."""
    styled = reader.peek().startswith((r"\math", r"\text", r"\bold", r"\bm"))
    script = reader.argument(token)
    return like(token, script, "{", reader.argument(token), "}") if styled else script


def _row_gap(token: Token, reader: Reader) -> list[Token]:
    if reader.ahead(1) == "*":
        reader.take()
    reader.peek()
    ahead = re.match(r"\[(.*?)\]", reader.ahead(15))
    if not (ahead and LENGTH.fullmatch(ahead[1])):
        return []
    return like(token, rf"\text{{{ROW_GAP}{spell(reader.option(token) or []).replace(' ', '')}}}")


def _bold_digits(tokens: list[Token]) -> list[Token]:
    r"""math-core's `\boldsymbol` leaves digits light, so that a zero vector would look like a number."""
    if any(token.text.endswith(("space", "kern", "color")) for token in tokens):
        return tokens
    return [Token(token.text.translate(BOLD_DIGITS), token.line) for token in tokens]


def _columns(spec: str) -> str:
    spec = re.sub(r"@\{\}", "", spec)
    return re.sub(r"\*\{(\d\d?)\}\{([lcr|: ]{1,9})\}", lambda match: match[2] * int(match[1]), spec)


def _colour(command: Token, reader: Reader) -> list[Token]:
    model = spell(reader.option(command) or [])
    name = spell(reader.argument(command))
    if digits := re.fullmatch("#?([0-9A-Fa-f]{6})|#([0-9A-Fa-f]{3})", name):
        model, name = "HTML", digits[1] or "".join(digit * 2 for digit in digits[2])
    return like(command, r"\color", f"[{model}]" if model else "", f"{{{name}}}")
