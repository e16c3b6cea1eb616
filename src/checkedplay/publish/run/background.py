"""Keep every chapter executed while its files change, without making anybody wait."""

from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from joblib import cpu_count

from checkedplay.errors import InputError
from checkedplay.publish.book import cache, cells
from checkedplay.publish.book.cells import Code
from checkedplay.publish.book.layout import Book, Notebook
from checkedplay.publish.book.snapshot import Chapter
from checkedplay.publish.run.failures import Failure
from checkedplay.publish.run.inputs import Inputs
from checkedplay.publish.run.kernels import Kernels, Options, Run
from checkedplay.publish.run.notebooks import Execution, cached, execution


@dataclass
class _Job:
    code: list[Code]
    run: Run | None = None
    execution: Execution | None = None
    kernels: Kernels | None = None
    future: Future[None] | None = None

    def stop(self) -> None:
        if self.kernels and self.future:
            self.future.cancel()
            self.kernels.stop()


class Background:
    """The latest execution of each chapter. ``finished`` is called, on any thread, as one ends."""

    def __init__(self, book: Book, finished: Callable[[], None]) -> None:
        self._book = book
        self._finished = finished
        self._jobs: dict[Notebook, _Job] = {}
        self._latest: dict[Notebook, Chapter] = {}
        self._edited = ThreadPoolExecutor(cpu_count())  # these do not queue behind the others
        self._others = ThreadPoolExecutor(max(1, cpu_count() - 1))

    def known(
        self, sources: Mapping[Notebook, str]
    ) -> tuple[dict[Notebook, Execution], list[Chapter]]:
        """Return what the code of these sources gave, where it has run; and the chapters to show.

        Until new code has run, its cells keep their last outputs. A figure that vanished meanwhile
        would renumber the book, which takes longer than the run.
        """
        executions, chapters = {}, []
        for notebook, source in sources.items():
            code, job = cells.code_of(source), self._jobs.get(notebook)
            if job and job.execution and job.code == code:
                executions[notebook], self._latest[notebook] = job.execution, job.execution.chapter
            latest = self._latest.get(notebook)
            if latest and len(cells.code_of(latest.source)) == len(code):
                chapters.append(latest)
        return executions, chapters

    def refresh(self, sources: Mapping[Notebook, str], edited: Collection[Notebook]) -> None:
        """Start whatever is stale. A run that failed is stale once anything that it tried is."""
        inputs = Inputs(self._book)
        for notebook in self._jobs.keys() - sources.keys():
            self._jobs.pop(notebook).stop()
        for notebook, source in sources.items():
            code, job = cells.code_of(source), self._jobs.get(notebook)
            if job and job.code == code:
                if not job.run or job.run.key == inputs.key(code, job.run.used):
                    continue
            elif job:
                job.stop()
            job = self._jobs[notebook] = _Job(code, cached(self._book, inputs, notebook, source))
            if job.run:
                job.execution = execution(notebook, source, job.run)
            else:
                job.kernels = Kernels(self._book, inputs, Options(), cores_each=1)
                pool = self._edited if notebook in edited else self._others
                job.future = pool.submit(self._execute, job, job.kernels, notebook, source)

    def stop(self) -> None:
        """End every execution."""
        for job in self._jobs.values():
            job.stop()
        self._edited.shutdown()
        self._others.shutdown()

    def _execute(self, job: _Job, kernels: Kernels, notebook: Notebook, source: str) -> None:
        try:
            run = kernels.execute(notebook, job.code, nbval=False)
            if self._jobs.get(notebook) is job and run.reusable:
                cache.save(self._book, notebook.source, run)
        except (InputError, OSError) as error:  # as when a file vanishes while it is copied
            run = Run(failure=Failure(str(error)))
            run.used.inside = [notebook.source.rpartition("/")[0], notebook.source]
            run.key = Inputs(self._book).key(job.code, run.used)
        job.execution, job.run = execution(notebook, source, run), run
        self._finished()
