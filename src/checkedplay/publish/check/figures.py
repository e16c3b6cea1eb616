"""Compare two figures: once by the values in them, and once as pictures, whatever drew them.

Every attribute of every element is compared, and every pixel of every embedded image. The one
allowance is for another build of the font library, which draws the same letters otherwise and so
shifts the whole layout.
"""

import base64
import io
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from checkedplay.publish.record.entries import Figure

CHECKSUM = 2e-6  # of a projection of a figure's values, each attribute of length one
ROUNDING = 0.011  # points: places are saved to a hundredth, and noise can tip the last digit
SHIFT = 8.0  # points that a mark may move when text is measured by another font library
TINT = 4  # of 255: one step of a colour map, which noise in the last digit can cross
BLURRED_TINT = 16  # of 255, once an image has been resampled to fit another layout
BLURRED_SIZE = (8, 8)

_TOKEN = re.compile(r"(#[0-9a-f]{6}\b|(?<![\w#-])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")
_GLYPH = re.compile(r"#?(?P<font>(?!image)[A-Za-z][\w-]*)-[0-9a-f]+")
_PLACES = ("d", "x", "y", "width", "height", "translate", "viewBox")
_DRAWN_AS = {  # a reader's word for each of Matplotlib's artists, by a part of its name
    "Axes3D|Axes$|Subplot": "the limits of its axes",
    "Line|StepPatch": "its lines",
    "Rectangle|BboxPatch": "its bars or boxes",
    "PathCollection|Path3D": "its points",
    "Image|Mesh|Contour": "its colours",
    "Text|Annotation": "its labels",
    "": "its shapes",
}


class _Mark(NamedTuple):
    name: str
    attributes: dict[str, str]


class _Picture(NamedTuple):
    marks: list[_Mark]  # all but the letters of its texts
    letters: dict[str, str]  # the outline of each glyph, and the spacing of each text


def difference(was: Figure, now: Figure, old_picture: str, new_picture: str) -> str:
    """Say how two figures differ, if they do."""
    return value_difference(was, now) or picture_difference(old_picture, new_picture)


def value_difference(was: Figure, now: Figure) -> str:
    """Compare the checksums of their artists, if both have them in the same terms."""
    if not was.checksums or was.matplotlib != now.matplotlib:
        return ""
    parts = [
        next(words for pattern, words in _DRAWN_AS.items() if re.search(pattern, artist))
        for artist in was.checksums | now.checksums
        for old, new in [[each.checksums.get(artist, np.nan) for each in (was, now)]]
        if not np.allclose(old, new, rtol=0, atol=CHECKSUM)
    ]
    return f"the numbers behind {' and '.join(dict.fromkeys(parts))} have changed" if parts else ""


def picture_difference(published: str, computed: str) -> str:
    """Describe the first mark whose text, style, place, shape or pixels differ."""
    if published == computed:
        return ""
    try:
        old, new = _read(published), _read(computed)
    except ElementTree.ParseError:
        return "its picture cannot be read"
    same_fonts = all(new.letters.get(name, shape) == shape for name, shape in old.letters.items())
    for before, after in zip_longest(old.marks, new.marks, fillvalue=_Mark("", {})):
        if before.name != after.name:
            texts = [mark.name.rpartition(" in ")[0] for mark in (before, after)]
            if all(texts) and texts[0] != texts[1]:
                return "its {} now reads {}".format(texts[0], texts[1].removeprefix("text "))
            return "something in its picture has been added, removed or set in another type"
        for name in before.attributes | after.attributes:
            was, now = (mark.attributes.get(name, "") for mark in (before, after))
            if was.startswith("data:"):
                if not _same_image(was, now, same_fonts):
                    return "an image in it has other pixels"
            elif not _same_value(name, was, now, same_fonts):
                change = "another colour or style" if name == "style" else "moved or changed shape"
                return f"something in its picture has {change}"
    return ""


def _read(svg: str) -> _Picture:
    parser = ElementTree.XMLParser(target=ElementTree.TreeBuilder(insert_comments=True))
    letters: dict[str, str] = {}
    return _Picture(list(_marks(ElementTree.fromstring(svg, parser), letters)), letters)


def _marks(parent: ElementTree.Element, letters: dict[str, str]) -> Iterator[_Mark]:
    """Flatten a tree. Matplotlib names each text in a comment, and then draws it glyph by glyph."""
    attributes = {name.rpartition("}")[2]: value for name, value in parent.items()}
    for step, numbers in re.findall(r"(\w+)\(([^)]*)\)", attributes.pop("transform", "")):
        attributes[step] = f"{attributes.get(step, '')} {numbers}".strip()
    yield _Mark(parent.tag.rpartition("}")[2], attributes)
    text = None
    for child in parent:
        if not isinstance(child.tag, str):
            text = child.text
        elif text is None:
            yield from _marks(child, letters)
        else:
            yield from _lettering(text, child, letters)
            text = None


def _lettering(text: str, group: ElementTree.Element, letters: dict[str, str]) -> Iterator[_Mark]:
    own, *within = _marks(group, letters)
    letters |= {mark.attributes.get("id", ""): mark.attributes.get("d", "") for mark in within}
    used = [mark for mark in within if mark.name == "use"]
    glyphs = [_GLYPH.fullmatch(mark.attributes.get("href", "")) for mark in used]
    fonts = ", ".join(dict.fromkeys(glyph["font"] for glyph in glyphs if glyph))
    name = f"text {text.strip()!r} in {fonts}"
    letters[name] = str([mark.attributes for mark in used])
    letters.pop("", None)
    yield _Mark(name, own.attributes)


def _same_value(name: str, was: str, now: str, same_fonts: bool) -> bool:
    if was == now:
        return True
    old, new = _TOKEN.split(was), _TOKEN.split(now)
    if name == "d" and not same_fonts:  # a line is simplified to suit its size, so compare bounds
        old, new = _bounds(old), _bounds(new)
    if old[::2] != new[::2]:
        return False
    placed = name in _PLACES or (name in ("matrix", "rotate") and not same_fonts)
    allowed = (ROUNDING if same_fonts else SHIFT) if placed else 1e-4
    return all(
        _gap(a, b) <= (TINT if a[0] == "#" else allowed)
        for a, b in zip(old[1::2], new[1::2], strict=True)
    )


def _bounds(tokens: list[str]) -> list[str]:
    axes = (tokens[1::4], tokens[3::4])
    return [
        part
        for axis in axes
        for end in (min, max)
        for part in ("", end(axis, key=float, default="0"))
    ]


def _gap(first: str, second: str) -> float:
    if first[0] == "#" == second[0]:
        channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
        return max(abs(a - b) for a, b in channels)
    return np.inf if "#" in first + second else abs(float(first) - float(second))


def _same_image(was: str, now: str, same_fonts: bool) -> bool:
    try:
        images = [
            Image.open(io.BytesIO(base64.b64decode(each.partition(",")[2]))) for each in (was, now)
        ]
        pixels = [image.convert("RGBA").convert("RGBa") for image in images]  # weighed by opacity
    except (OSError, SyntaxError, ValueError):
        return False
    if not same_fonts:
        pixels = [image.resize(BLURRED_SIZE, Image.Resampling.BOX) for image in pixels]
    old, new = (np.asarray(image, dtype=int) for image in pixels)
    return old.shape == new.shape and np.abs(old - new).max() <= (
        TINT if same_fonts else BLURRED_TINT
    )
