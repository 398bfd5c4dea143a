import pytest

from semgraph.wordnet.inflections import Inflections


@pytest.mark.parametrize(
    ("word", "has", "lacks"),
    [
        ("goose", "geese", "goosier"),
        ("city", "cities", "citys"),
        ("chase", "chases chased chasing", "chaseed"),
        ("run", "runs ran running", "runest"),
        ("see", "sees saw seeing", "seed"),
        ("happy", "happier happiest", "happies"),
        ("fireman", "firemen", "firemaned"),
        ("give_up", "gives_up giving_up", "give_ups"),
        ("new", "newer", "news"),
    ],
)
def test_a_word_has_the_inflections_of_its_parts_of_speech(wordnet, word, has, lacks):
    forms = Inflections(wordnet).of(wordnet.forms.index(word))
    assert set(has.split()) <= set(forms)
    assert lacks not in forms
