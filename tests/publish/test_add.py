"""A notebook as it comes: added, checked untouched, and then tightened."""

import base64
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from checkedplay.publish.book import cells
from checkedplay.publish.book.layout import Book
from checkedplay.publish.site.references import as_bibtex

SOURCE = "notebooks/rain-study/rain-study.py"
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


@pytest.fixture
def theirs(tmp_path):
    """Write a notebook beside some files, in a folder outside the book."""

    def write(*sources, name="Rain study.ipynb", files=None):
        for path, text in (files or {}).items():
            (tmp_path / "theirs" / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "theirs" / path).write_text(text, encoding="utf-8")
        made = [new_code_cell(each) if isinstance(each, str) else each for each in sources]
        (path := tmp_path / "theirs" / name).parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(new_notebook(cells=made), path)
        return path

    return write


@pytest.mark.slow
def test_it_passes_untouched_and_is_strict_once_its_numerals_are_marked(book, pages, cli, theirs):
    pasted = {"a b.svg": {"image/svg+xml": base64.b64encode(DOT.encode()).decode()}}
    original = theirs(
        new_markdown_cell(
            "### Rain\n\nIt rained 65 mm in 2024. ![](attachment:a%20b.svg)", attachments=pasted
        ),
        "%pip install pandas",
        "%matplotlib inline\nimport pandas as pd, matplotlib.pyplot as plt\nfrom helpers import load",
        "%%time\nrain = load()\nprint('In all:', rain.mm.sum())",
        "rain",
        "plt.bar(rain.month, rain.mm)\nplt.ylabel('mm in 30 days')\nplt.show()",
        files={
            "helpers.py": "import pandas\nload = lambda: pandas.read_csv('data/rain.csv')",
            "data/rain.csv": "month,mm\nJan,40\nFeb,25\n",
        },
    )
    before = original.read_bytes()
    for command in (["add", original], ["accept"], ["check", "rain-study"], ["build"]):
        outcome = cli(*command)
        assert outcome.code == 0, outcome
    page = book.read("_build/html/notebooks/rain-study/rain-study.html")
    assert "2 numerals in this page's text are unchecked" in page
    assert 'alt="A figure: mm in 30 days."' in page
    assert original.read_bytes() == before

    book.edit("notebooks/rain-study/data/rain.csv", "25", "26")
    said = cli("build").out
    assert "the unmarked numeral 65 matched an output, which is now 66" in said
    assert 'row "1", column "mm": published "25", computed "26"' in said
    assert "rain-study-figure-1: the numbers behind its bars or boxes" in said

    (listed,) = (each for each in cli("coverage", "--json").json if each["page"] == SOURCE)
    assert (listed["checked"], listed["given"], listed["unchecked"]) == (0, 0, 2)
    total, year = (each["mark"] for each in listed["numerals"])
    assert year is None
    book.edit(SOURCE, "65 mm in 2024", f"{total} mm in <span data-given>2024</span>")
    assert cli("accept").code == 0
    assert ">66</span> mm" in book.read(SOURCE)
    book.edit(SOURCE, "It rained", "On 9 days it rained")
    assert "the numeral 9 has no mark" in cli("build").out


@pytest.mark.slow
def test_one_that_cannot_repeat_gets_one_message(book, cli, theirs):
    cli("add", theirs("import random\nx = random.random()", "print(x)", "print(2 * x)"))
    assert cli("accept").code == 0
    outcome = cli("check", "rain-study")
    assert (outcome.code, "1 problem," in outcome.out) == (1, True)
    assert f"{book.place(SOURCE, 'print(x)')}: gives something else on every run" in outcome.out
    assert "a seed" in outcome.out


def test_it_brings_what_it_reads_and_nothing_else(book, cli, theirs):
    read = [
        "shared/far.csv",
        "study/a.csv",
        "study/year-2001.txt",
        "study/scans/b.dat",
        "study/c.json",
    ]
    read += ["study/lib/tool.py", "study/pack/__init__.py", "study/pack/deep.py", "study/d.sh"]
    unread = ["study/secret.txt", "shared/other.csv", "study/unused.py", "study/.env"]
    original = theirs(
        "import sys\nsys.path.append('lib')\nimport tool, numpy\nfrom pack import deep",
        "open('a.csv'); open('../shared/far.csv'); open(f'year-{year}.txt'); 'a.b'.split('.')",
        "os.listdir('scans'); open('c' + '.json')\n!sh d.sh\n# open('secret.txt')",
        name="study/random.ipynb",
        files=dict.fromkeys(read + unread, ""),
    )
    added = cli("add", original, "--json").json
    assert added["notebook"] == "notebooks/random-notebook/study/random-notebook.py"
    assert sorted(added["files"][:-1]) == sorted(f"notebooks/random-notebook/{p}" for p in read)
    before = book.published()
    assert (cli("add", original).code, book.published()) == (2, before)


