"""Whatever is stored reads back as it was, through JSON."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from http import HTTPStatus
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from checkedplay import InputError
from checkedplay.experiment import Moments, proportion
from checkedplay.publish.store.values import decode, encode, same


def through_json(value):
    return decode(json.loads(json.dumps(encode(value), allow_nan=False)))


LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary()
NESTED = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(LEAVES, inner),
    max_leaves=8,
)


@given(NESTED)
def test_plain_values_keep_their_types(value):
    assert repr(through_json(value)) == repr(value)


@pytest.mark.parametrize(
    "value",
    [
        *({1, 2}, frozenset("a"), Counter("abb"), defaultdict(list, a=[1]), range(1, 9, 2), 2j),
        *(Fraction(1, 3), Decimal("0.10"), date(1847, 3, 9), datetime(1847, 3, 9, 1), timedelta(1)),
        *(np.float32(0.1), np.uint64(2**64 - 1), np.bool_(True), HTTPStatus.OK, urlsplit("a://b")),
        pytest.param(7**9000, id="huge"),
        proportion(3, 9, seed=1),
        Moments.of({"wins": np.eye(40, dtype=int)}, seed=1),
    ],
)
def test_other_values_are_equal_and_of_the_same_type(value):
    assert (through_json(value), type(through_json(value))) == (value, type(value))


@pytest.mark.parametrize("size", [0, 3, 200])
@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint64, ">f4", complex, str, "M8[D]", object])
def test_arrays(size, dtype):
    array = np.arange(2 * size).reshape(2, size).astype(dtype).T
    read = through_json(array)
    np.testing.assert_array_equal(read, array)
    assert (read.dtype.name, read.flags.writeable) == (array.dtype.name, True)


FRAME = pd.DataFrame(
    {
        "name": ["a", None, "c"],
        "share": [0.5, np.nan, 1],
        "count": pd.array([1, None, 3], "Int64"),
        "band": pd.cut([1, 5, 9], 2),
        "day": pd.date_range("2001-01-01", periods=3, tz="Pacific/Chatham"),
        "mixed": [1, "b", (2,)],
    }
)


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        FRAME.iloc[:0],
        FRAME.set_index(["band", "day"]),
        FRAME.groupby("name").agg({"share": ["min", "max"]}),
    ],
)
def test_dataframes(frame):
    pd.testing.assert_frame_equal(through_json(frame), frame)
    pd.testing.assert_series_equal(through_json(frame.iloc[:, 0]), frame.iloc[:, 0])


def test_anything_else_is_refused_and_no_module_is_imported():
    @dataclass
    class Local:
        x: int

    for value in (object(), [print], Local(1), iter([]), np.zeros(1, "i4,i4")):
        with pytest.raises(InputError, match="cannot be stored"):
            encode(value)
    for name in ("antigravity:geohash", "subprocess:Popen"):
        with pytest.raises(InputError, match="is not imported, or is not what it was"):
            decode({"dataclass": [name, {"dict": []}]})


@pytest.mark.parametrize("size", [3, 200])
def test_only_the_noise_of_floats_is_forgiven(size):
    floats, whole = np.linspace(1, 2, size), np.arange(size) + 10**12
    assert same(encode((0.1, floats)), encode((0.1 + 1e-16, floats + 1e-13)))
    for old, new in [(floats, floats + 1e-6), (whole, whole + 1), (1, 1.0), (1, True), ([1], (1,))]:
        assert not same(encode(old), encode(new))
