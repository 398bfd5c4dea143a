"""All the text that a model learns from, and how often it sees each part."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from semgraph._util.parallel import batched
from semgraph.loaders.all_words import Text, read_all_words
from semgraph.loaders.spans import read_spans
from semgraph.training.senses.augmentation import infer_kinds
from semgraph.training.senses.corpora import Corpus, Labelled, Labeller, Passage, is_fully_tagged, read_prose

_SENTENCES_PER_PASSAGE = 200
_NAMED_WORDS, _NAMED_WORDS_PER_DOCUMENT = 150_000, 150  # from each file of prose, for the name tagger to mark
# Epochs of each source beside SemCor's one: when learning from labels alone, and with a teacher.
_EPOCHS = {
    "semcor": (1, 1),
    "verbs": (0.5, 1),
    "tagged": (0.5, 1),
    "named prose": (0.4, 1),
    "prose": (0, 0.7),
    "tagged definitions": (0.6, 1),
    "examples": (0.7, 1.4),
    "definitions": (0.25, 0.6),
    "names": (1.25, 1.5),
}


@dataclass(frozen=True)
class Sources:
    semcor: list[Text]
    tagged: list[Path]
    definitions: list[Path]
    names: list[Path]
    prose: list[Path]
    synsets: list[int]  # those whose glosses are used
    mark_names: Callable[[list[Passage]], list[Passage]]


def read_corpora(sources: Sources, labeller: Labeller, epochs: float, is_taught: bool, seed: int) -> list[Corpus]:
    def corpus(source: str, passages: Iterable[Passage], **traits: bool) -> Corpus:
        from_labels, with_teacher = _EPOCHS[source]
        share = with_teacher if is_taught else from_labels
        return Corpus(list(passages) if share else [], epochs * share, **traits)

    def alone(source: str, sentences: Iterable[list[Labelled]], has_prior: bool = True) -> Corpus:
        passages = map(list, batched(sentences, _SENTENCES_PER_PASSAGE))
        return corpus(source, passages, is_running_text=False, has_prior=has_prior)

    def with_names(source: str, passages: Iterable[Passage]) -> Corpus:
        return corpus(source, (infer_kinds(passage, labeller) for passage in sources.mark_names(list(passages))))

    full = (infer_kinds(labeller.semcor(text), labeller) for text in sources.semcor if is_fully_tagged(text))
    verbs = (labeller.semcor(text) for text in sources.semcor if not is_fully_tagged(text))
    tagged = (text for file in sources.tagged for text in read_all_words(file))
    parts = (list(part) for text in tagged for part in batched(text, _SENTENCES_PER_PASSAGE))
    prose = [list(read_prose(file)) for file in sources.prose]
    named = (text for documents in prose for text in _rich_in_names(documents, Random(seed)))
    definitions = (text[:1] for file in sources.definitions for text in read_all_words(file))
    return [
        corpus("semcor", full, is_counted=True, marks_phrases=True, tags_all_nouns=True),
        corpus("verbs", verbs, is_counted=True, marks_phrases=True),
        with_names("tagged", map(labeller.partly_tagged, parts)),
        with_names("named prose", map(labeller.untagged, named)),
        corpus("prose", (labeller.untagged("\n\n".join(document)) for documents in prose for document in documents)),
        alone("tagged definitions", (sentence for text in definitions for sentence in labeller.partly_tagged(text))),
        alone("examples", labeller.examples(sources.synsets), has_prior=False),
        alone("definitions", labeller.definitions(sources.synsets, Random(seed)), has_prior=False),
        *(alone("names", map(labeller.spanned, read_spans(file))) for file in sources.names),
    ]


def _rich_in_names(documents: list[list[str]], random: Random) -> Iterable[str]:
    """The openings of some documents in which many words have a capital."""
    words = _NAMED_WORDS
    for paragraphs in random.sample(documents, len(documents)):
        taken: list[str] = []
        for chunks in map(str.split, paragraphs):
            if len(chunks) < _NAMED_WORDS_PER_DOCUMENT and len(taken) < _NAMED_WORDS_PER_DOCUMENT // 2:
                taken += chunks
        if words > 0 and sum(chunk.istitle() for chunk in taken) > 0.1 * len(taken):
            yield " ".join(taken)
            words -= len(taken)
