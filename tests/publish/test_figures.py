"""Mutate figures of many kinds: every mutation is caught, and noise is not.

`make portable` also runs this file, and compares its figures with those of the usual machine.
"""

import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
from matplotlib.artist import Artist
from matplotlib.patches import Circle, FancyArrowPatch, Wedge

from checkedplay import InputError
from checkedplay.plots import palette
from checkedplay.plots.style import figure
from checkedplay.publish.check.figures import difference, picture_difference
from checkedplay.publish.record import figures
from checkedplay.publish.record.checksums import checksums
from checkedplay.publish.record.entries import Figure
from checkedplay.publish.site.records import dark_variant

X = np.arange(4.0)
GRID = np.meshgrid(X, X)


class Homemade(Artist):
    """An artist that the checker cannot know."""

    def __init__(self, radius):
        super().__init__()
        self.radius = radius

    def draw(self, renderer):
        Circle((0.5, 0.5), self.radius / 5, transform=self.axes.transAxes).draw(renderer)


def projected(axes, projection):
    fig = axes.figure
    axes.remove()
    return fig.add_subplot(projection=projection)


def secondary(axes, v):
    axes.plot(X)
    axes.secondary_yaxis("right", functions=(lambda t: t * v.sum(), lambda t: t / v.sum()))


# Each draws every one of the four values in v, which lie between 1 and 2.
KINDS = {
    "line": lambda a, v: a.plot(v),
    "steps": lambda a, v: a.stairs(v),
    "bars": lambda a, v: a.bar(list("abcd"), v),
    "error bars": lambda a, v: a.errorbar(X, X, yerr=v),
    "band": lambda a, v: a.fill_between(X, v),
    "stack": lambda a, v: a.stackplot(X, X, v),
    "histogram": lambda a, v: a.hist(X, bins=4, weights=v),
    "box plot": lambda a, v: a.boxplot([[0, each, 3] for each in v]),
    "violin": lambda a, v: a.violinplot(v, points=9),
    "pie": lambda a, v: a.pie(v),
    "point sizes": lambda a, v: a.scatter(X, X, s=50 * v),
    "point colours": lambda a, v: a.scatter(X, X, c=v, vmin=0, vmax=3),
    "rasterized points": lambda a, v: a.scatter(
        X, X, c=[(e / 3, 0, 0) for e in v], rasterized=True
    ),
    "opacity": lambda a, v: a.scatter(X, X, alpha=v / 3),
    "line widths": lambda a, v: a.hlines(X, 0, 1, linewidths=3 * v),
    "arrows": lambda a, v: a.quiver(X, X, v, v[::-1]),
    "image": lambda a, v: a.imshow(np.outer(v, X)),
    "colour limit": lambda a, v: a.imshow(np.outer(X, X), vmax=v.sum()),
    "mesh": lambda a, v: a.pcolormesh(*GRID, np.outer(v, X + 1)),
    "contours": lambda a, v: a.contourf(np.outer(v, X + 1), levels=[0, 2, 4, 9]),
    "hexagons": lambda a, v: a.hexbin(X, X, v, gridsize=3, vmin=0, vmax=3),
    "triangles": lambda a, v: a.tripcolor([0, 1, 0, 1], [0, 0, 1, 1], v, vmin=0, vmax=3),
    "wedge": lambda a, v: a.add_patch(Wedge(v[:2] / 3, v[2] / 5, 0, 100 * v[3])),
    "arrow": lambda a, v: a.add_patch(FancyArrowPatch(v[:2] / 9, v[2:] / 3)),
    "label": lambda a, v: a.annotate("a", v[:2] / 3, v[2:] / 5, arrowprops={}),
    "table": lambda a, v: a.table([[f"{each:.3f}" for each in v]], loc="center"),
    "inset": lambda a, v: a.inset_axes((0, 0, 0.5, 0.5)).plot(v),
    "twin axis": lambda a, v: a.twinx().plot(v),
    "secondary axis": secondary,
    "polar": lambda a, v: projected(a, "polar").plot(X, v),
    "three dimensions": lambda a, v: projected(a, "3d").scatter(X, X, v),
    "an unknown artist": lambda a, v: a.add_artist(Homemade(v.mean())),
}


def recorded(draw, *arguments, **style):
    """Record a figure as a notebook would, and return its checksums with its picture."""
    fig, axes = figure(1.6)
    axes.set(xticks=[], yticks=[])
    fig.set_layout_engine("none")  # both for speed
    draw(axes, *arguments, **style)
    return json.loads(json.dumps(checksums(fig))), figures.render(fig)[0]


