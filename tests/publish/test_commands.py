"""accept, build and init, as a user meets them."""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import numpy as np
import pytest

from checkedplay import InputError, __version__
from checkedplay.files import write_bytes, write_text
from checkedplay.publish.book.layout import Book
from checkedplay.publish.commands import publishing, starter
from checkedplay.publish.commands.publishing import is_built

SOURCE = "notebooks/dice/sums.py"


def test_accept_fills_in_every_mark(book):
    assert '"dice.best">16.7%<' in book.read(SOURCE)
    assert '"dice.prize">\\$2.50<' in book.read(SOURCE)
    assert '"dice.sampled:interval">11% to 26%<' in book.read("README.md")


@pytest.mark.slow
def test_accepting_from_nothing_gives_the_same_bytes(book, cli, monkeypatch):
    book.write("_build/matplotlibrc", "xtick.major.size: 20")  # somebody's personal style
    monkeypatch.setenv("MATPLOTLIBRC", str(book.root / "_build"))
    before = book.published()
    for pattern in (
        "_build/cache/**/*.gz",
        "book/results/*/*",
        "book/figures/*/*",
        "notebooks/*/*.ipynb",
    ):
        for path in list(book.root.glob(pattern)):
            path.unlink()
    outcome = cli("accept")
    assert "Executing 1 of 1" in outcome.err
    assert book.published() == before


@pytest.mark.slow
def test_two_builds_at_once_leave_a_whole_site(book):
    before = book.published()
    with book.start("build") as first, book.start("build") as second:
        assert (first.wait(), second.wait()) == (0, 0)
    page = book.read("_build/html/notebooks/dice/sums.html")
    assert 'id="claim-dice.best"' in page
    assert "sums.html#claim-dice.best" in book.read("_build/html/book/claims.html")
    assert book.published() == before


def test_a_build_with_nothing_to_do_reviews_nothing_and_any_change_ends_that(
    book, cli, monkeypatch
):
    def one_page(book, snapshot, folder):
        write_text(folder / "_build/html/book/index.html", "A page")
        return []

    monkeypatch.setattr(publishing, "render_site", one_page)
    assert cli("build").code == 0
    with monkeypatch.context() as patched:
        patched.setattr(publishing, "Review", None)
        assert cli("build").code == 0
    for path in [
        *("README.md", "_config.yml", "book/index.md", "book/figures/dice/ways.svg", SOURCE),
        *("book/results/dice/sums.json", "notebooks/dice/sums.ipynb", "notebooks/dice/name.txt"),
        "_build/html/book/index.html",
    ]:
        text = book.read(path)
        book.write(path, text + "\n")
        assert not is_built(Book(book.root)), path
        book.write(path, text)
    assert is_built(Book(book.root))


@pytest.mark.slow
def test_a_remembered_run_with_other_results_is_no_reason_to_skip_the_build(book, cli, tmp_path):
    (tmp_path / "outside.txt").write_text("1", encoding="utf-8")
    book.add_notebook("reads", f"print(open({str(tmp_path / 'outside.txt')!r}).read())")
    assert (cli("accept").code, cli("build").code) == (0, 0)
    (tmp_path / "outside.txt").write_text("2", encoding="utf-8")
    assert (cli("build").code, cli("build").code) == (1, 1)


