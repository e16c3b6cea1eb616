"""``challenge``: rerun the sampled chapters on fresh seeds, and tally each conclusion."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from checkedplay.publish.book import transaction
from checkedplay.publish.book.document import Place
from checkedplay.publish.book.layout import Book
from checkedplay.publish.book.sentences import Statement
from checkedplay.publish.book.snapshot import Chapter, Snapshot
from checkedplay.publish.check import faults
from checkedplay.publish.check.report import Change, Finding, Kind, Report
from checkedplay.publish.check.values import quoted
from checkedplay.publish.run import parameters
from checkedplay.publish.run.kernels import Options
from checkedplay.publish.run.notebooks import Execution, try_out
from checkedplay.publish.run.sampling import forecast

FRESH_SEEDS = range(10**6, 2**31)  # far from any that an author tuned on

_OUTCOMES = {"held": True, "undecided": None, "failed": False}
_ADVICE = (
    "`checkedplay run NOTEBOOK -p seed N` repeats any of these runs. A conclusion that fails, or "
    "that fresh seeds cannot decide, needs a weaker sentence or a larger sample."
)


class Tally(NamedTuple):
    """How one conclusion fared."""

    key: str
    seeds: dict[str, list[int]]  # by outcome
    stated: Statement
    exact: bool  # it held, and no seed had a part in that

    @property
    def survived(self) -> bool:
        """Whether some seed bore it out, and none refuted it."""
        return bool(self.seeds["held"]) and not self.seeds["failed"]

    def as_data(self) -> dict[str, Any]:
        """Describe it for a program."""
        counts = {name: len(seeds) for name, seeds in self.seeds.items()}
        words = {"sentence": self.stated.words, "place": str(self.stated.place)}
        return {"id": self.key, **counts, "seeds": self.seeds, **words}

    def as_finding(self) -> Finding:
        """Describe it for a person."""
        counts = ", ".join(f"{name} {len(seeds)}" for name, seeds in self.seeds.items())
        place = str(self.stated.place)
        if missed := self.seeds["failed"] + self.seeds["undecided"]:
            what = f"{counts}; see seed {_listed(missed)}"
            return Finding(Kind.CONCLUSION, place, self.key, what, (), self.stated.sentence)
        return Finding(Kind.HELD, place, self.key, counts)


def challenge(book: Book, targets: Sequence[str], count: int, options: Options) -> Report:
    """Execute each chapter that has a ``seed`` parameter with ``count`` seeds that nobody chose."""
    with transaction.locked(book):
        chosen, published = book.select(targets), Snapshot.read(book)
    chapters = [published.chapters[notebook] for notebook in chosen]
    sampled = [c for c in chapters if type(parameters.defaults(c.source).get("seed")) is int]
    seeds = random.SystemRandom().sample(FRESH_SEEDS, count)
    variants = [
        (c.notebook, parameters.with_values(c.source, {"seed": s})) for c in sampled for s in seeds
    ]
    forecast([call for each in sampled for call in each.stored.values()], times=count)
    executed = iter(try_out(book, variants, replace(options, keep=False)))

    every: list[Tally] = []
    findings: list[Finding] = []
    for chapter in sampled:
        runs = {seed: next(executed) for seed in seeds}
        every += _tallies(published, chapter, runs)
        findings += _upsets(chapter, runs)
    tallies = [each for each in every if not each.exact]
    findings += [each.as_finding() for each in tallies]
    notes = [
        f"{chapter.notebook.source} has sampled results but no parameter `seed`, and was not tried."
        for chapter in chapters
        if chapter not in sampled and any(each.count for each in chapter.records.results.values())
    ]
    counts = {
        "Conclusions that depend on the seed": len(tallies),
        "Held on every seed": sum(len(each.seeds["held"]) == count for each in tallies),
        "Failed": sum(bool(each.seeds["failed"]) for each in tallies),
        "Never decided": sum(len(each.seeds["undecided"]) == count for each in tallies),
        "Exact, and so not counted": len(every) - len(tallies),
    }
    return Report(
        "The challenge",
        findings,
        failed=not all(t.survived for t in tallies) or Kind.FAILURE in (f.kind for f in findings),
        preface=[f"Chapters with a seed: {len(sampled)}. Fresh seeds: {_listed(seeds)}."],
        advice=[_ADVICE] if any(each.kind is not Kind.HELD for each in findings) else [],
        notes=[*notes, " ".join(f"{name}: {number}." for name, number in counts.items())],
        data=[each.as_data() for each in tallies],
    )


def _tallies(
    published: Snapshot, chapter: Chapter, runs: Mapping[int, Execution]
) -> Iterator[Tally]:
    """Count the outcomes of each conclusion. What is neither shown nor false is undecided."""
    found = {seed: run.chapter.records.conclusions for seed, run in runs.items()}
    for key in dict.fromkeys(
        [*chapter.records.conclusions, *(k for c in found.values() for k in c)]
    ):
        states = {seed: each[key].state for seed, each in found.items() if key in each}
        holds = {seed: {"true": True, "false": False}.get(states.get(seed, "")) for seed in runs}
        seeds = {name: [s for s in runs if holds[s] is state] for name, state in _OUTCOMES.items()}
        origins = (each[key].origin for each in found.values())
        exact = all(holds.values()) and all(each and each.made != "chance" for each in origins)
        unstated = Statement("", "", Place(chapter.notebook.source, 0), [])
        yield Tally(key, seeds, [*published.statements.get(key, []), unstated][0], exact)


def _upsets(chapter: Chapter, runs: Mapping[int, Execution]) -> Iterator[Finding]:
    """Report each run that failed, and each verdict that came out otherwise."""
    for seed, run in runs.items():
        for key, now in run.chapter.records.claims.items():
            if (was := chapter.records.claims.get(key)) and was.verdict != now.verdict:
                change = Change("verdict", quoted(was.verdict), quoted(now.verdict))
                place = str(chapter.place_of(now))
                yield Finding(Kind.VERDICT, place, key, f"on seed {seed}", (change,))
        for each in faults.of_execution(run, chapter):
            yield replace(each, what=f"on seed {seed}: {each.what}")


def _listed(seeds: list[int]) -> str:
    return ", ".join(map(str, seeds))
