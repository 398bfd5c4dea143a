"""FLC, F2F and FXLC: chains that are named by a common ancestor, which need not be a member."""

from collections import Counter

from semgraph._util.parallel import batched
from semgraph.wordnet.taxonomy import Taxonomy

LEAST_DEPTH = 5  # of a synset that says enough to name a chain

Named = tuple[list[int], list[int]]  # per mention its chain, and per chain its synset


def flc(synsets: list[int], taxonomy: Taxonomy) -> Named:
    """A synset joins if it is the open chain's name, or shares with it a deep subsumer, which becomes the name."""
    labels: list[int] = []
    names: list[int] = []
    for synset in synsets:
        subsumer = taxonomy.lowest_common_subsumer(names[-1], synset) if names else None
        if subsumer is not None and (synset == names[-1] or taxonomy.depth(subsumer) >= LEAST_DEPTH):
            names[-1] = subsumer
        else:
            names.append(synset)
        labels.append(len(names) - 1)
    return labels, names


def f2f(synsets: list[int], taxonomy: Taxonomy, size: int) -> Named:
    """Chunks, each named after the flexible chains' name that most of its members have."""
    labels, names = flc(synsets, taxonomy)
    chunks = batched((names[label] for label in labels), size)
    return _chunk_labels(synsets, size), [Counter(chunk).most_common(1)[0][0] for chunk in chunks]


def fxlc(synsets: list[int], taxonomy: Taxonomy, size: int) -> Named:
    """Chunks, each named after the ancestor that dominates it."""
    return _chunk_labels(synsets, size), [_dominant(chunk, taxonomy) for chunk in batched(synsets, size)]


def _dominant(chunk: list[int], taxonomy: Taxonomy) -> int:
    counts = Counter(ancestor for synset in chunk for ancestor in taxonomy.ancestors(synset))
    shared = [ancestor for ancestor, count in counts.items() if 2 * count >= len(chunk)] or list(counts)
    deep = [ancestor for ancestor in shared if taxonomy.depth(ancestor) >= LEAST_DEPTH] or shared
    return max(deep, key=lambda ancestor: (counts[ancestor], taxonomy.depth(ancestor)))


def _chunk_labels(synsets: list[int], size: int) -> list[int]:
    return [place // size for place in range(len(synsets))]
