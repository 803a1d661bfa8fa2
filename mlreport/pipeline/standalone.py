"""One experiment as a document of its own, outside any site. It is made in this process, by the steps of a build."""

import base64
from typing import Any

from mlreport.base.files import Files
from mlreport.base.templates import template
from mlreport.course.course import PLAIN_PAPER
from mlreport.document.linking import linked
from mlreport.document.tree import Node
from mlreport.pipeline import tasks
from mlreport.pipeline.assets import STYLES, VENDOR
from mlreport.pipeline.cache.store import Store
from mlreport.pipeline.compose import load_problem
from mlreport.pipeline.links import Linker
from mlreport.writers.html.standalone import notebook_html, whole_page


class Standalone:
    def __init__(
        self, files: Files, store: Store, theme: str, name: str, problem: str, layout: str = "", alerts: Any = ()
    ) -> None:
        """`theme` and `problem` are in the store. `alerts` are sentences to put first.

        With no `layout`, a kind that has a report gives that, and any other its worked solution.
        """
        self.files, self.store, self.theme, self.name = files, store, theme, name
        self.settings = tasks.load(store, theme)
        layout = layout or ("report" if load_problem(store, problem, as_report=True).report else "handout")
        about = {"name": name, "file": None, "paper": PLAIN_PAPER | {"layout": layout}}
        composed = tasks.compose(files, store, about, {name: problem}, theme, ["solved"], False)
        guide = about | composed | {"withheld": False, "edition": "solved"}
        outline = guide["editions"]["solved"]
        linker = Linker(files, store, [guide], set(), self.settings["words"])
        self.links = {to: linker.resolve(to, guide, "solved", False) for to in outline["links"]}
        self.title = guide["title"]
        self.tree = Node.load(tasks.load(store, outline["tree"])).keeping(lambda node: node.kind != "answer")
        self.tree.children[:0] = [_alert(sentence) for sentence in alerts]
        language = self.settings["language"]
        drawn = {file: tasks.plot(files, store, panel, language) for file, panel in outline["panels"].items()}
        self.images = outline["images"] | drawn

    def files_as(self, form: str, name: str) -> dict[str, bytes]:
        """The document as `html`, `pdf` or `markdown` in a file called `name`, with any files that go beside it."""
        if form == "html":
            return {name: self.page()}
        tree = tasks.keep(self.store, self.tree.dump())
        about = {"name": self.name, "title": self.title, "notes": []}
        if form == "pdf":
            made = {name: tasks.pdf(self.files, self.store, self.theme, [(about, tree, self.links)], self.images, {})}
        else:
            made = self.images | tasks.markdown(self.files, self.store, self.theme, tree, self.links, about, name, [])
        return {file: self.store.get(blob) for file, blob in made.items()}

    def page(self) -> bytes:
        font = _data_address("font/woff2", (VENDOR / "maths.woff2").read_bytes())
        styles = "\n".join(template(self.files, f"site/{name}") for name in STYLES).replace("maths.woff2", font)
        return whole_page(self.files, self.settings, self.title, self._self_contained(), styles)

    def notebook(self) -> str:
        return notebook_html(self.files, self.settings, self.title, self._self_contained())

    def _self_contained(self) -> Node:
        tree = linked(self.tree.dump(), self.links)
        for image in tree.find("image"):
            suffix = image.attrs["file"].rpartition(".")[2].replace("svg", "svg+xml")
            image.attrs["file"] = _data_address(f"image/{suffix}", self.store.get(self.images[image.attrs["file"]]))
        return tree


def _alert(sentence: str) -> Node:
    """A callout with no title. As in a fault's cause, what stands between backticks is code."""
    pieces = [Node("code" if place % 2 else "text", text=piece) for place, piece in enumerate(sentence.split("`"))]
    attrs = {"name": "caution", "style": "callout", "tone": "caution", "foldable": False, "open": False}
    return Node("aside", [Node("paragraph"), Node("paragraph", pieces)], attrs=attrs)


def _data_address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"
