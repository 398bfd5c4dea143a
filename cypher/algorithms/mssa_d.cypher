// MSSA-D: the cheapest paths through stretches of a layered sense graph, which the query builds as it goes.
// $synsets: ids. $stretches: {layers, entry, costs}, where
//   layers lists each layer's candidates, as positions in $synsets;
//   entry is the cost of reaching each candidate of the first layer;
//   costs is null, to take 1 - cosine from Synset.vector, or else costs[layer - 1][to][from].
// Costs are whole numbers of 2^-20ths. Returns, for each stretch in order, `paths`: for each candidate of the last
// layer, [cost, [its path's candidate in each layer]].
// A path is [256 * cost + its last candidate, that candidate's vector, its candidates], so the least first number
// is the cheapest path, and of equals the earlier. Between unit vectors, 1 - cosine is (1 / euclidean - 1) / 2,
// which is quicker since nothing is normalised.
WITH COLLECT { UNWIND $synsets AS id MATCH (synset:Synset {id: id}) RETURN synset.vector } AS vectors
UNWIND $stretches AS stretch
WITH vectors, stretch.layers AS layers, stretch.entry AS entry, stretch.costs AS costs
WITH reduce(paths = [at IN range(0, size(entry) - 1) | [256 * entry[at] + at, vectors[layers[0][at]], [at]]],
  layer IN range(1, size(layers) - 1) | [to IN range(0, size(layers[layer]) - 1) |
    [target IN [vectors[layers[layer][to]]] |
      [best IN [reduce(least = 9223372036854775807, offer IN CASE WHEN costs IS NULL
        THEN [path IN paths | path[0] + 256 * toInteger(524288 / vector.similarity.euclidean(path[1], target) - 524287.5)]
        ELSE [path IN paths | path[0] + 256 * costs[layer - 1][to][path[0] % 256]]
      END | CASE WHEN offer < least THEN offer ELSE least END)] |
        [best - best % 256 + to, target, paths[best % 256][2] + to]][0]][0]]) AS paths
RETURN [path IN paths | [path[0] / 256, path[2]]] AS paths
