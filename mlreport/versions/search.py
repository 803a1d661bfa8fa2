"""A student's own version of an experiment: drawn, solved, and drawn again until it teaches the same lesson."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

from mlreport.base.faults import Fault, suggest
from mlreport.base.files import Files
from mlreport.base.plugins import user_errors
from mlreport.base.seeds import Dice
from mlreport.base.serialise import plain
from mlreport.data.rows import Rows
from mlreport.experiments.options import KindOptions
from mlreport.experiments.solving import Solved, prepare, solve
from mlreport.versions.drawing import BOLD_ATTEMPTS, MOST_ROWS, ROWS, Drawer

ATTEMPTS, COSTLY_ATTEMPTS = 1500, 200  # the second is for a table too long to vary
UNLIKE = "it was not like the original"
SETTINGS = (int, str, bool)  # as against a problem's numbers, which are fractions
Judge = Callable[[dict[str, Any]], str]  # says what is wrong with a result, or nothing


class Versions:
    def __init__(self, files: Files, job: Any) -> None:
        self.files, self.job = files, job
        self.original = solve(*prepare(files, job))
        kind, options = self.original.kind, self.original.options
        varies = getattr(kind, "VARIES", ())
        usual = varies(options) if callable(varies) else varies
        self.rows = self._rows() if ROWS in usual else None
        self.varying = self._varying(usual)
        self.models: dict[str, Solved] = {"{}": self.original}
        if options.versions.vary:
            self._check_varied(options.versions.vary)

    def draw(self, student: str, judge: Judge) -> tuple[Solved, Any]:
        """A version, and what was drawn for it. It depends on the seed, the experiment and the student alone."""
        if not self.varying:
            return self.original, None
        dice = Dice(self.job["seed"], "version", self.job["name"], student)
        alike = getattr(self.original.kind, "alike", lambda _original, _version: True)
        refusals: Counter[str] = Counter()
        attempts = COSTLY_ATTEMPTS if self._length() > MOST_ROWS else ATTEMPTS
        for attempt in range(attempts):
            try:
                drawn, job = self._job(Drawer(dice, self.varying, attempt))
                version = solve(*prepare(self.files, job))
                model = self._model(version, drawn)
            except Fault as fault:
                refusals[fault.cause] += 1
                continue
            with user_errors(self.files):
                refusal = judge(version.result) or ("" if alike(model, version) else UNLIKE)
            if not refusal:
                return version, drawn
            refusals[refusal] += 1
        cause = f"none of {attempts:,} fresh versions would do; most often, {refusals.most_common(1)[0][0]}"
        raise Fault(cause, "widen `versions: vary`, or loosen `versions: where` and `expect`", key=("versions",))

    def _model(self, version: Solved, drawn: Any) -> Solved:
        """What a version should be like: the original, with any count or convention from the lecturer's own values."""
        options = plain(version.options) if any(self.varying.values()) else {}
        own = {
            name: drawn[name] for name, value in options.items() if self.varying.get(name) and type(value) in SETTINGS
        }
        if str(own) not in self.models:
            self.models[str(own)] = solve(*prepare(self.files, self.job | {"options": self.job["options"] | own}))
        return self.models[str(own)]

    def _check_varied(self, wanted: dict[str, Any]) -> None:
        """Refuse to vary what no draw changes, such as a class label, rather than hand everyone the same."""
        dice, draws = Dice("trial"), []
        for attempt in range(BOLD_ATTEMPTS):
            with suppress(Fault):
                drawn = self._job(Drawer(dice, self.varying, attempt))[0]
                columns = zip(self._columns(), zip(*drawn.get(ROWS, []), strict=True), strict=True)
                draws.append(drawn | dict(columns))
        for name, how in wanted.items():
            single = len(how) == 1 if isinstance(how, list) else how != "any" and how.start == how.to
            if len(draws) > BOLD_ATTEMPTS // 2 and not single and len({str(one.get(name)) for one in draws}) == 1:
                hint = "give an option or feature a list of values, or a range if it is a number; class labels stay"
                raise Fault(f"`{name}` would be the same in every version", hint, key=("versions", "vary", name))

    def _columns(self) -> list[str]:
        return [*self.rows.features, *filter(None, [self.rows.target])] if self.rows else []

    def _length(self) -> int:
        return self.original.given.get("data", {}).get("count", 0)

    def _rows(self) -> Rows | None:
        if not 0 < self._length() <= MOST_ROWS:
            return None
        return self.original.context.dataset.by_hand(getattr(self.original.kind, "HAS_TARGET", True))

    def _varying(self, usual: Any) -> dict[str, Any]:
        columns = self._columns()
        wanted: Any = self.original.options.versions.vary
        if wanted is None:
            wanted = dict.fromkeys(name for name in usual if name != ROWS or self.rows)
        options = [name for name in self.original.options.keys() if name not in KindOptions.keys()]  # noqa: SIM118
        known = [*(name for name in options if name != "dataset"), *columns, *([ROWS] if self.rows else [])]
        for name in wanted:
            if name not in known:
                raise Fault(f"`{name}` cannot be varied here", suggest(name, known), key=("versions", "vary", name))
        varying = {name: None if how == "any" else how for name, how in wanted.items()}
        return {name: varying[ROWS] for name in columns if ROWS in varying} | varying

    def _job(self, drawer: Drawer) -> tuple[Any, Any]:
        original = self.original
        with user_errors(self.files):
            changes = original.kind.redraw(original, self.rows, drawer) if hasattr(original.kind, "redraw") else {}
        rows = changes.pop(ROWS, None) or (self.rows and drawer.rows(self.rows))
        if rows and self.rows and all(rows.numeric) and _distinct(rows) < _distinct(self.rows):
            raise Fault("two rows came out the same")
        for name in sorted(self.varying.keys() & set(original.options.keys()) - changes.keys()):
            changes[name] = drawer.numbers(name, original.given[name])
        typed = {name: _typed(plain(value)) for name, value in changes.items() if value is not None}
        job = self.job | {"options": self.job["options"] | typed}
        if not rows:
            return typed, job
        dataset = _dataset(rows)
        return typed | {ROWS: dataset["rows"]}, job | {"datasets": dict.fromkeys(job["datasets"], dataset)}


def _distinct(rows: Rows) -> int:
    return len({tuple(cells) for cells in rows.x})


def _dataset(rows: Rows) -> dict[str, Any]:
    """A table as a lecturer would type it."""
    table = [[*cells, *rows.labels[row : row + 1]] for row, cells in enumerate(rows.x)]
    roles = {"target": rows.target, "positive": rows.positive}
    texts = [name for name, numeric in zip(rows.features, rows.numeric, strict=True) if not numeric]
    dataset = {
        "columns": [*rows.features, *filter(None, [rows.target])],
        "rows": _typed(table),
        "features": rows.features,
    }
    named = {key: value for key, value in roles.items() if value and (key == "target" or value in rows.labels)}
    return dataset | named | ({"categories": texts} if texts else {})


def _typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if isinstance(value, Fraction) and value.denominator > 1 and 10**12 % value.denominator == 0:
        return f"{Decimal(value.numerator) / value.denominator:f}"
    return str(value)
