import pytest

from checkedplay.publish.site.pdf import find_chromium


@pytest.mark.skipif(not find_chromium(), reason="printing needs Chromium on PATH")
@pytest.mark.slow
def test_the_book_prints_from_within_its_own_folder(book, pages, cli, monkeypatch):
    assert cli("build").code == 0
    monkeypatch.setattr("tempfile.tempdir", str(book.root / "private to a snap"))
    assert cli("pdf").code == 0
    printed = (book.root / "_build/checked-play.pdf").read_bytes()
    assert printed.startswith(b"%PDF")
    assert b"Two dice" in printed  # in its outline
