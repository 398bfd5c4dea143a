"""Nothing is compared with stored vectors that were made from something else."""

import numpy as np
import pytest
from tiny import TINY

from semgraph import SemgraphError
from semgraph.vectors.resources import Resources

DOCUMENTS = [{"id": "a", "text": "A dog barked.", "label": "pets"}, {"id": "b", "text": "A loan.", "label": "money"}]
READS = {
    "similar": lambda store: store.similar(text="A dog."),
    "classify": lambda store: store.classify(text="A dog."),
    "explain": lambda store: store.explain("a"),
}
COMMANDS = READS | {"ingest": lambda store: store.ingest([{"id": "c", "text": "A cat."}])}


def reopen_with(store, resources):
    store.close()
    store.location.resources = resources


def test_other_sense_vectors_are_refused_by_every_command_but_rounding_is_not(store):
    store.ingest(DOCUMENTS, method="first")
    own = store.location.resources
    rounded, reordered = Resources(own.wordnet, own.encoder), Resources(own.wordnet, own.encoder)
    rounded.sense_vectors = own.sense_vectors.astype(np.float16).astype(np.float32) * np.float32(0.999)
    reordered.sense_vectors = own.sense_vectors[::-1]
    strangers = {"not those in the cache": reordered, "another encoder": Resources(own.wordnet, TINY.encoder)}
    for message, resources in (strangers | {"another wordnet": TINY}).items():
        reopen_with(store, resources)
        for command in COMMANDS.values():
            with pytest.raises(SemgraphError, match=message):
                command(store)
    reopen_with(store, rounded)
    assert store.similar(text="A dog.")[0].id == "a"


def test_a_changed_vector_file_is_refused_until_the_collection_is_annotated_again(store, tmp_path):
    file = tmp_path / "vectors.txt"
    file.write_text("1 2\ndog#02084071#n 1 0\n")
    store.ingest(DOCUMENTS, method="mssa-d", vectors=file)
    file.write_text("1 2\ndog#02084071#n 0 1\n")
    for command in READS.values():
        with pytest.raises(SemgraphError, match=r"vectors\.txt has changed.*--reannotate"):
            command(store)
    store.ingest(reannotate=True)
    assert store.similar(text="A dog.")
