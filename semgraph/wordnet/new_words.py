"""Nouns that WordNet 3.0 lacks, each as a word for one of its synsets. `tools/make_new_words.py` writes the list."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from semgraph._util.cache import digest_of
from semgraph.wordnet.database import WordNet
from semgraph.wordnet.morphology import regular_bases

NEW_WORDS_FILE = Path(__file__).with_name("new_words.tsv")


class NewWord(NamedTuple):
    form: str
    sense: int  # that of the synset's own word, whose key a mention takes
    is_synonym: bool  # or else the synset is its hypernym


class NewWords:
    def __init__(self, wordnet: WordNet) -> None:
        text = NEW_WORDS_FILE.read_text("utf-8")
        self._wordnet, self.digest = wordnet, digest_of([text])
        self._rows: dict[str, list[tuple[str, str]]] = {}
        for form, key, relation in (line.split("\t") for line in text.splitlines() if not line.startswith("#")):
            self._rows.setdefault(form, []).append((key, relation))
        self.forms = tuple(self._rows)

    def of_form(self, form: str) -> list[NewWord]:
        """The entries for a form (lower case, with underscores) or, if there is none, for what it is the plural of."""
        for base in (form, *regular_bases(form, "n")):
            if base in self._rows:
                senses = ((self._wordnet.sense_of_key(key), relation) for key, relation in self._rows[base])
                return [NewWord(base, sense, relation == "synonym") for sense, relation in senses if sense is not None]
        return []

    def of_word(self, word: str) -> list[NewWord]:
        """The same for a word as a user types it, with or without hyphens and spaces."""
        parts = word.lower().replace("-", " ").replace("_", " ").split()
        return next(filter(None, (self.of_form(mark.join(parts)) for mark in ("_", "-", ""))), [])


@cache
def new_words_of(wordnet: WordNet) -> NewWords:
    return NewWords(wordnet)
