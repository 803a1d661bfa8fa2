"""The record of what a folder of sheets has handed out: each student's problem, as config, and its answers.

Every later release must read this format. It names no wording and no way of sampling, so neither can outdate it.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from mlreport.base.faults import Fault
from mlreport.base.files import digest, fingerprint, relative
from mlreport.course.course import Job

RECORD = "record.json"
FORMAT = 1
NOT_THE_PROBLEM = ("expect", "versions")


@dataclass
class Sheet:
    """One student's. Of a sheet written before there were records, only the key and the file names tell anything."""

    id: str
    name: str = ""
    file: str = ""
    version: str = ""
    answers: dict[str, str] = field(default_factory=dict)  # by the key's column
    source: str = ""  # a digest of the guide and its experiments, as the course then had them
    experiments: dict[str, Any] = field(default_factory=dict)  # each one's options, conventions, seed and datasets


@dataclass
class Record:
    guide: str
    sheets: list[Sheet] = field(default_factory=list)
    datasets: dict[str, Any] = field(default_factory=dict)  # by content, so that experiments and students can share one

    def keep(self, job: Job, root: Path) -> dict[str, Any]:
        """An experiment as a sheet holds it, with each dataset replaced by its key here."""
        keys = {name: dataset_key(dataset, root) for name, dataset in job["datasets"].items()}
        self.datasets |= {keys[name]: dataset for name, dataset in job["datasets"].items()}
        options = {name: value for name, value in job["options"].items() if name not in NOT_THE_PROBLEM}
        return {"options": options, "datasets": keys, "conventions": job["conventions"], "seed": job["seed"]}

    def jobs(self, sheet: Sheet) -> dict[str, Job]:
        return {
            name: Job(
                name=name,
                options=kept["options"],
                datasets={dataset: self.datasets[key] for dataset, key in kept["datasets"].items()},
                conventions=kept["conventions"],
                seed=kept["seed"],
            )
            for name, kept in sheet.experiments.items()
        }

    def has_its_data(self, sheet: Sheet, root: Path) -> bool:
        """Whether each data file that the sheet read is as it was."""
        keys = (key for kept in sheet.experiments.values() for key in kept["datasets"].values())
        return all(dataset_key(self.datasets[key], root) == key for key in keys)

    def content(self) -> bytes:
        return json.dumps({"format": FORMAT} | asdict(self), ensure_ascii=False).encode()


def dataset_key(dataset: dict[str, Any], root: Path) -> str:
    held = fingerprint(root / relative(dataset["file"])) if "file" in dataset else ""
    return digest(json.dumps([dataset, held], sort_keys=True).encode())[:16]


def read_record(folder: Path, guide: str) -> Record:
    """The folder's record, or an empty one for this guide."""
    path = (folder / RECORD).absolute()
    if not path.exists():
        return Record(guide)
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            cause = f"a newer mlreport wrote this record, in format {stored['format']}; this one reads format {FORMAT}"
            raise Fault(cause, "upgrade mlreport", file=str(path))
        record = Record(stored["guide"], [Sheet(**sheet) for sheet in stored["sheets"]], stored["datasets"])
        for sheet in record.sheets:
            record.jobs(sheet)
            if Path(sheet.file).name != sheet.file:
                raise ValueError(sheet.file)
    except (ValueError, LookupError, TypeError, AttributeError):
        hint = "restore it; or move it away, which keeps every sheet and row, but no deleted PDF can then be made again"
        raise Fault("this record of the students' problems is damaged", hint, file=str(path)) from None
    return record
