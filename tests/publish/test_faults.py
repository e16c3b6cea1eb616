"""Notebooks that fail, and commands that are interrupted."""

import errno
import shutil
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from checkedplay.publish.book import transaction
from checkedplay.publish.book.layout import Book


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.slow
def test_each_failure_is_named_with_its_cell_and_hides_nothing(book, cli):
    source = "notebooks/dice/sums.py"
    book.edit(source, "prize = 2.5", "prize = 3.5")
    book.edit(source, "fig, axes =", "1 / 0\nfig, axes =")
    book.add_notebook("dies", "import os; os._exit(1)")
    book.add_notebook("exits", "raise SystemExit(0)")
    book.add_notebook("typo", "x = 1\n\n# %%\n\n# %%\n\ny = 2\nz = (")
    book.add_notebook("deep", "def f():\n    return g()\n\ndef g():\n    return f()\n\n# %%\nf()")
    book.add_notebook("chained", "import matplotlib.style as style\n\nstyle.use('none such')")
    book.add_notebook("pointer", "rows = open('../../rows.csv').readlines()")
    book.write("rows.csv", "version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n")
    before = book.published()
    outcome = cli("build")
    assert outcome.code == 1
    for message in [
        f"{book.place(source, '1 / 0')}: ZeroDivisionError",
        "dice/dies.py:5: the kernel died",
        "dice/exits.py:5: SystemExit",
        "dice/typo.py:12: SyntaxError: ",
        "dice/deep.py:12: RecursionError",
        "at notebooks/dice/deep.py:6\n",
        "dice/chained.py:7: OSError",
        "dice/pointer.py: it read rows.csv, which is a Git LFS pointer",
    ]:
        assert message in outcome.out
    assert len(outcome.out.splitlines()) < 48
    assert 'dice.prize: published "$2.50", computed "$3.50"' in outcome.out
    assert not any(word in outcome.out for word in ("accept", "dice.ways", "dice.seven"))
    assert book.published() == before


@pytest.mark.slow
def test_a_second_run_is_blamed_for_what_went_wrong_in_it(book, cli, tmp_path):
    once = f"import os\nos.mkdir({str(tmp_path / 'made')!r})"
    book.add_notebook(
        "once",
        f"{once}\n\n# %% tags=['nbval-skip']\nx = 1\n\n# %%\nx".replace(
            "['nbval-skip']", '["nbval-skip"]'
        ),
    )
    said = cli("check", "notebooks/dice/once.py").out
    assert "once.py:5: ran once, and then failed when it was run again: FileExistsError" in said
    assert not any(word in said for word in ("seed", "NameError"))


@pytest.mark.slow
def test_a_notebook_that_hangs_is_stopped(book, cli):
    book.add_notebook("hangs", "while True: pass")
    outcome = cli("accept", "notebooks/dice/hangs.py", "--timeout", 1)
    assert outcome.code == 1
    assert "dice/hangs.py" in outcome.out
    assert "timed out: the limit is 1 seconds" in outcome.out


@pytest.mark.skipif(sys.platform != "linux", reason="sends signals, and needs setsid")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
@pytest.mark.slow
def test_nothing_outlives_an_interrupted_command(book, tmp_path, name):
    flag = tmp_path / "running"
    # The sum holds the interpreter's lock, so the kernel cannot notice anything by itself.
    book.add_notebook(
        "busy",
        "import os, subprocess\n"
        "child = subprocess.getoutput('setsid sleep 300 >/dev/null 2>&1 & echo $!')\n"
        f"open({str(flag)!r}, 'w').write(f'{{child}} {{os.getcwd()}}'); sum(range(10**14))",
    )
    before = book.published()
    default = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with book.start("accept", preexec_fn=default) as command:
        eventually(lambda: flag.exists() and flag.read_text())
        child, scratch = flag.read_text().split(" ", 1)
        family = [psutil.Process(int(child)), *psutil.Process(command.pid).children(recursive=True)]
        command.send_signal(getattr(signal, name))
    assert len(family) >= 3
    eventually(lambda: all(map(is_gone, family)) and not Path(scratch).exists(), seconds=20)
    assert book.published() == before


def test_a_full_disk_is_one_message(book, cli, monkeypatch):
    def full(source, target):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copy2", full)
    outcome = cli("check")
    assert outcome.code == 2
    assert "a copy of its files: No space left on device" in outcome.err


@pytest.mark.parametrize("journal", ["", "[7]", '[{"path": "README.md"}]'])
def test_a_damaged_journal_is_dropped(book, cli, journal):
    before = book.published()
    book.write(".staged/journal.json", journal)
    assert (cli("claims").code, book.published()) == (0, before)


def test_a_file_that_cannot_be_written_stops_accept_before_it_changes_any(book, cli):
    book.edit("README.md", ">17%<", ">?<")
    shutil.rmtree(book.root / "book/figures/dice")
    book.write("book/figures/dice", "a file in the way")
    before = book.published()
    outcome = cli("accept")
    assert outcome.code == 2
    assert "book/figures/dice/ways.svg: cannot be written" in outcome.err
    assert book.published() == before


def test_a_build_folder_that_cannot_be_made_is_one_message(book, cli):
    shutil.rmtree(book.root / "_build")
    book.write("_build", "a file in the way")
    outcome = cli("build")
    assert outcome.code == 2
    assert "_build: " in outcome.err


class Killed(BaseException):
    pass


def kill_after(monkeypatch, steps):
    """Let some renames and deletions happen, then no more, as if the process had died."""
    left = iter(range(steps))

    def guard(real):
        def call(*arguments, **options):
            if next(left, None) is None:
                raise Killed
            return real(*arguments, **options)

        return call

    for method in ("replace", "rename", "unlink"):
        monkeypatch.setattr(Path, method, guard(getattr(Path, method)))


def test_a_swap_killed_at_any_step_ends_all_old_or_all_new(tmp_path, monkeypatch):
    old, new = {"a": "old", "b": "old", "gone": "old"}, {"a": "new", "b": "new", "c": "new"}
    endings = []
    for steps in range(24):
        book = Book(tmp_path / str(steps))
        book.root.mkdir()
        for name, text in old.items():
            (book.root / name).write_text(text)
        with monkeypatch.context() as patch:
            kill_after(patch, steps)
            with suppress(Killed):
                transaction.commit(book, new | {"gone": None})
        with transaction.locked(book):
            endings.append({name: book.read(name) for name in book.files("*")})
    turn = endings.index(new)
    assert turn > 0
    assert endings == [old] * turn + [new] * (24 - turn)


@pytest.mark.parametrize(("steps", "expected"), [(0, "old"), (1, "new"), (2, "new")])
def test_a_site_killed_while_being_replaced_is_whole(tmp_path, monkeypatch, steps, expected):
    book = Book(tmp_path)
    for folder, text in (("html", "old"), ("draft", "new")):
        (book.build / folder).mkdir(parents=True)
        (book.build / folder / "index.html").write_text(text)
    with monkeypatch.context() as patch:
        kill_after(patch, steps)
        with pytest.raises(Killed):
            transaction.install_site(book, book.build / "draft")
    with transaction.locked(book):
        assert book.read("_build/html/index.html") == expected
