"""Give nodes the captions that Neo4j Browser draws, and words the inflections by which saved queries find them."""

from semgraph.browser.captions import caption
from semgraph.graph.connection import Run
from semgraph.graph.migrations.step import Step
from semgraph.wordnet.inflections import Inflections

_PER_BATCH = 10_000


def migrate(step: Step) -> None:
    wordnet = step.connection.wordnet
    inflections = Inflections(wordnet)

    def caption_synsets(run: Run, part: slice) -> None:
        run("migrations/caption_synsets", rows=[[name, caption(name)] for name in wordnet.names[part]])

    def inflect(run: Run, part: slice) -> None:
        rows = [[wordnet.forms[row], forms] for row in range(part.start, part.stop) if (forms := inflections.of(row))]
        run("migrations/set_inflections", rows=rows)

    step.each_slice("Captioning synsets", len(wordnet), caption_synsets, _PER_BATCH)
    step.each_slice("Adding words' inflections", len(wordnet.forms), inflect, _PER_BATCH)
    step.each_document("Captioning documents", _caption_documents)


def _caption_documents(run: Run, collection: str, ids: list[str]) -> None:
    nodes = run("migrations/uncaptioned", collection=collection, ids=ids)
    run("migrations/set_captions", rows=[[node["element"], caption(node["text"])] for node in nodes])
