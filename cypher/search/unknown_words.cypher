// The words that WordNet lacks, commonest first. $collections; $only: element ids, or null.
// Returns each `word`, its `count` and its `documents`, a count too.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections AND ($only IS NULL OR elementId(document) IN $only)
UNWIND split(document.unknown_words, '\n') AS word
WITH word, count(*) AS count, count(DISTINCT document) AS documents
RETURN word, count, documents
ORDER BY count DESC, word
