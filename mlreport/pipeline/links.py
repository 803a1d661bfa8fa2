"""Links within a course: to a place in a guide, to another guide, or to a file to download."""

import re
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, unquote

from mlreport.base.faults import Fault, suggest
from mlreport.base.files import MB, Files, check_not_reserved, relative
from mlreport.base.templates import fill
from mlreport.course.course import HOME
from mlreport.pipeline.cache.store import Store
from mlreport.pipeline.folders.publish import MANIFEST, STUDENT, read_manifest

EXTERNAL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//")
GUIDE_SUFFIXES = (".md", ".qmd", ".rmd", ".markdown")
DOWNLOAD_LIMIT = 100 * MB


def in_course(path: str, guide: str) -> str:
    """A path that a guide gives, from the course's folder. As on GitHub, one that starts with `/` is already that."""
    return relative(path.lstrip("/")) if path.startswith("/") else relative(path, guide)


def read_public(files: Files, name: str, limit: int = 20 * MB) -> bytes:
    """A file for the site. It must be in the course, and not be its source or anything that mlreport made."""
    content = files.read(name, limit)
    root = files.root.resolve()
    real = (root / name).resolve().relative_to(root)
    private = real.suffix.lower() in (*GUIDE_SUFFIXES, ".yaml", ".yml") or any(
        part.startswith(".") for part in real.parts
    )
    for folder in real.parents[:-1]:
        holds, written = read_manifest(files.watch(f"{folder.as_posix()}/{MANIFEST}").parent)
        private |= holds not in ("", STUDENT) or real.relative_to(folder).as_posix() in written
    if private:
        cause = f"`{name}` could hold solutions, and is never published"
        raise Fault(cause, "list a guide under `guides`; put a copy of anything else, renamed, beside the guide")
    return content


class Linker:
    def __init__(self, files: Files, store: Store, guides: list[dict[str, Any]], pages: set[str], words: Any) -> None:
        self.files, self.store, self.pages, self.words = files, store, pages, words
        self.sources = {guide["file"]: guide for guide in guides if guide["file"]}
        self.by_page = {f"{guide['name']}.html": guide for guide in guides}
        withheld = (guide["name"] for guide in guides if guide["withheld"])
        self.withheld = {f"{name}{end}.pdf" for name in withheld for end in ("", "-questions")}

    def resolve(self, to: str, guide: dict[str, Any], edition: str, needed: bool) -> dict[str, str]:
        """A link's address on the page and in the PDF, its `text` if it has none, and any `blob` to publish."""
        path, _, anchor = map(unquote, to.partition("#"))
        source, page = in_course(path, guide["file"] or ""), relative(path)
        if to.startswith("@"):
            target, anchor = self._holder(to[1:]), to[1:]
        else:
            target = self._guide_at(source, page) if path else guide
        if target:
            return self._to_guide(target, anchor, edition if target is guide else target["edition"], guide, needed)
        if page in self.withheld:
            return {"text": self.words["elsewhere"]}
        if page in self.pages:
            return {"href": quote(page), "in_pdf": quote(page), "text": page}
        if source.endswith(GUIDE_SUFFIXES):
            raise Fault(f"`{source}` is not one of the course's guides", suggest(source, self.sources))
        check_not_reserved(PurePosixPath(source).name)
        blob = self.store.put(read_public(self.files, source, DOWNLOAD_LIMIT))
        name = f"files/{blob[:8]}/{PurePosixPath(source).name}"
        return {
            "href": quote(name),
            "in_pdf": quote(name),
            "text": PurePosixPath(source).name,
            "file": name,
            "blob": blob,
        }

    def _guide_at(self, source: str, page: str) -> Any:
        """A guide by its file, its page or its folder; or by its bare name, as a wiki link has it."""
        paths = [source, *(f"{source}{end}" for end in (".md", "/README.md", "/index.md"))]
        by_path = next((self.sources[path] for path in paths if path in self.sources), None)
        named = [guide for file, guide in self.sources.items() if f"/{file}".lower().endswith(f"/{page}".lower())]
        return by_path or self.by_page.get(page) or (named[0] if len(named) == 1 else None)

    def _holder(self, name: str) -> Any:
        """The one guide that has something of this name."""
        names = {page: [guide["top"], *guide["all_anchors"]] for page, guide in self.by_page.items()}
        holders = [self.by_page[page] for page in names if name in names[page]]
        if not holders:
            close = suggest(name, (one for some in names.values() for one in some))
            hint = close if close.endswith("?") else f"name what it refers to with `{{#{name}}}`"
            raise Fault(f"no guide has anything named `{name}`", hint)
        if len(holders) > 1:
            first, second = (guide["file"] for guide in holders[:2])
            raise Fault(f"both `{first}` and `{second}` have a `{name}`", "rename one of them")
        return holders[0]

    def _to_guide(self, target: Any, anchor: str, edition: str, origin: Any, needed: bool) -> dict[str, str]:
        anchors = target["editions"][edition]["anchors"]
        if anchor not in target["all_anchors"] and anchor.lower() in (*target["all_anchors"], target["top"]):
            anchor = anchor.lower()  # GitHub takes either
        anchor = "" if anchor == target["top"] and anchor not in anchors else anchor
        if anchor and anchor not in anchors:
            automatic = target.get("unsound") and re.search(r"-S?[\d.]+", anchor)  # it has not been numbered
            if needed and not automatic and anchor not in target["all_anchors"]:
                raise Fault(f"`{target['name']}` has nothing named `#{anchor}`", suggest(anchor, target["all_anchors"]))
            return {"text": self.words["elsewhere"]}
        if target is not origin and target["withheld"]:
            return {"text": self.words["elsewhere"]}
        page = "" if target is origin and anchor else quote(target["name"]) + ".html"
        text = anchors[anchor] if anchor else target["title"]
        number = target["editions"][edition]["numbers"].get(anchor, "") if anchor else target["chapter"]
        if anchor and target is not origin and not (number and target["chapter"]):
            text = fill(self.words["in_guide"], name=text, guide=target["title"])
        printed = page if target["name"] == HOME else quote(target["name"]) + ".pdf"
        return {
            "href": page + (f"#{quote(anchor)}" if anchor else ""),
            "label": f"{target['name']}#{anchor}",
            "in_pdf": "" if target is origin else printed,
            "text": text,
            "number": number,
            "bracketed": fill(self.words["equation_number"], number=number),
            "name": text if anchor else target["chapter_name"] or text,
        }
