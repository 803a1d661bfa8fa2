import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import time

import pytest
from harness import TOY, contents

from mlreport.base.files import digest
from mlreport.base.templates import BUILT_IN
from mlreport.pipeline.cache import store
from mlreport.pipeline.folders import publish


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
    held = [digest(course.config.read_bytes())]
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
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_build_that_is_stopped_leaves_nothing_behind(course, tmp_path, stop):
    (temporary := tmp_path / "temporary").mkdir()
    course.write("config.yaml", several(200))
    # A shell's background job ignores SIGINT, and its children would too.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    build = command(course, "build", MLREPORT_JOBS="2", TMPDIR=str(temporary))
    signal.signal(signal.SIGINT, handler)
    while build.poll() is None and len(list(course.root.glob(".mlreport/*"))) < 8:
        time.sleep(0.02)
    build.send_signal(stop)
    assert build.communicate()[1].endswith("Stopped.\n")
    assert build.returncode == 130
    assert not course.site.exists()
    assert not list(temporary.iterdir())


def test_a_lost_manifest_leaves_no_old_solutions(course):
    guide = "{{ one_epoch }}\n\n::: question\nWhy?\n:::\n::: solution\n[Quokka](answers.txt)\n:::"
    course.guide(guide).write("answers.txt", "quokka").write("site/mine.html", "mine").build()
    (course.site / publish.MANIFEST).unlink()
    course.write("config.yaml", TOY + "guides: [h.md]\nsolutions: hidden").write("h.md", guide)
    for name in re.findall(r"(?m)^(site/\S+):", course.fault("build")):
        (course.root / name).unlink()
    site = course.build()
    course.ok("build", "-o", course.root / "clean")
    assert site == contents(course.root / "clean") | {"mine.html": b"mine"}


def test_a_guide_is_renamed_on_a_disk_that_ignores_case(course):
    course.guide("Text.").build()
    for suffix in ("html", "pdf"):  # two names for one file
        os.link(course.site / f"g.{suffix}", course.site / f"G.{suffix}")
    (course.root / "g.md").unlink()
    course.write("config.yaml", TOY + "guides: [G.md]").write("G.md", "# New\n\nText.")
    assert {name for name in course.build() if name.lower().startswith("g.")} == {"G.html", "G.pdf"}


def test_a_pdf_that_a_viewer_holds_is_named_and_the_site_stays_whole(course, monkeypatch):
    good, real = course.guide("Text.").build(), os.replace

    def replace(source, target):
        if str(target).endswith("g.pdf"):
            raise PermissionError(13, "Access is denied", str(source), None, str(target))
        real(source, target)

    course.write("g.md", "New.\n\n{{ one_epoch }}")
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", replace)
        assert course.fault("build").startswith("site/g.pdf: this cannot be replaced")
    assert contents(course.site) == good
    assert b"New." in course.build()["g.html"]


def test_a_build_spares_the_callers_own_processes(course, monkeypatch):
    own = multiprocessing.get_context("spawn").Process(target=time.sleep, args=(60,))
    own.start()
    monkeypatch.setenv("MLREPORT_JOBS", "2")
    try:
        course.write("config.yaml", several(12).replace("epochs: 1}", "epochs: 1, questions: [before]}")).page("e0")
        assert own.is_alive()
    finally:
        own.kill()


def test_one_process_at_a_time_holds_a_lock(tmp_path):
    code = """
import pathlib
from mlreport.pipeline.folders.lock import locked
count = pathlib.Path("count")
for _ in range(100):
    with locked(count):
        count.write_text(str(int(count.read_text()) + 1))
"""
    (tmp_path / "count").write_text("0")
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    counters = [subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, env=environment) for _ in range(4)]
    assert [counter.wait() for counter in counters] == [0] * 4
    assert contents(tmp_path) == {"count": b"400"}


@pytest.mark.parametrize("name", ["aux", "Com1", "nul.notes"])
def test_a_name_that_windows_reserves_is_refused(course, name):
    course.write("config.yaml", TOY + f"guides: [{name}.md]").write(f"{name}.md", "Text.")
    assert course.fault().startswith("config.yaml:13: Windows allows no file")
    course.guide(f"\n[Data]({name}.csv)").write(f"{name}.csv", "x")
    assert course.fault().startswith("g.md:2: Windows allows no file")
    course.guide("[Data](auxiliary.csv)").write("auxiliary.csv", "x").ok("check")


def test_a_pdf_template_that_lacks_a_function_is_blamed_and_not_the_guide(course):
    handout = (BUILT_IN / "pdf/handout.typ").read_text().replace("#let handout(", "#let hand-out(")
    assert (
        course.guide("Text.")
        .write("templates/pdf/handout.typ", handout)
        .fault()
        .startswith("templates/pdf/handout.typ")
    )
