"""The pages that are read: what a collection is about, one document, and the way to Neo4j Browser."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise

from starlette.responses import Response

from semgraph.app.adding_pages import start
from semgraph.app.filtering import Filters, join_terms
from semgraph.app.job_folders import Plan
from semgraph.app.visits import Paging, Visit
from semgraph.errors import SemgraphError
from semgraph.records import Chain, Document, Mention, Name, head_word, lemma_of
from semgraph.results import WordSense

_CONCEPTS_LISTED = 12
_NAMES_LISTED = 18
_NAME_KINDS = {"people": "People", "organization": "Organisations", "place": "Places", "product": "Products"}
_CHAINS_LISTED = 6
_CHAIN_WORDS = 5
_CHARACTERS_PER_PAGE = 12_000
_NO_SENSE = "none"


@dataclass(frozen=True)
class Stretch:
    """A part of a text: a word with a sense, a name, or what lies between them."""

    text: str
    is_hit: bool
    span: Mention | Name | None = None
    chain: int | None = None

    @property
    def is_name(self) -> bool:
        return isinstance(self.span, Name)


def overview(visit: Visit) -> Response:
    store, name = visit.store, visit.collection
    if not (summary := next((each for each in store.collections() if each.name == name), None)):
        return visit.render("unfilled.html", 404)
    kind = visit.get("kind") if visit.get("kind") in _NAME_KINDS else None
    return visit.render(
        "overview.html",
        summary=summary,
        concepts=store.concepts(limit=_CONCEPTS_LISTED, collection=name),
        names=store.names(kind=kind, limit=_NAMES_LISTED, collection=name),
        kinds=_NAME_KINDS,
        filters=Filters.of(visit),
        join_terms=join_terms,
        paging=Paging(visit.page, len(summary.corrections)),
    )


def document(visit: Visit) -> Response:
    found = visit.store.show(visit.need("id"), collection=visit.collection)
    hits = [(int(start), int(end)) for start, end in re.findall(r"(\d{1,9})-(\d{1,9})", visit.get("hits"))]
    paging = _page(found.text, visit.number("page"), min((start for start, _ in hits), default=0))
    chains = sorted(found.chains, key=lambda chain: -chain.strength)[:_CHAINS_LISTED]
    stretches = list(_stretches(found, chains, hits, paging))
    chosen = next((each for each in stretches if each.span and each.span.start == visit.number("at", -1)), None)
    word_at = {mention.start: mention.text.lower() for mention in found.mentions}
    return visit.render(
        "document.html",
        document=found,
        stretches=stretches,
        paging=paging,
        chosen=chosen,
        senses=_senses(visit, chosen.span) if chosen and isinstance(chosen.span, Mention) else [],
        chains=[(chain, _commonest(word_at[member.start] for member in chain.members)) for chain in chains],
        names=Counter((name.text, name.synset) for name in found.names).most_common(_NAMES_LISTED),
        word_for=partial(_word_for, found),
        synset=cache(visit.store.synset),
        join_terms=join_terms,
    )


def correct(visit: Visit) -> Response:
    synset = None if visit.need("synset") == _NO_SENSE else visit.store.synset(visit.need("synset")).name
    back = visit.here("/document")
    return start(visit, Plan("correct", visit.collection, word=visit.need("word"), synset=synset, back=back))


def uncorrect(visit: Visit) -> Response:
    return start(visit, Plan("uncorrect", visit.collection, word=visit.need("word"), back=visit.url("/overview")))


def finish(visit: Visit) -> Response:
    return start(visit, Plan("finish", visit.collection, back=visit.url("/overview")))


def graph(visit: Visit) -> Response:
    link = visit.store.browse(visit.get("of") or None, open=False, collection=visit.collection)
    is_local = visit.store.location.server is not None
    password = visit.store.password() if is_local and visit.get("password") else None
    return visit.render("graph.html", link=link, of=visit.get("of"), is_local=is_local, password=password)


def _stretches(found: Document, chains: list[Chain], hits: list[tuple[int, int]], paging: Paging) -> Iterator[Stretch]:
    """One page of the text. A name hides the mentions inside it, unless one covers it all."""
    text, chain_at = found.text, {member.start: at for at, chain in enumerate(chains) for member in chain.members}

    def stretch(start: int, end: int, span: Mention | Name | None = None) -> Stretch:
        is_hit = any(first < end and start < last if span else first <= start and end <= last for first, last in hits)
        return Stretch(text[start:end], is_hit, span, chain_at.get(start) if isinstance(span, Mention) else None)

    done, end = _boundary(text, paging.offset), _boundary(text, paging.offset + paging.size)
    spans: list[Mention | Name] = [*found.mentions, *found.names]
    edges = sorted({edge for hit in hits for edge in hit})

    def between(start: int, end: int) -> Iterator[Stretch]:
        cuts = [start, *(edge for edge in edges if start < edge < end), end]
        return (stretch(*pair) for pair in pairwise(cuts) if pair[0] < pair[1])

    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if done <= span.start and span.end <= end:
            yield from between(done, span.start)
            yield stretch(span.start, span.end, span)
            done = span.end
    yield from between(done, end)


def _page(text: str, number: int, place: int) -> Paging:
    """The page of this number or, for 0, the one that holds a place."""
    paging = Paging(number, len(text), _CHARACTERS_PER_PAGE)
    if not number:
        number = 1 + place // paging.size
        if place >= _boundary(text, number * paging.size):
            number += 1
    return replace(paging, number=min(number, paging.last))


def _boundary(text: str, place: int) -> int:
    """The start of the sentence that holds a place, if it is near."""
    if not 0 < place < len(text):
        return min(place, len(text))
    stop = text.rfind(". ", place - 500, place)
    return stop + 2 if stop >= 0 else max(text.rfind(" ", place - 100, place) + 1, place - 100)


def _senses(visit: Visit, mention: Mention) -> list[WordSense]:
    """What the word could mean instead. A misspelt word has those of the word that it was taken for."""
    for word in (mention.text, lemma_of(mention.key)):
        try:
            return visit.store.senses(word, collection=visit.collection)
        except SemgraphError:
            continue
    return []


def _word_for(found: Document, synset: str) -> str:
    """The word that the document has for a concept, or else the concept's usual one."""
    own = _commonest(lemma_of(mention.key) for mention in found.mentions if mention.synset == synset)
    return own[0] if own else head_word(synset)


def _commonest(words: Iterator[str]) -> list[str]:
    return [word for word, _ in Counter(words).most_common(_CHAIN_WORDS)]
