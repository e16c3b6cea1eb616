"""A small book, accepted once, of which each test gets its own copy.

Commands run in this process, on a cached execution. Only a test that asks for `pages` has Jupyter
Book render the site.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from checkedplay.publish.book.layout import Book
from checkedplay.publish.commands import publishing
from checkedplay.publish.run.kernels import Options
from checkedplay.publish.site.rendering import render_site


class Copy:
    """A book that a test may tamper with."""

    def __init__(self, root):
        self.root = root

    def read(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8")

    def edit(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new))

    def place(self, path, words):
        """The file and the line on which some words first stand."""
        return f"{path}:{self.read(path).partition(words)[0].count(chr(10)) + 1}"

    def add_notebook(self, name, code, topic="dice"):
        self.write(f"notebooks/{topic}/{name}.py", f"# %% [markdown]\n# # More\n\n# %%\n{code}\n")
        self.write("_toc.yml", self.read("_toc.yml") + f"  - file: notebooks/{topic}/{name}\n")

    def published(self):
        """Every file outside _build, with its bytes."""
        paths = (path.relative_to(self.root) for path in self.root.rglob("*") if path.is_file())
        return {p: (self.root / p).read_bytes() for p in paths if p.parts[0] != "_build"}

    def start(self, *arguments, **options):
        """Start a command in a process of its own."""
        command = [sys.executable, "-m", "checkedplay", *arguments]
        return subprocess.Popen(command, cwd=self.root, stdout=subprocess.PIPE, **options)


@pytest.fixture
def new_shell(tmp_path, monkeypatch):
    """Start an IPython shell within this process."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # each replaces it
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    return lambda: InteractiveShell(config=Config(HistoryManager={"enabled": False}))


def no_pages(book, snapshot, folder):
    (folder / "_build/html").mkdir(parents=True)
    return []


@pytest.fixture(scope="session")
def accepted(tmp_path_factory, root):
    folder = tmp_path_factory.mktemp("accepted") / "book"
    shutil.copytree(Path(__file__).parent / "fixture", folder)
    shutil.copy(root / "_config.yml", folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(publishing, "render_site", no_pages)
        assert publishing.accept(Book(folder), [], Options()).findings == []
    return folder


@pytest.fixture
def book(accepted, tmp_path, monkeypatch):
    """The accepted book as the working folder, whose name has a space, an accent and braces."""
    folder = tmp_path / "my {böok}"
    shutil.copytree(accepted, folder)
    monkeypatch.chdir(folder)
    monkeypatch.setattr(publishing, "render_site", no_pages)
    return Copy(folder)


@pytest.fixture
def pages(book, monkeypatch):
    monkeypatch.setattr(publishing, "render_site", render_site)
