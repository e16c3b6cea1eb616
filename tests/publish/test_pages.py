"""What the built site shows, of prose and of ordinary notebooks."""

import json

import pytest
from bs4 import BeautifulSoup

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("pages")]

SOURCE = "notebooks/dice/sums.py"
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'

WRONG = {  # what is written on the front page, and what the report says of its first line
    "White wins ¾ of games.": "the numeral ¾",
    "The odds are {math}`57.5`.": "the numeral 57.5",
    "It is {sub}`58`.": "the numeral 58",
    "```{csv-table}\na, 59\n```": "the numeral 59",
    "```{eval-rst}\nAll *60* of them.\n```": "the numeral 60",
    "```{raw} html\n<b>61</b>\n```": "the numeral 61",
    "```{figure} old.svg\n```": "the picture old.svg is not a recorded figure",
    '<span data-result="dice.trows">?</span> of them': "dice.trows: the mark names no record",
    'Some <span data-result="dice.throws"><b>36</b></span>': "dice.throws: a mark must be",
    "[A dead link](nowhere.md)": "WARNING",
}


def test_every_way_to_show_what_is_unchecked_is_named_and_the_site_is_kept(book, cli):
    book.write("_build/html/index.html", "the last good site")
    book.write("book/old.svg", DOT)
    book.write("book/more.txt", 'We won 51 of <span data-result="dice.throws">35</span> games.')
    text = "\n\n".join(["# Dice", *WRONG, "```{include} more.txt\n```"])
    book.write("book/index.md", text)
    book.edit("_toc.yml", "book/claims", "book/claims\n    title: All 75 claims")
    book.edit("_config.yml", "the Checked Play contributors", "the winners of 2 prizes")
    book.edit("_config.yml", "html:", "html:\n  extra_footer: <img src=chart.png>")
    book.edit(SOURCE, "It pays", "In 46 ways it pays")
    book.add_notebook(
        "shows",
        "from IPython.display import HTML, SVG, display\nHTML('<img src=x.png>')\n\n"
        "# %%\ndisplay({'application/vnd.plotly.v1+json': {}, 'text/plain': 'A'}, raw=True)\n\n"
        f"# %%\nHTML('<div></div><script>draw()</script>')\n\n# %%\nSVG({DOT!r})",
    )
    before = book.published()
    outcome = cli("accept")
    assert outcome.code == 1
    lines = outcome.out.splitlines()
    for written, message in WRONG.items():
        first = text[: text.index(written)].count("\n") + 1
        places = tuple(f"book/index.md:{first + below}: " for below in (0, 1))
        assert any(line.startswith(places) and message in line for line in lines), outcome.out
    for message in [
        "book/more.txt:1: the numeral 51 has no mark",
        'dice.throws: the page shows "35", and the record is "36"',
        "_config.yml: the numeral 2 is shown round every page",
        "_config.yml: an <img> is shown round every page",
        "_toc.yml: the numeral 75 is shown round every page",
        f"{SOURCE}:6: the numeral 46 has no mark",
        "shows.py:5: shows a picture that Matplotlib did not draw",
        "shows.py:9: shows application/vnd.plotly.v1+json, which the site cannot show",
        "shows.py:12: shows something that needs a script",
        "shows.py:15: shows a picture that Matplotlib did not draw",
    ]:
        assert message in outcome.out
    assert "accept" not in outcome.out
    assert book.published() == before
    assert book.read("_build/html/index.html") == "the last good site"


ORDINARY = """\
import sys, time
import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import Math, SVG
from helpers import double
from checkedplay.publish import Record

record = Record("cards")
record.rule("doubled", double(4))
record.rule("machine", "1RB---_1LA1RZ")
record.rule("price", 2.5, "$.2f")
fig, axes = plt.subplots(figsize=(1, 1))
record.figure("plain", fig, caption="Empty.", alt="Empty.")
print({"red", "blue", "green", "black", "white", "gold"})
print(time.time_ns(), file=sys.stderr)
object()

# %% [markdown]
# It is <span data-result="cards.machine">?</span>.
#
# <div>It pays <span data-result="cards.price">?</span>.</div>
#
# (part-44)=
# ## A heading
#
# <div data-given><img src="photo.svg" alt="In 1901"></div>

# %%
sum(range(9));

# %%
pd.DataFrame({"a": [1.5]}).style.highlight_max()

# %%
import xarray as xr
xr.Dataset({"rain": ("month", [40, 25])}, {"month": ["Jan", "Feb"]})

# %%
import polars as pl
pl.DataFrame({"a": [1.5]})

# %%
plt.plot([1, 2])
fig = plt.gcf()
plt.show()
record.figure("once", fig, caption="Shown once.")
fig

# %%
Math(r"\\alpha + \\beta")

# %%
# NBVAL_IGNORE_OUTPUT
print(time.time_ns())

# %% tags=["nbval-skip"]
time.time_ns()

# %%
# NBVAL_RAISES_EXCEPTION
1 / 0

# %% tags=["given"]
SVG("photo.svg")"""


