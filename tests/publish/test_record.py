"""Verdicts, values and conclusions, without a kernel."""

from datetime import date
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sympy
import xarray as xr
from matplotlib.figure import Figure

from checkedplay import InputError
from checkedplay.experiment import Estimate, above, proportion
from checkedplay.plots.style import figure
from checkedplay.publish import Record, Table, show_source
from checkedplay.publish.record import captions, recorder
from checkedplay.publish.record.entries import Grid, PrintedTable, Result
from checkedplay.publish.record.values import as_text
from checkedplay.publish.record.verdicts import judge
from checkedplay.publish.site.records import table_csv

DICE = Table.of({"fair": Estimate(0.16, 0.1, 0.25, 7, 100), "=loaded": 0.5}, "Die", "Sixes (share)")


@pytest.mark.parametrize(
    ("published", "computed", "margin", "verdict"),
    [
        ("76.4%", 0.76449, 0, "reproduced"),
        ("76.4%", 0.76451, 0, "corrected"),
        ("76.4%", 0.7704, 0.006, "within-noise"),
        ("76.4%", 0.7706, 0.006, "corrected"),
        ("1,180 states", np.int64(1180), 0, "reproduced"),
        ("1,180", 1181, 0, "corrected"),
        ("6 / 25 / 15", (6, 25, 15), 0, "reproduced"),
        ("6 / 25 / 15", (6, 15, 25), 0, "corrected"),
        ("0.31, 0.30", [0.32, 0.32], [0.01, 0.02], "within-noise"),
        ("lost 3-5 by -$5,150", [3, 5, -5150], 0, "reproduced"),
        pytest.param("about 8.92e4881", 10 * 3**10230, 0, "reproduced", id="huge"),
        ("58.4%", Fraction(781, 1338), 0, "reproduced"),
        ("16.7 %", 1 / 6, 0, "reproduced"),
        ("16.7 per cent, or 167‰", [1 / 6, 1 / 6], 0, "reproduced"),
        ("up 3 percentage points", 0.031, 0, "reproduced"),
        ("47 million", 47_176_870, 0, "reproduced"),
        ("47 million", 47_576_870, 0, "corrected"),
        ("$1.2bn, 5k and 3M", [1.24e9, 5400, 3.4e6], 0, "reproduced"),
        ("47\N{NARROW NO-BREAK SPACE}176 steps", 47_176, 0, "reproduced"),
        ("4.7 × 10^7 or 4.7×10⁻³ or 2E3", [47_176_870, 0.00472, 2400], 0, "reproduced"),
        ("–5", 5, 0, "corrected"),
        ("–5, $-6, minus 7, −€8 and .5", [-5, -6, -7, -8, 0.5], 0, "reproduced"),
        ("3%-5%, 6–8% and 1 to 2 million", [0.03, 0.05, 0.06, 0.08, 1e6, 2e6], 0, "reproduced"),
        ("V12 won—5 times", 5, 0, "reproduced"),
        ("50%", Estimate(0.47, 0.375, 0.567, 1, 100), 0, "inconclusive"),
        ("50%", Estimate(0.5, 0.4, 0.6, 1, 100), 0, "inconclusive"),
        ("50%", Estimate(0.5, -np.inf, np.inf, 1, 1), 0, "inconclusive"),
        ("50%", Estimate(0.501, 0.498, 0.504, 1, 10**5), 0, "reproduced"),
        ("50%", Estimate(0.3, 0.22, 0.4, 1, 100), 0, "corrected"),
        ("50%", Estimate(0.45, 0.42, 0.48, 1, 1000), 0.04, "within-noise"),
        ("50%", Estimate(0.44, 0.41, 0.47, 1, 1000), 0.04, "corrected"),
        ("50%", Estimate(0.5, 0.2, 0.8, 1, 10), 0.04, "inconclusive"),
        ("7 and 50%", [7, Estimate(0.5, 0.4, 0.6, 1, 100)], 0, "inconclusive"),
        ("7 and 50%", [8, Estimate(0.5, 0.4, 0.6, 1, 100)], 0, "corrected"),
    ],
)
def test_the_verdict_follows_from_the_numbers(published, computed, margin, verdict):
    assert judge(published, computed, margin).verdict == verdict


