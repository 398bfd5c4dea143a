// The sources whose columns a named feed's documents are read with. $collection; $route: the feed's, as a holder.
// Returns one row: `sources`.
MATCH (document:TaggedDocument {collection: $collection})
WHERE document.holders[1] = $route
RETURN collect(DISTINCT document.typed_with) AS sources
