import json
import os
import signal
import subprocess
import sys
import time

import pytest
from harness import TOY, contents

from mlreport.pipeline import publish, store


def command(course, *arguments, **environment):
    call = [sys.executable, "-m", "mlreport", *map(str, arguments), "-c", str(course.config)]
    return subprocess.Popen(
        call, env=os.environ | environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def several(count):
    return TOY + "".join(
        f"  e{n}: {{kind: perceptron, dataset: toy, learning_rate: {n + 1}, epochs: 1}}\n" for n in range(count)
    )


def test_builds_agree_across_processes_cores_and_time_zones(course):
    course.write("config.yaml", several(2))
    settings = [{"MLREPORT_JOBS": "1", "TZ": "UTC"}, {"MLREPORT_JOBS": "2", "TZ": "Asia/Tokyo"}]
    for n, environment in enumerate(settings):
        assert (
            command(
                course, "build", "--no-cache", "-o", course.root / str(n), PYTHONHASHSEED=str(n), **environment
            ).wait()
            == 0
        )
    assert contents(course.root / "0") == contents(course.root / "1")
    assert not (course.root / ".mlreport").exists()


def test_workers_that_start_afresh_give_the_same_site(course, monkeypatch):
    """As on Windows and macOS, or under `serve`, where a process cannot be forked."""
    course.write("config.yaml", several(12).replace("epochs: 1}", "epochs: 1, questions: [before]}"))
    alone = course.build("--no-cache")
    monkeypatch.setenv("MLREPORT_JOBS", "2")
    assert "typst" in sys.modules
    assert course.build("--no-cache") == alone


def test_only_its_own_stale_files_are_removed(course):
    course.guide("{{ one_epoch }}").write("site/CNAME", "mine").write("site/figures/photo.svg", "mine").build()
    course.write("config.yaml", TOY + "guides: [h.md]").write("h.md", "Plain.")
    site = course.build()
    assert sorted(name for name in site if not name.startswith("assets/")) == [
        publish.MANIFEST, "CNAME", "figures/photo.svg", "h.html", "h.pdf", "index.html",
    ]  # fmt: skip


def test_nobody_elses_file_is_overwritten(course):
    course.guide("Text.").write("site/index.html", "mine")
    assert "mlreport did not write this" in course.fault("build")
    assert contents(course.site) == {"index.html": b"mine"}
    (course.site / "index.html").unlink()
    course.build()
    assert "changed after" in course.write("site/g.pdf", "annotated").fault("build")
    assert (course.site / "g.pdf").read_text() == "annotated"


def test_a_manifest_cannot_reach_outside_its_folder(course):
    course.guide("Text.")
    held = [publish.digest(course.config.read_bytes())]
    course.write(
        f"site/{publish.MANIFEST}", json.dumps({"holds": "student", "files": {"../config.yaml": held}})
    ).build()
    assert course.config.exists()


def test_a_manifest_of_format_1_is_understood(course):
    manifest = '{"format": 1, "holds": "student", "files": {"old.html": ["ba7816bf8f01cfea414140de5dae2223"]}}'
    course.guide("Text.").write(f"site/{publish.MANIFEST}", manifest).write("site/old.html", "abc")
    assert "old.html" not in course.build()


def test_a_failed_build_leaves_the_last_good_site(course, monkeypatch):
    good = course.guide("Text.").build()
    course.write("g.md", "New. $\\nosuch$").fault("build")
    assert contents(course.site) == good
    real = store.Store.get

    def interrupted(self, name):
        content = real(self, name)
        if content.startswith(b"%PDF"):
            raise KeyboardInterrupt
        return content

    monkeypatch.setattr(store.Store, "get", interrupted)
    assert course.write("g.md", "New.").call("build").status == 130
    assert contents(course.site) == good


def test_two_builds_at_once(course):
    course.write("config.yaml", several(1))
    assert [build.wait() for build in [command(course, "build"), command(course, "build")]] == [0, 0]
    site = contents(course.site)
    assert course.build("--no-cache") == site


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_ctrl_c_stops_a_build_cleanly(course):
    course.write("config.yaml", several(200))
    build = command(course, "build", MLREPORT_JOBS="2")
    while build.poll() is None and len(list(course.root.glob(".mlreport/*"))) < 8:
        time.sleep(0.02)
    build.send_signal(signal.SIGINT)
    assert build.communicate()[1].endswith("Stopped.\n")
    assert build.returncode == 130
    assert not course.site.exists()
