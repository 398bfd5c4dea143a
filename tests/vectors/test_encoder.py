"""The ONNX graph against the same transformer in plain NumPy."""

import numpy as np
import pytest
from scipy.special import erf, softmax

from semgraph.vectors.encoder import DIMENSIONS, HEADS, LAYERS, Encoder, runs_by_length
from semgraph.vectors.metrics import unit

PIECES = np.random.default_rng(0).integers(200, size=(20, 13))


def random_weights(width, is_relu):
    random = np.random.default_rng(1)

    def floats(*shape, mean=0.0, spread=1.0):
        return random.normal(mean, spread, shape).astype(np.float32)

    def norm(name):
        return {
            f"{name}.weight": floats(DIMENSIONS, mean=1, spread=0.1),
            f"{name}.bias": floats(DIMENSIONS, spread=0.1),
        }

    weights = {"pieces": floats(200, DIMENSIONS), "positions": floats(20, DIMENSIONS)} | norm("norm")
    shapes = {"project": (384, 1152), "merge": (384, 384), "expand": (384, width), "reduce": (width, 384)}
    for layer in range(LAYERS):
        for name, shape in shapes.items():
            weights[f"{layer}.{name}.weight"] = random.integers(-64, 65, shape, np.int8)
            weights[f"{layer}.{name}.scale"] = floats(shape[1], mean=1e-3, spread=1e-4)
            weights[f"{layer}.{name}.bias"] = floats(shape[1], spread=0.3)
        weights |= norm(f"{layer}.merge_norm") | norm(f"{layer}.reduce_norm")
    return weights | ({"relu": np.array(True)} if is_relu else {})


def in_floats(weights, embedded):
    def linear(value, name):
        return value @ (weights[f"{name}.weight"] * weights[f"{name}.scale"]) + weights[f"{name}.bias"]

    def norm(value, name):
        standard = (value - value.mean(axis=1, keepdims=True)) / value.std(axis=1, keepdims=True)
        return standard * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    hidden = norm(embedded + weights["positions"][: len(embedded)], "norm")
    for layer in range(LAYERS):
        query, key, value = linear(hidden, f"{layer}.project").reshape(len(hidden), 3, HEADS, -1).transpose(1, 2, 0, 3)
        attended = np.hstack(softmax(query @ key.mT / query.shape[2] ** 0.5, axis=2) @ value)
        hidden = norm(hidden + linear(attended, f"{layer}.merge"), f"{layer}.merge_norm")
        wide = linear(hidden, f"{layer}.expand")
        wide *= wide > 0 if "relu" in weights else (1 + erf(wide / 2**0.5)) / 2
        hidden = norm(hidden + linear(wide, f"{layer}.reduce"), f"{layer}.reduce_norm")
    return hidden


@pytest.mark.parametrize(("width", "is_relu"), [(256, False), (192, True)], ids=["gelu", "relu"])
def test_any_weights_run_as_in_floats_and_with_fixed_scales_rows_are_independent(width, is_relu, tmp_path, monkeypatch):
    monkeypatch.setenv("SEMGRAPH_CACHE", str(tmp_path))
    weights = random_weights(width, is_relu)
    plain = Encoder("random", lambda: weights, lambda: str.split)
    fixed, embedded = plain.fitted("fixed", {}, lambda: PIECES[5:]), plain.embed(PIECES[:5])
    for encoder in (plain, fixed):
        cosines = (unit(encoder.run([embedded])[0][2]) * unit(in_floats(weights, embedded[2]))).sum(axis=1)
        assert cosines.min() > 0.998
    assert np.array_equal(fixed.run([embedded])[0], np.vstack(fixed.run([row[None] for row in embedded])))


def test_a_run_has_rows_of_one_length_and_few_pieces():
    assert runs_by_length([100, 3, 100, 400, 3, 100]) == [[1, 4], [0, 2], [5], [3]]
