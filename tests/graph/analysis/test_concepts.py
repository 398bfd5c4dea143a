from concurrent.futures import ThreadPoolExecutor

import pytest

from semgraph.errors import SemgraphError

COMPLAINTS = [
    ("1", "03/01/2026", "North", "The sofa and the armchair arrived late."),
    ("2", "25/01/2026", "north ", "The sofa arrived with a bookcase."),
    ("3", "02/02/2026 09:30", "South", "The bookcase arrived, and the bookcase wobbled."),
    ("4", "11/02/2026", "North", "The furniture arrived."),
    ("5", "", "South", "Nobody answered the telephone."),
]


@pytest.fixture
def complaints(store):
    store.ingest([dict(zip(["id", "Date", "region", "text"], row, strict=True)) for row in COMPLAINTS], method="first")
    return store


def test_mentions_roll_up_to_the_kinds_of_a_concept(complaints):
    rows = complaints.concepts(under="furniture.n.01")
    assert [(row.synset, row.documents, row.mentions, row.share, row.rolled_up) for row in rows] == [
        ("bookcase.n.01", 2, 3, 0.4, True),
        ("seat.n.03", 2, 3, 0.4, True),
        ("furniture.n.01", 1, 1, 0.2, False),
    ]
    assert rows[1].words == ["sofa", "armchair"]
    assert rows[1].documents == complaints.search("seat.n.03").total
    assert complaints.concepts(under="furniture") == rows
    finer = {row.synset: row.mentions for row in complaints.concepts(under="furniture.n.01", depth=2)}
    assert finer == {"bookcase.n.01": 3, "sofa.n.01": 2, "chair.n.01": 1, "furniture.n.01": 1}
    assert complaints.concepts(under="bird.n.01") == []


def test_counts_and_shares_for_each_group(complaints):
    def table(**options):
        rows = complaints.concepts(under="furniture.n.01", **options)
        return [(row.group, row.documents, row.total, row.share) for row in rows if row.synset == "seat.n.03"]

    assert table(by="date:month") == [("2026-01", 2, 2, 1.0), ("2026-02", 0, 2, 0.0), (None, 0, 1, 0.0)]
    assert table(by="region") == [("North", 2, 3, 0.6667), ("South", 0, 2, 0.0)]
    assert table(by="date:year", where=["region=north", "date>=2026-01-10"]) == [("2026", 1, 2, 0.5)]
    with pytest.raises(SemgraphError, match="no date that gives a month"):
        table(by="region:month")


def test_key_concepts_are_common_here_and_rare_elsewhere(complaints):
    # 2 log(5/2) for bookcase, log(5) for wobble, and log(5/4) for arrive.
    expected = ["bookcase.n.01", "wobble.v.01", "arrive.v.01"]
    assert complaints.show("3").key_concepts == expected
    assert [row.synset for row in complaints.concepts("3")] == expected
    assert complaints.concepts(limit=1)[0].synset == "bookcase.n.01"
    assert complaints.concepts(where="region=North", limit=1)[0].synset == "sofa.n.01"


def test_a_concept_that_fits_any_subject_comes_last(store):
    store.ingest(
        [{"id": "a", "text": "People, people and more people like the sofa."}, {"text": "A dog."}], method="first"
    )
    names = [row.synset for row in store.concepts("a")]
    assert names.index("sofa.n.01") < names.index("people.n.01")


def test_a_numeral_is_no_key_concept(store):
    store.ingest({"id": "a", "text": "Three sofas, seventeen sofas and a million sofas."}, method="first")
    assert store.show("a").key_concepts == ["sofa.n.01"]


def test_a_mistyped_collection_is_told_the_near_one(complaints):
    with pytest.raises(SemgraphError, match=f"There is no collection .* Did you mean '{complaints.collection}'"):
        complaints.concepts(collection=complaints.collection.upper())


def test_where_narrows_search_and_senses(complaints):
    assert {hit.id for hit in complaints.search("furniture.n.01", where="date<2026-02")} == {"1", "2"}
    assert complaints.senses("bookcase", where="region=South")[0].mentions == 2
    assert complaints.search("sofa", where="region=West").total == 0
    with pytest.raises(SemgraphError, match=r"no field 'area'.*'Date', 'region'"):
        complaints.search("sofa", where="area=North")


