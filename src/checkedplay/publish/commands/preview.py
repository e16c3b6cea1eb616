"""``preview``: show the book as its files stand, and again whenever one is saved.

A page is shown first and judged afterwards, and notebooks run meanwhile, so that words appear at
once. Nothing is written but a temporary folder and the cache of executions.
"""

import gc
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import watchfiles

from checkedplay.errors import InputError
from checkedplay.publish.book import transaction
from checkedplay.publish.book.layout import Book, is_ignored
from checkedplay.publish.book.snapshot import Snapshot
from checkedplay.publish.check.report import Finding, Kind, Report
from checkedplay.publish.commands.review import Review, advice
from checkedplay.publish.run.background import Background
from checkedplay.publish.site.rendering import Rendering
from checkedplay.publish.site.server import Draft

_TICK = 50  # milliseconds that the watcher waits for a save to end, or for other news


def preview(book: Book, port: int) -> None:
    """Serve the draft until interrupted."""
    gc.set_threshold(200_000)  # a whole book is in memory, and is slow to search for garbage
    with ExitStack() as leaving:
        folder = Path(leaving.enter_context(tempfile.TemporaryDirectory(prefix="checkedplay-")))
        rendering = leaving.enter_context(Rendering(book, folder))
        draft, finished = Draft(rendering.site), threading.Event()
        server = leaving.enter_context(draft.server(port))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        leaving.callback(server.shutdown)
        background = Background(book, finished.set)
        leaving.callback(background.stop)
        print(f"Previewing at http://127.0.0.1:{server.server_port}/ until Ctrl-C", flush=True)

        steps = _steps(book, rendering, draft, background)
        for saved in _saves(book):
            if saved or finished.is_set():
                finished.clear()
                steps = _steps(book, rendering, draft, background)
            try:
                next(steps, None)
            except (InputError, OSError) as error:  # a file may vanish as an editor saves it
                unread = Finding(Kind.FAULT, "", what=str(error))
                draft.show(Report("This page is out of date until this is mended:", [unread]))


def _saves(book: Book) -> Iterator[set[Path]]:
    """Yield the files that were saved since the last time, even if there are none."""
    packages = filter(None, map(find_spec, book.settings().checkedplay.library))
    library = (Path(p) for each in packages for p in each.submodule_search_locations or ())
    roots = [book.root, *(each for each in library if not each.is_relative_to(book.root))]

    def matters(_: object, name: str) -> bool:
        path = Path(name)
        within = (path.relative_to(root) for root in roots if path.is_relative_to(root))
        return not any(is_ignored(part) for each in within for part in each.parts)

    try:
        for changes in watchfiles.watch(
            *roots,
            watch_filter=matters,
            debounce=4 * _TICK,
            step=_TICK // 2,
            rust_timeout=_TICK,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            yield {Path(name) for _, name in changes}
    except OSError as error:
        raise InputError(f"{book.root}: cannot be watched: {error}") from None


def _steps(
    book: Book, rendering: Rendering, draft: Draft, background: Background
) -> Iterator[None]:
    """Bring the draft up to date, pausing wherever a newer save may take over."""
    with transaction.locked(book):
        published = Snapshot.read(book)
    sources = {notebook: pair.source for notebook, pair in published.pairs.items()}
    edited = [notebook for notebook, pair in published.pairs.items() if pair.has_new_code]
    for refresh in (False, True):  # the words first, and then any execution that was cached
        if refresh:
            background.refresh(sources, edited)
        executions, chapters = background.known(sources)
        rendering.update(published.updated(*chapters), draft.changing)
        yield
    running = [notebook for notebook in sources if notebook not in executions]
    review = Review(book, published, executions, [each for each in running if each in edited])
    draft.show(
        _report(
            review.findings(rendering.faults()) + review.unstored, [each.source for each in running]
        )
    )


def _report(findings: list[Finding], running: list[str]) -> Report:
    drift = sum(finding.drift for finding in findings)
    counts = {"To mend": len(findings) - drift, "Drift, for accept to publish": drift}
    state = [f"{name}: {count:,}." for name, count in counts.items() if count]
    if running:
        state.append(
            f"Running {running[0]}" + (f" and {len(running) - 1} more" if running[1:] else "")
        )
    return Report(
        " ".join(state) or "No drift and no errors.",
        sorted(findings, key=lambda each: (each.drift, list(Kind).index(each.kind))),
        wording="published {}, computed {}",
        advice=advice(findings),
    )
