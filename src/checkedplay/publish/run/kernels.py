"""Run a notebook in a scratch folder, under a process that cannot outlive this one."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import nbformat
from msgspec import Struct, field

from checkedplay.errors import InputError
from checkedplay.files import LFS_POINTER
from checkedplay.progress import DELAY
from checkedplay.publish.book import cells, outputs
from checkedplay.publish.book.cells import Code, Output
from checkedplay.publish.book.layout import Book, Notebook, as_key
from checkedplay.publish.record.recorder import RECORDING
from checkedplay.publish.run import failures, scratch
from checkedplay.publish.run.failures import Failure
from checkedplay.publish.run.inputs import Dependencies, Inputs
from checkedplay.publish.store.files import Plan, Use
from checkedplay.publish.store.steps import LOG, PLAN

_START_UP = 180  # seconds allowed beyond a notebook's own limit
_NO_LIMIT = 10**6
_TICK = 0.05  # seconds
_BETWEEN_NOTES = 15  # seconds, of a stored step's progress


@dataclass(frozen=True)
class Options:
    """How to execute."""

    jobs: int = 0  # notebooks at once; 0 is one for each core
    timeout: int | None = None  # seconds for each notebook; None is the book's own limit
    recompute: frozenset[str] = frozenset()  # the keys of stored calls
    keep: bool = True  # the stored calls that are computed, for a later run


class Run(Struct):
    """What executing a notebook gave, and what it used."""

    outputs: list[list[Output]] = []  # of each code cell that began
    used: Dependencies = field(default_factory=Dependencies)
    failure: Failure | None = None
    unsteady: list[Failure] = []  # cells that a second run changed
    uses: list[Use] = []  # of stored calls
    key: str = ""  # of its inputs; none, if a file of the book changed while it ran
    reusable: bool = False  # it finished, and nothing outside the book changed meanwhile


class _UnfinishedError(Exception):
    """The runner itself gave no answer."""


class Kernels:
    """Starts kernels from any thread; ``stop`` ends all that are running."""

    def __init__(self, book: Book, inputs: Inputs, options: Options, *, cores_each: int) -> None:
        settings = book.settings()
        self._book = book
        self._inputs = inputs
        self._options = options
        self._library = settings.checkedplay.library
        self._timeout = max(options.timeout or settings.execute.timeout or 0, 0) or _NO_LIMIT
        self._cores = {"LOKY_MAX_CPU_COUNT": str(cores_each)}
        self._stopped = threading.Event()

    def stop(self) -> None:
        """End every kernel, and refuse to start another."""
        self._stopped.set()

    def execute(self, notebook: Notebook, code: list[Code], *, nbval: bool) -> Run:
        """Execute a chapter's code with papermill and, if asked, again under nbval."""
        run, began = Run(), time.time()
        try:
            run = self._papermill(notebook, code)
            if nbval and not run.failure:
                run.unsteady = self._nbval(notebook, code, run)
        except _UnfinishedError as error:
            run.failure = Failure(str(error))
        if not self._inputs.changed_since(Dependencies(run.used.inside), began):
            run.key = Inputs(self._book).key(code, run.used)
        run.reusable = not (run.failure or self._inputs.changed_since(run.used, began))
        print(f"  executed {notebook.source} in {time.time() - began:.0f} s", file=sys.stderr)
        return run

    def _papermill(self, notebook: Notebook, code: list[Code]) -> Run:
        with self._runner(notebook, code) as (folder, runner):
            answer = self._ask(
                folder,
                runner,
                notebook,
                _document([self._start(notebook, code), *code]),
                task="papermill",
            )
            first, *shown = list(answer["cells"].values()) or [[]]
            failure = failures.of_first_run(code, [first, *shown], answer["error"], folder / "book")
            run = Run(shown, *self._used(folder, code, failure))
            if (folder / LOG).is_file():
                lines = (folder / LOG).read_bytes().split(b"\n")[:-1]
                uses = (msgspec.json.decode(line, type=Use) for line in lines)
                run.uses = list({use.call.key: use for use in uses}.values())
            return run

    def _start(self, notebook: Notebook, code: list[Code]) -> Code:
        """Make the cell that runs before a chapter's own."""
        running = [number for number, each in enumerate(code, start=1) if each.text]
        exempt = [n for n, each in enumerate(code, start=1) if each.unchecked or each.given]
        name = as_key(notebook.stem.removeprefix("notebooks/").removeprefix(f"{notebook.topic}/"))
        arguments = running, exempt, self._library, (notebook.prefix, f"{name}-figure".lstrip("-"))
        watch = f"__import__('importlib').import_module('{__package__}.watch')"
        return Code(f"{watch}.start(get_ipython(), *{arguments})", False, False, False)

    def _used(
        self, folder: Path, code: list[Code], failure: Failure | None
    ) -> tuple[Dependencies, Failure | None]:
        """Find what a run read. If that was a stand-in for a file, nothing else matters."""
        seen: dict[str, list[str]] = {"read": [], "named": [], "absent": []}
        with suppress(FileNotFoundError):
            seen = json.loads((folder / "seen.json").read_bytes())
        copy = folder / "book"
        read = [*map(_path, seen["read"]), *scratch.read_since_filled(copy, self._inputs.visible)]
        given = filter(os.path.isabs, self._inputs.named_variables(code).values())
        named = [*map(_path, seen["named"]), *map(Path, given)]
        absent = self._inputs.words(code).intersection(seen["absent"])
        used = self._inputs.dependencies(folder, read, named, absent)
        for path in (*used.inside, *used.outside):
            file = self._book.root / path
            small = file.suffix != ".py" and os.path.isfile(file) and file.stat().st_size < 1024
            with suppress(OSError):
                if small and file.read_bytes().startswith(LFS_POINTER):
                    what = f"it read {path}, which is a Git LFS pointer; run `git lfs pull`"
                    return used, Failure(what)
        return used, failure

    def _nbval(self, notebook: Notebook, code: list[Code], run: Run) -> list[Failure]:
        """Have nbval run the notebook again, and name the first cell that gives something else."""
        from IPython.core.displayhook import DisplayHook

        every = [self._start(notebook, code), *code]
        document = cells.filled(_document(every), [[], *run.outputs])
        for cell in document.cells:
            with suppress(Exception):  # IPython's test raises on some magics
                if DisplayHook.semicolon_at_end_of_expression(cell.source):
                    cell.source += "\npass"  # nbval would show the value that the semicolon hides
        job = {
            "varying": [outputs.ADDRESS, outputs.RANDOM_ID, outputs.TIMING],
            "options": [
                {"skip": False, "check": not each.unchecked, "check_exception": each.may_raise}
                for each in every
            ],
        }
        with self._runner(notebook, code) as (folder, runner):
            failed = self._ask(folder, runner, notebook, document, task="nbval", **job)
        return [
            failures.of_second_run(n, why, run.outputs[n - 1], now) for n, why, now in failed[:1]
        ]

    @contextmanager
    def _runner(self, notebook: Notebook, code: list[Code]) -> Iterator[tuple[Path, Any]]:
        """Make a scratch folder, and at once start the process that will outlive us to clear it."""
        try:
            with ExitStack() as leaving:
                folder = Path(tempfile.mkdtemp(prefix="checkedplay-")).resolve()
                leaving.callback(shutil.rmtree, folder, ignore_errors=True)
                own = dict.fromkeys([RECORDING, "TMPDIR", "TEMP", "TMP"], str(folder))
                log = leaving.enter_context((folder / "log.txt").open("wb"))
                runner = subprocess.Popen(
                    [sys.executable, "-P", "-m", f"{__package__}.runner", str(os.getpid())],
                    env=self._cores | self._inputs.environment(code) | own,
                    stdin=subprocess.PIPE,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )
                leaving.enter_context(runner)
                leaving.callback(runner.kill)
                leaving.callback(scratch.clean_up, folder)
                yield folder, runner
        except OSError as error:
            raise InputError(
                f"{notebook.source}: cannot be run in {tempfile.gettempdir()}: "
                f"{error.filename or 'a copy of its files'}: {error.strerror or error}"
            ) from None

    def _ask(self, folder: Path, runner: Any, notebook: Notebook, document: Any, **job: Any) -> Any:
        own, answer = (folder / "book" / notebook.source).parent, folder / "answer.json"
        scratch.fill(folder / "book", self._book.root, self._inputs.visible)
        plan = Plan(
            _in_utf8(self._book.root), notebook.store, self._library, keep=self._options.keep
        )
        plan.recompute = sorted(self._options.recompute) if job["task"] == "papermill" else []
        (folder / PLAN).write_bytes(msgspec.json.encode(plan))
        with runner.stdin:
            job |= {"folder": _in_utf8(own), "notebook": document, "timeout": self._timeout}
            runner.stdin.write(json.dumps(job).encode())
        left, next_note = self._timeout + _START_UP + 0.0, time.monotonic() + DELAY
        while left > 0:
            if answer.is_file():
                return json.loads(answer.read_bytes())
            if runner.poll() is not None or self._stopped.wait(_TICK):
                break
            if not (working := scratch.working(folder)):
                left -= _TICK
            elif time.monotonic() > next_note:
                print(f"  {notebook.source}: computing {working}", file=sys.stderr, flush=True)
                next_note = time.monotonic() + _BETWEEN_NOTES
        last_lines = (folder / "log.txt").read_text("utf-8", "replace").splitlines()[-10:]
        raise _UnfinishedError("\n    ".join([f"{job['task']} did not finish", *last_lines]))


def _document(code: list[Code]) -> nbformat.NotebookNode:
    """Make a notebook of nothing but code."""
    document = cells.parse("")
    document.cells = [nbformat.v4.new_code_cell(each.text) for each in code]
    for cell, each in zip(document.cells, code, strict=True):
        cell.metadata["tags"] = ["raises-exception"] if each.may_raise else []
    return document


def _path(name: str) -> Path:
    """Read a file's name from the kernel, which gives it in UTF-8 whatever our locale is."""
    return Path(os.fsdecode(name.encode(errors="surrogateescape")))


def _in_utf8(path: Path) -> str:
    """Name a file for the runner, which is in UTF-8 mode whatever our locale is."""
    return os.fsencode(path).decode(errors="surrogateescape")