@pytest.mark.parametrize(
    "cell", [new_markdown_cell("Words.\n%% begins a magic."), "x = 1\n\n# %%\ny = 2", "%%bash\nls"]
)
def test_every_cell_arrives_as_it_was(book, cli, theirs, cell):
    source = cli("add", theirs(cell), "--json").json["notebook"]
    written = [each.source for each in cells.parse(book.read(source)).cells]
    assert written == ["# Rain study", getattr(cell, "source", cell)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "\ufeff# %% [markdown]\r\n# # Own\r\n\r\n# %%\r\nx = 1\r\n"),
        (
            "a.md",
            "---\nkernelspec: {name: python3, display_name: P}\n---\n# Own\n\n```{code-cell}\nx = 1\n```\n",
        ),
    ],
)
@pytest.mark.parametrize(
    "contents",
    [
        "",
        "chapters: [{file: book/claims}]",
        "chapters:\n- file: notebooks/dice/sums # ours\n- file: book/claims\n",
        "parts:\n  - caption: A\n    chapters:\n      - file: book/claims\ndefaults: {numbered: true}",
    ],
)
def test_a_script_or_myst_joins_any_contents(book, cli, tmp_path, name, text, contents):
    (tmp_path / name).write_text(text, encoding="utf-8", newline="")
    book.write("_toc.yml", f"format: jb-book\nroot: book/index\n{contents}")
    source = cli("add", tmp_path / name, "--json").json["notebook"]
    assert source in [each.source for each in Book(book.root).notebooks()]
    assert [each.source for each in cells.parse(book.read(source)).cells] == ["# Own", "x = 1"]
    assert ("# ours" in book.read("_toc.yml")) == ("# ours" in contents)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "", "is not an .ipynb"),
        ("a.ipynb", "{", "is not a notebook"),
        ("b.py", None, "cannot be read"),
    ],
)
def test_what_is_no_notebook_changes_nothing(book, cli, tmp_path, name, text, message):
    if text is not None:
        (tmp_path / name).write_text(text, encoding="utf-8")
    before, outcome = book.published(), cli("add", tmp_path / name)
    assert (outcome.code, message in outcome.err, book.published()) == (2, True, before)


def test_a_fault_in_an_ipynb_alone_is_placed_in_that_file(book, cli):
    (book.root / "notebooks/dice/sums.py").unlink()
    book.edit("notebooks/dice/sums.ipynb", "dice.rare", "dice.lost")
    said = cli("accept").out
    assert "sums.ipynb: cell 1, line 7: dice.lost: is marked" in said
    assert "sums.py" not in said


@pytest.mark.parametrize(
    ("entry", "shown"),
    [
        (
            "@article{k, author={Moana, R.}, title={Stars}, journaltitle={Games}, date={2019-04-02}}",
            "R. Moana. Stars. Games, April 2019.",
        ),
        (
            "@article{k, author={Moana, R.}, title={Stars}, year={2019}, eprint={1904.00001}, archivePrefix={arXiv}}",
            "R. Moana. Stars. 2019. arXiv:1904.00001.",
        ),
        (
            r"@book{k, author={M{\=a}ui, R.}, title={The \textit{Nim} \& {\em Go}, 50%}, publisher={P}, year=2019}",
            "R. Māui. The Nim & Go, 50%. P, 2019.",
        ),
        (
            "@thesis{k, author={Moana, R.}, title={Stars}, institution={U}, type={mathesis}, date={2019}}",
            "R. Moana. Stars. Master's thesis, U, 2019.",
        ),
        (
            r"@online{k, title={Stars}, url={https://example.org/a\_b}, urldate={2020-01-01}, file={C\:\x}}",
            "Stars. URL: https://example.org/a_b (visited on 2020-01-01).",
        ),
    ],
)
def test_references_are_read_as_they_are_exported(entry, shown):
    from pybtex import format_from_string

    text = format_from_string(as_bibtex(entry), "plain", output_backend="text")
    assert re.sub(r"\s+", " ", text).strip() == f"[1] {shown}"


def test_a_reference_keeps_the_keywords_that_a_bibliography_filters_by():
    assert "keywords = {source}" in as_bibtex("@misc{a, title = {A}, keywords = {source}}")


@pytest.mark.parametrize("written", ['"cell_type": "CODE"', '"kind": "code"'])
def test_a_cell_of_no_known_type_is_refused_by_its_number(book, cli, theirs, written):
    original = theirs(new_markdown_cell("# Rain"), "x = 1")
    original.write_text(original.read_text().replace('"cell_type": "code"', written))
    before, outcome = book.published(), cli("add", original)
    assert (outcome.code, book.published()) == (2, before)
    assert "the cell_type of cell 2 is not code" in outcome.err
