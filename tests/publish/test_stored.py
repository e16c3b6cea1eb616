"""Stored steps, as the commands treat them."""

import signal
import time

import msgspec
import pytest
from msgspec.structs import replace

from checkedplay.errors import InputError
from checkedplay.publish.run.sampling import sample
from checkedplay.publish.store import files, steps
from checkedplay.publish.store.files import Call

SOURCE, STORE = "notebooks/dice/slow.py", "book/stored/dice/slow.json"
SLOW = """\
pass

# %% tags=["parameters"]
batches = 3

# %%
import os, subprocess, time
from checkedplay.publish import Record, stored

@stored
def wins(batch):
    with open({log!r}, "a") as log:
        log.write(f"{{batch}} ")
    return batch + int(open("n.txt").read())

Record("dice").rule("wins", sum(wins(batch) for batch in range(batches)))"""


@pytest.fixture
def computed(book, tmp_path):
    """Add a chapter with a stored step, and return the calls made since it was last asked."""
    log = tmp_path / "log.txt"
    book.add_notebook("slow", SLOW.format(log=str(log)))
    book.write("notebooks/dice/n.txt", "10")

    def since():
        calls = log.read_text().split() if log.exists() else []
        log.unlink(missing_ok=True)
        return "".join(sorted(calls))

    return since


def tamper(book, **fields):
    notebook, calls = files.read(book.root, STORE)
    first, *rest = calls.values()
    book.write(STORE, files.dumps(notebook, [replace(first, **fields).sealed(), *rest]))


@pytest.mark.slow
def test_a_step_is_computed_once_and_only_accept_writes_and_prunes_it(book, cli, computed):
    assert (cli("build", SOURCE).code, computed(), (book.root / STORE).exists()) == (
        1,
        "012",
        False,
    )
    assert (cli("accept", SOURCE).code, computed()) == (0, "")
    assert list(book.root.glob("_build/stored/*")) == []
    before = book.published()
    outcome = cli("run", SOURCE, "-p", "batches", 5)
    assert (computed(), book.published(), "should take" in outcome.err) == ("34", before, True)

    book.write("notebooks/dice/n.txt", "20")
    said = cli("build", SOURCE).out
    assert "lacks 3 calls of wins: notebooks/dice/n.txt has changed" in said
    assert "dice.wins: published 33, computed 63" in said
    book.edit(SOURCE, "batches = 3", "batches = 2")
    assert (cli("accept", SOURCE).code, computed()) == (0, "012")
    assert len(files.read(book.root, STORE)[1]) == 2
    book.edit("_toc.yml", "  - file: notebooks/dice/slow\n", "")
    assert f"removed {STORE}" in cli("accept").out


@pytest.mark.slow
def test_the_store_is_not_taken_on_trust(book, cli, computed):
    assert (cli("accept", SOURCE).code, computed()) == (0, "012")
    tamper(book, seconds=5000.0)
    outcome = cli("check", SOURCE)
    assert (outcome.code, computed()) == (0, "12")
    assert "Stored calls recomputed: 2 of 3." in outcome.out
    assert "Not recomputed: wins(batch=0), which takes about 83 minutes." in outcome.out

    tamper(book, value=msgspec.Raw(b"11"))
    said = cli("check", "--all", SOURCE).out
    assert f"{STORE}: wins(batch=0) is not what its code gives: stored 11, recomputed 10" in said
    assert cli("accept", SOURCE).code == 0
    book.edit(STORE, '"value":10', '"value":12')
    assert "wins(batch=0) is damaged, or was edited by hand" in cli("build", SOURCE).out

    assert cli("accept", SOURCE).code == 0
    computed()
    tamper(book, libraries={"numpy": "1.0"}, seconds=0.5)
    assert (cli("build", SOURCE).code, computed()) == (0, "0")


@pytest.mark.slow
def test_a_step_that_does_not_repeat_or_lacks_its_program_is_named(
    book, cli, tmp_path, monkeypatch
):
    (program := tmp_path / "simulator").write_text("#!/bin/sh\necho 7\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    book.add_notebook(
        "slow",
        "import subprocess, time\nfrom checkedplay.publish import stored\n"
        "a = stored(time.time_ns)()\nb = stored(subprocess.check_output)(['simulator'])",
    )
    assert cli("accept", SOURCE).code == 0
    program.unlink()
    outcome = cli("check", "--all", SOURCE)
    assert outcome.code == 1
    assert "time_ns() gives something else each time" in outcome.out
    assert "it needs simulator, which is absent" in outcome.out


@pytest.mark.slow
def test_a_killed_command_loses_no_finished_call(book, cli, computed):
    book.edit(SOURCE, "    return batch", "    time.sleep(4.5 * (batch == 2))\n    return batch")
    before, calls = book.published(), ""
    with book.start("accept", SOURCE) as command:
        while "2" not in calls and command.poll() is None:
            time.sleep(0.1)
            calls += computed()
        command.send_signal(signal.SIGKILL)
    assert book.published() == before
    outcome = cli("accept", SOURCE)
    assert (outcome.code, computed()) == (0, "2")
    assert "computing stored call 1, wins(batch=2)" in outcome.err


def test_a_sample_has_every_function_and_keeps_to_its_budget():
    costs = {"often": [1] * 200, "rare": [7], "mixed": [2, 9, 50], "long": [11]}
    calls = [
        Call(f, "", msgspec.Raw(), f"{f}{n}", s) for f in costs for n, s in enumerate(costs[f])
    ]
    samples = [sample(calls, 10) for _ in range(20)]
    for drawn in samples:
        assert {each.function for each in drawn} == {"often", "rare", "mixed"}
        assert sum(each.seconds for each in drawn) <= 10
    assert len({each.key for drawn in samples for each in drawn}) > 10


def test_outside_a_command_a_step_reads_the_settings_as_a_command_does(book, monkeypatch):
    monkeypatch.setattr(steps, "_opened", steps._opened.__wrapped__)  # which keeps no store
    (book.root / "_config.yml").write_bytes("title: Dés\r\n".encode("cp1252"))
    assert steps.stored(abs)(-1) == 1
    book.write("_config.yml", "title: Dice\n\tauthor: me\n")
    with pytest.raises(InputError, match=r"_config\.yml:2: is not valid YAML"):
        steps.stored(abs)(-1)
