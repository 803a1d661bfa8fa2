"""What varies in a whole paper: which experiments are sampled together, and what stays fixed, and why."""

from typing import Any

from mlreport.base.faults import Fault
from mlreport.pipeline.versions.on_sheet import QuestionSheet
from mlreport.pipeline.versions.sampling import sample_together
from mlreport.versions.probes import samples
from mlreport.versions.sampler import MOST_ROWS, ROWS
from mlreport.versions.search import Versions
from mlreport.versions.shared import common_table, widest

TRIALS, TRIAL_ATTEMPTS = 2, 250  # a search that succeeds this soon will not fail for any student
NOT_SHOWN = "the question sheet does not insert or quote all of it"


class Planner:
    def __init__(self, sheet: QuestionSheet, experiments: list[Versions], views: list[Any]) -> None:
        """`views` are the jobs of datasets' own tables and plots, which follow the experiments' rows."""
        self.sheet = sheet
        self.samples = {one.name: samples(one) for one in experiments}
        self.groups: list[dict[str, Any]] = []
        self.fixed: dict[str, str] = {}  # the reason, by what stays
        for experiment in (one for one in experiments if not one.job["datasets"]):
            self._add_alone(self._with_shown_options(experiment))
        jobs = [*(one.job for one in experiments), *views]
        for dataset in dict.fromkeys(name for job in jobs for name in job["datasets"]):
            users = [one for one in experiments if dataset in one.job["datasets"]]
            self._add_users(dataset, users, [view for view in views if dataset in view["datasets"]])

    def _add_users(self, dataset: str, users: list[Versions], views: list[Any]) -> None:
        """The experiments on one dataset: together if its rows can vary, and otherwise each by itself."""
        if len(users) == 1 and not views and (not users[0].varying or self._replaces_data(users[0])):
            self._add_alone(self._with_shown_options(users[0]))
            return
        narrowed = [self._with_shown_options(user) for user in users]
        reason = self._why_rows_stay(users, views) or _why_not(narrowed)
        if not reason:
            self._add(narrowed, views)
            return
        self.fixed[f"the dataset `{dataset}`"] = reason
        for user in narrowed:
            alone = user.without(list(user.varying) if self._replaces_data(user) else [ROWS])
            if alone.varying:
                self._add_alone(alone)

    def _why_rows_stay(self, users: list[Versions], views: list[Any]) -> str:
        if not users:
            return "no experiment in this guide works out answers from it"
        for user in users:
            if user.length > MOST_ROWS:
                return f"it has more than {MOST_ROWS} rows"
            if user.rows and not user.varying_table and user.options.versions.vary is not None:
                return f"`{user.name}` uses it, and has no rows in its `versions: vary`"
            if not user.varying_table:
                return f"`{user.name}` uses it, and cannot vary its rows"
        if not common_table(users).keys() - {ROWS} and len(users) > 1:
            return f"{_listed(users)} vary no column in the same way"
        readers = widest(users)
        if any(self.sheet.columns_in(view["name"]) >= set(readers[0].columns) for view in views):
            return ""
        return "" if any(self.sheet.shows(one, ROWS, self.samples[one.name]) for one in readers) else NOT_SHOWN

    def _replaces_data(self, experiment: Versions) -> bool:
        """Whether its versions have lists of their own in place of the dataset's columns."""
        return any("dataset" in values for values in self.samples[experiment.name])

    def _with_shown_options(self, experiment: Versions) -> Versions:
        name = experiment.name
        if not experiment.varying:
            is_chosen = experiment.options.versions.vary is not None
            self.fixed[f"`{name}`"] = "its `versions: vary` is empty" if is_chosen else "it has no other version"
        shown = {one: self.sheet.shows(experiment, one, self.samples[name]) for one in experiment.varying_options}
        self.fixed |= {f"`{option}` of `{name}`": NOT_SHOWN for option in shown if shown[option] is False}
        return experiment.without([option for option in shown if not shown[option]])

    def _add_alone(self, experiment: Versions) -> None:
        if reason := _why_not([experiment]):
            self.fixed[f"`{experiment.name}`"] = reason
        elif experiment.varying:
            self._add([experiment], [])

    def _add(self, members: list[Versions], views: list[Any]) -> None:
        self.groups.append({"members": [[member.job, sorted(member.fixed)] for member in members], "views": views})


def _why_not(members: list[Versions]) -> str:
    """Why these have no versions, under limits that the paper sets. A lecturer's own impossible limits are a fault."""
    if len(members) == 1 and not members[0].fixed:
        return ""
    try:
        for trial in range(TRIALS):
            sample_together(members, f"\0trial {trial}", attempts=TRIAL_ATTEMPTS)
    except Fault:
        if len(members) > 1:
            return f"other rows seldom suit all of {_listed(members)}"
        return "no version was found by varying only the rest of it"
    return ""


def _listed(members: list[Versions]) -> str:
    return ", ".join(f"`{member.name}`" for member in members)
