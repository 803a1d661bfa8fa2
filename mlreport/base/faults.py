"""The one error type. Whoever finds a fault gives its cause; callers add the place as it passes them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

Key = tuple[str | int, ...]


class Fault(Exception):
    """Something wrong with a course, which its author can mend.

    The place is either `file` and `line`, or `key`: the path to a value in the config, from wherever
    the code that raises stands. A kind says `key=("epochs",)`, and its caller puts the experiment in front.
    """

    def __init__(self, cause: str, hint: str = "", *, key: Key = (), file: str = "", line: int = 0) -> None:
        super().__init__(cause)
        self.cause, self.hint, self.key, self.file, self.line = cause, hint, key, file, line
        self.more: list[Fault] = []
        self.salvaged: dict[str, Any] = {}  # what a step made out before it failed, for later checks to go on with

    def each(self) -> list["Fault"]:
        """This fault and those that were found along with it."""
        return [self, *self.more]

    def apart(self) -> list["Fault"]:
        """The same, each now standing alone, so that some can be raised without the rest."""
        found, self.more = self.each(), []
        return found

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}: " if self.file and self.line else f"{self.file}: " if self.file else ""
        return place + self.cause + (f"\n  hint: {self.hint}" if self.hint else "")


def out_of_memory() -> Fault:
    return Fault("the machine ran out of memory", "use less data or a smaller model, or set MLREPORT_JOBS=1")


def raise_all(faults: Iterable[Fault]) -> None:
    """Raise the faults as one, if there are any."""
    found = list({id(one): one for fault in faults for one in fault.each()}.values())
    for fault in found:
        fault.more = []
    if found:
        found[0].more = found[1:]
        raise found[0]


@contextmanager
def gathering(faults: list[Fault]) -> Iterator[None]:
    """Note a fault and carry on, so that one run reports them all."""
    try:
        yield
    except Fault as fault:
        faults.append(fault)


@contextmanager
def under(*key: str | int) -> Iterator[None]:
    """Put `key` in front of the config path of faults raised inside. A path that starts with "/" is complete."""
    try:
        yield
    except Fault as fault:
        for one in fault.each():
            if not one.file and one.key[:1] != ("/",):
                one.key = key + one.key
        raise


@contextmanager
def at(file: str, line: int = 0) -> Iterator[None]:
    """Give a file and line to the faults raised inside that have no place yet."""
    try:
        yield
    except Fault as fault:
        for one in fault.each():
            if not one.file and one.key[:1] != ("/",):
                one.file, one.line = file, one.line or line
        raise


def suggest(word: object, choices: Iterable[object]) -> str:
    """A hint for a name that is not among `choices`."""
    from difflib import get_close_matches

    names = {str(choice).lower(): str(choice) for choice in choices}
    if close := get_close_matches(str(word).lower(), names, n=1):
        return f"did you mean `{names[close[0]]}`?"
    listed = ", ".join(f"`{name}`" for name in list(names.values())[:30])
    return f"choose from {listed}{', …' if len(names) > 30 else ''}" if names else "there is none to choose from"