@pytest.mark.parametrize(
    ("value", "spec", "text"),
    [
        (1260, "", "1,260"),
        (sympy.binomial(36, 2), "", "630"),
        (sympy.sqrt(2), ".2f", "1.41"),
        (xr.DataArray([1, 2]).sum(), "", "3"),
        (-5150.2, "$,.0f", "−$5,150"),
        (-0.0001, ".1%", "0.0%"),
        (0.125 + 1e-16, ".2f", "0.12"),
        (Fraction(781, 1338), "", "781/1338"),
        pytest.param(10**4881 * 9, ".1e", "9.0e+4881", id="huge"),
    ],
)
def test_how_values_read(value, spec, text):
    assert as_text(value, spec) == text


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda r: r.rule("share", 0.5), "needs a format"),
        (lambda r: r.rule("../up", 1), "is not a key"),
        (lambda r: r.claim("a", "A", "1 / 2", 1), "holds 2 numerals, but 1"),
        (lambda r: r.claim("a", "A", "47 million", 47.2), "seems to be on another scale"),
        (lambda r: r.claim("a", "A", "16.7%", 16.7), "seems to be on another scale"),
        (lambda r: r.claim("a", "A", "5m", 5), "cannot tell what 'm' means"),
        (lambda r: r.claim("a", "A", "2 lakh", 2), "cannot tell what 'lakh' means"),
        (lambda r: r.claim("a", "A", "2 hundred thousand", 200), "cannot tell what 'thousand'"),
        (lambda r: r.claim("a", "A", "1¾", 1), "cannot tell what '¾' means"),
        (lambda r: r.claim("a", "A", "– 5", 5), "cannot tell what '–' means"),
        (lambda r: r.claim("a", "A", "5", np.nan), "claim 'a': the value is NaN"),
        (lambda r: r.claim("a", "A", "5", 5, margin=np.nan), "margin must be one number"),
        (lambda r: r.model("a", np.float64("nan"), ".2f"), "result 'a': the value is NaN"),
        (lambda r: r.model("a", 0.5, "d"), "0.5 cannot be shown in the format 'd'"),
        (lambda r: r.table("t", ["a"], [[date.min]], caption="", formats=[".2f"]), "'%d %B'"),
        (lambda r: r.conclude("a", True), "True is a constant"),
        (lambda r: r.conclude("a", 1 < 2), "1 < 2 is a constant"),
        (lambda r: r.conclude("a", bool(r), control=("B", False)), "False is a constant"),
        (lambda r: r.conclude("a", bool(r), control=not r), r"must be \(words, outcome\)"),
        (lambda r: r.conclude("a", 1), "must be True or False"),
        (lambda r: r.conclude("a", True, on=["later"]), "names no result recorded earlier"),
        (lambda r: r.rule("a", 1, proof="trust"), 'proof must be "machine" or "prose"'),
        (lambda r: r.argue("a", "A", "b", '<span data-conclusion="c">open'), "a conclusion must"),
        (lambda r: r.confirm("a", "A", "b", "c", holds="yes"), "must be True or False"),
        (lambda r: r.argue("a", "A", "b", "{later}"), "names no result recorded earlier"),
        (lambda r: r.table("t", ["a", "b"], [[1]], caption=""), "must have 2 cells"),
        (lambda r: r.table("t", ["a"], [[[1]]], caption=""), "must be a number or text"),
        (lambda r: r.table("t", [[1]], caption=""), "a Table or a DataFrame, not a list"),
        (lambda r: r.table("t", ["a"], [[1]], caption="", formats={"b": "d"}), "no such column"),
        (lambda r: r.table("t", ["a"], [[1]], caption="", formats=["d", "d"]), "2 formats for 1"),
        (
            lambda r: r.table("t", ["a"], [[0.5]], caption="", formats="d"),
            "'a': 0.5 cannot be shown",
        ),
        (lambda r: r.table("t", ["a"], [[0.5]], caption="", formats=[round]), "such as '.2f'"),
        (lambda r: r.table("t", ["a"], [[0.5]], caption="", formats=2), "such as '.2f'"),
        (lambda r: r.table("t", pd.DataFrame().style, caption=""), "give its DataFrame"),
        (lambda r: r.figure("f", figure()[0], caption="c", alt="a", data=DICE), "give a function"),
        (lambda r: r.figure("f", print, caption="c", alt="a"), "not a function without data"),
    ],
)
def test_an_authors_mistake_is_named(mistake, message):
    with pytest.raises(InputError, match=message):
        mistake(Record("dice"))


