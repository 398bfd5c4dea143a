from semgraph.wordnet.new_words import new_words_of


def test_every_new_word_has_a_noun_sense_and_takes_none_from_an_old_noun(wordnet):
    new_words = new_words_of(wordnet)
    assert len(new_words.forms) > 500
    for form in new_words.forms:
        assert {wordnet.keys[word.sense].partition("%")[2][0] for word in new_words.of_form(form)} == {"1"}
        assert not wordnet.base_forms(form, "n")


def test_a_new_word_is_found_however_it_is_typed(wordnet):
    new_words = new_words_of(wordnet)
    assert [word.form for typed in ("Smartphones", "Wi Fi", "rice-cooker") for word in new_words.of_word(typed)] == [
        "smartphone",
        "wi-fi",
        "rice_cooker",
    ]
    assert [new_words.of_word(typed)[0].is_synonym for typed in ("app", "smartphone")] == [True, False]
