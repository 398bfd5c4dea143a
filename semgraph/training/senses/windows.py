"""Tagged text as training windows: what the network reads, and which candidates would be right."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from semgraph.loaders.all_words import Text, Word, join_words
from semgraph.senses.lattice import Lattice, full_lattice
from semgraph.senses.lexicon import NO_SENSE, PROPER, lexicon_of
from semgraph.senses.neural.pieces import to_pieces
from semgraph.text.tokens import Tokens, cut_at_sentences, tokenize
from semgraph.vectors.resources import Resources
from semgraph.wordnet import PARTS_OF_SPEECH, WordNet

_POS_OF_TAG = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


@dataclass(frozen=True)
class Window:
    pieces: np.ndarray
    shapes: np.ndarray
    span_pieces: np.ndarray  # per span: its first piece, and the one after its last
    spans: np.ndarray  # per node, as are the rest
    senses: np.ndarray
    kinds: np.ndarray
    counts: np.ndarray  # WordNet's tag count, less what this text gave it
    is_right: np.ndarray


def is_fully_tagged(text: Text) -> bool:
    """Half of SemCor has only its verbs tagged."""
    return any(word.keys and word.pos == "n" for sentence in text for word in sentence)


def to_windows(text: Text, resources: Resources, size: int) -> Iterator[Window]:
    """Windows of at most `size` pieces, each with the spans that the tags say something about."""
    wordnet, lexicon = resources.wordnet, lexicon_of(resources.wordnet)
    plain, placed = join_words(text)
    tokens = tokenize(plain)
    lattice, pieces = full_lattice(tokens, lexicon), to_pieces(tokens, resources.encoder)
    spans = lattice.spans
    is_right = _judge(lattice, tokens, placed, wordnet, is_fully_tagged(text))
    right = np.bincount(spans, is_right, len(lattice))
    teaches = (right > 0) & (right < np.diff(lattice.bounds))

    own = np.sort([wordnet.sense_of_key(key) or 0 for *_, word in placed if word.lemma for key in word.keys])
    own_counts = np.searchsorted(own, lattice.senses, "right") - np.searchsorted(own, lattice.senses)
    counts = np.maximum(wordnet.sense_count[lattice.senses] - own_counts, 0)

    for first, end in pairwise(cut_at_sentences(tokens.opens_sentence, pieces.bounds, size)):
        inside = teaches & (lattice.firsts >= first) & (lattice.ends <= end)
        nodes, part = inside[spans], slice(pieces.bounds[first], pieces.bounds[end])
        if inside.any():
            span_pieces = pieces.bounds[np.stack([lattice.firsts[inside], lattice.ends[inside]], 1)] - part.start
            renumbered = np.cumsum(inside)[spans[nodes]] - 1
            per_node = (array[nodes] for array in (lattice.senses, lattice.kinds, counts, is_right))
            yield Window(pieces.ids[part], pieces.shapes[part], span_pieces, renumbered, *per_node)


def _judge(
    lattice: Lattice, tokens: Tokens, placed: list[tuple[int, int, Word]], wordnet: WordNet, fully_tagged: bool
) -> np.ndarray:
    """Per node, whether the tags allow it. A span of which they say nothing has no right node."""
    is_right = np.zeros(len(lattice.senses), bool)
    starts, ends = tokens.starts[lattice.firsts], tokens.ends[lattice.ends - 1]
    word_at = np.searchsorted([start for start, _, _ in placed], starts, "right") - 1
    for span in np.flatnonzero(np.diff(lattice.bounds) > 1).tolist():
        nodes = slice(lattice.bounds[span], lattice.bounds[span + 1])
        senses, kinds = lattice.senses[nodes], lattice.kinds[nodes]
        start, end, word = placed[word_at[span]]
        is_whole, is_phrase = (starts[span], ends[span]) == (start, end), span >= len(tokens)
        refusal = senses == NO_SENSE
        if word.keys and is_whole:
            gold = [wordnet.sense_synset[sense] for key in word.keys if (sense := wordnet.sense_of_key(key))]
            is_right[nodes] = (wordnet.sense_synset[senses][:, None] == gold).any(axis=1) & ~refusal
        elif (word.name or word.tag.startswith("NNP")) and ends[span] <= end:
            is_right[nodes] = _judge_name(word, senses, kinds, wordnet, is_whole, is_phrase)
        elif word.tag and is_whole:
            is_right[nodes] = _judge_untagged(word, refusal, kinds, fully_tagged)
        elif is_phrase and (word.keys or (word.tag and fully_tagged)):
            is_right[nodes] = refusal
    return is_right


def _judge_name(
    word: Word, senses: np.ndarray, kinds: np.ndarray, wordnet: WordNet, is_whole: bool, is_phrase: bool
) -> np.ndarray:
    refusal, is_proper = senses == NO_SENSE, (kinds & PROPER) > 0
    is_person = wordnet.lexname[wordnet.sense_synset[senses]] == wordnet.lexnames.index("noun.person")
    if word.name is None:  # an unmarked NNP may be a title, a month or a word of a heading
        if is_whole and is_proper[0]:
            return is_proper | (refusal & is_person[0] & (not is_phrase) & (len(senses) > 2))
        return refusal | is_proper | (is_phrase or not word.text.istitle())
    fitting = is_proper & (is_person == (word.name == "person"))
    if fitting.any() and (is_phrase or (is_whole and word.name == "location")):
        return fitting
    if word.name == "person" and not (is_whole and len(senses) == 2):
        return refusal  # most people called Brown are not WordNet's
    return refusal | fitting


def _judge_untagged(word: Word, refusal: np.ndarray, kinds: np.ndarray, fully_tagged: bool) -> np.ndarray:
    """A Penn tag rules out other parts of speech. Untagged function words have no sense."""
    pos = _POS_OF_TAG.get(word.tag[:2])
    if word.tag == "CD":
        return np.ones_like(refusal)
    if pos is None or pos == "v" or (pos == "n" and fully_tagged):
        return refusal
    fitting = ~refusal & (kinds % 4 == PARTS_OF_SPEECH.index(pos)) & ((kinds & PROPER == 0) | (not word.text.islower()))
    return fitting | (refusal & (pos != "n" or " " in word.text))
