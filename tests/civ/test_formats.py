from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checkedplay.civ import Simulator, load, parse, run
from checkedplay.errors import InputError

TABLE = "1RB1LB_1LA1RZ"
MORPHETT = """\
; the two-state champion
0 _ 1 r b
0 1 * l b  ; keeps its symbol

b _ 1 l 0 !
b * * r halt-done
"""
YAML = """\
blank: 0
start state: A
table:
  A:
    0: {write: 1, R: B}
    1: {L: B}
  B:
    0: {write: 1, L: A}
    1: {R: Z}
  Z:
"""
INCREMENT = """\
input: '1011'
blank: ' '
start state: no
synonyms:
  finish: {write: 1, L: done}
table:
  done:
  no:
    [0, 1]: R
    ' ': {L: carry}
  carry:
    1: {write: 0, L}
    '0, ': finish
"""


def tape_after(machine):
    simulator = Simulator(machine)
    simulator.run(1000)
    return machine.spell(simulator.configuration().cells)


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        TABLE.lower(),
        f"\ufeff\r\n  {TABLE}  \r\n\r\n",
        f'# a comment\n"{TABLE}",,\n',
        "1RB 1LB  1LA 1RH",
        "1RB 1LB 1LA 1RZ",
        "1RB1LB 1LA1RZ",
        "1RB1LB1LA1RZ",
        "1RB,1LB\r\n1LA,1RZ\r\n",
        "1RB\t1LB\r1LA\t1RZ",
        "1RB1LB_\n1LA1RZ",
        f"{TABLE} Halt 6 4",
        f"{TABLE} | 6 4 a champion",
        f"{TABLE},halt,6",
        f"{TABLE}&status=halt",
        f"https://bbchallenge.org/{TABLE}",
        f"bbchallenge.org/{TABLE}%26status%3Dhalt",
        f"<https://wiki.bbchallenge.org/wiki/{TABLE}#Analysis>",
        MORPHETT,
        MORPHETT.replace(" ", "\t").replace("\n", "\r\n"),
        MORPHETT.upper(),
        "0,_,1,r,b\n0,1,1,l,b\nb,_,1,l,0\nb,1,1,r,halt\n,,,,\n",
        YAML,
        f"```yaml\n{YAML}```\n",
        "---\n" + YAML.replace("\n", "\r\n").replace(" ", "\xa0"),
        "name: exported\nsource code: |\n" + "".join(f"  {line}\n" for line in YAML.splitlines()),
    ],
)
def test_every_spelling_gives_the_same_table(text):
    assert parse(text).table == parse(TABLE).table


@pytest.mark.parametrize("gap", ["---", "...", "—", "…"])
def test_undefined_entries(gap):
    assert str(parse(f"1RB 1LB  1LA {gap}")) == "1RB1LB_1LA---"


@pytest.mark.parametrize(
    ("text", "steps", "nonblank"),
    [
        ("1RB2LB1RZ_2LA2RB1LB", 38, 9),
        ("1RB 2LB 1RZ 2LA 2RB 1LB", 38, 9),
        ("1RB1RZ_1LB0RC_1LC1LA", 21, 5),
        ("1RB---_------", 2, 2),
    ],
)
def test_rows_are_states_and_columns_are_symbols(text, steps, nonblank):
    outcome = run(parse(text))
    assert (outcome.steps, outcome.nonblank) == (steps, nonblank)


def test_yaml_lists_synonyms_and_input():
    assert tape_after(parse(INCREMENT)) == "1100"
    assert tape_after(parse(INCREMENT, tape="111")) == "1000"


def test_morphett_prefers_the_exact_state_and_then_the_exact_symbol():
    program = "* * w r *\n* b x r *\n* _ _ * halt\n0 c y r 1\n1 * z r 0\n; $INITIAL_TAPE: q*abcb"
    assert tape_after(parse(program)) == "qwxyz"


