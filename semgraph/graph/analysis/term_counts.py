"""Count the documents that terms match, in groups. The documents are those that a search finds, by the same steps."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from semgraph._util import progress
from semgraph._util.parallel import batched
from semgraph.fields.groups import Group, group_name
from semgraph.graph.collections import Scope
from semgraph.graph.connection import Connection
from semgraph.graph.documents import count_documents
from semgraph.graph.filters import group_documents, meta_fields
from semgraph.graph.search.matching import Corpus, ResolvedTerm, best_first, find_matches, matching_documents
from semgraph.graph.search.polarity import only_denying, resolve_wanted
from semgraph.graph.search.ranking import search
from semgraph.graph.search.tagged_texts import TaggedText
from semgraph.graph.search.terms import resolve_term
from semgraph.graph.search.word_index import DocumentKey
from semgraph.graph.topics.reviewing import random_sample
from semgraph.graph.topics.tree import read_tree, topic_named_by
from semgraph.learning.prevalence import Estimate
from semgraph.results import Counts, Hits, Match, Quote, TermCount
from semgraph.views.frames import cell_text

_ROWS_PER_READ = 500


@dataclass(frozen=True, eq=False)
class Tally:
    """One count. Each list in `queries` is the terms of one search, and gets a row for each group."""

    corpus: Corpus
    queries: Sequence[Sequence[str]]
    without: Sequence[str]
    any: bool
    by: list[str]

    def counts(self, quotes: int) -> Counts:
        rows = []
        for name, found in self._found.items():
            inside = self._by_group(found)
            denying = only_denying([self._wanted[term] for term in self._named[name]], found, self.any)
            quoted, estimates = self._quotes(name, inside, denying, quotes), self._estimates(name)
            for group, total in self._totals.items():
                documents = len(inside[group])
                share = round(documents / max(total, 1), 4)
                estimate, low, high = estimates.get(group, (None, None, None))
                figures = documents, total, share, estimate, low, high
                denied = len(denying.intersection(inside[group]))
                rows.append(TermCount(name, group_name(group), *figures, list(group), quoted[group], denied))
        terms = [each.term for each in [*self._wanted.values(), *self._unwanted]]
        return Counts(rows, self.by, terms, self._hits)

    def table(self) -> tuple[list[str], Iterator[list[object]]]:
        """The headings and rows of the documents as they were read, with a 1 or a 0 for each term."""
        connection, collections = self.corpus.connection, list(self.corpus.scope.collections)
        (roles,) = connection.read("analysis/counts/roles", collections=collections)
        own = ["id", *(role for role in ("title", "label") if roles[role]), "text"]
        own = ["collection", *own] if len(collections) > 1 else own
        inputs = connection.read("analysis/counts/order", collections=collections)
        places = {DocumentKey(row["collection"], row["id"]): row["row_order"] or 0 for row in inputs}
        keys = sorted(self._keys.values(), key=lambda key: (key.collection, places.get(key, 0), _natural_order(key)))
        fields = _in_column_order(meta_fields(connection, collections), {tuple(row["fields"] or ()) for row in inputs})
        headings = [*(_given_name(role, roles["readings"]) for role in own), *fields]
        for name in self._found:
            while name.casefold() in map(str.casefold, headings):
                name += " (term)"
            headings.append(name)

        def rows() -> Iterator[list[object]]:
            for batch in batched(keys, _ROWS_PER_READ):
                for row in connection.read("analysis/counts/rows", keys=list(map(list, batch))):
                    key, meta = DocumentKey(row["collection"], row["id"]), dict(row["meta"])
                    cells = [*(row[role] for role in own), *(cell_text(meta.get(field)) for field in fields)]
                    yield [*cells, *(int(key in found) for found in self._found.values())]

        return headings, rows()

    @cached_property
    def _named(self) -> dict[str, Sequence[str]]:
        return {(" or " if self.any else " and ").join(terms): terms for terms in self.queries}

    @cached_property
    def _wanted(self) -> dict[str, ResolvedTerm]:
        return {term: resolve_wanted(self.corpus, term) for terms in self.queries for term in terms}

    @cached_property
    def _unwanted(self) -> list[ResolvedTerm]:
        return [resolve_term(self.corpus, term, excluding=True) for term in self.without]

    @cached_property
    def _found(self) -> dict[str, dict[DocumentKey, float]]:
        return {
            name: matching_documents(self.corpus, [self._wanted[term] for term in terms], self._unwanted, self.any)
            for name, terms in self._named.items()
        }

    @cached_property
    def _keys(self) -> dict[str, DocumentKey]:
        return keys_by_element(self.corpus.connection, self.corpus.scope)

    @cached_property
    def _elements(self) -> dict[Group, list[str]]:
        return group_documents(self.corpus.connection, list(self.corpus.scope.collections), self.by, list(self._keys))

    @cached_property
    def _groups(self) -> dict[Group, list[DocumentKey]]:
        return {group: [self._keys[element] for element in members] for group, members in self._elements.items()}

    @cached_property
    def _totals(self) -> dict[Group, int]:
        """With no groups, only the documents that match are ever fetched."""
        if self.by:
            return {group: len(keys) for group, keys in self._groups.items()}
        return {(): count_documents(self.corpus.connection, self.corpus.scope)}

    def _by_group(self, found: dict[DocumentKey, float]) -> dict[Group, dict[DocumentKey, float]]:
        if not self.by:
            return {(): found}
        return {group: {key: found[key] for key in keys if key in found} for group, keys in self._groups.items()}

    def _hits(self, row: TermCount, limit: int, offset: int) -> Hits:
        only = self._elements[tuple(row.groups)] if self.by else self.corpus.scope.only
        corpus = replace(self.corpus, scope=replace(self.corpus.scope, only=only))
        return search(corpus, self._named[row.term], self.without, self.any, limit, offset)

    def _quotes(
        self, name: str, inside: Mapping[Group, Mapping[DocumentKey, float]], denying: set[DocumentKey], most: int
    ) -> dict[Group, list[Quote]]:
        """A document that only denies the term is quoted last."""

        def ranked(scores: Mapping[DocumentKey, float]) -> list[DocumentKey]:
            return best_first({key: score - 1 if key in denying else score for key, score in scores.items()}, most)

        best = {group: ranked(scores) if most else [] for group, scores in inside.items()}
        terms, keys = [self._wanted[term] for term in self._named[name]], sorted(set().union(*best.values()))
        quotes = {
            document.key: _quote(document, matches)
            for document, matches in find_matches(self.corpus, terms, keys)
            if matches
        }
        return {group: [quotes[key] for key in keys if key in quotes] for group, keys in best.items()}

    def _estimates(self, name: str) -> dict[Group, Estimate]:
        """For a topic alone that has random marks, in each collection that has it. Their intervals are added up."""
        (term, *others), connection = self._named[name], self.corpus.connection
        if others or self.corpus.polarity or (topic := topic_named_by(term)) is None:
            return {}
        holders = list(self.corpus.scope.collections)
        if len(holders) > 1:
            holders = [each for each in holders if connection.reading(partial(read_tree, collection=each)).get(topic)]
        samples = {each: found for each in holders if (found := random_sample(connection, each, topic))}
        if not samples or len(samples) < len(holders):
            return {}
        if skipped := sum(sample.skipped for _, sample in samples.values()):
            progress.note(
                f"The interval of {name} is wider for the drawn documents that were passed over ({skipped:,}). "
                f"Mark them with: semgraph topic review {shlex.quote(topic)} --random"
            )
        excluded = set[DocumentKey]().union(*(each.scores for each in self._unwanted))
        estimates = {}
        for group, keys in self._groups.items():
            parts = []
            for collection, (judgement, sample) in samples.items():
                ids = (key.id for key in keys if key.collection == collection and key not in excluded)
                parts.append(sample.estimate(judgement.documents.rows_of(ids)))
            estimates[group] = Estimate(*map(sum, zip(*parts, strict=True)))
        return estimates


def keys_by_element(connection: Connection, scope: Scope) -> dict[str, DocumentKey]:
    """The documents that pass the filters, by element id."""
    return {
        element: DocumentKey(row["collection"], id)
        for row in connection.read("analysis/counts/documents", **scope.parameters)
        for element, id in zip(row["elements"], row["ids"], strict=True)
    }


def _quote(document: TaggedText, matches: list[Match]) -> Quote:
    """The surest match in its context."""
    match = min(matches, key=lambda match: (match.relation == "related", -match.confidence))
    return Quote(*document.key, document.excerpt(match), match.why)


def _given_name(role: str, readings: list[list[str]]) -> str:
    """The column that played a role, if it was the same one for every document."""
    option = f"--{role}-field "
    names = {next((each for each in options if each.startswith(option)), role) for options in readings}
    return names.pop().removeprefix(option) if len(names) == 1 else role


def _in_column_order(fields: list[str], written: set[tuple[str, ...]]) -> list[str]:
    """A row's properties lack its empty cells. So the fullest row sets the order, and the others fill its gaps."""
    order: list[str] = []
    for properties in sorted(written, key=lambda properties: (-len(properties), properties)):
        if set(order).issuperset(properties):
            continue
        at = 0
        for name in properties:
            if name not in order:
                order.insert(at, name)
            at = order.index(name) + 1
    places = {name: at for at, name in enumerate(order)}
    return sorted(fields, key=lambda field: places.get(f"meta_{field}", len(places)))


def _natural_order(key: DocumentKey) -> tuple[str, str, str]:
    """So that 10 follows 9."""
    return key.collection, re.sub("[0-9]+", lambda digits: digits[0].zfill(20), key.id), key.id
