"""What macOS does differently, staged on any system."""

import os

import psutil
import pytest

from semgraph.errors import SemgraphError
from semgraph.server import backups, processes
from semgraph.server.folder import StoreFolder


def test_a_process_that_cannot_be_inspected_is_not_ours(tmp_path, monkeypatch):
    def fail(process):
        raise SystemError("returned a result with an exception set")

    monkeypatch.setattr(psutil.Process, "cmdline", fail)
    assert processes.own_process(StoreFolder(tmp_path), os.getpid(), processes.SERVER) is None


def test_a_store_is_known_under_another_spelling(tmp_path):
    (store := StoreFolder(tmp_path / "store")).create()
    (other_spelling := tmp_path / "spelling").symlink_to(store.path)
    assert [store.is_at(path) for path in (other_spelling, tmp_path, tmp_path / "none")] == [True, False, False]
    with pytest.raises(SemgraphError, match="inside the store"):
        backups.refuse_as_target(store, other_spelling / "backup.zip")
