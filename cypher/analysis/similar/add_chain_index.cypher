// Begin the chains' vector index, which Neo4j fills in the background. No parameters and no result.
CREATE VECTOR INDEX semgraph_chain_vector IF NOT EXISTS FOR (n:LexicalChain) ON n.vector
OPTIONS {indexConfig: {`vector.dimensions`: 384, `vector.similarity_function`: 'cosine'}}
