"""Read and remove stored documents."""

import itertools
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import attrgetter, itemgetter
from typing import Any

from semgraph._util.parallel import batched
from semgraph.errors import SemgraphError
from semgraph.graph.collections import Scope
from semgraph.graph.columns import settle_stale, untype_documents
from semgraph.graph.connection import Connection, InconsistentRead, Run
from semgraph.graph.names.name_nodes import clear_names
from semgraph.records import Chain, Document, Member, Mention, Name

_DOCUMENTS_PER_REMOVAL, _MENTIONS_PER_REMOVAL = 500, 5000  # either fills a transaction
_DOCUMENTS_PER_STREAM = 60
_START = attrgetter("start")


def revision(text: str) -> int:
    """Each MENTIONS edge carries this, so that a reader can tell that its offsets are for the text it read."""
    return zlib.crc32(text.encode())


def check_revisions(text: str | None, mentions: list[dict[str, Any]]) -> None:
    if text is None:
        raise InconsistentRead
    expected = revision(text)
    if any(edge["revision"] != expected or None in edge.values() for edge in mentions):
        raise InconsistentRead


def read_document(connection: Connection, scope: Scope, id: str) -> Document:
    """The document with this id, in the one collection of the scope that has it."""
    found = connection.reading(partial(_read, [[collection, id] for collection in scope.collections]))
    _check_one([str(document.collection) for document in found], scope, id)
    return found[0]


def find_document(
    connection: Connection, scope: Scope, id: str, preferred: str | None = None, property: str = "vector"
) -> tuple[str, str, list[float] | None]:
    """A document's element id, collection and vector. If several have the id, `preferred` says which is meant."""
    found = connection.read("documents/find", collections=list(scope.collections), id=id, property=property)
    found = [row for row in found if row["collection"] == preferred] or found
    _check_one([row["collection"] for row in found], scope, id)
    return found[0]["element"], found[0]["collection"], found[0]["vector"]


def stream_documents(connection: Connection, scope: Scope) -> Iterator[Document]:
    """Every document of the scope, by collection and id."""
    batches = batched(map(list, connection.stream("documents/keys", **scope.parameters)), _DOCUMENTS_PER_STREAM)
    streams = (_stream(connection, keys) for keys in batches)
    begun = (itertools.chain(list(itertools.islice(stream, 1)), stream) for stream in streams)
    # The server is the slower side, so it works on the next stream too, as far as the socket's buffer holds.
    for documents, _ in itertools.pairwise(itertools.chain(begun, [()])):
        yield from documents


def count_documents(connection: Connection, scope: Scope) -> int:
    if scope.only is not None:
        return len(scope.only)
    return int(connection.read("documents/count", collections=list(scope.collections))[0]["inside"])


def remove_documents(
    connection: Connection,
    collection: str,
    ids: Iterable[str],
    still_unwanted: Callable[[list[str], Run], list[str]] = lambda batch, _: batch,
) -> list[str]:
    """Remove documents with their chains and sense graphs. Returns the ids that there were.

    `still_unwanted` narrows each batch, in the transaction that removes it.
    """

    def remove(batch: list[str], run: Run) -> list[str]:
        batch = still_unwanted(batch, run)
        clear_annotations(run, collection, batch)
        untype_documents(run, collection, batch)
        removed = [row["id"] for row in run("documents/delete", collection=collection, ids=batch)]
        run("collections/drop_if_empty", name=collection)
        return removed

    removed = []
    for some in batched(dict.fromkeys(ids), _DOCUMENTS_PER_REMOVAL):
        found = connection.read("documents/elements", keys=[[collection, id] for id in some])
        for rows in batched(found, len(some), itemgetter("size"), _MENTIONS_PER_REMOVAL):
            removed += connection.writing(partial(remove, [row["id"] for row in rows]))
    settle_stale(connection, [collection])
    return removed


def clear_annotations(run: Run, collection: str, ids: list[str]) -> None:
    """Call this before any other change to the documents. It locks the collection first, as `writing_topics` does."""
    run("collections/note", name=collection, properties={"last_rewrite": uuid.uuid4().hex})
    run("documents/clear", collection=collection, ids=ids)
    clear_names(run, collection, ids)
    run("search/index/drop_blocks", collection=collection, ids=ids)
    run("candidates/clear_graphs", collection=collection, ids=ids)


def _check_one(holders: list[str], scope: Scope, id: str) -> None:
    if not holders:
        raise SemgraphError(
            f"There is no document {id!r} in {', '.join(map(repr, scope.collections))}. "
            "Take an id from `semgraph search`, or name another --collection."
        )
    if len(holders) > 1:
        names = ", ".join(holders)
        raise SemgraphError(f"Several collections have a document {id!r}: {names}. Name one with --collection.")


def _stream(connection: Connection, keys: list[list[str]]) -> Iterator[Document]:
    """One at a time, so that each is unpacked, used and freed within the processor's cache."""
    done = 0
    while done < len(keys):
        try:
            for row in connection.stream("documents/read", keys=keys[done:]):
                yield _to_document(**row)
                done = keys.index([row["collection"], row["id"]], done) + 1
            return
        except (InconsistentRead, SemgraphError):  # a stream cannot try again, as `reading` does
            yield from connection.reading(partial(_read, keys[done : done + 1]))
            done += 1


def _read(keys: list[list[str]], run: Run) -> list[Document]:
    return [_to_document(**row) for row in run("documents/read", keys=keys)]


def _to_document(
    text: str, size: int, meta: list[Any], mentions: list[Any], names: list[Any], chains: list[Any], **rest: Any
) -> Document:
    check_revisions(text, names)
    expected = revision(text)
    try:
        found = [
            Mention(start, ends[at], text[start : ends[at]], synset, keys[at], confidences[at], negated[at])
            for edge_revision, synset, starts, ends, keys, confidences, negated in mentions
            if edge_revision == expected
            for at, start in enumerate(starts)
        ]
    except TypeError as error:  # an edge was deleted while it was being read
        raise InconsistentRead from error
    if len(found) != size:
        raise InconsistentRead
    named = [
        Name(start, end, text[start:end], kind or None)
        for edge in names
        for start, end, kind in zip(edge["starts"], edge["ends"], edge["kinds"], strict=True)
    ]
    synset_at = {mention.start: mention.synset for mention in found}
    return Document(
        text=text,
        mentions=sorted(found, key=_START),
        chains=sorted((_to_chain(chain, synset_at) for chain in chains), key=_START),
        names=sorted(named, key=_START),
        meta=dict(sorted(meta)),
        **rest,
    )


def _to_chain(chain: dict[str, Any], synset_at: dict[int, str]) -> Chain:
    members = [Member(start, synset) for synset, starts in chain["members"] for start in starts or ()]
    if len(members) != chain["size"] or any(synset_at.get(member.start) != member.synset for member in members):
        raise InconsistentRead
    members.sort(key=_START)
    return Chain(chain["representative"], members, chain["strength"], chain["start"], chain["end"])
