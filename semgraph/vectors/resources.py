"""A wordnet and an encoder, and the built-in vectors that they give: one for each synset and each word piece."""

from functools import cache, cached_property

import numpy as np

from semgraph._util.cache import derived_arrays, digest_of
from semgraph.vectors.encoder import DIMENSIONS, Encoder
from semgraph.vectors.metrics import unit
from semgraph.vectors.minilm import load_encoder
from semgraph.vectors.sense_space import SenseSpace
from semgraph.wordnet import WORD_RELATIONS, WordNet, load_wordnet

_GLOSSES_PER_PART = 15_000  # an interrupted set-up keeps its finished parts
_SIF_SMOOTHING = 0.001


class Resources:
    """What text is read with. Nothing is loaded until it is used.

    Args:
        wordnet: The dictionary. By default Princeton WordNet 3.0.
        encoder: The transformer. By default all-MiniLM-L6-v2.

    Example:
        annotator = semgraph.Annotator("first", resources=semgraph.Resources())
    """

    def __init__(self, wordnet: WordNet | None = None, encoder: Encoder | None = None) -> None:
        self._wordnet, self.encoder = wordnet, encoder or load_encoder()

    @cached_property
    def wordnet(self) -> WordNet:
        return self._wordnet or load_wordnet()

    @property
    def digest(self) -> str:
        """Names the wordnet and the encoder together."""
        return digest_of([self.wordnet.digest, self.encoder.digest])

    @cached_property
    def sense_vectors(self) -> np.ndarray:
        """Per synset, its gloss's vector plus that of its neighbours' glosses: unit length, shape (synsets, 384)."""
        return derived_arrays("senses-2", [self.digest], lambda: {"vectors": self._blend_with_neighbours()})["vectors"]

    @cached_property
    def piece_vectors(self) -> np.ndarray:
        """Static vectors: each piece encoded alone, centred, and SIF-weighted by its frequency in the glosses."""
        return derived_arrays("pieces-1", [self.digest], lambda: {"vectors": self._encode_pieces()})["vectors"]

    @cached_property
    def space(self) -> SenseSpace:
        """The built-in space, in which a sense has its synset's vector."""
        return SenseSpace(self.sense_vectors, np.ones(len(self.wordnet), np.float32), self.wordnet.sense_synset)

    def gloss_vectors(self) -> np.ndarray:
        """Per synset, the encoder's vector for its words and definition, centred and of unit length."""
        rows = range(len(self.wordnet))
        parts = [rows[start : start + _GLOSSES_PER_PART] for start in rows[::_GLOSSES_PER_PART]]
        vectors = np.empty((len(rows), DIMENSIONS), np.float32)
        for number, part in enumerate(parts, 1):
            vectors[part] = self._gloss_part(part, f"Encoding WordNet's definitions, part {number} of {len(parts)}")
        vectors -= vectors.mean(axis=0)
        vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]  # `unit` would round otherwise
        return vectors

    def _gloss_part(self, rows: range, description: str) -> np.ndarray:
        encoder, synsets = self.encoder, map(self.wordnet.synset, rows)
        texts = [f"{', '.join(synset.lemmas).replace('_', ' ')}: {synset.definition}" for synset in synsets]

        def build() -> dict[str, np.ndarray]:
            vectors = encoder.encode_by_length([encoder.word_pieces(text) for text in texts], description)
            return {"vectors": vectors.astype(np.float16)}

        return derived_arrays("glosses-1", [encoder.digest, digest_of(texts)], build)["vectors"]

    def _blend_with_neighbours(self) -> np.ndarray:
        from scipy.sparse import csr_array

        from semgraph.vectors.grid import snap_to_grid  # loads numba, which a search must not wait for

        wordnet, glosses = self.wordnet, self.gloss_vectors()
        word_edges = wordnet.word_edges[wordnet.word_edges[:, 1] != WORD_RELATIONS.index("ANTONYM")]
        pairs = np.vstack([wordnet.edges[:, ::2], wordnet.sense_synset[word_edges[:, ::2]]])
        is_neighbour = csr_array((np.ones(len(pairs), bool), tuple(pairs.T)), shape=(len(glosses),) * 2)
        neighbours = is_neighbour.astype(np.float32) @ glosses
        for start in range(0, len(glosses), _GLOSSES_PER_PART):
            part = slice(start, start + _GLOSSES_PER_PART)
            glosses[part] = snap_to_grid(unit(glosses[part] + unit(neighbours[part])))
        return glosses

    def _encode_pieces(self) -> np.ndarray:
        encoder, count = self.encoder, len(self.encoder.weights["pieces"])
        vectors = encoder.encode_by_length([[piece] for piece in range(count)], "Encoding word pieces")
        synsets = map(self.wordnet.synset, range(len(self.wordnet)))
        glosses = (". ".join([synset.definition, *synset.examples]) for synset in synsets)
        seen = [piece for gloss in glosses for piece in encoder.word_pieces(gloss)]
        weight = _SIF_SMOOTHING / (_SIF_SMOOTHING + np.bincount(seen, minlength=count) / len(seen))
        return (unit(vectors - vectors.mean(axis=0)) * weight[:, None]).astype(np.float32)


@cache
def default_resources() -> Resources:
    """WordNet 3.0 and MiniLM, shared by all that is given no others."""
    return Resources()
