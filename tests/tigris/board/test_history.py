from checkedplay.tigris.board import play_game
from checkedplay.tigris.board.studies import history


def test_the_changes_in_a_games_data_add_up_to_its_last_position():
    game = play_game(["greedy"] * 3, seed=1)
    squares = {}
    for step in history.changes(step.position for step in game.steps):
        squares |= dict(step["squares"])
    end = game.position
    assert {at: int(word[1]) for at, word in squares.items() if word[:1] == "t"} == end.tiles
    assert {at for at, word in squares.items() if word[:1] == "m"} == set(end.monuments)
    assert sorted(at for at, word in squares.items() if "*" in word) == end.treasures
