"""No edit to either file of a notebook is lost, and nothing else of the author's."""

import json
import os

import nbformat
import pytest

from checkedplay import InputError
from checkedplay.publish.book import cells
from checkedplay.publish.book.layout import Book, Notebook
from checkedplay.publish.book.pairs import Edited, read_pair
from checkedplay.publish.commands import writing

SOURCE, STORED = "notebooks/dice/sums.py", "notebooks/dice/sums.ipynb"
RESULTS = "book/results/dice/sums.json"


def pair(book):
    return read_pair(Book(book.root), Notebook(SOURCE))


def test_an_edit_in_the_ipynb_reaches_the_source_and_executes_nothing(book, cli):
    expected = book.read(SOURCE).replace("Two dice", "A pair of dice")
    book.edit(STORED, "Two dice", "A pair of dice")
    assert f"{STORED}: is out of step" in cli("build").out
    outcome = cli("accept")
    assert "Executing 0 of 1" in outcome.err
    assert book.read(SOURCE) == expected
    assert pair(book).edited is Edited.NEITHER


def test_an_edit_to_the_prose_of_the_source_builds_at_once(book, cli):
    book.edit(SOURCE, "# %%\nfrom", "# %% [markdown]\n# A new paragraph.\n\n# %%\nfrom")
    outcome = cli("build")
    assert (outcome.code, "Executing 0 of 1" in outcome.err) == (0, True)
    assert cli("accept").out == f"wrote {STORED}\nAccepted.\n"


def test_carrying_keeps_the_sources_header_and_titles(book):
    header = "# ---\n# jupyter:\n#   jupytext:\n#     formats: ipynb,py:percent\n# ---\n\n"
    book.write(SOURCE, header + book.read(SOURCE).replace("# %%\nfrom", "# %% Count them\nfrom"))
    document = nbformat.reads(book.read(STORED), 4)
    document.cells[2].source += "\n%time pass"
    document.cells.append(nbformat.v4.new_code_cell("best", metadata={"tags": ["hide-cell"]}))
    book.write(STORED, nbformat.writes(document))
    carried = pair(book).source
    assert "formats: ipynb,py:percent" in carried
    assert "# %% Count them\n" in carried
    assert cells.digests(cells.parse(carried)) == cells.digests(document)


def test_if_both_were_edited_neither_is_touched(book, cli):
    book.edit(STORED, "Two dice", "A pair of dice")
    book.edit(SOURCE, "prize = 2.5", "prize = 3.5")
    before = book.published()
    outcome = cli("accept")
    assert (outcome.code, book.published()) == (1, before)
    assert "were both edited, so neither was touched" in outcome.out


def test_an_edit_saved_to_both_and_then_another_to_one_is_no_conflict(book):
    for path in (SOURCE, STORED):
        book.edit(path, "Two dice", "A pair of dice")
    book.edit(SOURCE, "prize = 2.5", "prize = 3.5")
    assert pair(book).edited is Edited.SOURCE


def test_a_chapter_may_begin_as_an_ipynb_alone(book, cli):
    source = book.read(SOURCE)
    (book.root / SOURCE).unlink()
    assert cli("accept").code == 0
    assert cells.digests(cells.parse(book.read(SOURCE))) == cells.digests(cells.parse(source))


def test_a_pasted_picture_is_not_dropped(book):
    document = nbformat.reads(book.read(STORED), 4)
    document.cells[0].update(source="![](attachment:a)", attachments={"a": {"image/png": "AA=="}})
    book.write(STORED, nbformat.writes(document))
    with pytest.raises(InputError, match="has a picture pasted into a cell"):
        pair(book)


def test_a_pair_that_remembers_nothing_takes_the_newer_file_and_keeps_the_other(book, cli):
    document = json.loads(book.read(STORED))
    del document["metadata"]["checkedplay"]
    older = json.dumps(document).replace("Two dice", "A pair of dice")
    book.write(STORED, older)
    os.utime(book.root / STORED, (1, 1))
    assert "kept the old" in cli("accept").out
    assert book.read(f"_build/replaced/{STORED}") == older


def test_accept_deletes_only_what_it_wrote(book, cli):
    book.write("book/results/dice/old.json", book.read(RESULTS).replace("sums.py", "old.py"))
    book.edit("book/results/dice/old.json", '"dice.ways"', '"dice.older"')
    book.write("book/figures/dice/older.svg", book.read("book/figures/dice/ways.svg"))
    mine = {"book/results/README.md": "mine", "book/results/dice/copy.json": book.read(RESULTS)}
    mine |= {"book/figures/dice/sketch.svg": "<svg/>", "book/results/dice/notes.json": "{}"}
    for path, text in mine.items():
        book.write(path, text)
    assert cli("accept").out.splitlines()[:-1] == [
        "removed book/figures/dice/older.svg",
        "removed book/results/dice/old.json",
    ]
    assert {path: book.read(path) for path in mine} == mine


def test_accept_overwrites_no_picture_of_the_authors(book, cli):
    (book.root / RESULTS).unlink()
    book.write("book/figures/dice/ways.svg", "<svg>mine</svg>")
    assert "ways.svg: is a file of your own" in cli("accept").out
    assert book.read("book/figures/dice/ways.svg") == "<svg>mine</svg>"


def test_accept_writes_no_file_that_it_could_not_read_back(book, cli, monkeypatch):
    monkeypatch.setattr(writing, "MAX_BYTES", 2000)
    book.edit(SOURCE, "Two dice", "A pair of dice")
    before = book.published()
    assert f"{STORED}: would be" in cli("accept").out
    assert book.published() == before


@pytest.mark.parametrize("prose", ["Words.\n%% starts a magic.\nMore words.", "%%time\n\nMore."])
def test_an_edit_that_would_not_read_back_the_same_is_refused(book, cli, prose):
    document = nbformat.reads(book.read(STORED), 4)
    document.cells.append(nbformat.v4.new_markdown_cell(prose))
    book.write(STORED, nbformat.writes(document))
    before, outcome = book.published(), cli("accept")
    if outcome.code == 0:
        assert cells.parse(book.read(SOURCE)).cells[-1].source == prose
    else:
        assert ("cell 5" in outcome.err, "%%" in outcome.err, book.published()) == (1, 1, before)
