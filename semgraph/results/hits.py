"""What `search` and `senses` return."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from semgraph.results.lists import Results

TermKind = Literal["word", "synset", "text", "name", "topic"]
PartRelation = Literal["word", "phrase", "synonym", "form", "kind", "related"]


@dataclass(frozen=True)
class WordSense:
    """One of a word's senses.

    Attributes:
        synset: The name of its synset.
        definition: The synset's gloss.
        lemmas: The words that can mean it.
        key: Its WordNet sense key.
        mentions: How often the collection mentions the synset, by any lemma.
        uses: How many of those mentions are by this word.
    """

    synset: str
    definition: str
    lemmas: tuple[str, ...]
    key: str
    mentions: int = 0
    uses: int = 0


@dataclass(frozen=True)
class UntaggedWord:
    """A word that WordNet lacks.

    Attributes:
        word: The word, in lower case.
        count: How often it occurs.
        documents: In how many documents.
    """

    word: str
    count: int
    documents: int


@dataclass(frozen=True)
class TermPart:
    """A word that a typed word took in.

    Attributes:
        word: The word or phrase, in lower case and in its base form.
        relation: How it belongs: it is the `word` itself, a `phrase` that holds it, a `synonym`, a derived `form`,
            a `kind`, or `related` in meaning and in use.
        documents: In how many documents it counts.
        only: How many of those no other part brings in: what switching it would change.
        on: False if the term takes it out.
        switched: The term to search for instead, to take this part out or to put it back.
    """

    word: str
    relation: PartRelation
    documents: int
    only: int
    on: bool
    switched: str


@dataclass(frozen=True)
class Term:
    """How a search read one of its terms.

    Attributes:
        given: The term as typed.
        synset: The name of the synset that it named, or of a word's leading sense in the collection. Otherwise None.
        senses: For a word, all that it could mean.
        kind: What it was read as.
        documents: How many documents it matches alone, of those that pass the filters.
        parts: For a word, all that it took in: the closest relations first, and then the commonest words.
        other_meaning: For a word, how many documents it left out because they use it in another meaning. For
            `name:`, how many have its text where that was not read as the name.
        other_polarity: How many documents `affirmed` or `negated` left out.
        names: For `name:`, the names that it stands for, the commonest first. A surname may be several people's.
        did_you_mean: For a term that WordNet lacks and that looks mistyped, the likely spelling. Or None.
    """

    given: str
    synset: str | None
    senses: list[WordSense] = field(default_factory=list)
    kind: TermKind = "synset"
    documents: int = 0
    parts: list[TermPart] = field(default_factory=list)
    other_meaning: int = 0
    other_polarity: int = 0
    names: list[str] = field(default_factory=list)
    did_you_mean: str | None = None


@dataclass(frozen=True)
class Match:
    """The words that made a document a hit.

    Attributes:
        start: Where they start in the document's text.
        end: Where they end.
        text: The words as written.
        synset: The name of their synset, or None if they have no sense or were matched as text.
        path: That synset and, for a kind, its hypernyms up to the term's synset. Empty if there is no synset.
        confidence: How sure the method is of the sense, from 0 to 1.
        before: The text just before them.
        after: The text just after them.
        why: Why they count, in plain words.
        relation: For a typed word, how they belong to it, as in `TermPart`. Otherwise None.
        negated: The text denies them, as in "no injuries".
    """

    start: int
    end: int
    text: str
    synset: str | None
    path: list[str]
    confidence: float
    before: str
    after: str
    why: str
    relation: PartRelation | None = None
    negated: bool = False


@dataclass(frozen=True)
class Hit:
    """A document that a search found.

    Attributes:
        collection: Its collection.
        id: Its id.
        score: What it was ranked by. Higher is better.
        title: Its title, if it has one.
        label: Its class, if it has one.
        matches: The words that matched, in order.
    """

    collection: str
    id: str
    score: float
    title: str | None
    label: str | None
    matches: list[Match]


class Hits(Results[Hit]):
    """A list of `Hit`, best first.

    Attributes:
        total: How many documents matched, whatever the limit.
        terms: How the search read each term.
        only_denied: How many of `total` only deny what was searched for, so that `affirmed` would leave them out.
    """

    total: int
    terms: list[Term]
    only_denied: int

    def __init__(self, hits: Iterable[Hit], total: int, terms: list[Term], only_denied: int = 0) -> None:
        super().__init__(hits)
        self.total, self.terms, self.only_denied = total, terms, only_denied