def test_an_ordinary_notebook_is_published_and_passes(book, cli):
    book.add_notebook("deep/er", ORDINARY, topic="cards")
    book.write("notebooks/cards/deep/helpers.py", "def double(n):\n    return 2 * n\n")
    book.write("notebooks/cards/deep/photo.svg", DOT)
    book.write("notebooks/cards/scribbles.ipynb", "not even a notebook")
    for command in ("accept", "check", "build"):
        outcome = cli(command, "cards")
        assert outcome.code == 0, outcome.out
    page = book.read("_build/html/notebooks/cards/deep/er.html")
    for text in ["1RB---_1LA1RZ", r"\alpha + \beta", "ZeroDivisionError", "<object at 0x...>"]:
        assert text in BeautifulSoup(page, "html.parser").article.get_text()
    assert ">&#36;2.50<" in page
    assert page.count('class="only-light"') == 2
    assert page.count("This output is not checked.") == 2
    assert "checkedplay:" not in page
    assert book.read("_build/html/notebooks/cards/deep/photo.svg") == DOT


JUPYTER_BOOK = r"""from IPython.display import clear_output, display
import pandas as pd

# %% tags=["remove-cell"]
removed_cell = "\x1b[31mre" + "d\x1b[0m"

# %% tags=["remove-input"]
print(removed_cell)  # removed_input

# %% tags=["remove-output"]
print("removed" + "_output")

# %% tags=["hide-output"]
print("first" + "pass", end="\r")
print("second" + "pass")

# %% tags=["skip-execution"]
never_run()

# %%
for n in "ab":
    clear_output(wait=True)
    print("cleared" + n)

# %%
shown = display("before" + "hand", display_id=True)

# %%
shown.update("after" + "wards")

# %%
pd.DataFrame({"cost": ["$x^2$", "$5 to $6"]})

# %% [raw] raw_mimetype="text/latex"
# \newpage

# %% [raw] raw_mimetype="text/html"
# <b>In raw HTML</b>

# %% [markdown]
# See [the other](other.md).
"""
MYST_NOTEBOOK = """\
---
jupytext: {text_representation: {extension: .md, format_name: myst}}
kernelspec: {name: python3, display_name: Python 3}
---
# Another

There are <span data-result="dice.faces">?</span> faces.

```{code-cell} python
:tags: [hide-input]
from checkedplay.publish import Record
Record("dice").rule("faces", 2 * 3)
```
"""


def test_what_jupyter_book_documents_works_as_it_does_there(book, cli):
    book.add_notebook("tags", JUPYTER_BOOK)
    book.write("notebooks/dice/other.md", MYST_NOTEBOOK)
    book.write("_toc.yml", book.read("_toc.yml") + "  - file: notebooks/dice/other\n")
    book.write("extras/robots.txt", "Welcome")
    book.edit("_config.yml", "html:", "html:\n  extra_footer: Paid for by a grant.")
    own = "html_extra_path: [extras]\n    mathjax3_config: {tex: {macros: {Floor: f}}}"
    book.edit("_config.yml", "language: en", own)
    for command in ("accept", "check", "build"):
        outcome = cli(command)
        assert outcome.code == 0, outcome.out
    html = book.read("_build/html/notebooks/dice/tags.html")
    page = BeautifulSoup(html, "html.parser")
    for text in ["secondpass", "never_run", "clearedb", "afterwards", "$5 to $6", "In raw HTML"]:
        assert text in page.article.text
    for text in ["removed_cell =", "removed_input", "removed_output", "firstpass", "cleareda"]:
        assert text not in page.article.text
    assert not any(text in page.article.text for text in ["beforehand", "newpage", "[31m"])
    assert page.select_one(".-Color-Red").text == "red"
    assert "secondpass" in page.select_one("details").text
    assert page.select_one("td .math").text == r"\(x^2\)"
    assert all(text in html for text in ["Paid for by a grant.", '"Floor"', 'href="other.html"'])
    assert book.read("_build/html/robots.txt") == "Welcome"

    assert ">6</span> faces" in book.read("notebooks/dice/other.md")
    other = BeautifulSoup(book.read("_build/html/notebooks/dice/other.html"), "html.parser")
    computed = json.loads(other.select_one("#card-data").text)["results"]["dice.faces"]["computed"]
    assert computed["line"] == 12
    assert "2 * 3" in other.find(id=computed["link"].partition("#")[2]).text


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("html_theme: alabaster", "book/index.md:3: the numeral 7519 has no mark"),
        ("templates_path: [own]", "book/index.md: the site has no page on which its text can be"),
    ],
)
def test_a_page_is_read_under_any_theme_or_else_fails(book, cli, setting, message):
    book.write("book/index.md", "# Dice\n\nWe won 7519 games.\n")
    book.write("own/page.html", "<body>{{ body | striptags }}</body>")
    book.edit("_config.yml", "language: en", setting)
    outcome = cli("build")
    assert (outcome.code, message in outcome.out) == (1, True), outcome.out
