// Up to $limit passages, of any collection, with a word that fits $pattern, a Lucene regex. Returns one row: a `state`
// that changes whenever passages do, and the `texts`. If it is the given $state, no text is read.
MATCH (passage:TextPassage)
WITH count(passage) AS passages
WITH [passages] + COLLECT { MATCH (c:SemgraphCollection) RETURN c.name + coalesce(c.last_rewrite, '') } AS state
RETURN state, COLLECT {
  WITH state WHERE state <> $state
  CALL db.index.fulltext.queryNodes('semgraph_passage_text', $pattern, {limit: $limit}) YIELD node
  RETURN node.text
} AS texts
