"""What `count`, `concepts` and `names` return."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from semgraph.choices import at_least, row_limit
from semgraph.errors import UsageError
from semgraph.results.hits import Hits, Term
from semgraph.results.lists import Results


@dataclass(frozen=True)
class Quote:
    """Some words of a document that was counted.

    Attributes:
        collection: The document's collection.
        id: Its id.
        text: The match, with the words around it.
        why: Why it counts, in plain words.
    """

    collection: str
    id: str
    text: str
    why: str


@dataclass(frozen=True)
class TermCount:
    """How many documents of a group match a term.

    Attributes:
        term: The term as typed.
        group: The value of the field that groups. None with no groups, and for the documents that lack the field.
            With several fields, their values with " / " between them.
        documents: How many of the group's documents a search for the term finds.
        total: How many documents the group has.
        share: `documents / total`.
        estimate: For a topic with random marks, how many the user would mark yes after reading them all. Or None.
        low: The lower end of the estimate's 90% interval.
        high: Its upper end.
        groups: The value of each field that groups, or None where the documents lack it.
        quotes: From the best of the documents, if any were asked for.
        only_denied: How many of `documents` only deny the term, so that `affirmed` would leave them out.
    """

    term: str
    group: str | None
    documents: int
    total: int
    share: float
    estimate: int | None
    low: int | None
    high: int | None
    groups: list[str | None]
    quotes: list[Quote]
    only_denied: int = 0


class Counts(Results[TermCount]):
    """A list of `TermCount`, by term and then by group.

    Attributes:
        by: The fields that group.
        terms: How each term was read.
    """

    by: list[str]
    terms: list[Term]

    def __init__(
        self,
        rows: Iterable[TermCount],
        by: list[str],
        terms: list[Term],
        find: Callable[[TermCount, int, int], Hits] | None = None,
    ) -> None:
        super().__init__(rows)
        self.by, self.terms, self._find = by, terms, find

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_find": None}

    def hits(self, row: TermCount, limit: int | None = 10, offset: int = 0) -> Hits:
        """Search for the documents behind one row. The store must still be open.

        Args:
            row: One of the rows.
            limit: The most hits, or None for all.
            offset: How many of the best to pass over first.

        Returns:
            The hits in the row's group, best first, with the words that matched and why.

        Example:
            counts = store.count("animal", by="region")
            print([hit.id for hit in counts.hits(counts[0])])
        """
        if self._find is None or row not in self:
            raise UsageError("That row did not come from this count of an open store. Call `count` again.")
        return self._find(row, row_limit(limit), at_least(0, offset, "The offset"))


@dataclass(frozen=True)
class ConceptCount:
    """How many documents of a group mention a concept.

    Attributes:
        synset: The name of the concept's synset, or of the commonest of its `synsets`.
        group: The value of the field that groups. None with no groups, and for the documents that lack the field.
            With several fields, their values with " / " between them.
        documents: How many of the group's documents mention it.
        total: How many documents the group has.
        share: `documents / total`.
        mentions: How many times they mention it.
        words: The commonest lemmas that were counted.
        rolled_up: Its hyponyms were counted with it.
        definition: Its gloss.
        groups: The value of each field that groups, or None where the documents lack it.
        name: The concept in a plain word.
        synsets: All that were counted as this concept: `synset`, and the near-duplicate senses of a key concept.
        elsewhere: Its share of the selected documents outside the group. None if there are none.
        keyness: How far it sets the group apart: Dunning's log-likelihood ratio, negative if the group has less of it.
    """

    synset: str
    group: str | None
    documents: int
    total: int
    share: float
    mentions: int
    words: list[str]
    rolled_up: bool
    definition: str
    groups: list[str | None]
    name: str
    synsets: list[str]
    elsewhere: float | None
    keyness: float


@dataclass(frozen=True)
class NameCount:
    """A name, and how many documents use it.

    Attributes:
        name: Its fullest form.
        synset: WordNet's own entry for it, or else what it is a kind of, or else None: as most of its uses have it.
        documents: How many of the selected documents use it, in any form.
        mentions: How many times they do.
        forms: All the ways in which the collection writes it.
        collection: Its collection.
    """

    name: str
    synset: str | None
    documents: int
    mentions: int
    forms: list[str]
    collection: str
