"""Which block belongs to which question or part. Blocks are written one after another, and nest in the tree."""

from collections.abc import Iterator

from mlreport.base.faults import Fault
from mlreport.document.blocks.questions import BLOCKS, HELD, TASKS
from mlreport.document.tree import Node


def subtasks(task: Node) -> list[Node]:
    return [child for child in task.children if child.kind in TASKS]


def join(before: list[Node], node: Node) -> bool:
    """Move a block into the question or part that it follows, if there is one among the siblings `before` it.

    A block that cannot stand alone reaches back as far as a heading, and takes the text between along with it.
    """
    block = BLOCKS[node.kind]
    start = len(before) - 1
    while not block.alone and start > 0 and before[start].kind not in (*TASKS, "heading"):
        start -= 1
    if start < 0:
        return False
    for owner in reversed(list(_still_open(before[start]))):
        if owner.kind in block.follows and not (block.alone and owner.child("solution")):
            between = before[start + 1 :]
            del before[start + 1 :]
            node.attrs["joined"] = True
            owner.children += [*between, node]
            if not between:
                put_in_order(owner)
            return True
    return False


def _still_open(task: Node) -> Iterator[Node]:
    """A question, then the last part that followed it, and so on. A part written inside it was closed with it."""
    yield task
    if task.children and task.children[-1].kind in TASKS and task.children[-1].attrs.get("joined"):
        yield from _still_open(task.children[-1])


def put_in_order(task: Node) -> None:
    """The room to answer and the solution come last, wherever they were written."""
    if not subtasks(task):
        task.children.sort(key=lambda child: BLOCKS[child.kind].place if child.kind in BLOCKS else 0)


def take_in_questions(task: Node) -> None:
    """Questions that are inserted in a question become its parts. One that is inserted in a part is that part."""
    inserted = [child for child in task.children if child.kind == "question"]
    if task.kind != "question" and len(inserted) == 1:
        _merge(task, inserted[0])
    for child in task.children:
        if child.kind == "question":
            _demote(child, task.kind)


def _merge(part: Node, question: Node) -> None:
    heading, *body = question.children
    for child in subtasks(question):
        _demote(child, part.kind)
    place = next(index for index, child in enumerate(part.children) if child is question)
    part.children[place : place + 1] = body
    part.children[0].children = part.children[0].children or heading.children
    part.children[0].attrs = heading.attrs | part.children[0].attrs
    own_room = {"lines": 0} if "space" in part.attrs else {}
    part.attrs = question.attrs | own_room | part.attrs


def _demote(task: Node, within: str) -> None:
    if within == TASKS[-1]:
        raise Fault(
            "this would need a level below sub-parts", "insert the problem in a question, or one question of it"
        )
    task.kind = TASKS[TASKS.index(within) + 1]
    task.children[0].kind = "title"
    for child in subtasks(task):
        _demote(child, task.kind)


def strays(tree: Node) -> Iterator[Fault]:
    """A fault for each block that needs a question or a part, and has none."""
    for parent in tree.walk():
        for child in parent.children:
            block = BLOCKS.get(child.kind)
            if block and block.follows and not block.alone and parent.kind not in block.follows:
                hint = f"put it after a `::: {block.follows[0]}` block, with no heading between them"
                cause = f"this `::: {child.kind}` block belongs to no {block.follows[0]}"
                yield Fault(cause, hint, line=child.attrs.get("line", 0))


def solution_of(task: Node) -> list[Node]:
    """The text of a question's solution, with those of its parts in order."""
    found = []
    for child in task.children:
        if child.kind in HELD:
            found += child.children
        elif child.kind in TASKS:
            found += solution_of(child)
    return found
