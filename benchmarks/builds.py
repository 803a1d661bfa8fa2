"""Times a cold, an unchanged and an edited build of one course, with mlreport and with its peers.

    python benchmarks/builds.py [--quarto COURSE] [--sphinx COURSE] [--runs 3]

`quarto` and `sphinx-build` are taken from PATH. Each peer's course must have a page called `model-selection`.
"""

import argparse
import re
from html import unescape
from pathlib import Path

from timing import COURSE, MLREPORT, Cost, add_sentence, compile_bytecode, median, timed, writable_copy

PAGE = "model-selection"
SPHINX = ["sphinx-build", "-b", "html", ".", "_build/html"]
# The command that builds the course, the one for an edited page, that page's ending, and where the site goes.
TOOLS = {
    "mlreport": ([MLREPORT, "build"], [MLREPORT, "build"], ".md", "site"),
    "quarto": (["quarto", "render"], ["quarto", "render", f"{PAGE}.qmd"], ".qmd", "_site"),
    "sphinx": (SPHINX, SPHINX, ".md", "_build/html"),
}
STEPS = ("cold", "nothing changed", "one sentence edited")
OWN_REPEATS = 7  # in each run, since a short time is the more easily disturbed


def measure(tool: str, source: Path) -> tuple[list[Cost], str]:
    whole, edited, ending, site = TOOLS[tool]
    with writable_copy(source) as course:
        costs = [timed(whole, course), timed(whole, course)]
        add_sentence(course / (PAGE + ending))
        return [*costs, timed(edited, course)], contents(course / site)


def contents(site: Path) -> str:
    pages = (
        page.read_text(encoding="utf-8") for page in site.glob("*.html") if page.stem not in ("search", "genindex")
    )
    html = "".join(found for page in pages for found in re.findall(r"(?s)<main.*</main>", page))
    html = re.sub(r"(?s)<(script|math|form)\b.*?</\1>", " ", html)
    words = re.findall(r"[^\W\d]{2,}", unescape(re.sub(r"<[^>]*>", " ", html)))
    return f"{html.count('<img')} plots, {html.count('<table')} tables, {len(words)} words"


def lines_written(source: Path) -> str:
    def count(pattern: str) -> int:
        return sum(bool(line.strip()) for path in source.glob(pattern) for line in path.read_text().splitlines())

    return f"{count('*.yaml')} lines of YAML, {count('*.md')} of Markdown and {count('*.py')} of Python"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mlreport", type=Path, default=COURSE, metavar="COURSE")
    parser.add_argument("--quarto", type=Path, metavar="COURSE")
    parser.add_argument("--sphinx", type=Path, metavar="COURSE")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    compile_bytecode()
    sources = {tool: source for tool in TOOLS if (source := getattr(arguments, tool))}
    measured: dict[str, list[tuple[list[Cost], str]]] = {tool: [] for tool in sources}
    for _ in range(arguments.runs):
        for tool, source in sources.items():
            measured[tool] += [measure(tool, source) for _ in range(OWN_REPEATS if tool == "mlreport" else 1)]
    for place, step in enumerate(STEPS):
        costs = {tool: median([steps[place] for steps, _ in measured[tool]]) for tool in sources}
        print(step)
        for tool, cost in costs.items():
            print(f"  {tool:9} {cost!s:18} {cost.seconds / costs['mlreport'].seconds:6.1f} × mlreport")
    for tool in sources:
        print(f"{tool}: {measured[tool][0][1]}")
    print(f"The mlreport course is {lines_written(arguments.mlreport)}.")


if __name__ == "__main__":
    main()
