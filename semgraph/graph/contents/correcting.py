"""Change one of a collection's corrections, and mark only the documents with that word for annotating again."""

from dataclasses import replace
from functools import cache

from semgraph.errors import SemgraphError
from semgraph.graph.annotators import annotator_for
from semgraph.graph.collections import Collection, read_collections, save_collection
from semgraph.graph.connection import Connection, Run
from semgraph.records import lemma_of
from semgraph.senses.lexicon import lexicon_of
from semgraph.text.chunks import fold, phrase_words
from semgraph.text.tokens import tokenize
from semgraph.wordnet import WordNet


def save_correction(connection: Connection, stored: Collection, word: str, synset: str | None) -> None:
    """Pin a word to a synset, or to no sense. An inflection of one of the synset's words stands for that word."""
    word = word if synset is None else _base_form(word, synset, connection.wordnet)
    _change(connection, stored, word, _others(stored, word) | {word: synset})


def drop_correction(connection: Connection, stored: Collection, word: str) -> None:
    if (others := _others(stored, word)) == stored.settings["corrections"]:
        raise SemgraphError(f"The collection {stored.name!r} has no correction for {word!r}. Check its spelling.")
    _change(connection, stored, word, others)


def _others(stored: Collection, word: str) -> dict[str, str | None]:
    entries = stored.settings["corrections"]
    return {phrase: synset for phrase, synset in entries.items() if phrase_words(phrase) != phrase_words(word)}


def _base_form(word: str, synset: str, wordnet: WordNet) -> str:
    row = wordnet.find(synset)
    own = (sense for sense in wordnet.senses_of_word(fold(word)) if wordnet.sense_synset[sense] == row)
    return next((lemma_of(wordnet.keys[sense]) for sense in own), word)


def _change(connection: Connection, stored: Collection, word: str, entries: dict[str, str | None]) -> None:
    checked = annotator_for(connection, stored, {"corrections": entries}).settings["corrections"]
    changed = replace(stored, settings=stored.settings | {"corrections": checked})

    def save(run: Run) -> None:
        if read_collections(run).get(stored.name) != stored:
            raise SemgraphError(f"Another command has just changed the settings of {stored.name!r}. Try again.")
        save_collection(run, changed)
        run("contents/outdate_documents", collection=stored.name, ids=_holders(run, stored, word, connection.wordnet))

    if changed != stored:
        connection.writing(save)


def _holders(run: Run, collection: Collection, phrase: str, wordnet: WordNet) -> list[str]:
    """The documents with each of the phrase's words in some inflection, or with one of its senses, if misspelt."""
    words, lexicon = set(phrase_words(phrase)), lexicon_of(wordnet)
    senses = wordnet.senses_of_word(fold(phrase))
    if pinned := collection.settings["corrections"].get(phrase):
        senses = [*senses, wordnet.sense_in(wordnet.find(pinned), phrase)]
    pairs = [[wordnet.names[wordnet.sense_synset[sense]], wordnet.keys[sense]] for sense in senses]
    irregular = {form for (form, _), bases in wordnet.irregular_bases.items() if words.intersection(bases)}
    initials = {word[:1] for word in words}  # which a regular ending never changes

    @cache
    def stands_for(form: str) -> set[str]:
        return words.intersection(base for base, _ in lexicon.bases(form))

    def has_words(text: str) -> bool:
        forms = (form for form in set(tokenize(text).forms) if form[:1] in initials or form in irregular)
        return words == set[str]().union(*map(stands_for, forms))

    return [
        row["id"]
        for row in run("contents/texts_and_senses", collection=collection.name, senses=pairs)
        if row["has_sense"] or has_words(row["text"] or "")
    ]