def differs(old, new):
    return difference(*(Figure("", "", checksums=each[0]) for each in (old, new)), old[1], new[1])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_a_mutation_is_caught_and_noise_is_not(kind):
    words = np.random.PCG64(list(KINDS).index(kind)).random_raw(5)
    values, spot = 1 + words[:4] / 2**64, words[4] % 4 == X
    published = recorded(KINDS[kind], values)
    if folder := os.environ.get("CHECKEDPLAY_FIGURES"):  # drawn once, by the usual machine
        kept = Path(folder, f"{kind}.json")
        if not kept.exists():
            kept.write_text(json.dumps(published), encoding="utf-8")
        published = json.loads(kept.read_text(encoding="utf-8"))
    assert not differs(published, recorded(KINDS[kind], values * (1 + 1e-14 * X)))

    mutant = recorded(KINDS[kind], values + 0.25 * spot)
    assert picture_difference(published[1], mutant[1]), "the picture alone shows it"
    if kind not in ("table", "secondary axis"):  # whose values are in its text, or in a function
        slight = recorded(KINDS[kind], values + 0.001 * spot)
        assert differs(published, (slight[0], published[1])), "the values alone show less"


def test_values_are_the_same_whatever_holds_them():
    draw = lambda axes, v: axes.errorbar(X, v, yerr=v)  # noqa: E731
    assert not differs(recorded(draw, X + 0.5), recorded(draw, [0.5, 1.5, 2.5, 3.5]))


NOISE = (np.random.PCG64(1).random_raw((30, 40)) % 1000) / 1000
STYLED = {
    "image": lambda axes, **style: axes.imshow(NOISE, **style),
    "line": lambda axes, **style: axes.plot([1, 3, 2], **style),
    "text": lambda axes, **style: axes.text(0.5, 0.5, "peak", **style),
    "title": lambda axes, **style: axes.set_title("peak", **style),
    "legend": lambda axes, **style: axes.legend(axes.plot([1]), ["a"], **style),
}


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("image", {}, {"cmap": "viridis_r"}),
        ("image", {}, {"vmax": 0.95}),
        ("image", {}, {"origin": "lower"}),
        ("image", {}, {"interpolation": "bicubic"}),
        ("line", {}, {"color": palette.RED}),
        ("line", {}, {"linewidth": 2}),
        ("line", {}, {"linestyle": ":"}),
        ("line", {"marker": "^"}, {"marker": "v"}),
        ("line", {}, {"drawstyle": "steps"}),
        ("text", {}, {"weight": "bold"}),
        ("text", {}, {"rotation": 2}),
        ("text", {}, {"ha": "right"}),
        ("title", {}, {"pad": 7}),
        ("title", {}, {"size": 11}),
        ("legend", {}, {"handlelength": 2.2}),
    ],
)
@pytest.mark.slow
def test_a_change_of_style_shows_in_the_picture(kind, old, new):
    assert picture_difference(recorded(STYLED[kind], **old)[1], recorded(STYLED[kind], **new)[1])


def laid_out(kind, pad, **style):
    fig, axes = figure(2)
    STYLED[kind](axes, **style)
    axes.tick_params(pad=pad)
    return figures.render(fig)[0]


@pytest.mark.parametrize(("kind", "change"), [("image", {"vmax": 0.5}), ("line", {"lw": 3})])
@pytest.mark.slow
def test_only_another_font_library_may_shift_the_layout(kind, change):
    published, shifted = laid_out(kind, 3.5), laid_out(kind, 5)
    assert picture_difference(published, shifted)
    other_letters = re.sub(r'(id="DejaVu[^"]*" d="M )', r"\g<1>1", published)
    assert other_letters != published
    assert not picture_difference(other_letters, shifted)
    assert picture_difference(other_letters, laid_out(kind, 5, **change))


@pytest.mark.parametrize(("old", "new"), [("iVBOR", "x"), ("</svg>", "")])
def test_a_picture_that_no_longer_decodes_differs(old, new):
    whole = recorded(STYLED["image"])[1]
    assert picture_difference(whole.replace(old, new), whole)


@pytest.mark.slow
def test_a_crowd_of_points_is_published_small_and_each_still_counts():
    x = np.random.PCG64(2).random_raw((2, 120_001)) / 2**64
    draw = lambda axes, points: axes.plot(*points, ",")  # noqa: E731
    entry, picture = recorded(draw, x)
    assert len(picture) + len(json.dumps(entry)) < 500_000
    x[1, 5] += 0.05
    assert differs((entry, picture), (recorded(draw, x)[0], picture))


def test_a_picture_that_is_still_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(figures, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="the limit is 1,000"):
        recorded(STYLED["image"])


def test_the_dark_picture_keeps_no_light_colour():
    dark = dark_variant(recorded(STYLED["line"])[1])
    assert palette.DARK[palette.BLUE] in dark
    assert not any(colour in dark for colour in palette.DARK)
