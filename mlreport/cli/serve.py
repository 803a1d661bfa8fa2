"""`mlreport serve`"""

import mimetypes
import sys
import threading
import time
from argparse import Namespace
from contextlib import suppress
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from mlreport.base.faults import Fault
from mlreport.base.templates import BUILT_IN, fill
from mlreport.cli.main import report
from mlreport.pipeline.preview.live_site import Preview, open_preview

LOOPBACK = "127.0.0.1"
EMPTY_PAGE = (
    b'<!DOCTYPE html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">'
    b"<title>mlreport</title><body></body></html>"
)
RELOAD, FAULT, MISSING = (
    (BUILT_IN / "site" / name).read_text(encoding="utf-8") for name in ("reload.js", "fault.html", "missing.html")
)


class Server(ThreadingHTTPServer):
    preview: Preview
    started = f"{time.time():.3f}"

    def version(self) -> str:
        return f"{self.started}-{self.preview.version}"


class Handler(BaseHTTPRequestHandler):
    server: Server
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        # Another name for this address would let a site that is open in the same browser read held solutions.
        if self.headers.get("Host", "").partition(":")[0] not in (LOOPBACK, "localhost"):
            return self.send_error(403)
        address, preview = urlsplit(self.path), self.server.preview
        name = unquote(address.path).removeprefix("/") or "index.html"
        if name == ".version":
            return self._send_news(parse_qs(address.query))
        version, fault = self.server.version(), preview.fault
        try:
            content = preview.file(name)
        except Fault as found:
            name, content, fault = "fault.html", None, found
        if not name.endswith(".html"):
            return self.send_error(404) if content is None else self._send(200, name, content)
        added = fill(FAULT, report=escape(report(fault))) if fault else "" if content else MISSING
        added += f'<script data-version="{version}">{RELOAD}</script>'
        start, tag, end = (content or EMPTY_PAGE).rpartition(b"</body>")
        return self._send(200 if content or fault else 404, name, start + added.encode(errors="replace") + tag + end)

    def _send_news(self, known: dict[str, list[str]]) -> None:
        """Wait until there is a newer build than the page knows of, or until work on one starts or ends."""
        preview = self.server.preview

        def news() -> bool:
            working = "true" if preview.working else "false"
            return known.get("after") != [self.server.version()] or known.get("working", [working]) != [working]

        with preview.changed:
            preview.changed.wait_for(news, 5)
        self._send(200, "version.txt", self.server.version().encode())

    def _send(self, status: int, name: str, content: bytes) -> None:
        with suppress(ConnectionError):  # the browser has moved on
            self.send_response(status)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Cache-Control", "max-age=60" if name.endswith(".woff2") else "no-store")
            self.send_header("Working", "true" if self.server.preview.working else "false")
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_: Any, **__: Any) -> None:
        pass


def main(arguments: Namespace) -> None:
    try:
        server = Server((LOOPBACK, arguments.port), Handler)
    except OSError as error:
        raise Fault(f"port {arguments.port} cannot be used: {error.strerror}", "choose another with --port") from None
    opened = open_preview(arguments.config, _announce, staff=arguments.staff, as_of=arguments.as_of)
    with suppress(KeyboardInterrupt), server, opened as server.preview:
        server.preview.rebuild()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(f"Serving at http://{LOOPBACK}:{server.server_port}/ (Ctrl-C stops it)", flush=True)
        server.preview.follow()


def _announce(outcome: Fault | float) -> None:
    if isinstance(outcome, Fault):
        print(report(outcome), file=sys.stderr, flush=True)
    else:
        print(f"Built in {outcome:.2f} s", flush=True)
