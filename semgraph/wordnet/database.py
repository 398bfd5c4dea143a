"""WordNet in memory. Synsets and senses are row numbers into its arrays."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from itertools import pairwise

import numpy as np

from semgraph._util.cache import derived_arrays
from semgraph.errors import SemgraphError
from semgraph.loaders.wordnet_files import WORDNET_JAR, read_wordnet
from semgraph.records import Synset
from semgraph.wordnet.morphology import regular_bases
from semgraph.wordnet.packing import PARTS_OF_SPEECH, RELATIONS, WORD_RELATIONS, line_reader, pack, unpack_lines

__all__ = ["PARTS_OF_SPEECH", "RELATIONS", "WORD_RELATIONS", "WordNet", "load_wordnet"]

UPWARD = ("HYPERNYM", "INSTANCE_HYPERNYM")
DOWNWARD = ("HYPONYM", "INSTANCE_HYPONYM")

_NAME = re.compile(r"(.+)\.([nvasr])\.(\d+)")
_ID = re.compile(r"(\d{5,8})-([nvasr])")
_KEY = re.compile(r"(.+)%[1-5]:\d\d:\d\d:.*")


class WordNet:
    """Synsets run n, v, a, r by offset. Senses (a word in a synset) run by word, part of speech and rank."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._arrays = arrays
        self.digest = unpack_lines(arrays["digest"])[0]
        self.pos = arrays["pos"]  # per synset, an index into PARTS_OF_SPEECH
        self.lexname = arrays["lexname"]  # per synset, an index into `lexnames`
        self.form_starts = arrays["form_starts"]  # per form, its first sense
        self.sense_synset = arrays["sense_synset"]
        self.sense_rank = arrays["sense_rank"]
        self.sense_count = arrays["sense_count"]
        self.sense_is_proper = arrays["sense_is_proper"]  # WordNet spells the word with a capital
        self.edges = arrays["edges"]  # sorted rows of (synset, index into RELATIONS, synset)
        self.word_edges = arrays["word_edges"]  # sorted rows of (sense, index into WORD_RELATIONS, sense)
        self.minor_word_edges = arrays["minor_word_edges"]  # the same for MINOR_WORD_RELATIONS, which no method uses

    def __len__(self) -> int:
        return len(self.pos)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return unpack_lines(self._arrays["names"])

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return unpack_lines(self._arrays["ids"])

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return unpack_lines(self._arrays["keys"])

    @cached_property
    def forms(self) -> tuple[str, ...]:
        return unpack_lines(self._arrays["forms"])

    @cached_property
    def lexnames(self) -> tuple[str, ...]:
        return unpack_lines(self._arrays["lexnames"])

    @cached_property
    def lemmas(self) -> tuple[str, ...]:
        """Per synset, its words as WordNet spells them, parted by spaces."""
        return unpack_lines(self._arrays["lemmas"])

    @cached_property
    def edge_starts(self) -> np.ndarray:
        """Synset `s` has the edges from `edge_starts[s]` up to `edge_starts[s + 1]`."""
        return np.append(0, np.bincount(self.edges[:, 0], minlength=len(self)).cumsum())

    @cached_property
    def tag_counts(self) -> np.ndarray:
        """Per synset, how often its senses were tagged in WordNet's corpus."""
        return np.bincount(self.sense_synset, self.sense_count)

    @cached_property
    def smoothed_tag_counts(self) -> np.ndarray:
        """The same with one added for each sense, so that none is zero."""
        return self.tag_counts + np.bincount(self.sense_synset)

    @cached_property
    def _gloss_of(self) -> Callable[[int], str]:
        return line_reader(self._arrays["glosses"])

    @cached_property
    def irregular_bases(self) -> dict[tuple[str, str], list[str]]:
        bases: dict[tuple[str, str], list[str]] = {}
        for form, pos, base in map(str.split, unpack_lines(self._arrays["irregular_forms"])):
            bases.setdefault((form, pos), []).append(base)
        return bases

    def synset(self, row: int) -> Synset:
        definition, *examples = self._gloss_of(row).split("\t")
        lemmas, lexname = tuple(self.lemmas[row].split()), self.lexnames[self.lexname[row]]
        return Synset(self.names[row], self.ids[row], self.ids[row][-1], lemmas, definition, tuple(examples), lexname)

    def definition(self, reference: str) -> str:
        """The definition of the synset with this name, id or sense key."""
        return self.synset(self.find(reference)).definition

    def senses(self, form: str, pos: str | None = None) -> list[int]:
        """The senses of exactly this form (lower case, with underscores), in WordNet's order."""
        at = bisect_left(self.forms, form)
        if at == len(self.forms) or self.forms[at] != form:
            return []
        first, end = self.form_starts[at : at + 2].tolist()
        if pos is None:
            return list(range(first, end))
        wanted, parts = PARTS_OF_SPEECH.index(pos), self.pos[self.sense_synset[first:end]].tolist()
        return [sense for sense, part in enumerate(parts, first) if part == wanted]

    def inflection_of(self, form: str, pos: str) -> list[str]:
        """What `form` might be an inflection of, whether or not WordNet has that word."""
        guesses = dict.fromkeys([*self.irregular_bases.get((form, pos), ()), *regular_bases(form, pos)])
        return [base for base in guesses if base != form]

    def bases(self, form: str) -> list[tuple[str, str]]:
        """The form itself with no part of speech, then each word that it might be an inflection of, with its own."""
        return [(form, ""), *((base, pos) for pos in "nva" for base in self.inflection_of(form, pos))]

    def knows(self, form: str) -> bool:
        """Whether `form` is a word, or an inflection of one."""
        return bool(self.senses(form)) or any(self.base_forms(form, pos) for pos in "nva")

    def base_forms(self, form: str, pos: str) -> list[str]:
        """The words of this part of speech that `form` is, or is an inflection of."""
        return [base for base in [form, *self.inflection_of(form, pos)] if self.senses(base, pos)]

    def senses_of_word(self, word: str) -> list[int]:
        """The senses of a word or phrase as a user types it: in any case, inflected or not. One for each synset."""
        form = "_".join(word.lower().replace("’", "'").split())
        spellings = dict.fromkeys([form, form.replace("-", "_"), form.replace("_", "-")])
        by_synset: dict[int, int] = {}
        for pos in PARTS_OF_SPEECH:
            for base in (base for spelling in spellings for base in self.base_forms(spelling, pos)):
                for sense in self.senses(base, pos):
                    by_synset.setdefault(self.sense_synset[sense], sense)
        return list(by_synset.values())

    def sense_of_key(self, key: str) -> int | None:
        return next((sense for sense in self.senses(key.partition("%")[0]) if self.keys[sense] == key), None)

    def sense_in(self, synset: int, word: str = "") -> int:
        """The sense of `word` in a synset, or else that of the synset's first word."""
        senses = self.senses_of_word(word) + self.senses(self.lemmas[synset].split()[0].lower())
        return next(sense for sense in senses if self.sense_synset[sense] == synset)

    def find(self, reference: str) -> int:
        """The synset with this name (`dog.n.01`), id (`02084071-n`) or sense key."""
        text = "_".join(reference.lower().split())
        if found := _ID.fullmatch(text):
            return self._find_offset(int(found[1]), found[2])
        word = text
        if found := _KEY.fullmatch(text):
            word = found[1]
            if (sense := self.sense_of_key(text)) is not None:
                return int(self.sense_synset[sense])
        elif found := _NAME.fullmatch(text):
            word = found[1]
            senses = self.senses(word, found[2].replace("s", "a"))
            if found[2] == "s":
                senses = [sense for sense in senses if "%5" in self.keys[sense]]
            if 0 < int(found[3]) <= len(senses):
                return int(self.sense_synset[senses[int(found[3]) - 1]])
        raise SemgraphError(f"WordNet 3.0 has no synset {reference!r}. {self._suggest(word)}")

    def related(self, synset: int, relations: Iterable[str] = RELATIONS) -> list[int]:
        """The synsets that are one of these relations away."""
        wanted = {RELATIONS.index(relation) for relation in relations}
        edges = self.edges[self.edge_starts[synset] : self.edge_starts[synset + 1]].tolist()
        return [target for _, relation, target in edges if relation in wanted]

    def closure(self, synset: int, relations: Iterable[str]) -> dict[int, int]:
        """Every synset that these relations lead to, itself included, with the fewest steps to it."""
        relations, steps, queue = tuple(relations), {synset: 0}, [synset]
        for reached in queue:
            for target in self.related(reached, relations):
                if target not in steps:
                    steps[target] = steps[reached] + 1
                    queue.append(target)
        return steps

    def hyponym_closure(self, *synsets: int) -> np.ndarray:
        """The synsets and all below them, by hyponyms and instances. Quicker than `closure` for a broad one."""
        parents, _, children = self._downward_edges
        is_reached = np.zeros(len(self), bool)
        reached = np.array(synsets)
        while len(reached):
            is_reached[reached] = True
            reached = children[is_reached[parents] & ~is_reached[children]]
        return np.flatnonzero(is_reached)

    def derived(self, *synsets: int) -> list[int]:
        """The synsets whose words derive from these ones' or pertain to them, or the other way round."""
        edges = self.word_edges[self.word_edges[:, 1] != WORD_RELATIONS.index("ANTONYM")]
        pairs = self.sense_synset[edges[:, ::2]]
        return sorted(set(pairs[np.isin(pairs, synsets).any(axis=1)].ravel().tolist()) - set(synsets))

    @cached_property
    def _downward_edges(self) -> np.ndarray:
        return self.edges[np.isin(self.edges[:, 1], [RELATIONS.index(name) for name in DOWNWARD])].T.astype(
            np.intp, "C"
        )

    @cached_property
    def _pos_starts(self) -> dict[str, tuple[int, int]]:
        starts = self.pos.searchsorted(np.arange(len(PARTS_OF_SPEECH) + 1)).tolist()
        return dict(zip(PARTS_OF_SPEECH, pairwise(starts), strict=True))

    def row_of_offset(self, offset: int, pos: str) -> int | None:
        (first, end), digits = self._pos_starts.get(pos.replace("s", "a"), (0, 0)), f"{offset:08d}-"
        row = bisect_left(self.ids, digits, first, end)
        return row if row < end and self.ids[row].startswith(digits) else None

    def _find_offset(self, offset: int, pos: str) -> int:
        if (row := self.row_of_offset(offset, pos)) is None:
            raise SemgraphError(
                f"Princeton WordNet 3.0 has no synset {offset:08d}-{pos}. The offset may come from another WordNet "
                "version or build, such as 3.1 or Debian's. Give a name such as dog.n.01 or a sense key instead."
            )
        return row

    def closest_form(self, word: str, least_likeness: float = 0.8) -> str | None:
        """The form that a mistyped word was most likely meant to be. A tie goes to the commoner word."""
        from difflib import SequenceMatcher, get_close_matches

        def rank(form: str) -> tuple[float, int]:
            uses = sum(int(self.tag_counts[self.sense_synset[sense]]) for sense in self.senses_of_word(form))
            return SequenceMatcher(None, form, word).ratio(), uses

        word = word.lower()
        similar = [form for form in self.forms if form[0] == word[:1] and abs(len(form) - len(word)) <= 2]
        return max(get_close_matches(word, similar, 10, least_likeness), key=rank, default=None)

    def _suggest(self, word: str) -> str:
        word = word if self.senses_of_word(word) else word.split(".")[0]
        if close := word if self.senses_of_word(word) else self.closest_form(word, 0.65):
            names = [self.names[self.sense_synset[sense]] for sense in self.senses_of_word(close)[:3]]
            return f"Did you mean {' or '.join(names)}? `semgraph senses {close}` lists that word's senses."
        return "`semgraph senses WORD` lists a word's synsets."


def names_a_synset(text: str) -> bool:
    """Is this written like a synset's name, id or sense key, and not like a word?"""
    return any(pattern.fullmatch(text.strip().lower()) for pattern in (_NAME, _ID, _KEY))


@cache
def load_wordnet() -> WordNet:
    """WordNet 3.0 from the cache, where the first call puts it."""
    return WordNet(derived_arrays("wordnet-3", [WORDNET_JAR.sha256], lambda: pack(read_wordnet())))
