"""The table of `:::` blocks. Parsing, editions, numbering and the writers all work from it.

A new block that has a name, perhaps a number, and some text is one more row with the look `aside`, and a phrase under
its name in `words.yaml`.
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
    anywhere: bool = False  # whether it may be written inside any block
    held: bool = False  # whether it is left out until solutions are released
    folded: bool = False  # whether an aside starts folded on the page
    place: int = 0  # within its question or part, blocks of a higher place come later


TASKS = ("question", "part", "subpart")  # what a student is asked to do, from the outermost in
_OF_TASKS = ("id", "marks", "lines", "space", "optional")

BLOCKS = {
    "question": Block("question", _OF_TASKS, titled=True, counter="1", alone=True),
    "part": Block("part", _OF_TASKS, titled=True, counter="a", follows=("question",)),
    "subpart": Block("part", _OF_TASKS, titled=True, counter="i", follows=("part",)),
    "choices": Block("choices", ("type", "shuffle"), follows=TASKS),
    "hint": Block("aside", titled=True, follows=TASKS, folded=True),
    "answer": Block("answer", follows=TASKS, alone=True, place=1),
    "solution": Block("solution", follows=TASKS, alone=True, held=True, place=2),
}
HELD = tuple(name for name, block in BLOCKS.items() if block.held)


def any_held(names: list[str]) -> bool:
    """Whether text is held when it is inside these blocks."""
    return any(name in HELD for name in names)
