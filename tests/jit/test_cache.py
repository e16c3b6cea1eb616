"""Tiny functions, in a copy of the package. These fail if Numba's internals move under us."""

import importlib
import os
import shutil
import sys
import time

import pytest

from checkedplay.jit import jit
from checkedplay.sources import PACKAGE, closure

CALLER = """
from {home}callee import constant
from checkedplay.jit import jit

@jit
def answer():
    return constant()
"""
CALLEE = """
from checkedplay.jit import jit

@jit
def constant():
    return {value}
"""


@pytest.fixture
def answer(tmp_path, monkeypatch):
    """Import a fresh copy of the package, and say what it answers and where the code came from."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))

    def forget():
        names = [n for n in sys.modules if n.split(".")[0] in ("checkedplay", "caller", "callee")]
        return {name: sys.modules.pop(name) for name in names}

    def run(value, *, checkout="one", home="checkedplay.", meanwhile=lambda folder: None):
        package = tmp_path / checkout / "checkedplay"
        package.mkdir(parents=True, exist_ok=True)
        for module in PACKAGE.glob("*.py"):
            shutil.copy(module, package)
        shutil.copytree(PACKAGE / "jit", package / "jit", dirs_exist_ok=True)
        folder = package if home else package.parent
        (folder / "caller.py").write_text(CALLER.format(home=home))
        (folder / "callee.py").write_text(CALLEE.format(value=value))
        real = forget()
        try:
            with monkeypatch.context() as patch:
                patch.syspath_prepend(package.parent)
                patch.setattr(sys, "dont_write_bytecode", True)
                importlib.import_module(f"{home}callee")
                meanwhile(folder)
                function = importlib.import_module(f"{home}caller").answer
                return f"{function()} {'reused' if function.stats.cache_hits else 'compiled'}"
        finally:
            forget()
            sys.modules.update(real)

    return run


def test_code_is_reused_until_a_callee_in_another_file_changes(answer):
    assert [answer(1), answer(1), answer(2)] == ["1 compiled", "1 reused", "2 compiled"]


def test_code_is_found_from_another_checkout(answer):
    assert [answer(1), answer(1, checkout="two")] == ["1 compiled", "1 reused"]


def test_a_helper_outside_the_package_is_never_stale(answer):
    assert [answer(1, home=""), answer(2, home="")] == ["1 compiled", "2 compiled"]


def test_an_edit_under_a_running_process_does_not_file_old_code_as_new(answer):
    def edit(folder):
        (folder / "callee.py").write_text(CALLEE.format(value=2))
        os.utime(folder / "callee.py", (time.time(),) * 2)

    assert [answer(1, meanwhile=edit), answer(2)] == ["1 compiled", "2 compiled"]


def test_code_is_not_reused_by_other_tools(answer, monkeypatch):
    answer(1)
    for tool in ("numba", "numpy", "llvmlite"):
        monkeypatch.setattr(f"{tool}.__version__", sys.modules[tool].__version__ + ".post1")
        assert answer(1) == "1 compiled"


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


@pytest.mark.slow
def test_damaged_code_is_rebuilt(answer, tmp_path):
    answer(1)
    for damage in (
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: flipped(data, 0),
        lambda data: flipped(data, len(data) // 3),
    ):
        for path in (tmp_path / "cache").glob("*/*"):
            path.write_bytes(damage(path.read_bytes()))
        assert [answer(1), answer(1)] == ["1 compiled", "1 reused"]


def test_a_cache_that_cannot_be_written_is_done_without(answer, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    assert [answer(1), answer(1)] == ["1 compiled", "1 compiled"]


def test_a_callee_is_compiled_once_whatever_constants_it_is_given():
    double = jit(lambda n: 2 * n)
    assert jit(lambda: double(1) + double(20))() == 42
    assert len(double.signatures) == 1


def test_code_that_nobody_has_used_for_a_month_is_pruned(answer, tmp_path):
    cache, long_ago = tmp_path / "cache", time.time() - 31 * 24 * 3600
    answer(1)
    answer(2)
    (cache / "numbas_own").mkdir()
    (cache / "numbas_own" / "theirs.nbc").touch()
    for path in cache.glob("*/*"):
        os.utime(path, (long_ago, long_ago))
    assert [answer(2), answer(3)] == ["2 reused", "3 compiled"]
    assert [answer(2), answer(1)] == ["2 reused", "1 compiled"]
    assert (cache / "numbas_own" / "theirs.nbc").exists()


def test_no_compiled_code_depends_on_a_drawing():
    engines = [path for path in PACKAGE.rglob("*.py") if b"\n@jit" in path.read_bytes()]
    assert len(engines) > 20
    assert [path for path in closure(engines) if "plots" in path.relative_to(PACKAGE).parts] == []