@pytest.mark.parametrize("version", [pytest.param(1, marks=pytest.mark.slow), 2])
def test_a_book_stored_in_an_earlier_format_builds_untouched_and_is_upgraded(book, cli, version):
    shutil.copytree(Path(__file__).parent / f"released/{version}", book.root, dirs_exist_ok=True)
    before, results = book.published(), "book/results/dice/sums.json"
    assert f'"version": {version}' in book.read(results)
    claims = cli("claims", "--json").json
    outcome = cli("build")
    assert (outcome.code, book.published()) == (0, before), outcome.out
    assert cli("accept").code == 0
    assert all(field in book.read(results) for field in ('"version": 3', "checksums", "origin"))
    assert cli("claims", "--json").json == claims


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (f"run {SOURCE} -p side 8", "no parameter 'side'. Its parameters are: sides = 6, prize"),
        (f"run {SOURCE} -p sides many", "sides must be a whole number, not 'many'"),
        (f"run {SOURCE} -p sides 2.5", "sides must be a whole number"),
        (f"run {SOURCE} -p prize true", "prize must be a number"),
        (f"run {SOURCE} -p sides", "write -p NAME VALUE"),
        (f"run {SOURCE} --out book/figures/dice", "among the published files"),
        (f"run {SOURCE} --out README.md", "is not a folder"),
        ("check cards", "cards is neither a topic (dice) nor a notebook"),
        ("serve", "there is no site"),
    ],
)
def test_bad_arguments_are_refused_before_anything_runs(book, cli, arguments, message):
    outcome = cli(*arguments.split())
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        (SOURCE, '["hide-input"]', '"hide-input"', "its header or a `# %%` line cannot be read"),
        (
            "_toc.yml",
            "- file: book/claims",
            "- book/claims",
            "is not a table of contents: entry not",
        ),
        ("_toc.yml", "- file: book/claims", "- &a {sections: [*a]}", "is not a table of contents"),
        (
            "_toc.yml",
            "book/claims",
            "../claims",
            "../claims is outside the book",
        ),
        ("_config.yml", "timeout: 900", "timeout: soon", "got `str` - at `execute.timeout`"),
        ("_config.yml", "title: Checked", "title: A: Checked", ":1: is not valid YAML"),
        (SOURCE, "# It pays", "# %% of throws win.\n#\n# %% [markdown]\n#", ":6: a line of prose"),
    ],
)
def test_a_damaged_source_is_refused_before_anything_runs(book, cli, path, old, new, message):
    book.edit(path, old, new)
    outcome = cli("check")
    assert outcome.code == 2
    assert outcome.err.startswith(f"Error: {path}:")
    assert message in outcome.err


def test_outside_a_book_the_message_says_how_to_get_one(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "checkedplay init DIR" in cli("build").err


@pytest.mark.slow
def test_init_copies_the_book_and_overwrites_nothing(cli, root, tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "new/.gitattributes").write_text("mine", encoding="utf-8")
    assert cli("init", tmp_path / "new").code == 0
    assert Book(tmp_path / "new").notebooks() == Book(root).notebooks()
    assert "_build" in (tmp_path / "new/.gitignore").read_text(encoding="utf-8")
    assert (tmp_path / "new/.gitattributes").read_text(encoding="utf-8") == "mine"

    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/_toc.yml").write_text("mine", encoding="utf-8")
    outcome = cli("init", tmp_path / "mine")
    assert outcome.code == 2
    assert "_toc.yml exists already" in outcome.err
    assert os.listdir(tmp_path / "mine") == ["_toc.yml"]


def test_a_blank_book_installs_from_where_we_came(cli, tmp_path, monkeypatch):
    origin = '{"url": "https://example.org/c.git", "vcs_info": {"vcs": "git", "commit_id": "ab12"}}'
    installed = SimpleNamespace(read_text=lambda name: origin)
    monkeypatch.setattr(starter, "distribution", lambda name: installed)
    assert cli("init", tmp_path, "--blank").code == 0
    wanted = (tmp_path / "requirements.txt").read_text(encoding="utf-8")
    assert "@ git+https://example.org/c.git@ab12\n" in wanted
    assert f"numpy=={np.__version__}\n" in wanted


def test_with_no_address_a_blank_book_carries_the_package(cli, tmp_path):
    assert cli("init", tmp_path, "--blank").code == 0
    wheel = (tmp_path / "requirements.txt").read_text(encoding="utf-8").splitlines()[1]
    packed = ZipFile(tmp_path / wheel)
    assert "checkedplay/publish/templates/report.html" in packed.namelist()
    assert b"mime_renderers" in packed.read(f"checkedplay-{__version__}.dist-info/entry_points.txt")


def test_init_on_a_full_disk_leaves_nothing_and_one_that_was_killed_can_be_finished(
    cli, tmp_path, monkeypatch
):
    room = iter(range(5))

    def write(path, content):
        if next(room, None) is None:
            raise InputError("No space left on device")
        write_bytes(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(starter, "write_bytes", write)
        assert cli("init", tmp_path / "a/b", "--blank").code == 2
    assert os.listdir(tmp_path) == []
    assert cli("init", tmp_path, "--blank").code == 0
    assert cli("init", tmp_path, "--blank").code == 2
    (tmp_path / "_toc.yml").unlink()
    assert "Wrote 1 files" in cli("init", tmp_path, "--blank").out


def test_accept_writes_through_a_link_and_keeps_a_mode(book, cli, tmp_path):
    book.edit("README.md", ">17%<", ">?<")
    (real := (book.root / "README.md").rename(tmp_path / "real.md")).chmod(0o640)
    (book.root / "README.md").symlink_to(real)
    assert cli("accept").code == 0
    assert (">17%<" in real.read_text("utf-8"), real.stat().st_mode & 0o777) == (True, 0o640)
