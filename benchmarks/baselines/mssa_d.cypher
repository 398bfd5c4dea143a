// The plain form of cypher/algorithms/mssa_d.cypher, as a baseline for its speed. It has the same parameters and result.
WITH COLLECT { UNWIND $synsets AS id MATCH (synset:Synset {id: id}) RETURN synset.vector } AS vectors
UNWIND $stretches AS stretch
WITH [layer IN stretch.layers | [at IN layer | vectors[at]]] AS layers, stretch.entry AS entry, stretch.costs AS costs
RETURN reduce(paths = [at IN range(0, size(entry) - 1) | [entry[at], [at]]], layer IN range(1, size(layers) - 1) |
  [to IN range(0, size(layers[layer]) - 1) |
    reduce(best = [9007199254740992], step IN [from IN range(0, size(paths) - 1) | [
      paths[from][0] + CASE WHEN costs IS NULL
        THEN toInteger(round(2097152 * (1 - vector.similarity.cosine(layers[layer - 1][from], layers[layer][to]))))
        ELSE costs[layer - 1][to][from] END,
      from]] |
      CASE WHEN step[0] < best[0] THEN [step[0], paths[step[1]][1] + to] ELSE best END)]) AS paths
