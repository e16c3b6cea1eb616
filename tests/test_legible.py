"""No letter of a published figure falls outside its picture.

A figure's text is published as outlines, so its ink can be measured with no font and no browser.
"""

import re
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.transforms import Affine2D, Bbox

from checkedplay.plots.style import figure
from checkedplay.publish.record.figures import render

SVG, HREF = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}href"
STEPS = {"translate": Affine2D.translate, "scale": Affine2D.scale, "rotate": Affine2D.rotate_deg}


def numbers(text):
    return [float(each) for each in re.findall(r"-?[\d.]+(?:e-?\d+)?", text)]


def placed(element, points):
    transform = Affine2D()
    for name, values in reversed(re.findall(r"(\w+)\((.*?)\)", element.get("transform", ""))):
        STEPS[name](transform, *numbers(values))
    return transform.transform(points)


def clipped(svg):
    """Name each text of which some ink lies outside the picture."""
    builder = ElementTree.TreeBuilder(insert_comments=True)  # a comment spells out each text
    root = ElementTree.fromstring(svg, ElementTree.XMLParser(target=builder))
    picture = Bbox.from_bounds(*numbers(root.get("viewBox")))
    letters = {
        f"#{path.get('id')}": placed(path, np.reshape(numbers(path.get("d", "")), (-1, 2)))
        for path in root.iterfind(f".//{SVG}defs/{SVG}path[@transform]")
    }
    for group in root.iter(f"{SVG}g"):
        for words, line in pairwise(group):
            if words.tag is ElementTree.Comment:
                ink = [placed(use, letters[use.get(HREF)]) for use in line.iter(f"{SVG}use")]
                points = placed(line, np.concatenate(ink))
                if (points < picture.min).any() or (points > picture.max).any():
                    yield words.text.strip()


def test_no_published_text_is_clipped(root):
    pictures = sorted(root.glob("book/figures/*/*.svg"))
    found = [(path.stem, text) for path in pictures for text in clipped(path.read_bytes())]
    assert pictures
    assert found == []


@pytest.mark.parametrize("rotation", [0, 90])
def test_the_measure_agrees_with_matplotlib(rotation):
    fig, axes = figure(2)
    axes.remove()
    spots = [(x, y) for x in (0, 0.5, 1) for y in (0, 0.5, 1)]
    look = {"ha": "center", "va": "center", "rotation": rotation}
    texts = [fig.text(*spot, f"monument {n}", **look) for n, spot in enumerate(spots)]
    boxes = {text.get_text(): text.get_window_extent() for text in texts}
    outside = [text for text, box in boxes.items() if fig.bbox.count_contains(box.corners()) < 4]
    assert list(clipped(render(fig)[0])) == outside
    assert len(outside) == 8
