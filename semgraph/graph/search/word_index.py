"""A collection's words, senses and vectors as arrays, from which a search learns what a word means there.

The index is kept in blocks of documents, which hold nothing that the stored graph lacks, and is joined when it is read.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count, pairwise
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from semgraph._util.parallel import batched
from semgraph._util.spool import Spool
from semgraph.text.chunks import fold
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.vectors.encoder import DIMENSIONS
from semgraph.vectors.metrics import unit

NO_SYNSET = -1

_WORD = re.compile(r"(?<![\w'’])[^\W\d_](?:[^\W_]|[\u0300-\u036f])+(?![\w\u0300-\u036f]|['’][tT]\b)")
_VECTOR_SCALE = 400  # a unit vector's components are stored as multiples of 1/400, in a byte each
_FEW_DOCUMENTS = 30  # the mean of so few says as much of their subjects as of the collection, so it counts half
_NEGATED, _NAME = 1, 2  # the bits of a use's flags
_BLOCKS_AT_ONCE = 32
_DETAILS = np.dtype([("place", "u4"), ("confidence", "u2"), ("flags", "u2")])
_ARRAY_TYPES = {
    "entry_words": "<u4",
    "entry_synsets": "<i4",
    "lengths": "<u4",
    "entries": "<u4",
    "confidences": "<u2",
    "flags": "u1",
    "vectors": "i1",
}


class DocumentKey(NamedTuple):
    collection: str
    id: str


class Use(NamedTuple):
    """A word at one place in a text: a mention's lemma, or a word with no sense as it is spelled, in lower case."""

    start: int
    end: int
    word: str
    synset: int  # a row of WordNet, or NO_SYNSET
    confidence: float
    negated: bool = False
    is_name: bool = False  # a whole name with its kind. Its words have uses of their own too.


def uses_in(text: str, mentions: Iterable[Use]) -> Iterator[Use]:
    """A text's mentions and, between them, its other words apart from function words. In the text's order."""
    position = 0
    for mention in [*sorted(mentions), None]:
        for found in _WORD.finditer(text, position, len(text) if mention is None else mention.start):
            if (word := fold(found[0])) not in FUNCTION_WORDS:
                yield Use(found.start(), found.end(), word, NO_SYNSET, 1.0)
        if mention is not None:
            yield mention
            position = max(position, mention.end)


def pack_block(documents: Iterable[tuple[str, Iterable[Use], Sequence[float] | np.ndarray | None]]) -> dict[str, Any]:
    """Documents, each an id with its uses and its vector, as the properties of a block."""
    words: dict[str, int] = {}
    entries: dict[tuple[str, int], int] = {}
    ids: list[str] = []
    columns: dict[str, list[Any]] = {name: [] for name in _ARRAY_TYPES}
    for id, uses, vector in documents:
        by_word = sorted(uses, key=attrgetter("word", "synset", "confidence"))
        ids.append(id)
        columns["lengths"].append(len(by_word))
        columns["entries"] += [entries.setdefault((use.word, use.synset), len(entries)) for use in by_word]
        columns["confidences"] += [round(1000 * use.confidence) for use in by_word]
        columns["flags"] += [_NEGATED * use.negated + _NAME * use.is_name for use in by_word]
        scaled = np.zeros(DIMENSIONS) if vector is None else _VECTOR_SCALE * np.array(vector, float)
        columns["vectors"].append(scaled.round().clip(-127, 127))
    columns["entry_words"] = [words.setdefault(word, len(words)) for word, _ in entries]
    columns["entry_synsets"] = [synset for _, synset in entries]
    arrays = {name: np.array(columns[name], type).tobytes() for name, type in _ARRAY_TYPES.items()}
    return {"ids": ids, "words": "\n".join(words), **arrays}


