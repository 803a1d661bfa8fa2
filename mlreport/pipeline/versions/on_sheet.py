"""Which givens a guide's question sheet shows. One that it does not show must be the same for everyone."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from mlreport.base.faults import Fault
from mlreport.base.files import Files
from mlreport.base.plugins import user_errors
from mlreport.base.serialise import pack, unpack
from mlreport.document.edition import questions_only
from mlreport.document.expressions import Problem, Quoter
from mlreport.document.problems.problem import write_problem
from mlreport.document.tree import Node
from mlreport.experiments.solving import solve_job
from mlreport.pipeline.secrecy import mentions
from mlreport.versions.probes import probes
from mlreport.versions.sampler import ROWS
from mlreport.versions.search import Values, Versions


@dataclass
class QuestionSheet:
    files: Files
    theme: Mapping[str, Any]
    problems: dict[str, Problem]
    expressions: list[str]  # all that it quotes or inserts

    def shows(self, versions: Versions, given: str, samples: list[Values]) -> bool | None:
        """Whether the sheet changes with each number of an option, or of the rows. None if no sample changes any."""
        name = versions.name
        if name in self.expressions:
            return True
        original = self._values(name, self.problems[name])
        inserted = [node for value in original if isinstance(value, Node) for node in value.walk()]
        if given == ROWS and any(node.attrs.get("id") == f"{name}.data" for node in inserted):
            return True
        shown = None
        for jobs in probes(versions, given, samples):
            changed = next(self._probed(name, jobs, bool(inserted)), original) if original else original
            if list(map(_look, changed)) == list(map(_look, original)):
                return False
            shown = True
        return shown

    def columns_in(self, view: str) -> set[str]:
        """The columns that a dataset's own table or plot puts on the sheet."""
        if not any(mentions(expression, view) for expression in self.expressions):
            return set()
        given = self.problems[view].given
        columns = [*given["features"], *filter(None, [given["target"]])]
        if given["show"] == "table":
            return set(columns)
        return {*given["axes"], columns[-1]} if given["classes"] else set(given["axes"])

    def _probed(self, name: str, jobs: Iterator[Any], needs_tree: bool) -> Iterator[list[Any]]:
        """What the sheet would have with each of the jobs that can be solved."""
        with suppress(Fault):  # the last job may have two rows alike
            for job in jobs:
                with suppress(Fault), user_errors(self.files):
                    solved, tree = solve_job(self.files, job), self.problems[name].tree
                    if needs_tree:
                        tree = write_problem(name, solved, self.files, self.theme["words"], self.theme["macros"])
                    result, given, dumped = unpack(pack([solved.result, solved.given, tree.dump()]))
                    yield self._values(name, Problem(result, given, Node.load(dumped)))

    def _values(self, name: str, problem: Problem) -> list[Any]:
        """The parts and texts that the sheet takes from an experiment. A result does not tell a student the givens."""
        quoter, values = Quoter(self.files, self.theme["words"], self.problems | {name: problem}), list[Any]()
        for expression in (one for one in self.expressions if mentions(one, name)):
            value = quoter.look_up(expression)[0]
            if isinstance(value, Node):
                values.append(questions_only(Node("document", [value])))
            elif not quoter.secret:
                values.append(quoter.display.show(value).text)
        return values


def _look(value: Any) -> Any:
    if isinstance(value, Node):
        return value.words(), [image.attrs.get("panel") for image in value.find("image")]
    return value
