"""Keep the MATCHES edges true.

The collection records the blocks of the word index that its topics were matched with. Every change to a document
replaces a block, and every change to a topic flags the topic, each in the transaction that makes the change. So however
a command ends, the next one can tell what is out of date. Only the edges that differ are written.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from semgraph._util import progress
from semgraph._util.parallel import batched
from semgraph.errors import SemgraphError
from semgraph.graph.collections import Scope, read_collections
from semgraph.graph.connection import Connection, InconsistentRead, Result, Run
from semgraph.graph.search.index_blocks import update_index
from semgraph.graph.search.matching import Corpus, find_matches
from semgraph.graph.search.word_index import DocumentKey
from semgraph.graph.topics.evidence import Evidence, Found, TopicEvidence
from semgraph.graph.topics.phrase_finder import Span, outermost
from semgraph.graph.topics.tree import TopicTree, read_tree

_EDGES_PER_WRITE = 10_000
_ATTEMPTS = 3  # after that another writer is at work, and it refreshes when it ends


class Edge(NamedTuple):
    evidence: Evidence
    spans: list[Span]


Edges = dict[str, dict[str, Edge]]  # by topic and document


@dataclass(frozen=True)
class _State:
    """If two readings are equal, no document and no topic changed between them."""

    has_topics: bool
    documents: int
    indexed: int
    blocks: list[str]
    matched_with: list[str] | None
    marked: list[str]  # the topics that had marks then, which may have gone with their documents
    outdated: list[list[str]]  # a topic's name, and a token for its last change

    @property
    def is_current(self) -> bool:
        return not (self.has_topics and self.documents and (self.outdated or self.has_new_documents))

    @property
    def has_new_documents(self) -> bool:
        return self.indexed != self.documents or self.blocks != self.matched_with


@dataclass(frozen=True)
class _Plan:
    state: _State
    stored: Edges
    wanted: Edges
    synsets: list[dict[str, Any]]  # each topic's `name`, and the `synsets` of its terms


def writing_topics(connection: Connection, collection: str, work: Callable[[Run], Result]) -> Result:
    """Call `work` in a transaction that may change topics or MATCHES. It locks the collection, and not the store.

    A batch that only adds documents is not waited for, since its block shows that the edges are out of date. One that
    rewrites or removes documents deletes their edges, and takes this same lock first, in `clear_annotations`.
    """

    def locked(run: Run) -> Result:
        if not run("topics/lock_collection", collection=collection):
            run("setup/lock")  # which a collection's first batch holds
            run("topics/lock_collection", collection=collection)
        return work(run)

    return connection.writing_aside(locked)


def outdate(run: Run, collection: str, names: Iterable[str]) -> None:
    """Flag topics as changed, in the transaction that changes them."""
    run("topics/outdate", collection=collection, names=list(names))


def refresh_topics(connection: Connection, collection: str) -> None:
    """Bring a collection's MATCHES up to date. It costs one query if they are."""
    for _ in range(_ATTEMPTS):
        if (state := connection.reading(partial(_read_state, collection))).is_current:
            return
        if state.indexed != state.documents:
            update_index(connection, collection)
        if (plan := connection.reading(partial(_plan, connection, collection))) is None:
            return
        if _save(connection, collection, plan):
            return
        if connection.reading(partial(_read_state, collection)).blocks != plan.state.blocks and connection.has_writer():
            return  # whoever is changing the documents refreshes at the end


@contextmanager
def keeping_topics_true(connection: Connection, collection: str) -> Iterator[None]:
    """Refresh after a change to the documents, also one that fails or is interrupted."""
    try:
        yield
    except (Exception, KeyboardInterrupt):
        with suppress(SemgraphError):  # the first error is the one to report
            refresh_topics(connection, collection)
        raise
    refresh_topics(connection, collection)


def refresh_before_query(connection: Connection, cypher: str) -> None:
    """Finish what a killed command left, if a user's query reads MATCHES."""
    if connection.properties and "MATCHES" in cypher:
        for row in connection.read("topics/collections"):
            unsaved_matches(connection, row["collection"], wait=True)


def unsaved_matches(connection: Connection, collection: str, wait: bool = False) -> dict[str, Found]:
    """For a reader: the true matches of the topics whose edges are out of date, which is usually none.

    They are saved too, unless this user may not write or, without `wait`, a writer is at work.
    """
    if connection.reading(partial(_read_state, collection)).is_current:
        return {}
    with suppress(SemgraphError):
        if wait or not connection.has_writer():
            update_index(connection, collection)
    if (plan := connection.reading(partial(_plan, connection, collection))) is None:
        return {}
    with suppress(SemgraphError):
        if wait or not connection.has_writer():
            _save(connection, collection, plan)
    return _evidence_of(plan.wanted)


def read_edges(run: Run, collection: str, names: Iterable[str]) -> Edges:
    edges: Edges = {}
    for row in run("topics/matches", collection=collection, names=list(names)):
        edges[row["name"]] = of_topic = {}
        for id, score, basis, why, starts, ends in row["matches"]:
            if id is None or score is None or starts is None or ends is None:
                raise InconsistentRead
            of_topic[id] = Edge(Evidence(score, basis, why), list(zip(starts, ends, strict=True)))
    return edges


def whole_collection(connection: Connection, collection: str) -> Corpus:
    """A topic means the same whatever the filters and options of the command that reads it."""
    collections = connection.reading(read_collections)
    return Corpus(connection, Scope({name: each for name, each in collections.items() if name == collection}))


def _read_state(collection: str, run: Run) -> _State:
    return _State(**run("topics/state", collection=collection)[0])


