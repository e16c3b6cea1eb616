"""The YAML of turingmachine.io: ``blank``, ``start state``, ``table``, and perhaps ``input``.

An entry is ``{write: 1, R: B}``, a bare move, or a name defined under ``synonyms``. Every state
must be listed, and one with no entries halts. The site's exported files, which wrap all this in a
``source code`` block, are read too.

We read YAML's tree of nodes and never build its values. So each fault knows its line, and a state
may be called ``no`` or ``010``.
"""

from string import digits
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from checkedplay.civ.formats.draft import Action, Draft, fault
from checkedplay.civ.machine import LEFT, MAX_SYMBOLS, RIGHT, STAY
from checkedplay.counts import quote
from checkedplay.errors import InputError

Pair = tuple[Node, Node]

MAX_DEPTH = 8
MAX_ALIASES = 100

_MOVES = {"L": LEFT, "R": RIGHT, "N": STAY}
_MERGE = "tag:yaml.org,2002:merge"
_FAST_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read(text: str) -> Draft:
    """Read a document."""
    root = _compose(text)
    fields = _fields(root)
    if (source := fields.get("source code")) is not None:
        root = _compose("\n" * _line(source) + _text(source, "the source code"))
        fields = _fields(root)
    for name in ("blank", "start state", "table"):
        if name not in fields or _is_empty(fields[name]):
            raise fault(_line(fields.get(name, root)), f"the machine needs a {name!r}")

    rows = _named(fields["table"], "the table")
    start = _text(fields["start state"], "the start state")
    if start not in rows or _is_empty(rows[start]):
        raise fault(_line(fields["start state"]), f"the table has no rules for {quote(start)}")
    draft = Draft(_symbol(fields["blank"]), [start, *(q for q in rows if not _is_empty(rows[q]))])
    if "input" in fields and not _is_empty(fields["input"]):
        draft.tape = _text(fields["input"], "the input")
    synonyms = _named(fields["synonyms"], "the synonyms") if "synonyms" in fields else {}
    synonyms = {name: entry for name, entry in synonyms.items() if name not in ("L", "R")}
    for state, row in rows.items():
        rules: dict[str, tuple[int, Action]] = {}
        by_key: dict[str, tuple[int, Action]] = {}
        for key, value in _in_the_sites_order(_pairs(row, f"state {quote(state)}")):
            entry = synonyms.get(value.value, value) if isinstance(value, ScalarNode) else value
            action = _action(entry)
            if action.target is not None and action.target not in rows:
                raise fault(
                    _line(entry),
                    f"state {quote(action.target)} is not in the table; "
                    "list it, with no entries if it halts",
                )
            line, earlier = by_key.setdefault(_spelling(key), (_line(key), action))
            if earlier != action:
                raise fault(
                    _line(key), f"state {quote(state)} already has this key, on line {line}"
                )
            rules |= dict.fromkeys(_symbols(key), (line, action))
        for symbol, (line, action) in rules.items():
            draft.add(line, state, symbol, action)
    return draft


def _in_the_sites_order(pairs: list[Pair]) -> list[Pair]:
    """Order a state's entries so that, of two with a symbol in common, the later one counts.

    The site holds them in a JavaScript object, which lists a key that is a whole number first.
    """
    return sorted(pairs, key=lambda pair: _spelling(pair[0]) not in list(digits))


def _compose(text: str) -> Node:
    try:
        try:
            root = _compose_with(_FAST_LOADER, text)
        except yaml.scanner.ScannerError as error:
            if error.problem != "found unexpected ':'":
                raise
            root = _compose_with(yaml.SafeLoader, text)  # libyaml alone refuses `{write: 1, L:}`
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        raise fault(mark.line + 1 if mark else 1, f"not valid YAML: {error.problem}") from None
    except (yaml.reader.ReaderError, UnicodeError):
        lines = enumerate(text.replace("\t", " ").split("\n"), start=1)
        line = next((number for number, line in lines if not line.isprintable()), 1)
        raise fault(line, "YAML cannot hold one of the characters here") from None
    if root is None:
        raise InputError("line 1: there is no machine here")
    _merge(root, set())
    return root


