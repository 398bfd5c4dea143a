"""Making, changing, exchanging and removing topics. What is refused changes nothing."""

import pytest

from semgraph import SemgraphError

NOTES = [
    {"id": "dog", "text": "The dog barked at the postman."},
    {"id": "vet", "text": "The veterinarian gave the dog its vaccine."},
    {"id": "kennel", "text": "The veterinarian runs a kennel."},
    {"id": "cat", "text": "A cat caught two mice."},
    {"id": "boat", "text": "We sailed the boat to the island."},
]


@pytest.fixture
def topics(store):
    store.ingest(NOTES, method="fast")
    store.topics.add("Pets", definition="Animals at home")
    store.topics.add("dogs", "dog.n.01", without="text:postman", parent="pets")
    return store.topics


def counts(topics):
    return {topic.name: topic.documents for topic in topics.list()}


def test_bad_input_changes_nothing(store, topics, tmp_path):
    (tmp_path / "orphan.csv").write_text("name,parent\nmouse,\nboat,vessels\n")
    (tmp_path / "circle.csv").write_text("name,parent\na,b\nb,a\n")
    (tmp_path / "synset.csv").write_text("name,terms\nmouse,\nboat,boat.n.77\n")
    topics.add("no dogs", "text:the", without="topic:DOGS")
    before = topics.list()
    for attempt, cause in [
        (lambda: store.search("topic:dog"), "no topic 'dog'. Did you mean 'dogs'"),
        (lambda: topics.add("cats", "cat", parent="animals"), "no topic 'animals'"),
        (lambda: topics.add("pets", parent="dogs"), "circle"),
        (lambda: topics.add("dogs", without="topic:pets"), "circle"),
        (lambda: topics.add("dogs", "cat", "text:zebra"), "'text:zebra' finds no document"),
        (lambda: topics.add(" ", "cat"), "name must be"),
        (lambda: topics.remove("pets", "birds"), "no topic 'birds'"),
        (lambda: topics.remove("dogs"), "'no dogs' has 'dogs' among its terms"),
        (lambda: topics.import_(tmp_path / "orphan.csv"), "parent 'vessels'"),
        (lambda: topics.import_(tmp_path / "circle.csv"), "circle"),
        (lambda: topics.import_(tmp_path / "synset.csv"), "boat.n.77"),
    ]:
        with pytest.raises(SemgraphError, match=cause):
            attempt()
    assert topics.list() == before


def test_a_topic_is_added_to_replaced_and_removed(store, topics):
    assert topics.add("DOGS", "text:kennel").terms == ["dog.n.01", "text:kennel"]
    topics.add("cats", "cat.n.01", parent=["pets", topics.add("hunters").name])
    assert counts(topics) == {"Pets": 3, "dogs": 2, "cats": 1, "hunters": 1}
    synsets = store.query(
        "MATCH (:SearchTopic {collection: $collection})-[:INCLUDES]->(s:Synset) RETURN s.name AS name"
    )
    assert {row["name"] for row in synsets} == {"dog.n.01", "cat.n.01"}
    assert [hit.id for hit in store.search("text:the", without="topic:pets")] in (["dog", "boat"], ["boat", "dog"])

    topics.add("dogs", "text:barked", replace=True)
    assert counts(topics) == {"Pets": 1, "dogs": 1, "cats": 1, "hunters": 1}

    topics["dogs"].mark({"dog": True, "boat": False})
    with pytest.raises(SemgraphError, match=r"would lose 2 marks.*--yes"):
        topics.remove("dogs")
    assert topics.remove("dogs", "pets", below=True, yes=True) == 2
    assert counts(topics) == {"hunters": 1, "cats": 1}


def test_topics_go_to_a_file_and_back(store, topics, tmp_path):
    (tmp_path / "paths.txt").write_text("Animal > Mouse\nAnimal > Other\nVessel > Other\n")
    report = topics.import_(tmp_path / "paths.txt", parent="things")
    assert (report.added, report.matched) == (5, 2)
    (match,) = store.search("topic:things")[0].matches
    assert (match.text, match.why) == ("mice", 'it is a form of the name "Mouse", in the topic "Mouse"')
    with pytest.raises(SemgraphError, match="2 topics are called 'other'"):
        topics.get("other")

    before = topics.list()
    for file in (tmp_path / "topics.xlsx", tmp_path / "topics.csv"):
        topics.export(file)
        assert topics.import_(file).unchanged == len(before)
        topics.remove(everything=True)
        topics.import_(file)
        assert topics.list() == before

    file.write_text(file.read_text().replace("text:postman", ""))
    assert topics.import_(file).updated == 1
    assert counts(topics)["Pets"] == 2

    topics.add("Pets", definition="A character that no workbook can hold: \x07.")
    assert topics.export(tmp_path / "pasted.xlsx") == len(before)


def test_suggestions_say_what_adding_them_would_give(store, topics, cli):
    words = topics["dogs"].suggest(2)
    assert (words[0].term, words[0].example) == ("cat", "A cat caught two mice.")
    assert words[0].documents == store.search(words[0].term).total
    assert topics.add("dogs", words[0].term).documents == 1 + words[0].new

    shown = cli("topic", "show", "pets", "-c", store.collection)
    assert "Pets: 2 of 5 documents" in shown.stdout
    assert "below it: dogs (2)" in shown.stdout
