"""What makes a stored call run again, and what does not. Each run is a shell in this process."""

import sys

import msgspec
import pytest

from checkedplay import InputError
from checkedplay.experiment import workers
from checkedplay.files import read_text
from checkedplay.publish.record.recorder import RECORDING
from checkedplay.publish.store import opened, steps
from checkedplay.publish.store.files import Plan, Use, dumps

FILES = {
    "helpers.py": """\
import functools
from pathlib import Path

from parts import inner

RATE = 2
TABLE = {}
TABLE["a"] = 10
OFFSET = int(Path("offset.txt").read_text())


@functools.cache
def weights():
    return int(open("weights.txt").read())


class Die:
    def roll(self):
        return 4


def score(n):
    \"""Score a game.\"""
    from parts import lazy

    return RATE * n + TABLE["a"] + OFFSET + weights() + inner.twice(n) + lazy.one()


def plot():
    return "blue"
""",
    "parts/__init__.py": "",
    "parts/inner.py": "def twice(n):\n    return 2 * n\n\n\ndef unused():\n    return 5\n",
    "parts/lazy.py": "def one():\n    return 1\n",
    "offset.txt": "100",
    "weights.txt": "1000\n",
    "rows.csv": "7",
    "other.csv": "8",
    "notebook": """\
import dataclasses, functools
import numpy as np
import helpers
from checkedplay.publish import stored
helpers.weights()
size, colour, grid = 3, "red", np.zeros(200)

@dataclasses.dataclass
class Rules:
    bonus: int = 0
    def paid(self):
        return self.bonus + 6

def own(n, step=1):
    return n + step + size + grid.sum()

def draw():
    return "a chart"

@stored
def wins(seed, die, rules):
    # A comment.
    print("working")
    rows = int(open("rows" + ".csv").read())
    return own(seed) + helpers.score(seed) + die.roll() + rules.paid() + rows

answer = wins(1, helpers.Die(), rules=Rules())
""",
}


@pytest.fixture
def run(new_shell, tmp_path, monkeypatch):
    """Run some code in a fresh copy of a book, and return its answer and its stored calls."""
    runs = iter(range(9))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(workers, "through", None)
    opened.start()

    def run(files):
        scratch = tmp_path / f"scratch-{next(runs)}"
        for path, text in files.items():
            (scratch / "book" / path).parent.mkdir(parents=True, exist_ok=True)
            (scratch / "book" / path).write_text(text, encoding="utf-8", newline="")
        (scratch / steps.PLAN).write_bytes(msgspec.json.encode(Plan(str(tmp_path), "", [])))
        shell = new_shell()
        with monkeypatch.context() as patch:
            patch.setenv(RECORDING, str(scratch))
            patch.setattr("IPython.get_ipython", lambda: shell)
            patch.chdir(scratch / "book")
            patch.syspath_prepend(scratch / "book")
            try:
                shell.run_cell(files["notebook"]).raise_error()
            finally:
                steps._opened.cache_clear()
                opened._read_by.clear()
                for name in ("helpers", "parts", "parts.inner", "parts.lazy"):
                    sys.modules.pop(name, None)
        uses = [
            msgspec.json.decode(line, type=Use)
            for line in (scratch / steps.LOG).read_bytes().splitlines()
        ]
        return shell.user_ns["answer"], [use.call for use in uses]

    return run


