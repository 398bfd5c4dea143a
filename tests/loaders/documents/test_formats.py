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
