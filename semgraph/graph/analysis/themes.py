"""Choose the concepts to show a reader: near-duplicate senses as one, no filler, and what sets each group apart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from Stemmer import Stemmer

from semgraph.chains.topicality import topicality_of
from semgraph.graph.search.matching import Corpus
from semgraph.graph.search.word_index import Uses, WordIndex
from semgraph.vectors.resources import Resources
from semgraph.wordnet import PARTS_OF_SPEECH, WordNet

_SAME_WORD, _SAME_STEM = 0.4, 0.6  # the least cosine of two senses that share a row
_FAMILY_LETTERS = 3  # only words that start alike are stemmed and compared
_SHORTLIST = 10  # for each concept that is wanted, how many are checked for being filler
_PRONOUNS = {"nobody", "nothing", "somebody", "someone"}  # WordNet has them as nouns
_COMMON_SENSE = 50  # these are WordNet's tag counts
_COMMON_WORD = {"n": 40, "v": 100, "a": 40}


@dataclass(frozen=True, eq=False)
class Themes:
    """The sure mentions of a corpus. A theme is a synset with its near-duplicates, known by that synset's row."""

    index: WordIndex
    wordnet: WordNet
    uses: Uses
    leaders: np.ndarray  # per synset, its theme
    words: dict[int, str]  # per synset in use, its commonest word

    @classmethod
    def of(cls, corpus: Corpus) -> "Themes":
        index, resources = corpus.index, corpus.connection.resources
        uses = index.sure_mentions(corpus.thresholds)
        counts = np.bincount(uses.entries, minlength=len(index.entry_words))
        words: dict[int, str] = {}
        for entry in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
            words.setdefault(int(index.entry_synsets[entry]), index.words[index.entry_words[entry]])
        return cls(index, corpus.connection.wordnet, uses, _leaders(words, resources), words)

    def members(self, theme: int) -> list[int]:
        """Its synsets, the commonest first."""
        return [synset for synset in self.words if self.leaders[synset] == theme]

    def key(self, rows: np.ndarray, limit: int) -> list[int]:
        """The themes of these documents by tf-idf, with filler last. A tie goes to a noun, then to the first name."""
        size = len(self.wordnet)
        uses = self.uses[np.isin(self.uses.documents, rows, kind="table")]
        mentions = np.bincount(self._themes(uses), minlength=size)
        frequencies = np.bincount(self._pairs[1], minlength=size)
        scores = (mentions * np.log((len(self.index) + 1e-6) / np.maximum(frequencies, 1))).round(9)
        names, is_noun = self.wordnet.names, self.wordnet.pos == PARTS_OF_SPEECH.index("n")
        ranked = sorted(np.flatnonzero(mentions).tolist(), key=lambda at: (-scores[at], not is_noun[at], names[at]))
        return sorted(ranked[: _SHORTLIST * max(limit, 20)], key=self.is_filler)[:limit]

    def distinctive(self, groups: Sequence[np.ndarray], limit: int) -> list[int]:
        """The themes that the groups have more of than the others do. The groups take turns, the larger first."""
        documents, themes = self._pairs
        starts = np.searchsorted(documents, np.arange(len(self.index) + 1))
        selected = np.unique(np.concatenate(groups))
        overall = np.bincount(themes[np.isin(documents, selected, kind="table")], minlength=len(self.wordnet))

        def best(rows: np.ndarray) -> Iterator[int]:
            held = np.concatenate([themes[:0], *(themes[starts[row] : starts[row + 1]] for row in rows)])
            own, counts = np.unique(held, return_counts=True)
            scores = keyness(counts, len(rows), overall[own], len(selected))
            order = np.lexsort([self.wordnet.pos[own] != PARTS_OF_SPEECH.index("n"), -scores, counts == 1])
            return (theme for theme in own[order[scores[order] > 0]].tolist() if not self.is_filler(theme))

        chosen: dict[int, None] = {}
        queues = [best(rows) for rows in sorted(groups, key=len, reverse=True)[:limit]]
        while queues and len(chosen) < limit:
            turns = [(queue, theme) for queue in queues if (theme := next(queue, None)) is not None]
            chosen |= dict.fromkeys(theme for _, theme in turns)
            queues = [queue for queue, _ in turns]
        return list(chosen)[:limit]

    def is_filler(self, theme: int) -> bool:
        """Whether any text might use it: an adverb, a number, a light verb, or a common word in a general sense."""
        wordnet, word = self.wordnet, self.words[theme]
        pos = PARTS_OF_SPEECH[wordnet.pos[theme]].replace("s", "a")
        if pos == "r" or len(word) < 3 or not word[0].isalpha() or word in _PRONOUNS:
            return True
        as_noun = wordnet.sense_synset[wordnet.senses(word, "n")[:1]]
        if wordnet.senses(word, "a") and [wordnet.lexnames[at] for at in wordnet.lexname[as_noun]] == ["noun.quantity"]:
            return True
        is_topical = topicality_of(wordnet).is_topical[theme]
        of_word = wordnet.sense_count[wordnet.senses(word.replace(" ", "_"), pos)].sum()
        if pos == "v" and of_word >= 2 * _COMMON_WORD["v"]:  # make, get and go have many senses, each of them rare
            return True
        return not is_topical and (wordnet.tag_counts[theme] >= _COMMON_SENSE or of_word >= _COMMON_WORD[pos])

    def _themes(self, uses: Uses) -> np.ndarray:
        return self.leaders[self.index.entry_synsets[uses.entries]]

    @cached_property
    def _pairs(self) -> tuple[np.ndarray, np.ndarray]:
        """A document and a theme, once for each theme of each document, in the documents' order."""
        pairs = np.sort(self.uses.documents << 32 | self._themes(self.uses))  # `np.unique` hashes, which is slower
        return np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], 1 << 32)


def keyness(own: np.ndarray, size: int, overall: np.ndarray, total: int) -> np.ndarray:
    """Dunning's log-likelihood ratio for `own` of a group's `size` documents, among `overall` of `total`.

    It is negative where the group has a smaller share than the others.
    """

    def log_likelihood(count: np.ndarray, trials: int) -> np.ndarray:
        with_it, without = np.maximum([count, trials - count], 1e-9) / max(trials, 1)
        return count * np.log(with_it) + (trials - count) * np.log(without)

    ratio = log_likelihood(own, size) + log_likelihood(overall - own, total - size) - log_likelihood(overall, total)
    return 2 * np.abs(ratio) * np.sign(own * total - overall * size)


def _leaders(words: dict[int, str], resources: Resources) -> np.ndarray:
    """Each synset joins the commonest one whose word has the same stem and whose sense is close."""
    leaders, vectors = np.arange(len(resources.wordnet)), resources.sense_vectors
    stem = cache(Stemmer("english").stemWord)
    families: dict[str, list[int]] = defaultdict(list)
    for synset, word in words.items():
        families[word[:_FAMILY_LETTERS]].append(synset)
    joined: dict[int, int] = {}
    for family in families.values():
        cosines = vectors[family] @ vectors[family].T
        for at, earlier in np.argwhere(np.tril(cosines >= _SAME_WORD, -1)).tolist():
            synset, other = family[at], family[earlier]
            if synset not in joined and other not in joined:
                word, others = words[synset], words[other]
                if word == others or (cosines[at, earlier] >= _SAME_STEM and stem(word) == stem(others)):
                    joined[synset] = other
    leaders[list(joined)] = list(joined.values())
    return leaders
