"""What a preview keeps between saves is never stale."""

import threading

import pytest
from bs4 import BeautifulSoup

from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.snapshot import Snapshot
from checkedplay.publish.commands.starter import copy_book
from checkedplay.publish.run.background import Background
from checkedplay.publish.site.rendering import Rendering, render_site

pytestmark = pytest.mark.slow

TABLE = "\n```{table} Doses\n:name: doses\n| a |\n|---|\n| b |\n```\n"
FOOTNOTE = "\nNaps{footcite}`doe`.\n\n```{footbibliography}\n```\n"
PICTURE = "\n<div data-given>\n\n![A dot](dot.svg)\n\n</div>\n"


def test_a_page_follows_what_it_shows_of_other_files(tmp_path):
    copy_book(root := tmp_path / "book", blank=True)
    book, index, references = Book(root), root / "book/index.md", root / "book/references.md"
    with (root / "book/references.bib").open("a") as works:
        works.write("@misc{doe, author={Doe, J.}, title={Naps}, year={2001}}\n")
    references.write_text(
        references.read_text() + "\nSee {numref}`doses` or {download}`references.bib`.\n"
    )
    (root / "book/dot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')

    with Rendering(book, tmp_path / "draft") as rendering:

        def saved(text):
            index.write_text(f"# Sleep\n\n{{numref}}`sleep.hours`\n{text}")
            rendering.update(Snapshot.read(book))
            page = BeautifulSoup(
                (rendering.site / "book/references.html").read_bytes(), "html.parser"
            )
            return page.article.get_text(), " ".join(map(str, rendering.faults()))

        assert "undefined label: 'doses'" in saved("")[1]
        text, faults = saved("{cite}`doe`\n" + FOOTNOTE + TABLE + PICTURE)
        assert (text.count("Naps"), text.count("Student."), faults) == (1, 1, "")
        assert "See Table 1" in text
        untouched = rendering.site / "notebooks/sleep/drugs.html"
        written = untouched.stat().st_mtime_ns
        saved("{cite}`doe`\n" + FOOTNOTE + TABLE + PICTURE + "\nMore words.\n")
        assert untouched.stat().st_mtime_ns == written
        assert "Doses" in (rendering.site / "searchindex.js").read_text(encoding="utf-8")
        (root / "book/dot.svg").unlink()
        text, faults = saved(PICTURE)
        assert ("Naps" in text, "See Table 1" in text, text.count("Student.")) == (False, False, 1)
        assert "undefined label: 'doses'" in faults
        assert "image file not readable" in faults


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("@misc{doe, title={Naps}\n@misc{roe}", "book/references.bib: syntax error in line 10"),
        ("@misc{student1908, title={Naps}}", "book/references.bib: repeated bibliograph"),
    ],
)
def test_a_faulty_bibliography_is_named(tmp_path, entry, fault):
    copy_book(root := tmp_path / "book", blank=True)
    with (root / "book/references.bib").open("a") as works:
        works.write(entry)
    (found,) = render_site(Book(root), Snapshot.read(Book(root)), tmp_path / "site")
    assert fault in str(found)


def test_a_failed_chapter_reruns_only_once_it_could_succeed_and_an_edit_keeps_its_outputs(tmp_path):
    copy_book(root := tmp_path / "book", blank=True)
    book, finished = Book(root), threading.Semaphore(0)
    (chapter,) = book.notebooks()
    sources = {chapter: "# %%\nopen('../../data/' + 'rows.csv')\n"}
    background = Background(book, finished.release)

    def latest():
        background.refresh(sources, [])
        while chapter not in (executions := background.known(sources)[0]):
            assert finished.acquire(timeout=120)
        return executions[chapter]

    assert "FileNotFoundError" in (first := latest()).failure.what
    assert latest() is first
    (root / "data").mkdir()
    (root / "data/rows.csv").touch()
    assert (finished_run := latest()).failure is None

    edited = sources[chapter] + "print('more')\n"
    assert background.known({chapter: edited}) == ({}, [finished_run.chapter])
    assert background.known({chapter: edited + "# %%\nx = 1\n"}) == ({}, [])
    assert background.known({}) == ({}, [])
    background.stop()
