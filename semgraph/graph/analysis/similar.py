"""The documents, chains or synsets nearest to a stored document, a text or a synset."""

from collections import Counter
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from semgraph._util import progress
from semgraph.choices import SIMILAR_KINDS, SimilarKind, at_least, one_of
from semgraph.errors import UsageError
from semgraph.graph.analysis.concepts import mentioned, read_concept, sure_synsets
from semgraph.graph.analysis.neighbours import DocumentFinder, cosine, nearest_chains, to_neighbour
from semgraph.graph.analysis.shared_concepts import shared_concepts
from semgraph.graph.collections import Collection, Scope, find_scope, read_collections
from semgraph.graph.connection import Connection
from semgraph.graph.documents import find_document, read_document, stream_documents
from semgraph.graph.filters import Where
from semgraph.graph.spaces import BUILTIN, Space, SpaceVectors, find_space
from semgraph.records import PYTHON_SOURCE, Document, Record
from semgraph.results import Results, SimilarChain, SimilarDocument, SimilarSynset, opening

_SPARE_SYNSETS = 100  # for ties, and for a store that another processor made


@dataclass(frozen=True)
class Similar:
    """The arguments of `Store.similar`."""

    id: str | None
    text: str | None
    synset: str | None
    of: SimilarKind
    space: str | None
    mentioned: bool
    label: str | None
    where: Where
    limit: int
    collection: str
    all: bool

    def __post_init__(self) -> None:
        if [self.id, self.text, self.synset].count(None) != 2:
            raise UsageError("Give one thing to compare with: a document's id, --text or --synset.")
        if one_of(SIMILAR_KINDS, self.of, "kind of result") != "synsets" and self.mentioned:
            raise UsageError("--mentioned narrows synsets. Add --of synsets, or leave it out.")
        at_least(1, self.limit, "The limit")

    @property
    def is_filtered(self) -> bool:
        return self.mentioned or self.label is not None or bool(self.where)

    @property
    def needs_documents(self) -> bool:
        return self.of != "synsets" or self.id is not None or self.is_filtered


@dataclass(frozen=True)
class _Query:
    description: str
    vector: list[float] | None
    concepts: Counter[str]
    itself: str | None = None  # the element id of the document, or the name of the synset


def similar(connection: Connection, request: Similar) -> Results[Any]:
    space = find_space(connection, request.space)
    if request.needs_documents:
        scope = find_scope(connection, request.collection, request.all, request.label, request.where)
    else:
        stored = connection.reading(read_collections)
        scope = Scope({name: stored[name] for name in stored if request.all or name == request.collection})
    query = _read_query(connection, scope, space, request)
    if query.vector is None:
        progress.note(f"{query.description} has no vector{space.suffix}, so nothing is similar to it.")
        return Results()
    find = {"documents": _documents, "chains": _chains, "synsets": _synsets}[request.of]
    return Results(find(connection, scope, space, query, request))


def _read_query(connection: Connection, scope: Scope, space: Space, request: Similar) -> _Query:
    wordnet = connection.wordnet
    if request.id is not None:
        element, name, vector = find_document(
            connection, scope, str(request.id), request.collection, space.property_name
        )
        document = read_document(connection, Scope({name: scope.collections[name]}), str(request.id))
        description = f"The document {document.id!r} has no known word and"
        return _Query(description, vector, sure_synsets(document, scope), element)
    if request.synset is not None:
        name = read_concept(connection, scope, request.synset, wordnet)
        synset = wordnet.synset(wordnet.find(name))
        rows = connection.read("spaces/senses", property=space.property_name, senses=[[synset.id, None]])
        return _Query(name, rows[0]["vector"] if rows else None, Counter([name]), name)
    return _text_query(connection, scope.leading(request.collection), space, request.text or "")


