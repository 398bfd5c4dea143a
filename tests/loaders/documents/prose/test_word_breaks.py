import pytest

from semgraph.loaders.documents.prose.word_breaks import LINE_END_HYPHEN, settle_hyphens


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("a pig|eon, rain|coats, be|cause, with|out, kid|napped", "a pigeon, raincoats, because, without, kidnapped"),
        ("wind|driven, well|known, state-of-the|art", "wind-driven, well-known, state-of-the-art"),
        ("Anglo|Saxon, X|ray, covid|19, EU|funded", "Anglo-Saxon, X-ray, covid-19, EU-funded"),
        ("immuno|blotting, owl|ness, pre|and post-war", "immunoblotting, owlness, pre- and post-war"),
        ("re|cover or re-cover; data|lake or datalake", "re-cover or re-cover; datalake or datalake"),
    ],
)
@pytest.mark.downloads
def test_a_hyphen_at_a_line_end_stays_only_if_it_belongs_to_the_word(broken, mended):
    assert settle_hyphens(broken.replace("|", LINE_END_HYPHEN)) == mended
