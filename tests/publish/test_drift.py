"""Tamper with the book in each way that matters, and see the check say so.

Most of these run `build`, which makes the same comparison as `check` on a remembered execution.
"""

import hashlib
import json
import os
import re

import pytest
from bs4 import BeautifulSoup

SOURCE, STORED = "notebooks/dice/sums.py", "notebooks/dice/sums.ipynb"
RESULTS, PICTURE = "book/results/dice/sums.json", "book/figures/dice/ways.svg"
WARNING = '{"output_type": "stream", "name": "stderr", "text": "sums: 12"}'
ADVICE = "publish them with `checkedplay accept`"


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        (
            RESULTS,
            '"value": 36',
            '"value": 37',
            "dice.throws: its value: published 37, computed 36",
        ),
        (RESULTS, '"value": 2.5', '"value": 2.50001', "published 2.50001, computed 2.5"),
        (RESULTS, '"Model"', '"Rule"', 'dice.prize: its label: published "Rule", computed "Model"'),
        (RESULTS, '"reproduced"', '"corrected"', 'dice.best: verdict: published "corrected"'),
        (RESULTS, "best > 1 / 7", "True", 'dice.often: its condition: published "True"'),
        (RESULTS, '"dice.throws": {', '"dice.tosses": {', "dice.throws: is new, and reads 36"),
        (RESULTS, '"version": 3', '"version": 4', "is not a results file of version 1 to 3"),
        (RESULTS, '"tables": {', '"tables": [', "is not valid JSON"),
        (RESULTS, '"alt": ', '"other": ', "dice.ways: Object contains unknown field `other`"),
        (RESULTS, '"text": "36"', '"text": null', "dice.throws: Expected `str`, got `null`"),
        (RESULTS, '"Line2D": [', '"Line2D": [7, ', "dice.ways: Expected `array` of length 2"),
        (RESULTS, '["2","1"]', '["2","9"]', 'row "2", column "Ways": published "9", computed "1"'),
        (STORED, '"outputs": []', f'"outputs": [{WARNING}]', "holds text from standard error"),
        (PICTURE, "L 360 144", "L 360 143", "dice.ways: was edited by hand"),
        (STORED, "sums: 11", "sums: 12", 'published "sums: 12'),
        (STORED, ">reproduced<", ">corrected<", 'published "corrected", computed "reproduced"'),
        (STORED, "iVBORw0KGgo", "iVBORw0KGgp", "dice.ways: the image was edited by hand"),
        (STORED, '"cells": [', '"shells": [', "is not a notebook"),
        (SOURCE, ">16.7%<", ">16.6%<", '4: dice.best: published "16.6%", computed "16.7%"'),
        ("README.md", ">17%<", ">18%<", '3: dice.sampled: published "18%"'),
        ("README.md", "11% to", "12% to", "dice.sampled:interval: published"),
    ],
)
def test_an_edit_is_caught(book, cli, path, old, new, message):
    book.edit(path, old, new)
    outcome = cli("build")
    lines = outcome.out.splitlines()
    assert outcome.code == 1
    assert any(line.startswith((path, SOURCE)) and message in line for line in lines), outcome.out
    assert ADVICE in outcome.out
    assert not (book.root / "_build/html").exists()


@pytest.mark.parametrize("path", [RESULTS, PICTURE, STORED])
def test_a_missing_file_is_caught(book, cli, path):
    (book.root / path).unlink()
    assert re.search(f"^{path}: .*is missing", cli("build").out, re.MULTILINE)


def test_a_figure_edited_along_with_its_hash_is_caught(book, cli):
    before = hashlib.sha256(book.read(PICTURE).encode()).hexdigest()
    book.edit(PICTURE, "stroke: #1c6bb5", "stroke: #ff0000")
    book.edit(RESULTS, before, hashlib.sha256(book.read(PICTURE).encode()).hexdigest())
    assert "dice.ways: something in its picture has another colour" in cli("build").out
    book.write(RESULTS, re.sub(r'("Line2D": \[-?)', r"\g<1>9", book.read(RESULTS)))
    assert "dice.ways: the numbers behind its lines have changed" in cli("build").out


