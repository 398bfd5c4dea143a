import numpy as np

from semgraph._util.cache import derived_arrays


def test_arrays_are_built_once_and_again_if_a_part_goes(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMGRAPH_CACHE", str(tmp_path))
    builds = []

    def load():
        return derived_arrays("pair-1", [], lambda: builds.append(1) or {"a": np.arange(2), "b": np.arange(3)})

    assert (load()["b"].tolist(), set(load()), len(builds)) == ([0, 1, 2], {"a", "b"}, 1)
    next(tmp_path.glob("derived/pair-1-*/b.npy")).unlink()
    assert (load()["b"].tolist(), len(builds)) == ([0, 1, 2], 2)
