"""The client's arguments mean what a caller would take them to."""

import inspect

import semgraph

LIMITED = {
    "search": lambda store, limit: store.search("entity.n.01", limit=limit),
    "untagged": lambda store, limit: store.untagged(limit=limit),
    "concepts": lambda store, limit: store.concepts("otters", limit=limit),
    "similar": lambda store, limit: store.similar("otters", label="music", limit=limit),
    "to_networkx": lambda store, limit: store.to_networkx("animal.n.01", limit=limit).nodes,
}


def test_no_limit_gives_everything(samples):
    for name, call in LIMITED.items():
        assert len(call(samples, None)) == len(call(samples, 10_000)) > len(call(samples, 1)), name
    assert len(samples.concepts()) == 10
    assert len(samples.similar("otters", of="chains", label="music", limit=None)) > 10
    assert len(samples.similar("otters", of="synsets", where="id=jazz", limit=None)) > 10


def test_every_limit_may_be_none():
    for name, method in inspect.getmembers(semgraph.Store, inspect.isfunction):
        if limit := inspect.signature(method).parameters.get("limit"):
            assert type(None) in limit.annotation.__args__, name


def test_concepts_in_a_list_are_searched_for_as_if_given_one_by_one(samples):
    one_by_one = samples.search("money", "bank")
    assert one_by_one
    for concepts in (["money", "bank"], ("money", "bank"), iter(["money", "bank"])):
        assert samples.search(concepts) == one_by_one
