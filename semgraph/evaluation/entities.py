"""Score names, and the lexicographer files of nouns and names, against labelled spans."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from semgraph.loaders.spans import SpannedText
from semgraph.pipeline.annotation import Annotation
from semgraph.records import Document
from semgraph.senses.names.classes import NameClass
from semgraph.wordnet import WordNet

# The labels of WNUT-17 and CrossNER, each with the synset that it stands for, if it is finer than its class.
SPAN_LABELS: dict[NameClass, dict[str, str | None]] = {
    NameClass.PERSON: {
        "person": None,
        "writer": "writer.n.01",
        "politician": "politician.n.02",
        "scientist": "scientist.n.01",
        "researcher": "scientist.n.01",
        "musicalartist": "musician.n.01",
    },
    NameClass.ORGANISATION: {
        "organisation": None,
        "group": None,
        "corporation": "company.n.01",
        "politicalparty": "party.n.01",
        "band": "musical_organization.n.01",
        "university": "university.n.03",
    },
    NameClass.PLACE: {"location": None, "country": "country.n.02"},
    NameClass.PRODUCT: {"product": None, "programlang": "programming_language.n.01"},
    NameClass.WORK: {
        "creative-work": None,
        "book": "book.n.01",
        "poem": "poem.n.01",
        "song": "song.n.01",
        "album": "album.n.01",
        "magazine": "magazine.n.01",
        "academicjournal": "journal.n.02",
    },
    NameClass.OTHER: {
        "event": "event.n.01",
        "election": "election.n.01",
        "award": "award.n.02",
        "conference": None,
        "astronomicalobject": "celestial_body.n.01",
    },
}
_SCORED = NameClass.PERSON, NameClass.ORGANISATION, NameClass.PLACE
_DIMSUM_FILES = {"n.natural_object": "noun.object", "n.other": "noun.Tops"}

ClassedSpan = tuple[int, int, NameClass]


class SpanScore(NamedTuple):
    """Percentages."""

    f1: float
    precision: float
    recall: float


def classed_spans(annotation: Annotation) -> list[ClassedSpan]:
    names = annotation.names
    return list(zip(names.starts.tolist(), names.ends.tolist(), map(NameClass, names.classes), strict=True))


def name_f1(rows: Sequence[SpannedText], answers: Iterable[Iterable[ClassedSpan]]) -> SpanScore:
    """Micro-averaged over people, organisations and places. An answer needs the right span and the right class."""
    class_of = {label: name_class for name_class in _SCORED for label in SPAN_LABELS[name_class]}
    right = said = wanted = 0
    for row, answer in zip(rows, answers, strict=True):
        gold = {(span.start, span.end, class_of[span.label]) for span in row.spans if span.label in class_of}
        given = {(start, end, name_class) for start, end, name_class in answer if name_class in _SCORED}
        right, said, wanted = right + len(gold & given), said + len(given), wanted + len(gold)
    ratios = 2 * right / max(said + wanted, 1), right / max(said, 1), right / max(wanted, 1)
    return SpanScore(*(round(100 * ratio, 1) for ratio in ratios))


def supersense_accuracy(rows: Sequence[SpannedText], documents: Iterable[Document], wordnet: WordNet) -> float:
    """The percentage of DiMSUM's nouns and names whose lexicographer file is right.

    A span is answered by the name, or else the mention, that holds its last character.
    """
    right = total = 0
    for row, document in zip(rows, documents, strict=True):
        answers = [(name.start, name.end, name.synset) for name in document.names if name.synset]
        answers += [(mention.start, mention.end, mention.synset) for mention in document.mentions]
        for span in (span for span in row.spans if span.label.startswith("n.")):
            synset = next((synset for start, end, synset in answers if start < span.end <= end), None)
            wanted = _DIMSUM_FILES.get(span.label, f"noun{span.label[1:]}")
            right, total = right + bool(synset and _supersense(synset, wordnet) == wanted), total + 1
    return round(100 * right / max(total, 1), 1)


def _supersense(name: str, wordnet: WordNet) -> str:
    """WordNet files its topmost nouns apart, but DiMSUM puts `person` with the people below it."""
    synset = wordnet.synset(wordnet.find(name))
    if synset.lexname == "noun.Tops":
        files = [f"noun.{word}" for lemma in synset.lemmas for word in lemma.split("_")]
        return next((file for file in files if file in wordnet.lexnames), synset.lexname)
    return synset.lexname
