"""``stored``: run a slow call once, and afterwards take its value from the book.

In one of our kernels this follows the ``Plan`` in the scratch folder, and logs there how it came by
each value. Anywhere else inside a book it reads the store, and writes nothing.
"""

import inspect
import json
import os
import reprlib
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from functools import cache, partial, wraps
from importlib import metadata
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from checkedplay.errors import InputError, MissingProgramError, at
from checkedplay.experiment import workers
from checkedplay.experiment.workers import Span
from checkedplay.files import read_text, write_bytes
from checkedplay.publish.record.provenance import Tracker
from checkedplay.publish.record.recorder import RECORDING
from checkedplay.publish.store import files, opened, values
from checkedplay.publish.store.code import Library
from checkedplay.publish.store.files import Call, Outcome, Plan, Use
from checkedplay.publish.store.keys import Key

P = ParamSpec("P")
T = TypeVar("T")

PLAN, LOG, WORKING = "plan.json", "uses.jsonl", "working.txt"  # in a kernel's scratch folder


def stored(function: Callable[P, T]) -> Callable[P, T]:
    """Make a function's calls stored steps, as a decorator or as ``stored(function)(...)``.

    A call is computed again once its arguments change, or any code that it can reach, or a global
    or a file that this reads. ``accept`` commits its value, and ``check`` recomputes a sample.
    """

    @wraps(function)
    def step(*args: P.args, **kwargs: P.kwargs) -> T:
        if not (store := _store()):
            return function(*args, **kwargs)
        given: dict[Any, Any] = {**dict(enumerate(args)), **dict(sorted(kwargs.items()))}
        with suppress(ValueError):  # a built-in function has no signature
            given = dict(inspect.signature(function).bind(*args, **kwargs).arguments)
        shown = ", ".join(f"{name}={_short(value)}" for name, value in given.items())
        work = _Work(store, function, given)
        return work.value(shown, "", partial(function, *args, **kwargs))  # type: ignore[no-any-return]

    return step


def store_batches() -> None:
    """Make a stored step of each batch that ``experiment.total`` or ``batches`` plays from now on.

    A larger sample then adds to a smaller one, and any workers can play what is missing.
    """
    workers.through = _stored_batches


def _stored_batches(
    play: Callable[[int, int], T], spans: Sequence[Span], played: Callable[..., Iterator[T]]
) -> Iterator[T]:
    if not (store := _store()):
        yield from played(spans, len(spans))
        return
    work = _Work(store, play, {})
    parts = {span: "-{}-{}".format(*span) for span in spans}
    missing = dict.fromkeys(span for span in spans if not work.is_known(parts[span]))
    results = played(missing, len(missing)) if missing else iter(())
    for span in spans:
        compute = partial(next, results) if span in missing else partial(play, *span)
        yield work.value("games {} to {}".format(*span), parts[span], compute)
    next(results, None)  # which lets the workers go


class _Store:
    """The book's stored calls, as this process sees them."""

    def __init__(self, plan: Plan, copy: Path, scratch: Path | None) -> None:
        self.plan, self.copy, self.scratch = plan, copy, scratch
        self.library = Library(plan.library)
        self.files = opened.Files(copy, self.library.packages)
        self.published = files.published(Path(plan.root), plan.file)
        self.recompute = set(plan.recompute)
        self.used: dict[str, Use] = {}
        self.inner = threading.local()  # whether a step is under way, within which none is stored
        self.computed = 0
        opened.start()

    def find(self, key: str) -> Use | None:
        """Return the latest use of a call, or else what the book or an earlier run has of it."""
        if key in self.used:
            return self.used[key]
        call = self.published.get(key)
        checksum = files.checksum_of(call)
        with suppress(OSError, msgspec.MsgspecError):
            kept = msgspec.json.decode(self._unpublished(key).read_bytes(), type=Use)
            if kept.published == checksum and kept.call.is_whole and not self.changed(kept.call):
                return kept
        return Use(call, "reused", checksum) if call and call.is_whole else None

    def changed(self, call: Call) -> list[str]:
        """List the inputs of a call that are not as they were."""
        return [name for name, state in call.inputs.items() if self.files.state(name) != state]

    def note(self, use: Use) -> None:
        """Keep a use: for this run's log, for a later run, and for the cards."""
        if Tracker.active:
            Tracker.active.note_stored(use.call.key, use.call.seconds)
        if self.used.get(use.call.key) is use:
            return
        self.used[use.call.key] = use
        if self.scratch:
            line = msgspec.json.encode(use)
            if self.plan.keep and use.outcome in ("computed", "differs"):
                write_bytes(self._unpublished(use.call.key), line)
            with (self.scratch / LOG).open("ab") as log:
                log.write(line + b"\n")

    def working(self, words: str) -> None:
        """Tell the command what is being computed, or that nothing is."""
        if self.scratch:
            write_bytes(self.scratch / WORKING, words.encode())

    def _unpublished(self, key: str) -> Path:
        return Path(self.plan.root, files.UNPUBLISHED, f"{key}.json")


