"""What a reader can take away: a chapter to run, the places that will run it, and the licences."""

import base64
import gzip
import json
import os
import posixpath
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from urllib.parse import quote

from checkedplay.errors import InputError
from checkedplay.publish.book import cells
from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.snapshot import Chapter

_ADDRESS = re.compile(r"(https?://[\w.:-]+(?:/[\w.~%+-]+?){2,})(?:\.git)?/?")
_GITHUB = "https://github.com/"
_HEADER = re.compile(r"(?s)\A(?:(# |)---\n.*?\n\1---\n+)?")  # jupytext's, which must come first
# Font Awesome and Bootstrap bring notices of their own, which stay beside their files.
_BUNDLED = ["sphinx", "pydata-sphinx-theme", "sphinx-book-theme", "sphinx-copybutton"]
_BUNDLED += ["sphinx-design", "sphinx-togglebutton", "myst-nb", "pygments"]
_FONTS = ("LICENSE_DEJAVU", "LICENSE_STIX")


@dataclass(frozen=True)
class Repository:
    """A public git repository that holds the book."""

    url: str
    branch: str
    folder: str  # of the book within it
    package: str  # what pip installs checkedplay from; empty if that is not known
    binder: bool  # it tells Binder what to install

    @classmethod
    def of(cls, book: Book) -> "Repository | None":
        """Take the address from ``_config.yml``, or else from a GitHub workflow's environment."""
        given = book.settings().repository
        url, branch = given.url, None
        server, name = os.environ.get("GITHUB_SERVER_URL"), os.environ.get("GITHUB_REPOSITORY")
        if not url and server and name:
            url = f"{server}/{name}"
            branch = os.environ.get("GITHUB_BASE_REF") or os.environ.get("GITHUB_REF_NAME")
        if not url:
            return None
        if not (address := _ADDRESS.fullmatch(url)):
            raise InputError(
                "_config.yml: repository.url must be a web address with no password in it, such "
                "as https://github.com/OWNER/NAME"
            )
        url, branch = address[1], str(given.branch or branch or "main")
        folder = (given.path_to_book or "").strip("/")
        package = _named_package(book)
        for wheel in book.files("vendor/checkedplay-*.whl")[: not package]:
            package = posixpath.join("book", folder, wheel)  # within a clone
        binder = bool(package) or any((book.root / each).is_dir() for each in (".binder", "binder"))
        if book.has("src/checkedplay/__init__.py"):
            package = f"git+{url}@{branch}" + (f"#subdirectory={folder}" if folder else "")
        return cls(url, branch, folder, package, binder and not folder)  # Binder reads the root

    def theme_options(self) -> dict[str, object]:
        """Have the theme link every page to it. That stops at a host that it has no icon for."""
        host = re.search("github|gitlab|bitbucket", self.url)
        return {
            "repository_url": self.url,
            "repository_branch": self.branch,
            "repository_provider": host[0] if host else "gitlab",
            "use_repository_button": True,
        }

    def on_binder(self, notebook: str) -> str:
        """Return the address that opens a notebook on Binder; nothing, if it would not run."""
        name = self.url.removeprefix(_GITHUB)
        source = f"gh/{name}" if name != self.url else f"git/{quote(self.url, safe='')}"
        path = quote(f"lab/tree/{posixpath.join(self.folder, notebook)}")
        branch = quote(self.branch, safe="")
        return f"https://mybinder.org/v2/{source}/{branch}?urlpath={path}" if self.binder else ""

    def on_colab(self, notebook: str) -> str:
        """Return the address that opens a notebook on Colab, which reads only from GitHub."""
        name = self.url.removeprefix(_GITHUB)
        path = quote(posixpath.join(self.branch, self.folder, notebook))
        known = name != self.url
        return f"https://colab.research.google.com/github/{name}/blob/{path}" if known else ""

    def first_cell(self, notebook: str) -> list[str]:
        """List the lines that fetch a notebook's neighbours and the package, on a bare machine."""
        folder = posixpath.join("book", self.folder, posixpath.dirname(notebook))
        return [
            f"!git clone --depth 1 --branch {shlex.quote(self.branch)} {self.url} book",
            *([f"%pip install {shlex.quote(self.package)}"] if self.package else []),
            f"%cd {shlex.quote(folder)}",
        ]


def notebook_files(chapter: Chapter, repository: Repository | None) -> Iterator[tuple[str, str]]:
    """Yield the address and text of a chapter's downloads, which begin with how to install."""
    notebook, note = chapter.notebook, _how_to_install(repository)
    header = next(_HEADER.finditer(chapter.source))[0]
    opening = f"{note}\n\n+++\n"
    if notebook.source.endswith(".py"):
        opening = "".join(
            f"# {line}".rstrip() + "\n" for line in ["%% [markdown]", *note.split("\n")]
        )
    source = f"{header}{opening}\n{chapter.source.removeprefix(header)}"
    executed = cells.dumps(chapter.source, chapter.outputs, note)
    yield f"assets/{notebook.source}", source
    yield f"assets/{notebook.stored}", executed

    # A page that is read from disk can run a script, but read no file.
    bare = json.loads(executed)
    for output in (each for cell in bare["cells"] for each in cell.get("outputs", [])):
        output.get("data", {}).pop("image/png", None)  # or the site would hold each twice more
    files = {Path(notebook.source).name: source, Path(notebook.stored).name: json.dumps(bare)}
    packed = base64.b64encode(gzip.compress(json.dumps(files).encode(), mtime=0)).decode()
    yield f"assets/{notebook.stem}.js", f'document.currentScript.dataset.files = "{packed}";\n'


@cache
def licences() -> str:
    """Join the licences of the site's scripts, styles and fonts. MathJax's package has none."""
    apache = Path(__file__).with_name("Apache-2.0.txt").read_text(encoding="utf-8")
    texts = {"MathJax, copyright the MathJax Consortium": apache}
    for name in (*_BUNDLED, "matplotlib"):
        for file in metadata.files(name) or []:
            own = file.parts[0].endswith(".dist-info") and file.name.upper().startswith("LICEN")
            if (own and name in _BUNDLED) or file.name in _FONTS:
                texts[f"{name}: {file.name}"] = file.read_text(encoding="utf-8")
    rule = "=" * 79
    return "\n\n".join(f"{rule}\n{title}\n{rule}\n\n{text}" for title, text in texts.items())


def _how_to_install(repository: Repository | None) -> str:
    package = repository.package.removeprefix("book/") if repository else ""
    return (
        "This notebook needs the Python package `checkedplay`, which is on no package index.\n"
        "Install it with `pip install .` in a clone of its repository, or with\n\n"
        f"    pip install {package or 'git+ADDRESS'}"
        + ("" if package else "\n\nwhere ADDRESS is that repository's.")
        + (f"\n\nThe book's own files are at <{repository.url}>." if repository else "")
    )


def _named_package(book: Book) -> str:
    """Return the address that a book's ``requirements.txt`` gives for the package."""
    wanted = book.read("requirements.txt") if book.has("requirements.txt") else ""
    named = re.search(r"(?m)^checkedplay\S* *@ *((?:git\+)?https://[\w-]+\.[\w.:-]+/\S+)", wanted)
    return named[1] if named else ""
