import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from semgraph.errors import SemgraphError
from semgraph.graph.topics import refreshing

PETS = ["dog", "cat", "puppy", "kitten"]
TEXTS = {
    **{f"pet{n}": f"The {PETS[n % 4]} was taken to the vet for vaccination number {n}." for n in range(16)},
    **{f"loan{n}": f"The lender raised the interest on mortgage number {n}." for n in range(16)},
    "hot": "The lender ate a hot dog while he raised the interest on the mortgage.",
}
IS_PET = {id: id.startswith("pet") for id in TEXTS}


@pytest.fixture
def pets(store):
    store.ingest([{"id": id, "text": text, "odd": n % 2} for n, (id, text) in enumerate(TEXTS.items())], method="first")
    return store.topics.add("pets", "text:dog", "text:cat")


def found(store, term="topic:pets"):
    """Why each document matches. The graph's edges and the count must agree with the search."""
    edges = store.query(
        "MATCH (d:TaggedDocument)-[:MATCHES]->(:SearchTopic {collection: $collection, name: $name}) RETURN d.id AS id",
        {"name": term.removeprefix("topic:")},
    )
    hits = {hit.id: hit.matches[0].why for hit in store.search(term, limit=None)}
    assert {row["id"] for row in edges} == hits.keys()
    assert store.count(term)[0].documents == len(hits)
    return hits


def test_marking_and_counting_do_not_wait_for_a_writer(store, pets):
    def review():
        pets.next(1, random=True)
        pets.mark({"pet2": True}, refresh=False)
        return store.count("topic:pets")[0].documents, store.topics.list()[0].documents

    before = len(found(store))
    with ThreadPoolExecutor() as pool:
        counts = store.location.ready().writing(lambda _: pool.submit(review).result(timeout=60))
    assert counts == (before + 1, before + 1)
    assert "pet2" in found(store)


def test_topics_change_and_their_edges_are_saved_beside_a_writer(store, pets, tmp_path):
    def edit():
        pets.replace_term("text:cat", "text:kitten")
        store.topics.add("loans", "text:lender")
        store.topics.import_(tmp_path / "topics.csv")
        store.topics.remove("loans")
        (row,) = store.location.ready().read("topics/state", collection=store.collection)
        return row["outdated"], dict(store.location.ready().read("topics/counts", collection=store.collection))

    (tmp_path / "topics.csv").write_text("name\nvet\n")
    with ThreadPoolExecutor() as pool:
        assert store.location.ready().writing(lambda _: pool.submit(edit).result(timeout=60)) == (
            [],
            {"pets": 9, "vet": 16},
        )


def test_a_mark_that_lands_while_matches_are_saved_is_not_forgotten(store, pets, monkeypatch):
    read_state, readings = refreshing._read_state, []

    def overtaken(collection, run):
        readings.append(read_state(collection, run))
        if len(readings) == 3:  # the last check before saving, which is made under the collection's lock
            pets.mark({"pet3": True}, refresh=False)
        return readings[-1]

    monkeypatch.setattr(refreshing, "_read_state", overtaken)
    pets.mark({"pet2": True})
    assert len(readings) == 3
    assert {"pet2", "pet3"} <= found(store).keys()


def test_marks_are_final_teach_the_topic_and_can_be_undone(store, pets, capsys):
    before = found(store)
    pets.mark({"pet2": True})
    assert "all alike" in capsys.readouterr().err
    assert found(store).keys() - before.keys() == {"pet2"}
    assert "you marked it" in found(store)["pet2"]

    pets.mark({id: IS_PET[id] for id in ["hot", "pet3", "pet6", "pet7", "pet10", "loan0", "loan1", "loan2", "loan3"]})
    assert found(store).keys() == {id for id in TEXTS if IS_PET[id]}
    assert "learned from your marks" in found(store)["pet15"]
    assert not {row.id for row in pets.next(50)} & {mark.id for mark in pets.marks()}

    assert pets.mark({"pet2": "no", "pet0": False}).changed == 2
    assert not {"pet0", "pet2"} & found(store).keys()
    pets.undo()
    assert {"pet0", "pet2"} <= found(store).keys()
    pets.undo()
    assert [mark.id for mark in pets.marks()] == ["pet2"]
    pets.undo("pet2")
    assert found(store) == before
    with pytest.raises(SemgraphError, match="no marks to undo"):
        pets.undo()


