"""Change the published files, or the built site, all at once or not at all.

New files are staged, and then a journal is written. Before the journal exists nothing has been
touched; once it does, whoever next takes the lock finishes the job.
"""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from checkedplay.errors import InputError
from checkedplay.files import write_bytes, write_text
from checkedplay.publish.book.layout import Book
from checkedplay.sources import fingerprint


@contextmanager
def locked(book: Book) -> Iterator[None]:
    """Keep other commands away from the published files, after mending any interrupted swap."""
    try:
        book.build.mkdir(exist_ok=True)
        with FileLock(book.build / "lock"):
            _finish_files(book)
            _finish_site(book)
            yield
    except OSError as error:
        raise InputError(f"{error.filename or book.root}: {error.strerror or error}") from None


def commit(book: Book, changes: Mapping[str, str | None]) -> None:
    """Under the lock, give each path its new text, or delete it if that is None."""
    for path in changes:
        _require_writable(book, path)
    staged = _staged(book)
    journal = []
    try:
        for number, (path, text) in enumerate(changes.items()):
            if text is not None:
                write_text(staged / str(number), text)
            was = fingerprint([book.root / path])
            draft = None if text is None else fingerprint([staged / str(number)])
            journal.append({"path": path, "delete": text is None, "was": was, "draft": draft})
        write_text(staged / "journal.json", json.dumps(journal))
    finally:
        _finish_files(book)


def install_site(book: Book, site: Path) -> None:
    """Under the lock, make the finished ``site`` the book's ``_build/html``."""
    site.rename(book.build / "html.new")
    _finish_site(book)


def _require_writable(book: Book, path: str) -> None:
    """Refuse now what would stop the swap half way."""
    target = book.root / path
    folder = next(parent for parent in target.parents if parent.exists())
    if target.is_dir():
        raise InputError(f"{path}: cannot be written: it is a folder")
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"{path}: cannot be written: {folder} is not a folder that you may change")


def _staged(book: Book) -> Path:
    return book.root / ".staged"  # not in _build, which people delete when a build goes wrong


def _finish_files(book: Book) -> None:
    staged = _staged(book)
    if (staged / "journal.json").is_file():
        for target, draft in _steps_left(book):
            if draft is None:
                target.unlink(missing_ok=True)
            else:
                write_bytes(target, draft.read_bytes())
        (staged / "journal.json").unlink()
    shutil.rmtree(staged, ignore_errors=True)


def _steps_left(book: Book) -> list[tuple[Path, Path | None]]:
    """List each file still to change, with its draft. Nothing damaged is moved into the book.

    Whatever that leaves undone, the drift check reports like any other difference.
    """
    steps: list[tuple[Path, Path | None]] = []
    try:
        for number, step in enumerate(json.loads((_staged(book) / "journal.json").read_bytes())):
            target, draft = book.root / step["path"], _staged(book) / str(number)
            if fingerprint([target]) != step["was"]:  # done already, or edited since
                continue
            if step["delete"]:
                steps.append((target, None))
            elif step["draft"] == fingerprint([draft]):
                steps.append((target, draft))
    except (ValueError, LookupError, TypeError):
        return []
    return steps


def _finish_site(book: Book) -> None:
    current, new, old = (book.build / name for name in ("html", "html.new", "html.old"))
    if new.is_dir():
        if current.is_dir():
            shutil.rmtree(old, ignore_errors=True)
            current.rename(old)
        new.rename(current)
    shutil.rmtree(old, ignore_errors=True)
