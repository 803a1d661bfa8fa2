"""Multiple choice: a `::: choices` block, or a blank that offers choices. Both hold `option` nodes."""

import re
from collections import Counter
from collections.abc import Mapping
from string import ascii_uppercase

from mlreport.base.faults import Fault
from mlreport.base.language import says_any
from mlreport.base.seeds import Dice
from mlreport.document.blocks.questions import TASKS
from mlreport.document.tree import Node, text

PROMPTS = {"one": "choose_one", "all": "choose_all", "true-false": "choose_true_false"}  # in words.yaml, by type
_BOX = re.compile(r"\[([ xX]?)\](?:\s+|$)")
_NAME = re.compile(r"\s*\{#([\w.:-]+)\}\s*$")
_HOW = "write each as `- [ ] text`, and a right one as `- [x] text`"


def read_choices(choices: Node) -> None:
    """Turn the block's task list into options."""
    if {child.kind for child in choices.children} != {"items"}:
        raise Fault("`::: choices` holds a list of choices and nothing else", f"ask the question before it; {_HOW}")
    options = choices.children = [_option(item) for items in choices.children for item in items.children]
    right = sum(option.attrs["right"] for option in options)
    style = choices.attrs.setdefault("type", "all" if right > 1 else "one")
    if len(options) > len(ascii_uppercase):
        raise Fault(f"there are {len(options)} choices, and only {len(ascii_uppercase)} letters", "offer fewer")
    if style != "true-false" and not right:
        raise Fault("none of these choices is marked as right", "write the right one as `- [x] text`")
    if style != "true-false" and len(options) < 2:
        raise Fault("there is only one choice", "add the wrong ones as `- [ ] text`, or write `{type=true-false}`")
    if style == "one" and right > 1:
        raise Fault(
            f"{right} choices are marked as right, where one is to be chosen", "mark one, or write `{type=all}`"
        )
    seen = set()
    for option in options:
        looks = tuple((node.kind, node.text, node.attrs.get("path")) for node in option.walk())
        if looks in seen and not option.find("figure"):
            raise Fault(
                "this choice reads the same as an earlier one", "change or remove it", line=option.attrs["line"]
            )
        seen.add(looks)


def _option(item: Node) -> Node:
    line = item.attrs["line"]
    opening = item.children[0].children if item.children and item.children[0].kind == "paragraph" else []
    box = _BOX.match(opening[0].text) if opening and opening[0].kind == "text" else None
    if not box:
        raise Fault("this choice has no box", _HOW, line=line)
    option = Node("option", item.children, attrs={"right": box[1].lower() == "x", "line": line})
    opening[0].text = opening[0].text[box.end() :]
    for end in (paragraph.children[-1] for paragraph in option.children if paragraph.kind == "paragraph"):
        if end.kind == "text" and (name := _NAME.search(end.text)):
            end.text, option.attrs["name"] = end.text[: name.start()], name[1]
    if len(opening) == 1 and not opening[0].text:
        del option.children[0]
    if not option.children:
        raise Fault("this choice is empty", _HOW, line=line)
    for inner in option.find("item"):
        if _BOX.match(inner.words()):
            raise Fault("this choice is indented under another", "start them all alike", line=inner.attrs["line"])
    return option


def offer(blank: Node, contents: list[list[Node]]) -> None:
    """Give a blank its options, from what each of its choices says."""
    right = blank.attrs["key"]["choice"]
    blank.children = [Node("option", content, attrs={"right": n == right}) for n, content in enumerate(contents)]


def offers(tree: Node) -> list[Node]:
    return [node for node in tree.walk() if node.kind in ("choices", "blank") and node.children]


def shuffle(tree: Node, words: Mapping[str, str], student: str) -> None:
    """Put options in a student's own order. Each set has its own dice, so that adding a question disturbs no other."""
    repeats = Counter[tuple[str, ...]]()
    in_tables = {id(blank) for table in tree.find("table") for blank in table.find("blank")}  # every row reads alike
    for node in offers(tree):
        said = [option.words().strip() for option in node.children]
        if not node.attrs.get("shuffle", True) or id(node) in in_tables or _is_yes_or_no(said, words):
            continue
        repeats[tuple(said)] += 1
        dice = Dice("choices", student, repeats[tuple(said)], *said)
        loose = [index for index, one in enumerate(said) if not says_any(one, words["about_other_choices"])]
        moved = dict(zip(loose, dice.shuffled(loose), strict=True))
        order = [moved.get(index, index) for index in range(len(said))]
        node.children = [node.children[index] for index in order]
        if node.kind == "blank":
            key = node.attrs["key"]
            node.attrs["choices"] = [node.attrs["choices"][index] for index in order]
            slips = [slip | {"choice": order.index(slip["choice"])} for slip in key.get("slips", [])]
            node.attrs["key"] = key | {"choice": order.index(key["choice"])} | ({"slips": slips} if slips else {})


def _is_yes_or_no(said: list[str], words: Mapping[str, str]) -> bool:
    pairs = ({words["yes"].lower(), words["no"].lower()}, {words["true"].lower(), words["false"].lower()})
    return {one.lower() for one in said} in pairs


def orders(tree: Node) -> list[list[str]]:
    """What the options of each `::: choices` block that can be shuffled say, in order."""
    blocks = (node for node in tree.find("choices") if node.attrs.get("shuffle", True))
    return [[option.words().strip() for option in node.children] for node in blocks]


def letter(tree: Node, words: Mapping[str, str]) -> None:
    """Letter the options, and open each solution with the right ones. A link to an option becomes its letter."""
    for node in offers(tree):
        for index, option in enumerate(node.children):
            option.attrs["letter"] = ascii_uppercase[index % 26] * (index // 26 + 1)
    for task in [node for node in tree.walk() if node.kind in TASKS and node.child("choices")]:
        sets = [child for child in task.children if child.kind == "choices"]
        options = [option for one in sets for option in one.children]
        letters = {f"#{one.attrs.pop('name')}": one.attrs["letter"] for one in options if "name" in one.attrs}
        for link in task.find("link"):
            if link.attrs["to"] in letters:
                link.kind, link.text, link.children, link.attrs = "text", letters[link.attrs["to"]], [], {}
        solution = task.child("solution")
        if solution is None:
            solution = Node("solution", attrs={"key_only": True, "folded": tree.attrs.get("layout") != "exam"})
            task.children.append(solution)
        label = Node("strong", [text(words["key"])])
        keys = (re.sub("(?<!,) ", "\u00a0", key_text(one, words)) for one in sets)
        solution.children[:0] = [Node("paragraph", [label, text(" " + key)]) for key in keys]


def key_text(choices: Node, words: Mapping[str, str]) -> str:
    """`B`, or `A, C`, or `A true, B false`."""
    options = [option.attrs for option in choices.children]
    if choices.attrs["type"] == "true-false":
        return ", ".join(f"{one['letter']} {words['true' if one['right'] else 'false']}" for one in options)
    return ", ".join(one["letter"] for one in options if one["right"])
