"""A collection's words, senses and vectors as arrays, from which a search learns what a word means there.

The index is kept in blocks of documents, which hold nothing that the stored graph lacks, and is joined when it is read.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from semgraph.text.chunks import fold
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.vectors.encoder import DIMENSIONS
from semgraph.vectors.metrics import unit

NO_SYNSET = -1

_WORD = re.compile(r"(?<![\w'’])[^\W\d_](?:[^\W_]|[\u0300-\u036f])+(?![\w\u0300-\u036f]|['’][tT]\b)")
_VECTOR_SCALE = 400  # a unit vector's components are stored as multiples of 1/400, in a byte each
_FEW_DOCUMENTS = 30  # the mean of so few says as much of their subjects as of the collection, so it counts half
_NEGATED, _NAME = 1, 2  # the bits of a use's flags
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


def lemma_of(sense_key: str) -> str:
    return sense_key.partition("%")[0].replace("_", " ")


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
    index = WordIndex.of([("", block) for block in blocks])
    renumbered = {"entry_words": index.entry_words, "entry_synsets": index.entry_synsets, "entries": index.use_entries}
    arrays = {
        name: renumbered[name].astype(type).tobytes() if name in renumbered else b"".join(each[name] for each in blocks)
        for name, type in _ARRAY_TYPES.items()
    }
    return {"ids": [id for block in blocks for id in block["ids"]], "words": "\n".join(index.words), **arrays}


@dataclass(frozen=True, eq=False)
class WordIndex:
    """An entry is a word in one sense. Documents, words and entries are sorted, whatever blocks they came in."""

    keys: list[DocumentKey]
    words: list[str]
    entry_words: np.ndarray
    entry_synsets: np.ndarray
    use_documents: np.ndarray  # these five have a row for each use; those of a word in a document are together
    use_entries: np.ndarray
    use_confidences: np.ndarray  # in thousandths
    use_negated: np.ndarray
    use_is_name: np.ndarray
    packed_vectors: np.ndarray  # shape (documents, 384), and zero for a document with no mention

    @classmethod
    def of(cls, blocks: Sequence[tuple[str, Mapping[str, Any]]]) -> "WordIndex":
        """Join blocks, each given with the name of its collection."""
        parts = [{name: np.frombuffer(block[name], type) for name, type in _ARRAY_TYPES.items()} for _, block in blocks]
        keys = [DocumentKey(collection, id) for collection, block in blocks for id in block["ids"]]
        order = np.array(sorted(range(len(keys)), key=keys.__getitem__), np.intp)
        spellings: list[list[str]] = [block["words"].split("\n") if block["words"] else [] for _, block in blocks]
        words = sorted(set().union(*spellings))
        numbers = dict(zip(words, range(len(words)), strict=True))
        codes = [
            np.fromiter(map(numbers.__getitem__, spelled), np.int64)[part["entry_words"]] << 32
            | (part["entry_synsets"] + 1)
            for spelled, part in zip(spellings, parts, strict=True)
        ]
        entries, renumbered = np.unique(np.concatenate(codes), return_inverse=True)
        by_block = np.split(renumbered, np.cumsum([len(of_block) for of_block in codes])[:-1])

        def joined(name: str) -> np.ndarray:
            return np.concatenate([part[name] for part in parts])

        return cls(
            keys=[keys[row] for row in order.tolist()],
            words=words,
            entry_words=entries >> 32,
            entry_synsets=(entries & 0xFFFFFFFF) - 1,
            use_documents=np.repeat(np.argsort(order), joined("lengths")),
            use_entries=np.concatenate([new[part["entries"]] for new, part in zip(by_block, parts, strict=True)]),
            use_confidences=joined("confidences"),
            use_negated=joined("flags") & _NEGATED > 0,
            use_is_name=joined("flags") & _NAME > 0,
            packed_vectors=joined("vectors").reshape(-1, DIMENSIONS)[order],
        )

    def __len__(self) -> int:
        return len(self.keys)

    def entries_of(self, *words: str) -> np.ndarray:
        """Per entry, whether it is one of these words, spelled exactly so."""
        places = {word: bisect_left(self.words, word) for word in words}
        return np.isin(self.entry_words, [at for word, at in places.items() if self.words[at : at + 1] == [word]])

    def row_of(self, key: DocumentKey) -> int | None:
        row = bisect_left(self.keys, key)
        return row if self.keys[row : row + 1] == [key] else None

    def vectors_of(self, rows: np.ndarray | slice) -> np.ndarray:
        """Some documents' unit vectors, shape (rows, 384). Zero for a document with no mention."""
        return unit(self.packed_vectors[rows].astype(np.float32))

    @cached_property
    def vector_sum(self) -> np.ndarray:
        """The sum of the packed vectors, which points to what the collection is about."""
        return self.packed_vectors.sum(axis=0, dtype=np.int64).astype(np.float32)

    @cached_property
    def centred_vectors(self) -> np.ndarray:
        """Per document, a unit vector for how it differs from the mean. Zero for a document with no mention."""
        has_vector = self.packed_vectors.any(axis=1)
        mean = self.vector_sum / (has_vector.sum() + _FEW_DOCUMENTS)
        centred = np.subtract(self.packed_vectors, mean, dtype=np.float32)
        centred *= (has_vector / np.sqrt(np.einsum("ij,ij->i", centred, centred) + 1e-6))[:, None]
        return centred

    @cached_property
    def entry_counts(self) -> np.ndarray:
        """Per entry, its uses."""
        return np.bincount(self.use_entries, minlength=len(self.entry_words))

    @cached_property
    def sizes(self) -> np.ndarray:
        """Per document, its mentions."""
        return np.bincount(self.use_documents[self.use_is_mention], minlength=len(self))

    @cached_property
    def use_is_mention(self) -> np.ndarray:
        return (self.entry_synsets != NO_SYNSET)[self.use_entries] & ~self.use_is_name

    @cached_property
    def entry_is_name(self) -> np.ndarray:
        """Per entry, whether all its uses are names."""
        return np.bincount(self.use_entries[self.use_is_name], minlength=len(self.entry_words)) == self.entry_counts

    @cached_property
    def postings(self) -> tuple[np.ndarray, np.ndarray]:
        """A word and a document, once for each document that has the word."""
        return self.postings_of(slice(None))

    def postings_of(self, uses: np.ndarray | slice) -> tuple[np.ndarray, np.ndarray]:
        """The same for some uses only, given as rows in order."""
        words, documents = self.entry_words[self.use_entries[uses]], self.use_documents[uses]
        is_first = np.ones(len(words), bool)
        is_first[1:] = (words[1:] != words[:-1]) | (documents[1:] != documents[:-1])
        return words[is_first], documents[is_first]

    def documents_with(self, is_counted: np.ndarray) -> np.ndarray:
        """Per document, whether it has one of these uses, which are given as a mask or as rows."""
        has_one = np.zeros(len(self), bool)
        has_one[self.use_documents[is_counted]] = True
        return has_one