@pytest.mark.slow
def test_check_reports_everything_at_once_with_what_a_reader_sees_first(book, cli, root):
    book.edit(SOURCE, "sides = 6", "sides = 8")
    book.edit(SOURCE, "The rarest sums", "The 13 rarest sums")
    book.edit(SOURCE, "axes.plot(", "record.rule('ways', 1); axes.plot(")
    book.edit(SOURCE, "below(sample, 0.5)", "below(sample, 0.2)")
    book.write(SOURCE, book.read(SOURCE) + 'record.conclude("spare", best > 0)\n')
    book.edit("README.md", "# Dice", '# Dice <span data-conclusion="dice.fair">are fair</span>')
    before = book.published()
    outcome = cli("check")
    assert outcome.code == 1
    figure = book.place(SOURCE, "record.figure(")
    in_order = [
        f"{SOURCE}:7: dice.often: is false: best > 1 / 7; dice.best = 12.5%\n"
        '    "So the best sum comes up more than once in seven throws."',
        "README.md:4: dice.often: is false: best > 1 / 7; dice.best = 12.5%\n"
        '    "One sum is common."',
        f"{SOURCE}:8: dice.rare: is undecided: below(sample, 0.2); dice.sampled = 17% (11% to 26%)",
        f"{figure}: dice.seven: is false",
        'dice.best: verdict: published "reproduced", computed "corrected"',
        'book/index.md:3: dice.throws: published "36", computed "64"\n    "There are 64 throws."',
        f"{figure}: dice.ways: the numbers behind the limits of its axes and its lines",
        "README.md:1: dice.fair: is marked as a conclusion, but never recorded",
        "dice.spare: is recorded, but no sentence is marked",
        "dice.ways: the name is used twice",
        "dice.few: the numeral 13 in its caption has no mark",
        "dice.throws: published 36, computed 64",
    ]
    places = [outcome.out.find(message) for message in in_order]
    assert min(places) >= 0, f"{in_order[places.index(-1)]} is not in\n{outcome.out}"
    assert places == sorted(places)
    manual = (root / "book/manual/drift.md").read_text(encoding="utf-8")
    shown = re.findall(r'(?m)^\S+:\d+: .*\n    ".*"$', manual)
    assert shown
    assert all(finding in outcome.out for finding in shown)
    assert "accept" not in outcome.out
    assert "Conclusions (4)" in outcome.out  # one is new, and one is stated twice
    report = book.read("_build/drift/report.html")
    assert report.count("<img") == 2
    assert "needs a weaker sentence or a larger sample" in report
    assert book.published() == before


@pytest.mark.slow
def test_accept_will_not_publish_a_conclusion_that_is_not_true(book, cli):
    book.edit(SOURCE, "best > 1 / 7", "best and None")
    before = book.published()
    outcome = cli("accept")
    assert (outcome.code, book.published()) == (1, before)
    assert "dice.often: is undecided" in outcome.out


@pytest.mark.slow
def test_check_passes_on_float_noise_windows_line_endings_and_an_ascii_locale(book):
    book.edit(RESULTS, '"value": 0.166666666667', '"value": 0.166666666668')
    book.write(RESULTS, re.sub(r'("Line2D": \[[-\d.]+\.\d{7})', r"\g<1>9", book.read(RESULTS)))
    for path, content in book.published().items():
        (book.root / path).write_bytes(content.replace(b"\n", b"\r\n"))
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    with book.start("check", env=os.environ | ascii_only) as check:
        assert check.stdout.read().strip() == b"No drift."
    assert check.returncode == 0


@pytest.mark.slow
def test_a_control_must_fail_and_a_false_premise_is_no_falsehood(book, cli):
    control = 'best > 1 / 7, premise=sides == 6, control=("A die of {=20} sides", {} > 1 / 7)'
    book.edit(SOURCE, "best > 1 / 7", control.replace("{}", "best"))
    said = cli("accept").out
    assert "dice.often: is not shown, since the same test must fail for its control" in said
    book.edit(SOURCE, 'sides", best', 'sides", best / 4')
    assert cli("accept").code == 0
    controls = [each["control"] for each in cli("conclusions", "--json").json]
    assert controls == ["A die of 20 sides", None, None]
    outcome = cli("run", SOURCE, "-p", "sides", 8)
    assert "dice.often: does not apply, since its premise is false: sides == 6" in outcome.out
    assert "dice.often: is false" not in outcome.out


def test_claims_and_conclusions_are_listed(book, cli):
    (claim,) = cli("claims", "--json").json
    assert (claim["id"], claim["verdict"], claim["published"]) == ("dice.best", "reproduced", 0.167)
    assert claim["computed"] == pytest.approx(1 / 6)
    assert json.loads(book.read(RESULTS))["version"] == 3
    assert "Verdicts: 1 reproduced" in cli("claims").out
    listed = cli("conclusions", "--json").json
    assert [
        (c["id"], c["sentence"], c["holds"], c["notebook"], c["rests_on"]) for c in listed[1:]
    ] == [
        ("dice.rare", "The sample is under a half.", True, SOURCE, ["dice.sampled"]),
        ("dice.seven", "It is at seven.", True, SOURCE, ["dice.throws"]),
    ]
    assert "Conclusions that hold: 3 of 3" in cli("conclusions").out


def test_a_changed_table_is_shown_whole_with_its_changed_cells_marked(book, cli):
    book.edit(RESULTS, '["2","1"]', '["1","0"],["2","<b>"]')
    assert 'a row: published ["1", "0"], computed nothing' in cli("build").out
    page = BeautifulSoup(book.read("_build/drift/report.html"), "html.parser")
    before, after = page.select("table")
    assert [mark.text for mark in before.select("mark")] == ["1", "0", "<b>"]
    assert [mark.text for mark in after.select("mark")] == ["1"]
    assert [cell.text for cell in after.select("td")] == ["2", "1", "3", "2"]
    assert "checkedplay accept" in page.select_one(".advice").text
