"""Run by the release of format 1, not by this version: fill a store in the given folder, and back it up.

Its WordNet is a miniature: every sense of the words here, with their hypernyms. The texts are model-written.

- `reports`: default settings, from reports.csv and the folder notes/. `r1` has a user's own property and relationships.
- `paper`: MSSA-D and FLLC II, from dicts, with their sense graphs kept.
- `weekly`: the folder weekly/, the files june.csv and july.csv (which replaced it), and dicts.
- The vector space `toy`.
"""

import json
import re
import sys
from pathlib import Path

import semgraph
from semgraph.graph.setup import set_up
from semgraph.wordnet import load_wordnet

FILES = {
    "reports.csv": """id,title,label,region,date,amount,sku,text
r1,Dog,pets,North,25/03/2026,"1,200",007,A terrier chased the cat. The dog did not catch it.
r2,Loan,money,South,01/03/2026,15000,7,Gordon Brown asked the bank for a loan. Mr Brown paid no interest.
r3,River,nature,North,17/02/2026,12.5,1E3,Otters swim near the river bank and eat trout.
r4,Empty,,South,,,,
""",
    "notes/violin.txt": "She played the violin and the cello.\n\n"
    + "The orchestra played a slow tune in London. " * 40,
    "notes/german.txt": "Der Hund ist nicht in dem Haus, und die Katze schläft auf dem Sofa.",
}
DICTS = [
    {"id": "p1", "text": "The wolf and the fox ran from the truck.", "year": 2019},
    {"id": "p2", "text": "They break the glass and breathe out.", "year": 2020},
]
USERS_OWN = """
    MATCH (document:TaggedDocument {collection: 'reports', id: 'r1'}), (dog:Synset {name: 'dog.n.01'})
    SET document.reviewed = true, dog.colour = 'brown'
    CREATE (:Reviewer {name: 'Ada'})-[:REVIEWED {stars: 4}]->(document), (document)-[:MENTIONS {by: 'Ada'}]->(dog)
"""


def miniature(wordnet):
    words = re.findall("[a-z]+", " ".join([*FILES.values(), *(row["text"] for row in DICTS)]).lower())
    phrases = [" ".join(words[at : at + length]) for length in (1, 2, 3) for at in range(len(words))]
    synsets = {int(wordnet.sense_synset[sense]) for phrase in phrases for sense in wordnet.senses_of_word(phrase)}
    return sorted({above for synset in synsets for above in wordnet.closure(synset, ["HYPERNYM", "INSTANCE_HYPERNYM"])})


def toy_vectors(wordnet):
    vectors = {"dog.n.01": "1 0", "terrier.n.01": "0.9 0.1", "cat.n.01": "0.8 0.3", "loan.n.01": "0 1"}
    lines = [
        f"{name.split('.')[0]}#{wordnet.ids[wordnet.find(name)].replace('-', '#')} {vector}\n"
        for name, vector in vectors.items()
    ]
    return f"{len(lines)} 2\n{''.join(lines)}"


def fill_weekly(store, inputs):
    (inputs / "weekly").mkdir()
    tables = {"weekly/a.csv": "a1 a2 both", "weekly/b.csv": "b1 both", "june.csv": "m1 m2", "july.csv": "m1"}
    for name, ids in tables.items():
        (inputs / name).write_text("id,text\n" + "".join(f"{id},A dog.\n" for id in ids.split()))
    store.ingest([inputs / "weekly", inputs / "june.csv", *DICTS], collection="weekly", method="first")
    store.ingest(inputs / "july.csv", collection="weekly", replace=True)


def main(place):
    wordnet, inputs = load_wordnet(), place / "inputs"
    (inputs / "notes").mkdir(parents=True)
    for name, text in (FILES | {"toy.txt": toy_vectors(wordnet)}).items():
        (inputs / name).write_text(text, encoding="utf-8")
    with semgraph.open(place / "store", collection="reports") as store:
        set_up(store.location.connect(), miniature(wordnet))
        store.ingest([inputs / "reports.csv", inputs / "notes"])
        store.ingest(DICTS, collection="paper", method="mssa-d", chains="fllc2", keep_graph=True)
        fill_weekly(store, inputs)
        store.load_vectors(inputs / "toy.txt", "toy")
        store.query(USERS_OWN, write=True)
        answers = {
            "hits": [hit.id for hit in store.search("animal.n.01")],
            "similar": [[near.id, near.score] for near in store.similar("r1", space="toy")],
        }
        store.backup(place / "store.backup")
        print(json.dumps(answers | {"pid": store.status().pid, "password": store.password()}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
