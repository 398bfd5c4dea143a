"""Read stored documents as what a search looks at: a text and the uses of words in it."""

from bisect import bisect_right
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from semgraph.graph.connection import InconsistentRead, Run
from semgraph.graph.documents import check_revisions
from semgraph.graph.search.word_index import NO_SYNSET, DocumentKey, Use, uses_in
from semgraph.records import lemma_of
from semgraph.results import Match
from semgraph.text.chunks import fold
from semgraph.text.outline import Outline
from semgraph.wordnet import PARTS_OF_SPEECH, WordNet
from semgraph.wordnet.new_words import new_words_of

_CONTEXT = 60  # characters on each side of a match
_ALIKE = 0.5  # a slip or shorthand has at least this share of its letters in common with its word


class NameUse(NamedTuple):
    start: int
    end: int
    kind: str  # a synset's name, or empty
    key: str  # these two are those of its node
    text: str


@dataclass(frozen=True)
class TaggedText:
    key: DocumentKey
    title: str | None
    label: str | None
    text: str
    mentions: list[Use]  # with the names that have a kind which no mention gives them
    vector: list[float] | None
    names: list[NameUse]
    outline: Outline

    @cached_property
    def uses(self) -> list[Use]:
        return all_uses(self.text, self.mentions, self.outline)

    def uses_of(self, synsets: Container[int]) -> list[Use]:
        """The text is searched for words with no sense only if NO_SYNSET is among these."""
        if NO_SYNSET in synsets:
            return [use for use in self.uses if use.synset in synsets]
        return all_uses("", [use for use in self.mentions if use.synset in synsets], self.outline)

    def match(self, start: int, end: int, why: str, path: Sequence[str] = (), confidence: float = 1.0) -> Match:
        """A span of the text with the words around it. `path` starts at its synset, if it has one."""
        before, after = self.text[max(0, start - _CONTEXT) : start], self.text[end : end + _CONTEXT]
        synset, negated = path[0] if path else None, bisect_right(self.outline.denials, start) % 2 == 1
        return Match(
            start, end, self.text[start:end], synset, list(path), confidence, before, after, why, negated=negated
        )

    def excerpt(self, match: Match) -> str:
        """A match in its context, on one line and cut between words."""
        before, after = match.before, match.after
        if len(before) < match.start:
            before = f"…{before.partition(' ')[2]}"
        if match.end + len(after) < len(self.text):
            after = f"{after.rpartition(' ')[0]}…"
        return " ".join(f"{before}{match.text}{after}".split())


def read_tagged(run: Run, keys: Iterable[DocumentKey], wordnet: WordNet, for_index: bool = False) -> list[TaggedText]:
    """Those of the documents that exist, in the order given.

    The index takes their vectors too, and accepts a text that was edited in Cypher, since it keeps no offsets.
    """
    documents, synset_of = [], _finder(wordnet)
    for row in run("search/tagged_texts", keys=[list(key) for key in keys], with_vectors=for_index):
        edges, named, text = row["mentions"], row["names"], row["text"] or ""
        if not for_index:
            check_revisions(row["text"], edges + named)
        elif any(None in edge.values() for edge in edges + named):
            raise InconsistentRead
        mentions = [
            Use(start, end, word_of(text[start:end], key, wordnet), synset_of(key), confidence)
            for edge in edges
            for start, end, key, confidence in zip(
                edge["starts"], edge["ends"], edge["keys"], edge["confidences"], strict=True
            )
        ]
        names = []
        for edge in named:
            for start, end, kind, tagged in zip(
                edge["starts"], edge["ends"], edge["kinds"], edge["tagged"], strict=True
            ):
                names.append(NameUse(start, end, kind, edge["key"], edge["text"]))
                if kind and not tagged and (use := name_as_use(text, start, end, synset_of(kind))):
                    mentions.append(use)
        outline = Outline(row["sentence_starts"] or (), row["denials"] or ())
        key = DocumentKey(row["collection"], row["id"])
        documents.append(TaggedText(key, row["title"], row["label"], text, mentions, row["vector"], names, outline))
    return documents


@cache
def _finder(wordnet: WordNet) -> Callable[[str], int]:
    return lru_cache(1 << 15)(wordnet.find)


def all_uses(text: str, mentions: Sequence[Use], outline: Outline) -> list[Use]:
    """The mentions, and the words that have no sense, each with whether it is denied."""
    uses = list(uses_in(text, [use for use in mentions if not use.is_name]))
    uses += [use for use in mentions if use.is_name]
    if len(outline.denials):
        for at in outline.negated([use.start for use in uses]).nonzero()[0].tolist():
            uses[at] = uses[at]._replace(negated=True)
    return uses


def name_as_use(text: str, start: int, end: int, kind: int) -> Use | None:
    word = " ".join(fold(text[start:end]).split())
    return Use(start, end, word, kind, 1.0, is_name=True) if word else None


@lru_cache(2**16)
def word_of(spelled: str, sense_key: str, wordnet: WordNet) -> str:
    """A mention's lemma. A new or unknown word or a short form borrows another word's sense key, and stays itself."""
    typed, lemma = fold(spelled), lemma_of(sense_key)
    if typed.startswith(lemma):
        return lemma
    for word in new_words_of(wordnet).of_word(typed):
        if wordnet.keys[word.sense] == sense_key:
            return word.form.replace("_", " ")
    is_inflected = any(lemma in wordnet.inflection_of(typed, pos) for pos in PARTS_OF_SPEECH)
    if is_inflected or not typed.isalpha():
        return lemma
    is_misspelt = len(typed) < 4 or spelled.isupper() or SequenceMatcher(None, typed, lemma).ratio() >= _ALIKE
    return lemma if is_misspelt and not wordnet.knows(typed) else typed
