"""The process that runs Jupyter Book on the working folder, and stays to do so again.

Each line of standard input has some settings, and asks for a build of what has changed. Each is
answered on standard output with the warnings, as a JSON string.
"""

import gc
import io
import json
import os
import sys
from pathlib import Path
from typing import Any

import yaml
from jupyter_book.config import get_final_config
from myst_nb.core.render import load_mime_renders
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.docutils import docutils_namespace, patch_docutils

from checkedplay.publish.site.renderer import RecordRenderer

_UNLESS_SET = {
    "html_show_sphinx": False,
    "mathjax_path": "mathjax/tex-chtml.js",
    "nb_code_prompt_show": "Show {type}",
    "nb_code_prompt_hide": "Hide {type}",
    "nb_mime_priority_overrides": [("html", "text/markdown", 35), ("html", "text/latex", 36)],
    "nb_render_markdown_format": "myst",
}
_ALWAYS = {
    "external_toc_path": "_toc.yml",
    "external_toc_exclude_missing": True,
    "latex_individualpages": False,
    "nb_execution_mode": "off",
    "nitpicky": True,
}


def main() -> None:
    """Build as often as asked."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # an extension may print
    gc.set_threshold(200_000)  # or half of a rebuild goes on looking for garbage
    if RecordRenderer not in load_mime_renders():
        sys.exit("MyST-NB cannot find checkedplay's renderer: install the package again")
    folder = Path.cwd()
    site, trees = folder / "_build" / "html", folder / "_build" / "doctrees"
    for line in sys.stdin:
        log, config = io.StringIO(), _config(folder, **json.loads(line))
        with patch_docutils(None), docutils_namespace():
            Sphinx(folder, None, site, trees, "html", config, status=None, warning=log).build()
        print(json.dumps(log.getvalue()), file=answers, flush=True)


def _config(folder: Path, settings: dict[str, Any], theme: dict[str, Any]) -> dict[str, Any]:
    """Put the book's own settings between our defaults and those that the check depends on."""
    own = yaml.safe_load((folder / "_config.yml").read_bytes()) or {}
    own["sphinx"] = {"recursive_update": True} | (own.get("sphinx") or {})
    sys.path += [str(folder / p) for p in (own["sphinx"].get("local_extensions") or {}).values()]
    config, _ = get_final_config(user_yaml=own, cli_config=_ALWAYS | settings, sourcedir=folder)
    config["html_theme_options"] = config["html_theme_options"] | theme
    config["html_context"] = {"default_mode": "auto"} | config.get("html_context", {})
    config["myst_enable_extensions"] = [*config["myst_enable_extensions"], "deflist"]  # a glossary
    extensions = [*config["extensions"], "sphinx.ext.mathjax", f"{__package__}.extension"]
    found = (path.relative_to(folder) for path in folder.rglob("*.bib"))
    works = sorted(path.as_posix() for path in found if path.parts[0] != "_build")
    if works and "bibtex_bibfiles" not in config:
        extensions.append("sphinxcontrib.bibtex")
        config["bibtex_bibfiles"] = works
    whole_of_mathjax = "sphinx-mathjax-offline"  # our extension copies the tenth that is used
    config["extensions"] = [each for each in dict.fromkeys(extensions) if each != whole_of_mathjax]
    config["exclude_patterns"] += [
        source for source, _ in settings["checkedplay_chapters"].values()
    ]
    config.setdefault("templates_path", [])  # themes add to the default, which outdates every page
    return {**_UNLESS_SET, **config}


if __name__ == "__main__":
    try:
        main()
    except SphinxError as error:
        if file := getattr(error.__cause__, "filename", None):  # a .bib file, for one
            sys.exit(f"{os.path.relpath(file)}: {error.__cause__}")
        sys.exit(f"{error.category}: {error}")
