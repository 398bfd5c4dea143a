"""Labelled text as training windows: what the network reads, and which answers would be right."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from semgraph.evaluation.hidden_words import hidden_senses
from semgraph.senses.lattice import Lattice, full_lattice
from semgraph.senses.lexicon import NO_SENSE, PROPER, lexicon_of
from semgraph.senses.names.classes import NameClass, agreeing_classes, synset_classes
from semgraph.senses.neural.contexts import WINDOW
from semgraph.senses.neural.pieces import to_pieces
from semgraph.text.chunks import Case
from semgraph.text.tokens import Tokens, cut_at_sentences, tokenize
from semgraph.training.senses.corpora import ANY_CLASS, NO_KIND, NO_NAME, Corpus, Labelled, Passage
from semgraph.vectors.resources import Resources
from semgraph.wordnet import WordNet

NO_PRIOR = -1

_WINDOW_SIZES = (32, 64, 96, WINDOW)
_MOST_TEACHER_PIECES = 2 * WINDOW
# The shares of windows whose case is hidden, whose names are in lower case, and in which capitals are strewn about.
_CASELESS, _LOWER_NAMES, _STRAY_CAPITALS = 0.2, 0.04, 0.04
_NOUN, _VERB, _NUMBER, _OTHER_TAG, _NO_TAG = 0, 1, 4, 5, 6
_POS_OF_TAG = {"NN": _NOUN, "VB": _VERB, "JJ": 2, "RB": 3, "CD": _NUMBER, "": _NO_TAG}


class TeacherSplitter(NamedTuple):
    """How a teacher splits text into word pieces of its own."""

    pieces: Callable[[str], list[int]]  # of one token
    specials: tuple[int, int, int, int]  # opening, closing, mask and padding


class Window(NamedTuple):
    """A range of tokens counts from the passage's start. The window's own first token is `first`."""

    first: int
    pieces: np.ndarray
    shapes: np.ndarray
    teacher_pieces: np.ndarray
    token_sizes: np.ndarray  # per token, as are the next two: how many pieces it has
    teacher_sizes: np.ndarray
    tags: np.ndarray  # a bit for each BIO tag that would be right
    span_tokens: np.ndarray  # per span with a choice of senses: its first token, and the one after its last
    span_sizes: np.ndarray  # how many nodes each has
    senses: np.ndarray  # per node, as are the next three
    kinds: np.ndarray
    counts: np.ndarray  # WordNet's tag count, less what this text gave it; or NO_PRIOR
    is_right: np.ndarray  # of no node, in a span with no label
    concept_tokens: np.ndarray  # per word or name whose concept is known
    concepts: np.ndarray  # its synset


@dataclass(frozen=True)
class _Words:
    """A passage's labelled words, as arrays."""

    starts: np.ndarray
    ends: np.ndarray
    classes: np.ndarray
    pos: np.ndarray
    is_proper_noun: np.ndarray
    is_lower: np.ndarray
    is_title: np.ndarray
    is_swapped: np.ndarray
    kinds: np.ndarray
    sense_counts: np.ndarray  # how many right senses each has
    senses: np.ndarray  # all of those, end to end

    @classmethod
    def of(cls, words: list[Labelled], ends: np.ndarray) -> "_Words":
        texts, senses, tags, classes, kinds, is_swapped, _ = zip(*words, strict=True)
        return cls(
            starts=ends - np.array(list(map(len, texts))),
            ends=ends,
            classes=np.array(classes),
            pos=np.array([_POS_OF_TAG.get(tag[:2], _OTHER_TAG) for tag in tags]),
            is_proper_noun=np.array([tag[:3] == "NNP" for tag in tags]),
            is_lower=np.array(list(map(str.islower, texts))),
            is_title=np.array(list(map(str.istitle, texts))),
            is_swapped=np.array(is_swapped),
            kinds=np.array(kinds),
            sense_counts=np.array(list(map(len, senses))),
            senses=np.array([sense for each in senses for sense in each], np.int64),
        )

    @property
    def owners(self) -> np.ndarray:
        """The word that each of `senses` belongs to."""
        return np.repeat(np.arange(len(self.starts)), self.sense_counts)


