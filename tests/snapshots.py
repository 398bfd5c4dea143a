"""A collection's whole graph, in a form that can be compared."""

_DOCUMENTS = """
    MATCH (d:TaggedDocument {collection: $collection})
    RETURN d.id AS id,
      d {.*, collection: null, row_order: null, fields: COLLECT { UNWIND d.fields AS f RETURN f ORDER BY f }}
        AS document,
      COLLECT { MATCH (d)-[m:MENTIONS]->(s:Synset) RETURN [s.id, properties(m)] ORDER BY s.id } AS mentions,
      COLLECT {
        MATCH (d)-[:HAS_CHAIN]->(c)
        RETURN [c {.*, vector: c.vector[..4]}, COLLECT {
          MATCH (c)-[r]->(s:Synset) RETURN [s.id, type(r), r.starts] ORDER BY s.id, type(r)
        }] ORDER BY c.start
      } AS chains
"""


def snapshot(store, collection):
    return {row.pop("id"): row for row in store.query(_DOCUMENTS, {"collection": collection})}
