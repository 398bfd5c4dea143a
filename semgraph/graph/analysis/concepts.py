"""Key concepts, and how many documents mention each concept. Mentions count as they do in a search."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from semgraph._util import progress
from semgraph.choices import at_least
from semgraph.errors import SemgraphError, UsageError
from semgraph.fields.groups import Group, group_name
from semgraph.graph.analysis.concept_tallies import Concept, Tallied, tally
from semgraph.graph.analysis.key_concepts import key_names
from semgraph.graph.analysis.term_counts import keys_by_element
from semgraph.graph.analysis.themes import Themes, keyness
from semgraph.graph.collections import Scope
from semgraph.graph.connection import Connection
from semgraph.graph.documents import count_documents, find_document, read_document
from semgraph.graph.filters import By, all_elements, group_documents
from semgraph.graph.search.matching import Corpus
from semgraph.graph.search.terms import known_senses, resolve_term
from semgraph.graph.search.word_index import DocumentKey
from semgraph.records import Document, StoredDocument, field_values, lemma_of
from semgraph.results import ConceptCount, Results
from semgraph.wordnet import WordNet
from semgraph.wordnet.database import DOWNWARD

_KEY_CONCEPTS_LISTED = 10
_LISTED_PER_GROUP, _MOST_LISTED = 5, 100
_WORDS_SHOWN = _NAMES_PER_GROUP = 5


def elements_of(connection: Connection, scope: Scope) -> list[str]:
    if scope.only is not None:
        return scope.only
    return all_elements(connection, list(scope.collections))


def read_concept(connection: Connection, scope: Scope, given: str, wordnet: WordNet) -> str:
    """The name of the synset that a word, id or sense key means. The user is told which."""
    term = resolve_term(Corpus(connection, scope), given).term
    name = term.synset or known_senses(connection, scope, given, wordnet)[0].synset
    if name != given:
        progress.note(f"{given!r} means {name}: {wordnet.definition(name)}")
    return name


def sure_synsets(document: Document, scope: Scope) -> Counter[str]:
    threshold = scope.thresholds[str(document.collection)]
    return Counter(mention.synset for mention in document.mentions if mention.confidence >= threshold)


def mentioned(connection: Connection, scope: Scope) -> list[str]:
    """The names of the synsets that the scope's documents mention."""
    corpus = Corpus(connection, scope)
    index, uses = corpus.index, corpus.index.sure_mentions(scope.thresholds)
    if corpus.allowed is not None:
        uses = uses[index.mask_of(index.rows_of(corpus.allowed))[uses.documents]]
    return [connection.wordnet.names[synset] for synset in np.unique(index.entry_synsets[uses.entries]).tolist()]


def name_groups(connection: Connection, scope: Scope, groups: Sequence[list[DocumentKey]]) -> list[list[str]]:
    """The key concepts of groups of documents. Rarity is measured in the whole collections."""
    index, wordnet = Corpus(connection, scope).index, connection.wordnet
    uses = index.sure_mentions(scope.thresholds)
    synsets = index.entry_synsets[uses.entries]
    pairs = np.sort(synsets << 32 | uses.documents)

    def by_name(rows: np.ndarray) -> dict[str, int]:
        distinct, counts = np.unique(rows, return_counts=True)
        return dict(zip(map(wordnet.names.__getitem__, distinct.tolist()), counts.tolist(), strict=True))

    frequencies = by_name(pairs[np.diff(pairs, prepend=-1) > 0] >> 32)
    counts = (by_name(synsets[index.mask_of(index.rows_of(keys))[uses.documents]]) for keys in groups)
    return [key_names(each, frequencies, len(index), wordnet, _NAMES_PER_GROUP) for each in counts]


def show(connection: Connection, scope: Scope, id: str) -> StoredDocument:
    document = read_document(connection, scope, id)
    own = Scope({name: scope.collections[name] for name in scope.collections if name == document.collection})
    counts = sure_synsets(document, own)
    frequencies = Counter(counts.keys()) | _frequencies(connection, own, counts)
    names = key_names(counts, frequencies, count_documents(connection, own), connection.wordnet)
    return StoredDocument(**field_values(document), key_concepts=names)


