"""`mlreport init`"""

import json
import os
from argparse import Namespace

from mlreport.base.faults import Fault, raise_all
from mlreport.base.files import Files
from mlreport.base.templates import BUILT_IN
from mlreport.pipeline.completion import config_schema

STARTER = {
    "config.yaml": "config.yaml",
    "reports/week1.md": "week1.md",
    ".gitignore": "gitignore",
    ".github/workflows/pages.yml": "pages.yml",
}


def main(arguments: Namespace) -> None:
    folder = arguments.folder
    files = {name: (BUILT_IN / "starter" / source).read_bytes() for name, source in STARTER.items()}
    files["config.schema.json"] = json.dumps(config_schema(Files(folder)), indent=1).encode() + b"\n"
    hint = "start the course in a new folder, and copy over what you need"
    raise_all(Fault("this is already there", hint, file=str(folder / n)) for n in files if os.path.lexists(folder / n))
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        print(f"Wrote {folder / name}")
    print(f"Next: go into {folder} and run `mlreport serve` or `mlreport build`")
