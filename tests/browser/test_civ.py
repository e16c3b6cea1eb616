from collections import Counter

import pytest
from playwright.sync_api import expect

from checkedplay.civ import CHAMPIONS, Player, Sheet, parse
from checkedplay.civ.worlds.orders import Ground, in_words

HEXES = "nodes => nodes.map(({dataset}) => [dataset.hex, dataset.ground, dataset.citizen])"
UNITS = "nodes => nodes.map(({dataset}) => [dataset.unit, dataset.at])"
CROPPED = """panel => [...panel.querySelectorAll("[data-hex]")].filter((hex) => {
  const [box, frame] = [hex, hex.closest("svg")].map((node) => node.getBoundingClientRect());
  return box.left < frame.left || box.right > frame.right;
}).length"""
BARE = (None, Ground.BARE)


@pytest.fixture
def panel(explorable):
    return explorable("civ.hexes")


@pytest.mark.parametrize(
    ("name", "game"), [("BB(4)", "v"), ("BB(2,3)", "be"), ("BB(3) textbook", "vi"), ("BB(4)", "vi")]
)
def test_the_map_and_the_tape_are_the_librarys(panel, name, game):
    panel.get_by_label("Machine", exact=True).select_option(label=name)
    panel.get_by_label("Game", exact=True).select_option(game)
    player = Player(Sheet(parse(CHAMPIONS[name]), game))
    status = panel.get_by_role("status")
    for steps in (0, 5, 1000):
        player.run(steps)
        panel.get_by_role("slider").fill(str(player.steps))
        scene, cells = player.world.scene(), player.configuration().cells
        expect(status).to_contain_text(f"step {player.steps}, turn {scene.turn}.")
        expect(panel).to_contain_text(f"The state: {player.world.gauge} {scene.sight.gauge}")
        drawn = [
            (tuple(map(int, place.split(","))), ground, citizen)
            for place, ground, citizen in panel.locator("[data-hex]").evaluate_all(HEXES)
        ]
        assert {place: ground for place, ground, _ in drawn if ground not in BARE} == scene.ground
        assert {place for place, _, citizen in drawn if citizen} == scene.worked
        citizens = Counter(citizen for _, _, citizen in drawn)
        assert citizens["mark"] == (len(cells) if game == "vi" else 0)
        if game != "v":
            assert citizens["state"] == player.configuration().state
        units = panel.locator("[data-unit]").evaluate_all(UNITS)
        assert sorted(units) == sorted(
            [unit.removeprefix("state "), f"{q},{r}"] for unit, (q, r) in scene.units.items()
        )
        assert panel.evaluate(CROPPED) == 0
        tape = "".join(panel.locator("[data-cell]").all_text_contents())
        assert tape.strip("0") == player.sheet.machine.spell(cells)
    expect(status).to_contain_text(f"we stop with {len(cells)} marks")


def test_a_step_is_explained_by_the_line_of_the_sheet_that_was_followed(panel):
    player = Player(Sheet(parse(CHAMPIONS["BB(3) textbook"]), "be"))
    for _ in range(3):
        sight = player.world.look()
        player.run(1)
        panel.get_by_role("button", name="Next").tap()
        expect(panel.get_by_role("status")).to_contain_text(
            f"For Culture {sight.gauge} and {sight.mark}, the sheet said: "
            + in_words(player.sheet.lines[sight].tape)
        )
    panel.get_by_role("button", name="Key").tap()
    expect(panel.get_by_role("listitem").filter(has_text="Rover")).to_be_visible()


def test_play_waits_for_each_step_to_be_read_unless_it_is_fast(panel):
    status, clock = panel.get_by_role("status"), panel.page.clock
    clock.install(time=0)
    clock.pause_at(60)
    panel.get_by_role("button", name="Play").press("Enter")
    clock.run_for(len(status.inner_text().split()) * 60_000 // 250)  # 250 words a minute
    expect(status).to_contain_text("step 1,")
    clock.run_for(2000)
    expect(status).to_contain_text("step 2,")
    panel.get_by_label("Fast").check()
    clock.run_for(1000)
    panel.get_by_role("button", name="Pause").press("Enter")
    clock.run_for(20_000)
    expect(status).to_contain_text("step 5,")
    panel.get_by_role("slider").press("ArrowLeft")
    expect(status).to_contain_text("step 4,")


def test_a_game_that_cannot_hold_the_alphabet_is_not_offered(panel):
    games = panel.get_by_label("Game", exact=True)
    games.select_option("vi")
    machines, seen = panel.get_by_label("Machine", exact=True), {}
    for _ in machines.locator("option").all()[1:]:
        machines.press("ArrowDown")
        seen[machines.input_value()] = games.input_value()
        if machines.input_value() == "BB(2,3)":
            expect(panel.get_by_role("status")).to_contain_text("the game is now Civilization V.")
            assert games.locator("[value=vi]").evaluate("option => option.disabled")
    assert (seen["BB(2,3)"], seen["BB(4)"]) == ("v", "vi")
