"""Keep the word index in the store, and load it.

A stored block is always true, since whatever rewrites or removes a document drops its block in the same transaction.
To spare the block's other documents, `unindex` can take it out first. An ingest writes a block with each batch.
Ingests and removals end by making blocks for the documents that have none. Until then, as after an interruption,
a search indexes those documents in memory.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, chain
from typing import Any
from weakref import WeakKeyDictionary

from semgraph._util import progress
from semgraph._util.parallel import batched
from semgraph.graph.connection import Connection, InconsistentRead, Run
from semgraph.graph.search.tagged_texts import read_tagged
from semgraph.graph.search.word_index import DocumentKey, WordIndex, block_without, join_blocks, pack_block
from semgraph.wordnet import WordNet

_VERSION = 3  # raise it when `pack_block` or a text's uses change: blocks of another version are replaced
_BLOCK_WEIGHT = 150_000  # in mentions
_DOCUMENT_WEIGHT = 100  # what a document weighs apart from its mentions
_BLOCKS_PER_READ = 6
_INDEXES_KEPT = 4

_loaded: WeakKeyDictionary[Connection, dict[tuple[str, ...], WordIndex]] = WeakKeyDictionary()


@dataclass(frozen=True)
class _Coverage:
    weights: dict[str, int]  # of the collection's documents, by id and in order
    blocks: list[dict[str, Any]]  # those that are true
    missing: set[str]  # the documents that are in none of them
    deleted: list[str]  # the documents that were deleted in Cypher, and are still in a block

    def batches(self) -> Iterator[list[str]]:
        """The missing documents, a block's worth at a time."""
        ids = filter(self.missing.__contains__, self.weights)
        return batched(ids, len(self.missing), self.weights.__getitem__, _BLOCK_WEIGHT)


def load_index(connection: Connection, collections: Sequence[str]) -> WordIndex:
    """The index of these collections as they are now. A client fetches it again only after they change."""
    return connection.reading_quickly(partial(_load, connection, list(collections)))


def forget_deleted(connection: Connection, collection: str) -> None:
    """Drop the blocks of documents that were deleted in Cypher. An ingest does so before it can use their ids again."""
    if not _is_covered(connection.read("search/index/summary", collections=[collection], version=_VERSION)[0]):
        deleted = connection.reading(partial(_coverage, collection)).deleted
        connection.writing(lambda run: run("search/index/drop_blocks", collection=collection, ids=deleted))


def add_block(run: Run, collection: str, packed: Mapping[str, Any], mentions: int) -> None:
    """Index documents that are in no block, in the transaction that writes them. `packed` is from `pack_block`."""
    run("search/index/save_block", properties=_described(packed, collection, mentions))
    light = _light_blocks(collection, run)
    if sum(block["weight"] for block in light) >= _BLOCK_WEIGHT:
        _join(run, light)


def unindex(connection: Connection, collection: str, ids: list[str]) -> None:
    """Take out documents that are about to be rewritten or removed, so that the rest of their blocks can stay."""
    if not ids:
        return
    for row in connection.read("search/index/shared_blocks", collection=collection, version=_VERSION, ids=ids):
        connection.writing(partial(_trim, row["stamp"], set(row["ids"])))


def update_index(connection: Connection, collection: str) -> None:
    """Make blocks for the documents that have none, and join the light ones."""
    if not _is_covered(connection.read("search/index/summary", collections=[collection], version=_VERSION)[0]):
        batches = list(connection.reading(partial(_coverage, collection)).batches())
        if len(batches) == 1:
            connection.writing(partial(_save_block, collection, batches[0], connection.wordnet))
        elif batches:
            with progress.task("Indexing words", sum(map(len, batches))) as advance:
                for batch in batches:
                    connection.writing(partial(_save_block, collection, batch, connection.wordnet))
                    advance(len(batch))
    if _outweighed(connection.reading_quickly(partial(_light_blocks, collection))):
        connection.writing(lambda run: _join(run, _outweighed(_light_blocks(collection, run))))


