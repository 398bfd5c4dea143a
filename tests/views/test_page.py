from dataclasses import replace

import pytest
from lxml import html
from tiny import TINY

import semgraph
from semgraph.errors import SemgraphError
from semgraph.results import Hits, Results
from semgraph.views import page

MARKUP = '<img src="x" onerror=alert(1)></style><script>alert(1)</script> &amp; $x$'


@pytest.fixture(scope="module")
def annotate():
    return semgraph.Annotator("first", resources=TINY).annotate


@pytest.mark.downloads
def test_markup_stays_text_in_the_page_and_in_jupyter(annotate):
    text = f"A terrier {MARKUP} met a poodle."
    document = replace(annotate(text), id=MARKUP, title=MARKUP, label=MARKUP, meta={MARKUP: MARKUP})
    for source in page.page(document, TINY.wordnet), document._repr_html_():
        tree = html.fromstring(source)
        assert not tree.xpath("//img | //script | //@onerror")
        assert tree.xpath("string(//article)") == text
        assert tree.xpath("string(//h1)") == MARKUP
    table = html.fromstring(Results([{MARKUP: [MARKUP]}])._repr_html_())
    assert table.xpath("//th/text() | //td/text()") == [MARKUP, MARKUP]


def test_a_huge_document_and_many_results_are_cut_and_say_so(annotate):
    tree = html.fromstring(page.page(annotate("The terrier met a poodle. " * 4000), TINY.wordnet))
    assert len(tree.xpath("string(//article)")) <= page.MOST_CHARACTERS
    assert "of 104,000 characters" in tree.xpath("string(//p[@class='cut'])")
    assert "The first 50 of 1,000" in Results({"n": n} for n in range(1000))._repr_html_()


def test_an_empty_document_has_a_page(annotate):
    assert html.fromstring(page.page(annotate(""), TINY.wordnet)).xpath("string(//article)") == ""


def test_only_an_earlier_page_is_replaced_unasked(annotate, tmp_path):
    (file := tmp_path / "article.html").write_text("<p>mine")
    with pytest.raises(SemgraphError, match="--overwrite"):
        page.write_page(annotate("A terrier."), TINY.wordnet, file)
    page.write_page(annotate("A terrier."), TINY.wordnet, file, overwrite=True)
    page.write_page(annotate("A poodle."), TINY.wordnet, file)
    assert "poodle.n.01" in file.read_text(encoding="utf-8")


def test_every_kind_of_result_is_a_frame_and_a_table(samples):
    for results, column in [
        (samples.search("animal.n.01"), "score"),
        (samples.senses("bank"), "definition"),
        (samples.untagged(), "word"),
        (samples.explain("otters", sentence=1), "candidates"),
        (samples.query("kinds"), "mentions"),
        (samples.similar("otters"), "score"),
        (samples.classify(text="The bank cut its rate."), "label"),
        (samples.concepts(), "share"),
        (samples.cluster(3), "size"),
    ]:
        assert len(results.to_frame()[column]) == len(results) > 0
        assert column in html.fromstring(results._repr_html_()).xpath("//th/text()")
    document = samples.show("otters")
    assert document.to_frame()["synset"].tolist() == [mention.synset for mention in document.mentions]
    assert "score" in Hits([], 0, []).to_frame()
