"""The table of the blocks that a paper is made of. Parsing, editions, numbering and the writers all work from it.

Callouts, theorems and the other blocks of notes are rows of the table in `asides.py`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Block:
    look: str  # the writers' method for it
    attributes: tuple[str, ...] = ()  # what its braces may hold; `id` is written `#name`
    titled: bool = False
    counter: str = ""  # its first number: 1, a or i. A block that follows others counts afresh in each
    follows: tuple[str, ...] = ()  # the blocks that it joins, whether it is written after one or inside it
    alone: bool = False  # whether it may stand with none of those
    held: bool = False  # whether it is left out until solutions are released
    place: int = 0  # within its question or part, blocks of a higher place come later


TASKS = ("question", "part", "subpart")  # what a student is asked to do, from the outermost in
_OF_TASKS = ("id", "marks", "lines", "space", "optional")

BLOCKS = {
    "question": Block("question", _OF_TASKS, titled=True, counter="1", alone=True),
    "part": Block("part", _OF_TASKS, titled=True, counter="a", follows=("question",)),
    "subpart": Block("part", _OF_TASKS, titled=True, counter="i", follows=("part",)),
    "choices": Block("choices", ("type", "shuffle"), follows=TASKS),
    "hint": Block("hint", titled=True, follows=TASKS),
    "answer": Block("answer", follows=TASKS, alone=True, place=1),
    "solution": Block("solution", ("id",), follows=TASKS, alone=True, held=True, place=2),
}
HELD = (*(name for name, block in BLOCKS.items() if block.held), "fold")


def any_held(names: list[str]) -> bool:
    """Whether text is held when it is inside these blocks."""
    return any(name in HELD for name in names)
