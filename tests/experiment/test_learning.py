"""The network and its trainer, on a toy game whose true values are known."""

import json

import numpy as np
import pytest

from checkedplay import InputError
from checkedplay.experiment.draws import Draws
from checkedplay.experiment.learning.fitting import SIZE, Fit, Pass, Track, returns
from checkedplay.experiment.learning.network import ONE, SHEET, SUMS, evaluate, layers_of
from checkedplay.experiment.learning.training import ROUND, Course, train
from checkedplay.experiment.learning.weights import read_weights, write_weights


def value(network, sheet):
    return evaluate(network[0], sheet, np.zeros(1, SUMS)[0])


def random_sheets(*shape):
    dice, sheets = np.random.default_rng(0), np.zeros(shape, SHEET)
    sheets["count"] = 5
    for part in ("items", "context"):
        sheets[part] = dice.integers(-2 * ONE, 2 * ONE, sheets[part].shape)
    return sheets


def walk(places):
    sheets = np.zeros((len(places), 1), SHEET)
    sheets["count"], sheets["context"][..., 0] = 1, ONE
    sheets["items"][:, 0, 0] = np.multiply(places, ONE // 4)[:, None]
    return sheets


def practise(network, seed, games):
    """Walk at random for a result of a quarter of the last place, which any place foretells.

    The network sways the dice, so that a run depends on its own past as a real one does.
    """
    sway = int(np.abs(network["out"]).sum())
    paths = [np.random.default_rng([seed, n, sway]).choice([-1, 1], 9).cumsum() for n in games]
    return [Track(walk(path[:-1]), path[-1] / 4) for path in paths]


TOY = Course("toy", practise, games=5 * ROUND + 7, decay=0.5)


def test_the_compiled_network_is_the_formula_in_exact_integers():
    network = Fit.start(Draws(1)).network()
    item, context, pooled, direct, out = (
        rows.astype(object) for rows in layers_of(network).values()
    )
    for sheet in random_sheets(20):
        x, c = sheet["items"][:5].astype(object), sheet["context"].astype(object)
        pool = (np.maximum(0, x @ item + c @ context) // 1024).sum(axis=0)
        top = np.maximum(0, pool @ pooled + c @ direct) // 1024
        assert value(network, sheet) == (top @ out[0] + pool @ out[1] + c @ out[2]) // 1024


def test_the_network_that_plays_is_the_one_that_was_fitted():
    fit, sheets = Fit.start(Draws(1)), random_sheets(20, 2)
    played = [(value(fit.network(), a) - value(fit.network(), b)) / ONE for a, b in sheets]
    assert played == pytest.approx(Pass(fit.weights, sheets).values, abs=0.03)
    assert np.std(played) > 0.1


def test_the_gradient_is_the_slope_of_the_error():
    weights, sheets, targets = Fit.start(Draws(1)).weights, random_sheets(8, 2), np.ones(8, "f4")
    gradient = Pass(weights, sheets).gradient(targets)
    for part in np.array_split(np.arange(SIZE), 20):
        step = np.zeros_like(weights)
        step[part] = 1e-4 * np.sign(gradient[part])
        up, down = (np.mean((Pass(weights + s, sheets).values - 1) ** 2) for s in (step, -step))
        assert (up - down) / 4 == pytest.approx(gradient @ step, rel=0.05)


@pytest.mark.parametrize(
    ("decay", "expected"), [(0, [2, 4, 8]), (1, [8, 8, 8]), (0.5, [2 / 2 + 4 / 4 + 8 / 4, 6, 8])]
)
def test_a_return_mixes_later_values_with_the_result(decay, expected):
    assert returns(np.array([1.0, 2, 4]), 8, decay).tolist() == expected


@pytest.mark.slow
def test_training_finds_the_true_values_from_results_alone(tmp_path):
    train(TOY, tmp_path / "w", games=20 * ROUND, workers=1)
    network, places = read_weights(tmp_path / "w", "toy"), np.arange(-3, 4)
    found = [value(network, sheet) / ONE for (sheet,) in walk(places)]
    assert found == pytest.approx(places / 4, abs=0.1)


@pytest.mark.parametrize("rounds", [0, 1, 4])
def test_an_interrupted_run_goes_on_to_the_same_weights(tmp_path, rounds):
    def interrupted(network, seed, games):
        if games.start > rounds * ROUND:
            raise KeyboardInterrupt
        return practise(network, seed, games)

    whole, broken = tmp_path / "whole", tmp_path / "broken"
    train(TOY, whole, seed=3, workers=1)
    with pytest.raises(KeyboardInterrupt):
        train(TOY._replace(practise=interrupted), broken, seed=3, workers=1)
    with pytest.raises(InputError, match=r"broken\.partial: .* train --seed 3 --games 407`"):
        train(TOY, broken, seed=4, workers=1)
    assert train(TOY, broken, seed=3, workers=1) == {"games": 407, "resumed": rounds * ROUND}
    assert broken.read_bytes() == whole.read_bytes()
    assert set(tmp_path.iterdir()) == {whole, broken}


def test_a_file_of_version_1_holds_the_weights_of_learned(tmp_path):
    path, network = tmp_path / "w.json", Fit.start(Draws(1)).network()
    write_weights(path, network, "toy", "a command", 1)
    first = {key: value for key, value in json.loads(path.read_text()).items() if key != "player"}
    path.write_text(json.dumps(first | {"version": 1}))
    assert read_weights(path, "toy") == network
    with pytest.raises(InputError, match="its player must be 'tactician', not 'learned'"):
        read_weights(path, "toy", "tactician")


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut short"])
def test_a_damaged_run_is_refused(tmp_path, content):
    (tmp_path / "w.partial").write_bytes(content)
    with pytest.raises(InputError, match=r"w\.partial: this is not an unfinished run"):
        train(TOY, tmp_path / "w")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("{", "not a weights file, which is JSON"),
        pytest.param("[" * 100_000, "not a weights file, which is JSON", id="nested"),
        pytest.param(" " * 200_001, "larger than the limit", id="large"),
        ("[]", "not a weights file; `checkedplay toy train`"),
        ({"version": 3}, "its version must be 2, not 3"),
        ({"player": "tactician"}, "its player must be 'learned', not 'tactician'"),
        ({"game": "go"}, "its game must be 'toy', not 'go'"),
        ({"pooled": None}, "pooled must be a list of 32 rows"),
        ({"out": [[0] * 32, [0] * 31, [0] * 32]}, "row 2 of out must be 32 whole numbers"),
        ({"out": [[0.5] * 32] * 3}, "row 1 of out"),
        ({"out": [[2**40] * 32] * 3}, "row 1 of out"),
    ],
)
def test_a_wrong_weights_file_is_refused(tmp_path, change, message):
    path, network = tmp_path / "w.json", Fit.start(Draws(1)).network()
    write_weights(path, network, "toy", "a command", 1)
    assert read_weights(path, "toy") == network
    text = change if isinstance(change, str) else json.dumps(json.loads(path.read_text()) | change)
    path.write_text(text)
    with pytest.raises(InputError, match=rf"w\.json: .*{message}"):
        read_weights(path, "toy")
