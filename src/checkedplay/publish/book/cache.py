"""The checker's one cache: a typed value in ``_build/cache``, which any damage makes absent.

Each value holds the key of what it was made from, and whoever loads it compares that.
"""

import gzip
import hashlib
import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

from checkedplay.files import write_bytes
from checkedplay.publish.book.layout import Book

T = TypeVar("T")


def key_of(*parts: object) -> str:
    """Hash whatever a value was made from."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def load(book: Book, name: str, kind: type[T]) -> T | None:
    """Return what was saved under a name, unless it fails gzip's checksum."""
    try:
        return msgspec.json.decode(gzip.decompress(path(book, name).read_bytes()), type=kind)
    except (OSError, EOFError, zlib.error, msgspec.MsgspecError):
        return None


def save(book: Book, name: str, value: object) -> None:
    """Keep a value under a name."""
    packed = gzip.compress(msgspec.json.encode(value), compresslevel=1, mtime=0)
    write_bytes(path(book, name), packed)


def path(book: Book, name: str) -> Path:
    """Return where a value is kept."""
    return book.build / "cache" / f"{name}.json.gz"