def _trim(stamp: str, ids: set[str], run: Run) -> None:
    for row in run("search/index/take_blocks", stamps=[stamp]):
        packed = block_without(row["block"], ids)
        uses = len(packed["flags"])  # nearly all are mentions
        run("search/index/save_block", properties=_described(packed, row["block"]["collection"], uses))


def _light_blocks(collection: str, run: Run) -> list[Mapping[str, Any]]:
    found = run("search/index/light_blocks", collection=collection, version=_VERSION, weight=_BLOCK_WEIGHT // 2)
    return [row.data() for row in found]


def _outweighed(blocks: list[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """The blocks up to the last that weighs no more than all before it.

    Joining just these leaves few blocks after many small ingests, and moves each document only a few times.
    """
    before = [0, *accumulate(block["weight"] for block in blocks)]
    return blocks[: max((at + 1 for at, block in enumerate(blocks) if block["weight"] <= before[at]), default=0)]


def _join(run: Run, blocks: list[Mapping[str, Any]]) -> None:
    if len(blocks) > 1:
        taken = [row["block"] for row in run("search/index/take_blocks", stamps=[block["stamp"] for block in blocks])]
        sums = {name: sum(block[name] for block in taken) for name in ("documents", "weight")}
        place = {"collection": taken[0]["collection"], "version": _VERSION}
        run("search/index/save_block", properties=join_blocks(taken) | sums | place)


def _load(connection: Connection, collections: list[str], run: Run) -> WordIndex:
    summaries = run("search/index/summary", collections=collections, version=_VERSION)
    stamps = [block["stamp"] for summary in summaries if _is_covered(summary) for block in summary["blocks"]]
    incomplete = [summary["collection"] for summary in summaries if not _is_covered(summary)]
    kept = _loaded.get(connection, {})
    if not incomplete and tuple(stamps) in kept:
        return kept[tuple(stamps)]

    unindexed: list[tuple[str, list[str]]] = []
    for collection in incomplete:
        coverage = _coverage(collection, run)
        stamps += [block["stamp"] for block in coverage.blocks]
        unindexed += [(collection, ids) for ids in coverage.batches()]
    made = (_block(run, collection, ids, connection.wordnet) for collection, ids in unindexed)
    index = WordIndex((block["collection"], block) for block in chain(made, _stored_blocks(run, stamps)))
    if not incomplete:
        _loaded[connection] = dict([*kept.items(), (tuple(stamps), index)][-_INDEXES_KEPT:])
    return index


def _stored_blocks(run: Run, stamps: list[str]) -> Iterator[Mapping[str, Any]]:
    for some in batched(stamps, _BLOCKS_PER_READ):
        blocks = [row["block"] for row in run("search/index/read_blocks", stamps=some)]
        if len(blocks) < len(some) or not all({"collection", *pack_block([])} <= block.keys() for block in blocks):
            raise InconsistentRead
        yield from blocks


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
        blocks,
        missing=set(weights).difference(*(block["ids"] for block in blocks)),
        deleted=[id for block in row["blocks"] for id in block["ids"] if id not in weights],
    )


def _block(run: Run, collection: str, ids: list[str], wordnet: WordNet) -> dict[str, Any]:
    documents = read_tagged(run, [DocumentKey(collection, id) for id in ids], wordnet, for_index=True)
    packed = pack_block((each.key.id, each.uses, each.vector) for each in documents)
    return _described(packed, collection, sum(len(each.mentions) for each in documents))


def _described(packed: Mapping[str, Any], collection: str, mentions: int) -> dict[str, Any]:
    documents = len(packed["ids"])
    weight = mentions + _DOCUMENT_WEIGHT * documents
    return {**packed, "collection": collection, "version": _VERSION, "documents": documents, "weight": weight}


def _save_block(collection: str, ids: list[str], wordnet: WordNet, run: Run) -> None:
    run("search/index/drop_blocks", collection=collection, ids=ids)
    if (block := _block(run, collection, ids, wordnet))["ids"]:
        run("search/index/save_block", properties=block)