def _text_query(connection: Connection, collection: Collection | None, space: Space, text: str) -> _Query:
    from semgraph.graph.annotators import annotator_for
    from semgraph.loaders.documents.values import valid_unicode

    annotator, text = annotator_for(connection, collection), valid_unicode(text)
    annotation, wordnet = annotator.analyse(text), annotator.wordnet
    vector = connection.reading(
        partial(SpaceVectors().of_text, space=space, annotation=annotation, resources=connection.resources)
    )
    mentions = annotation.to_document(Record("text", text, PYTHON_SOURCE), wordnet).mentions
    return _Query("The text has no known word and", vector, Counter(mention.synset for mention in mentions))


def _documents(connection: Connection, scope: Scope, space: Space, query: _Query, request: Similar) -> list[Any]:
    [nearest] = DocumentFinder(connection, scope, space).nearest([query.vector or []], request.limit + 1)
    found = _with_documents(connection, scope, [row for row in nearest if row["element"] != query.itself])
    found = found[: request.limit]
    concepts = [sure_synsets(document, scope) for _, document in found]
    shared = shared_concepts(connection, query.concepts, concepts, connection.wordnet)
    return [
        SimilarDocument(**asdict(to_neighbour(row, row["score"])), shared=names)
        for (row, _), names in zip(found, shared, strict=True)
    ]


def _chains(connection: Connection, scope: Scope, space: Space, query: _Query, request: Similar) -> list[Any]:
    rows = nearest_chains(connection, scope, space, query.vector or [], request.limit, query.itself)
    found = [
        (row, document, chain)
        for row, document in _with_documents(connection, scope, rows)
        for chain in document.chains
        if chain.start == row["start"]
    ]
    concepts = [Counter(member.synset for member in chain.members) for _, _, chain in found]
    shared, results = shared_concepts(connection, query.concepts, concepts, connection.wordnet), []
    for (row, document, chain), names in zip(found, shared, strict=True):
        starts = {member.start for member in chain.members}
        words = [mention.text for mention in document.mentions if mention.start in starts]
        about = row["collection"], row["id"], cosine(row["score"]), document.title, document.label
        place = chain.representative, chain.start, chain.end
        results.append(SimilarChain(*about, opening(document.text), names, *place, words))
    return results


def _synsets(connection: Connection, scope: Scope, space: Space, query: _Query, request: Similar) -> list[Any]:
    wordnet, among = connection.wordnet, None
    if request.is_filtered:
        among = mentioned(connection, scope)
    parameters = {"vector": query.vector, "property": space.property_name, "besides": query.itself}
    nearest = partial(connection.read, "analysis/similar/synsets", limit=request.limit, **parameters)
    rows = (
        nearest(among=_likely_synsets(connection, query, request.limit)) if among is None and space == BUILTIN else []
    )
    if len(rows) < request.limit:
        rows = nearest(among=among)
    shared = shared_concepts(connection, query.concepts, [Counter([row["name"]]) for row in rows], wordnet)
    return [
        SimilarSynset(row["name"], cosine(row["score"]), wordnet.definition(row["name"]), names)
        for row, names in zip(rows, shared, strict=True)
    ]


def _likely_synsets(connection: Connection, query: _Query, limit: int) -> list[str]:
    """The client has every synset's vector as one array, and scans it as fast as an index would answer."""
    from semgraph.graph.annotators import check_sense_vectors

    check_sense_vectors(connection)
    cosines = connection.resources.sense_vectors @ np.array(query.vector, np.float32)
    count = min(limit + _SPARE_SYNSETS, len(cosines))
    return [connection.wordnet.names[row] for row in np.argpartition(cosines, -count)[-count:].tolist()]


def _with_documents(connection: Connection, scope: Scope, rows: list[Any]) -> list[tuple[Any, Document]]:
    """A row whose document has been removed meanwhile is dropped."""
    stream = stream_documents(connection, replace(scope, only=sorted({row["element"] for row in rows})))
    documents = {(document.collection, document.id): document for document in stream}
    return [(row, documents[key]) for row in rows if (key := (row["collection"], row["id"])) in documents]