class _Work:
    """A function with its arguments, which may be called in several parts."""

    def __init__(self, store: _Store, function: Any, arguments: dict[Any, Any]) -> None:
        named = getattr(function, "func", function)
        self._name = getattr(named, "__qualname__", type(named).__name__)
        self._store = store
        self._filed = partial(Key, store.library, store.copy, function, arguments)
        with at(f"the stored step {self._name}"):
            self._key = self._filed()

    def is_known(self, part: str) -> bool:
        """Tell whether a part needs no computing, or only to test its stored value."""
        use = self._store.find(self._key.digest + part)
        return bool(use and not self._store.changed(use.call))

    def value(self, shown: str, part: str, compute: Callable[[], Any]) -> Any:
        """Return the value of a part, as it reads back from the store."""
        store, key = self._store, self._key.digest + part
        use, blank = store.find(key), Call(self._name, shown, Raw(), key, 0)
        changed = store.changed(use.call) if use else []
        with at(f"the stored step {blank}"):
            if not use or changed:
                why = f"{changed[0]} has changed" if changed else ""
                was = files.checksum_of(store.published.get(key))
                use = Use(self._computed(blank, compute), "computed", was, why)
            elif key in store.recompute and use.outcome == "reused":
                use = self._tested(use, blank, compute)
            store.note(use)
            return values.decode(json.loads(bytes(use.call.value)))

    def _tested(self, use: Use, blank: Call, compute: Callable[[], Any]) -> Use:
        """Recompute a stored call. If it differs, a second try tells whose fault that is."""
        try:
            fresh = self._computed(blank, compute)
        except MissingProgramError as error:
            return replace(use, outcome="unable", why=str(error))
        if _same(fresh, use.call):
            return replace(use, outcome="confirmed")
        outcome: Outcome = "differs" if _same(fresh, self._computed(blank, compute)) else "unsteady"
        why = f"stored {_gist(use.call)}, recomputed {_gist(fresh)}"
        return Use(fresh if outcome == "differs" else use.call, outcome, use.published, why)

    def _computed(self, blank: Call, compute: Callable[[], Any]) -> Call:
        store, generators = self._store, self._store.files.state(opened.GENERATORS)
        store.computed += 1
        store.working(f"stored call {store.computed:,}, {blank}")
        began, store.inner.busy = time.time(), True
        try:
            with opened.watching() as seen, redirect_stdout(sys.stderr):  # a reused one is silent
                value = compute()
        except FileNotFoundError as error:
            if str(error.filename) in seen.programs:
                raise MissingProgramError(f"it needs {error.filename}, which is absent") from None
            raise
        finally:
            store.inner.busy = False
            store.working("")
        seconds = float(f"{time.time() - began:.2g}")
        if self._filed().digest != self._key.digest:
            raise InputError(
                "it changes an argument or a global, which a stored value could not do in its "
                "place; make any generator or cache inside the step"
            )
        data = json.dumps(values.encode(value), separators=(",", ":")).encode()
        if len(data) > files.MAX_VALUE_BYTES:
            raise InputError(
                f"its value is {len(data):,} bytes as data, and the limit is "
                f"{files.MAX_VALUE_BYTES:,}; return a summary"
            )
        inputs = store.files.inputs(self._key, seen, began)
        if store.files.state(opened.GENERATORS) != generators and not self._key.seeds_generator:
            inputs[opened.GENERATORS] = generators
        return replace(
            blank, value=Raw(data), seconds=seconds, inputs=inputs, libraries=_versions(self._key)
        ).sealed()


def _store() -> _Store | None:
    """Return the store, unless this is within another step, in a worker, or outside any book."""
    store = _opened(os.getpid())
    return None if not store or getattr(store.inner, "busy", False) else store


@cache
def _opened(process: int) -> _Store | None:
    if scratch := os.environ.get(RECORDING):
        in_kernel = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
        if not (in_kernel and Path(scratch, PLAN).is_file()):
            return None
        plan = msgspec.json.decode(Path(scratch, PLAN).read_bytes(), type=Plan)
        return _Store(plan, Path(scratch, "book"), Path(scratch))
    for root in (Path.cwd(), *Path.cwd().parents):
        if (root / "_toc.yml").is_file() and (root / "_config.yml").is_file():
            text = read_text(root / "_config.yml", limit=files.MAX_FILE_BYTES)
            ours = (files.parse_yaml("_config.yml", text) or {}).get("checkedplay")
            return _Store(Plan(str(root), "", (ours or {}).get("library", [])), root, None)
    return None


def _same(first: Call, second: Call) -> bool:
    return values.same(json.loads(bytes(first.value)), json.loads(bytes(second.value)))


def _gist(call: Call) -> str:
    return _short(values.decode(json.loads(bytes(call.value))))


def _short(value: object) -> str:
    """Show a value on a part of a line, and alike on every run."""
    shown = " ".join(reprlib.repr(value).split())
    return type(value).__name__ if " at 0x" in repr(value)[:500] or "0x" in shown else shown[:60]


def _versions(key: Key) -> dict[str, str]:
    outside = key.outside - {"checkedplay"}
    names = {name for package in outside for name in _distributions().get(package, ())}
    return {name: metadata.version(name) for name in sorted(names)}


_distributions = cache(metadata.packages_distributions)
