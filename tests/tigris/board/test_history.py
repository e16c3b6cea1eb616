from checkedplay.tigris.board import play_game
from checkedplay.tigris.board.studies import history


def test_a_war_is_retold_as_it_was_fought(drawn, at):
    game = drawn("G0 r g . g g r G1\n. . . . . . . g", ["kggg", "g"])
    for move in ("tile black e5", "tile green h4", "war green", "commit 2", "commit 0"):
        game.play(move)
    (war,) = history.wars(game.steps)
    assert (war.joint, war.added, war.rows) == (at["h4"], (2, 0), range(3, 5))
    assert (war.removed, war.award) == ([at["g4"]], (1, 2, "green", "war"))
    assert set(war.combatants) == {at[name] for name in ("e4", "g4", "i4", "j4", "l4", "l5")}


def test_the_changes_in_a_games_data_add_up_to_its_last_position():
    game = play_game(["greedy"] * 3, seed=1)
    squares = {}
    for step in history.changes(step.position for step in game.steps):
        squares |= dict(step["squares"])
    end = game.position
    assert {at: int(word[1]) for at, word in squares.items() if word[:1] == "t"} == end.tiles
    assert {at for at, word in squares.items() if word[:1] == "m"} == set(end.monuments)
    assert sorted(at for at, word in squares.items() if "*" in word) == end.treasures
