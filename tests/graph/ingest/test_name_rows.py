"""The keys of the names that the default model finds."""

from semgraph.graph.ingest.name_rows import name_edges
from semgraph.text.outline import word_starts


def test_a_short_form_from_the_new_words_has_its_entrys_key(annotator, wordnet):
    for text in ("We flew to NYC.", "She lives in New York City."):
        edges = name_edges("a", text, annotator.analyse(text), word_starts(text), wordnet)
        assert [edge.key for edge in edges] == ["new york"]
