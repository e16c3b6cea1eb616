"""run, challenge and diff: the same comparison, asked three other ways."""

import json
import os
import subprocess

import pytest

from checkedplay.publish.check.comparison import within_noise
from checkedplay.publish.record.entries import Reading
from checkedplay.publish.run import parameters

SOURCE = "notebooks/dice/sums.py"


@pytest.mark.slow
def test_a_what_if_says_what_survives_and_publishes_nothing(book, cli, tmp_path):
    before, out = book.published(), tmp_path / "out"
    changes = ("-p", "sides", 8, "-p", "prize", "-3", "-p", "seed", 4)
    outcome = cli("run", SOURCE, *changes, "--out", out, "--json")
    assert (outcome.code, book.published()) == (0, before)
    holds = {each["id"]: each["holds"] for each in outcome.json["conclusions"]}
    assert holds == {"dice.often": False, "dice.rare": True, "dice.seven": False}
    moved = {
        r["id"]: (r["published"], r["computed"], r["within_noise"]) for r in outcome.json["results"]
    }
    assert moved["dice.throws"] == (36, 64, False)
    assert moved["dice.sampled"] == (0.17, 0.16, True)

    assert sorted(os.listdir(out)) == ["report.html", "sums.ipynb", "sums.json", "ways.svg"]
    report, notebook, results = (
        (out / name).read_text(encoding="utf-8")
        for name in ("report.html", "sums.ipynb", "sums.json")
    )
    assert json.loads(results)["results"]["dice.prize"]["value"] == -3
    for top in (
        report.partition("<details")[0],
        "".join(json.loads(notebook)["cells"][0]["source"]),
    ):
        assert "This is a what-if" in top
        assert "sides = 8 (published: 6)" in top
    assert "17% (11% to 26%) → 16% (10% to 24%); within noise" in report
    assert "<del>36</del> <ins>64</ins>" in report
    assert report.count("<img") == notebook.count("iVBORw0KGgo") == 2
    assert notebook.count("No longer holds:") == 2  # in the prose, and in the caption
    assert ">64</span> throws" in notebook
    assert "corrected" not in report + notebook + results
    assert "since its source was not asked your question" in report

    (out / "sums.ipynb").write_text("my notes", encoding="utf-8")
    assert cli("run", SOURCE, "-p", "sides", 0, "--out", out).code == 1
    assert sorted(os.listdir(out)) == ["report.html", "sums.ipynb"]
    assert cli("run", SOURCE, "--out", out).code == 0
    assert (out / "sums.ipynb.1.bak").read_text(encoding="utf-8") == "my notes"


@pytest.mark.slow
def test_a_larger_sample_asks_the_same_question(book, cli):
    book.add_notebook(
        "sample",
        'pass\n\n# %% tags=["parameters"]\nthrows = 100\nfaces = 4\n\n# %%\n'
        "from checkedplay.experiment import *\nfrom checkedplay.publish import Record\n"
        "record, ones = Record('dice'), proportion(throws // faces + 1, throws, seed=1)\n"
        "record.model('ones', ones, '.1%')\n"
        "record.support('few', 'Ones', 'Rare', '{ones}', holds=below(ones, 0.5))",
    )
    assert cli("accept").code == 0
    for change, verdict in [(("throws", 1000), "supported"), (("faces", 5), "not-judged")]:
        assert cli("run", "notebooks/dice/sample.py", "-p", *change).code == 0
        assert f'"verdict": "{verdict}"' in book.read("_build/what-if/sample.json")


def test_parameters_are_written_where_their_defaults_stood():
    source = (
        '# %% tags=["parameters"]\nimport math\nodds = {\n    2: 0.5,\n}  # é\nn: int = 1\nm = n\n'
    )
    assert parameters.defaults(source) == {"odds": {2: 0.5}, "n": 1}
    values = parameters.convert(
        [("odds", "{2: 0.25}"), ("n", "7,000")], parameters.defaults(source), ""
    )
    changed, names = parameters.with_values(source, values), {}
    exec(changed, names)
    assert (names["odds"], names["m"], changed.count("\n")) == ({2: 0.25}, 7000, source.count("\n"))


@pytest.mark.parametrize(("gap", "within"), [(4.9, True), (5.1, False)])
def test_noise_is_the_margin_of_a_difference(gap, within):
    first = Reading(value=0, text="", low=-9, high=3, count=9)
    second = Reading(value=gap, text="", low=gap - 4, high=99, count=9)
    assert within_noise(first, second) is within_noise(second, first) is within


