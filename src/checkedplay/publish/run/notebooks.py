"""Execute the notebooks that are stale, several at once, and part their records from the rest."""

import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import msgspec
from joblib import cpu_count

from checkedplay.progress import progress
from checkedplay.publish.book import cache, cells, outputs
from checkedplay.publish.book.layout import Book, Notebook
from checkedplay.publish.book.snapshot import Chapter
from checkedplay.publish.record.entries import KINDS, MIME_TYPE, Line
from checkedplay.publish.run import parameters
from checkedplay.publish.run.failures import Failure
from checkedplay.publish.run.inputs import Inputs
from checkedplay.publish.run.kernels import Kernels, Options, Run
from checkedplay.publish.store.files import Use, checksum_of


@dataclass(frozen=True)
class Execution:
    """What one run of a notebook would publish, as far as it got, and why it may not."""

    chapter: Chapter
    failure: Failure | None
    faults: list[Failure]
    repeats: bool  # as far as is known
    uses: list[Use]  # of stored calls


def execute(
    book: Book, sources: Mapping[Notebook, str], options: Options, *, afresh: bool = False
) -> dict[Notebook, Execution]:
    """Execute the notebooks that are stale; or, ``afresh``, all of them, and again under nbval."""
    inputs = Inputs(book)
    runs = {} if afresh else {n: cached(book, inputs, n, source) for n, source in sources.items()}
    stale = [(each, source) for each, source in sources.items() if not runs.get(each)]
    print(f"Executing {len(stale)} of {len(sources)} notebooks", file=sys.stderr, flush=True)
    fresh = _execute_all(book, stale, options, nbval=afresh, keep=True)
    runs |= zip((notebook for notebook, _ in stale), fresh, strict=True)
    return {n: execution(n, sources[n], run) for n, run in sorted(runs.items()) if run}


def try_out(
    book: Book, sources: Sequence[tuple[Notebook, str]], options: Options
) -> list[Execution]:
    """Execute variants of notebooks, and cache nothing of them."""
    runs = _execute_all(book, sources, options, nbval=False, keep=False)
    return [execution(*variant, run) for variant, run in zip(sources, runs, strict=True)]


def cached(book: Book, inputs: Inputs, notebook: Notebook, source: str) -> Run | None:
    """Return a notebook's last run, unless it failed or is stale."""
    run = cache.load(book, notebook.source, Run)
    if not (run and run.reusable and run.key == inputs.key(cells.code_of(source), run.used)):
        return None
    stored = ((checksum_of(inputs.stored.get(use.call.key)), use) for use in run.uses)
    return run if all(now in (use.published, use.call.checksum) for now, use in stored) else None


def execution(notebook: Notebook, source: str, run: Run) -> Execution:
    """Take the records out of the outputs of each code cell."""
    chapter, faults = Chapter(notebook, source, [], complete=not run.failure), list(run.unsteady)
    for number, raw in enumerate(run.outputs, start=1):
        shown = []
        for output in raw:
            if not (message := output.get("data", {}).get(MIME_TYPE)):
                shown.append(output)
                continue
            kind, key = message["kind"], message["key"]
            fields = message["entry"] | {"cell": number, "origin": output["metadata"].get("origin")}
            entry = msgspec.convert(fields, KINDS[kind])
            if key in chapter.records[kind]:
                line = entry.origin.recorded if entry.origin else (number, 1)
                faults.append(Failure(f"{key}: the name is used twice", Line(*line)))
            if gone := message["replaces"]:
                del chapter.records.figures[gone], chapter.pictures[gone]
                shown = [each for each in shown if outputs.recorded_as(each, "figures") != gone]
            chapter.records[kind][key] = entry
            if message["svg"]:
                chapter.pictures[key] = message["svg"]
        chapter.outputs.append(outputs.settled(shown, number))
    chapter.stored.update((use.call.key, use.call) for use in run.uses)
    return Execution(chapter, run.failure, faults, not run.unsteady, run.uses)


def _execute_all(
    book: Book,
    sources: Sequence[tuple[Notebook, str]],
    options: Options,
    *,
    nbval: bool,
    keep: bool,
) -> list[Run]:
    if not sources:
        return []
    jobs = min(options.jobs or cpu_count(), len(sources))
    cores = max(1, cpu_count() // jobs)
    kernels = Kernels(book, Inputs(book), options, cores_each=cores)

    def execute_one(notebook: Notebook, source: str) -> Run:
        run = kernels.execute(notebook, cells.code_of(source), nbval=nbval)
        if keep:
            cache.save(book, notebook.source, run)
        advance(1)
        return run

    quick = ["workers" not in parameters.defaults(source) for _, source in sources]
    with progress("Notebooks", len(sources)) as advance, ThreadPoolExecutor(jobs) as pool:
        try:
            order = sorted(range(len(sources)), key=quick.__getitem__)  # the long ones first
            running = {place: pool.submit(execute_one, *sources[place]) for place in order}
            return [running[place].result() for place in sorted(running)]
        finally:
            kernels.stop()
            pool.shutdown(cancel_futures=True)
