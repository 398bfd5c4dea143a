// Passages, with what ranks and explains them. $places: [document's element id, passage's element id]; a null passage
// is the document's nearest to $vector, among the element ids in $allowed unless that is null.
// Returns `place` (a position in $places), `collection`, `id`, `title`, `label`, `start`, `end`, `text`, `cosine`,
// `passages` (how many its document has) and `senses`: the `key`, `start` and `end` of each synset's first mention.
// The first $shortlist have a `vector`: the document's if it is in one of the collections $encoded, else their own.
UNWIND range(0, size($places) - 1) AS place
MATCH (document:TaggedDocument) WHERE elementId(document) = $places[place][0]
CALL (document, place) {
  MATCH (document)-[:HAS_PASSAGE]->(passage:TextPassage)
  WHERE coalesce(elementId(passage) = $places[place][1], elementId(passage) IN $allowed, true)
  WITH passage, coalesce(2 * vector.similarity.cosine(passage.vector, $vector) - 1, -1) AS cosine
  RETURN passage, passage.start AS start, passage.end AS end, cosine ORDER BY cosine DESC, start LIMIT 1
}
RETURN place, document.collection AS collection, document.id AS id, document.title AS title, document.label AS label,
  start, end, passage.text AS text, cosine, COUNT { (document)-[:HAS_PASSAGE]->() } AS passages,
  CASE WHEN place < $shortlist
    THEN coalesce(CASE WHEN document.collection IN $encoded THEN document.vector END, passage.vector)
  END AS vector,
  COLLECT {
    MATCH (document)-[mentions:MENTIONS WHERE mentions.revision IS NOT NULL]->(:Synset)
    WITH mentions, coalesce(mentions.starts, []) AS starts
    WITH mentions, starts, [at IN range(0, size(starts) - 1) WHERE start <= starts[at] < end][0] AS at
    WHERE at IS NOT NULL
    RETURN {key: mentions.keys[at], start: starts[at], end: mentions.ends[at]}
  } AS senses
ORDER BY place
