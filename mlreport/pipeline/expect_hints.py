"""The hint for an `expect` that fails: the convention, or the wrong rule, that gives the expected value."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice
from typing import Any, Literal, get_args, get_origin

from mlreport.base.faults import Fault, Key
from mlreport.base.serialise import plain
from mlreport.course.expect import NotInResult, as_text, unmet
from mlreport.document.problems.wrong_rules import UNSOLVABLE, has_list, is_by_hand, slips_of, solved_with
from mlreport.experiments.options import KindOptions
from mlreport.experiments.solving import Solved

MOST_PAIRS = 60


def unmet_with_hints(solved: Solved) -> list[Fault]:
    """Of the rules that would meet an expectation, the hint names the one that leaves the fewest others unmet."""
    expected = solved.options.expect
    faults = list(unmet(expected, solved.result))
    wrong = [fault for fault in faults if not isinstance(fault, NotInResult)]
    if not wrong or not has_list(solved):
        return faults
    tried: list[tuple[str, list[Key]]] = []
    for hint, result in _other_results(solved):
        tried.append((hint, [fault.key for fault in unmet(expected, result)]))
        if len(tried[-1][1]) == len(faults) - len(wrong) and not set(tried[-1][1]) & {fault.key for fault in wrong}:
            break
    for fault in wrong:
        meeting = [one for one in tried if not any(key[: len(fault.key)] == fault.key[: len(key)] for key in one[1])]
        if meeting:
            value: Any = expected
            for part in fault.key:
                value = value[part]
            fault.hint = f"{as_text(value)} is what {min(meeting, key=lambda one: len(one[1]))[0]}"
    return faults


def _other_results(solved: Solved) -> Iterator[tuple[str, dict[str, Any]]]:
    """Under each other convention, then each wrong rule, then pairs of conventions; with the end of a hint."""
    slips = list(slips_of(solved))
    changes = list(_conventions(solved)) if is_by_hand(solved) else []
    effective = []
    for change in changes:
        for hint, result in _under(solved, change):
            effective += [change] * (result != solved.result)
            yield hint, result
    for slip in (slip for slip in slips if slip.rule.options not in changes):
        yield f"a slip gives, of which a student would be told “{slip.rule.say}”", solved.result | slip.result
    pairs = (first | second for first, second in combinations(effective, 2) if first.keys() != second.keys())
    for change in islice(pairs, MOST_PAIRS):
        yield from _under(solved, change)


def _under(solved: Solved, change: dict[str, str]) -> Iterator[tuple[str, dict[str, Any]]]:
    with suppress(*UNSOLVABLE):
        if other := solved_with(solved, change):
            settings = " with ".join(f"`{name}: {value}`" for name, value in change.items())
            yield (
                f"{settings} gives; if that is your course's convention, set it here or in `conventions`",
                other.result,
            )


def _conventions(solved: Solved) -> Iterator[dict[str, str]]:
    """Each other value of each option that has only a few."""
    options, now = solved.options, plain(solved.options)
    for name, field in zip(options.keys(), type(options).model_fields.values(), strict=True):
        if name not in KindOptions.keys():  # noqa: SIM118
            yield from ({name: as_text(value)} for value in _few_values(field.annotation) if value != now[name])


def _few_values(annotation: Any) -> list[Any]:
    if annotation is bool:
        return [False, True]
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    inner = () if get_origin(annotation) in (list, dict, tuple) else get_args(annotation)
    return [value for one in inner for value in _few_values(one)]
