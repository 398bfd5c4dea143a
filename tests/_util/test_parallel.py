import os
import subprocess
import sys
import threading

import pytest

from semgraph._util.parallel import core_count, threaded_map
from semgraph.errors import UsageError

POOLS = """
import numpy, semgraph, scipy.linalg, threadpoolctl
print(*{pool["num_threads"] for pool in threadpoolctl.threadpool_info()} or [1])
"""


def test_the_cap_holds_threads_and_never_adds_cores(monkeypatch):
    monkeypatch.delenv("SEMGRAPH_THREADS", raising=False)
    cores = core_count()
    monkeypatch.setenv("SEMGRAPH_THREADS", "9999")
    assert core_count() == cores
    monkeypatch.setenv("SEMGRAPH_THREADS", "1")
    assert len(set(threaded_map(lambda _: threading.get_ident(), range(50)))) == 1


@pytest.mark.parametrize("chosen", ["0", "-1", "two", "1.5"])
def test_a_cap_that_is_no_count_is_named(monkeypatch, chosen):
    monkeypatch.setenv("SEMGRAPH_THREADS", chosen)
    with pytest.raises(UsageError, match=r"SEMGRAPH_THREADS is .* 1 or more"):
        core_count()


def test_the_cap_holds_for_blas_loaded_before_and_after_semgraph():
    others = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    command, env = [sys.executable, "-c", POOLS], others | {"SEMGRAPH_THREADS": "1"}
    assert subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout.split() == ["1"]
