import re
from pathlib import Path

import semgraph.cypher

TEXTS = [{"id": "dog", "text": "The terrier barked at the postman."}, {"id": "cat", "text": "A cat slept by the fire."}]
# It has all that one of semgraph's edges has, but for the revision.
LOOKALIKE = """
MATCH (:TaggedDocument {collection: $collection, id: 'dog'})-[real:MENTIONS]->(synset:Synset)
MATCH (other:TaggedDocument {collection: $collection, id: 'cat'})
CREATE (other)-[own:MENTIONS]->(synset) SET own = properties(real) REMOVE own.revision
"""


def test_every_query_takes_only_the_mentions_that_have_a_revision():
    guarded = re.compile(r"\[(\w+):MENTIONS WHERE \1\.revision IS NOT NULL\]")
    files = Path(semgraph.cypher.__file__).parent.rglob("*.cypher")
    others = {file.stem for file in files if ":MENTIONS" in guarded.sub("", file.read_text(encoding="utf-8"))}
    assert others == {"add_mentions", "spread"}  # the one writes them, and the other says why


def test_a_users_own_edge_changes_no_answer(store):
    def answers():
        saved = [store.query(name, {"synset": "dog.n.01"}) for name in ("kinds", "co-occurring", "concordance")]
        found = store.search("dog.n.01"), store.count("dog.n.01"), store.senses("terrier"), store.retrieve("terrier")
        return saved, found, store.concepts(under="dog.n.01"), store.show("cat"), store.query("common-concepts")

    store.ingest(TEXTS)
    before = answers()
    store.query(LOOKALIKE, write=True)
    assert answers() == before