def edited(path, old, new):
    assert old in FILES[path]
    return FILES | {path: FILES[path].replace(old, new)}


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("notebook", "return own(seed)", "return 1 + own(seed)"),
        ("notebook", "wins(1,", "wins(2,"),
        ("notebook", "n + step", "n - step"),
        ("notebook", "step=1", "step=2"),
        ("notebook", "= 3,", "= 4,"),
        ("notebook", "np.zeros", "np.ones"),
        ("notebook", "bonus: int = 0", "bonus: int = 1"),
        ("notebook", "bonus + 6", "bonus + 7"),
        ("notebook", "helpers.weights()", "helpers.RATE = 3"),
        ("notebook", "helpers.weights()", "helpers.TABLE['a'] = 3"),
        ("notebook", "helpers.weights()", "helpers.weights = lambda: 3"),
        ("helpers.py", "RATE * n", "RATE + n"),
        ("helpers.py", "RATE = 2", "RATE = 3"),
        ("helpers.py", "= 10", "= 11"),
        ("helpers.py", "return 4", "return 5"),
        ("parts/inner.py", "2 * n", "3 * n"),
        ("parts/lazy.py", "1", "2"),
        ("offset.txt", "100", "200"),
        ("weights.txt", "1000", "2000"),
        ("rows.csv", "7", "9"),
    ],
)
def test_an_edit_to_anything_that_it_reaches_recomputes_it(run, path, old, new):
    assert run(FILES)[0] != run(edited(path, old, new))[0]


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("notebook", "# A comment.", "# Another.\n"),
        ("notebook", "a chart", "a table"),
        ("notebook", '"red"', '"green"'),
        ("notebook", "wins(1,", "wins(seed=1, die="),
        ("helpers.py", "Score a game", "Count a game"),
        ("helpers.py", "RATE * n", "(RATE*n)"),
        ("helpers.py", "blue", "green"),
        ("helpers.py", "import functools", "import functools, math"),
        ("parts/inner.py", "5", "6"),
        ("weights.txt", "\n", "\r\n"),
        ("other.csv", "8", "9"),
    ],
)
def test_no_other_edit_does(run, capsys, path, old, new):
    assert run(FILES) == run(edited(path, old, new))
    said = capsys.readouterr()
    assert (said.out, said.err.count("working")) == ("", 1)


def test_a_key_is_the_same_everywhere(run):
    """Stored books depend on this value, on every Python and platform."""
    assert run(FILES)[1][0].key == "47438fb7b32f129eb0d1c7ad9723305c"


BATCHES = """\
from checkedplay import experiment
from checkedplay.publish import store_batches
store_batches()
def play(start, stop):
    print("playing", start)
    return sum(range(start, stop))
answer = experiment.total(play, GAMES, batch=10, workers=1)
"""


def test_a_larger_sample_adds_to_a_smaller_one(run, capsys):
    for games in (20, 40):
        assert run({"notebook": BATCHES.replace("GAMES", str(games))})[0] == sum(range(games))
    assert capsys.readouterr().err.split()[1::2] == ["0", "10", "20", "30"]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (
            "g = np.random.default_rng(1)\nf = lambda: g.normal()",
            "it changes an argument or a global",
        ),
        ("g = iter(x for x in 'ab')\nf = lambda: next(g)", "g: it depends on a generator"),
        ("r = Record('t')\nf = lambda: r.rule('a', 1)", "a stored step cannot record"),
        ("f = lambda: object()", "a value of type object cannot be stored"),
        ("f = lambda: 'a' * 10**7", "the limit is 10,000,000"),
    ],
)
def test_what_cannot_be_stored_faithfully_is_refused(run, code, message):
    opening = "import numpy as np\nfrom checkedplay.publish import Record, stored"
    with pytest.raises(InputError, match=message):
        run({"notebook": f"{opening}\n{code}\nstored(f)()"})


def test_a_row_of_a_structured_array_is_an_argument_like_any_other(run):
    code = "import numpy as np\nfrom checkedplay.publish import stored\n"
    code += "row = np.array([(1, {})], [('seat', 'i8'), ('cash', 'i8')])[0]\n"
    code += "answer = stored(lambda row: int(row['cash']))(row)"
    assert [run({"notebook": code.format(cash)})[0] for cash in (5, 6)] == [5, 6]


def test_the_store_is_no_input_of_the_code_that_consults_it(tmp_path):
    (tmp_path / "book/stored").mkdir(parents=True)
    (tmp_path / "book/stored/a.json").write_text(dumps("notebook.py", []), encoding="utf-8")
    (tmp_path / "weights.txt").write_text("1", encoding="utf-8")
    opened.start()
    opened._read_by.clear()
    steps._Store(Plan(str(tmp_path), "", []), tmp_path, None).find("key")
    read_text(tmp_path / "weights.txt", limit=9)
    noted = {path for paths in opened._read_by.values() for path in paths if str(tmp_path) in path}
    opened._read_by.clear()
    assert noted == {str(tmp_path / "weights.txt")}


def test_a_seed_of_the_global_generator_counts(run):
    code = "import random\nfrom checkedplay.publish import stored\nrandom.seed({})\n"
    code += "answer = stored(lambda: random.random())()"
    first, other, again = (run({"notebook": code.format(seed)})[0] for seed in (1, 2, 1))
    assert first == again != other