def test_marks_outlast_reruns_and_respect_the_tree(store, pets):
    store.topics.add("pets", without="text:kitten")
    parent = store.topics.add("all")
    store.topics.add("pets", parent="all")
    pets.mark({id: IS_PET[id] for id in ["hot", "pet2", "pet3", "pet6", "pet10", "loan0", "loan1", "loan2", "loan3"]})
    marks = pets.marks()
    store.ingest([{"id": "new", "text": "The puppy was taken to the vet for vaccination."}], reannotate=True)
    assert pets.marks() == marks
    hits = found(store)
    assert ("new" in hits, "pet3" in hits, "pet7" in hits, "hot" in hits) == (True, True, False, False)
    assert "learned from your marks" in found(store, "topic:all")["new"]
    parent.mark({"pet2": False, "pet6": False, "pet10": False, "loan5": True})
    assert hits.keys() - found(store, "topic:all").keys() == {"pet2", "pet6", "pet10"}


def test_a_wrong_id_or_answer_saves_nothing(pets):
    with pytest.raises(SemgraphError, match=r"no document 'absent'.*topic next"):
        pets.mark({"pet0": True, "absent": False})
    with pytest.raises(SemgraphError, match="'maybe' of 'pet1' is unclear"):
        pets.mark({"pet0": True, "pet1": "maybe"})
    assert pets.marks() == []


def test_only_drawn_documents_give_an_estimate(store, pets, cli, tmp_path):
    pets.mark({"pet0": True, "loan0": False})
    assert store.count("topic:pets")[0].estimate is None
    sheet = cli("topic", "next", "pets", "--random", "-n", 20, "--seed", 1, "--csv", "-c", store.collection).stdout
    drawn = [row["id"] for row in csv.DictReader(io.StringIO(sheet))]
    assert [row.id for row in pets.next(20, random=True)] == drawn
    chosen = pets.next(1)[0].id
    pets.mark({chosen: IS_PET[chosen]})
    assert store.count("topic:pets")[0].estimate is None

    (file := tmp_path / "marks.csv").write_text("ID;Mark\n" + "".join(f"{id};{IS_PET[id]}\n" for id in drawn))
    assert pets.mark(file).random == 20
    assert {mark.id for mark in pets.marks() if mark.random} == set(drawn)
    (row,) = store.count("topic:pets")
    assert 12 <= row.low <= 16 <= row.high <= 20
    assert all(row.low <= 8 <= row.high for row in store.count("topic:pets", by="odd"))
    pets.mark(IS_PET)
    assert [(row.low, row.estimate, row.high) for row in store.count("topic:pets")] == [(16, 16, 16)]


def test_ids_that_a_spreadsheet_damaged_are_found_by_their_text(store, tmp_path):
    texts = {"007": "A dog.", "7": "A cat.", "570306133677760513": "A café.", "1-2": "A hen.", "=x": "-A cow."}
    store.ingest([{"id": id, "text": text} for id, text in texts.items()], method="first")
    topic = store.topics.add("pets", "text:dog")
    sheet = (
        "id,mark,text\r\n7,Yes,A dog.\r\n5.70306E+17,n,A café.\r\n02-Jan,TRUE,A hen.\r\n'=x,0,'-A cow.\r\n7,,A cat.\r\n"
    )
    (file := tmp_path / "marks.csv").write_bytes(sheet.encode("cp1252"))
    topic.mark(file)
    assert {mark.id: mark.yes for mark in topic.marks()} == {
        "007": True,
        "570306133677760513": False,
        "1-2": True,
        "=x": False,
    }


def test_review_saves_each_answer(store, pets, cli):
    first, _, third = (row.id for row in pets.next(3))
    result = cli("topic", "review", "pets", "-c", store.collection, input="y\ns\nwhat\ny\nu\nn\n")
    assert {mark.id: mark.yes for mark in pets.marks()} == {first: True, third: False}
    assert "Saved 2 marks" in result.stdout
    assert first in found(store)
