"""Open the notebooks in JupyterLab."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec

from checkedplay.errors import InputError
from checkedplay.files import write_text
from checkedplay.publish.book.layout import Book


def open_lab(book: Book, options: Sequence[str]) -> int:
    """Run JupyterLab with autosave off, so that Run All leaves the stored notebooks alone."""
    if find_spec("jupyterlab") is None:
        raise InputError("JupyterLab is not installed: install this package with its 'lab' extra")
    settings = book.build / "lab"
    write_text(
        settings / "@jupyterlab/docmanager-extension/plugin.jupyterlab-settings",
        json.dumps({"autosave": False}),
    )
    return subprocess.call(
        [sys.executable, "-m", "jupyterlab", "--LabApp.default_url=/lab/tree/notebooks", *options],
        cwd=book.root,  # so that links from a notebook to the other pages work
        env=os.environ | {"JUPYTERLAB_SETTINGS_DIR": str(settings)},
    )
