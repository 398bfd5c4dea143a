import subprocess
import sys

import pytest

from semgraph._util.child_python import child_python
from semgraph.errors import SemgraphError
from semgraph.pipeline.workers import open_workers


def test_a_missing_library_names_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "semgraph.pipeline.workers.dask_cluster", raising=False)
    with pytest.raises(SemgraphError, match=r'--scheduler needs dask .* pip install "dask\[distributed\]"'):
        open_workers("tcp://127.0.0.1:1")


def test_all_but_training_runs_without_gensim(tmp_path):
    code = """
import sys
sys.modules["gensim"] = None
import semgraph.cli, semgraph.evaluation.baselines, semgraph.store, semgraph.pipeline.annotator
try:
    semgraph.train("synset2vec", [{"text": "A dog."}], sys.argv[1], words=True)
except semgraph.SemgraphError as error:
    print(error)
"""
    said = subprocess.check_output(**child_python("-c", code, str(tmp_path / "words.txt")), text=True)
    assert said.startswith("Training needs gensim") and said.endswith("pip install gensim\n")
    assert not list(tmp_path.iterdir())
