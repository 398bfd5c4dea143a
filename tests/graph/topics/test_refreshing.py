"""A topic's MATCHES stay true, whatever happens to its collection."""

import pytest

from semgraph.graph.ingest import job
from semgraph.graph.topics import refreshing
from semgraph.graph.topics.phrase_finder import PhraseFinder

NOTES = [
    {"id": "dog", "text": "The dog barked at the postman."},
    {"id": "poodle", "text": "Our poodle sleeps in the kitchen."},
    {"id": "cat", "text": "A cat chased the dog across the garden."},
    {"id": "boat", "text": "We sailed the boat to the island."},
]
TWINS = {"puppy": "The puppy wagged its tail and barked.", "snack": "We ate a hot dog with mustard and onions."}
EDGES = """
    MATCH (d:TaggedDocument)-[m:MATCHES]->(:SearchTopic {collection: $collection, name: $name})
    RETURN d.id AS id,
      [i IN range(0, size(m.starts) - 1) | substring(d.text, m.starts[i], m.ends[i] - m.starts[i])] AS words
"""


def stored(store, name):
    """Straight from Neo4j, as another program would read it."""
    rows = store.location.ready().stream_cypher(EDGES, {"collection": store.collection, "name": name})
    return {row["id"]: row["words"] for row in rows}


def searched(store, name):
    return {hit.id: [match.text for match in hit.matches] for hit in store.search(f"topic:{name}", limit=None)}


@pytest.fixture
def pets(store):
    store.ingest(NOTES, method="fast")
    store.topics.add("pets")
    store.topics.add("dogs", "dog.n.01", without="text:cat", parent="pets")
    store.topics.add("cats", "cat", parent="pets")
    return store


def test_matches_follow_ingests_removals_and_reannotation(pets):
    assert stored(pets, "dogs") == searched(pets, "dogs") == {"dog": ["dog"], "poodle": ["poodle"]}
    assert stored(pets, "pets") == searched(pets, "pets") == {"dog": ["dog"], "poodle": ["poodle"], "cat": ["cat"]}

    pets.ingest(
        [{"id": "dog", "text": "At the postman, the dog barked."}, {"id": "poodle", "text": "It rained."}], replace=True
    )
    pets.ingest({"id": "new", "text": "Two terriers dug a hole."})
    pets.remove("cat")
    assert stored(pets, "pets") == searched(pets, "pets") == {"dog": ["dog"], "new": ["terriers"]}

    pets.ingest(reannotate=True)
    assert stored(pets, "pets") == {"dog": ["dog"], "new": ["terriers"]}

    pets.remove(everything=True)
    assert [(topic.name, topic.documents) for topic in pets.topics.list()] == [("pets", 0), ("cats", 0), ("dogs", 0)]
    pets.ingest(NOTES, method="fast")
    assert stored(pets, "pets").keys() == {"dog", "poodle", "cat"}


def test_matches_are_true_after_an_interrupted_or_killed_ingest(pets, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(job, "update_index", interrupt)
    with pytest.raises(KeyboardInterrupt):
        pets.ingest({"id": "interrupted", "text": "The terrier barked."})
    assert "interrupted" in stored(pets, "pets")

    monkeypatch.setattr(refreshing, "refresh_topics", lambda *_: None)  # a killed process does nothing more
    for id, read in [
        ("searched", lambda: searched(pets, "pets")),
        ("queried", lambda: [row["id"] for row in pets.query(EDGES, {"name": "pets"})]),
    ]:
        with pytest.raises(KeyboardInterrupt):
            pets.ingest({"id": id, "text": "The spaniel barked."})
        assert id not in stored(pets, "pets")
        assert id in read()
        assert stored(pets, "pets") == searched(pets, "pets")


def test_a_small_ingest_reads_only_its_own_texts_for_a_taxonomy(store, tmp_path, monkeypatch):
    store.ingest(NOTES, method="fast")
    (tmp_path / "paths.txt").write_text("garden > dog > poodle\ngarden > cat\n")
    store.topics.import_(tmp_path / "paths.txt")
    store.topics.add("all", "topic:garden", "text:boat")
    before, read, find = stored(store, "garden"), [], PhraseFinder.find
    monkeypatch.setattr(PhraseFinder, "find", lambda finder, text: read.append(text) or find(finder, text))

    store.ingest({"id": "new", "text": "Two poodles dug a hole."})
    assert read == ["Two poodles dug a hole."]
    assert stored(store, "garden") == searched(store, "garden") == before | {"new": ["poodles"]}

    store.ingest({"id": "dog", "text": "Only cats live here."}, replace=True)
    store.remove("poodle")
    assert stored(store, "dog") == {"cat": ["dog"], "new": ["poodles"]}
    assert stored(store, "all") == {
        "dog": ["cats"],
        "cat": ["cat", "dog", "garden"],
        "new": ["poodles"],
        "boat": ["boat"],
    }


def test_what_marks_taught_goes_with_the_marked_documents(store, tmp_path):
    twins = [{"id": f"{id}{n}", "text": f"{text} It was day {n}."} for n in range(4) for id, text in TWINS.items()]
    store.ingest([*NOTES, *twins], method="fast")
    (tmp_path / "paths.txt").write_text("pets > dog\n")
    store.topics.import_(tmp_path / "paths.txt")
    by_name = stored(store, "dog").keys()
    marks = {f"{id}{n}": id == "puppy" for id in TWINS for n in range(3)}
    store.topics["dog"].mark(marks)
    assert stored(store, "dog").keys() - marks.keys() != by_name - marks.keys()

    store.remove(list(marks))
    assert stored(store, "dog").keys() == by_name - marks.keys()


def test_a_word_is_not_located_again_in_documents_whose_matches_stand(pets, monkeypatch):
    read, find_matches = [], refreshing.find_matches
    monkeypatch.setattr(refreshing, "find_matches", lambda *given: read.extend(given[-1]) or find_matches(*given))
    pets.ingest({"id": "new", "text": "The cat slept."})
    assert [key.id for key in read] == ["new"]
    assert stored(pets, "cats") == searched(pets, "cats") == {"cat": ["cat"], "new": ["cat"]}
