from pathlib import Path

import pytest

import semgraph.cypher
from semgraph.cypher import query_text

FOLDER = Path(semgraph.cypher.__file__).parent
NAMES = sorted(file.relative_to(FOLDER).with_suffix("").as_posix() for file in FOLDER.rglob("*.cypher"))


def operators(plan):
    yield plan["operatorType"]
    for child in plan.get("children", ()):
        yield from operators(child)


@pytest.mark.parametrize("name", [name for name in NAMES if "replan=skip" in query_text(name)])
def test_a_plan_that_is_kept_for_good_only_seeks(store, name):
    with store.location.ready()._session() as session:
        used = " ".join(operators(session.run(f"EXPLAIN {query_text(name)}").consume().plan))
    assert not any(word in used for word in ("Scan", "Expand", "Join"))
