// What is known of the columns of sources. $collections, or null for all; $sources, or null for all.
// Returns `collection`, `source`, `columns` and `given` (both JSON), `stale`, `mixed` and `revision`.
MATCH (columns:SemgraphColumns)
WHERE ($collections IS NULL OR columns.collection IN $collections) AND ($sources IS NULL OR columns.source IN $sources)
RETURN columns.collection AS collection, columns.source AS source, columns.columns AS columns, columns.given AS given,
  columns.stale AS stale, columns.mixed AS mixed, columns.revision AS revision
ORDER BY collection, source