def join_blocks(blocks: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """One block with the documents of several."""
    index = WordIndex(("", block) for block in blocks)
    renumbered = {"entry_words": index.entry_words, "entry_synsets": index.entry_synsets, "entries": index.uses.entries}
    arrays = {
        name: renumbered[name].astype(type).tobytes() if name in renumbered else b"".join(each[name] for each in blocks)
        for name, type in _ARRAY_TYPES.items()
    }
    return {"ids": [id for block in blocks for id in block["ids"]], "words": "\n".join(index.words), **arrays}


def block_without(block: Mapping[str, Any], ids: Container[str]) -> dict[str, Any]:
    """The block of its other documents. No word that only these had is left in it."""
    arrays, spelled = _arrays(block), block["words"].split("\n")
    stays = np.array([id not in ids for id in block["ids"]])
    kept = {name: arrays[name][stays.repeat(arrays["lengths"])] for name in ("entries", "confidences", "flags")}
    entries, kept["entries"] = np.unique(kept["entries"], return_inverse=True)
    words, kept["entry_words"] = np.unique(arrays["entry_words"][entries], return_inverse=True)
    kept["entry_synsets"], kept["lengths"] = arrays["entry_synsets"][entries], arrays["lengths"][stays]
    kept["vectors"] = arrays["vectors"].reshape(-1, DIMENSIONS)[stays]
    return {
        "ids": list(compress(block["ids"], stays)),
        "words": "\n".join(spelled[word] for word in words.tolist()),
        **{name: kept[name].astype(type).tobytes() for name, type in _ARRAY_TYPES.items()},
    }


def _arrays(block: Mapping[str, Any]) -> dict[str, np.ndarray]:
    return {name: np.frombuffer(block[name], type) for name, type in _ARRAY_TYPES.items()}


@dataclass(frozen=True, eq=False)
class Uses:
    """A row for each of some uses. Those of a word in a document are together."""

    documents: np.ndarray  # rows of the index
    entries: np.ndarray
    confidences: np.ndarray  # in thousandths
    negated: np.ndarray
    is_name: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "Uses":
        return Uses(*(column[rows] for column in vars(self).values()))


class _Part(NamedTuple):
    """A block, renumbered. Each function reads an array back."""

    entries: Callable[[], np.ndarray]  # per use
    details: Callable[[], np.ndarray]  # per use, its document's place in the block, its confidence and its flags
    vectors: Callable[[], np.ndarray]  # shape (documents, 384), and zero for a document with no mention


class WordIndex:
    """An entry is a word in one sense. Documents, words and entries are sorted, whatever blocks they came in.

    Uses and vectors are spooled, so a search for one word holds only its own. `uses`, `postings`, `keys` and
    `centred_vectors` bring everything into memory.
    """

    def __init__(self, blocks: Iterable[tuple[str, Mapping[str, Any]]]) -> None:
        """Join blocks, each given with the name of its collection."""
        spool, numbers = Spool(), defaultdict[str, int](count().__next__)
        ids, holders, sizes, parts, codes = [], [], [np.empty(0, np.int64)], [], []
        total, self._with_vectors = np.zeros(DIMENSIONS, np.int64), 0
        for collection, block in blocks:
            arrays = _arrays(block)
            spelled = block["words"].split("\n") if block["words"] else []
            words = np.fromiter(map(numbers.__getitem__, spelled), np.int64, len(spelled))
            codes.append(spool.keep(words[arrays["entry_words"]] << 32 | (arrays["entry_synsets"] + 1)))
            places = np.arange(len(block["ids"])).repeat(arrays["lengths"])
            is_mention = (arrays["entry_synsets"] != NO_SYNSET)[arrays["entries"]] & (arrays["flags"] & _NAME == 0)
            details = np.rec.fromarrays([places, arrays["confidences"], arrays["flags"]], _DETAILS).view(np.ndarray)
            vectors = arrays["vectors"].reshape(-1, DIMENSIONS)
            parts.append(_Part(*map(spool.keep, (arrays["entries"], details, vectors))))
            ids += block["ids"]
            holders.append((collection, len(vectors)))
            sizes.append(np.bincount(places[is_mention], minlength=len(vectors)))
            total += vectors.sum(axis=0, dtype=np.int32)
            self._with_vectors += int(vectors.any(axis=1).sum())
        self.vector_sum = total.astype(np.float32)  # it points to what the collection is about
        self._sort_documents(ids, holders)
        self.sizes = np.concatenate(sizes)[self._arrivals]  # per document, its mentions
        self.words = sorted(numbers)
        ranks = np.argsort(np.fromiter(map(numbers.__getitem__, self.words), np.int64, len(numbers)))
        self._parts = self._number_entries(parts, codes, ranks, spool)

    def _sort_documents(self, ids: list[str], holders: list[tuple[str, int]]) -> None:
        """`ids` are in the order of arrival, and `holders` has each block's collection and number of documents."""
        self.collections = sorted({name for name, _ in holders})
        counts = [documents for _, documents in holders]
        owners = np.array([self.collections.index(name) for name, _ in holders], np.int32).repeat(counts)
        spelled = np.array(ids, object)
        by_id = spelled.argsort(kind="stable")
        self._arrivals = by_id[owners[by_id].argsort(kind="stable")]  # per document, its place in the blocks
        self._rows, self._part_starts = self._arrivals.argsort(), np.cumsum([0, *counts])
        self.ids: list[str] = spelled[self._arrivals].tolist()
        self._owners = owners[self._arrivals]

    def _number_entries(
        self, parts: list[_Part], codes: list[Callable[[], np.ndarray]], ranks: np.ndarray, spool: Spool
    ) -> list[_Part]:
        """A block's code for an entry is its word's number, then its synset. `ranks` has each word's sorted place."""

        def ranked(code: np.ndarray) -> np.ndarray:
            return ranks[code >> 32] << 32 | code & 0xFFFFFFFF

        entries = np.empty(0, np.int64)
        for some in batched(codes, _BLOCKS_AT_ONCE):
            entries = np.sort(np.concatenate([entries, *(ranked(read()) for read in some)]))
            entries = entries[np.diff(entries, prepend=-1) > 0]
        self.entry_words, self.entry_synsets = entries >> 32, (entries & 0xFFFFFFFF) - 1
        self.entry_counts, as_names = np.zeros((2, len(entries)), np.int64)  # per entry, its uses
        renumbered = []
        for part, read in zip(parts, codes, strict=True):
            new, old = entries.searchsorted(ranked(read())), part.entries()
            self.entry_counts[new] += np.bincount(old, minlength=len(new))
            as_names[new] += np.bincount(old[part.details()["flags"] & _NAME > 0], minlength=len(new))
            renumbered.append(part._replace(entries=spool.keep(new.astype(np.int32)[old])))
        self.entry_is_name = as_names == self.entry_counts  # whether all its uses are names
        return renumbered

    def __len__(self) -> int:
        return len(self.ids)

    def keys_of(self, rows: np.ndarray) -> list[DocumentKey]:
        pairs = zip(self._owners[rows].tolist(), rows.tolist(), strict=True)
        return [DocumentKey(self.collections[owner], self.ids[row]) for owner, row in pairs]

    def row_of(self, key: DocumentKey) -> int | None:
        first, end = self._bounds.get(key.collection, (0, 0))
        row = bisect_left(self.ids, key.id, first, end)
        return row if row < end and self.ids[row] == key.id else None

    def rows_of(self, keys: Iterable[DocumentKey]) -> np.ndarray:
        """Of those that are in the index."""
        return np.array([row for row in map(self.row_of, keys) if row is not None], np.intp)

    def in_thousandths(self, thresholds: Mapping[str, float]) -> np.ndarray:
        """Per document, its collection's least confidence."""
        return np.array([round(1000 * thresholds[name]) for name in self.collections], np.uint16)[self._owners]

    def entries_of(self, *words: str) -> np.ndarray:
        """Per entry, whether it is one of these words, spelled exactly so."""
        places = {word: bisect_left(self.words, word) for word in words}
        return self.entries_with([at for word, at in places.items() if self.words[at : at + 1] == [word]])

    def entries_with(self, words: Sequence[int] | np.ndarray) -> np.ndarray:
        """The same for words given by their numbers."""
        is_given = np.zeros(len(self.words), bool)
        is_given[words] = True
        return is_given[self.entry_words]

    def uses_of(self, is_wanted: np.ndarray) -> Uses:
        """The uses of the entries in a mask. They have the same order, whatever the mask."""
        found = [(np.empty(0, np.intp), np.empty(0, np.int32), np.empty(0, _DETAILS))]
        for part, start in zip(self._parts, self._part_starts.tolist(), strict=False):
            entries = part.entries()
            if len(rows := is_wanted.take(entries).nonzero()[0]):
                details = part.details().take(rows)
                found.append((self._rows[start:][details["place"]], entries[rows], details))
        documents, entries, details = map(np.concatenate, zip(*found, strict=True))
        negated, is_name = (details["flags"] & bit > 0 for bit in (_NEGATED, _NAME))
        return Uses(documents, entries.astype(np.intp), details["confidence"].copy(), negated, is_name)

    def sure_mentions(self, thresholds: Mapping[str, float]) -> Uses:
        """All the mentions that have their collection's least confidence."""
        uses = self.uses_of(self.entry_synsets != NO_SYNSET)
        return uses[(uses.confidences >= self.in_thousandths(thresholds)[uses.documents]) & ~uses.is_name]

    def vectors_of(self, rows: np.ndarray) -> np.ndarray:
        """Some documents' unit vectors, shape (rows, 384). Zero for a document with no mention."""
        vectors = np.empty((len(rows), DIMENSIONS), np.float32)
        for places, packed in self._packed_vectors(rows):
            vectors[places] = packed
        return unit(vectors)

    def centred(self, rows: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Some documents a few at a time, each with a unit vector for how it differs from the mean, or else zero."""
        mean = self.vector_sum / (self._with_vectors + _FEW_DOCUMENTS)
        for places, packed in self._packed_vectors(rows):
            centred = np.subtract(packed, mean, dtype=np.float32)
            centred *= (packed.any(axis=1) / np.sqrt(np.einsum("ij,ij->i", centred, centred) + 1e-6))[:, None]
            yield rows[places], centred

    def postings_of(self, uses: Uses) -> tuple[np.ndarray, np.ndarray]:
        """A word and a document, once for each document that has the word among these uses."""
        words, documents = self.entry_words[uses.entries], uses.documents
        is_first = np.ones(len(words), bool)
        is_first[1:] = (words[1:] != words[:-1]) | (documents[1:] != documents[:-1])
        return words[is_first], documents[is_first]

    def mask_of(self, rows: np.ndarray | Sequence[int]) -> np.ndarray:
        """Per document, whether it is one of these."""
        is_given = np.zeros(len(self), bool)
        is_given[rows] = True
        return is_given

    @cached_property
    def keys(self) -> list[DocumentKey]:
        return self.keys_of(np.arange(len(self)))

    @property
    def uses(self) -> Uses:
        return self.uses_of(np.ones(len(self.entry_words), bool))

    @cached_property
    def postings(self) -> tuple[np.ndarray, np.ndarray]:
        return self.postings_of(self.uses)

    @cached_property
    def centred_vectors(self) -> np.ndarray:
        vectors = np.empty((len(self), DIMENSIONS), np.float32)
        for rows, centred in self.centred(np.arange(len(self))):
            vectors[rows] = centred
        return vectors

    @cached_property
    def _bounds(self) -> dict[str, tuple[int, int]]:
        """Each collection's first row, and the one after its last."""
        starts = self._owners.searchsorted(np.arange(len(self.collections) + 1)).tolist()
        return dict(zip(self.collections, pairwise(starts), strict=True))

    def _packed_vectors(self, rows: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each block that has some of these documents: their places in `rows`, and their vectors as stored."""
        arrivals = self._arrivals[rows]
        order = arrivals.argsort()
        cuts = pairwise(arrivals[order].searchsorted(self._part_starts).tolist())
        for part, start, (first, end) in zip(self._parts, self._part_starts.tolist(), cuts, strict=False):
            if first < end:
                yield order[first:end], part.vectors()[arrivals[order[first:end]] - start]
