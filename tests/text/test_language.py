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
        ("Squad: Piet van der Berg, Jan van der Walt, Luc de la Rey, Theo du Plessis, Marco Rossi, Ivo Kranz", True),
        ("", True),
    ],
)
def test_only_another_language_is_left_untagged(annotator, text, english):
    assert annotator.annotate(text).english is english


@pytest.mark.parametrize("text", ["Il cane mangia il pane.", "Der Hund war in der Halle. Das Kind hat Gift."])
def test_short_foreign_sentences_of_english_looking_words_get_no_senses(annotator, text):
    document = annotator.annotate(text)
    assert (document.english, document.mentions) == (False, [])


def test_a_brand_does_not_make_a_foreign_text_english(annotator):
    assert not annotator.annotate("Кошка спит на диване. Kindle 11. Amazon.").english


@pytest.mark.parametrize("english", ["The kettle leaks, and I want a refund.", "Kettle cracked. Lid missing."])
@pytest.mark.parametrize("is_first", [True, False])
def test_only_the_english_sentences_of_a_mixed_text_are_tagged(annotator, english, is_first):
    footer = "Diese Nachricht ist vertraulich und nur für den Empfänger bestimmt. Die Bank hat Rat. " * 3
    text = f"{english}\n\n{footer}" if is_first else footer + english
    document, start = annotator.annotate(text), text.index(english)
    assert document.english
    assert "kettle" in [mention.text.lower() for mention in document.mentions]
    assert all(start <= mention.start < start + len(english) for mention in document.mentions)


def test_a_foreign_sentence_still_counts_as_a_sentence(annotator):
    tokens = annotator.analyse("The door is open. Wir haben leider keine Zimmer frei. The key is lost.").tokens
    assert tokens.opens_sentence.sum() == 3