def concepts(
    connection: Connection,
    scope: Scope,
    id: str | None,
    under: str | None,
    by: By,
    limit: int | None,
    depth: int = 1,
) -> Results[ConceptCount]:
    """A row for each concept and group, even where the count is 0."""
    if at_least(1, depth, "The depth") > 1 and under is None:
        raise UsageError("--depth counts steps below a concept. Name one with --under.")
    if limit is not None:
        at_least(1, limit, "The limit")
    wordnet, elements = connection.wordnet, elements_of(connection, scope)
    if id is not None:
        element = find_document(connection, scope, str(id))[0]
        elements = [element] if element in elements else []
    groups = group_documents(connection, list(scope.collections), by, elements)
    if under is None:
        chosen = _key_concepts(connection, scope, elements, list(groups.values()), limit)
    else:
        hyponyms = _hyponyms(connection, replace(scope, only=elements), under, depth, wordnet)
        chosen = [Concept(_first_word(name, wordnet), [name], is_whole) for name, is_whole in hyponyms.items()]
    # A list can put a document in several groups, so the whole is counted too.
    tallies = tally(connection, scope, chosen, [*groups.values(), elements] if by else [elements], under is not None)
    chosen = [concept for concept in chosen if concept.synsets[0] in tallies]
    overall = {name: uses[max(uses)].documents for name, uses in tallies.items()}
    if under is not None:
        chosen.sort(key=lambda concept: (-overall[concept.synsets[0]], concept.synsets))
    return Results(
        _count(
            concept, group, len(members), tallies[name].get(number, Tallied()), overall[name], len(elements), wordnet
        )
        for concept in chosen[:limit]
        for name in concept.synsets[:1]
        for number, (group, members) in enumerate(groups.items())
    )


def _key_concepts(
    connection: Connection, scope: Scope, elements: list[str], groups: list[list[str]], limit: int | None
) -> list[Concept]:
    """With several groups, those that set them apart come first."""
    themes, names = Themes.of(Corpus(connection, scope)), connection.wordnet.names
    row_of = {element: themes.index.row_of(key) for element, key in keys_by_element(connection, scope).items()}

    def rows(members: list[str]) -> np.ndarray:
        return np.array([row for row in map(row_of.get, members) if row is not None], np.intp)

    limit = limit or min(max(_KEY_CONCEPTS_LISTED, _LISTED_PER_GROUP * len(groups)), _MOST_LISTED)
    distinctive = themes.distinctive(list(map(rows, groups)), limit) if len(groups) > 1 else []
    return [
        Concept(themes.words[theme], [names[synset] for synset in themes.members(theme)], False)
        for theme in list(dict.fromkeys([*distinctive, *themes.key(rows(elements), limit)]))[:limit]
    ]


def _first_word(name: str, wordnet: WordNet) -> str:
    return wordnet.synset(wordnet.find(name)).lemmas[0].replace("_", " ")


def _hyponyms(connection: Connection, scope: Scope, under: str, depth: int, wordnet: WordNet) -> dict[str, bool]:
    """Whether each concept down to `depth` is rolled up. One whose hyponyms are listed keeps its own mentions."""
    name = read_concept(connection, scope, under, wordnet)
    root = wordnet.find(name)
    if not wordnet.related(root, DOWNWARD):
        raise SemgraphError(
            f"WordNet has no kinds of {name}. Name a broader concept, or another sense from `semgraph senses`."
        )
    rolled_up = {root: True}
    for _ in range(depth):
        for synset in [synset for synset, is_whole in rolled_up.items() if is_whole]:
            hyponyms = wordnet.related(synset, DOWNWARD)
            rolled_up |= {hyponym: True for hyponym in hyponyms if hyponym not in rolled_up} | {synset: not hyponyms}
    return {wordnet.names[synset]: is_whole for synset, is_whole in rolled_up.items()}


def _count(
    concept: Concept, group: Group, total: int, uses: Tallied, overall: int, selected: int, wordnet: WordNet
) -> ConceptCount:
    """`overall` of all the `selected` documents mention the concept."""
    documents, keys = uses.documents, uses.keys
    words = Counter(map(lemma_of, sorted(keys))).most_common(_WORDS_SHOWN)
    return ConceptCount(
        synset=concept.synsets[0],
        group=group_name(group),
        documents=documents,
        total=total,
        share=round(documents / total, 4),
        mentions=len(keys),
        words=[word for word, _ in words],
        rolled_up=concept.rolled_up,
        definition=wordnet.definition(concept.synsets[0]),
        groups=list(group),
        name=concept.word,
        synsets=concept.synsets,
        elsewhere=round((overall - documents) / (selected - total), 6) if selected > total else None,
        keyness=round(float(keyness(np.array(documents), total, np.array(overall), selected)), 2),
    )


def _frequencies(connection: Connection, scope: Scope, names: Iterable[str]) -> Counter[str]:
    rows = connection.read("analysis/concepts/frequencies", names=list(names), thresholds=scope.thresholds)
    return Counter({row["synset"]: row["documents"] for row in rows})
