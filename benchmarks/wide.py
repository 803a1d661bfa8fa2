"""Times every command on every kind at two sizes, a small course against a large one, a live edit, and large data.

python benchmarks/wide.py [kinds [KIND …]] [guides] [serve] [large]
"""

import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import yaml
from problems import ROWS, experiments, write_table
from timing import COURSE, MLREPORT, Cost, add_sentence, compile_bytecode, median, timed

COMMANDS = {
    "run": [MLREPORT, "run"],
    "list": [MLREPORT, "list", "e"],
    "check": [MLREPORT, "check"],
    "build": [MLREPORT, "build", "--no-cache"],
    "5 sheets": [MLREPORT, "sheets", "e", "--count", "5"],
    "bank of 5": [MLREPORT, "export", "moodle", "--count", "5"],
    "Python": [sys.executable, "api.py"],
}
DIGITS = """
import json
from sklearn.datasets import load_digits
print(json.dumps([[*pixels.tolist(), f"d{digit}"] for pixels, digit in zip(*load_digits(return_X_y=True))]))
"""
MAY_REFUSE = ("5 sheets", "bank of 5")


def write_config(folder: Path, **config: Any) -> None:
    (folder / "config.yaml").write_text(yaml.safe_dump({"title": "Benchmark"} | config))


def kinds(folder: Path) -> None:
    print(
        "Seconds at the small size and at the large, and the most MB. A star marks a refusal, as when nothing varies."
    )
    print(f"{'kind':24}" + "".join(f"{name:>14}" for name in COMMANDS))
    for kind in (kind for kind in experiments(1) if kind in sys.argv or not set(sys.argv) & set(experiments(1))):
        small, large = (time_commands(folder / f"{kind}{scale}", kind, scale) for scale in (1, 10))
        cells = [
            "".join(f"{one.seconds:6.2f}{' *'[one.refused]}" for one in pair) for pair in zip(small, large, strict=True)
        ]
        most = max(cost.megabytes for cost in small + large)
        print(f"{kind:24} {''.join(cells)} {most:5.0f}", flush=True)


def time_commands(folder: Path, kind: str, scale: int) -> list[Cost]:
    folder.mkdir()
    options = experiments(scale)[kind]
    name = options.get("dataset", "few_amounts")
    write_table(folder / "data.csv", ROWS[name.partition("_")[0]][scale], "classes" in name)
    datasets = {name: {"file": "data.csv", "target": "y"}} if "dataset" in options else {}
    write_config(folder, datasets=datasets, experiments={"e": {"kind": kind} | options})
    keywords = {key: value for key, value in options.items() if key != "dataset"}
    keywords |= {"data": "data.csv", "target": "y"} if datasets else {}
    (folder / "api.py").write_text(f"import mlreport\nmlreport.solve({kind!r}, **{keywords!r}).save('report.html')")
    return [timed(command, folder, may_refuse=label in MAY_REFUSE) for label, command in COMMANDS.items()]


def guides(folder: Path) -> None:
    for count in (10, 100):
        course = folder / str(count)
        course.mkdir()
        datasets = {f"d{n}": {"generate": "sine", "n": 60} for n in range(count)}
        curves = {"kind": "validation_curve", "model": "linear", "vary": {"degree": [1, 3, 5, 9]}}
        for n in range(count):
            (course / f"g{n}.md").write_text(f"# Guide {n}\n\n{{{{ e{n} }}}}\n")
        chosen = {f"e{n}": curves | {"dataset": f"d{n}"} for n in range(count)}
        write_config(course, datasets=datasets, experiments=chosen, guides=[f"g{n}.md" for n in range(count)])
        cold, edits = timed([MLREPORT, "build"], course), []
        unchanged = median([timed([MLREPORT, "build"], course) for _ in range(5)])
        for _ in range(5):
            add_sentence(course / "g5.md")
            edits.append(timed([MLREPORT, "build"], course))
        print(f"{count} guides: cold {cold}; nothing changed {unchanged}; one sentence edited {median(edits)}")


def serve(folder: Path) -> None:
    """From saving a guide to having its new page, by the requests that the page's own script makes."""
    shutil.copytree(COURSE, folder, dirs_exist_ok=True)
    with subprocess.Popen([MLREPORT, "serve", "--port", "0"], cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        port = next(int(found[1]) for line in server.stdout or [] if (found := re.search(r":(\d+)/", line)))

        def get(path: str) -> str:
            connection = HTTPConnection("127.0.0.1", port)
            connection.request("GET", path)
            return connection.getresponse().read().decode()

        waits = []
        for _ in range(11):
            version, start = get("/.version"), time.perf_counter()
            sentence = add_sentence(folder / "model-selection.md")
            get(f"/.version?after={version}")
            assert sentence in get("/model-selection.html")
            waits.append(time.perf_counter() - start)
            time.sleep(0.3 + random.random() / 10)  # so as not to keep step with the server
        server.terminate()
    print(f"serve: an edit is served after {statistics.median(waits):.3f} s")


def large(folder: Path) -> None:
    def report(name: str, rows: list[list[Any]], options: dict[str, Any]) -> None:
        header = [*(f"x{column}" for column in range(len(rows[0]) - 1)), "y"]
        (folder / "data.csv").write_text("\n".join(",".join(map(str, row)) for row in [header, *rows]))
        dataset = {"file": "data.csv", "target": "y"}
        write_config(folder, datasets={"d": dataset}, experiments={"e": options | {"dataset": "d"}})
        run, build = timed([MLREPORT, "run"], folder), timed([MLREPORT, "build", "--no-cache"], folder)
        print(f"{name}: run {run}, {run.cpu_seconds:.1f} s of CPU; build {build}", flush=True)

    rng = random.Random(0)
    for count in (195, 390, 780):
        rows = [[*(rng.gauss(0, 1) for _ in range(63)), rng.randint(0, 1)] for _ in range(count)]
        report(f"a perceptron on {count} × 63 floats", rows, {"kind": "perceptron", "epochs": 1})
    # Loading scikit-learn here would add to the memory that each command is charged with.
    digits = json.loads(subprocess.check_output([sys.executable, "-c", DIGITS]))
    report("diagnose, logistic, on digits", digits, {"kind": "diagnose", "model": "logistic"})
    rows = [[round(rng.gauss(0, 1), 3) for _ in range(21)] for _ in range(100_000)]
    curve = {"kind": "validation_curve", "model": "linear", "vary": {"lambda": [0.1, 10, 1000, 100_000]}}
    report("a linear validation curve on 100,000 × 20", rows, curve)


if __name__ == "__main__":
    compile_bytecode()
    for part in (kinds, guides, serve, large):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as temporary:
                part(Path(temporary))
