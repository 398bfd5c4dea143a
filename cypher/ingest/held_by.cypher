// The documents that have a holder at one of some $places, or below one of some $prefixes, on any machine. $collection.
// Returns `id`, `holders` and `former`.
MATCH (document:TaggedDocument {collection: $collection})
WHERE any(part IN document.holders WHERE part IN $places OR any(prefix IN $prefixes WHERE part STARTS WITH prefix))
RETURN document.id AS id, document.holders AS holders, document.former_holders AS former
