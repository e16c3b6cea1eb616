"""Read a machine in any of three public formats, told apart by their look.

They are bbchallenge's single line, the five fields to a line of Morphett's simulator, and the YAML
of turingmachine.io.
"""

import re
from pathlib import Path

from checkedplay.civ.formats import bbchallenge, morphett, turingmachine_io
from checkedplay.civ.machine import Machine
from checkedplay.errors import InputError
from checkedplay.files import read_text

MAX_BYTES = 1_000_000

_YAML_KEY = re.compile(
    r"""^[ \t{]*["']?(table|blank|start state|source code|input|name)["']?"""
    r"(?! +: +\S +[lr*] +\S) *:",  # but `input : x r next` is one of Morphett's rules
    re.MULTILINE | re.IGNORECASE,
)
_MARKDOWN_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_TWO_ENTRIES = re.compile(r"^(?:\d+\W+)?(?:(?:[0-9][LR][A-Z]|---) *){2}", re.MULTILINE)
_MORPHETT_RULE = re.compile(r"^[ \t]*[^\s;#,]+(?:[ \t]+\S[ \t]+|,\S,)\S", re.MULTILINE)


def parse(text: str, *, tape: str | None = None) -> Machine:
    """Read a machine from text. ``tape``, spelt as in its format, replaces the text's input."""
    if len(text) > MAX_BYTES:
        raise InputError(f"the machine is {len(text):,} characters; the limit is {MAX_BYTES:,}")
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")).replace("\xa0", " ")
    text = _MARKDOWN_FENCE.sub("", text)
    if _YAML_KEY.search(text):
        draft = turingmachine_io.read(text)
    elif _MORPHETT_RULE.search(text) and not _TWO_ENTRIES.search(text):
        draft = morphett.read(text)
    else:
        draft = bbchallenge.read(text)
    return draft.machine(tape)


def load(path: Path, *, tape: str | None = None) -> Machine:
    """Read a machine from a file."""
    text = read_text(path, limit=MAX_BYTES)
    try:
        return parse(text, tape=tape)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