@pytest.mark.parametrize(
    ("tape", "cells", "head"),
    [("1 1", "1_1", 0), ("10*1", "101", 2), (" *1*1", "_11", 1), ("1*", "1", 1), ("", "", 0)],
)
def test_an_input_is_read_as_morphetts_simulator_reads_it(tape, cells, head):
    machine = parse(MORPHETT + "; $INITIAL_TAPE: 00*0", tape=tape)
    assert ("".join(machine.symbols[s] for s in machine.tape), machine.head) == (cells, head)


def test_spaces_and_stars_are_plain_symbols_in_yaml():
    machine = parse(YAML, tape="1 *")
    assert [machine.symbols[symbol] for symbol in machine.tape] == ["1", " ", "*"]


def test_a_morphett_rule_may_look_like_a_yaml_key():
    assert tape_after(parse("input : x r halt", tape=":")) == "x"


@pytest.mark.parametrize(
    ("row", "rules"),
    [
        ("{a: {write: b, L:}, b: {R:, write: a}}", {"a": "bLq", "b": "aRq"}),
        ("{'0,1,,,I': R}", {"0": "0Rq", "1": "1Rq", ",": ",Rq", "I": "IRq"}),
        ("{[',', a]: R}", {",": ",Rq", "a": "aRq"}),
        ("{[a, b]: R, b: L}", {"a": "aRq", "b": "bLq"}),
        ("{b: L, [a, b]: R}", {"a": "aRq", "b": "bRq"}),
        ("{[0, 1]: R, 1: L}", {"0": "0Rq", "1": "1Rq"}),  # the site takes a lone digit first
        ("{<<: *left, b: R}", {"a": "aLq", "b": "bRq"}),
        ("{b: R, <<: *left}", {"a": "aLq", "b": "bRq"}),
        ("{<<: [{a: R}, *left]}", {"a": "aRq", "b": "bLq"}),
        ("{a: {<<: *mark, write: y}}", {"a": "yRq"}),
        ("{a: R, b: mark}", {"a": "aRq", "b": "xRq"}),  # no synonym can redefine R
    ],
)
def test_a_row_means_what_it_does_on_turingmachine_io(row, rules):
    machine = parse(
        "left: &left {a: L, b: L}\nsynonyms: {mark: &mark {write: x, R}, R: L}\n"
        f"blank: ' '\nstart state: q\ntable:\n  q: {row}"
    )
    assert {machine.symbols[s]: machine.describe(r) for (_, s), r in machine.rules()} == rules


def test_merges_of_merges_do_not_multiply():
    chain = "".join(f"m{n + 1}: &m{n + 1} {{<<: [*m{n}, *m{n}]}}\n" for n in range(45))
    text = f"m0: &m0 {{0: R}}\n{chain}blank: 0\nstart state: A\ntable: {{A: *m45}}"
    assert str(parse(text)) == "0RA"