def test_text_stays_text():
    table = PrintedTable("<script>{a.b}", ["<b>"], [["<i>"]])
    html = captions.table_html(table, {"a.b": Result(label="Rule", value="<u>", text="<u>")})
    assert not any(tag in html for tag in ("<b>", "<i>", "<script>", "<u>"))


@pytest.fixture
def sent(monkeypatch):
    """The entries that a record sends from its kernel, by key."""
    entries = {}

    def catch(data, metadata):
        if message := data.get(recorder.MIME_TYPE):
            entries[message["key"]] = message["entry"]

    monkeypatch.setenv(recorder.RECORDING, "on")
    monkeypatch.setattr(recorder, "_display", catch)
    return entries


def test_a_conclusion_carries_its_condition_and_the_results_in_it(sent):
    record, wins = Record("t"), {"ours": Estimate(0.55, 0.45, 0.65, 1, 100), "even": 0.5}
    record.model("ours", wins["ours"], ".0%")
    record.model("unused", 7)
    record.rule("even", wins["even"], ".0%", proof="prose", up_to="9 dice")
    record.conclude(
        "better",
        above(
            wins["ours"],  # too few games to tell
            wins["even"],
        ),
    )
    assert sent["t.better"] == {
        "holds": None,
        "condition": 'above(wins["ours"], wins["even"])',
        "rests_on": ["t.ours", "t.even"],
    }
    assert sent["t.even"]["known"] == "proved in prose, and checked up to 9 dice"


@pytest.mark.parametrize(
    ("judging", "verdict"),
    [
        (lambda r: r.support("c", "A", "b", "c", holds=None), "inconclusive"),
        (lambda r: r.support("c", "A", "b", "c", holds=np.False_), "unsupported"),
        (lambda r: r.inconclusive("c", "A", "b", "c"), "inconclusive"),
        (lambda r: r.claim("c", "A", "11", 11, reconstructed=True), "supported"),
        (lambda r: r.claim("c", "A", "11", 13, reconstructed=True), "inconclusive"),
    ],
)
def test_weak_evidence_gives_a_weak_verdict(sent, judging, verdict):
    judging(Record("t"))
    assert sent["t.c"]["verdict"] == verdict


def test_shown_code_is_the_librarys_own(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda data, **_: shown.append(data))
    show_source(above)
    assert shown[0]["text/markdown"].startswith("````python\ndef above(first: Quantity")


def test_a_figures_download_is_the_table_that_it_was_drawn_from(sent):
    def draw(table):
        _, axes = figure()
        axes.bar(table["Die"], [getattr(each, "value", each) for each in table["Sixes (share)"]])
        return axes

    Record("t").figure("sixes", draw, data=DICE, caption="Sixes.", alt="Two bars.")
    assert table_csv(Grid(**sent["t.sixes"]["table"])).splitlines() == [
        "\ufeffDie,Sixes (share),Sixes (share): 95% low,Sixes (share): 95% high,"
        "Sixes (share): sample size,Sixes (share): seed",
        "fair,0.16,0.1,0.25,100,7",
        "'=loaded,0.5,,,,",
    ]


def test_a_table_goes_to_mappings_and_back():
    nested = {2: {"red": 1, "blue": 2}, 3: {"red": 5}}
    assert Table.of(nested, "Players", "Colour", "Wins").nested() == nested
    with pytest.raises(InputError, match="two rows"):
        Table(["a", "b"], [(1, 2), (1, 3)]).nested()


@pytest.mark.parametrize(
    ("formats", "rows"),
    [
        ("", [["a", "2020", "0.5000", "1.5"], ["b", "2021", "0.0123", ""]]),
        (".0%", [["a", "2020", "50%", "150%"], ["b", "2021", "1%", ""]]),
        ({"year": "d", 7: "$.2f"}, [["a", "2020", "0.5000", "$1.50"], ["b", "2021", "0.0123", ""]]),
    ],
)
def test_a_dataframe_is_printed_with_its_index_and_formats(sent, formats, rows):
    columns = {"year": [2020, 2021], "share": [0.5, 0.012345], 7: [1.5, np.nan]}
    frame = pd.DataFrame(columns, index=pd.Index(["a", "b"], name="site"))
    Record("t").table("f", frame, caption="", formats=formats)
    assert (sent["t.f"]["header"], sent["t.f"]["rows"]) == (["site", "year", "share", "7"], rows)


