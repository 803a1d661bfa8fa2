"""`mlreport build`"""

from argparse import Namespace

from mlreport.cli.main import counted
from mlreport.pipeline.commands import build

NAMED = 12


def main(arguments: Namespace) -> None:
    choices = {"staff": arguments.staff, "as_of": arguments.as_of, "book": arguments.book}
    choices["formats"] = (arguments.format,) if arguments.format else ("html", "pdf")
    folder, site, done = build(arguments.config, arguments.output, not arguments.no_cache, **choices)
    documents = [name for name in done.written if "/" not in name][:NAMED]
    for name in documents:
        print(f"Wrote {folder / name}")
    if others := len(done.written) - len(documents):
        print(f"Wrote {counted(others, 'other file' if documents else 'file')} in {folder}")
    if done.removed:
        print(f"Removed {counted(len(done.removed), 'file')} that the site no longer has")
    if not done.written and not done.removed:
        print(f"{folder} is up to date ({counted(len(site['files']), 'file')})")
    if held := [name for name in site["held"] if name not in site["unpublished"]]:
        print(f"Solutions are held back for: {', '.join(held)}")
    if site["unpublished"]:
        print(f"Not published: {', '.join(site['unpublished'])} (`--staff` builds everything)")
