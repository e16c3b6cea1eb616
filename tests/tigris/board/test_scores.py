import contextlib
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from checkedplay.errors import InputError
from checkedplay.tigris.board import read_entries
from checkedplay.tigris.board.studies.scores import MAX_BYTES, MAX_COLUMNS, MAX_LINES, parse_sheet

ROWS = [(1, 2, 3, 4), (10, 0, 7, 8)]


def parse_scores(text):
    return [entry.points for entry in parse_sheet(text)]


@pytest.mark.parametrize(
    "text",
    [
        "red,blue,green,black\n1,2,3,4\n10,0,7,8",
        "Name;BLACK;Green;Blue;Red\r\nÅsa, jr;4;3;2;1\r\n;;;;\r\nBo;8;7;0;10\r\n",
        "Temples\tFarms\tMarkets\tSettlements\r1\t2\t3\t4\r10\t0\t7\t8\r",
        'Club night, "red" table;;;\n\nred;blue;green;black\n1,0;2,00;3.0;+4\n10;0;07;8\n\n',
        'sep=,\n"red", "blue" , green ,black,notes\n"1",2,3,4,"close,\nvery"\n10,0,7,8\n',
        ",,,,\n,red,blue,green,black,\n,1,2,3,4,\nGame two\n,Red,Blue,Green,Black\n,10,0,7,8,,,\n",
        "game,red,blue,green,black,total,notes\n1,1,2,3,4,10\n2,10,0,7,8,25,close",
        "name,red,blue,green,black,notes\nAnn,1,2,3,4\nBo,10,0,7,8",
        "temple|farm|market|settlement\n\N{NO-BREAK SPACE}1|'2|3|4\n10|0|7|8\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_tables_read_alike_however_they_were_saved(tmp_path, text, encoding):
    path = tmp_path / "scores.csv"
    path.write_bytes(text.encode(encoding))
    assert [entry.points for entry in read_entries(path)] == ROWS


TOTALS = "game,red,blue,green,black,total,notes\n"
HEADER = "Title\n\nname,Red,Blue,Green,Black\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "a,1,2,3,4\n\nb,1,two,3,4", "row 6, column Blue: .* found 'two'"),
        (HEADER + "a,1,2,-3,4", "row 4, column Green: .* found '-3'"),
        (HEADER + "a,1,2,3.5,4", "row 4, column Green"),
        (HEADER + 'a,"1,000",2,3,4', "row 4, column Red"),
        (HEADER + "a,1,2,3,1001", "row 4, column Black: .* to 1,000"),
        (HEADER + "a,1,2,3," + "9" * 5000, r"found '9+\.\.\.'"),
        (HEADER + "a,1,2,3", "row 4, column Black: .* an empty cell"),
        (HEADER + "a,1,2,3,4,5", "row 4 has more cells than the header"),
        ('red,blue,green,black,note\n1,2,3,4,"oh\n1,2,3,4,no', "row 2 .* never closed"),
        (HEADER + "x" * 200_000, "row 4 cannot be read"),
        (TOTALS + "1,1,2,3,4,10,\n1,2,3,4,10,", "row 3 has 6 cells and the header has 7"),
        (TOTALS + "1,2,3,4,10,close\n1,1,2,3,4,10,easy", "row 2 .* may have slipped"),
        (TOTALS + "A,1,2,3,4,10\nB,1,3,4,10", "row 3 .* may have slipped"),
        (TOTALS + "1,2,3,4,10", "row 2 .* may have slipped"),
        ("red,blue,green,black,total\n1,2,3,4,10\n2,3,4,10", "row 3 .* may have slipped"),
        ("red,blue,green,black" + "," * MAX_COLUMNS, "the limit is 16,384"),
        (HEADER + "\n" * MAX_LINES, "limit of 1,048,576 lines"),
        (HEADER, "no scores below the header"),
        ("Title\nred;blue;green;white\n1;2;3;4", "header in row 2 has no column for black"),
        ("red,blue,green,black,temples\n1,2,3,4,5", "more than one column for red"),
        ("1,2,3,4", "none of the first 100 rows is a header"),
        ("", "none of the first 100 rows is a header"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        parse_scores(text)


@pytest.mark.slow
def test_a_wide_header_does_not_slow_each_row():
    began = time.process_time()
    text = "red,blue,green,black" + ",x" * 16_000 + "\n1,2,3,4" * 16_000
    assert parse_scores(text) == [(1, 2, 3, 4)] * 16_000
    assert time.process_time() - began < 5


def test_a_huge_file_is_refused(tmp_path):
    path = tmp_path / "huge.csv"
    path.write_bytes(b"1" * (MAX_BYTES + 1))
    with pytest.raises(InputError, match="larger than the limit"):
        read_entries(path)


PIECES = st.sampled_from([*',;\t"\n\r 0123456789.-\0²', "red", "1,2,3,4\n"]) | st.text(max_size=3)


@pytest.mark.slow
@given(st.sampled_from(["", "red,blue,green,black\n"]), st.lists(PIECES).map("".join))
def test_any_text_gives_portfolios_or_a_clear_error(header, text):
    with contextlib.suppress(InputError):
        assert all(len(row) == 4 and min(row) >= 0 for row in parse_scores(header + text))
