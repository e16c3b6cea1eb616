"""Marks, numerals and pictures in a parsed page. The site's own pages are in test_pages.py."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checkedplay.publish.book.document import Role
from checkedplay.publish.book.prose import marks, read_markdown, refilled
from checkedplay.publish.book.sentences import sentences
from checkedplay.publish.book.snapshot import Snapshot
from checkedplay.publish.check.page import PageCheck, unmarked

CHECK = PageCheck(Snapshot({}, {}), is_recorded=lambda address: address == "ours.svg")


def numerals(text, path="a.md"):
    return [numeral for _, numeral in unmarked(read_markdown(path, text))]


def faults(text):
    return [str(fault) for fault in CHECK.faults(read_markdown("a.md", text))]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("There are 46 shapes, 1,260 states and 76.5% wins.", ["46", "1,260", "76.5%"]),
        ("# The 13 steps", ["13"]),
        ("| a | b |\n|-|-|\n| a | 7 |", ["7"]),
        ("**46** and _13_ and the 5th", ["46", "13", "5"]),
        ("[46 shapes](page2.md 'of 13')", ["46", "13"]),
        ("The count is\n46. That is all.", ["46"]),
        ("46. That is the count.", ["46"]),
        ("$p = 0.765$ and\n\n$$n = 46$$", ["0.765", "46"]),
        (r"$4\,6$, $0{.}5$, $7\%$, $½$", ["46", "0.5", "7%", "½"]),
        (r"From \$4 to \$6", ["4", "6"]),
        ("```{note}\nThere are 46.\n```\nand 13\n```\n7\n```", ["46", "13"]),
        ("```{admonition} All 46\nText\n```", ["46"]),
        ("<span data-given>1</span> 2 <span data-given>3</span>", ["2"]),
        ("<span data-given>1\n\n46", ["46"]),
        ("If n<k there are 46, unless m>k.", ["46"]),
        ("¾, Ⅷ, ⑦, ٤٦, 10²", ["¾", "Ⅷ", "⑦", "٤٦", "10²"]),
        ("\uff14\uff16, 五十三, 胜率76", ["\uff14\uff16", "五十三", "76"]),
        ("wins⁴⁶, rate⁷, x⁷·⁵, n₁₂ and a⑦", ["⁴⁶", "⁷", "⁷·⁵", "₁₂", "⑦"]),
        ("It is {sub}`58` or {math}`57.5`, by {cite}`doe2019`.", ["58", "57.5"]),
        ("&#52;&#54; and &frac12;", ["46", "½"]),
        ("p0.05 and USD5,000 and x46%", ["0.05", "5,000", "46%"]),
        ("Results so far\n[Wins]: 53%", ["53%"]),
        ("![46 shapes](ours.svg) <abbr title='13'>it</abbr>", ["46", "13"]),
        ("`a` 46 ``b\n\n13``", ["46", "13"]),
    ],
)
def test_bare_numerals_are_found(text, found):
    assert numerals(text) == found


@pytest.mark.parametrize(
    "text",
    [
        "<span data-given>1987</span> <span data-given><b>4</b> and <span>6</span> 7</span>",
        "<div data-given>\n\n| 1 | 2 |\n\n<div>3</div> 4 ![](x.png)\n\n</div>",
        "`46` and ``a ` 13``\n\n```python\nx = 46\n\ny = 13\n```\n\n    x = 41",
        "1. One\n2. Two\n   1. More\n\nAnd then\n\n3. Three",
        "V12, km², H₂SO₄",
        "[a link](https://example.org/2022/a_(1)) and a note[^1] &#8722;\n\n[^1]: It.",
        r"$x_{1,2}^2 + 4n + \frac{1}{2}$ at https://example.org/2022",
        "<!-- 46 -->",
        "See [the source][1].\n\n[1]: ../2022/page.md",
        "<table><td colspan=2 style='width: 50%'></table> ![](ours.svg)",
    ],
)
def test_the_ways_through(text):
    assert faults(text) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("![a [b]](x.png)", "the picture x.png is not a recorded figure"),
        ("![a]\n\n[a]: x.png", "the picture x.png is not a recorded figure"),
        ("<img src=ours.svg srcset=x.png>", "is not a recorded figure"),
        ("<svg><circle/></svg>", "<svg> can show what is not checked"),
        ("<object data=x.svg></object>", "<object> can show"),
        ("<progress value=7></progress>", "<progress> can show"),
        ("<p style='background: URL(x.png)'>a</p>", "<p> can show"),
        ("<style>p::after { content: '46' }</style>", "<style> can show"),
        ("<script>document.write(46)</script>", "<script> can show"),
        ("<div data-given>\n\n46", "this <div data-given> is not closed"),
        ("<span data-given>1, 46 and <span data-given>3</span>", "is not closed"),
        ('a <span data-conclusion="t.c">b\n\nc</span>', "is not closed"),
        ('a <span data-conclusion="t.c">b</span>', "is marked as a conclusion, but never recorded"),
    ],
)
def test_whatever_else_a_reader_could_see_is_a_fault(text, message):
    (fault,) = faults(text)
    assert fault.startswith("a.md:1: ")
    assert message in fault


@pytest.mark.parametrize("start", ["# %%% [markdown]", "#  %% [md]", '# %% cell_type="markdown"'])
def test_only_the_text_cells_of_a_notebook_are_prose(start):
    source = f"# %%\nx = 1  # 2\n\n{start}\n# A\n#\n# b\n# It is 3.\n\n# In[2]:\ny = 4\n"
    found = unmarked(read_markdown("a.py", source))
    assert [(str(place), numeral) for place, numeral in found] == [("a.py:8", "3")]


def test_a_mark_shown_as_code_is_not_a_mark():
    text = '`<span data-result="a.b">1</span>`\n\n    <span data-result="a.b">1</span>'
    assert refilled("a.md", text, lambda _: "2") == text


@pytest.mark.parametrize("page", ["It is {}.", "<div>It is {}.</div>", "| {} |\n|-|", "# {}"])
@given(st.text(alphabet=" 1a$*_<>&\\`[]|~−%,", min_size=1).filter(str.strip))
def test_whatever_is_written_into_a_mark_reads_back(page, text):
    written = refilled("a.md", page.format('<span data-result="a.b">?</span>'), lambda _: text)
    (mark,) = marks(read_markdown("a.md", written), Role.RESULT)
    assert mark.text.split() == text.split()


def test_a_sentence_is_quoted_as_it_reads():
    document = read_markdown(
        "a.md",
        'Nothing here. <span data-conclusion="t.c">So [red](b.md), e.g. at $w = 1$,\nwins '
        '<span data-result="t.n">7.5</span>.</span> It took {cite:t}`doe`, cf. '
        'Moana, <span data-result="t.m">3</span>.',
    )
    assert [(each.text, each.place.line) for each in sentences(document)] == [
        ("Nothing here.", 1),
        ("So red, e.g. at $w = 1$, wins 7.5.", 1),
        ("It took [doe], cf. Moana, 3.", 2),
    ]
