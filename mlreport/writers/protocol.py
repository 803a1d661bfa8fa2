"""Every writer of documents has a method for each kind of node, and for each look in the table of blocks."""

from collections.abc import Callable

from mlreport.document.blocks.questions import BLOCKS
from mlreport.document.tree import Node


class Writer:
    def write(self, node: Node) -> str:
        return self.method_for(node.kind)(node)

    def method_for(self, kind: str) -> Callable[[Node], str]:
        return getattr(self, BLOCKS[kind].look if kind in BLOCKS else kind)
