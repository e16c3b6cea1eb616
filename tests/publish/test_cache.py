"""A result is reused only if nothing that it could have read has changed."""

import os
import sqlite3
import sys

import pytest

from checkedplay.publish.book.layout import Book, Notebook
from checkedplay.publish.run import inputs, notebooks

pytestmark = pytest.mark.slow

READER = """\
# %% [markdown]
# # Some words

# %%
import ctypes, os, pathlib, sqlite3, subprocess, sys
import checkedplay.plots.palette
sqlite3.connect("scores.db").execute("select 1")
sqlite3.connect(os.path.join({outside!r}, "far.db")).execute("select 1")
subprocess.run([sys.executable, "-S", "-c", "open('../peeked/' + 'data.txt').read()"], check=True)
open("../../data/rows.csv").read()
os.path.getsize("links/b")
os.path.exists({outside!r} + "/flag")
print(len(list(pathlib.Path("links").iterdir())), os.environ.get("GAMES"))
print(os.environ.get("".join(reversed("TERCES"))))
"""


@pytest.fixture(scope="module")
def executed(tmp_path_factory, root):
    """A book of three topics, of which one has run, and that run."""
    folder, outside = tmp_path_factory.mktemp("cached"), tmp_path_factory.mktemp("outside")
    chapters = [f"notebooks/{name}" for name in ("ours/a", "ours/b", "peeked/c", "other/d")]
    files = {f"{chapter}.py": "# %%\npass\n" for chapter in chapters}
    files |= {f"notebooks/{name}/data.txt": "1" for name in ("peeked", "other", "common")}
    files |= {"notebooks/ours/a.py": READER.format(outside=str(outside)), "_config.yml": ""}
    files |= {"notebooks/ours/notes.md": "", "notebooks/ours/links/a": "", "target.txt": ""}
    files |= {"data/rows.csv": "1", "data/other.csv": "1", "notebooks/ours/unread.csv": "1"}
    files["_toc.yml"] = "format: jb-book\nroot: x\nchapters:\n" + "".join(
        f"- file: {c}\n" for c in chapters
    )
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    (folder / "notebooks/ours/links/b").symlink_to("../../../target.txt")
    (folder / "notebooks/ours/loop").symlink_to("..")
    for path in (folder / "notebooks/ours/scores.db", outside / "far.db"):
        sqlite3.connect(path).executescript("create table s(n)")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SECRET", "seen")
        (computed,) = execute(Book(folder)).values()
    return Book(folder), outside, computed


def execute(book):
    notebook = Notebook("notebooks/ours/a.py")
    return notebooks.execute(book, {notebook: book.read(notebook.source)}, notebooks.Options())


@pytest.fixture
def is_stale(executed):
    def ask():
        book, notebook = executed[0], Notebook("notebooks/ours/a.py")
        return not notebooks.cached(book, inputs.Inputs(book), notebook, book.read(notebook.source))

    assert not ask()
    return ask


def test_a_notebook_sees_through_links_and_sees_no_variable_that_it_does_not_name(executed):
    assert executed[2].chapter.outputs[0][0]["text"] == "2 None\nNone\n"


@pytest.mark.parametrize(
    ("path", "stale"),
    [
        ("notebooks/ours/scores.db", True),
        ("notebooks/ours/new.csv", True),
        ("data/rows.csv", True),
        ("notebooks/peeked/data.txt", True),
        ("target.txt", True),
        ("_build/cache/notebooks/ours/a.py.json.gz", True),
        ("{outside}/far.db", True),
        ("{outside}/flag", True),
        ("data/other.csv", False),
        ("notebooks/common/data.txt", False),
        ("notebooks/ours/unread.csv", False),
        ("notebooks/ours/b.py", False),
        ("notebooks/ours/a.py~", False),
        ("notebooks/ours/~$scores.xlsx", False),
        ("notebooks/ours/notes.md", False),
        ("notebooks/peeked/c.py", False),
        ("notebooks/other/data.txt", False),
        ("notebooks/other/new.csv", False),
    ],
)
def test_which_files_matter(executed, is_stale, path, stale):
    file = executed[0].root / path.format(outside=executed[1])
    old, times = (file.read_bytes(), file.stat()) if file.exists() else (None, None)
    file.write_bytes(b"#" + (old or b"")[1:])
    try:
        assert is_stale() == stale
    finally:
        file.unlink() if old is None else file.write_bytes(old)
        if times:
            os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))


@pytest.mark.parametrize(("name", "stale"), [("GAMES", True), ("TZ", True), ("OLDPWD", False)])
def test_which_variables_matter(is_stale, monkeypatch, name, stale):
    monkeypatch.setenv(name, "99")
    assert is_stale() == stale


@pytest.mark.parametrize(
    ("module", "stale"),
    [
        ("checkedplay.plots.palette", True),
        ("checkedplay.experiment.intervals", True),
        ("numpy", True),
        ("checkedplay.publish.book.cache", False),
        ("pytest", False),
    ],
)
def test_only_the_code_that_it_uses_matters(is_stale, monkeypatch, module, stale):
    __import__(module)
    real, changed = inputs.state, sys.modules[module].__file__
    monkeypatch.setattr(inputs, "state", lambda path: "" if path == changed else real(path))
    assert is_stale() == stale


def test_a_flipped_bit_in_the_cache_is_noticed(executed, is_stale):
    (file,) = executed[0].build.glob("cache/**/*.gz")
    whole = file.read_bytes()
    try:
        for place in range(20, len(whole), len(whole) // 7):
            file.write_bytes(whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :])
            assert is_stale()
    finally:
        file.write_bytes(whole)
