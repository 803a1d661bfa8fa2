"""`mlreport check`"""

from argparse import Namespace

from mlreport.base.faults import Fault
from mlreport.pipeline.commands import check


def main(arguments: Namespace) -> None:
    held = check(arguments.config)["held"]
    if held and arguments.nothing_held:
        cause = f"solutions are held back for {', '.join(held)}, but anyone who can read the source can read them"
        raise Fault(cause, "keep the course in a private repository", file=str(arguments.config))
    print(f"{arguments.config}: no faults")
