"""The word that a misspelt, stretched or glued string was meant to be.

It is a noisy channel (Kernighan, Church and Gale, 1990): a candidate scores by how common it is and how easily the
slip is made. Only a high score counts, since most strings that no dictionary has are names and rare words.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import groupby, product
from math import log10
from pathlib import Path
from string import ascii_lowercase
from zlib import crc32

import numpy as np

from semgraph._util.cache import derived_arrays
from semgraph.text.function_words import FUNCTION_WORDS, word_set
from semgraph.wordnet import WordNet
from semgraph.wordnet.new_words import new_words_of
from semgraph.wordnet.packing import pack_lines, unpack_lines

_LONGEST_WORD = 40
# Scores and costs are logarithms to base 10. A word's is that of its count: 10.4 for `the`, and 4.1 at the least.
_DOUBLING, _SWAP, _VOWEL, _OMISSION, _NEIGHBOUR, _SOUND = 0.3, 0.3, 0.9, 1.1, 1.6, 1.1
_THRESHOLDS = {3: 9.0, 4: 7.6, 5: 6.7, 6: 6.0, 7: 5.5}  # by length: a short string is one slip from many words
_LONG_THRESHOLD = 5.1
_COMMON = 6.0  # of each part of a glued word
_PART_COST = 7.0  # against each further part of a hashtag
_VOWELS, _CONSONANTS = "aeiouy", "bcdfghjklmnpqrstvwxz"
_KEYS = "qwertyuiop asdfghjkl zxcvbnm "
_BESIDE = {key: [other for other in ascii_lowercase if key + other in _KEYS + _KEYS[::-1]] for key in ascii_lowercase}
_SOUNDS = {"c": "sk", "s": "cz", "z": "s", "k": "c", "m": "n", "n": "m", "g": "j", "j": "g", "d": "t", "t": "d"}
_STRETCHED = re.compile(r"([a-z])\1\1")
_WEAK_ENDING = re.compile("([a-z]{3,}[^aeiou])[aeio](rs?|nts?|nces?|bl[ey])")
# SymSpell's list has few American spellings, so they take the counts of the British ones.
_AMERICAN = {r"(?<=\w\w)our": "or", r"[ao]e(?=\w\w)|(?<=h)oe": "e", r"(?<=[bt])re(?=s?$)": "er", "ll(?=ed|ing|er)": "l"}
_ROMAN = re.compile("[ivxlcdm]+")
_PREFIXES = word_set("""
    anti auto bi bio co cyber de dis dys e eco endo epi ex geo hyper hypo i inter intra macro mega meta micro mid mini
    mis mono multi nano neo neuro non out over para peri poly post pre pro re semi sub super trans tri un under up