def to_windows(
    passage: Passage,
    corpus: Corpus,
    resources: Resources,
    random: np.random.Generator | None,
    splitter: TeacherSplitter | None,
    is_taught: bool = False,
) -> Iterator[Window]:
    """With `random`, windows vary in size and letter case. Spans with no label are kept only for a teacher to label."""
    wordnet, passage = resources.wordnet, [sentence for sentence in passage if sentence]
    if not passage:
        return
    parts = [
        ("\n\n" if not at else "" if word.is_glued else " ") + word.text
        for sentence in passage
        for at, word in enumerate(sentence)
    ]
    words = _Words.of([word for sentence in passage for word in sentence], np.cumsum(list(map(len, parts))))
    tokens = tokenize(text := "".join(parts))
    word_of = np.searchsorted(words.starts, tokens.starts, "right") - 1
    bounds = to_pieces(tokens, resources.encoder).bounds
    if corpus.is_running_text:
        size = random.choice(_WINDOW_SIZES) if random else WINDOW
        cuts = np.array(cut_at_sentences(tokens.opens_sentence, bounds, size))
    else:
        cuts = np.searchsorted(word_of, np.cumsum([0, *map(len, passage)]))
    window_of = np.repeat(np.arange(len(cuts) - 1), np.diff(cuts))
    cases = _vary_cases(tokens, window_of, words.classes[word_of] & NO_NAME == 0, random) if random else tokens.cases
    pieces = to_pieces(replace(tokens, cases=cases), resources.encoder)

    lattice = full_lattice(tokens, lexicon_of(wordnet))
    is_right = _judge(lattice, tokens, words, word_of, corpus, wordnet)
    right, sizes = np.bincount(lattice.spans, is_right, len(lattice)), np.diff(lattice.bounds)
    is_wanted = (right > 0) & (right < sizes)
    if is_taught:
        is_wanted = (sizes > 1) & ~hidden_senses(wordnet)[lattice.senses[lattice.bounds[:-1]]]
    (spans,) = np.nonzero(is_wanted & (window_of[lattice.firsts] == window_of[lattice.ends - 1]))
    spans = spans[np.argsort(lattice.firsts[spans], kind="stable")]
    nodes = ranges(lattice.bounds[spans], lattice.bounds[spans + 1])
    senses = lattice.senses[nodes]
    counts = wordnet.sense_count[senses].astype(np.int32)
    if corpus.is_counted:
        own = np.sort(words.senses[~words.is_swapped[words.owners]])
        counts = np.maximum(counts - (np.searchsorted(own, senses, "right") - np.searchsorted(own, senses)), 0)
    is_swapped = words.is_swapped[word_of[lattice.firsts[lattice.spans[nodes]]]]
    counts[is_swapped | (senses == NO_SENSE) | (not corpus.has_prior)] = NO_PRIOR

    concepts = _concepts(words, wordnet)
    firsts, ends = (np.searchsorted(word_of, np.arange(len(concepts)), side) for side in ("left", "right"))
    (known,) = np.nonzero((concepts != NO_KIND) & (firsts < ends))
    known = known[window_of[firsts[known]] == window_of[ends[known] - 1]]

    places = zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True)
    teacher_pieces = [splitter.pieces(text[start:end]) if splitter else [] for start, end in places]
    teacher_sizes = np.array(list(map(len, teacher_pieces)), np.int64)
    span_cuts = np.searchsorted(lattice.firsts[spans], cuts)
    groups = [
        (bounds[cuts], [pieces.ids, pieces.shapes]),
        (np.append(0, teacher_sizes.cumsum())[cuts], [np.fromiter(chain.from_iterable(teacher_pieces), np.int32)]),
        (cuts, [np.diff(bounds), teacher_sizes, _allowed_tags(words.classes[word_of], word_of)]),
        (span_cuts, [np.stack([lattice.firsts[spans], lattice.ends[spans]], 1), sizes[spans]]),
        (np.append(0, sizes[spans].cumsum())[span_cuts], [senses, lattice.kinds[nodes], counts, is_right[nodes]]),
        (np.searchsorted(firsts[known], cuts), [np.stack([firsts[known], ends[known]], 1), concepts[known]]),
    ]
    columns = [[array[a:b] for a, b in pairwise(at.tolist())] for at, arrays in groups for array in arrays]
    for window in map(Window._make, zip(cuts.tolist(), *columns, strict=False)):
        if 0 < len(window.pieces) <= WINDOW and len(window.teacher_pieces) <= _MOST_TEACHER_PIECES:
            yield window


