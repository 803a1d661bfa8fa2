"""What every page links to: styles, scripts, fonts and the course's logo."""

from pathlib import PurePosixPath
from typing import Any

from mlreport.base.files import MB, Files
from mlreport.base.templates import BUILT_IN, own_template, template
from mlreport.figures.fonts import course_fonts
from mlreport.pipeline.cache.store import Store

STYLES = ("style.css", "navigation.css", "notes.css", "frames.css", "maths.css", "checking.css", "print.css")
SCRIPTS = ("site.js", "entries.js", "working.js", "marking.js", "checking.js", "guide.js", "frames.js", "search.js")
VENDOR = BUILT_IN / "site/vendor"
LOGOS = ("logo.svg", "logo.png", "logo.jpg")


def site_assets(files: Files, store: Store) -> dict[str, Any]:
    assets = {name: template(files, f"site/{name}").encode() for name in STYLES}
    fonts = {f"font-{index}{PurePosixPath(name).suffix}": name for index, name in enumerate(course_fonts(files))}
    if fonts:  # last in the list, so that a browser fetches one only for characters that it cannot otherwise show
        faces = "".join(f'@font-face {{ font-family: "{name}"; src: url("{name}"); }}\n' for name in fonts)
        families = ", ".join(f'"{name}"' for name in fonts)
        assets["fonts.css"] = f"{faces}:root {{ --course-fonts: {families}, serif; }}\n".encode()
    assets["maths-rare.css"] = (VENDOR / "maths-rare.css").read_bytes()
    if (custom := own_template(files, "custom.css")) is not None:
        assets["custom.css"] = custom.encode()
    styles = [f"assets/{name}" for name in assets]
    assets |= {name: template(files, f"site/{name}").encode() for name in SCRIPTS}
    assets |= {name: files.read(source, 50 * MB) for name, source in fonts.items()}
    assets |= {path.name: path.read_bytes() for path in sorted(VENDOR.iterdir())}
    logo = next((name for name in LOGOS if files.watch(f"templates/{name}").is_file()), None)
    if logo:
        assets[logo] = files.read(f"templates/{logo}")
    stored = {f"assets/{name}": store.put(content) for name, content in assets.items()}
    return {"files": stored, "styles": styles, "logo": logo and f"assets/{logo}"}
