"""A published name tagger marks the names in text that has none marked."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
import torch

from semgraph._util import progress
from semgraph._util.cache import derived_arrays, digest_of
from semgraph._util.parallel import batched
from semgraph.senses.names.classes import NameClass, instances, synset_classes
from semgraph.text.function_words import FUNCTION_WORDS
from semgraph.training.senses.corpora import ANY_CLASS, MISCELLANEOUS, NO_NAME, Labelled, Labeller, Passage
from semgraph.training.senses.fitting import Run
from semgraph.training.senses.teacher import transformers
from semgraph.wordnet import PARTS_OF_SPEECH

# CoNLL-2003's classes, which the tagger must have.
_CONLL = ("O", "PER", "ORG", "LOC", "MISC")
_CLASSES = (NO_NAME, 1 << NameClass.PERSON, 1 << NameClass.ORGANISATION, 1 << NameClass.PLACE, MISCELLANEOUS)
_SURE = 0.7  # a less likely answer teaches nothing
_MOST_WORDS, _WORDS_PER_RUN = 80, 600


def mark_names(passages: list[Passage], tagger: str, labeller: Labeller, run: Run) -> list[Passage]:
    """The passages with the tagger's names in them. Its answers are kept in the cache."""
    asked = [sentence for passage in passages for sentence in passage if _may_have_names(sentence, labeller)]
    if not asked:
        return passages
    sentences = [[word.text for word in sentence] for sentence in asked]
    digests = [digest_of([tagger]), digest_of([" ".join(words) for words in sentences])]
    likely = derived_arrays("marked-names-1", digests, lambda: {"tags": _ask(tagger, sentences, run)})["tags"]
    answers = np.split(np.array(likely, np.float32), np.cumsum([len(words) for words in sentences])[:-1])
    is_people = (synset_classes(labeller.wordnet) == NameClass.PERSON) & ~instances(labeller.wordnet)
    is_people |= labeller.wordnet.pos == PARTS_OF_SPEECH.index("a")
    marked = {
        id(sentence): list(_with_names(sentence, answer, labeller, is_people))
        for sentence, answer in zip(asked, answers, strict=True)
    }
    return [[marked.get(id(sentence), sentence) for sentence in passage] for passage in passages]


def _may_have_names(sentence: list[Labelled], labeller: Labeller) -> bool:
    """The tagger relies on capitals, so it is asked only where some words have them and others do not."""
    capitalised = [
        word
        for at, word in enumerate(sentence)
        if word.text[0].isupper()
        and word.text.lower() not in FUNCTION_WORDS
        and (at or labeller.plain(word.text.lower()).classes != NO_NAME)
    ]
    lower = sum(word.text.islower() for word in sentence)
    return bool(capitalised) and 2 * lower > len(capitalised) and len(sentence) <= _MOST_WORDS


def _ask(tagger: str, sentences: list[list[str]], run: Run) -> np.ndarray:
    """Per word, the probability of each class, as a beginning and as a continuation: shape (words, 5, 2)."""
    tokenizer = transformers().AutoTokenizer.from_pretrained(tagger)
    model = transformers().AutoModelForTokenClassification.from_pretrained(tagger, attn_implementation="eager")
    model.to(run.device, run.precision).eval()
    labels = [model.config.id2label[number] for number in range(model.config.num_labels)]
    classes, continues = [_CONLL.index(label.split("-")[-1]) for label in labels], [label[0] == "I" for label in labels]
    starts = np.cumsum([0, *map(len, sentences)])
    likely = np.zeros((starts[-1], len(_CONLL), 2), np.float16)
    encoded = tokenizer(sentences, is_split_into_words=True, truncation=True)
    by_length = sorted(range(len(sentences)), key=lambda row: len(encoded.input_ids[row]))
    with torch.inference_mode(), progress.task("Marking names", len(sentences)) as advance:
        for length, group in groupby(by_length, key=lambda row: len(encoded.input_ids[row])):
            for rows in batched(group, max(1, _WORDS_PER_RUN // length)):
                logits = model(torch.tensor([encoded.input_ids[row] for row in rows], device=run.device)).logits
                for row, tags in zip(rows, logits.float().softmax(2).cpu().numpy(), strict=True):
                    words, first_pieces = np.unique(encoded.word_ids(row)[1:-1], return_index=True)
                    places = (starts[row] + words.astype(int))[:, None]
                    likely[places, classes, np.array(continues, int)] = tags[first_pieces + 1]
                advance(len(rows))
    return likely


def _with_names(
    sentence: list[Labelled], likely: np.ndarray, labeller: Labeller, is_people: np.ndarray
) -> Iterator[Labelled]:
    by_class = likely.sum(axis=2)
    best, sureness = by_class.argmax(axis=1).tolist(), by_class.max(axis=1).tolist()
    continues = (likely[:, 1:, 1].sum(axis=1) > likely[:, 1:, 0].sum(axis=1)).tolist()
    at = 0
    while at < len(sentence):
        end = at + 1
        while best[at] and end < len(sentence) and best[end] and continues[end]:
            end += 1
        words, means = sentence[at:end], by_class[at:end].mean(axis=0) if end > at + 1 else by_class[at]
        if not best[at]:
            is_sure = sureness[at] > _SURE and not (words[0].text.islower() and words[0].classes == ANY_CLASS)
            yield words[0]._replace(classes=NO_NAME if is_sure else ANY_CLASS)
        elif means.max() < _SURE or not words[0].text[0].isalnum():
            yield from (word._replace(classes=ANY_CLASS) for word in words)
        else:
            text = "".join(word.text if word.is_glued else f" {word.text}" for word in words).strip()
            classes, wordnet = _CLASSES[means.argmax()], labeller.wordnet
            first = text.replace("-", " ").split()[0]
            proper = [sense for sense in labeller.senses_of(first) if wordnet.sense_is_proper[sense]]
            if classes == MISCELLANEOUS and is_people[wordnet.sense_synset[proper]].any():  # French, Muslims
                yield from (word._replace(classes=NO_NAME if len(words) == 1 else ANY_CLASS) for word in words)
            else:
                yield Labelled(text, classes=classes, is_glued=words[0].is_glued)
        at = end
