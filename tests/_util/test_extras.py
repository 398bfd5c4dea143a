import sys

import pytest

from semgraph.errors import SemgraphError
from semgraph.pipeline.workers import open_workers


def test_a_missing_library_names_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "semgraph.pipeline.workers.dask_cluster", raising=False)
    with pytest.raises(SemgraphError, match=r'--scheduler needs dask .* pip install "dask\[distributed\]"'):
        open_workers("tcp://127.0.0.1:1")
