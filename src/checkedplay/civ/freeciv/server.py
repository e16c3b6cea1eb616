"""Find Freeciv's server, and run a private one that ends when we do."""

import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from checkedplay.errors import InputError, MissingProgramError

LOOPBACK = "127.0.0.1"
PATIENCE = 60
"""The seconds after which a silent server is given up."""

_PROGRAM, _SERIES = "freeciv-server", "3.0"
_DEBIAN_GAMES = "/usr/games"  # not on root's PATH
_NOBODY = 65534
_ENDED = "The server has ended."
# However we die, our end of the console closes. Then `cat` ends, and the server is told to quit.
_GUARD = f'{{ cat; echo quit; }} | {{ "$@"; echo "{_ENDED}"; }}'


class FreecivError(InputError):
    """The server stopped, fell silent or turned us away."""


def find() -> str:
    """Return the path of a server whose protocol and saved games are the ones that we know."""
    found = "it is not installed"
    if program := shutil.which(_PROGRAM) or shutil.which(_PROGRAM, path=_DEBIAN_GAMES):
        try:
            said = subprocess.run([program, "--version"], capture_output=True, timeout=PATIENCE)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise MissingProgramError(f"{program} cannot be run: {error}") from None
        version = re.search(r"\d+\.\d+\.\S+", (said.stdout + said.stderr).decode(errors="replace"))
        if version and version[0].startswith(f"{_SERIES}."):
            return os.path.abspath(program)
        found = f"{program} is version {version[0] if version else 'unknown'}"
    raise MissingProgramError(
        f"this needs {_PROGRAM} {_SERIES}, and {found}. On Debian 12, run `apt-get install "
        f"{_PROGRAM}`; elsewhere, build {_SERIES}.6 from freeciv.org and put it first on PATH"
    )


def _as_user() -> dict[str, Any]:
    """Give the server a bare environment in English, and an account other than root's."""
    options: dict[str, Any] = {"env": {"PATH": os.defpath, "HOME": ".", "LC_ALL": "C"}}
    if os.geteuid() == 0:
        options |= {"user": _NOBODY, "group": _NOBODY, "extra_groups": []}
    return options


class Server:
    """A running server, by its console. We use that only to start the game and to save it."""

    def __init__(self, console: TextIO, folder: Path, port: int) -> None:
        self._console, self._folder, self.port = console, folder, port
        self._wait_for("Now accepting new client connections")

    def start(self) -> None:
        """Begin the game, with whoever has joined."""
        self._say("start")

    def save(self) -> str:
        """Return the game as the server saves it."""
        self._say("save now")
        self._wait_for("Game saved as")
        return (self._folder / "now.sav").read_text(encoding="utf-8")

    def _say(self, command: str) -> None:
        print(command, file=self._console, flush=True)

    def _wait_for(self, words: str) -> None:
        last = ""
        while words not in (line := self._console.readline()):
            if not line or _ENDED in line or "Failure loading" in line:
                raise FreecivError(f"Freeciv's server stopped. Its last words were: {last}")
            last = line.strip("> \n") or last


@contextmanager
def serving(scenario: str) -> Iterator[Server]:
    """Run a server on a scenario. It listens on loopback alone, and announces itself nowhere."""
    program, user = find(), _as_user()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="freeciv-")))
        (folder / "map.sav").write_text(scenario, encoding="utf-8")
        for path in (folder / "map.sav", folder):
            os.chown(path, user.get("user", -1), user.get("group", -1))
        # A socket that is bound and does not listen keeps its port for us, and shares it with
        # the server.
        reserved = stack.enter_context(socket.socket())
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind((LOOPBACK, 0))
        port = reserved.getsockname()[1]
        options = f"--bind {LOOPBACK} --port {port} --Announce none --saves . --file map.sav"
        ours, theirs = map(stack.enter_context, socket.socketpair())
        process = subprocess.Popen(
            ["sh", "-c", _GUARD, "sh", program, *options.split()],
            stdin=theirs.fileno(),
            stdout=theirs.fileno(),
            stderr=subprocess.STDOUT,
            cwd=folder,
            start_new_session=True,
            **user,
        )
        stack.callback(_end, process, ours)
        theirs.close()
        ours.settimeout(PATIENCE)
        console = stack.enter_context(ours.makefile("rw", encoding="utf-8", errors="replace"))
        try:
            yield Server(console, folder, port)
        except (ConnectionError, TimeoutError) as error:
            raise FreecivError(f"Freeciv's server does not answer: {error}") from None


def _end(process: subprocess.Popen[bytes], console: socket.socket) -> None:
    with suppress(OSError):
        console.shutdown(socket.SHUT_WR)
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
