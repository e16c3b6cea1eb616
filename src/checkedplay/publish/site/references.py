"""Put references as Zotero, Google Scholar and arXiv export them in terms that Sphinx reads."""

import re
from functools import lru_cache

from pybtex.database.input.bibtex import Parser
from pybtex.exceptions import PybtexError

_FIELDS = {"journaltitle": "journal", "location": "address", "eprinttype": "archiveprefix"}
_TYPES = {"report": "techreport", "thesis": "phdthesis", "conference": "inproceedings"}
_TYPES |= {"collection": "book", "mvbook": "book", "inreference": "incollection"}
_NEEDS = {  # besides a title and a year; without these, or of another type, an entry is "misc"
    "article": ("author", "journal"),
    "book": ("publisher",),
    "inbook": ("author", "publisher", "pages"),
    "incollection": ("author", "booktitle"),
    "inproceedings": ("author", "booktitle"),
    "mastersthesis": ("author", "school"),
    "phdthesis": ("author", "school"),
    "proceedings": (),
    "techreport": ("author", "institution"),
    "unpublished": ("author", "note"),
    "manual": (),
}
_WHERE = ("journal", "booktitle", "publisher", "institution", "organization")
_UNREAD = ("abstract", "file", "annotation", "annote")
_VERBATIM = ("url", "doi", "eprint")
_MONTHS = "January February March April May June July August September October November December"
_TYPE_STYLE = re.compile(
    r"\\(?:text(?:it|bf|sc|tt|rm|sf|sl|up|normal|superscript|subscript)|emph|mkbib\w+|enquote|url"
    r"|math(?:rm|it|bf))\s*(?=\{)|\\(?:it|em|bf|sc|itshape|bfseries|relax)\b\s*"
)
_SYMBOLS = {"textbar": "|", "textless": "<", "textgreater": ">", "textquotesingle": "'"}
_SYMBOLS |= {"LaTeX": "LaTeX", "TeX": "TeX", "ldots": "…", "textasciitilde": "~"}


@lru_cache(maxsize=32)
def as_bibtex(text: str) -> str:
    """Rewrite a ``.bib`` file. One that cannot be read is left for Sphinx to report."""
    try:
        entries = Parser(person_fields=()).parse_string(text).entries
    except PybtexError:
        return text
    return "\n".join(
        _entry(key, entry.type, {name.lower(): value for name, value in entry.fields.items()})
        for key, entry in entries.items()
    )


def _entry(key: str, kind: str, given: dict[str, str]) -> str:
    fields = {_FIELDS.get(n, n): _plain(n, v) for n, v in given.items() if v and n not in _UNREAD}
    if date := re.match(r"(\d{4})(?:-(0[1-9]|1[0-2]))?", fields.get("date", "")):
        fields.setdefault("year", date[1])
        if date[2]:
            fields.setdefault("month", _MONTHS.split()[int(date[2]) - 1])
    if "subtitle" in fields:
        fields["title"] = f"{fields.get('title', '')}: {fields['subtitle']}"
    if kind == "thesis" and re.search("(?i)ma(ster|thesis)", fields.pop("type", "")):
        kind = "mastersthesis"
    kind = _TYPES.get(kind, kind)
    if kind.endswith("thesis") and "institution" in fields:
        fields.setdefault("school", fields["institution"])
    if fields.get("archiveprefix", "arxiv").lower() != "arxiv":  # any is shown as arXiv's
        fields.pop("eprint", None)
    needs = {"title", "year", *_NEEDS.get(kind, ["another type"])}
    if "crossref" not in fields and (
        needs - fields.keys() or not {"author", "editor"} & fields.keys()
    ):
        kind = "misc"
        for where in [fields[name] for name in _WHERE if name in fields][:1]:
            fields.setdefault("howpublished", where)
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    return f"@{kind}{{{key},\n{lines}}}\n"


def _plain(name: str, value: str) -> str:
    """Take out the TeX that only chooses a type, which Sphinx would show as it is written."""
    if name in _VERBATIM:
        return value.replace("\\_", "_").replace("\\%", "%").replace("\\&", "&").replace("\\#", "#")
    value = re.sub(r"\\([A-Za-z]+)\b", lambda word: _SYMBOLS.get(word[1], word[0]), value)
    return re.sub(r"(?<!\\)%", r"\\%", _TYPE_STYLE.sub("", value))
