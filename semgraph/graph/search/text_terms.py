"""Terms that are matched as text, whatever its letter case, accents and apostrophes."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from neo4j import Record

from semgraph.errors import UsageError
from semgraph.graph.search.matching import Corpus, ResolvedTerm, density
from semgraph.graph.search.tagged_texts import TaggedText
from semgraph.graph.search.word_index import DocumentKey
from semgraph.results import Match, Term
from semgraph.text.chunks import fold
from semgraph.text.outline import Outline
from semgraph.wordnet import WordNet

_ACCENTS = "[\u0300-\u036f]*"
_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_LATIN_VARIANTS = "\xaa-\u02ff\u1e00-\u1fff\u212a\u212b"  # these hold every other way to write a letter from a to z


class Occurrences(NamedTuple):
    """Of a pattern in one document."""

    matches: int
    denied: int
    size: int  # the document's


def resolve_text(corpus: Corpus, text: str) -> ResolvedTerm:
    """What follows `text:`, as whole words. A word that ends in `*` is a prefix."""
    words = unicodedata.normalize("NFC", text).split()
    if not "".join(words).strip("*"):
        raise UsageError(f"The term text:{text} has no text. Write it as text:Apple, or text:delay* for a prefix.")
    stems = [word.removesuffix("*") if word[-2:-1].isalnum() else word for word in words]
    parts = [
        _spellings(stem) + ("" if stem == word else f"{_LETTER}*") for stem, word in zip(stems, words, strict=True)
    ]
    if stems == words:
        why = f'it is the text "{" ".join(words)}"'
    else:
        why = f'it starts with "{" ".join(stems)}"' if stems[:-1] == words[:-1] else f'it fits "{" ".join(words)}"'
    pattern = _whole_words(" ".join(stems), r"\s+".join(parts))
    return _resolve(corpus, f"text:{text}", pattern, [max(stems, key=len)], why)


def resolve_unknown(corpus: Corpus, given: str) -> ResolvedTerm:
    """A word or phrase with no sense in WordNet, which is matched as text in any inflection."""
    wordnet = corpus.connection.wordnet
    longest = _inflections(max(_phrase_words(given), key=len), wordnet)
    why = f'it is the text "{" ".join(given.split())}"'
    return _resolve(corpus, given, phrase_pattern(given, wordnet), longest, why)


def phrase_pattern(phrase: str, wordnet: WordNet) -> re.Pattern[str]:
    """Words in any regular inflection, with spaces or hyphens between them."""
    words = (f"(?:{'|'.join(map(_spellings, _inflections(word, wordnet)))})" for word in _phrase_words(phrase))
    return _whole_words(phrase.strip(), r"[\s-]+".join(words))


def count_matches(rows: Iterable[Record], pattern: re.Pattern[str]) -> dict[DocumentKey, Occurrences]:
    """For each document whose text has the pattern."""
    found = {}
    for row in rows:
        if starts := [match.start() for match in pattern.finditer(row["text"] or "")]:
            denied = int(Outline(denials=row["denials"]).negated(starts).sum()) if row["denials"] else 0
            found[DocumentKey(row["collection"], row["id"])] = Occurrences(len(starts), denied, row["size"] or 0)
    return found


def _resolve(corpus: Corpus, given: str, pattern: re.Pattern[str], parts: list[str], why: str) -> ResolvedTerm:
    """Every match has one of the `parts` in it. Neo4j sends only the texts that seem to have one."""
    sieve = f"(?s).*?(?:{'|'.join(map(_rough_spellings, parts))}).*"
    rows = corpus.connection.stream("search/texts_like", pattern=sieve, collections=list(corpus.scope.collections))
    counts = count_matches(rows, pattern)
    scores = {key: float(density(each.matches, each.size)) for key, each in counts.items()}
    denied = {key: each.denied / each.matches for key, each in counts.items() if each.denied}

    def locate(document: TaggedText) -> Iterator[Match]:
        return (document.match(*found.span(), why) for found in pattern.finditer(document.text))

    return ResolvedTerm(Term(given, None, kind="text", documents=corpus.count(scores)), scores, locate, denied=denied)


def _phrase_words(phrase: str) -> list[str]:
    return re.split(r"\s+|(?<=\w)-(?=\w)", unicodedata.normalize("NFC", phrase).strip())


def _inflections(word: str, wordnet: WordNet) -> list[str]:
    """Each before any that it begins with. Some are no words, which does no harm."""
    word = word.lower()
    forms = {word, f"{word}s"} if word[-1].isalnum() else {word}
    for base in wordnet.base_forms(word, "n") + (verbs := wordnet.base_forms(word, "v")):
        if len(base) > 2:
            stem = f"{base[:-1]}i" if re.search("[^aeiou]y$", base) else base
            forms |= {base, f"{stem}es" if re.search("([sxzoi]|[cs]h)$", stem) else f"{base}s", f"{base}s"}
        if len(base) > 2 and base in verbs:
            guesses = [f"{each}{end}" for each in (stem, base, base[:-1], base + base[-1]) for end in ("ed", "ing")]
            forms.update(guess for guess in guesses if base in wordnet.inflection_of(guess, "v"))
    return sorted(forms, reverse=True)


def _whole_words(text: str, pattern: str) -> re.Pattern[str]:
    """Where `text` starts or ends with a letter or digit, no other may touch the match."""
    opening = f"(?<!{_LETTER})" if text[0].isalnum() else ""
    closing = f"(?!{_LETTER})" if unicodedata.normalize("NFC", text)[-1].isalnum() else ""
    return re.compile(f"{opening}{pattern}{closing}", re.IGNORECASE)


def _spellings(word: str) -> str:
    """A regular expression that Python and Java read alike."""
    return "".join(f"[{re.escape(letter + _variants().get(fold(letter), ''))}]{_ACCENTS}" for letter in word)


def _rough_spellings(word: str) -> str:
    """For Java, which tries the accented letters of a class one by one. Any of them may stand for any letter here."""
    return "".join(
        f"[{plain}{plain.upper()}{_LATIN_VARIANTS}]{_ACCENTS}"
        if re.fullmatch("[a-z]", plain := fold(letter)) and letter in _variants()[plain]
        else f"(?iu:{_spellings(letter)})"
        for letter in word
    )


@cache
def _variants() -> dict[str, str]:
    """For each plain letter, and the apostrophe, the characters that fold to it."""
    variants = {"'": "'’"}
    for letter in filter(str.isalpha, map(chr, chain(range(0x500), range(0x1E00, 0x2000)))):
        variants[fold(letter)] = variants.get(fold(letter), "") + letter
    return variants
