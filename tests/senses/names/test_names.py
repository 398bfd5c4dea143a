"""Names, as the default model finds them. The sentences are model-written."""

import pickle

import pytest

from semgraph import Annotator, Name
from semgraph.senses.names.classes import NameClass
from semgraph.wordnet.database import UPWARD


def named(annotator, text):
    return {name.text: name.synset for name in annotator.annotate(text).names}


@pytest.mark.parametrize(
    ("text", "name", "concept"),
    [
        ("The shipping firm Caldrex has bought two tankers.", "Caldrex", "company.n.01"),
        ("We met the violinist Ilse Marovic after the concert.", "Ilse Marovic", "musician.n.01"),
        ("Our dentist, Ilse Marovic, was gentle.", "Ilse Marovic", "dentist.n.01"),
        ("Ilse Marovic, a retired dentist from Kent, won.", "Ilse Marovic", "dentist.n.01"),
        ("They moved to Brantwick, a small town near the coast.", "Brantwick", "location.n.01"),
        ("She studied at the University of East Marlow.", "University of East Marlow", "university.n.03"),
        ("yesterday i talked to maria gonzalez about the rent", "maria gonzalez", "person.n.01"),
        ("The train from Lisbon was late.", "Lisbon", "lisbon.n.01"),
    ],
)
def test_a_name_has_its_kind_or_its_entry(annotator, wordnet, text, name, concept):
    synset = named(annotator, text)[name]
    assert wordnet.find(concept) in wordnet.closure(wordnet.find(synset), UPWARD)


@pytest.mark.parametrize(
    ("text", "name", "synset"),
    [
        ("Our waitress Mary was lovely.", "Mary", "waitress.n.01"),
        ("When I rang Mary, a dentist was there.", "Mary", "person.n.01"),
        ("Mary left her coat in the car.", "Mary", "person.n.01"),
        ("Mary gave birth to Jesus in Bethlehem.", "Mary", "mary.n.01"),
        ("The patient was seen by Dr. Einstein.", "Einstein", "person.n.01"),
        ("Einstein developed the theory of relativity.", "Einstein", "einstein.n.01"),
        ("He grew up in Perth, Scotland.", "Perth", "municipality.n.01"),
        ("He grew up in Perth, Australia.", "Perth", "perth.n.01"),
        ("They live in Leeds, Yorkshire.", "Leeds", "leeds.n.01"),
        ("It has offices in Lisbon, Germany and Spain.", "Lisbon", "lisbon.n.01"),
        ("We flew from Paris to Montreal.", "Montreal", "montreal.n.01"),
        ("She lives in Tallahassee.", "Tallahassee", "tallahassee.n.01"),
    ],
)
def test_a_name_has_wordnets_entry_only_where_the_context_agrees(annotator, text, name, synset):
    document = annotator.annotate(text)
    assert {each.text: each.synset for each in document.names}[name] == synset
    assert {mention.synset for mention in document.mentions if mention.text == name} <= {synset}


@pytest.mark.parametrize(
    ("text", "synset"),
    [
        ("We had dinner at Orvanti, and the food was good.", "restaurant.n.01"),
        ("I changed trains at Orvanti.", "railway_station.n.01"),
        ("We had dinner in Orvanti, and the food was good.", "location.n.01"),
    ],
)
def test_a_place_that_one_is_at_is_the_venue_that_its_sentence_suggests(annotator, wordnet, text, synset):
    found = wordnet.closure(wordnet.find(named(annotator, text)["Orvanti"]), UPWARD)
    assert wordnet.find(synset) in found


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("We had lunch at Marovic's on Friday.", ["Marovic's"]),
        ("Marovic's is always full.", ["Marovic's"]),
        ("Marovic's coat was wet.", ["Marovic"]),
        ("The idea was Marovic's.", ["Marovic"]),
        ("Marovic wrote, and the plan is close to Marovic's.", ["Marovic", "Marovic"]),
        ("Inflation is close to Germany's.", ["Germany"]),
        ("The governor of New York signed the bill.", ["New York"]),
        ("It is safe, assured Mr Marovic.", ["Marovic"]),
        ("I had the Filet Mignon.", []),
    ],
)
def test_where_a_name_starts_and_ends(annotator, text, names):
    assert [name.text for name in annotator.annotate(text).names] == names


def test_a_text_of_one_unknown_name(annotator):
    assert list(named(annotator, "Marovic")) == ["Marovic"]


def test_plain_prose_has_no_names(annotator):
    assert named(annotator, "Rain fell all night. On Monday the French teacher found the road flooded.") == {}


def test_a_short_form_shares_its_full_names_synset(annotator):
    text = "Winston Churchill rose to speak. The dancer Edda Newton listened. Newton smiled, and Churchill went on."
    names, found = named(annotator, text), annotator.analyse(text)
    assert names["Churchill"] == names["Winston Churchill"] == "churchill.n.02"
    assert names["Newton"] == names["Edda Newton"] == "dancer.n.01"
    assert found.names.referents.tolist() == [0, 1, 1, 0]
    assert "Newton" not in [mention.text for mention in annotator.annotate(text).mentions]


def test_names_keep_their_places_in_a_text_of_several_sections(annotator):
    text = "The rain fell on the old roof all night long, and nobody slept. " * 300 + "Then Ilse Marovic arrived."
    found = annotator.analyse("Ilse Marovic left. " + text)
    assert found.tokens.starts[found.names.firsts].tolist() == found.names.starts.tolist()
    assert found.names.classes.tolist() == [NameClass.PERSON] * 2
    assert found.names.classes[found.names.referents].tolist() == [NameClass.PERSON] * 2


def test_names_survive_the_way_back_from_a_worker(annotator):
    found = pickle.loads(pickle.dumps(annotator.analyse("We flew to Lisbon.").without_graph()))
    assert (found.names.starts.tolist(), found.names.ends.tolist()) == ([11], [17])


@pytest.mark.downloads
def test_a_correction_gives_a_name_its_synset():
    document = Annotator(corrections={"Caldrex": "airline.n.02"}).annotate("Shares in Caldrex fell.")
    assert document.names == [Name(10, 17, "Caldrex", "airline.n.02")]


@pytest.mark.downloads
def test_the_fitted_methods_alone_find_names():
    text = "Mr Tom Baxter flew to Lisbon."
    assert list(named(Annotator("fast"), text)) == ["Tom Baxter", "Lisbon"]
    assert named(Annotator("first"), text) == {}