@pytest.mark.parametrize(("name", "heading"), [("year", "year"), (None, "")])
def test_a_series_is_a_table_and_whole_numbers_may_have_gaps(sent, name, heading):
    Record("t").table("s", pd.Series({"a": 2020, "b": None}, name=name), caption="", formats="d")
    assert (sent["t.s"]["header"], sent["t.s"]["rows"]) == (
        ["", heading],
        [["a", "2020"], ["b", ""]],
    )


def test_an_array_of_axes_stands_for_its_figure(sent):
    panels = Figure().subplots(2, 2)
    panels[1, 1].bar(["a"], [7])
    Record("t").figure("panels", panels, caption="Four.", alt="One bar.")
    assert "Rectangle" in sent["t.panels"]["checksums"]


def test_a_claims_values_can_be_named(sent):
    Record("t").claim("bag", "The bag", "47 red, 33%", {"red tiles": 47, "their share": 47 / 143})
    named = [(each["name"], each["text"]) for each in sent["t.bag"]["named"]]
    assert named == [("red tiles", "47"), ("their share", "32.87%")]
    assert sent["t.bag"]["found"] == "red tiles: 47; their share: 32.87%"


def test_a_claims_unnamed_values_take_their_names_from_the_source():
    claim = judge("57 of them, or 37% and 19.6%, for $1.50", [47, 0.3, 0.2, 2.0], 0)
    assert [each.name.split()[-1] for each in claim.named] == ["57", "37%", "19.6%", "$1.50"]


def test_a_right_figure_is_seldom_corrected_and_a_wrong_one_never_reproduced():
    hits = np.random.default_rng(1).binomial(100, 0.5, 400)
    right = [judge("50.0%", proportion(each, 100, seed=1), 0).verdict for each in hits]
    wrong = [judge("52%", proportion(each, 100, seed=1), 0).verdict for each in hits]
    assert right.count("corrected") < 0.08 * len(hits)
    assert "reproduced" not in wrong


def test_a_conclusion_cites_no_result_whose_expression_has_since_changed(sent):
    record, x, kept, grown = Record("t"), 1, {"a": 1}, [1]
    record.rule("x", x)
    record.rule("kept", kept["a"])
    record.rule("size", len(grown))
    x, kept["b"] = 5, 2
    grown.append(2)
    record.conclude("c", x > 3 and kept["a"] > 0 and len(grown) > 1)
    assert sent["t.c"]["rests_on"] == ["t.kept"]


DAYS = pd.to_datetime(["1847-03-09", None])


@pytest.mark.parametrize(
    ("frame", "formats", "rows"),
    [
        (pd.DataFrame({"Wins": [3]}, index=[1847]), "", [["1847", "3"]]),
        (pd.DataFrame({"Wins": [3, 4]}, index=[7, 2]), "", [["7", "3"], ["2", "4"]]),
        (
            pd.DataFrame({"Year": [966, 1847], "Wins": [1847, 31847]}),
            "",
            [["966", "1,847"], ["1847", "31,847"]],
        ),
        (pd.DataFrame({"Founded": [1847, None]}), "", [["1847"], [""]]),
        (pd.DataFrame({"Day": DAYS}), "", [["1847-03-09"], [""]]),
        (pd.DataFrame({"Day": DAYS}), {"Day": "%d %B %Y"}, [["09 March 1847"], [""]]),
        (pd.DataFrame({"Day": DAYS, "x": 0.5}), "%m/%d", [["03/09", "0.5"], ["", "0.5"]]),
        (pl.DataFrame({"Name": ["a", None], "Wins": [3, 4]}), "", [["a", "3"], ["", "4"]]),
        (xr.DataArray([0.5], {"site": ["a"]}, name="rain"), ".0%", [["a", "50%"]]),
        (
            Table(["n", "p"], [[sympy.Integer(10) ** 4, sympy.Rational(1, 3)]]),
            "",
            [["10,000", "1/3"]],
        ),
        (Table(["Day"], [[np.datetime64("1847-03-09", "ns")]]), ["%Y"], [["1847"]]),
    ],
)
def test_a_table_keeps_its_index_years_and_dates(sent, frame, formats, rows):
    Record("t").table("f", frame, caption="", formats=formats)
    assert sent["t.f"]["rows"] == rows
