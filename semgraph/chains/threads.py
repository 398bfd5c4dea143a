"""Threads: chains that stay open across unrelated words, several at a time."""

import numpy as np

from semgraph._util.jit import kernel
from semgraph.chains.topicality import topicality_of
from semgraph.vectors.kernels import add_to, dot
from semgraph.wordnet import PARTS_OF_SPEECH, WordNet

REACH = 7  # sentences that a thread stays open after its last member
MOST_OPEN = 48  # which keeps the time linear, even in a text with no full stop
FIT_THRESHOLD = 0.38
LINK_BONUS = 0.12

_NOUN = PARTS_OF_SPEECH.index("n")


def threads(synsets: np.ndarray, sentences: np.ndarray, wordnet: WordNet, vectors: np.ndarray) -> np.ndarray:
    """Each mention's chain, given its synset and sentence number, and a unit vector for every synset.

    A repeat joins its synset's open thread. Any other topical mention joins the open thread that it fits best:
    by its cosine to the thread's mean, plus a bonus if it is a member's neighbour in WordNet or shares one.
    Failing that, a noun opens a thread. Everything else is a chain of one.
    """
    is_topical, _, link_starts, links = topicality_of(wordnet)
    return _assign_threads(synsets, sentences.astype(np.int64), wordnet.pos, is_topical, link_starts, links, vectors)


@kernel(nogil=True, fastmath=True)
def _assign_threads(
    synsets: np.ndarray,
    sentences: np.ndarray,
    pos: np.ndarray,
    is_topical: np.ndarray,
    link_starts: np.ndarray,
    links: np.ndarray,
    vectors: np.ndarray,
) -> np.ndarray:
    labels, chain_count = np.empty(len(synsets), np.int64), 0
    # A slot holds a thread: its chain, its last member, and the sum of its members' vectors with that sum's length.
    chains, lasts = np.full(MOST_OPEN, -1), np.full(MOST_OPEN, -1)
    sums, lengths = np.empty((MOST_OPEN, vectors.shape[1]), np.float32), np.empty(MOST_OPEN)
    # Per synset, 1 + the last chain that had it as a member, and as a member or a member's neighbour.
    # Only what will be read is cleared: clearing all would take longer than a short text's chains.
    member_of, near = np.empty(len(pos), np.int32), np.empty(len(pos), np.int32)
    for synset in synsets:
        member_of[synset] = near[synset] = 0
        if is_topical[synset]:
            near[links[link_starts[synset] : link_starts[synset + 1]]] = 0

    for mention, synset in enumerate(synsets):
        best, vector = -1, vectors[synset]
        neighbours = links[link_starts[synset] : link_starts[synset + 1]]
        if is_topical[synset]:
            best_fit = FIT_THRESHOLD
            for slot in range(MOST_OPEN):
                if lasts[slot] < 0 or sentences[mention] - sentences[lasts[slot]] > REACH:
                    continue
                mark = chains[slot] + 1
                if member_of[synset] == mark:
                    best = slot
                    break
                fit = dot(vector, sums[slot]) / lengths[slot]
                if fit + LINK_BONUS > best_fit and (near[synset] == mark or (near[neighbours] == mark).any()):
                    fit += LINK_BONUS
                if fit > best_fit:
                    best, best_fit = slot, fit
            if best < 0 and pos[synset] == _NOUN:
                best = int(np.argmin(lasts))
                chains[best], sums[best] = chain_count, 0

        labels[mention] = chain_count if best < 0 else chains[best]
        chain_count = max(chain_count, labels[mention] + 1)
        if best >= 0:
            total = sums[best]
            add_to(total, vector, 1)
            lasts[best], lengths[best] = mention, np.sqrt(dot(total, total))
            member_of[synset] = near[synset] = chains[best] + 1
            near[neighbours] = chains[best] + 1
    return labels
