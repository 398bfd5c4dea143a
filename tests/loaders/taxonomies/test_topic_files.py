"""Files of topics, in each format and as people save them."""

import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from semgraph import SemgraphError
from semgraph.loaders.taxonomies.definitions import Definition, tidy
from semgraph.loaders.taxonomies.topic_files import read_taxonomy
from semgraph.loaders.taxonomies.topic_tables import COLUMNS, table_row
from semgraph.views.spreadsheets import write_csv

TURTLE = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:x:> .
:scheme a skos:ConceptScheme; skos:prefLabel "Groceries"@en .
:fruit skos:prefLabel "Obst"@de, "fruit"@en-GB; skos:narrower :tomato .
:salad skos:prefLabel "salad" .
:tomato skos:prefLabel "tomato"@en; skos:altLabel "love apple"@en, "Tomate"@de; skos:broader :salad, :elsewhere .
:old skos:prefLabel "old"@en; <http://www.w3.org/2002/07/owl#deprecated> true .
"""
RDF_XML = """<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [<!ENTITY x "urn:x:">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:skos="http://www.w3.org/2004/02/skos/core#">
  <skos:Concept rdf:about="&x;fruit"><skos:prefLabel>fruit</skos:prefLabel></skos:Concept>
  <skos:Concept rdf:about="#salad"><skos:prefLabel xml:lang="en">salad</skos:prefLabel></skos:Concept>
  <skos:Concept rdf:about="&x;tomato">
    <skos:prefLabel>tomato</skos:prefLabel><skos:altLabel>love apple</skos:altLabel>
    <skos:broader rdf:resource="&x;fruit"/><skos:broader rdf:resource="#salad"/>
  </skos:Concept>
</rdf:RDF>"""
OBO = """format-version: 1.2
import: other.obo
[Term]
id: G:1
name: fruit
def: "Eat it ! Now." []

[Term]
id: G:2
name: salad
is_a: G:9 ! left out of this subset

[Term]
id: G:3
name: tomato

synonym: "love apple" EXACT []
synonym: "nightshade" BROAD []
is_a: G:1 {source="x"} ! fruit
is_a: G:2

[Term]
id: G:4
name: old
is_obsolete: true
"""


def read(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return {topic.name: topic for topic in read_taxonomy(folder / name).topics}


def workbook(*rows):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Read the next sheet."])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


GROCERIES = {
    "a.ttl": TURTLE,
    "a.ttl.gz": gzip.compress(TURTLE.encode()),
    "a.rdf": RDF_XML,
    "a.obo": OBO,
    "no-suffix": OBO.replace("\n", "\r\n"),
    "repeated.csv": "name,synonyms,parent\nfruit,,\nsalad,,\ntomato,love apple,Fruit\ntomato,,salad\n",
    "listed.csv": 'Shop list\n\nName;Synonyms;Parents\ntomato;love apple;"fruit; salad"\nfruit;;\nsalad;;\n'.encode(
        "utf-16"
    ),
    "ids.tsv": "Unique ID\tParent\tLabel\tAlt labels\n1\t0\tfruit\t\n2\t2\tsalad\t\n3\t1|2\ttomato\tlove apple\n",
    "ids.xlsx": workbook(
        ["id", "name", "parent_id", "aliases"], [1, "fruit"], [2, "salad"], [3, "tomato", "1, 2", "love apple"]
    ),
}


@pytest.mark.parametrize("name", GROCERIES)
def test_every_format_gives_synonyms_and_several_parents(tmp_path, name):
    topics = read(tmp_path, name, GROCERIES[name])
    assert {name: (topic.phrases, sorted(topic.parents), topic.terms) for name, topic in topics.items()} == {
        "fruit": (["fruit"], [], []),
        "salad": (["salad"], [], []),
        "tomato": (["tomato", "love apple"], ["fruit", "salad"], []),
    }


@pytest.mark.parametrize(
    "content",
    [
        "# version 3\nSport > Golf\nSport>Other\n\nFood, Drink > Other\n",
        '1 - Sport\n2 - Sport > Golf\n3 - Sport > Other\n"4 - Food, Drink > Other"\n',
        'path\nSport > Golf\nSport > Other\n"Food, Drink > Other"\n',
        'Level 1,Level 2\nSport,Golf\n,Other\n"Food, Drink",Other\n',
        'name,parent\nSport,\nGolf,Sport\nOther,Sport\n"Food, Drink",\nOther,"Food, Drink"\n',
    ],
)
def test_a_name_under_several_parents_is_told_apart(tmp_path, content):
    assert {name: (topic.parents, topic.phrases) for name, topic in read(tmp_path, "a.csv", content).items()} == {
        "Sport": ([], ["Sport"]),
        "Golf": (["Sport"], ["Golf"]),
        "Sport > Other": (["Sport"], []),
        "Food, Drink": ([], ["Food, Drink"]),
        "Food, Drink > Other": (["Food, Drink"], []),
    }


def test_a_name_is_matched_unless_a_term_says_how_to_read_it(tmp_path):
    topics = read(tmp_path, "a.csv", 'name,terms\nBank,bank.n.01\nCar,"sedan, text:SUV"\nHeart rate (HR),\n')
    assert [(topic.terms, topic.phrases) for topic in topics.values()] == [
        (["bank.n.01"], []),
        (["sedan", "text:SUV"], ["Car"]),
        ([], ["Heart rate", "HR"]),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ttl", TURTLE[:-20], "not valid Turtle"),
        ("a.rdf", RDF_XML[:-12], "not valid RDF/XML"),
        ("a.ttl", "<urn:a> <urn:b> <urn:c> .", "no SKOS concept"),
        ("a.obo", OBO + "\n[Term]\nid: G:5\n", "G:5 lacks"),
        ("a.obo", OBO.replace('"love apple" EXACT []', '"love app'), "not closed"),
        ("a.obo", OBO + "stray words\n", "stray words"),
        ("a.csv", 'name,terms\ncar,"sedan\nbus,coach\n', "line 2"),
        ("a.csv", "name,terms\n,sedan\n", "line 2"),
        ("a.csv", "id,name,parent\n1,car,\n1,bus,\n", "id of 'car'"),
        ("a.csv", "colour,size\nred,3\n", "no column called name"),
        ("a.csv", "name,terms\n", "no topics"),
        ("a.txt", "Sport > > Golf\n", "empty step"),
        ("a.txt", "", "empty"),
        ("a.txt", "# only a comment\n", "no column called name"),
        ("a.xlsx", b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_damaged_file_is_refused_whole(tmp_path, name, content, cause):
    with pytest.raises(SemgraphError, match=f"No topic was imported.*{cause}"):
        read(tmp_path, name, content)


ITEMS = st.lists(st.text('ab ,;|"=-é>', min_size=1, max_size=6).map(tidy).filter(bool), max_size=3, unique=True)


@given(terms=ITEMS, without=ITEMS, phrases=ITEMS, name=st.sampled_from(["=sum", "a > b", 'say "x"; y', "Other", "7"]))
def test_an_exported_table_reads_back_as_it_was(tmp_path_factory, terms, without, phrases, name):
    topics = [Definition(name, terms, without, phrases), Definition("child", parents=[name], definition="- a, b")]
    file = io.StringIO(newline="")
    write_csv(file, COLUMNS, map(table_row, topics))
    assert list(read(tmp_path_factory.mktemp("table"), "a.csv", file.getvalue()).values()) == topics
