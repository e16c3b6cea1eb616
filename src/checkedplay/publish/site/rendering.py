"""Render a snapshot with Jupyter Book, once or as it changes, and finish each page."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any, Self

from checkedplay.files import write_bytes
from checkedplay.progress import progress
from checkedplay.publish.book.document import SIGNPOSTS, Place
from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.snapshot import Snapshot
from checkedplay.publish.check.report import Finding, Kind
from checkedplay.publish.run.failures import uncoloured
from checkedplay.publish.site import search
from checkedplay.publish.site.cards import cards
from checkedplay.publish.site.downloads import Repository, licences
from checkedplay.publish.site.proofreading import Page, page_faults
from checkedplay.publish.site.records import in_script
from checkedplay.publish.site.stage import Stage, Staged

# Thebe throws an error on every page. Font Awesome's script is larger than all the rest of a page,
# and draws the same icons as its style sheet. A font cannot be preloaded from disk.
_UNWANTED_TAGS = re.compile(
    r"<script[^>]*(?:thebe|fontawesome|design-tabs|togglebutton)[^>]*>[^<]*</script>"
    r"|<script>[^<]*(?:THEBE|kernelName|toggleHint|toggleOpenOnPrint|togglebutton)[^<]*</script>"
    r"|<link[^>]*(?:thebe|webfonts|togglebutton)[^>]*>"
)
_UNUSED_FILES = ["**/*.map", "**/*thebe*", "locales", "language_data.js", "searchtools.js"]
_UNUSED_FILES += ["vendor/fontawesome/*/js", "vendor/fontawesome/*/webfonts/*.ttf"]
_NO_FAULT = "definitions found for label: 'footcite-"  # MyST looks only among its own footnotes
_WARNING = re.compile(
    r"(?m)^(?:(?P<file>.*?):(?:(?P<line>\d+):)?:? )?(?P<what>(?:WARNING|ERROR|CRITICAL): .*)"
)


def render_site(book: Book, snapshot: Snapshot, folder: Path) -> list[Finding]:
    """Build the site into ``folder/_build/html``, and return what is wrong with it."""
    with Rendering(book, folder) as rendering:
        rendering.update(snapshot)
    for pattern in _UNUSED_FILES:
        for path in list(rendering.site.glob(f"_static/{pattern}")):
            (shutil.rmtree if path.is_dir() else os.unlink)(path)
    return rendering.faults()


class Rendering:
    """The site in ``folder/_build/html``, and the process that keeps it up to date."""

    def __init__(self, book: Book, folder: Path) -> None:
        self.site = folder / "_build" / "html"
        self._book = book
        self._folder = folder
        self._stage = Stage(book)
        self._builder: subprocess.Popen[bytes] | None = None
        self._snapshot, self._staged = Snapshot({}, {}), Staged()
        self._failure = ""
        self._warnings: list[tuple[Place, str]] = []  # at places in the staged files
        self._pages: dict[str, Page] = {}
        self._written: dict[str, bytes] = {}  # by us, in the site

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop()

    def update(
        self, snapshot: Snapshot, changing: Callable[[], AbstractContextManager[Any]] = nullcontext
    ) -> None:
        """Bring the site up to date, within ``changing`` if there is anything to do."""
        staged = self._stage.of(snapshot)
        if staged != self._staged or snapshot.chapters != self._snapshot.chapters:
            with changing(), progress("Building the site"):
                self._snapshot = snapshot
                if staged.sources != self._staged.sources:
                    self._build(staged)
                self._staged = staged
                self._finish()

    def faults(self) -> list[Finding]:
        """Return what is wrong with the pages."""
        sources = {each.stored: each.source for each in self._snapshot.chapters}
        warnings = [
            Finding(
                Kind.FAULT, str(Place(sources.get(file, file), line)), what=what, leeway="markup"
            )
            for (file, line), what in self._warnings
        ]
        if self._failure:
            return [*self._staged.faults, *warnings, Finding(Kind.FAULT, "", what=self._failure)]
        pages = {stem: self._pages[stem] for stem in self._book.contents() if stem in self._pages}
        on_pages = page_faults(self._book, self._snapshot, self.site, pages)
        return [*self._staged.faults, *on_pages, *warnings]

    def _build(self, staged: Staged) -> None:
        """Have Sphinx read what has changed or has warned; or all, if it could miss a change."""
        warned, before = {place.file for place, _ in self._warnings}, self._staged.sources
        only_pages = all(file.endswith((".md", ".ipynb")) and file in before for file in warned)
        if self._failure or not only_pages or _settings(staged.sources) != _settings(before):
            shutil.rmtree(self._folder / "_build", ignore_errors=True)
            self._pages, self._written = {}, {}
        for path in before.keys() - staged.sources.keys():
            (self._folder / path).unlink(missing_ok=True)
        for path, content in staged.sources.items():
            if content != before.get(path) or path in warned:
                write_bytes(self._folder / path, content)
        log, self._failure = self._ask(), ""
        if log is None:
            self._stop()
            log = uncoloured((self._folder / "sphinx.log").read_text("utf-8", "replace"))
            log, self._failure = "", "\n".join(["Jupyter Book failed:", *log.splitlines()[-25:]])
        folder = os.fsencode(self._folder.resolve()).decode(errors="surrogateescape")  # in UTF-8
        self._warnings = [
            (Place(match["file"] or "", int(match["line"] or 0)), match["what"])
            for match in _WARNING.finditer(uncoloured(log).replace(folder + os.sep, ""))
            if _NO_FAULT not in match["what"]
        ]

    def _ask(self) -> str | None:
        """Return the builder's warnings, or None if it ended."""
        if not self._builder:
            with (self._folder / "sphinx.log").open("wb") as log:
                self._builder = subprocess.Popen(
                    [sys.executable, "-P", "-m", f"{__package__}.builder"],
                    cwd=self._folder,
                    env=os.environ | {"PYTHONUTF8": "1"},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    bufsize=0,
                    start_new_session=True,  # Ctrl-C is for us
                )
        chapters = {each.stem: (each.source, each.topic) for each in self._snapshot.chapters}
        repository = Repository.of(self._book)
        request = {
            "settings": {
                "checkedplay_parts": self._book.contents(),
                "checkedplay_chapters": chapters,
            },
            "theme": repository.theme_options() if repository else {},
        }
        builder: Any = self._builder
        with suppress(BrokenPipeError):
            builder.stdin.write(json.dumps(request).encode() + b"\n")
        return json.loads(builder.stdout.readline() or "null")  # type: ignore[no-any-return]

    def _stop(self) -> None:
        if self._builder:
            with self._builder:
                self._builder.kill()
        self._builder = None

    def _finish(self) -> None:
        """Give each page its cards, and the site its search index and the files that pages link."""
        snapshot, parts = self._snapshot, self._book.contents()
        sources = {path.rpartition(".")[0]: path for path in snapshot.texts}
        files = self._staged.assets | {"licences.txt": licences().encode()}
        for stem in ("search", "genindex", *parts):
            file = self.site / f"{stem}.html"
            html = file.read_bytes() if file.is_file() else b""
            if html != self._written.get(f"{stem}.html"):  # Sphinx has written it since we did
                tidy = _UNWANTED_TAGS.sub("", html.decode())
                self._pages[stem] = Page(tidy, sources.get(stem, "_toc.yml"))
                self._written.pop(f"{stem}.html", None)
            if html:
                files[f"{stem}.html"] = _finished(snapshot, stem, self._pages[stem]).encode()
        bodies = {stem: body for stem in parts if (body := self._pages[stem].body)}
        index = search.index(bodies, parts, [each.stem for each in snapshot.chapters])
        files["searchindex.js"] = index.encode()
        files["assets/search.js"] = Path(__file__).with_name("search.js").read_bytes()
        for path, content in files.items():
            if content != self._written.get(path):
                write_bytes(self.site / path, content)
        self._written = files


def _finished(snapshot: Snapshot, stem: str, page: Page) -> str:
    html = SIGNPOSTS.sub("", page.html)
    if body := page.body:
        data = in_script(cards(snapshot, body, "../" * stem.count("/")))
        before, end, after = html.rpartition("</body>")
        html = f'{before}<script id="card-data" type="application/json">{data}</script>{end}{after}'
    return html


def _settings(sources: dict[str, bytes]) -> object:
    """Return what Sphinx does not notice a change in: settings, references, the set of files."""
    read = {path: text for path, text in sources.items() if path.endswith((".yml", ".bib"))}
    return read, {p for p in sources if p.startswith("_static/") or p.endswith((".md", ".ipynb"))}
