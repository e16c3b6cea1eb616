import pytest

from checkedplay.tigris.board import selfplay


@pytest.fixture
def scores(tmp_path):
    path = tmp_path / "scores.csv"
    rows = "a;1;2;3;4\nb;5;5;6;7\nc;9;8;2;3\nd;4;4;4;0\ne;3;9;9;5\n"
    path.write_text(f"Club night\nPlayer;Red;Blue;Green;Black\n{rows}", encoding="utf-8-sig")
    return path


def test_selfplay_reports_what_the_library_finds(cli):
    data = cli("tigris", "selfplay", "random", "Search", "greedy", "--games", 2, "--json").json
    run = selfplay(["random", "search", "greedy"], 2)
    assert data["games"] == 2
    assert data["win_share"] == [share.value for share in run.win_share]
    assert data["points"] == [mean.value for mean in run.points]
    assert len(data["points_by_player"]) == 3


def test_selfplay_prints_a_table_even_for_one_game(cli):
    result = cli("tigris", "selfplay", "greedy", "random", "--games", 1, "--seed", 5)
    assert result.code == 0
    assert result.out.startswith("1 game, seed 5")
    assert "100.0%" in result.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["random"], "players must be from 2 to 4"),
        (["random", "clever"], "choose from random, greedy, balanced, search"),
        (["random", "random", "--games", 0], "number of games"),
        (["search", "random", "--budget", 0], "budget"),
        (["random", "random", "--workers", -1], "--workers"),
    ],
)
def test_selfplay_refuses_bad_input(cli, arguments, message):
    result = cli("tigris", "selfplay", *arguments)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_colours_counts_a_spreadsheet(cli, scores):
    data = cli("tigris", "colours", scores, "--json").json
    assert (data["rows"], data["points"]) == (5, [22, 28, 24, 19])
    assert data["sole_floor"] == [0.4, 0, 0.2, 0.2]
    assert "do not rule it out" in cli("tigris", "colours", scores).out


@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<svg"), ("a.PNG", b"\x89PNG")])
def test_colours_saves_the_figure_even_for_one_row(cli, tmp_path, name, start):
    table = tmp_path / "one.csv"
    table.write_text("red,blue,green,black\n1,2,3,4\n", encoding="utf-8")
    assert cli("tigris", "colours", table, "--figure", tmp_path / name, "--json").json["rows"] == 1
    assert (tmp_path / name).read_bytes().startswith(start)


def test_colours_refuses_bad_input(cli, scores):
    assert "must end in .svg" in cli("tigris", "colours", scores, "--figure", scores).err
    assert "cannot be read" in cli("tigris", "colours", scores.with_name("absent.csv")).err
    scores.write_text("red,blue,green,black\n1,2,x,4\n", encoding="utf-8")
    result = cli("tigris", "colours", scores)
    assert (result.code, result.out) == (2, "")
    assert "scores.csv: row 2, column green" in result.err


CLUB = """Game,Player,Red,Blue,Green,Black,Treasures
1,Ann,5,9,9,9,3
,Bob,7,7,7,7,
2,ann,4,4,9,4,0
2.0,Bob,4,9,4,5,0
3,Bob,1,2,3,4,0
3,Cy,4,3,2,1,0
"""


def test_a_club_is_ranked_by_treasures_then_every_criterion(cli, scores):
    scores.write_text(CLUB, encoding="utf-8")
    data = cli("tigris", "colours", scores, "--json").json
    assert [game["players"] for game in data["winners"]] == [["Ann"], ["Bob"], ["Bob", "Cy"]]
    assert [
        [m[key] for key in ("player", "games", "wins", "weakest")] for m in data["standings"]
    ] == [
        ["Bob", 3, 1.5, ["red"]],
        ["Ann", 2, 1, ["red"]],
        ["Cy", 1, 0.5, ["black"]],
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,ANN,1,1,1,1,0", "row 8: 'ANN' is in game '1' twice"),
        ("4,Di,1,1,1,1,0", "row 8: game '4' has only one player"),
        ("3,,1,1,1,1,0", "row 8 names no player"),
        ("3,Di,1,1,1,1,x", "row 8, treasures: expected a whole number"),
    ],
)
def test_a_fault_in_the_club_columns_leaves_the_colour_test(cli, scores, row, message):
    scores.write_text(CLUB + row, encoding="utf-8")
    result = cli("tigris", "colours", scores, "--json")
    assert (result.json["rows"], result.json["standings"]) == (7, None)
    assert message in result.err


@pytest.mark.slow
def test_records_give_the_same_test_and_standings_as_their_sheet(cli, scores):
    cli("tigris", "selfplay", "greedy", "balanced", "--games", 2, "--games-out", scores)
    records = [scores.with_name(f"{number}.txt") for number in range(2)]
    for number, path in enumerate(records):
        cli("tigris", "play", "greedy", "balanced", "--number", number, "--out", path)
    sheet, recorded = (
        cli("tigris", "colours", *files, "--json").json for files in ([scores], records)
    )
    assert sheet | {"winners": None} == recorded | {"winners": None}
    assert sheet["toy_sole_floor_real_bag"][0] > sheet["toy_sole_floor"][0]
