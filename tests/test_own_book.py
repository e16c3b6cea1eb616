"""The manual's page on starting a book, followed to the letter.

CHECKEDPLAY_PROGRAMS names the programs of another environment to follow it in, such as one that has
only a wheel. Only there is anything installed.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from bs4 import BeautifulSoup

STEP = re.compile(r"(?ms)(?:^(Save this as|Add this to) `([^`]+)`:\n\n)?^```\w+\n(.*?)^```")
GAMES = re.compile(rb"(?i)tigris|coguire|civili[sz]ation|t(o|\xc5\x8d)rere|\bgames?\b")


def follow(page, folder):
    """Take each step, and yield the command just run with the folder that it ran in."""
    other = os.environ.get("CHECKEDPLAY_PROGRAMS")
    python = Path(other, "python") if other else sys.executable
    for verb, path, text in STEP.findall(page):
        if verb:
            with open(folder / path, "w" if "Save" in verb else "a", encoding="utf-8") as file:
                file.write(text)
            continue
        for line in text.splitlines():
            program, *arguments = shlex.split(line.removeprefix("$ "))
            if program == "cd":
                folder /= arguments[0]
            elif arguments != ["preview"] and (other or program != "pip"):
                subprocess.run([python, "-m", program, *arguments], cwd=folder, check=True)
                yield arguments[0], folder


@pytest.mark.slow
def test_the_page_makes_a_book_with_the_usual_tools_and_nothing_of_the_games(root, tmp_path):
    steps = follow((root / "book/manual/own-book.md").read_text(encoding="utf-8"), tmp_path)
    book = next(folder for command, folder in steps if command == "build")
    assert "2 numerals in this page" in (book / "_build/html/notebooks/rain/rain.html").read_text(
        "utf-8"
    )
    ours = [p for p in book.rglob("*") if p.is_file() and "mathjax" not in p.parts]
    ours = [p for p in ours if "vendor" not in p.parts and p.suffix != ".gz"]
    assert [path.name for path in ours if GAMES.search(path.read_bytes())] == []
    assert "_build" in (book / ".gitignore").read_text(encoding="utf-8")
    workflow = yaml.safe_load((book / ".github/workflows/book.yml").read_bytes())
    assert "checkedplay check --all" in [
        step.get("run") for step in workflow["jobs"]["build"]["steps"]
    ]

    assert [command for command, _ in steps][-3:] == ["accept", "check", "build"]
    site = book / "_build/html"
    page = BeautifulSoup((site / "notebooks/sleep/spread.html").read_bytes(), "html.parser")
    text = " ".join(page.article.get_text().split())
    assert "range is 5.3 hours (Table 1), and Fig. 2 shows" in text
    assert "Cushny and Peebles [CP05]" in text
    assert "Table 1 Extra sleep" in text
    assert "Fig. 2 Each dot" in text
    assert [cell.text for cell in page.select("tbody tr")[1]] == ["second", "−0.1", "2.33", "5.5"]
    assert "501–510" in (site / "book/references.html").read_text(encoding="utf-8")
    data = (site / "assets/data/sleep.nights.csv").read_text(encoding="utf-8-sig").splitlines()
    assert data[:2] == ["patient,Drug,Extra sleep (hours)", "1,first,0.7"]
    assert "background: white" in (site / "assets/figures/sleep.nights.dark.svg").read_text("utf-8")


@pytest.mark.slow
def test_a_slow_experiment_is_kept_until_its_input_changes(cli, root, tmp_path, monkeypatch):
    assert cli("init", tmp_path, "--blank").code == 0
    page = (root / "book/manual/stored.md").read_text(encoding="utf-8")
    assert [command for command, _ in follow(page, tmp_path)] == ["accept", "check"]
    monkeypatch.chdir(tmp_path)
    chapter, data = Path("notebooks/sleep/luck.py"), Path("notebooks/sleep/hours.csv")
    assert 0.1 < float(re.search(r">([\d.]+)%<", chapter.read_text("utf-8"))[1]) < 0.8  # 4 / 1024
    chapter.write_text(chapter.read_text("utf-8").replace("teal", "navy"), "utf-8")
    assert "book/stored" not in cli("accept").out
    data.write_text(data.read_text("utf-8").replace("0.7", "0.8"), "utf-8")
    assert "shuffled_gaps: notebooks/sleep/hours.csv has changed" in cli("build").out
