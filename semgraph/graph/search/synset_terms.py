"""Terms that name a synset, and mean exactly it and its kinds."""

from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import repeat

import numpy as np

from semgraph.graph.search.matching import Corpus, ResolvedTerm
from semgraph.graph.search.tagged_texts import TaggedText
from semgraph.graph.search.word_index import DocumentKey
from semgraph.records import head_word, lemma_of
from semgraph.results import Match, Term
from semgraph.wordnet import WordNet
from semgraph.wordnet.database import UPWARD, names_a_synset
from semgraph.wordnet.new_words import new_words_of


def resolve_synset(corpus: Corpus, given: str, reference: str, taken_out: Sequence[str] = ()) -> ResolvedTerm:
    """`taken_out` are kinds that do not count, each a synset or a word in all its senses."""
    connection, wordnet, thresholds = corpus.connection, corpus.connection.wordnet, corpus.thresholds
    synset = wordnet.find(reference)
    roots = [synset, *(wordnet.derived(synset) if corpus.related else ())]
    tops = [top for name in taken_out for top in _synsets_of(name, wordnet)]
    left_out = wordnet.hyponym_closure(*tops).tolist() if tops else []
    broad = connection.properties["broad_concepts"]
    ids, left_out_ids = [wordnet.ids[root] for root in roots], [wordnet.ids[kind] for kind in left_out]

    scores: dict[DocumentKey, float] = {}
    denied: dict[DocumentKey, float] = {}
    for name, threshold in thresholds.items():
        if len(ids) == 1 and ids[0] in broad and not left_out and corpus.min_confidence is None:
            (row,) = connection.read("search/broad_scores", slot=broad.index(ids[0]), collection=name)
            (denying,) = connection.read("search/broad_denials", slot=broad.index(ids[0]), collection=name)
        else:
            (row,) = connection.read(
                "search/synset_scores", roots=ids, left_out=left_out_ids, collection=name, threshold=threshold
            )
            denying = row
        scores.update(zip(map(DocumentKey, repeat(name), row["ids"]), row["scores"], strict=False))
        denied.update(zip(map(DocumentKey, repeat(name), denying["denying"]), denying["shares"], strict=False))

    path_from = cache(partial(path_up, tops=roots, wordnet=wordnet))
    concept = plain_name(synset, wordnet, reference)

    def locate(document: TaggedText) -> Iterator[Match]:
        kinds = _kinds(tuple(roots), tuple(tops), wordnet)
        for mention in document.mentions:
            if kinds[mention.synset] and mention.confidence >= thresholds[document.key.collection]:
                path = path_from(mention.synset)
                why = explain_path(mention.word, path, synset, concept, wordnet)
                if mention.is_name and path[-1] == synset:
                    why = explain_name(document.text[mention.start : mention.end], path, concept, wordnet)
                names = [wordnet.names[step] for step in (path if path[-1] == synset else [*path, synset])]
                yield document.match(mention.start, mention.end, why, names, mention.confidence)

    term = Term(given, wordnet.names[synset], kind="synset", documents=corpus.count(scores))
    return ResolvedTerm(term, scores, locate, connection.resources.sense_vectors[synset], denied)


@lru_cache(maxsize=32)
def _kinds(roots: tuple[int, ...], taken_out: tuple[int, ...], wordnet: WordNet) -> bytes:
    """Per synset, 1 if it is at or below one of the roots, and not of those taken out."""
    is_kind = np.zeros(len(wordnet), bool)
    is_kind[wordnet.hyponym_closure(*roots)] = True
    is_kind[wordnet.hyponym_closure(*taken_out)] = False
    return is_kind.tobytes()


def path_up(synset: int, tops: Container[int], wordnet: WordNet) -> list[int]:
    """The shortest way by hypernyms to one of `tops`, both ends included. Ties go by name. Empty if there is none."""
    paths = [[synset]]
    while paths:
        if arrived := [path for path in paths if path[-1] in tops]:
            return min(arrived, key=lambda path: [wordnet.names[step] for step in path])
        paths = [[*path, above] for path in paths for above in wordnet.related(path[-1], UPWARD) if above not in path]
    return []


def explain_path(word: str, path: list[int], concept: int | None, name: str, wordnet: WordNet) -> str:
    """Why a word counts for a concept called `name`. A path that ends elsewhere ends at one of its derived forms."""
    if path[-1] != concept:
        form = plain_name(path[-1], wordnet)
        if len(path) == 1:
            return f'"{word}" {_kinship(word, name, wordnet)}'
        return f'"{word}" is a kind of "{form}", which {_kinship(form, name, wordnet)}'
    if len(path) > 1:
        is_instance = path[1] in wordnet.related(path[0], ["INSTANCE_HYPERNYM"])
        return f'"{word}" is {"an example" if is_instance else "a kind"} of {name}'
    if word == name.lower():
        return f'"{word}" here means: {wordnet.synset(path[0]).definition}'
    if not wordnet.senses_of_word(word) and not any(new.is_synonym for new in new_words_of(wordnet).of_word(word)):
        return f'"{word}" is read as a kind of {name}'
    return f'"{word}" is another word for "{name}"'


@lru_cache(maxsize=1024)
def _kinship(form: str, name: str, wordnet: WordNet) -> str:
    """Synsets are derived whole, so a form may come from a synonym, as the verb `wait` does for a delay."""
    senses = [wordnet.senses_of_word(word) for word in (form, name)]
    pairs = wordnet.word_edges[:, ::2]
    if form[:3].lower() == name[:3].lower() or (np.isin(pairs, senses[0]) & np.isin(pairs, senses[1])[:, ::-1]).any():
        return f'belongs to the same word family as "{name}"'
    return f'is related to "{name}" through a synonym'


def explain_name(written: str, path: list[int], concept: str, wordnet: WordNet) -> str:
    """Why a name counts for a concept, given the path up from its kind."""
    written, kind = " ".join(written.split()), plain_name(path[0], wordnet)
    if not kind.islower():  # WordNet's own entry
        return f'"{written}" is a name for {kind}' + (f", an example of {concept}" if len(path) > 1 else "")
    article = "an" if kind[0] in "aeio" else "a"
    return f'"{written}" is the name of {article} {kind}' + ("" if kind == concept else f", a kind of {concept}")


def plain_name(synset: int, wordnet: WordNet, *known: str) -> str:
    """The synset's first word, which may be a rare one, unless a text or a term that is `known` uses another."""
    lemmas = [lemma.replace("_", " ") for lemma in wordnet.lemmas[synset].split()]
    senses = (sense for each in known for sense in wordnet.senses_of_word(_word_in(each)))
    used = next((lemma_of(wordnet.keys[sense]) for sense in senses if wordnet.sense_synset[sense] == synset), "")
    return next((lemma for lemma in lemmas if lemma.lower() == used), lemmas[0])


def _word_in(term: str) -> str:
    word = term.partition(" -")[0]
    return head_word(word) if names_a_synset(word) else word


def _synsets_of(name: str, wordnet: WordNet) -> list[int]:
    if names_a_synset(name):
        return [wordnet.find(name)]
    return wordnet.sense_synset[wordnet.senses_of_word(name)].tolist()
