"""A bank as a QTI 1.2 package, laid out as Canvas exports its own: a quiz for each experiment."""

import io
import json
from decimal import Decimal
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from markupsafe import Markup

from mlreport.base.files import Files, digest
from mlreport.writers.quiz import SIGNATURE, Bank, Format, numeral, render
from mlreport.writers.quiz_html import image_name

FINEST = Decimal("0.0001")  # Canvas rounds what a student types to four places
LONGEST = 16 * 1024  # Canvas replaces any longer question with a notice
PER_IMAGE = 200  # room for the address and attributes that Canvas gives an image


def write(bank: Bank, files: Files) -> bytes:
    def ident(*names: object) -> str:
        """The same in every export, so that Canvas can tell a question that it has already."""
        return "i" + digest(json.dumps([bank.title, *names]).encode())

    quizzes = {name: f"{ident(name)}/{ident(name)}.xml" for name in bank.groups}
    images = {f"figures/{image_name(file)}": content for file, content in bank.images.items()}
    members = {"imsmanifest.xml": render(files, "manifest.xml", quizzes=quizzes, images=images, ident=ident)}
    for name, path in quizzes.items():
        members[path] = render(files, "qti.xml", bank=bank, experiment=name, ident=ident, html=_html, numeral=numeral)
    return _zipped(members | images)


def _html(html: str) -> Markup:
    return Markup(f"<![CDATA[{html}]]>")


def _fits(text: str) -> bool:
    return len(text.replace("\xa0", "&nbsp;")) + PER_IMAGE * text.count("<img ") <= LONGEST


def _zipped(members: dict[str, bytes]) -> bytes:
    package = io.BytesIO()
    with ZipFile(package, "w") as archive:
        archive.comment = SIGNATURE
        for name, content in members.items():
            entry = ZipInfo(name)  # dated 1980, so that two exports are the same
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return package.getvalue()


FORMAT = Format("qti.zip", write, "%24IMS-CC-FILEBASE%24/figures/", FINEST, _fits)
