"""A student's own version of an experiment: sampled, solved, and sampled again until it teaches the same lesson."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from mlreport.base.faults import Fault, suggest
from mlreport.base.files import Files
from mlreport.base.plugins import user_errors
from mlreport.base.schema import NUMBER, exact
from mlreport.base.seeds import Dice
from mlreport.base.serialise import plain
from mlreport.data.rows import Rows
from mlreport.experiments.options import Context, KindOptions
from mlreport.experiments.solving import Solved, prepare, solve
from mlreport.versions.lessons import first_difference
from mlreport.versions.sampler import FEW_NUMBERS, MOST_ROWS, ROWS, Sampler, Table, is_number, numbers_in
from mlreport.versions.shapes import POINTS, like, points_among

ATTEMPTS, COSTLY_ATTEMPTS = 1500, 200  # the second is for a table too long to vary
PACE_WITHOUT_TABLE = 140  # with no table to shift or mirror, variety comes only from changing many numbers
PACE_FOR_CATEGORIES = 2  # a few changed cells already give other counts, and many seldom keep the lesson
MOST_WITH_OLD_ANSWERS = 8  # versions to pass over, before taking it that the lesson allows no other answers
NEW_SHARE = 0.3  # of a version's results that are not whole numbers, so many should not be the original's
TRIALS = 24  # samples from which to judge what can change at all
SETTINGS = (int, str, bool)  # as against a problem's numbers, which are fractions
SAME = "it was the same as the original"

Judge = Callable[[Solved], str]  # says what is wrong with a version, or nothing
Values = dict[str, Any]  # fresh values by option name, and the table under ROWS
Version = tuple[Solved, Any]  # with its job
T = TypeVar("T")


def first_success(attempt: Callable[[int], T], attempts: int, has_new_answers: Callable[[T], bool]) -> T:
    """The value of the first attempt that raises no fault; or of one of the next few, if that has new answers."""
    refusals, found = Counter[str](), list[T]()
    for number in range(attempts):
        try:
            found.append(attempt(number))
        except Fault as fault:
            refusals[fault.cause] += 1
            continue
        if has_new_answers(found[-1]):
            return found[-1]
        if len(found) == MOST_WITH_OLD_ANSWERS:
            break
    if found:
        return found[0]
    cause = f"none of {attempts:,} fresh versions would do; most often, {refusals.most_common(1)[0][0]}"
    raise Fault(cause, "widen `versions: vary`, or loosen `versions: where` and `expect`", key=("versions",))


class Versions:
    def __init__(self, files: Files, job: Any) -> None:
        self.files, self.job = files, job
        self.kind, self.options, self.context = prepare(files, job)
        varies = getattr(self.kind, "VARIES", ())
        varies = varies(self.options) if callable(varies) else varies
        self.shapes: dict[str, Any] = dict(varies) if isinstance(varies, Mapping) else dict.fromkeys(varies)
        self.rows = self._all_rows() if ROWS in self.shapes and 0 < self.length <= MOST_ROWS else None
        self.columns = [*self.rows.features, *filter(None, [self.rows.target])] if self.rows else []
        self.varying = self._varying()
        self.fixed: set[str] = set()  # what would vary, were it not for the paper that sets it
        self.models: dict[str, Solved] = {}
        if self.varying:
            self.blank_sampler = self._blank_sampler()
            self._check_varied()

    @cached_property
    def original(self) -> Solved:
        """Solved only if it is needed, since the experiments that cannot vary are often the costly ones."""
        return solve(self.kind, self.options, self.context)

    @property
    def length(self) -> int:
        return int(self.original.given.get("data", {}).get("count", 0))

    @property
    def name(self) -> str:
        return str(self.job["name"])

    @property
    def varying_options(self) -> list[str]:
        """The options that vary, and the entries of options, as `option.entry`."""
        keys = self.options.keys()
        return sorted(name for name in self.varying if name in keys or ("." in name and name in self.shapes))

    @property
    def varying_table(self) -> dict[str, Any]:
        """The part of `varying` that is the columns, and the order of the rows."""
        return {name: self.varying[name] for name in [*self.columns, ROWS] if self.rows and name in self.varying}

    @property
    def points(self) -> dict[str, Any]:
        """The options that vary and hold points in the table's space, as typed."""
        typed = {name: typed_value(self.original, name) for name in self.varying_options}
        return {name: value for name, value in typed.items() if value and self.shapes.get(name) == POINTS}

    def without(self, names: Collection[str]) -> "Versions":
        """The same, with these options as the lecturer typed them; and the whole table, if they include `rows`."""
        fixed = {*names, *(self.varying_table if ROWS in names else [])} & self.varying.keys()
        if not fixed:
            return self
        narrower = copy(self)
        narrower.varying = {name: how for name, how in self.varying.items() if name not in fixed}
        narrower.fixed = self.fixed | fixed
        narrower.blank_sampler = narrower._blank_sampler()
        return narrower

    def sample(self, student: str, judge: Judge = lambda _: "", attempts: int = ATTEMPTS) -> Version:
        """A version and its job; or the original and None, if nothing varies."""
        if not self.varying:
            return self.original, None
        dice = Dice(self.job["seed"], "version", self.name, student)

        def attempt(number: int) -> Version:
            values = self.values(dice, number)
            if self._is_original(values):
                raise Fault(SAME)
            return self.accepted(values, self.job_with(values), judge)

        attempts = min(attempts, COSTLY_ATTEMPTS) if self.length > MOST_ROWS else attempts
        return first_success(attempt, attempts, self.has_new_answers)

    def has_new_answers(self, version: Version) -> bool:
        """A table whose values have only traded names gives the original's numbers again, which may be remembered."""
        if any(self.varying.values()):  # each of the lecturer's own values should have its turn
            return True
        old, new = self._original_numbers, sorted(_floats_in(version[0].result))
        fractional = {number for number in new if not number.is_integer()}
        return not old or (new != old and len(fractional - set(old)) >= NEW_SHARE * len(fractional))

    @cached_property
    def _original_numbers(self) -> list[float]:
        return sorted(_floats_in(self.original.result))

    def accepted(self, values: Values, job: Any, judge: Judge) -> Version:
        """The job solved. It is a fault if that misses a condition or the lesson."""
        if ROWS in values and self._quick_lesson:
            with user_errors(self.files):
                trait = first_difference(self._quick_lesson, self.kind.quick_lesson(self.original, values[ROWS]))
            if trait:
                raise Fault(f"it was not like the original in its {trait}")
        version = solve(*prepare(self.files, job))
        if refusal := judge(version) or self._difference(version, values):
            raise Fault(refusal)
        return version, job

    @cached_property
    def _quick_lesson(self) -> dict[str, Any]:
        """What the kind can tell from the rows alone, unless the lecturer's own values for options bear on that."""
        kind = self.kind
        if not hasattr(kind, "quick_lesson") or not self.rows or any(map(self.varying.get, self.varying_options)):
            return {}
        with user_errors(self.files):
            return kind.quick_lesson(self.original, self.rows)

    def named(self, solved: Solved) -> dict[str, Any]:
        """What a condition may name: the result, and the entries of an option that vary one by one."""
        entries = {name.partition(".")[2]: typed_value(solved, name) for name in self.shapes if "." in name}
        return entries | solved.result

    def rows_of(self, datasets: dict[str, Any]) -> Rows:
        """Another version of the table, as this kind reads it."""
        return self._all_rows(replace(self.context, datasets=datasets))

    def _all_rows(self, context: Context | None = None) -> Rows:
        dataset = (context or self.context).dataset
        return dataset.by_hand(getattr(self.kind, "HAS_TARGET", True))

    def _varying(self) -> dict[str, Any]:
        """Each name that varies, with the lecturer's range or list for it, if any."""
        wanted: Any = self.options.versions.vary
        if wanted is None:
            wanted = dict.fromkeys(name for name in self.shapes if name != ROWS or self.rows)
        options = [name for name in self.options.keys() if name not in [*KindOptions.keys(), "dataset"]]  # noqa: SIM118
        entries = [name for name in self.shapes if "." in name]
        known = {name: [name] for name in [*options, *self.columns, *entries]}
        known |= {ROWS: [*self.columns, ROWS]} if self.rows else {}
        for name in entries:
            option, _, entry = name.partition(".")
            known |= {option: [other for other in entries if other.startswith(f"{option}.")], entry: [name]}
        varying: dict[str, Any] = {}
        for name in sorted(wanted, key=lambda name: -len(known.get(name, []))):  # a column's own entry beats `rows`
            if name not in known:
                raise Fault(f"`{name}` cannot be varied here", suggest(name, known), key=("versions", "vary", name))
            varying |= dict.fromkeys(known[name], None if wanted[name] == "any" else wanted[name])
        return varying

    def _blank_sampler(self) -> Sampler:
        """A sampler that lacks only its dice and its attempt."""
        table = self.shapes.get(ROWS) or Table()
        if self.original.given.get("task") == "regression":
            table = replace(table, labels="amounts")
        columns = [*self.rows.features, *[self.rows.target] * (table.labels == "amounts")] if self.rows else []
        cells = sum(len(self.rows.x) for name in columns if self.rows and name in self.varying)
        numbers = numbers_in([typed_value(self.original, name) for name in self.varying_options])
        scarce = (cells or len(numbers)) <= FEW_NUMBERS
        chosen = self.options.versions.vary is not None
        sampler = Sampler(Dice(), self.varying, 0, chosen, table, cells, scarce)
        if self.rows and table.labels == "mixed" and not any(self.rows.numeric):
            return replace(sampler, pace=PACE_FOR_CATEGORIES)
        return sampler if self.length else replace(sampler, pace=PACE_WITHOUT_TABLE)

    def values(self, dice: Dice, attempt: int, settled: Values | None = None, riders: Values | None = None) -> Values:
        """What the kind's `redraw` gives, and the usual sample of whatever it leaves out.

        Where experiments share a table, one samples it, and `riders` are the others' points, which move with the rows.
        The others then take the rows and their own points as `settled`.
        """
        original, sampler = self.original, replace(self.blank_sampler, dice=dice, attempt=attempt)
        with user_errors(self.files):
            values = self._redrawn(sampler, bool(settled)) | (settled or {})
            typed = {name: typed_value(original, name) for name in self.varying_options if name not in values}
            points = {name: one for name, one in self.points.items() if name in typed}
            if self.rows and self.varying_table and not values.get(ROWS):
                values |= self._table(self.rows, points, riders or {}, sampler)
            for name in (name for name in typed if name not in values):
                if name in points:
                    fresh = points_among(values.get(ROWS) or self._all_rows(), name, _listed(points[name]), sampler)
                    values[name] = fresh if isinstance(points[name][0], list) else fresh[0]
                elif sampler.is_free(name) and typed[name] is not None:
                    values[name] = (self.shapes.get(name) or like)(typed[name], sampler)
                else:
                    values[name] = sampler.numbers(name, typed[name])
        return {name: value for name, value in values.items() if value is not None}

    def _redrawn(self, sampler: Sampler, rows_are_settled: bool) -> Values:
        """To the kind, whatever must stay is as if the lecturer had left it out of `vary`."""
        if not hasattr(self.kind, "redraw"):
            return {}
        fixed = self.fixed | (self.varying_table.keys() if rows_are_settled else set())
        if fixed:
            varying = {name: how for name, how in self.varying.items() if name not in fixed}
            sampler = replace(sampler, varying=varying, chosen=True)
        values = self.kind.redraw(self.original, self.rows, sampler)
        return {name: value for name, value in values.items() if name not in fixed}

    def _table(self, rows: Rows, points: Values, riders: Values, sampler: Sampler) -> Values:
        """The rows, with the points that can move along with them."""
        together = all(map(sampler.is_free, [*rows.features, *points]))
        points = points | riders
        moving = {name: _listed(value) for name, value in points.items() if together}
        fresh, moved = sampler.rows_with_points(rows, [point for own in moving.values() for point in own])
        values: Values = {ROWS: fresh}
        for name, own in moving.items():
            values[name] = moved[: len(own)] if isinstance(points[name][0], list) else moved[0]
            moved = moved[len(own) :]
        return values

    def has_new_rows(self, values: Values) -> bool:
        """Rows in another order do not make another problem."""
        return self.rows is not None and ROWS in values and _unordered(values[ROWS]) != self._original_rows

    @cached_property
    def _original_rows(self) -> dict[tuple[Any, ...], int]:
        return _unordered(self.rows) if self.rows else {}

    def _is_original(self, values: Values) -> bool:
        if self.has_new_rows(values):
            return False
        names = (name for name in self.varying_options if name in values)
        return all(as_typed(_exact(values[n])) == as_typed(_exact(typed_value(self.original, n))) for n in names)

    def job_with(self, values: Values) -> Any:
        """The experiment as a lecturer would have typed it with these values."""
        options, datasets = dict(self.job["options"]), self.job["datasets"]
        for name, value in values.items():
            option, _, entry = name.partition(".")
            if name != ROWS:
                options[option] = options.get(option, {}) | {entry: as_typed(value)} if entry else as_typed(value)
        if rows := values.get(ROWS):
            if self.rows and all(rows.numeric) and _distinct(rows) < _distinct(self.rows):
                raise Fault("two rows came out the same")
            datasets = dict.fromkeys(datasets, self.dataset_with(rows))
        return self.job | {"options": options, "datasets": datasets}

    def dataset_with(self, rows: Rows) -> dict[str, Any]:
        """The dataset with these rows. Columns that the problem does not use, such as names, stay in their places."""
        fresh, dataset = _dataset(rows), self.context.dataset
        if dataset.table.rows != len(rows.x) or not set(fresh["columns"]) <= set(dataset.table.names):
            return fresh
        columns = {column.name: list(column.text) for column in dataset.table.columns}
        columns |= dict(zip(fresh["columns"], zip(*fresh["rows"], strict=True), strict=True))
        table = [list(cells) for cells in zip(*columns.values(), strict=True)]
        return fresh | {"columns": list(columns), "rows": table}

    def _difference(self, version: Solved, values: Values) -> str:
        """How a version fails to teach the original's lesson, if it does."""
        kind, model = self.kind, self._model(version, values)
        with user_errors(self.files):
            if hasattr(kind, "lesson") and (trait := first_difference(_lesson(model), _lesson(version))):
                return f"it was not like the original in its {trait}"
            return "" if not hasattr(kind, "alike") or kind.alike(model, version) else "it was not like the original"

    def _model(self, version: Solved, values: Values) -> Solved:
        """What a version should be like: the original, with any count or convention from the lecturer's own values."""
        options = plain(version.options) if any(self.varying.values()) else {}
        own = {
            name: as_typed(values[name])
            for name, value in options.items()
            if self.varying.get(name) and name in values and type(value) in SETTINGS
        }
        if not own:
            return self.original
        if str(own) not in self.models:
            self.models[str(own)] = solve(*prepare(self.files, self.job | {"options": self.job["options"] | own}))
        return self.models[str(own)]

    def _check_varied(self) -> None:
        """Refuse what the lecturer asks to vary and no sample changes. If they asked nothing, the problem is fixed."""
        dice, trials = Dice("trial"), []
        for attempt in range(TRIALS):
            with suppress(Fault):
                trials.append(self.values(dice, attempt))
        if len(trials) <= TRIALS // 2:
            return
        wanted = self.options.versions.vary or {}
        for name, how in wanted.items():
            single = len(how) == 1 if isinstance(how, list) else how != "any" and how.start == how.to
            if not single and len({str(self._part(values, name)) for values in trials}) == 1:
                hint = "give an option or feature a list of values, or a range if it is a number; class labels stay"
                raise Fault(f"`{name}` would be the same in every version", hint, key=("versions", "vary", name))
        if all(map(self._is_original, trials)):
            if wanted:
                hint = "offer other values, or write `vary: []` to give everyone the original"
                raise Fault("every version would be the same as the original", hint, key=("versions", "vary"))
            self.varying = {}
        elif not wanted and any(map(self._is_original, trials)):  # so few problems that none may keep the lesson
            try:
                self.sample("\0trial")
            except Fault:
                self.varying = {}

    def _part(self, values: Values, name: str) -> Any:
        """The values that one name under `vary` stands for."""
        if name in self.columns and name not in values:
            return [row[self.columns.index(name)] for row in _dataset(values[ROWS])["rows"]]
        return [value for key, value in values.items() if name in (key, *key.split(".", 1))]


