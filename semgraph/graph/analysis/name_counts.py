"""List a collection's names, with how many documents use each."""

from collections.abc import Mapping, Sequence
from itertools import islice

import numpy as np

from semgraph.choices import row_limit
from semgraph.errors import UsageError
from semgraph.graph.analysis.term_counts import keys_by_element
from semgraph.graph.names.name_nodes import NO_KIND
from semgraph.graph.search.matching import Corpus, matching_documents
from semgraph.graph.search.terms import known_senses, resolve_term
from semgraph.results import NameCount, Results
from semgraph.senses.names.classes import NameClass, synset_classes
from semgraph.wordnet import WordNet
from semgraph.wordnet.database import UPWARD, names_a_synset

# In WordNet a city is no kind of `place`, nor a phone of `product`.
_CLASSES = {"people": NameClass.PERSON, "place": NameClass.PLACE, "product": NameClass.PRODUCT, "work": NameClass.WORK}
_VAGUE_PER_EXACT = 4  # the documents with a broader kind, or none, that one with a narrow kind can speak for


def count_names(corpus: Corpus, kind: str | None, terms: Sequence[str], limit: int) -> Results[NameCount]:
    """The names of a kind, or of any, in the documents that match all the terms."""
    connection, scope, wordnet = corpus.connection, corpus.scope, corpus.connection.wordnet
    kinds, only = None if kind is None else _kinds(corpus, kind), scope.only
    if terms:
        found = matching_documents(corpus, [resolve_term(corpus, term) for term in terms])
        only = [element for element, key in keys_by_element(connection, scope).items() if key in found]
    rows = connection.stream(
        "analysis/names",
        collections=list(scope.collections),
        only=only,
        kinds=None if kinds is None else list(kinds),
        limit=limit if kinds is None else row_limit(None),  # some will prove to be of another kind
    )
    counts = (
        NameCount(
            row["text"],
            settled_kind(dict(row["kinds"]), wordnet),
            **{name: row[name] for name in ("documents", "mentions", "forms", "collection")},
        )
        for row in rows
    )
    return Results(islice((count for count in counts if kinds is None or count.synset in kinds), limit))


def settled_kind(documents: Mapping[str, int], wordnet: WordNet) -> str | None:
    """The kind with the most support, given the documents for each. Broader kinds add to a narrow one."""

    def support(kind: str) -> tuple[int, int]:
        above = {wordnet.names[synset] for synset in wordnet.closure(wordnet.find(kind), UPWARD)} - {kind}
        vague = sum(count for other, count in documents.items() if other in above or other == NO_KIND)
        return documents[kind] + min(vague, _VAGUE_PER_EXACT * documents[kind]), len(above)

    kinds = sorted(documents.keys() - {NO_KIND})
    return max(kinds, key=support) if len(kinds) > 1 else next(iter(kinds), None)


def _kinds(corpus: Corpus, given: str) -> set[str]:
    """The synsets at or below a synset, or any noun sense of a word."""
    wordnet, given = corpus.connection.wordnet, given.strip()
    if not given or (":" in given and not names_a_synset(given)):
        raise UsageError(f"A kind is a word or a synset, such as company, and not {given!r}. --with takes any term.")
    senses = known_senses(corpus.connection, corpus.scope, given, wordnet)
    synsets = wordnet.hyponym_closure(*(wordnet.find(sense.synset) for sense in senses)).tolist()
    if name_class := _CLASSES.get(given.lower().removesuffix("s")):
        synsets += np.flatnonzero(synset_classes(wordnet) == name_class).tolist()
    return {wordnet.names[synset] for synset in synsets}