def test_each_collection_has_its_own_order_of_day_and_month(complaints):
    other = f"{complaints.collection}-us"
    complaints.ingest([{"text": "A sofa.", "Date": "01/02/2026"}], collection=other, method="first")
    with pytest.raises(SemgraphError, match=r"ambiguous.*Date:mdy"):
        complaints.concepts(by="date:month", collection=other)
    assert complaints.concepts(by="date:mdy:month", collection=other)[0].group == "2026-01"
    with pytest.raises(SemgraphError, match="ambiguous"):
        complaints.search("sofa", where="date>2026-01-15", all=True)


def test_a_column_is_one_field_however_each_file_spells_it(complaints):
    complaints.ingest([{"id": "6", "text": "A sofa.", "date": "2026-03-01"}])
    assert {hit.id for hit in complaints.search("sofa", where="date>2026-01-15")} == {"2", "6"}


@pytest.mark.parametrize("method", ["kmeans", "average"])
def test_clusters_are_named_by_their_key_concepts(store, method, capsys):
    texts = ["A dog and a puppy.", "The dog and the terrier.", "A dog.", "A loan and a mortgage.", "A loan.", ""]
    store.ingest([{"id": number, "text": text} for number, text in enumerate(texts)], method="first")
    dogs, loans = store.cluster(2, method=method)
    assert [{row.id for row in cluster.documents} for cluster in (dogs, loans)] == [{"0", "1", "2"}, {"3", "4"}]
    assert (dogs.size, dogs.concepts[0], loans.concepts) == (3, "dog.n.01", ["loan.n.01", "mortgage.n.01"])
    assert "Left out 1 document" in capsys.readouterr().err
    with pytest.raises(SemgraphError, match="cannot make 2 clusters"):
        store.cluster(2, where="id=absent")


def test_counts_are_right_while_documents_are_rewritten(store):
    def write(version):
        text = f"A terrier met a poodle and a violinist, {version}."
        store.ingest([{"id": id, "text": text} for id in range(30)], method="first")

    def rewrite():
        for version in range(1, 9):
            write(version)

    def counts():
        rows = [*store.concepts(under="dog.n.01"), *store.concepts()]
        return [(row.synset, row.documents, row.mentions) for row in rows]

    write(0)
    expected = counts()
    assert ("poodle.n.01", 30, 30) in expected
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(rewrite)
        while not writing.done():
            assert counts() == expected
        writing.result()


def test_counting_waits_for_no_writer(complaints):
    with ThreadPoolExecutor(1) as pool:
        rows = complaints.location.ready().writing(lambda _: pool.submit(complaints.concepts).result(timeout=60))
    assert rows == complaints.concepts()


@pytest.mark.parametrize("under", [None, "furniture.n.01"])
def test_counting_from_the_documents_gives_the_same(complaints, monkeypatch, under):
    expected = complaints.concepts(under=under, by="region")
    monkeypatch.setattr("semgraph.graph.analysis.concept_tallies.was_rewritten", lambda *_: True)
    monkeypatch.setattr("semgraph.graph.analysis.concept_tallies._DOCUMENTS_PER_READ", 2)
    assert complaints.concepts(under=under, by="region") == expected


def test_near_duplicate_senses_share_a_row_and_filler_comes_last(store):
    texts = ["They said the flight was delayed.", "The person said that a delay is a delay.", "A person said hello."]
    store.ingest([{"text": text} for text in [*texts, "A piano."]], method="first")
    first, *rest = store.concepts()
    assert (first.name, first.documents, first.mentions, len(first.synsets)) == ("delay", 2, 3, 2)
    assert {row.name for row in rest[-2:]} == {"person", "say"}


def test_groups_get_the_concepts_that_set_them_apart(store):
    rows = [("North", "A sofa and a piano."), ("South", "A sofa and a violin.")] * 3 + [("South", "A sofa, a sofa.")]
    store.ingest([{"region": region, "text": text} for region, text in rows], method="first")
    counts = store.concepts(by="region", limit=2)
    assert [(row.name, row.group, row.share, row.elsewhere, row.keyness > 0) for row in counts] == [
        ("violin", "North", 0.0, 0.75, False),
        ("violin", "South", 0.75, 0.0, True),
        ("piano", "North", 1.0, 0.0, True),
        ("piano", "South", 0.0, 1.0, False),
    ]
