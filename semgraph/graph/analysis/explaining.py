"""Why each word of a document got its sense: the sense graph, stored and solved in Neo4j."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from semgraph._util import progress
from semgraph._util.parallel import in_background
from semgraph.errors import SemgraphError
from semgraph.graph.annotation_versions import annotated_by
from semgraph.graph.annotators import annotator_for
from semgraph.graph.candidates import store_graph
from semgraph.graph.collections import Scope, reannotate_command
from semgraph.graph.connection import Connection, Run
from semgraph.graph.documents import read_document
from semgraph.graph.stored import read_stored
from semgraph.pipeline.annotation import Annotation
from semgraph.records import Document
from semgraph.results import Candidate, Choice, Explanation
from semgraph.senses.lexicon import NO_SENSE
from semgraph.senses.rivals import graph_edges, margins_of
from semgraph.senses.sense_graph import SenseGraph
from semgraph.senses.viterbi import viterbi_path
from semgraph.vectors.grid import COST_UNITS
from semgraph.wordnet import WordNet

MOST_WORDS = 300


def explain(
    connection: Connection, scope: Scope, id: str, sentence: int | None, link: Callable[[dict[str, str | int]], str]
) -> Explanation:
    """Explain one sentence, counted from 1, or the document. Either is cut at MOST_WORDS.

    `link` gives the address of the saved query `sense-path` for its parameters.
    """
    in_background(lambda: connection.resources.encoder.word_pieces)  # they load outside Python's lock
    document = read_document(connection, scope, id)
    collection = str(document.collection)
    annotator = annotator_for(connection, scope.collections[collection])
    annotation = annotator.analyse(document.text)
    graph, sentences = annotation.graph, np.cumsum(annotation.tokens.opens_sentence)
    path = viterbi_path(graph)
    steps = _steps_in(sentences[graph.firsts[path]], sentence, int(sentences.max(initial=0)), id)
    shown = steps[:MOST_WORDS]

    # An edge's cost reaches across a full stop, so the part keeps the winner on each side of it.
    is_inside = (graph.firsts >= graph.firsts[path[shown[0]]]) & (graph.ends <= graph.ends[path[shown[-1]]])
    anchors = path[max(shown[0] - 1, 0) : shown[-1] + 2] if graph.space is not None else path[shown]
    part = np.union1d(np.flatnonzero(is_inside), anchors)
    margins = margins_of(graph, part)
    # Neo4j Browser leaves out the anchors, which have no margin.
    drawn = [margin if inside else None for margin, inside in zip(margins, is_inside[part], strict=True)]
    solve = partial(_solve, connection.wordnet, document, annotation, part, drawn, annotated_by(annotator.settings))
    is_chosen = np.isin(part, connection.writing(solve))

    choices = list(_choices(connection.wordnet, document, annotation, graph[part], margins, is_chosen, is_inside[part]))
    _note_other_senses(document, choices)
    url = link({"collection": collection, "id": id, "start": choices[0].start, "end": choices[-1].end})
    return Explanation(choices, annotator.settings["method"], int(sentences[-1]), len(steps) - len(shown), url)


def _steps_in(sentence_of: np.ndarray, sentence: int | None, sentences: int, id: str) -> np.ndarray:
    """The steps of the path that lie in a sentence, or all of them."""
    if not len(sentence_of):
        raise SemgraphError(
            f"No word of {id!r} has a sense to explain. It has no word that WordNet knows, or is not in English."
        )
    if sentence is None:
        return np.arange(len(sentence_of))
    if not 1 <= sentence <= sentences:
        raise SemgraphError(f"There is no sentence {sentence} in {id!r}. Give a number from 1 to {sentences}.")
    if sentence not in sentence_of:
        raise SemgraphError(f"No word of sentence {sentence} has a sense to explain. Try another sentence.")
    return np.flatnonzero(sentence_of == sentence)


def _solve(
    wordnet: WordNet,
    document: Document,
    annotation: Annotation,
    part: np.ndarray,
    margins: list[float | None],
    version: str,
    run: Run,
) -> list[int]:
    """The nodes that the query chose. A whole graph that is stored already is used as it is."""
    collection, id = str(document.collection), document.id
    stored = read_stored(run, collection, [id], [])
    if not stored or stored[0].text != document.text:
        raise SemgraphError(f"The document {id!r} changed while it was being explained. Run the command again.")
    graph, is_current = annotation.graph[part], stored[0].annotated_by == version
    if stored[0].has_graph and is_current:
        return [row["number"] for row in run("candidates/stored_path", collection=collection, id=id)]
    if stored[0].has_graph:  # it shows how the stored senses were chosen, so it stays
        return viterbi_path(annotation.graph).tolist()
    is_whole = is_current and len(part) == len(annotation.graph)
    numbers = store_graph(run, collection, id, document.text, annotation.tokens, graph, wordnet, is_whole, margins)
    return part[numbers].tolist()


def _note_other_senses(document: Document, choices: list[Choice]) -> None:
    """Say where the stored senses are not those explained, as when an earlier version annotated the document."""
    start, end = choices[0].start, choices[-1].end
    stored = {(each.start, each.end): each.synset for each in document.mentions if start <= each.start < end}
    explained = {(each.start, each.end): each.synset for each in choices if each.synset}
    if places := sorted({place for place, _ in stored.items() ^ explained.items()}):
        words = [f"{document.text[slice(*place)]} ({stored.get(place, 'no sense')})" for place in places]
        progress.note(
            f"These are today's choices. The document was annotated earlier, and is stored with: {', '.join(words)}. "
            f"To store today's, run: {reannotate_command(str(document.collection))}"
        )


def _choices(
    wordnet: WordNet,
    document: Document,
    annotation: Annotation,
    graph: SenseGraph,
    margins: list[float],
    is_chosen: np.ndarray,
    is_inside: np.ndarray,
) -> Iterator[Choice]:
    """For each node on the path, itself and every node that overlaps it."""
    tokens = annotation.tokens
    starts, ends = tokens.starts[graph.firsts].tolist(), tokens.ends[graph.ends - 1].tolist()
    sentences = np.cumsum(tokens.opens_sentence)[graph.firsts].tolist()
    costs = _costs(graph, is_chosen).round(3).tolist()

    def candidate(node: int) -> Candidate:
        sense, word = graph.senses[node], document.text[starts[node] : ends[node]]
        synset = None if sense == NO_SENSE else wordnet.synset(wordnet.sense_synset[sense])
        name, definition = (synset.name, synset.definition) if synset else (None, None)
        return Candidate(word, name, definition, costs[node], margins[node], bool(is_chosen[node]))

    for node in np.flatnonzero(is_chosen & is_inside).tolist():
        rivals = np.flatnonzero((graph.firsts < graph.ends[node]) & (graph.ends > graph.firsts[node])).tolist()
        won, *rest = sorted(map(candidate, rivals), key=lambda rival: (not rival.chosen, rival.margin))
        where = sentences[node], starts[node], ends[node]
        yield Choice(str(document.collection), document.id, *where, won.text, won.synset, [won, *rest])


def _costs(graph: SenseGraph, is_chosen: np.ndarray) -> np.ndarray:
    """Per node, its cost plus that of its edges to chosen nodes."""
    costs = graph.costs / COST_UNITS
    for source, target, cost in graph_edges(graph):
        if is_chosen[target]:
            costs[source] += cost
        if is_chosen[source]:
            costs[target] += cost
    return costs
