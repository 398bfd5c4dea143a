import pytest

from semgraph.loaders.documents.prose.wikitext import plain_text


def test_markup_goes_and_prose_stays():
    wikitext = (
        "{{Infobox|a={{b}}}}\n'''Cats''' [[hunting|hunt]] mice.<ref>Smith, 1999</ref> Ages < 2 are young, > 9 old."
        "<!-- check -->\n\n== Care ==\n* Feed&nbsp;them [http://example.org daily].\n[[Category:Pets]]"
    )
    assert plain_text(wikitext) == "Cats hunt mice. Ages < 2 are young, > 9 old.\n\nCare\nFeed\xa0them daily."


@pytest.mark.parametrize(
    ("wikitext", "words"),
    [
        (
            "Owls[[File:Owl.jpg|thumb|250px|alt=x|A [[barn owl|pale owl]] asleep|left]]hunt.",
            "Owls A pale owl asleep hunt.",
        ),
        ("Owls [[Image:Owl.png|40x40px]] hunt.<gallery>\nFile:A.jpg\n</gallery>[[de:Eule]]", "Owls hunt."),
        ("voles<br>mice<BR />shrews<div>rats</div>", "voles mice shrews rats"),
        ("Owls {{cite web|year=1999 hunt.\n\nThey {{x|y}} sleep.", "Owls 1999 hunt. They sleep."),
        ("Owls [[vole|hunt. They ''sleep.<ref name=a/> All<ref>x</ref> day.", "Owls hunt. They sleep. All day."),
        ("{| class=x\n|+ Prey\n! a !! b\n|-\n| style='c' | [[Vole|vole]] || rat\n|}", "Prey a b vole rat"),
        ("{{a|[[b}}Owls }} <nowiki>[[x]]</nowiki> [http://example.org see [[y|this]]]", "Owls [[x]] see this"),
        ("{{" * 500 + "Owls hunt.", "Owls hunt."),
        ("{{convert|5|km|mi}} of {{nowrap|[[river]] bank{{x}}}}, 3 m<sup>2</sup>", "5 km of river bank, 3 m²"),
    ],
)
def test_the_readers_words_are_left(wikitext, words):
    assert " ".join(plain_text(wikitext).split()) == words
