"""Start a book from the installed package: a copy of this one, or a blank one."""

import io
import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import distribution, version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from checkedplay.errors import InputError
from checkedplay.files import write_bytes
from checkedplay.publish.book.layout import Book
from checkedplay.sources import PACKAGE

_SOURCES = ("_config.yml", "_toc.yml", "LICENSE", "book/**/*", "notebooks/**/*")
_FOR_GIT = (".gitignore", ".gitattributes")  # a folder that has its own keeps them
_WORKFLOW = ".github/workflows/book.yml"
_PINNED = ("matplotlib", "numpy", "scipy", "pillow", "ipython", "ipykernel", "jupytext", "myst-nb")


def copy_book(folder: Path, *, blank: bool = False) -> int:
    """Copy every source into ``folder`` and return how many there are, or copy none."""
    packed = PACKAGE / "_book"
    whole = packed if packed.is_dir() else PACKAGE.parents[1]  # else an editable install
    starter = whole / "starter"
    origin = Book(starter if blank else whole)
    files = {p: (origin.root / p).read_bytes() for each in _SOURCES for p in origin.files(each)}
    if blank:
        python = "{}.{}".format(*sys.version_info)
        workflow = (starter / _WORKFLOW).read_text(encoding="utf-8")
        files[_WORKFLOW] = workflow.replace('"3.11"', f'"{python}"').encode()
        files["runtime.txt"] = f"python-{python}\n".encode()  # for Binder
        files |= _requirements()
    files["_toc.yml"] = files.pop("_toc.yml")  # it makes the folder a book, so it is written last
    for path, content in list(files.items()):
        target = folder / path
        if path != "_toc.yml" and target.is_file() and target.read_bytes() == content:
            del files[path]  # an init that was killed wrote it
        elif os.path.lexists(blocking := next(filter(Path.is_file, target.parents), target)):
            raise InputError(
                f"{blocking} exists already, and init overwrites nothing; choose a new folder"
            )
    for_git = {p: (starter / p).read_bytes() for p in _FOR_GIT if not (folder / p).exists()}
    write_new({folder / path: content for path, content in (for_git | files).items()})
    return len(for_git | files)


def write_new(files: Mapping[Path, bytes]) -> None:
    """Write files that do not exist yet: all of them, or none and no folder for them."""
    folders = {each for path in files for each in path.parents if not each.exists()}
    try:
        for path, content in files.items():
            write_bytes(path, content)
    except BaseException:
        for path in (*files, *sorted(folders, reverse=True)):
            with suppress(OSError):
                (os.rmdir if path in folders else os.unlink)(path)
        raise


def _requirements() -> dict[str, bytes]:
    """Say what a workflow is to install. With no address for this package, the book gets a copy."""
    wheel = f"vendor/checkedplay-{version('checkedplay')}-py3-none-any.whl"
    address = _installed_from()
    lines = [
        "# What the workflow installs. Add whatever your notebooks import, each with its version.",
        f"checkedplay @ {address}" if address else f"./{wheel}",
        *(f"{name}=={version(name)}" for name in _PINNED),
    ]
    listed = {"requirements.txt": "".join(f"{line}\n" for line in lines).encode()}
    return listed if address else listed | {wheel: _as_wheel()}


def _as_wheel() -> bytes:
    """Pack the installed package again, without the book that it carries."""
    installed, package = distribution("checkedplay"), Book(PACKAGE)
    paths = (path for path in package.files("**/*") if not path.startswith("_book/"))
    files = {f"checkedplay/{path}": (PACKAGE / path).read_bytes() for path in paths}
    about = f"checkedplay-{installed.version}.dist-info"
    for name in ("WHEEL", "entry_points.txt", "METADATA", "licenses/LICENSE"):
        files[f"{about}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{about}/RECORD"] = "".join(
        f"{path},,\n" for path in [*files, f"{about}/RECORD"]
    ).encode()
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED)
    return packed.getvalue()


def _installed_from() -> str:
    """Return the address that this package was installed from, if another machine can use it."""
    origin = json.loads(distribution("checkedplay").read_text("direct_url.json") or "{}")
    address = str(origin.get("url", ""))
    if not address.startswith(("https:", "ssh:")):
        return ""
    if "vcs_info" in origin:
        return "{vcs}+{0}@{commit_id}".format(address, **origin["vcs_info"])
    return address
