"""gensim's word2vec and doc2vec with the dissertation's settings, and the files that hold the result."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from semgraph._util import progress
from semgraph._util.extras import needs
from semgraph._util.parallel import core_count
from semgraph._util.wording import counted
from semgraph.errors import SemgraphError
from semgraph.pipeline.corpus import TokenFile

with needs("gensim", "Training"):
    from gensim.models import Doc2Vec, KeyedVectors, Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec
    from gensim.models.doc2vec import TaggedDocument

# Sections 4.1.2 and 4.3.4. What they do not name is gensim's default, five negative samples included.
WORD2VEC = {"sg": 0, "hs": 1, "vector_size": 300, "window": 15, "min_count": 10, "epochs": 5}
DOC2VEC = {"dm": 0, "dbow_words": 1, "sample": 1e-5, "vector_size": 300, "window": 15, "min_count": 5, "epochs": 30}
DOCUMENT_PREFIX = "*dt_"  # gensim's mark for a document's vector among those of words

_REPEATABLE_TOKENS = 5_000_000  # up to here one thread trains, since threads make runs differ


@dataclass(frozen=True)
class _Passes:
    """An iterable that starts again for each epoch."""

    start: Callable[[], Iterator[Any]]

    def __iter__(self) -> Iterator[Any]:
        return self.start()


@dataclass
class _EpochCounter(CallbackAny2Vec):
    advance: Callable[[int], None]

    def on_epoch_end(self, model: Word2Vec) -> None:
        self.advance(1)


def fit_word2vec(corpus: TokenFile, **settings: int) -> Word2Vec:
    """CBOW over the tokens. `settings` are gensim's."""
    return _fit(Word2Vec, WORD2VEC | settings, corpus, _Passes(lambda: (run for _, run in corpus.runs())))


def fit_doc2vec(corpus: TokenFile, **settings: int) -> Doc2Vec:
    """PV-DBOW, with vectors for the tokens too. A document's key is DOCUMENT_PREFIX and its id."""
    keys = list(_distinct(DOCUMENT_PREFIX + id for id in corpus.ids()))
    texts = _Passes(lambda: (TaggedDocument(run, [keys[number]]) for number, run in corpus.runs()))
    return _fit(Doc2Vec, DOC2VEC | settings, corpus, texts)


def save_model(model: Word2Vec, path: Path) -> None:
    """One file: the whole model for `.model`, word2vec binary for `.bin`, and word2vec text otherwise."""
    if path.suffix.lower() == ".model":
        with path.open("wb") as file:  # given a name, gensim would put large arrays in files of their own
            model.save(file)
        return
    parts: list[KeyedVectors] = [model.wv, model.dv] if isinstance(model, Doc2Vec) else [model.wv]
    for part in parts:
        first = part is model.wv
        part.save_word2vec_format(
            str(path),
            binary=path.suffix.lower() == ".bin",
            total_vec=sum(map(len, parts)),
            write_header=first,
            append=not first,
        )


def _fit(model_class: type[Word2Vec], settings: dict[str, Any], corpus: TokenFile, texts: _Passes) -> Any:
    model = model_class(**{"workers": core_count() if corpus.tokens > _REPEATABLE_TOKENS else 1} | settings)
    if corpus.tokens:
        model.build_vocab(texts)
    if len(model.wv) < 2:
        raise SemgraphError(
            f"The corpus is too small to train on. It has {corpus.tokens:,} tokens in {counted(corpus.documents)}, "
            f"and fewer than two occur {model.min_count} times or more. "
            "Give more English text, or lower --min-count."
        )
    with progress.task(
        f"Training {len(model.wv):,} vectors for {counted(model.epochs, 'epoch')}", model.epochs
    ) as advance:
        model.train(texts, total_examples=model.corpus_count, epochs=model.epochs, callbacks=[_EpochCounter(advance)])
    return model


def _distinct(keys: Iterable[str]) -> Iterator[str]:
    """Two files may use one id. Its second document gets `id:2`, which no percent-encoded id can be."""
    seen: Counter[str] = Counter()
    for key in keys:
        seen[key] += 1
        yield key if seen[key] == 1 else f"{key}:{seen[key]}"
