import pytest


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Le chat est sur la table de la cuisine.", False),
        ("El perro come pan en la casa.", False),
        ("Das Gerät ist kaputt.", False),
        ("Собака спит дома.", False),
        ("Shr 28 cts vs 22 cts\nNet 1,200,000 vs 900,000\nRevs 9.1 mln vs 7.4 mln\nAvg shrs 4.2 mln vs 4.1 mln", True),
        ("pls fix asap thx, app crashd agn", True),
        ("kubernetes nginx postgres server crashed", True),
        ("Jose Mourinho beat Arsene Wenger", True),
        ("", True),
    ],
)
def test_only_another_language_is_left_untagged(annotator, text, english):
    assert annotator.annotate(text).english is english
