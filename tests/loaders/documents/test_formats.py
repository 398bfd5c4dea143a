import gzip

import pytest


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("\n# Bats #\n\n*They* fly.\n", "Bats"),
        ("Bats\n====\n", "Bats"),
        ('---\ntitle: "Bats"\n---\n# Other\n', "Bats"),
        ("---\ndraft: true\n---\n# Bats\n", "Bats"),
        ("```\n# a comment\n```\n", None),
    ],
)
def test_markdown_is_kept_as_written(read, text, title):
    [record], _ = read("a.md.gz", gzip.compress(text.encode()))
    assert (record.text, record.title) == (text, title)


def test_html_becomes_blocks_of_what_a_reader_sees(read):
    page = """<html><head><meta charset="iso-8859-5"><title>Bats &amp;
        birds</title><style>p {}</style><script>if (a < b) x("<p>no")</script></head>
        <body><nav><a>Home</a></nav><h1>Night</h1><!-- no --><p>The <b>b</b>at
        flew&nbsp;to the caf&eacute;.<br>It cost £5.<p>Next<svg><title>no</title></svg> one
        <table><tr><td>river<td>bank</table><ul><li>owl<li>moth</ul></body></html> late"""
    [record], _ = read("a.html", page.encode("cp1252"))
    blocks = ["Night", "The bat flew to the café.\nIt cost £5.", "Next one", "river", "bank", "owl", "moth", "late"]
    assert (record.text.split("\n\n"), record.title) == (blocks, "Bats & birds")


@pytest.mark.parametrize(
    ("page", "text", "title"), [("", "", None), (" <!-- -->", "", None), ("<h1>Bats</h1>fly", "Bats\n\nfly", "Bats")]
)
def test_html_may_be_a_fragment(read, page, text, title):
    [record], _ = read("a.htm", page)
    assert (record.text, record.title) == (text, title)
