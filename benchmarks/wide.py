"""Times every kind at two sizes, a small course against a large one, a live edit, and a class's sheets.

python benchmarks/wide.py [kinds] [guides] [serve] [sheets]
"""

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
from timing import MLREPORT, add_sentence, compile_bytecode, median, timed

COURSE = Path(__file__).with_name("course")


def experiments(scale: int) -> dict[str, dict[str, Any]]:
    """One of each kind. The by-hand kinds get a tenth of the rows."""
    amounts, classes = {"dataset": "amounts"}, {"dataset": "classes"}
    few_amounts, few_classes = {"dataset": "few_amounts"}, {"dataset": "few_classes"}
    width = 2 if scale == 1 else 6
    layer = {"weights": [[(row - column) / 10 for column in range(width)] for row in range(width)]}
    return {
        "describe": classes,
        "holdout": classes | {"model": "forest"},
        "cross_validation": classes | {"model": "mlp"},
        "validation_curve": classes | {"model": "knn", "vary": {"k": {"from": 1, "to": 25}}},
        "learning_curve": classes | {"model": {"name": "logistic", "degree": 2, "lambda": 1}},
        "metrics": classes | {"model": "logistic"},
        "bias_variance": amounts | {"model": "linear", "vary": {"degree": [1, 2, 3, 4]}},
        "ensemble": amounts | {"method": "forest"},
        "diagnose": amounts | {"model": "linear"},
        "perceptron_vs_logistic": few_classes,
        "perceptron": few_classes | {"epochs": 20},
        "gradient_descent": few_amounts | {"model": "linear", "learning_rate": 0.1, "epochs": 1000},
        "least_squares": few_amounts,
        "decision_tree": few_classes,
        "naive_bayes": few_classes | {"likelihood": "gaussian", "query": [0.1] * 4},
        "knn": few_classes | {"query": [0.1] * 4},
        "kmeans": few_classes | {"centres": [[-1] * 4, [0] * 4, [1] * 4]},
        "adaboost": few_classes | {"rounds": 5},
        "backprop": {"input": [0.5] * width, "target": [1] * width, "layers": [layer] * 2, "learning_rate": 0.5},
        "majority_vote": {"voters": 25 * scale, "error": 0.35},
    }


def write_table(path: Path, rows: int, classes: bool) -> None:
    rng, lines = random.Random(rows), ["a,b,c,d,y"]
    for _ in range(rows):
        a, b, c, d = (round(rng.gauss(0, 1), 2) for _ in range(4))
        y = a * a - b + c * d + rng.gauss(0, 0.5)
        lines.append(f"{a},{b},{c},{d},{('low', 'high')[y > 1] if classes else round(y, 2)}")
    path.write_text("\n".join(lines))


def write_config(folder: Path, **config: Any) -> None:
    (folder / "config.yaml").write_text(yaml.safe_dump({"title": "Benchmark"} | config))


def kinds(folder: Path) -> None:
    print(f"{'kind':24}{'run':18}{'run, 10 ×':18}{'build':18}{'build, 10 ×':18}")
    for kind in experiments(1):
        runs, builds = [], []
        for scale in (1, 10):
            options = experiments(scale)[kind]
            name = options.get("dataset", "amounts")
            write_table(folder / "data.csv", (30 if "few" in name else 300) * scale, "classes" in name)
            dataset = {"file": "data.csv", "target": "y"}
            write_config(folder, datasets={name: dataset}, experiments={"e": {"kind": kind} | options})
            runs.append(timed([MLREPORT, "run"], folder))
            builds.append(timed([MLREPORT, "build", "--no-cache"], folder))
        print(f"{kind:24}" + "".join(f"{cost!s:18}" for cost in runs + builds), flush=True)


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


def sheets(folder: Path) -> None:
    shutil.copytree(COURSE, folder, dirs_exist_ok=True)
    print(f"200 sheets with solutions: {timed([MLREPORT, 'sheets', 'perceptron', '--count', '200'], folder)}")


if __name__ == "__main__":
    compile_bytecode()
    for part in (kinds, guides, serve, sheets):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as temporary:
                part(Path(temporary))
