"""LaTeX as tokens, each of which remembers its line, and the expansion of macros over them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from mlreport.base.faults import Fault

MAX_TOKENS = 50_000
TOKEN = re.compile(r"(\\[A-Za-z]+)\s*|(%[^\n]*\n?[ \t]*)|(\s+)|(\\.|#[0-9A-Fa-f]{6}(?=\})|#[1-9]|.)", re.DOTALL)
DEFINERS = {r"\newcommand", r"\renewcommand", r"\providecommand", r"\def", r"\gdef", r"\DeclareMathOperator"}


class Token(NamedTuple):
    text: str
    line: int

    @property
    def is_word(self) -> bool:
        return self.text[0] == "\\" and self.text[1:].isalpha()


class Macro(NamedTuple):
    arguments: int
    body: list[Token]
    default: list[Token] | None = None


def tokenise(latex: str, line: int = 0) -> list[Token]:
    """Commands and single characters. Comments go, and so do the spaces that TeX would skip."""
    tokens = []
    for match in TOKEN.finditer(latex):
        command, comment, space, other = match.groups()
        if not comment:
            text = " " if space else command or other
            tokens.append(Token("\\ " if text[1:].isspace() else text, line))
        line += match[0].count("\n")
    return tokens


def like(source: Token, *parts: str | list[Token]) -> list[Token]:
    """LaTeX and tokens joined, as if typed on the line of `source`."""
    return [token for part in parts for token in (tokenise(part, source.line) if isinstance(part, str) else part)]


def spell(tokens: list[Token]) -> str:
    return "".join(token.text for token in tokens)


def macro(body: str) -> Macro:
    """A macro that takes as many arguments as its body mentions; or, if that is a `\\newcommand`, what it defines."""
    tokens = tokenise(body)
    if tokens and tokens[0].text in DEFINERS:
        reader = Reader(tokens[1:])
        _, defined = _definition(tokens[0], reader)
        if not reader.peek():
            return defined
    return Macro(max(map(_parameter, tokens), default=0), tokens)


class Reader:
    """Hands out tokens one by one, or an argument at a time."""

    def __init__(self, tokens: list[Token]) -> None:
        self.stack = tokens[::-1]

    def __bool__(self) -> bool:
        return bool(self.stack)

    def take(self) -> Token:
        return self.stack.pop()

    def push(self, tokens: list[Token]) -> None:
        self.stack.extend(reversed(tokens))

    def peek(self) -> str:
        """The next token that is not a space."""
        while self.stack and self.stack[-1].text == " ":
            self.stack.pop()
        return self.stack[-1].text if self.stack else ""

    def skip(self, text: str) -> bool:
        return self.peek() == text and bool(self.take())

    def ahead(self, count: int) -> str:
        return spell(self.stack[: -count - 1 : -1])

    def argument(self, command: Token) -> list[Token]:
        if self.peek() in ("", "}"):
            raise Fault(f"`{command.text}` lacks an argument", "give each of its arguments in { }", line=command.line)
        if self.peek() != "{":
            return [self.take()]
        return self.until("{", "}", Fault("a `{` is never closed", "add `}`", line=self.take().line))

    def option(self, command: Token) -> list[Token] | None:
        unclosed = Fault(f"the `[` after `{command.text}` is never closed", "add `]`", line=command.line)
        return self.until("[", "]", unclosed) if self.skip("[") else None

    def until(self, opener: str, closer: str, unclosed: Fault) -> list[Token]:
        """The tokens up to the `closer` that matches an `opener` just taken."""
        found: list[Token] = []
        depth = 1
        while self.stack:
            token = self.take()
            depth += (token.text == opener) - (token.text == closer)
            if not depth:
                return found
            found.append(token)
        raise unclosed


def expand(tokens: list[Token], macros: Mapping[str, Macro]) -> list[Token]:
    """Replace every macro by its body. What a formula defines for itself lasts to its end."""
    known, reader, budget = dict(macros), Reader(tokens), MAX_TOKENS
    result = []
    while reader:
        token = reader.take()
        if token.text in DEFINERS:
            name, defined = _definition(token, reader)
            known[name] = known.get(name, defined) if token.text == r"\providecommand" else defined
        elif token.text in known:
            body = _call(token, known[token.text], reader, budget)
            budget -= len(body) + 1
            reader.push(body)
        else:
            result.append(token)
    return result


def definitions_in(latex: str) -> tuple[dict[str, str], list[Token]]:
    """Each definition as LaTeX, by the name that it defines; and the tokens that belong to none."""
    reader, found, rest = Reader(tokenise(latex)), {}, []
    while reader:
        token = reader.take()
        if token.text in (*DEFINERS, r"\let"):
            name, (arguments, body, default) = _definition(token, reader)
            option = "" if default is None else f"[{written(default)}]"
            found[name[1:]] = rf"\newcommand{{{name}}}[{arguments}]{option}{{{written(body)}}}"
        elif token.text != " ":
            rest.append(token)
    return found, rest


def written(tokens: list[Token]) -> str:
    """Tokens as LaTeX that gives them again."""
    following = [*(token.text for token in tokens[1:]), ""]
    return "".join(t.text + " " * (t.is_word and after.isalpha()) for t, after in zip(tokens, following, strict=False))


def _call(call: Token, called: Macro, reader: Reader, budget: int) -> list[Token]:
    given = []
    if called.default is not None:
        option = reader.option(call)
        given.append(called.default if option is None else option)
    given += [reader.argument(call) for _ in range(called.arguments - len(given))]
    body: list[Token] = []
    for token in called.body:
        number = _parameter(token)
        body += given[number - 1] if 0 < number <= len(given) else [Token(token.text, call.line)]
        if len(body) >= budget:
            hint = f"a macro may not use itself, and those of one formula may make {MAX_TOKENS:,} symbols"
            raise Fault(f"`{call.text}` expands without end, or to far too much", hint, line=call.line)
    return body


def _definition(definer: Token, reader: Reader) -> tuple[str, Macro]:
    star = "*" if reader.skip("*") else ""
    name = spell(reader.argument(definer)).strip()
    if definer.text == r"\DeclareMathOperator":
        return name, Macro(0, [*tokenise(rf"\operatorname{star}{{"), *reader.argument(definer), Token("}", 0)])
    if definer.text == r"\let":
        reader.skip("=")
    count = spell(reader.option(definer) or []) or "0"
    default = reader.option(definer)
    while reader.peek().startswith("#"):
        count = reader.take().text[1:]
    if not re.fullmatch(r"\\([A-Za-z]+|.)", name) or not re.fullmatch("[0-9]", count):
        hint = r"write it as in `\newcommand{\norm}[1]{\|#1\|}`"
        raise Fault(f"this `{definer.text}` cannot be read", hint, line=definer.line)
    return name, Macro(int(count), reader.argument(definer), default)


def _parameter(token: Token) -> int:
    return int(token.text[1]) if len(token.text) == 2 and token.text[0] == "#" else 0