""")
_SUFFIXES = word_set(
    "able al ally ase ed er ers ic ie ify in ing ise ish ism ist ists ity ive ize less like ly ness oid or ors s y"
)


class Speller:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet, self._new_words = wordnet, new_words_of(wordnet)
        self.has_senses = lru_cache(1 << 14)(self._has_senses)
        self.correct = lru_cache(1 << 16)(self._correct)

    @cached_property
    def _counts(self) -> dict[str, float]:
        arrays = _frequencies()
        american = zip(unpack_lines(arrays["american"]), arrays["american_scores"].tolist(), strict=True)
        counts = dict(zip(unpack_lines(arrays["words"]), arrays["scores"].tolist(), strict=True))
        counts.update((word, score) for word, score in american if self._wordnet.knows(word))
        return counts

    def knows(self, form: str) -> bool:
        """Whether one of the dictionaries has the word."""
        return form in FUNCTION_WORDS or form in self._counts or self.has_senses(form)

    def _has_senses(self, form: str) -> bool:
        return self._wordnet.knows(form) or bool(self._new_words.of_form(form))

    def _correct(self, form: str, margin: float = 0.0) -> tuple[str, ...]:
        """The words that a string of lower-case letters stands for, or none. A margin asks for a higher score."""
        if not min(_THRESHOLDS) <= len(form) <= _LONGEST_WORD or self.knows(form):
            return ()
        if _STRETCHED.search(form):
            return self._unstretched(form)
        if not margin and (parts := self._unglued(form)):
            return parts
        counts = self._counts
        if not margin and (words := [word for word in _other_endings(form) if counts.get(word, 0) >= _COMMON]):
            return (words[0],) if self._is_common_word(words[0]) else ()
        scored = [(counts[word] - cost, word) for cost, words in _slips(form) for word in counts.keys() & words]
        score, word = max(scored, default=(0, ""))
        is_swap = sorted(word) == sorted(form)  # a rare word is seldom an anagram of a common one by chance
        if word != f"{form}g" and not is_swap and self._is_derived(form):
            margin += 1.2
        is_likely = score >= _THRESHOLDS.get(len(form), _LONG_THRESHOLD) + margin
        return (word,) if is_likely and self._is_common_word(word) else ()

    def _unstretched(self, form: str) -> tuple[str, ...]:
        runs = [(letter, 2 * letter)[: len(list(run))] for letter, run in groupby(form)]
        if _ROMAN.fullmatch(form) or len(runs) < 2 or sum(map(len, runs)) - len(runs) > 6:
            return ()
        scores = {word: self._counts[word] for word in map("".join, product(*runs)) if word in self._counts}
        # The longer spelling wins unless it is far rarer: `goood` is not `god`, but `sooo` is `so`.
        word = max(scores, key=lambda word: scores[word] + len(word), default="")
        return (word,) if word and self._is_common_word(word) else ()

    def _unglued(self, form: str) -> tuple[str, ...]:
        """Two common words that often stand side by side."""
        for at in range(2, len(form) - 1):
            parts = form[:at], form[at:]
            if parts[0] not in _PREFIXES and parts[1] not in _SUFFIXES and all(map(self._could_be_part, parts)):
                is_phrase = self._wordnet.knows("_".join(parts))
                if is_phrase or (len(form) > 7 and min(map(len, parts)) > 2 and _is_listed_pair(*parts)):
                    return parts
        return ()

    def _could_be_part(self, word: str) -> bool:
        return word in FUNCTION_WORDS or (len(word) > 2 and self._counts.get(word, 0) >= _COMMON)

    def _is_derived(self, form: str) -> bool:
        """Whether it may be a rare word that was regularly made from a known one."""
        cuts = [(form[:at], form[at:]) for at in range(1, len(form))]
        stems = [rest for start, rest in cuts if start in _PREFIXES]
        stems += [stem for start, rest in cuts if rest in _SUFFIXES for stem in (start, f"{start}e")]
        return any(len(stem) > 3 and stem in self._counts for stem in stems)

    def _is_common_word(self, word: str) -> bool:
        """Nothing is corrected to a name."""
        senses = [sense for base, _ in self._wordnet.bases(word) for sense in self._wordnet.senses(base)]
        is_common = not self._wordnet.sense_is_proper[senses].all()
        return is_common or word in FUNCTION_WORDS or bool(self._new_words.of_form(word))

    def segment(self, form: str) -> tuple[str, ...]:
        """A hashtag's likeliest words, by Viterbi's algorithm. It stays whole unless all are common ones."""
        if len(form) > _LONGEST_WORD or self.knows(form):
            return (form,)
        best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0, ())}
        for end in range(1, len(form) + 1):
            paths = [
                (score + self._counts.get(word, _PART_COST) - 2 * _PART_COST, (*words, word))
                for start, (score, words) in best.items()
                if self._could_be_part(word := form[start:end])
            ]
            if paths:
                best[end] = max(paths)
        words = best.get(len(form), (0, ()))[1]
        return words if words and len(form) >= 3.5 * len(words) else (form,)


@cache
def speller_of(wordnet: WordNet) -> Speller:
    return Speller(wordnet)


def _slips(form: str) -> Iterator[tuple[float, list[str]]]:
    """For each kind of slip, its cost and the strings that it would turn into `form`. The first letter is trusted."""
    cuts = [(form[:at], form[at:]) for at in range(1, len(form))]
    inner = [(start, rest[0], rest[1:]) for start, rest in cuts[:-1]]  # another last letter is often another word
    yield _DOUBLING, (once := _doublings(form))
    yield _DOUBLING, [f"{form}g"] if form.endswith("in") else []
    yield 2 * _DOUBLING, [twice for word in once for twice in _doublings(word)]
    yield _SWAP, [start + rest[0] + letter + rest[1:] for start, letter, rest in inner]
    yield _VOWEL, [start + vowel + rest for start, rest in cuts for vowel in _VOWELS]
    for start, letter, rest in inner:
        if letter in _VOWELS:
            is_first = set(start).isdisjoint(_VOWELS)  # that one is mostly stressed, and so is heard clearly
            yield _VOWEL, [start + rest]
            yield _NEIGHBOUR if is_first else _VOWEL, [start + vowel + rest for vowel in _VOWELS]
    yield _OMISSION, [start + consonant + rest for start, rest in cuts for consonant in _CONSONANTS]
    yield _SOUND, [start + alike + rest for start, letter, rest in inner for alike in _SOUNDS.get(letter, "")]
    yield _NEIGHBOUR, [start + key + rest for start, letter, rest in inner for key in _BESIDE[letter]]
    yield _NEIGHBOUR, [start + rest for start, letter, rest in inner if start[-1] in _BESIDE[letter]]


def _other_endings(form: str) -> list[str]:
    """The same with another spelling of an ending whose vowel is not heard, as `waiter` is for `waitor`."""
    if not (found := _WEAK_ENDING.fullmatch(form)):
        return []
    return [found[1] + vowel + found[2] for vowel in "eoai"]


def _doublings(form: str) -> list[str]:
    return [
        form[:at] + form[at + 1 :] if form[at] == form[at - 1] else form[:at] + form[at] + form[at:]
        for at in range(1, len(form))
    ]


def _is_listed_pair(first: str, second: str) -> bool:
    pairs, checksum = _frequencies()["pairs"], np.uint32(crc32(f"{first} {second}".encode()))
    return bool(pairs[min(int(pairs.searchsorted(checksum)), len(pairs) - 1)] == checksum)


@cache
def _frequencies() -> dict[str, np.ndarray]:
    """SymSpell's lists of English words and of pairs of them. Its own index would take seconds to load."""
    from importlib.util import find_spec

    spec = find_spec("symspellpy")
    assert spec and spec.origin
    words, pairs = (
        Path(spec.origin).with_name(f"frequency_{name}.txt")
        for name in ("dictionary_en_82_765", "bigramdictionary_en_243_342")
    )

    def build() -> dict[str, np.ndarray]:
        counts = dict(map(str.split, words.read_text("utf-8-sig").splitlines()))
        checksums = [crc32(line.rpartition(b" ")[0]) for line in pairs.read_bytes().splitlines()]
        scores = np.array([log10(int(count)) for count in counts.values()], np.float32)
        respelled = "\n".join(counts)
        for british, american in _AMERICAN.items():
            respelled = re.sub(british, american, respelled, flags=re.MULTILINE)
        others = {word: score for word, score in zip(respelled.split(), scores, strict=True) if word not in counts}
        return {
            "words": pack_lines(counts),
            "scores": scores,
            "american": pack_lines(others),
            "american_scores": np.array(list(others.values())),
            "pairs": np.unique(np.array(checksums, np.uint32)),
        }

    return derived_arrays("spelling-2", [str(file.stat().st_size) for file in (words, pairs)], build)
