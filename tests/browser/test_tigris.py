"""The explorables of the scoring and model chapters, against the library."""

import random

import pytest

from checkedplay.tigris import COLOURS, criteria, multiplicity, place_treasures
from checkedplay.tigris.model import one_more_point

# Type each case into the five boxes, and read back the columns and the sentence.
SWEEP = """(panel, cases) => cases.map((values) => {
  panel.querySelectorAll("[type=number]").forEach((input, index) => {
    input.value = values[index];
    input.dispatchEvent(new Event("input"));
  });
  return [
    [...panel.querySelectorAll(".total")].map((total) => Number(total.textContent)),
    panel.querySelectorAll(".treasure").length,
    panel.querySelector(".status").textContent,
  ];
})"""


def sentence(final):
    ordered = ", ".join(map(str, criteria(final)))
    return f"Sorted: {ordered}. The floor is {min(final)} and w = {multiplicity(final)},"


def test_the_water_follows_the_scoring_rule(explorable):
    panel = explorable("tigris.water")
    rng = random.Random(1)
    cases = [[rng.randint(0, top) for _ in range(5)] for top in (2, 6, 30) for _ in range(20)]
    cases += [[0] * 5, [19, 14, 16, 19, 3], [99] * 5]
    for (*held, treasures), shown in zip(cases, panel.evaluate(SWEEP, cases), strict=True):
        final = place_treasures(held, treasures)
        assert shown[:2] == [list(final), treasures]
        assert sentence(final) in shown[2]
        for colour, before, after in zip(COLOURS, held, final, strict=True):
            assert (f" {after - before} to {colour}" in shown[2]) == (after > before)


def test_the_water_works_by_keyboard_and_touch(explorable):
    panel = explorable("tigris.water")

    def state():
        *held, treasures = (
            int(panel.get_by_role("slider", name=name).input_value())
            for name in (*COLOURS, "treasures")
        )
        status = panel.get_by_role("status").inner_text()
        assert sentence(place_treasures(held, treasures)) in status
        return held, treasures

    held, treasures = state()
    panel.get_by_role("slider", name="treasures").press("ArrowRight")
    assert state() == (held, treasures + 1)
    panel.get_by_role("slider", name="green").tap(position={"x": 2, "y": 16})
    assert state()[0][COLOURS.index("green")] == 0

    typed = panel.get_by_role("spinbutton", name="red")
    typed.fill("45")
    assert state()[0][0] == 45
    for wrong in ("-1", "2.5", "100", ""):
        typed.fill(wrong)
        typed.blur()
        assert (state()[0][0], typed.input_value()) == (45, "45")
        assert "Type a whole number from 0 to 99." in panel.inner_text()


def test_a_slider_that_was_stretched_by_typing_keeps_its_scale_while_it_is_dragged(explorable):
    panel = explorable("tigris.water")
    slider, mouse = panel.get_by_role("slider", name="red"), panel.page.mouse
    panel.get_by_role("spinbutton", name="red").fill("60")
    box = slider.bounding_box()
    thumb, middle = box["x"] + box["width"] - 8, box["y"] + box["height"] / 2
    mouse.move(thumb, middle)
    mouse.down()
    mouse.move(thumb - (box["width"] - 16) / 5, middle, steps=10)
    mouse.up()
    assert int(slider.input_value()) == pytest.approx(48, abs=1)


def test_the_horizon_slider_shows_the_exact_gains(explorable):
    panel = explorable("tigris.horizon")
    for gains in one_more_point(24, 20, 0.35)[::-1]:
        shown = [float(text) for text in panel.locator(".gain").all_text_contents()]
        assert shown == pytest.approx(gains, abs=0.000501)
        panel.get_by_role("slider").press("ArrowLeft")
    assert "0 to come" in panel.get_by_role("status").inner_text()
