"""Turn WordNet's parsed files into the arrays that the cache keeps."""

from collections.abc import Callable, Iterable

import numpy as np

from semgraph._util.cache import digest_of
from semgraph.loaders.wordnet_files import (
    FILE_OF_POS,
    MINOR_WORD_POINTERS,
    SYNSET_POINTERS,
    WORD_POINTERS,
    WordNetFiles,
)

PARTS_OF_SPEECH = tuple(FILE_OF_POS)
RELATIONS = tuple(SYNSET_POINTERS.values())
WORD_RELATIONS = tuple(WORD_POINTERS.values())
MINOR_WORD_RELATIONS = tuple(MINOR_WORD_POINTERS.values())


def pack(files: WordNetFiles) -> dict[str, np.ndarray]:
    """The arrays that `WordNet` describes."""
    synsets = list(files.synsets.values())
    row_of = {place: row for row, place in enumerate(files.synsets)}
    senses = sorted(files.senses, key=lambda sense: (sense.form, PARTS_OF_SPEECH.index(sense.synset[0]), sense.rank))
    sense_row = {(sense.form, sense.synset): row for row, sense in enumerate(senses)}
    forms, form_starts = np.unique([sense.form for sense in senses], return_index=True)
    lexnames, lexname_rows = np.unique([synset.lexname for synset in synsets], return_inverse=True)

    edges, word_edges, minor_word_edges = set(), set(), set()
    for pointer in files.pointers:
        if pointer.words is None:
            edges.add((row_of[pointer.source], RELATIONS.index(pointer.relation), row_of[pointer.target]))
        else:
            source, target = (
                sense_row[files.synsets[place].lemmas[word].lower(), place]
                for place, word in zip((pointer.source, pointer.target), pointer.words, strict=True)
            )
            if pointer.relation in WORD_RELATIONS:
                word_edges.add((source, WORD_RELATIONS.index(pointer.relation), target))
            else:
                minor_word_edges.add((source, MINOR_WORD_RELATIONS.index(pointer.relation), target))

    arrays = {
        "names": pack_lines(synset.name for synset in synsets),
        "ids": pack_lines(synset.id for synset in synsets),
        "lemmas": pack_lines(" ".join(synset.lemmas) for synset in synsets),
        "glosses": pack_lines("\t".join([synset.definition, *synset.examples]) for synset in synsets),
        "lexnames": pack_lines(lexnames),
        "keys": pack_lines(sense.key for sense in senses),
        "forms": pack_lines(forms),
        "irregular_forms": pack_lines(map(" ".join, files.irregular_forms)),
        "pos": np.array([PARTS_OF_SPEECH.index(pos) for pos, _ in files.synsets], np.int8),
        "lexname": lexname_rows.astype(np.int8),
        "form_starts": np.append(form_starts, len(senses)).astype(np.int32),
        "sense_synset": np.array([row_of[sense.synset] for sense in senses], np.int32),
        "sense_rank": np.array([sense.rank for sense in senses], np.int16),
        "sense_count": np.array([sense.count for sense in senses], np.int32),
        "sense_is_proper": np.array([sense.form not in files.synsets[sense.synset].lemmas for sense in senses]),
        "edges": np.array(sorted(edges), np.int32),
        "word_edges": np.array(sorted(word_edges), np.int32).reshape(-1, 3),
    }
    # Stores record the digest, so a change to the arrays above needs a migration. Nothing derives from the one below.
    return arrays | {
        "digest": pack_lines([digest_of(array.tobytes() for array in arrays.values())]),
        "minor_word_edges": np.array(sorted(minor_word_edges), np.int32).reshape(-1, 3),
    }


def pack_lines(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def unpack_lines(packed: np.ndarray) -> tuple[str, ...]:
    """A tuple, since the garbage collector would read through a list again and again."""
    return tuple(packed.tobytes().decode().split("\n"))


def line_reader(packed: np.ndarray) -> Callable[[int], str]:
    """From a row to its line, for lines of which a command reads too few to unpack them all."""
    breaks = np.flatnonzero(packed == ord("\n"))
    starts, ends = np.append(0, breaks + 1).data, np.append(breaks, len(packed)).data
    return lambda row: str(packed.data[starts[row] : ends[row]], "utf-8")
