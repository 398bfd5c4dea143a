"""From documents to a file of tokens, a line for each document, that gensim can read again and again."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from semgraph._util import progress
from semgraph.choices import ChainMethod, Method
from semgraph.pipeline.annotation import Annotation
from semgraph.pipeline.annotator import Annotator
from semgraph.pipeline.workers import Workers
from semgraph.records import Record
from semgraph.text.function_words import STOP_WORDS
from semgraph.vectors.sense_space import sense_token

LONGEST_RUN = 10_000  # gensim ignores the tokens of a text after this many

_WORD = re.compile(r"[^\W\d_]{2,}")


def plain_words(text: str) -> list[str]:
    """Lower-case words of two letters or more, with no numbers, punctuation or stop words."""
    return [word for word in _WORD.findall(text.lower()) if word not in STOP_WORDS]


class SenseTokens:
    """A text's senses, or its chains' representatives, as `word#offset#pos`. It takes `Annotator`'s settings."""

    def __init__(self, method: Method, chains: ChainMethod | None, **settings: Any) -> None:
        self._chained = chains is not None
        self._annotator = Annotator(method, chains or "fxlc2", **settings)  # the cheapest chains, if none are wanted
        self._token = lru_cache(None)(partial(sense_token, self._annotator.wordnet))

    def __call__(self, text: str) -> list[str]:
        return self._tokens(self._annotator.analyse(text))

    def of_records(self, records: Iterable[Record], workers: Workers) -> Iterator[tuple[str, list[str]]]:
        analysed = workers.analyse(self._annotator, records, lambda record: record.text)
        return ((record.id, self._tokens(annotation)) for record, annotation in analysed)

    def _tokens(self, annotation: Annotation) -> list[str]:
        senses = annotation.chains.representatives if self._chained else annotation.senses
        return list(map(self._token, senses.tolist()))


@dataclass(frozen=True)
class TokenFile:
    """Each line is a document's id, percent-encoded, and then its tokens, all separated by spaces."""

    path: Path
    documents: int
    tokens: int
    empty: int  # documents that were left out for having no token

    def runs(self) -> Iterator[tuple[int, list[str]]]:
        """The documents' numbers and tokens. A long document comes in several runs."""
        with self.path.open(encoding="utf-8") as file:
            for number, line in enumerate(file):
                tokens = line.split()
                for start in range(1, len(tokens), LONGEST_RUN):
                    yield number, tokens[start : start + LONGEST_RUN]

    def ids(self) -> Iterator[str]:
        with self.path.open(encoding="utf-8") as file:
            yield from (line.partition(" ")[0] for line in file)


def write_tokens(
    records: Iterable[Record], tokens_of: Callable[[str], list[str]], path: Path, workers: Workers | None = None
) -> TokenFile:
    """One pass over the corpus."""
    documents = tokens = empty = 0
    if isinstance(tokens_of, SenseTokens):
        tokenized = tokens_of.of_records(records, workers or Workers())
    else:
        tokenized = ((record.id, tokens_of(record.text)) for record in records)
    with path.open("w", encoding="utf-8") as file, progress.task("Annotating documents") as advance:
        for id, found in tokenized:
            if found:
                print(quote(id), " ".join(found), file=file)
            documents, tokens, empty = documents + bool(found), tokens + len(found), empty + (not found)
            advance(1)
    return TokenFile(path, documents, tokens, empty)


def copying(records: Iterable[Record], path: Path) -> Iterator[Record]:
    """The records, saved as they pass, since a pipe or a generator cannot be read twice."""
    with path.open("w", encoding="utf-8") as file:
        for record in records:
            print(json.dumps([record.id, record.text, record.source]), file=file)
            yield record


def copied(path: Path) -> Iterator[Record]:
    with path.open(encoding="utf-8") as file:
        yield from (Record(*json.loads(line)) for line in file)