@pytest.mark.slow
def test_a_challenge_tallies_each_conclusion_on_seeds_that_nobody_chose(book, cli):
    book.edit(SOURCE, "best > 1 / 7", "seed == 3")
    book.edit(SOURCE, "below(sample, 0.5)", "below(sample, 0.2)")
    book.add_notebook("exact", "raise RuntimeError('it has no seed, so it is not run')")
    before = book.published()
    outcome = cli("challenge", "--seeds", 2, "--json")
    assert (outcome.code, book.published()) == (1, before)
    tallies = {
        each["id"]: (each["held"], each["undecided"], each["failed"]) for each in outcome.json
    }
    assert tallies == {"dice.often": (0, 0, 2), "dice.rare": (0, 2, 0)}  # and not the exact one
    assert len(set(outcome.json[0]["seeds"]["failed"])) == 2


@pytest.mark.slow
def test_a_conclusion_that_no_fresh_seed_decides_fails_its_challenge(book, cli):
    book.edit(SOURCE, "best > 1 / 7", "True if seed == 3 else None")
    outcome = cli("challenge", "--seeds", 1)
    assert outcome.code == 1
    assert "Failed: 0. Never decided: 1. Exact, and so not counted: 1." in outcome.out


def git(folder, *arguments):
    identity = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def test_a_diff_shows_what_a_reader_would_see_and_executes_nothing(book, cli):
    assert "is not in a git repository" in cli("diff").err
    git(book.root.parent, "init")  # the book is a folder within the repository
    git(book.root, "commit", "--allow-empty", "-m", "Before the book")
    git(book.root, "add", "--", ".", ":(exclude)_build")
    git(book.root, "commit", "-m", "Publish")
    assert "Nothing differs." in cli("diff").out
    assert "dice.ways: is new" in cli("diff", "HEAD~").out
    outcome = cli("diff", "nonsense")
    assert (outcome.code, "git knows no revision 'nonsense'" in outcome.err) == (2, True)

    results = "book/results/dice/sums.json"
    book.edit(SOURCE, "sides = 6", "raise RuntimeError")
    book.edit("book/index.md", ">36</span> throws", ">64</span> &lt;b&gt;throws")
    book.edit(results, '"reproduced"', '"corrected"')
    book.edit(results, '"holds": true', '"holds": null')
    book.edit("book/figures/dice/ways.svg", "stroke: #1c6bb5", "stroke: #ff0000")
    outcome = cli("diff", "--out", "changes")
    assert outcome.code == 0
    page, summary = book.read("changes/report.html"), book.read("changes/summary.md")
    assert "There are <del>36 throws.</del> <ins>64 &lt;b&gt;throws.</ins>" in page
    assert page.count('src="data:image/svg+xml') == page.count("src=") == 2
    assert "There are ~~36 throws.~~ **64 \\<b>throws.**" in summary
    assert "dice.rare: true -> undecided: The sample is under a half." in summary
    assert 'dice.best: verdict: "reproduced" -> "corrected"' in summary
    assert len(summary) < 2000


@pytest.fixture
def committed(book):
    book.write(".gitattributes", "book export-ignore\n")
    book.write("book/references.bib", "@misc{doe, year={2001}}\n")
    git(book.root, "init")
    git(book.root, "add", "--", ".", ":(exclude)_build")
    git(book.root, "commit", "-m", "Publish")
    return book


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (SOURCE, "Two dice", "Three dice"),
        (SOURCE, "is a formula", "is no formula"),
        (SOURCE, ">1620<", ">1621<"),
        (SOURCE, "prize = 2.5", "prize = 2.50"),
        ("_config.yml", "Checked Play", "Checked Work"),
        ("_toc.yml", "book/claims", "book/claims\n    title: Verdicts"),
        ("book/references.bib", "2001", "2002"),
    ],
)
def test_a_diff_sees_every_change_that_a_reader_would(committed, cli, path, old, new):
    assert cli("diff", "--json").json["changes"] == []
    committed.edit(path, old, new)
    (change,) = cli("diff", "--json").json["changes"]
    assert change["place"].startswith(f"{path}:")
    assert new.split()[-1].strip("<>") in change["sentence"]


def test_a_diff_knows_a_renamed_chapter_and_a_checkout_that_failed(committed, cli):
    for path in (
        "notebooks/dice/sums.py",
        "notebooks/dice/sums.ipynb",
        "book/results/dice/sums.json",
    ):
        (committed.root / path).rename(committed.root / path.replace("sums", "totals"))
    committed.edit("_toc.yml", "sums", "totals")
    changes = [(each["place"], each["what"]) for each in cli("diff", "--json").json["changes"]]
    assert changes == [("notebooks/dice/totals.py", f"was {SOURCE}"), ("_toc.yml:4", "has changed")]

    blob = subprocess.check_output(["git", "rev-parse", "HEAD:README.md"], text=True).strip()
    (committed.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    outcome = cli("diff")
    assert (outcome.code, "git cannot read the book at HEAD" in outcome.err) == (2, True)
