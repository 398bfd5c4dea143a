"""The pipeline from text to senses and chains. It needs no server."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from semgraph._util.files import user_path
from semgraph.chains.builder import CHAINS_VERSION, ChainBuilder, Linker
from semgraph.chains.flexible import fllc2
from semgraph.choices import (
    ANNOTATOR_ARGUMENTS,
    DEFAULT_CHAINS,
    DEFAULT_METHOD,
    FITTED_METHODS,
    METHODS,
    ChainMethod,
    Method,
    chunk_size,
    one_of,
)
from semgraph.errors import UsageError
from semgraph.loaders.corrections import read_corrections
from semgraph.loaders.documents import Fields
from semgraph.loaders.documents.data_frames import is_frame, numbered_records
from semgraph.pipeline.annotation import Annotation
from semgraph.pipeline.contests import Contests
from semgraph.pipeline.passages import Passages
from semgraph.pipeline.unknown_words import unknown_words
from semgraph.pipeline.workers import open_workers
from semgraph.records import PYTHON_SOURCE, Document, RankedMention, Record
from semgraph.senses.lexicon import NO_SENSE, lexicon_of
from semgraph.senses.neural.model import check_resources, model_file, model_version
from semgraph.senses.neural.tagging import Tagging
from semgraph.senses.pins import Corrections, apply_pins
from semgraph.senses.sense_graph import SenseGraph
from semgraph.senses.tagger import TAGGER_VERSION, make_tagger
from semgraph.senses.viterbi import viterbi_path
from semgraph.text.function_words import STOP_WORDS
from semgraph.text.language import english_part
from semgraph.text.negation import denied_spans
from semgraph.text.normalising import normaliser_of
from semgraph.text.outline import Outline
from semgraph.text.tokens import TOKENISER_VERSION, Tokens, tokenize, tokenize_all
from semgraph.vectors.metrics import unit
from semgraph.vectors.resources import Resources, default_resources
from semgraph.vectors.sense_space import file_space

_LOADING = threading.Lock()


@dataclass(frozen=True)
class Engine:
    """What finds MSSA-D's path and FLLC II's chains. A store hands in its queries.

    Attributes:
        find_path: Gives the nodes on the cheapest path through a sense graph. By default Viterbi's algorithm.
        link: Gives FLLC II's chains for a sequence of senses.
    """

    find_path: Callable[[SenseGraph], np.ndarray] = viterbi_path
    link: Linker = fllc2


class _Tokenised(NamedTuple):
    text: str
    written: Tokens
    english: Tokens | None  # the same, but for foreign sentences
    tokens: Tokens  # as the tagger reads them


class Annotator:
    """Gives words their senses and links them into chains. It needs no server, and several threads may share one.

    Args:
        method: How senses are chosen.
        chains: How lexical chains are built.
        chain_size: The senses in each chunk, for the chain methods of fixed size.
        vectors: A word2vec, GloVe or gensim file, for `mssa`, `mssa-d` and the choice of chains' representatives.
        corrections: A file or a mapping that pins words and phrases to a synset, or to None.
        engine: What runs `mssa-d` and `fllc2`, if not this process.
        resources: The wordnet and the encoder, if not WordNet 3.0 and MiniLM.

    Example:
        annotator = semgraph.Annotator(corrections={"mouse": "mouse.n.04"})
        print(annotator.annotate("The mouse froze.").mentions[0].synset)
    """

    def __init__(
        self,
        method: Method = DEFAULT_METHOD,
        chains: ChainMethod = DEFAULT_CHAINS,
        *,
        chain_size: int | None = None,
        vectors: str | Path | None = None,
        corrections: str | Path | Mapping[str, str | None] | None = None,
        engine: Engine | None = None,
        resources: Resources | None = None,
    ) -> None:
        one_of(METHODS, method, "method")
        chain_size = chunk_size(chains, chain_size)
        entries = read_corrections(corrections) if isinstance(corrections, str | Path) else corrections or {}
        self._engine = engine or Engine()
        with _LOADING:
            self.resources = resources or default_resources()
            if method in FITTED_METHODS:
                check_resources(method, self.resources)
            self.wordnet = self.resources.wordnet
            self.lexicon = lexicon_of(self.wordnet)
            self.corrections = Corrections(entries, self.lexicon)
            self.space = self.resources.space if vectors is None else file_space(vectors, self.wordnet, STOP_WORDS)
            self.tagger = make_tagger(method, self.resources, self.space)
        self._build_chains = ChainBuilder(chains, chain_size, self.resources, self.space, self._engine.link)
        self.settings: dict[str, Any] = {
            "method": method,
            "chains": chains,
            "chain_size": chain_size,
            "vectors": None if vectors is None else str(user_path(vectors).resolve()),
            "vectors_digest": self.space.digest,
            "corrections": self.corrections.entries,
        } | versions(method)

    def annotate(self, text: str | Record, *, rivals: bool = False) -> Document:
        """Annotate one text.

        Args:
            text: The text, or a `Record` whose id and fields the result keeps.
            rivals: Make each mention a `RankedMention`, which has its rivals and their probabilities.

        Returns:
            Its mentions and all its chains, those of one member too. They become objects when first read.

        Example:
            for mention in semgraph.Annotator().annotate("We moored the boat at the bank.").mentions:
                print(mention.text, mention.synset, mention.confidence)
        """
        record = text if isinstance(text, Record) else Record("text", text, PYTHON_SOURCE)
        annotation = self.analyse(record.text)
        document = annotation.to_document(record, self.wordnet)
        if not rivals:
            return document
        return replace(document, mentions=[*Contests(record.text, annotation, self.wordnet).mentions])

    def annotate_tokens(self, tokens: Iterable[str]) -> list[RankedMention | None]:
        """Give a sense to each of your own tokens, read as one text.

        A token of several words, such as `interest rate` or `interest_rate`, gets a sense of the whole if WordNet has
        one, and otherwise that of its longest mention.

        Args:
            tokens: The words and punctuation, in order.

        Returns:
            For each token its mention, or None. A phrase's tokens share one. Offsets point into `" ".join(tokens)`.

        Example:
            tokens = ["We", "moored", "at", "the", "bank", "."]
            for token, mention in zip(tokens, semgraph.Annotator().annotate_tokens(tokens)):
                print(token, mention and mention.synset)
        """
        words = list(tokens)
        if isinstance(tokens, str) or not all(isinstance(word, str) for word in words):
            raise UsageError("annotate_tokens takes a list of str. For a whole text, call annotate.")
        text = " ".join(words)
        contests = Contests(text, self.analyse(text.replace("_", " ")), self.wordnet)
        starts = accumulate((len(word) + 1 for word in words), initial=0)
        return [contests.of_token(start, start + len(word)) for word, start in zip(words, starts, strict=False)]

    def disambiguate(self, text: str, start: int, end: int) -> RankedMention | None:
        """Choose among the senses of one span, even where `annotate` would give it none, or make it part of a phrase.

        Args:
            text: The span with its context.
            start: Where the span starts, in code points.
            end: Where it ends.

        Returns:
            Its best sense and the rivals, with probabilities that add up to 1. None if the method has no candidate for
            just those words: WordNet lacks them, or they are a name that it lacks.

        Example:
            mention = semgraph.Annotator().disambiguate("We moored the boat at the bank.", 26, 30)
            print(mention.synset, [(rival.synset, rival.probability) for rival in mention.rivals[:3]])
        """
        annotation = self.analyse(text)
        if not 0 <= start < end <= len(text):
            raise UsageError(f"{start} to {end} is no span of a text of {len(text)} characters. Check the offsets.")
        return Contests(text, annotation, self.wordnet).of_span(start, end)

    def annotate_many(
        self,
        texts: Iterable[str | Record],
        scheduler: str | None = None,
        *,
        text_field: str | None = None,
        id_field: str | None = None,
    ) -> Iterator[Document]:
        """Annotate a stream of texts, on every core or on a Dask cluster.

        Args:
            texts: The texts, records, or a pandas DataFrame or Series. Texts with no id get 1, 2 and so on.
            scheduler: The address of a Dask scheduler, on whose workers to annotate.
            text_field: The column of a DataFrame with the text, if it is not `text`.
            id_field: The column with the id, if it is not `id`. Without one, an index of its own gives the ids.

        Returns:
            The documents, in the same order.

        Example:
            for document in semgraph.Annotator().annotate_many(["A heron fished.", "Prices rose."]):
                print(document.id, [mention.synset for mention in document.mentions])
        """
        if isinstance(texts, str):
            raise UsageError("annotate_many takes several texts. For one, call annotate.")
        if is_frame(texts):
            texts = numbered_records(texts, Fields(text_field, id_field))
        failures: list[Exception] = []

        def records() -> Iterator[Record]:
            try:
                yield from (_as_record(text, number) for number, text in enumerate(texts, 1))
            except Exception as error:  # it waits until the texts before it, which were read ahead, have their answers
                failures.append(error)

        # Another process can build only a plain annotator.
        is_plain = type(self) is Annotator and self._engine == Engine() and self.resources is default_resources()
        with open_workers(scheduler, processes=is_plain) as workers:
            yield from workers.annotate(self, records())
        if failures:
            raise failures[0]

    @staticmethod
    def rebuild(settings: Mapping[str, Any]) -> "Annotator":
        """Build an annotator again from its settings, as a worker process does.

        Args:
            settings: The `settings` of an annotator.

        Returns:
            An annotator that gives the same results.

        Example:
            twin = semgraph.Annotator.rebuild(semgraph.Annotator("first").settings)
        """
        return Annotator(**{name: settings[name] for name in ANNOTATOR_ARGUMENTS})

    def analyse(self, text: str) -> Annotation:
        """Annotate one text, and make no object for each word.

        Args:
            text: The text.

        Returns:
            What `annotate` finds, as arrays.

        Example:
            print(semgraph.Annotator().analyse("We moored the boat at the bank.").starts)
        """
        return self.analyse_batch([text])[0]

    def analyse_batch(self, texts: Sequence[str]) -> list[Annotation]:
        """Analyse several texts in one pass of the encoder, which is faster for short ones.

        Args:
            texts: The texts, up to a few hundred short ones. For a stream, call `annotate_many`.

        Returns:
            For each text, exactly what `analyse` gives.

        Example:
            print([len(found.senses) for found in semgraph.Annotator().analyse_batch(["Prices rose.", "It rained."])])
        """
        if isinstance(texts, str):
            raise UsageError("analyse_batch takes several texts. For one, call analyse.")
        texts = list(texts)
        for text in texts:
            if not isinstance(text, str):
                raise UsageError(f"A text must be a str, not {type(text).__name__}. For several, call annotate_many.")
        tokenised = list(map(self._normalise, texts, tokenize_all(texts)))
        return list(map(self._finish, tokenised, self.tagger.tag_all([each.tokens for each in tokenised])))

    def _normalise(self, text: str, written: Tokens) -> _Tokenised:
        english = english_part(text, written, self.wordnet)
        tokens = tokenize("") if english is None else english
        if self.settings["method"] in FITTED_METHODS:
            corrected = (at for pin in self.corrections.pins(tokens) for at in range(pin.first, pin.end))
            tokens = normaliser_of(self.resources).normalise(text, tokens, kept=corrected)
        return _Tokenised(text, written, english, tokens)

    def _finish(self, tokenised: _Tokenised, tagging: Tagging) -> Annotation:
        text, written, english, tokens = tokenised
        windows = tagging.windows if english is written else None  # passages need the foreign sentences read too
        pins = list(self.corrections.pins(tokens))
        graph = apply_pins(tagging.graph, pins, len(tokens))
        path = viterbi_path(graph) if graph.space is None else self._engine.find_path(graph)
        chosen = graph[path[graph.senses[path] != NO_SENSE]]
        return Annotation(
            starts=tokens.starts[chosen.firsts],
            ends=tokens.ends[chosen.ends - 1],
            senses=chosen.senses,
            synsets=self.wordnet.sense_synset[chosen.senses],
            confidences=chosen.confidences,
            chains=self._build_chains(chosen.senses, tokens.opens_sentence.cumsum()[chosen.firsts]),
            names=tagging.names.corrected(pins, tokens, self.wordnet),
            outline=Outline(written.starts[written.opens_sentence], denied_spans(tokens, self.wordnet)),
            summary=None if tagging.summary is None else unit(tagging.summary),
            english=english is not None,
            tokens=tokens,
            graph=graph,
            method=self.settings["method"],
            passages=None if windows is None else Passages.of(text, tokens, windows.firsts.tolist(), windows.vectors),
            unknown_words=unknown_words(tokens, self.lexicon, self.settings["method"] in FITTED_METHODS),
        )


def versions(method: str) -> dict[str, Any]:
    """The settings that come with a release, and that nobody chooses."""
    return {
        "model": model_version(model_file(method)) if method in FITTED_METHODS else None,
        "tagger_version": TAGGER_VERSION,
        "tokeniser_version": TOKENISER_VERSION,
        "chains_version": CHAINS_VERSION,
    }


def _as_record(text: str | Record, number: int) -> Record:
    if not isinstance(text, str | Record):
        raise UsageError(f"Text {number} is a {type(text).__name__}. Give each text as a str, and a missing one as ''.")
    return text if isinstance(text, Record) else Record(str(number), text, PYTHON_SOURCE)
