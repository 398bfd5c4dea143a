"""Count the mentions of concepts in groups of documents, with no lock, even while an ingest rewrites them.

The quick way goes from each synset to its documents, and cannot see that it missed one that was being rewritten. So if
any was, the count is made again from each document to its synsets, where the mentions must add up.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from neo4j import Record as Row

from semgraph._util.parallel import batched
from semgraph.graph.collections import Scope, was_rewritten
from semgraph.graph.connection import Connection, InconsistentRead, Run

_DOCUMENTS_PER_READ = 1000


@dataclass(frozen=True)
class Concept:
    word: str
    synsets: list[str]  # by name, the leading one first
    rolled_up: bool  # their hyponyms count too


@dataclass
class Tallied:
    """Of one concept in one group."""

    documents: int = 0
    keys: list[str] = field(default_factory=list)  # the sense key of each mention, or a name's text


def tally(
    connection: Connection, scope: Scope, concepts: Sequence[Concept], groups: Iterable[list[str]], with_names: bool
) -> dict[str, dict[int, Tallied]]:
    """By each concept's leading synset and each group's position, where there are any. A group is element ids.

    `with_names` counts a name as a mention of its kind.
    """
    groups_of: dict[str, list[int]] = {}
    for number, members in enumerate(groups):
        for element in members:
            groups_of.setdefault(element, []).append(number)
    wanted = [vars(concept) for concept in concepts]
    rows: Iterable[Row] = connection.read(
        "analysis/concepts/tally",
        concepts=wanted,
        groups_of=groups_of,
        thresholds=scope.thresholds,
        with_names=with_names,
    )
    if was_rewritten(connection, scope):
        rows = _by_document(connection, scope, concepts, groups_of, with_names)
    tallies: dict[str, dict[int, Tallied]] = {}
    for row in rows:
        uses = tallies.setdefault(row["synset"], {}).setdefault(row["group"], Tallied())
        uses.documents += row["documents"]
        uses.keys += row["keys"]
    return tallies


def _by_document(
    connection: Connection, scope: Scope, concepts: Sequence[Concept], groups_of: dict[str, list[int]], with_names: bool
) -> Iterator[Row]:
    wordnet = connection.wordnet
    concepts_of: dict[str, list[str]] = {}
    for concept in concepts:
        synsets = list(map(wordnet.find, concept.synsets))
        for synset in wordnet.hyponym_closure(*synsets).tolist() if concept.rolled_up else synsets:
            concepts_of.setdefault(wordnet.names[synset], []).append(concept.synsets[0])

    def read(batch: dict[str, list[int]], run: Run) -> list[Row]:
        query = "analysis/concepts/tally_by_document"
        rows = run(query, concepts_of=concepts_of, groups_of=batch, thresholds=scope.thresholds, with_names=with_names)
        if any(row["synset"] is None for row in rows):
            raise InconsistentRead
        return rows

    for batch in batched(groups_of.items(), _DOCUMENTS_PER_READ):
        yield from connection.reading(partial(read, dict(batch)))
