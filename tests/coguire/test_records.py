import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checkedplay.coguire import Rules, play_game, read_record, replay, write_record
from checkedplay.coguire.rules.records import parse_record
from checkedplay.coguire.rules.replays import format_record
from checkedplay.errors import InputError

OWN = sorted((Path(__file__).parent / "games").glob("*.json"))


@pytest.fixture(scope="module")
def text():
    return format_record(play_game(["marginal", "random", "overbuyer"], seed=1))


def replayed(data):
    return replay(parse_record(json.dumps(data)))


@pytest.mark.slow
def test_every_outside_record_replays_without_a_mismatch(shared):
    paths = sorted((shared / "coguire/games").glob("*/*.json"))
    assert len(paths) >= 47
    assert {path.name: m for path in paths if (m := replay(read_record(path)).mismatches)} == {}


def test_our_own_records_replay_and_cover_every_kind_of_tie_and_merger(events):
    seen = set()
    for path in OWN:
        outcome = replay(read_record(path))
        assert outcome.mismatches == []
        seen |= events(outcome.game)
    assert seen == {
        "merger of 2", "merger of 3", "merger of 4", "tied survivor", "tied defunct",
        "sole holder", "majority tie", "minority tie", "rounded split", "bank limits a trade",
        "dead tile", "founded with an empty bank", "declared end", "forced end",
    }  # fmt: skip


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(setup_tiles=False, dead_tiles="once", split_unit=1)]
)
def test_a_written_game_reads_back(tmp_path, rules):
    game = play_game(["random"] * 5, seed=2, rules=rules)
    write_record(game, tmp_path / "game.json")
    outcome = replay(read_record(tmp_path / "game.json"))
    assert (outcome.mismatches, outcome.game.history) == ([], game.history)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("case", [str.lower, str.title])
def test_a_record_reads_the_same_however_it_was_saved(tmp_path, text, encoding, case):
    saved = case(text).replace("True", "true").replace("False", "false").replace("Null", "null")
    (tmp_path / "game.json").write_bytes(saved.replace("\n", "\r\n\r\n").encode(encoding))
    assert read_record(tmp_path / "game.json") == parse_record(text)


def test_numbers_as_text_and_sorted_keys_read_the_same(text):
    saved = json.dumps(json.loads(text, parse_int=str), sort_keys=True)
    assert parse_record(saved) == parse_record(text)


@pytest.mark.parametrize(
    ("field", "wrong"),
    [
        ("cash", [1, 2, 3]),
        ("net_worth", [1, 2, 3]),
        ("shares", [{"I": 25}, {}, {}]),
        ("hands", [[], [], []]),
        ("board", ["." * 12] * 9),
        ("next", None),
    ],
)
def test_a_wrong_expectation_is_a_mismatch_at_its_step(text, field, wrong):
    data = json.loads(text)
    data["steps"][9]["expect"][field] = wrong
    assert [(m.where, m.field) for m in replayed(data).mismatches] == [("step 10", field)]


def test_a_legal_step_marked_illegal_is_a_mismatch_and_is_not_played(text):
    data = json.loads(text)
    data["steps"].insert(0, {"player": 0, "action": data["steps"][0]["action"], "illegal": True})
    assert [(m.where, m.field) for m in replayed(data).mismatches] == [("step 1", "illegal")]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda d: d.pop("tile_bag"), "tile_bag: this field is missing"),
        (lambda d: d.update(players=7), "players: expected 1 to 6"),
        (lambda d: d.update(version=2), "version: only version 1"),
        (lambda d: d.update(tile_bag=["7C", "c7"]), "tile_bag: tile 7C appears twice"),
        (lambda d: d.update(tile_bag=["7C"]), "tile_bag: dealing to 3 players takes 21"),
        (lambda d: d.update(steps=d["steps"][:20]), "step 21: the record claims a finished game"),
        (lambda d: d["steps"].append(d["steps"][-1]), "the game is over"),
        (lambda d: d["steps"][0].update(player=1), "step 1: seat 1 acts"),
        (lambda d: d["steps"][0]["action"].update(tile=d["tile_bag"][-1]), "step 1: .* not in the"),
        (lambda d: d["steps"][2]["action"].update(type="pass"), "step 3: action: type"),
        (lambda d: d["steps"][2]["expect"].update(csah=[]), "step 3: expect: unknown field 'csah'"),
        (lambda d: d["rules"].update(split_unit=50), "rules: split_unit"),
        (lambda d: d.update(steps=[{}] * 5001), "steps: a record has at most 5,000"),
    ],
)
def test_an_inconsistent_record_is_refused_with_the_place_at_fault(text, damage, message):
    data = json.loads(text)
    damage(data)
    with pytest.raises(InputError, match=message):
        replayed(data)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"players": 4, "steps": [', "line 1, column 26"),
        ("[" * 100_000, "nested too deeply"),
        ("9" * 100_000, "too long a number"),
        ('{"players": 4, "players": 3}', "appears twice"),
        (" " * 2_000_001, "game.json"),
    ],
    ids=["truncated", "deep", "long number", "repeated key", "huge"],
)
def test_a_broken_file_is_refused(tmp_path, content, message):
    (tmp_path / "game.json").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_record(tmp_path / "game.json")


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("7CIbuy", max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("It", max_size=1), inner),
    max_leaves=4,
)


@pytest.mark.slow
@settings(max_examples=120, deadline=None)
@given(st.data())
def test_any_damage_gives_a_result_or_a_clear_error(text, draws):
    data = json.loads(text)
    data.update(steps=data["steps"][:12], complete=False, final=None)
    parent, key = data, draws.draw(st.sampled_from([*data, "steps", "steps", "steps"]))
    while isinstance(parent[key], dict | list) and parent[key] and draws.draw(st.integers(0, 4)):
        parent = parent[key]
        key = draws.draw(
            st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
        )
    parent[key] = draws.draw(json_values)
    with contextlib.suppress(InputError):
        assert replayed(data).steps == len(data["steps"])
