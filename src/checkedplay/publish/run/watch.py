"""Inside a kernel: follow the notebook's values, and note the files that it reads or names.

Python reports what it opens, but a C library or another program does not. They have to be told a
path, though, so every path in the notebook's code and variables is noted too.
"""

import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from checkedplay.publish.record.evidence import Witness
from checkedplay.publish.record.provenance import Tracker
from checkedplay.publish.record.recorder import RECORDING
from checkedplay.publish.record.shown import record_shown_figures
from checkedplay.publish.store import opened

_READS = ("os.listdir", "os.scandir", "sqlite3.connect", "ctypes.dlopen")
_RUNS = ("subprocess.Popen", "os.posix_spawn", "os.exec")
_LIBRARIES = ("<", sys.prefix, sys.base_prefix, str(Path(__file__).parents[2]))

_read: set[str] = set()
_named: set[str] = set()
_wanted: set[str] = set()  # modules, whether or not they were found


def start(
    shell: Any, cells: list[int], exempt: list[int], library: list[str], figures: tuple[str, str]
) -> None:
    """Begin to watch. ``cells`` are the numbers of those that will run after this one.

    A figure that one shows is recorded by the topic and name in ``figures``, if not ``exempt``.
    """
    scratch = Path(os.environ[RECORDING])
    tracker = Tracker.active = Tracker(shell, scratch / "book", library, iter(cells))
    record_shown_figures(shell, *figures, lambda: tracker.cell in exempt)
    Witness.active = Witness(shell)
    opened.start()
    shell.events.register("post_run_cell", lambda _: _report(scratch / "seen.json", shell.user_ns))
    sys.addaudithook(_note)


def _report(file: Path, variables: dict[str, Any]) -> None:
    """Write what has been seen so far, since the next cell may fail."""
    _name(value for name, value in list(variables.items()) if not name.startswith("_"))
    modules = [each for each in list(sys.modules.values()) if isinstance(each, ModuleType)]
    _read.update(_paths(vars(module).get("__file__") for module in modules))
    seen = {"read": [*_read], "named": [*_named], "absent": [*_wanted - sys.modules.keys()]}
    file.with_suffix(".part").write_text(json.dumps(seen), encoding="utf-8")
    file.with_suffix(".part").replace(file)


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _READS or (event == "open" and not arguments[2] & os.O_WRONLY):
        _read.update(map(os.path.abspath, _paths(arguments[:1])))
    elif event in _RUNS:
        _name([arguments[0], *(arguments[1] if isinstance(arguments[1], list | tuple) else [])])
    elif event == "import":
        _wanted.add(arguments[0])
    elif event == "exec" and not getattr(arguments[0], "co_filename", "<").startswith(_LIBRARIES):
        _name_constants(arguments[0].co_consts)


def _name_constants(constants: Iterable[object]) -> None:
    for constant in constants:
        if isinstance(constant, CodeType | tuple):
            _name_constants(constant.co_consts if isinstance(constant, CodeType) else constant)
        else:
            _name([constant])


def _name(values: Iterable[object]) -> None:
    """Note each file, and each path out of the notebook's folder, alone or within a command."""
    for text in _paths(values):
        for word in {text, *(each.strip("'\"") for each in text.split())}:
            path = os.path.expanduser(word.rpartition(":///")[2] if ":////" in word else word)
            if os.path.isabs(path) or os.pardir in Path(path).parts or os.path.isfile(path):
                _named.add(os.path.abspath(path))


def _paths(values: Iterable[object]) -> list[str]:
    plain = (os.fspath(each) for each in values if isinstance(each, str | bytes | Path))
    texts = (each.decode(errors="replace") if isinstance(each, bytes) else each for each in plain)
    return [text for text in texts if 0 < len(text) < 1000 and "\0" not in text]
