"""Jobs that differ from the original in one number. A sheet shows that number if it changes with it."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Any

from mlreport.base.faults import Fault
from mlreport.base.seeds import Dice
from mlreport.versions.sampler import ROWS
from mlreport.versions.search import Values, Versions, as_typed, typed_value

SAMPLES = 12
MOST_PROBES = 60  # of one given; those of a larger one are spread evenly

Place = tuple[Any, ...]  # the keys and indices that lead to a number within a value


def samples(versions: Versions) -> list[Values]:
    """Fresh values as usual, and others in which even what varies only as a last resort does."""
    if not versions.varying:
        return []
    eager, dice, found = copy(versions), Dice("probe"), []
    eager.blank_sampler = replace(versions.blank_sampler, chosen=True)
    for source in [eager, versions] * SAMPLES:
        with suppress(Fault):
            found.append(source.values(dice, 0))
    return found


def probes(versions: Versions, name: str, fresh: list[Values]) -> Iterator[Iterator[Any]]:
    """For each number or label of `name` that any sample changes, jobs that change it and ever more along with it.

    The first that can be solved is the probe: a probability cannot change without the rest of its row.
    """
    typed = _value(versions, name, {name: versions.rows if name == ROWS else typed_value(versions.original, name)})
    changed: dict[Place, Values] = {}
    for values in (values for values in fresh if name in values):
        for place in _differences(typed, _value(versions, name, values)):
            changed.setdefault(place, values)

    def jobs(place: Place) -> Iterator[Any]:
        other = _value(versions, name, changed[place])
        for depth in range(len(place), -1, -1):
            yield _job(versions, name, _mixed(typed, other, place[:depth]))
        yield versions.job_with(changed[place])

    return map(jobs, list(changed)[:: len(changed) // MOST_PROBES + 1])


def _value(versions: Versions, name: str, values: Values) -> Any:
    return versions.dataset_with(values[ROWS])["rows"] if name == ROWS else as_typed(values[name])


def _job(versions: Versions, name: str, value: Any) -> Any:
    if name == ROWS and versions.rows:
        dataset = versions.dataset_with(versions.rows) | {"rows": value}
        return versions.job | {"datasets": dict.fromkeys(versions.job["datasets"], dataset)}
    return versions.job_with({name: value})


def _keys(value: Any) -> list[Any]:
    return list(value) if isinstance(value, dict) else list(range(len(value))) if isinstance(value, list) else []


def _differences(typed: Any, other: Any) -> Iterator[Place]:
    if _keys(typed) and _keys(typed) == _keys(other):
        for key in _keys(typed):
            yield from ((key, *place) for place in _differences(typed[key], other[key]))
    elif typed != other:
        yield ()


def _mixed(typed: Any, other: Any, place: Place) -> Any:
    """The typed value, with the other's part at this place."""
    if not place:
        return other
    mixed = copy(typed)
    mixed[place[0]] = _mixed(typed[place[0]], other[place[0]], place[1:])
    return mixed
