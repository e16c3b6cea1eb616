"""The playable board, against the library."""

import random

import pytest
from playwright.sync_api import expect

from checkedplay.mutorere import Position, solve, start

READ = """(panel) => [...panel.querySelectorAll(".cell")].map((cell) => [
  cell.matches(".white") ? "W" : cell.matches(".black") ? "B" : ".",
  cell.querySelector(".hint").textContent,
])"""


@pytest.fixture
def panel(explorable):
    """The board, on a page whose clock moves only when the test says so."""
    panel = explorable("mutorere.play")
    panel.page.clock.install(time=0)
    panel.page.clock.pause_at(3600)
    return panel


def board(panel):
    return "".join(content for content, _ in panel.evaluate(READ))


def wait_for_reply(panel):
    panel.page.clock.run_for(1000)


def test_hints_and_replies_agree_with_the_tablebase(panel):
    rng = random.Random(1)
    panel.get_by_label("Show values").check()
    for rules, you in ((rules, you) for rules in "ABCDE" for you in "WB"):
        tablebase, position = solve(rules), start()
        panel.get_by_label("Ruleset").select_option(rules)
        panel.get_by_label("You play").select_option(you)
        for ply in range(12):
            options = tablebase.options(position, ply)
            if not options:
                ending = "You lose." if position.side == you else "You win!"
                assert ending in panel.get_by_role("status").inner_text()
                break
            if position.side == you:
                hints = {cell: hint for cell, (_, hint) in enumerate(panel.evaluate(READ)) if hint}
                assert hints == {move.source: str(outcome) for move, outcome in options}
                allowed = [rng.choice(options).move]
                panel.locator(".cell").nth(allowed[0].source).dispatch_event("click")
            else:
                allowed = [move for move, outcome in options if outcome == options[0].outcome]
                wait_for_reply(panel)
            position = Position(board(panel), allowed[0].after.side)
            assert position in [move.after for move in allowed]


def test_touch_and_keyboard_play_and_a_move_can_be_taken_back(panel):
    panel.get_by_role("button", name="point 4, White").tap()
    wait_for_reply(panel)
    assert board(panel) == "WWWB.BBBW"

    panel.get_by_role("button", name="the centre, White").press("Enter")
    assert board(panel) == "WWWBWBBB."
    panel.get_by_role("button", name="Take back").tap()
    wait_for_reply(panel)
    assert board(panel) == "WWWB.BBBW"

    panel.get_by_role("button", name="New game").press("Space")
    assert board(panel) == start().board
    assert not any(hint for _, hint in panel.evaluate(READ))


def test_taking_back_to_the_start_keeps_the_focus_and_says_so(panel):
    panel.get_by_role("button", name="point 4, White").tap()
    wait_for_reply(panel)
    undo = panel.get_by_role("button", name="Take back")
    undo.press("Enter")
    panel.page.keyboard.press("Enter")  # there is nothing more to take back
    expect(undo).to_be_focused()
    expect(undo).to_be_disabled()
    expect(panel.get_by_role("status")).to_contain_text("Taken back to the start.")
    assert board(panel) == start().board


def test_a_refused_move_is_explained_and_the_focus_leaves_the_rings_alone(panel):
    rings = "all => all.map((ring) => getComputedStyle(ring).stroke)"
    before = panel.locator(".ring").evaluate_all(rings)
    for rules, cell, reason in (
        ("B", "point 2, White", "It would win too early. The first move may not win."),
        ("E", "point 5, Black", "That piece is your opponent's."),
        ("E", "point 2, White", "The ruleset forbids it. A piece that enters the centre must"),
    ):
        panel.get_by_label("Ruleset").select_option(rules)
        piece = panel.get_by_role("button", name=cell)
        piece.press("Enter")
        expect(panel.get_by_role("status")).to_contain_text(f"No move from {cell[:7]}. {reason}")
    expect(piece.locator(".focus")).not_to_have_css("stroke", "none")
    assert panel.locator(".ring").evaluate_all(rings) == before


def test_a_lost_game_names_the_move_that_lost_it(panel):
    panel.page.evaluate("Math.random = () => 0")
    tablebase, position, slips = solve("E"), start(), []
    for ply in range(0, 40, 2):
        if not (options := tablebase.options(position, ply)):
            break
        move, outcome = options[-1]  # the worst
        slips += [f"{move.source + 1} at ply {ply + 1}"] * (outcome.value == "loss")
        panel.locator(".cell").nth(move.source).dispatch_event("click")
        wait_for_reply(panel)
        position = Position(board(panel), "W")
    expect(panel.get_by_role("status")).to_contain_text(f"{slips[0]} gave up a draw.")
