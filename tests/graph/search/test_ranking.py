import pytest

from semgraph import SemgraphError

FILLER = " The committee discussed the budget and the schedule for next year." * 20
DOCUMENTS = {
    "about": "The terrier and the poodle barked at a horse.",
    "passing": "A terrier and a poodle and a spaniel and a horse were there." + FILLER,
    "paris": "She flew to Paris, and the airline refunded her ticket.",
    "gadget": 'His Phablets do 100 km/h\') DETACH DELETE n // on the x-axis, says "he".',
}


@pytest.fixture
def filled(store):
    store.ingest([{"id": id, "text": text, "label": id[0]} for id, text in DOCUMENTS.items()])
    return store


def ids(hits):
    return [hit.id for hit in hits]


def test_a_document_about_the_concept_beats_a_long_one(filled):
    hits = filled.search("animal.n.01", limit=1)
    assert (ids(hits), hits.total) == (["about"], 2)
    terrier = hits[0].matches[0]
    assert DOCUMENTS["about"][terrier.start : terrier.end] == terrier.text == "terrier"
    assert terrier.path == ["terrier.n.01", "hunting_dog.n.01", "dog.n.01", "domestic_animal.n.01", "animal.n.01"]


def test_concepts_combine(filled):
    assert ids(filled.search("city.n.01")) == ["paris"]  # an instance
    assert ids(filled.search("02084071-n", "committee%1:14:00::")) == ["passing"]
    assert set(ids(filled.search("spaniel", "city.n.01", any=True))) == {"passing", "paris"}
    assert ids(filled.search("dog.n.01", without="spaniel")) == ["about"]
    assert ids(filled.search("dog.n.01", label="p")) == ["passing"]


def test_related_adds_derived_forms(filled):
    assert filled.search("refund.n.01") == []
    (match,) = filled.search("refund.n.01", related=True)[0].matches
    assert (match.text, match.path) == ("refunded", ["refund.v.01", "refund.n.01"])


@pytest.mark.parametrize("text", ["phablet", "km/h", "x-", '"', "') DETACH DELETE n //"])
def test_what_is_no_word_of_wordnet_is_matched_as_text(filled, text):
    hits = filled.search(text)
    assert (ids(hits), hits.terms[0].synset) == (["gadget"], None)
    assert hits[0].matches[0].text.lower().startswith(text.lower())


def test_text_matches_whatever_its_accents_and_apostrophes(store):
    store.ingest([{"id": "a", "text": "Beyonce\u0301 met O’Reilly and Zoë at the show."}], method="first")
    found = [store.search(text)[0].matches[0].text for text in ("beyoncé", "o'reilly", "ZOE")]
    assert found == ["Beyonce\u0301", "O’Reilly", "Zoë"]


def test_the_server_passes_every_way_to_write_a_letter(store):
    texts = ["ǺŻḞʷª", "AZFWA", "bzfwa", "ÉZFWA", "ЁЛКА ΆΛΦΑ"]
    store.ingest([{"id": str(number), "text": text} for number, text in enumerate(texts)], method="first")
    found = [sorted(ids(store.search(f"text:{text}"))) for text in ("azfwa", "ÅZF*", "елка αλφα")]
    assert found == [["0", "1"], ["0", "1"], ["4"]]


def test_a_reason_and_a_path_use_the_words_of_the_text_and_the_term(store, cli):
    store.ingest([{"text": "We ate oysters."}], method="first", corrections={"oyster": "huitre.n.01"})
    assert (
        "oyster → shellfish → seafood → solid food" in cli("search", "solid_food.n.01", "-c", store.collection).stdout
    )
    assert store.search("oyster.n.02")[0].matches[0].why.startswith('"oyster" here means')


def test_min_confidence_drops_mentions_but_never_weakens_without(store):
    store.ingest([{"id": "a", "text": "A terrier and a bank."}], method="first")
    assert ids(store.search("bank.n.01", min_confidence=0.3)) == ["a"]
    assert store.search("bank.n.01", min_confidence=0.9) == []
    assert store.search("terrier.n.01", without="bank.n.01", min_confidence=0.9) == []


