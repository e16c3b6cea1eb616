"""The game that a reader steps through is the one that the library plays."""

import pytest

from checkedplay.tigris import multiplicity
from checkedplay.tigris.board import Game, play_game
from checkedplay.tigris.board.studies.commentary import commentary

SQUARES = "nodes => nodes.map(node => Number(node.dataset.square))"
SEED = 3  # of a game that has every kind of war


@pytest.fixture(scope="module")
def data():
    return commentary(play_game(["random"] * 4, seed=SEED))


@pytest.fixture
def panel(explorable, data):
    return explorable("tigris.board-game", data)


def shown(panel):
    pieces = panel.locator("[data-piece]").evaluate_all(
        "nodes => nodes.map(node => [Number(node.dataset.square), node.dataset.piece])"
    )
    rows = [row.split()[1:] for row in panel.locator("tbody tr").all_inner_texts()]
    return dict(pieces), [list(map(int, row)) for row in rows]


def test_the_page_agrees_with_the_engine_on_the_same_moves(panel, data):
    game = Game(4, seed=SEED)
    for index, step in enumerate(data["steps"][1:], 1):
        awards = game.play(step["move"])
        if index % 20 and not game.over:
            continue
        panel.get_by_role("slider").fill(str(index))
        (pieces, scores), now = shown(panel), game.position
        assert {at: int(word[1]) for at, word in pieces.items() if word[0] == "t"} == now.tiles
        leaders = {at: tuple(map(int, word[1:3])) for at, word in pieces.items() if word[0] == "l"}
        assert leaders == now.leaders
        assert [at for at, word in pieces.items() if "*" in word] == now.treasures
        assert scores == [
            [*points, treasures, min(final), multiplicity(final)]
            for points, treasures, final in zip(
                now.points, now.treasures_taken, game.portfolios, strict=True
            )
        ]
        status = panel.get_by_role("status").inner_text()
        assert "undefined" not in status
        assert all(f" {award.points} {award.colour}" in status for award in awards)
    assert game.over
    assert "The game is over, as the " in status
    assert f"Seat {game.places.index(1)} wins" in status


def test_next_conflict_marks_and_names_each_side(panel, data):
    game = Game(4, seed=SEED)
    wars = set()
    for step in data["steps"][1:]:
        game.play(step["move"])
        if game.phase != "attack":
            continue
        panel.get_by_role("button", name="Next conflict").dispatch_event("click")
        conflict, leaders = game.position.conflict, game.position.leaders
        status = panel.get_by_role("status").inner_text()
        assert ("War of" if conflict.war else "Revolt of") in status
        for mark, verb, seat, supporters in zip(
            ("attacker", "defender"), ("attacks", "defends"), *conflict[2:4], strict=True
        ):
            leader, *tiles = panel.locator(f"[data-mark={mark}]").evaluate_all(SQUARES)
            assert (leaders[leader], tiles) == ((seat, conflict.colour), supporters)
            assert f"Seat {seat} {verb}" in status
        wars.add(conflict.war)
        if wars == {True, False}:
            break
    assert wars
    panel.get_by_role("button", name="Key").tap()
    assert panel.get_by_role("listitem").filter(has_text="attacker").is_visible()


def test_it_steps_by_touch_and_by_keyboard(panel):
    first = shown(panel)
    panel.get_by_role("button", name="Next", exact=True).tap()
    assert shown(panel) != first
    panel.get_by_role("slider").press("ArrowLeft")
    assert shown(panel) == first


def test_it_says_why_a_war_lapses_and_who_attacks_for_a_joiner_with_no_leader_there(panel, data):
    for words in ("so their war", "so the next seat with one attacks", "chooses which of the"):
        step = next(n for n, each in enumerate(data["steps"]) if words in each["says"])
        panel.get_by_role("slider").fill(str(step))
        assert words in panel.get_by_role("status").inner_text()
