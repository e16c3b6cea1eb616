"""Print the built site: join its pages into one, and have Chromium print that."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup, Tag

from checkedplay.errors import InputError
from checkedplay.files import keeping, write_bytes, write_text
from checkedplay.progress import progress
from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.transaction import locked

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
_PLACES = (  # where installers put one that is not on PATH
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "%ProgramFiles%/Google/Chrome/Application/chrome.exe",
    "%LocalAppData%/Google/Chrome/Application/chrome.exe",
    "%ProgramFiles(x86)%/Microsoft/Edge/Application/msedge.exe",
    "/opt/google/chrome/chrome",
)

FLAGS = (  # that keep it off the network
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def find_chromium() -> str | None:
    """Return the browser that ``CHROMIUM`` names, or else the first that is installed."""
    usual = [*_NAMES, *map(os.path.expandvars, _PLACES)]
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else usual
    return next(filter(None, map(shutil.which, names)), None)


def print_book(book: Book, out: Path | None, *, replace: bool = False) -> Path:
    """Write the PDF, and return where it is."""
    chromium = find_chromium()
    if chromium is None:
        raise InputError(
            "printing needs Chromium, Chrome or Edge; install one, or give its path in CHROMIUM"
        )
    named, out = out, out or book.build / "checked-play.pdf"
    with (
        keeping(named, replace=replace),
        locked(book),
        progress("Printing"),
        # A Chromium installed as a snap cannot see the system's temporary folder.
        tempfile.TemporaryDirectory(dir=book.build, ignore_cleanup_errors=True) as scratch,
    ):
        page, printed = Path(scratch, "book.html"), Path(scratch, "book.pdf")
        write_text(page, one_page([book.site() / f"{file}.html" for file in book.contents()]))
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium has no sandbox for root
        command = [
            *(chromium, "--headless", *FLAGS, *(["--no-sandbox"] if as_root else [])),
            *("--no-pdf-header-footer", "--generate-pdf-document-outline"),
            "--virtual-time-budget=60000",  # wait for the maths and its fonts
            *(f"--user-data-dir={scratch}", f"--print-to-pdf={printed}", page.as_uri()),
        ]
        log = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if not printed.is_file():
            raise InputError(f"{chromium} printed nothing: {log.stderr[-500:]}")
        write_bytes(out, printed.read_bytes())
    return out


def one_page(pages: list[Path]) -> str:
    """Join the articles of ``pages``, with their styles and maths, and links between them."""
    names = {urlsplit(page.as_uri()).path: f"page-{number}" for number, page in enumerate(pages)}
    head: dict[str, None] = {}
    articles: list[str] = []
    for page in pages:
        soup = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")
        for tag in soup.select("link[rel=stylesheet], script[src], img[src]"):
            attribute = "href" if tag.name == "link" else "src"
            tag[attribute] = urljoin(page.as_uri(), str(tag[attribute]))
        needed = "head link[rel=stylesheet], head script[src*=mathjax], head script:not([src])"
        head |= {
            str(tag): None
            for tag in soup.select(needed)
            if tag.name == "link" or "mathjax" in str(tag).lower()
        }
        head.setdefault(str(soup.title) if not articles else "")
        articles += [_article(each, page, names) for each in soup.select("article.bd-article")]
    return (
        '<!DOCTYPE html><html lang="en" data-theme="light"><head><meta charset="utf-8">'
        f'{"".join(head)}</head><body style="display: block"><div class="bd-content">'
        f"{''.join(articles)}</div></body></html>"
    )


def _article(article: Tag, page: Path, names: dict[str, str]) -> str:
    name = names[urlsplit(page.as_uri()).path]
    for tag in article.select("script, link, .explorable, .downloads, .headerlink, img.only-dark"):
        tag.decompose()
    for tag in article.select("[id]"):
        tag["id"] = f"{name}-{tag['id']}"
    for folded in article.select("details:has(figure, table, .claim), details.sd-dropdown"):
        folded["open"] = ""
    for image in article.select("img"):
        image["loading"] = "eager"
    for link in article.select("a[href]"):
        target = urlsplit(urljoin(page.as_uri(), str(link["href"])))
        if target.path in names:
            link["href"] = "#" + "-".join(filter(None, [names[target.path], target.fragment]))
        elif target.scheme == "file":
            del link["href"]
    return f'<div class="printed-page" id="{name}">{article}</div>'
