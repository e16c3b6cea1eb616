from checkedplay.mutorere.census import game_graph
from checkedplay.mutorere.position import as_white
from checkedplay.plots.mutorere.explorable import play_data


def test_rulesets_that_share_a_table_each_find_their_own_answers_in_it(solved):
    tablebases = [solved(rules, 8) for rules in "ABCDE"]
    data = play_data(tablebases)
    for tablebase, ruleset in zip(tablebases, data["rulesets"], strict=True):
        for position, ply in game_graph(tablebase.ruleset, 8):
            entry = data["tables"][ruleset["tables"][ply]][as_white(position)]
            cells, _, remoteness = entry.split("/")[0].partition(":")
            assert set(map(int, cells)) == {m.source for m, _ in tablebase.options(position, ply)}
            plies = int(remoteness) if remoteness else None
            assert plies == tablebase.outcome(position, ply).remoteness


def test_each_refusal_names_the_rule_that_applies(solved):
    tablebases = [solved(rules, 8) for rules in "ABCDE"]
    data = play_data(tablebases)
    for tablebase, ruleset in zip(tablebases, data["rulesets"], strict=True):
        for position, ply in game_graph(tablebase.ruleset, 8):
            board = as_white(position)
            hole, legal = board.index("."), {m.source for m, _ in tablebase.options(position, ply)}
            _, letters = data["tables"][ruleset["tables"][ply]][board].split("/")
            for cell, (piece, letter) in enumerate(zip(board, letters, strict=True)):
                if cell in legal:
                    assert letter not in ruleset["reasons"]
                    continue
                beside = 8 in (cell, hole) or (cell - hole) % 8 in (1, 7)
                by_rule = "too early" if ruleset["name"] in "BD" else "forbids"
                own = by_rule if beside else "No line"
                assert {".": "empty", "B": "opponent", "W": own}[piece] in ruleset["reasons"][
                    letter
                ]
