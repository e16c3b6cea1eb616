"""The manual's examples work as printed."""

import doctest
import importlib
import io
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import checkedplay
from checkedplay import coguire
from checkedplay.tigris import board

MANUAL = Path(__file__).parent.parent / "book/manual"
WITH_EXAMPLES = [page for page in sorted(MANUAL.glob("*.md")) if b">>>" in page.read_bytes()]
WALK_RIGHT = """blank: ' '
start state: right
table:
  right:
    [0, 1, +]: R
    ' ': {L: done}
  done:
"""


def blocks(page, language):
    fence = rf"^( *)```{language}\n(.*?)^\1```"
    found = re.findall(fence, page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    return [re.sub(f"(?m)^{indent}", "", body) for indent, body in found]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {"__name__": "manual"}, page.name, None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.skipif(not shutil.which("grep"), reason="the examples use grep, sort and head")
@pytest.mark.parametrize("name", ["coguire.md", "tigris-board.md"])
def test_a_worked_example_prints_what_the_page_shows(cli, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(blocks(MANUAL / name, "python")[0], encoding="utf-8")
    session = "".join(blocks(MANUAL / name, "console")[:3])
    commands = re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", session)
    assert "advise" in commands[-1][0]
    for command, shown in commands:
        if command.startswith("checkedplay"):
            assert cli(*command.split()[1:]).out == shown
        else:
            assert subprocess.check_output(command, shell=True, text=True) == shown


@pytest.mark.slow
@pytest.mark.parametrize("name", ["civ", "learning", "mutorere", "players", "tigris"])
def test_the_commands_on_a_game_s_page_run(cli, name, tmp_path, monkeypatch):
    """Games are cut to a few. Freeciv, which needs its server, has tests of its own."""
    monkeypatch.chdir(tmp_path)
    Path("adder.yaml").write_text(WALK_RIGHT, encoding="utf-8")
    text = (MANUAL / f"{name}.md").read_text(encoding="utf-8")
    lines = re.findall(r"(?m)^(?:\$ )?checkedplay ((?!civ freeciv).*)", text)
    assert lines
    for words in map(shlex.split, lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("pass\nquit\n"))
        few = ["--games", 4, "--workers", 1] if name == "learning" else []
        assert cli(*words, *few).code == 0, words


def test_the_typed_tigris_record_replays(cli, tmp_path):
    path = tmp_path / "typed.txt"
    path.write_text(blocks(MANUAL / "tigris-board.md", "text")[0], encoding="utf-8")
    replayed = cli("tigris", "replay", path, "--json").json
    assert (replayed["steps"], replayed["mismatches"]) == (6, 0)
    assert cli("tigris", "advise", path, "--player", "greedy").code == 0


@pytest.mark.slow
def test_the_typed_tigris_position_serves_every_command(cli, tmp_path, monkeypatch):
    page = MANUAL / "tigris-board.md"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("pass\nquit\n"))
    Path("table.txt").write_text(blocks(page, "text")[1], encoding="utf-8")
    (session,) = (block for block in blocks(page, "console") if "table.txt" in block)
    shown, advice, review, played = (
        cli(*line.split()[2:], "--json").json for line in session.splitlines()
    )
    assert (shown["points"][0], shown["leaders"]["f4"]) == ([2, 0, 0, 6], [1, "blue"])
    assert (advice["seat"], review["moves"][0]["move"], review["guessed"]) == (
        0,
        "tile red i5",
        [1],
    )
    again = cli("tigris", "replay", "rest.txt", "--json").json
    assert (again["steps"], again["points"]) == (played["steps"], played["points"])
    assert (played["steps"] > 2, again["mismatches"]) == (True, 0)


@pytest.mark.slow
def test_a_fifth_topic_can_be_added_by_following_the_page(cli, tmp_path, monkeypatch):
    page = MANUAL / "new-topic.md"
    assert cli("init", tmp_path).code == 0
    monkeypatch.chdir(tmp_path)
    Path("notebooks/nim").mkdir()
    Path("notebooks/nim/heaps.py").write_text(blocks(page, "python")[0], encoding="utf-8")
    with open("_toc.yml", "a", encoding="utf-8") as contents:
        contents.write(blocks(page, "yaml")[0])

    assert cli("accept", "nim").code == 0
    assert cli("build", "nim").code == 0
    claims = Path("_build/html/book/claims.html").read_text(encoding="utf-8")
    assert "<h3>Nim</h3>" in claims
    assert "heaps.html#claim-nim.rare" in claims
    assert ">12.5%</span> are lost" in Path("notebooks/nim/heaps.py").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_what_if_runs_as_printed(cli, root, tmp_path, monkeypatch):
    monkeypatch.chdir(root)
    session = "".join(blocks(MANUAL / "rerunning.md", "console"))
    arguments = re.search(r"(?m)^\$ checkedplay (run .*) --out", session)[1].split()
    outcome = cli(*arguments, "--out", tmp_path, "--json")
    assert (outcome.code, outcome.json["failure"]) == (0, None)
    assert outcome.json["results"]


@pytest.mark.slow
def test_the_settings_the_glossary_and_the_explorable_of_the_site_work_as_printed(
    cli, tmp_path, monkeypatch
):
    assert cli("init", tmp_path, "--blank").code == 0
    monkeypatch.chdir(tmp_path)
    site, topic = MANUAL / "site.md", MANUAL / "new-topic.md"
    link = re.search(r"`(\[play\].*?)`", topic.read_text(encoding="utf-8"))[1]
    chapter = (
        "from checkedplay.publish import Record\nRecord('nim').explorable('play', [], title='Play')"
    )
    for path, text in {
        "_config.yml": "\n".join(["title: Nim", *blocks(site, "yaml")]),
        "_toc.yml": "format: jb-book\nroot: book/index\nchapters:\n"
        "- file: notebooks/nim/heaps\n- file: book/glossary\n",
        "book/index.md": f"# Nim\n\n{link}\n",
        "book/glossary.md": "# Glossary\n\n" + blocks(site, "markdown")[0],
        "book/_static/explorables/nim.play.js": blocks(topic, "javascript")[0],
        "notebooks/nim/heaps.py": "# %% [markdown]\n# # Heaps\n#\n"
        f"# To move is to *move* among piles of to\u0304rere.\n\n# %%\n{chapter}\n",
    }.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text, encoding="utf-8")
    assert (cli("accept").code, cli("build").code) == (0, 0)

    def built(path):
        return Path("_build/html", path).read_text(encoding="utf-8")

    page = built("notebooks/nim/heaps.html")
    assert re.findall(r'#(term-\w+)">(\w+)', page) == [
        ("term-move", "move"),
        ("term-heap", "piles"),
    ]
    assert "colab.research.google.com/github/OWNER/NAME/blob/main/" in page
    assert 'id="explorable-nim.play"' in page
    assert "heaps.html#explorable-nim.play" in built("book/index.html")
    assert "t\u014drere" in built("searchindex.js")  # as a reader types it


