"""What `mlreport.solve` returns."""

import json
import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mlreport.base.faults import Fault
from mlreport.base.serialise import for_json
from mlreport.course.expect import look_up
from mlreport.course.saved_results import Change, compare, one_of, read_saved

if TYPE_CHECKING:
    from mlreport.course.course import Theme
    from mlreport.experiments.solving import Solved
    from mlreport.pipeline.standalone import Standalone

FORMATS = {".html": "html", ".htm": "html", ".pdf": "pdf", ".md": "markdown", ".json": "json"}


class Result(Mapping[str, Any]):
    """A solved experiment: a read-only mapping of what `mlreport run --json` gives. The reference lists its keys.

    A key may be a path, as in `result["remedies[0].config"]`. A notebook shows the result as its report.
    """

    def __init__(self, solved: "Solved", theme: "Theme", layout: str) -> None:
        self._solved, self._theme, self._layout = solved, theme, layout
        self._values: dict[str, Any] = for_json(solved.result)

    @property
    def kind(self) -> str:
        """The kind of experiment, such as `diagnose`."""
        return self._solved.options.kind

    def __getitem__(self, key: str) -> Any:
        try:
            return look_up(self._values, str(key) or " ")
        except Fault as fault:
            raise KeyError(f"{fault.cause}; {fault.hint}") from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        from mlreport.writers.terminal import result_text

        return result_text(self.kind, self._solved.options, self._solved.result)

    def _repr_html_(self) -> str:
        return self._document.notebook()

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the report as `.html`, `.pdf` or `.md`, or the values as `.json`, in place of any file there.

        Markdown's figures go in a folder `figures` beside it. The other formats are one file each.
        """
        path = Path(path)
        form = FORMATS.get(path.suffix.lower())
        if form is None:
            raise Fault("this name gives no known format", "end it in .html, .pdf, .md or .json", file=str(path))
        if form == "json":
            made = {path.name: json.dumps({self.kind: self._values}, indent=1).encode()}
        else:
            made = self._document.files_as(form, path.name)
        try:
            for name, content in made.items():
                (path.parent / name).parent.mkdir(parents=True, exist_ok=True)
                (path.parent / name).write_bytes(content)
        except OSError as error:
            hint = "check the path, its permissions and the free space"
            raise Fault(error.strerror or str(error), hint, file=str(path)) from None
        return path

    def regressions(self, saved: str | os.PathLike[str] | Mapping[str, Any], name: str | None = None) -> list[Change]:
        """What is worse than in an earlier result, by more than sampling variation. An empty list is good news.

        `saved` is a result, or a file from `save` or `mlreport run --json`. If that has several, give one's `name`.
        """
        if not isinstance(saved, Mapping):
            saved = one_of(read_saved(Path(saved)), name, Path(saved))
        changes = compare(self.kind, dict(saved), self._values, self._solved.given)
        return [change for change in changes if change.regression]

    @cached_property
    def _document(self) -> "Standalone":
        from mlreport.api.keywords import with_keywords
        from mlreport.pipeline import tasks
        from mlreport.pipeline.cache.store import MemoryStore
        from mlreport.pipeline.standalone import Standalone

        files, store = self._solved.context.files, MemoryStore()
        theme = tasks.keep(store, self._theme)
        with tasks.working_out():
            problem = tasks.keep_problem(files, store, self.kind, self._solved, theme, report=True)
        document = Standalone(files, store, theme, self.kind, problem, self._layout)
        with_keywords(document.tree, self._solved.options)
        return document


class Unmet(Fault):
    """An `expect` has failed. The experiment itself is sound, and `result` has it to read or save."""

    def __init__(self, cause: str, hint: str = "", result: Result | None = None) -> None:
        super().__init__(cause, hint)
        self.result = result
