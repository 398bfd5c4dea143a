"""Read what a user types: a word, a synset, or a term with a prefix such as `text:`."""

import re
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.collections import Scope
from semgraph.graph.connection import Connection
from semgraph.graph.search.matching import Corpus, ResolvedTerm
from semgraph.graph.search.name_terms import resolve_name
from semgraph.graph.search.synset_terms import resolve_synset
from semgraph.graph.search.text_terms import resolve_text, resolve_unknown
from semgraph.graph.search.word_terms import resolve_word
from semgraph.results import Results, UntaggedWord, WordSense
from semgraph.text.chunks import fold, phrase_words
from semgraph.text.spelling import speller_of
from semgraph.wordnet import WordNet
from semgraph.wordnet.database import names_a_synset
from semgraph.wordnet.new_words import new_words_of

_WORDLIKE = re.compile(r"\w+(?:[-'’. ]+\w+)*\.?")
_TAKING_OUT = re.compile(r"\s+-(?=[\w'’.])")
_MOST_MISSPELT = 2  # documents; a word that more have is taken to be meant, unless its mended form finds more


def resolve_term(corpus: Corpus, given: str, excluding: bool = False) -> ResolvedTerm:
    """What a term means in the corpus, and the documents that it matches.

    A term for `excluding` documents is never narrowed by the least confidence, and a synset's doubtful mentions
    count too, so that raising the threshold lets no unwanted document in.
    """
    if not given.strip():
        raise UsageError("A term is empty. Give a word or a synset, such as dog or dog.n.01.")
    wordnet, scope = corpus.connection.wordnet, corpus.scope
    prefix, colon, rest = given.strip().partition(":")
    word, *taken_out = _TAKING_OUT.split(given.strip())
    if excluding and (names_a_synset(word) or corpus.min_confidence is not None):
        corpus = replace(corpus, min_confidence=0 if names_a_synset(word) else None)
    if colon and (resolver := {"text": resolve_text, "name": resolve_name, **corpus.resolvers}.get(prefix.lower())):
        resolved = resolver(corpus, rest.strip())
        return replace(resolved, term=replace(resolved.term, given=given))
    if names_a_synset(word):
        return resolve_synset(corpus, given, word, taken_out)
    corrected = _corrected(scope, word, wordnet)
    is_word = any(corrected) if corrected else _WORDLIKE.fullmatch(fold(word))
    if not (senses := word_senses(corpus.connection, scope, word, wordnet, hypernyms=False) if is_word else None):
        return resolve_unknown(corpus, given)
    return resolve_word(corpus, given, word, taken_out, senses, pinned=len(list(filter(None, corrected))))


def resolve_with_spelling(corpus: Corpus, given: str) -> ResolvedTerm:
    """As `resolve_term`, with what was likely meant if the term looks mistyped."""
    resolved = resolve_term(corpus, given)
    if resolved.term.kind != "text" or ":" in given:
        return resolved
    wordnet, words = corpus.connection.wordnet, fold(given).split()
    mended = (speller_of(wordnet).correct(word) if word.isalpha() else () for word in words)
    meant = " ".join(" ".join(parts) or word for word, parts in zip(words, mended, strict=True))
    if meant.split() == words or len(resolve_term(corpus, meant).scores) <= len(resolved.scores):
        is_rare = len(resolved.scores) <= _MOST_MISSPELT
        meant = (wordnet.closest_form(given) or "").replace("_", " ") if is_rare else ""
    return replace(resolved, term=replace(resolved.term, did_you_mean=None if meant in ("", fold(given)) else meant))


def word_senses(
    connection: Connection, scope: Scope, word: str, wordnet: WordNet, hypernyms: bool = True
) -> Results[WordSense]:
    """A word's senses in WordNet's order, after any that the corrections or the new words give it, with their mentions.

    A search wants no `hypernyms`: a smartphone is tagged as a mobile phone, but not every mobile phone is one.
    """
    new = [each.sense for each in new_words_of(wordnet).of_word(fold(word)) if each.is_synonym or hypernyms]
    senses = [wordnet.sense_in(wordnet.find(word))] if names_a_synset(word) else wordnet.senses_of_word(fold(word))
    pinned = [wordnet.sense_in(wordnet.find(name), word) for name in _corrected(scope, word, wordnet) if name]
    senses = list(dict.fromkeys(pinned + new + senses))
    synsets = [wordnet.synset(wordnet.sense_synset[sense]) for sense in senses]
    pairs = [[synset.id, wordnet.keys[sense]] for sense, synset in zip(senses, synsets, strict=True)]
    counts = {id: rest for id, *rest in connection.read("search/mention_counts", senses=pairs, **scope.parameters)}
    return Results(
        WordSense(synset.name, synset.definition, synset.lemmas, key, *counts.get(id, ()))
        for synset, (id, key) in zip(synsets, pairs, strict=True)
    )


def known_senses(connection: Connection, scope: Scope, word: str, wordnet: WordNet) -> Results[WordSense]:
    if not (senses := word_senses(connection, scope, word, wordnet)):
        hint = f"Did you mean {close!r}?" if (close := wordnet.closest_form(word)) else "Check its spelling."
        raise SemgraphError(
            f"WordNet has no word {word!r}. {hint} `search` matches such a word as text, "
            "and a corrections file can give it a sense."
        )
    return senses


def untagged_words(connection: Connection, scope: Scope, limit: int) -> Results[UntaggedWord]:
    """The commonest words to which neither the collections' method nor their corrections can give a sense."""
    rows = connection.stream("search/unknown_words", **scope.parameters)
    with closing(rows):
        words = (UntaggedWord(**row) for row in rows if not _corrected(scope, row["word"], connection.wordnet))
        return Results(islice(words, limit))


def _corrected(scope: Scope, word: str, wordnet: WordNet) -> list[str | None]:
    """What the collections' corrections say of a word: synsets, or None for "no sense"."""
    corrections = [_by_words(*collection.settings["corrections"].items()) for collection in scope.collections.values()]
    if not any(corrections):
        return []
    spelled = " ".join(phrase_words(word))
    forms = [spelled, *wordnet.inflection_of(spelled, "n")]
    return list(dict.fromkeys(entries[form] for entries in corrections for form in forms if form in entries))


@lru_cache(64)
def _by_words(*entries: tuple[str, str | None]) -> dict[str, str | None]:
    return {" ".join(phrase_words(phrase)): name for phrase, name in entries}