def public_names():
    page = (MANUAL / "names.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `([\w.]+)` \|(.*)\|$", page)
    return {f"checkedplay.{module}": set(re.findall(r"`(\w+)`", names)) for module, names in rows}


def test_the_page_of_public_names_is_what_the_modules_export():
    listed = public_names()
    for name, names in listed.items():
        module = importlib.import_module(name)
        assert all(hasattr(module, each) for each in names), name
        assert set(getattr(module, "__all__", names)) == names, name

    source = Path(checkedplay.__file__).parent
    for path in source.rglob("*.py"):
        if "\n__all__ =" in path.read_text(encoding="utf-8") and path != source / "__init__.py":
            parts = path.relative_to(source.parent).with_suffix("").parts
            assert ".".join(parts).removesuffix(".__init__") in listed


def test_the_manual_imports_only_public_names():
    listed = public_names()
    text = "\n".join(page.read_text(encoding="utf-8") for page in MANUAL.glob("*.md"))
    imports = re.findall(r"from (checkedplay[\w.]*) import ([\w, ]+)", text)
    assert imports
    for module, names in imports:
        for name in names.split(", "):
            assert f"{module}.{name}" in listed or name in listed[module], (module, name)


@pytest.mark.slow
def test_a_policy_trained_on_an_environment_wins_a_tournament(cli, tmp_path, monkeypatch):
    page = MANUAL / "environments.md"
    monkeypatch.chdir(tmp_path)
    train, trained = blocks(page, "python")
    Path("trained.py").write_text(trained, encoding="utf-8")
    command = [*blocks(page, "console")[0].split()[2:], "--workers", 1, "--json"]
    exec(train, {})
    assert cli(*command).json["win_verdict"] == "ahead"
    np.save("values.npy", -np.load("values.npy"))
    assert cli(*command).json["win_verdict"] == "behind"


def test_the_manual_numbers_the_actions_and_orders_the_parts_as_the_environments_do():
    sections = (MANUAL / "environments.md").read_text(encoding="utf-8").split("\n### ")[1:]
    for env, text in zip([board.env(), coguire.env()], sections, strict=True):
        spans = re.findall(r"(?m)^\| `(\d+)`(?: to `(\d+)`)? \| `(\w+)`", text)
        kinds = {n: kind for a, b, kind in spans for n in range(int(a), int(b or a) + 1)}
        assert kinds == {n: move.split()[0] for n, move in enumerate(env.moves)}
        named = "".join(re.findall(r"(?m)^\| (`[a-z].*?) \|", text))
        assert re.findall(r"\w+", named) == list(env.parts)