def test_a_word_means_the_sense_that_it_has_most_often(store):
    texts = [
        "We fished from the bank of the river.",
        "The river overflowed its banks.",
        "The bank lends money.",
    ]
    store.ingest({"text": text} for text in [*texts, "Police chased him, and they chased her, past a dog."])
    term = store.search("banks").terms[0]
    assert term.synset == "bank.n.01"
    assert sorted(sense.mentions for sense in term.senses if sense.mentions) == [1, 2]
    assert store.search("dog").terms[0].synset == "dog.n.01"  # not chase.v.01, which is mentioned more


def test_a_word_that_is_never_used_means_the_sense_whose_kinds_are(store):
    store.ingest([{"text": "My toaster burns the bread."}])
    assert store.search("appliance").terms[0].synset == "appliance.n.02"


def test_an_unknown_label_lists_the_labels(filled, capsys):
    assert filled.search("dog", label="x") == []
    assert "'a', 'g', 'p'" in capsys.readouterr().err


def test_a_corrected_word_may_hold_a_symbol(store):
    texts = [{"id": "short", "text": "The A/C leaks."}, {"id": "long", "text": "The air conditioner leaks."}]
    store.ingest(texts, corrections={"A/C": "air_conditioner.n.01"})
    assert {hit.id for hit in store.search("A/C")} == {"short", "long"}


def test_corrections_give_unknown_words_a_sense(filled):
    assert "phablets" in [word.word for word in filled.untagged()]
    filled.ingest(corrections={"phablet": "cellular_telephone.n.01"}, reannotate=True)
    assert "phablets" not in [word.word for word in filled.untagged()]
    assert ids(filled.search("telephone.n.01")) == ["gadget"]
    assert filled.search("phablet").terms[0].synset == "cellular_telephone.n.01"


@pytest.mark.parametrize("concepts", [["person.n.01"], ["entity.n.01"], ["person.n.01", "artifact.n.01"]])
@pytest.mark.parametrize("any", [False, True])
def test_kept_weights_rank_as_the_traversal_does(samples, concepts, any, wordnet):
    assert {wordnet.ids[wordnet.find(concept)] for concept in concepts} <= set(
        samples.location.ready().properties["broad_concepts"]
    )
    kept = samples.search(concepts, any=any)
    traversed = samples.search(concepts, any=any, min_confidence=0.25)
    assert (kept, kept.total) == (traversed, traversed.total)
    assert len(kept) == 10


def test_an_empty_collection_names_the_others_and_all_reads_across(filled):
    with pytest.raises(SemgraphError, match=filled.collection):
        filled.search("dog.n.01", collection="nothing here")
    filled.ingest([{"id": "about", "text": "A poodle."}], collection=f"{filled.collection}-2")
    found = {hit.collection for hit in filled.search("poodle.n.01", all=True, limit=1000)}
    assert found >= {filled.collection, f"{filled.collection}-2"}


def test_a_new_word_is_found_as_itself_and_as_a_kind(store):
    texts = {"new": "Two smartphones rang.", "old": "A cellphone rang.", "apps": "The apps on my laptop crashed."}
    store.ingest([{"id": id, "text": text} for id, text in texts.items()])
    assert ids(store.search("smartphone")) == ["new"]
    assert sorted(ids(store.search("telephone.n.01"))) == sorted(ids(store.search("cellphone"))) == ["new", "old"]
    assert [sense.synset for sense in store.senses("smartphone")] == ["cellular_telephone.n.01"]
    assert [match.relation for hit in store.search("app") for match in hit.matches][:1] == ["word"]
    assert store.untagged() == []


def test_a_normalised_word_is_found_as_typed_and_as_meant(store):
    store.ingest([{"id": "a", "text": "Multiple sclerosis (MS) kept me on a thin matress."}])
    for term in ("MS", "multiple sclerosis", "matress", "mattress"):
        assert ids(store.search(term)) == ["a"]
    assert store.untagged() == []
