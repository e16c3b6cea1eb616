"""The copy of the book's files that a notebook runs in: its paths work, and writes do no harm."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import psutil

from checkedplay.publish.record.recorder import RECORDING
from checkedplay.publish.store.steps import WORKING


def fill(copy: Path, root: Path, paths: list[str]) -> None:
    """Copy ``paths`` from ``root``, and mark each copy as never read."""
    copy.mkdir()
    for path in paths:
        if (root / path).is_dir():
            (copy / path).mkdir()
        else:
            shutil.copy2(root / path, copy / path)
    for path in paths:
        os.utime(copy / path, ns=(0, (copy / path).stat().st_mtime_ns))


def read_since_filled(copy: Path, paths: list[str]) -> Iterator[Path]:
    """Yield the copies that any process has read; or all, if the file system cannot tell."""
    probe = copy.with_name("probe")
    probe.write_bytes(b" ")
    os.utime(probe, ns=(0, probe.stat().st_mtime_ns))
    tells = probe.read_bytes() and probe.stat().st_atime_ns
    for path in paths:
        if not tells or not (copy / path).exists() or (copy / path).stat().st_atime_ns:
            yield copy / path


def working(scratch: Path) -> str:
    """Name the stored call that a kernel is computing, if it is. That has no limit of time."""
    try:
        return (scratch / WORKING).read_text(encoding="utf-8")
    except FileNotFoundError:
        return ""


def clean_up(scratch: Path) -> None:
    """End every process that was started in ``scratch``, however it detached, and delete it."""
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if process.pid != os.getpid() and process.environ().get(RECORDING) == str(scratch):
                for each in [*process.children(recursive=True), process]:
                    with contextlib.suppress(psutil.Error):
                        each.kill()
    shutil.rmtree(scratch, ignore_errors=True)