def _lesson(solved: Solved) -> dict[str, Any]:
    apart = {"given": solved.given, "working": solved.working, "vary": solved.options.versions.vary}
    return solved.kind.lesson(solved.result | apart)


def typed_value(solved: Solved, name: str) -> Any:
    option, _, entry = name.partition(".")
    return _exact(solved.given[option][entry]) if entry else solved.given[option]


def _floats_in(value: Any) -> list[float]:
    if isinstance(value, dict | list):
        return [one for item in (value.values() if isinstance(value, dict) else value) for one in _floats_in(item)]
    return [float(f"{float(value):.10g}")] if is_number(value) and abs(value) < 1e300 else []


def _listed(points: list[Any]) -> list[Any]:
    return points if isinstance(points[0], list) else [points]


def _distinct(rows: Rows) -> int:
    return len({tuple(cells) for cells in rows.x})


def _unordered(rows: Rows) -> dict[tuple[Any, ...], int]:
    meanings = {label: _exact(label) for label in set(rows.labels)}
    targets = [meanings[label] for label in rows.labels] or [None] * len(rows.x)
    return dict(Counter((*cells, target) for cells, target in zip(rows.x, targets, strict=True)))


def _dataset(rows: Rows) -> dict[str, Any]:
    """A table as a lecturer would type it."""
    labels = [_exact(label) if "/" in label and rows.y else label for label in rows.labels]  # 2.5, not 5/2
    table = [[*cells, *labels[row : row + 1]] for row, cells in enumerate(rows.x)]
    roles = {"target": rows.target, "positive": rows.positive}
    texts = [name for name, numeric in zip(rows.features, rows.numeric, strict=True) if not numeric]
    dataset = {
        "columns": [*rows.features, *filter(None, [rows.target])],
        "rows": as_typed(table),
        "features": rows.features,
    }
    named = {key: value for key, value in roles.items() if value and (key == "target" or value in rows.labels)}
    return dataset | named | ({"categories": texts} if texts else {})


def _exact(value: Any) -> Any:
    """With any text that spells a number as that number."""
    if isinstance(value, list):
        return [_exact(item) for item in value]
    return exact(value) if isinstance(value, str) and NUMBER.fullmatch(value) else value


def as_typed(value: Any) -> Any:
    """As the config holds it, where every scalar is text."""
    value = plain(value)
    if isinstance(value, dict):
        return {key: as_typed(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [as_typed(item) for item in value]
    if isinstance(value, Fraction) and value.denominator > 1 and 10**12 % value.denominator == 0:
        return f"{Decimal(value.numerator) / value.denominator:f}"
    return str(value)
