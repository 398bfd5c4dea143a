"""A question from start to finish: rank passages, weigh the best again, and say why each is there."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from neo4j import Record

from semgraph._util.wording import listed
from semgraph.graph.connection import InconsistentRead, Run
from semgraph.graph.retrieval.late_vectors import encodes_late
from semgraph.graph.retrieval.questions import Question, SenseMatch
from semgraph.graph.retrieval.rankings import Ranking, Rankings, fuse, rank
from semgraph.graph.retrieval.required_terms import RequiredTerms
from semgraph.graph.search.matching import Corpus
from semgraph.graph.search.word_index import DocumentKey
from semgraph.results import Match, Passage, RetrievedPassages
from semgraph.text.function_words import FUNCTION_WORDS

# Up to these limits, a shorter list is the start of a longer one: the first with no required term, else the second.
_DEPTH = 50  # of each ranking. On SciFact's training questions 100 is no better, and the vector index takes longer.
_SHORTLIST = 20  # the passages that are weighed again
_DEEPER = 5
# The first two were tuned on SciFact's training questions, and the senses' was not. The rankings' weights add up to 1.
_DOCUMENT_VECTOR, _FEEDBACK, _SENSES = 0.8, 0.4, 0.1
_BEST_SCORE = 1 + _DOCUMENT_VECTOR + _FEEDBACK + _SENSES
_LEADERS = 3
_SHORT_DOCUMENT = 10  # passages
_MOST_WORDS_NAMED, _MOST_SENSES_NAMED = 8, 3


def retrieve(corpus: Corpus, question: Question, must: Sequence[str], limit: int) -> RetrievedPassages:
    """If a writer changes a passage between the steps, they all run again, on a corpus that has fetched nothing."""
    return corpus.connection.reading_quickly(partial(_retrieve, corpus, question, must, limit))


def _retrieve(corpus: Corpus, question: Question, must: Sequence[str], limit: int, run: Run) -> RetrievedPassages:
    required = RequiredTerms(run, replace(corpus), must) if must else None
    ranked = list(_ranked(run, corpus, question, required, limit).items())[: max(limit, _SHORTLIST)]
    rows = run(
        "retrieval/read_passages",
        places=[list(place) for place, _ in ranked],
        vector=question.vector,
        allowed=required and required.passages,
        shortlist=_SHORTLIST,
        encoded=[name for name, each in corpus.scope.collections.items() if not encodes_late(each)],
    )
    question.concepts.result()  # its errors are raised even if there is no passage
    is_read = {row["place"] for row in rows if _is_whole(row)}
    if len(is_read) < len(rows) or any(place.passage and at not in is_read for at, (place, _) in enumerate(ranked)):
        raise InconsistentRead
    senses = [question.senses_in(_words_by_key(row)) for row in rows]
    scores = np.array([ranked[row["place"]][1] for row in rows])
    if shortlist := [at for at, row in enumerate(rows) if row["vector"]]:
        scores[shortlist] += _bonuses(question, [(rows[at], senses[at]) for at in shortlist], scores[shortlist])
    scored = sorted(
        zip((scores / _BEST_SCORE).round(4).tolist(), rows, senses, strict=True),
        key=lambda item: (-item[0], item[1]["collection"], item[1]["id"], item[1]["start"]),
    )
    passages = [_passage(question, required, *item) for item in scored[:limit]]
    return RetrievedPassages(passages, [each.term for each in required.terms] if required else [])


def _is_whole(row: Record) -> bool:
    return row["text"] is not None and not any(None in sense.values() for sense in row["senses"])


def _words_by_key(row: Record) -> dict[str, str]:
    text, offset = row["text"], row["start"]
    return {
        each["key"]: " ".join(text[each["start"] - offset : each["end"] - offset].split()) for each in row["senses"]
    }


def _ranked(run: Run, corpus: Corpus, question: Question, required: RequiredTerms | None, limit: int) -> Ranking:
    """At least `limit` passages, unless the scope has fewer that hold the required terms."""
    depth = max(_DEPTH, limit)
    if required is None:
        return fuse(rank(corpus.connection, run, corpus.scope, question, depth), depth)
    while True:
        rankings = rank(corpus.connection, run, required.scope, question, depth)
        kept = Rankings(*map(required.keep, rankings))
        if len(kept.passages_by_vector) >= max(limit, _SHORTLIST) or len(rankings.passages_by_vector) < depth:
            return fuse(kept, depth)
        depth *= _DEEPER


def _bonuses(question: Question, shortlist: list[tuple[Record, list[SenseMatch]]], scores: np.ndarray) -> np.ndarray:
    """What each passage gains by its senses, and by its document's nearness to the question and to the best documents.

    The last is pseudo-relevance feedback. A short document's nearness goes to its best passage alone, which keeps the
    list varied. The longer the document, the more of it goes to the others too.
    """
    vectors = np.array([row["vector"] for row, _ in shortlist], np.float32)
    documents = [(row["collection"], row["id"]) for row, _ in shortlist]
    is_best = np.array([documents.index(document) == at for at, document in enumerate(documents)])
    leaders = np.flatnonzero(is_best)[:_LEADERS]
    feedback = scores[leaders] @ vectors[leaders] / max(scores[leaders].sum(), 1e-6)
    nearness = _DOCUMENT_VECTOR * (vectors @ question.vector).clip(0, 1) + _FEEDBACK * (vectors @ feedback).clip(0, 1)
    shares = [max(0, 1 - _SHORT_DOCUMENT / max(row["passages"], 1)) for row, _ in shortlist]
    senses = [sum(match.concept.weight / (1 + match.steps) for match in matches) for _, matches in shortlist]
    return np.where(is_best, 1, shares) * nearness + _SENSES * np.array(senses)


def _passage(
    question: Question, required: RequiredTerms | None, score: float, row: Record, senses: list[SenseMatch]
) -> Passage:
    matches = required.matches(DocumentKey(row["collection"], row["id"]), row["start"]) if required else []
    fields = {name: row[name] for name in ("collection", "id", "start", "end", "text", "title", "label")}
    return Passage(**fields, score=score, why=_why(question, row, senses, matches))


def _why(question: Question, row: Record, senses: list[SenseMatch], required: list[Match]) -> str:
    words = question.words_in(row["text"])
    reasons = [f"has {_quoted(words)}"] if words else []
    if in_title := [word for word in question.words_in(row["title"] or "") if word not in words]:
        reasons.append(f"its title has {_quoted(in_title)}")
    unlike = [
        match
        for match in senses
        if match.lemma not in FUNCTION_WORDS
        and match.word.casefold() != match.concept.word.casefold()
        and not question.words_in(match.word)
    ]
    reasons += map(_relation, sorted(unlike, key=lambda match: -match.concept.weight)[:_MOST_SENSES_NAMED])
    reasons.append(f"its vector has a cosine of {row['cosine']:.2f} to the question's")
    return "; ".join([*reasons, *(f"required: {match.why}" for match in required)])


def _relation(match: SenseMatch) -> str:
    same_sense = "another form of" if match.lemma == match.concept.lemma else "another word for"
    return f'"{match.word}" is {"a kind of" if match.steps else same_sense} "{match.concept.word}"'


def _quoted(words: list[str]) -> str:
    return listed([f'"{word}"' for word in words], _MOST_WORDS_NAMED)
