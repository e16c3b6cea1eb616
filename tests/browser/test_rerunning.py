"""What a reader who would run a chapter is given, with a repository and without."""

import shutil
from pathlib import Path

import jupytext
import nbformat
from playwright.sync_api import expect

from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.snapshot import Snapshot
from checkedplay.publish.site.downloads import Repository
from checkedplay.publish.site.rendering import render_site

GITHUB = "https://github.com/someone/dice"


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name, exact=True).click()
    assert started.value.suggested_filename == name
    return started.value.path().read_text(encoding="utf-8")


def test_a_notebook_downloads_even_from_disk_and_says_how_to_get_the_package(
    visit, address, site, root
):
    chapter = min(Book(root).notebooks(), key=lambda each: (root / each.stored).stat().st_size)
    name = Path(chapter.stem).name
    written = [cell.source for cell in jupytext.read(root / chapter.source).cells]
    for base in (address, f"{site.as_uri()}/"):
        page = visit(chapter.page, base=base)
        notebook = nbformat.reads(download(page, f"{name}.ipynb"), 4)
        nbformat.validate(notebook)
        for each in (notebook, jupytext.reads(download(page, f"{name}.py"), "py:percent")):
            note, *rest = (cell.source for cell in each.cells)
            assert "pip install git+" in note
            assert rest == written
    offered = page.locator(
        "a[href*=mybinder], a[href*='colab.'], .btn-source-repository-button"
    ).count()
    assert bool(offered) == bool(Repository.of(Book(root)))


def test_a_book_with_a_repository_and_nothing_else_links_to_it(visit, violations, root, tmp_path):
    book = shutil.copytree(root / "tests/publish/released/1", tmp_path / "book")
    config = (root / "_config.yml").read_text(encoding="utf-8").replace("bibtex_bibfiles", "# none")
    for name, text in {
        "_config.yml": f"{config}\nrepository: {{url: {GITHUB}.git, branch: trunk}}\n",
        "_toc.yml": "format: jb-book\nroot: book/index\nchapters:\n- file: notebooks/dice/sums\n",
        "requirements.txt": "checkedplay @ git+https://example.org/a/b\n",
    }.items():
        (book / name).write_text(text, encoding="utf-8")
    assert render_site(Book(book), Snapshot.read(Book(book)), tmp_path / "staged") == []
    base = f"{(tmp_path / 'staged/_build/html').as_uri()}/"

    page = visit("notebooks/dice/sums.html", base=base)
    notebook = "notebooks/dice/sums.ipynb"
    for name, target in {
        "Source repository": GITHUB,
        "Binder": f"https://mybinder.org/v2/gh/someone/dice/trunk?urlpath=lab/tree/{notebook}",
        "Colab": f"https://colab.research.google.com/github/someone/dice/blob/trunk/{notebook}",
    }.items():
        expect(page.get_by_role("link", name=name)).to_have_attribute("href", target)
    assert page.locator("details.downloads pre").text_content().split("\n") == [
        f"!git clone --depth 1 --branch trunk {GITHUB} book",
        "%pip install git+https://example.org/a/b",
        "%cd book/notebooks/dice",
    ]
    assert violations(page, ["link-name"]) == []
    page.locator("[data-finding]").tap()  # the package's own scripts and styles serve it
    expect(page.locator("#provenance-card")).to_contain_text("Computed in notebooks/dice/sums.py")
    page.goto(f"{base}genindex.html")
    page.wait_for_url("**/search.html")
