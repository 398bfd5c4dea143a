import os
import time

import numpy as np
import pytest

from semgraph._util.cache import derived_arrays, digest_of
from semgraph.errors import SemgraphError


@pytest.fixture
def derived(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMGRAPH_CACHE", str(tmp_path))
    return tmp_path / "derived"


def load(name, source):
    return derived_arrays(name, [source], lambda: {"numbers": np.arange(3)})["numbers"]


def age(folder, days):
    folder.mkdir(parents=True, exist_ok=True)
    for path in [*folder.iterdir(), folder]:
        os.utime(path, (time.time() - days * 86400,) * 2)
    return folder


def entry(derived, name, source):
    return derived / f"{name}-{digest_of([source])}"


def test_old_entries_go_but_for_the_latest_of_each_name(derived):
    old = [entry(derived, "senses-1", "a"), derived / "senses-2", derived / "glosses-1-15000"]
    old += [derived.parent / "exchange" / "4321", entry(derived.parent / "kernels", "dot", "a")]
    kept = [entry(derived, "senses-2", "a"), entry(derived.parent / "kernels", "dot", "b")]
    kept += [derived.parent / "downloads" / "maven"]
    for folder in old + kept:
        age(folder, 90 if folder in old else 60)
    kept.append(age(derived / "wordnet-1", 29))
    load("other-1", "a")
    assert [folder for folder in old + kept if folder.exists()] == kept


def test_many_vector_files_leave_eight_entries_and_those_of_today(derived):
    folders = [age(entry(derived, "space-1", str(days)), days) for days in range(2, 12)]
    load("space-1", "new")
    assert [folder.exists() for folder in folders] == [True] * 7 + [False] * 3
    today = [age(entry(derived, "space-1", f"today {number}"), 0.5) for number in range(10)]
    load("space-1", "newer")
    assert all(folder.exists() for folder in today)


def test_use_keeps_an_entry_and_mapped_arrays_outlive_theirs(derived):
    held, _, _ = (load("space-1", source) for source in ("held", "used", "read by 0.1"))
    folders = [age(entry(derived, "space-1", source), 40) for source in ("held", "used", "read by 0.1")]
    os.utime(folders[2] / "sizes.json", (time.time(), 0))
    load("space-1", "used")
    assert [folder.exists() for folder in folders] == [False, True, True]
    assert held.tolist() == [0, 1, 2]


def test_a_cache_that_cannot_be_written_names_its_setting(derived):
    derived.write_text("a file")
    with pytest.raises(SemgraphError, match="SEMGRAPH_CACHE"):
        load("space-1", "a")