def test_the_command_takes_an_address(cli):
    assert cli("civ", "run", f"https://bbchallenge.org/{TABLE}&s=20", "--json").json["steps"] == 6


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: there is no machine"),
        ("1RB1XB_1LA1RZ", "line 1: '1XB'"),
        ("\n1RB1LB_1LA", "line 2: row A has 2 entries, but row B has 1"),
        (f"{TABLE} 6 4", "line 1: '6' in"),
        ("1RB1LB then 1LA1RZ", "line 1: 'the' in"),
        (f"{TABLE} Halt 6 4\n{TABLE} Halt 6 4", "line 2: a second table"),
        ("https://bbchallenge.org/7410754&s=20", "line 1: this address holds no table"),
        (YAML.replace("1: {L: B}", "0: {L: B}"), "line 6: .* already has this key, on line 5"),
        (YAML.replace("1: {L: B}", "<<: R"), "line 6: what '<<' merges must be a mapping"),
        (YAML.replace("{L: B}", "&a {<<: *a}"), "line 6: an entry has one move"),
        ("1RB1LB__1LA1RZ", "line 1: '' in"),
        ("1RB 1LB\n1LA 2RZ", "line 2: B1 writes 2"),
        (f"{TABLE}\n{TABLE}", "line 2: a second table"),
        ("_".join(["1RA1RA"] * 27), "A to Z"),
        ("0RA" * 11 + "_" + "0RA" * 11, "allows 10"),
        (MORPHETT.replace("1 l 0 !", "1 l"), "line 5: expected 5 fields"),
        (MORPHETT.replace("* l b", "* up b"), "line 3: the move"),
        (MORPHETT.replace("_ 1 r", "_ 11 r"), "line 2: a symbol is one character"),
        (MORPHETT + "0 _ _ l b", "line 7: .* on line 2"),
        ("halt _ 1 r halt", "every state here is a halting state"),
        (YAML.replace("  Z:\n", ""), "line 9: state 'Z' is not in the table"),
        (YAML.replace("{L: B}", "{L: B, R: A}"), "line 6: an entry has one move"),
        (YAML.replace("{L: B}", "left"), "line 6: expected L, R or a synonym"),
        (YAML.replace("  B:", "  A:"), "line 7: the name 'A'"),
        (YAML.replace("  B:", "\tB:"), "line 7: not valid YAML"),
        (YAML.replace("R: Z", "R: \x07"), "line 9: YAML cannot hold"),
        (YAML.replace("state: A", "state: Z"), "line 2: the table has no rules"),
        (YAML.replace("blank: 0\n", ""), "needs a 'blank'"),
        ("name: x\nsource code: |\n  blank: 00\n  start state: A\n  table: {A: {0: R}}", "line 3"),
        ("table: " + "[" * 20 + "]" * 20, "limit of 8 levels"),
        pytest.param("table: " + "[" * 100_000, "line 1: .*nest", id="deep"),
        pytest.param("a: &a x\ntable: [" + "*a," * 200 + "]", "limit of 100 aliases", id="aliases"),
        pytest.param("1RA" * 400_000, "the limit is 1,000,000", id="long"),
        pytest.param("".join(f"{q} _ 1 r 0\n" for q in range(5000)), "5,000 states", id="states"),
        pytest.param(
            "".join(f"0 {chr(300 + s)} _ r 0\n" for s in range(99)), "100 sym", id="symbols"
        ),
    ],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


def test_an_input_must_suit_a_numbered_table():
    assert parse(TABLE, tape="101").tape == (1, 0, 1)
    with pytest.raises(InputError, match="the input holds '2'"):
        parse(TABLE, tape="12")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    path = tmp_path / "machine.txt"
    path.write_text("; café\n" + MORPHETT, encoding=encoding, newline="\r\n")
    assert load(path).table == parse(TABLE).table


@st.composite
def damaged(draw):
    text = draw(st.sampled_from([TABLE, "1RB 1LB  1LA ---", MORPHETT, YAML, INCREMENT]))
    pieces = st.text("01LR_*-;:,#&![]{}|?'\" \t\n", max_size=3) | st.text(max_size=2)
    for _ in range(draw(st.integers(1, 3))):
        place = draw(st.integers(0, len(text)))
        text = text[:place] + draw(pieces) + text[place + draw(st.integers(0, 4)) :]
    return text


@settings(max_examples=400)
@given(damaged() | st.text())
@pytest.mark.slow
def test_any_text_gives_a_machine_that_runs_or_an_input_error(text):
    with suppress(InputError):
        assert run(parse(text), 20, block=1).steps <= 20


@pytest.mark.parametrize(
    "row",
    [
        "12,1RB1LB_1LA1RZ",
        "3. 1RB1LB_1LA1RZ Halt 6 4",
        "7\t1RB 1LB  1LA 1RZ | Halt 6 4",
        "1RB 1LB 1LA 1RZ | 4 6",
    ],
)
def test_a_row_of_a_list_is_read_with_its_number_and_its_result(row):
    assert run(parse(row), 100).steps == 6
