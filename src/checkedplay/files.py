"""Read text as people save it, write files whole or not at all, and keep those that we replace."""

import errno
import filecmp
import os
import shutil
import sys
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeAlias

from checkedplay.errors import InputError

StrPath: TypeAlias = str | os.PathLike[str]

LFS_POINTER = b"version https://git-lfs.github.com/spec/"
"""How the file begins that Git LFS leaves in place of one that it has not fetched."""


def read_text(path: StrPath, *, limit: int) -> str:
    """Return the text of a file of at most ``limit`` bytes, with every line ending in ``\\n``.

    A byte order mark selects UTF-8, UTF-16 or UTF-32. Without one the file is UTF-8, or failing
    that Windows-1252, which is what spreadsheets write.
    """
    from bs4 import UnicodeDammit

    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot be read: {reason}") from None
    if len(data) > limit:
        raise InputError(f"{path}: the file is larger than the limit of {limit:,} bytes")
    if data.startswith(LFS_POINTER):
        raise InputError(f"{path}: this is a Git LFS pointer, not the file; run `git lfs pull`")
    if not data:  # of which it would complain in the log
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError(f"{path}: this is not a text file; save it as plain text in UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_text(path: StrPath, text: str) -> None:
    """Replace ``path`` with ``text`` in UTF-8, in one step."""
    write_bytes(path, text.encode("utf-8"))


def write_bytes(path: StrPath, data: bytes) -> None:
    """Replace ``path`` with ``data`` in one step, creating its folder if need be."""
    with replacing(path) as write:
        write(data)


@contextmanager
def replacing(path: StrPath) -> Iterator[Callable[[bytes], None]]:
    """Yield a function that writes to a draft, which replaces ``path`` if the block succeeds.

    A symbolic link is followed, and the file keeps its mode.
    """
    target = _target(path)
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")

    def write(data: bytes) -> None:
        with _writing(path), open(draft, "ab") as file:
            file.write(data)

    try:
        with _writing(path):
            draft.touch(0o600 if target.exists() else 0o666)
        yield write
        with suppress(OSError):  # it is a new file, or the file system has no modes
            shutil.copymode(target, draft)
        with _writing(path):
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def keeping(path: StrPath | None, *, replace: bool = False) -> Iterator[None]:
    """Guard a file that the user named, around the work of a command that will write it.

    A path that cannot be written is refused at once. Unless told to ``replace`` it, a file that is
    there is first copied to ``NAME.1.bak``, or the next number that is free. The copy stays, and
    standard error says so, only if the file ends up different.
    """
    if path is None:
        yield
        return
    target, copy = _target(path), None
    with _writing(path):
        tempfile.TemporaryFile(dir=target.parent).close()
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    if target.exists() and not replace:
        copy = _back_up(path)
    try:
        yield
    finally:
        if copy and target.is_file() and filecmp.cmp(copy, target, shallow=False):
            copy.unlink()
        elif copy:
            print(f"The earlier {path} is kept as {copy}.", file=sys.stderr)


def _back_up(path: StrPath) -> Path:
    names = (Path(f"{path}.{number}.bak") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    with _writing(copy):
        copy.touch(0o600, exist_ok=False)
        try:
            shutil.copy2(path, copy)
        except BaseException:
            copy.unlink()
            raise
    return copy


def _target(path: StrPath) -> Path:
    """Find the ordinary file that a path leads to, and make its folder."""
    with _writing(path):
        target = Path(os.path.realpath(path))
        if os.path.exists(path) and not os.path.isfile(path):
            kind = "a folder" if target.is_dir() else "not an ordinary file"
            raise InputError(f"{path}: cannot be written: it is {kind}")
        target.parent.mkdir(parents=True, exist_ok=True)
    return target


@contextmanager
def _writing(path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
