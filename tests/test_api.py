"""`mlreport.solve`, against the command line and scikit-learn."""

import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from harness import pdf_text, words
from sklearn.compose import make_column_transformer
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import mlreport
from mlreport.experiments.solving import BUILT_IN

ROOT = Path(__file__).parents[1]
EXAMPLE = yaml.load((ROOT / "config.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)


@pytest.fixture
def frame():
    random = np.random.default_rng(0)
    size, town = random.uniform(1, 3, 60), random.choice(["north", "south"], 60)
    return pd.DataFrame({"size": size, "town": town, "price": size**2 + (town == "north") + random.normal(0, 0.1, 60)})


def test_a_frame_a_mapping_and_a_path_give_what_the_command_line_gives(course, frame):
    frame.to_csv(course.root / "homes.csv", index=False)
    course.experiment({"kind": "cross_validation", "model": "linear", "folds": 4}, {"file": "homes.csv"})
    expected = course.result()
    for data in (frame, frame.to_dict("list"), course.root / "homes.csv", str(course.root / "homes.csv")):
        assert dict(mlreport.solve("cross_validation", data=data, target="price", model="linear", folds=4)) == expected


@pytest.mark.parametrize("kind", [kind for kind in BUILT_IN if kind not in ("diagnose", "ensemble", "bias_variance")])
def test_every_kind_of_the_example_course_is_solved_and_shown(kind, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr("mlreport.figures.plot.plot", lambda *_: b"<svg/>")
    options = next(dict(one) for one in EXAMPLE["experiments"].values() if one["kind"] == kind)
    for name in ("kind", "expect", "versions"):
        options.pop(name, None)
    if "dataset" in options:
        options["dataset"] = EXAMPLE["datasets"][options["dataset"]]
    result = mlreport.solve(kind, **options)
    assert json.loads(json.dumps(dict(result))) == result
    assert "<h1>" in result._repr_html_()


def test_arrays_and_a_live_estimator_agree_with_scikit_learn():
    random = np.random.default_rng(1)
    X = random.normal(size=(25, 2))
    y = X @ [1, -2] + random.normal(size=25)
    model = Ridge(alpha=3.0)
    expected = -cross_val_score(model, X, y, cv=LeaveOneOut(), scoring="neg_mean_squared_error").mean()
    for data in ({"data": (X, y)}, {"data": X, "target": y}, {"data": X.tolist(), "target": pd.Series(y, name="t")}):
        result = mlreport.solve("cross_validation", **data, model=model, folds="loo")
        assert result["validation"] == pytest.approx(expected)
    assert not hasattr(model, "coef_")
    assert "sklearn.linear_model.Ridge with alpha = 3" in words(result._repr_html_())


def test_a_pipeline_picks_columns_by_name_and_its_steps_can_be_varied(frame):
    pipeline = make_pipeline(make_column_transformer((OneHotEncoder(), ["town"]), remainder="passthrough"), Ridge())
    result = mlreport.solve("validation_curve", frame, model=pipeline, vary={"ridge__alpha": np.array([0.01, 1e4])})
    assert result["best"] == 0.01
    assert result["validation[1]"] > 10 * result["validation[0]"]
    assert pipeline[-1].alpha == 1


def test_a_remedy_is_given_as_a_keyword_that_works(frame):
    model = GradientBoostingRegressor(n_estimators=3, max_depth=1)
    result = mlreport.solve("diagnose", frame, model=model, folds=3, vary={"n_estimators": [40]})
    lines = [words(code) for code in re.findall(r"(?s)<pre.*?</pre>", result._repr_html_())]
    [line] = [line for line in lines if "n_estimators': 40" in line]
    better = mlreport.solve("cross_validation", frame, **eval(f"dict({line})", {"model": model}))
    assert better["validation"] < result["validation"] / 3


def test_numbers_are_taken_as_typed():
    rows = {"x1": [0, 0, 1], "x2": [0, 1, 1], "y": [0, 1, 1]}
    result = mlreport.solve("perceptron", rows, weights=(0.2, -0.4, 0.1), learning_rate=np.float32(0.2), epochs=1)
    assert result["weights"] == [0.2, -0.2, 0.3]


def test_a_result_is_saved_in_every_format(tmp_path):
    result = mlreport.solve("metrics", actual=np.array([1, 1, 0, 0]), scores=[0.9, 0.4, 0.6, 0.1])
    page = result.save(tmp_path / "new/r.html").read_text(encoding="utf-8")
    assert "accuracy of 50.0%" in words(page)
    assert not re.search(r'(src|href)="(?!data:|#)', page)
    assert "accuracy of 50.0%" in pdf_text(result.save(tmp_path / "r.pdf").read_bytes())
    figures = re.findall(r"\]\((figures/.*?)\)", result.save(tmp_path / "r.md").read_text(encoding="utf-8"))
    assert figures and all((tmp_path / name).is_file() for name in figures)
    assert result.regressions(result.save(tmp_path / "r.json")) == []
    with pytest.raises(mlreport.Fault, match="no known format"):
        result.save(tmp_path / "r.docx")


def test_labels_stay_text_in_a_notebook():
    labels = ["<script>alert(1)</script>", "$x$"]
    shown = mlreport.solve("metrics", actual=labels * 2, predicted=labels[:1] * 4)._repr_html_()
    assert "<script" not in shown and labels[0] in words(shown) and " id=" not in shown


def test_a_failed_expectation_keeps_its_result(frame):
    with pytest.raises(mlreport.Unmet, match="`test` is") as failure:
        mlreport.solve("holdout", frame, model="linear", expect={"test": {"max": 1e-6}, "train": 99})
    assert failure.value.result["test"] > 1e-6
    assert "`train` is" in failure.value.__notes__[0]


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("diagnos", {}, "did you mean `diagnose`"),
        ("holdout", {"model": "linear"}, "there is no data"),
        ("holdout", {"data": {"x": [1, 2]}, "modl": "linear"}, "did you mean `model`"),
        ("holdout", {"data": {"x": [1, 2], "y": [1]}, "model": "linear"}, "differ in length"),
        ("holdout", {"data": [[1, 2], [3]], "model": "linear"}, "not a table"),
        ("holdout", {"data": 7, "model": "linear"}, "not a table"),
        ("holdout", {"data": "nowhere.csv", "model": "linear"}, "there is no file"),
        ("holdout", {"data": {"y": [1, 2]}, "target": [2, 3], "model": "linear"}, "another column `y`"),
        ("holdout", {"generate": "sine", "model": LinearRegression}, "is a class"),
        ("holdout", {"generate": "sine", "model": object()}, "cannot take a value of type `object`"),
        ("holdout", {"generate": "sine", "model": Ridge(alpha=-1)}, "Ridge` failed"),
        ("holdout", {"generate": "sine", "model": "linear", "layout": "exam"}, "`layout` cannot be"),
    ],
)
def test_bad_arguments_are_faults(kind, options, message):
    with pytest.raises(mlreport.Fault, match=message):
        mlreport.solve(kind, **options)


def test_the_caller_is_left_alone(tmp_path):
    script = """
import sys
before = set(sys.modules)
import mlreport
assert set(sys.modules) - before <= {"mlreport", "mlreport_templates"}, set(sys.modules) - before

import gc, multiprocessing, os, random, signal, threading, time, warnings
import matplotlib, numpy as np

def state():
    return (dict(os.environ), dict(dict.items(matplotlib.rcParams)), threading.enumerate(), gc.get_threshold(),
            signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM), list(sys.path), os.getcwd(),
            random.getstate(), np.random.get_state()[1].tolist(), np.geterr(), sys.stdout)

def report():
    return mlreport.solve("holdout", generate="sine", n=30, model="linear")

if __name__ == "__main__":
    child = multiprocessing.Process(target=time.sleep, args=(600,), daemon=True)
    child.start()
    plain = report()._repr_html_()
    matplotlib.rcParams.update({"lines.antialiased": False, "figure.facecolor": "red", "svg.fonttype": "none"})
    earlier, result = state(), report()
    assert result._repr_html_() == plain
    result.save("r.pdf")
    assert state() == earlier and child.is_alive() and "matplotlib.pyplot" not in sys.modules
"""
    (tmp_path / "caller.py").write_text(script)
    done = subprocess.run([sys.executable, "caller.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["caller.py", "r.pdf"]
