"""Noting where a recorded value came from, in a shell within this process."""

import sys
from itertools import count

import pytest

from checkedplay.experiment import comparisons
from checkedplay.publish.record import recorder
from checkedplay.publish.record.entries import MIME_TYPE
from checkedplay.publish.record.evidence import Witness
from checkedplay.publish.record.provenance import Tracker

HELPERS = """\
from random import choice
def solve(n): return n
def other(n): return n
def toss(): return choice("HT")
def play(): return toss()
def show(record, value): record.rule("key", value)
"""
SETTINGS = (
    "from checkedplay.publish import Record\nimport numpy as np\nfrom helpers import *\n"
    "import helpers\nsize = 3\nr = Record('t')"
)


@pytest.fixture
def trace(new_shell, tmp_path, monkeypatch):
    """Run some cells after the settings, and return the origin of ``t.key``."""
    (tmp_path / "helpers.py").write_text(HELPERS, encoding="utf-8")
    (tmp_path / "games.txt").write_text("1 2", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    shell, origins = new_shell(), {}

    def catch(data, metadata):
        if MIME_TYPE in data:
            origins[data[MIME_TYPE]["key"]] = metadata["origin"]

    def run(*cells):
        Tracker.active._next_cells = count(1)
        for cell in [SETTINGS, *cells]:
            shell.run_cell(cell).raise_error()
        return origins["t.key"]

    monkeypatch.setenv(recorder.RECORDING, "on")
    monkeypatch.setattr(recorder, "_display", catch)
    monkeypatch.setattr(Tracker, "active", Tracker(shell, tmp_path, ["checkedplay"], count(1)))
    monkeypatch.setattr(Witness, "active", Witness(shell))
    yield run
    comparisons.observers.clear()
    del sys.modules["helpers"]


@pytest.mark.parametrize(
    "recording",
    [
        "r.rule('key', a + 1)\nr.rule('next', b)",
        "r.rule(value=a, key='t.key')",
        "r.rule(*['key', a])",
        "getattr(r, 'rule')('key', a)",
        "for n in 'y':\n    r.model(f'ke{n}', a)\n    r.model(f'other-{n}', b)",
        "def show(k, v=b):\n    r.rule(k, v)\nshow('next')\nshow('key', a)",
        "def show(k, b):\n    r.rule(k, b)\ndef twice(v):\n    show('key', 2 * v)\ntwice(a)",
        "for k in ['next']:\n    r.rule(k, b)\nfor k in ['key']:\n    r.rule(k, a)",
        "c = []\nc.append(a)\nr.rule('key', sum(b for b in c))\na = b",
        "c = {}\nd = c\nd['a'] = a\nr.rule('key', c['a'])",
        "g = lambda: a\nc = g()\nr.rule('key', c)",
    ],
)
def test_a_value_is_followed_to_the_call_that_made_it(trace, recording):
    origin = trace("a = helpers.other(1)\nb = helpers.other(2)\na = helpers.solve(size)", recording)
    assert origin["computed"] == (2, 3)
    assert origin["functions"] == (("helpers.py", "solve"),)
    assert origin["made"] == "exact"


def test_through_a_helper_each_value_leads_to_its_own_lines(trace):
    helper = "def report(k, v):\n    r.rule(k, v)\n\nb = 2 * size\na = size + 1"
    origin = trace(helper, "report('next', b)\nreport('key', a)")
    assert (origin["computed"], origin["recorded"]) == ((2, 5), (3, 2))
    assert trace("a = size + 1", "helpers.show(r, a)")["computed"] == (2, 1)
    assert trace("def study():\n    r.rule('key', solve(4))", "study()")["computed"] == (2, 2)


def test_a_figure_is_followed_through_its_axes(trace):
    drawing = (
        "from checkedplay.plots.style import figure\nfig, axes = figure(1)\naxes.plot(a)\n"
        "r.figure('key', fig, caption='A.', alt='B.')"
    )
    assert trace("a = helpers.solve(1)", drawing)["computed"] == (2, 1)


def test_a_function_is_found_through_the_package_that_passes_it_on(trace):
    origin = trace(
        "from checkedplay.experiment import proportion as p\nr.rule('key', p(1, 2, seed=1), '%')"
    )
    assert origin["functions"] == (("checkedplay/experiment/intervals.py", "proportion"),)


def test_a_setting_is_told_from_a_result_and_that_from_data(trace):
    origin = trace("r.model('key', size)")
    assert (origin["made"], origin["computed"]) == ("typed", (1, 5))
    assert trace("r.model('key', size + 1)")["made"] == "exact"
    assert trace("a = np.loadtxt('games.txt').size", "r.model('key', a)")["made"] == "data"


@pytest.mark.parametrize(
    "code",
    [
        "a = np.random.default_rng(1).normal()",
        "from numpy.random import rand\na = rand()",
        "a = helpers.play()",
        "a = toss()",
        "seed = 1\na = helpers.solve(seed)",
        "a = 0\nfor n in range(9):\n    if helpers.toss() == 'H':\n        a += 1",
        "a = []\ndef fill():\n    a.append(helpers.toss())\nfill()",
        "a = []\ndef fill(b):\n    b.append(helpers.toss())\nfill(a)",
        "a = helpers.toss()\nif size > 5:\n    a = 1",
        "b = ''\nfor n in range(9):\n    a = b + 'x'\n    b = helpers.toss()",
        "import time\na = time.time()",
        "from scipy import stats\na = stats.norm.rvs()",
        "%time a = toss()",
    ],
)
def test_what_may_come_from_a_sample_is_never_called_exact(trace, code):
    assert trace(code, "r.model('key', str(a))")["made"] == "chance"


def test_a_conclusion_notes_what_it_and_its_control_compared(trace):
    setting = (
        "from checkedplay.experiment import *\n"
        "win_share = {'ours': proportion(70, 100, seed=4)}\n"
        "r.model('wins', win_share['ours'], '.0%')\nfair = 0.5\nheaps = [1, 2, 3, 4, 5, 6]"
    )
    conclusion = (
        "r.conclude('key', all_of(below(fair, win_share[who]) for who in ['ours']),\n"
        "    control=('a placebo', all(0 < heap < 2 * size for heap in heaps)))"
    )
    evidence = trace(setting, conclusion)["evidence"]
    (compared,) = evidence["holds"]["comparisons"]
    assert (compared["words"], compared["outcome"]) == ("fair is below win share (ours)", True)
    fair, wins = compared["values"]
    assert (fair["text"], compared["exact"]) == ("50.0%", [True, False])
    assert (wins["interval"], wins["count"], wins["seed"]) == ("60.4% to 78.1%", 100, 4)
    failing = evidence["control"]["comparisons"][0]
    assert (evidence["control"]["count"], failing["outcome"]) == (6, False)
    assert [each["text"] for each in failing["values"]] == ["6", "6"]


def test_a_comparison_is_told_without_pythons_own_words(trace):
    setting = "start, results = 3, {'win', 'draw'}"
    conclusion = "r.conclude('key', start is not None and sorted(results) == ['draw', 'win'])"
    exists, equals = trace(setting, conclusion)["evidence"]["holds"]["comparisons"]
    assert (exists["words"], equals["words"]) == ("start exists", "results equals draw, win")


@pytest.mark.parametrize(
    ("condition", "words", "texts"),
    [
        ("all(n < 9 for n in heaps)", "one of heaps is below 9", ["1"]),
        (
            "all(a < b for a, b in zip(heaps, caps))",
            "one of heaps is below one of caps",
            ["1", "7"],
        ),
        ("heaps[-1] == (size + 1) // 2", "the last of heaps equals (size + 1) ÷ 2", ["2", "2"]),
        ("1 < size < 5", "1 is below size and that is below 5", ["3"]),
        ("(size > 1) == proved", "whether size is above 1 equals proved", ["true", "true"]),
        ("(shares > 0.1).all()", "in every case, shares is above 0.1", []),
        ("np.all(shares > 0.1)", "in every case, shares is above 0.1", []),
        ("not any(shares > 1)", "in no case, shares is above 1", []),
        ("all_of([proved, checked])", "proved and checked", []),
        ("games > 20000 * size", "games is above 20,000 × size", ["100,000", "60,000"]),
        ("move == Move('7C', 2)", "move equals move (7C, 2)", ["7C, 2", "7C, 2"]),
        ("tally != {}", "tally differs from none", ["won: 1, lost: (2, 3)"]),
        ("boards != []", "boards differs from none", ["1 item"]),
        ("all(above(gain[who], 0) for who in gain)", "gain (ours) is above $0", ["$1,234"]),
    ],
)
def test_a_comparison_has_no_python_left_in_it_and_keeps_its_unit(trace, condition, words, texts):
    setting = (
        "from dataclasses import make_dataclass\nfrom checkedplay.experiment import *\n"
        "heaps, caps, shares, games = [1, 2], [7, 8], np.array([0.25, 0.75]), 100_000\n"
        "Move = make_dataclass('Move', ['tile', 'seat'])\nmove = Move('7C', 2)\n"
        "proved = checked = True\ntally, boards = {'won': 1, 'lost': (2, 3)}, ['.' * 99]\n"
        "gain = {'ours': 1234.2, 'theirs': 99.517}\n"
        "r.table('gains', ['Who', 'Gain'], [('theirs', 99.517)], caption='', formats='$,.0f')"
    )
    evidence = trace(setting, f"r.conclude('key', {condition})")["evidence"]
    first, *_ = evidence["holds"]["comparisons"]
    assert first["words"] == words
    assert [each["text"] for each in first.get("values", [])] == texts