def ranges(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The numbers of these ranges, end to end."""
    lengths = ends - starts
    return np.repeat(ends - lengths.cumsum(), lengths) + np.arange(lengths.sum())


def _vary_cases(tokens: Tokens, window_of: np.ndarray, in_name: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Letter case as people type it. The word pieces are in lower case anyway."""
    cases, draw = tokens.cases.copy(), random.random(window_of.max(initial=0) + 1)[window_of]
    is_recased = (cases == Case.UNKNOWN) & (draw > 0.5)
    cases[is_recased] = np.where(tokens.opens_sentence, Case.CAPITAL, Case.LOWER)[is_recased]
    cases[(draw > 1 - _LOWER_NAMES) & in_name] = Case.LOWER
    is_stray = (abs(draw - 0.7) < _STRAY_CAPITALS / 2) & (random.random(len(cases)) < 0.15) & (cases == Case.LOWER)
    cases[is_stray] = random.choice([Case.CAPITAL, Case.CAPITAL, Case.UPPER], is_stray.sum())
    cases[draw < _CASELESS] = Case.UNKNOWN
    return cases


def _allowed_tags(classes: np.ndarray, word_of: np.ndarray) -> np.ndarray:
    may_be_none = classes & NO_NAME > 0
    opens_word = np.diff(word_of, prepend=-1) > 0
    tags = may_be_none.astype(np.int32)
    for name_class in list(NameClass)[1:]:
        begin, inside = 1 << 2 * name_class - 1, 1 << 2 * name_class
        tags |= (classes >> name_class & 1) * np.where(may_be_none, begin | inside, np.where(opens_word, begin, inside))
    return np.where(classes == ANY_CLASS, 0, tags)  # no bit: nothing to learn


def _concepts(words: _Words, wordnet: WordNet) -> np.ndarray:
    """Per word, a name's kind or a word's one synset. Common words that are not nouns would teach little."""
    concepts, owners, synsets = words.kinds.copy(), words.owners, wordnet.sense_synset[words.senses]
    teaches = (wordnet.pos[synsets] == _NOUN) | (wordnet.sense_count[words.senses] < 2)
    teaches &= (words.sense_counts[owners] == 1) & ~hidden_senses(wordnet)[words.senses]
    concepts[owners[teaches]] = synsets[teaches]
    return concepts


def _judge(
    lattice: Lattice, tokens: Tokens, words: _Words, word_of: np.ndarray, corpus: Corpus, wordnet: WordNet
) -> np.ndarray:
    """Per node, whether the labels allow it. A span of which they say nothing has no right node."""
    spans, senses = lattice.spans, lattice.senses
    synsets, word = wordnet.sense_synset[senses], word_of[lattice.firsts][spans]
    start, end = tokens.starts[lattice.firsts][spans], tokens.ends[lattice.ends - 1][spans]
    is_within = end <= words.ends[word]
    is_whole, is_phrase = (start == words.starts[word]) & (end == words.ends[word]), spans >= len(tokens)
    refusal, is_proper = senses == NO_SENSE, lattice.kinds & PROPER > 0
    is_person = is_proper & (synset_classes(wordnet)[synsets] == NameClass.PERSON)
    is_single, first = np.diff(lattice.bounds)[spans] == 2, lattice.bounds[spans]
    is_tagged, classes, pos = words.sense_counts[word] > 0, words.classes[word], words.pos[word]

    gold = words.owners * len(wordnet) + wordnet.sense_synset[words.senses]
    as_tagged = np.isin(word * len(wordnet) + synsets, gold) & ~refusal & ~hidden_senses(wordnet)[senses]

    # A name is WordNet's entry of its class, if there is one. But most people called Brown are not WordNet's.
    agrees = is_proper & (agreeing_classes(wordnet)[synsets] & classes > 0)
    is_entry = agrees & (classes >> synset_classes(wordnet)[synsets] & 1 > 0)
    names_person = classes == 1 << NameClass.PERSON
    is_sure = (np.bincount(spans, is_entry)[spans] > 0) & (is_phrase | (is_whole & ~names_person))
    may_be = np.where(names_person, agrees & is_whole & is_single, agrees | (is_proper & ~is_person & ~is_whole))
    as_name = np.where(is_sure, is_entry, refusal | may_be)

    # An unmarked proper noun may be a title, a month or a word of a heading.
    as_proper_noun = np.where(
        is_whole & is_proper[first],
        is_proper | (refusal & is_person[first] & ~is_phrase & ~is_single),
        refusal | is_proper | is_phrase | ~words.is_title[word],
    )

    # A Penn tag rules out other parts of speech. Untagged function words have no sense.
    has_none = (pos == _OTHER_TAG) | (pos == _VERB) | ((pos == _NOUN) & corpus.tags_all_nouns)
    fits_tag = ~refusal & (lattice.kinds % 4 == pos) & ~(is_proper & words.is_lower[word])
    as_untagged = np.where(has_none, refusal, fits_tag | (refusal & ((pos != _NOUN) | is_phrase)) | (pos == _NUMBER))

    # Where only verbs are tagged, a noun's sense is a guess from its having just one.
    is_checked = np.where(pos == _NO_TAG, is_tagged, corpus.tags_all_nouns) & corpus.marks_phrases
    rules = [
        (is_tagged & is_whole, as_tagged),
        (~is_tagged & (classes & NO_NAME == 0) & is_within, as_name),
        (words.is_proper_noun[word] & is_within, as_proper_noun),
        ((pos != _NO_TAG) & is_whole, as_untagged),
        (is_phrase & is_checked & ~words.is_swapped[word], refusal),
    ]
    return np.select([applies for applies, _ in rules], [verdict for _, verdict in rules], False)
