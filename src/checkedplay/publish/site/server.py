"""Serve a site to this machine alone: as it was built, or as a draft that is being rebuilt."""

import json
import os
import re
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from checkedplay.errors import InputError
from checkedplay.publish.check.formats import render
from checkedplay.publish.check.report import Report

_MOST_SHOWN = 50  # findings, in the banner
_BARE = (
    '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" '
    'content="light dark"><meta name="viewport" content="width=device-width">'
    "<title>Draft</title><body>{}</body>"
)


def local_server(folder: Path, port: int = 0) -> ThreadingHTTPServer:
    """Return a server of the files in ``folder``; port 0 picks a free one."""
    return _listening(port, partial(_Handler, directory=folder))


class Draft:
    """The pages in ``folder``, each with a banner that says how the book stands."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._writing = threading.Lock()
        self._site = ""  # names the last change to the pages, and is empty before the first
        self.show(Report("Building the site.", []))

    def server(self, port: int) -> ThreadingHTTPServer:
        """Return its server."""
        return _listening(port, partial(_DraftHandler, self, directory=str(self._folder)))

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold back pages while they are rewritten, and then have each open one reload."""
        with self._writing:
            yield
            self._site = uuid.uuid4().hex

    def show(self, report: Report) -> None:
        """Put a report in the banner."""
        self._banner = uuid.uuid4().hex, render("banner.html", report=report, most=_MOST_SHOWN)

    def news(self, seen: str) -> dict[str, str]:
        """Say what has changed for a page that shows the banner named ``seen``."""
        name, html = self._banner
        return {"site": self._site, "banner": name, "html": "" if name == seen else html}

    def page(self, path: Path) -> tuple[int, str]:
        """Return the status and the text of a page, with the banner."""
        if not self._site:
            return 503, self._with_banner(_BARE.format(""), site="")
        with self._writing:
            if os.path.isfile(path):
                return 200, self._with_banner(path.read_text(encoding="utf-8"), self._site)
            missing = _BARE.format('No such page. <a href="/">Home</a>')
            return 404, self._with_banner(missing, self._site)

    def _with_banner(self, html: str, site: str) -> str:
        name, banner = self._banner
        before, end, after = html.rpartition("</body>")
        added = render("draft.html", site=site, name=name, banner=banner)
        return before + added + end + after if end else html  # a redirection has no body


class _Handler(SimpleHTTPRequestHandler):
    """Says nothing of requests, nor of a browser that leaves before it is answered."""

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def parse_request(self) -> bool:
        """Refuse another site's name, by which its pages could read ours, and impossible paths."""
        if not super().parse_request():
            return False
        host = self.headers.get("Host", "localhost").lower().rsplit(":", 1)[0]
        if host not in ("127.0.0.1", "localhost"):
            self.send_error(HTTPStatus.MISDIRECTED_REQUEST, "Use 127.0.0.1 or localhost")
        elif not self.path.startswith("/") or re.search("[\0\ufffd]", unquote(self.path)):
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            return True
        return False

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _DraftHandler(_Handler):
    def __init__(self, draft: Draft, *arguments: Any, **options: Any) -> None:
        self._draft = draft
        super().__init__(*arguments, **options)

    def do_GET(self) -> None:
        address, path = urlsplit(self.path), Path(self.translate_path(self.path))
        if address.path == "/_draft":
            seen = parse_qs(address.query).get("banner", [""])[0]
            self._send(200, "application/json", json.dumps(self._draft.news(seen)))
        elif address.path.endswith(("/", ".html")):
            status, html = self._draft.page(path if path.suffix == ".html" else path / "index.html")
            self._send(status, "text/html; charset=utf-8", html)
        else:
            super().do_GET()

    def end_headers(self) -> None:
        lasting = getattr(self, "path", "").startswith(("/_static/mathjax/", "/_static/vendor/"))
        self.send_header("Cache-Control", "max-age=3600" if lasting else "no-store")
        super().end_headers()

    def _send(self, status: int, kind: str, text: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())


def _listening(port: int, handler: Callable[..., _Handler]) -> ThreadingHTTPServer:
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError as error:
        raise InputError(f"cannot serve on port {port}: {error.strerror}") from None
