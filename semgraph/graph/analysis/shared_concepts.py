"""What two things have in common, to say why they are similar."""

from collections import Counter
from collections.abc import Mapping, Sequence

from semgraph.graph.analysis.key_concepts import key_names
from semgraph.graph.connection import Connection
from semgraph.wordnet import WordNet
from semgraph.wordnet.taxonomy import Taxonomy, taxonomy_of

_SHOWN = 5
_FARTHEST = 4  # steps from one concept up to a common hypernym and down to the other
_SHALLOWEST_NOUN = 4  # entity, object and the like say nothing


def shared_concepts(
    connection: Connection, wanted: Counter[str], others: Sequence[Counter[str]], wordnet: WordNet
) -> list[list[str]]:
    """Per other, the synsets that both mention, by tf-idf. Failing that, their nearest common hypernyms."""
    overlaps = [wanted & other for other in others]
    rows = connection.read("analysis/similar/spread", names=list(set().union(*overlaps)))
    frequencies = Counter({row["name"]: max(row["documents"], 1) for row in rows})
    total, taxonomy = rows[0]["total"] if rows else 0, taxonomy_of(wordnet)
    return [
        key_names(overlap, frequencies, total, wordnet, _SHOWN) or _common_hypernyms(wanted, other, taxonomy)
        for overlap, other in zip(overlaps, others, strict=True)
    ]


def _common_hypernyms(one: Mapping[str, int], other: Mapping[str, int], taxonomy: Taxonomy) -> list[str]:
    """The nearest, leaving out any that lies above another."""
    ones, others, names = _steps_up(one, taxonomy), _steps_up(other, taxonomy), taxonomy.wordnet.names
    near = {
        synset: steps
        for synset in ones.keys() & others.keys()
        if (steps := ones[synset] + others[synset]) <= _FARTHEST or not ones[synset] or not others[synset]
        if taxonomy.depth(synset) >= _SHALLOWEST_NOUN or taxonomy.wordnet.ids[synset][-1] != "n" or not ones[synset]
    }
    above = {ancestor for synset in near for ancestor in taxonomy.ancestors(synset) if ancestor != synset}
    return [names[synset] for synset in sorted(near.keys() - above, key=lambda synset: (near[synset], synset))][:_SHOWN]


def _steps_up(names: Mapping[str, int], taxonomy: Taxonomy) -> dict[int, int]:
    fewest: dict[int, int] = {}
    for name in names:
        for ancestor, steps in taxonomy.ancestors(taxonomy.wordnet.find(name)).items():
            fewest[ancestor] = min(steps, fewest.get(ancestor, steps))
    return fewest
