"""`mlreport init`"""

import json
import os
from argparse import Namespace

from mlreport.base.faults import Fault, raise_all, suggest
from mlreport.base.files import Files
from mlreport.base.templates import BUILT_IN
from mlreport.pipeline.completion import config_schema

COURSE = {"config.yaml": "config.yaml", "reports/week1.md": "week1.md"}
# A repository may well have these already, and its own will do.
PROJECT = {
    ".gitignore": "gitignore",
    "requirements.txt": "requirements.txt",
    ".github/workflows/pages.yml": "pages.yml",
}

SCHEMA_LINE = b"# yaml-language-server: $schema=config.schema.json\n"


def _from_gallery(kind: str) -> dict[str, bytes]:
    configs = {path.stem: path for path in sorted((BUILT_IN / "gallery").glob("*.yaml"))}
    if kind not in configs:
        raise Fault(f"there is no kind `{kind}`", suggest(kind, configs))
    return {
        "config.yaml": SCHEMA_LINE + configs[kind].read_bytes() + b"guides:\n  - reports/week1.md\n",
        "reports/week1.md": b"# Week 1\n\n{{ example }}\n",
    }


def main(arguments: Namespace) -> None:
    folder = arguments.folder
    files = {name: (BUILT_IN / "starter" / source).read_bytes() for name, source in (COURSE | PROJECT).items()}
    files |= _from_gallery(arguments.kind) if arguments.kind else {}
    files["config.schema.json"] = json.dumps(config_schema(Files(folder)), indent=1).encode() + b"\n"
    there = [name for name in files if os.path.lexists(folder / name)]
    hint = "start the course in a new folder, and copy over what you need"
    raise_all(Fault("this is already there", hint, file=str(folder / name)) for name in there if name in COURSE)
    for name, content in files.items():
        if name in there:
            print(f"Kept your {folder / name}")
            continue
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        print(f"Wrote {folder / name}")
    step = "" if folder.samefile(".") else f"go into {folder} and "
    print(f"Next: {step}run `mlreport serve` or `mlreport build`")
