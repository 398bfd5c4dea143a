"""Training text that SemCor lacks, made from WordNet: its example sentences, and other names in SemCor's slots."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from semgraph.loaders.all_words import Sentence, Text, Word
from semgraph.senses.lattice import full_lattice
from semgraph.senses.lexicon import NO_SENSE, Lexicon
from semgraph.text.tokens import tokenize
from semgraph.wordnet import RELATIONS, WordNet

_LEXNAMES_OF_NAME = {"person": ["noun.person"], "location": ["noun.location", "noun.object"]}
_KNOWN_NAME_RATE = 0.2
_COMMON_NOUN_RATE = 0.25


def example_sentences(lexicon: Lexicon) -> Iterator[Sentence]:
    """WordNet's examples, with the word that each illustrates tagged."""
    wordnet = lexicon.wordnet
    for synset in range(len(wordnet)):
        for example in wordnet.synset(synset).examples:
            tokens = tokenize(example)
            lattice = full_lattice(tokens, lexicon)
            nodes = ((wordnet.sense_synset[lattice.senses] == synset) & (lattice.senses != NO_SENSE)).nonzero()[0]
            if len(nodes):
                span, key = lattice.spans[nodes[-1]], wordnet.keys[lattice.senses[nodes[-1]]]
                start, end = tokens.starts[lattice.firsts[span]], tokens.ends[lattice.ends[span] - 1]
                yield [Word(example[:start]), Word(example[start:end], keys=(key,)), Word(example[end:])]


class NameSwapper:
    """Puts into some names' places an entity that WordNet knows, or a common noun that then has no sense."""

    def __init__(self, wordnet: WordNet, random: Random) -> None:
        self._random = random
        self._known: dict[str, list[Word]] = {kind: [] for kind in _LEXNAMES_OF_NAME}
        self._common = []
        instances = set(wordnet.edges[wordnet.edges[:, 1] == RELATIONS.index("INSTANCE_HYPERNYM"), 0].tolist())
        for form in wordnet.forms:
            senses = wordnet.senses(form)
            synset = int(wordnet.sense_synset[senses[0]])
            lexname = wordnet.lexnames[wordnet.lexname[synset]]
            if synset in instances and len(senses) == 1 and form.count("_") <= 1:
                for kind in (kind for kind, lexnames in _LEXNAMES_OF_NAME.items() if lexname in lexnames):
                    self._known[kind].append(Word(form.replace("_", " ").title(), keys=(wordnet.keys[senses[0]],)))
            is_short_noun = form.isalpha() and lexname.startswith("noun") and len(form) <= 7
            is_usual = wordnet.sense_count[senses[0]] and not wordnet.sense_is_proper[senses[0]]
            if is_short_noun and is_usual and len(senses) > 1:
                self._common.append(form.title())

    def swap(self, text: Text) -> Text:
        return [[self._swap(word) if word.name else word for word in sentence] for sentence in text]

    def _swap(self, word: Word) -> Word:
        draw = self._random.random()
        if draw < _KNOWN_NAME_RATE:
            return self._random.choice(self._known[word.name]) if word.name in self._known else word
        if word.name == "location" or draw > _KNOWN_NAME_RATE + _COMMON_NOUN_RATE * (1 + (word.name != "person")):
            return word
        kept = word.text.split()[:-1] if word.name == "person" else []
        return replace(word, text=" ".join([*kept, self._random.choice(self._common)]))
