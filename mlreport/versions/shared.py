"""Versions of experiments that share a table. It is sampled once, and every one of them must keep its lesson."""

from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Any

from mlreport.base.faults import Fault
from mlreport.base.seeds import Dice
from mlreport.versions.sampler import ROWS
from mlreport.versions.search import ATTEMPTS, SAME, Judge, Values, Version, Versions, first_success

TRIES_ON_A_TABLE = 4  # of an experiment's own options, before the table is given up
STRICT_TABLES = ("by_class", "reused")  # these keep a property of the numbers that no lesson checks


def common_table(members: list[Versions]) -> dict[str, Any]:
    """The columns that all who read them let vary, with any values that the lecturer gives; and `rows` likewise."""
    common = {}
    for name in dict.fromkeys(name for member in members for name in member.varying_table):
        readers = [member.varying_table for member in members if name in (ROWS, *member.columns)]
        wanted = [table[name] for table in readers if table.get(name) is not None]
        if all(name in table for table in readers) and all(one == wanted[0] for one in wanted):
            common[name] = wanted[0] if wanted else None
    return common


def widest(members: list[Versions]) -> list[Versions]:
    """Those that read every column in use. A clustering may ignore the labels."""
    most = max(len(member.columns) for member in members)
    return [member for member in members if len(member.columns) == most]


class SharedTable:
    """The experiments take turns to lead, which is to sample the rows in their own way. The others follow."""

    def __init__(self, members: list[Versions]) -> None:
        self.members = members
        self.read_alike = all(member.rows == members[0].rows for member in members)
        able = widest(members)
        strict = [member for member in able if member.blank_sampler.table.numbers in STRICT_TABLES]
        self.leaders = [self._leading(member) for member in strict or able]

    def sample(self, student: str, judges: dict[str, Judge], attempts: int = 2 * ATTEMPTS) -> dict[str, Version]:
        dice = Dice(self.members[0].job["seed"], "version", *sorted(judges), student)

        def attempt(number: int) -> dict[str, Version]:
            turn, place = divmod(number, len(self.leaders))
            leader = self.leaders[place]
            followers = [member for member in self.members if member.name != leader.name]
            riders = {_rider(one, name): points for one in followers for name, points in _riding(one, leader).items()}
            values = leader.values(dice, turn, riders=riders)
            moved = {name: values.pop(name) for name in riders if name in values}
            if not leader.has_new_rows(values):
                raise Fault(SAME)
            job = leader.job_with(values)
            datasets = job["datasets"] if self.read_alike else with_typed_roles(job["datasets"], leader.job["datasets"])
            versions = {leader.name: leader.accepted(values, job | {"datasets": datasets}, judges[leader.name])}
            for one in followers:
                points = {name: moved[_rider(one, name)] for name in one.points if _rider(one, name) in moved}
                versions[one.name] = _follow(one, datasets, points, dice, turn, judges[one.name])
            return versions

        def has_new_answers(versions: dict[str, Version]) -> bool:
            return all(member.has_new_answers(versions[member.name]) for member in self.members)

        return first_success(attempt, attempts, has_new_answers)

    def _leading(self, member: Versions) -> Versions:
        """The member, held to what every other asks of the table."""
        leader, samplers = copy(member), [one.blank_sampler for one in self.members]
        leader.varying = {name: member.varying[name] for name in member.varying_options} | common_table(self.members)
        leader.blank_sampler = replace(
            member.blank_sampler,
            varying=leader.varying,
            chosen=any(sampler.chosen for sampler in samplers),
            table=replace(member.blank_sampler.table, shuffled=all(sampler.table.shuffled for sampler in samplers)),
        )
        return leader


def with_typed_roles(datasets: dict[str, Any], typed: dict[str, Any]) -> dict[str, Any]:
    """A sampled dataset for those who read it in different ways: it names only the roles that the lecturer's does."""
    [(name, dataset)] = datasets.items()
    if "generate" in typed[name]:
        return datasets
    unnamed = {"target", "features", "positive"} - typed[name].keys()
    aside = {role: typed[name][role] for role in ("group", "time") if typed[name].get(role) in dataset["columns"]}
    return {name: {key: value for key, value in dataset.items() if key not in unnamed} | aside}


def _rider(member: Versions, option: str) -> str:
    return f"{member.name}: {option}"


def _riding(member: Versions, leader: Versions) -> Values:
    """The member's points that can move with the leader's rows."""
    same_space = member.rows and leader.rows and member.rows.features == leader.rows.features
    return {name: points for name, points in member.points.items() if same_space and member.varying[name] is None}


def _follow(member: Versions, datasets: Any, points: Values, dice: Dice, attempt: int, judge: Judge) -> Version:
    """The member's version on this table. Its points are tried first where they moved to, and then elsewhere."""
    rows = member.rows_of(datasets)

    def version(settled: Values) -> Version:
        values = member.values(dice, attempt, settled | {ROWS: rows})
        return member.accepted(values, member.job_with(values) | {"datasets": datasets}, judge)

    for number in range(TRIES_ON_A_TABLE - 1 if member.varying_options else 0):
        with suppress(Fault):
            return version({} if number else points)
    return version({})