def _plan(connection: Connection, collection: str, run: Run) -> _Plan | None:
    state, corpus = _read_state(collection, run), whole_collection(connection, collection)
    if state.is_current or not corpus.scope.collections:
        return None
    tree = read_tree(run, collection)
    names = tree.order if state.has_new_documents else tree.with_dependants(name for name, _ in state.outdated)
    if state.has_new_documents:
        progress.step("Matching topics...")
    read = set(names).union(*(tree.needs[name] for name in names))
    if (stored := read_edges(run, collection, read)).keys() != read:
        raise InconsistentRead
    evidence = TopicEvidence(corpus, tree, names, *_settled(run, state, tree, stored))
    found = evidence.work_out(_evidence_of({name: stored[name] for name in read.difference(names)}))
    synsets = [
        {"name": name, "synsets": [term.term.synset for term in evidence.terms_of(name) if term.term.synset]}
        for name in names
    ]
    return _Plan(state, stored, _with_spans(evidence, tree, found, stored), synsets)


def _settled(run: Run, state: _State, tree: TopicTree, stored: Edges) -> tuple[dict[str, Found], list[str] | None]:
    """The stored matches that other documents cannot change, and the documents that have to be read.

    A name, unlike a word, means the same in any collection. So a small ingest reads only its own texts for a taxonomy.
    """
    if not state.has_new_documents or state.indexed != state.documents:
        return {}, None
    not_names = (topic.name for topic in tree.topics.values() if topic.terms or topic.without or topic.marks)
    names = tree.topics.keys() - tree.with_dependants(
        [*not_names, *state.marked, *(name for name, _ in state.outdated)]
    )
    if not names:
        return {}, None
    stamps = sorted(set(state.blocks).difference(state.matched_with or ()))
    new = {id for row in run("topics/block_documents", stamps=stamps) for id in row["ids"] or ()}
    old = {name: {id: edge for id, edge in stored[name].items() if id not in new} for name in names}
    return _evidence_of(old), sorted(new)


def _evidence_of(edges: Edges) -> dict[str, Found]:
    return {name: {id: edge.evidence for id, edge in of_topic.items()} for name, of_topic in edges.items()}


def _with_spans(evidence: TopicEvidence, tree: TopicTree, found: Mapping[str, Found], stored: Edges) -> Edges:
    """An edge with the same basis keeps its spans. Another gets those of its terms, phrases and included topics."""
    changed = {
        name: {id for id, new in of_topic.items() if id not in stored[name] or stored[name][id].evidence[1:] != new[1:]}
        for name, of_topic in found.items()
    }
    of_terms = _spans_of_terms(evidence, changed)
    edges = dict(stored)
    for name, of_topic in found.items():
        spans = {id: [*of_terms.get((name, id), ()), *evidence.spans_of_phrases(name, id)] for id in changed[name]}
        for below in tree.included(name):
            for id in spans.keys() & edges[below].keys():
                spans[id] += edges[below][id].spans
        edges[name] = {
            id: Edge(new, outermost(spans[id]) if id in spans else stored[name][id].spans)
            for id, new in of_topic.items()
        }
    return {name: edges[name] for name in found}


def _spans_of_terms(evidence: TopicEvidence, changed: Mapping[str, set[str]]) -> dict[tuple[str, str], list[Span]]:
    """By topic and document. Each document is read once."""
    collection, wanted = evidence.tree.collection, defaultdict(list)
    for name, ids in changed.items():
        for term in evidence.terms_of(name):
            for key in term.scores.keys() & {DocumentKey(collection, id) for id in ids}:
                wanted[key].append((name, term))
    spans: dict[tuple[str, str], list[Span]] = defaultdict(list)
    for document, _ in find_matches(evidence.corpus, [], sorted(wanted)):
        for name, term in wanted[document.key]:
            spans[name, document.key.id] += [(match.start, match.end) for match in term.locate(document)]
    return spans


def _save(connection: Connection, collection: str, plan: _Plan) -> bool:
    """False if the documents or topics changed since the plan was made. Two commands may save one plan at once."""

    def write(queries: Mapping[str, Mapping[str, Any]], run: Run) -> bool:
        if _read_state(collection, run) != plan.state:
            return False
        for query, parameters in queries.items():
            run(query, collection=collection, **parameters)
        return True

    if plan.state.indexed != plan.state.documents:
        return False
    steps = [_queries(batch) for batch in batched(_differences(plan), _EDGES_PER_WRITE)] or [{}]
    steps[-1] |= {
        "topics/link_synsets": {"topics": plan.synsets},
        "topics/finish": {"blocks": plan.state.blocks, "outdated": plan.state.outdated},
    }
    return all(writing_topics(connection, collection, partial(write, queries)) for queries in steps)


def _differences(plan: _Plan) -> Iterator[tuple[str, str, Edge | None]]:
    for name, wanted in plan.wanted.items():
        stored = plan.stored[name]
        yield from ((name, id, None) for id in stored.keys() - wanted.keys())
        yield from ((name, id, edge) for id, edge in wanted.items() if edge != stored.get(id))


def _queries(differences: Iterable[tuple[str, str, Edge | None]]) -> dict[str, Mapping[str, Any]]:
    dropped, saved = defaultdict(list), defaultdict(list)
    for name, id, edge in differences:
        if edge is None:
            dropped[name].append(id)
        else:
            saved[name].append([id, *edge.evidence, [start for start, _ in edge.spans], [end for _, end in edge.spans]])
    return {
        "topics/drop_matches": {"topics": [list(item) for item in dropped.items()]},
        "topics/save_matches": {"topics": [list(item) for item in saved.items()]},
    }