def _compose_with(loader: Any, text: str) -> Node | None:
    depth = aliases = 0
    for event in yaml.parse(text, Loader=loader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > MAX_DEPTH:
            raise fault(_line(event), f"nested past the limit of {MAX_DEPTH} levels")
        if aliases > MAX_ALIASES:
            raise fault(_line(event), f"past the limit of {MAX_ALIASES} aliases")
    root: Node | None = yaml.compose(text, Loader=loader)
    return root


def _merge(node: Node, seen: set[Node]) -> None:
    """Put in place of each ``<<`` the entries that it brings and that the mapping lacks.

    PyYAML's own merging keeps overridden keys, and so can double a mapping at each alias.
    """
    if isinstance(node, ScalarNode) or node in seen:
        return
    seen.add(node)
    for child in node.value:
        _merge(child if isinstance(node, SequenceNode) else child[1], seen)
    if isinstance(node, SequenceNode) or all(key.tag != _MERGE for key, _ in node.value):
        return
    own = {_spelling(key): (key, value) for key, value in node.value if key.tag != _MERGE}
    merged: dict[str, Pair] = {}
    for key, value in node.value:
        if key.tag != _MERGE:
            if own[_spelling(key)][0] is not key:
                raise fault(_line(key), f"the key {quote(_spelling(key))} is used twice")
            merged[_spelling(key)] = key, value
            continue
        for source in value.value if isinstance(value, SequenceNode) else [value]:
            for pair in _pairs(source, "what '<<' merges"):
                merged.setdefault(_spelling(pair[0]), pair)
    node.value = list(merged.values())


def _action(node: Node) -> Action:
    if isinstance(node, ScalarNode):
        if node.value.upper() not in _MOVES:
            raise fault(_line(node), f"expected L, R or a synonym, not {quote(node.value)}")
        return Action(None, _MOVES[node.value.upper()], None)
    parts = {key.upper(): value for key, value in _named(node, "an entry").items()}
    write = parts.pop("WRITE", None)
    if len(parts) != 1 or not parts.keys() <= _MOVES.keys():
        raise fault(_line(node), "an entry has one move, L or R, and may have a 'write'")
    ((move, target),) = parts.items()
    return Action(
        None if write is None else _symbol(write),
        _MOVES[move],
        None if _is_empty(target) else _text(target, "the next state"),
    )


def _spelling(key: Node) -> str:
    """Write a key as the site does, with commas between the items of a list."""
    items = key.value if isinstance(key, SequenceNode) else [key]
    return ",".join(_text(item, "a key") for item in items)


def _symbols(key: Node) -> list[str]:
    """Read a key that is one symbol, or several with commas between. A comma may be one of them."""
    text = _spelling(key)
    if len(text) % 2 and not text[1::2].strip(","):
        symbols = list(text[::2])
    else:
        symbols = [
            _symbol(item) for item in (key.value if isinstance(key, SequenceNode) else [key])
        ]
    if len(symbols) > MAX_SYMBOLS:
        raise fault(_line(key), f"past the limit of {MAX_SYMBOLS} symbols")
    return symbols


def _symbol(node: Node) -> str:
    if len(symbol := _text(node, "a symbol")) != 1:
        raise fault(_line(node), f"a symbol is one character, not {quote(symbol)}")
    return symbol


def _fields(root: Node) -> dict[str, Node]:
    return {key.lower(): value for key, value in _named(root, "the document").items()}


def _named(node: Node, what: str) -> dict[str, Node]:
    named: dict[str, Node] = {}
    for key, value in _pairs(node, what):
        name = _text(key, "a name")
        if not name or name in named:
            raise fault(_line(key), f"the name {quote(name)} is empty or used twice in {what}")
        named[name] = value
    return named


def _pairs(node: Node, what: str) -> list[Pair]:
    if _is_empty(node):
        return []
    if not isinstance(node, MappingNode):
        raise fault(_line(node), f"{what} must be a mapping, written 'key: value'")
    return list(node.value)


def _text(node: Node, what: str) -> str:
    if not isinstance(node, ScalarNode):
        raise fault(_line(node), f"{what} must be plain text")
    return str(node.value)


def _is_empty(node: Node) -> bool:
    return node.tag == "tag:yaml.org,2002:null" or not node.value


def _line(part: Node | yaml.Event) -> int:
    return int(part.start_mark.line) + 1 if part.start_mark else 1
