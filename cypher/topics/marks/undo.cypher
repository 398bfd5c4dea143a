// Take back one batch of a topic's marks. One that had an earlier answer gets it back. $collection; $name; $batch.
// No result.
MATCH (:TaggedDocument)-[mark:MARKED {batch: $batch}]->(:SearchTopic {collection: $collection, name: $name})
WITH mark, coalesce(mark.earlier, []) AS earlier
FOREACH (_ IN CASE WHEN earlier <> [] THEN [1] ELSE [] END |
  SET mark.yes = NOT mark.yes, mark.batch = earlier[-1], mark.earlier = earlier[..-1])
WITH mark WHERE earlier = []
DELETE mark
