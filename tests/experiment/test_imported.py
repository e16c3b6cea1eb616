"""Each of a user's players gets the modules that lie beside it."""

import os
import pickle
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from checkedplay.experiment.roster import find
from checkedplay.experiment.workers import batches

LATE = "def f(view):\n    {}\n    return NAME\n"
LAYOUTS = {
    "module": {"bot.py": "import helper\ndef f(view): return helper.NAME", "helper.py": "{}"},
    "late": {"bot.py": LATE.format("from helper import NAME"), "helper.py": "{}"},
    "package": {
        "bot.py": LATE.format("from kit.inner import NAME"),
        "kit/__init__.py": "",
        "kit/inner.py": "from .deep import NAME",
        "kit/deep.py": "{}",
    },
    "namespace": {"bot.py": LATE.format("from kit.inner import NAME"), "kit/inner.py": "{}"},
    "helper's helper": {
        "bot.py": "from helper import f",
        "helper.py": LATE.format("from other import NAME"),
        "other.py": "{}",
    },
}
ONLY_IN_PLACE = {
    "by name": {
        "bot.py": "from importlib import import_module\nf = lambda _: import_module('helper').NAME",
        "helper.py": "{}",
    },
    "own path": {
        "bot.py": "import os, sys\nsys.path.insert(0, os.path.dirname(__file__) + '/lib')\n"
        + LATE.format("from helper import NAME"),
        "lib/helper.py": "{}",
    },
}


def lay_out(files):
    """Give three players that say where they live. One is a module in the current folder."""
    for home in (".", "a", "b"):
        for name, text in files.items():
            Path(home, name).parent.mkdir(parents=True, exist_ok=True)
            Path(home, name).write_text(text.replace("{}", f"NAME = {home!r}"))
    return [find({}, spec) for spec in ("a/bot.py:f", "bot:f", "b/bot.py:f")]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # as under `python -m`


@pytest.mark.parametrize("layout", LAYOUTS | ONLY_IN_PLACE)
def test_each_player_has_its_own_and_leaves_nothing_behind(layout):
    path = sys.path.copy()
    players = lay_out((LAYOUTS | ONLY_IN_PLACE)[layout])
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(lambda f: f(None), players * 20)) == ["a", ".", "b"] * 20
    assert (sys.path, {"bot", "helper", "kit", "other"} & sys.modules.keys()) == (path, set())


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS | ONLY_IN_PLACE)
def test_so_it_has_in_local_workers(layout):
    players = lay_out((LAYOUTS | ONLY_IN_PLACE)[layout])

    def play(start, stop):
        return os.getpid(), [player(None) for player in players]

    workers, names = zip(*batches(play, 5, batch=1, workers=2), strict=True)
    assert (names, len(set(workers)) > 1) == ((["a", ".", "b"],) * 5, True)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_worker_need_not_have_the_files(layout, tmp_path):
    sent = pickle.dumps(lay_out(LAYOUTS[layout]))
    shutil.rmtree(tmp_path)
    os.chdir(tmp_path.parent)
    assert [player(None) for player in pickle.loads(sent)] == ["a", ".", "b"]


def test_the_callers_own_module_is_neither_used_nor_disturbed():
    Path("helper.py").write_text("NAME = '.'")
    import helper

    try:
        helper.NAME = "changed"
        assert [player(None) for player in lay_out(LAYOUTS["late"])] == ["a", "changed", "b"]
        assert sys.modules["helper"] is helper
    finally:
        del sys.modules["helper"]


def test_a_players_methods_see_its_modules_too():
    code = "class Bot:\n    def advise(self, view):\n        from helper import NAME\n"
    code += "        return NAME\n    __call__ = advise\nf = Bot()"
    players = lay_out({"bot.py": code, "helper.py": "{}"})
    assert [player.advise(None) for player in players] == ["a", ".", "b"]


def test_one_of_our_own_players_comes_from_a_file_as_it_is():
    from checkedplay import coguire

    Path("bot.py").write_text("from checkedplay.coguire import Bot\nf = Bot(reserve=7)")
    assert coguire.player("bot.py:f") == coguire.Bot(reserve=7)
