"""The part that each column plays: target, feature, split, group or time."""

import numpy as np

from mlreport.base.faults import Fault, Key, raise_all, suggest
from mlreport.data.spec import DatasetSpec
from mlreport.data.suitability import is_row_label
from mlreport.data.table import Table

PARTS = {"train": "train", "validation": "validation", "val": "validation", "test": "test"}
ROLES = ("target", "split", "group", "time")


def assign_roles(table: Table, spec: DatasetSpec, labelled: bool = True) -> tuple[str, list[str]]:
    """The target ("" unless `labelled`) and the features."""
    names = table.names
    named: dict[Key, str | None] = {(role,): getattr(spec, role) for role in ROLES}
    named |= {(key, i): name for key in ("features", "categories") for i, name in enumerate(getattr(spec, key) or [])}
    raise_all(
        Fault(f"there is no column `{name}`", _hint(name, names), key=key)
        for key, name in named.items()
        if name is not None and name not in names
    )
    roles: dict[str, str] = {}
    for role in ROLES:
        if (name := getattr(spec, role)) is not None and roles.setdefault(name, role) != role:
            raise Fault(f"`{name}` cannot be both the {roles[name]} and the {role}", "name another column", key=(role,))
    others = [name for name in names if roles.get(name, "target") == "target"]
    if not others:
        raise Fault("no column is left to be the target", "add one", key=(roles[names[-1]],))
    # Features that take in the last column suit k-means, which needs no target.
    target = (spec.target or others[-1]) if labelled else ""
    for place, name in enumerate(spec.features or []):
        taken = {spec.target: "the target", spec.split: "the split"}.get(name)
        if taken or name in (spec.features or [])[:place]:
            raise Fault(
                f"`{name}` is already {taken or 'listed'}", "remove it from `features`", key=("features", place)
            )
    skipped = {target, names[0] if is_row_label(table) else target}
    return target, spec.features or [name for name in others if name not in skipped]


def split_parts(table: Table, spec: DatasetSpec) -> np.ndarray | None:
    """Each row's part, by the `split` column."""
    if spec.split is None:
        return None
    cells = table.columns[table.names.index(spec.split)].text
    for row, cell in enumerate(cells):
        if cell.lower() not in PARTS:
            cause = f"the split column `{spec.split}` " + (f"has `{cell[:40]}`" if cell else "is empty") + " here"
            raise table.source.fault(row, cause, "write `train`, `validation` or `test`")
    return np.array([PARTS[cell.lower()] for cell in cells])


def _hint(name: str, names: list[str]) -> str:
    if names == [f"c{place + 1}" for place in range(len(names))]:
        return f"the columns are `c1` to `{names[-1]}`; if the file does name them, set `header: true`"
    return suggest(name, names)
