"""Keep the word index in the store, and load it.

A stored block is always true, since whatever rewrites or removes a document drops its block in the same transaction.
Ingests and removals end by making blocks for the documents that have none. Until then, as after an interrupted
ingest, a search indexes those documents in memory.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from semgraph._util import progress
from semgraph.graph.connection import Connection, InconsistentRead, Run
from semgraph.graph.search.tagged_texts import read_tagged
from semgraph.graph.search.word_index import DocumentKey, WordIndex, pack_block
from semgraph.wordnet import WordNet

_VERSION = 3  # raise it when `pack_block` or a text's uses change: blocks of another version are replaced
_BLOCK_WEIGHT = 150_000  # in mentions
_DOCUMENT_WEIGHT = 100  # what a document weighs apart from its mentions
_INDEXES_KEPT = 4

_loaded: WeakKeyDictionary[Connection, dict[tuple[str, ...], WordIndex]] = WeakKeyDictionary()


@dataclass(frozen=True)
class _Coverage:
    weights: dict[str, int]  # of the collection's documents, by id and in order
    blocks: list[dict[str, Any]]  # those that are true, lightest first
    missing: set[str]  # the documents that are in none of them
    deleted: list[str]  # the documents that were deleted in Cypher, and are still in a block

    def batches(self, ids: set[str]) -> Iterator[list[str]]:
        """The documents, a block's worth at a time."""
        batch: list[str] = []
        weight = 0
        for id in filter(ids.__contains__, self.weights):
            batch.append(id)
            weight += self.weights[id]
            if weight >= _BLOCK_WEIGHT:
                yield batch
                batch, weight = [], 0
        if batch:
            yield batch


def load_index(connection: Connection, collections: Sequence[str]) -> WordIndex:
    """The index of these collections as they are now. A client fetches it again only after they change."""
    return connection.reading(partial(_load, connection, list(collections)))


def forget_deleted(connection: Connection, collection: str) -> None:
    """Drop the blocks of documents that were deleted in Cypher. An ingest does so before it can use their ids again."""
    if not _is_covered(connection.read("search/index/summary", collections=[collection], version=_VERSION)[0]):
        deleted = connection.reading(partial(_coverage, collection)).deleted
        connection.writing(lambda run: run("search/index/drop_blocks", collection=collection, ids=deleted))


def update_index(connection: Connection, collection: str) -> None:
    """Make blocks for the documents that have none.

    Light blocks are taken in too while they weigh no more than what is being made, so that many small ingests leave
    few blocks, and each document is indexed only a few times.
    """
    coverage = connection.reading(partial(_coverage, collection))
    ids = set(coverage.missing)
    weight = sum(coverage.weights[id] for id in ids)
    for block in coverage.blocks:
        if block["weight"] <= weight and block["weight"] < _BLOCK_WEIGHT / 2:
            ids.update(block["ids"])
            weight += block["weight"]
    batches = list(coverage.batches(ids))
    if len(batches) == 1:
        connection.writing(partial(_save_block, collection, batches[0], connection.wordnet))
    elif batches:
        with progress.task("Indexing words", len(ids)) as advance:
            for batch in batches:
                connection.writing(partial(_save_block, collection, batch, connection.wordnet))
                advance(len(batch))


def _load(connection: Connection, collections: list[str], run: Run) -> WordIndex:
    summaries = run("search/index/summary", collections=collections, version=_VERSION)
    stamps = [block["stamp"] for summary in summaries if _is_covered(summary) for block in summary["blocks"]]
    incomplete = [summary["collection"] for summary in summaries if not _is_covered(summary)]
    kept = _loaded.get(connection, {})
    if not incomplete and tuple(stamps) in kept:
        return kept[tuple(stamps)]

    blocks: list[Mapping[str, Any]] = []
    for collection in incomplete:
        coverage = _coverage(collection, run)
        stamps += [block["stamp"] for block in coverage.blocks]
        blocks += [_block(run, collection, ids, connection.wordnet) for ids in coverage.batches(coverage.missing)]
    stored = [row["block"] for row in run("search/index/read_blocks", stamps=stamps)]
    blocks += stored
    if len(stored) < len(stamps) or not all({"collection", *pack_block([])} <= block.keys() for block in stored):
        raise InconsistentRead
    index = WordIndex.of([(block["collection"], block) for block in blocks] or [("", pack_block([]))])
    if not incomplete:
        _loaded[connection] = dict([*kept.items(), (tuple(stamps), index)][-_INDEXES_KEPT:])
    return index


def _is_covered(summary: Mapping[str, Any]) -> bool:
    return summary["documents"] == sum(block["documents"] or 0 for block in summary["blocks"])


def _coverage(collection: str, run: Run) -> _Coverage:
    (row,) = run("search/index/coverage", collection=collection, version=_VERSION)
    if any(None in block.values() for block in row["blocks"]):
        raise InconsistentRead
    weights = {id: size + _DOCUMENT_WEIGHT for id, size in row["documents"]}
    blocks = [block for block in row["blocks"] if all(id in weights for id in block["ids"])]
    return _Coverage(
        weights,
        sorted(blocks, key=lambda block: block["weight"]),
        missing=set(weights).difference(*(block["ids"] for block in blocks)),
        deleted=[id for block in row["blocks"] for id in block["ids"] if id not in weights],
    )


def _block(run: Run, collection: str, ids: list[str], wordnet: WordNet) -> dict[str, Any]:
    documents = read_tagged(run, [DocumentKey(collection, id) for id in ids], wordnet, for_index=True)
    return pack_block((each.key.id, each.uses, each.vector) for each in documents) | {
        "collection": collection,
        "version": _VERSION,
        "documents": len(documents),
        "weight": sum(len(each.mentions) + _DOCUMENT_WEIGHT for each in documents),
    }


def _save_block(collection: str, ids: list[str], wordnet: WordNet, run: Run) -> None:
    run("search/index/drop_blocks", collection=collection, ids=ids)
    if (block := _block(run, collection, ids, wordnet))["ids"]:
        run("search/index/save_block", properties=block)
